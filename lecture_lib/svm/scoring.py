"""f(x) = Σ c·K(x, support vector) + b, for one problem or for each pair of classes."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lecture_lib.solvers.blocks import Custom, Kernel, Precomputed, without_overflow
from lecture_lib.solvers.lift import Lift
from lecture_lib.solvers.points import dense_if_full, dense_rows
from lecture_lib.solvers.threads import serial_blas, spans
from lecture_lib.validation import Data, Indices, Matrix, Vector


@dataclass(frozen=True)
class Expansion:
    """Support vectors in groups, with their coefficients: one group, or one for each of k > 2 classes.

    A group's coefficients have a column for each other class, so one kernel value serves k − 1 pairs.
    For a precomputed kernel, `kernel` is None and `vectors` are column numbers.
    A problem that was solved by the kernel's features is scored by them too: `lifted` has those, and its w.
    """

    kernel: Kernel | None
    vectors: Data
    groups: list[tuple[Indices, Matrix]]
    intercepts: Vector
    lifted: dict[int, tuple[Lift, Vector]]

    def scores(self, points: Data) -> Matrix:
        """A column for each problem."""
        if self.kernel is None:
            return self._scores(Precomputed(points), np.arange(points.shape[0]))[0]
        scores = np.empty((points.shape[0], len(self.intercepts)))
        if len(self.lifted) < len(self.intercepts):
            scores = self._scores(self.kernel, points)[0]
        with serial_blas(), np.errstate(over="ignore", invalid="ignore"):
            for column, (lift, w) in self.lifted.items():
                for span in spans(len(scores), 16 + 300_000 // len(w)):
                    rows = dense_rows(points, np.arange(span.start, span.stop))
                    scores[span, column] = without_overflow(lift.features(rows) @ w) + self.intercepts[column]
        return scores

    def rough_scores(self, points: Data) -> tuple[Matrix, Matrix]:
        """Scores in float32 where that is much quicker, and a bound on each column's error."""
        many = points.shape[0] * self.vectors.shape[0] > 100_000
        if self.kernel is None or self.kernel.rough() is self.kernel or self.lifted or not many:
            return self.scores(points), np.zeros((1, len(self.intercepts)))
        rough = self.kernel.rough()
        scores, groups = self._scores(rough, points)
        return scores, _by_pair([rough.rounding(vectors)[None] @ np.abs(c) for vectors, c in groups])

    def _scores(self, kernel: Kernel, points: Data) -> tuple[Matrix, list[tuple[Data, Matrix]]]:
        vectors = self.vectors
        if not isinstance(kernel, Custom):
            points, vectors = dense_if_full(points), dense_if_full(vectors)
        with serial_blas():
            groups = [(kernel.prepare(vectors, members), c) for members, c in self.groups]
            sums = kernel.times(points, np.arange(points.shape[0]), groups)
        return _by_pair(sums) + self.intercepts, groups


def _by_pair(sums: list[Matrix]) -> Matrix:
    if len(sums) == 1:
        return sums[0]
    return np.array([sums[i][:, j - 1] + sums[j][:, i] for i, j in combinations(range(len(sums)), 2)]).T
