"""Finding the rows that repeat an earlier row."""

import numpy as np

from lecture_lib.validation import Indices, Rows, is_sparse


def first_occurrences(X: Rows) -> Indices:
    """For each row, the number of the first row equal to it.

    >>> first_occurrences(np.array([[1.0, 2.0], [2.0, 1.0], [1.0, 2.0]]))
    array([0, 1, 0])
    """
    # Equal rows have equal projections, and then a comparison settles it. BLAS may round equal rows unalike.
    direction = np.sqrt(np.arange(2.0, X.shape[1] + 2) + np.pi)
    keys = X @ direction if is_sparse(X) else np.einsum("ij,j->i", X, direction)
    originals = np.arange(len(keys))
    if np.diff(np.sort(keys)).all():
        return originals
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    later = np.flatnonzero(first[group] != originals)
    different = (X[later] - X[first[group[later]]]).nonzero()[0]
    equal = np.delete(later, different)
    originals[equal] = first[group[equal]]
    return originals
