"""The course's own decks: finding them, taking slides from them, and putting those in another notation."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from lecture_lib.catalogue import unknown_name
from lecture_lib.notation import STANDARD, Notation
from lecture_lib.publish.lessons import PACKAGE
from lecture_lib.publish.slides.deck import SLIDE, Deck, Page
from lecture_lib.publish.slides.reading import read_deck
from lecture_lib.publish.slides.source import Passage
from lecture_lib.publish.typeset import find_formulas

# On one of the course's slides, all that follows this comment is the instructor's own.
OWN = "<!-- own -->"


def deck_files() -> list[Path]:
    """The lessons' decks and then the lectures': inside the package in a wheel, beside it in a checkout."""
    packaged = PACKAGE / "decks"
    return sorted((packaged if packaged.is_dir() else PACKAGE.parent / "slides").glob("[0-9a-z]*.md"))


def label(path: Path) -> str:
    """What `from=` calls a deck: a lesson's number, or a lecture's name."""
    return path.stem[:2] if path.stem[0].isdigit() else path.stem


def find_deck(name: str) -> Path:
    """The file of the course's deck with that number, name or topic.

    >>> find_deck("1") == find_deck("01_maximum_margin") == find_deck("maximum_margin")
    True
    """
    wanted = name.lower().replace("-", "_")
    for path in deck_files():
        if wanted.zfill(2) in (label(path), path.stem, path.stem.lstrip("0123456789_")):
            return path
    raise unknown_name("deck", name, (path.stem for path in deck_files()))


@cache
def course_deck(path: Path) -> Deck:
    """One of the course's decks, with every page marked as the course's."""
    deck = read_deck(path)
    cover, *pages = (replace(page, origin=page.origin or label(path)) for page in (deck.cover, *deck.pages))
    return replace(deck, cover=cover, pages=pages)


def resolve_references(deck: Deck, notation: Notation | None = None, trusted: bool = False) -> Deck:
    """The deck with the slides that it takes from the course filled in, and the course's words in a notation.

    On a page marked `from=`, a formula is the course's if the course's decks have it too, so that what an
    instructor adds stays as typed. In a `trusted` deck, all that is on such a page is the course's.
    """
    notation = deck.notation if notation is None else notation
    if deck.notation not in (STANDARD, notation):
        raise deck.cover.title.error(
            f"This copy is written in the notation {deck.notation}. Leave out --notation, or make a new copy."
        )

    def of_course(passage: Passage) -> Passage:
        return _rewritten(passage, notation, lambda _: True)

    def of_copy(passage: Passage) -> Passage:
        if deck.notation == notation:
            return passage
        return _rewritten(passage, notation, lambda latex: trusted or latex in _course_formulas())

    def complete(page: Page) -> Page:
        if not page.origin:
            return page
        with page.title.locate_errors():
            home = find_deck(page.origin)
            title, body, notes = map(of_copy, page.passages)
            if page.level != SLIDE or body.text.strip():
                return replace(page, title=title, body=body, notes=notes)
            original = _original(home, page.title.text)
        return replace(
            original,
            title=of_course(original.title),
            body=of_course(original.body),
            notes=notes if notes.text.strip() else of_course(original.notes),
            minutes=original.minutes if page.minutes is None else page.minutes,
        )

    return replace(deck, cover=complete(deck.cover), pages=list(map(complete, deck.pages)), notation=notation)


def _original(path: Path, title: str) -> Page:
    slides = {page.title.text: page for page in course_deck(path).pages if page.level == SLIDE}
    if title not in slides:
        raise unknown_name(f"slide in {path.stem} titled", title, slides)
    found = slides[title]
    is_reference = not found.body.text.strip() and found.origin != label(path)
    return _original(find_deck(found.origin), title) if is_reference else found


def _rewritten(passage: Passage, notation: Notation, is_ours: Callable[[str], bool]) -> Passage:
    text = passage.text
    for formula in reversed(list(find_formulas(text.partition(OWN)[0]))):
        if is_ours(formula.latex):
            new = notation.latex(text[formula.start : formula.end])
            text = text[: formula.start] + new + text[formula.end :]
    return passage.at(0, text)


@cache
def _course_formulas() -> set[str]:
    decks = map(course_deck, deck_files())
    pages = (page for deck in decks for page in (deck.cover, *deck.pages))
    passages = (passage for page in pages for passage in page.passages)
    return {formula.latex for passage in passages for formula in find_formulas(passage.text)}
