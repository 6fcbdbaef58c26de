"""The learner's results, from this kernel and from the notebooks saved in this folder."""

from pathlib import Path

from lecture_lib import exercises
from lecture_lib.catalogue import unknown_name
from lecture_lib.exercises.feedback import HEADINGS
from lecture_lib.exercises.verdict import Status
from lecture_lib.markup import Table
from lecture_lib.notebook.feedback import progress
from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.saved import read_marks


def tally(topic: str | None = None) -> Table:
    """A table of the learner's results: for each exercise of a lesson, or for each lesson of the course.

    An exercise counts as this kernel last marked it, and otherwise by its best mark in the saved notebooks.

    Args:
        topic: The lesson's name without its number, such as "dual". None gives the whole course.

    >>> tally("maximum_margin").header
    ['exercise', 'kind', 'result']
    """
    topics = {exercise.topic for exercise in exercises.everything()}
    if topic is not None and topic not in topics:
        raise unknown_name("topic", topic, topics)
    marks, damaged = read_marks(sorted(Path.cwd().glob("*.ipynb")))
    status = {name: mark.status for name, mark in marks.items()}
    status |= {name: latest for name, latest in progress.status.items() if latest != "not yet attempted"}

    asked = [exercise for exercise in exercises.everything() if topic in (None, exercise.topic)]
    results = [status.get(exercise.name, "not yet attempted") for exercise in asked]
    caption = f"{results.count('right')} of {len(asked)} right"
    if damaged:
        caption += f". Could not read {', '.join(path.name for path in damaged)}."
    if topic is None:
        return Table(["lesson", "right", "not yet", "not attempted"], _by_lesson(asked, results), caption)
    rows = [[e.title, e.kind, HEADINGS[result].rstrip(".")] for e, result in zip(asked, results)]
    return Table(["exercise", "kind", "result"], rows, caption)


def _by_lesson(asked: list[exercises.Exercise], results: list[Status]) -> list[list[object]]:
    rows: list[list[object]] = []
    for lesson in lessons():
        if own := [result for exercise, result in zip(asked, results) if exercise.topic == lesson.topic]:
            rows.append([lesson.name, *map(own.count, HEADINGS)])
    return rows
