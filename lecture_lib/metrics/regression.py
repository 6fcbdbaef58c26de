"""How far predicted numbers are from the truth."""

import math

import numpy as np

from lecture_lib.metrics.working import undefined
from lecture_lib.validation import Data, Vector, as_vector, as_weights, check_aligned


def rmse(y_true: Data, y_pred: Data) -> float:
    """The root of the mean squared error, in the units of y.

    >>> rmse([1, 2, 3, 4], [1, 2, 3, 8])
    2.0
    """
    truth, predicted = _read(y_true, y_pred)
    squares, unit = _sum_of_squares(truth - predicted)
    return unit * math.sqrt(squares / len(truth))


def mae(y_true: Data, y_pred: Data) -> float:
    """The mean absolute error, in the units of y.

    >>> mae([1, 2, 3, 4], [1, 2, 3, 8])
    1.0
    """
    residuals = np.subtract(*_read(y_true, y_pred))
    return float(np.abs(residuals, out=residuals).mean())


def r2(y_true: Data, y_pred: Data, sample_weight: Data = None) -> float:
    """The share of y's variance that is explained: 1 is perfect, and always guessing the mean gives 0.

    >>> r2([1, 2, 3, 4], [1, 2, 3, 5])
    0.8
    """
    truth, predicted = _read(y_true, y_pred, sample_weight)
    weights = None if sample_weight is None else as_weights(sample_weight, len(truth))
    offsets = truth - predicted
    errors, error_unit = _sum_of_squares(offsets, weights)
    # Measured from one of its own values, a constant truth comes to exactly 0.
    np.subtract(truth, truth[0 if weights is None else weights.argmax()], out=offsets)
    offsets -= np.average(offsets, weights=weights)
    spread, unit = _sum_of_squares(offsets, weights)
    if not spread:
        return undefined("r2", "y_true is constant, so there is no variance to explain")
    # 1 − Σ(y − ŷ)² / Σ(y − ȳ)²
    return 1 - errors / spread * (error_unit / unit) * (error_unit / unit)


def _sum_of_squares(values: Vector, weights: Vector | None = None) -> tuple[float, float]:
    """The sum, and the unit that the values were measured in: 1, unless their squares would leave float64."""
    if weights is not None:
        values = values * np.sqrt(weights)
    if 1e-290 < (total := float(np.vdot(values, values))) < math.inf:
        return total, 1.0
    unit = float(abs(values).max()) or 1.0
    return float(np.vdot(values / unit, values / unit)), unit


def _read(y_true: Data, y_pred: Data, sample_weight: Data = None) -> tuple[Vector, Vector]:
    truth, predicted = as_vector(y_true, "y_true"), as_vector(y_pred, "y_pred")
    check_aligned(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    return truth, predicted
