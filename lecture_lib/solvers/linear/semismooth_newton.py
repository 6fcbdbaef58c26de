"""One proximal step on the dual of a linear machine, taken by Newton's method on its primal.

The step maximises  t·z − ½‖Xᵀz‖² − ‖z − c‖² / 2σ,  subject to Σz = 0 and lo ≤ z ≤ hi. Write A = [X, 1] and
θ = (w, b), so that t − Aθ holds the residuals. The KKT conditions say that w = Xᵀz, that Σz = 0, and that
each z is its c plus σ times its residual, unless a bound stops it:

    (w, 0) − Aᵀz = 0,    for  z = clip(c + σ (t − Aθ), lo, hi).

So only θ is unknown. The left side is the gradient of a primal whose hinge loss has its corner rounded off.

That gradient is piecewise linear in θ: on each piece, the same variables are free, which means not clipped.
The semismooth Newton method (Qi and Sun, "A nonsmooth version of Newton's method", 1993) solves the equations
of the present piece, searches along that direction, and repeats. The units of the features do not affect it.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.linear.hessian import hessian_of
from lecture_lib.validation import Mask, Rows, Vector

MAX_NEWTON_STEPS = 300  # most proximal steps take fewer than ten
STEP_ERROR = 0.1  # the error allowed in z, as a share of z − c: the next proximal step corrects it
LAST_STEP_ERROR = 1e-4  # the same for a step that may be the last
ROUNDING = 1e-14  # the error that z has in any case, as a share of z
MAX_TRIALS = 60  # in one line search
FLAT = 0.1  # a line search ends where the slope is this share of what it was at the start


StepResult: TypeAlias = tuple[Vector, Vector, int]  # the new c and θ, and the number of Newton steps


class Point(NamedTuple):
    """A value of θ, with c + σ (t − Aθ) before and after clipping."""

    theta: Vector
    unclipped: Vector
    z: Vector


def _point(problem: Dual, theta: Vector, unclipped: Vector) -> Point:
    return Point(theta, unclipped, np.minimum(np.maximum(unclipped, problem.lo), problem.hi))


def proximal_step(
    A: Rows, problem: Dual, c: Vector, theta: Vector, sigma: float, target: float, fixed: Vector | float = 0.0
) -> StepResult:
    """One step from c, by Newton's method from θ.

    `target` is the KKT violation that the fit aims for, and `fixed` is Aᵀc of any variables left out.
    """
    point = _point(problem, theta, c + sigma * (problem.t - A @ theta))
    hessian, transposed = hessian_of(A, sigma), A.T
    penalised = np.arange(len(theta)) < len(theta) - 1  # w is, and b is not
    for steps in range(1, MAX_NEWTON_STEPS + 1):  # noqa: B007
        gradient = penalised * point.theta - transposed @ point.z - fixed
        free = point.z == point.unclipped
        if not free.any():
            point, free = _free_nearest(problem, point, gradient[-1], sigma)
        direction = -hessian.solve(free, gradient)
        change = A @ (-sigma * direction)  # what a full step adds to `unclipped`
        predicted = point.z + free * change  # z after that step, if the same variables stay free
        point, length = _line_search(problem, point, gradient, direction, change, sigma)
        if length == 1 and _is_close(point.z, predicted, c, sigma * target):
            break
    return point.z, point.theta, steps


def _is_close(z: Vector, predicted: Vector, c: Vector, short_step: float) -> bool:
    """The stopping rule. The `predicted` z solves the equations, so it is enough for z to be close to it."""
    error, step = z - predicted, z - c
    # A step is σ times the residuals that still violate the KKT conditions, so a short one may be the last.
    allowed = STEP_ERROR if np.abs(step).max() > short_step else LAST_STEP_ERROR
    return bool(error @ error <= allowed**2 * (step @ step) + ROUNDING**2 * (z @ z))


def _free_nearest(problem: Dual, point: Point, slope: float, sigma: float) -> tuple[Point, Mask]:
    """With none free, the primal is a straight line in b, and Newton's equations have no solution.

    So move b down that line's `slope` until the nearest variable, and any that tie with it, become free.
    """
    beyond = point.unclipped - point.z  # raising b by 1 lowers each of these by σ
    downhill = (beyond * slope <= 0) & (problem.lo < problem.hi)
    first = np.where(downhill, np.abs(beyond), np.inf).argmin()
    shift = beyond[first] if downhill[first] else 0.0
    theta = np.append(point.theta[:-1], point.theta[-1] + shift / sigma)
    return Point(theta, point.unclipped - shift, point.z), beyond == beyond[first]


def _line_search(
    problem: Dual, start: Point, gradient: Vector, direction: Vector, change: Vector, sigma: float
) -> tuple[Point, float]:
    """The point near which the primal stops falling along `direction`, and its length, which is at most 1.

    It seeks a slope of 0 by the method of false position, in the Illinois variant.
    """
    first_slope, w_curvature = float(gradient @ direction), float(direction[:-1] @ direction[:-1])
    left, left_slope, right, right_slope, trial = 0.0, first_slope, 1.0, 0.0, 1.0
    for _ in range(MAX_TRIALS):
        length = trial
        point = _point(problem, start.theta + length * direction, start.unclipped + length * change)
        # The slope is gradient·direction, and the gradient changes as w and z do.
        slope = first_slope + length * w_curvature + float((point.z - start.z) @ change) / sigma
        still_falls = length == 1 and slope < 0
        if still_falls or abs(slope) <= FLAT * abs(first_slope) or first_slope >= 0:
            break
        # Replace one end. Halving the slope at the other keeps that end from staying for ever.
        if slope > 0:
            right, right_slope, left_slope = length, slope, left_slope / 2
        else:
            left, left_slope, right_slope = length, slope, right_slope / 2
        trial = left + (right - left) * left_slope / (left_slope - right_slope)
    return point, length
