"""The working-set solver: improve a few hundred coefficients at a time, holding the rest still."""

import numpy as np

from lecture_lib.solvers.cache import Gram
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.newton import newton_step, smo_steps
from lecture_lib.solvers.points import largest
from lecture_lib.solvers.refusals import NotSeparableError, check_kernel_matrix
from lecture_lib.validation import Data, Indices, Matrix, Vector

# Free coefficients in a round, at first and at most. Small blocks are cheaper, but need more rounds.
FIRST_ROOM, MOST_ROOM = 220, 1500


class Ascent:
    """Raises the dual objective round by round. It keeps c feasible, and g = t − Kc."""

    def __init__(self, K: Gram, problem: Dual, c: Vector, g: Vector) -> None:
        self.K, self.problem, self.c, self.g = K, problem, c.copy(), g.copy()
        self.at_lo, self.at_hi, self.moved = np.zeros((3, len(c)))
        self.rounds = self.support = 0
        self.room = float(FIRST_ROOM)
        self.caution = 1.0  # multiplies the ridge, after Newton steps that failed
        self.largest_value = self.spread = 0.0  # of the kernel values seen
        self.newcomers = min(max(int(1.1 * K.size**0.5), 40), 110)  # a round, from each side
        # Ties are broken by this evenly spread order, the same on every processor.
        phase = np.arange(len(c)) * 0.6180339887498949
        self.tiebreak = (phase - np.floor(phase)) * (1e-12 * problem.scale)

    def run(self, target: float, rounds: int, hopeless: float = np.inf) -> bool:
        """Go on until the violation is at most `target`, or lost in rounding.

        False if the rounds run out, or the error of g grows beyond `hopeless`.
        """
        self._mark(slice(None))
        in_the_noise = 0
        for _ in range(rounds):
            up, down = self.g + self.at_hi, self.at_lo - self.g
            top, bottom = up[up.argmax()], -down[down.argmax()]
            in_the_noise += top - bottom <= self.rounding()
            if top - bottom <= target or in_the_noise > 5:
                return True
            suspect = self.rounds % 10 == 9 and self.rounding() > hopeless
            if suspect and self.K.rounding(self.problem.rows, self.c) > hopeless:
                return False
            free = (self.at_hi + self.at_lo == 0).nonzero()[0]
            b = self.g[free].sum() / len(free) if len(free) else (top + bottom) / 2
            # How much each coefficient wants to rise, and to fall.
            up -= b
            down += b
            chosen = self._select(free, up, down)
            settled = 0 <= len(chosen) - len(free) <= 2 and top - bottom < 0.02 * self.problem.scale
            self._improve(chosen, b, settled)
            if self.problem.hard:
                self._check_separable()
        return False

    def rounding(self) -> float:
        """A quick and generous guess at the error of g in float64."""
        return 1e-15 * (self.problem.scale + self.largest_value * float(self.c @ self.c) ** 0.5)

    def _mark(self, changed: Data) -> None:
        """−∞ where a coefficient is at that bound, else 0: adding it is much quicker than masking."""
        c = self.c[changed]
        self.at_hi[changed] = np.where(c < self.problem.hi[changed], 0, -np.inf)
        self.at_lo[changed] = np.where(c > self.problem.lo[changed], 0, -np.inf)

    def _select(self, free: Indices, up: Vector, down: Vector) -> Indices:
        """The worst violators on each side, and the free coefficients, which have to give way to them."""
        urge = up[free] + self.tiebreak[free]
        up[free] = down[free] = 0
        sides = []
        for side in (up, down):
            violators = (side > 0).nonzero()[0]
            if len(violators) > self.newcomers:
                violators = violators[largest(side[violators] + self.tiebreak[violators], self.newcomers)]
            sides.append(violators)
        room = self._room(len(free))
        if len(free) > room:
            # Some are those that just moved most. Otherwise near twins take turns, and never meet.
            moved = self.moved[free]
            recent = largest(moved, int(0.4 * room))
            taken = np.zeros(len(free), dtype=bool)
            taken[recent] = moved[recent] > 0
            # The rest come equally from those that want to rise and to fall, since Σc is fixed.
            rest = (~taken).nonzero()[0]
            each = (room - len(free) + len(rest)) // 2
            taken[rest[largest(urge[rest], each)]] = taken[rest[largest(-urge[rest], each)]] = True
            free = free[taken]
        return np.concatenate([free, *sides])

    def _room(self, free: int) -> int:
        """How many free coefficients to take: more, once the same ones have had to be revisited often."""
        if free > self.room:
            # A round that brings in few new support vectors is a round spent on the old ones.
            support = int(np.count_nonzero(self.c))
            if support - self.support < 0.5 * self.newcomers:
                self.room = min(self.room * (1 + 0.13 * self.room / free), MOST_ROOM)
            self.support = support
        return free if free <= 1.4 * self.room else int(self.room)

    def _improve(self, chosen: Indices, b: float, settled: bool) -> None:
        lo, hi, c = self.problem.lo[chosen], self.problem.hi[chosen], self.c[chosen]
        # The best change of these coefficients is itself the solution of a dual problem.
        block = Dual(self.g[chosen] - b, lo - c, hi - c, self.problem.rows[chosen])
        K = self.K.block(block.rows)
        change = newton_step(K, block, self._ridge(K, block, c, settled))
        if change is None:
            if not self.K.kernel.trusted:
                check_kernel_matrix(K)
            change = smo_steps(K, block)
            self.caution = min(self.caution * 4, 1e6)
        else:
            self.caution = max(self.caution / 3, 1.0)
        new = np.where(change <= block.lo, lo, np.where(change >= block.hi, hi, c + change))
        self.c[chosen], change = new, new - c
        self.g -= self.K.times(block.rows, change).take(self.problem.rows)
        self.moved.fill(0)
        self.moved[chosen] = np.abs(change)
        self._mark(chosen)
        self.rounds += 1

    def _ridge(self, K: Matrix, block: Dual, c: Vector, settled: bool) -> float:
        """Large enough that a typical coefficient moves no further than it has room for."""
        diagonal = K.diagonal()
        largest_value = float(diagonal[diagonal.argmax()])
        self.largest_value = max(self.largest_value, largest_value)
        if not self.spread:
            self.spread = max(float(diagonal.sum() - K.sum() / len(c)) / len(c), 0.0)
        reach = min((block.hi - block.lo).sum() / len(c), 1e100)
        usual = 10 * self.problem.scale / (self.spread or 1e-100)
        if reach > usual:  # under a huge C, coefficients grow by steps
            reach = min(reach, max(usual, 10 * np.abs(c).max()))
        # Once it is settled which coefficients are free, a full step ends the matter.
        wanted = (1e-4 if settled else 1.1) * np.abs(block.t).sum() / len(c) / reach
        return float(self.caution * max(wanted, (3e-5 if K.itemsize == 4 else 1e-13) * largest_value))

    def _check_separable(self) -> None:
        # ‖w‖ / Σα is at least half the distance between the two classes' convex hulls.
        squared_norm, total = self.c @ (self.problem.t - self.g), np.abs(self.c).sum()
        if squared_norm <= 1e-15 * self.largest_value * total**2:
            raise NotSeparableError
