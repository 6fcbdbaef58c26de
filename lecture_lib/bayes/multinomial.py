"""Naive Bayes for counts: a document is a series of words, each drawn from its class's vocabulary."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import numpy as np

from lecture_lib.bayes.base import NaiveBayes
from lecture_lib.bayes.factor import Factor, Factors
from lecture_lib.bayes.prior import ClassPrior
from lecture_lib.bayes.sums import log, log_product
from lecture_lib.moments import class_sums
from lecture_lib.validation import Data, Matrix, Rows, as_counts, check_number, dense, quoted


class MultinomialNB(NaiveBayes[Rows]):
    """Naive Bayes for word counts, dense or sparse.

    Args:
        alpha: Added to every count: 1 is Laplace smoothing, and 0 is none.
        class_prior: None for the classes' shares of the training rows, "uniform", or a dict of probabilities.

    Attributes:
        feature_counts_: How often each class used each word, (classes, words).
        likelihoods_: P(word | class), (classes, words).

    >>> MultinomialNB().fit([[3, 1], [1, 3]], ["a", "b"]).predict_proba([[2, 0]]).round(2)
    array([[0.8, 0.2]])
    """

    features_are = "counts"
    accepts_sparse = True

    def __init__(self, alpha: float = 1.0, class_prior: ClassPrior = None) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Estimate P(word | class) from X (rows, features), labels y (rows,) and weights (rows,)."""
        counts, codes, weights = self._fit_prior(X, y, sample_weight)
        self.feature_counts_ = class_sums(counts, codes, weights)
        self.smoothed_ = self.feature_counts_ + check_number("alpha", self.alpha, zero=True)
        totals = self.smoothed_.sum(axis=1, keepdims=True)
        if not np.isfinite(totals).all():
            raise ValueError("The counts add up to more than float64 holds. Scale them down.")
        if not totals.all():
            raise ValueError(
                f"Every count in class {quoted(self.classes_[totals[:, 0] == 0])} is zero, so its "
                "likelihoods are 0/0. Smooth the counts, with alpha=1."
            )
        # P(word | class) = (its count + α) / (the count of all words + α · size of the vocabulary)
        self.likelihoods_ = self.smoothed_ / totals
        self._remember_columns(X, counts.shape[1])
        return self

    def _log_likelihood(self, X: Rows) -> Matrix:
        # Σⱼ xⱼ · log P(word j | class). An absent word is a factor of 1.
        return log_product(X, self.likelihoods_, np.ones((1, 1)))

    def _as_features(self, X: Data) -> Rows:
        return as_counts(X)

    # The rest is for explanations and tables.

    def _factors(self, X: Rows) -> Factors:
        x = dense(X)[0]
        logs = x * log(np.where(x > 0, self.likelihoods_, 1))
        return Factors(logs, np.flatnonzero(x), lambda j: self._factor(j, float(x[j])))

    def _factor(self, column: int, count: float) -> Factor:
        return Factor.ratio(self._name(column), self.smoothed_[:, column], self.smoothed_.sum(axis=1), count)

    def _lines(self, column: int) -> Iterator[list[str]]:
        yield self._factor(column, 1).line()
