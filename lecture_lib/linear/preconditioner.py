"""A stand-in for the loss's Hessian H that is quick to invert, and the choice of when to compute it.

It starts as a diagonal matrix, which is enough for an easy problem. While progress is slow, each output's own
block of H, Aᵀ diag(curvature) A, is computed from time to time. Then correlated columns do no harm.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from lecture_lib.linear.design import Design
from lecture_lib.linear.objective import Objective, Point
from lecture_lib.validation import Indices, Mask, Matrix, Vector

MAX_COLUMNS = 1_000  # of a block: its memory grows with their square, and its time with their cube
MAX_CELLS = 20_000_000  # of all blocks together
ROWS_PER_COLUMN = 40  # with a sample of this size, a step leaves about 1/40 of the distance to the minimum
MIN_ROWS = 1_500  # a smaller sample would save no time
COLUMNS_PER_STEP = 12  # a block of all rows takes about as long as one step for every 12 of its columns
OVERHEAD = 2  # steps, for choosing the sample and factorising
FEW_PRODUCTS = 500_000  # so small a block takes less time than the Python of a step
SLOW = 0.05  # progress is slow if a step predicts more than this share of the last step's fall

Inverse = Callable[[Matrix], Matrix]  # g ↦ H⁻¹ g


class Preconditioner:
    """The diagonal of H, and its blocks for some `columns`. The `free` parameters are those that may move."""

    def __init__(self, objective: Objective) -> None:
        self.objective, self.A = objective, objective.A
        self.blocks: list[Matrix] = []
        self.age, self.last_fall, self.is_slow = 1, 0.0, True

    @property
    def is_near_h(self) -> bool:
        """With a single output, its block is all of H."""
        return len(self.blocks) == 1

    def record(self, fall: float) -> None:
        """Count a step, and the fall that it predicts."""
        self.age, self.last_fall, self.is_slow = self.age + 1, fall, fall > SLOW * self.last_fall

    def update(self, point: Point, free: Mask) -> bool:
        """Compute whatever is worth its time before a cheap step, and say whether anything was."""
        # Waiting until the steps have taken as long as the blocks will can at most double the time.
        if self.is_slow and self.age >= self._cost(free):
            self.compute(point, free)
            return True
        if not self.blocks:
            self._estimate_diagonal(self.objective.curvature(point))
        return not self.blocks

    def compute(self, point: Point, free: Mask) -> None:
        """Compute the blocks, from a sample of the rows, or the exact diagonal if they would be too large."""
        curvature = self.objective.curvature(point)
        if self._cost(free) == np.inf:
            self.blocks, self.diagonal = [], Design(self.A.X**2).sums(curvature)
        else:
            self._estimate_diagonal(curvature)  # for parameters that are set free later
            self.columns, self.age = np.flatnonzero(free.any(axis=0)), 0
            samples = (_sample(own, max(ROWS_PER_COLUMN * len(self.columns), MIN_ROWS)) for own in curvature)
            self.blocks = [self.A.gram(rows, self.columns, weights) for rows, weights in samples]
        self.means = np.zeros_like(self.A.means)  # neither is about centred columns

    def _estimate_diagonal(self, curvature: Matrix) -> None:
        """For centred columns, as if all rows had the same curvature. That needs no pass over X."""
        self.diagonal = curvature.sum(axis=1, keepdims=True) * self.A.variances
        self.means = self.A.means

    def _cost(self, free: Mask) -> float:
        """About how many steps take as long as the blocks; infinite if those would be too large."""
        rows, columns = self.A.X.shape[0], np.count_nonzero(free.any(axis=0))
        if columns > MAX_COLUMNS or len(free) * columns**2 > MAX_CELLS:
            return np.inf
        if rows * columns**2 < FEW_PRODUCTS:
            return 0
        return OVERHEAD + columns / COLUMNS_PER_STEP * min(ROWS_PER_COLUMN * columns / rows, 1)

    def inverse(self, ridge: Vector, free: Mask) -> Inverse:
        """The function g ↦ (H + diag(ridge))⁻¹ g, on the `free` parameters."""
        scale = free / (self.diagonal + ridge + 1e-300)
        means = self.means
        factors = []
        for k, block in enumerate(self.blocks):
            is_free = free[k, self.columns]
            block, own = block[is_free][:, is_free], self.columns[is_free]
            # A sample can miss a rare column altogether, and collinear columns make a block singular.
            diagonal = np.where(block.diagonal() > 0, block.diagonal(), self.diagonal[k, own])
            np.fill_diagonal(block, diagonal * (1 + 1e-12) + ridge[own] + 1e-300)
            factors.append((own, cho_factor(block, check_finite=False)))

        def invert(gradient: Matrix) -> Matrix:
            # Centre the columns, divide by their variances, and move the intercept to undo the centring.
            step = scale * (gradient - means * gradient[:, -1:])
            step[:, -1] -= (means * step).sum(axis=1)
            for k, (own, factor) in enumerate(factors):
                step[k, own] = cho_solve(factor, gradient[k, own], check_finite=False)
            return step

        return invert


def _sample(weights: Vector, size: int) -> tuple[Indices, Vector]:
    """At most `size` rows, and their new weights. A heavy row is kept; a light one stands for several."""
    if len(weights) <= size:
        return np.arange(len(weights)), weights
    totals = weights.cumsum()
    share = totals[-1] / size
    rows = np.searchsorted(totals, (np.arange(size) + 0.5) * share)
    rows = rows[np.diff(rows, prepend=-1) > 0]
    return rows, np.maximum(weights[rows], share)
