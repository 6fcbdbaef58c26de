"""The explicit features of a polynomial or Gaussian kernel, from the terms of its power series.

K adds up the products of the features, and so rounds the small ones away. With unscaled columns or a huge C,
those decide the fit. Kept apart, each has all its digits.

With a = (a₁, a₂, …) the powers of a row z's entries:

    (z·z')ᵖ = p! Σ zᵃ z'ᵃ / a!  over Σa = p,        exp(−½‖z − z'‖²) = exp(−½‖z‖² − ½‖z'‖²) Σ zᵃ z'ᵃ / a!

The first is the multinomial theorem. For the second, see Cotter, Keshet and Srebro, "Explicit approximations
of the Gaussian kernel" (2011).
"""

import math
from dataclasses import dataclass

import numpy as np

from lecture_lib.kernels import Polynomial, squared_norms
from lecture_lib.solvers.fast_gaussian import FastGaussian
from lecture_lib.solvers.points import column_rms, largest
from lecture_lib.validation import Indices, Matrix, Rows, Vector, dense

MOST_CELLS = 45_000_000
MOST_AXES, MOST_DEGREE = 300, 30
MOST_NORM = 600  # of a row's ‖z‖², which decides how high the Gaussian kernel's powers go
MOST_VALUE, NEGLIGIBLE = 1e100, 1e-44  # of K, and of one of its terms


@dataclass(frozen=True)
class Series:
    """A feature for each row of `powers`. Those left out add at most `neglected` to a training row's K."""

    kernel: Polynomial | FastGaussian
    axes: Matrix
    powers: Indices
    neglected: float

    def features(self, X: Matrix) -> Matrix:
        """The features of each row of X, of shape (rows, len(powers))."""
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


def has_series(kernel: Polynomial | FastGaussian, X: Rows) -> bool:
    """Whether the kernel's features on X are few enough to sort through, and small enough to square."""
    if min(X.shape) > MOST_AXES or X.shape[0] * X.shape[1] > MOST_CELLS:
        return False
    if isinstance(kernel, Polynomial) and (kernel.coef0 < 0 or kernel.degree > MOST_DEGREE):
        return False
    longest = float(squared_norms(_in_kernel_units(kernel, dense(X))).max())
    return longest <= (MOST_VALUE ** (1 / kernel.degree) if isinstance(kernel, Polynomial) else MOST_NORM)


def power_series(kernel: Polynomial | FastGaussian, X: Matrix, most: int) -> Series:
    """The `most` largest features of a kernel on X.

    >>> X = np.array([[1.0], [2.0]])
    >>> found = power_series(Polynomial(degree=2, gamma=1.0, coef0=1.0), X, most=10)
    >>> (found.features(X) @ found.features(X).T).round(9)
    array([[ 4.,  9.],
           [ 9., 25.]])
    """
    Z = _in_kernel_units(kernel, X)
    # A rotation changes no kernel value. Along the principal axes, no feature nearly repeats another.
    axes = _principal_axes(Z)
    squares = (axes @ Z.T) ** 2
    sizes = (
        _gaussian_sizes(squares)
        if isinstance(kernel, FastGaussian)
        else _polynomial_sizes(squares, kernel.degree)
    )
    most = min(most, MOST_CELLS // max(len(Z), sizes[0].size))  # for the features, and for the sorting
    powers, neglected = _largest_terms(*sizes, most)
    # Where huge columns repeat each other, their rounding can take the axis of a small one.
    widths = column_rms(Z[:, Z.any(axis=0)])
    axis_lost = len(axes) < min(len(Z), len(widths)) and widths.max() > 1e13 * widths.min()
    return Series(kernel, axes, powers, math.inf if axis_lost else neglected)


def _principal_axes(Z: Matrix) -> Matrix:
    """A row for each direction along which the rows have more than rounding, whatever the columns' units."""
    sizes = column_rms(Z)
    rank = np.linalg.matrix_rank(Z / np.where(sizes > 0, sizes, 1), rtol=1e-14)
    # Largest first, or the SVD would round the small columns away.
    order = np.argsort(-sizes, kind="stable")
    return np.linalg.svd(Z[:, order], full_matrices=False)[2][: max(rank, 1), order.argsort()]


def _in_kernel_units(kernel: Polynomial | FastGaussian, X: Matrix) -> Matrix:
    if isinstance(kernel, FastGaussian):
        return np.sqrt(2 * kernel.gamma) * (X - kernel.centre)
    return np.column_stack([np.sqrt(kernel.gamma) * X, np.full(len(X), np.sqrt(kernel.coef0))])


def _log_terms(squares: Vector, degree: int) -> Matrix:
    """log(z²ᵃ / a!), with a row for each z² and a column for each a."""
    from scipy.special import gammaln, xlogy

    powers = np.arange(degree + 1)
    return xlogy(powers, squares[:, None]) - gammaln(powers + 1)


def _polynomial_sizes(squares: Matrix, degree: int) -> tuple[Matrix, Matrix]:
    """The bounds that `_largest_terms` needs, from z² with a row for each axis."""
    later = np.append(np.cumsum(squares[:0:-1], axis=0)[::-1].max(axis=1), 0)
    return _log_terms(squares.max(axis=1), degree), _log_terms(later, degree) + math.lgamma(degree + 1)


def _gaussian_sizes(squares: Matrix) -> tuple[Matrix, Matrix]:
    """The same bounds for the Gaussian kernel."""
    from scipy.special import pdtrc

    # A row's terms of total power 0, 1, 2, … are Poisson probabilities with the mean ‖z‖².
    enough = pdtrc(np.arange(2 * MOST_NORM), squares.sum(axis=0).max()) < NEGLIGIBLE
    own = np.array([(_log_terms(z, int(enough.argmax())) - z[:, None]).max(axis=0) for z in squares])
    return own, np.zeros_like(own)


def _largest_terms(own: Matrix, later: Matrix, most: int) -> tuple[Indices, float]:
    """A beam search: give each axis in turn its power, and keep the choices that stand for most of K.

    In logs, own[axis, a] bounds that axis's factor, and later[axis, a] all ways to give the later axes a.
    """
    degree = own.shape[1] - 1
    powers, logs, neglected = np.zeros((1, 0), dtype=np.intp), np.zeros(1), 0.0
    for factor, rest in zip(own, later):
        left = degree - powers.sum(axis=1)
        term, power = np.nonzero(np.arange(degree + 1) <= left[:, None])
        logs = logs[term] + factor[power]
        shares = np.exp(logs + rest[left[term] - power])
        kept = np.sort(largest(shares, min(most, int((shares > NEGLIGIBLE).sum()) or 1)))
        neglected += np.delete(shares, kept).sum()
        powers, logs = np.column_stack([powers[term[kept]], power[kept]]), logs[kept]
    return powers, float(neglected)
