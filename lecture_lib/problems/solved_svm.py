"""Points on a small grid whose optimal classifier is known, because they are placed around it."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from random import Random

from lecture_lib.problems.arithmetic import Point, affine, dot, has_small_denominators, minus

SIDE = 8
GRID: list[Point] = [(across, up) for across in range(1, SIDE) for up in range(1, SIDE)]
NORMALS = [(p, q) for p, q in itertools.product((-2, -1, 1, 2), repeat=2) if abs(p * q) < 4]


@dataclass(frozen=True)
class SolvedSVM:
    """Labelled points with the optimal w, b and α.

    Three rows lie on the edges of the margin: `edge` lists the two of one class, then the one of the other.
    """

    X: list[Point]
    y: list[int]
    w: tuple[Fraction, Fraction]
    b: Fraction
    alpha: list[Fraction]
    edge: tuple[int, int, int]

    def score(self, x: Point) -> Fraction:
        """f(x) = w·x + b."""
        return dot(self.w, x) + self.b

    @property
    def support(self) -> list[int]:
        """The rows of the support vectors."""
        return [row for row, alpha in enumerate(self.alpha) if alpha]

    @property
    def formula(self) -> str:
        """The right side of f(x), written out."""
        return affine(self.w, ["x₁", "x₂"], self.b)

    def new_point(self, rng: Random) -> Point:
        """A place on the grid that is free, and not on the boundary."""
        return rng.choice([x for x in GRID if x not in self.X and 0 < abs(self.score(x)) <= 2])


def draw_svm(rng: Random, outside: int, C: Fraction | None = None) -> SolvedSVM:
    """Three points on the edges and `outside` beyond them.

    With a C there are two more: one inside the margin on its own side, and one misclassified.
    """
    while not (svm := _attempt(rng, outside, C)):
        pass
    return svm


def _attempt(rng: Random, outside: int, C: Fraction | None) -> SolvedSVM | None:
    (p, q), side = rng.choice(NORMALS), rng.choice((-1, 1))
    # The edges are the lines p·x₁ + q·x₂ = middle ± half.
    twice_half = rng.choice((3, 4, 6) if abs(p * q) == 1 else (4, 6, 8))
    twice_middle = 8 * (p + q) + twice_half % 2 + 2 * rng.randint(-2, 2)
    points = partial(_grid_points, p, q, twice_middle, twice_half)
    pools = [points(side, 1, 1), points(side, 1, 1), points(-side, 1, 1)]
    if C:
        pools += [points(rng.choice((-1, 1)), 0.1, 0.9), points(rng.choice((-1, 1)), -1.5, -0.1)]
    pools += [points(-side * (-1) ** k, 1.1, 3) for k in range(outside)]
    if not twice_middle or not all(pools):
        return None
    rows = [rng.choice(pool) for pool in pools]
    if len({x for x, _ in rows}) < len(rows):
        return None
    w, b = (Fraction(2 * p, twice_half), Fraction(2 * q, twice_half)), Fraction(-twice_middle, twice_half)
    bound = [C, C] if C else []
    free = _multipliers(rows[:3], w, zip(bound, rows[3:]))
    if not (min(free) > 0 and (max(free) < C if C else has_small_denominators(free, 18))):
        return None
    alpha = [*free, *bound, *[Fraction(0)] * outside]
    order = sorted(range(len(rows)), key=lambda row: (rows[row][1], rows[row][0]))
    first, second = sorted((order.index(0), order.index(1)))
    X, y = [rows[row][0] for row in order], [rows[row][1] for row in order]
    return SolvedSVM(X, y, w, b, [alpha[row] for row in order], (first, second, order.index(2)))


@cache
def _grid_points(
    p: int, q: int, twice_middle: int, twice_half: int, label: int, low: float, high: float
) -> list[tuple[Point, int]]:
    """The points of the grid whose functional margin, with that label, is from `low` to `high`."""
    scores = ((2 * (p * x1 + q * x2) - twice_middle) / twice_half for x1, x2 in GRID)
    return [(x, label) for x, score in zip(GRID, scores) if low <= label * score <= high]


def _multipliers(
    edge: list[tuple[Point, int]],
    w: tuple[Fraction, Fraction],
    bound: Iterable[tuple[Fraction, tuple[Point, int]]],
) -> list[Fraction]:
    """The α of the three points on the edges, from Σαy = 0 and Σαyx = w."""
    (first, side), (second, _), (origin, _) = edge
    # Measured from the third point, its own term drops out and two equations remain.
    u, v, rest, balance = minus(first, origin), minus(second, origin), list(w), Fraction(0)
    for alpha, (x, label) in bound:
        rest = [r - alpha * label * step for r, step in zip(rest, minus(x, origin))]
        balance += alpha * label
    determinant = side * (u[0] * v[1] - u[1] * v[0])
    one, two = (
        (rest[0] * v[1] - rest[1] * v[0]) / determinant,
        (u[0] * rest[1] - u[1] * rest[0]) / determinant,
    )
    return [one, two, one + two + side * balance]
