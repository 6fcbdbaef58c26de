"""The linear equations of a Newton step, H x = gradient, which `semismooth_newton.py` derives.

The Hessian is  H = σ FᵀF + diag(1, …, 1, 0),  where F holds the rows of A whose variables are free. The ones
come from ½‖w‖², and b has none. Both classes here work with  H / σ = FᵀF + diag(penalty),  so each is a
quick way to compute  np.linalg.solve(F.T @ F + np.diag(penalty), gradient / σ).
"""

import numpy as np
from scipy.linalg.lapack import dposv, dpotrs, dtpqrt

from lecture_lib.solvers.linear.iterate import rows_of
from lecture_lib.solvers.points import column_rms, dense_rows
from lecture_lib.solvers.threads import spans
from lecture_lib.validation import Mask, Matrix, Rows, Vector, dense, is_sparse

MAX_FACTORED = 2000  # sparse features; for more, conjugate gradients are quicker than a factorisation
CG_TOLERANCE, MAX_CG_STEPS = 3e-3, 500  # a rough direction is enough, since Newton's method repeats
MIN_PIVOT = 1e-13  # of Lᵢᵢ² / Hᵢᵢ in the Cholesky factor L; a smaller Lᵢᵢ is mostly rounding error
UPDATE_OVERHEAD = 500_000  # operations that an update must save to be worth its extra calls
MIN_SPARSE_ROWS = 100  # a product of fewer sparse rows is quicker as a dense one
CHUNK_ROWS, CHUNK_ENTRIES = 512, 100_000  # how much of A is copied at a time, so that it stays in the cache
QR_BLOCK = 32  # the columns that LAPACK takes at a time


class FactoredHessian:
    """Solves by Cholesky factorisation. It keeps FᵀF from one Newton step to the next."""

    def __init__(self, A: Rows, sigma: float) -> None:
        self.A, self.sigma, self.penalty = A, sigma, _penalty(A, sigma)
        self.free, self.FtF = np.zeros(A.shape[0], dtype=bool), np.zeros((A.shape[1], A.shape[1]))
        self.chunk = CHUNK_ROWS + CHUNK_ENTRIES // A.shape[1]

    def solve(self, free: Mask, gradient: Vector) -> Vector:
        """H⁻¹ gradient, for the variables that are `free`."""
        self._update_FtF(free)
        H, right_side = self.FtF.copy(), gradient / self.sigma
        # The diagonal is a sum of squares, but subtracting rows may have rounded it to just below 0.
        H.flat[:: len(H) + 1] = diagonal = np.abs(self.FtF.diagonal()) + self.penalty
        # LAPACK: H = LLᵀ, and then Hx = right side
        L, x, failed = dposv(H.T, right_side, lower=1, overwrite_a=1)
        if failed or (L.diagonal() ** 2 <= MIN_PIVOT * diagonal).any():
            return dpotrs(self._factor_by_qr(diagonal), right_side)[0]
        return x

    def _update_FtF(self, free: Mask) -> None:
        """Add the rows that became free and subtract those that left, or start again if that is less work."""
        changed = free != self.free
        if (np.count_nonzero(free) - np.count_nonzero(changed)) * self.FtF.size > UPDATE_OVERHEAD:
            self._add_rows(changed & free, np.add)
            self._add_rows(changed & self.free, np.subtract)
        else:
            self.FtF.fill(0)
            self._add_rows(free, np.add)
        self.free = free

    def _add_rows(self, chosen: Mask, add_or_subtract: np.ufunc) -> None:
        rows = chosen.nonzero()[0]
        take = rows_of if len(rows) >= MIN_SPARSE_ROWS else dense_rows
        for span in spans(len(rows), self.chunk):
            F = take(self.A, rows[span])
            add_or_subtract(self.FtF, F.T @ dense(F), out=self.FtF)

    def _factor_by_qr(self, diagonal: Vector) -> Matrix:
        """The same Cholesky factor, as the R of the QR factorisation of F stacked on diag(√penalty).

        This is slower, but it never squares F, so it keeps twice the digits. Huge features need them.
        """
        R, rows = np.diag(np.sqrt(self.penalty + MIN_PIVOT**2 * diagonal)), np.flatnonzero(self.free)
        for span in spans(len(rows), self.chunk):
            R = dtpqrt(0, min(len(R), QR_BLOCK), R, dense_rows(self.A, rows[span]))[0]
        return R


class ImplicitHessian:
    """Solves by conjugate gradients, which need only products with F, and never H itself."""

    def __init__(self, A: Rows, sigma: float) -> None:
        self.A, self.sigma, self.penalty = A, sigma, _penalty(A, sigma)

    def solve(self, free: Mask, gradient: Vector) -> Vector:
        """Roughly H⁻¹ gradient, for the variables that are `free`."""
        from scipy.sparse import csr_array
        from scipy.sparse.linalg import LinearOperator, cg

        F, penalty = csr_array(self.A[free]), self.penalty
        transposed = F.T.tocsr()
        # Scaling the equations to a diagonal of 1 (Jacobi preconditioning) removes the features' units.
        scale = (column_rms(F) ** 2 * F.shape[0] + penalty) ** -0.5

        def times(x: Vector) -> Vector:
            return scale * (transposed @ (F @ (scale * x)) + penalty * scale * x)

        scaled = LinearOperator((len(penalty), len(penalty)), times, dtype=float)
        return scale * cg(scaled, scale * gradient / self.sigma, rtol=CG_TOLERANCE, maxiter=MAX_CG_STEPS)[0]


def hessian_of(A: Rows, sigma: float) -> FactoredHessian | ImplicitHessian:
    """The quicker form of the Hessian for A."""
    return (ImplicitHessian if is_sparse(A) and A.shape[1] > MAX_FACTORED else FactoredHessian)(A, sigma)


def _penalty(A: Rows, sigma: float) -> Vector:
    return (np.arange(A.shape[1]) < A.shape[1] - 1) / sigma
