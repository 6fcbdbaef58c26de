"""Which variables form the next working set. The constants, found by timing, change only the speed."""

from typing import NamedTuple

import numpy as np

from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import largest
from lecture_lib.validation import Indices, Vector

# A small working set is cheap, but needs more rounds.
MIN_VIOLATORS, MAX_VIOLATORS = 40, 110  # to take in each direction; in between, about √rows
FIRST_FREE, MAX_FREE = 280, 1500  # the limit on its free variables, at first and at most
GROWTH = 0.13  # of that limit, after a round that added few support vectors
EXCESS = 1.4  # up to this multiple of the limit, taking all free variables is quicker than choosing
RECENT_SHARE = 0.4  # of the places, for variables that the last round changed
SETTLED_VIOLATORS, SETTLED_VIOLATION = 2, 0.02  # with no more than these, the free set is nearly final
GOLDEN_FRACTION = 0.6180339887498949  # the fractional parts of its multiples are evenly spread


class WorkingSet(NamedTuple):
    """The `chosen` variables and their residuals. It is `settled` if it is nearly known which end up free."""

    chosen: Indices
    residual: Vector
    settled: bool


class Selection:
    """Chooses the working sets of one problem, which has `rows` training rows."""

    def __init__(self, problem: Dual, rows: int) -> None:
        self.problem = problem
        self.max_violators = min(max(int(1.1 * rows**0.5), MIN_VIOLATORS), MAX_VIOLATORS)
        self.max_free, self.support_size = float(FIRST_FREE), 0
        self.last_c = np.zeros(len(problem.t))
        # Tiny offsets break ties in the same way on every processor.
        multiples = np.arange(len(problem.t)) * GOLDEN_FRACTION
        self.tiebreak = (multiples - np.floor(multiples)) * (1e-12 * problem.scale)

    def choose(self, c: Vector, g: Vector) -> WorkingSet:
        """The free variables, and those at a bound that violate the KKT conditions most."""
        can_rise, can_fall = c < self.problem.hi, c > self.problem.lo
        free = (can_rise & can_fall).nonzero()[0]
        # At the optimum, every free variable has g = b.
        b = g[free].sum() / len(free) if len(free) else self.problem.intercept(c, g)
        # One at its lower bound should rise if g > b, and one at its upper bound should fall if g < b.
        rising = self._largest((can_rise & ~can_fall & (g > b)).nonzero()[0], g, +1, self.max_violators)
        falling = self._largest((can_fall & ~can_rise & (g < b)).nonzero()[0], g, -1, self.max_violators)
        taken = self._some_free(free, c, g) if len(free) > self.max_free else free
        self.last_c = c.copy()

        chosen = np.concatenate([taken, rising, falling])
        residual = g[chosen] - b
        few_violators = taken is free and len(rising) + len(falling) <= SETTLED_VIOLATORS
        settled = few_violators and np.ptp(residual) < SETTLED_VIOLATION * self.problem.scale
        return WorkingSet(chosen, residual, bool(settled))

    def _some_free(self, free: Indices, c: Vector, g: Vector) -> Indices:
        """The free variables to take, when there are too many to take all."""
        # A round that adds few support vectors was spent on the old ones, so take more of those at once.
        support_size = int(np.count_nonzero(c))
        if support_size - self.support_size < self.max_violators / 2:
            self.max_free = min(self.max_free * (1 + GROWTH * self.max_free / len(free)), MAX_FREE)
        self.support_size, count = support_size, int(self.max_free)
        if len(free) <= EXCESS * count:
            return free
        # Keep recently changed variables in the working set, or nearly identical rows make the solver zigzag.
        change = np.abs(c[free] - self.last_c[free])
        recent = largest(change, int(RECENT_SHARE * count))
        recent = recent[change[recent] > 0]
        # The rest come equally from those that should rise and those that should fall, since Σc is fixed.
        rest, each = np.delete(free, recent), (count - len(recent)) // 2
        rising, falling = self._largest(rest, g, +1, each), self._largest(rest, g, -1, each)
        return np.union1d(free[recent], np.concatenate([rising, falling]))

    def _largest(self, candidates: Indices, g: Vector, sign: int, count: int) -> Indices:
        """The `count` candidates with the largest sign·g."""
        if len(candidates) <= count:
            return candidates
        return candidates[largest(sign * g[candidates] + self.tiebreak[candidates], count)]
