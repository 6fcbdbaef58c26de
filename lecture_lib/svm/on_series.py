"""The fitted function of an ill-conditioned fit, which was solved on the kernel's power series.

Σ c·K(x, support vector) would lose the same digits that the kernel matrix lost. So such a fit is scored as it
was solved: f(x) = w·φ(x) + b, with the features φ of `solvers/linear/series.py`.
"""

from dataclasses import dataclass

import numpy as np

from lecture_lib.kernels import check_no_overflow
from lecture_lib.solvers.linear.series import Series
from lecture_lib.solvers.points import dense_rows
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.threads import serial_blas, spans
from lecture_lib.svm.expansion import Expansion
from lecture_lib.validation import Matrix, Rows, Vector

CELLS = 300_000  # rows × features that are computed at once


@dataclass(frozen=True)
class OnSeries:
    """`solved` has φ and w for each such problem, by its number. Any other is scored by the `expansion`."""

    expansion: Expansion
    solved: dict[int, tuple[Series, Vector]]

    @property
    def intercepts(self) -> Vector:
        return self.expansion.intercepts

    def scores(self, points: Rows) -> Matrix:
        """f(x), of shape (rows, problems)."""
        shape = points.shape[0], len(self.intercepts)
        scores = (
            np.empty(shape) if len(self.solved) == len(self.intercepts) else self.expansion.scores(points)
        )
        with serial_blas(), np.errstate(over="ignore", invalid="ignore"):
            for k, (series, w) in self.solved.items():
                for span in spans(len(scores), 16 + CELLS // len(w)):
                    features = series.features(dense_rows(points, np.arange(span.start, span.stop)))
                    scores[span, k] = check_no_overflow(features @ w) + self.intercepts[k]
        return scores

    def quick_scores(self, points: Rows) -> tuple[Matrix, Vector | float]:
        """The scores, and a bound on their error."""
        return self.scores(points), 0.0


def with_any_series(expansion: Expansion, solutions: dict[int, Solution]) -> Expansion | OnSeries:
    """The expansion itself, unless one of these solutions, given by number, was found on a power series."""
    solved = {k: (found.series, np.asarray(found.w)) for k, found in solutions.items() if found.series}
    return OnSeries(expansion, solved) if solved else expansion
