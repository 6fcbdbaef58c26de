"""When the working-set solver stops.

An ordinary fit ends in `_has_converged`, and `is_final` confirms that. The rest estimates rounding errors,
and ends a fit that cannot converge, so skip it at first.
"""

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.kernel_matrix import KernelMatrix
from lecture_lib.solvers.solution import NEGLIGIBLE_ERROR, SAFETY, Solution, Tolerance
from lecture_lib.validation import Vector

ROUNDS_WITHIN_ROUNDING = 5  # to go on for, once the violation could be only rounding error
GRADIENT_ROUNDING = 1e-15  # a generous share of the size of the terms that g adds up


class StoppingRule:
    """Follows the rounds of one problem."""

    def __init__(self, K: KernelMatrix, problem: Dual, tolerance: Tolerance) -> None:
        self.K, self.problem, self.tolerance = K, problem, tolerance
        self.target = SAFETY * tolerance.target_violation
        # Many times the rounds that a well-conditioned problem of this many rows takes
        self.rounds_left = 150 + K.size // 10 if K.size <= 4000 else K.size // 3
        self.rounds_within_rounding, self.gave_up = 0, False

    def should_stop(self, c: Vector, g: Vector) -> bool:
        """Ask this once before each round, since it also counts the rounds."""
        violation, error = self.problem.violation(c, g), self._quick_error(c)
        return self._has_converged(c, g, violation, error) or self._cannot_improve(c, g, violation, error)

    def _has_converged(self, c: Vector, g: Vector, violation: float, error: float) -> bool:
        """The normal end: a small KKT violation, and then a small duality gap."""
        if violation > self.target:
            return False
        gap = self.problem.gap(c, g, score_error=error)
        if gap <= SAFETY * self.tolerance.gap or violation == 0:
            return True
        # The gap falls roughly in proportion to the violation, so aim for half the tolerance.
        self.target = violation * max(0.5 * self.tolerance.gap / gap, 0.01)
        return False

    def _cannot_improve(self, c: Vector, g: Vector, violation: float, error: float) -> bool:
        """Whether the rounds have run out, the problem is hopeless, or only rounding error is left."""
        self.gave_up = self.rounds_left <= 0 or self._is_hopeless(c, g, error)
        self.rounds_left -= 1
        self.rounds_within_rounding += violation <= error
        if self.gave_up or self.rounds_within_rounding > ROUNDS_WITHIN_ROUNDING:
            self.rounds_within_rounding = 0
            return True
        return False

    def is_final(self, solution: Solution) -> bool:
        """Whether more rounds are of no use to a solution whose gradient was computed afresh."""
        meets_kkt = solution.violation <= max(self.tolerance.target_violation, 100 * solution.score_error)
        return self.gave_up or (meets_kkt and solution.gap <= self.tolerance.gap)

    def is_unbounded(self, c: Vector, g: Vector) -> bool:
        """Whether a hard margin is impossible, because the convex hulls of the classes touch."""
        if not (self.problem.hard and c.any()):
            return False
        # ‖w‖ / Σα is at least half the distance between the convex hulls, and ‖w‖² = c·(t − g).
        return bool(
            c @ (self.problem.t - g) <= GRADIENT_ROUNDING * self.K.largest_value * np.abs(c).sum() ** 2
        )

    def score_error(self, c: Vector) -> float:
        """The rounding error of g: a quick estimate if that is negligible, or else a closer one."""
        error = self._quick_error(c)
        # A warm start may need no round, and then the quick estimate has seen no kernel value.
        if self.K.largest_value and error <= NEGLIGIBLE_ERROR * self.problem.scale:
            return error
        return self.K.rounding_error(self.problem.rows, c)

    def _quick_error(self, c: Vector) -> float:
        """Each term Kᵢⱼcⱼ is rounded at its 16th digit. Such errors add as squares, which gives ‖c‖."""
        return GRADIENT_ROUNDING * (self.problem.scale + self.K.largest_value * float(c @ c) ** 0.5)

    def _is_hopeless(self, c: Vector, g: Vector, quick_error: float) -> bool:
        """Whether there is no hard margin, or the rounding error of g has outgrown the tolerance."""
        if self.problem.hard:
            return self.is_unbounded(c, g)
        too_much = 3 * max(self.tolerance.allowed_error, self.tolerance.gap)
        # The closer estimate is slow, so it is made only now and then.
        is_suspect = quick_error > too_much and self.rounds_left % 10 == 0
        return is_suspect and self.K.rounding_error(self.problem.rows, c) > too_much
