"""Finding each student's notebooks in folders and zip files, as learning platforms lay them out."""

import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.saved import Mark, SavedCell, add_marks, code_cells, read_limited
from lecture_lib.publish.workbook import EDITIONS

# How platforms name a student's file or folder. Two students can share a name, but not an id.
PLATFORMS = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_",
    "Blackboard": r".+?_(?P<id>(?P<name>[^_]+))_attempt_\d{4}-",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- \w+ \d",
    "Canvas": r"(?P<name>[^_]+)(?:_(?:LATE|late))?_(?P<id>\d+)_\d+_",
}
# What Jupyter, browsers, file managers and `lab --fresh` add to the name of a copy.
COPY_MARKS = r"^copy of |(?:[-_ ]+(?:fresh\d*|copy ?\d*|\d\d?)| ?\(\d+\))+$"
# A platform's download is a zip file, and may hold the zip file that a student made.
MAX_NESTED_ZIPS = 2
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)

Parts = tuple[str, ...]
# The exercise cells of a notebook, or why there are none.
Found = tuple[Parts, list[SavedCell] | str]


@dataclass(frozen=True)
class Student:
    """`place` is the folder in which the name was found. Equal names in different places are not merged."""

    name: str
    place: Parts
    id: str = ""


@dataclass
class Submissions:
    """Marks by student and exercise, and the reason for each file that was skipped."""

    marks: dict[str, dict[str, Mark]] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)


def read_submissions(paths: Sequence[Path]) -> Submissions:
    """Read folders of a class, folders of one student, zip files and single notebooks."""
    for path in paths:
        if not path.exists():
            raise ValueError(f"There is no file or folder {path}.")
    marks: dict[Student, dict[str, Mark]] = {}
    skipped, without_exercises = {}, {}
    for given in paths:
        path = Path(os.path.abspath(given))
        found = list(_folder(path) if path.is_dir() else _file(path))
        for student, (parts, cells) in zip(_students(path, [parts for parts, _ in found]), found):
            file = str(Path(given, *parts[len(path.parts) :]))
            if isinstance(cells, str):
                skipped[file] = cells
            elif cells:
                add_marks(marks.setdefault(student, {}), cells)
            else:
                without_exercises[file] = student
    skipped |= {file: "it holds no exercise" for file, who in without_exercises.items() if who not in marks}
    labelled = sorted(zip(_labels(list(marks)), marks.values()), key=lambda pair: pair[0].casefold())
    return Submissions(dict(labelled), skipped)


def _is_wanted(parts: Parts) -> bool:
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
    return not is_hidden and parts[-1].lower().endswith((".ipynb", ".zip"))


def _folder(folder: Path) -> Iterator[Found]:
    closed: list[OSError] = []
    for place, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in sorted(Path(place, name) for name in files):
            if _is_wanted(path.relative_to(folder).parts):
                yield from _file(path)
    yield from ((Path(error.filename).parts, str(error.strerror)) for error in closed)


def _file(path: Path) -> Iterator[Found]:
    parts = path.parts
    try:
        if not path.is_file():
            raise ValueError("it is not an ordinary file")
        with path.open("rb") as file:
            yield from _zip(file, parts, depth=1) if _is_zip(parts) else [_notebook(file, parts)]
    except UNREADABLE as error:
        yield parts, getattr(error, "strerror", None) or str(error)


def _is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def _notebook(file: IO[bytes], parts: Parts) -> Found:
    return parts, [cell for cell in code_cells(read_limited(file)) if cell.exercise]


def _zip(file: IO[bytes], parts: Parts, depth: int) -> Iterator[Found]:
    if depth > MAX_NESTED_ZIPS:
        raise ValueError("it lies inside two other zip files, so unpack those first")
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
            if not inner or member.is_dir() or not _is_wanted(inner):
                continue
            try:
                with archive.open(member) as opened:
                    if _is_zip(inner):
                        yield from _zip(io.BytesIO(read_limited(opened)), parts + inner, depth + 1)
                    else:
                        yield _notebook(opened, parts + inner)
            except UNREADABLE as error:
                yield parts + inner, str(error)


def _students(path: Path, files: list[Parts]) -> list[Student]:
    """Whose each file is. Below the folders that all files share, the first name is the student's."""
    if not files:
        return []
    shared = Path(os.path.commonpath([Path(*parts[:-1]) for parts in files])).parts
    owner = _owner(shared, start=min(len(path.parts), len(shared)) - 1)
    if owner.id or Path(*shared, EDITIONS).exists():
        return [owner] * len(files)
    lesson_names = "|".join(re.escape(lesson.name) for lesson in lessons())

    def student(name: str) -> Student:
        stem = _stem(name)
        if re.search(lesson_names, stem, re.IGNORECASE):
            for pattern in (COPY_MARKS, lesson_names):
                stem = re.sub(pattern, "", stem, flags=re.IGNORECASE).strip("-_ ")
        # A file that is named only after its lesson belongs to the owner of its folder.
        return _on_platform(name) or (Student(stem, shared) if stem else owner)

    return [student(parts[len(shared)]) for parts in files]


def _owner(folder: Parts, start: int) -> Student:
    """The student whom a folder is named after, in the parts of its path from `start` on."""
    if folder and _stem(folder[-1]) == "workbook":
        return _owner(folder[:-1], min(start, len(folder) - 2))
    named = next(filter(None, map(_on_platform, folder[start:])), None)
    return named or Student("/".join(map(_stem, folder[start:])), folder[:start])


def _stem(name: str) -> str:
    return re.sub(r"\.(ipynb|zip)$", "", name, flags=re.IGNORECASE)


def _on_platform(name: str) -> Student | None:
    found = next(filter(None, (re.match(pattern, name) for pattern in PLATFORMS.values())), None)
    # An id is the same student in every download.
    return Student(found["name"], (), found["id"]) if found else None


def _labels(students: list[Student]) -> list[str]:
    """The names, each with as much of its id or place as tells it from an equal one."""
    labels = [student.name for student in students]
    for depth in range(1, 2 + max((len(student.place) for student in students), default=0)):
        counts = Counter(labels)
        for n, student in enumerate(students):
            if counts[labels[n]] > 1:
                path = "/".join([*student.place[-depth:], student.name])
                labels[n] = f"{student.name} ({student.id})" if student.id else path
    return labels
