"""Minimise the objective of logistic regression. Every step is chosen in the same way:

    g = the gradient
    step = −H⁻¹ g, which leads to the minimum of a quadratic function with the Hessian H
    move along the step, to about the lowest point

The quadratic function predicts that the objective will fall by −g·step / 2. The first steps are those of
L-BFGS (`lbfgs.py`), whose H is only an estimate. They are cheap, but can overlook a direction. So Newton's
method (`newton.py`), with the true H, finishes the fit, unless the gradient proves that there is no need.

`l2.py` and `l1.py` add each penalty to both kinds of step. `preconditioner.py` only makes them quick.
"""

from lecture_lib.linear.l1 import L1Steps
from lecture_lib.linear.l2 import L2Steps
from lecture_lib.linear.line_search import ROUNDING
from lecture_lib.linear.objective import Objective, Point
from lecture_lib.linear.stopping import StoppingRule
from lecture_lib.solvers.dual import ConvergenceError

MAX_LBFGS_STEPS = 1_000  # Newton's method takes over from there
MAX_NEWTON_STEPS = 1_000


def minimise(objective: Objective, tol: float) -> tuple[Point, int]:
    """The optimum, and the number of steps that led to it from W = 0."""
    steps = L2Steps(objective) if objective.penalty == "l2" else L1Steps(objective)
    point, count = objective.at_zero(), 0

    for _ in range(MAX_LBFGS_STEPS):
        step = steps.lbfgs(point)
        point, count = steps.move(point, step), count + 1
        if step.fall <= max(steps.safety * tol, ROUNDING) * point.value:
            if step.most_to_gain <= tol * point.value:
                return point, count
            break

    stopping = StoppingRule(objective, tol)
    for _ in range(MAX_NEWTON_STEPS):
        start, step = point, steps.newton(point)
        point, count = steps.move(start, step), count + 1
        if stopping.is_met(start, step, point):
            return point, count
        if point is start and not stopping.small_falls:
            break  # the same step would only fail again
    raise ConvergenceError(
        "Logistic regression did not converge. Scale the columns, with Standardized(model), or lower C, "
        "or raise tol."
    )
