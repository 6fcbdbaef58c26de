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

from lecture_lib.kernels import Kernel, Linear, Polynomial, squared_norms
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.fast_gaussian import FastGaussian
from lecture_lib.solvers.kernel_matrix import WholeMatrix
from lecture_lib.solvers.linear.cancelling import solve_without_cancelling
from lecture_lib.solvers.linear.series import has_series, power_series
from lecture_lib.solvers.linear.solver import LinearSolver
from lecture_lib.solvers.points import centre_of, centred, column_rms
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, Solution, Tolerance
from lecture_lib.validation import Matrix, Rows, dense, is_sparse

MOST_FEATURES = 4000  # the linear solver factors a matrix with a row and a column for each
FIRST_TERMS, MOST_TERMS = 600, 75_000


def solve_by_features(kernel: Kernel, X: Rows, problem: Dual, tolerance: Tolerance) -> Solution | None:
    """The best solution found, or None if the kernel has too many features on the rows X."""
    tries_series = tolerance.exact or isinstance(kernel, Polynomial)
    if isinstance(kernel, Linear):
        if not is_sparse(X) and min(X.shape) > MOST_FEATURES:
            return None
        if not tolerance.exact:
            return _solve_linear(X, problem, tolerance)
        solve = partial(_solve_on_columns, X, tolerance)
    elif isinstance(kernel, Polynomial | FastGaussian) and tries_series and has_series(kernel, X):
        solve = partial(_solve_on_series, kernel, dense(X), tolerance)
    elif X.shape[0] <= MOST_FEATURES:
        return _solve_on_factor(kernel, X, tolerance, problem)
    else:
        return None
    # A row has several variables in regression, or if it occurs in both classes.
    return solve_without_cancelling(solve, problem) if len(problem.t) > X.shape[0] else solve(problem)


def _solve_on_columns(X: Rows, tolerance: Tolerance, problem: Dual) -> Solution:
    return _with_sensitivity(_solve_linear(X, problem, tolerance), X)


def _solve_on_series(
    kernel: Polynomial | FastGaussian, X: Matrix, tolerance: Tolerance, problem: Dual
) -> Solution:
    """Take the largest terms, and solve again with more if those left out could move a score."""
    most = MOST_TERMS if isinstance(kernel, Polynomial) and len(X) <= MOST_FEATURES else MOST_FEATURES
    longer, terms = power_series(kernel, X, FIRST_TERMS), FIRST_TERMS
    while True:
        series, features = longer, longer.features(X)
        found = _solve_linear(features, problem, tolerance)
        weight = float(np.abs(found.c).sum()) or 1.0
        negligible = NEGLIGIBLE_ERROR * problem.scale / weight
        hopeless = found.gap > tolerance.gap and found.score_error > tolerance.error
        while longer.neglected > negligible and terms < most and not hopeless:
            terms = min(5 * terms, most)
            longer = power_series(kernel, X, terms)
        # c shrinks as terms are added, so a series that is nearly long enough is worth trying.
        if len(longer.powers) == len(series.powers) or longer.neglected > 1e4 * negligible:
            break
    # The solver centres the features, but scoring does not.
    error = found.score_error + 2e-16 * abs(found.offset) + series.neglected * weight
    return _with_sensitivity(replace(found, series=series, score_error=error), features)


def _solve_on_factor(kernel: Kernel, X: Rows, tolerance: Tolerance, problem: Dual) -> Solution:
    """The factor only supplies c. The gradient, and so the proof, come from K itself."""
    K = WholeMatrix(kernel, kernel.prepare(X))
    factor, order, rank, _ = dpstrf(K.values, lower=1, tol=1e-16 * K.values.diagonal().max())
    found = _solve_linear(np.tril(factor[:, : max(rank, 1)])[order.argsort()], problem, tolerance)
    g = problem.t - K.times(problem.rows, found.c)[problem.rows]
    return Solution(problem, found.c, g, tolerance, K.rounding_error(problem.rows, found.c), found.unbounded)


def _solve_linear(X: Rows, problem: Dual, tolerance: Tolerance) -> Solution:
    """The linear solver, on hardly more features than there are rows."""
    if is_sparse(X) or X.shape[1] <= max(X.shape[0], 50):
        return LinearSolver(X, problem, tolerance).solve()
    # w lies in the span of the rows, and X = RᵀQᵀ gives their coordinates Rᵀ in a basis Q of that span.
    centre = centre_of(X)
    X = X - centre
    order = np.argsort(-column_rms(X))  # largest first, or QR would round the small features away
    Q, R, pivots = qr(X[:, order].T, overwrite_a=True, mode="economic", pivoting=True)
    found = LinearSolver(np.asarray(R.T[pivots.argsort()], dtype=float), problem, tolerance).solve()
    w = (Q @ np.asarray(found.w))[order.argsort()]
    return replace(found, w=w, offset=found.offset + float(w @ centre))


def _with_sensitivity(found: Solution, X: Rows) -> Solution:
    """Count as error how far an exact fit's scores move when the last digits of its features X change.

    Where large terms of Xᵀc cancel, as among rows on one line, fits of the same objective can lie far apart.
    """
    if not (found.tolerance.exact and found.certified):
        return found
    problem, X = found.problem, centred(X, centre_of(X))
    if 1e-16 * np.linalg.norm(found.c) * squared_norms(X).mean() <= NEGLIGIBLE_ERROR * problem.scale:
        return found  # the rounding error of Xᵀc is too small to move a score
    perturbed = dense(X) * (1 + 4e-16 * np.random.default_rng(0).uniform(-1, 1, X.shape))
    again = _solve_linear(perturbed, problem, found.tolerance)
    sizes = np.maximum(np.abs(found.residual) / (problem.scale or 1.0), 1)
    moved = float((np.abs(again.residual - found.residual) / sizes).max())
    return replace(found, score_error=max(found.score_error, moved))
