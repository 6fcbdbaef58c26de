"""The features whose dot product a polynomial or Gaussian kernel is, for fits that K is too coarse for.

K adds the features' products up, and so rounds the small ones away: with unscaled columns or a huge C, those
decide the fit. Kept apart, each has all its digits. With a = (a₁, a₂, …) the powers of a row z's entries:

    (z·z')ᵖ = p! Σ zᵃ z'ᵃ / a!  over Σa = p,        exp(−½‖z − z'‖²) = exp(−½‖z‖² − ½‖z'‖²) Σ zᵃ z'ᵃ / a!
"""

import math
from dataclasses import dataclass

import numpy as np

from lecture_lib.solvers.blocks import Gaussian, Polynomial
from lecture_lib.solvers.points import column_sizes, dense_rows, largest, squared_norms
from lecture_lib.validation import Data, Indices, Matrix, Vector

MOST_CELLS = 45_000_000
MOST_AXES, MOST_DEGREE = 300, 30
MOST_REACH = 600  # of a row's ‖z‖², which decides how high the Gaussian kernel's powers go
MOST_VALUE, NEGLIGIBLE = 1e100, 1e-44  # of K, and of one of its terms


@dataclass(frozen=True)
class Lift:
    """A feature for each line of `powers`. Those left out add at most `neglected` to a training row's K."""

    kernel: Polynomial | Gaussian
    axes: Matrix
    powers: Indices
    neglected: float

    def features(self, X: Matrix) -> Matrix:
        """A line for each row of X."""
        Z = _in_kernel_units(self.kernel, X)
        features = np.empty((len(self.powers), len(Z)))
        if isinstance(self.kernel, Polynomial):
            features[:] = math.sqrt(math.factorial(self.kernel.degree))
        else:
            features[:] = np.exp(-squared_norms(Z) / 2)
            far = features[0] < 1e-290
            # Less 1, which b takes up: the digits of a value near 1 are all in that difference.
            features[~self.powers.any(axis=1)] = np.expm1(-squared_norms(Z) / 2)
            Z[far] = 0  # their powers would overflow
        for z, powers in zip(self.axes @ Z.T, self.powers.T):
            # zᵃ / √a!  for a = 1, 2, …
            table = np.cumprod(z / np.sqrt(np.arange(1, powers.max() + 1))[:, None], axis=0)
            used = powers.nonzero()[0]
            features[used] *= table[powers[used] - 1]
        return features.T


def can_lift(kernel: Polynomial | Gaussian, X: Data) -> bool:
    """Whether the kernel's features on X are few enough to sort through, and small enough to square."""
    if min(X.shape) > MOST_AXES or X.shape[0] * X.shape[1] > MOST_CELLS:
        return False
    reach = float(squared_norms(_in_kernel_units(kernel, dense_rows(X, np.arange(X.shape[0])))).max())
    if isinstance(kernel, Polynomial):
        return kernel.degree <= MOST_DEGREE and reach <= MOST_VALUE ** (1 / kernel.degree)
    return reach <= MOST_REACH


def lift(kernel: Polynomial | Gaussian, X: Matrix, most: int) -> Lift:
    """The `most` largest features of a kernel on X.

    >>> found = lift(Polynomial(degree=2, gamma=1.0, coef0=1.0), X := np.array([[1.0], [2.0]]), most=10)
    >>> (found.features(X) @ found.features(X).T).round(9)
    array([[ 4.,  9.],
           [ 9., 25.]])
    """
    Z = _in_kernel_units(kernel, X)
    # Turning the rows changes no kernel value. Along their principal axes, no feature nearly repeats another.
    axes = _principal_axes(Z)
    squares = (axes @ Z.T) ** 2
    sizes = (
        _gaussian_sizes(squares)
        if isinstance(kernel, Gaussian)
        else _polynomial_sizes(squares, kernel.degree)
    )
    most = min(most, MOST_CELLS // max(len(Z), sizes[0].size))  # for the features, and for the sorting
    powers, neglected = _largest_terms(*sizes, most)
    # Where huge columns repeat each other, their rounding can take the axis of a small one.
    widths = column_sizes(Z[:, Z.any(axis=0)])
    confused = len(axes) < min(len(Z), len(widths)) and widths.max() > 1e13 * widths.min()
    return Lift(kernel, axes, powers, math.inf if confused else neglected)


def _principal_axes(Z: Matrix) -> Matrix:
    """A line for each direction along which the rows have more than rounding, whatever the columns' units."""
    sizes = column_sizes(Z)
    rank = np.linalg.matrix_rank(Z / np.where(sizes > 0, sizes, 1), rtol=1e-14)
    # Largest first, or the SVD would round the small columns away.
    order = np.argsort(-sizes, kind="stable")
    return np.linalg.svd(Z[:, order], full_matrices=False)[2][: max(rank, 1), order.argsort()]


def _in_kernel_units(kernel: Polynomial | Gaussian, X: Matrix) -> Matrix:
    if isinstance(kernel, Gaussian):
        return np.sqrt(2 * kernel.gamma) * (X - kernel.centre)
    return np.column_stack([np.sqrt(kernel.gamma) * X, np.full(len(X), np.sqrt(kernel.coef0))])


def _log_terms(squares: Vector, degree: int) -> Matrix:
    """log(z²ᵃ / a!), with a line for each z² and a column for each a."""
    from scipy.special import gammaln, xlogy

    powers = np.arange(degree + 1)
    return xlogy(powers, squares[:, None]) - gammaln(powers + 1)


def _polynomial_sizes(squares: Matrix, degree: int) -> tuple[Matrix, Matrix]:
    later = np.append(np.cumsum(squares[:0:-1], axis=0)[::-1].max(axis=1), 0)
    return _log_terms(squares.max(axis=1), degree), _log_terms(later, degree) + math.lgamma(degree + 1)


def _gaussian_sizes(squares: Matrix) -> tuple[Matrix, Matrix]:
    from scipy.special import pdtrc

    # A row's terms of total power 0, 1, 2, … are Poisson probabilities with the mean ‖z‖².
    enough = pdtrc(np.arange(2 * MOST_REACH), squares.sum(axis=0).max()) < NEGLIGIBLE
    own = np.array([(_log_terms(z, int(enough.argmax())) - z[:, None]).max(axis=0) for z in squares])
    return own, np.zeros_like(own)


def _largest_terms(own: Matrix, later: Matrix, most: int) -> tuple[Indices, float]:
    """Give each axis in turn its power, and keep the choices that stand for most of K.

    In logs, own[axis, a] bounds that axis's factor, and later[axis, a] all ways to give the later axes a.
    """
    degree = own.shape[1] - 1
    powers, logs, neglected = np.zeros((1, 0), dtype=np.intp), np.zeros(1), 0.0
    for factor, rest in zip(own, later):
        left = degree - powers.sum(axis=1)
        line, power = np.nonzero(np.arange(degree + 1) <= left[:, None])
        logs = logs[line] + factor[power]
        shares = np.exp(logs + rest[left[line] - power])
        kept = np.sort(largest(shares, min(most, int((shares > NEGLIGIBLE).sum()) or 1)))
        neglected += np.delete(shares, kept).sum()
        powers, logs = np.column_stack([powers[line[kept]], power[kept]]), logs[kept]
    return powers, float(neglected)
