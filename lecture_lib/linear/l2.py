"""The steps under the L2 penalty ½‖w‖², which adds w to the gradient, and 1 to the Hessian's diagonal."""

from itertools import islice

import numpy as np

from lecture_lib.linear.lbfgs import History, lbfgs_step
from lecture_lib.linear.line_search import Step, line_search
from lecture_lib.linear.newton import MAX_MOVES, conjugate_moves
from lecture_lib.linear.objective import Objective, Point
from lecture_lib.linear.preconditioner import Preconditioner
from lecture_lib.validation import Matrix


class L2Steps:
    """Proposes a step from a point, and moves along it."""

    safety = 1e-4  # L-BFGS goes on to this share of `tol`; by then the gradient usually proves the optimum

    def __init__(self, objective: Objective) -> None:
        self.objective, self.preconditioner, self.history = objective, Preconditioner(objective), History()
        self.ridge = np.append(np.ones(objective.A.X.shape[1]), 0)  # the intercept has no penalty
        self.free = np.ones((objective.outputs, len(self.ridge)), dtype=bool)

    def lbfgs(self, point: Point) -> Step:
        """The step of L-BFGS."""
        slope = self._slope(point)
        self.history.add(point.W, slope)
        if self.preconditioner.update(point, self.free):
            self.inverse = self.preconditioner.inverse(self.ridge, self.free)
        change = _centred(lbfgs_step(slope, self.inverse, self.history.changes))
        fall = -float(np.vdot(slope, change)) / 2
        self.preconditioner.record(fall)
        # The penalty alone has a curvature of 1, so no more than about ‖g‖² / 2 is left to gain.
        return Step(change, slope, fall, most_to_gain=float(np.vdot(slope, slope)) / 2)

    def newton(self, point: Point) -> Step:
        """The step of Newton's method."""
        slope, loss_hessian = _centred(self._slope(point)), self.objective.hessian(point)
        self.preconditioner.compute(point, self.free)
        inverse = self.preconditioner.inverse(self.ridge, self.free)
        moves = conjugate_moves(
            slope,
            hessian_times=lambda v: loss_hessian(v) + self.ridge * v,
            inverse=lambda g: _centred(inverse(_centred(g))),
            is_near_h=self.preconditioner.is_near_h,
        )
        change, fall = np.zeros_like(slope), 0.0
        for move in islice(moves, MAX_MOVES):
            change, fall = change + move.change, fall + move.fall
        return Step(change, slope, fall)

    def move(self, start: Point, step: Step) -> Point:
        """The next point."""
        return line_search(self.objective, start, step)

    def _slope(self, point: Point) -> Matrix:
        return self.objective.loss_gradient(point) + self.ridge * point.W


def _centred(change: Matrix) -> Matrix:
    """Adding one vector to every class's weights would change no probability, so no step should do that."""
    return change - change.mean(axis=0) if len(change) > 1 else change
