"""A measure as a fraction that can show its working, and what happens when the fraction is 0/0."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.markup import Html, fraction, join, number, plain
from lecture_lib.validation import Vector, warn

if TYPE_CHECKING:
    from lecture_lib.metrics.confusion import ConfusionMatrix


class UndefinedWarning(UserWarning):
    """A measure came to 0/0, so its value is NaN.

    >>> import warnings, lecture_lib as ll
    >>> with warnings.catch_warnings(action="ignore", category=UndefinedWarning):
    ...     ll.ConfusionMatrix(tp=0, fn=2, fp=0, tn=3).precision
    nan
    """


def undefined(name: str, reason: str) -> float:
    """NaN, with a warning that gives the reason."""
    warn(f"{name} is undefined (0/0), so it is NaN: {reason}.", UndefinedWarning)
    return math.nan


def rescaled(counts: ArrayLike) -> Vector:
    """Counts in a unit that brings the largest near 1, so that products of them stay within float64.

    The unit is a power of 2, which changes no digit of a ratio.

    >>> rescaled([6, 2])
    array([0.75, 0.25])
    """
    counts = np.asarray(counts, dtype=np.float64)
    return np.ldexp(counts, -math.frexp(counts.max())[1])


@dataclass(frozen=True, repr=False)
class Working:
    """One measure of one confusion matrix: its formula, the formula filled in, and the result.

    >>> import lecture_lib as ll
    >>> ll.ConfusionMatrix(tp=25, fn=5, fp=2, tn=68).working("precision")
    precision = TP / (TP + FP) = 25 / (25 + 2) = 0.9259
    """

    name: str
    formula: tuple[str, str]  # numerator and denominator
    counts: Mapping[str, float]
    value: float
    reason: str  # why the value is NaN; empty when it is not

    @property
    def filled(self) -> list[str]:
        """The numerator and denominator, with the counts in place of TP, FN, FP and TN."""
        return [
            re.sub("[TF][PN]", lambda cell: plain(self.counts[cell[0].lower()]), part)
            for part in self.formula
        ]

    @property
    def result(self) -> str:
        """The rounded value, or why there is none."""
        return f"undefined: {self.reason}" if self.reason else number(self.value)

    def checked(self) -> float:
        """The value, with a warning if it is NaN."""
        return undefined(self.name, self.reason) if self.reason else self.value

    def __repr__(self) -> str:
        steps = [
            " / ".join(f"({part})" if " " in part and part[0] != "√" else part for part in step)
            for step in (self.formula, self.filled)
        ]
        return " = ".join([self.name, *steps, self.result])

    def _repr_html_(self) -> Html:
        return join(
            self.name, " = ", fraction(*self.formula), " = ", fraction(*self.filled), " = ", self.result
        )


class Measure:
    """Like `property`, for a method that returns (numerator, denominator): the value is their quotient.

    Args:
        top: The numerator, as `working` shows it.
        bottom: The denominator.
        undefined_if: What a denominator of 0 means.
        lower_is_better: Whether a search minimises the measure.
    """

    def __init__(self, top: str, bottom: str, undefined_if: str, lower_is_better: bool = False) -> None:
        self.formula = (top, bottom)
        self.undefined_if = undefined_if
        self.lower_is_better = lower_is_better

    def __call__(self, parts: Callable[[ConfusionMatrix], tuple[float, float]]) -> Self:
        self.parts = self.__wrapped__ = parts
        self.__doc__ = parts.__doc__
        return self

    def __get__(self, matrix: ConfusionMatrix | None, owner: type) -> float:
        if matrix is None:
            return self  # type: ignore[return-value]
        return self.working(matrix, self.parts.__name__).checked()

    def working(self, matrix: ConfusionMatrix, name: str) -> Working:
        """This measure of `matrix`, under one of its names."""
        top, bottom = self.parts(matrix)
        value, reason = (top / bottom, "") if bottom else (math.nan, self.undefined_if)
        return Working(name, self.formula, vars(matrix), value, reason)
