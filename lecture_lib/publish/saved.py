"""What a saved notebook shows of its exercises. Its code is never run."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from lecture_lib.exercises.cell import exercise_in
from lecture_lib.exercises.feedback import HEADINGS
from lecture_lib.exercises.verdict import Status

# A lesson is under 1 MB, and a learner's own pictures add a few more.
MAX_BYTES = 100_000_000

_STATUS = {heading: status for status, heading in HEADINGS.items()}
_BEST_FIRST = list(HEADINGS)
_VERDICT = re.compile(
    rf"\*\*({'|'.join(map(re.escape, _STATUS))})\*\* (.*?)(?: For help, .*)?$", re.MULTILINE
)


@dataclass(frozen=True)
class Mark:
    """A saved verdict. `message` is its first paragraph, less the heading and the way to get help."""

    status: Status
    message: str = ""


@dataclass(frozen=True)
class SavedCell:
    """A code cell. `texts` has the plain text of each output, which is empty for some kinds."""

    id: str
    source: str
    tags: tuple[str, ...]
    texts: tuple[str, ...]

    @property
    def exercise(self) -> str | None:
        """The name of the exercise that it answers."""
        return exercise_in(self.source)

    @property
    def mark(self) -> Mark:
        """The last verdict among its outputs."""
        for text in reversed(self.texts):
            if found := _VERDICT.match(text):
                return Mark(_STATUS[found[1]], found[2])
        return Mark("not yet attempted")


def code_cells(content: bytes) -> list[SavedCell]:
    """The code cells in the bytes of a notebook. Raises ValueError if they are no notebook."""
    try:
        return [_cell(cell) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, RecursionError) as error:
        raise ValueError("it is cut short, or is not a notebook's JSON") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("it is JSON, but has no valid list of cells") from error


def _cell(cell: dict[str, Any]) -> SavedCell:
    texts = ["".join(output.get("data", {}).get("text/plain", "")) for output in cell.get("outputs", [])]
    tags = tuple(cell.get("metadata", {}).get("tags", ()))
    return SavedCell(str(cell.get("id", "")), "".join(cell["source"]), tags, tuple(texts))


def read_limited(file: IO[bytes]) -> bytes:
    """A file's bytes, unless they are too many for a notebook."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 10**6} MB")
    return content


def read_cells(path: Path) -> list[SavedCell]:
    """The code cells of a notebook file."""
    with path.open("rb") as file:
        return code_cells(read_limited(file))


def add_marks(marks: dict[str, Mark], cells: Iterable[SavedCell]) -> None:
    """Enter the cells' marks by exercise. Where an exercise stands twice, its better mark counts."""
    for cell in cells:
        if name := cell.exercise:
            candidates = [cell.mark, marks.get(name, cell.mark)]
            marks[name] = min(candidates, key=lambda mark: _BEST_FIRST.index(mark.status))


def read_marks(paths: Iterable[Path]) -> tuple[dict[str, Mark], list[Path]]:
    """The marks in these notebooks, and the files that could not be read."""
    marks: dict[str, Mark] = {}
    damaged = []
    for path in paths:
        try:
            add_marks(marks, read_cells(path))
        except (OSError, ValueError):
            damaged.append(path)
    return marks, damaged
