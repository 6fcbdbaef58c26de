"""SMO on every problem of a batch at once, to find roughly which variables are free.

Each step takes the pair of largest violation (Keerthi, Shevade, Bhattacharyya and Murthy, "Improvements to
Platt's SMO algorithm for SVM classifier design", 2001).
"""

import numpy as np

from lecture_lib.solvers.batch.kernel import BatchKernel
from lecture_lib.solvers.batch.stack import Stack
from lecture_lib.validation import Matrix, Vector

VIOLATION = 0.02  # at which a problem is near enough to its optimum, in units of `Dual.scale`
MAX_STEPS = 800
STRAGGLERS = 8  # it stops when only one problem in this many is left


def smo_stage(K: BatchKernel, batch: Stack, c: Matrix, g: Matrix) -> None:
    """Improve c and g in place. Every few steps, drop the problems that are near their optimum."""
    pending, steps = np.arange(len(batch)), min(8 + batch.width // 8, 40)
    for _ in range(0, MAX_STEPS, steps):
        c[pending], g[pending], violation = _smo_steps(K, batch.part(pending), c[pending], g[pending], steps)
        pending = pending[violation > VIOLATION * batch.scale[pending]]
        if len(pending) <= len(batch) // STRAGGLERS:
            break


def _smo_steps(
    K: BatchKernel, batch: Stack, c: Matrix, g: Matrix, steps: int
) -> tuple[Matrix, Matrix, Vector]:
    """c, g and the last KKT violations after some steps. i and j are positions in the flattened arrays."""
    first, columns = np.arange(0, c.size, batch.width), K.columns_of(batch.rows)
    flat_c, flat_g = c.ravel(), g.ravel()
    lo, hi, rows = batch.lo.ravel(), batch.hi.ravel(), batch.rows.ravel()
    # ∓∞ where a coefficient is at that bound, else 0: adding these is much quicker than masking.
    at_hi, at_lo = np.where(c < batch.hi, 0, -np.inf), np.where(c > batch.lo, 0, np.inf)
    for _ in range(steps):
        # The largest g that can rise, and the smallest that can fall
        i, j = first + (g + at_hi).argmax(axis=1), first + (g + at_lo).argmin(axis=1)
        # Kᵢ − Kⱼ, with a row for each problem
        difference = K.read(rows[i, None], columns)[:, 0]
        difference -= K.read(rows[j, None], columns)[:, 0]
        # s = slope / curvature, clipped at the bounds. Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ = (Kᵢ − Kⱼ)[i] − (Kᵢ − Kⱼ)[j].
        slope, curvature = flat_g[i] - flat_g[j], difference.take(i) - difference.take(j)
        room_i, room_j = hi[i] - flat_c[i], flat_c[j] - lo[j]
        s = np.minimum(np.maximum(slope, 0) / np.maximum(curvature, 1e-100), np.minimum(room_i, room_j))
        flat_c[i] += s
        flat_c[j] -= s
        # g ← g − s (Kᵢ − Kⱼ)
        difference *= s[:, None]
        g -= difference
        # Note which coefficients have left a bound, and which have reached one.
        moved = s > 0
        at_lo.ravel()[i[moved]] = at_hi.ravel()[j[moved]] = 0
        i, j = i[s == room_i], j[s == room_j]
        flat_c[i], flat_c[j], at_hi.ravel()[i], at_lo.ravel()[j] = hi[i], lo[j], -np.inf, np.inf
    return c, g, slope
