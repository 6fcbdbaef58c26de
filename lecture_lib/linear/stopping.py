"""When Newton's method may stop: its step predicts a small fall, and that prediction can be trusted."""

from lecture_lib.linear.line_search import ROUNDING, Step
from lecture_lib.linear.objective import Objective, Point

SAFETY = 0.1  # the predicted fall is an estimate, so it must be this much smaller than `tol` asks
REPEATS_IF_BLOCKED = 3
REPEATS_IF_UNSTEADY = 300  # a value of 1e100, the largest allowed, needs about ln(1e100) = 230 steps


class StoppingRule:
    """A small fall ends the fit. If there is a reason to doubt it, several in a row must be small."""

    def __init__(self, objective: Objective, tol: float) -> None:
        self.objective, self.tol, self.small_falls = objective, tol, 0

    def is_met(self, start: Point, step: Step, end: Point) -> bool:
        """Whether the step from `start` shows that `end` is the optimum."""
        if not step.fall <= max(SAFETY * self.tol, ROUNDING) * start.value:
            self.small_falls = 0
            return False
        self.small_falls += 1
        if not self._is_steady(start, end):
            return self.small_falls >= REPEATS_IF_UNSTEADY
        return self.small_falls >= (REPEATS_IF_BLOCKED if step.is_blocked else 1)

    def _is_steady(self, start: Point, end: Point) -> bool:
        """Whether each row kept most of its curvature, as the quadratic function assumes.

        One row with a huge value can make H huge, and so hide a large fall, until its curvature has faded.
        """
        return bool((self.objective.curvature(end) >= self.objective.curvature(start) / 2).all())
