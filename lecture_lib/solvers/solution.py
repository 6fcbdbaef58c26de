"""What every solver returns, and how close to the optimum it must come."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.lift import Lift
from lecture_lib.validation import Vector

# As shares of the targets' size: the violation that small fits aim for, and an error in g that is harmless.
EXACT, SHARP = 1e-10, 1e-7


@dataclass(frozen=True)
class Solution:
    """Feasible coefficients c and their gradient g. The linear kernel adds w, and so does a `lift`."""

    problem: Dual
    c: Vector
    g: Vector
    w: Vector | None = None
    shift: float = 0.0  # w·centre, where g was computed from centred rows
    drift: float = 0.0  # ½‖w − Xᵀc‖²
    rounding: float = 0.0  # roughly the error of g
    lift: Lift | None = None  # the features that w is for

    @cached_property
    def gap(self) -> float:
        return self.problem.gap(self.c, self.g, self.drift, self.rounding)

    @cached_property
    def violation(self) -> float:
        return self.problem.violation(self.c, self.g)

    @property
    def blur(self) -> float:
        """Roughly how far the scores may be from the optimum's."""
        return max(self.violation, self.rounding)

    @cached_property
    def residual(self) -> Vector:
        """t − f(x)."""
        return self.g - self.problem.intercept(self.c, self.g)

    @property
    def intercept(self) -> float:
        return self.problem.intercept(self.c, self.g) - self.shift

    @property
    def objective(self) -> float:
        return self.problem.objective(self.c, self.g)


class Solver(Protocol):
    """Solves any number of problems on one set of rows, and shares what it can between them."""

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found. Only a `CertifiedSolver` promises that its gap is within `tol`."""


def first_target(problem: Dual, tol: float, exact: bool) -> float:
    """The KKT violation to aim for: LIBSVM's rule, in smaller units if y is small; or next to none."""
    return min(tol, EXACT * problem.scale) if exact else min(tol, 1.0) * min(problem.scale, 1.0)


def most_blur(problem: Dual, tol: float, exact: bool) -> float:
    """The largest error in the scores that a fit may end with, if no solver does better."""
    return max(10 * SHARP * problem.scale, 0 if exact else tol)
