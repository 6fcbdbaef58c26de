"""What every model shares, and the tools that work on any model."""

from lecture_lib.estimator.base import Estimator
from lecture_lib.estimator.composite import Composite, is_regressor
from lecture_lib.estimator.copies import (
    clone,
    fit_path,
    fit_weighted,
    for_some_rows,
    true_row_numbers,
    with_settings,
)
from lecture_lib.estimator.settings import settings_named, takes_kernel_matrix

__all__ = [
    "Composite",
    "Estimator",
    "clone",
    "fit_path",
    "fit_weighted",
    "for_some_rows",
    "is_regressor",
    "settings_named",
    "takes_kernel_matrix",
    "true_row_numbers",
    "with_settings",
]
