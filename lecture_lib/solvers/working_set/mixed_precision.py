"""Large Gaussian fits take their steps in float32, and are proved in float64.

This is iterative refinement (Higham, "Accuracy and Stability of Numerical Algorithms", 2002, chapter 12):
take the steps in low precision, correct the gradient in high precision, and go on if it is not yet optimal.
"""

import numpy as np

from lecture_lib.kernels import Kernel
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.fast_gaussian import float32_error, in_float32
from lecture_lib.solvers.kernel_matrix import KernelMatrix
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Tolerance
from lecture_lib.solvers.tiles import kernel_sums
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Mask, Vector

MIN_TOL = 1e-5  # that float32 can reach
MAX_C = 3e4  # in units of `Dual.scale`: a larger C magnifies the rounding too much
TYPICAL_ERROR = 1e-7  # of a typical kernel value in float32
OUTLIER_ERROR = 2e-5  # a row whose kernel values may be further off than this is always corrected
NEAR_MARGIN = 0.01  # in units of `Dual.scale`: so is a row with a smaller residual than this
SAFETY_FACTOR = 40  # and a row whose residual is under this many times the largest error found


def float32_kernel(kernel: Kernel, problem: Dual, tolerance: Tolerance) -> Kernel | None:
    """The kernel in float32, if it has such a form and that is precise enough for the problem."""
    if tolerance.exact or tolerance.gap < MIN_TOL:
        return None
    return in_float32(kernel) if (problem.hi - problem.lo).max() <= MAX_C * problem.scale else None


def refined_gradient(
    data: TrainingSet, K: KernelMatrix, problem: Dual, tolerance: Tolerance, c: Vector, g: Vector
) -> Vector:
    """g, which came from K in float32, corrected in place wherever its error could matter.

    A coefficient that its residual holds firmly at a bound adds exactly 0 to the KKT violation and to
    primal − dual, so a small error in its gradient does not matter.
    """
    needed = float32_error(K.points)[problem.rows] > OUTLIER_ERROR
    # The other support vectors matter only to the objective, whose error grows with ‖c‖².
    if TYPICAL_ERROR * (c @ c) > min(5 * TYPICAL_ERROR, tolerance.gap / 100) * problem.objective(c, g):
        needed |= c != 0
    corrected, within = np.zeros(len(c), dtype=bool), NEAR_MARGIN * problem.scale
    while True:
        needed |= problem.movable(c, problem.residual(c, g), within + problem.violation(c, g))
        if not (new := needed & ~corrected).any():
            return g
        precise = _precise_gradient(data, problem, c, new)
        within = max(within, SAFETY_FACTOR * np.abs(precise - g[new]).max())
        g[new], corrected = precise, corrected | new


def _precise_gradient(data: TrainingSet, problem: Dual, c: Vector, chosen: Mask) -> Vector:
    """t − Kc for the chosen variables, in float64."""
    by_row = sum_by(problem.rows, c)
    support = by_row.nonzero()[0]
    rows, position = np.unique(problem.rows[chosen], return_inverse=True)
    vectors = data.kernel.prepare(data.X[support])
    sums = kernel_sums(data.kernel, data.X[rows], vectors, by_row[support])
    return problem.t[chosen] - sums[position]
