"""What to say about a wrong answer that is none of its exercise's known mistakes."""

import re
from collections.abc import Mapping

import numpy as np

from lecture_lib.exercises.compare import matches, three_digits, to_builtin, within

# Mathematical notation that Python rejects or reads differently: 2^30 is 28.
NOTATION = {
    r"\^": "In Python a power is `**`, not `^`.",
    r"= *-?\d+,\d+ *$": "Write a decimal point, not a comma (`0.4`), and no separator between thousands.",
    r"\d *% *$": "Write a percentage as a number between 0 and 1: `0.4` for 40%.",
    r"[−–×·÷√²³“”‘’]": "Python needs the keyboard's own signs: `-`, `*`, `/`, `**`, `\"`, and `np.sqrt(x)`.",
}


def on_notation(code: str) -> list[str]:
    """A note for each sign in the code that Python reads differently from a person.

    >>> on_notation("answer = 2^30  # 40%")
    ['In Python a power is `**`, not `^`.']
    """
    without_comments = re.sub("#.*", "", code)
    return [note for sign, note in NOTATION.items() if re.search(sign, without_comments, re.MULTILINE)]


def on_values(given: Mapping[str, object], expected: Mapping[str, object]) -> str:
    """Advice on the variables of `expected`, all of which are wrong in `given`."""
    name, wanted = next(iter(expected.items()))
    if note := _on_type(name, given[name], wanted):
        return note
    for close, words in [
        (_nearly, "This is close. Give a fraction or three significant digits, and round only at the end."),
        (_as_percentage, "This looks like a percentage. Give it as a number between 0 and 1."),
        (_with_other_sign, "The size is right, but check the sign."),
    ]:
        if all(matches(given[name], value, close) for name, value in expected.items()):
            return words
    if isinstance(wanted, set) and isinstance(chosen := to_builtin(given[name]), list | set | frozenset):
        extra = [item for item in chosen if not any(matches(item, one, three_digits) for one in wanted)]
        if extra:
            return "At least one of your entries does not belong in the list. Check each one in turn."
        if len(chosen) > len(wanted):
            return "Give each entry only once."
        return "The list is not complete. Every entry that you gave belongs in it."
    if isinstance(wanted, str):
        return "That is not one of the choices. Type one of those offered, in quotes."
    return f"Go through the steps for `{name}` once more, writing each one down."


def _on_type(name: str, got: object, wanted: object) -> str | None:
    if isinstance(wanted, list | tuple | set):
        if not isinstance(got := to_builtin(got), list | set | frozenset):
            return f"`{name}` needs a list: square brackets, with commas between its entries."
        if not isinstance(wanted, set) and len(got) != len(wanted):
            return f"`{name}` needs {len(wanted)} entries, and yours has {len(got)}."
    elif matches(got, np.nan, three_digits):
        return f"`{name}` is `nan`, which means 'not a number'. It comes from a step such as 0 divided by 0."
    elif not isinstance(wanted, str) and not matches(got, 0, lambda *_: True):
        return f"`{name}` needs a single number, with no brackets, words or commas."
    return None


def _nearly(got: float, expected: float) -> bool:
    return got == expected if expected % 1 == 0 else within(0.03)(got, expected)


def _as_percentage(got: float, expected: float) -> bool:
    return 0 <= expected <= 1 and three_digits(got / 100, expected)


def _with_other_sign(got: float, expected: float) -> bool:
    return three_digits(-got, expected)


def on_result(got: object, wanted: object) -> str:
    """Advice on what a function gave in a trial.

    >>> on_result(np.ones((3, 1)), np.ones(3))
    'Your result should have the shape `(3,)` on this input, but it has the shape `(3, 1)`.'
    """
    if got is None:
        return "Your function returned nothing. Is `return` missing?"
    if isinstance(got, BaseException):
        return "Your function stopped with an error on this input."
    got_shape, wanted_shape = _shape(got), _shape(wanted)
    if got_shape is not None and wanted_shape is not None and got_shape != wanted_shape:
        should = f"have the shape `{wanted_shape}`" if wanted_shape else "be a single number"
        does = f"has the shape `{got_shape}`" if got_shape else "is a single number"
        return f"Your result should {should} on this input, but it {does}."
    if matches(got, wanted, within(0.005)):
        return "Your result is close on this input. Do not round it, and do not add small constants."
    return "Your function gives a wrong result on this input."


def _shape(value: object) -> tuple[int, ...] | None:
    try:
        return np.asarray(value, dtype=float).shape
    except (TypeError, ValueError, OverflowError):
        return None
