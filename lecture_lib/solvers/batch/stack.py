"""Dual problems and their solutions, in arrays with a row for each problem."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Indices, Mask, Matrix, Vector


@dataclass(frozen=True)
class Stack:
    """The arrays of `Dual`, with the shape (problems, variables), and a number that names each problem.

    A shorter problem is padded by repeating its last variable, with both bounds at 0.
    """

    t: Matrix
    lo: Matrix
    hi: Matrix
    rows: Indices
    numbers: Indices

    @classmethod
    def of(cls, problem: Dual, number: int = 0) -> Stack:
        """A stack of one problem."""
        return cls(
            problem.t[None], problem.lo[None], problem.hi[None], problem.rows[None], np.array([number])
        )

    @classmethod
    def join(cls, stacks: Sequence[Stack]) -> Stack:
        """One stack of all the problems."""
        if len(stacks) == 1:
            return stacks[0]
        positions, padded = np.arange(max(stack.width for stack in stacks)), []
        for stack in stacks:
            source = np.minimum(positions, stack.width - 1)
            t, lo, hi, rows = (own.take(source, axis=1) for own in (stack.t, stack.lo, stack.hi, stack.rows))
            padded.append((t, lo * (source == positions), hi * (source == positions), rows, stack.numbers))
        return cls(*map(np.concatenate, zip(*padded)))

    def __len__(self) -> int:
        return len(self.t)

    @property
    def width(self) -> int:
        """The number of variables, with the padding."""
        return self.t.shape[1]

    @cached_property
    def scale(self) -> Vector:
        """Each problem's `Dual.scale`."""
        return np.ptp(self.t, axis=1) / 2

    def part(self, chosen: Indices | Mask | slice) -> Stack:
        """The chosen problems."""
        return Stack(
            self.t[chosen], self.lo[chosen], self.hi[chosen], self.rows[chosen], self.numbers[chosen]
        )

    def problem(self, k: int) -> tuple[Dual, Mask]:
        """The kth problem without its padding, and which variables that leaves."""
        is_real = self.lo[k] < self.hi[k]
        return Dual(self.t[k], self.lo[k], self.hi[k], self.rows[k]).part(is_real), is_real


@dataclass(frozen=True)
class Solutions:
    """What `Solution` holds, with a row or an entry for each problem of a stack."""

    stack: Stack
    c: Matrix
    g: Matrix
    intercept: Vector
    objective: Vector
    squared_norm: Vector
    gap: Vector
    single: Solution | None = None  # if this is one problem that was solved alone

    @classmethod
    def of(cls, solution: Solution, number: int) -> Solutions:
        """From the solution of one problem."""
        values = [[solution.intercept], [solution.objective], [solution.squared_norm], [solution.gap]]
        b, objective, squared_norm, gap = np.array(values)
        stack = Stack.of(solution.problem, number)
        return cls(stack, solution.c[None], solution.g[None], b, objective, squared_norm, gap, solution)

    def part(self, stack: Stack, chosen: Mask | slice) -> Solutions:
        """The chosen solutions, which are those of the problems in `stack`."""
        c, g = self.c[chosen, : stack.width], self.g[chosen, : stack.width]
        b, objective = self.intercept[chosen], self.objective[chosen]
        return Solutions(stack, c, g, b, objective, self.squared_norm[chosen], self.gap[chosen])


def measure(stack: Stack, c: Matrix, g: Matrix) -> tuple[Solutions, Vector]:
    """The solutions with these c and g, and their KKT violations: `Dual`'s formulas, for a finite C."""
    at_least = np.where(c < stack.hi, g, -np.inf).max(axis=1)
    at_most = np.where(c > stack.lo, g, np.inf).min(axis=1)
    intercept, objective = (at_least + at_most) / 2, np.vecdot(c, stack.t + g) / 2
    residual = g - intercept[:, None]
    difference = np.vecdot(np.where(residual > 0, stack.hi, stack.lo) - c, residual).clip(0)
    gap = difference / np.maximum(objective.clip(0) + difference, 1e-300)
    return Solutions(stack, c, g, intercept, objective, np.vecdot(c, stack.t - g), gap), at_least - at_most
