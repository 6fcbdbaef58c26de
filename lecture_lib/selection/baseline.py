"""Models that ignore X. Any model worth having must beat them."""

from __future__ import annotations

from typing import Self

import numpy as np

from lecture_lib.estimator import Estimator
from lecture_lib.validation import (
    Data,
    Labels,
    Matrix,
    Vector,
    as_vector,
    as_weights,
    check_aligned,
    encode_classes,
    n_columns,
    n_rows,
)


class Baseline(Estimator):
    """Always predicts the commonest class of its training rows. Its probabilities are the class shares.

    >>> Baseline().fit([[1], [2], [3]], ["no", "no", "yes"]).predict([[3]]).tolist()
    ['no']
    """

    accepts_sparse = True

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Count the classes in y, (rows,), each row with its weight in `sample_weight`, (rows,)."""
        self._forget()
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        classes, codes = encode_classes(y)
        counts = np.bincount(codes, as_weights(sample_weight, len(codes)))
        self.classes_, self.prior_ = classes, counts / counts.sum()
        self._remember_columns(X, n_columns(X))
        return self

    def predict_proba(self, X: Data) -> Matrix:
        """The class shares, once for each row of X: (rows, classes)."""
        self._check_columns(X, n_columns(X))
        return np.tile(self.prior_, (n_rows(X), 1))

    def predict(self, X: Data) -> Labels:
        """The commonest class, once for each row of X: (rows,)."""
        self._check_columns(X, n_columns(X))
        return self.classes_[[self.prior_.argmax()]].repeat(n_rows(X))


class BaselineRegressor(Estimator):
    """Always predicts the mean of its training targets.

    >>> BaselineRegressor().fit([[1], [2]], [10, 20]).predict([[3]])
    array([15.])
    """

    accepts_sparse = True

    @property
    def kind(self) -> str:
        """It predicts numbers."""
        return "regressor"

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Average y, (rows,), each row with its weight in `sample_weight`, (rows,)."""
        self._forget()
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        targets = as_vector(y, "y")
        self.mean_ = float(np.average(targets, weights=as_weights(sample_weight, len(targets))))
        self._remember_columns(X, n_columns(X))
        return self

    def predict(self, X: Data) -> Vector:
        """The mean, once for each row of X: (rows,)."""
        self._check_columns(X, n_columns(X))
        return np.full(n_rows(X), self.mean_)
