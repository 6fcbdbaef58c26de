"""The design matrix: X with a last column of ones, whose weight is the intercept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_lib.validation import Indices, Matrix, Rows, Vector, dense


@dataclass(frozen=True)
class Design:
    """A = [X, 1]. The ones are never stored, since that would copy X."""

    X: Rows

    def scores(self, W: Matrix) -> Matrix:
        """W Aᵀ: w·x + b, of shape (outputs, rows)."""
        return np.add(W[:, :-1] @ self.X.T, W[:, -1:], order="C")

    def sums(self, weights: Matrix) -> Matrix:
        """weights · A: a weighted sum of the rows for each output, of shape (outputs, columns)."""
        return np.column_stack([np.ascontiguousarray(weights @ self.X), weights.sum(axis=1)])

    def gram(self, rows: Indices, columns: Indices, weights: Vector) -> Matrix:
        """Aᵀ diag(weights) A, for some rows and columns of A. The last column must be that of the ones."""
        X = self.X[rows]
        if len(columns) <= X.shape[1]:
            X = X[:, columns[:-1]]
        gram = np.empty((len(columns), len(columns)))
        gram[-1] = gram[:, -1] = np.append(weights @ X, weights.sum())
        if isinstance(X, np.ndarray):
            X *= np.sqrt(weights)[:, None]
        else:
            X.data *= np.sqrt(weights).repeat(np.diff(X.indptr))
        gram[:-1, :-1] = dense(X.T @ X)
        return gram

    @cached_property
    def means(self) -> Vector:
        """The mean of each column of X, and 0 for the ones, which must not be centred."""
        return np.append(np.ones(self.X.shape[0]) @ self.X, 0) / self.X.shape[0]

    @cached_property
    def variances(self) -> Vector:
        """The mean square of each column about its entry in `means`."""
        X = self.X
        squares = (
            np.einsum("ij,ij->j", X, X)
            if isinstance(X, np.ndarray)
            else np.bincount(X.indices, X.data**2, X.shape[1])
        )
        mean_squares = np.append(squares / X.shape[0], 1)
        return np.maximum(mean_squares - self.means**2, 1e-14 * mean_squares)  # never below 0 by rounding

    @cached_property
    def sizes(self) -> Vector:
        """The largest absolute value in each column of A, or 1 if that is 0."""
        X = self.X
        largest = abs(X).max(axis=0) if isinstance(X, np.ndarray) else abs(X).max(axis=0).toarray()
        sizes = np.append(largest, 1)
        return np.where(sizes > 1e-150, sizes, 1)
