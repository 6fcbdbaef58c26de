"""One value for each row: labels, targets and weights."""

import math

import numpy as np

from lecture_lib.validation.aliases import Data, Labels, Vector
from lecture_lib.validation.matrices import as_array, is_number, missing
from lecture_lib.validation.messages import not_finite, quoted
from lecture_lib.validation.tables import check_aligned, n_rows

MAX_WEIGHT = 1e200  # which leaves room in float64 to multiply and add


def as_labels(y: Data, name: str = "y") -> Labels:
    """y as a 1-D array with no missing values. Labels keep their type."""
    labels = as_column(y, name)
    if labels.dtype.kind not in "iubU" and (is_missing := missing(labels)).any():
        raise not_finite(name, math.nan, f"row {is_missing.argmax()}")
    return labels


def as_column(y: Data, name: str) -> Labels:
    """y as a 1-D array that is not empty. A table of one column counts as one."""
    if y is None:
        raise ValueError(f"{name} is None, but {name} should be a 1d array with one value for each row.")
    try:
        labels = as_array(y)
    except ValueError:
        raise ValueError(f"{name} must hold one value for each row, but holds lists.") from None
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and set(map(type, y)) - {str, np.str_}:
        labels = np.array(y, dtype=object)  # NumPy would turn [1, "a"] into text
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim == 0:
        raise ValueError(f"{name} must be a list, an array or a Series of values, but is {y!r:.60}.")
    if labels.ndim != 1 or len(labels) == 0:
        is_one_hot = labels.ndim == 2 and name.startswith("y")
        advice = f" If it has a column for each class, pass {name}.argmax(axis=1)." * is_one_hot
        raise ValueError(f"{name} must hold one value for each row, but has shape {labels.shape}.{advice}")
    return labels


def as_vector(values: Data, name: str) -> Vector:
    """One finite float64 for each row."""
    cells = as_column(values, name)
    if cells.dtype.kind not in "fiub":
        cells = as_labels(cells, name)
        odd = (row for row, cell in enumerate(cells) if cells.dtype.kind in "cmM" or not is_number(cell))
        if (row := next(odd, None)) is not None:
            raise ValueError(
                f"{name} holds {quoted([cells[row]])} in row {row}, where a real number is needed. "
                "Convert it; or, if these are classes, use a classifier and its measures."
            )
    numbers = cells.astype(np.float64, copy=False)
    if not np.isfinite(numbers).all():
        at = np.isfinite(numbers).argmin()
        raise not_finite(name, numbers[at], f"row {at}")
    return numbers


def as_weights(sample_weight: Data | None, rows: int) -> Vector:
    """One non-negative weight for each row; all 1 by default."""
    if sample_weight is None:
        return np.ones(rows)
    weights = as_vector(sample_weight, "sample_weight")
    if len(weights) != rows:
        raise ValueError(f"sample_weight has {len(weights)} values for {rows} rows. Give one for each row.")
    if weights.min() < 0:
        raise ValueError(f"sample_weight is negative in row {weights.argmin()}. Weights must be 0 or more.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero. Give some rows a positive weight.")
    if weights.max() > MAX_WEIGHT:
        raise ValueError(f"sample_weight reaches {weights.max():g}, too large to add up. Scale it down.")
    return weights


def aligned_weights(sample_weight: Data | None, **inputs: Data) -> Vector | None:
    """Check that the named inputs and their weights pair up row by row, and return the weights, (rows,).

    None stays None: a measure without weights is quicker, and its counts are whole numbers.
    """
    check_aligned(**inputs, sample_weight=sample_weight)
    return None if sample_weight is None else as_weights(sample_weight, n_rows(sample_weight))
