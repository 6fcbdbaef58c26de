"""The one problem that every support vector machine solves.

With signed coefficients c = αy:

    maximise  t·c − ½ cᵀKc    subject to  Σc = 0  and  lo ≤ c ≤ hi.

Its gradient g = t − Kc says all there is to know about a candidate c, so the methods here take both.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lecture_lib.validation import Data, Indices, Vector


class ConvergenceError(RuntimeError):
    """A fit could not be proved optimal to within `tol`. The message says what to change.

    >>> issubclass(ConvergenceError, RuntimeError)
    True
    """


@dataclass(frozen=True)
class Dual:
    """Targets t, bounds lo and hi, and the training row that each variable belongs to.

    >>> problem = Dual.classification([-1, 1], C=10)
    >>> K, c = np.array([[0.0, 0.0], [0.0, 4.0]]), np.array([-0.5, 0.5])
    >>> g = problem.t - K @ c
    >>> problem.objective(c, g), problem.intercept(c, g), problem.gap(c, g)
    (0.5, -1.0, 0.0)
    """

    t: Vector
    lo: Vector
    hi: Vector
    rows: Indices

    @classmethod
    def classification(cls, y: Data, C: float | Vector) -> Self:
        """For labels of ±1. C is one number or one for each row; `math.inf` is the hard margin."""
        t = np.asarray(y, dtype=float)
        if not (np.abs(t) == 1).all():
            raise ValueError("The dual problem needs labels of −1 and +1. Convert y to those first.")
        # 0 ≤ α ≤ C, where c = αy
        return cls(t, np.where(t > 0, 0.0, -C), np.where(t > 0, C, 0.0), np.arange(len(t)))

    @classmethod
    def regression(cls, y: Data, C: float | Vector, epsilon: float) -> Self:
        """Each row twice: its first variable pulls f up into the tube, and its second pulls f down."""
        y = np.asarray(y, dtype=float)
        zero, rows = np.zeros(len(y)), np.arange(len(y))
        t = np.concatenate([y - epsilon, y + epsilon])
        return cls(t, np.concatenate([zero, zero - C]), np.concatenate([zero + C, zero]), np.tile(rows, 2))

    def part(self, variables: Data) -> Self:
        """The same problem on some of its variables."""
        return type(self)(self.t[variables], self.lo[variables], self.hi[variables], self.rows[variables])

    @cached_property
    def hard(self) -> bool:
        """Whether no slack is allowed."""
        return bool(np.isinf(self.hi).any())

    @cached_property
    def scale(self) -> float:
        """The size of the targets, against which errors in g are judged: 1 for a classifier."""
        return float(self.t.max() - self.t.min()) / 2

    def objective(self, c: Vector, g: Vector) -> float:
        """The dual objective."""
        # t·c − ½ cᵀKc, with Kc = t − g
        return float(c @ (self.t + g) / 2)

    def intercept_range(self, c: Vector, g: Vector) -> tuple[float, float]:
        """The KKT conditions: b ≥ g wherever c can rise, and b ≤ g wherever c can fall."""
        return float(np.where(c < self.hi, g, -np.inf).max()), float(np.where(c > self.lo, g, np.inf).min())

    def intercept(self, c: Vector, g: Vector) -> float:
        """The middle of that range, which at the optimum is usually a single number."""
        return sum(self.intercept_range(c, g)) / 2

    def violation(self, c: Vector, g: Vector) -> float:
        """By how much the KKT conditions contradict each other; 0 at the optimum."""
        at_least, at_most = self.intercept_range(c, g)
        return max(at_least - at_most, 0.0)

    def movable(self, c: Vector, residual: Vector, band: float) -> NDArray[np.bool_]:
        """The coefficients that would want to move if their residuals t − f(x) changed by up to `band`."""
        return ((c < self.hi) & (residual >= -band)) | ((c > self.lo) & (residual <= band))

    def excess(self, c: Vector, residual: Vector) -> float:
        """primal − dual for a finite C, from the residuals t − f(x)."""
        # Σ (C·ξ − c·residual): no term is negative, so nothing cancels
        return float((np.where(residual > 0, self.hi, self.lo) - c) @ residual)

    def gap(self, c: Vector, g: Vector, drift: float = 0.0, rounding: float = 0.0) -> float:
        """(primal − dual) / primal: the objective is proved to be within this share of the optimum.

        A solver that keeps w apart from c passes g = t − Xw, and ½‖w − Xᵀc‖² as `drift`. `rounding` is the
        error of g.
        """
        dual = self.objective(c, g)
        residual = g - self.intercept(c, g)  # t − f(x)
        if self.hard:
            # Dividing w and b by the smallest y·f(x) makes them feasible.
            smallest = float(np.min((1 - self.t * residual)[self.lo < self.hi]))
            if smallest <= 0:
                return 1.0
            excess = (float(c @ (self.t - g)) / 2 + drift) / smallest**2 - dual + drift
        else:
            # A huge C would turn the last digits of a score into a large cost of slack.
            residual[np.abs(residual) < min(max(rounding, 1e-13 * self.scale), 1e-9 * self.scale)] = 0
            excess = self.excess(c, residual) + drift
        return 0.0 if excess <= 0 else float(excess / (max(dual, 0) + excess))
