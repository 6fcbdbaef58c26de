"""How good predicted probabilities are."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.markup import Table, Tabular, number
from lecture_lib.metrics.columns import classes_of_columns
from lecture_lib.metrics.labels import positive_class, positive_rows
from lecture_lib.validation import (
    Data,
    Indices,
    Label,
    Mask,
    Matrix,
    Numbers,
    Vector,
    aligned_weights,
    as_matrix,
    as_vector,
    check_count,
    check_share,
    n_columns,
    warn,
)

MAX_BINS = 10_000
ROUNDING = 1e-6  # a sum of float32 probabilities can pass 1 by this much
ROW_SUM_ROUNDING = 1e-3  # probabilities that were printed to a few decimals can miss a sum of 1 by this much


def brier_score(
    y: Data,
    probability: Data,
    positive: Label | None = None,
    labels: Data | None = None,
    sample_weight: Data | None = None,
) -> float:
    """The mean squared error of the probabilities: of one class if there are two, else summed over all.

    Args:
        y: The true labels, (rows,).
        probability: That of the positive class, (rows,), or a column for each class, (rows, classes).
        positive: The positive class. For one column, it must be named unless y is 0/1, ±1 or booleans.
        labels: The class of each column. By default a DataFrame's headings, or the sorted classes of y.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> round(brier_score([1, 0], [0.9, 0.3]), 4)
    0.05
    """
    weights = aligned_weights(sample_weight, y=y, probability=probability)
    P, truth = _read_all_classes(y, probability, positive, labels)
    # Σₖ (pₖ − [k is the true class])²
    errors = P.T - (truth == np.arange(P.shape[1])[:, None])
    total = np.average((errors**2).sum(axis=0), weights=weights)
    return float(total / 2 if P.shape[1] == 2 else total)  # two classes have the same error twice


def log_loss(
    y: Data,
    probability: Data,
    positive: Label | None = None,
    labels: Data | None = None,
    floor: float = 0.0,
    sample_weight: Data | None = None,
) -> float:
    """The mean of −ln P(true class). Being sure and wrong costs infinity.

    Args:
        y: The true labels, (rows,).
        probability: That of the positive class, (rows,), or a column for each class, (rows, classes).
        positive: The positive class. For one column, it must be named unless y is 0/1, ±1 or booleans.
        labels: The class of each column. By default a DataFrame's headings, or the sorted classes of y.
        floor: The least probability that counts, which caps that cost.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> round(log_loss(["a", "c"], [[0.5, 0.3, 0.2], [0.25, 0.25, 0.5]], labels=["a", "b", "c"]), 4)
    0.6931
    """
    weights = aligned_weights(sample_weight, y=y, probability=probability)
    P, truth = _read_all_classes(y, probability, positive, labels)
    of_truth = np.maximum(P[np.arange(len(P)), truth], check_share("floor", floor))
    if weights is not None:
        of_truth[weights == 0] = 1  # or 0 · ∞ would make the mean NaN
    if not of_truth.all():
        warn(
            f"Row {of_truth.argmin()} gives its true class probability 0, so the log loss is infinite. "
            "To cap it, pass floor=1e-15."
        )
        return np.inf
    return float(0.0 - np.average(np.log(of_truth), weights=weights))  # 0.0 − 0.0 is not −0.0


@dataclass(frozen=True, repr=False, eq=False)
class ReliabilityCurve(Tabular):
    """For each bin that holds rows: the mean predicted probability, the observed share, and the rows."""

    predicted: Vector
    observed: Vector
    counts: Numbers

    @property
    def calibration_error(self) -> float:
        """The mean distance from the diagonal, weighted by rows: the expected calibration error."""
        return float(np.average(abs(self.predicted - self.observed), weights=self.counts))

    def table(self) -> Table:
        """One line for each bin."""
        rows = [
            [round(p, 4), share, count] for p, share, count in zip(self.predicted, self.observed, self.counts)
        ]
        return Table(
            ["predicted", "observed", "rows"], rows, f"Calibration error {number(self.calibration_error)}"
        )


def reliability_curve(
    y: Data,
    probability: Data,
    positive: Label | None = None,
    labels: Data | None = None,
    bins: int = 10,
    strategy: str = "uniform",
    sample_weight: Data | None = None,
) -> ReliabilityCurve:
    """How often an event happens, against the probability that it was given.

    With two classes the event is "positive". With more it is "the likeliest class is right", unless
    `positive` names a class.

    Args:
        y: The true labels, (rows,).
        probability: That of the positive class, (rows,), or a column for each class, (rows, classes).
        positive: The positive class. For one column, it must be named unless y is 0/1, ±1 or booleans.
        labels: The class of each column. By default a DataFrame's headings, or the sorted classes of y.
        bins: The number of bins. Empty ones are left out.
        strategy: "uniform" for bins of equal width, or "quantile" for bins of equally many rows, whatever
            their weights.
        sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.

    >>> reliability_curve([0, 0, 1, 1], [0.1, 0.3, 0.2, 0.9], bins=2).observed.round(2).tolist()
    [0.33, 1.0]
    """
    if check_count("bins", bins) > MAX_BINS:
        raise ValueError(f"bins must be a whole number from 1 to {MAX_BINS:,}, but got {bins!r}.")
    if strategy not in ("uniform", "quantile"):
        raise ValueError(f'strategy must be "uniform" or "quantile", but got {strategy!r}.')
    weights = aligned_weights(sample_weight, y=y, probability=probability)
    if n_columns(probability) == 1:
        claimed, happened = _read_column(probability), positive_rows(y, positive, labels)
    else:
        P = _read_table(probability)
        classes, truth = classes_of_columns(y, probability, "probability", positive, labels)
        if positive is None and len(classes) > 2:
            claimed, happened = P.max(axis=1), truth == P.argmax(axis=1)
        else:
            column = classes.index(positive_class(classes) if positive is None else positive)
            claimed, happened = P[:, column], truth == column

    cuts = np.arange(1, bins) / bins
    bin_of = np.searchsorted(cuts if strategy == "uniform" else np.quantile(claimed, cuts), claimed)
    counts = np.bincount(bin_of, weights)
    used = counts > 0

    def mean_in_each_bin(values: Vector | Mask) -> Vector:
        return np.bincount(bin_of, values if weights is None else weights * values)[used] / counts[used]

    return ReliabilityCurve(mean_in_each_bin(claimed), mean_in_each_bin(happened), counts[used])


def _read_all_classes(
    y: Data, probability: Data, positive: Label | None, labels: Data | None
) -> tuple[Matrix, Indices]:
    """A probability for each class, (rows, classes), and the column of each row's true class, (rows,)."""
    if n_columns(probability) == 1:
        is_positive, p = positive_rows(y, positive, labels), _read_column(probability)
        return np.array([1 - p, p]).T, is_positive.astype(np.intp)
    P = _read_table(probability)
    if positive is not None and P.shape[1] > 2:
        raise ValueError(
            f"This measure is of all {P.shape[1]} classes at once. Leave out positive; or, for one class "
            "against the rest, pass y == label and that class's column."
        )
    return P, classes_of_columns(y, probability, "probability", positive, labels)[1]


def _read_column(probability: Data) -> Vector:
    return _in_range(as_vector(probability, "probability"))


def _read_table(probability: Data) -> Matrix:
    P = _in_range(as_matrix(probability, name="probability"))
    totals = P @ np.ones(P.shape[1])
    worst = abs(totals - 1).argmax()
    if abs(totals[worst] - 1) > ROW_SUM_ROUNDING:
        raise ValueError(
            f"The probabilities in row {worst} sum to {totals[worst]:g}. Each row must sum to 1."
        )
    return P


def _in_range(values: Matrix) -> Matrix:
    if values.min() >= 0 and values.max() <= 1:
        return values
    if (outside := abs(values - 0.5) > 0.5 + ROUNDING).any():
        place = tuple(np.argwhere(outside)[0])
        raise ValueError(
            f"probability is {values[place]:.7g} in row {place[0]}, outside 0 to 1. Divide percentages by "
            "100. A score is no probability: PlattScaled turns one into the other."
        )
    return values.clip(0, 1)
