"""Ordering by score in a way that rounding cannot change."""

import numpy as np

from lecture_lib.validation import Indices, Vector


def best_first(scores: Vector, lower_is_better: bool = False) -> Indices:
    """Positions in `scores`, (n,), from the best. Ties, within rounding, go to the earlier; NaN comes last.

    >>> best_first(np.array([0.3, np.nan, 0.1 + 0.2, 1.0]))
    array([3, 0, 2, 1])
    """
    mantissa, exponent = np.frexp(scores if lower_is_better else -scores)
    return np.argsort(np.ldexp(mantissa.round(9), exponent), kind="stable")
