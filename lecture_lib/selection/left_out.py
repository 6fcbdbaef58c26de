"""Leave-one-out: cross-validation with a fold for each row."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lecture_lib.estimator import clone, is_regressor, true_row_numbers
from lecture_lib.markup import number
from lecture_lib.selection.cross_validation import Scores
from lecture_lib.selection.folds import Fold
from lecture_lib.selection.held_out import divide
from lecture_lib.selection.running import run, with_progress
from lecture_lib.svm.left_out import predict_left_out
from lecture_lib.svm.machine import Machine
from lecture_lib.validation import (
    Data,
    Labels,
    Matrix,
    as_classes,
    as_vector,
    check_aligned,
    encode_classes,
    quoted,
)


@dataclass(frozen=True, repr=False, eq=False)
class LeftOut(Scores):
    """For each row, the prediction of a model fitted without it, and its score."""

    predictions: Labels

    def __repr__(self) -> str:
        return f"{self.metric} {number(self.mean)}, leaving out each of {len(self.scores)} rows"


def leave_one_out(model: Any, X: Data, y: Data, n_jobs: int | None = None) -> LeftOut:
    """Predict each row from all the others. Its score is 1 if right and 0 if not, or a regressor's error.

    An SVM with a fixed gamma refits only where leaving the row out can change its prediction.

    >>> import lecture_lib as ll
    >>> leave_one_out(ll.SVC(kernel="linear"), [[0], [1], [8], [9], [10]], [0, 0, 0, 1, 1]).scores
    array([1., 1., 0., 0., 1.])
    """
    check_aligned(X=X, y=y)
    regression = is_regressor(clone(model))
    y = as_vector(y, "y") if regression else as_classes(y)
    if len(y) < 2:
        raise ValueError("There is only one row, so leaving it out leaves none to learn from. Add more rows.")
    if regression:
        predictions = _predict_each(model, X, y, n_jobs)
        return LeftOut("mae", np.abs(predictions - y), predictions)
    classes, codes = encode_classes(y)
    if len(lonely := classes[np.bincount(codes) == 1]):
        raise ValueError(
            f"Class {quoted(lonely)} has one row, so leaving it out leaves none to learn from. "
            "Merge or drop that class."
        )
    predictions = _predict_each(model, X, y, n_jobs)
    return LeftOut("accuracy", (predictions == np.asarray(y)).astype(float), predictions)


def _predict_each(model: Any, X: Data, y: Data, n_jobs: int | None) -> Labels:
    def refit(rows: Data, start: Matrix | None = None) -> Labels:
        with true_row_numbers(model, X, y):
            return np.concatenate(
                run(partial(_predict_without, model, X, y, start), rows, "Rows", n_jobs, pure)
            )

    pure = isinstance(model, Machine) and not callable(model.kernel)
    if not isinstance(model, Machine):
        return refit(range(len(y)))
    full = clone(model).fit(X, y)
    predictions, rows = predict_left_out(full, X, y, lambda rows: with_progress(rows, len(rows), "Rows"))
    if len(rows):
        predictions[rows] = refit(rows, full.coefficients_)
    return predictions


def _predict_without(model: Any, X: Data, y: Data, start: Matrix | None, row: int) -> Labels:
    others = np.delete(np.arange(len(y)), row)
    X_train, X_test, y_train, _ = divide(model, X, y, Fold(others, np.array([row])))
    warm = {} if start is None else {"start": start[..., others]}
    return clone(model).fit(X_train, y_train, **warm).predict(X_test)
