"""The promise that every fit keeps: a solution that is proved, or an error that says what to change."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from lecture_lib.solvers.blocks import Custom, Gaussian, Kernel, Precomputed, SubtractingGaussian
from lecture_lib.solvers.dual import ConvergenceError, Dual
from lecture_lib.solvers.refusals import NotSeparableError
from lecture_lib.solvers.solution import SHARP, Solution, Solver, first_target, most_blur
from lecture_lib.validation import Vector

Maker: TypeAlias = Callable[[], Solver | None]  # None where that solver does not apply


class CertifiedSolver:
    """Tries the quickest solver first. A sturdier one is made only when needed, and kept for later."""

    def __init__(self, kernel: Kernel, makers: Sequence[Maker], exact: bool) -> None:
        self.kernel, self.makers, self.exact = kernel, list(makers), exact
        self.made: list[Solver | None] = []

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """A solution whose gap is within `tol`, and whose scores are sharp."""
        wanted = max(first_target(problem, tol, self.exact), SHARP * problem.scale)
        found, inseparable = [], False
        for solver in self._solvers():
            try:
                solution = solver.solve(problem, tol, start)
            except NotSeparableError:
                inseparable = True  # unless a finer solver finds a thin margin
                continue
            if solution.gap <= tol and solution.blur <= wanted:
                return solution
            found.append(solution)
        # The user's own kernel values come already rounded, so no solver could promise more digits.
        given = isinstance(self.kernel, Precomputed | Custom)
        allowed = most_blur(problem, tol, self.exact and not given)
        if enough := [solution for solution in found if solution.gap <= tol and solution.blur <= allowed]:
            return min(enough, key=lambda solution: solution.blur)
        if inseparable:
            raise NotSeparableError(isinstance(self.kernel, Gaussian | SubtractingGaussian))
        raise _not_converged(
            tol, any(max(solution.gap, solution.blur / problem.scale) < 1e-6 for solution in found)
        )

    def _solvers(self) -> Iterator[Solver]:
        for position, make in enumerate(self.makers):
            if position == len(self.made):
                self.made.append(make())
            if solver := self.made[position]:
                yield solver


def _not_converged(tol: float, nearly: bool) -> ConvergenceError:
    advice = (
        "Raise tol"
        if nearly
        else "Lower C (or a polynomial's gamma or degree), or scale the columns with Standardized"
    )
    return ConvergenceError(
        "The fit did not converge: the problem is too ill-conditioned for float64 to give sharp scores and "
        f"a duality gap within tol={tol:g}. {advice}."
    )
