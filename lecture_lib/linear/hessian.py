"""A stand-in for the Hessian H that is quick to invert: the preconditioner of the quasi-Newton method."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from lecture_lib.linear.design import Design
from lecture_lib.validation import Indices, Mask, Matrix, Vector

MAX_COLUMNS = 1_000  # of a block: its memory grows with their square, and its time with their cube
MAX_CELLS = 20_000_000  # of all blocks together
ROWS_PER_COLUMN = 40  # with a sample of this size, a step leaves about 1/40 of the distance to the minimum
MIN_ROWS = 1_500  # a smaller sample would save no time
COLUMNS_PER_STEP = 12  # a block of all rows takes about as long as one step for every 12 of its columns
OVERHEAD = 2  # steps, for choosing the sample and factorising
FEW_PRODUCTS = 500_000  # so small a block takes less time than the Python of a step


class Hessian:
    """Each output's own block of the loss's Hessian, Aᵀ diag(curvature) A.

    Where there is no block, the columns are taken to be uncorrelated, which needs only their variances.
    """

    def __init__(self, A: Design) -> None:
        self.A = A
        self.blocks: list[Matrix] = []

    def cost(self, free: Mask) -> float:
        """About how many steps take as long as the blocks; infinite if those would be too large."""
        rows, columns = self.A.X.shape[0], np.count_nonzero(free.any(axis=0))
        if columns > MAX_COLUMNS or len(free) * columns**2 > MAX_CELLS:
            return np.inf
        if rows * columns**2 < FEW_PRODUCTS:
            return 0
        return OVERHEAD + columns / COLUMNS_PER_STEP * min(ROWS_PER_COLUMN * columns / rows, 1)

    def compute_diagonal(self, curvature: Matrix) -> None:
        """Estimate the diagonal, as if all rows had the same curvature. That needs no pass over X."""
        self.diagonal = curvature.sum(axis=1, keepdims=True) * self.A.variances

    def compute_blocks(self, curvature: Matrix, free: Mask) -> None:
        """Compute the blocks for the columns of the `free` parameters. A sample stands for many rows."""
        self.compute_diagonal(curvature)
        self.columns = np.flatnonzero(free.any(axis=0))
        samples = (_sample(own, max(ROWS_PER_COLUMN * len(self.columns), MIN_ROWS)) for own in curvature)
        self.blocks = [self.A.gram(rows, self.columns, weights) for rows, weights in samples]

    def inverse(self, ridge: Vector, free: Mask) -> Callable[[Matrix], Matrix]:
        """The function g ↦ (H + diag(ridge))⁻¹ g, on the `free` parameters."""
        scale = free / (self.diagonal + ridge + 1e-300)
        means = 0 if self.blocks else self.A.means
        factors = []
        for k, block in enumerate(self.blocks):
            is_free = free[k, self.columns]
            block, own = block[is_free][:, is_free], self.columns[is_free]
            np.fill_diagonal(block, block.diagonal() * (1 + 1e-12) + ridge[own] + 1e-300)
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
