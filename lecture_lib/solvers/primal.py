"""The linear kernel's own solver, whose time grows only in proportion to the number of rows.

It takes ever bolder proximal steps on the dual. Since w is kept apart from c, the rounding in Xᵀc, which is
large where columns are unscaled, does no harm.
"""

import numpy as np
from scipy.linalg import lstsq

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import repair, snap
from lecture_lib.solvers.points import centre_of, centred, column_sizes, dense_rows, sparse_if_thin
from lecture_lib.solvers.refusals import NotSeparableError
from lecture_lib.solvers.rounded_hinge import NEWTON_STEPS, proximal_step
from lecture_lib.solvers.solution import Solution, first_target, most_blur
from lecture_lib.validation import Data, Vector, is_sparse

PROXIMAL_STEPS = 60
MOST_ARRIVALS = 12  # at the target without a proof, after which only rounding is left
SHRINK_CELLS = 30_000  # above this size, each step leaves out the rows that are far from the margin
BLURRED_WORK = 1e10  # the arithmetic spent on a w that is too large for sharp scores, in case it shrinks
PATIENT_STEPS = 12  # a fit that takes more may never settle, so from here on its best state is kept


class PrimalSolver:
    """For the linear kernel on up to a few thousand features.

    >>> solver = PrimalSolver(np.array([[0.0], [4.0]]))
    >>> solver.solve(Dual.classification([-1, 1], C=1), tol=1e-3).w.round(6)
    array([0.5])
    """

    def __init__(self, X: Data, exact: bool = True) -> None:
        X = sparse_if_thin(X)
        self.centre, self.exact = centre_of(X), exact
        # A = [X − centre, 1], so that θ = (w, b) gives the scores Aθ.
        if is_sparse(X):
            from scipy.sparse import csr_array, hstack

            self.A: Data = hstack(
                [centred(X, self.centre), csr_array(np.ones((X.shape[0], 1)))], format="csr"
            )
        else:
            self.A = np.ones((len(X), X.shape[1] + 1))
            np.subtract(X, self.centre, out=self.A[:, :-1])
        self.sizes = column_sizes(self.A)[:-1]
        self.spread = float(self.sizes @ self.sizes) or 1.0
        self.last_w: Vector | None = None

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        A = self.A if len(problem.t) == self.A.shape[0] else self.A[problem.rows]
        sigma = min(
            (problem.hi - problem.lo).mean() / (max(problem.t.std(), problem.scale / 4) or 1.0),
            1000 / self.spread,
        )
        c, theta = self._begin(A, problem, start)
        residual = problem.t - A @ theta
        target, reach, best = first_target(problem, tol, self.exact), np.inf, None
        arrivals: list[Solution] = []
        patience, blurred = 30 + BLURRED_WORK / (len(c) * len(theta) ** 2), 0
        for count in range(PROXIMAL_STEPS):
            rounding = 1e-14 * (problem.scale + float(np.abs(theta[:-1]) @ self.sizes))
            violation = problem.violation(c, residual)
            arrived = violation <= max(target, rounding)
            if arrived or count >= PATIENT_STEPS:
                latest = self._assess(A, problem, c, theta[:-1], rounding)
                final = arrived and latest.gap <= tol and latest.drift <= 1e-14 * (theta[:-1] @ theta[:-1])
                best = latest if final or best is None or latest.gap <= best.gap else best
                if arrived:
                    arrivals.append(latest)
                if final or len(arrivals) == MOST_ARRIVALS or blurred > patience:
                    break
                if problem.hard:
                    self._check_separable(A, latest.c)
            if violation <= 10 * rounding:
                sigma /= 100  # only noise is left in the residuals, and σ magnifies it into c
            c, theta, steps = self._step(A, problem, c, theta, sigma, residual, reach, target)
            blurred = blurred + steps if rounding > most_blur(problem, tol, self.exact) else 0
            before, residual = residual, problem.t - A @ theta
            if A.size > SHRINK_CELLS:
                reach = 0.6 * np.linalg.norm(residual - before) / np.sqrt(len(c))
            sigma *= 16 if steps <= 3 else 4 if steps <= 10 else 2 if steps < NEWTON_STEPS else 0.1
        assert best is not None
        if arrivals and best.gap > tol:
            last = arrivals[-1]
            last = self._assess(A, problem, self._realign(A, last), np.asarray(last.w), last.rounding)
            best = min(best, last, key=lambda found: found.gap)
        self.last_w = best.w
        return best

    def _begin(self, A: Data, problem: Dual, start: Vector | None) -> tuple[Vector, Vector]:
        """c and θ. Where the last solution gave the start, its w is better than Xᵀc."""
        if start is None:
            return np.zeros(len(problem.t)), np.zeros(A.shape[1])
        c = repair(problem, start)
        w = (c @ A)[:-1] if self.last_w is None else self.last_w
        g, free = problem.t - A @ np.append(w, 0), (problem.lo < c) & (c < problem.hi)
        return c, np.append(w, np.median(g[free]) if free.any() else problem.intercept(c, g))

    def _step(
        self,
        A: Data,
        problem: Dual,
        c: Vector,
        theta: Vector,
        sigma: float,
        residual: Vector,
        reach: float,
        target: float,
    ) -> tuple[Vector, Vector, int]:
        """A proximal step, on the variables that could move if no score changed by more than `reach`."""
        active = problem.movable(c, residual, reach).nonzero()[0]
        if len(theta) < len(active) < len(c) / 2:
            new = c.copy()
            new[active] = 0
            new[active], moved, steps = proximal_step(
                A[active], problem.part(active), c[active], theta, sigma, new @ A, target
            )
            # Along a direction that only the rows left out hold in check, θ runs away.
            if np.linalg.norm((moved - theta)[:-1] * self.sizes) < 1000 * reach:
                return new, moved, steps
        return proximal_step(A, problem, c, theta, sigma, np.zeros(len(theta)), target)

    def _assess(self, A: Data, problem: Dual, c: Vector, w: Vector, rounding: float) -> Solution:
        c = snap(problem, repair(problem, c), self.spread)
        drift = np.maximum(np.abs(w - (c @ A)[:-1]) - self._leeway(c), 0)
        g = problem.t - A @ np.append(w, 0)
        return Solution(problem, c, g, w, float(w @ self.centre), drift @ drift / 2, rounding)

    def _leeway(self, c: Vector) -> Vector:
        """The part of w − Xᵀc that the last digits of each column's entries would explain."""
        return 1e-12 * np.linalg.norm(c) * self.sizes

    def _realign(self, A: Data, found: Solution) -> Vector:
        """c, with the free coefficients nudged towards Aᵀc = (w, 0). Any feasible c can be the proof."""
        c, w = found.c.copy(), np.asarray(found.w)
        free = ((found.problem.lo < c) & (c < found.problem.hi)).nonzero()[0][: 2 * len(w)]
        if len(free):
            harmless = (
                np.append(self._leeway(c) + 1e-9 * np.linalg.norm(w), 1e-14 * np.linalg.norm(c)) + 1e-100
            )
            missing = np.append(w, 0) - c @ A
            c[free] += lstsq((dense_rows(A, free) / harmless).T, missing / harmless, lapack_driver="gelsy")[0]
        return c

    def _check_separable(self, A: Data, c: Vector) -> None:
        # Xᵀc / Σα joins a point of one class's convex hull to a point of the other's.
        if c.any() and (np.abs(c @ A)[:-1] <= 1e-10 * np.abs(c).sum() * self.sizes).all():
            raise NotSeparableError
