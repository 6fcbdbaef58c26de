"""One proximal step on the dual of a linear machine, taken by Newton's method on its primal.

The step maximises  t·z − ½‖Xᵀz‖² − ‖z − c‖² / 2σ,  subject to Σz = 0 and lo ≤ z ≤ hi. Write A = [X, 1] and
θ = (w, b), so that t − Aθ holds the residuals. The KKT conditions say that w = Xᵀz, that Σz = 0, and that
each z is its c plus σ times its residual, unless a bound stops it:

    Aᵀz = (w, 0),    for  z = clip(c + σ (t − Aθ), lo, hi).

So only θ is unknown. (It minimises a primal whose hinge loss has its corner rounded off.)

These equations are piecewise linear in θ. The semismooth Newton method (Qi and Sun, "A nonsmooth version of
Newton's method", 1993) solves the present piece, searches along that direction, and repeats. It needs one
matrix with a row and a column for each feature, and the units of the features do not affect it.
"""

from functools import partial

import numpy as np
from scipy.linalg.lapack import dposv, dpotrs, dtpqrt

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import column_rms, dense_rows
from lecture_lib.solvers.threads import spans
from lecture_lib.validation import Mask, Matrix, Rows, Vector, is_sparse

NEWTON_STEPS = 300
FACTORED_FEATURES = 2000  # beyond this, the equations of sparse rows are solved by conjugate gradients


def proximal_step(
    A: Rows, problem: Dual, c: Vector, theta: Vector, sigma: float, fixed: Vector, target: float
) -> tuple[Vector, Vector, int]:
    """The new c and θ, and the number of Newton steps taken.

    `fixed` is Aᵀc of any variables left out, and `target` is the KKT violation that the fit aims for.
    """
    unclipped = c + sigma * (problem.t - A @ theta)
    z = np.minimum(np.maximum(unclipped, problem.lo), problem.hi)
    solve = (
        Hessian(A).solve
        if A.shape[1] <= FACTORED_FEATURES or not is_sparse(A)
        else partial(_conjugate_gradients, A)
    )
    transposed = A.T
    penalised = np.append(np.ones(len(theta) - 1), 0)  # 1 for each weight, and 0 for b
    steps = 0
    while steps < NEWTON_STEPS:
        steps += 1
        free = z == unclipped
        if not free.any():
            # The primal is a straight slope in b. Go down it to the first variable that becomes free.
            shift, first = _first_to_become_free(problem, unclipped - z, z.sum() + fixed[-1])
            unclipped, free[first] = unclipped - shift, True
            theta = np.append(theta[:-1], theta[-1] + shift / sigma)
        # Aᵀz − (w, 0) should be 0. A change Δθ lowers it by (σ AᵀA + diag(penalised)) Δθ, on the free rows.
        descent = transposed @ z + fixed - penalised * theta
        direction = solve(free, penalised / sigma, descent / sigma)
        change = A @ (sigma * direction)  # by which a full step lowers `unclipped`
        # Those of the primal along that direction, times σ; the curvature is that of ½‖w‖² alone.
        slope, curvature = -sigma * float(descent @ direction), sigma * float(direction[:-1] @ direction[:-1])
        predicted = z - free * change
        length, unclipped, z = _line_search(problem, unclipped, z, change, slope, curvature)
        theta = theta + length * direction
        if length == 1:
            # If z is as predicted, θ stayed on its piece and so solves the equations.
            error, step = z - predicted, z - c
            allowed = 0.1 if np.abs(step).max() > target * sigma else 1e-4  # more, far from the optimum
            if error @ error <= allowed**2 * (step @ step) + 1e-28 * (z @ z):
                break
    return z, theta, steps


def _first_to_become_free(problem: Dual, beyond: Vector, total: float) -> tuple[float, int]:
    """How far beyond its bound the nearest variable is that can bring Σz towards 0, and which it is."""
    balanced = abs(total) <= 1e-12 * (problem.hi - problem.lo).min()
    helps = (problem.lo < problem.hi) & (balanced | (beyond * total > 0))
    first = int(np.where(helps, np.abs(beyond), np.inf).argmin())
    return float(beyond[first]) if helps[first] and not balanced else 0.0, first


def _line_search(
    problem: Dual, unclipped: Vector, z: Vector, change: Vector, first_slope: float, curvature: float
) -> tuple[float, Vector, Vector]:
    """A length, at most 1, near which the primal's slope is 0, with `unclipped` and z there."""
    left, right, left_slope, right_slope, trial = 0.0, 1.0, first_slope, 0.0, 1.0
    for _ in range(60):
        length = trial
        moved = unclipped - length * change
        clipped = np.minimum(np.maximum(moved, problem.lo), problem.hi)
        slope = first_slope + length * curvature + float((z - clipped) @ change)
        if first_slope >= 0 or abs(slope) <= -0.1 * first_slope or (length == 1 and slope < 0):
            break
        # The method of false position; halving the slope at the end that stays keeps it from stalling.
        if slope > 0:
            right, right_slope, left_slope = length, slope, left_slope / 2
        else:
            left, left_slope, right_slope = length, slope, right_slope / 2
        trial = left + (right - left) * left_slope / (left_slope - right_slope)
    return length, moved, clipped


def _conjugate_gradients(A: Rows, free: Mask, ridge: Vector, right_side: Vector) -> Vector:
    """As `Hessian.solve`, but approximate, and with no matrix of features by features."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import LinearOperator, cg

    A = csr_array(A[free])
    transposed, shape = A.T.tocsr(), (len(ridge), len(ridge))
    # Scaling the equations to a diagonal of 1 removes the units of the features.
    scale = (column_rms(A) ** 2 * A.shape[0] + ridge) ** -0.5
    scaled = LinearOperator(
        shape, lambda x: scale * (transposed @ (A @ (scale * x)) + ridge * scale * x), dtype=float
    )
    return scale * cg(scaled, scale * right_side, rtol=3e-3, maxiter=500)[0]


class Hessian:
    """AᵀA over the free rows, updated by the rows that come and go when that is less work."""

    def __init__(self, A: Rows) -> None:
        self.A, self.free = A, np.zeros(A.shape[0], dtype=bool)
        self.H: Matrix = np.zeros((A.shape[1], A.shape[1]))
        self.chunk = 512 + 100_000 // A.shape[1]  # rows that are made dense at a time

    def solve(self, free: Mask, ridge: Vector, right_side: Vector) -> Vector:
        """(AᵀA + diag(ridge))⁻¹ right_side."""
        self._update(free)
        shifted = self.H.copy()
        shifted.flat[:: len(shifted) + 1] = diagonal = np.abs(self.H.diagonal()) + ridge
        L, solved, failed = dposv(shifted.T, right_side, lower=1, overwrite_a=1)  # by Cholesky factorisation
        if not failed and (L.diagonal() ** 2 > 1e-13 * diagonal).all():
            return solved
        # Squaring A rounded the ridge away. QR gives the same Cholesky factor from A itself.
        R, rows = np.diag(np.sqrt(ridge + 1e-26 * diagonal)), free.nonzero()[0]
        for span in spans(len(rows), self.chunk):
            R = dtpqrt(0, min(len(R), 32), R, dense_rows(self.A, rows[span]))[0]
        return dpotrs(R, right_side)[0]

    def _update(self, free: Mask) -> None:
        rows, changed = free.nonzero()[0], (free != self.free).nonzero()[0]
        if (len(rows) - 2 * len(changed)) * self.H.size > 500_000:
            signs = np.where(free[changed], 1.0, -1.0)
            for span in spans(len(changed), self.chunk):
                part = dense_rows(self.A, changed[span])
                self.H += (part.T * signs[span]) @ part
        else:
            self.H.fill(0)
            for span in spans(len(rows), self.chunk):
                part = dense_rows(self.A, rows[span])
                self.H += part.T @ part
        self.free = free
