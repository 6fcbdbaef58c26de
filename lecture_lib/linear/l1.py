"""The steps under the L1 penalty Σ|w|.

The penalty is linear as long as no weight changes its sign. So each step keeps the signs, and stops at 0 any
weight that would cross it. This is the orthant-wise method of Andrew and Gao, Scalable training of
L1-regularized log-linear models (2007). The last column of W is the intercept, which has no penalty.
"""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.linear.lbfgs import History, lbfgs_step
from lecture_lib.linear.line_search import Step, line_search
from lecture_lib.linear.newton import MAX_MOVES, Move, conjugate_moves
from lecture_lib.linear.objective import Objective, Point
from lecture_lib.linear.preconditioner import Preconditioner
from lecture_lib.validation import Mask, Matrix, Vector

FIRST_WORKING_SET = 20
MAX_DAMPING = 0.1  # a weight's step then moves no score by much more than 10
MIN_DAMPING = 1e-8  # small enough for the step to follow the difference of two nearly equal columns


class L1Steps:
    """Proposes a step from a point, and moves along it."""

    safety = 0.1  # L-BFGS goes on to this share of `tol`; then one Newton step is usually enough

    def __init__(self, objective: Objective) -> None:
        self.objective, self.preconditioner, self.history = objective, Preconditioner(objective), History()
        self.damping, self.promised_value = MAX_DAMPING, -np.inf

    def lbfgs(self, point: Point) -> Step:
        """The step of L-BFGS. Weights that it would move from 0 uphill are held, and it is chosen again."""
        gradient = self.objective.loss_gradient(point)
        self.history.add(point.W, gradient)
        slope = least_subgradient(gradient, point.W)
        free, signs = working_set(slope, point.W), allowed_signs(slope, point.W)
        self.preconditioner.update(point, free)
        ridge, fall = self._ridge(point, slope), 0.0
        while True:
            changes = [(s * free, (y + ridge * s) * free) for s, y in self.history.changes]
            change = lbfgs_step(slope * free, self.preconditioner.inverse(ridge, free), changes)
            fall = max(fall, -float(np.vdot(slope, change)) / 2)  # holding weights must not hide a fall
            if not (uphill := (point.W == 0) & (signs * change < 0)).any():
                break
            free = free & ~uphill
        self.preconditioner.record(fall)
        self.promised_value = point.value - fall / 2
        return Step(change, slope, fall, to_zero=lengths_to_zero(point.W, change, signs))

    def newton(self, point: Point) -> Step:
        """The step of Newton's method. A weight that reaches 0 is held, and the others go on from there."""
        gradient = self.objective.loss_gradient(point)
        slope = least_subgradient(gradient, point.W)
        free, signs = working_set(slope, point.W), allowed_signs(slope, point.W)
        self.preconditioner.compute(point, free)
        hessian_times = self.objective.hessian(point)

        change, fall = np.zeros_like(slope), 0.0
        moves = self._moves(slope, hessian_times, free)
        for _ in range(MAX_MOVES):
            if (move := next(moves, None)) is None:
                break
            to_zero = lengths_to_zero(point.W + change, move.change, signs)
            length = min(to_zero.min(), 1)
            change, gradient = change + length * move.change, gradient + length * move.gradient_change
            fall += move.fall * length * (2 - length)  # the move follows a parabola to its lowest point
            if (held := to_zero <= length).any():
                change[held], free = -point.W[held], free & ~held
                moves = self._moves(free * (gradient + signs), hessian_times, free)
        is_blocked = bool((abs(gradient[~free]) > 1 + 1e-9).any())  # steeper than the penalty can cancel
        to_zero = lengths_to_zero(point.W, change, signs)
        return Step(change, slope, fall, to_zero=to_zero, is_blocked=is_blocked)

    def move(self, start: Point, step: Step) -> Point:
        """The next point."""
        point = line_search(self.objective, start, step)
        W = without_common_part(point.W)
        return point if W is point.W else self.objective.at(W, point.scores)

    def _ridge(self, point: Point, slope: Matrix) -> Vector:
        """A term for the diagonal of the Hessian, which alone can be singular. It is 0 at the optimum.

        By Levenberg and Marquardt's rule, it shrinks after a step that kept its promise, and grows otherwise.
        """
        factor = 0.5 if point.value < self.promised_value else 4
        self.damping = min(max(factor * self.damping, MIN_DAMPING), MAX_DAMPING)
        sizes = self.objective.A.sizes
        return self.damping * float(abs(slope / sizes).max()) * sizes**2

    def _moves(self, slope: Matrix, hessian_times: Callable[[Matrix], Matrix], free: Mask) -> Iterator[Move]:
        """The moves of Newton's method for the `free` parameters. They need no damping."""
        inverse = self.preconditioner.inverse(np.zeros(free.shape[1]), free)
        return conjugate_moves(
            slope, hessian_times, lambda g: _centred(inverse(_centred(g))), self.preconditioner.is_near_h
        )


def _centred(change: Matrix) -> Matrix:
    """Adding one number to every class's intercept would change nothing, so no step should do that."""
    if len(change) == 1:
        return change
    return np.column_stack([change[:, :-1], change[:, -1] - change[:, -1].mean()])


def without_common_part(W: Matrix) -> Matrix:
    """W with the least penalty for the same probabilities; W itself if it has that already.

    Adding one number to a column's weight in every class changes no probability, so the Hessian cannot guide
    that choice. But the answer is known: Σ|w| is least when the median of those weights is 0.

    >>> without_common_part(np.array([[1.0, 5], [2, 6], [4, 7]])).tolist()
    [[-1.0, 5.0], [0.0, 6.0], [2.0, 7.0]]
    """
    if len(W) == 1:
        return W
    w = W[:, :-1]
    one_sided = np.flatnonzero(abs(np.sign(w).sum(axis=0)) > (w == 0).sum(axis=0))
    if not len(one_sided):
        return W
    W = W.copy()
    W[:, one_sided] -= np.quantile(w[:, one_sided], 0.5, axis=0, method="lower")
    return W


def least_subgradient(gradient: Matrix, W: Matrix) -> Matrix:
    """The slope of loss + Σ|w|. At w = 0, the penalty cancels any slope of the loss from −1 to 1."""
    slope = gradient + np.where(W == 0, -np.clip(gradient, -1.0, 1.0), np.sign(W))
    slope[:, -1] = gradient[:, -1]
    return slope


def working_set(slope: Matrix, W: Matrix) -> Mask:
    """The parameters that may move: those that are not 0, and as many again with the steepest slopes."""
    active = W != 0
    active[:, -1] = True
    steepness = np.where(active, 0, abs(slope))
    joining = np.sort(steepness[steepness > 0])[-max(FIRST_WORKING_SET, int(active.sum())) :]
    return active | (steepness >= joining.min(initial=np.inf))


def allowed_signs(slope: Matrix, W: Matrix) -> Matrix:
    """A weight keeps its sign, and may leave 0 only downhill. The intercept gets 0, for any sign."""
    signs = np.sign(np.where(W == 0, -slope, W))
    signs[:, -1] = 0
    return signs


def lengths_to_zero(W: Matrix, change: Matrix, signs: Matrix) -> Matrix:
    """The share of the change after which each weight would get the wrong sign; infinite if it never does."""
    return abs(np.divide(W, change, out=np.full_like(W, np.inf), where=signs * change < 0))
