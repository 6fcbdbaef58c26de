"""The kernel matrix as the solvers use it: a part at a time, since the whole may not fit in memory."""

from typing import cast

import numpy as np
from scipy.linalg.blas import get_blas_funcs

from lecture_lib.kernels import Custom, Kernel, Linear, squared_norms
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.solvers.tiles import TILE_ROWS
from lecture_lib.validation import Indices, Matrix, Rows, Vector, is_sparse

WHOLE_ROWS = 450  # up to here, computing all of K at once is quickest
CACHE_BYTES = 300_000_000


def row_numbers(count: int) -> Rows:
    """What stands for the rows under a precomputed kernel."""
    return cast(Rows, np.arange(count))


class KernelMatrix:
    """K among some prepared rows. The subclasses differ in how much of it they store."""

    def __init__(self, kernel: Kernel, points: Rows) -> None:
        self.kernel, self.points, self.size, self.dtype = kernel, points, points.shape[0], kernel.dtype
        self.largest_value = 0.0  # in the blocks read so far, whose largest values are on their diagonals

    def block(self, rows: Indices) -> Matrix:
        """K[rows, rows]."""
        K = self._block(rows)
        self.largest_value = max(self.largest_value, float(K.diagonal().max(initial=0)))
        return K

    def times(self, rows: Indices, c: Vector) -> Vector:
        """K[:, rows] @ c. A row may come twice. Up to 450 rows, the simpler `WholeMatrix.times` runs."""
        by_row = np.bincount(rows, c, self.size)
        rows = (by_row != 0).nonzero()[0]
        return self._times(rows, by_row[rows].astype(self.dtype, copy=False))

    def rounding_error(self, rows: Indices, c: Vector) -> float:
        """Roughly the error of K[:, rows] @ c in float64, from a sample of its terms."""
        used = c.nonzero()[0]
        step = len(used) // 1200 + 1
        terms = self._block(rows[used[::step]]) * c[used[::step]]
        # Each term errs by about 3e-16 of its size, and independent errors add as squares.
        return 3e-16 * float(step * squared_norms(terms).max(initial=0)) ** 0.5

    def _block(self, rows: Indices) -> Matrix:
        points = self.points[rows]
        return self.kernel(points, points)

    def _times(self, rows: Indices, c: Vector) -> Vector:
        raise NotImplementedError


class WholeMatrix(KernelMatrix):
    """Stores all of K."""

    def __init__(self, kernel: Kernel, points: Rows) -> None:
        super().__init__(kernel, points)
        self.values = np.ascontiguousarray(kernel(points, points))

    def _block(self, rows: Indices) -> Matrix:
        return self.values.take(rows, axis=0).take(rows, axis=1)

    def times(self, rows: Indices, c: Vector) -> Vector:
        """K[:, rows] @ c, which is c @ K[rows], since K is symmetric."""
        return c.astype(self.dtype, copy=False) @ self.values.take(rows, axis=0)


class LinearMatrix(KernelMatrix):
    """Stores none of K, since for the linear kernel Kc = X (Xᵀc)."""

    def _times(self, rows: Indices, c: Vector) -> Vector:
        return self.points @ (c @ self.points[rows])


class CachedMatrix(KernelMatrix):
    """Computes a row of K when its coefficient first moves, and stores the rows used most recently."""

    def __init__(self, kernel: Kernel, points: Rows, budget: int = CACHE_BYTES) -> None:
        super().__init__(kernel, points)
        capacity = min(self.size, max(budget // (self.size * np.dtype(self.dtype).itemsize), TILE_ROWS))
        self.values: Matrix = np.empty((capacity, self.size), self.dtype)
        # A "slot" is a line of `values`, and holds one row of K.
        self.slot_of = np.full(self.size + 1, -1)  # the spare entry stands for "no row"
        self.row_in = np.full(capacity, self.size)
        self.last_used, self.clock = np.zeros(capacity, dtype=np.intp), 0
        self.tiles = [(span, points[span]) for span in spans(self.size, 1024)]
        # In float32 with few columns, computing a value again is quicker than looking it up.
        self.cheap = self.dtype == np.float32 and not is_sparse(points) and points.shape[-1] <= 260

    def _block(self, rows: Indices) -> Matrix:
        if self.cheap:
            return super()._block(rows)
        slots = self.slot_of[rows]
        is_cached = slots >= 0
        K: Matrix = np.empty((len(rows), len(rows)), self.dtype)
        K[is_cached] = self.values.take(slots[is_cached, None] * self.size + rows)
        if not is_cached.all():
            points = self.points[rows]
            K[~is_cached] = self.kernel(points[~is_cached], points)
        return K

    def _times(self, rows: Indices, c: Vector) -> Vector:
        product, is_cached = np.zeros(self.size), self.slot_of[rows] >= 0
        self._add_cached(product, self.slot_of[rows[is_cached]], c[is_cached])
        rows, c = rows[~is_cached], c[~is_cached]
        for span in spans(len(rows), TILE_ROWS):
            self._add_new(product, rows[span], c[span])
        return product

    def _add_cached(self, product: Vector, slots: Indices, c: Vector) -> None:
        self.clock += 1
        self.last_used[slots] = self.clock
        # BLAS adds a row where it lies, which is twice as quick as gathering the rows for one product.
        axpy = get_blas_funcs("axpy", [self.values])
        total: Vector = np.zeros(self.size, self.dtype)
        for slot, coefficient in zip(slots.tolist(), c.tolist()):
            total = axpy(self.values[slot], total, self.size, coefficient)
        product += total

    def _add_new(self, product: Vector, rows: Indices, c: Vector) -> None:
        slots = self.last_used.argsort(kind="stable")[: len(rows)]  # those that were used longest ago
        self.slot_of[self.row_in[slots]] = -1
        self.slot_of[rows], self.row_in[slots], self.last_used[slots] = slots, rows, self.clock
        points = self.points[rows]

        def add(tile: tuple[slice, Rows]) -> None:
            span, others = tile
            self.values[slots, span] = K = self.kernel(points, others)
            product[span] += c @ K

        is_much_work = len(rows) >= (48 if points.shape[-1] <= 60 else 16)
        for_each(add, self.tiles, threaded=is_much_work and not isinstance(self.kernel, Custom))


def kernel_matrix(kernel: Kernel, points: Rows) -> KernelMatrix:
    """The quickest way to hold K for these prepared rows."""
    if points.shape[0] <= WHOLE_ROWS:
        return WholeMatrix(kernel, points)
    return (LinearMatrix if isinstance(kernel, Linear) else CachedMatrix)(kernel, points)
