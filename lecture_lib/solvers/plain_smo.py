"""`solver="smo"`: run `smo` on the whole kernel matrix, with none of the fast solvers' methods."""

from itertools import islice

import numpy as np

from lecture_lib.solvers.dual import ConvergenceError, Dual
from lecture_lib.solvers.feasible import make_feasible, snap_to_bounds
from lecture_lib.solvers.kernel_matrix import WholeMatrix
from lecture_lib.solvers.smo import smo
from lecture_lib.solvers.solution import SAFETY, Solution, Tolerance
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Vector

MAX_VARIABLES, MAX_STEPS = 10_000, 60_000


def solve_by_smo(data: TrainingSet, problem: Dual, tolerance: Tolerance, start: Vector | None) -> Solution:
    """Take steps until the tolerance is met. Raise `ConvergenceError` if `MAX_STEPS` are not enough."""
    if len(problem.t) > MAX_VARIABLES:
        raise ValueError(
            f"solver='smo' stores the whole kernel matrix, so it takes at most {MAX_VARIABLES:,} rows, or "
            "half as many in regression. Use solver='auto'."
        )
    K = WholeMatrix(data.kernel, data.prepared[problem.rows])
    c = np.zeros(K.size) if start is None else make_feasible(problem, start)
    target_violation, target_gap, count = SAFETY * tolerance.target_violation, SAFETY * tolerance.gap, 0
    # `smo` gets a tol of 0, so that this loop decides when to stop.
    for count, step in enumerate(islice(smo(K.values, problem, c, tol=0.0), MAX_STEPS), start=1):
        c = step.c
        # Checking costs as much as a step, so do it only now and then.
        if count % 10 == 0 and step.violation <= target_violation and step.gap <= target_gap:
            break
    c = make_feasible(problem, snap_to_bounds(problem, c, K.values.diagonal().max()))
    g = problem.t - K.values @ c
    solution = Solution(problem, c, g, tolerance, score_error=K.rounding_error(np.arange(K.size), c))
    if count == MAX_STEPS and not solution.certified:
        cause = "the classes are not separable, or " if problem.hard else ""
        raise ConvergenceError(
            f"SMO did not converge in {MAX_STEPS:,} steps: its duality gap is {solution.gap:.2g} and its "
            f"KKT violation {solution.violation:.2g}, for tol={tolerance.gap:g}. That happens when {cause}"
            "the problem is ill-conditioned. Use solver='auto', scale the columns, or lower C."
        )
    return solution
