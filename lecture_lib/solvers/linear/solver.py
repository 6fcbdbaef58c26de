"""The solver for explicit features, whose time grows only in proportion to the number of rows.

It is for the linear kernel, where w = Xᵀc and no K is needed. The method is the augmented Lagrangian method,
which on the dual is the proximal point method (Rockafellar, "Augmented Lagrangians and applications of the
proximal point algorithm in convex programming", 1976). From c = 0, it repeats:

1. Replace c by the z that maximises  objective(z) − ‖z − c‖² / 2σ.  The second term keeps z near c, so σ acts
   as a step size. This problem is easier than the dual itself, and `proximal_step` solves it.
2. Raise σ, so that the next step may go further.

A step that leaves c where it is proves that c is optimal, since the second term has no slope there.

Each step also gives w. Since w is kept apart from c, the rounding error of Xᵀc, which is large where columns
are unscaled, does no harm.

This file has the loop and the choice of σ. Read `semismooth_newton.py` next, for the step. `stopping.py` says
when the loop ends, and `shortcuts.py` and `hessian.py` only make the step quick and accurate.
"""

import math

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.linear.iterate import Design, Iterate
from lecture_lib.solvers.linear.semismooth_newton import MAX_NEWTON_STEPS
from lecture_lib.solvers.linear.shortcuts import take_step
from lecture_lib.solvers.linear.stopping import StoppingRule
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.validation import Rows

MAX_FIRST_STEP = 1000  # of σ times the variance of X; from a larger σ, Newton's method takes many steps
# The factor for σ after a step that took fewer than so many Newton steps. If they ran out, σ was too large.
GROWTH = {4: 16, 11: 4, MAX_NEWTON_STEPS: 2, math.inf: 0.1}
NEARLY_ROUNDING = 10  # a KKT violation of at most this many times the rounding error is mostly rounding
FINAL_FACTOR = 0.01  # from there on σ must fall, since it magnifies that rounding error into c


class LinearSolver:
    """Solves `problem` for the linear kernel on X, of shape (rows, features).

    >>> problem = Dual.classification([-1, 1], C=1)
    >>> LinearSolver(np.array([[0.0], [4.0]]), problem, Tolerance.of(problem, 1e-3, True)).solve().w.round(6)
    array([0.5])
    """

    def __init__(self, X: Rows, problem: Dual, tolerance: Tolerance) -> None:
        self.design, self.problem, self.tolerance = Design(X, problem.rows), problem, tolerance

    def solve(self) -> Solution:
        """The solution that it stops at. `check_gap` decides whether that is good enough."""
        variables, unknowns = self.design.A.shape
        current = Iterate(self.design, self.problem, np.zeros(variables), np.zeros(unknowns), self.problem.t)
        sigma, stopping = _first_step_size(current), StoppingRule(self.tolerance)
        while (solution := stopping.result(current)) is None:
            current = take_step(current, sigma, self.tolerance.violation)
            sigma = _next_step_size(current, sigma)
        return solution


def _first_step_size(start: Iterate) -> float:
    """The σ with which a typical residual moves a coefficient across its range, unless C is huge."""
    problem = start.problem
    typical_residual = problem.t.std() or 1.0
    return min((problem.hi - problem.lo).mean() / typical_residual, MAX_FIRST_STEP / start.design.variance)


def _next_step_size(current: Iterate, sigma: float) -> float:
    """The easier the last step was, the more σ grows."""
    growth = next(factor for limit, factor in GROWTH.items() if current.newton_steps < limit)
    if current.violation <= NEARLY_ROUNDING * current.score_error:
        growth *= FINAL_FACTOR
    return growth * sigma
