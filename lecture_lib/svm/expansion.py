"""The fitted function of any kernel but the linear one: f(x) = Σ c·K(x, support vector) + b."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from lecture_lib.kernels import Custom, Kernel, Precomputed
from lecture_lib.solvers.fast_gaussian import float32_error, in_float32
from lecture_lib.solvers.kernel_matrix import row_numbers
from lecture_lib.solvers.points import dense_if_full
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.solvers.tiles import kernel_sums
from lecture_lib.validation import Indices, Matrix, Rows, Vector

MANY_VALUES = 100_000  # of the kernel; for fewer, float32 saves no time


@dataclass(frozen=True)
class Expansion:
    """The support `vectors`, their `coefficients` c, and `intercepts`, whose only entry is b.

    For a precomputed kernel, `kernel` is None and the vectors are column numbers.
    """

    kernel: Kernel | None
    vectors: Rows
    coefficients: Vector
    intercepts: Vector

    @classmethod
    def of(cls, kernel: Kernel, points: Rows, c: Vector, b: float) -> "Expansion":
        """From all the training rows and their coefficients."""
        support = np.flatnonzero(c)
        return cls(*kernel_and_vectors(kernel, points, support), c[support], np.array([b]))

    def scores(self, points: Rows) -> Matrix:
        """f(x), with a row for each point. There is one column, or in `PairExpansion` one for each pair."""
        if self.kernel is None:
            return self._scores(Precomputed(points), row_numbers(points.shape[0]), self.vectors)
        return self._scores(self.kernel, points, self.kernel.prepare(self.vectors))

    def quick_scores(self, points: Rows) -> tuple[Matrix, Vector | float]:
        """The scores, in float32 where that is much quicker; and a bound on the error of each column."""
        many = points.shape[0] * self.vectors.shape[0] > MANY_VALUES
        kernel32 = in_float32(self.kernel) if self.kernel and many else None
        if kernel32 is None:
            return self.scores(points), 0.0
        vectors = kernel32.prepare(self.vectors)
        return self._scores(kernel32, points, vectors), self._error(float32_error(vectors)).astype(np.float32)

    def _scores(self, kernel: Kernel, points: Rows, vectors: Rows) -> Matrix:
        points = points if isinstance(kernel, Custom) else dense_if_full(points)
        with serial_blas():
            sums = self._sums(kernel, points, vectors)
        sums += self.intercepts.astype(sums.dtype)
        return sums

    def _sums(self, kernel: Kernel, points: Rows, vectors: Rows) -> Matrix:
        """Σ c·K(x, support vector)."""
        return kernel_sums(kernel, points, vectors, self.coefficients)[:, None]

    def _error(self, kernel_errors: Vector) -> Vector:
        """The most that those sums are off, given how far each support vector's kernel values may be."""
        return np.array([np.abs(self.coefficients) @ kernel_errors])


def kernel_and_vectors(kernel: Kernel, points: Rows, support: Indices) -> tuple[Kernel | None, Rows]:
    """What an expansion keeps of a training set. A precomputed kernel matrix is of no use for new rows."""
    if isinstance(kernel, Precomputed):
        return None, cast(Rows, support)
    return kernel, points[support] if isinstance(kernel, Custom) else dense_if_full(points[support])
