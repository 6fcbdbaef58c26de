"""Where to put the threshold when the two kinds of error cost different amounts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.markup import number
from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.metrics.roc import roc_curve
from lecture_lib.validation import Data, Label, check_number, check_share


@dataclass(frozen=True, repr=False)
class OperatingPoint:
    """A threshold, its place in ROC space, its mean cost a row, and its confusion matrix."""

    threshold: float
    fpr: float
    tpr: float
    cost: float
    matrix: ConfusionMatrix

    def __repr__(self) -> str:
        threshold, fpr, tpr, cost = map(number, (self.threshold, self.fpr, self.tpr, self.cost))
        return f"threshold {threshold}: FPR {fpr}, TPR {tpr}, mean cost {cost}"


def best_threshold(
    y: Data,
    score: Data,
    positive: Label | None = None,
    *,
    cost_fp: float = 1.0,
    cost_fn: float = 1.0,
    prevalence: float | None = None,
    sample_weight: Data | None = None,
) -> OperatingPoint:
    """The threshold of least mean cost on these rows; the highest, if several tie.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        cost_fp: The cost of a false positive.
        cost_fn: The cost of a false negative.
        prevalence: The share of positives where the model will be used, if that differs from y's.
            It changes the cost, while the result's `matrix` still counts these rows.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1], cost_fn=5)
    threshold 0.6: FPR 0.5, TPR 1, mean cost 0.25
    """
    cost_fp, cost_fn = _check_costs(cost_fp, cost_fn)
    curve = roc_curve(y, score, positive, sample_weight)
    share = curve.matrix(0).prevalence if prevalence is None else check_share("prevalence", prevalence)
    fpr, tpr = curve.fpr, curve.tpr
    # P(positive) · FNR · cost of a miss + P(negative) · FPR · cost of a false alarm
    cost = share * (1 - tpr) * cost_fn + (1 - share) * fpr * cost_fp
    best = int(np.argmax(cost <= cost.min() * (1 + 1e-10)))  # rounding must not break a tie
    threshold = float(curve.thresholds[best])
    return OperatingPoint(
        threshold, float(fpr[best]), float(tpr[best]), float(cost[best]), curve.matrix(best)
    )


def bayes_threshold(*, cost_fp: float = 1.0, cost_fn: float = 1.0) -> float:
    """The probability above which "positive" is the cheaper call, if the probabilities are calibrated.

    Args:
        cost_fp: The cost of a false positive.
        cost_fn: The cost of a false negative.

    >>> bayes_threshold(cost_fp=1, cost_fn=9)
    0.1
    """
    cost_fp, cost_fn = _check_costs(cost_fp, cost_fn)
    # (1 − p) · cost of a false alarm = p · cost of a miss
    return cost_fp / (cost_fp + cost_fn)


def _check_costs(cost_fp: float, cost_fn: float) -> tuple[float, float]:
    costs = check_number("cost_fp", cost_fp, zero=True), check_number("cost_fn", cost_fn, zero=True)
    if not any(costs):
        raise ValueError("cost_fp and cost_fn are both 0, so any threshold will do. Give an error a cost.")
    return costs
