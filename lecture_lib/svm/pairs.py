"""More than two classes: a two-class problem for each pair of classes i < j, in which j is +1.

Pairs are numbered (0, 1), (0, 2), …, (1, 2), …. With k classes, a training row takes part in k − 1 pairs. So
it has k − 1 coefficients, in the order of the other classes. With 3 classes, a row of class 1 has its
coefficient against class 0 in line 0, and that against class 2 in line 1.
"""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from lecture_lib.solvers.batch.jobs import BATCH_ROWS, TINY
from lecture_lib.solvers.batch.stack import Solutions, Stack
from lecture_lib.solvers.dual import signed_bounds
from lecture_lib.validation import Indices, Mask, Matrix, Vector


class Pairs:
    """The dual problem of every pair, in `stacks` of problems of about one size.

    `codes` has each row's class, counted from 0, and `bounds` its C. Rows whose C is 0 are left out.

    >>> [stack] = Pairs(np.array([0, 1, 2, 0, 1, 2]), np.ones(6)).stacks
    >>> stack.rows[0], stack.t[0]
    (array([0, 3, 1, 4]), array([-1., -1.,  1.,  1.]))
    """

    def __init__(self, codes: Indices, bounds: Vector) -> None:
        self.codes, self.bounds, self.classes = codes, bounds, int(codes.max()) + 1
        self.count, self.shape = math.comb(self.classes, 2), (self.classes - 1, len(codes))
        self.stacks = [self._stack(*pairs) for pairs in _rows_of_pairs(codes, np.flatnonzero(bounds))]

    def by_row(self, solutions: list[Solutions]) -> Matrix:
        """The coefficients of each training row, of shape (k − 1, rows)."""
        coefficients = np.zeros(self.shape)
        for found in solutions:
            # Padding repeats a row with c = 0, so add, and do not assign.
            np.add.at(coefficients.ravel(), self._positions(found.stack).ravel(), found.c.ravel())
        return coefficients

    def by_problem(self, coefficients: Matrix, stack: Stack) -> Matrix:
        """The reverse of `by_row`: the c of each problem of a stack."""
        return coefficients.take(self._positions(stack))

    def _stack(self, rows: Indices, is_real: Mask) -> Stack:
        own, i, j = self._classes(rows)
        y = np.where(own == j, 1.0, -1.0)
        lo, hi = signed_bounds(y, np.where(is_real, self.bounds[rows], 0.0))
        # (k − 1) + (k − 2) + … + (k − i) pairs come before (i, i + 1).
        earlier_pairs = i * (2 * self.classes - i - 1) // 2
        return Stack(y, lo, hi, rows, numbers=(earlier_pairs + j - i - 1)[:, 0])

    def _positions(self, stack: Stack) -> Indices:
        """Where each variable stands in the flattened array of coefficients."""
        own, i, j = self._classes(stack.rows)
        # The line is the number of the other class, less 1 if that comes after the row's own class.
        line = np.where(own == j, i, j - 1)
        return line * len(self.codes) + stack.rows

    def _classes(self, rows: Indices) -> tuple[Indices, Indices, Indices]:
        """The class of each variable, and each pair's classes i and j, which are those of its two ends."""
        own = self.codes[rows]
        return own, np.minimum(own[:, :1], own[:, -1:]), np.maximum(own[:, :1], own[:, -1:])


def _rows_of_pairs(codes: Indices, used: Indices) -> Iterator[tuple[Indices, Mask]]:
    """For each stack: the rows of each pair, a class at a time; and which of them are not padding.

    Usually all the classes form one group, and there is one stack. Here class 1 is padded to two rows:

    >>> [(rows, is_real)] = _rows_of_pairs(codes=np.array([0, 1, 2, 0, 2]), used=np.arange(5))
    >>> rows
    array([[1, 1, 0, 3],
           [1, 1, 2, 4],
           [0, 3, 2, 4]])
    >>> is_real[0]
    array([ True, False,  True,  True])
    """
    sizes = np.bincount(codes[used])
    by_class, starts = used[codes[used].argsort(kind="stable")], sizes.cumsum() - sizes
    tables = []
    for group in _similar_classes(sizes):
        # A line for each class. A short one is padded by repeating its last row.
        positions, own_sizes = np.arange(sizes[group].max()), sizes[group, None]
        tables.append(
            (by_class[starts[group, None] + np.minimum(positions, own_sizes - 1)], positions < own_sizes)
        )
    # Each two groups of classes give a stack: line a of the first table, followed by line b of the second.
    for (A, real_A), (B, real_B) in combinations_with_replacement(tables, 2):
        a, b = np.triu_indices(len(A), 1) if A is B else np.indices((len(A), len(B))).reshape(2, -1)
        if len(a):
            yield np.hstack([A[a], B[b]]), np.hstack([real_A[a], real_B[b]])


def _similar_classes(sizes: Indices) -> list[list[int]]:
    """Groups of classes of about one size, which need little padding."""
    is_large_set = sizes.sum() > BATCH_ROWS
    smallest, *others = sizes.argsort(kind="stable").tolist()
    groups = [[smallest]]
    for k in others:
        last = sizes[groups[-1]]
        # In a large set, only tiny problems go into a batch. Any two groups of their classes must fit in one.
        is_full = is_large_set and last[0] <= TINY and last.sum() + sizes[k] > BATCH_ROWS // 2
        if is_full or sizes[k] > 2 * last[0] + 10:
            groups.append([])
        groups[-1].append(k)
    return groups
