"""The check that an exact fit does not depend on the last digits of its data.

Take three rows on one line, with the middle one in the other class. No line separates them, so their
coefficients grow in proportion to C, and their terms in w = Σ c x cancel. But float64 holds the rows a little
off that line. With a huge C, what is left of those terms decides w, and the fit is the optimum of the wrong
rows. The duality gap cannot show this, so we test it: change the last digits, fit again, and compare.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lecture_lib.kernels import squared_norms
from lecture_lib.solvers.points import centre_of, centred
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, Solution
from lecture_lib.validation import Matrix, Rows, dense

ROUNDING = 1e-16  # the relative error of a number in float64
PERTURBATION = 4 * ROUNDING  # enough to change the last digit of most numbers


def with_sensitivity(found: Solution, X: Rows, solve: Callable[[Matrix], Solution]) -> Solution:
    """`found`, with a `score_error` of at least how far its scores move when the last digits of X change.

    `solve` solves the same problem on other features.
    """
    if not (found.tolerance.exact and found.certified):
        return found
    scale, X = found.problem.scale, centred(X, centre_of(X))
    # Rounding changes w by about ROUNDING·‖c‖·‖x‖, and so a score by ‖x‖ times that. Mostly this is tiny.
    if ROUNDING * np.linalg.norm(found.c) * squared_norms(X).mean() <= NEGLIGIBLE_ERROR * scale:
        return found
    again = solve(dense(X) * (1 + PERTURBATION * np.random.default_rng(0).uniform(-1, 1, X.shape)))
    sizes = np.maximum(np.abs(found.residual) / (scale or 1.0), 1)  # a large score may move in proportion
    moved = float((np.abs(again.residual - found.residual) / sizes).max())
    return replace(found, score_error=max(found.score_error, moved))
