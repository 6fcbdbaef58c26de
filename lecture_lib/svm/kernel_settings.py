"""From a model's kernel settings and the user's X to what the solvers work with."""

import math
from collections.abc import Callable
from numbers import Real
from typing import TypeAlias

import numpy as np

from lecture_lib.kernels import Custom, Kernel, Linear, Polynomial, Precomputed
from lecture_lib.solvers.fast_gaussian import quickest_gaussian
from lecture_lib.solvers.points import squared_offsets
from lecture_lib.validation import (
    Data,
    Rows,
    Vector,
    as_matrix,
    check_count,
    check_number,
    is_sparse,
    quoted,
    stored,
)

KernelSetting: TypeAlias = str | Callable[[Data, Data], Data]
NAMES = ("linear", "poly", "rbf", "precomputed")
MAX_VALUE = 1e100


def make_kernel(
    name: KernelSetting, gamma: float | str, degree: int, coef0: float, X: Rows, weights: Vector
) -> Kernel:
    """The kernel that a model's settings give on its training rows X."""
    if callable(name):
        return Custom(name)
    if name == "precomputed":
        if X.shape[0] != X.shape[1]:
            raise ValueError(
                f"With kernel='precomputed', X must be the square matrix of kernel values between the "
                f"training rows, but its shape is {X.shape}."
            )
        return Precomputed(X)
    # The first row is usually enough to show that the values are not all tiny.
    if _largest_magnitude(X[:1]) < 1 / MAX_VALUE and 0 < _largest_magnitude(X) < 1 / MAX_VALUE:
        raise ValueError(f"X has no value beyond ±{1 / MAX_VALUE:g}, so products underflow. Rescale it.")
    if name == "linear":
        return Linear()
    offsets = squared_offsets(X, weights)
    if gamma == "scale":
        # The mean of ‖x − mean‖² is the sum of the column variances.
        variance = weights @ offsets / weights.sum()
        gamma = 1 / variance if variance > 1e-300 else 1
    elif gamma == "auto":
        gamma = 1 / X.shape[1]
    if name == "poly":
        return Polynomial(int(degree), float(gamma), float(coef0))
    return quickest_gaussian(float(gamma), X if weights.all() else X[weights > 0], offsets[weights > 0])


def check_kernel_settings(kernel: KernelSetting, gamma: float | str, degree: int, coef0: float) -> None:
    """Refuse settings that make no kernel."""
    if not (callable(kernel) or (isinstance(kernel, str) and kernel in NAMES)):
        raise ValueError(
            f"kernel must be one of {quoted(NAMES)} or a function of two sets of rows, but got {kernel!r}. "
            "The Gaussian kernel is 'rbf'."
        )
    if not (isinstance(gamma, str) and gamma in ("scale", "auto")):
        check_number("gamma, unless it is 'scale' or 'auto',", gamma)
    check_count("degree", degree)
    if not (isinstance(coef0, Real) and math.isfinite(coef0)):
        raise ValueError(f"coef0 must be a finite number, but got {coef0!r}.")


def read_points(X: Data, takes_objects: bool) -> Rows:
    """X as a matrix; or, for the user's own kernel on strings and the like, as a 1-D array of objects."""
    if takes_objects and not is_sparse(X) and _holds_objects(X):
        return np.fromiter(X, dtype=object, count=len(X))
    points = as_matrix(X, sparse=True)
    if _largest_magnitude(points) > MAX_VALUE:
        raise ValueError(f"X has values beyond ±{MAX_VALUE:g}, whose products overflow. Rescale it.")
    return points


def _largest_magnitude(X: Rows) -> float:
    values = stored(X)
    return float(max(values.max(), -values.min())) if values.size else 0.0


def _holds_objects(X: Data) -> bool:
    if isinstance(X, list | tuple):
        try:
            cells = np.asarray(X)
        except ValueError:  # sequences of different lengths
            return True
        return len(X) > 0 and (cells.ndim == 1 or cells.dtype.kind not in "fiub")
    return getattr(X, "ndim", 2) == 1 and np.shape(X)[0] > 0
