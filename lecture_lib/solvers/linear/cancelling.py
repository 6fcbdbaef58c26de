"""Variables of one row whose coefficients cancel in w = Σ c x."""

from dataclasses import replace

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Vector

SNAP = 1e-9  # a coefficient within this share of its range from a bound is put on it


class WithoutCancelling:
    """The `problem` that is left when the part of c that cancels within each row is taken out.

    A row that is in both classes has two large coefficients of opposite sign. They add nothing to w, but
    beside huge features their rounding errors would outweigh all the other rows.
    """

    def __init__(self, problem: Dual) -> None:
        self.problem = self.original = problem
        may_cancel = len(problem.t) > problem.row_count and not problem.hard
        self.base = _cancelling_part(problem) if may_cancel else np.zeros(0)
        if self.base.any():
            self.problem = replace(problem, lo=problem.lo - self.base, hi=problem.hi - self.base)

    def restore(self, found: Solution) -> Solution:
        """The solution of the original problem."""
        rest, lo, hi = self.problem, self.original.lo, self.original.hi
        if rest is self.original:
            return found
        # A free coefficient stays free, however little it differs from its bound.
        c = (self.base + found.c).clip(np.nextafter(lo, np.inf), np.nextafter(hi, -np.inf))
        c = np.where(found.c == rest.lo, lo, np.where(found.c == rest.hi, hi, c))
        return replace(found, problem=self.original, c=c)


def _cancelling_part(problem: Dual) -> Vector:
    """The best c that sums to 0 in each row: from all at `lo`, raise those of the highest targets first."""
    order = np.lexsort((problem.lo, -problem.t, problem.rows))
    row, lo, hi = problem.rows[order], problem.lo[order], problem.hi[order]
    room = hi - lo
    before = room.cumsum() - room
    rise = -sum_by(row, lo)[row] - (before - before[row.searchsorted(row)])
    c = np.where(rise < SNAP * room, lo, np.where(rise > (1 - SNAP) * room, hi, lo + rise))
    return c[order.argsort()]
