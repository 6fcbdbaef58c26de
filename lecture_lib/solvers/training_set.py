"""A kernel together with its training rows, from which the solvers take the parts of K that they need."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_lib.kernels import Custom, Kernel, Linear, Polynomial, Precomputed
from lecture_lib.solvers.checks import check_kernel_matrix
from lecture_lib.solvers.duplicates import first_occurrences
from lecture_lib.solvers.kernel_matrix import KernelMatrix, kernel_matrix, row_numbers
from lecture_lib.solvers.points import centre_of, centred, used_columns
from lecture_lib.validation import Indices, Rows, Vector

CHECKED_ROWS = 1500  # a kernel that may be invalid is checked on this many rows before solving starts


@dataclass
class CentredLinear(Linear):
    """The linear kernel on centred rows. A shift of all rows changes only b, and K keeps more digits.

    `X` holds the training rows, in the `columns` that are not empty.
    """

    X: Rows
    columns: Indices

    @cached_property
    def centre(self) -> Vector:
        return centre_of(self.X)

    def prepare(self, X: Rows) -> Rows:
        return centred(X, self.centre)


class TrainingSet:
    """A `kernel` and `size` rows `X`. `known_valid` says that the kernel is valid by construction."""

    def __init__(self, kernel: Kernel, X: Rows, known_valid: bool) -> None:
        self.kernel, self.X, self.known_valid, self.size = kernel, X, known_valid, X.shape[0]
        self._matrix: KernelMatrix | None = None

    @classmethod
    def of(cls, kernel: Kernel, X: Rows) -> TrainingSet:
        """A kernel and rows in the form that is quickest and most precise to solve with."""
        if isinstance(kernel, Linear):
            X, columns = used_columns(X)  # hashed text leaves most of a million columns empty
            return cls(CentredLinear(X, columns), X, known_valid=True)
        if isinstance(kernel, Custom | Precomputed) or (isinstance(kernel, Polynomial) and kernel.coef0 < 0):
            return cls._checked(kernel, row_numbers(X.shape[0]) if isinstance(kernel, Precomputed) else X)
        return cls(kernel, X, known_valid=True)

    @classmethod
    def _checked(cls, kernel: Kernel, X: Rows) -> TrainingSet:
        """For a kernel that may be invalid: check K on a sample, and keep it if that is all the rows."""
        size = X.shape[0]
        sample = X[np.linspace(0, size - 1, min(size, CHECKED_ROWS)).round().astype(np.intp)]
        check_kernel_matrix(K := kernel(sample, sample))
        if size <= CHECKED_ROWS:
            kernel, X = Precomputed(K), row_numbers(size)
        return cls(kernel, X, known_valid=False)

    @cached_property
    def prepared(self) -> Rows:
        """The rows, ready to pass to the kernel."""
        return self.kernel.prepare(self.X)

    def matrix(self, kernel: Kernel) -> KernelMatrix:
        """K, by this set's kernel or by its float32 form. It is kept, for a fit with another C."""
        if self._matrix is None or self._matrix.dtype != kernel.dtype:
            self._matrix = None  # first, so that two caches are never held at once
            points = self.prepared if kernel is self.kernel else kernel.prepare(self.X)
            self._matrix = kernel_matrix(kernel, points)
        return self._matrix

    @cached_property
    def originals(self) -> Indices:
        """For each row, the number of the first row known to be equal to it."""
        return first_occurrences(self.X) if self.known_valid else np.arange(self.size)

    def subset(self, rows: Indices) -> TrainingSet:
        """The same kernel on some of the rows."""
        return TrainingSet(self.kernel, self.X[rows], self.known_valid)
