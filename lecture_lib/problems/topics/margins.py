"""Problems on the hard margin and on slack."""

from fractions import Fraction
from math import sqrt
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import (
    dot,
    factor,
    indexed,
    linear,
    listed,
    minus,
    products,
    signed,
    total,
    vector,
)
from lecture_lib.problems.diagrams import plane
from lecture_lib.problems.problem import Answer, Blank, Part, Problem
from lecture_lib.problems.solved_svm import SolvedSVM, draw_svm


def score_table(svm: SolvedSVM, **more: list[Fraction]) -> Table:
    """The points, with f(x), y·f(x) and any further columns to fill in."""
    rows = [
        [row + 1, vector(x), signed(y), Blank(svm.score(x)), Blank(y * svm.score(x))]
        + [Blank(column[row]) for column in more.values()]
        for row, (x, y) in enumerate(zip(svm.X, svm.y))
    ]
    return Table(["no.", "x", "y", "f(x)", "y·f(x)", *more], rows)


def worked_score(svm: SolvedSVM, x: tuple[int, int]) -> str:
    """One value of f, step by step."""
    return f"f{vector(x)} = {products(svm.w, x)} + {factor(svm.b)} = {svm.score(x)}"


def squared_length(svm: SolvedSVM) -> str:
    """‖w‖², step by step."""
    return f"‖w‖² = {total(value**2 for value in svm.w)} = {dot(svm.w, svm.w)}"


def find_support(svm: SolvedSVM) -> Part:
    """The part that asks for the three support vectors of a picture."""
    ordinals = ("first", "second", "third")
    return Part(
        "Find the separating line with the largest margin. Three points lie on the edges of the margin: "
        "give the numbers of these support vectors, in increasing order.",
        [Answer(f"sv{k + 1}", f"{ordinals[k]} point", row + 1) for k, row in enumerate(svm.support)],
        [
            f"One edge of the margin runs through points {svm.edge[0] + 1} and {svm.edge[1] + 1}. The other "
            f"is parallel to it, through point {svm.edge[2] + 1}. "
            f"The decision boundary is halfway between them."
        ],
        "Draw the line and both edges.",
        lines=0,
    )


def find_hyperplane(svm: SolvedSVM) -> Part:
    """The part that asks for w and b, once the support vectors are known."""
    return Part(
        "Each support vector has f(x) = y. Write down the three equations, and solve them for w and b.",
        [Answer("w1", "w₁", svm.w[0]), Answer("w2", "w₂", svm.w[1]), Answer("b", "b", svm.b)],
        _solve(svm),
        lines=6,
    )


def margin(rng: Random) -> Problem:
    """Find the largest margin by eye, then its w, b and width."""
    svm = draw_svm(rng, outside=4)
    new, spare = svm.new_point(rng), rng.choice([row for row, a in enumerate(svm.alpha) if not a])
    squared, functional = dot(svm.w, svm.w), svm.y[spare] * svm.score(svm.X[spare])
    width, geometric = 2 / sqrt(squared), functional / sqrt(squared)
    parts = [
        find_support(svm),
        find_hyperplane(svm),
        Part(
            "Compute the width of the margin, from one edge to the other.",
            [Answer("width", "width", width)],
            [f"{squared_length(svm)}, so the width is 2 ÷ ‖w‖ = 2 ÷ √({squared}) ≈ {width:.4g}."],
            lines=1,
        ),
        Part(
            f"Compute the functional margin y·f(x) and the geometric margin of point {spare + 1}.",
            [
                Answer("functional", "functional margin", functional),
                Answer("geometric", "geometric margin", geometric),
            ],
            [
                f"{worked_score(svm, svm.X[spare])} and y = {signed(svm.y[spare])}, "
                f"so y·f(x) = {functional}. "
                f"The geometric margin is y·f(x) ÷ ‖w‖ = {functional} ÷ √({squared}) ≈ {geometric:.4g}.",
                "Since y·f(x) > 1, this point's constraint is not active. Removing it changes nothing.",
            ],
            "What changes if this point is removed and the classifier is trained again?",
        ),
        Part(
            f"Compute the score of the new point z = {vector(new)}.",
            [Answer("score", "f(z)", svm.score(new))],
            [f"{worked_score(svm, new)}. Its sign gives the class: {'+1' if svm.score(new) > 0 else '-1'}."],
            lines=1,
        ),
    ]
    story = "A linear classifier predicts the sign of f(x) = w·x + b. Find the one with the largest margin."
    rows = [[row + 1, vector(x), signed(y)] for row, (x, y) in enumerate(zip(svm.X, svm.y))]
    exhibits = (plane(svm, given=False), Table(["no.", "x", "y"], rows))
    return Problem("The maximum margin", story, exhibits, parts, vars(svm) | {"new": new, "spare": spare})


def _solve(svm: SolvedSVM) -> list[str]:
    (first, second, third), (w1, w2), names = svm.edge, svm.w, ["w₁", "w₂", "b"]
    along, across = minus(svm.X[second], svm.X[first]), minus(svm.X[third], svm.X[first])
    slope, rise = w2 / w1, svm.y[third] - svm.y[first]
    return [
        ";  ".join(f"({row + 1}) {linear([*svm.X[row], 1], names)} = {svm.y[row]}" for row in svm.edge),
        f"Subtract ({first + 1}) from ({second + 1}): {linear(along, names)} = 0, "
        f"so w₂ = {linear([slope], names)}.",
        f"Subtract ({first + 1}) from ({third + 1}): {linear(across, names)} = {rise}. With that w₂, "
        f"it becomes "
        f"{linear([dot(across, [1, slope])], names)} = {rise}. So w = {vector(svm.w)}.",
        f"From ({first + 1}): b = {svm.y[first]} - ({products(svm.X[first], svm.w)}) = {svm.b}.",
    ]


def slack(rng: Random) -> Problem:
    """Slack, the objective and the three kinds of point, at a soft margin's optimum."""
    C = Fraction(rng.choice((1, 2, 3, 4, 5, 6, 8, 10, 12, 16)), 4)
    svm = draw_svm(rng, outside=2, C=C)
    # ξ = max(0, 1 − y·f(x))
    xi = [max(Fraction(0), 1 - y * svm.score(x)) for x, y in zip(svm.X, svm.y)]
    inside, wrong = sorted((row for row, value in enumerate(xi) if value), key=xi.__getitem__)
    squared = dot(svm.w, svm.w)
    objective = squared / 2 + C * sum(xi)
    asked = sorted((rng.choice((inside, wrong)), svm.alpha.index(Fraction(0))))
    beyond = listed(row + 1 for row, alpha in enumerate(svm.alpha) if not alpha)
    parts = [
        Part(
            "Compute each point's slack ξ. What is their sum?",
            [Answer("slack", "Σξ", sum(xi))],
            ["ξ = max(0, 1 - y·f(x)), which is 0 wherever y·f(x) ≥ 1. That leaves two points:"]
            + [
                f"{worked_score(svm, svm.X[row])} and y = {signed(svm.y[row])}, so "
                f"{indexed('ξ', row)} = 1 - {factor(1 - xi[row])} = {xi[row]}."
                for row in sorted((inside, wrong))
            ],
        ),
        Part(
            "One point is misclassified. Give its number.",
            [Answer("misclassified", "point", wrong + 1)],
            [
                f"Point {wrong + 1}, because ξ > 1 means y·f(x) < 0. Point {inside + 1} has 0 < ξ < 1: "
                "it is inside the margin, but on the correct side of the boundary."
            ],
            "How can you tell from ξ alone?",
            lines=1,
        ),
        Part(
            "Compute the objective, ½‖w‖² + C Σξ.",
            [Answer("objective", "objective", objective)],
            [
                f"{squared_length(svm)}, and Σξ = {total(filter(None, xi))} = {sum(xi)}.",
                f"The objective is 1/2 × {squared} + {C} × {sum(xi)} = {objective}.",
                "A smaller C makes violations cheaper, "
                "so the margin's width and Σξ both grow or stay the same.",
            ],
            "How can the margin's width and Σξ change if the SVM is trained with a smaller C?",
            lines=4,
        ),
        Part(
            f"Use the KKT conditions to find the Lagrange multipliers of points {asked[0] + 1} and "
            f"{asked[1] + 1}.",
            [Answer(f"alpha_{k}", f"{k} α", svm.alpha[row]) for k, row in zip(("first", "second"), asked)],
            [
                f"Points {beyond} have y·f(x) > 1, so α = 0.",
                f"Points {listed(sorted((inside + 1, wrong + 1)))} have ξ > 0, so α = C = {C}.",
                f"Points {listed(sorted(row + 1 for row in svm.edge))} have y·f(x) = 1, which tells us only "
                "that 0 ≤ α ≤ C. (Solving the dual gives "
                f"{listed(svm.alpha[row] for row in sorted(svm.edge))}.)",
            ],
            "What do the conditions say about the points on the edges of the margin?",
            lines=3,
        ),
    ]
    story = (
        f"A soft-margin SVM with C = {C} has learned f(x) = {svm.formula} from these points. "
        "The solid line is f(x) = 0, and the dashed ones are f(x) = ±1."
    )
    exhibits = (plane(svm, given=True), score_table(svm, **{"ξ": xi}))
    return Problem("Slack", story, exhibits, parts, vars(svm) | {"C": C, "asked": asked})
