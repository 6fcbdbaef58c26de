"""Kernels: each compares every row of A with every row of B, and returns the matrix of results.

The classes hold the formulas, and are what a fit calls. The functions below them check their arguments first.
They take arrays, lists, tables and sparse matrices, and always compute in float64.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lecture_lib.validation import Data, Matrix, Rows, Vector, as_matrix, check_dense_size, dense, is_sparse


class Kernel:
    """A kernel with its settings. Call it on two sets of rows, each from `prepare`, for their matrix."""

    dtype: type = np.float64  # of its values

    def prepare(self, X: Rows) -> Rows:
        """Do the work that each row needs only once. Most kernels have none."""
        return X

    def __call__(self, A: Rows, B: Rows) -> Matrix:
        raise NotImplementedError


class Linear(Kernel):
    def __call__(self, A: Rows, B: Rows) -> Matrix:
        # K(a, b) = a·b
        return dot_products(A, B)


@dataclass
class Polynomial(Kernel):
    degree: int
    gamma: float
    coef0: float

    def __call__(self, A: Rows, B: Rows) -> Matrix:
        # K(a, b) = (γ a·b + coef0)^degree
        return check_no_overflow(_power(dot_products(self.gamma * A, B) + self.coef0, self.degree))


@dataclass
class Gaussian(Kernel):
    gamma: float

    def __call__(self, A: Rows, B: Rows) -> Matrix:
        # K(a, b) = exp(−γ ‖a − b‖²)
        exponent = self.exponent(A, B)
        return np.exp(exponent, out=exponent)

    def exponent(self, A: Rows, B: Rows) -> Matrix:
        """−γ ‖a − b‖². Most fits get the same numbers more quickly, from the subclass `FastGaussian`."""
        return -self.gamma * _squared_distances(A, B)


@dataclass
class Precomputed(Kernel):
    """Looks values up in K. Its "rows" A are row numbers of K, and B are column numbers."""

    K: Rows

    def __call__(self, A: Rows, B: Rows) -> Matrix:
        return dense(self.K[np.ix_(A, B)])  # type: ignore[index]  # SciPy's stubs lack this documented form


@dataclass
class Custom(Kernel):
    """The user's function, which gets two matrices or, for strings and other objects, two lists."""

    function: Callable[[Data, Data], Data]

    def __call__(self, A: Rows, B: Rows) -> Matrix:
        K = self.function(
            *(part.tolist() if isinstance(part, np.ndarray) and part.ndim == 1 else part for part in (A, B))
        )
        if np.shape(K) != (A.shape[0], B.shape[0]):
            raise ValueError(
                f"kernel(A, B) returned shape {np.shape(K)} for {A.shape[0]} and {B.shape[0]} rows. It must "
                "return a matrix, with one value for each row of A and each row of B."
            )
        checked = as_matrix(K.toarray() if is_sparse(K) else K, name="The kernel matrix")
        return checked.copy()  # the solvers write to it


def linear(A: Data, B: Data) -> Matrix:
    """The dot products a·b, of shape (m, n), for A of shape (m, p) and B of shape (n, p).

    >>> linear([[1, 2]], [[3, 4], [5, 6]])
    array([[11., 17.]])
    """
    return Linear()(*_checked(A, B))


def polynomial(A: Data, B: Data, degree: int = 3, gamma: float = 1.0, coef0: float = 1.0) -> Matrix:
    """(gamma · a·b + coef0)^degree, of shape (m, n), for A of shape (m, p) and B of shape (n, p).

    This is the dot product of all products of up to `degree` features.

    >>> polynomial([[1, 2]], [[3, 4]], degree=2)
    array([[144.]])
    """
    return Polynomial(degree, gamma, coef0)(*_checked(A, B))


def gaussian(A: Data, B: Data, gamma: float = 1.0) -> Matrix:
    """exp(−gamma ‖a − b‖²), of shape (m, n), for A of shape (m, p) and B of shape (n, p).

    It is 1 for equal rows, and falls towards 0 as they move apart.

    >>> gaussian([[0]], [[0], [1], [3]], gamma=0.5).round(4)
    array([[1.    , 0.6065, 0.0111]])
    """
    return Gaussian(gamma)(*_checked(A, B))


def squared_distances(A: Data, B: Data) -> Matrix:
    """‖a − b‖², of shape (m, n), for A of shape (m, p) and B of shape (n, p).

    >>> squared_distances([[0, 0]], [[3, 4]])
    array([[25.]])
    """
    return _squared_distances(*_checked(A, B))


def dot_products(A: Rows, B: Rows) -> Matrix:
    """A Bᵀ as an array, for checked rows that may be sparse."""
    if not is_sparse(B):
        return A @ B.T
    # A sparse matrix times an array is the quicker product, unless A is nearly empty or large.
    if is_sparse(A) and 0.005 * A.shape[0] * A.shape[1] < A.nnz and A.shape[0] * A.shape[1] < 1e7:
        return (B @ A.T.toarray(order="C")).T
    return dense(B @ A.T).T


def squared_norms(X: Rows) -> Vector:
    """‖x‖² for each checked row."""
    return np.asarray((X * X).sum(axis=1)) if is_sparse(X) else np.einsum("ij,ij->i", X, X)


def check_no_overflow(values: Matrix) -> Matrix:
    """Values computed from a polynomial kernel, if all are finite."""
    if not np.isfinite(values).all():
        raise ValueError("The polynomial kernel overflows. Lower degree or gamma, or scale the columns.")
    return values


def _squared_distances(A: Rows, B: Rows) -> Matrix:
    from scipy.sparse import csr_array
    from scipy.spatial.distance import cdist

    if not (is_sparse(A) or is_sparse(B)):
        return cdist(A, B, "sqeuclidean")
    # ‖a − b‖² = ‖a‖² + ‖b‖² − 2 a·b needs only the stored entries, but loses the digits of close rows.
    A, B = csr_array(A), csr_array(B)
    sums = squared_norms(A)[:, None] + squared_norms(B)
    distances = sums - 2 * dot_products(A, B)
    close = np.argwhere(distances < 1e-3 * sums)
    for pairs in np.array_split(close, len(close) // 20_000 + 1):
        i, j = pairs.T
        distances[i, j] = squared_norms(A[i] - B[j])
    return distances


def _power(base: Matrix, degree: int) -> Matrix:
    """By repeated squaring: NumPy's general power is twenty times slower."""
    with np.errstate(over="ignore"):
        if degree < 3 or degree % 1:
            return base if degree == 1 else base**degree
        square = _power(base, degree // 2) ** 2
        return np.multiply(square, base, out=square) if degree % 2 else square


def _checked(A: Data, B: Data) -> tuple[Rows, Rows]:
    A, B = as_matrix(A, sparse=True, name="A"), as_matrix(B, sparse=True, name="B")
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"A has {A.shape[1]} columns but B has {B.shape[1]}. Give both the same columns.")
    check_dense_size(A.shape[0], B.shape[0], "The kernel matrix")
    return A, B
