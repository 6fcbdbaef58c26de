"""Platt's sigmoid: a logistic curve from a score to a probability."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from lecture_lib.linear.logistic import LogisticRegression
from lecture_lib.markup import number
from lecture_lib.validation import (
    Data,
    Mask,
    Vector,
    as_labels,
    as_vector,
    as_weights,
    check_aligned,
    distinct,
    quoted,
)

# In log-odds for each standard deviation of the score: almost flat, but it keeps the ranking.
MIN_SLOPE = 1e-6


class Sigmoid(NamedTuple):
    """P(positive | score) = 1 / (1 + exp(−(slope · score + intercept))).

    Platt's A and B are minus the slope and minus the intercept.

    >>> Sigmoid(slope=2.0, intercept=-1.0)([0.5])
    array([0.5])
    """

    slope: float
    intercept: float

    def __call__(self, score: Data | float) -> Vector:
        """The probability of the positive class, in the shape of `score`."""
        return expit(self.slope * np.asarray(score, dtype=float) + self.intercept)

    def __repr__(self) -> str:
        return f"Sigmoid(slope={number(self.slope)}, intercept={number(self.intercept)})"


def platt_targets(is_positive: Mask, weights: Vector) -> Vector:
    """Targets just short of 1 and 0, which keep the slope finite when the scores separate the classes.

    >>> platt_targets(np.array([True, True, False]), np.ones(3)).round(2)
    array([0.75, 0.75, 0.33])
    """
    positives, negatives = weights[is_positive].sum(), weights[~is_positive].sum()
    # t = (N₊ + 1) / (N₊ + 2) for a positive, and 1 / (N₋ + 2) for a negative
    return np.where(is_positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))


def fit_sigmoid(score: Data, is_positive: Data, sample_weight: Data | None = None) -> Sigmoid:
    """Platt's sigmoid for held-out scores, given which of their rows are positive.

    It never falls: where high scores did not go with the positive class, it is flat at that class's share.

    Args:
        score: The model's scores for rows that it was not fitted on, (rows,).
        is_positive: True for each positive row, (rows,).
        sample_weight: A weight for each row, (rows,).

    >>> fit_sigmoid([-1, -1, 1, 1], [False, False, True, True])([-1, 1]).round(4)
    array([0.25, 0.75])
    """
    check_aligned(score=score, is_positive=is_positive, sample_weight=sample_weight)
    scores, truth = as_vector(score, "score"), as_labels(is_positive, "is_positive")
    if (values := distinct(truth, "is_positive")[0].tolist()) != [False, True]:
        raise ValueError(
            f"is_positive must hold both True and False, but holds {quoted(values)}. "
            "Pass y == the positive class."
        )
    weights = as_weights(sample_weight, len(scores))
    used = weights > 0
    scores, shares = scores[used], weights[used] / weights.sum()
    target = platt_targets(truth.astype(bool), weights)[used]
    centre = shares @ scores
    spread = (np.sqrt(shares @ (scores - centre) ** 2) if np.ptp(scores) else 0.0) or 1.0
    # Logistic regression with no penalty to speak of, in which a row is positive with the weight t, and
    # negative with the weight 1 − t.
    z = np.tile((scores - centre) / spread, 2)[:, None]
    both_ways = np.concatenate([shares * target, shares * (1 - target)])
    line = LogisticRegression(C=1e30, tol=1e-12).fit(z, np.repeat([1, 0], len(scores)), both_ways)
    slope, intercept = line.coef_[0], line.intercept_
    if slope < MIN_SLOPE:
        slope, intercept = MIN_SLOPE, logit(shares @ target)
    return Sigmoid(float(slope / spread), float(intercept - slope * centre / spread))
