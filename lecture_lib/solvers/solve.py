"""Which solver runs on a problem. There are two general methods:

- **Working sets** on the kernel matrix, for any kernel (`working_set.py`).
- The **linear solver** on the kernel's explicit features (`features.py`, `linear.py`), where those are few
  or where the kernel matrix is too ill-conditioned.

`solver="smo"` runs `smo` instead. A solver returns its best `Solution`, and `check_gap` judges it.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from lecture_lib.kernels import Linear, Polynomial
from lecture_lib.solvers.checks import check_kernel_matrix, check_no_conflict
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.duplicates import solve_merged
from lecture_lib.solvers.fast_gaussian import in_float32
from lecture_lib.solvers.linear.features import solve_by_features
from lecture_lib.solvers.mixed_precision import MixedPrecisionSolver, float32_suffices
from lecture_lib.solvers.plain_smo import solve_by_smo
from lecture_lib.solvers.points import column_rms, row_subset
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.solvers.working_set import WorkingSetSolver
from lecture_lib.validation import Indices, Vector, is_sparse

# Small fits are exact whatever `tol` is, so that every processor gives the same support vectors.
EXACT_ROWS = 1200  # in one problem
EXACT_TOTAL = 5000  # in the whole training set


def solve_one(data: TrainingSet, problem: Dual, tol: float, solver: str, start: Vector | None) -> Solution:
    """The best solution of one problem, whose `rows` are those of the training set."""
    n_rows = int(np.count_nonzero(np.bincount(problem.rows)))  # in regression, a row has two variables
    tolerance = Tolerance.of(problem, tol, exact=n_rows <= EXACT_ROWS and data.size <= EXACT_TOTAL)
    if not data.known_valid or solver == "smo":
        # The user's own kernel values come already rounded, and SMO may run out of steps.
        tolerance = replace(tolerance, error=max(tolerance.error, tol))
    if problem.hard:
        check_no_conflict(problem.rows, data.originals[problem.rows], problem.t)
    if solver == "smo":
        return solve_by_smo(data, problem, tolerance, start)

    # The fast solvers see only the distinct rows that this problem uses, numbered from 0.
    originals = data.originals[problem.rows] if _merges_duplicates(data, tolerance) else problem.rows
    is_used = np.bincount(originals) > 0
    rows, new_numbers = np.flatnonzero(is_used), is_used.cumsum() - 1
    renumbered = replace(problem, rows=new_numbers[originals])
    if len(rows) == n_rows:  # no row repeats another
        solution = _solve_distinct(data, rows, tolerance, renumbered, start)
    else:
        solution = solve_merged(partial(_solve_distinct, data, rows, tolerance), renumbered, start)
    return replace(solution, problem=problem)


def _merges_duplicates(data: TrainingSet, tolerance: Tolerance) -> bool:
    """Merging keeps exact fits and power series accurate. Otherwise it must save more time than it takes."""
    if tolerance.exact or isinstance(data.kernel, Polynomial):
        return True
    return not isinstance(data.kernel, Linear) and len(data.distinct_rows) < 0.95 * data.size


def _solve_distinct(
    data: TrainingSet, rows: Indices, tolerance: Tolerance, problem: Dual, start: Vector | None
) -> Solution:
    """By working sets or by features: the quicker first, and the other only if that is not accurate."""

    def by_working_sets() -> Solution | None:
        return _solve_by_working_sets(data, rows, problem, tolerance, start)

    def by_features() -> Solution | None:
        return solve_by_features(data.kernel, row_subset(data.X, rows), problem, tolerance)

    methods = [by_working_sets, by_features]
    if _suits_linear_solver(data, rows, tolerance):
        methods.reverse()
    found = []
    for method in methods:
        if solution := method():
            if solution.accurate:
                return solution
            found.append(solution)
    # Prefer a certified solution, then a proof that there is no hard margin, then the smaller error.
    return min(found, key=lambda solution: (not solution.certified, not solution.unbounded, solution.error))


def _suits_linear_solver(data: TrainingSet, rows: Indices, tolerance: Tolerance) -> bool:
    """Whether the linear solver is the quicker one, as it is when the kernel has few features."""
    kernel, columns = data.kernel, data.X.shape[-1]
    few = min(1000, max(len(rows) // 8, 50))  # an eighth of the rows, but between 50 and 1000
    if isinstance(kernel, Polynomial) and not tolerance.exact:
        return math.comb(columns + kernel.degree, kernel.degree) <= few
    if isinstance(kernel, Linear) and is_sparse(data.X) and columns > few and not tolerance.exact:
        # A few huge columns, such as amounts beside word counts, slow the working sets down.
        squares = np.sort(column_rms(data.X)) ** 2
        return squares[-1] > 100 * squares[:-20].sum()
    return isinstance(kernel, Linear) and columns <= few


def _solve_by_working_sets(
    data: TrainingSet, rows: Indices, problem: Dual, tolerance: Tolerance, start: Vector | None
) -> Solution:
    """In float32 where that suffices, and otherwise in float64."""
    if (kernel32 := in_float32(data.kernel)) and float32_suffices(problem, tolerance):
        K, X = data.matrix(kernel32, rows), row_subset(data.X, rows)
        solution = MixedPrecisionSolver(K, X, problem, tolerance, start).solve()
        if solution.accurate:
            return solution
        start = solution.c
        del K  # two caches at once would double the memory
    check = None if data.known_valid else check_kernel_matrix
    return WorkingSetSolver(data.matrix(data.kernel, rows), problem, tolerance, start, check).solve()
