"""The precision-recall curve, and the numbers read from it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.markup import Table, Tabular, number
from lecture_lib.metrics.thresholds import curve_table, threshold_counts
from lecture_lib.validation import Data, Label, Vector, check_share


@dataclass(frozen=True, repr=False, eq=False)
class PrecisionRecallCurve(Tabular):
    """Precision and recall at each distinct score, from the highest down, each of shape (thresholds,).

    There is no point for calling nothing positive, since precision is 0/0 there.
    """

    thresholds: Vector
    precision: Vector
    recall: Vector

    @property
    def average_precision(self) -> float:
        """The area under the curve, by steps: straight lines between its points would overstate it."""
        # Σ (Rₖ − Rₖ₋₁) · Pₖ
        return float(self.recall[0] * self.precision[0] + np.diff(self.recall) @ self.precision[1:])

    @property
    def prevalence(self) -> float:
        """The share of positives, which is the precision of guessing."""
        return float(self.precision[-1])

    def table(self) -> Table:
        """Recall and precision at each threshold."""
        caption = f"Precision-recall curve, average precision = {number(self.average_precision)}"
        return curve_table(caption, threshold=self.thresholds, recall=self.recall, precision=self.precision)


def precision_recall_curve(
    y: Data, score: Data, positive: Label | None = None, sample_weight: Data | None = None
) -> PrecisionRecallCurve:
    """Precision and recall when every row with score ≥ threshold is called positive.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> curve = precision_recall_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1])
    >>> curve.recall.tolist(), curve.precision.round(2).tolist()
    ([0.5, 0.5, 1.0, 1.0], [1.0, 0.5, 0.67, 0.5])
    """
    counts = threshold_counts(y, score, positive, sample_weight)
    tp, fp = counts.tp[1:], counts.fp[1:]
    return PrecisionRecallCurve(counts.thresholds[1:], precision=tp / (tp + fp), recall=tp / counts.positives)


def average_precision(
    y: Data, score: Data, positive: Label | None = None, sample_weight: Data | None = None
) -> float:
    """The mean, over the positive rows, of the precision at each one's score.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> round(average_precision([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]), 4)
    0.8333
    """
    return precision_recall_curve(y, score, positive, sample_weight).average_precision


def precision_at_recall(
    y: Data,
    score: Data,
    recall: float,
    positive: Label | None = None,
    interpolated: bool = False,
    sample_weight: Data | None = None,
) -> float:
    """The precision at the highest threshold that reaches `recall`.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        recall: The share of the positives that must be found, from 0 to 1.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        interpolated: Whether to take the best precision of all the thresholds that reach it.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> round(precision_at_recall([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1], recall=0.8), 4)
    0.6667
    """
    curve = precision_recall_curve(y, score, positive, sample_weight)
    # The allowance lets a computed 0.1 + 0.2 reach a recall of 3/10.
    reaching = curve.precision[curve.recall >= check_share("recall", recall) - 1e-12]
    return float(reaching.max() if interpolated else reaching[0])
