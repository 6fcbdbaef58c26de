"""Naive Bayes for measurements: in each class, each feature has a normal distribution."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import numpy as np

from lecture_lib.bayes.base import NaiveBayes
from lecture_lib.bayes.factor import Factor, Factors
from lecture_lib.bayes.prior import ClassPrior
from lecture_lib.markup import number
from lecture_lib.moments import blocks, is_rounding, overall_variance
from lecture_lib.validation import Data, Mask, Matrix, Vector, as_matrix, check_number, quoted, warn

ZERO_VARIANCE_FLOOR = 1e-9  # what replaces a variance of 0, as a share of the column's variance
MIN_FLOOR, MAX_FLOOR = 1e-290, 1e290  # beyond these, the density would overflow or underflow


def mean_and_variance(X: Matrix, weights: Vector) -> tuple[Vector, Vector]:
    """The maximum-likelihood μ and σ² of each column of X. Weights are usually 1.

    >>> mean_and_variance(np.array([[1, 7], [5, 7]]), np.ones(2))
    (array([3., 7.]), array([4., 0.]))
    """
    n = weights.sum()
    # Measuring from the first row keeps a constant column's variance at exactly 0.
    first = X[0].astype(float)
    # μ = Σ x / n
    mean = first + weights @ (X - first) / n
    # σ² = Σ (x − μ)² / n
    variance = weights @ (X - mean) ** 2 / n
    return mean, variance


def normal_log_density(x: Matrix, mean: Vector, variance: Vector) -> Matrix:
    """Σⱼ log N(xⱼ; μⱼ, σⱼ²). The features j run along the last axis of x.

    >>> np.exp(normal_log_density(np.array([[0.0], [1.0]]), np.zeros(1), np.ones(1))).round(4)
    array([0.3989, 0.242 ])
    """
    # log N(x; μ, σ²) = −½ · (log 2πσ² + (x − μ)² / σ²). The product @ sums over j.
    return -0.5 * (np.log(2 * np.pi * variance).sum() + (x - mean) ** 2 @ (1 / variance))


class GaussianNB(NaiveBayes[Matrix]):
    """Naive Bayes with normal likelihoods. Neither the units of a column nor its origin change anything.

    Args:
        variance_floor: No class's variance falls below this share of the column's own variance.
            Without it, only a variance of 0 is replaced, with a warning.
        class_prior: None for the classes' shares of the training rows, "uniform", or a dict of probabilities.

    Attributes:
        means_: μ, (classes, features).
        variances_: σ², (classes, features).
        used_: False for a constant column, which is left out of the product, (features,).

    >>> GaussianNB().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"]).predict_proba([[3]])
    array([[0.5, 0.5]])
    """

    features_are = "measurements"
    likelihood_caption = "Mean ± standard deviation in each class"
    when_impossible = "Its values are too far from the training data for float64: check their units."

    def __init__(self, variance_floor: float | None = None, class_prior: ClassPrior = None) -> None:
        self.variance_floor = variance_floor
        self.class_prior = class_prior

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Estimate each μ and σ² from X (rows, features), labels y (rows,) and weights (rows,)."""
        values, codes, weights = self._fit_prior(X, y, sample_weight)
        means, variances = np.empty((2, len(self.classes_), values.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):  # an overflow is reported by its column
            for k in range(len(self.classes_)):
                rows = np.flatnonzero(codes == k)
                means[k], variances[k] = mean_and_variance(values.take(rows, axis=0), weights[rows])
            # A constant column has the same mean in every class, and no variance in any.
            spread = np.maximum(np.ptp(means, axis=0), np.sqrt(variances).max(axis=0))
            self.means_, self.used_ = means, ~is_rounding(spread, abs(means).min(axis=0))
            self.variances_ = self._positive_variances(variances, has_one_row=np.bincount(codes) == 1)
        self._remember_columns(X, values.shape[1])
        return self

    @np.errstate(over="ignore")  # a density too small for float64 is reported by its row
    def _log_likelihood(self, X: Matrix) -> Matrix:
        means, variances = (array.compress(self.used_, axis=1) for array in (self.means_, self.variances_))
        log_likelihood = np.empty((len(means), len(X)))
        for rows, x in blocks(X):  # a few hundred rows at a time, which is quicker than all at once
            x = x if self.used_.all() else x.compress(self.used_, axis=1)  # a quicker x[:, used]
            x = np.asfortranarray(x) if len(x) > 4 * x.shape[1] else x  # NumPy is slow along short rows
            for k in range(len(means)):
                log_likelihood[k, rows] = normal_log_density(x, means[k], variances[k])
        return log_likelihood

    def _as_features(self, X: Data) -> Matrix:
        return as_matrix(X, keep_type=True)

    def _positive_variances(self, variances: Matrix, has_one_row: Mask) -> Matrix:
        """The density divides by σ², so replace each variance of 0, and warn of it.

        On ordinary data, and with no `variance_floor`, the variances come back unchanged.
        """
        share = ZERO_VARIANCE_FLOOR if self.variance_floor is None else self.variance_floor
        column_variances = overall_variance(
            self.means_, variances, self.class_counts_ / self.class_counts_.sum()
        )
        floor = check_number("variance_floor", share) * column_variances
        if (out_of_range := self.used_ & ~((floor > MIN_FLOOR) & (floor < MAX_FLOOR))).any():
            raise ValueError(
                f"The variance of {self._describe_columns(out_of_range)} is beyond float64. Change the units."
            )
        if not self.used_.all():
            constant = self._describe_columns(~self.used_)
            warn(f"X is constant in {constant}, which says nothing of the class and is left out.")
        if has_one_row.any() and self.used_.any():
            warn(
                f"Class {quoted(self.classes_[has_one_row])} has a single row, which gives no variance. "
                "It takes the pooled variance of the other classes."
            )
            # The mean of their variances, weighted by their sizes
            others = self.class_counts_ * ~has_one_row
            variances[has_one_row] = others @ variances / others.sum() if others.any() else column_variances
        if self.variance_floor is not None:
            return np.maximum(variances, floor)
        is_zero = self.used_ & is_rounding(np.sqrt(variances), self.means_)
        if is_zero.any():
            columns = self._describe_columns(np.logical_or.reduce(is_zero))
            warn(
                f"Class {quoted(self.classes_[is_zero.any(axis=1)])} has zero variance in "
                f"{columns}, so any other value there all but rules it out. "
                "Raise variance_floor, to 0.01 say, or use BernoulliNB or CategoricalNB."
            )
        return np.where(is_zero, np.maximum(variances, floor), variances)

    def _describe_columns(self, mask: Mask) -> str:
        names = [self.columns_[column] if self.columns_ else column for column in np.flatnonzero(mask)]
        return f"column{'s' * (len(names) > 1)} {quoted(names, 5)}"

    # The rest is for explanations and tables.

    def _factors(self, X: Matrix) -> Factors:
        x, used, logs = X[0], self.used_, np.zeros_like(self.means_)
        sd = np.sqrt(self.variances_[:, used])
        z = (x[used] - self.means_[:, used]) / sd
        # N(x; μ, σ²) = N(z; 0, 1) / σ. On a new last axis, each feature is alone in its sum.
        logs[:, used] = normal_log_density(z[..., None], np.zeros(1), np.ones(1)) - np.log(sd)
        return Factors(
            logs, np.arange(len(x)), lambda j: Factor(f"{self._name(j)} = {number(float(x[j]))}", logs[:, j])
        )

    def _lines(self, column: int) -> Iterator[list[str]]:
        normals = zip(self.means_[:, column], np.sqrt(self.variances_[:, column]))
        cells = [f"{number(mean if abs(mean) > 1e-9 * sd else 0)} ± {number(sd)}" for mean, sd in normals]
        yield [self._name(column), *cells]
