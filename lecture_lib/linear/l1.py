"""What the L1 penalty Σ|w| adds to a quasi-Newton method.

The penalty is linear as long as no weight changes its sign. So each step keeps the signs, and stops at 0 any
weight that would cross it. This is the orthant-wise method of Andrew and Gao, Scalable training of
L1-regularized log-linear models (2007). The last column of W is the intercept, which has no penalty.
"""

import numpy as np

from lecture_lib.validation import Mask, Matrix, Vector

FIRST_WORKING_SET = 20
MAX_DAMPING = 0.1  # a weight's step then moves no score by much more than 10
MIN_DAMPING = 1e-8  # small enough for the step to follow the difference of two nearly equal columns


def least_subgradient(gradient: Matrix, W: Matrix) -> Matrix:
    """The slope of loss + Σ|w|. At w = 0, the penalty cancels any slope of the loss from −1 to 1."""
    slope = gradient + np.where(W == 0, -gradient.clip(-1, 1), np.sign(W))
    slope[:, -1] = gradient[:, -1]
    return slope


def working_set(slope: Matrix, W: Matrix) -> Mask:
    """The parameters that may move: those that are not 0, and as many again with the steepest slopes."""
    active = W != 0
    active[:, -1] = True
    steepness = np.where(active, 0, abs(slope))
    joining = np.sort(steepness[steepness > 0])[-max(FIRST_WORKING_SET, np.count_nonzero(active)) :]
    return active | (steepness >= joining.min(initial=np.inf))


def ridge(slope: Matrix, column_sizes: Vector, damping: float) -> Vector:
    """A term for the diagonal of the Hessian, which alone can be singular. It is 0 at the optimum."""
    return damping * float(abs(slope / column_sizes).max()) * column_sizes**2


def next_damping(damping: float, fall: float, predicted_fall: float) -> float:
    """Levenberg and Marquardt's rule: less damping after a step that kept its promise, and more otherwise."""
    return max(damping / 2, MIN_DAMPING) if fall > predicted_fall / 2 else min(damping * 4, MAX_DAMPING)


def leaves_zero_uphill(W: Matrix, slope: Matrix, step: Matrix) -> Mask:
    """The weights that the step would give the wrong sign: a weight may leave 0 only downhill."""
    uphill = (W == 0) & (step * slope > 0)
    uphill[:, -1] = False
    return uphill


def lengths_to_zero(W: Matrix, step: Matrix) -> Matrix:
    """The share of the step at which each weight reaches 0; infinite if it never does."""
    lengths = np.divide(-W, step, out=np.full_like(W, np.inf), where=W * step < 0)
    lengths[:, -1] = np.inf
    return lengths
