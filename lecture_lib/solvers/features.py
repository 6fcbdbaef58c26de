"""Solving by explicit features, where ill conditioning neither slows the solver nor blurs its scores."""

from dataclasses import replace

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dpstrf

from lecture_lib.solvers.blocks import Gaussian, Kernel, Polynomial
from lecture_lib.solvers.cache import Whole
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.lift import can_lift, lift
from lecture_lib.solvers.points import centre_of, column_sizes, dense_rows
from lecture_lib.solvers.primal import PrimalSolver
from lecture_lib.solvers.solution import SHARP, Solution
from lecture_lib.validation import Data, Indices, Matrix, Vector, is_sparse

MOST_FEATURES = 4000  # the primal solver factors a matrix with a row and a column for each
FIRST_TERMS, MOST_TERMS = 600, 75_000


def feature_solver(X: Data, exact: bool) -> "PrimalSolver | SpanSolver":
    """The primal solver, on hardly more features than there are rows."""
    return (PrimalSolver if is_sparse(X) or X.shape[1] <= max(X.shape[0], 50) else SpanSolver)(X, exact)


class SpanSolver:
    """w lies in the span of the rows, so X = RᵀQᵀ turns them into as many features as there are rows."""

    def __init__(self, X: Matrix, exact: bool) -> None:
        self.centre = centre_of(X)
        X = X - self.centre
        # Largest first, in both directions, or QR would round the small features away.
        order = np.argsort(-column_sizes(X))
        Q, R, pivots = qr(X[:, order].T, overwrite_a=True, mode="economic", pivoting=True)
        self.Q, self.solver = Q[order.argsort()], PrimalSolver(R.T[pivots.argsort()], exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        found = self.solver.solve(problem, tol)
        w = self.Q @ np.asarray(found.w)
        return replace(found, w=w, shift=found.shift + float(w @ self.centre))


class FactorSolver:
    """Takes the features Φ from K = ΦΦᵀ. That suits any kernel, but they are only as precise as K is."""

    def __init__(self, kernel: Kernel, X: Data, rows: Indices, exact: bool) -> None:
        self.K = Whole(kernel, kernel.prepare(X, rows))
        factor, order, rank, _ = dpstrf(self.K.K, lower=1, tol=1e-16 * self.K.K.diagonal().max())
        self.solver = PrimalSolver(np.tril(factor[:, : max(rank, 1)])[order.argsort()], exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        c = self.solver.solve(problem, tol).c
        g = problem.t - self.K.times(problem.rows, c)[problem.rows]
        return Solution(problem, c, g, rounding=self.K.rounding(problem.rows, c))


def lift_solver(kernel: Polynomial | Gaussian, X: Data, rows: Indices, exact: bool) -> "LiftSolver | None":
    """A solver on X[rows], if the kernel's features there can be listed."""
    return LiftSolver(kernel, dense_rows(X, rows), exact) if can_lift(kernel, X[rows]) else None


class LiftSolver:
    """Takes the kernel's own features: the largest ones, and more of them if the rest turn out to matter."""

    def __init__(self, kernel: Polynomial | Gaussian, X: Matrix, exact: bool) -> None:
        self.kernel, self.X, self.exact = kernel, X, exact
        self.lifted = lift(kernel, X, FIRST_TERMS)
        self.solver = feature_solver(self.lifted.features(X), exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        while True:
            found = self.solver.solve(problem, tol)
            weight = float(np.abs(found.c).sum())
            if not self._grow(harmless=SHARP * problem.scale / (weight or 1.0)):
                # The solver works on centred features, but scoring does not.
                rounding = found.rounding + 2e-16 * abs(found.shift) + self.lifted.neglected * weight
                return replace(found, lift=self.lifted, rounding=rounding)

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
