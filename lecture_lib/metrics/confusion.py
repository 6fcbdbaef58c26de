"""The confusion matrix of two classes, and every measure that is made from its four counts."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np

from lecture_lib.markup import Html, Table, fraction, join, plain
from lecture_lib.metrics.labels import pooled_classes, positive_class, read_labels
from lecture_lib.metrics.working import Measure, Working, rescaled, undefined
from lecture_lib.validation import Data, Label, Mask, aligned_weights, check_number, check_share, quoted

NO_ROWS = "there are no rows"
NO_POSITIVES = "there are no actual positives"
NO_NEGATIVES = "there are no actual negatives"
NONE_FLAGGED = "there are no predicted positives"
NONE_CLEARED = "there are no predicted negatives"
ALL_TRUE_NEGATIVES = "there are no actual positives and no predicted positives"
CONSTANT = "constant predictions, or a constant truth, correlate with nothing"
SHOWN = ("accuracy", "precision", "recall", "specificity", "fpr", "npv", "f1", "balanced_accuracy", "mcc")


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix:
    """True and false positives and negatives. A measure that comes to 0/0 is NaN, and a warning says why.

    The counts go by name, since books disagree on their order.

    Args:
        tp: The positives that were predicted positive.
        fn: The positives that were predicted negative.
        fp: The negatives that were predicted positive.
        tn: The negatives that were predicted negative.

    >>> patients = ConfusionMatrix(tp=25, fn=5, fp=2, tn=68)
    >>> patients.accuracy, round(patients.sensitivity, 4), round(patients.f1, 4)
    (0.93, 0.8333, 0.8772)
    """

    tp: float
    fn: float
    fp: float
    tn: float

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            checked = check_number(name, count, zero=True)
            # Python's integers cannot overflow; NumPy's can.
            object.__setattr__(self, name, int(count) if isinstance(count, Integral) else checked)

    @classmethod
    def from_labels(
        cls, y_true: Data, y_pred: Data, positive: Label | None = None, sample_weight: Data | None = None
    ) -> Self:
        """Count the four outcomes.

        Args:
            y_true: The true labels, (rows,).
            y_pred: The predicted labels, (rows,).
            positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
            sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

        >>> ConfusionMatrix.from_labels(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
        ConfusionMatrix(tp=1, fn=1, fp=0, tn=1)
        """
        truth, guess = read_labels(y_true, "y_true"), read_labels(y_pred, "y_pred")
        weights = aligned_weights(sample_weight, y_true=y_true, y_pred=y_pred)
        positive = positive_class(pooled_classes(truth.classes, guess.classes), positive)
        actual, predicted = truth.equals(positive), guess.equals(positive)

        def count(rows: Mask) -> float:
            return int(np.count_nonzero(rows)) if weights is None else float(weights @ rows)

        return cls(
            tp=count(actual & predicted),
            fn=count(actual & ~predicted),
            fp=count(~actual & predicted),
            tn=count(~actual & ~predicted),
        )

    @property
    def total(self) -> float:
        """The number of rows."""
        return self.tp + self.fn + self.fp + self.tn

    @Measure("TP + TN", "TP + FN + FP + TN", NO_ROWS)
    def accuracy(self) -> tuple[float, float]:
        """The share of all rows that are classified rightly."""
        return self.tp + self.tn, self.total

    @Measure("FP + FN", "TP + FN + FP + TN", NO_ROWS, lower_is_better=True)
    def error_rate(self) -> tuple[float, float]:
        """The share of all rows that are classified wrongly."""
        return self.fp + self.fn, self.total

    @Measure("TP + FN", "TP + FN + FP + TN", NO_ROWS)
    def prevalence(self) -> tuple[float, float]:
        """The share of all rows that are positive."""
        return self.tp + self.fn, self.total

    @Measure("TP", "TP + FP", NONE_FLAGGED)
    def precision(self) -> tuple[float, float]:
        """The share of predicted positives that are right: the positive predictive value."""
        return self.tp, self.tp + self.fp

    @Measure("TP", "TP + FN", NO_POSITIVES)
    def recall(self) -> tuple[float, float]:
        """The share of positives that are found: sensitivity, or the true positive rate."""
        return self.tp, self.tp + self.fn

    @Measure("TN", "TN + FP", NO_NEGATIVES)
    def specificity(self) -> tuple[float, float]:
        """The share of negatives that are cleared: the true negative rate."""
        return self.tn, self.tn + self.fp

    @Measure("FP", "FP + TN", NO_NEGATIVES, lower_is_better=True)
    def fpr(self) -> tuple[float, float]:
        """The false positive rate: the share of negatives that raise a false alarm."""
        return self.fp, self.fp + self.tn

    @Measure("FN", "FN + TP", NO_POSITIVES, lower_is_better=True)
    def fnr(self) -> tuple[float, float]:
        """The false negative rate: the share of positives that are missed."""
        return self.fn, self.fn + self.tp

    @Measure("TN", "TN + FN", NONE_CLEARED)
    def npv(self) -> tuple[float, float]:
        """The negative predictive value: the share of predicted negatives that are right."""
        return self.tn, self.tn + self.fn

    @Measure("FP", "FP + TP", NONE_FLAGGED, lower_is_better=True)
    def fdr(self) -> tuple[float, float]:
        """The false discovery rate: the share of predicted positives that are wrong."""
        return self.fp, self.fp + self.tp

    @Measure("2·TP", "2·TP + FP + FN", ALL_TRUE_NEGATIVES)
    def f1(self) -> tuple[float, float]:
        """The harmonic mean of precision and recall."""
        return 2 * self.tp, 2 * self.tp + self.fp + self.fn

    @Measure("TP/(TP + FN) + TN/(TN + FP)", "2", "the truth holds only one class")
    def balanced_accuracy(self) -> tuple[float, float]:
        """The mean of sensitivity and specificity."""
        tp, fn, fp, tn = rescaled([self.tp, self.fn, self.fp, self.tn]).tolist()
        # Over their common denominator
        return tp * (tn + fp) + tn * (tp + fn), 2 * (tp + fn) * (tn + fp)

    @Measure("TP·TN − FP·FN", "√((TP + FP)(TP + FN)(TN + FP)(TN + FN))", CONSTANT)
    def mcc(self) -> tuple[float, float]:
        """Matthews' correlation between truth and prediction, from −1 to 1."""
        tp, fn, fp, tn = rescaled([self.tp, self.fn, self.fp, self.tn]).tolist()
        return tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))

    sensitivity = tpr = hit_rate = recall
    tnr = specificity
    ppv = precision
    fall_out = fpr
    miss_rate = fnr

    def f_beta(self, beta: float) -> float:
        """The F measure in which recall counts `beta` times as much as precision, for `beta` from 0 to ∞.

        >>> round(ConfusionMatrix(tp=25, fn=5, fp=2, tn=68).f_beta(2), 4)
        0.8503
        """
        beta = check_number("beta", beta, zero=True, infinite=True)
        if beta == 0:
            return self.precision
        if beta == math.inf:
            return self.recall
        # (1 + β²)·TP / ((1 + β²)·TP + β²·FN + FP)
        top = (1 + beta**2) * self.tp
        bottom = top + beta**2 * self.fn + self.fp
        return top / bottom if bottom else undefined("f_beta", ALL_TRUE_NEGATIVES)

    def at_prevalence(self, prevalence: float) -> Self:
        """The expected counts if the same test met as many rows, with the share `prevalence` positive.

        >>> round(ConfusionMatrix(tp=25, fn=5, fp=2, tn=68).at_prevalence(0.01).precision, 4)
        0.2276
        """
        if 0 in (self.tp + self.fn, self.fp + self.tn):
            raise ValueError("The matrix holds one class only, so the test's rates on the other are unknown.")
        positives = self.total * check_share("prevalence", prevalence)
        negatives = self.total - positives
        return type(self)(
            tp=positives * self.recall,
            fn=positives * self.fnr,
            fp=negatives * self.fpr,
            tn=negatives * self.specificity,
        )

    def working(self, name: str) -> Working:
        """The measure `name`, such as "f1", with its formula filled in. A NaN comes with no warning."""
        if name not in MEASURES:
            raise ValueError(f"{name!r} is no measure of a confusion matrix. Use {quoted(MEASURES, 30)}.")
        return MEASURES[name].working(self, name)

    def table(self) -> Table:
        """The four counts, with the truth on rows."""
        tp, fn, fp, tn = (f"{name.upper()} = {plain(count)}" for name, count in vars(self).items())
        return Table(
            ["", "predicted positive", "predicted negative", "total"],
            [
                ["actually positive", tp, fn, self.tp + self.fn],
                ["actually negative", fp, tn, self.fp + self.tn],
                ["total", self.tp + self.fp, self.fn + self.tn, self.total],
            ],
        )

    def _repr_html_(self) -> Html:
        steps = [self.working(name) for name in SHOWN]
        rows = [[step.name, fraction(*step.formula), fraction(*step.filled), step.result] for step in steps]
        return join(
            self.table()._repr_html_(),
            Table(["measure", "formula", "filled in", "value"], rows)._repr_html_(),
        )


MEASURES = {name: value for name, value in vars(ConfusionMatrix).items() if isinstance(value, Measure)}
