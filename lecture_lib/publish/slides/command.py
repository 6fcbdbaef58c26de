"""`lecture-lib slides`: which decks are asked for, and building them."""

import os
from collections.abc import Sequence
from pathlib import Path

from lecture_lib.catalogue import unknown_name
from lecture_lib.notation import Notation, load
from lecture_lib.publish.slides import pandoc
from lecture_lib.publish.slides.course import course_deck, deck_files, find_deck, resolve_references
from lecture_lib.publish.slides.deck import Deck
from lecture_lib.publish.slides.reading import read_deck

FORMATS = ("html", "md", "pptx", "beamer")
MAX_STOPS = 9


def build_decks(
    names: Sequence[str] = (),
    format: str = "html",
    notation: str | Path | Notation | None = None,
    max_stops: int = MAX_STOPS,
) -> dict[str, bytes]:
    """The files of each lesson, lecture, Markdown file or notebook. With none named, all the course's.

    A slider has about `max_stops` stops. With 1 it is a still, and the deck builds much sooner.

    >>> list(build_decks(["01"], "md"))
    ['01_maximum_margin.md']
    """
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    symbols = None if notation is None else load(notation)
    paths = {path.resolve(): path for path in map(_path, names)}.values() if names else deck_files()
    decks = [_deck(path, symbols) for path in paths]
    _check_distinct(decks)
    # A wrong name is refused without waiting for matplotlib.
    if format == "html":
        from lecture_lib.publish.slides.page import html_files

        return html_files(decks, max_stops)
    if format == "md":
        from lecture_lib.publish.slides.copies import markdown_files

        return markdown_files(decks)
    pandoc.program()
    if format == "pptx":
        from lecture_lib.publish.slides.powerpoint import powerpoint_files

        return powerpoint_files(decks)
    from lecture_lib.publish.slides.beamer import beamer_files

    return beamer_files(decks)


def _path(name: str) -> Path:
    path = Path(os.path.expanduser(name))
    is_source = path.suffix.lower() in (".md", ".markdown", ".ipynb")
    if path.is_file() and is_source:
        return path
    if path.is_file() and path.suffix:
        raise ValueError(f"{path} cannot be made into a deck. Name a Markdown file (.md) or a notebook.")
    if is_source or path.name != name:
        # Falling back on the course's own deck would drop the instructor's edits unnoticed.
        raise ValueError(f"There is no file at {path}. Check the path, or give a lesson's number.")
    return find_deck(name)


def _deck(path: Path, notation: Notation | None) -> Deck:
    if path.suffix.lower() == ".ipynb":
        from lecture_lib.publish.slides.notebooks import notebook_deck

        return resolve_references(notebook_deck(path), notation, trusted=True)
    if path.resolve() in deck_files():
        return resolve_references(course_deck(path.resolve()), notation, trusted=True)
    return resolve_references(read_deck(path), notation)


def _check_distinct(decks: Sequence[Deck]) -> None:
    names = [deck.name.lower() for deck in decks]
    for deck in decks:
        if names.count(deck.name.lower()) > 1:
            raise ValueError(f"Two of these decks are named {deck.name}. Give each its own --out.")
