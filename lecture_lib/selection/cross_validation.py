"""Estimating how a model will do on new rows, by holding each row out once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from lecture_lib.estimator import Model, is_regressor
from lecture_lib.markup import number
from lecture_lib.selection.folds import Fold, FoldChoice, make_folds
from lecture_lib.selection.held_out import Split, on_folds
from lecture_lib.selection.metric_choice import MetricChoice, scorer_for
from lecture_lib.selection.scorers import Scorer
from lecture_lib.validation import (
    Data,
    Label,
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
    """A metric's value on each held-out part, in `scores`, of shape (folds,)."""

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


def cross_validate(
    model: Model,
    X: Data,
    y: Data,
    folds: FoldChoice = 5,
    metric: MetricChoice = None,
    positive: Label | None = None,
    groups: Data | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Scores:
    """Fit a fresh copy of the model on all folds but one, score it on that one, and repeat.

    Args:
        model: An unfitted model, ours or scikit-learn's. It is not changed.
        X: The rows, in any form that the model takes.
        y: Their labels or targets, (rows,).
        folds: The number of folds, or (train, test) pairs of row numbers, or a scikit-learn splitter.
        metric: A name such as "f1", or a scorer: see `scorer`. By default accuracy, or R² for a regressor.
        positive: The positive class, for a metric that needs one.
        groups: A label for each row, (rows,). Rows with the same label share a fold.
        seed: Decides which rows go to which fold.
        n_jobs: The number of worker processes. By default, only a long run starts any.

    Returns:
        `scores`, of shape (folds,), with their `mean` and `std`.

    >>> import lecture_lib as ll
    >>> cross_validate(ll.SVC(), [[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1], folds=3).scores
    array([1., 1., 1.])
    """
    scorer = scorer_for(model, y, metric, positive)
    y, parts = folds_for(model, X, y, folds, groups, seed)
    [scores] = on_folds([model], X, y, parts, held_out_score(scorer), "Folds", n_jobs)
    return Scores(scorer.name, np.array(scores))


def held_out_score(scorer: Scorer) -> Callable[[Model, Split], float]:
    """The evaluation, for `on_folds`, that scores the held-out rows."""
    return lambda fitted, part: scorer.measure(fitted, part.X_test, part.y_test)


def folds_for(
    model: Model, X: Data, y: Data, folds: FoldChoice, groups: Data | None, seed: int
) -> tuple[Labels, list[Fold]]:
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
