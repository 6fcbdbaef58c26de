"""What every solver returns, how close to the optimum it must come, and the check that it has.

    Fit                     Aims for a KKT violation of    Is refused if that, or its rounding error, exceeds
    small, and so "exact"   10⁻¹⁰                          10⁻⁶
    large                   tol                            tol, or 10⁻⁶ if that is larger

Either is also refused if its relative duality gap exceeds tol. With `solver="smo"` or the user's own kernel,
a small fit has the same aim, but is refused only as a large one is.

A solution that is not refused is "certified". It is also "accurate" if its error is below 10⁻⁷, or tol in a
large fit. If it is not accurate, `solve_fast` tries its other method too.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lecture_lib.solvers.dual import ConvergenceError, Dual
from lecture_lib.solvers.linear.series import Series
from lecture_lib.validation import Vector

# In units of `Dual.scale`:
EXACT_VIOLATION = 1e-10  # the KKT violation that an exact fit aims for
NEGLIGIBLE_ERROR = 1e-7  # an error in the scores that is not worth more work
ALLOWED_ERROR = 1e-6  # the largest error in the scores that an exact fit may end with

SAFETY = 0.9  # solvers aim for this share of the tolerance, so that a freshly computed g is within it too


@dataclass(frozen=True)
class Tolerance:
    """How close to the optimum a solution must be."""

    gap: float  # the largest relative duality gap that is accepted
    target_violation: float  # the KKT violation at which a solver may stop
    allowed_error: float  # the largest KKT violation, and rounding error of the scores, that is accepted
    exact: bool

    @classmethod
    def of(cls, problem: Dual, tol: float, exact: bool) -> Self:
        """What `tol` asks of a problem. An `exact` fit goes on to the optimum, whatever `tol` is."""
        allowed = ALLOWED_ERROR * problem.scale
        if exact:
            violation = min(tol, EXACT_VIOLATION * problem.scale)
            return cls(gap=tol, target_violation=violation, allowed_error=allowed, exact=True)
        # LIBSVM's stopping rule, in smaller units if y is small.
        violation = min(tol, 1.0) * min(problem.scale, 1.0)
        return cls(gap=tol, target_violation=violation, allowed_error=max(allowed, tol), exact=False)


@dataclass(frozen=True)
class Solution:
    """Feasible coefficients c and their gradient g = t − Kc, with all that follows from them."""

    problem: Dual
    c: Vector
    g: Vector
    tolerance: Tolerance
    score_error: float = 0.0  # an estimate of the rounding error in g
    unbounded: bool = False  # the objective grew without limit, so there is no hard margin
    # The linear solver adds:
    w: Vector | None = None
    series: Series | None = None  # the features that w is for, if they are not the columns of X
    offset: float = 0.0  # w·centre, since g was computed from centred features
    mismatch: float = 0.0  # ½‖w − Xᵀc‖²

    @property
    def objective(self) -> float:
        return self.problem.objective(self.c, self.g)

    @property
    def intercept(self) -> float:
        """b, from the KKT conditions."""
        return self.problem.intercept(self.c, self.g) - self.offset

    @property
    def squared_norm(self) -> float:
        """‖w‖², which is cᵀKc, with Kc = t − g."""
        return float(self.c @ (self.problem.t - self.g) if self.w is None else self.w @ self.w)

    @cached_property
    def gap(self) -> float:
        return self.problem.gap(self.c, self.g, self.mismatch, self.score_error)

    @cached_property
    def violation(self) -> float:
        return self.problem.violation(self.c, self.g)

    @cached_property
    def residual(self) -> Vector:
        return self.problem.residual(self.c, self.g)

    @property
    def slack(self) -> Vector:
        """ξ for each variable. By the KKT conditions, only a coefficient at ±C has any."""
        problem = self.problem
        slack = np.sign(self.c) * self.residual
        at_C = np.abs(self.c) == problem.hi - problem.lo
        return np.abs(slack) * (at_C & (slack > 1e-8 * problem.scale))

    @property
    def error(self) -> float:
        """Roughly how far the scores may be from those of the optimum."""
        return max(self.violation, self.score_error)

    @cached_property
    def certified(self) -> bool:
        """Whether it is proved optimal: the gap and the error are both within the tolerance."""
        allowed = self.tolerance.allowed_error
        is_close = self.violation <= allowed and self.score_error <= allowed
        return is_close and self.gap <= self.tolerance.gap and not self.unbounded

    @property
    def accurate(self) -> bool:
        """Whether it is certified with so small an error that no other method need be tried."""
        target = max(self.tolerance.target_violation, NEGLIGIBLE_ERROR * self.problem.scale)
        return self.certified and self.error <= target


def check_gap(solution: Solution) -> None:
    """Raise an error that says what to change, unless the solution is certified."""
    if solution.certified:
        return
    if solution.unbounded:
        raise ValueError(
            "The classes are not separable with this kernel, to the precision of float64, so there is no "
            "hard margin (C=inf). Use a finite C, such as C=1, which allows some mistakes."
        )
    is_close = solution.gap < ALLOWED_ERROR and solution.error < ALLOWED_ERROR * solution.problem.scale
    simplify = "Lower C (or a polynomial's gamma or degree), or scale the columns with Standardized"
    advice = "Raise tol" if is_close else simplify
    raise ConvergenceError(
        "The fit did not converge: the problem is too ill-conditioned for float64 to give accurate scores "
        f"and a duality gap within tol={solution.tolerance.gap:g}. {advice}."
    )
