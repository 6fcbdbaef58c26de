"""The confusion matrix of any number of classes, and averages of a measure over the classes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from lecture_lib.markup import Table, Tabular
from lecture_lib.metrics.confusion import CONSTANT, ConfusionMatrix
from lecture_lib.metrics.labels import listed_classes, pooled_classes, read_labels
from lecture_lib.metrics.working import rescaled, undefined
from lecture_lib.validation import Data, Label, Numbers, aligned_weights, quoted


def confusion_table(
    y_true: Data, y_pred: Data, labels: Data | None = None, sample_weight: Data | None = None
) -> ConfusionTable:
    """Count each pair of true class (row) and predicted class (column).

    Args:
        y_true: The true labels, (rows,).
        y_pred: The predicted labels, (rows,).
        labels: Every class, in the order of the table. By default they are sorted.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> confusion_table(["a", "a", "b", "c"], ["a", "b", "b", "c"])
    truth ↓  predicted →  a  b  c
                       a  1  1  0
                       b  0  1  0
                       c  0  0  1
    """
    truth, guess = read_labels(y_true, "y_true"), read_labels(y_pred, "y_pred")
    weights = aligned_weights(sample_weight, y_true=y_true, y_pred=y_pred)
    classes = pooled_classes(truth.classes, guess.classes)
    if labels is not None:
        classes = listed_classes(labels)
    rows, columns = truth.places_in(classes), guess.places_in(classes)
    # Each pair of a true and a predicted class gets one number, so that one pass counts them all.
    pairs = truth.codes * len(columns) + guess.codes
    tally = np.bincount(pairs, weights, minlength=len(rows) * len(columns))
    counts = np.zeros((len(classes), len(classes)), dtype=tally.dtype)
    counts[rows[:, None], columns] = tally.reshape(len(rows), len(columns))
    return ConfusionTable(classes, counts)


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionTable(Tabular):
    """`counts[i, j]` rows of class `labels[i]` were predicted as `labels[j]`.

    >>> table = confusion_table(["a", "a", "b", "c"], ["a", "b", "b", "c"])
    >>> table.per_class("recall"), round(table.macro("recall"), 4), table.micro("recall")
    ({'a': 0.5, 'b': 1.0, 'c': 1.0}, 0.8333, 0.75)
    """

    labels: list[Label]
    counts: Numbers

    @property
    def accuracy(self) -> float:
        """The share of rows on the diagonal."""
        return float(self.counts.trace() / self.counts.sum())

    @property
    def error_rate(self) -> float:
        """The share of rows off the diagonal."""
        return float((self.counts.sum() - self.counts.trace()) / self.counts.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes."""
        return self.macro("recall")

    @property
    def mcc(self) -> float:
        """Matthews' correlation, in Gorodkin's form for any number of classes."""
        tp, fn, fp, tn = rescaled(self._outcomes())
        # The formula for two classes, with each product summed over the classes
        spread = math.sqrt(((tp + fp) @ (tn + fn)) * ((tp + fn) @ (tn + fp)))
        return float(tp @ tn - fp @ fn) / spread if spread else undefined("mcc", CONSTANT)

    def one_vs_rest(self, label: Label) -> ConfusionMatrix:
        """The four counts when `label` is the positive class and every other class is negative."""
        if label not in self.labels:
            raise ValueError(f"{label!r} is no class of this table. Choose one of {quoted(self.labels)}.")
        return self._matrices()[self.labels.index(label)]

    def pooled(self) -> ConfusionMatrix:
        """The sum of every class's four counts."""
        tp, fn, fp, tn = self._outcomes().sum(axis=1)
        return ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)

    def per_class(self, measure: str) -> dict[Label, float]:
        """A measure, such as "f1", for each class against the rest."""
        steps = zip(self.labels, (matrix.working(measure) for matrix in self._matrices()))
        return {
            label: undefined(f"{measure} of class {label!r}", step.reason) if step.reason else step.value
            for label, step in steps
        }

    def macro(self, measure: str) -> float:
        """The mean of a measure over the classes: each class counts the same."""
        return sum(self.per_class(measure).values()) / len(self.labels)

    def micro(self, measure: str) -> float:
        """A measure of the pooled counts: each row counts the same."""
        return self.pooled().working(measure).checked()

    def summary(self, measures: Sequence[str] = ("precision", "recall", "f1")) -> Table:
        """The `measures` of each class, by name, with their macro and micro averages."""
        measures = [measures] if isinstance(measures, str) else measures
        steps = [[matrix.working(name) for name in measures] for matrix in self._matrices()]
        macro = np.mean([[step.value for step in row] for row in steps], axis=0)
        micro = [self.pooled().working(name).result for name in measures]
        sizes = self.counts.sum(axis=1)
        rows = [
            [label, size, *(step.result for step in row)]
            for label, size, row in zip(self.labels, sizes, steps)
        ]
        rows += [["macro average", sizes.sum(), *macro], ["micro average", sizes.sum(), *micro]]
        return Table(["class", "rows", *measures], rows)

    def table(self) -> Table:
        """The counts, with both axes labelled."""
        rows = [[label, *row] for label, row in zip(self.labels, self.counts.tolist())]
        return Table(["truth ↓  predicted →", *self.labels], rows)

    def _outcomes(self) -> Numbers:
        """TP, FN, FP and TN of each class against the rest, (4, classes)."""
        # others[i, k] rows of class i were predicted as any class but k.
        others = self.counts.sum(axis=1, keepdims=True) - self.counts
        tp, fn = self.counts.diagonal(), others.diagonal()
        return np.array([tp, fn, self.counts.sum(axis=0) - tp, others.sum(axis=0) - fn])

    def _matrices(self) -> list[ConfusionMatrix]:
        return [ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn) for tp, fn, fp, tn in self._outcomes().T]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Numbers:
        return np.array(self.counts, dtype=dtype, copy=copy)
