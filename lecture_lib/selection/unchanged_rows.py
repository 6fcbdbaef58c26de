"""The rows that leave-one-out need not refit an SVM for, even where the scaling or gamma is learned.

Without one row, the kernel changes only a little, so the coefficients of the full fit are still nearly
optimal. The duality gap says how nearly: ‖w − w*‖² ≤ primal − dual, where w* is the optimum without the row.
The best b moves with the scores of the training rows x', so f(x) moves by at most (w − w*)·(φ(x) − φ(x')).
For the Gaussian kernel, ‖φ(x) − φ(x')‖² ≤ 2. A row whose score is further than that from 0 keeps its class.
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
from lecture_lib.svm.left_out import rows_without_influence
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.svc import SVC
from lecture_lib.validation import Data, Mask, Matrix, as_matrix, is_sparse

ROUNDING = 0.01  # far more than the error of any score


def unchanged_rows(full: Model, X: Data) -> Mask:
    """The rows of X that an SVM fitted on it, `Standardized` or not, predicts alike when fitted without them.

    >>> import lecture_lib as ll
    >>> X, y = ll.datasets.wdbc()
    >>> int(unchanged_rows(ll.Standardized(ll.SVC()).fit(X, y), X).sum())
    450
    """
    svm = cast(Machine, full.model_ if isinstance(full, Standardized) else full)
    is_scaled = svm is not full
    unchanged = rows_without_influence(svm) & (not is_scaled)
    if _can_be_bounded(svm) and not is_sparse(X):
        points, rows = as_matrix(X), np.flatnonzero((svm.alpha_ == 0) & ~unchanged)
        with serial_blas():
            for row in with_progress(rows.tolist(), len(rows), "Bounds"):
                unchanged[row] = _least_margin(svm, points, is_scaled, row) > ROUNDING
    return unchanged


def _can_be_bounded(svm: Machine) -> TypeGuard[SVC]:
    """Two classes under the Gaussian kernel, with fixed, finite bounds and few enough rows to be exact."""
    return (
        type(svm) is SVC
        and len(svm.classes_) == 2
        and svm.kernel == "rbf"
        and svm.class_weight != "balanced"
        and math.inf > svm.C
        and len(svm.alpha_) <= EXACT_ROWS
    )


def _least_margin(svm: SVC, X: Matrix, is_scaled: bool, row: int) -> float:
    """A lower bound on y·f(x) for a row that is no support vector, if the SVM is fitted without it."""
    weights = (np.arange(len(X)) != row).astype(float)
    if is_scaled:
        mean, scale = mean_and_scale(X, weights)
        X = (X - mean) / scale
    kernel = make_kernel(svm.kernel, svm.gamma, svm.degree, svm.coef0, X, weights)
    points, c = kernel.prepare(X), svm.coefficients_
    scores = c[svm.support_] @ kernel(points[svm.support_], points)
    problem = Dual.classification(2 * svm.codes_ - 1, svm.bounds_ * weights)
    g = problem.t - scores
    if (gap := problem.gap(c, g)) >= 1:
        return -math.inf
    primal_minus_dual = problem.objective(c, g) * gap / (1 - gap)
    # The best b for this w lies between the two limits that the KKT conditions set.
    margin = min(problem.t[row] * (scores[row] + b) for b in problem.intercept_range(c, g))
    return margin - math.sqrt(2 * primal_minus_dual)
