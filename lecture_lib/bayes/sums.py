"""Sums over the features of each row, dense or sparse, and logs that allow for zeros."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.moments import blocks
from lecture_lib.validation import Matrix, is_sparse


def feature_sums(X: Any, terms: Matrix) -> Matrix:
    """Σⱼ xⱼ · terms[k, j], as classes by rows.

    >>> feature_sums(np.array([[1, 2]]), np.array([[1.0, 1.0], [0.0, 10.0]])).tolist()
    [[3.0], [20.0]]
    """
    if is_sparse(X):
        return np.array([X @ row for row in terms]) if len(terms) <= 3 else np.ascontiguousarray(terms @ X.T)
    if X.dtype == np.float64:
        return terms @ X.T
    total = np.empty((len(terms), len(X)))
    for rows, block in blocks(X):
        total[:, rows] = terms @ block.T
    return total


def squared_distances(X: Matrix, used: NDArray[np.bool_], means: Matrix, variances: Matrix) -> Matrix:
    """Σⱼ (xⱼ − μⱼ)² / σⱼ² over the `used` columns, as classes by rows."""
    # Expanding the square turns the work into matrix products. Its terms can be large and cancel, most of
    # all for the narrowest bell, so each column is measured from that bell's centre.
    origin = means[variances.argmin(axis=0), np.arange(means.shape[1])]
    centres, precisions = means - origin, 1 / variances
    # Another narrow bell far from there would still lose its digits, so its square is not expanded.
    far = centres**2 * precisions > 1e6
    direct = [(k, np.flatnonzero(far[k])) for k in np.flatnonzero(far.any(axis=1))]
    precisions[far] = 0
    slopes = -2 * centres * precisions
    total = np.empty((len(means), len(X)))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows, block in blocks(X):
            x = block if used.all() else block.compress(used, axis=1)
            z = x - origin
            total[:, rows] = slopes @ z.T
            total[:, rows] += precisions @ np.square(z, out=z).T
            for k, columns in direct:
                total[k, rows] += (x[:, columns] - means[k, columns]) ** 2 @ (1 / variances[k, columns])
    return total + (centres**2 * precisions).sum(axis=1, keepdims=True)


def first_true(flags: NDArray[np.bool_]) -> NDArray[Any]:
    """`flags.argmax(axis=0)`, which NumPy works out slowly for a few long rows."""
    countdown = np.arange(len(flags), 0, -1, dtype=np.int16)[:, None]
    return len(flags) - (flags * countdown).max(axis=0)


def log(probabilities: Matrix) -> Matrix:
    """The natural log, with log 0 = −∞ and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def finite_log(probabilities: Matrix) -> Matrix:
    """The natural log, with 0 for log 0. The caller deals with those zeros, since 0 · −∞ would be NaN."""
    return np.log(np.where(probabilities > 0, probabilities, 1))
