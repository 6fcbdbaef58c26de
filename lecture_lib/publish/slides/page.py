"""Decks as HTML: one file each, with reveal.js, the fonts and every picture inside it."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lecture_lib.publish.mathml import embedded_style, formula_html
from lecture_lib.publish.slides.deck import COVER, PART, SLIDE, Deck
from lecture_lib.publish.slides.drawing import Drawing, Drawn, draw_all, slider_stops
from lecture_lib.publish.slides.layout import Item, Layout, Typesetter
from lecture_lib.publish.slides.pictures import Picture

ASSETS = Path(__file__).with_name("assets")
SCRIPTS = ("vendor/reveal.js", "fit.js", "slider.js", "notes.js", "deck.js")
STYLES = ("vendor/reveal.css", "deck.css")
FONTS = {"regular": (400, "normal"), "italic": (400, "italic"), "semibold": (600, "normal")}
TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Frame:
    """A figure at one stop of its slider. A still has one frame."""

    label: str
    url: str
    alt: str
    is_start: bool


def html_files(decks: Sequence[Deck], max_stops: int) -> dict[str, bytes]:
    """Each deck's file. A slider has about `max_stops` stops, or fewer."""
    layouts = [Typesetter(deck, formula_html, lambda picture: picture.url).layouts() for deck in decks]
    figures = [layout.figure for pages in layouts for layout in pages if layout.figure]
    drawn = draw_all(
        [(drawing, figure.source) for figure in figures for _, drawing in _stops(figure, max_stops)], "webp"
    )
    return {
        f"{deck.name}.html": _deck_html(deck, pages, drawn, max_stops).encode()
        for deck, pages in zip(decks, layouts)
    }


def _stops(figure: Item | None, max_stops: int) -> list[tuple[str, Drawing]]:
    if not (figure and figure.drawing):
        return []
    if figure.kind != "slider":
        return [("", figure.drawing)]
    with figure.source.locate_errors():
        return slider_stops(figure.drawing, figure.stops, max_stops)


def _deck_html(deck: Deck, layouts: Sequence[Layout], drawn: Mapping[str, Drawn], max_stops: int) -> str:
    sections, parts = [], 0
    for layout in layouts:
        start = layout.figure and layout.figure.drawing
        frames = [
            Frame(label, Picture(drawn[stop.key].content, "webp").url, drawn[stop.key].alt, stop == start)
            for label, stop in _stops(layout.figure, max_stops)
        ]
        if layout.page.level == SLIDE:
            sections.append(TEMPLATES.get_template("slide.html").render(layout=layout, frames=frames))
        else:
            parts += layout.page.level == PART
            credits = deck.credits.values() if layout.page.level == COVER else ()
            cover = TEMPLATES.get_template("cover.html")
            sections.append(cover.render(layout=layout, frames=frames, part=parts, credits=credits))
    words = "".join(part for layout in layouts for part in _typeset_parts(layout))
    return TEMPLATES.get_template("deck.html").render(
        deck=deck, sections=sections, formula_style=embedded_style(words), **_shared_parts()
    )


def _typeset_parts(layout: Layout) -> list[str]:
    return [layout.title, layout.notes, *(item.html for item in layout.words)]


@cache
def _shared_parts() -> dict[str, object]:
    sources = [(ASSETS / name).read_text("utf-8") for name in SCRIPTS]
    script = ";\n".join(source.partition("//# sourceMappingURL")[0] for source in sources)
    return {
        "script": script,
        "script_hash": _base64(hashlib.sha256(script.encode()).digest()),
        "style": "\n".join((ASSETS / name).read_text("utf-8") for name in STYLES),
        "fonts": [
            (weight, slant, _base64((ASSETS / "vendor" / f"source-sans-pro-{name}.woff").read_bytes()))
            for name, (weight, slant) in FONTS.items()
        ],
    }


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
