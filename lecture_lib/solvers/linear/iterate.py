"""What the linear solver works on: the design matrix, and its present values of c, w and b."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import make_feasible, snap_to_bounds
from lecture_lib.solvers.points import centre_of, centred, column_rms, sparse_if_mostly_zero
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.validation import Indices, Rows, Vector, is_sparse

SCORE_ROUNDING = 1e-14  # the rounding error of a score, as a share of the terms w·x that it adds up
WEIGHT_ROUNDING = 1e-12  # the same for an entry of Xᵀc, which adds up many more terms


class Design:
    """The design matrix A = [X − centre, 1]. With its column of ones, θ = (w, b) gives the scores Aθ.

    A has one row for each entry of `rows`. Centring changes only b, and keeps more digits in the scores.
    """

    def __init__(self, X: Rows, rows: Indices) -> None:
        X = sparse_if_mostly_zero(X)
        self.centre = centre_of(X)
        if is_sparse(X):
            from scipy.sparse import csr_array

            with_zeros = csr_array((X.data, X.indices, X.indptr), shape=(X.shape[0], X.shape[1] + 1))
            A = centred(with_zeros, np.append(self.centre, -1))
        else:
            A = np.ones((len(X), X.shape[1] + 1))
            np.subtract(X, self.centre, out=A[:, :-1])
        self.sizes = column_rms(A)[:-1]  # the typical size of each feature
        self.variance = float(self.sizes @ self.sizes) or 1.0  # the sum of the features' variances
        self.A: Rows = A if np.array_equal(rows, np.arange(A.shape[0])) else rows_of(A, rows)


def rows_of(A: Rows, rows: Indices) -> Rows:
    """A[rows], by the quicker method for an array."""
    return A[rows] if is_sparse(A) else A.take(rows, axis=0)


@dataclass(frozen=True)
class Iterate:
    """The coefficients c and θ = (w, b) after a step.

    After an exact step, w equals Xᵀc. A step that stops early, or rounding, leaves a small difference, which
    the duality gap counts as `mismatch`.
    """

    design: Design
    problem: Dual
    c: Vector
    theta: Vector
    residual: Vector  # t − Aθ
    newton_steps: int = 0  # those that the step took
    score_change: float = np.inf  # the root mean square of the step's change to the scores

    @property
    def w(self) -> Vector:
        return self.theta[:-1]

    @cached_property
    def violation(self) -> float:
        return self.problem.violation(self.c, self.residual)  # g − b has the same violation as g

    @cached_property
    def score_error(self) -> float:
        """An estimate of the rounding error in the scores."""
        return SCORE_ROUNDING * (self.problem.scale + float(np.abs(self.w) @ self.design.sizes))

    def after(self, c: Vector, theta: Vector, newton_steps: int) -> "Iterate":
        """The next iterate, from what a proximal step returned."""
        residual = self.problem.t - self.design.A @ theta
        score_change = float(np.linalg.norm(residual - self.residual) / np.sqrt(len(c)))
        return Iterate(self.design, self.problem, c, theta, residual, newton_steps, score_change)

    def solution(self, tolerance: Tolerance) -> Solution:
        """The same values, with c made feasible, and with how far w still is from Xᵀc."""
        design, problem, w = self.design, self.problem, self.w
        c = snap_to_bounds(problem, make_feasible(problem, self.c), design.variance)
        # w − Xᵀc, less what rounding explains
        rounding = WEIGHT_ROUNDING * np.linalg.norm(c) * design.sizes
        difference = np.maximum(np.abs(w - (c @ design.A)[:-1]) - rounding, 0)
        g = problem.t - design.A @ np.append(w, 0)  # g leaves b out; `Solution.intercept` finds it again
        offset, mismatch = float(w @ design.centre), float(difference @ difference / 2)
        return Solution(problem, c, g, tolerance, self.score_error, w=w, offset=offset, mismatch=mismatch)
