"""The solver for a batch of small problems. It has two stages:

1. SMO finds roughly which variables are free (`smo.py`).
2. An active-set method makes that exact (`active_set.py`).

Each stage takes only a few steps. A problem that is not then solved exactly is left for `solve`.
"""

from collections.abc import Sequence

import numpy as np

from lecture_lib.solvers.batch.active_set import active_set_stage
from lecture_lib.solvers.batch.kernel import BatchKernel, join
from lecture_lib.solvers.batch.smo import smo_stage
from lecture_lib.solvers.batch.stack import Solutions, Stack, measure
from lecture_lib.solvers.feasible import snap
from lecture_lib.solvers.solution import EXACT_VIOLATION
from lecture_lib.solvers.threads import spans
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Mask

CELLS = 50_000  # problems × variables that are worked on at once, so that they stay in the processor's cache


def solve_batch(stacks: Sequence[tuple[TrainingSet, Stack]]) -> tuple[Solutions, Mask]:
    """The best solutions found for the problems of all the stacks, in order; and which of them are exact."""
    sets, batch = join(stacks)
    K = BatchKernel(sets, batch)
    c, g = np.zeros(batch.t.shape), batch.t.copy()
    with np.errstate(all="ignore"):  # a problem that overflows is simply not solved here
        for part in spans(len(batch), max(CELLS // batch.width, 100)):
            smo_stage(K, batch.part(part), c[part], g[part])
            active_set_stage(K, batch.part(part), c[part], g[part])
        # As in `snap_to_bounds`
        largest_value = K.diagonal[batch.rows].max(axis=1)
        unit = np.minimum(np.abs(c).max(axis=1), batch.scale / np.maximum(largest_value, 1e-200))
        c = snap(np.nan_to_num(c, copy=False), batch.lo, batch.hi, unit[:, None])
        # g need not be computed afresh: after so few steps, `score_error` leaves ample room for its drift.
        solutions, violation = measure(batch, c, g)
        size, allowed = np.abs(c).sum(axis=1), EXACT_VIOLATION * batch.scale
        is_feasible = np.abs(c.sum(axis=1)) <= 1e-13 * size
        score_error = 1e-15 * largest_value * size  # a bound on the rounding of Kc
        is_exact = (violation <= allowed) & (score_error <= 10 * allowed) & np.isfinite(solutions.objective)
    return solutions, is_feasible & is_exact
