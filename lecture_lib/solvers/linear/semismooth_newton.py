"""One proximal step on the dual of a linear machine, taken by Newton's method on w and b.

The step maximises  t·z − ½‖Xᵀz‖² − ‖z − c‖² / 2σ,  subject to Σz = 0 and lo ≤ z ≤ hi. Write w = Xᵀz, and b
for the Lagrange multiplier of Σz = 0. With A = [X, 1] and θ = (w, b), the residuals are r = t − Aθ.

**z follows from θ.** The slope of the Lagrangian in zᵢ is rᵢ − (zᵢ − cᵢ) / σ. It is 0 at zᵢ = cᵢ + σrᵢ, and
if a bound lies in the way, zᵢ stops there:

    z = clip(c + σr, lo, hi)

**The equations for θ** are w = Xᵀz and Σz = 0. In one line, (w, 0) − Aᵀz = 0. Their left side is the gradient
of the convex function  P(θ) = ½‖w‖² + Σ [zᵢrᵢ − (zᵢ − cᵢ)² / 2σ],  so we are looking for the minimum of P.

**The Newton step.** Call a variable free if it is not clipped, and let F hold the rows of A of the free ones.
Adding d to θ adds −σFd to their z. So it adds Hd to the gradient, where H = diag(1, …, 1, 0) + σFᵀF is the
Hessian of P, its matrix of second derivatives. The d that makes the gradient 0 solves Hd = −gradient.

That step is exact if the same variables stay free. If they do not, it may go too far, so a line search
shortens it, and we repeat. This is the semismooth Newton method (Qi and Sun, "A nonsmooth version of Newton's
method", 1993).
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.linear.hessian import hessian_of
from lecture_lib.validation import Mask, Rows, Vector

MAX_NEWTON_STEPS = 300  # most proximal steps take fewer than ten
STEP_ERROR = 0.1  # the error allowed in z, as a share of z − c: the next proximal step corrects it
LAST_STEP_ERROR = 1e-4  # the same for a step that may be the last
LEAST_ERROR = 1e-14  # the rounding error that z has in any case, as a share of z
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
    A: Rows,
    problem: Dual,
    c: Vector,
    theta: Vector,
    sigma: float,
    target: float,
    fixed: Vector | float = 0.0,
) -> StepResult:
    """One step from c, by Newton's method from θ.

    `target` is the KKT violation that the fit aims for.
    `fixed` is Aᵀc of any variables that are left out.
    """
    point = _point(problem, theta, c + sigma * (problem.t - A @ theta))
    hessian, transposed = hessian_of(A, sigma), A.T
    penalised = np.arange(len(theta)) < len(theta) - 1  # w is, and b is not
    for steps in range(1, MAX_NEWTON_STEPS + 1):
        # (w, 0) − Aᵀz
        gradient = penalised * point.theta - transposed @ point.z - fixed
        free = point.z == point.unclipped
        if not free.any():
            point, free = _free_nearest(problem, point, gradient[-1], sigma)
        # d = −H⁻¹ gradient
        direction = -hessian.solve(free, gradient)
        change = A @ (-sigma * direction)  # what a full step adds to `unclipped`
        predicted = point.z + free * change  # the new z, if the same ones stay free
        point, length = _line_search(problem, point, gradient, direction, change, sigma)
        if length == 1 and _is_close(point.z, predicted, c, sigma * target):
            return point.z, point.theta, steps
    return point.z, point.theta, MAX_NEWTON_STEPS


def _is_close(z: Vector, predicted: Vector, c: Vector, short_step: float) -> bool:
    """The stopping rule, which says that the gradient is nearly 0.

    After a full Newton step, the gradient would be 0 if z were `predicted`. So it is Aᵀ(predicted − z), and
    the two differ only where a variable reached or left a bound.
    """
    error, step = z - predicted, z - c
    # z − c is σ times the residuals that still violate the KKT conditions. If it is below `short_step`, they
    # meet the target, so the whole fit may end with this proximal step.
    allowed = STEP_ERROR if np.abs(step).max() > short_step else LAST_STEP_ERROR
    return bool(error @ error <= allowed**2 * (step @ step) + LEAST_ERROR**2 * (z @ z))


def _free_nearest(problem: Dual, point: Point, slope: float, sigma: float) -> tuple[Point, Mask]:
    """With none free, P is a straight line in b, and Newton's equations have no solution.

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
    """The point near which P stops falling along `direction`, and its length, which is at most 1.

    The slope of P is negative at length 0, and rises with the length. If it is positive at 1, it is 0 between
    a `left` end with a negative slope and a `right` end with a positive one. Try the length at which the
    straight line through those two slopes, the older one halved, is 0. It replaces one end. This is the
    method of false position.
    """
    first_slope, d_w = float(gradient @ direction), direction[:-1]
    left, left_slope, right, right_slope, trial = 0.0, first_slope, 1.0, 0.0, 1.0
    for _ in range(MAX_TRIALS):
        length = trial
        point = _point(problem, start.theta + length * direction, start.unclipped + length * change)
        # The slope is gradient·d. Since the start, w has added length·d_w to the gradient, and z has added
        # −Aᵀ(z − start.z). Multiply each by d, and use Ad = −change / σ.
        slope = first_slope + float(length * (d_w @ d_w) + (point.z - start.z) @ change / sigma)
        still_falls = length == 1 and slope < 0
        if still_falls or abs(slope) <= FLAT * abs(first_slope) or first_slope >= 0:
            break
        # Halving the slope at the other end keeps that end from staying for ever (as in the Illinois method).
        if slope > 0:
            right, right_slope, left_slope = length, slope, left_slope / 2
        else:
            left, left_slope, right_slope = length, slope, right_slope / 2
        trial = left + (right - left) * left_slope / (left_slope - right_slope)
    return point, length
