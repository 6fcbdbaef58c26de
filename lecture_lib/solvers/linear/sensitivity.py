"""The check that an exact fit does not depend on the last digits of its data.

Take three rows on one line, with the middle one in the other class. No line separates them, so their
coefficients grow in proportion to C, and their terms in w = Σ c x cancel. But float64 holds the rows a little
off that line. With a huge C, what is left of those terms decides w, and the fit is the optimum of the wrong
rows. The duality gap cannot show this, so we test it: change the last digits, fit again, and compare.
"""

from dataclasses import replace

import numpy as np

from lecture_lib.kernels import squared_norms
from lecture_lib.solvers.linear.solver import solve_linear
from lecture_lib.solvers.points import centre_of, centred
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, Solution
from lecture_lib.validation import Rows, dense

UNIT_ROUNDOFF = 1e-16  # the relative error of a number in float64
PERTURBATION = 4 * UNIT_ROUNDOFF  # enough to change the last digit of most numbers
TRIALS = 3  # one trial can by chance move the scores ten times less than rounding did


def with_sensitivity(found: Solution, X: Rows) -> Solution:
    """`found`, with a `score_error` of at least how far its scores move when the last digits of X change."""
    if not (found.tolerance.exact and found.certified):
        return found
    scale, X = found.problem.scale, centred(X, centre_of(X))
    # Rounding changes w by about 10⁻¹⁶·‖c‖·‖x‖, and so a score by ‖x‖ times that. Mostly this is tiny.
    if UNIT_ROUNDOFF * np.linalg.norm(found.c) * squared_norms(X).mean() <= NEGLIGIBLE_ERROR * scale:
        return found
    sizes = np.maximum(np.abs(found.residual) / (scale or 1.0), 1)  # a large score may move in proportion
    rng, error = np.random.default_rng(0), found.score_error
    for _ in range(TRIALS):
        changed = dense(X) * (1 + PERTURBATION * rng.uniform(-1, 1, X.shape))
        again = solve_linear(changed, found.problem, found.tolerance)
        error = max(error, moved := float((np.abs(again.residual - found.residual) / sizes).max()))
        if not NEGLIGIBLE_ERROR * scale / 10 < moved <= found.tolerance.allowed_error:
            break  # the answer is clear
    return replace(found, score_error=error)
