"""The solver for explicit features, whose time grows only in proportion to the number of rows.

It is for the linear kernel, where w = Xᵀc and no K is needed. The method is the augmented Lagrangian method,
which on the dual is the proximal point method (Rockafellar, "Augmented Lagrangians and applications of the
proximal point algorithm in convex programming", 1976). From c = 0, it repeats:

1. Replace c by the z that maximises  objective(z) − ‖z − c‖² / 2σ.  The second term keeps z near c, so σ acts
   as a step size. This problem is easier than the dual itself, and `proximal_step` solves it.
2. Raise σ, so that the next step may go further.

A step that leaves c where it is proves that c is optimal, since the second term has no slope there.

It stops when the KKT violation and the duality gap are within the tolerance. Since w is kept apart from c,
the rounding error of Xᵀc, which is large where columns are unscaled, does no harm.
"""

from dataclasses import replace

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import make_feasible, snap_to_bounds
from lecture_lib.solvers.linear.semismooth_newton import NEWTON_STEPS, proximal_step
from lecture_lib.solvers.points import centre_of, centred, column_rms, sparse_if_mostly_zero
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.validation import Rows, Vector, is_sparse

PROXIMAL_STEPS = 60
USUAL_STEPS = 12  # a fit that takes more may never converge, so from here on its best state is kept
MOST_NEAR_MISSES = 12  # steps that meet the KKT conditions but not the gap; then only rounding is left
SHRINKING_CELLS = 30_000  # above this size, each step leaves out the rows that are far from the margin
WASTED_WORK = 1e10  # the most operations to spend while w is too large for accurate scores


class LinearSolver:
    """Solves `problem` for the linear kernel on X, of shape (rows, features).

    >>> problem = Dual.classification([-1, 1], C=1)
    >>> LinearSolver(np.array([[0.0], [4.0]]), problem, Tolerance.of(problem, 1e-3, True)).solve().w.round(6)
    array([0.5])
    """

    def __init__(self, X: Rows, problem: Dual, tolerance: Tolerance) -> None:
        X = sparse_if_mostly_zero(X)
        self.problem, self.tolerance, self.centre = problem, tolerance, centre_of(X)
        # A = [X − centre, 1] has a row for each variable, so that θ = (w, b) gives the scores Aθ.
        if is_sparse(X):
            from scipy.sparse import csr_array, hstack

            A: Rows = hstack(
                [csr_array(centred(X, self.centre)), csr_array(np.ones((X.shape[0], 1)))], format="csr"
            )
        else:
            A = np.ones((len(X), X.shape[1] + 1))
            np.subtract(X, self.centre, out=A[:, :-1])
        self.sizes = column_rms(A)[:-1]
        self.variance = float(self.sizes @ self.sizes) or 1.0  # the sum of the column variances
        self.A: Rows = A if np.array_equal(problem.rows, np.arange(A.shape[0])) else A[problem.rows]

    def solve(self) -> Solution:
        """The best solution found. `check_gap` decides whether it is good enough."""
        A, problem, tolerance = self.A, self.problem, self.tolerance
        c, theta, residual = np.zeros(A.shape[0]), np.zeros(A.shape[1]), problem.t
        typical_target = max(problem.t.std(), problem.scale / 4) or 1.0
        # The first σ lets a typical residual move a coefficient across its range, unless C is huge.
        sigma = min((problem.hi - problem.lo).mean() / typical_target, 1000 / self.variance)
        score_change, near_misses, wasted_steps = np.inf, 0, 0
        most_wasted_steps = 30 + WASTED_WORK / (len(c) * len(theta) ** 2)
        best: Solution | None = None
        for count in range(PROXIMAL_STEPS):
            w, violation = theta[:-1], problem.violation(c, residual)
            score_error = 1e-14 * (problem.scale + float(np.abs(w) @ self.sizes))  # rounding in Xw
            meets_kkt = violation <= max(tolerance.violation, score_error)
            if meets_kkt or count >= USUAL_STEPS:
                latest = self._solution(c, w, score_error)
                if meets_kkt and latest.gap <= tolerance.gap and latest.mismatch <= 1e-14 * (w @ w):
                    return latest
                if problem.hard and self._hulls_touch(latest.c):
                    return replace(latest, unbounded=True)
                best = latest if best is None or latest.gap <= best.gap else best
                near_misses += meets_kkt
                if near_misses == MOST_NEAR_MISSES or wasted_steps > most_wasted_steps:
                    break
            if violation <= 10 * score_error:
                sigma /= 100  # only rounding error is left in the residuals, and σ magnifies it into c
            c, theta, steps = self._step(c, theta, sigma, residual, score_change)
            # The fewer Newton steps that took, the more σ may grow. If they ran out, it was too large.
            sigma *= 16 if steps <= 3 else 4 if steps <= 10 else 2 if steps < NEWTON_STEPS else 0.1
            wasted_steps = wasted_steps + steps if score_error > tolerance.error else 0
            before, residual = residual, problem.t - A @ theta
            if A.size > SHRINKING_CELLS:
                score_change = 0.6 * np.linalg.norm(residual - before) / np.sqrt(len(c))
        assert best is not None
        return best

    def _step(
        self, c: Vector, theta: Vector, sigma: float, residual: Vector, score_change: float
    ) -> tuple[Vector, Vector, int]:
        """A proximal step that leaves out the variables which will stay at their bounds ("shrinking").

        `score_change` is how far the scores are expected to move. It returns what `proximal_step` does.
        """
        A, target = self.A, self.tolerance.violation
        active = self.problem.movable(c, residual, score_change).nonzero()[0]
        if len(theta) < len(active) < len(c) / 2:
            new = c.copy()
            new[active] = 0
            new[active], moved, steps = proximal_step(
                A[active], self.problem.part(active), c[active], theta, sigma, new @ A, target
            )
            # θ can go too far along a direction that only the rows left out constrain.
            if np.linalg.norm((moved - theta)[:-1] * self.sizes) < 1000 * score_change:
                return new, moved, steps
        return proximal_step(A, self.problem, c, theta, sigma, np.zeros(len(theta)), target)

    def _solution(self, c: Vector, w: Vector, score_error: float) -> Solution:
        """The current state, with c made feasible, and with how far w still is from Xᵀc."""
        problem = self.problem
        c = make_feasible(problem, snap_to_bounds(problem, make_feasible(problem, c), self.variance))
        # The last digits of each column's entries explain this much of w − Xᵀc.
        explained = 1e-12 * np.linalg.norm(c) * self.sizes
        difference = np.maximum(np.abs(w - (c @ self.A)[:-1]) - explained, 0)
        g = problem.t - self.A @ np.append(w, 0)
        offset, mismatch = float(w @ self.centre), float(difference @ difference / 2)
        return Solution(problem, c, g, self.tolerance, score_error, w=w, offset=offset, mismatch=mismatch)

    def _hulls_touch(self, c: Vector) -> bool:
        """Whether a hard margin is impossible, because the convex hulls of the classes touch."""
        # Xᵀc / Σα joins a point of one class's convex hull to a point of the other's.
        return bool(c.any() and (np.abs(c @ self.A)[:-1] <= 1e-10 * np.abs(c).sum() * self.sizes).all())
