"""Whether a search must minimise or maximise its metric."""

import math
import warnings

import numpy as np

from lecture_lib.selection.scorers import Scorer
from lecture_lib.validation import Indices, Labels, as_labels, distinct

GOLDEN_RATIO = (1 + math.sqrt(5)) / 2
DOUBT = 1e-6  # keeps probabilities short of 0 and 1, so that a logarithm stays finite
ROUNDING = 1e-6  # as a share of the metric's largest value


def lower_is_better(scorer: Scorer, y: Labels) -> bool:
    """Whether the metric is a loss. A bare function does not say, so it is tried on answers made from y.

    The right answers must be clearly better than misplaced ones, and no worse than answers that are too low
    or too high. A signed error, whose best value lies in the middle, fails that test and is refused.
    """
    if scorer.greater_is_better is not None:
        return not scorer.greater_is_better
    advice = (
        f"A search must know whether a greater {scorer.name} is better. Say it with "
        f"metric=ll.scorer(function, response={scorer.response!r}, greater_is_better=True), or False."
    )
    values, codes = distinct(as_labels(y))
    codes = np.sort(codes)
    try:
        with warnings.catch_warnings(action="ignore"):
            rates = np.array([_rate(scorer, values, codes, answers) for answers in _trial_answers(codes)])
    except (ValueError, ArithmeticError) as error:
        error.add_note(f"The metric was being tried on made-up answers. {advice}")
        raise
    right, misplaced = rates[:2]
    rounding = ROUNDING * abs(rates[np.isfinite(rates)]).max(initial=0)
    if misplaced > right + rounding and not (rates < right - rounding).any():
        return True
    if misplaced < right - rounding and not (rates > right + rounding).any():
        return False
    raise ValueError(advice)


def _trial_answers(codes: Indices) -> list[Indices]:
    """For the sorted codes of the truth: answers that are right, misplaced, too low and too high.

    >>> [answers.tolist() for answers in _trial_answers(np.array([0, 0, 1, 1]))]
    [[0, 0, 1, 1], [1, 0, 1, 0], [0, 0, 1, 0], [0, 1, 1, 1]]
    """
    rows = np.arange(len(codes))
    # The fractional parts of these multiples are evenly spread, so each class gets answers meant for all.
    misplaced = codes[((rows + 1) * GOLDEN_RATIO % 1).argsort().argsort()]
    # Every second row stays right, so that each class is still predicted.
    return [codes, misplaced, np.where(rows % 2, codes[0], codes), np.where(rows % 2, codes[-1], codes)]


def _rate(scorer: Scorer, values: Labels, codes: Indices, answers: Indices) -> float:
    """The metric of a model that is sure of `values[answers]`, where the truth is `values[codes]`."""
    if scorer.response == "label":
        return scorer.rate(values[codes], values[answers])
    chosen = answers[:, None] == np.arange(len(values))
    if scorer.response == "score":
        return scorer.rate(values[codes], np.where(chosen, 1.0, -1.0), values)
    return scorer.rate(values[codes], np.where(chosen, 1 - DOUBT, DOUBT / (len(values) - 1)), values)
