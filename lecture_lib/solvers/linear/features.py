"""Choose explicit features φ(x), with K(a, b) = φ(a)·φ(b), and pass them to the linear solver.

For the linear kernel the features are the columns of X, and all of this comes down to `solve_linear(X, ...)`.
Read that first, in `solver.py`.

Other kernels come here when K is ill-conditioned, which means that its rounding errors are greatly magnified.
The linear solver never adds large and small features into one number, so it keeps their digits. They are:

- for the polynomial and Gaussian kernels, the largest terms of their power series;
- for any other, the rows of a pivoted Cholesky factor of K (Fine and Scheinberg, "Efficient SVM training
  using low-rank kernel representations", 2001). These are only as precise as K is.
"""

from dataclasses import replace

import numpy as np
from scipy.linalg.lapack import dpstrf

from lecture_lib.kernels import Gaussian, Kernel, Linear, Polynomial
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.kernel_matrix import WholeMatrix
from lecture_lib.solvers.linear.cancelling import WithoutCancelling
from lecture_lib.solvers.linear.sensitivity import UNIT_ROUNDOFF, with_sensitivity
from lecture_lib.solvers.linear.solver import solve_linear
from lecture_lib.solvers.linear.terms import has_series, power_series
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, Solution, Tolerance
from lecture_lib.validation import Matrix, Rows, dense, is_sparse

MAX_FEATURES = 4000  # the linear solver factors a matrix with a row and a column for each
# The numbers of terms to try. A long series suits only a polynomial, on rows few enough to reduce it to.
SHORT_SERIES, LONG_SERIES = (600, 3000, MAX_FEATURES), (600, 3000, 15_000, 75_000)
MAX_SHRINKAGE = 1e4  # more terms make c smaller, but seldom by more than this factor


def solve_by_features(kernel: Kernel, X: Rows, problem: Dual, tolerance: Tolerance) -> Solution | None:
    """The best solution found, or None if the kernel has too many features on the rows X."""
    if isinstance(kernel, Linear):
        is_small = is_sparse(X) or min(X.shape) <= MAX_FEATURES
        return _solve_on_columns(X, problem, tolerance) if is_small else None
    tries_series = tolerance.exact or isinstance(kernel, Polynomial)
    if isinstance(kernel, Polynomial | Gaussian) and tries_series and has_series(kernel, X):
        return _solve_on_series(kernel, dense(X), problem, tolerance)
    return _solve_on_factor(kernel, X, problem, tolerance) if X.shape[0] <= MAX_FEATURES else None


def _solve_on_columns(X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """An exact fit has two safeguards against rounding. On ordinary data, neither changes anything."""
    if not tolerance.exact:
        return solve_linear(X, problem, tolerance)
    rest = WithoutCancelling(problem)
    found = solve_linear(X, rest.problem, tolerance)
    return rest.restore(with_sensitivity(found, X))


def _solve_on_series(
    kernel: Polynomial | Gaussian, X: Matrix, problem: Dual, tolerance: Tolerance
) -> Solution:
    """Take the largest terms, and solve again with more if those left out could move a score.

    They move a score Σ c K by at most Σ|c| times `neglected`.
    """
    rest = WithoutCancelling(problem)
    lengths = LONG_SERIES if isinstance(kernel, Polynomial) and len(X) <= MAX_FEATURES else SHORT_SERIES
    negligible, total_c, solved_terms = NEGLIGIBLE_ERROR * problem.scale, 0.0, 0
    for length in lengths:
        candidate = power_series(kernel, X, length)
        too_short = total_c > 0 and total_c * candidate.neglected > MAX_SHRINKAGE * negligible
        if too_short or len(candidate.powers) == solved_terms:
            continue
        series, features = candidate, candidate.features(X)
        found = solve_linear(features, rest.problem, tolerance)
        total_c, solved_terms = float(np.abs(found.c).sum()) or 1.0, len(series.powers)
        hopeless = found.gap > tolerance.gap and found.score_error > tolerance.allowed_error
        if total_c * series.neglected <= negligible or hopeless:
            break
    # The solver centres the features, but scoring does not, and so it also rounds w·centre.
    error = found.score_error + 2 * UNIT_ROUNDOFF * abs(found.offset) + total_c * series.neglected
    found = replace(found, series=series, score_error=error)
    return rest.restore(with_sensitivity(found, features))


def _solve_on_factor(kernel: Kernel, X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """With K = LLᵀ, the rows of L are features. They only supply c: the proof comes from K itself."""
    K = WholeMatrix(kernel, kernel.prepare(X))
    L, order, rank, _ = dpstrf(K.values, lower=1, tol=UNIT_ROUNDOFF * K.values.diagonal().max())
    found = solve_linear(np.tril(L[:, : max(rank, 1)])[order.argsort()], problem, tolerance)
    g = problem.t - K.times(problem.rows, found.c)[problem.rows]
    return Solution(problem, found.c, g, tolerance, K.rounding_error(problem.rows, found.c), found.unbounded)
