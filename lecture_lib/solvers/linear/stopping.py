"""When the linear solver stops."""

from dataclasses import replace

import numpy as np

from lecture_lib.solvers.linear.iterate import Iterate
from lecture_lib.solvers.solution import Solution, Tolerance

MAX_PROXIMAL_STEPS = 60  # most fits take fewer than ten
MAX_MISMATCH = 1e-14  # of ½‖w − Xᵀc‖² / ‖w‖², so that w and Xᵀc agree to about seven digits
TOUCHING = 1e-10  # two points are one if they differ by no more than this share of each feature's size
# A fit that has stalled may still recover. It gets this many Newton steps, and more while they are cheap.
STALLED_STEPS, STALLED_OPERATIONS = 30, 1e10


class StoppingRule:
    """Stop at the optimum, at a proof that there is no hard margin, or when more steps are of no use."""

    def __init__(self, tolerance: Tolerance) -> None:
        self.tolerance = tolerance
        self.proximal_steps = self.stalled_steps = 0

    def result(self, current: Iterate) -> Solution | None:
        """The solution to stop with, or None to take another step. Call it once for each iterate."""
        tolerance = self.tolerance
        meets_kkt = current.violation <= max(tolerance.target_violation, current.score_error)
        if meets_kkt:
            found = current.solution(tolerance)
            if found.gap <= tolerance.gap and found.mismatch <= MAX_MISMATCH * (current.w @ current.w):
                return found
        if current.problem.hard and _hulls_touch(current):
            return replace(current.solution(tolerance), unbounded=True)

        # The fit has stalled if only rounding keeps the gap open, or if w is too large for accurate scores.
        stalled = meets_kkt or current.score_error > tolerance.allowed_error
        self.stalled_steps = self.stalled_steps + current.newton_steps if stalled else 0
        self.proximal_steps += 1
        operations = len(current.c) * len(current.theta) ** 2  # in one Newton step, at most
        gives_up = self.stalled_steps > STALLED_STEPS + STALLED_OPERATIONS / operations
        return current.solution(tolerance) if gives_up or self.proximal_steps > MAX_PROXIMAL_STEPS else None


def _hulls_touch(current: Iterate) -> bool:
    """Whether the convex hulls of the two classes touch, so that no hyperplane separates them."""
    # If Σc = 0, then 2 Xᵀc / Σα joins a point of one class's convex hull to a point of the other's.
    c, design = current.c, current.design
    limits = TOUCHING * np.abs(c).sum() * np.append(design.sizes, 1)
    return bool(c.any() and (np.abs(c @ design.A) <= limits).all())  # Aᵀc = (Xᵀc, Σc)
