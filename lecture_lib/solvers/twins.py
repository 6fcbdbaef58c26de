"""Repeated rows. Solving for each once is quicker, and sharing its coefficient out makes α unique."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution, Solver
from lecture_lib.validation import Data, Indices, Vector, is_sparse


def first_twins(X: Data) -> Indices:
    """For each row, the number of the first row equal to it.

    >>> first_twins(np.array([[1.0, 2.0], [2.0, 1.0], [1.0, 2.0]]))
    array([0, 1, 0])
    """
    # Equal rows have equal projections, and then a comparison settles it. BLAS may round rows unalike.
    direction = np.sqrt(np.arange(2.0, X.shape[1] + 2) + np.pi)
    keys = X @ direction if is_sparse(X) else np.einsum("ij,j->i", X, direction)
    twins = np.arange(len(keys))
    if np.diff(np.sort(keys)).all():
        return twins
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    later = np.flatnonzero(first[group] != twins)
    equal = later[(X[later] != X[first[group[later]]]).sum(axis=1) == 0]
    twins[equal] = first[group[equal]]
    return twins


class TwinSolver:
    """Merges variables that have the same row, target and direction; their bounds add up."""

    def __init__(self, make_solver: Callable[[Indices], Solver], twins: Indices) -> None:
        distinct, self.row_of = np.unique(twins, return_inverse=True)
        self.solver = make_solver(distinct)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        rows, (_, targets) = self.row_of[problem.rows], np.unique(problem.t, return_inverse=True)
        keys = (rows * len(targets) + targets) * 2 + (problem.hi > 0)
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        merged = Dual(problem.t[first], sum_by(group, problem.lo), sum_by(group, problem.hi), rows[first])
        solution = self.solver.solve(merged, tol, None if start is None else sum_by(group, start))
        room = problem.hi - problem.lo
        room[room == np.inf] = 1
        total = sum_by(group, room)
        c = (solution.c / np.where(total > 0, total, 1))[group] * room
        # Exactly, so that rounding frees no coefficient from its bound.
        c = np.where((solution.c == merged.hi)[group], problem.hi, c.clip(problem.lo, problem.hi))
        c = np.where((solution.c == merged.lo)[group], problem.lo, c)
        return replace(solution, problem=problem, c=c, g=solution.g[group])


def solve_net(solve: Callable[[Dual], Solution], problem: Dual) -> Solution:
    """Solve for what is left of c once each row's variables have pulled their hardest against each other.

    Those pulls cancel in w, but beside huge features their rounding would outweigh all the other rows.
    """
    if problem.hard or not (base := _tug_of_war(problem)).any():
        return solve(problem)
    net = solve(replace(problem, lo=problem.lo - base, hi=problem.hi - base))
    # A free coefficient stays free, however little it differs from its bound.
    c = (base + net.c).clip(np.nextafter(problem.lo, np.inf), np.nextafter(problem.hi, -np.inf))
    c = np.where(net.c == net.problem.lo, problem.lo, np.where(net.c == net.problem.hi, problem.hi, c))
    return replace(net, problem=problem, c=c)


def _tug_of_war(problem: Dual) -> Vector:
    """The best c that sums to 0 in each row: from all at `lo`, raise those of the highest targets first."""
    order = np.lexsort((problem.lo, -problem.t, problem.rows))
    group, lo, hi = problem.rows[order], problem.lo[order], problem.hi[order]
    room = hi - lo
    before = room.cumsum() - room
    rise = -sum_by(group, lo)[group] - (before - before[group.searchsorted(group)])
    return np.where(rise < 1e-9 * room, lo, np.where(rise > (1 - 1e-9) * room, hi, lo + rise))[
        order.argsort()
    ]
