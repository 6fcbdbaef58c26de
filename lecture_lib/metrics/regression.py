"""How far predicted numbers are from the truth."""

from __future__ import annotations

import math

import numpy as np

from lecture_lib.metrics.working import undefined
from lecture_lib.validation import Data, Vector, aligned_weights, as_vector

MIN_SUM = 1e-290  # in a smaller sum of squares, terms may have underflowed to 0


def rmse(y_true: Data, y_pred: Data, sample_weight: Data | None = None) -> float:
    """The root of the mean squared error, in the units of y.

    Args:
        y_true: The true numbers, (rows,).
        y_pred: The predicted numbers, (rows,).
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> rmse([1, 2, 3, 4], [1, 2, 3, 8])
    2.0
    """
    truth, predicted, weights = _read(y_true, y_pred, sample_weight)
    # √(Σ(y − ŷ)² / n)
    return _root_mean_square(truth - predicted, weights)


def mae(y_true: Data, y_pred: Data, sample_weight: Data | None = None) -> float:
    """The mean absolute error, in the units of y.

    Args:
        y_true: The true numbers, (rows,).
        y_pred: The predicted numbers, (rows,).
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> mae([1, 2, 3, 4], [1, 2, 3, 8])
    1.0
    """
    truth, predicted, weights = _read(y_true, y_pred, sample_weight)
    # Σ|y − ŷ| / n
    return float(np.average(abs(truth - predicted), weights=weights))


def r2(y_true: Data, y_pred: Data, sample_weight: Data | None = None) -> float:
    """The share of y's variance that is explained: 1 is perfect, and always guessing the mean gives 0.

    Args:
        y_true: The true numbers, (rows,).
        y_pred: The predicted numbers, (rows,).
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> round(r2([1, 2, 3, 4], [1, 2, 3, 5]), 4)
    0.8
    """
    truth, predicted, weights = _read(y_true, y_pred, sample_weight)
    # Measured from one of its own values, a constant truth comes to exactly 0.
    deviations = truth - truth[0 if weights is None else weights.argmax()]
    deviations -= np.average(deviations, weights=weights)
    if not (spread := _root_mean_square(deviations, weights)):
        return undefined("r2", "y_true is constant, so there is no variance to explain")
    # 1 − Σ(y − ŷ)² / Σ(y − ȳ)²
    ratio = _root_mean_square(truth - predicted, weights) / spread
    return 1 - ratio * ratio


def _root_mean_square(values: Vector, weights: Vector | None) -> float:
    if weights is not None:
        values = values * np.sqrt(weights / weights.mean())
    if MIN_SUM < (total := float(np.vdot(values, values))) < math.inf:
        return math.sqrt(total / len(values))
    # The squares leave the range of float64, so measure in units of the largest value.
    unit = float(abs(values).max()) or 1.0
    return unit * math.sqrt(np.mean((values / unit) ** 2))


def _read(y_true: Data, y_pred: Data, sample_weight: Data | None) -> tuple[Vector, Vector, Vector | None]:
    truth, predicted = as_vector(y_true, "y_true"), as_vector(y_pred, "y_pred")
    return truth, predicted, aligned_weights(sample_weight, y_true=y_true, y_pred=y_pred)
