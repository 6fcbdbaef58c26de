"""The linear kernel on many features, as with text or genes, where the kernel matrix is the smaller one."""

from dataclasses import replace

from lecture_lib.solvers.blocks import Linear
from lecture_lib.solvers.cache import gram
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.kernel_solver import KernelSolver
from lecture_lib.solvers.points import centre_of, centred, sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Data, Vector


class WideSolver(KernelSolver):
    """Working sets on the centred rows, and then w."""

    def __init__(self, X: Data, exact: bool) -> None:
        self.centre = centre_of(X)
        super().__init__(gram(Linear(), centred(X, self.centre)), exact)

    def solve(self, problem: Dual, tol: float, start: Vector | None = None) -> Solution:
        """The best solution found."""
        found = super().solve(problem, tol, start)
        w = sum_by(problem.rows, found.c) @ self.K.points
        return replace(found, w=w, shift=float(w @ self.centre))
