"""The linear equations of a Newton step on the primal."""

import numpy as np
from scipy.linalg.lapack import dposv, dpotrs, dtpqrt

from lecture_lib.solvers.points import dense_rows
from lecture_lib.solvers.threads import spans
from lecture_lib.validation import Data, Indices, Matrix, Vector


class Curvature:
    """AᵀA over the free rows, updated by those that come and go when that is less work."""

    def __init__(self, A: Data) -> None:
        self.A, self.free = A, np.zeros(A.shape[0], dtype=bool)
        self.H: Matrix = np.zeros((A.shape[1], A.shape[1]))

    def solve(self, free: Data, ridge: Vector, side: Vector) -> Vector:
        """(AᵀA + diag(ridge))⁻¹ side."""
        self._update(free)
        shifted = self.H.copy()
        shifted.flat[:: len(shifted) + 1] = diagonal = np.abs(self.H.diagonal()) + ridge
        L, solved, failed = dposv(shifted.T, side, 1, 1)
        if not failed and (L.diagonal() ** 2 > 1e-13 * diagonal).all():
            return solved
        # Squaring A rounded the ridge away. QR gives the same factor from A itself.
        R, rows = np.diag(np.sqrt(ridge + 1e-26 * diagonal)), free.nonzero()[0]
        for span in self._pieces(rows):
            R = dtpqrt(0, min(len(R), 32), R, dense_rows(self.A, rows[span]))[0]
        return dpotrs(R, side)[0]

    def _update(self, free: Data) -> None:
        rows, changed = free.nonzero()[0], (free != self.free).nonzero()[0]
        if (len(rows) - 2 * len(changed)) * self.H.size > 500_000:
            signs = np.where(free[changed], 1.0, -1.0)
            for span in self._pieces(changed):
                part = dense_rows(self.A, changed[span])
                self.H += (part.T * signs[span]) @ part
        else:
            self.H.fill(0)
            for span in self._pieces(rows):
                part = dense_rows(self.A, rows[span])
                self.H += part.T @ part
        self.free = free

    def _pieces(self, rows: Indices) -> list[slice]:
        return spans(len(rows), 512 + 100_000 // len(self.H))
