"""The explicit features of a polynomial or Gaussian kernel, from the terms of its power series.

K adds up the products of the features, and so rounds the small ones away. With unscaled columns or a huge C,
those decide the fit. Kept apart, each has all its digits.

Lesson 04 finds such features by multiplying out. For example, with one column,

    (x x' + 1)² = x² x'² + 2 x x' + 1,    so  φ(x) = (x², √2 x, 1).

The general rule is shorter in the coordinates z = (x, 1). Each feature is then a product of powers of z's
entries. The powers a = (a₁, a₂) are (2, 0), (1, 1) and (0, 2), and the feature is

    √2! · monomial(z, a),    where  monomial(z, a) = z₁^a₁ / √a₁! · z₂^a₂ / √a₂! · …

The Gaussian kernel has the same monomials, with another factor in front. `terms.py` chooses which to keep.
"""

import math
from dataclasses import dataclass

import numpy as np

from lecture_lib.kernels import Polynomial, squared_norms
from lecture_lib.validation import Indices, Matrix, Vector

UNDERFLOW = 1e-290  # the Gaussian features of a row are all 0 if their common factor is below this


@dataclass(frozen=True)
class PolynomialMap:
    """With z = (√γ x, √coef0), the kernel of degree d is (z·z')ᵈ. By the multinomial theorem,

        (z·z')ᵈ = d! Σ monomial(z, a) monomial(z', a),    over all powers a that add up to d.

    >>> feature_map = PolynomialMap(Polynomial(degree=2, gamma=1.0, coef0=1.0))
    >>> Z = feature_map.coordinates(np.array([[3.0]]))
    >>> feature_map.features(Z, axes=np.eye(2), powers=np.array([[2, 0], [1, 1], [0, 2]])).round(3)
    array([[9.   , 4.243, 1.   ]])
    """

    kernel: Polynomial

    def coordinates(self, X: Matrix) -> Matrix:
        return np.column_stack([np.sqrt(self.kernel.gamma) * X, np.full(len(X), np.sqrt(self.kernel.coef0))])

    def features(self, Z: Matrix, axes: Matrix, powers: Indices) -> Matrix:
        return _monomials(Z @ axes.T, powers, factor=math.sqrt(math.factorial(self.kernel.degree)))


@dataclass(frozen=True)
class GaussianMap:
    """With z = √(2γ) (x − centre), the kernel is exp(−½‖z − z'‖²) = exp(−½‖z‖²) exp(−½‖z'‖²) exp(z·z'), and

        exp(z·z') = Σ (z·z')ᵈ / d! = Σ monomial(z, a) monomial(z', a),    over all powers a.

    See Cotter, Keshet and Srebro, "Explicit approximations of the Gaussian kernel" (2011).
    """

    gamma: float
    centre: Vector

    def coordinates(self, X: Matrix) -> Matrix:
        return np.sqrt(2 * self.gamma) * (X - self.centre)

    def features(self, Z: Matrix, axes: Matrix, powers: Indices) -> Matrix:
        exponent = -squared_norms(Z) / 2
        factor = np.exp(exponent)
        Z = np.where(factor[:, None] < UNDERFLOW, 0, Z)  # or the powers of a far row would overflow
        features = _monomials(Z @ axes.T, powers, factor)
        # The feature with no powers may be very near 1. Less 1, it keeps more digits, and only b changes.
        features[:, ~powers.any(axis=1)] = np.expm1(exponent)[:, None]
        return features


@dataclass(frozen=True)
class Series:
    """The features of a kernel that were chosen for a training set."""

    feature_map: PolynomialMap | GaussianMap
    axes: Matrix  # z is first rotated onto these, one in each row; a rotation changes no kernel value
    powers: Indices  # a row for each feature, and a column for each axis
    neglected: float  # the most that all the other features add to K between two training rows

    def features(self, X: Matrix) -> Matrix:
        """φ(x) for each row of X, of shape (rows, len(powers))."""
        return self.feature_map.features(self.feature_map.coordinates(X), self.axes, self.powers)


def scaled_powers(z: Vector, highest: int) -> Matrix:
    """zᵃ / √a!, with a row for each a from 0 to `highest`, and a column for each entry of z.

    >>> scaled_powers(np.array([2.0]), 2).ravel().round(3)
    array([1.   , 2.   , 2.828])
    """
    ratios = np.ones((highest + 1, len(z)))
    ratios[1:] = z / np.sqrt(np.arange(1, highest + 1))[:, None]  # of each value to the one before
    return ratios.cumprod(axis=0)


def _monomials(Z: Matrix, powers: Indices, factor: Vector | float) -> Matrix:
    """factor · monomial(z, a), with a row for each row z of Z, and a column for each row a of `powers`."""
    products = np.full((len(powers), len(Z)), factor)
    for z, a in zip(Z.T, powers.T):  # one axis at a time
        used = a.nonzero()[0]
        products[used] *= scaled_powers(z, a.max())[a[used]]
    return products.T
