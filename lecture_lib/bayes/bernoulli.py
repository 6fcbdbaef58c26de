"""Naive Bayes for features that are on or off, where absence is evidence too."""

import math
from collections.abc import Iterator
from numbers import Real
from typing import Self

import numpy as np

from lecture_lib.bayes.base import NaiveBayes
from lecture_lib.bayes.factor import Factor, Factors
from lecture_lib.bayes.prior import ClassPrior
from lecture_lib.bayes.sums import log, log_product
from lecture_lib.moments import class_sums
from lecture_lib.validation import (
    Data,
    Matrix,
    Rows,
    as_matrix,
    check_number,
    column_names,
    dense,
    first_cell,
    stored,
)

MANY_FEATURES = 100  # past this, an explanation names only the features that are on


class BernoulliNB(NaiveBayes[Rows]):
    """Naive Bayes for 0/1 features, dense or sparse.

    Args:
        alpha: Added to every count: 1 is Laplace smoothing, and 0 is none.
        threshold: Values above it count as 1, and the others as 0. Without it, X must hold only 0 and 1.
        class_prior: None for the classes' shares of the training rows, "uniform", or a dict of probabilities.

    Attributes:
        feature_counts_: In how many rows of each class each feature is 1, (classes, features).
        likelihoods_: P(xⱼ = 1 | class), (classes, features).

    >>> BernoulliNB(threshold=127).fit([[3, 250], [245, 2]], ["a", "b"]).predict([[0, 200]]).tolist()
    ['a']
    """

    features_are = "bits"
    accepts_sparse = True
    likelihood_caption = "P(feature = 1 | class)"

    def __init__(
        self, alpha: float = 1.0, threshold: float | None = None, class_prior: ClassPrior = None
    ) -> None:
        self.alpha = alpha
        self.threshold = threshold
        self.class_prior = class_prior

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Estimate P(xⱼ = 1 | class) from X (rows, features), labels y (rows,) and weights (rows,)."""
        bits, codes, weights = self._fit_prior(X, y, sample_weight)
        alpha, rows = check_number("alpha", self.alpha, zero=True), self.class_counts_[:, None]
        on = self.feature_counts_ = class_sums(bits, codes, weights)
        off = np.where(rows - on > 1e-12 * rows, rows - on, 0)  # weights can leave a rounding error for 0
        self.smoothed_ = np.array([off + alpha, on + alpha])
        # P(xⱼ = 1 | class) = (rows where it is on + α) / (rows + 2α)
        self.likelihoods_ = (on + alpha) / (on + off + 2 * alpha)
        self._remember_columns(X, on.shape[1])
        return self

    def _log_likelihood(self, X: Rows) -> Matrix:
        q, p = self.smoothed_ / self.smoothed_.sum(axis=0)  # q = 1 − p
        # Σⱼ xⱼ · log pⱼ + (1 − xⱼ) · log qⱼ
        return log_product(X, p, q)

    def _as_features(self, X: Data) -> Rows:
        matrix = as_matrix(X, sparse=True, keep_type=True)
        if self.threshold is not None:
            return above(matrix, self.threshold)
        is_on = stored(matrix) == 1
        if np.count_nonzero(is_on) != np.count_nonzero(stored(matrix) != 0):
            cell = first_cell(matrix, stored(matrix) != is_on, column_names(X))
            raise ValueError(
                f"X has non-binary values, such as {cell}. Say which values count as 1: "
                "threshold=127 for grey levels, or threshold=0 for word counts."
            )
        return matrix

    # The rest is for explanations and tables.

    def _factors(self, X: Rows) -> Factors:
        x, (q, p) = dense(X)[0].astype(int), self.smoothed_ / self.smoothed_.sum(axis=0)
        listed = np.flatnonzero(x) if len(x) > MANY_FEATURES else np.arange(len(x))
        return Factors(log(np.where(x, p, q)), listed, lambda j: self._factor(j, x[j]))

    def _factor(self, column: int, bit: int) -> Factor:
        counts = self.smoothed_[:, :, column]
        return Factor.ratio(f"{self._name(column)} = {bit}", counts[bit], counts.sum(axis=0))

    def _lines(self, column: int) -> Iterator[list[str]]:
        yield self._factor(column, 1).line()


def above(X: Rows, threshold: float) -> Rows:
    """1 where a value exceeds the threshold, and 0 elsewhere."""
    if isinstance(threshold, bool) or not isinstance(threshold, Real) or not math.isfinite(threshold):
        raise ValueError(f"threshold must be a finite number or None, but got {threshold!r}.")
    if isinstance(X, np.ndarray):
        # Comparing whole numbers with a whole number is quicker, and the same.
        return (math.floor(threshold) if X.dtype.kind in "iu" else np.float64(threshold)) < X
    if threshold < 0:
        raise ValueError(f"threshold={threshold} would turn every zero of a sparse X into 1. Use 0 or more.")
    return type(X)((1.0 * (X.data > threshold), X.indices, X.indptr), shape=X.shape)
