"""The fitted function f(x), for one problem or for each pair of classes."""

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
from lecture_lib.solvers.training_set import CentredLinear, TrainingSet
from lecture_lib.svm.votes import pairs_by_first_class
from lecture_lib.validation import Indices, Matrix, Rows, Vector, check_dense_size, dense, is_sparse

DENSE_WEIGHTS = 2_000_000  # a model of sparse rows with more weights than this stores them sparse


@dataclass(frozen=True)
class Hyperplanes:
    """f(x) = w·x + b, for the linear kernel. `weights` is (columns, problems), and may be sparse."""

    weights: Rows
    intercepts: Vector

    @classmethod
    def of(
        cls, data: TrainingSet, numbered: list[tuple[Indices, Solution]], intercepts: Vector, columns: int
    ) -> Self:
        """From solutions on `data`, each with the numbers of its problems."""
        from scipy.sparse import csr_array, vstack

        blocks, intercepts = [], intercepts.copy()
        for numbers, solution in numbered:
            w, offset = _weights(data, solution)
            intercepts[np.atleast_1d(numbers)] -= offset
            blocks.append(w)
        order = np.hstack([numbers for numbers, _ in numbered]).argsort()
        # The training set has left out the empty columns, so put them back.
        if is_sparse(data.X) and columns * len(intercepts) > DENSE_WEIGHTS:
            W = vstack([csr_array(block) for block in blocks], format="csr")[order]
            full = csr_array((W.data, data.columns[W.indices], W.indptr), (len(order), columns))
            return cls(full.T.tocsr(), intercepts)
        weights = np.zeros((columns, len(order)))
        weights[data.columns] = np.vstack([dense(block) for block in blocks])[order].T
        return cls(weights, intercepts)

    def dense_weights(self) -> Matrix:
        """w as an array of shape (problems, columns)."""
        check_dense_size(len(self.intercepts), self.weights.shape[0], "coef_")
        return dense(self.weights).T

    def scores(self, points: Rows) -> Matrix:
        """f(x), of shape (rows, problems)."""
        with serial_blas():
            products = self.weights.T @ points.T
        return (products.toarray(order="C") if is_sparse(products) else products).T + self.intercepts

    def quick_scores(self, points: Rows) -> tuple[Matrix, Vector | float]:
        """The scores, and a bound on their error."""
        return self.scores(points), 0.0


def _weights(data: TrainingSet, solution: Solution) -> tuple[Rows, Vector | float]:
    """w, with a row for each problem; and w·centre, if the solver saw the training set's centred rows."""
    from scipy.sparse import csr_array

    if solution.w is not None:
        return solution.w[None], 0.0
    # w = Σ c x
    c, rows = np.atleast_2d(solution.c, solution.problem.rows)
    by_row = csr_array((c.ravel(), rows.ravel(), np.arange(len(c) + 1) * c.shape[1]), (len(c), data.size))
    w = cast(Rows, by_row @ data.prepared(data.kernel))
    return w, w @ cast(CentredLinear, data.kernel).centre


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
        support: Indices,
        vectors: Rows,
        coefficients: Matrix,
        group_of: Indices,
        numbered: list[tuple[Indices, Solution]],
        intercepts: Vector,
    ) -> Self:
        """From the `vectors` at the rows `support`. `coefficients` and `group_of` cover all training rows."""
        if isinstance(kernel, Precomputed):
            vectors = row_numbers(len(group_of))[support]
        elif not isinstance(kernel, Custom):
            vectors = dense_if_full(vectors)
        ends = np.bincount(group_of[support], minlength=group_of.max() + 1).cumsum()[:-1].tolist()
        if ends:
            order = group_of[support].argsort(kind="stable")
            support, vectors = support[order], vectors[order]
        on_series = {int(k): (found.series, np.asarray(found.w)) for k, found in numbered if found.series}
        return cls(
            None if isinstance(kernel, Precomputed) else kernel,
            vectors,
            coefficients[:, support],
            ends,
            intercepts,
            on_series,
        )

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
