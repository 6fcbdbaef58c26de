"""Sequential minimal optimisation (SMO): solve the dual two coefficients at a time.

Platt, "Sequential minimal optimization: a fast algorithm for training support vector machines" (1998). The
pair is chosen as in Fan, Chen and Lin, "Working set selection using second order information for training
support vector machines" (2005).
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.validation import Matrix, Vector


class Step(NamedTuple):
    """The state after one step, in which c[i] rose and c[j] fell by the same amount.

    >>> step = next(smo(np.eye(2), Dual.classification([-1, 1], C=10)))
    >>> step.i, step.j, step.alpha, step.objective, step.gap
    (1, 0, array([1., 1.]), 1.0, 0.0)
    """

    problem: Dual
    i: int
    j: int
    c: Vector
    g: Vector

    @property
    def alpha(self) -> Vector:
        return np.abs(self.c)

    @property
    def intercept(self) -> float:
        return self.problem.intercept(self.c, self.g)

    @property
    def objective(self) -> float:
        return self.problem.objective(self.c, self.g)

    @property
    def violation(self) -> float:
        return self.problem.violation(self.c, self.g)

    @property
    def gap(self) -> float:
        return self.problem.gap(self.c, self.g)


def smo(
    K: Matrix,
    problem: Dual,
    start: Vector | None = None,
    tol: float = 1e-9,
) -> Iterator[Step]:
    """Improve the best pair until none violates the KKT conditions by over `tol`.

    K has a row and a column for each variable of `problem`.
    `start` is a feasible c, and 0 by default.

    >>> X = np.array([[0.0], [1.0], [3.0]])
    >>> [step.c for step in smo(X @ X.T, Dual.classification([-1, -1, 1], C=10))]
    [array([ 0. , -0.5,  0.5])]
    """
    lo, hi, diagonal = problem.lo, problem.hi, K.diagonal().copy()
    c = np.zeros(len(K)) if start is None else start
    g = problem.t - K @ c
    while True:
        # Of the coefficients that can rise, i has the steepest gradient.
        i = int(np.where(c < hi, g, -np.inf).argmax())
        # Raising c[i] and lowering c[j] by s gains  slope·s − ½ curvature·s².
        slope = np.where(c > lo, g[i] - g, 0.0)
        if slope[slope.argmax()] <= tol:
            return
        curvature = np.maximum(diagonal[i] + diagonal - 2 * K[i], 1e-12)
        # The best s, slope / curvature, gains slope² / (2 curvature). j gains most.
        j = int((slope / np.sqrt(curvature)).argmax())
        s = min(slope[j] / curvature[j], hi[i] - c[i], c[j] - lo[j])
        c = c.copy()
        c[i], c[j] = min(c[i] + s, hi[i]), max(c[j] - s, lo[j])
        g = g - s * (K[i] - K[j])
        yield Step(problem, i, j, c, g)
