"""Logistic regression: a linear score, read as log-odds and fitted by penalised maximum likelihood."""

from __future__ import annotations

from typing import Self

import numpy as np
from scipy.special import log_softmax, softmax

from lecture_lib.estimator import Estimator
from lecture_lib.linear.design import Design
from lecture_lib.linear.objective import Objective
from lecture_lib.linear.solver import minimise
from lecture_lib.solvers.points import centred
from lecture_lib.validation import (
    Data,
    Indices,
    Label,
    Labels,
    Matrix,
    Rows,
    Vector,
    as_matrix,
    as_weights,
    check_aligned,
    check_dense_size,
    check_number,
    class_totals,
    column_label,
    column_names,
    dense,
    encode_classes,
)

FAR = 4  # standard deviations from 0; a nearer column is not worth a copy of X
HUGE, MAX_RANGE = 1e16, 1e18  # a column with a huge value may span at most this ratio, for the softmax


class LogisticRegression(Estimator):
    """A linear classifier with P(classes_[1] | x) = 1 / (1 + exp(−(w·x + b))).

    It minimises penalty(w) + C · Σᵢ −log P(yᵢ | xᵢ); b is not penalised. With more than two classes, each
    has its own w and b, and the probabilities are the softmax of their scores.

    Args:
        C: The weight of the loss against the penalty, as in `SVC`. A smaller C gives smaller weights.
        penalty: "l2" for ½‖w‖², or "l1" for Σ|wⱼ|, which sets some weights to exactly 0.
        tol: The fit ends when a further step would lower the objective by less than this share of it.
            If it cannot get there, it raises `ConvergenceError`.

    Attributes:
        coef_: w, of shape (features,) for two classes and (classes, features) for more.
        intercept_: b, a number for two classes and of shape (classes,) for more.
        objective_: The minimum of penalty + C · loss.
        n_iter_: The number of steps, of L-BFGS and then of Newton's method.

    >>> import lecture_lib as ll
    >>> model = LogisticRegression().fit(*ll.datasets.ten_points())
    >>> model.coef_.round(4), round(model.intercept_, 4)
    (array([ 0.9371, -0.8654]), -2.641)
    """

    accepts_sparse = True

    def __init__(self, C: float = 1.0, penalty: str = "l2", tol: float = 1e-7) -> None:
        self.C, self.penalty, self.tol = C, penalty, tol

    def _check_settings(self) -> None:
        if not 1e-30 <= check_number("C", self.C) <= 1e30:
            raise ValueError(f"C must lie between 1e-30 and 1e30, but got {self.C!r}.")
        check_number("tol", self.tol)
        if self.penalty not in ("l1", "l2"):
            raise ValueError(
                f'penalty must be "l2" or "l1", but got {self.penalty!r}. For almost none, use a large C.'
            )

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Find w and b from X (rows, features), dense or sparse, and y (rows,). Weights multiply losses."""
        self._forget()
        self._check_settings()
        rows = as_matrix(X, sparse=True)
        classes, codes = encode_classes(y)
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        check_dense_size(len(classes), rows.shape[1], "The table of classes by columns")
        weights = self.C * as_weights(sample_weight, len(codes))
        class_totals(classes, codes, weights)  # raises if a class has no weight

        A, used, centre = _design(rows)
        if len(classes) > 2:
            _check_ranges(rows, A, used, column_names(X))
        objective = Objective(A, codes, weights, self.penalty)
        optimum, self.n_iter_ = minimise(objective, self.tol)

        w = np.zeros((objective.outputs, rows.shape[1]))
        w[:, used] = optimum.W[:, :-1]
        # w·(x − centre) + b′ = w·x + (b′ − w·centre)
        b = optimum.W[:, -1] - optimum.W[:, :-1] @ centre
        is_binary = len(classes) == 2
        self.coef_ = w[0] if is_binary else w
        self.intercept_ = float(b[0]) if is_binary else b - b.mean()
        self.classes_, self.objective_ = classes, optimum.value
        self._remember_columns(X, rows.shape[1])
        return self

    def decision_function(self, X: Data) -> Matrix:
        """w·x + b: the log-odds of `classes_[1]`, (rows,), or a score for each class, (rows, classes)."""
        self._check_names(X)
        rows = as_matrix(X, sparse=True)
        self._check_columns(X, rows.shape[1])
        return rows @ self.coef_.T + self.intercept_

    def predict(self, X: Data) -> Labels:
        """The most probable class of each row."""
        best = self._class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Data) -> Matrix:
        """P(class | x), of shape (rows, classes)."""
        return softmax(self._class_scores(X), axis=1)

    def predict_log_proba(self, X: Data) -> Matrix:
        """log P(class | x), which stays finite where the probability underflows to 0."""
        return log_softmax(self._class_scores(X), axis=1)

    def _class_scores(self, X: Data) -> Matrix:
        """A score for each class. The logistic function of s is the softmax of (0, s)."""
        scores = self.decision_function(X)
        return scores if scores.ndim == 2 else np.array([np.zeros_like(scores), scores]).T


@np.errstate(over="ignore", invalid="ignore")  # an overflow is reported below
def _design(X: Rows) -> tuple[Design, Indices, Vector]:
    """X in a form that gives the same model sooner; the columns of X that it holds; and their new origin.

    Empty sparse columns are left out. A column far from 0 is centred, so that its offset costs no digits.
    Such a column has hardly any zeros, so sparse rows stay sparse.
    """
    used = np.arange(X.shape[1]) if isinstance(X, np.ndarray) else np.flatnonzero(np.bincount(X.indices))
    A = Design(X if len(used) == X.shape[1] else X[:, used])
    if not (A.variances < 1e200 / X.shape[0]).all():
        raise ValueError("X has values too large to compute with, near 1e100 or more. Change the units.")
    centre = np.where(abs(A.means) > FAR * np.sqrt(A.variances), A.means, 0)[:-1]
    return Design(centred(A.X, centre)) if centre.any() else A, used, centre


def _check_ranges(X: Rows, A: Design, used: Indices, names: list[Label] | None) -> None:
    """Refuse a value so far beyond the rest of its column that its scores for two classes cannot differ.

    The softmax needs the differences between a row's scores, and rounding would leave none of their digits.
    """
    for column in used[A.variances[:-1] * X.shape[0] > HUGE**2].tolist():
        sizes = abs(dense(X[:, [column]]))
        if sizes.max() > MAX_RANGE * sizes[sizes > 0].min():
            place = f"row {sizes.argmax()}, {column_label(names, column)}"
            raise ValueError(
                f"X has a value of size {sizes.max():.3g} in {place}. Beside the small values of that "
                "column, it is too large for a fit of more than two classes. If it is a code for a missing "
                "value, replace it; otherwise take logarithms."
            )
