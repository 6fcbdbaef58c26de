"""The rows that leave-one-out need not refit an SVM for: it is proved to predict them alike without them.

There are two proofs, both for a row with α = 0. If the kernel does not depend on the rows, the KKT conditions
show that the model stays the same. If the scaling or gamma is learned, the duality gap limits how it changes.
"""

import math
from typing import TypeGuard, cast

import numpy as np

from lecture_lib.estimator import Model
from lecture_lib.preprocessing.standardized import Standardized, mean_and_scale
from lecture_lib.selection.running import with_progress
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.solve import EXACT_ROWS
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.svm.kernel_settings import make_kernel
from lecture_lib.svm.svc import SVC
from lecture_lib.svm.svr import SVR
from lecture_lib.validation import Data, Labels, Mask, Matrix, as_matrix, is_sparse

SCORE_ERROR = 1e-5  # more than the error of an exact fit's scores, which is 10⁻⁶ of the targets' range
SAFE_MARGIN = 0.01  # far more than the rounding error of a bound, which its square root magnifies


def is_svm(model: Model) -> bool:
    """Whether a model is our SVM, `Standardized` or not. A subclass is not: it may learn other things too."""
    return type(model.model if type(model) is Standardized else model) in (SVC, SVR)


def unchanged_rows(full: Model, X: Data, y: Labels) -> Mask:
    """True for each row that needs no refit, (rows,). `full` is an SVM that was fitted on all of X and y.

    >>> import lecture_lib as ll
    >>> X, y = ll.datasets.wdbc()
    >>> int(unchanged_rows(ll.Standardized(ll.SVC()).fit(X, y), X, y).sum())
    450
    """
    svm = cast(SVC | SVR, full.model_ if isinstance(full, Standardized) else full)
    is_scaled = svm is not full
    if is_scaled:
        unchanged = np.zeros(len(y), dtype=bool)
    else:
        unchanged = rows_without_influence(svm) & _off_the_margin(svm, X, y)
    if _can_be_bounded(svm) and not is_sparse(X):
        points, rows = as_matrix(X), np.flatnonzero((svm.alpha_ == 0) & ~unchanged)
        with serial_blas():
            for row in with_progress(rows.tolist(), len(rows), "Bounds"):
                unchanged[row] = _least_margin(svm, points, is_scaled, row) > SAFE_MARGIN
    return unchanged


def rows_without_influence(svm: SVC | SVR) -> Mask:
    """True for each training row whose removal changes neither w nor b, (rows,).

    If a row with α = 0 is removed, the other α still meet the KKT conditions, so w stays the same. So does b,
    if a free support vector fixes it. This needs gamma and the class weights not to depend on the rows.

    >>> rows_without_influence(SVC(kernel="linear").fit([[0], [1], [4], [5]], [0, 0, 1, 1]))
    array([ True, False, False,  True])
    """
    alpha = np.atleast_2d(svm.alpha_)
    gamma_depends_on_rows = hasattr(svm, "gamma_") and svm.gamma == "scale"
    if gamma_depends_on_rows or (isinstance(svm, SVC) and svm.class_weight == "balanced"):
        return np.zeros(alpha.shape[1], dtype=bool)
    is_free = (alpha > 0) & (alpha < svm.bounds_)
    if isinstance(svm, SVR) or len(svm.classes_) == 2:
        return (alpha[0] == 0) & is_free.any()
    # Of more classes, such a row wins all the pairs of its own class, so the other pairs do not matter.
    fixes_b = np.array([is_free[:, svm.codes_ == k].any(axis=1).all() for k in range(len(svm.classes_))])
    return ~alpha.any(axis=0) & fixes_b[svm.codes_]


def _off_the_margin(svm: SVC | SVR, X: Data, y: Labels) -> Mask:
    """The rows that cannot be free support vectors. A far outlier can be one whose tiny α rounds to 0."""
    if isinstance(svm, SVR):
        return abs(abs(y - svm.predict(X)) - svm.epsilon) > SCORE_ERROR * np.ptp(y)
    return abs(abs(svm.pairwise_scores(X)) - 1).min(axis=1) > SCORE_ERROR


def _can_be_bounded(svm: SVC | SVR) -> TypeGuard[SVC]:
    """Two classes under the Gaussian kernel, with fixed, finite bounds, and a fit that is exact."""
    return (
        isinstance(svm, SVC)
        and len(svm.classes_) == 2
        and svm.kernel == "rbf"
        and svm.class_weight != "balanced"
        and math.isfinite(svm.C)
        and svm.solver == "auto"
        and len(svm.alpha_) <= EXACT_ROWS
    )


def _least_margin(svm: SVC, X: Matrix, is_scaled: bool, row: int) -> float:
    """A lower bound on y·f(x) for a row with α = 0, if the SVM is fitted without it.

    The coefficients of the full fit are still feasible. With the new kernel they give a w near the best, w*:

    1. Primal and dual each miss their common optimum by at least ½‖w − w*‖², so ‖w − w*‖² ≤ primal − dual.
    2. The best b is a quantile of y' − w·φ(x') over the training rows x', so it moves no further than they
       do. Hence f(x) moves by at most the largest |(w − w*)·(φ(x) − φ(x'))|.
    3. For the Gaussian kernel, ‖φ(x) − φ(x')‖² = 2 − 2K(x, x') ≤ 2.

    So f(x) moves by at most √(2·(primal − dual)).
    """
    weights = (np.arange(len(X)) != row).astype(float)
    if is_scaled:
        mean, scale = mean_and_scale(X, weights)
        X = (X - mean) / scale
    kernel = make_kernel(svm.kernel, svm.gamma, svm.degree, svm.coef0, X, weights)
    points, c = kernel.prepare(X), svm.coefficients_
    scores = c[svm.support_] @ kernel(points[svm.support_], points)  # w·φ(x) for every row
    problem = Dual.classification(2 * svm.codes_ - 1, svm.bounds_ * weights)
    g = problem.t - scores
    if (gap := problem.gap(c, g)) >= 1:
        return -math.inf
    primal_minus_dual = problem.objective(c, g) * gap / (1 - gap)  # since gap = (primal − dual) / primal
    # The best b for this w lies between the two limits that the KKT conditions set.
    margin = min(problem.t[row] * (scores[row] + b) for b in problem.intercept_range(c, g))
    return margin - math.sqrt(2 * primal_minus_dual)
