"""The ridge of each Newton step, which limits its length.

A Newton step is at most about residual / ridge long. So a ridge of about residual / (hi − lo) keeps a typical
coefficient within its bounds, and it shrinks to nothing as the residuals do. For a small C, the ridge is
1.1 × mean |residual| / C. It changes only the speed. `adapt` is the rule of Levenberg and Marquardt.
"""

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.validation import Matrix, Vector

USUAL_RIDGE, SETTLED_RIDGE = 1.1, 1e-4  # multiples of residual / (hi − lo)
RISE, FALL, MAX_DAMPING = 4, 3, 1e6  # of a further factor, after a step that fails and one that gains
MIN_RIDGE = {"float32": 3e-5, "float64": 1e-13}  # as a share of the largest kernel value: just above rounding
MAX_GROWTH = 10  # under a huge C, a step aims to move by at most this many times the largest coefficient
HUGE = 1e100  # stands for infinity


class Ridge:
    """Chooses the ridges for one problem, whose targets have this `scale`."""

    def __init__(self, scale: float) -> None:
        self.scale, self.damping, self.variance = scale, 1.0, 0.0

    def choose(self, K: Matrix, part: Dual, c: Vector, residual: Vector, settled: bool) -> float:
        """The ridge for a working set. Once that is `settled`, a full Newton step reaches the optimum."""
        typical_residual = np.abs(residual).sum() / len(c)
        ridge = (SETTLED_RIDGE if settled else USUAL_RIDGE) * typical_residual / self._room(K, part, c)
        return float(self.damping * max(ridge, MIN_RIDGE[K.dtype.name] * K.diagonal().max()))

    def adapt(self, failed: bool) -> None:
        """Make the next step shorter if the last one failed, and longer again if it did not."""
        self.damping = min(self.damping * RISE, MAX_DAMPING) if failed else max(self.damping / FALL, 1.0)

    def _room(self, K: Matrix, part: Dual, c: Vector) -> float:
        """How far a coefficient may move. This is C, unless C is over ten times a typical coefficient."""
        room = min(float((part.hi - part.lo).sum()) / len(c), HUGE)
        if not self.variance:
            # That of the first working set in feature space: the mean of ‖φ(x)‖², less ‖mean φ(x)‖²
            self.variance = max(float(K.trace() - K.sum() / len(c)) / len(c), 0.0)
        # A coefficient c adds about c × variance to a score, and the scores need only reach the targets.
        typical_c = self.scale / (self.variance or 1 / HUGE)
        if room <= MAX_GROWTH * typical_c:
            return room
        return min(room, MAX_GROWTH * max(typical_c, np.abs(c).max()))


def plus_tiny_constant(K: Matrix, ridge: float) -> Matrix:
    """K plus a tiny constant, in place. Since Σc is fixed, that changes no step.

    It is only for speed: it keeps numbers very near 0, which the processor is slow with, out of the step.
    """
    K += 1e-9 * ridge
    return K
