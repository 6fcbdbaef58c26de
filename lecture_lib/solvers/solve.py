"""Which solver runs on a problem. `solver="smo"` runs the SMO of lesson 14. Otherwise there are two methods:

- **Working sets** on the kernel matrix, for any kernel (`working_set/`).
- The **linear solver** on the kernel's explicit features (`linear/`), where those are few or where the
  kernel matrix is ill-conditioned, so that its rounding errors would be greatly magnified.

A solver returns the best `Solution` that it finds, and `check_gap` then accepts or refuses it. Many small
problems, such as the pairs of ten classes, go to `batch/` first, and come here only if it cannot solve them.
"""

import math
from dataclasses import replace

import numpy as np

from lecture_lib.kernels import Linear, Polynomial
from lecture_lib.solvers.checks import check_no_conflict
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.linear.features import solve_by_features
from lecture_lib.solvers.plain_smo import solve_by_smo
from lecture_lib.solvers.points import column_rms
from lecture_lib.solvers.presolve import Presolved
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.solvers.working_set.solver import solve_by_working_sets
from lecture_lib.validation import Vector, is_sparse

# Small fits are exact whatever `tol` is, so that every processor gives the same support vectors.
EXACT_ROWS = 1200  # in one problem
EXACT_TOTAL = 5000  # in the whole training set


def solve(data: TrainingSet, problem: Dual, tol: float, solver: str, start: Vector | None) -> Solution:
    """The best solution found. `tol` and `solver` are the model's settings, and `start` is a warm start."""
    tolerance = Tolerance.of(problem, tol, exact=problem.row_count <= EXACT_ROWS and data.size <= EXACT_TOTAL)
    if solver == "smo" or not data.known_valid:
        # SMO may run out of steps, and the user's own kernel values come already rounded.
        tolerance = replace(tolerance, allowed_error=max(tolerance.allowed_error, tol))
    if problem.hard:
        check_no_conflict(problem.rows, data.originals[problem.rows], problem.t)
    if solver == "smo":
        return solve_by_smo(data, problem, tolerance, start)
    smaller = Presolved(data, problem, tolerance.exact)
    return smaller.restore(solve_fast(smaller.data, smaller.problem, tolerance, smaller.reduce(start)))


def solve_fast(data: TrainingSet, problem: Dual, tolerance: Tolerance, start: Vector | None) -> Solution:
    """By the quicker of the two methods, and by the other only if that result is not accurate."""
    if _has_few_features(data, tolerance):
        by_features = solve_by_features(data.kernel, data.X, problem, tolerance)
        if by_features and by_features.accurate:
            return by_features
        return _better(solve_by_working_sets(data, problem, tolerance, start), by_features)
    by_working_sets = solve_by_working_sets(data, problem, tolerance, start)
    if by_working_sets.accurate:
        return by_working_sets
    return _better(by_working_sets, solve_by_features(data.kernel, data.X, problem, tolerance))


def _better(first: Solution, second: Solution | None) -> Solution:
    """Prefer a certified solution, then a proof that there is no hard margin, then the smaller error."""
    if second is None:
        return first
    return min(first, second, key=lambda found: (not found.certified, not found.unbounded, found.error))


def _has_few_features(data: TrainingSet, tolerance: Tolerance) -> bool:
    """Whether the kernel has so few features that the linear solver is the quicker method."""
    kernel, columns = data.kernel, data.X.shape[-1]
    few = min(1000, max(data.size // 8, 50))  # an eighth of the rows, but between 50 and 1000
    if isinstance(kernel, Polynomial) and not tolerance.exact:
        return math.comb(columns + kernel.degree, kernel.degree) <= few
    if isinstance(kernel, Linear) and is_sparse(data.X) and columns > few and not tolerance.exact:
        # Only a few count if one column, such as an amount beside word counts, outweighs nearly all the rest.
        squares = np.sort(column_rms(data.X)) ** 2
        return bool(squares[-1] > 100 * squares[:-20].sum())
    return isinstance(kernel, Linear) and columns <= few
