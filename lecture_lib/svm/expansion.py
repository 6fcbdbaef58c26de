"""The fitted function of any kernel but the linear one, for one problem or for each pair of classes."""

import math
from dataclasses import dataclass
from typing import Self, cast

import numpy as np

from lecture_lib.kernels import Custom, Kernel, Precomputed, check_no_overflow
from lecture_lib.solvers.fast_gaussian import float32_error, in_float32
from lecture_lib.solvers.kernel_matrix import kernel_sums, row_numbers
from lecture_lib.solvers.linear.series import Series
from lecture_lib.solvers.points import dense_if_full, dense_rows
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.threads import serial_blas, spans
from lecture_lib.svm.votes import pairs_by_first_class
from lecture_lib.validation import Indices, Matrix, Rows, Vector


@dataclass(frozen=True)
class Expansion:
    """f(x) = Σ c·K(x, support vector) + b.

    With k > 2 classes, the support `vectors` are sorted by class, and `ends` says where each class ends. Each
    has k − 1 `coefficients`, so that one kernel value serves all the pairs of its class. For a precomputed
    kernel, `kernel` is None and the vectors are column numbers.

    A problem that was solved on the kernel's power series is scored on it too, by the w in `on_series`.
    """

    kernel: Kernel | None
    vectors: Rows
    coefficients: Matrix
    ends: list[int]
    intercepts: Vector
    on_series: dict[int, tuple[Series, Vector]]

    @classmethod
    def of(
        cls,
        kernel: Kernel,
        points: Rows,
        coefficients: Matrix,
        intercepts: Vector,
        solutions: dict[int, Solution],
        codes: Indices | None = None,
    ) -> Self:
        """From the training rows `points` and their `coefficients`, of shape (k − 1, rows).

        `solutions` has, by number, the problems that were solved alone. With k > 2 classes, `codes` has the
        class of each row.
        """
        support, ends = np.flatnonzero(coefficients.any(axis=0)), []
        if codes is not None:
            support = support[codes[support].argsort(kind="stable")]
            ends = np.bincount(codes[support], minlength=len(coefficients) + 1).cumsum()[:-1].tolist()
        on_series = {k: (found.series, np.asarray(found.w)) for k, found in solutions.items() if found.series}
        if isinstance(kernel, Precomputed):
            return cls(None, cast(Rows, support), coefficients[:, support], ends, intercepts, on_series)
        vectors = points[support] if isinstance(kernel, Custom) else dense_if_full(points[support])
        return cls(kernel, vectors, coefficients[:, support], ends, intercepts, on_series)

    def scores(self, points: Rows) -> Matrix:
        """f(x), of shape (rows, problems)."""
        if self.kernel is None:
            return self._sums(Precomputed(points), row_numbers(points.shape[0]), self.vectors)
        scores = np.empty((points.shape[0], len(self.intercepts)))
        if len(self.on_series) < len(self.intercepts):
            scores = self._sums(self.kernel, points, self.kernel.prepare(self.vectors))
        with serial_blas(), np.errstate(over="ignore", invalid="ignore"):
            for k, (series, w) in self.on_series.items():
                for span in spans(len(scores), 16 + 300_000 // len(w)):
                    features = series.features(dense_rows(points, np.arange(span.start, span.stop)))
                    scores[span, k] = check_no_overflow(features @ w) + self.intercepts[k]
        return scores

    def quick_scores(self, points: Rows) -> tuple[Matrix, Vector | float]:
        """The scores, in float32 where that is much quicker; and a bound on the error of each problem's."""
        many = points.shape[0] * self.vectors.shape[0] > 100_000
        kernel32 = in_float32(self.kernel) if self.kernel and many and not self.on_series else None
        if kernel32 is None:
            return self.scores(points), 0.0
        vectors = kernel32.prepare(self.vectors)
        errors = np.split(np.abs(self.coefficients) * float32_error(vectors), self.ends, axis=1)
        error = _by_pair(np.array([of_class.sum(axis=1) for of_class in errors]))
        return self._sums(kernel32, points, vectors), error.astype(np.float32)

    def _sums(self, kernel: Kernel, points: Rows, vectors: Rows) -> Matrix:
        """The scores by one form of the kernel, given the support vectors as it prepares them."""
        points = points if isinstance(kernel, Custom) else dense_if_full(points)
        with serial_blas():
            scores = _by_pair(kernel_sums(kernel, points, vectors, self.coefficients, self.ends)).T
        scores += self.intercepts.astype(scores.dtype)
        return scores


def _by_pair(sums: Matrix) -> Matrix:
    """Add the sums of each pair's two classes. `sums[i]` has a row for each class other than i."""
    if len(sums) == 1:
        return sums[0]
    totals = np.empty((math.comb(len(sums), 2), *sums.shape[2:]), sums.dtype)
    for i, pairs in pairs_by_first_class(len(sums)):
        np.add(sums[i, i:], sums[i + 1 :, i], out=totals[pairs])
    return totals
