"""One proximal step on the dual of a linear machine, taken by Newton's method on its primal.

Maximising  objective(z) − ‖z − c‖² / 2σ  is the dual of a primal whose hinge has its corner rounded off.
With A = [X, 1] and θ = (w, b), that primal is smallest where Aᵀz = (w, 0), for z = clip(c + σ (t − Aθ)).
Newton's method needs one matrix with a row and a column for each feature, and ignores their units.
"""

import numpy as np

from lecture_lib.solvers.curvature import Curvature
from lecture_lib.solvers.dual import Dual
from lecture_lib.validation import Data, Vector

NEWTON_STEPS = 300


def proximal_step(
    A: Data, problem: Dual, c: Vector, theta: Vector, sigma: float, held: Vector, target: float
) -> tuple[Vector, Vector, int]:
    """The new c and θ, and the number of Newton steps taken. `held` is Aᵀc of any variables left out."""
    wanted = c + sigma * (problem.t - A @ theta)
    z = np.minimum(np.maximum(wanted, problem.lo), problem.hi)
    curvature, transposed = Curvature(A), A.T
    penalised = np.append(np.ones(len(theta) - 1), 0)  # b is free
    steps = 0
    while steps < NEWTON_STEPS:
        steps += 1
        free = z == wanted
        if not free.any():
            # The primal is a straight slope in b. Slide down to the first variable that comes free.
            slide, first = _first_to_come_free(problem, wanted - z, z.sum() + held[-1])
            wanted, free[first] = wanted - slide, True
            theta = np.append(theta[:-1], theta[-1] + slide / sigma)
        downhill = transposed @ z + held - penalised * theta
        direction = curvature.solve(free, penalised / sigma, downhill / sigma)
        change = A @ (sigma * direction)
        slope, bend = -sigma * float(downhill @ direction), sigma * float(direction[:-1] @ direction[:-1])
        before = z
        length, wanted, z = _line_search(problem, wanted, z, change, slope, bend)
        theta = theta + length * direction
        if length == 1:
            surprise, step = z - before + free * change, z - c
            # Far from the optimum, a rough step is enough.
            share = 0.1 if np.abs(step).max() > target * sigma else 1e-4
            if surprise @ surprise <= share**2 * (step @ step) + 1e-28 * (z @ z):
                break
    return z, theta, steps


def _first_to_come_free(problem: Dual, beyond: Vector, total: float) -> tuple[float, int]:
    """How far beyond its bound the nearest variable is that can bring Σz towards 0, and which it is."""
    level = abs(total) <= 1e-12 * (problem.hi - problem.lo).min()
    helps = (problem.lo < problem.hi) & (level | (beyond * total > 0))
    first = int(np.where(helps, np.abs(beyond), np.inf).argmin())
    return float(beyond[first]) if helps[first] and not level else 0.0, first


def _line_search(
    problem: Dual, wanted: Vector, z: Vector, change: Vector, first_slope: float, bend: float
) -> tuple[float, Vector, Vector]:
    """A length, at most 1, near which the primal's slope is 0, with `wanted` and z there."""
    left, right, left_slope, right_slope, guess = 0.0, 1.0, first_slope, 0.0, 1.0
    for _ in range(60):
        length = guess
        moved = wanted - length * change
        clipped = np.minimum(np.maximum(moved, problem.lo), problem.hi)
        slope = first_slope + length * bend + float((z - clipped) @ change)
        if first_slope >= 0 or abs(slope) <= -0.1 * first_slope or (length == 1 and slope < 0):
            break
        # False position; halving the end that stays keeps it from stalling.
        if slope > 0:
            right, right_slope, left_slope = length, slope, left_slope / 2
        else:
            left, left_slope, right_slope = length, slope, right_slope / 2
        guess = left + (right - left) * left_slope / (left_slope - right_slope)
    return length, moved, clipped
