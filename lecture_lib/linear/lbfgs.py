"""Minimise the objective of logistic regression by L-BFGS, a quasi-Newton method, with a preconditioner.

    repeat:  g = the gradient
             step = −H⁻¹ g, where H is an approximate Hessian, corrected by the last few steps
             move along the step, to about the lowest point
    until the fall that the step predicts, −g·step / 2, is far below `tol` times the objective

A step reads X twice. H starts as a diagonal matrix, which is enough for an easy problem. While progress is
slow, the Hessian itself is computed from time to time, so that a hard problem gets Newton's steps.
See Nocedal and Wright, Numerical Optimization (2006), section 7.2.
"""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from lecture_lib.linear import l1
from lecture_lib.linear.hessian import Hessian
from lecture_lib.linear.objective import Objective, Point
from lecture_lib.solvers.dual import ConvergenceError
from lecture_lib.validation import Mask, Matrix, Vector

MAX_STEPS = 10_000
MAX_TRIALS = 30  # of the line search
MEMORY = 5  # steps that correct H; more cost time, and save few steps
SLOW = 0.05  # progress is slow if a step predicts more than this share of the last step's fall
SAFETY = 1e-4  # the predicted fall is an estimate, so it must be this much smaller than `tol` asks
ROUNDING = 1e-14  # the relative error of the objective

History = Sequence[tuple[Matrix, Matrix]]  # what each of the last steps added to W, and to the gradient


def minimise(objective: Objective, point: Point, tol: float) -> tuple[Point, int]:
    """The optimum, and the number of steps that led to it from `point`."""
    A, is_l2 = objective.A, objective.penalty == "l2"
    hessian, history = Hessian(A), deque[tuple[Matrix, Matrix]](maxlen=MEMORY)
    # With the L2 penalty, every parameter is free to move, and the penalty's own Hessian is 1 for a weight.
    free, ridge = np.ones(point.W.shape, dtype=bool), np.append(np.ones(A.X.shape[1]), 0)
    gradient, last_fall, last_computed, is_slow, is_small = objective.gradient(point), 0.0, 0, True, False
    damping = l1.MAX_DAMPING
    for steps in range(1, MAX_STEPS + 1):
        slope = gradient if is_l2 else l1.least_subgradient(gradient, point.W)
        if not is_l2:
            free, ridge = l1.working_set(slope, point.W), l1.ridge(slope, A.sizes, damping)

        # Blocks are computed only once the steps since the last ones have taken as long as they will.
        cost = hessian.cost(free)
        is_fresh = cost < np.inf and (is_small or (is_slow and steps - last_computed >= cost))
        if is_fresh:
            hessian.compute_blocks(objective.curvature(point), free)
            last_computed = steps
        elif not hessian.blocks:
            hessian.compute_diagonal(objective.curvature(point))

        if is_l2:
            if is_fresh or not hessian.blocks:
                inverse = hessian.inverse(ridge, free)
            step = quasi_newton_step(gradient, inverse, history)
            if len(step) > 1:  # adding one vector to every class's weights would change no probability
                step -= step.mean(axis=0)
            fall = -float(np.vdot(gradient, step)) / 2
        else:
            step, fall = orthant_step(point.W, slope, hessian, ridge, free, history)
        start, point = point, line_search(objective, point, slope, step)

        # A diagonal, old or damped H can overlook a direction, so a new one must confirm a small fall.
        # With the L2 penalty, a small gradient will do: no more than about ‖g‖² / 2 is left to gain.
        is_slow, is_small = fall > SLOW * last_fall, fall <= max(SAFETY * tol, ROUNDING) * point.value
        is_bounded = is_l2 and np.vdot(gradient, gradient) / 2 <= tol * point.value
        is_confirmed = (is_fresh or cost == np.inf) and (is_l2 or damping == l1.MIN_DAMPING)
        if is_small and (is_bounded or is_confirmed):
            return point, steps
        damping = l1.MIN_DAMPING if is_small else l1.next_damping(damping, start.value - point.value, fall)
        last_fall, last_gradient, gradient = fall, gradient, objective.gradient(point)
        history.append((point.W - start.W, gradient - last_gradient))
    raise ConvergenceError(
        "Logistic regression did not converge. Scale the columns, with Standardized(model), or lower C, "
        "or raise tol."
    )


def quasi_newton_step(gradient: Matrix, inverse: Callable[[Matrix], Matrix], history: History) -> Matrix:
    """−H⁻¹ g, with H corrected so that H s = y for each past step s and its change y of the gradient.

    This is the two-loop recursion, algorithm 7.4 of Nocedal and Wright.
    """
    pairs = [(s, y, curvature) for s, y in history if (curvature := np.vdot(s, y)) > 0]
    step, shares = -gradient, []
    for s, y, curvature in reversed(pairs):
        shares.append(np.vdot(s, step) / curvature)
        step -= shares[-1] * y
    step = inverse(step)
    for s, y, curvature in pairs:
        step += (shares.pop() - np.vdot(y, step) / curvature) * s
    return step


def orthant_step(
    W: Matrix, slope: Matrix, hessian: Hessian, ridge: Vector, free: Mask, history: History
) -> tuple[Matrix, float]:
    """The quasi-Newton step of the `free` parameters under the L1 penalty, and its predicted fall."""
    fall = 0.0
    while True:
        pairs = [(s * free, (y + ridge * s) * free) for s, y in history]
        step = quasi_newton_step(slope * free, hessian.inverse(ridge, free), pairs)
        fall = max(fall, -float(np.vdot(slope, step)) / 2)  # holding weights at 0 must not hide a fall
        if not (uphill := l1.leaves_zero_uphill(W, slope, step)).any():
            return step, fall
        free = free & ~uphill


def line_search(objective: Objective, start: Point, slope: Matrix, step: Matrix) -> Point:
    """A point near the lowest along the step. Scores are linear in W, so a trial need not read X."""
    score_step, rate = objective.A.scores(step), -np.vdot(slope, step)
    to_zero = l1.lengths_to_zero(start.W, step) if objective.penalty == "l1" else np.array(np.inf)
    best, first_zero, length = start, to_zero.min(), 1.0
    for _ in range(MAX_TRIALS):
        W = start.W + length * step
        W[to_zero <= length] = 0
        is_cut = length > first_zero
        point = objective.at(W, objective.A.scores(W) if is_cut else start.scores + length * score_step)
        if best is not start and point.value >= best.value:
            break
        # At the lowest point of a parabola, the fall is half of what the first slope promises.
        share = (start.value - point.value) / (length * rate + 1e-300)
        if point.value <= start.value * (1 + ROUNDING):
            best = point
            if 0.4 < share < 0.6 or length >= first_zero or length * rate < 10 * ROUNDING * start.value:
                break
        lowest = length * max(0.5 / max(1 - share, 0.125), 0.2)  # from a fifth to four times as far
        # Try the point where a weight first reaches 0, or that weight would only ever come near it.
        length = first_zero if lowest < first_zero < length else lowest
    return best
