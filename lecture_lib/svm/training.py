"""A training set as the solvers see it, and the solving of its problems for one C after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture_lib.solvers.blocks import Kernel
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.solve import Solvers
from lecture_lib.solvers.threads import for_each
from lecture_lib.validation import Data, Indices, Matrix, Vector, n_columns


@dataclass(frozen=True)
class Task:
    """One dual problem: its rows, their targets and weights, and the lines of `coefficients_` they use."""

    rows: Indices
    y: Vector
    weights: Vector
    lines: Indices
    level: float = 0.0  # taken off the targets, and added to the intercept


@dataclass(frozen=True)
class Training:
    """A checked training set, with the kernel that it gives and the problems that it poses."""

    X: Data
    kernel: Kernel
    tasks: list[Task]
    solvers: Solvers

    @property
    def shape(self) -> tuple[int, int]:
        """Of `coefficients_`, taken as a matrix."""
        return int(self.tasks[-1].lines.max()) + 1, self.X.shape[0]

    def solve(self, models: Sequence[Any], start: Data = None) -> list[list[Solution]]:
        """For each of some models that differ only in a rising C, the solution of each task."""
        guess = None if start is None else self._checked(start)
        found: list[list[Solution]] = [[] for _ in self.tasks]

        def solve_task(number: int) -> None:
            task, path = self.tasks[number], found[number]
            solver = self.solvers.on(task.rows, len(models))
            for model in models:
                problem = model._problem(task)
                if problem.hard:
                    self.solvers.check_hard_margin(task.rows, task.y)
                given = None if guess is None else guess[task.lines, task.rows][problem.rows]
                path.append(
                    solver.solve(problem, model.tol, _next_guess(path[-1], problem) if path else given)
                )

        for_each(solve_task, range(len(self.tasks)), self._suits_threads())
        return [list(solutions) for solutions in zip(*found)]

    def _suits_threads(self) -> bool:
        """Only wide rows keep NumPy, and not Python, busy. A large task uses every core by itself."""
        rows, columns = max(len(task.rows) for task in self.tasks), n_columns(self.X)
        return self.kernel.threaded and columns > 60 and rows * columns > 50_000 and rows <= 4000

    def _checked(self, start: Data) -> Matrix:
        guess = np.atleast_2d(np.asarray(start, dtype=float))
        if guess.shape != self.shape or not np.isfinite(guess).all():
            raise ValueError(f"start must be finite and of shape {self.shape}, like coefficients_.")
        return guess


def _next_guess(last: Solution, problem: Dual) -> Vector:
    """A start for a larger C. Where most support vectors sat at the old bound, they will sit at the new."""
    old, new = last.problem.hi - last.problem.lo, problem.hi - problem.lo
    mostly_bound = np.count_nonzero(np.abs(last.c) == old) > 0.8 * np.count_nonzero(last.c)
    return last.c * (new / old) if mostly_bound and not problem.hard else last.c
