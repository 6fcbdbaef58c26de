"""The layout of a batch: its problems in one padded stack, and their kernel values in one array."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lecture_lib.kernels import Custom, Kernel
from lecture_lib.solvers.batch.stack import Stack
from lecture_lib.solvers.kernel_matrix import TILE_ROWS
from lecture_lib.solvers.threads import for_each, spans
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Indices, Matrix, Rows

EAGER_ROWS = 2000  # up to here, computing all of a kernel matrix at once is quickest


class BatchKernel:
    """The kernel matrices of some training sets. A row of a large one is computed when it is first read.

    `problems` joins the stacks, and numbers their rows through all the sets. Each set is put in the order in
    which its rows first appear, so that a problem's kernel values lie in a few unbroken runs.
    """

    def __init__(self, stacks: Sequence[tuple[TrainingSet, Stack]]) -> None:
        self.sets, numbers, self.first = [], {}, [0]
        for data in dict.fromkeys(data for data, _ in stacks):
            rows = _in_order_of_appearance(
                np.concatenate([own.rows.ravel() for of, own in stacks if of is data])
            )
            self.sets.append((data.kernel, data.prepared[rows]))
            numbers[data] = np.empty(data.size, dtype=np.intp)
            numbers[data][rows] = self.first[-1] + np.arange(len(rows))
            self.first.append(self.first[-1] + len(rows))
        self.problems = Stack.join([replace(stack, rows=numbers[data][stack.rows]) for data, stack in stacks])
        sizes, width = np.diff(self.first), self.problems.width
        self.column = np.concatenate([np.arange(size) for size in sizes])
        # The values are stored flat, with room at the end for padding to read past the last row.
        self.stride, self.filled = sizes.max(), 0
        self.values = np.zeros(len(self.column) * self.stride + width)
        self.start, self.diagonal = np.full(len(self.column), -1), np.zeros(len(self.column))
        self._compute(np.flatnonzero(sizes.repeat(sizes) <= EAGER_ROWS))
        # Copying runs is quicker than looking up single values, unless they are short.
        is_break = (np.diff(self.problems.rows) != 1) & (self.problems.lo < self.problems.hi)[:, 1:]
        run = int(np.gcd.reduce(np.append(is_break.any(axis=0).nonzero()[0] + 1, width)))
        self.run = run if run >= 12 else 1
        self.runs = sliding_window_view(self.values, self.run)

    def compute_all(self) -> None:
        """Compute the rows that have not been read yet."""
        self._compute(np.flatnonzero(self.start < 0))

    def columns_of(self, rows: Indices) -> Indices:
        """What `read` needs to know of problems with these rows: the column at which each run begins."""
        return self.column.take(rows[:, :: self.run])

    def read(self, rows: Indices, columns: Indices) -> Matrix:
        """Rows of each problem's K, of shape (problems, m, variables), for `rows` of shape (problems, m)."""
        positions = self._starts(rows)[:, :, None] + columns[:, None]
        return self.values.take(positions) if self.run == 1 else self.runs[positions].reshape(*rows.shape, -1)

    def block(self, rows: Indices) -> Matrix:
        """K among each problem's `rows`, of shape (problems, m, m)."""
        return self.values.take(self._starts(rows)[:, :, None] + self.column.take(rows)[:, None])

    def _starts(self, rows: Indices) -> Indices:
        if self.filled < len(self.start) and (missing := self.start.take(rows) < 0).any():
            self._compute(np.unique(rows[missing]))
        return self.start.take(rows)

    def _compute(self, rows: Indices) -> None:
        """Store these rows of K, given in order, after those that are already stored."""
        matrix = self.values[: len(self.start) * self.stride].reshape(-1, self.stride)[self.filled :]
        ends, height = rows.searchsorted(self.first), min(TILE_ROWS, 30 + 100_000 // self.stride)

        def compute_tile(tile: tuple[Kernel, Rows, slice]) -> None:
            kernel, points, span = tile
            matrix[span, : points.shape[0]] = kernel(points[self.column[rows[span]]], points)

        tiles = [
            (kernel, points, slice(begin + span.start, begin + span.stop))
            for (kernel, points), begin, end in zip(self.sets, ends, ends[1:])
            for span in spans(end - begin, height)
        ]
        for_each(compute_tile, tiles, threaded=not any(isinstance(kernel, Custom) for kernel, _ in self.sets))
        self.start[rows] = (self.filled + np.arange(len(rows))) * self.stride
        self.diagonal[rows] = matrix[np.arange(len(rows)), self.column[rows]]
        self.filled += len(rows)


def _in_order_of_appearance(rows: Indices) -> Indices:
    first_seen = np.full(rows.max() + 1, len(rows))
    np.minimum.at(first_seen, rows, np.arange(len(rows)))
    return rows[np.sort(first_seen[first_seen < len(rows)])]
