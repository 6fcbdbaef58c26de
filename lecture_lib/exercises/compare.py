"""When a learner's answer counts as the expected one, and how to show the two."""

import math
import re
from collections.abc import Callable, Mapping, ValuesView
from fractions import Fraction
from numbers import Number
from typing import SupportsFloat

import numpy as np

Closeness = Callable[[float, float], bool]


def three_digits(got: float, expected: float) -> bool:
    """Right to three significant digits; a whole number must be met exactly.

    >>> three_digits(0.667, 2 / 3), three_digits(0.67, 2 / 3), three_digits(2046, 2048)
    (True, False, False)
    """
    if not math.isfinite(expected) or math.isclose(expected, round(expected), rel_tol=1e-12):
        return math.isclose(got, expected, rel_tol=1e-12 if abs(expected) > 1e3 else 1e-6, abs_tol=1e-9)
    return abs(got - expected) <= 0.5001 * 10 ** (math.floor(math.log10(abs(expected))) - 2)


def within(tolerance: float) -> Closeness:
    """Equal up to a relative tolerance, and a thousandth of it near zero."""
    return lambda got, expected: math.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance / 1000)


def matches(got: object, expected: object, close: Closeness) -> bool:
    """Whether two answers agree, whatever containers and number types hold them.

    >>> matches(np.array([0.667, 1]), [Fraction(2, 3), 1], three_digits), matches("(B)", "b", three_digits)
    (True, True)
    """
    got, expected = to_builtin(got), to_builtin(expected)
    if isinstance(expected, Mapping):
        return (
            isinstance(got, Mapping)
            and got.keys() == expected.keys()
            and all(matches(got[key], expected[key], close) for key in expected)
        )
    if isinstance(expected, set):
        items = got if isinstance(got, list | set | frozenset) else [got]
        return len(items) == len(expected) and all(any(matches(g, e, close) for g in items) for e in expected)
    if isinstance(expected, list):
        if not isinstance(got, list) or len(got) != len(expected):
            return False
        return all(matches(g, e, close) for g, e in zip(got, expected))
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip(" ().").casefold() == expected.strip(" ().").casefold()
    if expected is None:
        return got is None
    number, target = _number(got), _number(expected)
    if number is None or target is None:
        return False
    if math.isnan(number) or math.isnan(target):
        return math.isnan(number) and math.isnan(target)
    return close(number, target)


def unwrap_single(got: object, expected: object) -> object:
    """The only item of a list or set, if a single value is expected. Any other answer is returned as it is.

    >>> unwrap_single([6], 6), unwrap_single([6], [6])
    (6, [6])
    """
    items = to_builtin(got)
    is_single = not isinstance(to_builtin(expected), list | set | Mapping)
    return next(iter(items)) if is_single and isinstance(items, list | set) and len(items) == 1 else got


def to_builtin(value: object) -> object:
    """Arrays, pandas objects and other sequences as lists, and NumPy's numbers as Python's."""
    if hasattr(value, "to_numpy") and not isinstance(value, type):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple | range | ValuesView) else value


def _number(value: object) -> float | None:
    try:
        if isinstance(value, str):
            digits = value.replace("−", "-").replace(" ", "")
            return float(Fraction(digits.removesuffix("%"))) / (100 if digits.endswith("%") else 1)
        return float(value) if isinstance(value, Number) and isinstance(value, SupportsFloat) else None
    except (ValueError, TypeError, ZeroDivisionError, OverflowError):
        return None


def format_value(value: object, max_length: int = 600) -> str:
    """A value as a learner would type it.

    >>> format_value((np.array([0.5, 1 / 3]), Fraction(2, 3)))
    '([0.5, 0.333333], 2/3)'
    """
    if isinstance(value, tuple):
        words = f"({', '.join(map(format_value, value))})"
    elif isinstance(value := to_builtin(value), list):
        words = f"[{', '.join(map(format_value, value[:max_length]))}]"
    elif isinstance(value, int) and abs(value) > 10**max_length:  # Python refuses to print the longest ones
        words = f"a number with more than {max_length} digits"
    elif isinstance(value, float):
        words = f"{value + 0.0:.6g}"
    else:
        words = str(value) if isinstance(value, Fraction) else re.sub(r" at 0x\w+", "", repr(value))
    return words if len(words) <= max_length else f"{words[:max_length]} …"
