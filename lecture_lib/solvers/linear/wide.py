"""More features than rows: w = Σ c x lies in the span of the rows, so solve in coordinates of that span."""

from dataclasses import replace

import numpy as np
from scipy.linalg import qr

from lecture_lib.solvers.points import centre_of, column_rms
from lecture_lib.solvers.solution import Solution
from lecture_lib.validation import Matrix, Rows, is_sparse

FEW_FEATURES = 50  # so few are not worth reducing, even if the rows are fewer still


def is_wide(X: Rows) -> bool:
    return not is_sparse(X) and X.shape[1] > max(X.shape[0], FEW_FEATURES)


class RowSpan:
    """The QR factorisation Xᵀ = QR gives a basis Q of the span, and the rows' `coordinates` Rᵀ in it."""

    def __init__(self, X: Rows) -> None:
        self.centre = centre_of(X)
        X = X - self.centre
        self.order = np.argsort(-column_rms(X))  # largest first, or QR would round the small features away
        self.Q, R, pivots = qr(X[:, self.order].T, overwrite_a=True, mode="economic", pivoting=True)
        self.coordinates: Matrix = np.asarray(R.T[pivots.argsort()], dtype=float)

    def restore(self, found: Solution) -> Solution:
        """A solution on the coordinates, as a solution on X."""
        w = (self.Q @ np.asarray(found.w))[self.order.argsort()]
        return replace(found, w=w, offset=found.offset + float(w @ self.centre))
