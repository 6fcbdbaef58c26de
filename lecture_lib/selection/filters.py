"""Filters: score each column on its own against y, and keep the best. A higher score is better."""

from __future__ import annotations

import inspect
from collections.abc import Callable

import numpy as np

from lecture_lib.bayes.categories import read_columns
from lecture_lib.estimator import Model
from lecture_lib.moments import blocks, class_sums
from lecture_lib.preprocessing.standardized import column_moments, mean_and_scale
from lecture_lib.selection.ranking import best_first
from lecture_lib.selection.selector import Selector
from lecture_lib.validation import (
    Data,
    Matrix,
    Vector,
    as_matrix,
    as_vector,
    as_weights,
    check_aligned,
    column_label,
    column_names,
    encode_classes,
    is_sparse,
    n_columns,
    quoted,
)

MAX_CATEGORIES = 256


def _ratio(top: Vector, bottom: Vector) -> Vector:
    """A constant column scores 0, and one that is constant only within each class scores infinity."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(top > 0, top / bottom, 0.0)


def _class_moments(X: Data, y: Data, sample_weight: Data | None) -> tuple[Vector, Matrix, Matrix]:
    """The size of each class, and its means (less the overall means) and variances."""
    check_aligned(X=X, y=y, sample_weight=sample_weight)
    matrix, codes = as_matrix(X, sparse=True, keep_type=True), encode_classes(y)[1]
    weights = as_weights(sample_weight, len(codes))
    sizes, means, variances, overall = column_moments(matrix, codes, weights, column_names(X))
    shifts = (means - means[0]) * (overall > 0)
    return sizes, shifts - sizes @ shifts / sizes.sum(), variances


def f_score(X: Data, y: Data, sample_weight: Data | None = None) -> Vector:
    """The F of analysis of variance: how far apart the class means are, beside the spread within classes.

    X has shape (rows, features), y and `sample_weight` (rows,), and the result (features,).

    >>> f_score([[1, 1], [3, 5], [5, 1], [7, 5]], [0, 0, 1, 1])
    array([8., 0.])
    """
    sizes, means, variances = _class_moments(X, y, sample_weight)
    # Weights below 1 say how much rows count beside each other, not how many there are.
    rows, classes = max(sizes.sum(), len(sizes) + 1), len(sizes)
    # F = (Σ nₖ (μₖ − μ)² / (K − 1)) / (Σ nₖ σₖ² / (n − K))
    return _ratio(sizes @ means**2 * (rows - classes), sizes @ variances * (classes - 1))


def signal_to_noise(X: Data, y: Data, sample_weight: Data | None = None) -> Vector:
    """The distance between two class means, over the sum of their standard deviations.

    X has shape (rows, features), y and `sample_weight` (rows,), and the result (features,).

    >>> signal_to_noise([[1, 1], [3, 5], [5, 1], [7, 5]], [0, 0, 1, 1])
    array([2., 0.])
    """
    sizes, means, variances = _class_moments(X, y, sample_weight)
    if len(sizes) != 2:
        raise ValueError(f"signal_to_noise compares two classes, but y has {len(sizes)}. Use f_score.")
    # |μ₊ − μ₋| / (σ₊ + σ₋)
    return _ratio(abs(means[1] - means[0]), np.sqrt(variances).sum(axis=0))


def correlation(X: Data, y: Data, sample_weight: Data | None = None) -> Vector:
    """The size of Pearson's correlation with a numeric y: the filter for regression.

    X has shape (rows, features), y and `sample_weight` (rows,), and the result (features,).

    >>> correlation([[3, 1], [2, 1], [1, 1]], [0.5, 1.5, 2.5]).round(6)
    array([1., 0.])
    """
    check_aligned(X=X, y=y, sample_weight=sample_weight)
    matrix, target = as_matrix(X, sparse=True), as_vector(y, "y")
    weights = as_weights(sample_weight, len(target))
    mean, scale = mean_and_scale(matrix, weights, column_names(X))
    target_mean, target_scale = mean_and_scale(target[:, None], weights, ["y"])
    z = weights / weights.sum() * (target - target_mean) / target_scale
    # |r| = |cov(x, y)| / (σₓ σᵧ)
    # Only a mean that is large beside the spread must be subtracted first, to keep the digits.
    if not isinstance(matrix, np.ndarray) or (abs(mean) < 1000 * scale).all():
        return abs(z @ matrix - z.sum() * mean) / scale
    return abs(sum(z[rows] @ (block - mean) for rows, block in blocks(matrix))) / scale


def mutual_information(X: Data, y: Data, sample_weight: Data | None = None) -> Vector:
    """The bits that each column of categories tells about the class. Sparse counts are read as presence.

    X has shape (rows, features), y and `sample_weight` (rows,), and the result (features,).

    >>> mutual_information([["sun", "hot"], ["sun", "cold"], ["rain", "hot"], ["rain", "cold"]], [1, 1, 0, 0])
    array([1., 0.])
    """
    check_aligned(X=X, y=y, sample_weight=sample_weight)
    classes, codes = encode_classes(y)
    weights = as_weights(sample_weight, len(codes))
    shares = weights / weights.sum()
    if is_sparse(X):
        present = class_sums(as_matrix(X, sparse=True).astype(bool).astype(float), codes, shares).T
        return _bits(np.stack([present, (np.bincount(codes, shares) - present).clip(0)], axis=1))
    names, bits = column_names(X), []
    for j, column in enumerate(read_columns(X, fractions=True)):
        if len(column.values) > min(MAX_CATEGORIES, max(10, len(codes) / 2)):
            raise ValueError(
                f"X, in {column_label(names, j)}, has {len(column.values)} distinct values "
                f"({quoted(column.values, 3)}), too many to count as categories. Cut it into a few bins, "
                "or use f_score."
            )
        bits.append(_bits(column.count_by_class(codes, len(classes), shares)))
    return np.array(bits)


def _bits(joint: Matrix) -> Vector:
    """From joint probabilities whose last two axes are value and class, in either order."""
    independent = joint.sum(axis=-1, keepdims=True) * joint.sum(axis=-2, keepdims=True)
    # I = Σ p(x, y) log₂(p(x, y) / (p(x) p(y)))
    ratio = np.divide(joint, independent, out=np.ones_like(joint), where=joint > 0)
    return (joint * np.log2(ratio)).sum(axis=(-2, -1)).clip(0)


FILTERS: dict[str, Callable[..., object]] = {
    score.__name__: score for score in (f_score, signal_to_noise, correlation, mutual_information)
}


class SelectBest(Selector):
    """A model that sees only the `keep` columns that score highest on its training rows.

    Args:
        model: The model to fit on the kept columns.
        keep: How many columns to keep.
        by: One of the filters here or its name, or your own function of (X, y) that scores each column.
            The default is `f_score`, and `correlation` for regression.

    Attributes:
        scores_: Each column's score, (features,).
        support_: True for each kept column, (features,). `selected_` has their names.

    >>> import lecture_lib as ll
    >>> SelectBest(ll.GaussianNB(), keep=1).fit([[1, 1], [5, 3], [1, 5], [5, 7]], [0, 0, 1, 1]).support_
    array([False,  True])
    """

    def __init__(self, model: Model, keep: int = 10, by: str | Callable[..., object] | None = None) -> None:
        self.model = model
        self.keep = keep
        self.by = by

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        by = self.by or ("correlation" if self.kind == "regressor" else "f_score")
        score = by if callable(by) else FILTERS.get(str(by))
        if score is None:
            raise ValueError(f"by must be a function or one of {quoted(FILTERS)}, but got {by!r}.")
        weighted = {} if (weights == 1).all() else {"sample_weight": weights}
        if weighted and "sample_weight" not in inspect.signature(score).parameters:
            raise ValueError("by has no argument sample_weight, so it cannot heed the weights. Give it one.")
        scores = score(X, y, **weighted)
        # scikit-learn's filters return their p-values too.
        if isinstance(scores, tuple) and np.ndim(scores) == 2:
            scores = scores[0]
        self.scores_ = np.asarray(scores, dtype=float)
        self.needs_numbers_ = score in (f_score, signal_to_noise, correlation)
        if self.scores_.shape != (n_columns(X),):
            raise ValueError(
                f"by must return one score for each of {n_columns(X)} columns, but returned shape "
                f"{self.scores_.shape}."
            )
        if np.isnan(self.scores_).all():
            raise ValueError("by scored every column as NaN, so none is best. Use another filter.")
        self.ranking_ = best_first(self.scores_).argsort() + 1
        self.support_ = self.ranking_ <= self._checked_keep(len(self.scores_))
        return self._kept_columns(X)

    def _apply(self, X: Data) -> Data:
        if self.needs_numbers_:  # a missing value is refused as in fit, even in a column that is dropped
            as_matrix(X, sparse=True, keep_type=True)
        return self._kept_columns(X)
