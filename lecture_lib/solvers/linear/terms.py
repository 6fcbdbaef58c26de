"""Choosing the terms of a kernel's power series. Read `series.py` first.

A polynomial may have millions of features, and the Gaussian kernel has infinitely many. But most are tiny on
the training rows. A feature adds φ(x) φ(x') to K, which is at most its largest square on those rows. Call
that its **size**. We keep the features of the largest size, and bound what all the others add to K.

The features are too many to list, so a **beam search** chooses the power of one axis at a time. Suppose that
the degree is 2, and that z₁² ≤ 100 and z₂² + z₃² ≤ 1 on every row. The three choices for the first axis stand
for the three parts of  (z₁² + (z₂² + z₃²))²:

    a₁ = 2:  z₁⁴ ≤ 10,000        a₁ = 1:  2 z₁² (z₂² + z₃²) ≤ 200        a₁ = 0:  (z₂² + z₃²)² ≤ 1

With room for two, the search drops a₁ = 0, which neglects at most 1. It then goes on to the second axis.
"""

import math

import numpy as np

from lecture_lib.kernels import Gaussian, Polynomial, squared_norms
from lecture_lib.solvers.linear.series import GaussianMap, PolynomialMap, Series, scaled_powers
from lecture_lib.solvers.points import column_rms, largest
from lecture_lib.validation import Indices, Matrix, Rows, dense

MAX_CELLS = 45_000_000  # in the matrix of features, and in the search: 360 MB
MAX_AXES, MAX_DEGREE = 300, 30  # beyond these, the search takes too long
MAX_VALUE = 1e100  # of a polynomial kernel, so that the linear solver's products do not overflow
MAX_SQUARED_NORM = 600  # of z for the Gaussian kernel, so that exp(‖z‖²) does not overflow
NEGLIGIBLE_SIZE = 1e-44  # no fit that float64 can hold has coefficients large enough to feel such a feature
RANK_TOLERANCE = 1e-14  # a direction along which the rows spread less than this share is only rounding
MAX_COLUMN_RATIO = 1e13  # beyond this, the rounding error of one column is about as large as another column


def has_series(kernel: Polynomial | Gaussian, X: Rows) -> bool:
    """Whether the kernel's features on X are few enough to search through, and small enough for float64."""
    if min(X.shape) > MAX_AXES or X.shape[0] * X.shape[1] > MAX_CELLS:
        return False
    if isinstance(kernel, Polynomial) and (kernel.coef0 < 0 or kernel.degree > MAX_DEGREE):
        return False
    X = dense(X)
    limit = MAX_VALUE ** (1 / kernel.degree) if isinstance(kernel, Polynomial) else MAX_SQUARED_NORM
    return bool(squared_norms(_feature_map(kernel, X).coordinates(X)).max() <= limit)


def power_series(kernel: Polynomial | Gaussian, X: Matrix, most: int) -> Series:
    """The `most` largest features of a kernel on X, or all that matter if those are fewer.

    >>> X = np.array([[1.0], [2.0]])
    >>> found = power_series(Polynomial(degree=2, gamma=1.0, coef0=1.0), X, most=10)
    >>> (found.features(X) @ found.features(X).T).round(9)
    array([[ 4.,  9.],
           [ 9., 25.]])
    """
    feature_map = _feature_map(kernel, X)
    Z = feature_map.coordinates(X)
    axes = _principal_axes(Z)
    if isinstance(kernel, Polynomial):
        own, later = _polynomial_bounds(Z @ axes.T, kernel.degree)
    else:
        own, later = _gaussian_bounds(Z @ axes.T)
    powers, neglected = _beam_search(own, later, width=min(most, MAX_CELLS // max(len(Z), own.size)))
    return Series(feature_map, axes, powers, math.inf if _may_lack_an_axis(Z, axes) else neglected)


def _feature_map(kernel: Polynomial | Gaussian, X: Matrix) -> PolynomialMap | GaussianMap:
    if isinstance(kernel, Polynomial):
        return PolynomialMap(kernel)
    return GaussianMap(kernel.gamma, centre=X.mean(axis=0))


def _beam_search(own: Matrix, later: Matrix, width: int) -> tuple[Indices, float]:
    """The powers of at most `width` features, and a bound on what all the others add to K.

    A feature's square is a product, with a factor from each axis. On any row, own[axis, a] bounds that factor
    for the power a. later[axis, left] bounds the rest, summed over all ways to give the later axes `left`.
    """
    degree = own.shape[1] - 1
    powers, products, neglected = np.zeros((1, 0), dtype=np.intp), np.ones(1), 0.0
    for axis in range(len(own)):
        # Continue each choice so far with each power that the degree leaves room for.
        left = degree - powers.sum(axis=1)
        choice, power = np.nonzero(np.arange(degree + 1) <= left[:, None])
        products = products[choice] * own[axis, power]
        # A choice stands for all the features that begin with it. Keep the largest.
        sizes = products * later[axis, left[choice] - power]
        kept = np.sort(largest(sizes, min(width, int((sizes > NEGLIGIBLE_SIZE).sum()) or 1)))
        neglected += np.delete(sizes, kept).sum()
        powers, products = np.column_stack([powers[choice[kept]], power[kept]]), products[kept]
    return powers, float(neglected)


def _polynomial_bounds(Z: Matrix, degree: int) -> tuple[Matrix, Matrix]:
    """`own` and `later` for `_beam_search`."""
    own = scaled_powers(np.abs(Z).max(axis=0), degree).T ** 2
    # By the multinomial theorem, the later axes together act as one, whose z is their length.
    lengths = np.sqrt([squared_norms(Z[:, axis + 1 :]).max() for axis in range(Z.shape[1])])
    return own, math.factorial(degree) * scaled_powers(lengths, degree).T ** 2


def _gaussian_bounds(Z: Matrix) -> tuple[Matrix, Matrix]:
    """The same. An axis's factor exp(−z²) z²ᵃ / a! is a Poisson probability, so all of them add up to 1."""
    from scipy.special import pdtrc

    # The total power is Poisson too, with the mean ‖z‖². Stop at the degree where its tail is negligible.
    tails = pdtrc(np.arange(2 * MAX_SQUARED_NORM), squared_norms(Z).max())
    degree = int(np.argmax(tails < NEGLIGIBLE_SIZE))
    own = np.array([(np.exp(-(z**2)) * scaled_powers(z, degree) ** 2).max(axis=1) for z in Z.T])
    return own, np.ones_like(own)


def _principal_axes(Z: Matrix) -> Matrix:
    """The directions in which the rows spread, widest first.

    Along these, the later coordinates are as small as they can be, and no feature nearly repeats another.
    """
    sizes = column_rms(Z)
    rank = np.linalg.matrix_rank(Z / np.where(sizes > 0, sizes, 1), rtol=RANK_TOLERANCE)
    order = np.argsort(-sizes, kind="stable")  # largest first, or the SVD would round the small columns away
    return np.linalg.svd(Z[:, order], full_matrices=False)[2][: max(rank, 1), order.argsort()]


def _may_lack_an_axis(Z: Matrix, axes: Matrix) -> bool:
    """Where huge columns repeat each other, their rounding errors can take the axis of a small column."""
    sizes = column_rms(Z[:, Z.any(axis=0)])
    return len(axes) < min(len(Z), len(sizes)) and sizes.max() > MAX_COLUMN_RATIO * sizes.min()
