"""A quicker route to the exponent of the Gaussian kernel, in float64 or float32."""

from dataclasses import dataclass, replace

import numpy as np

from lecture_lib.kernels import Gaussian, Kernel, dot_products, squared_norms
from lecture_lib.solvers.points import centre_of, centred
from lecture_lib.solvers.threads import spans
from lecture_lib.validation import Matrix, Rows, Vector, is_sparse

FAR = 1e12  # in units of z: a row beyond this has kernel values of 0, and is clipped to fit in float32


@dataclass
class FastGaussian(Gaussian):
    """The same kernel, with all its exponents from one matrix product.

    With z = √(2γ) (x − centre) and h = −½‖z‖²:

        −γ‖x − x'‖² = −½‖z − z'‖² = z·z' + h + h' = [z, 1, h]·[z', h', 1]

    Its rounding error grows with |h|. `suits_float32` says whether |h| is small enough for float32, in which
    the kernel is four times quicker. `underflows` says whether some kernel values may be almost 0.
    """

    centre: Vector
    suits_float32: bool = False
    underflows: bool = True
    dtype: type = np.float64

    def prepare(self, X: Rows) -> Rows:
        """[z, h, 1] for each row."""
        if is_sparse(X):
            from scipy.sparse import csr_array, hstack

            z = centred(X, self.centre) * np.sqrt(2 * self.gamma)
            z.data = z.data.clip(-FAR, FAR)
            ends = csr_array(np.column_stack([-squared_norms(z) / 2, np.ones(X.shape[0])]))
            return hstack([z, ends], format="csr", dtype=self.dtype)
        prepared: Matrix = np.empty((len(X), X.shape[1] + 2), self.dtype)
        for span in spans(len(X), 64 + 50_000 // X.shape[1]):
            z = X[span] - self.centre
            z *= np.sqrt(2 * self.gamma)
            squares = squared_norms(z)
            if squares.max() > FAR**2:
                squares = squared_norms(z := z.clip(-FAR, FAR))
            prepared[span, :-2], prepared[span, -2], prepared[span, -1] = z, -squares / 2, 1
        return prepared

    def exponent(self, A: Rows, B: Rows) -> Matrix:
        """−γ‖a − b‖², for rows that come from `prepare`. It is wrong for any others."""
        swapped, h_column = A.copy(), A.shape[1] - 2  # [z, h, 1] becomes [z, 1, h]
        if is_sparse(swapped):
            columns = swapped.indices
            swapped.indices = np.where(columns < h_column, columns, 2 * h_column + 1 - columns)
        else:
            swapped[:, -2:] = swapped[:, [-1, -2]]
        exponent = dot_products(swapped, B)
        if self.underflows:  # values near underflow make exp, and all that follows, many times slower
            np.maximum(exponent, -30 if self.dtype == np.float32 else -70, out=exponent)
        return exponent


def quickest_gaussian(gamma: float, X: Rows, squared_offsets: Vector) -> Gaussian:
    """The quickest accurate form of the kernel, for rows X at these squared distances from their mean."""
    h = gamma * squared_offsets  # the |h| of `FastGaussian`
    if h.max() > 1e6:  # thousands of kernel widths apart, rows must be subtracted to keep their digits
        return Gaussian(gamma)
    suits_float32 = bool(h.max() < 1000 and np.mean(h > 20) < 0.1)
    return FastGaussian(gamma, centre_of(X), suits_float32, underflows=bool(h.mean() > 5))


def in_float32(kernel: Kernel) -> FastGaussian | None:
    """The same kernel in float32, if it has such a form."""
    if isinstance(kernel, FastGaussian) and kernel.suits_float32:
        return replace(kernel, dtype=np.float32)
    return None


def float32_error(prepared: Rows) -> Vector:
    """For each prepared row, a generous bound on the error of its kernel values in float32."""
    h = prepared[:, [-2]].toarray()[:, 0] if is_sparse(prepared) else prepared[:, -2]
    return 1e-6 * (1 - h.astype(float))
