"""Sums, means and variances of columns, over dense or sparse rows of any numeric type.

Dense rows are turned into float64 a block at a time: pixels cannot wrap round, the data is never copied
whole, and each block stays in the processor's cache.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.validation import Indices, Mask, Matrix, Rows, Vector, check_dense_size

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCK_CELLS = 40_000
ROUNDING = 1e-14  # values that differ by less than this share of their size differ only by rounding


def blocks(X: Matrix) -> Iterator[tuple[slice, Matrix]]:
    """Consecutive blocks of dense rows, as float64, each with the slice of X that it is."""
    step = min(max(BLOCK_CELLS // max(X.shape[1], 1), 32), 4096)
    for start in range(0, len(X), step):
        rows = slice(start, start + step)
        yield rows, X[rows].astype(np.float64, copy=False)


def class_sums(X: Rows, y: Indices, weights: Vector) -> Matrix:
    """The weighted sum of each class's rows.

    >>> class_sums(np.array([[1, 2], [3, 4], [5, 6]]), np.array([0, 1, 0]), np.ones(3))
    array([[6., 8.],
           [3., 4.]])
    """
    classes = np.arange(y.max() + 1)[:, None]
    check_dense_size(len(classes), X.shape[1], "The table of classes by columns")
    if not isinstance(X, np.ndarray):
        return _sparse_sums(X, y, weights, len(classes))
    if len(classes) > 4 and X.size > 25 * BLOCK_CELLS and X.dtype == np.float64 and X.flags.c_contiguous:
        from scipy.sparse import csc_array

        # Each row is added once, where a dense product would visit it for every class.
        return np.asarray(csc_array((weights, y, np.arange(len(y) + 1))) @ X)
    total = np.zeros((len(classes), X.shape[1]))
    for rows, block in blocks(X):
        total += ((y[rows] == classes) * weights[rows]) @ block
    return total


def _sparse_sums(X: "csr_array", y: Indices, weights: Vector, classes: int) -> Matrix:
    if classes <= 2:
        return np.array([((y == k) * weights) @ X for k in range(classes)])
    # Give each class its own copy of the columns; then one product sums them all.
    columns = np.repeat((y * X.shape[1]).astype(X.indices.dtype), np.diff(X.indptr))
    columns += X.indices
    widened = type(X)((X.data, columns, X.indptr), (len(y), classes * X.shape[1]))
    return (weights @ widened).reshape(classes, -1)


def class_moments(X: Rows, y: Indices, weights: Vector) -> tuple[Matrix, Matrix]:
    """Each class's weighted mean and variance, in one pass.

    >>> class_moments(np.array([[1], [7], [5]]), np.array([0, 1, 0]), np.ones(3))
    (array([[3.],
           [7.]]), array([[4.],
           [0.]]))
    """
    return _dense_moments(X, y, weights) if isinstance(X, np.ndarray) else _sparse_moments(X, y, weights)


def overall_variance(means: Matrix, variances: Matrix, shares: Vector) -> Vector:
    """Each column's variance over all rows: that within the classes, plus that between them."""
    shifts = means - means[0]  # so that equal means give exactly 0
    return shares @ (variances + (shifts - shares @ shifts) ** 2)


def is_rounding(spread: Matrix, mean: Matrix) -> Mask:
    """Whether values with this standard deviation are equal but for rounding, as 0.3 and 0.1 + 0.2 are."""
    # Whole numbers up to 2⁵³, such as timestamps, are stored exactly, and can really differ in their last
    # digit. If a few of them do, their standard deviation is well above 0.001.
    may_be_whole_numbers = (spread > 1e-3) & (abs(mean) <= 2.0**53)
    return (spread <= ROUNDING * abs(mean)) & ~may_be_whole_numbers


def _sparse_moments(X: "csr_array", y: Indices, weights: Vector) -> tuple[Matrix, Matrix]:
    n, squares = np.bincount(y, weights)[:, None], type(X)((X.data**2, X.indices, X.indptr), X.shape)
    means = class_sums(X, y, weights) / n
    variances = class_sums(squares, y, weights) / n - means**2
    # That difference loses digits only where a class has almost no zeros, so there dense rows cost little.
    cancelled = variances < 1e-3 * means**2
    for k in np.flatnonzero(cancelled.any(axis=1)):
        rows, columns = y == k, cancelled[k]
        full = X[rows][:, columns].toarray()
        means[k, columns], variances[k, columns] = _dense_moments(full, y[rows] - k, weights[rows])
    return means, variances


def _dense_moments(X: Matrix, y: Indices, weights: Vector) -> tuple[Matrix, Matrix]:
    classes = np.arange(y.max() + 1)[:, None]
    # Each class is measured from its heaviest row. Then a large offset costs no digits, and a constant
    # column gives exactly 0.
    origins = X[[np.argmax((y == k) * weights) for k in classes]].astype(np.float64)
    first, second = np.zeros((2, *origins.shape))
    for rows, block in blocks(X):
        members, d = (y[rows] == classes) * weights[rows], origins.take(y[rows], axis=0)
        first += members @ np.subtract(block, d, out=d)
        second += members @ np.square(d, out=d)
    n = np.bincount(y, weights)[:, None]
    # μ = origin + E[d], and σ² = E[d²] − E[d]², where d = x − origin
    return origins + first / n, second / n - (first / n) ** 2
