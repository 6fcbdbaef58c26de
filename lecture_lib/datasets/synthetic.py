"""Point clouds for pictures: points in the plane, within about ±2, with labels −1 and +1 in turn.

A seed gives the same points at any noise, only more or less scattered, so a slider moves them smoothly.
"""

import numpy as np

from lecture_lib.validation import Labels, Matrix, check_count, check_dense_size, check_number


def _start(n: int, noise: float, seed: int) -> tuple[Labels, Matrix, np.random.Generator]:
    """The labels, each point's scatter, and the generator for whatever else is random."""
    check_dense_size(check_count("n", n, least=2), 2)
    rng = np.random.default_rng(seed)
    scatter = check_number("noise", noise, zero=True) * rng.standard_normal((n, 2))
    return np.resize([-1, 1], n), scatter, rng


def _on_circle(angles: Matrix) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def blobs(n: int = 100, noise: float = 0.5, seed: int = 0) -> tuple[Matrix, Labels]:
    """Two round clouds, at (−1, −1) and (1, 1).

    Returns X, (n, 2), and y, (n,). `noise` is the standard deviation of the scatter, which `seed` fixes.

    >>> blobs(2, noise=0)[0].tolist()
    [[-1.0, -1.0], [1.0, 1.0]]
    """
    y, scatter, _ = _start(n, noise, seed)
    return y[:, None] + scatter, y


def xor(n: int = 100, noise: float = 0.35, seed: int = 0) -> tuple[Matrix, Labels]:
    """Four clouds at (±1, ±1). The label is the product of the centre's coordinates.

    Returns X, (n, 2), and y, (n,). `noise` is the standard deviation of the scatter, which `seed` fixes.

    >>> X, y = xor(4, noise=0)
    >>> bool((X[:, 0] * X[:, 1] == y).all())
    True
    """
    y, scatter, _ = _start(n, noise, seed)
    side = np.resize([-1, -1, 1, 1], n)
    return np.column_stack([side, side * y]) + scatter, y


def rings(n: int = 100, noise: float = 0.15, seed: int = 0) -> tuple[Matrix, Labels]:
    """A ring of radius 0.6, labelled −1, inside a ring of radius 1.6, labelled +1.

    Returns X, (n, 2), and y, (n,). `noise` is the standard deviation of the scatter, which `seed` fixes.

    >>> np.linalg.norm(rings(2, noise=0)[0], axis=1).round(1).tolist()
    [0.6, 1.6]
    """
    y, scatter, rng = _start(n, noise, seed)
    radius = np.where(y > 0, 1.6, 0.6)
    return radius[:, None] * _on_circle(rng.uniform(0, 2 * np.pi, n)) + scatter, y


def moons(n: int = 100, noise: float = 0.15, seed: int = 0) -> tuple[Matrix, Labels]:
    """Two interlocking half circles of radius 1.

    Returns X, (n, 2), and y, (n,). `noise` is the standard deviation of the scatter, which `seed` fixes.

    >>> moons(4)[1]
    array([-1,  1, -1,  1])
    """
    y, scatter, rng = _start(n, noise, seed)
    upper = _on_circle(rng.uniform(0, np.pi, n)) - [0.5, 0.25]
    return -y[:, None] * upper + scatter, y
