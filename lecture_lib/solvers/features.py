"""Solving by explicit features, where ill conditioning neither slows the solver nor blurs its scores."""

from dataclasses import replace

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dpstrf

from lecture_lib.solvers.blocks import Kernel
from lecture_lib.solvers.cache import Whole
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import centre_of, column_sizes, dense_rows
from lecture_lib.solvers.primal import PrimalSolver
from lecture_lib.solvers.solution import SHARP, Solution, most_blur
from lecture_lib.solvers.twins import TwinSolver, first_twins, solve_net
from lecture_lib.validation import Data, Indices, Matrix, Vector, is_sparse

MOST_FEATURES = 4000  # the primal solver factors a matrix with a row and a column for each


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
        self.spread = self.solver.spread

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        found = self.solver.solve(problem, tol)
        w = self.Q @ np.asarray(found.w)
        return replace(found, w=w, shift=found.shift + float(w @ self.centre))


class LinearSolver:
    """The linear kernel by its features. A small fit whose c could blur w is redone with care."""

    def __init__(self, X: Data, exact: bool) -> None:
        self.X, self.exact, self.solver = X, exact, feature_solver(X, exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        found = self.solver.solve(problem, tol, start)
        # The most that the rounding of Xᵀc can move a score
        noise = 1e-16 * np.linalg.norm(found.c) * self.solver.spread
        if not self.exact or noise <= SHARP * problem.scale:
            return found
        careful = TwinSolver(lambda rows: CarefulSolver(dense_rows(self.X, rows)), first_twins(self.X))
        return careful.solve(problem, tol)


class CarefulSolver:
    """For a small fit on rows that all differ."""

    def __init__(self, X: Matrix) -> None:
        self.X = X

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        solver = feature_solver(self.X, exact=True)
        return solve_net(lambda net: with_sensitivity(solver.solve(net, tol), self.X, tol), problem)


def with_sensitivity(found: Solution, X: Matrix, tol: float) -> Solution:
    """Count as rounding how far a small fit's scores move when the last digits of its features X do.

    Where large pulls cancel, as among rows on one line, fits of the same objective can lie far apart.
    """
    if found.gap > tol or found.blur > most_blur(found.problem, tol, exact=True):
        return found
    shaken = (X - centre_of(X)) * (1 + 4e-16 * np.random.default_rng(0).uniform(-1, 1, X.shape))
    again = feature_solver(shaken, exact=True).solve(found.problem, tol)
    sizes = np.maximum(np.abs(found.residual) / (found.problem.scale or 1.0), 1)
    moved = float((np.abs(again.residual - found.residual) / sizes).max())
    return replace(found, rounding=max(found.rounding, moved))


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
