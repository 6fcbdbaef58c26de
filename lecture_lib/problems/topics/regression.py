"""A problem on support vector regression."""

from fractions import Fraction
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import (
    affine,
    decimal,
    factor,
    has_small_denominators,
    linear,
    listed,
    ratio,
    total,
)
from lecture_lib.problems.diagrams import tube
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

POINTS = 7


def regression_tube(rng: Random) -> Problem:
    """Residuals, losses, the objective and the dual coefficients, at the optimum of a linear SVR."""
    w, b, epsilon, C, points = _draw(rng)
    residuals = [y - (w * x + b) for x, y in points]
    # loss = max(0, |r| − ε)
    losses = [max(Fraction(0), abs(r) - epsilon) for r in residuals]
    objective, absolute = w**2 / 2 + C * sum(losses), sum(map(abs, residuals))
    order = sorted(range(POINTS), key=residuals.__getitem__)
    below, lower, *inside, upper, above = order
    at_bound, lever = C * (points[above][0] - points[below][0]), points[upper][0] - points[lower][0]
    free = (w - at_bound) / lever
    parts = [
        Part(
            "Compute each residual r = y - f(x) and each ε-insensitive loss. What is the sum of the losses?",
            [Answer("loss", "sum of the losses", sum(losses))],
            [
                "The loss is max(0, |r| - ε), which is 0 inside the tube and on its edges. "
                "Two points are outside:"
            ]
            + [
                f"Point {row + 1} has r = {points[row][1]} - {factor(w * points[row][0] + b)} = "
                f"{residuals[row]}, and its loss is {abs(residuals[row])} - {epsilon} = {losses[row]}."
                for row in sorted((below, above))
            ],
        ),
        Part(
            "Compute the objective, ½w² + C × (sum of the losses).",
            [Answer("objective", "objective", objective)],
            [f"1/2 × {w**2} + {C} × {sum(losses)} = {objective}."],
        ),
        Part(
            "Compute the mean absolute error (MAE).",
            [Answer("mae", "MAE", absolute / POINTS)],
            [
                f"Every residual counts here, also inside the tube: "
                f"{total(map(abs, residuals))} = {absolute}.",
                f"MAE = {absolute} ÷ {POINTS} = {ratio(absolute.numerator, absolute.denominator * POINTS)}.",
            ],
        ),
        Part(
            "Each point has a dual coefficient c between -C and C, with Σc = 0 and w = Σ c x. "
            "Find c for the point below the tube, and for the point on its upper edge.",
            [Answer("c_below", "c below the tube", -C), Answer("c_edge", "c on the upper edge", free)],
            [
                f"Points {listed(sorted(row + 1 for row in inside))} are strictly inside the tube, so c = 0: "
                "they are not support vectors, and removing them would change nothing.",
                f"Point {above + 1} is above the tube, so c = C = {C}. Point {below + 1} is below it, so "
                f"c = -C = {-C}.",
                f"Because Σc = 0, point {upper + 1} on the upper edge has some c, "
                f"and point {lower + 1} on the "
                f"lower edge has -c. Then w = Σ c x reads {w} = {C} × ({points[above][0]} - "
                f"{points[below][0]})"
                f" + c × ({points[upper][0]} - {points[lower][0]}).",
                f"So {linear([lever], ['c'])} = {w - at_bound}, and c = {free}.",
            ],
            "Which points could be removed without changing f?",
            lines=5,
        ),
    ]
    story = (
        f"Support vector regression with ε = {epsilon} and C = {C} has learned "
        f"f(x) = w x + b = {affine([w], ['x'], b)} from these points. "
        f"The dashed lines are the edges of the tube."
    )
    rows = [
        [
            row + 1,
            x,
            decimal(y),
            *(Blank(decimal(value)) for value in (w * x + b, residuals[row], losses[row])),
        ]
        for row, (x, y) in enumerate(points)
    ]
    exhibits = (tube(points, w, b, epsilon), Table(["no.", "x", "y", "f(x)", "r", "loss"], rows))
    facts = {"points": points, "w": w, "b": b, "epsilon": epsilon, "C": C, "below": below, "upper": upper}
    return Problem("The regression tube", story, exhibits, parts, facts)


def _draw(rng: Random) -> tuple[Fraction, Fraction, Fraction, Fraction, list[tuple[int, Fraction]]]:
    """w, b, ε and C, and points placed so that the KKT conditions hold: two outside, two on the edges."""
    while True:
        w = Fraction(rng.choice((-4, -3, -2, -1, 1, 2, 3, 4)), 4)
        b, epsilon = 4 - 4 * w + Fraction(rng.randint(-2, 2), 2), Fraction(rng.randint(2, 4), 4)
        C = rng.choice([Fraction(1, 4), Fraction(1, 2), Fraction(1), Fraction(2)])
        places = above, below, upper, lower, *inside = rng.sample(range(1, POINTS + 1), POINTS)
        free = (w - C * (above - below)) / (upper - lower)
        if not (0 < free < C and has_small_denominators([free], 12)):
            continue
        residuals = [side * (epsilon + Fraction(rng.randint(2, 7), 4)) for side in (1, -1)]
        residuals += [epsilon, -epsilon, *(Fraction(rng.randint(-1, 1), 4) for _ in inside)]
        points = sorted((x, w * x + b + r) for x, r in zip(places, residuals))
        if b and all(0 < y <= 7.5 for _, y in points):
            return w, b, epsilon, C, points
