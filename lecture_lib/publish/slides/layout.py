"""A page with its words typeset, and all that it names looked up. Every format is made from this."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import unescape
from urllib.parse import unquote

from lecture_lib import gallery
from lecture_lib.markup import Html, Table
from lecture_lib.publish.figures.cells import cells
from lecture_lib.publish.figures.options import check_settings, setting_value
from lecture_lib.publish.sanitize import NAMED_KINDS
from lecture_lib.publish.slides.body import PICTURE, Block, read_body
from lecture_lib.publish.slides.course import course_deck, find_deck
from lecture_lib.publish.slides.deck import SLIDE, Deck, Page
from lecture_lib.publish.slides.drawing import Drawing
from lecture_lib.publish.slides.pictures import Picture, find_picture
from lecture_lib.publish.slides.source import Passage, attributes
from lecture_lib.publish.typeset import MarkdownError, SetFormula, markdown_html

CONTENT_SIZE = 1200, 600  # the pixels under the title, on a slide of 1280 by 720
LINE_HEIGHT = 36  # of words in the smallest type that a room can read
LINE_LENGTH = 115  # characters of it
ENTRIES = {
    "figure": gallery.FigureSpec,
    "slider": gallery.FigureSpec,
    "formula": gallery.Formula,
    "table": gallery.WorkedTable,
}


@dataclass(frozen=True)
class Item:
    """Words, an answer, a table, a picture, a figure or a slider, and the clicks before it shows."""

    kind: str
    source: Passage
    step: int
    column: int | None
    html: str = ""
    alt: str = ""
    picture: Picture | None = None
    drawing: Drawing | None = None
    stops: Sequence[object] = ()

    @property
    def is_exhibit(self) -> bool:
        """Whether it stands apart from the words."""
        return self.kind not in ("words", "answer")


@dataclass(frozen=True)
class Layout:
    """A page as HTML pieces. `footer` is the title of the lesson that it is from."""

    page: Page
    title: Html
    footer: Html
    notes: Html
    items: Sequence[Item]
    columns: Sequence[float]

    @property
    def exhibits(self) -> list[Item]:
        """The figure, pictures and tables."""
        return [item for item in self.items if item.is_exhibit]

    @property
    def words(self) -> list[Item]:
        """The words and the answer."""
        return [item for item in self.items if not item.is_exhibit]

    @property
    def figure(self) -> Item | None:
        """The course's figure, if there is one."""
        return next((item for item in self.items if item.drawing), None)

    @property
    def direction(self) -> str:
        """Whether words go `beside` or `beneath` the course's figure. Empty where there is none."""
        if not (self.figure and self.figure.drawing):
            return ""
        return "beside" if self.figure.drawing.size[0] < CONTENT_SIZE[0] else "beneath"


@dataclass(frozen=True)
class Typesetter:
    """Lays out a deck's pages. A format says how it sets a formula, and where it keeps a picture."""

    deck: Deck
    formula: SetFormula
    address: Callable[[Picture], str]

    def layouts(self) -> list[Layout]:
        """The cover and every page."""
        return [part for page in (self.deck.cover, *self.deck.pages) for part in _split(self._layout(page))]

    def html(self, source: Passage, inline: bool = False) -> Html:
        """A passage, with its pictures and formulas."""

        def address(written: str) -> str:
            try:
                return self.address(find_picture(self.deck, written))
            except ValueError as error:
                place = max(source.text.find(written), source.text.find(unquote(written)), 0)
                raise MarkdownError(str(error), source.text.count("\n", 0, place)) from error

        # Of a picture's attributes, only those of the course's figures have a meaning here.
        text = PICTURE.sub(lambda found: found[0].removesuffix(found["attributes"] or ""), source.text)
        with source.locate_errors():
            return markdown_html(text, address, self.formula, inline)

    def _layout(self, page: Page) -> Layout:
        home = course_deck(find_deck(page.origin)) if page.origin else self.deck
        title, footer = self.html(page.title, inline=True), self.html(home.cover.title, inline=True)
        if page.level != SLIDE:
            subtitle = Item("words", page.body, 0, None, self.html(page.body, inline=True))
            shown = self._cover_figure(page) if page.figure else subtitle
            return Layout(page, title, footer, self.html(page.notes), [shown], [])
        body = read_body(page.body)
        items = [self._item(block) for block in body.blocks]
        if len(figures := [item for item in items if item.drawing]) > 1:
            raise figures[1].source.error("A slide has room for one of the course's figures. Start another.")
        return Layout(page, title, footer, self.html(page.notes), items, body.columns)

    def _cover_figure(self, page: Page) -> Item:
        with page.title.locate_errors():
            item = self._exhibit(Item("figure", page.title, 0, None), page.figure, {})
            if item.drawing and item.drawing.size[0] >= CONTENT_SIZE[0]:
                raise ValueError(f"{page.figure} leaves no room for the title. Choose a narrow figure.")
        return item

    def _item(self, block: Block) -> Item:
        item = Item(block.kind, block.source, block.step, block.column)
        if block.kind != "picture":
            return replace(item, html=self.html(block.source))
        with block.source.locate_errors():
            if link := PICTURE.fullmatch(block.source.text):
                alt, address = re.sub(r"\\(\W)", r"\1", link["alt"]), link["spaced"] or link["target"]
            else:
                alt, address = (html_attribute(block.source.text, name) for name in ("alt", "src"))
            kind, _, name = address.partition(":")
            if kind in NAMED_KINDS:
                written = attributes(link and link["attributes"])
                return self._exhibit(replace(item, kind=kind, alt=alt), name.strip(), written)
            picture = find_picture(self.deck, address)
            return replace(item, alt=alt, picture=picture, html=self.address(picture))

    def _exhibit(self, item: Item, name: str, written: dict[str, str]) -> Item:
        entry = gallery.find(name)
        if not isinstance(entry, ENTRIES[item.kind]):
            kind = next(kind for kind, of in ENTRIES.items() if isinstance(entry, of))
            raise ValueError(f"{name} is a {kind}. Write ![]({kind}:{name})")
        if isinstance(entry, gallery.FigureSpec):
            stops = written.pop("stops", "") if item.kind == "slider" else ""
            check_settings([entry], settings := {key: setting_value(text) for key, text in written.items()})
            if item.kind == "slider" and not entry.sliders:
                raise ValueError(f"{name} has no slider. Write ![](figure:{name})")
            values = [setting_value(stop.strip()) for stop in stops.split(",") if stop.strip()]
            return replace(item, drawing=Drawing(name, settings, self.deck.notation), stops=values)
        if isinstance(entry, gallery.WorkedTable):
            build = partial(entry.build, **{key: setting_value(text) for key, text in written.items()})
            try:
                table = replace(entry, build=build).in_notation(self.deck.notation).build()
            except TypeError as error:
                raise ValueError(f"The table {name} cannot take these settings: {error}") from error
            header, *rows = cells(table)
            return replace(item, html=Table(header, rows, table.caption).html())
        assert isinstance(entry, gallery.Formula)
        formula = self.formula(self.deck.notation.latex(entry.latex), True)
        return replace(item, kind="words", html=f"<p>{formula}</p>")


def _split(layout: Layout) -> list[Layout]:
    """Move what does not fit with a figure to a second slide of the same title. Figures never shrink."""
    if not (layout.figure and layout.figure.drawing):
        return [layout]
    rest = [item for item in layout.items if not item.drawing]
    if layout.direction == "beside":
        has_room = bool(layout.columns) or not any(item.is_exhibit or "<pre" in item.html for item in rest)
    else:
        height = sum(map(_lines, rest)) * LINE_HEIGHT
        has_room = not layout.columns and height <= CONTENT_SIZE[1] - layout.figure.drawing.size[1]
    if has_room:
        return [layout]
    page = replace(layout.page, minutes=layout.page.duration / (2 if rest else 1))
    halves = [[layout.figure], rest] if layout.items[0].drawing else [rest, [layout.figure]]
    return [
        replace(
            layout,
            page=page,
            items=[replace(item, step=item.step - half[0].step, column=None) for item in half],
            columns=[],
        )
        for half in filter(None, halves)
    ]


def _lines(item: Item) -> int:
    if item.is_exhibit:
        return CONTENT_SIZE[1] // LINE_HEIGHT
    paragraphs = re.split(r"\n(?:\s*\n|(?=[-*+|]|\d+[.)]))", item.source.text.strip())
    # A LaTeX command takes the room of about one character.
    return sum(1 + len(re.sub(r"\\[a-zA-Z]+", "x", words)) // LINE_LENGTH for words in paragraphs)


def html_attribute(tag: str, name: str) -> str:
    """The value of an attribute in an HTML tag, or "" if it has none."""
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag)
    return unescape(found[found.lastindex or 0]) if found else ""
