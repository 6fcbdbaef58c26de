"""From a saved notebook to its deck. Nothing is run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.slides.cells import Cell, read_cells
from lecture_lib.publish.slides.deck import Cover, Deck, Slide
from lecture_lib.publish.slides.metadata import described_slides
from lecture_lib.publish.slides.outputs import Output, Picture

FIRST_HEADING = re.compile(r"\s*#{1,6} +(.+)")
NUMBERED_TITLE = re.compile(r"^# +(?:(?:Lesson +)?(\d+) *[.:·—–-] +)?(.+)", re.MULTILINE)
CODE_BLOCK = re.compile("```.*?```", re.DOTALL)


def read_deck(path: Path) -> Deck:
    """The deck of a lesson, or of an edited copy of one.

    >>> from lecture_lib.publish.lessons import find_lesson
    >>> read_deck(find_lesson("01").path).cover.label
    'Lesson 1'
    """
    cells = read_cells(path)
    title, label = _heading(cells, path)
    # Each cell that has slides starts a run of cells, whose prose is its speaker notes. A run with no
    # prose takes the cell that leads up to it, which says what to try or to look for.
    starts = [i for i, cell in enumerate(cells) if cell.slides or cell.stands_as_is]
    slides: list[Slide] = []
    for start, end in zip(starts, [*starts[1:], len(cells)]):
        try:
            slides += _slides(cells[start:end], title, _prose(cells[start:end]) or _prose(cells[:start])[-1:])
        except ValueError as error:
            opening = cells[start].source.strip().partition("\n")[0][:40]
            raise ValueError(f"{path.name}, cell {start + 1} ({opening!r}): {error}") from error
    if not slides:
        raise ValueError(
            f"{path.name} has no slides. In JupyterLab, select a cell, open the property inspector, "
            "set its Slide Type to Slide, and save."
        )
    return Deck(path.stem, Cover(title, label, **_notes(_prose(cells[: starts[0]]))), slides)


def _heading(cells: Sequence[Cell], path: Path) -> tuple[str, str]:
    prose = "\n".join(CODE_BLOCK.sub("", cell.source) for cell in cells if cell.kind == "markdown")
    heading, numbered = NUMBERED_TITLE.search(prose), re.match(r"(\d\d)_", path.stem)
    number = (heading and heading[1]) or (numbered and numbered[1])
    return heading[2].strip() if heading else path.stem, f"Lesson {int(number)}" if number else ""


def _slides(run: Sequence[Cell], lesson: str, prose: Sequence[Cell]) -> list[Slide]:
    cell = run[0]
    if cell.slide_type == "skip":
        return []
    slides = _as_it_is(run, lesson) if cell.stands_as_is else _described(cell, lesson)
    return [replace(slide, explorer=cell.explorer, **_notes(prose)) for slide in slides]


def _described(cell: Cell, lesson: str) -> list[Slide]:
    slides, outputs = described_slides(cell, lesson), _outputs(cell)
    if cell.kind == "code" and not (cell.has_run or outputs or all(slide.code for slide in slides)):
        raise ValueError(
            "A slide shows this cell's output, but none is stored. Run the notebook and save it."
        )
    pictures = [output for output in outputs if isinstance(output, Picture)]
    return [replace(slide, outputs=pictures or outputs) for slide in slides]


def _as_it_is(run: Sequence[Cell], lesson: str) -> list[Slide]:
    cell, *others = run
    fragments = [
        other.source for other in others if (other.kind, other.slide_type) == ("markdown", "fragment")
    ]
    if cell.kind == "code":
        return [Slide("", lesson, steps=fragments, code=cell.source, outputs=_outputs(cell))]
    heading = FIRST_HEADING.match(cell.source)
    title, rest = (heading[1].strip(), cell.source[heading.end() :]) if heading else ("", cell.source)
    return [Slide(title, lesson, steps=[rest, *fragments])]


def _outputs(cell: Cell) -> list[Output]:
    # A copy from `lecture-lib lab` lacks the outputs that would give a prediction away.
    if cell.kind == "code" and not cell.has_run:
        return _course_outputs().get((cell.id, cell.source), [])
    return cell.outputs


@cache
def _course_outputs() -> dict[tuple[str, str], list[Output]]:
    cells = (cell for lesson in lessons() for cell in read_cells(lesson.path))
    return {(cell.id, cell.source): cell.outputs for cell in cells}


def _prose(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.kind == "markdown" and cell.slide_type != "skip"]


def _notes(prose: Sequence[Cell]) -> dict[str, Any]:
    return {
        "notes": "\n\n".join(cell.source for cell in prose),
        # Older Jupyter names every pasted image alike. The slide's own cell comes last, so that it wins.
        "attachments": {name: url for cell in reversed(prose) for name, url in cell.attachments.items()},
    }
