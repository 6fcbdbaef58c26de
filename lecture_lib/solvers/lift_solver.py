"""Solving by a polynomial or Gaussian kernel's own features."""

from dataclasses import replace
from functools import partial

import numpy as np

from lecture_lib.solvers.blocks import Gaussian, Polynomial
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.features import MOST_FEATURES, feature_solver, with_sensitivity
from lecture_lib.solvers.lift import can_lift, lift
from lecture_lib.solvers.points import dense_rows
from lecture_lib.solvers.solution import SHARP, Solution, most_blur
from lecture_lib.solvers.twins import TwinSolver, solve_net
from lecture_lib.validation import Data, Indices, Matrix, Vector

FIRST_TERMS, MOST_TERMS = 600, 75_000


def lift_solver(kernel: Polynomial | Gaussian, X: Data, twins: Indices, exact: bool) -> TwinSolver | None:
    """A solver on X[twins], with each repeated row once, if the kernel's features there can be listed."""
    if not can_lift(kernel, X[twins]):
        return None
    return TwinSolver(lambda rows: LiftSolver(kernel, dense_rows(X, rows), exact), twins)


class LiftSolver:
    """Takes the kernel's own features: the largest ones, and more of them if the rest turn out to matter."""

    def __init__(self, kernel: Polynomial | Gaussian, X: Matrix, exact: bool) -> None:
        self.kernel, self.X, self.exact = kernel, X, exact
        self.lifted = lift(kernel, X, FIRST_TERMS)
        self.solver = feature_solver(self.lifted.features(X), exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        return solve_net(partial(self._solve, tol=tol), problem)

    def _solve(self, problem: Dual, tol: float) -> Solution:
        while True:
            found = self.solver.solve(problem, tol)
            weight = float(np.abs(found.c).sum())
            hopeless = found.gap > tol and found.rounding > most_blur(problem, tol, self.exact)
            if hopeless or not self._grow(harmless=SHARP * problem.scale / (weight or 1.0)):
                # The solver works on centred features, but scoring does not.
                rounding = found.rounding + 2e-16 * abs(found.shift) + self.lifted.neglected * weight
                found = replace(found, lift=self.lifted, rounding=rounding)
                return with_sensitivity(found, self.lifted.features(self.X), tol) if self.exact else found

    def _grow(self, harmless: float) -> bool:
        """Take more features if too much of K is neglected. False if there is no need, or no hope."""
        few = len(self.X) > MOST_FEATURES or isinstance(self.kernel, Gaussian)
        most = MOST_FEATURES if few else MOST_TERMS
        larger = self.lifted
        while larger.neglected > harmless:
            count = len(larger.powers)
            larger = lift(self.kernel, self.X, min(5 * count, most))
            if len(larger.powers) <= count:
                break
        # c shrinks as features are added, so a near miss is worth trying.
        if len(larger.powers) == len(self.lifted.powers) or larger.neglected > 1e4 * harmless:
            return False
        self.lifted, self.solver = larger, feature_solver(larger.features(self.X), self.exact)
        return True
