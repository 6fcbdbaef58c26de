"""Leave-one-out: cross-validation with a fold for each row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.estimator import Model, clone, is_regressor
from lecture_lib.markup import number
from lecture_lib.selection.cross_validation import Scores
from lecture_lib.selection.held_out import Split, on_folds
from lecture_lib.selection.unchanged_rows import SCORE_ERROR, is_svm, unchanged_rows
from lecture_lib.svm.votes import rank_classes
from lecture_lib.validation import (
    Data,
    Indices,
    Labels,
    as_classes,
    as_vector,
    check_aligned,
    encode_classes,
    quoted,
)


@dataclass(frozen=True, repr=False, eq=False)
class LeftOut(Scores):
    """For each row, the prediction of a model fitted without it, and its score: both (rows,)."""

    predictions: Labels

    def __repr__(self) -> str:
        return f"{self.metric} {number(self.mean)}, leaving out each of {len(self.scores)} rows"


def leave_one_out(model: Model, X: Data, y: Data, n_jobs: int | None = None) -> LeftOut:
    """Predict each row from all the others. Its score is 1 if right and 0 if not, or a regressor's error.

    Args:
        model: An unfitted model, ours or scikit-learn's. It is refitted for each row, except where an SVM
            is proved to predict that row alike without it.
        X: The rows, in any form that the model takes.
        y: Their labels or targets, (rows,).
        n_jobs: The number of worker processes. By default, only a long run starts any.

    Returns:
        `scores` and `predictions`, each of shape (rows,), and the `mean` score.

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
    if len(single := classes[np.bincount(codes) == 1]):
        raise ValueError(
            f"Class {quoted(single)} has one row, so leaving it out leaves none to learn from. "
            "Merge or drop that class."
        )
    predictions = _predict_each(model, X, y, n_jobs)
    return LeftOut("accuracy", (predictions == np.asarray(y)).astype(float), predictions)


def _predict_each(model: Model, X: Data, y: Labels, n_jobs: int | None) -> Labels:
    def refit_without(rows: Indices) -> Labels:
        [predictions] = on_folds([model], X, y, rows.tolist(), _prediction, "Rows", n_jobs)
        return np.concatenate(predictions)

    if not is_svm(model):
        return refit_without(np.arange(len(y)))
    full = clone(model).fit(X, y)
    predictions = full.predict(X)
    if len(rows := np.flatnonzero(~unchanged_rows(full, X, y))):
        predictions[rows] = refit_without(rows)
    return predictions


def _prediction(fitted: Model, part: Split) -> Labels:
    # Rounding decides a tie, and a fit in a batch does not round as a single fit does.
    if _is_tie(fitted, part.X_test):
        fitted.fit(part.X_train, part.y_train)
    return fitted.predict(part.X_test)


def _is_tie(fitted: Model, row: Data) -> bool:
    """Whether a model that votes is undecided between a pair of classes, or between its two best."""
    if not hasattr(fitted, "pairwise_scores"):
        return False
    scores = fitted.pairwise_scores(row)
    if len(fitted.classes_) > 2:
        *_, second, first = np.sort(rank_classes(scores, len(fitted.classes_))[0])
        scores = np.append(scores, first - second)
    return np.abs(scores).min() < SCORE_ERROR
