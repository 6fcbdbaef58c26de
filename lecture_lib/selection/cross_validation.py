"""Estimating how a model will do on new rows, by holding each row out once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from lecture_lib.estimator import clone, is_regressor, true_row_numbers
from lecture_lib.markup import number
from lecture_lib.selection.criterion import Criterion, criterion_for
from lecture_lib.selection.folds import Fold, make_folds
from lecture_lib.selection.held_out import divide
from lecture_lib.selection.running import run
from lecture_lib.validation import (
    Data,
    Labels,
    Vector,
    as_classes,
    as_vector,
    check_aligned,
    encode_classes,
    quoted,
    warn,
)


@dataclass(frozen=True, repr=False, eq=False)
class Scores:
    """A metric's value on each held-out part."""

    metric: str
    scores: Vector

    @property
    def mean(self) -> float:
        """The estimate. It is NaN if the metric was undefined in any fold."""
        return float(self.scores.mean())

    @property
    def std(self) -> float:
        """The standard deviation between folds."""
        return float(self.scores.std(ddof=1)) if len(self.scores) > 1 else np.nan

    def __repr__(self) -> str:
        return f"{self.metric} {number(self.mean)} over {len(self.scores)} folds (sd {number(self.std)})"


def folds_for(model: Any, X: Data, y: Data, folds: Any, groups: Data, seed: int) -> tuple[Labels, list[Fold]]:
    """y, checked as a whole, and folds that suit the model: stratified for a classifier."""
    check_aligned(X=X, y=y, groups=groups)
    if is_regressor(model):
        return as_vector(y, "y"), make_folds(y, folds, groups, seed, stratify=False)
    y = as_classes(y)
    parts = make_folds(y, folds, groups, seed, stratify=True)
    if not isinstance(folds, Integral):
        classes, codes = encode_classes(y)
        for at, (train, test) in enumerate(parts):
            if len(unlearned := classes[np.setdiff1d(codes[test], codes[train])]):
                warn(
                    f"Fold {at} holds out class {quoted(unlearned)} but trains on none of it, so those rows "
                    "count as wrong. Pass a number as folds, which spreads each class evenly."
                )
    return y, parts


def _score_fold(model: Any, X: Data, y: Data, criterion: Criterion, fold: Fold) -> float:
    X_train, X_test, y_train, y_test = divide(model, X, y, fold)
    return criterion(clone(model).fit(X_train, y_train), X_test, y_test)


def cross_validate(
    model: Any,
    X: Data,
    y: Data,
    folds: Any = 5,
    metric: str | Callable[..., float] | None = None,
    positive: Any = None,
    groups: Data = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Scores:
    """Fit a fresh copy of the model on all folds but one, score it on that one, and repeat.

    `folds` is a number or (train, test) pairs. `metric` is a name, or a function of (y_true, y_pred); by
    default accuracy, or R² for a regressor. Rows with the same entry in `groups` share a fold.

    >>> import lecture_lib as ll
    >>> cross_validate(ll.SVC(), [[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1], folds=3).scores
    array([1., 1., 1.])
    """
    criterion = criterion_for(model, y, metric, positive)
    y, parts = folds_for(model, X, y, folds, groups, seed)
    with true_row_numbers(model, X, y):
        scores = run(partial(_score_fold, model, X, y, criterion), parts, "Folds", n_jobs)
    return Scores(criterion.name, np.array(scores))
