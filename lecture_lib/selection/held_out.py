"""The rows of one fold, as a model must be given them."""

from typing import Any

import numpy as np

from lecture_lib.estimator import takes_kernel_matrix
from lecture_lib.selection.folds import Fold
from lecture_lib.validation import Data, as_kernel_matrix, take_rows


def divide(model: Any, X: Data, y: Data, fold: Fold) -> tuple[Data, Data, Data, Data]:
    """X_train, X_test, y_train, y_test. A precomputed kernel also loses the held-out columns."""
    train, test = fold
    if not takes_kernel_matrix(model):
        return take_rows(X, train), take_rows(X, test), take_rows(y, train), take_rows(y, test)
    K = as_kernel_matrix(X)
    return K[np.ix_(train, train)], K[np.ix_(test, train)], take_rows(y, train), take_rows(y, test)
