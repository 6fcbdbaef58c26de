"""The solver for any kernel, in float64: working sets until the gap is proved small."""

import numpy as np

from lecture_lib.solvers.cache import Gram
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import repair, snap
from lecture_lib.solvers.solution import SHARP, Solution, first_target, most_blur
from lecture_lib.solvers.working_set import Ascent
from lecture_lib.validation import Vector

FACTOR_ROWS = 4000  # up to here, a problem too ill-conditioned for working sets is solved by factoring K


class KernelSolver:
    """Problems on the same rows share the kernel values in K."""

    def __init__(self, K: Gram, exact: bool) -> None:
        self.K, self.exact = K, exact
        # Many times what a well-posed problem takes; and more still, where K is too large to factor.
        self.rounds = 150 + K.size // 10 if K.size <= FACTOR_ROWS else K.size // 3

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        ascent, target = self._begin(problem, start), first_target(problem, tol, self.exact)
        # Under a hard margin c must be left to grow, since that is what shows the classes to be inseparable.
        hopeless = np.inf if problem.hard else 3 * most_blur(problem, tol, exact=False)
        for _ in range(6):
            arrived = ascent.run(0.9 * target, self.rounds - ascent.rounds, hopeless)
            # Afresh, so that the proof does not rest on a long chain of updates.
            ascent.c = snap(problem, ascent.c, ascent.largest_value)
            ascent.g = self._gradient(problem, ascent.c)
            rounding = ascent.rounding()
            if rounding > SHARP * problem.scale:
                rounding = self.K.rounding(problem.rows, ascent.c)
            solution = Solution(problem, ascent.c.copy(), ascent.g.copy(), rounding=rounding)
            if not arrived or (solution.gap <= tol and solution.violation <= max(tol, 100 * rounding)):
                break
            target = tighter(target, solution, tol)
        return solution

    def _begin(self, problem: Dual, start: Vector | None) -> Ascent:
        if start is None:
            return Ascent(self.K, problem, np.zeros(len(problem.t)), problem.t)
        c = repair(problem, start)
        return Ascent(self.K, problem, c, self._gradient(problem, c))

    def _gradient(self, problem: Dual, c: Vector) -> Vector:
        used = (c != 0).nonzero()[0]
        return problem.t - self.K.times(problem.rows[used], c[used])[problem.rows]


def tighter(target: float, solution: Solution, tol: float) -> float:
    """The next violation to aim for. The gap falls roughly in proportion to it."""
    return min(target, solution.violation) * max(0.5 * tol / max(solution.gap, tol), 0.01)
