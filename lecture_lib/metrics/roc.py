"""The ROC curve, the area under it, and its convex hull."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.markup import Table, number
from lecture_lib.metrics.columns import classes_of_columns
from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.metrics.labels import positive_rows
from lecture_lib.metrics.thresholds import ThresholdCounts, curve_table, threshold_counts
from lecture_lib.metrics.working import rescaled, undefined
from lecture_lib.validation import Data, Label, Vector, as_cells, check_aligned, n_columns, quoted


class RocCurve(ThresholdCounts):
    """The true positive rate against the false positive rate, from (0, 0) to (1, 1)."""

    @property
    def fpr(self) -> Vector:
        """The false positive rate at each threshold."""
        return self.fp / self.negatives

    @property
    def tpr(self) -> Vector:
        """The true positive rate at each threshold."""
        return self.tp / self.positives

    @property
    def auc(self) -> float:
        """The area under the curve, by trapezoids. Without weights it is summed in whole numbers, exactly."""
        if self.tp.dtype.kind == "f":
            return float(np.trapezoid(self.tpr, self.fpr))
        # Σ width · (left height + right height) / 2
        width = np.diff(self.fp)
        return int(width @ self.tp[:-1] + width @ self.tp[1:]) / (2 * self.positives * self.negatives)

    def hull(self) -> RocHull:
        """The convex hull: the thresholds that are best for some costs.

        >>> roc_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]).hull().thresholds
        array([inf, 0.9, 0.6, 0.1])
        """
        # Only a point reached by going up and left by going right can be a corner.
        turns = np.flatnonzero((np.diff(self.tp)[:-1] > 0) & (np.diff(self.fp)[1:] > 0)) + 1
        steps = np.concatenate([[0], turns, [len(self.tp) - 1]])
        points = zip(rescaled(self.fp[steps]).tolist(), rescaled(self.tp[steps]).tolist(), steps.tolist())
        corners: list[tuple[float, float, int]] = []
        for x, y, step in points:  # Andrew's monotone chain
            while len(corners) > 1:
                (x0, y0, _), (x1, y1, _) = corners[-2:]
                if (y1 - y0) * (x - x0) > (y - y0) * (x1 - x0):  # the last corner lies above the chord
                    break
                corners.pop()
            corners.append((x, y, step))
        kept = [step for _, _, step in corners]
        return RocHull(self.thresholds[kept], self.tp[kept], self.fp[kept], self)

    def table(self) -> Table:
        """The counts and rates at each threshold."""
        caption = f"ROC curve, AUC = {number(self.auc)}"
        return curve_table(
            caption, threshold=self.thresholds, TP=self.tp, FP=self.fp, FPR=self.fpr, TPR=self.tpr
        )


@dataclass(frozen=True, repr=False, eq=False)
class RocHull(RocCurve):
    """The corners of the convex hull of `curve`."""

    curve: RocCurve

    def matrix_at(self, threshold: float) -> ConfusionMatrix:
        """The confusion matrix at any threshold, whether or not it is a corner."""
        return self.curve.matrix_at(threshold)


def roc_curve(
    y: Data, score: Data, positive: Label | None = None, sample_weight: Data | None = None
) -> RocCurve:
    """The ROC curve, with one point for each distinct score.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> curve = roc_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1])
    >>> curve.fpr.tolist(), curve.tpr.tolist()
    ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])
    """
    counts = threshold_counts(y, score, positive, sample_weight)
    return RocCurve(counts.thresholds, counts.tp, counts.fp)


def roc_auc(
    y: Data,
    score: Data,
    positive: Label | None = None,
    sample_weight: Data | None = None,
    labels: Data | None = None,
) -> float:
    """The chance that a random positive outscores a random negative, with ties counting half.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. Or a column for each
            class, (rows, classes): the result is then the mean AUC of each class against the rest.
        positive: The positive class. For one column, it must be named unless the labels are 0/1, ±1 or
            booleans. For several, it picks that class's own AUC in place of the mean.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.
        labels: The class of each column. By default a DataFrame's headings, or the sorted classes of y.

    >>> roc_auc(["ill", "well", "ill", "well"], [0.9, 0.7, 0.6, 0.1], positive="ill")
    0.75
    >>> roc_auc(["a", "b", "c"], [[0.5, 0.4, 0.1], [0.6, 0.3, 0.1], [0.1, 0.1, 0.8]]) == (0.5 + 0.5 + 1) / 3
    True
    """
    if n_columns(score) == 1:
        if labels is not None:
            positive_rows(y, positive, labels)  # refuses labels that are not y's
        return roc_curve(y, score, positive, sample_weight).auc
    check_aligned(y=y, score=score, sample_weight=sample_weight)
    classes, truth = classes_of_columns(y, score, "score", positive, labels)
    scores = as_cells(score, "score")
    columns = range(len(classes)) if positive is None else [classes.index(positive)]
    if absent := [classes[k] for k in columns if k not in truth]:
        return undefined("roc_auc", f"no row of y has the class {quoted(absent)}")
    return sum(roc_curve(truth == k, scores[:, k], True, sample_weight).auc for k in columns) / len(columns)
