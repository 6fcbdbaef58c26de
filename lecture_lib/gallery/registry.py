"""What a figure, a key formula and a worked table are, and how a topic registers them."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from lecture_lib.catalogue import Catalogue, topic_of, unknown_name
from lecture_lib.markup import Html, Table
from lecture_lib.notation import Notation
from lecture_lib.plots.theme import Theme

Draw = TypeVar("Draw", bound=Callable[..., str | None])

CSS_PIXELS_PER_INCH = 96
# Pixels of a slide of 1280 by 720. Words fit beside a narrow figure, and beneath a wide one.
SLIDE_BOXES = {"narrow": (820, 580), "wide": (1200, 490), "full": (1200, 580)}


@dataclass(frozen=True)
class Entry:
    """What figures, formulas and tables all have."""

    name: str
    topic: str
    title: str
    caption: str

    def in_notation(self, notation: Notation) -> Self:
        """The same entry, with the notation's symbols in its title and caption."""
        return replace(self, title=notation.text(self.title), caption=notation.text(self.caption))


@dataclass(frozen=True)
class FigureSpec(Entry):
    """A `draw(fig, **settings)` function, with what is needed to show it anywhere."""

    alt: str
    draw: Callable[..., str | None]
    size: tuple[float, float]
    sliders: Mapping[str, Sequence[object]]
    slide: str = "full"

    @property
    def slide_pixels(self) -> tuple[int, int]:
        """Its width and height on a slide."""
        return SLIDE_BOXES[self.slide]

    def inches(self, theme: Theme) -> tuple[float, float]:
        """Its width and height in a theme."""
        width, height = (side / CSS_PIXELS_PER_INCH for side in self.slide_pixels)
        return (width, height) if theme.for_slides else self.size

    def in_notation(self, notation: Notation) -> Self:
        """Also rewrites the alt text. For the picture itself, pass the notation to `gallery.draw`."""
        return replace(super().in_notation(notation), alt=notation.text(self.alt))

    @property
    def defaults(self) -> dict[str, object]:
        """Each setting's default value."""
        _, *settings = inspect.signature(self.draw).parameters.values()
        return {setting.name: setting.default for setting in settings}

    def check_settings(self, settings: Mapping[str, object]) -> None:
        """Refuse a setting that the figure does not have."""
        for name in settings:
            if not self.defaults:
                raise ValueError(f"The figure {self.name} has no settings, but got {name!r}.")
            if name not in self.defaults:
                raise unknown_name(f"setting of {self.name} named", name, self.defaults)


@dataclass(frozen=True)
class Formula(Entry):
    """A key formula. Its LaTeX must appear, character for character, in the topic's lesson."""

    latex: str

    def in_notation(self, notation: Notation) -> Self:
        """Also rewrites the formula."""
        return replace(super().in_notation(notation), latex=notation.latex(self.latex))


@dataclass(frozen=True)
class WorkedTable(Entry):
    """A table that the library computes when it is asked for."""

    build: Callable[[], Table]

    def in_notation(self, notation: Notation) -> Self:
        """Also rewrites the table's cells."""

        def rewritten(cell: object) -> object:
            if isinstance(cell, Html):
                return Html(re.sub(r"(?:^|>)[^<]+", lambda words: notation.text(words[0]), cell))
            return notation.text(cell) if isinstance(cell, str) else cell

        def build() -> Table:
            table = self.build()
            header, *rows = ([*map(rewritten, row)] for row in (table.header, *table.rows))
            return Table(header, rows, notation.text(table.caption))

        return replace(super().in_notation(notation), build=build)


_catalogue: Catalogue[Entry] = Catalogue("figure, formula or table", "lecture_lib.gallery")
find = _catalogue.find
everything = _catalogue.everything


def find_figure(name: str) -> FigureSpec:
    """The figure of that name."""
    entry = find(name)
    if not isinstance(entry, FigureSpec):
        raise ValueError(f"{name!r} is a formula or a table, not a figure.")
    return entry


def figure(
    *,
    title: str,
    caption: str,
    alt: str,
    size: tuple[float, float] = (7.2, 4.6),
    sliders: Mapping[str, Sequence[object]] | None = None,
    topic: str | None = None,
    slide: str | None = None,
) -> Callable[[Draw], Draw]:
    """Register a drawing function under its own name.

    The function may return a sentence that is true of what it drew. That sentence is the caption for any
    settings or data other than the defaults.

    Args:
        title: A title that holds for all settings.
        caption: The caption of the default picture.
        alt: The alt text of the default picture.
        size: The width and height in inches.
        sliders: For each setting with a control, the values that it steps through. Decks use the first.
        topic: The lesson's topic. By default, the name of the function's module.
        slide: One of the `SLIDE_BOXES`. By default "narrow" or "wide", to suit the shape of `size`.
    """
    box = slide or ("wide" if size[0] > 1.65 * size[1] else "narrow")

    def register(draw: Draw) -> Draw:
        name, home = draw.__name__, topic or topic_of(draw.__module__)
        _catalogue.add(name, FigureSpec(name, home, title, caption, alt, draw, size, sliders or {}, box))
        return draw

    return register


def table(*, title: str, caption: str) -> Callable[[Callable[[], Table]], Callable[[], Table]]:
    """Register a function that returns a worked table, under its own name."""

    def register(build: Callable[[], Table]) -> Callable[[], Table]:
        name, topic = build.__name__, topic_of(build.__module__)
        _catalogue.add(name, WorkedTable(name, topic, title, caption, build))
        return build

    return register


def formula(module: str, name: str, *, title: str, caption: str, latex: str) -> None:
    """Register a key formula. Pass `__name__` as the module."""
    _catalogue.add(name, Formula(name, topic_of(module), title, caption, latex))
