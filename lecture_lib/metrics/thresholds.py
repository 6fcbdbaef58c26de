"""One count per threshold, from which ROC curves, precision-recall curves and costs all follow."""

from __future__ import annotations

import math
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real

import numpy as np

from lecture_lib.markup import Table, Tabular
from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.metrics.labels import positive_rows
from lecture_lib.validation import (
    Data,
    Indices,
    Label,
    Mask,
    Numbers,
    Vector,
    aligned_weights,
    as_labels,
    n_columns,
    quoted,
    warn,
)

MAX_ROWS_SHOWN = 25


@dataclass(frozen=True, repr=False, eq=False)
class ThresholdCounts(Tabular):
    """True and false positives when every row with score ≥ threshold is called positive.

    The thresholds fall. The first calls nothing positive: it is infinity, or NaN if a score reaches that.
    The counts are whole numbers, unless the rows have weights. All three arrays have shape (thresholds,).
    """

    thresholds: Vector
    tp: Numbers
    fp: Numbers

    @property
    def positives(self) -> float:
        """The number of positive rows."""
        return self.tp[-1].item()

    @property
    def negatives(self) -> float:
        """The number of negative rows."""
        return self.fp[-1].item()

    def matrix(self, step: int) -> ConfusionMatrix:
        """The confusion matrix at `thresholds[step]`."""
        tp, fp = self.tp[step].item(), self.fp[step].item()
        return ConfusionMatrix(tp=tp, fn=self.positives - tp, fp=fp, tn=self.negatives - fp)

    def matrix_at(self, threshold: float) -> ConfusionMatrix:
        """The confusion matrix at any threshold."""
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise ValueError(f"The threshold must be a number, and not NaN, but got {threshold!r}.")
        return self.matrix(int(np.count_nonzero(self.thresholds[1:] >= threshold)))

    def table(self) -> Table:
        """The counts at each threshold."""
        return curve_table("", threshold=self.thresholds, TP=self.tp, FP=self.fp)


def threshold_counts(
    y: Data, score: Data, positive: Label | None = None, sample_weight: Data | None = None
) -> ThresholdCounts:
    """Count true and false positives at each distinct score.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> threshold_counts([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1])
    threshold  TP  FP
          inf   0   0
          0.9   1   0
          0.6   2   1
          0.1   2   2
    """
    is_positive, scores = both_classes(y, positive), as_scores(score)
    weights = aligned_weights(sample_weight, y=y, score=score)
    # Walk down the ranking, and note the running counts wherever the score is about to change.
    tp: Numbers
    fp: Numbers
    if weights is None:
        ranked, hits = rank(is_positive, scores)
        cuts = _cuts(ranked)
        tp = np.cumulative_sum(hits, include_initial=True)[cuts]
        fp = cuts - tp
    else:
        order = np.argsort(scores)[::-1]
        order = order[weights[order] > 0]
        ranked, hits, weights = scores[order], is_positive[order], weights[order]
        if hits.all() or not hits.any():
            raise ValueError("Only one class has rows of weight above 0. A ranking needs both classes.")
        cuts = _cuts(ranked)
        tp, fp = (np.cumulative_sum(weights * rows, include_initial=True)[cuts] for rows in (hits, ~hits))
    thresholds = ranked[cuts - 1].astype(np.float64, copy=False)
    thresholds[0] = np.inf if ranked[0] < np.inf else np.nan
    if len(thresholds) == 3 and len(ranked) > 2 and not np.modf(thresholds)[0].any():
        warn(
            f"The scores take only two values, {quoted(ranked[[-1, 0]])}, so they look like predicted "
            "labels. Pass decision_function(X) or probabilities to see every threshold."
        )
    return ThresholdCounts(thresholds, tp, fp)


def _cuts(ranked: Numbers) -> Indices:
    """How many rows reach each threshold, from none to all. Tied rows cross a threshold together."""
    return np.flatnonzero(np.concatenate([[True], ranked[1:] != ranked[:-1], [True]]))


def rank(is_positive: Mask, scores: Numbers) -> tuple[Numbers, Mask]:
    """The scores from high to low, and which of them belong to positive rows."""
    # Sorting values is far quicker than sorting row numbers, and a stable sort merges two runs in one pass.
    negatives, positives = scores.compress(~is_positive), scores.compress(is_positive)
    negatives.sort()
    positives.sort()
    runs = np.concatenate([negatives, positives])
    order = np.argsort(runs, kind="stable")[::-1]
    return runs[order], order >= len(negatives)


def both_classes(y: Data, positive: Label | None) -> Mask:
    """True for each positive row, given that there are rows of both kinds to rank."""
    is_positive = positive_rows(y, positive)
    if is_positive.all() or not is_positive.any():
        absent = "negative" if is_positive[0] else "positive"
        raise ValueError(f"y has only one class: there are no {absent} rows. A ranking needs both classes.")
    return is_positive


def as_scores(score: Data, name: str = "score") -> Numbers:
    """One number for each row. Infinities rank like any other, and large integers stay exact."""
    if (columns := n_columns(score)) > 1:
        raise ValueError(
            f"{name} must hold one number for each row, but has {columns} columns. "
            "Pass the positive class's column, as in predict_proba(X)[:, 1]."
        )
    scores = as_labels(score, name)
    if scores.dtype.kind in "fiu":
        return scores
    if scores.dtype.kind == "b":
        return scores.astype(np.float64)
    if all(isinstance(value, Real | Decimal) for value in scores):
        floats = scores.astype(np.float64)
        return floats if len(set(floats)) == len(set(scores)) else scores  # rounding must make no ties
    raise ValueError(f"{name} must hold numbers, but holds {quoted(scores, 3)}. Pass scores, not labels.")


def curve_table(caption: str, **columns: Numbers) -> Table:
    """A curve's points, thinned evenly when there are too many to read."""
    length = len(columns["threshold"])
    shown = np.linspace(0, length - 1, min(length, MAX_ROWS_SHOWN)).round().astype(int)
    if length > len(shown):
        caption = f"{caption} ({len(shown)} of {length:,} points shown)".strip()
    return Table(list(columns), list(zip(*(column[shown] for column in columns.values()))), caption)
