"""The `%%exercise name` cell: it runs beside the lesson, so that no answer can damage later cells."""

import builtins
import contextlib
import copy
import re
from typing import Any

from IPython.core.getipython import get_ipython

from lecture_lib import exercises
from lecture_lib.notebook.feedback import progress, report

_exported: dict[str, Any] = {}


def run_exercise(name: str, code: str, lesson: dict[str, Any]) -> None:
    """Mark `code`, which may read the `lesson`'s variables but cannot change them."""
    exercise = exercises.find(name)
    progress.current = name
    own = lesson | {key: _copy(lesson[key]) for key in lesson.keys() & re.findall(r"\w+", code)}
    for earlier in exercise.builds_on:
        # The learner's own function once it is right; until then, the solution.
        own |= progress.answers.get(earlier) or exercises.find(earlier).variables()
    before = dict(own)
    verdict = exercises.attempt(exercise, code, own)
    if verdict.status == "right":
        progress.answers[name] = {key: own[key] for key in exercise.variables()}
    report(exercise, verdict)
    # New names are handed back, so that the learner can try their function in another cell.
    for key, value in own.items():
        is_free = key not in lesson or (key in _exported and lesson[key] is _exported[key])
        if is_free and value is not before.get(key) and not hasattr(builtins, key):
            lesson[key] = _exported[key] = value


def _copy(value: Any) -> Any:
    # Some things cannot be copied, such as modules, and each refuses in its own way.
    with contextlib.suppress(Exception):
        return copy.deepcopy(value)
    return value


def register_magic() -> None:
    """Teach the running IPython, if there is one, the cell magic."""
    if shell := get_ipython():

        def exercise(line: str, cell: str) -> None:
            """Check this cell as the answer to the named exercise."""
            # The first line is the magic's own, so that errors give the line numbers that the learner sees.
            run_exercise(line.strip(), "\n" + cell, shell.user_ns)

        shell.register_magic_function(exercise, "cell")
