"""The step of Newton's method: solve H·step = −g by preconditioned conjugate gradients.

That needs only products of H with a vector, so H is never stored. See algorithms 5.3 and 7.1 of Nocedal and
Wright, Numerical Optimization (2006).
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lecture_lib.linear.preconditioner import Inverse
from lecture_lib.validation import Matrix

MAX_MOVES = 1_000  # in one step
FLAT = 1e-12  # the least curvature, as a share of the preconditioner's, since H can be singular
ROUGH, EXACT = 0.02, 1e-6  # the share of its fall that a step may leave out


class Move(NamedTuple):
    """A part of a step: what it adds to W and to the gradient, and the fall that it predicts."""

    change: Matrix
    gradient_change: Matrix
    fall: float


def conjugate_moves(
    gradient: Matrix, hessian_times: Callable[[Matrix], Matrix], inverse: Inverse, is_near_h: bool
) -> Iterator[Move]:
    """Moves that add up to −H⁻¹ g. Each leads to the lowest point in its direction, and undoes no other.

    Unless the preconditioner `is_near_h`, it can hide a direction that only later moves find.
    """
    accuracy = ROUGH if is_near_h else EXACT
    direction = -inverse(gradient)
    error, fall = -float(np.vdot(gradient, direction)), 0.0  # error / 2 estimates the fall that is left
    while not error / 2 <= accuracy * fall:  # a NaN must not pass for a solved step
        product = hessian_times(direction)
        length = error / max(float(np.vdot(direction, product)), FLAT * error)
        move = Move(length * direction, length * product, length * error / 2)
        yield move
        gradient, fall = gradient + move.gradient_change, fall + move.fall
        scaled = inverse(gradient)
        last_error, error = error, float(np.vdot(gradient, scaled))
        direction = error / last_error * direction - scaled
