"""Kernels as the solvers use them: a block at a time, since the whole matrix may not fit in memory.

They give the values of `lecture_lib.kernels`, by faster routes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lecture_lib import kernels
from lecture_lib.solvers.points import centred, dots, squared_norms
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.validation import Data, Indices, Matrix, Vector, as_matrix, is_sparse

TILE_ROWS, TILE_COLUMNS = 256, 512  # a tile stays in the processor's cache
FAR = 1e12  # in kernel widths


class Kernel:
    """`prepare` some rows of X once, then take `block`s between prepared rows."""

    dtype: type = np.float64
    threaded = True
    trusted = True  # known to be positive semi-definite

    def prepare(self, X: Data, rows: Indices) -> Data:
        return X[rows]

    def block(self, A: Data, B: Data) -> Matrix:
        raise NotImplementedError

    def rough(self) -> "Kernel":
        """A faster float32 twin, or this kernel if it has none."""
        return self

    def rounding(self, A: Data) -> Vector:
        """For each prepared row, a generous bound on the error of its values in float32."""
        raise NotImplementedError

    def times(self, X: Data, rows: Indices, groups: list[tuple[Data, Matrix]]) -> list[Matrix]:
        """K(X[rows], B) @ c for each group of prepared rows B and their coefficients c."""
        products = [np.zeros((len(rows), *c.shape[1:])) for _, c in groups]
        tiles: list[tuple[Matrix, Data, Matrix]] = [
            (product, B[span], c[span].astype(self.dtype))
            for product, (B, c) in zip(products, groups)
            for span in spans(len(c), TILE_COLUMNS)
        ]

        def fill(span: slice) -> None:
            A = self.prepare(X, rows[span])
            for product, B, c in tiles:
                product[span] += self.block(A, B) @ c

        columns = sum(len(c) for _, c in groups)
        height = TILE_ROWS * min(max(TILE_COLUMNS * len(tiles) // max(columns, 1), 1), 4)
        for_each(fill, spans(len(rows), height), self.threaded)
        return products


class Linear(Kernel):
    def block(self, A: Data, B: Data) -> Matrix:
        return dots(A, B)


@dataclass
class Polynomial(Kernel):
    degree: int
    gamma: float
    coef0: float

    def __post_init__(self) -> None:
        self.trusted = self.coef0 >= 0

    def block(self, A: Data, B: Data) -> Matrix:
        base = dots(self.gamma * A, B)
        base += self.coef0
        power = base
        with np.errstate(over="ignore"):
            # By squaring: NumPy's general power is twenty times slower.
            for bit in f"{self.degree:b}"[1:]:
                power = power * power
                if bit == "1":
                    power *= base
        return without_overflow(power)


def without_overflow(values: Matrix) -> Matrix:
    """Values computed from a polynomial kernel, if all are finite."""
    if not np.isfinite(values).all():
        raise ValueError("The polynomial kernel overflows. Lower degree or gamma, or scale the columns.")
    return values


@dataclass
class Gaussian(Kernel):
    """With z = √(2γ) (x − centre) and h = −½‖z‖², the exponent is one product: [z, 1, h]·[z', h', 1].

    Its rounding error grows with h, so `compact` says whether float32 will do.
    """

    gamma: float
    centre: Vector
    compact: bool
    underflows: bool = True
    dtype: type = np.float64

    def prepare(self, X: Data, rows: Indices) -> Data:
        # A row beyond FAR has kernel values of 0, and is cut back so that it fits in float32.
        if is_sparse(X):
            from scipy.sparse import csr_array, hstack

            z = centred(X[rows], self.centre) * np.sqrt(2 * self.gamma)
            z.data = z.data.clip(-FAR, FAR)
            ends = csr_array(np.column_stack([-squared_norms(z) / 2, np.ones(len(rows))]))
            return hstack([z, ends], format="csr", dtype=self.dtype)
        lifted: Matrix = np.empty((len(rows), X.shape[1] + 2), self.dtype)
        for span in spans(len(rows), 64 + 50_000 // X.shape[1]):
            z = X[rows[span]]
            z -= self.centre
            z *= np.sqrt(2 * self.gamma)
            squares = squared_norms(z)
            if squares.max() > FAR**2:
                squares = squared_norms(z := z.clip(-FAR, FAR))
            lifted[span, :-2], lifted[span, -2], lifted[span, -1] = z, -squares / 2, 1
        return lifted

    def block(self, A: Data, B: Data) -> Matrix:
        swapped, last = A.copy(), A.shape[1] - 1
        if is_sparse(A):
            swapped.indices = np.where(A.indices < last - 1, A.indices, 2 * last - 1 - A.indices)
        else:
            swapped[:, -2:] = A[:, :-3:-1]
        exponent = dots(swapped, B)
        return _floored_exp(exponent) if self.underflows else np.exp(exponent, out=exponent)

    def rough(self) -> Kernel:
        return replace(self, dtype=np.float32) if self.compact else self

    def rounding(self, A: Data) -> Vector:
        h = A[:, [-2]].toarray()[:, 0] if is_sparse(A) else A[:, -2]
        return 1e-6 * (1 - h.astype(float))


@dataclass
class SubtractingGaussian(Kernel):
    """For rows that lie thousands of kernel widths apart, where only subtracting them is accurate."""

    gamma: float

    def block(self, A: Data, B: Data) -> Matrix:
        if is_sparse(A) or is_sparse(B):
            used = np.flatnonzero(abs(A).sum(axis=0) + abs(B).sum(axis=0)).tolist() or [0]
            A, B = (part[:, used].toarray() if is_sparse(part) else part[:, used] for part in (A, B))
        return _floored_exp(-self.gamma * kernels.squared_distances(A, B))


def _floored_exp(exponent: Matrix) -> Matrix:
    """Stops far below rounding, since underflow makes exp, and all that follows it, many times slower."""
    np.maximum(exponent, -30 if exponent.itemsize == 4 else -70, out=exponent)
    return np.exp(exponent, out=exponent)


@dataclass
class Precomputed(Kernel):
    """Looks values up. Its points are row numbers of K on the left, and column numbers on the right."""

    K: Data
    trusted = False

    def block(self, A: Indices, B: Indices) -> Matrix:
        values = self.K[np.ix_(A, B)]
        return values.toarray() if is_sparse(values) else values


@dataclass
class Custom(Kernel):
    """The user's function, which gets two matrices or, for strings and other objects, two lists."""

    function: Callable[[Any, Any], Any]
    threaded = trusted = False

    def block(self, A: Data, B: Data) -> Matrix:
        K = self.function(*(part.tolist() if part.ndim == 1 else part for part in (A, B)))
        if np.shape(K) != (A.shape[0], B.shape[0]):
            raise ValueError(
                f"kernel(A, B) returned shape {np.shape(K)} for {A.shape[0]} and {B.shape[0]} rows. It must "
                "return a matrix, with one value for each row of A and each row of B."
            )
        return as_matrix(K.toarray() if is_sparse(K) else K, name="The kernel matrix")
