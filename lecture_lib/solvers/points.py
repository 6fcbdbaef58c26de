"""Operations on a matrix of points that work alike on dense and sparse ones, and keep sparse ones sparse."""

import numpy as np

from lecture_lib.kernels import squared_norms
from lecture_lib.solvers.threads import spans
from lecture_lib.validation import MAX_DENSE_CELLS, Indices, Matrix, Rows, Vector, is_sparse

SPARSE_SHARE = 1 / 8  # a fuller matrix gains nothing from being stored sparse


def dense_if_full(X: Rows) -> Rows:
    """A sparse matrix that is mostly not zeros, as an array; anything else as it is."""
    if not is_sparse(X):
        return X
    cells = X.shape[0] * X.shape[1]
    return X.toarray() if SPARSE_SHARE * cells <= X.nnz and cells <= MAX_DENSE_CELLS / 10 else X


def sparse_if_mostly_zero(X: Rows) -> Rows:
    """A large array that is mostly zeros, as a sparse matrix; anything else as it is."""
    if is_sparse(X) or X.size < 400_000 or np.mean(X[:: len(X) // 64 + 1] != 0) >= SPARSE_SHARE:
        return X
    from scipy.sparse import csr_array

    # Several times quicker than csr_array(X).
    cells = np.flatnonzero(X != 0)
    starts = cells.searchsorted(np.arange(len(X) + 1) * X.shape[1])
    return csr_array((X.take(cells), cells % X.shape[1], starts), shape=X.shape)


def sum_by(groups: Indices, values: Vector, count: int = 0) -> Vector:
    """The total of the values in each of at least `count` groups."""
    return np.bincount(groups, values, count).astype(float, copy=False)


def largest(values: Vector, count: int) -> Indices:
    """The positions of the `count` largest values, in no order."""
    if count >= len(values):
        return np.arange(len(values))
    return values.argpartition(-count)[-count:]


def column_rms(X: Rows) -> Vector:
    """The root mean square of each column."""
    squares = (
        sum_by(X.indices.astype(np.intp), X.data**2, X.shape[1])
        if is_sparse(X)
        else np.einsum("ij,ij->j", X, X)
    )
    return np.sqrt(squares / X.shape[0])


def dense_rows(X: Rows, rows: Indices) -> Matrix:
    """X[rows] as an array. For a few sparse rows, SciPy's own indexing takes five times as long."""
    if not is_sparse(X):
        return X.take(rows, axis=0)
    if len(rows) > 400:
        return X[rows].toarray()
    counts = X.indptr[rows + 1] - X.indptr[rows]
    entries = (X.indptr[rows + 1] - counts.cumsum()).repeat(counts) + np.arange(counts.sum())
    dense = np.zeros((len(rows), X.shape[1]))
    dense[np.arange(len(rows)).repeat(counts), X.indices[entries]] = X.data[entries]
    return dense


def centre_of(X: Rows) -> Vector:
    """The column means; for sparse X, only of columns that are mostly filled, so that it stays sparse."""
    mean = np.ones(X.shape[0]) @ X / X.shape[0]
    if is_sparse(X):
        mean[np.bincount(X.indices, minlength=X.shape[1]) <= 0.9 * X.shape[0]] = 0
    return mean


def centred(X: Rows, centre: Vector) -> Rows:
    """X − centre. A sparse X grows only in the columns where the centre is not 0."""
    if not is_sparse(X):
        return X - centre
    from scipy.sparse import csr_array

    return X - csr_array(np.ones((X.shape[0], 1))) @ csr_array(centre[None]) if centre.any() else X


def squared_offsets(X: Rows, weights: Vector) -> Vector:
    """Each row's squared distance from the weighted mean.

    >>> squared_offsets(np.array([[0.0], [4.0]]), np.array([3.0, 1.0]))
    array([1., 9.])
    """
    share = weights / weights.sum()
    if is_sparse(X):
        X = centred(X, centre_of(X))
        mean = share @ X
        return squared_norms(X) - 2 * (X @ mean) + mean @ mean
    mean = share @ X
    pieces = spans(len(X), 64 + 50_000 // X.shape[1])
    offsets = np.concatenate([squared_norms(X[span] - mean) for span in pieces])
    # If all rows are equal, what is left is the rounding of the mean.
    counted = offsets[weights > 0]
    return np.zeros(len(X)) if np.ptp(counted) == 0 and not np.ptp(X[weights > 0], axis=0).any() else offsets


def used_columns(X: Rows) -> tuple[Rows, Indices]:
    """A sparse X without its empty columns, and the numbers of those that are left."""
    if not is_sparse(X) or not X.nnz:
        return X, np.arange(X.shape[1])
    columns, renumbered = np.unique(X.indices, return_inverse=True)
    return type(X)((X.data, renumbered, X.indptr), shape=(X.shape[0], len(columns))), columns.astype(np.intp)
