"""The step of the working-set solver: move many coefficients at once by solving linear equations.

This is a Newton step with an active set (Nocedal and Wright, "Numerical Optimization", 2006, chapter 16).
The dual is quadratic, so if we knew which coefficients end at a bound, one step would reach the optimum.
"""

import numpy as np
from scipy.linalg.blas import dtrsv, strsv
from scipy.linalg.lapack import dpotrf, spotrf

from lecture_lib.solvers.dual import Dual
from lecture_lib.validation import Indices, Matrix, Vector


def newton_step(
    K: Matrix,
    problem: Dual,
    c: Vector,
    residual: Vector,
    ridge: float,
) -> Vector | None:
    """A better c, or None if this step finds none.

    `residual` is t − f(x) at c. The `ridge` is added to K's diagonal: it keeps the
    step short, and the equations solvable.

    >>> problem = Dual.classification([-1, 1], C=10)
    >>> newton_step(np.eye(2), problem, np.zeros(2), problem.t, ridge=0.0)
    array([-1.,  1.])
    """
    # Free the coefficients that are between their bounds, or that the residual pulls
    # away from a bound.
    new, free = c.copy(), np.flatnonzero(problem.movable(c, residual))
    remaining, total = residual, 0.0
    while len(free):
        # Ignore the bounds, and find the change that makes all free residuals equal
        # while Σc stays 0. (With a ridge, it goes only part of the way.)
        change = equalise_residuals(K, free, remaining, total, ridge)
        if change is None:
            return None
        wanted = c[free] + change
        new[free] = allowed = wanted.clip(problem.lo[free], problem.hi[free])
        if (allowed == wanted).all():
            gain = (new - c) @ (residual - times(K, new - c) / 2)
            return new if gain > 0 else None
        # Fix those that crossed a bound at that bound, and solve again for the rest.
        free = free[allowed == wanted]
        new[free] = c[free]
        remaining, total = residual - times(K, new - c), (c - new).sum()
    return None


def equalise_residuals(
    K: Matrix, free: Indices, residual: Vector, total: float, ridge: float
) -> Vector | None:
    """The x with (K + ridge·I) x + b = residual on the free variables, and Σx = total.

    None if that matrix has no Cholesky factor, as when rounding has spoiled K.
    """
    H = K.take(free, axis=0).take(free, axis=1) if len(free) < len(K) else K.copy()
    H.flat[:: len(H) + 1] += ridge  # on the diagonal
    # These are LAPACK's and BLAS's routines, for float32 and for float64.
    cholesky, substitute = (spotrf, strsv) if H.dtype == np.float32 else (dpotrf, dtrsv)
    L, failed = cholesky(H.T, lower=1, clean=0, overwrite_a=1)  # H.T saves a copy
    if failed:
        return None
    # With H = LLᵀ, u = L⁻¹ residual and v = L⁻¹1:
    #     x = L⁻ᵀ(u − b·v)  and  Σx = v·(u − b·v)
    u = substitute(L, residual[free], lower=1)
    v = substitute(L, np.ones(len(H), H.dtype), lower=1)
    b = (float(u @ v) - total) / float(v @ v)
    x = substitute(L, u - b * v, lower=1, trans=1).astype(float)  # solves with Lᵀ
    return x + (total - x.sum()) / len(x)  # without the rounding error of the sum


def times(K: Matrix, x: Vector) -> Vector:
    """Kx, in the precision of K."""
    return K @ x.astype(K.dtype, copy=False)
