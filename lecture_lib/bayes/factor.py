"""One factor of a Naive Bayes product, and how such numbers are written."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lecture_lib.bayes.sums import log
from lecture_lib.markup import Html, fraction, join, number
from lecture_lib.validation import Indices, Matrix, Vector


def from_log(log_value: float) -> str:
    """exp(log_value) as text, even where that is too small for a float.

    >>> from_log(math.log(0.25)), from_log(-5000)
    ('0.25', '3.37e-2172')
    """
    if abs(log_value) < 700 or math.isinf(log_value):
        return number(float(f"{math.exp(log_value):.9g}"))  # the last bits differ between processors
    if abs(log_value) > 1e7:  # rounding in the log has swallowed the digits
        return f"exp({log_value:.3g})"
    exponent, rest = divmod(log_value / math.log(10), 1)
    return f"{10**rest:.3g}e{exponent:+.0f}"


def written(top: object, bottom: object, html: bool) -> str:
    """A fraction: stacked in HTML, and on one line as text."""
    return fraction(top, bottom) if html else f"{top}/{bottom}"


class Factor(NamedTuple):
    """One factor of the product: each class's log, and for a ratio of counts, (top / bottom) ** power."""

    label: str
    logs: Vector
    ratios: list[tuple[float, float]] | None = None
    power: float = 1

    @classmethod
    def ratio(cls, label: str, top: Vector, bottom: Vector | float, power: float = 1) -> "Factor":
        """A ratio of counts."""
        tops, bottoms = np.broadcast_arrays(top, bottom)
        return cls(label, power * log(tops / bottoms), list(zip(tops.tolist(), bottoms.tolist())), power)

    def exact(self, k: int) -> Fraction | None:
        """The value for class number k, if it is a ratio of whole numbers that is worth working out."""
        if self.ratios is None:
            return Fraction(1) if self.logs[k] == 0 else None  # a feature that was left out
        top, bottom = self.ratios[k]
        if top.is_integer() and bottom.is_integer() and self.power in range(20):
            return Fraction(int(top), int(bottom)) ** int(self.power)
        return None

    def cell(self, k: int, html: bool = False) -> str:
        """The factor for class number k, as it stands in a product."""
        if self.ratios is None:
            return from_log(self.logs[k])
        top, bottom = self.ratios[k]
        base, power = written(number(top), number(bottom), html), number(self.power)
        if self.power == 1:
            return base
        return join("(", base, ")", Html(f"<sup>{power}</sup>")) if html else f"({base})^{power}"

    def line(self) -> list[str]:
        """The label, then each class's fraction and its value."""
        return [
            self.label,
            *(f"{self.cell(k)} = {number(a / b)}" for k, (a, b) in enumerate(self.ratios or [])),
        ]


class Factors(NamedTuple):
    """The likelihoods of one example. There may be very many, so each is written out only on request."""

    logs: Matrix  # log P(xⱼ | class), (classes, features)
    listed: Indices  # the features that may be shown by name
    factor: Callable[[int], Factor]
