"""Duplicate rows. Solving for each once is quicker and more accurate, and makes α unique."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Indices, Rows, Vector, is_sparse


def first_occurrences(X: Rows) -> Indices:
    """For each row, the number of the first row equal to it.

    >>> first_occurrences(np.array([[1.0, 2.0], [2.0, 1.0], [1.0, 2.0]]))
    array([0, 1, 0])
    """
    # Equal rows have equal projections, and then a comparison settles it. BLAS may round equal rows unalike.
    direction = np.sqrt(np.arange(2.0, X.shape[1] + 2) + np.pi)
    keys = X @ direction if is_sparse(X) else np.einsum("ij,j->i", X, direction)
    originals = np.arange(len(keys))
    if np.diff(np.sort(keys)).all():
        return originals
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    later = np.flatnonzero(first[group] != originals)
    different = (X[later] - X[first[group[later]]]).nonzero()[0]
    equal = np.delete(later, different)
    originals[equal] = first[group[equal]]
    return originals


def solve_merged(
    solve: Callable[[Dual, Vector | None], Solution], problem: Dual, start: Vector | None
) -> Solution:
    """Merge variables with the same row, target and sign by adding their bounds; solve; and share c out."""
    _, targets = np.unique(problem.t, return_inverse=True)
    keys = (problem.rows * len(targets) + targets) * 2 + (problem.hi > 0)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    merged = Dual(problem.t[first], sum_by(group, problem.lo), sum_by(group, problem.hi), problem.rows[first])
    solution = solve(merged, None if start is None else sum_by(group, start))
    room = np.ones(len(group)) if problem.hard else problem.hi - problem.lo
    c = (solution.c[group] * (room / sum_by(group, room)[group])).clip(problem.lo, problem.hi)
    # Exactly, so that rounding frees no coefficient from its bound.
    c = np.where((solution.c == merged.hi)[group], problem.hi, c)
    c = np.where((solution.c == merged.lo)[group], problem.lo, c)
    return replace(solution, problem=problem, c=c, g=solution.g[group])
