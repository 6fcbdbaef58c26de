"""Products of many probabilities, as sums of logs."""

import numpy as np

from lecture_lib.moments import blocks
from lecture_lib.validation import Matrix, Rows

FEW_CLASSES = 3  # up to here, SciPy multiplies a sparse matrix sooner by one vector at a time


def log_product(X: Rows, p: Matrix, q: Matrix) -> Matrix:
    """Σⱼ xⱼ · log pⱼ + (1 − xⱼ) · log qⱼ, of shape (classes, rows). p and q are (classes, features).

    >>> np.exp(log_product(np.array([[1, 0], [0, 0]]), np.array([[0.25, 0]]), np.array([[0.75, 1]])))
    array([[0.25, 0.75]])
    """
    # 0 · log 0 would be NaN, so the zeros are left out at first. Then each one that occurs gives −∞.
    total = _sums(X, np.log(np.where(p > 0, p, 1)), np.log(np.where(q > 0, q, 1)))
    if not (p.all() and q.all()):
        total[_sums(X, 1.0 * (p == 0), 1.0 * (q == 0)) > 0] = -np.inf
    return total


def _sums(X: Rows, a: Matrix, b: Matrix) -> Matrix:
    """Σ x·a + (1 − x)·b, as Σ x·(a − b) + Σ b, which skips the zeros of a sparse X."""
    terms = a - b
    if isinstance(X, np.ndarray):
        sums = np.hstack([terms @ block.T for _, block in blocks(X)])
    else:
        sums = np.array([X @ own for own in terms] if len(terms) <= FEW_CLASSES else terms @ X.T, order="C")
    return sums + b.sum(axis=1, keepdims=True)


def log(probabilities: Matrix) -> Matrix:
    """The natural log, with log 0 = −∞ and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
