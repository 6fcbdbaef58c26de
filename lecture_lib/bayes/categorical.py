"""Naive Bayes for categories: the likelihoods are tables of counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import numpy as np

from lecture_lib.bayes.base import NaiveBayes
from lecture_lib.bayes.categories import Column, locate, read_columns
from lecture_lib.bayes.factor import Factor, Factors
from lecture_lib.bayes.prior import ClassPrior
from lecture_lib.bayes.sums import log
from lecture_lib.validation import Data, Label, Matrix, check_number, column_label


class CategoricalNB(NaiveBayes[list[Column]]):
    """Naive Bayes for columns of text or whole-number codes.

    Args:
        alpha: Added to every count: 1 is Laplace smoothing, and 0 is none.
        unknown: What to do with a category that `fit` never saw: "raise" an error, or leave that feature
            out of the product and "warn" of it, or "ignore" it.
        class_prior: None for the classes' shares of the training rows, "uniform", or a dict of probabilities.

    Attributes:
        categories_: For each column, its sorted values.
        feature_counts_: For each column, how often each class had each value, (classes, values).
        likelihoods_: For each column, P(value | class), (classes, values).

    >>> CategoricalNB().fit([["sun"], ["sun"], ["rain"]], ["go", "go", "stay"]).predict([["rain"]]).tolist()
    ['stay']
    """

    features_are = "categories"

    def __init__(self, alpha: float = 1.0, unknown: str = "raise", class_prior: ClassPrior = None) -> None:
        self.alpha = alpha
        self.unknown = unknown
        self.class_prior = class_prior

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Estimate P(value | class) from X (rows, features), labels y (rows,) and weights (rows,)."""
        columns, codes, weights = self._fit_prior(X, y, sample_weight)
        alpha = check_number("alpha", self.alpha, zero=True)
        self.categories_ = [column.values for column in columns]
        self.feature_counts_ = [
            column.count_by_class(codes, len(self.classes_), weights) for column in columns
        ]
        self.smoothed_ = [counts + alpha for counts in self.feature_counts_]
        # P(value | class) = (its count + α) / (rows of the class + α · number of values)
        self.likelihoods_ = [counts / counts.sum(axis=1, keepdims=True) for counts in self.smoothed_]
        self._remember_columns(X, len(columns))
        return self

    def _log_likelihood(self, X: list[Column]) -> Matrix:
        # Σⱼ log P(xⱼ | class)
        total = np.zeros((len(X[0].codes), len(self.classes_)))
        for j, column in enumerate(X):
            total += self._look_up(j, column.values).T.take(column.codes, axis=0)
        return np.ascontiguousarray(total.T)

    def _look_up(self, j: int, values: list[Label]) -> Matrix:
        """log P(value | class) for some values of column j. An ignored value is a factor of 1."""
        if values == self.categories_[j]:
            return log(self.likelihoods_[j])
        places = locate(values, self.categories_[j], column_label(self.columns_, j), self.unknown)
        return log(np.where(places < 0, 1, self.likelihoods_[j][:, places]))

    def _as_features(self, X: Data) -> list[Column]:
        if self.unknown not in ("raise", "warn", "ignore"):
            raise ValueError(f'unknown must be "raise", "warn" or "ignore", but got {self.unknown!r}.')
        return read_columns(X)

    # The rest is for explanations and tables.

    def _factors(self, X: list[Column]) -> Factors:
        logs = np.hstack([self._look_up(j, column.values) for j, column in enumerate(X)])
        return Factors(logs, np.arange(len(X)), lambda j: self._factor(j, X[j].values[0]))

    def _factor(self, column: int, value: Label) -> Factor:
        label, known, counts = (
            f"{self._name(column)} = {value}",
            self.categories_[column],
            self.smoothed_[column],
        )
        if value not in known:
            return Factor(f"{label} (ignored)", np.zeros(len(counts)))
        return Factor.ratio(label, counts[:, known.index(value)], counts.sum(axis=1))

    def _lines(self, column: int) -> Iterator[list[str]]:
        for value in self.categories_[column]:
            yield self._factor(column, value).line()
