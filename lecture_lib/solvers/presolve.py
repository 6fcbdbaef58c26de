"""Presolve: make a problem smaller before it is solved, and carry its solution back afterwards.

Rows that the problem does not use are dropped, and equal rows become one row whose C is the sum of theirs.
That is quicker and more accurate, and makes α unique. Most problems have nothing to drop or merge.
"""

from dataclasses import replace

import numpy as np

from lecture_lib.kernels import Linear, Polynomial
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Indices, Vector

FEW_DUPLICATES = 0.05  # in a large fit, merging a smaller share of the rows takes more time than it saves


class Presolved:
    """The smaller `problem`, on the smaller training set `data`."""

    def __init__(self, data: TrainingSet, problem: Dual, exact: bool) -> None:
        rows = data.originals[problem.rows] if _merges_duplicates(data, problem, exact) else problem.rows
        is_used = np.bincount(rows, minlength=data.size) > 0
        self.data, self.problem, self.original = data, problem, problem
        self.groups: Indices | None = None  # for each original variable, the merged one that stands for it
        if not is_used.all():
            self.data = data.subset(np.flatnonzero(is_used))
            self.problem = replace(problem, rows=(is_used.cumsum() - 1)[rows])  # numbered from 0 again
            if self.data.size < problem.row_count:
                self.problem, self.groups = _merge(self.problem)

    def reduce(self, c: Vector | None) -> Vector | None:
        """Coefficients of the original problem, as coefficients of the smaller one."""
        return c if c is None or self.groups is None else sum_by(self.groups, c)

    def restore(self, solution: Solution) -> Solution:
        """The solution of the original problem. Equal rows share their coefficient in proportion to C."""
        original, merged, groups = self.original, self.problem, self.groups
        if groups is None:
            return solution if merged is original else replace(solution, problem=original)
        room = np.ones(len(groups)) if original.hard else original.hi - original.lo
        c = (solution.c[groups] * (room / sum_by(groups, room)[groups])).clip(original.lo, original.hi)
        # Exactly, so that rounding frees no coefficient from its bound.
        c = np.where((solution.c == merged.hi)[groups], original.hi, c)
        c = np.where((solution.c == merged.lo)[groups], original.lo, c)
        return replace(solution, problem=original, c=c, g=solution.g[groups])


def _merges_duplicates(data: TrainingSet, problem: Dual, exact: bool) -> bool:
    """Exact fits and power series need it for their accuracy. Other fits merge only to save time."""
    if exact or isinstance(data.kernel, Polynomial):
        return True
    if isinstance(data.kernel, Linear):
        return False
    return bool(np.mean(data.originals[problem.rows] != problem.rows) > FEW_DUPLICATES)


def _merge(problem: Dual) -> tuple[Dual, Indices]:
    """One variable for all those with the same row, target and sign; and which one each has become."""
    _, targets = np.unique(problem.t, return_inverse=True)
    keys = (problem.rows * len(targets) + targets) * 2 + (problem.hi > 0)
    _, first, groups = np.unique(keys, return_index=True, return_inverse=True)
    lo, hi = sum_by(groups, problem.lo), sum_by(groups, problem.hi)
    return Dual(problem.t[first], lo, hi, problem.rows[first]), groups
