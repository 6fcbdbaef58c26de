"""How the training and the held-out score change with the number of training rows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from lecture_lib.estimator import Model, is_regressor
from lecture_lib.markup import Table, Tabular
from lecture_lib.selection.cross_validation import folds_for
from lecture_lib.selection.folds import Fold, FoldChoice
from lecture_lib.selection.held_out import Split, on_folds
from lecture_lib.selection.metric_choice import MetricChoice, scorer_for
from lecture_lib.selection.strata import evenly_mixed
from lecture_lib.validation import Data, Indices, Label, Matrix, Vector, check_count, encode_classes, quoted


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Tabular):
    """For each number of rows in `train_sizes`, a score on those rows and one on the held-out rows.

    `train_scores` and `test_scores` have shape (sizes, folds).
    """

    metric: str
    train_sizes: Indices
    train_scores: Matrix
    test_scores: Matrix

    @property
    def train_mean(self) -> Vector:
        """The mean training score at each size."""
        return self.train_scores.mean(axis=1)

    @property
    def test_mean(self) -> Vector:
        """The mean held-out score at each size."""
        return self.test_scores.mean(axis=1)

    def table(self) -> Table:
        """One line for each size."""
        rows = list(zip(self.train_sizes, self.train_mean, self.test_mean))
        caption = f"Mean {self.metric} over {self.test_scores.shape[1]} folds"
        return Table(["training rows", "on those rows", "on held-out rows"], rows, caption)


def learning_curve(
    model: Model,
    X: Data,
    y: Data,
    train_sizes: Iterable[float] = (0.1, 0.325, 0.55, 0.775, 1.0),
    folds: FoldChoice = 5,
    metric: MetricChoice = None,
    positive: Label | None = None,
    groups: Data | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> LearningCurve:
    """Cross-validate a model on more and more of each fold's training rows. The held-out rows stay the same.

    Each training set contains the smaller ones. It is a random sample in which every class has its share.

    Args:
        model, X, y: An unfitted model, the rows, and their labels or targets, (rows,).
        train_sizes: Whole numbers of rows, or floats up to 1.0, which are shares of the training rows.
        folds, metric, positive, groups, seed, n_jobs: As in `cross_validate`.

    Returns:
        `train_sizes` in rising order, with `train_scores` and `test_scores`, of shape (sizes, folds), and
        their means over the folds, `train_mean` and `test_mean`.

    >>> import lecture_lib as ll
    >>> curve = learning_curve(ll.GaussianNB(), *ll.datasets.wdbc(), train_sizes=[10, 100, 1.0])
    >>> curve.train_sizes, curve.test_scores.shape
    (array([ 10, 100, 455]), (3, 5))
    """
    scorer = scorer_for(model, y, metric, positive)
    y, parts = folds_for(model, X, y, folds, groups, seed)
    strata = np.zeros(len(y), dtype=np.intp) if is_regressor(model) else encode_classes(y)[1]
    sizes = _sizes(train_sizes, int(strata.max()) + 1, min(len(fold.train) for fold in parts))
    rng = np.random.default_rng(check_count("seed", seed, least=0))
    orders = [fold.train[evenly_mixed(strata[fold.train], rng)] for fold in parts]
    samples = [Fold(np.sort(order[:size]), fold.test) for size in sizes for order, fold in zip(orders, parts)]

    def both_scores(fitted: Model, part: Split) -> list[float]:
        sides = (part.X_test, part.y_test), (part.X_train, part.y_train)
        return [scorer.measure(fitted, *side) for side in sides]

    [found] = on_folds([model], X, y, samples, both_scores, "Sizes", n_jobs)
    test_scores, train_scores = np.transpose(found).reshape(2, len(sizes), len(parts))
    return LearningCurve(scorer.name, sizes, train_scores, test_scores)


def _sizes(train_sizes: Iterable[float], least: int, most: int) -> Indices:
    """The distinct numbers of rows. Each class needs a row, and the smallest training part has `most`."""
    given = list(train_sizes) if np.iterable(train_sizes) else []
    if not given:
        raise ValueError(f"train_sizes must be a list such as [0.1, 0.5, 1.0], but got {train_sizes!r:.60}.")
    sizes: list[int] = []
    for size in given:
        if isinstance(size, Integral) and least <= int(size) <= most:
            sizes.append(int(size))
        elif isinstance(size, Real) and not isinstance(size, Integral) and 0 < float(size) <= 1:
            sizes.append(min(max(int(float(size) * most), least), most))
        else:
            raise ValueError(
                f"train_sizes holds {quoted([size])}. Give whole numbers of rows from {least} to {most}, as "
                "integers, or shares above 0 and up to 1.0, as floats."
            )
    return np.unique(sizes)
