"""The step of L-BFGS, a quasi-Newton method: a rough H is corrected by how the gradient has changed.

A step reads X only twice. See Nocedal and Wright, Numerical Optimization (2006), section 7.2.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np

from lecture_lib.linear.preconditioner import Inverse
from lecture_lib.validation import Matrix

MEMORY = 5  # steps that correct H; more cost time, and save few steps


class History:
    """`changes` holds a pair for each of the last steps: what it added to W, and to the gradient."""

    def __init__(self) -> None:
        self.changes = deque[tuple[Matrix, Matrix]](maxlen=MEMORY)
        self._last: tuple[Matrix, Matrix] | None = None

    def add(self, W: Matrix, gradient: Matrix) -> None:
        """Record the next point."""
        if self._last is not None:
            self.changes.append((W - self._last[0], gradient - self._last[1]))
        self._last = W, gradient


def lbfgs_step(gradient: Matrix, inverse: Inverse, changes: Iterable[tuple[Matrix, Matrix]]) -> Matrix:
    """−H⁻¹ g, with H corrected so that H s = y for each past step s and its change y of the gradient.

    This is the two-loop recursion, algorithm 7.4 of Nocedal and Wright.
    """
    pairs = [(s, y, curvature) for s, y in changes if (curvature := np.vdot(s, y)) > 0]
    step, shares = -gradient, []
    for s, y, curvature in reversed(pairs):
        shares.append(np.vdot(s, step) / curvature)
        step -= shares[-1] * y
    step = inverse(step)
    for s, y, curvature in pairs:
        step += (shares.pop() - np.vdot(y, step) / curvature) * s
    return step
