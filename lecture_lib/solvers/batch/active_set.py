"""The active-set method on every problem of a batch at once, to make a nearly optimal c exact.

See Nocedal and Wright, "Numerical Optimization" (2006), section 16.5. It takes a Newton step on the free
variables. If a bound cuts the step short, that variable is fixed at the bound; otherwise the pair of largest
violation is freed. Unlike `newton_step`, it stops at the first bound that it meets, so every step gains.
"""

from collections.abc import Iterator

import numpy as np

from lecture_lib.solvers.batch.kernel import BatchKernel
from lecture_lib.solvers.batch.stack import Stack
from lecture_lib.solvers.solution import EXACT_VIOLATION
from lecture_lib.validation import Indices, Mask, Matrix

# Beyond these, a problem is solved more quickly alone. Work is counted in cells of the equations' matrices.
MAX_STEPS, MAX_WORK = 20, 50_000
CELLS = 160_000  # kernel values read at once, so that they stay in the processor's cache


def active_set_stage(K: BatchKernel, batch: Stack, c: Matrix, g: Matrix) -> None:
    """Improve c and g in place, until the KKT conditions hold or the steps run out."""
    free = (batch.lo < c) & (c < batch.hi)
    pending = np.arange(len(c))
    stationary = np.zeros(len(c), dtype=bool)  # after a step that no bound cut short
    work = np.zeros(len(c))
    for _ in range(MAX_STEPS):
        rising = np.where(c[pending] < batch.hi[pending], g[pending], -np.inf)
        falling = np.where(c[pending] > batch.lo[pending], g[pending], np.inf)
        i, j, each = rising.argmax(axis=1), falling.argmin(axis=1), np.arange(len(pending))
        unsolved = rising[each, i] - falling[each, j] > 0.1 * EXACT_VIOLATION * batch.scale[pending]
        unsolved &= work[pending] < MAX_WORK
        pending, i, j = pending[unsolved], i[unsolved], j[unsolved]
        if not len(pending):
            break
        grows = stationary[pending] | (free[pending].sum(axis=1) < 2)  # one variable cannot move alone
        free[pending, i] |= grows
        free[pending, j] |= grows
        counts = free[pending].sum(axis=1)
        work[pending] += counts**2
        for group in _similar_sizes(counts, c.shape[1]):
            stationary[pending[group]] = _newton_steps(K, batch, c, g, free, pending[group])


def _similar_sizes(counts: Indices, width: int) -> Iterator[Indices]:
    """Groups of problems with about equally many free variables, so that little work goes on padding."""
    order, begin = counts.argsort(), 0
    counts = counts[order]
    while begin < len(order):
        end = min(
            counts.searchsorted(1.25 * counts[begin] + 4),
            begin + 1 + CELLS // (width * (counts[begin] + 1)),
        )
        yield order[begin:end]
        begin = end


def _newton_steps(K: BatchKernel, batch: Stack, c: Matrix, g: Matrix, free: Mask, problems: Indices) -> Mask:
    """One Newton step on each problem's free variables, in place. True where no bound cut it short."""
    own = free[problems]
    count = int(own.sum(axis=1).max())
    # The free variables come first, and fixed ones pad them to a common number. `chosen` has their positions
    # in the flattened arrays, which `take` reads and `put` writes.
    chosen = (~own).argsort(axis=1, kind="stable")[:, :count] + c.shape[1] * problems[:, None]
    is_free, rows, old = free.take(chosen), batch.rows.take(chosen), c.take(chosen)
    # Kx + b = g and Σx = 0, as in lesson 14, section 5. The ones are scaled to the size of K, which changes
    # only the unknown b. A tiny ridge keeps the equations solvable, and a huge one holds the padding still.
    equations, right_side = np.zeros((len(own), count + 1, count + 1)), np.zeros((len(own), count + 1, 1))
    equations[:, :-1, :-1] = K.block(rows)
    size = K.diagonal[rows].max(axis=1, keepdims=True) + 1e-200
    equations[:, -1, :-1] = equations[:, :-1, -1] = size
    equations[:, range(count), range(count)] += size * np.where(is_free, 1e-13, 1e50)
    right_side[:, :-1, 0] = g.take(chosen)
    try:
        step = np.linalg.solve(equations, right_side)[:, :-1, 0] * is_free
    except np.linalg.LinAlgError:
        return np.zeros(len(own), dtype=bool)
    # Go as far along the step as the bounds allow.
    lo, hi = batch.lo.take(chosen), batch.hi.take(chosen)
    bound = np.where(step > 0, hi, lo)
    allowed = np.where(step != 0, (bound - old) / step, np.inf)
    length = np.minimum(allowed.min(axis=1, keepdims=True), 1)
    new = np.where(allowed <= length, bound, (old + length * step).clip(lo, hi))
    c.put(chosen, new)
    free.put(chosen, is_free & (allowed > length))
    g[problems] -= ((new - old)[:, None] @ K.read(rows, K.columns_of(batch.rows[problems])))[:, 0]
    return length[:, 0] == 1
