"""The kernel values of a batch, stored so that one NumPy call reads a row of K for every problem.

A batch may cover several training sets, such as one for each fold and each gamma. Their rows are numbered
in one sequence, and their kernel matrices are stored one below another in a single array.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lecture_lib.kernels import Custom, Kernel
from lecture_lib.solvers.batch.stack import Stack
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.solvers.tiles import TILE_ROWS
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Indices, Matrix, Rows

EAGER_ROWS = 2000  # up to here, computing all of a kernel matrix at once is quickest
MIN_RUN = 12  # shorter runs are read more quickly as single values


def join(stacks: Sequence[tuple[TrainingSet, Stack]]) -> tuple[list[tuple[Kernel, Rows]], Stack]:
    """Each training set's kernel and prepared rows; and one stack, with the rows numbered through the sets.

    A set's rows are put in the order in which the problems use them, so that those of a class stand together.
    """
    sets, numbers, first = [], {}, 0
    for data in dict.fromkeys(data for data, _ in stacks):
        used = np.concatenate([stack.rows.ravel() for own, stack in stacks if own is data])
        rows = _in_order_of_appearance(used)
        sets.append((data.kernel, data.prepared[rows]))
        numbers[data] = np.empty(data.size, dtype=np.intp)
        numbers[data][rows] = first + np.arange(len(rows))
        first += len(rows)
    return sets, Stack.join([replace(stack, rows=numbers[data][stack.rows]) for data, stack in stacks])


class BatchKernel:
    """K(r, s), for rows r and s of one set, is `values[start[r] + column[s]]`.

    A row of a large set's K is computed when it is first read. Until then, its `start` is −1.

    A problem's rows often come in "runs" of consecutive numbers, one for each class. Their kernel values then
    lie side by side, and are copied in one piece. That is only for speed, and `run` = 1 always works.
    """

    def __init__(self, sets: list[tuple[Kernel, Rows]], batch: Stack) -> None:
        sizes = np.array([points.shape[0] for _, points in sets])
        self.sets, self.first_rows, self.stride = sets, np.append(0, sizes.cumsum()), int(sizes.max())
        self.column = np.concatenate([np.arange(size) for size in sizes])
        self.start, self.diagonal = np.full(sizes.sum(), -1), np.zeros(sizes.sum())
        # With room at the end, since a run may read past the last row on behalf of padding.
        self.values, self.n_stored = np.zeros(sizes.sum() * self.stride + batch.width), 0
        self.run = _run_length(batch)
        self.runs = sliding_window_view(self.values, self.run)  # runs[k] is values[k : k + run]
        self._compute(np.flatnonzero(sizes.repeat(sizes) <= EAGER_ROWS))

    def columns_of(self, rows: Indices) -> Indices:
        """What `read` needs to know of problems with these rows: the column at which each run begins."""
        return self.column.take(rows[:, :: self.run])

    def read(self, rows: Indices, columns: Indices) -> Matrix:
        """Rows of each problem's K, of shape (problems, m, variables), for `rows` of shape (problems, m).

        Entry [p, a, v] is the kernel value of rows[p, a] and the row of problem p's variable v.
        """
        positions = self._starts(rows)[:, :, None] + columns[:, None]
        return self.values.take(positions) if self.run == 1 else self.runs[positions].reshape(*rows.shape, -1)

    def block(self, rows: Indices) -> Matrix:
        """K among each problem's `rows`, of shape (problems, m, m)."""
        return self.values.take(self._starts(rows)[:, :, None] + self.column.take(rows)[:, None])

    def _starts(self, rows: Indices) -> Indices:
        if self.n_stored < len(self.start) and (missing := self.start.take(rows) < 0).any():
            self._compute(np.unique(rows[missing]))
        return self.start.take(rows)

    def _compute(self, rows: Indices) -> None:
        """Store these rows of K, given in order, after those that are already stored."""
        begin = self.n_stored * self.stride
        matrix = self.values[begin : begin + len(rows) * self.stride].reshape(-1, self.stride)

        def compute_tile(tile: tuple[Kernel, Rows, slice]) -> None:
            kernel, points, span = tile
            matrix[span, : points.shape[0]] = kernel(points[self.column[rows[span]]], points)

        ends, height = rows.searchsorted(self.first_rows), min(TILE_ROWS, 30 + 100_000 // self.stride)
        tiles = [
            (kernel, points, slice(first + span.start, first + span.stop))
            for (kernel, points), first, end in zip(self.sets, ends, ends[1:])
            for span in spans(end - first, height)
        ]
        for_each(compute_tile, tiles, threaded=not any(isinstance(kernel, Custom) for kernel, _ in self.sets))
        self.start[rows] = begin + np.arange(len(rows)) * self.stride
        self.diagonal[rows] = matrix[np.arange(len(rows)), self.column[rows]]
        self.n_stored += len(rows)


def _run_length(batch: Stack) -> int:
    """The longest length that cuts every problem into runs. For pairs of classes of 20 rows, it is 20."""
    is_break = (np.diff(batch.rows) != 1) & (batch.lo < batch.hi)[:, 1:]
    run = int(np.gcd.reduce(np.append(is_break.any(axis=0).nonzero()[0] + 1, batch.width)))
    return run if run >= MIN_RUN else 1


def _in_order_of_appearance(rows: Indices) -> Indices:
    first_seen = np.full(rows.max() + 1, len(rows))
    np.minimum.at(first_seen, rows, np.arange(len(rows)))
    return rows[np.sort(first_seen[first_seen < len(rows)])]
