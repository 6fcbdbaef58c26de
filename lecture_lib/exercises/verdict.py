"""The result of marking an answer."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

LEARNER_FILE = "<your answer>"

Status: TypeAlias = Literal["right", "wrong", "not yet attempted"]


@dataclass(frozen=True)
class Verdict:
    """The result of marking an answer.

    `message` is Markdown. `evidence` quotes the learner's values, and is shown as plain text. `spoiler`
    is the expected answer, which is hidden until the learner asks for it.
    """

    status: Status
    message: str
    evidence: Mapping[str, str] = field(default_factory=dict)
    spoiler: str = ""
    error: BaseException | None = field(default=None, compare=False)  # what the learner's code raised
    value: object = field(default=None, compare=False)  # of the expression that ends the cell


def learner_line(error: BaseException) -> int | None:
    """The line of the learner's cell at which an exception arose."""
    if isinstance(error, SyntaxError):
        return error.lineno
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == LEARNER_FILE]
    return frames[-1].lineno if frames else None


def describe(error: BaseException) -> str:
    """An exception in the learner's code, with its line in their cell."""
    words, line = error.msg if isinstance(error, SyntaxError) else str(error), learner_line(error)
    return f"{type(error).__name__}: {words}" + (f" (line {line})" if line else "")


def stopped(line: int | None = None) -> Verdict:
    """The verdict on code that had to be stopped."""
    return Verdict(
        "wrong",
        "Your code was stopped before it finished. A right answer takes a few seconds at most, so look for a "
        "loop that never ends. Does each pass change what the loop's condition tests? "
        "Can `break` be reached?",
        {"stopped at": f"line {line}"} if line else {},
    )
