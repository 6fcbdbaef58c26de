"""The solver for explicit features. It stores w and needs no K, so its time grows only like the rows.

Lesson 14 derives it, under "The linear solver". From c = 0, it repeats:

1. Replace c by the feasible z that maximises  objective(z) − ‖z − c‖² / 2σ.  The second term keeps z near c,
   so σ acts as a step size. This is a **proximal step**. It is easier than the dual itself, because each zᵢ
   follows from w and b by one formula. That leaves only w and b unknown, and Newton steps find them.
2. Raise σ, so that the next step may go further.

A step that leaves c where it is proves that c is optimal, since the second term has no slope there.

Since w is kept apart from c, the rounding error of Xᵀc, which is large where columns are unscaled, does no
harm. The method is called the proximal point method on the dual, and the augmented Lagrangian method on the
primal (Rockafellar, "Augmented Lagrangians and applications of the proximal point algorithm in convex
programming", 1976).

This file has the loop and the choice of σ. Read `semismooth_newton.py` next, for the step. `stopping.py` says
when the loop ends, and `shortcuts.py`, `hessian.py` and `wide.py` only make the step quick and accurate.
"""

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.linear.iterate import Design, Iterate
from lecture_lib.solvers.linear.semismooth_newton import MAX_NEWTON_STEPS
from lecture_lib.solvers.linear.shortcuts import take_step
from lecture_lib.solvers.linear.stopping import StoppingRule
from lecture_lib.solvers.linear.wide import RowSpan, is_wide
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.validation import Rows

MAX_FIRST_STEP = 1000  # of σ times the variance of X; from a larger σ, Newton's method takes many steps
NEARLY_ROUNDING = 10  # a KKT violation of at most this many times the rounding error is mostly rounding
FINAL_FACTOR = 0.01  # from there on σ must fall, since it magnifies that rounding error into c


def solve_linear(X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """Solve for the linear kernel on X, of shape (rows, features). `check_gap` then judges the result.

    >>> problem = Dual.classification([-1, 1], C=1)
    >>> solve_linear(np.array([[0.0], [4.0]]), problem, Tolerance.of(problem, 1e-3, True)).w.round(6)
    array([0.5])
    """
    if is_wide(X):
        span = RowSpan(X)
        return span.restore(solve_linear(span.coordinates, problem, tolerance))
    design = Design(X, problem.rows)
    variables, unknowns = design.A.shape
    current = Iterate(design, problem, c=np.zeros(variables), theta=np.zeros(unknowns), residual=problem.t)
    sigma, stopping = _first_step_size(current), StoppingRule(tolerance)
    while (solution := stopping.result(current)) is None:
        current = take_step(current, sigma, tolerance.target_violation)  # 1. This calls `proximal_step`.
        sigma = _next_step_size(current, sigma)  # 2.
    return solution


def _first_step_size(start: Iterate) -> float:
    """The σ with which a typical residual moves a coefficient across its range, unless C is huge."""
    problem = start.problem
    typical_residual = problem.t.std() or 1.0
    return min((problem.hi - problem.lo).mean() / typical_residual, MAX_FIRST_STEP / start.design.variance)


def _next_step_size(current: Iterate, sigma: float) -> float:
    """The easier the last step was, the more σ grows."""
    steps = current.newton_steps
    growth = 16 if steps <= 3 else 4 if steps <= 10 else 2.0
    if steps == MAX_NEWTON_STEPS:  # they ran out, so σ was too large
        growth = 0.1
    if current.violation <= NEARLY_ROUNDING * current.score_error:
        growth *= FINAL_FACTOR
    return growth * sigma
