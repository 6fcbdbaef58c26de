"""From a saved notebook to its deck. Nothing is run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lecture_lib.publish.slides.body import PAUSE
from lecture_lib.publish.slides.cell_markdown import Converter
from lecture_lib.publish.slides.cells import Cell, read_cells
from lecture_lib.publish.slides.course import OWN, course_deck, deck_files, label
from lecture_lib.publish.slides.deck import COVER, SLIDE, Deck, Page
from lecture_lib.publish.slides.source import VERBATIM, Passage

FIRST_HEADING = re.compile(r"\s*#{1,6} +(.+)")
NUMBERED_TITLE = re.compile(r"^# +(?:(?:Lesson +)?(\d+) *[.:·—–-] +)?(.+)", re.MULTILINE)
STARTS_SLIDE = ("slide", "subslide")


def notebook_deck(path: Path) -> Deck:
    """The slides that a notebook's cells describe or are marked as, among its lesson's if it has one."""
    cells, converter = read_cells(path), Converter()
    title, number = _heading(cells, path)
    lesson = _lesson(path, title, number)
    # A notebook of format version 1 holds the lesson's slides itself.
    course = course_deck(lesson) if lesson and not any(cell.slides for cell in cells) else None
    waiting = list(course.pages) if course else []
    origin = label(lesson) if lesson else ""
    pages: list[Page] = []
    for index, cell in enumerate(cells):
        opening = cell.source.strip().partition("\n")[0][:40]
        place = Passage("", f"{path}, cell {index + 1} ({opening!r})", 0)
        pages += _take_up_to(waiting, cell)
        with place.locate_errors():
            if cell.slide_type == "fragment" and not pages:
                pages.append(_own_slide(cell, converter, place, ""))
            elif cell.slide_type in ("fragment", "notes") and pages:
                pages[-1] = _extended(pages[-1], cell, converter, place)
            elif cell.slide_type in STARTS_SLIDE:
                pages.append(_own_slide(cell, converter, place, _notes(cells, index, converter)))
            elif cell.slides and cell.slide_type != "skip":
                notes = place.at(0, _notes(cells, index, converter))
                pages += [
                    Page(SLIDE, place.at(0, heading), place.at(0, body), notes, minutes, origin)
                    for heading, body, minutes in converter.described(cell)
                ]
    if not (pages := pages + waiting):
        raise ValueError(
            f"{path.name} has no slides. In JupyterLab, select a cell, open the property inspector, "
            "set its Slide Type to Slide, and save."
        )
    whole = Passage("", str(path), 0)
    subtitle = whole.at(0, f"Lesson {int(number)}" if number else "")
    notes = whole.at(0, "\n\n".join(map(converter.prose, _prose_until_slide(cells))))
    cover = course.cover if course else Page(COVER, whole, subtitle, notes, origin=origin)
    cover = replace(cover, title=whole.at(0, title))
    return Deck(path.stem, cover, pages, folder=path.parent, pictures=converter.pictures)


def _heading(cells: Sequence[Cell], path: Path) -> tuple[str, str]:
    prose = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    heading = NUMBERED_TITLE.search(VERBATIM.sub(lambda code: "" if code["fence"] else code[0], prose))
    numbered = re.match(r"(\d\d)_", path.stem)
    number = (heading and heading[1]) or (numbered and numbered[1]) or ""
    return heading[2].strip() if heading else path.stem, number


def _lesson(path: Path, title: str, number: str) -> Path | None:
    """The deck of the lesson that a notebook is a copy of, going by its file name or else its heading."""
    for deck in deck_files():
        has_heading = number.zfill(2) == label(deck) and course_deck(deck).cover.title.text == title
        if has_heading or path.stem.startswith(deck.stem):
            return deck
    return None


def _take_up_to(waiting: list[Page], cell: Cell) -> list[Page]:
    """Remove and return the lesson's slides up to the first that shows what this cell shows."""
    shows = [
        index
        for name in cell.shown
        for index in [i for i, page in enumerate(waiting) if f":{name})" in page.body.text][:1]
    ]
    taken = waiting[: max(shows, default=-1) + 1]
    del waiting[: len(taken)]
    is_replaced = cell.slide_type in ("skip", *STARTS_SLIDE)
    return [page for index, page in enumerate(taken) if not (is_replaced and index in shows)]


def _own_slide(cell: Cell, converter: Converter, place: Passage, notes: str) -> Page:
    heading = FIRST_HEADING.match(cell.source) if cell.kind == "markdown" else None
    body = converter.prose(cell, cell.source[heading.end() :]) if heading else converter.whole(cell)
    title = heading[1].strip() if heading else ""
    return Page(SLIDE, place.at(0, title), place.at(0, body), place.at(0, notes))


def _extended(page: Page, cell: Cell, converter: Converter, place: Passage) -> Page:
    """A page with a Fragment or a Notes cell added. Mistakes in it are now named by that cell."""
    added = f"{OWN}\n\n{converter.whole(cell)}" if page.origin else converter.whole(cell)
    if cell.slide_type == "notes":
        return replace(page, notes=place.at(0, f"{page.notes.text}\n\n{added}"))
    return replace(page, body=place.at(0, f"{page.body.text}\n\n{PAUSE}\n\n{added}"))


def _notes(cells: Sequence[Cell], index: int, converter: Converter) -> str:
    """The prose from a slide's cell up to the next slide's, or else the prose that leads up to it."""
    own = [cells[index]] if _is_prose(cells[index]) else []
    prose = own + _prose_until_slide(cells[index + 1 :])
    if not any(cell.slides for cell in cells) and any(cell.shown for cell in cells):
        prose = prose[:1]  # the lesson's own slides stand between the marked cells
    before = list(filter(_is_prose, cells[:index]))[-1:] if cells[index].slides else []
    return "\n\n".join(map(converter.prose, prose or before))


def _prose_until_slide(cells: Sequence[Cell]) -> list[Cell]:
    end = next((i for i, cell in enumerate(cells) if cell.slides or cell.slide_type in STARTS_SLIDE), None)
    return list(filter(_is_prose, cells[:end]))


def _is_prose(cell: Cell) -> bool:
    return cell.kind == "markdown" and cell.slide_type in ("", "-")
