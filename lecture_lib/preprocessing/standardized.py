"""Put every column on the same scale, so that no unit of measurement outweighs another."""

from __future__ import annotations

import numpy as np

from lecture_lib.estimator import Model
from lecture_lib.moments import class_moments, is_rounding, overall_variance
from lecture_lib.preprocessing.wrapper import Wrapper
from lecture_lib.validation import (
    Data,
    Indices,
    Label,
    Matrix,
    Rows,
    Vector,
    as_matrix,
    column_label,
    column_names,
    is_sparse,
)

SMALLEST = 1e-290  # smaller squares lose their digits


def column_moments(
    X: Rows, y: Indices, weights: Vector, names: list[Label] | None = None
) -> tuple[Vector, Matrix, Matrix, Vector]:
    """Each class's weight, means and variances, then each column's variance: 0 for a constant one.

    Rows of weight 0 are left out, and so is a class that has no others.
    """
    if not weights.all():
        X, y, weights = X[weights > 0], np.unique_inverse(y[weights > 0])[1], weights[weights > 0]
    sizes = np.bincount(y, weights).astype(float)
    with np.errstate(over="ignore", invalid="ignore"):
        means, variances = class_moments(X, y, weights / sizes[y])
        overall = overall_variance(means, variances, sizes / sizes.sum())
    beyond, level = ~np.isfinite(overall), abs(means).max(axis=0)
    if (tiny := np.flatnonzero((overall < SMALLEST) & (level < np.sqrt(SMALLEST)))).size:
        beyond[tiny[X[:, tiny].nonzero()[1]]] = True  # only a column of zeros is truly that small
    if beyond.any():
        column = column_label(names, int(beyond.argmax()))
        raise ValueError(f"The variance of {column} is beyond float64. Change the units.")
    return sizes, means, variances, np.where(is_rounding(np.sqrt(overall), level), 0.0, overall)


def mean_and_scale(X: Rows, weights: Vector, names: list[Label] | None = None) -> tuple[Vector, Vector]:
    """Each column's mean and standard deviation; for a constant column infinity, which divides it to 0.

    >>> mean_and_scale(np.array([[1.0, 0.1], [5.0, 0.1]]), np.ones(2))
    (array([3. , 0.1]), array([ 2., inf]))
    """
    _, means, _, variance = column_moments(X, np.zeros(len(weights), np.intp), weights, names)
    return means[0], np.where(variance > 0, np.sqrt(variance), np.inf)


class Standardized(Wrapper):
    """A model that sees each column with mean 0 and standard deviation 1, as learned in `fit`.

    A column that was constant in training teaches nothing, so it becomes 0: its `scale_` is infinite.
    A sparse matrix is scaled but not centred, and so stays sparse.
    After `fit`, `mean_` and `scale_` have shape (columns,).

    Args:
        model: The model that is given the standardized rows.

    >>> import lecture_lib as ll
    >>> model = ll.Standardized(ll.SVC()).fit([[1, 1000], [3, 5000]], ["a", "b"])
    >>> model.transform([[3, 3000]])
    array([[1., 0.]])
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        matrix = as_matrix(X, sparse=True)
        self.mean_, self.scale_ = mean_and_scale(matrix, weights, column_names(X))
        self.centred_ = not is_sparse(X)
        if self.centred_ and getattr(self.model, "features_are", None) == "counts":
            raise ValueError(
                f"{type(self).__name__} centres each column, which would make counts negative. "
                f"Give {self.model!r} the counts as they are."
            )
        return self._scaled(matrix)

    def _apply(self, X: Data) -> Data:
        return self._scaled(as_matrix(X, sparse=True))

    def _scaled(self, X: Rows) -> Rows:
        if isinstance(X, np.ndarray):
            # z = (x − mean) / standard deviation
            Z = X - (self.mean_ if self.centred_ else 0)
            return np.divide(Z, self.scale_, out=Z)
        if self.centred_:
            raise ValueError("X is sparse, but this model was centred on dense rows. Use X.toarray().")
        scaled = X.copy()
        scaled.data /= self.scale_.take(scaled.indices)
        return scaled
