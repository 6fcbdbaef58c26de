"""Most of the way in float32, whose kernel is four times quicker; the end and the proof in float64.

A coefficient that rests firmly against its bound adds exactly 0 to the KKT violation and to primal − dual,
so only the others' scores are recomputed. "Firmly" means by twenty times the largest error found in those.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lecture_lib.solvers.blocks import Kernel
from lecture_lib.solvers.cache import CACHE_BYTES, Gram, gram
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import snap
from lecture_lib.solvers.kernel_solver import KernelSolver, tighter
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution, first_target
from lecture_lib.solvers.working_set import Ascent
from lecture_lib.validation import Data, Indices, Vector

ROUGH_TOL = 1e-3  # float32 is not asked for much more than this
ROUGH_BOUND = 3e4  # a larger C magnifies its rounding too much


class MixedSolver(KernelSolver):
    """K holds X[rows] in float32; `kernel` is the float64 one."""

    def __init__(self, K: Gram, kernel: Kernel, X: Data, rows: Indices, exact: bool) -> None:
        super().__init__(K, exact)
        self.kernel, self.X, self.rows = kernel, X, rows
        self.unsure = K.kernel.rounding(K.points) > 2e-5  # outliers, whose errors are not typical

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        if (problem.hi - problem.lo).max() <= ROUGH_BOUND * problem.scale:
            rough, arrived = self._climb(problem, max(tol, ROUGH_TOL), start)
            if arrived and (finished := self._finish(rough, tol)):
                return finished
            start = rough.c
        return self._precise.solve(problem, tol, start)

    @cached_property
    def _precise(self) -> KernelSolver:
        return KernelSolver(gram(self.kernel, self.kernel.prepare(self.X, self.rows)), self.exact)

    def _climb(self, problem: Dual, tol: float, start: Vector | None) -> tuple[Solution, bool]:
        ascent, target = self._begin(problem, start), first_target(problem, tol, exact=False)
        for _ in range(3):
            arrived = ascent.run(0.9 * target, self.rounds)
            solution = Solution(problem, ascent.c, ascent.g)
            if not arrived or solution.gap <= 0.9 * tol:
                break
            target = tighter(target, solution, tol)
        return solution, arrived

    def _finish(self, solution: Solution, tol: float) -> Solution | None:
        problem = solution.problem
        target, band = first_target(problem, tol, self.exact), 0.01 * problem.scale
        for _ in range(8):
            near = _within(solution, band) | self.unsure[problem.rows]
            # The other support vectors matter only to the objective, which they blur by about 1e-7·‖c‖².
            if self.exact or 1e-7 * (solution.c @ solution.c) > min(5e-7, tol / 100) * solution.objective:
                near |= solution.c != 0
            c, g = snap(problem, solution.c, 1.0), solution.g.copy()
            rows, local = np.unique(problem.rows[near], return_inverse=True)
            g[near] = problem.t[near] - self._scores(problem, c, rows)[local]
            error = np.abs(g - solution.g).max()
            solution, band = Solution(problem, c, g), max(band, 40 * error)
            if solution.violation > target or solution.gap > tol:
                if solution.violation <= target:
                    target = tighter(target, solution, tol)
                polished = self._polish(solution, near, rows, local, target)
                if polished is None:
                    return None
                solution = polished
            if solution.gap <= tol and not (_within(solution, 20 * error) & ~near).any():
                return solution
        return None

    def _scores(self, problem: Dual, c: Vector, rows: Indices) -> Vector:
        """(Kc)[rows] in float64."""
        by_row = sum_by(problem.rows, c)
        support = by_row.nonzero()[0]
        vectors = self.kernel.prepare(self.X, self.rows[support])
        return self.kernel.times(self.X, self.rows[rows], [(vectors, by_row[support])])[0]

    def _polish(
        self, solution: Solution, near: NDArray[np.bool_], rows: Indices, local: Indices, target: float
    ) -> Solution | None:
        """Solve for the near variables alone, in float64."""
        problem, c = solution.problem, solution.c.copy()
        K = gram(self.kernel, self.kernel.prepare(self.X, self.rows[rows]), CACHE_BYTES // 2)
        part = replace(problem.part(near), rows=local)
        ascent = Ascent(K, part, c[near], solution.g[near])
        if not ascent.run(0.9 * target, self.rounds):
            return None
        c[near] = ascent.c
        c = snap(problem, c, 1.0)
        g = solution.g - self.K.times(problem.rows[near], (c - solution.c)[near])[problem.rows]
        g[near] = ascent.g - K.times(local, c[near] - ascent.c)[local]
        return Solution(problem, c, g)


def _within(solution: Solution, band: float) -> NDArray[np.bool_]:
    """The variables that could break the KKT conditions if g were off by `band`."""
    return solution.problem.movable(solution.c, solution.residual, band + solution.violation)
