"""Variables of one row whose coefficients cancel in w = Σ c x."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Vector

SNAP = 1e-9  # a coefficient within this share of its range from a bound is put on it


def solve_without_cancelling(solve: Callable[[Dual], Solution], problem: Dual) -> Solution:
    """Take out the part of c that cancels within each row, and solve for the rest.

    A row that is in both classes has two large coefficients of opposite sign. They add nothing to w, but
    beside huge features their rounding errors would outweigh all the other rows.
    """
    if problem.hard or not (base := _cancelling_part(problem)).any():
        return solve(problem)
    rest = solve(replace(problem, lo=problem.lo - base, hi=problem.hi - base))
    # A free coefficient stays free, however little it differs from its bound.
    c = (base + rest.c).clip(np.nextafter(problem.lo, np.inf), np.nextafter(problem.hi, -np.inf))
    c = np.where(rest.c == rest.problem.lo, problem.lo, np.where(rest.c == rest.problem.hi, problem.hi, c))
    return replace(rest, problem=problem, c=c)


def _cancelling_part(problem: Dual) -> Vector:
    """The best c that sums to 0 in each row: from all at `lo`, raise those of the highest targets first."""
    order = np.lexsort((problem.lo, -problem.t, problem.rows))
    row, lo, hi = problem.rows[order], problem.lo[order], problem.hi[order]
    room = hi - lo
    before = room.cumsum() - room
    rise = -sum_by(row, lo)[row] - (before - before[row.searchsorted(row)])
    c = np.where(rise < SNAP * room, lo, np.where(rise > (1 - SNAP) * room, hi, lo + rise))
    return c[order.argsort()]
