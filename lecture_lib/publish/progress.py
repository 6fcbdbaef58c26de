"""A class's results: students by exercises, and the mistakes that their saved notebooks still show."""

import csv
import io
import re
import textwrap
import unicodedata
from collections import Counter

from lecture_lib import exercises
from lecture_lib.exercises import Exercise
from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.saved import Mark
from lecture_lib.publish.submissions import Submissions

CAUTION = (
    "This reports practice, and is no proof for marks: it reads saved outputs, which a student can edit, "
    "and runs no code."
)
SIGNS = {"right": "+", "wrong": "x", "not yet attempted": "."}
LEGEND = "One sign for each exercise:  + right   x wrong   . not attempted   - not handed in"
MISTAKES_SHOWN = 10
WIDTH = 100


def _course() -> dict[str, list[Exercise]]:
    """The exercises of each lesson that has any, by its label."""
    course = {
        lesson.label: [exercise for exercise in exercises.everything() if exercise.topic == lesson.topic]
        for lesson in lessons()
    }
    return {label: asked for label, asked in course.items() if asked}


def _handed_in(submissions: Submissions) -> dict[str, list[Exercise]]:
    seen = {name for marks in submissions.marks.values() for name in marks}
    return {label: asked for label, asked in _course().items() if any(e.name in seen for e in asked)}


def _count_right(marks: dict[str, Mark], course: dict[str, list[Exercise]]) -> int:
    return sum(
        e.name in marks and marks[e.name].status == "right" for asked in course.values() for e in asked
    )


def report(submissions: Submissions) -> str:
    """The text for a terminal."""
    course = _handed_in(submissions)
    blocks = [_grid(submissions, course), [LEGEND], _mistakes(submissions, course), skipped(submissions)]
    return "\n\n".join("\n".join(block) for block in [*blocks, textwrap.wrap(CAUTION, WIDTH)] if block)


def skipped(submissions: Submissions) -> list[str]:
    """A sentence for each file that could not be used."""
    return [printable(f"Skipped {file}: {reason}.") for file, reason in submissions.skipped.items()]


def _grid(submissions: Submissions, course: dict[str, list[Exercise]]) -> list[str]:
    total = sum(map(len, course.values()))
    rows = [["student", "right", *course]]
    for student, marks in submissions.marks.items():
        signs = [
            "".join(SIGNS[marks[e.name].status] if e.name in marks else "-" for e in asked)
            for asked in course.values()
        ]
        rows.append([printable(student), f"{_count_right(marks, course)}/{total}", *signs])
    widths = [max(map(_columns, column)) for column in zip(*rows)]
    return [
        " ".join(c + " " * (width - _columns(c)) for c, width in zip(row, widths)).rstrip() for row in rows
    ]


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def _mistakes(submissions: Submissions, course: dict[str, list[Exercise]]) -> list[str]:
    titles = {
        exercise.name: f"{label.removeprefix('0')}.{number} {exercise.title} ({exercise.name})"
        for label, asked in course.items()
        for number, exercise in enumerate(asked, 1)
    }
    counts = Counter(
        (name, mark.message.partition(" Already right: ")[0])
        for marks in submissions.marks.values()
        for name, mark in marks.items()
        if mark.status == "wrong" and name in titles
    )
    lines = ["The commonest mistakes that still show:" if counts else "No mistake still shows."]
    for (name, message), count in counts.most_common(MISTAKES_SHOWN):
        lines.append(f"{count:4} student{'s' * (count != 1)}: {titles[name]}")
        indent = " " * 5
        words = printable(message[: 10 * WIDTH])
        lines += textwrap.wrap(words, WIDTH, initial_indent=indent, subsequent_indent=indent)
    return lines


def printable(text: str) -> str:
    r"""A student's text, without the characters that a terminal would obey.

    >>> printable("Zoë\x1b[2J")
    'Zoë?[2J'
    """
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)


def as_csv(submissions: Submissions) -> bytes:
    """A row for each student and a column for each exercise, empty where it was not handed in."""
    course = _handed_in(submissions)
    names = [exercise.name for asked in course.values() for exercise in asked]
    table = io.StringIO()
    # Quotes keep a name whole in a spreadsheet that splits at semicolons.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", "right", *names])
    for student, marks in submissions.marks.items():
        results = [marks[name].status if name in marks else "" for name in names]
        writer.writerow([_as_text(student), _count_right(marks, course), *results])
    # Excel reads UTF-8 only after a byte order mark.
    return table.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A name that a spreadsheet will neither run as a formula nor change into another number or a date.

    >>> [_as_text(name) for name in ("Ada", "1234", "007", "=1+1")]
    ['Ada', '1234', "'007", "'=1+1"]
    """
    name = printable(name)
    return name if name[:1].isalpha() or re.fullmatch("[1-9][0-9]{0,10}", name) else f"'{name}"
