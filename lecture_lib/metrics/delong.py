"""How sure an AUC is, and whether two differ: the method of DeLong, DeLong and Clarke-Pearson (1988)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from lecture_lib.markup import number
from lecture_lib.metrics.thresholds import as_scores, both_classes, threshold_counts
from lecture_lib.metrics.working import undefined
from lecture_lib.validation import Data, Label, Mask, Numbers, Vector, check_aligned, check_share, warn


@dataclass(frozen=True, repr=False)
class AucInterval:
    """An AUC, its standard error, and a confidence interval cut to [0, 1]."""

    auc: float
    se: float
    low: float
    high: float
    level: float

    def __repr__(self) -> str:
        auc, se, low, high, percent = map(number, (self.auc, self.se, self.low, self.high, 100 * self.level))
        return f"AUC {auc}, standard error {se}, {percent}% interval {low} to {high}"


@dataclass(frozen=True, repr=False)
class AucComparison:
    """Two AUCs on the same rows, and the two-sided test of their difference, a minus b."""

    auc_a: float
    auc_b: float
    difference: float
    se: float
    z: float
    p_value: float

    def __repr__(self) -> str:
        a, b, difference, se, z, p = map(number, vars(self).values())
        return f"AUC {a} against {b}: difference {difference}, standard error {se}, z = {z}, p = {p}"


def auc_interval(y: Data, score: Data, positive: Label | None = None, level: float = 0.95) -> AucInterval:
    """The AUC with DeLong's confidence interval.

    Args:
        y: The true labels, (rows,).
        score: A number for each row, (rows,), that is higher for the positive class. It is never flipped.
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.
        level: The confidence level, between 0 and 1.

    >>> auc_interval([1, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1])
    AUC 0.8889, standard error 0.1571, 95% interval 0.5809 to 1
    """
    if check_share("level", level) in (0, 1):
        raise ValueError(f"level must lie strictly between 0 and 1, such as 0.95, but got {level!r}.")
    is_positive, scores = both_classes(y, positive), as_scores(score)
    check_aligned(y=y, score=score)
    auc, se = mean_and_error(placements(is_positive, scores), is_positive)
    if se == 0:
        warn(
            "The scores separate the classes fully or are all tied, so the interval has no width. "
            "It understates the doubt."
        )
    half_width = NormalDist().inv_cdf((1 + level) / 2) * se
    return AucInterval(auc, se, max(auc - half_width, 0.0), min(auc + half_width, 1.0), level)


def compare_auc(y: Data, score_a: Data, score_b: Data, positive: Label | None = None) -> AucComparison:
    """DeLong's paired test of two models' scores for the same rows.

    Args:
        y: The true labels, (rows,).
        score_a: The first model's scores, (rows,), which are higher for the positive class.
        score_b: The second model's, (rows,).
        positive: The positive class. It must be named unless the labels are 0/1, ±1 or booleans.

    >>> compare_auc([1, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1], [6, 2, 4, 3, 5, 1])
    AUC 0.8889 against 0.5556: difference 0.3333, standard error 0.2722, z = 1.2247, p = 0.2207
    """
    is_positive = both_classes(y, positive)
    scores = as_scores(score_a, "score_a"), as_scores(score_b, "score_b")
    check_aligned(y=y, score_a=score_a, score_b=score_b)
    a, b = (placements(is_positive, score) for score in scores)
    difference, se = mean_and_error(a - b, is_positive)
    z = difference / se if se else undefined("z", "the two rankings differ by the same amount on every row")
    auc_a, auc_b = (mean_and_error(wins, is_positive)[0] for wins in (a, b))
    # p = P(|Z| ≥ |z|)
    return AucComparison(auc_a, auc_b, difference, se, z, math.erfc(abs(z) / math.sqrt(2)))


def placements(is_positive: Mask, scores: Numbers) -> Vector:
    """For each row, how many rows of the other class it is ranked rightly against; a tie counts half."""
    counts = threshold_counts(is_positive, scores)
    # The mean of the counts before and after a threshold takes half of the rows that tie at it.
    negatives_below = counts.negatives - (counts.fp[:-1] + counts.fp[1:]) / 2
    positives_above = (counts.tp[:-1] + counts.tp[1:]) / 2
    step = np.empty(len(scores), dtype=np.intp)  # which threshold each row's score is
    step[np.argsort(scores)[::-1]] = np.repeat(np.arange(len(counts.tp) - 1), np.diff(counts.tp + counts.fp))
    return np.where(is_positive, negatives_below[step], positives_above[step])


def mean_and_error(wins: Vector, is_positive: Mask) -> tuple[float, float]:
    """The share of pairs won, and its standard error, from each row's placement."""
    of_positives, of_negatives = wins.compress(is_positive), wins.compress(~is_positive)
    m, n = len(of_positives), len(of_negatives)
    if min(m, n) < 2:
        raise ValueError(
            f"A standard error needs two or more rows of each class, but y has {m} positive and {n} negative."
        )
    # Var(AUC) = Var(a positive's share of wins) / m + Var(a negative's share) / n
    variance = of_positives.var(ddof=1) / n**2 / m + of_negatives.var(ddof=1) / m**2 / n
    return float(of_positives.sum() / (m * n)), math.sqrt(variance)
