"""Bringing coefficients back inside their bounds and onto Σc = 0."""

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.validation import Vector


def make_feasible(problem: Dual, c: Vector) -> Vector:
    """A feasible point near c. Coefficients at a bound stay there if the others have room.

    >>> make_feasible(Dual.classification([-1, 1, 1], C=1), np.array([-3.0, 0.25, 0.25]))
    array([-1. ,  0.5,  0.5])
    """
    c = c.clip(problem.lo, problem.hi)
    excess = c.sum()
    if excess == 0:
        return c
    # Take the excess from the free coefficients, in proportion to how far each can move.
    shares = np.minimum(c - problem.lo if excess > 0 else problem.hi - c, abs(excess))
    shares[(c == problem.lo) | (c == problem.hi)] = 0
    if shares.sum() < abs(excess):
        if abs(excess) <= 1e-14 * np.abs(c).sum():  # only the rounding error of the sum
            return c
        # They cannot take it all, so shrink every coefficient that has the sign of the excess.
        shares = np.maximum(c * np.sign(excess), 0)
    return (c - excess * (shares / shares.sum())).clip(problem.lo, problem.hi)


def snap_to_bounds(problem: Dual, c: Vector, largest_kernel_value: float) -> Vector:
    """Put coefficients that only rounding keeps off a bound onto it, so that the support set is clean."""
    # Changing a coefficient by this unit moves a score by at most 1, or in regression by at most the scale.
    unit = problem.scale / max(largest_kernel_value, 1e-200)
    return snap(c, problem.lo, problem.hi, min(np.abs(c).max(), unit))


def snap(c: Vector, lo: Vector, hi: Vector, unit: float | Vector) -> Vector:
    """c, with each entry that is within 10⁻⁹ units of a bound, or equal to 14 digits, put on that bound."""
    near = np.maximum(1e-9 * unit, 1e-14 * np.abs(c))
    near = np.minimum(near, (hi - lo) / 4)  # a tiny weight leaves less room than that
    return np.where(c - lo < near, lo, np.where(hi - c < near, hi, c))
