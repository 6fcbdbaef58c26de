"""The one problem that every support vector machine solves.

With signed coefficients c = αy:

    maximise  t·c − ½ cᵀKc    subject to  Σc = 0  and  lo ≤ c ≤ hi.

For a classifier, the targets t are the labels y. Each entry of c is a "variable" of the problem. All that
the methods here need to know of K is in the gradient g = t − Kc, so they take c and g.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lecture_lib.validation import Data, Indices, Mask, Vector


class ConvergenceError(RuntimeError):
    """A fit could not be proved optimal to within `tol`. The message says what to change.

    >>> issubclass(ConvergenceError, RuntimeError)
    True
    """


@dataclass(frozen=True)
class Dual:
    """Targets `t`, bounds `lo` and `hi`, and `rows`: the training row that each variable belongs to.

    For a classifier, `rows` is usually just 0, 1, 2, …. Each array has the shape (variables,), and so have
    the c and g that the methods take.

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
        """For labels y of ±1. C is one number or one for each label; `math.inf` is the hard margin."""
        t = np.asarray(y, dtype=float)
        if not (np.abs(t) == 1).all():
            raise ValueError("The dual problem needs labels of −1 and +1. Convert y to those first.")
        return cls(t, *signed_bounds(t, C), np.arange(len(t)))

    @classmethod
    def regression(cls, y: Data, C: float | Vector, epsilon: float) -> Self:
        """Each row twice: one variable for the tube's upper edge (c ≥ 0), and one for its lower (c ≤ 0)."""
        y = np.asarray(y, dtype=float)
        zero, rows = np.zeros(len(y)), np.arange(len(y))
        t = np.hstack([y - epsilon, y + epsilon])
        return cls(t, np.hstack([zero, zero - C]), np.hstack([zero + C, zero]), np.tile(rows, 2))

    def part(self, chosen: Indices | Mask) -> Self:
        """The same problem on the chosen variables."""
        return type(self)(self.t[chosen], self.lo[chosen], self.hi[chosen], self.rows[chosen])

    @cached_property
    def row_count(self) -> int:
        """The number of training rows. In regression, each has two variables."""
        return int(np.count_nonzero(np.bincount(self.rows)))

    @cached_property
    def hard(self) -> bool:
        """Whether the margin is hard: C is infinite."""
        return bool(np.isinf(self.hi).any())

    @cached_property
    def scale(self) -> float:
        """Half the range of the targets, which is the unit for errors in g. It is 1 for a classifier."""
        return float(self.t.max() - self.t.min()) / 2

    def objective(self, c: Vector, g: Vector) -> float:
        """The dual objective."""
        # t·c − ½ cᵀKc, with Kc = t − g
        return float(c @ (self.t + g)) / 2

    def intercept_range(self, c: Vector, g: Vector) -> tuple[float, float]:
        """The KKT conditions: b ≥ g wherever c can rise, and b ≤ g wherever c can fall."""
        g = np.asarray(g, dtype=float)
        # g.compress(mask) is g[mask], but several times quicker.
        at_least = g.compress(c < self.hi).max(initial=-np.inf)
        at_most = g.compress(c > self.lo).min(initial=np.inf)
        return float(at_least), float(at_most)

    def intercept(self, c: Vector, g: Vector) -> float:
        """The middle of that range, which at the optimum is usually a single number."""
        return sum(self.intercept_range(c, g)) / 2

    def violation(self, c: Vector, g: Vector) -> float:
        """The KKT violation: by how much the lower limit on b exceeds the upper. It is 0 at the optimum."""
        at_least, at_most = self.intercept_range(c, g)
        return max(at_least - at_most, 0.0)

    def residual(self, c: Vector, g: Vector) -> Vector:
        """t − f(x) for each variable, which is g − b."""
        return g - self.intercept(c, g)

    def movable(self, c: Vector, residual: Vector, within: float = 0.0) -> Mask:
        """The variables that are free, or whose residual would move them away from their bound.

        That includes those which would move if the residual changed by up to `within`.
        """
        return ((c < self.hi) & (residual >= -within)) | ((c > self.lo) & (residual <= within))

    def gap(self, c: Vector, g: Vector, mismatch: float = 0.0, score_error: float = 0.0) -> float:
        """(primal − dual) / primal: the objective is proved to be within this share of the optimum.

        A solver that keeps w apart from c passes g = t − Xw, and ½‖w − Xᵀc‖² as `mismatch`; otherwise that
        is 0. `score_error` is the rounding error of g.
        """
        dual = self.objective(c, g)
        if self.hard:
            excess = self._hard_margin_primal(c, g, mismatch) - dual
        else:
            excess = self._soft_margin_excess(c, g, score_error)
        # If w is not quite v = Xᵀc, then primal − dual has ½‖w‖² + ½‖v‖² = w·v + ½‖w − v‖² in place of ‖w‖².
        excess = max(excess + mismatch, 0.0)
        return 1.0 if excess == np.inf else excess / max(max(dual, 0.0) + excess, 1e-300)

    def _soft_margin_excess(self, c: Vector, g: Vector, score_error: float) -> float:
        """Primal minus dual. The primal is ½‖w‖² + Σ C·ξ, where ξ = max(0, 1 − y·f(x)) is the slack."""
        r = self.residual(c, g)
        # Residuals that are only rounding error count as 0, or a huge C would magnify them. That means
        # below `score_error`, which is kept between 10⁻¹³ and 10⁻⁹ of the scale.
        r[np.abs(r) < min(max(score_error, 1e-13 * self.scale), 1e-9 * self.scale)] = 0
        # 1 − y·f(x) = y·r, so C·ξ is hi·r where r > 0, and lo·r elsewhere.
        bound = np.where(r > 0, self.hi, self.lo)
        # primal − dual = ‖w‖² + Σ C·ξ − t·c. And ‖w‖² = c·Kc = c·(t − r − b) = t·c − r·c, since Σc = 0.
        return float((bound - c) @ r)

    def _hard_margin_primal(self, c: Vector, g: Vector, mismatch: float) -> float:
        """½‖w‖², once w and b are divided by the smallest y·f(x) to make them feasible."""
        smallest = float(np.min((1 - self.t * self.residual(c, g))[self.lo < self.hi]))
        half_squared_norm = float(c @ (self.t - g)) / 2 + mismatch
        return half_squared_norm / smallest**2 if smallest > 0 else np.inf


def signed_bounds(y: Vector, C: float | Vector) -> tuple[Vector, Vector]:
    """lo and hi for labels y of ±1: they say that 0 ≤ α ≤ C, where c = αy."""
    return np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
