"""Solving through explicit features φ(x), with K(a, b) = φ(a)·φ(b), by the linear solver.

Ill conditioning does not slow that solver, and it never adds large and small features into one number. Each
kernel has one feature map:

- the linear kernel: the columns of X;
- the polynomial and Gaussian kernels: the largest terms of their power series;
- any other: the rows of a pivoted Cholesky factor of K (Fine and Scheinberg, "Efficient SVM training using
  low-rank kernel representations", 2001). These are only as precise as K is.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dpstrf

from lecture_lib.kernels import Gaussian, Kernel, Linear, Polynomial
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.kernel_matrix import WholeMatrix
from lecture_lib.solvers.linear.cancelling import solve_without_cancelling
from lecture_lib.solvers.linear.sensitivity import ROUNDING, with_sensitivity
from lecture_lib.solvers.linear.solver import LinearSolver
from lecture_lib.solvers.linear.terms import has_series, power_series
from lecture_lib.solvers.points import centre_of, column_rms
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, Solution, Tolerance
from lecture_lib.validation import Matrix, Rows, dense, is_sparse

MAX_FEATURES = 4000  # the linear solver factors a matrix with a row and a column for each
FEW_FEATURES = 50  # so few are not worth reducing, even if the rows are fewer still
# The numbers of terms to try. A long series suits only a polynomial, on rows few enough to reduce it to.
SHORT_SERIES, LONG_SERIES = (600, 3000, MAX_FEATURES), (600, 3000, 15_000, 75_000)
MAX_SHRINKAGE = 1e4  # more terms make c smaller, but seldom by more than this factor


def solve_by_features(kernel: Kernel, X: Rows, problem: Dual, tolerance: Tolerance) -> Solution | None:
    """The best solution found, or None if the kernel has too many features on the rows X."""
    tries_series = tolerance.exact or isinstance(kernel, Polynomial)
    if isinstance(kernel, Linear):
        if not is_sparse(X) and min(X.shape) > MAX_FEATURES:
            return None
        if not tolerance.exact:
            return _solve_linear(X, problem, tolerance)
        solve = partial(_solve_on_columns, X, tolerance=tolerance)
    elif isinstance(kernel, Polynomial | Gaussian) and tries_series and has_series(kernel, X):
        solve = partial(_solve_on_series, kernel, dense(X), tolerance=tolerance)
    elif X.shape[0] <= MAX_FEATURES:
        return _solve_on_factor(kernel, X, problem, tolerance)
    else:
        return None
    # A row has several variables in regression, or if it occurs in both classes.
    return solve_without_cancelling(solve, problem) if len(problem.t) > X.shape[0] else solve(problem)


def _solve_on_columns(X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    solve = partial(_solve_linear, problem=problem, tolerance=tolerance)
    return with_sensitivity(solve(X), X, solve)


def _solve_on_series(
    kernel: Polynomial | Gaussian, X: Matrix, problem: Dual, tolerance: Tolerance
) -> Solution:
    """Take the largest terms, and solve again with more if those left out could move a score.

    They move a score Σ c K by at most Σ|c| times `neglected`.
    """
    solve = partial(_solve_linear, problem=problem, tolerance=tolerance)
    lengths = LONG_SERIES if isinstance(kernel, Polynomial) and len(X) <= MAX_FEATURES else SHORT_SERIES
    negligible, total_c, solved_terms = NEGLIGIBLE_ERROR * problem.scale, 0.0, 0
    for length in lengths:
        candidate = power_series(kernel, X, length)
        too_short = total_c > 0 and total_c * candidate.neglected > MAX_SHRINKAGE * negligible
        if too_short or len(candidate.powers) == solved_terms:
            continue
        series, features = candidate, candidate.features(X)
        found = solve(features)
        total_c, solved_terms = float(np.abs(found.c).sum()) or 1.0, len(series.powers)
        hopeless = found.gap > tolerance.gap and found.score_error > tolerance.error
        if total_c * series.neglected <= negligible or hopeless:
            break
    # The solver centres the features, but scoring does not, and so it also rounds w·centre.
    error = found.score_error + 2 * ROUNDING * abs(found.offset) + total_c * series.neglected
    return with_sensitivity(replace(found, series=series, score_error=error), features, solve)


def _solve_on_factor(kernel: Kernel, X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """With K = LLᵀ, the rows of L are features. They only supply c: the proof comes from K itself."""
    K = WholeMatrix(kernel, kernel.prepare(X))
    L, order, rank, _ = dpstrf(K.values, lower=1, tol=ROUNDING * K.values.diagonal().max())
    found = _solve_linear(np.tril(L[:, : max(rank, 1)])[order.argsort()], problem, tolerance)
    g = problem.t - K.times(problem.rows, found.c)[problem.rows]
    return Solution(problem, found.c, g, tolerance, K.rounding_error(problem.rows, found.c), found.unbounded)


def _solve_linear(X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """The linear solver. Where X has more features than rows, they are first reduced to one for each row."""
    if is_sparse(X) or X.shape[1] <= max(X.shape[0], FEW_FEATURES):
        return LinearSolver(X, problem, tolerance).solve()
    # w lies in the span of the rows, and X = RᵀQᵀ gives their coordinates Rᵀ in a basis Q of that span.
    centre = centre_of(X)
    X = X - centre
    order = np.argsort(-column_rms(X))  # largest first, or QR would round the small features away
    Q, R, pivots = qr(X[:, order].T, overwrite_a=True, mode="economic", pivoting=True)
    found = LinearSolver(np.asarray(R.T[pivots.argsort()], dtype=float), problem, tolerance).solve()
    w = (Q @ np.asarray(found.w))[order.argsort()]
    return replace(found, w=w, offset=found.offset + float(w @ centre))
