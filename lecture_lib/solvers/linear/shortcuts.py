"""Two ways to take a proximal step on only some of the rows. They change the time, but not the optimum.

- **Sampling.** The first step ends far from the optimum, so the θ from a sample of the rows serves as well.
- **Shrinking.** Later, most rows are far from the margin, and their coefficients stay at their bounds.

Neither needs to be right: a proximal step may start from any c, and the stopping rule looks at all the rows.
"""

from dataclasses import replace

import numpy as np

from lecture_lib.solvers.linear.iterate import Iterate, rows_of
from lecture_lib.solvers.linear.semismooth_newton import StepResult, proximal_step
from lecture_lib.validation import Indices

MIN_ENTRIES = 30_000  # of the design matrix; below this, choosing rows takes longer than using them all
SAMPLE_ROWS, SAMPLE_ROWS_PER_FEATURE = 1000, 20  # enough for θ to be nearly that of all the rows
NEXT_CHANGE = 0.6  # how far a step is expected to move the scores, as a share of how far the last one did


def take_step(current: Iterate, sigma: float, target: float) -> Iterate:
    """The iterate after `proximal_step`. Up to `MIN_ENTRIES`, only the last line applies."""
    A, problem = current.design.A, current.problem
    is_large, half = A.size > MIN_ENTRIES, A.shape[0] / 2
    is_first, sample_size = current.newton_steps == 0, SAMPLE_ROWS + SAMPLE_ROWS_PER_FEATURE * A.shape[1]
    if is_large and is_first and sample_size < half:
        return current.after(*_on_sample(current, sigma, target, sample_size))
    if is_large and 0 < len(active := _active(current)) < half:
        return current.after(*_on_active(current, sigma, target, active))
    return current.after(*proximal_step(A, problem, current.c, current.theta, sigma, target))


def _on_sample(start: Iterate, sigma: float, target: float, size: int) -> StepResult:
    """From c = 0: find θ on a sample in which each row stands for several, and then every c from that θ."""
    A, problem = start.design.A, start.problem
    sample = np.sort(np.random.default_rng(0).choice(len(problem.t), size, replace=False))
    part, weight = problem.part(sample), len(problem.t) / size
    weighted = replace(part, lo=weight * part.lo, hi=weight * part.hi)
    _, theta, newton_steps = proximal_step(
        rows_of(A, sample), weighted, np.zeros(size), start.theta, weight * sigma, target
    )
    return (sigma * (problem.t - A @ theta)).clip(problem.lo, problem.hi), theta, newton_steps


def _active(current: Iterate) -> Indices:
    """The variables that the next step is likely to move."""
    within = NEXT_CHANGE * current.score_change
    return np.flatnonzero(current.problem.movable(current.c, current.residual, within))


def _on_active(current: Iterate, sigma: float, target: float, active: Indices) -> StepResult:
    """The step in which all the other variables are held fixed."""
    A, part, c = current.design.A, current.problem.part(active), current.c.copy()
    c[active] = 0
    c[active], theta, newton_steps = proximal_step(
        rows_of(A, active), part, current.c[active], current.theta, sigma, target, fixed=c @ A
    )
    return c, theta, newton_steps
