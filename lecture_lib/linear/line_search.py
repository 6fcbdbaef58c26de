"""How far to move along a step."""

from typing import NamedTuple

import numpy as np

from lecture_lib.linear.objective import Objective, Point
from lecture_lib.validation import Matrix

MAX_TRIALS = 60
ROUNDING = 1e-14  # the relative error of the objective


class Step(NamedTuple):
    """A proposed change of W."""

    change: Matrix
    slope: Matrix  # of the objective, with its penalty, where the step starts
    fall: float  # of the objective, as predicted
    most_to_gain: float = np.inf  # a bound on the fall from there to the optimum, if one is known
    to_zero: Matrix = np.array(np.inf)  # the share of the step after which each weight must stay at 0
    is_blocked: bool = False  # whether it holds at 0 a weight that should move, and so may hide a fall


def line_search(objective: Objective, start: Point, step: Step) -> Point:
    """A point near the lowest along the step, or `start` if none is as low."""
    score_change, rate = objective.A.scores(step.change), -float(np.vdot(step.slope, step.change))
    best, first_zero, length = start, float(step.to_zero.min()), 1.0
    for _ in range(MAX_TRIALS):
        W = start.W + length * step.change
        W[step.to_zero <= length] = 0
        # Until a weight stops at 0, the scores change in proportion, so a trial need not read X.
        scores = start.scores + length * score_change if length <= first_zero else objective.A.scores(W)
        point = objective.at(W, scores)
        if best is not start and point.value >= best.value:
            break
        # At the lowest point of a parabola, the fall is half of what the first slope promises.
        share = (start.value - point.value) / (length * rate + 1e-300)
        if point.value <= start.value * (1 + ROUNDING):
            best = point
            if 0.4 < share < 0.6 or length >= first_zero or length * rate < 10 * ROUNDING * start.value:
                break
        lowest = length * max(0.5 / max(1 - share, 0.125), 0.2)  # from a fifth to four times as far
        # Try the point where a weight first reaches 0, or that weight would only ever come near it.
        length = first_zero if lowest < first_zero < length else lowest
    return best
