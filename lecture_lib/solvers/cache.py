"""The kernel matrix of one training set, with as much of it remembered as pays."""

import numpy as np

from lecture_lib.solvers.blocks import TILE_ROWS, Kernel, Linear
from lecture_lib.solvers.points import squared_norms
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.validation import Data, Indices, Matrix, Vector, is_sparse

WHOLE_ROWS = 450  # up to here, computing all of K at once is quickest
CACHE_BYTES = 300_000_000


class Gram:
    """K among some prepared points. This base remembers nothing."""

    def __init__(self, kernel: Kernel, points: Data) -> None:
        self.kernel, self.points, self.size = kernel, points, points.shape[0]

    def block(self, rows: Indices) -> Matrix:
        """K[rows, rows]."""
        points = self.points[rows]
        return self.kernel.block(points, points)

    def times(self, rows: Indices, c: Vector) -> Vector:
        """K[:, rows] @ c. A row may come twice."""
        by_row = np.bincount(rows, c, self.size)
        rows = (by_row != 0).nonzero()[0]
        return self._times(rows, by_row[rows])

    def rounding(self, rows: Indices, c: Vector) -> float:
        """Roughly the error of K[:, rows] @ c in float64, from a sample of its terms at those same rows."""
        used = c.nonzero()[0]
        step = len(used) // 1200 + 1
        terms = self.block(rows[used[::step]]) * c[used[::step]]
        return 3e-16 * float(step * squared_norms(terms).max(initial=0)) ** 0.5

    def _times(self, rows: Indices, c: Vector) -> Vector:
        raise NotImplementedError


class Whole(Gram):
    """All of K, computed at the start."""

    def __init__(self, kernel: Kernel, points: Data) -> None:
        super().__init__(kernel, points)
        self.K = np.ascontiguousarray(kernel.block(points, points))

    def block(self, rows: Indices) -> Matrix:
        return self.K.take(rows, axis=0).take(rows, axis=1)

    def times(self, rows: Indices, c: Vector) -> Vector:
        return c.astype(self.K.dtype, copy=False) @ self.K.take(rows, axis=0)


class ThroughWeights(Gram):
    """The linear kernel needs no rows of K, since Kc = X (Xᵀc)."""

    def _times(self, rows: Indices, c: Vector) -> Vector:
        return self.points @ (c @ self.points[rows])


class RowCache(Gram):
    """Computes a row of K when its coefficient first moves, and keeps the rows used most recently."""

    def __init__(self, kernel: Kernel, points: Data, budget: int) -> None:
        super().__init__(kernel, points)
        capacity = min(self.size, max(budget // (self.size * np.dtype(kernel.dtype).itemsize), TILE_ROWS))
        self.values: Matrix = np.empty((capacity, self.size), kernel.dtype)
        self.slot_of = np.full(self.size + 1, -1)  # the spare entry stands for "no row"
        self.row_in = np.full(capacity, self.size)
        self.last_used = np.zeros(capacity, dtype=np.intp)
        self.clock = 0
        self.tiles = [(span, points[span]) for span in spans(self.size, 1024)]
        self.costly = (
            points.ndim == 1 or is_sparse(points) or points.shape[1] > 60 or self.values.itemsize == 8
        )

    def block(self, rows: Indices) -> Matrix:
        if not self.costly:
            return super().block(rows)
        slots = self.slot_of[rows]
        known = slots >= 0
        K: Matrix = np.empty((len(rows), len(rows)), self.kernel.dtype)
        K[known] = self.values.take(slots[known, None] * self.size + rows)
        if not known.all():
            points = self.points[rows]
            K[~known] = self.kernel.block(points[~known], points)
        return K

    def _times(self, rows: Indices, c: Vector) -> Vector:
        product = np.zeros(self.size)
        c = c.astype(self.kernel.dtype)
        known = self.slot_of[rows] >= 0
        self._add_known(product, self.slot_of[rows[known]], c[known])
        rows, c = rows[~known], c[~known]
        for span in spans(len(rows), TILE_ROWS):
            self._add_new(product, rows[span], c[span])
        return product

    def _add_known(self, product: Vector, slots: Indices, c: Vector) -> None:
        self.clock += 1
        self.last_used[slots] = self.clock

        def add(span: slice) -> None:
            product[span] += c @ self.values[slots, span]

        for_each(add, spans(self.size, 256 + 250_000 // (len(slots) + 1)), len(slots) * self.size > 1e6)

    def _add_new(self, product: Vector, rows: Indices, c: Vector) -> None:
        slots = self.last_used.argsort(kind="stable")[: len(rows)]
        self.slot_of[self.row_in[slots]] = -1
        self.slot_of[rows], self.row_in[slots], self.last_used[slots] = slots, rows, self.clock
        points = self.points[rows]

        def add(tile: tuple[slice, Data]) -> None:
            span, others = tile
            self.values[slots, span] = K = self.kernel.block(points, others)
            product[span] += c @ K

        for_each(add, self.tiles, self.kernel.threaded and len(rows) >= (16 if self.costly else 48))


def gram(kernel: Kernel, points: Data, budget: int = CACHE_BYTES) -> Gram:
    """The quickest way to hold K for these prepared points, in `budget` bytes."""
    if points.shape[0] <= WHOLE_ROWS:
        return Whole(kernel, points)
    return ThroughWeights(kernel, points) if isinstance(kernel, Linear) else RowCache(kernel, points, budget)
