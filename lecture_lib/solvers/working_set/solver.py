"""The solver for any kernel: improve a few hundred coefficients at a time, and hold the rest fixed.

This is decomposition by working sets (Osuna, Freund and Girosi, "An improved training algorithm for support
vector machines", 1997; Joachims, "Making large-scale SVM learning practical", 1999), as in section 6 of
lesson 14. Each round:

1. Choose the working set: the free variables, and those that violate the KKT conditions most.
2. Improve it by `newton_step`, or by a few steps of `smo` where that gains nothing.
3. Update the gradient of all variables: g ← g − K[:, working set] Δc.

It stops when the KKT violation and the duality gap are within the tolerance.
"""

from dataclasses import replace
from itertools import islice

import numpy as np

from lecture_lib.kernels import Kernel
from lecture_lib.solvers.checks import check_kernel_matrix
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import make_feasible, snap_to_bounds
from lecture_lib.solvers.newton import newton_step
from lecture_lib.solvers.smo import smo
from lecture_lib.solvers.solution import Solution, Tolerance
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.solvers.working_set.mixed_precision import float32_kernel, refined_gradient
from lecture_lib.solvers.working_set.ridge import Ridge, plus_tiny_constant
from lecture_lib.solvers.working_set.selection import Selection
from lecture_lib.solvers.working_set.stopping import StoppingRule
from lecture_lib.validation import Matrix, Vector

SMO_STEPS = 8  # in a round whose Newton step fails
ATTEMPTS = 4  # to converge, if a freshly computed g shows that the updated one had drifted


def solve_by_working_sets(
    data: TrainingSet, problem: Dual, tolerance: Tolerance, start: Vector | None
) -> Solution:
    """The best solution found. A large Gaussian fit first tries float32, which is quicker."""
    if quick_kernel := float32_kernel(data.kernel, problem, tolerance):
        solution = WorkingSetSolver(data, quick_kernel, problem, tolerance, start).solve()
        if solution.accurate:
            return solution
        start = solution.c
    return WorkingSetSolver(data, data.kernel, problem, tolerance, start).solve()


class WorkingSetSolver:
    """Raises the dual objective round by round. It keeps c feasible, and g = t − Kc."""

    def __init__(
        self, data: TrainingSet, kernel: Kernel, problem: Dual, tolerance: Tolerance, start: Vector | None
    ) -> None:
        self.data, self.K, self.problem, self.tolerance = data, data.matrix(kernel), problem, tolerance
        self.c = np.zeros(len(problem.t)) if start is None else make_feasible(problem, start)
        self.g = problem.t.copy() if start is None else self.gradient()
        self.selection, self.ridge = Selection(problem, data.size), Ridge(problem.scale)
        self.stopping = StoppingRule(self.K, problem, tolerance)

    def solve(self) -> Solution:
        """Take rounds until the stopping rule is met, and verify the result."""
        for _ in range(ATTEMPTS):
            while not self.stopping.should_stop(self.c, self.g):
                self.take_round()
            solution = self.verify()
            if self.stopping.is_final(solution):
                break
        return replace(solution, unbounded=True) if self.stopping.is_unbounded(self.c, self.g) else solution

    def take_round(self) -> None:
        """Improve one working set."""
        # 1. Choose. `residual` is t − f(x), which is g − b.
        chosen, residual, settled = self.selection.choose(self.c, self.g)
        part, old = self.problem.part(chosen), self.c[chosen]
        block = self.K.block(part.rows)
        # 2. Improve.
        ridge = self.ridge.choose(block, part, old, residual, settled)
        new = newton_step(plus_tiny_constant(block, ridge), part, old, residual, ridge)
        self.ridge.adapt(failed=new is None)
        if new is None:
            if not self.data.known_valid:  # an invalid kernel may be why it failed
                check_kernel_matrix(block)
            new = smo_steps(block, part, old, residual)
        # 3. Update.
        self.c[chosen] = new
        self.g -= self.K.times(part.rows, new - old).take(self.problem.rows)

    def verify(self) -> Solution:
        """Remove the rounding errors that the rounds left in c and g, so that the proof is sound."""
        problem = self.problem
        self.c = make_feasible(problem, snap_to_bounds(problem, self.c, self.K.largest_value))
        if self.K.dtype == np.float32:
            self.g, error = refined_gradient(self.data, self.K, problem, self.tolerance, self.c, self.g), 0.0
        else:
            self.g, error = self.gradient(), self.stopping.score_error(self.c)
        return Solution(problem, self.c.copy(), self.g.copy(), self.tolerance, error)

    def gradient(self) -> Vector:
        """g = t − Kc, computed afresh."""
        rows, support = self.problem.rows, self.c.nonzero()[0]
        return self.problem.t - self.K.times(rows[support], self.c[support])[rows]


def smo_steps(K: Matrix, part: Dual, c: Vector, residual: Vector) -> Vector:
    """c after a few steps of SMO, which always gain."""
    size = float(K.diagonal().max()) or 1.0  # SMO's floor on the curvature assumes values near 1
    # A change Δ gains residual·Δ − ½ ΔᵀKΔ, so the best one is itself the solution of a dual problem. It is
    # the small problem of lesson 14, section 6, shifted by c.
    changes = Dual(residual / size, part.lo - c, part.hi - c, part.rows)
    steps = list(islice(smo(K / size, changes, tol=0.0), SMO_STEPS))
    change = steps[-1].c if steps else 0.0
    # c + (lo − c) may round to a number just off the bound.
    return np.where(change <= changes.lo, part.lo, np.where(change >= changes.hi, part.hi, c + change))
