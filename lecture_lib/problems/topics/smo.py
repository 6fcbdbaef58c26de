"""A problem on sequential minimal optimisation."""

from fractions import Fraction
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import (
    Point,
    dot,
    factor,
    has_small_denominators,
    indexed,
    listed,
    minus,
    products,
    signed,
    vector,
)
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

LABELS = [-1, -1, 1, 1]


def smo_step(rng: Random) -> Problem:
    """One step on four points: the gradient, the pair, the step and its clipping, and the gain."""
    while not (problem := _attempt(rng)):
        pass
    return problem


def _attempt(rng: Random) -> Problem | None:
    X: list[Point] = rng.sample([(across, up) for across in range(-2, 3) for up in range(-2, 3)], 4)
    C, y = rng.choice([Fraction(1, 2), Fraction(1), Fraction(2)]), LABELS
    start, used = C * Fraction(rng.randint(1, 3), 4), (rng.randint(0, 1), rng.randint(2, 3))
    c = [label * start * (row in used) for row, label in enumerate(y)]
    low, high = [min(Fraction(0), label * C) for label in y], [max(Fraction(0), label * C) for label in y]
    w = [start * step for step in minus(X[used[1]], X[used[0]])]
    g = [label - dot(w, x) for x, label in zip(X, y)]
    rising = [row for row in range(4) if c[row] < high[row]]
    falling = [row for row in range(4) if c[row] > low[row]]
    i, j = max(rising, key=g.__getitem__), min(falling, key=g.__getitem__)
    slope, apart = g[i] - g[j], minus(X[i], X[j])
    if len(set(g)) < 4 or not 0 < slope <= 6:
        return None
    curvature = dot(apart, apart)
    limits = [slope / curvature, high[i] - c[i], c[j] - low[j]]
    step = min(limits)
    if not has_small_denominators(limits, 20):
        return None
    gain = step * slope - curvature * step**2 / 2
    new_i, new_j = c[i] + step, c[j] - step
    ci, cj, gi, gj = indexed("c", i), indexed("c", j), indexed("g", i), indexed("g", j)
    parts = [
        Part(
            "Compute w = Σ c x, and then the gradient of the dual, g = y - w·x, at each point.",
            [Answer(f"g{row + 1}", indexed("g", row), g[row]) for row in range(4)],
            [
                f"w = {start} × {vector(X[used[1]])} - {start} × {vector(X[used[0]])} = {vector(w)}.",
                f"For example, g₁ = {y[0]} - ({products(w, X[0])}) = {g[0]}.",
            ],
            lines=3,
        ),
        Part(
            "Choose the pair: i has the largest g of the points whose c can rise, "
            "and j has the smallest g of "
            "those whose c can fall. Give their numbers.",
            [Answer("i", "i", i + 1), Answer("j", "j", j + 1)],
            [
                f"Points {listed(row + 1 for row in rising)} are below their upper bound. Of these, "
                f"point {i + 1} has the largest g.",
                f"Points {listed(row + 1 for row in falling)} are above their lower bound. Of these, "
                f"point {j + 1} has the smallest g.",
                "One c rises by as much as the other falls, so that the constraint Σc = 0 still holds.",
            ],
            "Why must two variables change together?",
        ),
        Part(
            "The c of point i rises by s, and that of point j falls by s. Compute the curvature η, "
            "which is the "
            "squared distance between the two points. Then find the best step s that respects the bounds.",
            [Answer("eta", "η", curvature), Answer("step", "s", step)],
            [
                f"The points differ by {vector(apart)}, so η = {products(apart, apart)} = {curvature}.",
                f"Without bounds, the best step is ({gi} - {gj}) ÷ η = ({g[i]} - {factor(g[j])}) ÷ "
                f"{curvature}"
                f" = {limits[0]}.",
                f"{ci} can rise by {limits[1]}, and {cj} can fall by {limits[2]}. "
                f"The step is the smallest of "
                f"the three numbers: s = {step}" + (", so it is clipped." if step < limits[0] else "."),
            ],
            lines=4,
        ),
        Part(
            "Find the new Lagrange multipliers α of points i and j, and the increase of the dual objective.",
            [
                Answer("alpha_i", "new α of point i", abs(new_i)),
                Answer("alpha_j", "new α of point j", abs(new_j)),
                Answer("gain", "increase", gain),
            ],
            [
                f"{ci} becomes {c[i]} + {step} = {new_i}, and {cj} becomes {c[j]} - {step} = {new_j}. "
                f"Each α is the absolute value of its c: {abs(new_i)} and {abs(new_j)}.",
                f"The increase is s ({gi} - {gj}) - ½ η s², which is "
                f"{step} × {slope} - 1/2 × {curvature} × {step**2} = {gain}.",
            ],
            lines=4,
        ),
    ]
    story = (
        f"SMO is solving the dual of a linear SVM with C = {C}, "
        f"and has reached the Lagrange multipliers α in "
        "the table. Write c = α y. Then Σc = 0, and c lies between 0 and C where y = +1, "
        "and between -C and 0 "
        "where y = -1. Carry out one step."
    )
    rows = [
        [row + 1, vector(X[row]), signed(y[row]), abs(c[row]), Blank(c[row]), Blank(g[row])]
        for row in range(4)
    ]
    facts = {"X": X, "y": y, "C": C, "alpha": list(map(abs, c))}
    return Problem("One SMO step", story, [Table(["no.", "x", "y", "α", "c", "g"], rows)], parts, facts)
