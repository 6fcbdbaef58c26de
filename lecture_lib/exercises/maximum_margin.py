"""Lesson 01: scores, distances, margins and support vectors."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Matrix, Vector

if TYPE_CHECKING:
    from sklearn.svm import SVC

Value(
    __name__,
    "pick_a_line",
    title="Pick a line",
    kind="predict",
    expected="b",
    hints=[
        "Imagine that each point was measured a little wrongly. Which line would be crossed first?",
        "For each line, find the one point that comes closest to it.",
    ],
    why="B keeps well away from both classes, so a new point that lands near an old one stays on its side.",
    working="A passes close to no. 5, and C close to no. 2. B's nearest "
    "points are farther from it than either.",
    mistakes=[
        (
            "a",
            "A passes close to no. 5. A circle measured a little to the right of it would be misclassified.",
        ),
        ("c", "C passes close to no. 2. A circle measured a little below it would be misclassified."),
    ],
)

Value(
    __name__,
    "distance_by_hand",
    title="A signed distance",
    kind="by hand",
    expected={"score": -15, "distance": -3},
    hints=[r"The score is $3x_1 + 4x_2 - 10$.", r"Divide the score by $\|w\| = \sqrt{3^2 + 4^2}$."],
    why="The point is 3 units from the line, on the side that $w$ points away from.",
    working=r"$f(x) = 3 \cdot 1 + 4 \cdot (-2) - 10 = -15$ and $\|w\| = 5$, so $d = -15/5 = -3$.",
    mistakes=[
        ({"score": -5}, "That is $w \\cdot x$ alone; the score also adds $b = -10$."),
        (
            {"score": 15, "distance": 3},
            "Both sizes are right, but the score is negative here, and a signed distance keeps its sign.",
        ),
        ({"score": 1}, "The second feature is $-2$, so its term is $4 \\cdot (-2) = -8$."),
        ({"distance": 3}, "The size is right, but a *signed* distance keeps the sign of the score."),
        ({"distance": Fraction(-3, 5)}, r"You divided by $\|w\|^2 = 25$. Take the square root first."),
        ({"distance": Fraction(-15, 7)}, r"The length of $w$ is $\sqrt{3^2 + 4^2}$, not $3 + 4$."),
        ({"distance": -15}, r"That is the score. It becomes a distance once divided by $\|w\|$."),
        ({"distance": -15 / 125**0.5}, r"The intercept $b$ is not part of $\|w\|$."),
        ({"distance": -15 / 5**0.5}, "You divided by the length of the point $x$. Use the length of $w$."),
    ],
)


def clearance(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    scores = X @ w + b
    return float(np.min(y * scores) / np.linalg.norm(w))


def _lines(rng: np.random.Generator) -> Iterator[tuple[Vector, float, Matrix, Vector]]:
    yield np.array([3.0, 4.0]), -10.0, np.array([[5.0, 5.0], [0.0, 0.0]]), np.array([1, -1])
    yield np.array([2.0]), 1.0, np.array([[1.0], [2.0], [-3.0]]), np.array([-1, 1, -1])
    for features in (2, 3, 5):
        w, b, X = rng.normal(size=features).round(1), 0.55, rng.normal(size=(6, features)).round(1)
        yield w, b, X, np.where(X @ w + b > 0, 1, -1)
    # Several mistakes of unequal size, the worst in either class; then a tie, and a point on the line.
    w, X = np.array([3.0, -4.0]), np.array([[1.0, 1.0], [4.0, -1.0], [0.0, 2.0], [3.0, 1.0], [-2.0, 3.0]])
    yield w, 2.0, X, np.array([1, -1, -1, -1, -1])
    yield w, -2.0, X, np.array([-1, 1, 1, -1, 1])
    yield w, -2.0, X, np.array([-1, 1, -1, 1, -1])
    yield w, 1.0, X, np.array([1, 1, -1, 1, -1])


Function(
    __name__,
    "clearance",
    title="The geometric margin of a line",
    solution=clearance,
    cases=_lines,
    hints=[
        "`X @ w + b` gives every row's score at once.",
        "Multiply the scores by `y`, take `np.min`, and divide by `np.linalg.norm(w)`.",
    ],
    why="This one number is what a support vector machine makes as large as it can.",
    working=r"Score every point, multiply by its label so that the correct side counts as positive, take the "
    r"smallest, and divide by $\|w\|$ to get a distance.",
    mistakes=[
        (
            lambda w, b, X, y: np.min(y * (X @ w + b)),
            r"This is the *functional* margin, which grows when $w$ and $b$ are scaled. Divide by $\|w\|$.",
        ),
        (
            lambda w, b, X, y: np.min(np.abs(X @ w + b)) / np.linalg.norm(w),
            "An absolute value hides a point on the wrong side. Multiply by `y` instead.",
        ),
        (
            lambda w, b, X, y: min(y * (X @ w + b), key=abs) / np.linalg.norm(w),
            "This is the signed distance of the *nearest* point. A point far on the wrong side is worse: "
            "take the smallest signed distance.",
        ),
        (
            lambda w, b, X, y: np.min(X @ w + b) / np.linalg.norm(w),
            "The labels are missing: a point of class −1 is classified correctly when its score is negative.",
        ),
        (
            lambda w, b, X, y: clearance(w, b, X, y) / np.linalg.norm(w),
            r"You divided by $\|w\|^2$; a distance needs $\|w\|$.",
        ),
        (lambda w, b, X, y: 2 * clearance(w, b, X, y), "This is the whole width. Leave out the 2."),
        (
            lambda w, b, X, y: y * (X @ w + b) / np.linalg.norm(w),
            "These are the distances of all the points. Return the smallest.",
        ),
        (
            lambda w, b, X, y: np.min(y * (X @ w) + b) / np.linalg.norm(w),
            "The label multiplies the whole score, including `b`. Check your brackets.",
        ),
    ],
)

Value(
    __name__,
    "margin_width",
    title="The width of the margin",
    kind="by hand",
    expected=Fraction(2, 5),
    hints=[
        r"How far is the line $f = 1$ from the line $f = 0$?",
        r"The margin has two halves, each $1/\|w\|$ wide.",
    ],
    why=r"Each edge is $1/\|w\| = 1/5$ from the boundary. The intercept has no effect on the width.",
    working=r"$\|w\| = \sqrt{4^2 + (-3)^2} = 5$, so the margin is $2/\|w\| = 2/5$.",
    mistakes=[
        (Fraction(1, 5), "This is the distance to one side; the margin is twice that."),
        (Fraction(2, 25), r"You divided by $\|w\|^2$. The margin is $2/\|w\|$."),
        (Fraction(2, 7), r"The length of $w$ is $\sqrt{4^2 + 3^2}$, not $4 + 3$."),
        (
            Fraction(25, 2),
            r"That is the objective, half of $\|w\|^2$. The margin is $2/\|w\|$.",
        ),
        (2 / 29**0.5, r"The intercept $b$ is not part of $\|w\|$."),
        (2 / 7**0.5, "The square of $-3$ is $+9$, so the sum of the squares is 25."),
    ],
)

Value(
    __name__,
    "which_removals_matter",
    title="Which points fix the line?",
    kind="predict",
    expected={2, 5, 6},
    hints=[
        "The margin is as wide as the points allow. Which points stop it from growing?",
        r"Look for $y\,f(x) = 1$ in the table.",
    ],
    why="Only these three lie on an edge of the margin. The constraints of the other seven are not active.",
    working=r"A constraint with $y_i f(x_i) > 1$ is not what stops $\|w\|$ from shrinking, so dropping it "
    "changes nothing. That leaves no. 2, 5 and 6, and here the margin widens without any one of them.",
    mistakes=[
        ({1, 4, 5}, "Those are NumPy's row numbers, from 0. The pictures count from 1."),
        (
            {2, 5, 6, 8, 9},
            r"No. 8 and 9 are the next nearest, but at $y\,f = 5/3$ they are not on an edge.",
        ),
        (
            set(range(1, 11)),
            "All ten matter to a method that averages. The margin depends only on its edges.",
        ),
        ({2, 6}, "No. 5 is on an edge too. Without it the line can turn, and the margin widens."),
        ({2, 5}, "No. 6 is on the other edge. Without it the margin can widen."),
        ({5, 6}, "No. 2 is on an edge too. Without it the line can turn, and the margin widens."),
        ({1, 3, 4, 7, 8, 9, 10}, "Those are the points that do *not* matter. List the others."),
    ],
)

Value(
    __name__,
    "primal_size_claim",
    title="Too many features for the primal?",
    kind="spot the mistake",
    expected="b",
    hints=[
        "Is the difficulty in the problem, or in the program that was asked to solve it?",
        "What did SciPy's solver know about our problem's special shape?",
    ],
    why="The limit belongs to general-purpose solvers. Programs written for this one problem handle millions "
    "of features.",
    working="The primal has one unknown for each feature, plus $b$. A general solver keeps a square matrix "
    "of that size and slows down badly; a dedicated one never forms it.",
    mistakes=[
        ("a", "(a) holds: one weight for each feature, and the intercept."),
        ("c", "(c) holds: the primal needs the coordinates of $w$ and of every point."),
    ],
)


def heights(svc: "SVC", x1: Vector, level: float) -> Vector:
    (w1, w2), b = svc.coef_[0], svc.intercept_[0]
    return (level - w1 * x1 - b) / w2


def _fitted_lines(rng: np.random.Generator) -> Iterator[tuple["SVC", Vector, float]]:
    from sklearn.svm import SVC

    yield SVC(kernel="linear", C=1e10).fit([[0, 0], [2, 4]], [-1, 1]), np.array([0.0, 2.0]), 1
    for level in (-1, 0, 0.5):
        X = rng.normal(size=(7, 2)) + [3, -1]
        yield SVC(kernel="linear").fit(X, [-1, 1, 1, -1, 1, -1, 1]), rng.normal(size=3).round(1), level


Function(
    __name__,
    "margin_edges",
    title="Draw the edges of the margin",
    needs="scikit-learn",
    solution=heights,
    cases=_fitted_lines,
    hints=[
        "The weights are `svc.coef_[0]`, and the intercept is `svc.intercept_[0]`.",
        r"Solve $w_1 x_1 + w_2 x_2 + b = \text{level}$ for $x_2$.",
    ],
    why="The boundary and both edges are parallel, because `level` changes only the constant term.",
    working=r"Subtract $w_1 x_1 + b$ from both sides of $w_1 x_1 + w_2 x_2 + b = \text{level}$, and divide "
    "by $w_2$.",
    mistakes=[
        (lambda svc, x1, level: heights(svc, x1, 0), "This is the boundary itself: `level` is not used."),
        (lambda svc, x1, level: heights(svc, x1, -level), "This is the opposite edge: check the signs."),
        (
            lambda svc, x1, level: heights(svc, x1, 0) + level,
            "`level` is a score and not a height, so it must be divided by $w_2$ too.",
        ),
        (
            lambda svc, x1, level: heights(svc, x1, level + 2 * svc.intercept_[0]),
            "The intercept changes its sign when you move it to the other side of the equation.",
        ),
    ],
)
