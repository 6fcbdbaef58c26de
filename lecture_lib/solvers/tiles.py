"""Products with a kernel matrix that is too large to store. It is computed in small rectangles, or tiles."""

from collections.abc import Callable

import numpy as np

from lecture_lib.kernels import Custom, Kernel
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.validation import Matrix, Rows, Vector

TILE_ROWS, TILE_COLUMNS = 256, 512  # a tile stays in the processor's cache


def kernel_sums(kernel: Kernel, X: Rows, vectors: Rows, c: Vector) -> Vector:
    """Σᵢ cᵢ K(x, vectorᵢ) for each row x of X. The `vectors` come from `kernel.prepare`.

    This is `kernel(kernel.prepare(X), vectors) @ c`, computed a tile at a time.

    >>> from lecture_lib.kernels import Linear
    >>> kernel_sums(Linear(), np.array([[1.0], [2.0]]), np.array([[3.0], [4.0]]), np.array([2.0, -1.0]))
    array([2., 4.])
    """
    c = c.astype(kernel.dtype)
    sums: Vector = np.zeros(X.shape[0], kernel.dtype)

    def add(K: Matrix, rows: slice, columns: slice) -> None:
        sums[rows] += K @ c[columns]

    for_each_tile(add, kernel, X, vectors)
    return sums


def for_each_tile(
    use: Callable[[Matrix, slice, slice], None], kernel: Kernel, X: Rows, vectors: Rows
) -> None:
    """Call `use(tile, rows, columns)` on each tile of K(X, vectors). Each thread has its own rows."""
    groups = [(columns, vectors[columns]) for columns in spans(vectors.shape[0], TILE_COLUMNS)]

    def use_rows(rows: slice) -> None:
        points = kernel.prepare(X[rows])
        for columns, group in groups:
            use(kernel(points, group), rows, columns)

    height = TILE_ROWS * min(max(TILE_COLUMNS // max(vectors.shape[0], 1), 1), 4)  # taller, if it is narrow
    for_each(use_rows, spans(X.shape[0], height), threaded=not isinstance(kernel, Custom))
