"""The `%%exercise name` cell. It runs on copies of the lesson's variables, so it cannot break later cells."""

import _thread
import builtins
import contextlib
import copy
import re
import signal
import threading
from collections.abc import Iterator

from IPython.core.getipython import get_ipython
from IPython.display import display

from lecture_lib import exercises
from lecture_lib.exercises.cell import exercise_in, read_cell
from lecture_lib.exercises.feedback import HOW_TO_GET_HELP, Note, verdict_note
from lecture_lib.notebook.feedback import hint, progress, solution
from lecture_lib.notebook.saved_notebook import catch_up_advice

# Far above what a right answer takes. Without a limit, one endless loop would block every Run All.
MAX_SECONDS = 20
# Importing scikit-learn for the first time can take longer than that.
MAX_SECONDS_WITH_IMPORTS = 90

_exported: dict[str, object] = {}


def run_exercise(name: str, source: str, lesson: dict[str, object]) -> object:
    """Mark a cell, which may read the `lesson`'s variables but cannot change them. Return its last value."""
    exercise, cell = exercises.find(name), read_cell(source)
    progress.current = name
    namespace = lesson | {key: _copy(lesson[key]) for key in lesson.keys() & re.findall(r"\w+", cell.code)}
    before = dict(namespace)
    with _time_limit(MAX_SECONDS_WITH_IMPORTS if exercise.needs else MAX_SECONDS):
        verdict = exercises.attempt(exercise, cell.code, namespace, progress.answers)
    if advice := catch_up_advice(verdict.error, f"%%exercise {name}", lesson):
        verdict = exercises.Verdict("not yet attempted", advice)
    progress.status[name] = verdict.status
    if verdict.status == "right":
        progress.answers |= {key: namespace[key] for key in exercise.variables()}
    helpers = {key for used in exercise.builds_on for key in exercises.find(used).variables()}
    _export({k: v for k, v in namespace.items() if v is not before.get(k) and k not in helpers}, lesson)

    display(verdict_note(verdict, "" if cell.asks or advice else HOW_TO_GET_HELP))
    if "solution" in cell.asks:
        solution(cell.asks["solution"])
    elif "hint" in cell.asks and verdict.status != "right":
        hint(cell.asks["hint"])
    return verdict.value


def _copy(value: object) -> object:
    # Some objects, such as modules, cannot be copied. The exception depends on their type.
    with contextlib.suppress(Exception):
        return copy.deepcopy(value)
    return value


def _export(defined: dict[str, object], lesson: dict[str, object]) -> None:
    """Copy new variables to the lesson's namespace, so that the learner can use them in another cell."""
    for key, value in defined.items():
        is_free = key not in lesson or (key in _exported and lesson[key] is _exported[key])
        if is_free and not hasattr(builtins, key):
            lesson[key] = _exported[key] = value


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raise KeyboardInterrupt in the block after this many seconds."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # A process that was started in the background ignores interrupts.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


def _pass_whole_cell(lines: list[str]) -> list[str]:
    """Put `%%exercise` on the first line, where IPython needs it, if the learner has typed above it."""
    return ["%%exercise\n", *lines] if exercise_in("".join(lines)) else lines


def register_magic() -> None:
    """Register `%%exercise` with the running IPython, if there is one."""
    if not (shell := get_ipython()):
        return

    def exercise(line: str, cell: str) -> object:
        """Check this cell as the answer to the named exercise."""
        source = f"%%exercise {line}\n{cell}" if line.strip() else cell
        if name := exercise_in(source):
            return run_exercise(name, source, shell.user_ns)
        display(
            Note(["The name after `%%exercise` is missing. Press **Ctrl+Z** in the cell to get it back."])
        )
        return None

    shell.register_magic_function(exercise, "cell")
    if _pass_whole_cell not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_pass_whole_cell)
