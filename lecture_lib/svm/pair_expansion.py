"""The fitted functions of all the pairs of classes, which share their kernel values."""

import math
from dataclasses import dataclass

import numpy as np

from lecture_lib.kernels import Kernel
from lecture_lib.solvers.tiles import for_each_tile
from lecture_lib.svm.expansion import Expansion, kernel_and_vectors
from lecture_lib.svm.votes import pairs_by_first_class
from lecture_lib.validation import Indices, Matrix, Rows, Vector


@dataclass(frozen=True)
class PairExpansion(Expansion):
    """With k classes, `coefficients` has the shape (k − 1, vectors), as `pairs.py` explains.

    The support vectors are sorted by class. Those of class i run from `starts[i]` to `starts[i + 1]`.
    """

    starts: Indices

    @classmethod
    def of_pairs(cls, kernel: Kernel, points: Rows, codes: Indices, c: Matrix, b: Vector) -> "PairExpansion":
        """From all the training rows, their classes and their coefficients; and each pair's intercept."""
        support = np.flatnonzero(c.any(axis=0))
        support = support[codes[support].argsort(kind="stable")]
        starts = codes[support].searchsorted(np.arange(len(c) + 2))
        return cls(*kernel_and_vectors(kernel, points, support), c[:, support], b, starts)

    def _sums(self, kernel: Kernel, points: Rows, vectors: Rows) -> Matrix:
        c: Matrix = self.coefficients.astype(kernel.dtype)
        by_class: Matrix = np.zeros((len(c) + 1, len(c), points.shape[0]), kernel.dtype)

        def add(K: Matrix, rows: slice, columns: slice) -> None:
            starts, own_c = self.starts.clip(columns.start, columns.stop) - columns.start, c[:, columns]
            for i in np.flatnonzero(np.diff(starts)):  # each class that has support vectors in this tile
                of_class = slice(starts[i], starts[i + 1])
                by_class[i, :, rows] += own_c[:, of_class] @ K[:, of_class].T

        for_each_tile(add, kernel, points, vectors)
        return _by_pair(by_class).T

    def _error(self, kernel_errors: Vector) -> Vector:
        errors = np.split(np.abs(self.coefficients) * kernel_errors, self.starts[1:-1], axis=1)
        return _by_pair(np.array([of_class.sum(axis=1) for of_class in errors]))


def _by_pair(by_class: Matrix) -> Matrix:
    """Add the sums of each pair's two classes. `by_class[i]` has a row for each class other than i."""
    totals = np.empty((math.comb(len(by_class), 2), *by_class.shape[2:]), by_class.dtype)
    for i, pairs in pairs_by_first_class(len(by_class)):
        np.add(by_class[i, i:], by_class[i + 1 :, i], out=totals[pairs])
    return totals
