"""Hints, solutions, and the learner's progress since the kernel started."""

from collections import Counter
from dataclasses import dataclass, field

from IPython.display import display

from lecture_lib import exercises
from lecture_lib.exercises.feedback import Note, hint_note, solution_note
from lecture_lib.exercises.verdict import Status


@dataclass
class Progress:
    """What has happened since the kernel started."""

    current: str | None = None
    status: dict[str, Status] = field(default_factory=dict)
    hints_seen: Counter[str] = field(default_factory=Counter)
    answers: dict[str, object] = field(default_factory=dict)  # the variables of the right answers


progress = Progress()

WHICH_EXERCISE = "Add the line `{}()` to the cell of the exercise that you need help with, and run that cell."


def hint(name: str | None = None) -> None:
    """Show one more hint for an exercise.

    Args:
        name: The name after `%%exercise`. By default, the exercise whose cell holds the call, or else
            the one that was run last.

    >>> hint("margin_width")  # doctest: +ELLIPSIS
    **Hint 1 of ...
    """
    if not (name := name or progress.current):
        display(Note([WHICH_EXERCISE.format("hint")]))
        return
    exercise = exercises.find(name)
    progress.hints_seen[name] += 1
    if progress.hints_seen[name] < len(exercise.hints):
        ending = f"Run this cell again for the next hint on “{exercise.title}”."
    else:
        ending = f"“{exercise.title}” has no more hints. For the worked answer, change `hint` to `solution`."
    display(hint_note(exercise, progress.hints_seen[name], ending))


def solution(name: str | None = None) -> None:
    """Show an exercise's worked solution.

    Args:
        name: The name after `%%exercise`, with the same default as in `hint`.

    >>> solution("margin_width")  # doctest: +ELLIPSIS
    **Solution.** ...
    """
    name = name or progress.current
    display(solution_note(exercises.find(name)) if name else Note([WHICH_EXERCISE.format("solution")]))
