"""Lesson 02: multipliers, the dual objective, and a classifier made of dot products."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Matrix, Vector

if TYPE_CHECKING:
    from sklearn.svm import SVC

Value(
    __name__,
    "multiplier_by_hand",
    title="A multiplier by hand",
    kind="by hand",
    expected={"alpha": Fraction(3, 4), "u": Fraction(3, 2)},
    hints=[
        r"The slack is $2u - 3$, so $L = \frac{1}{2}u^2 - \alpha\,(2u - 3)$. Set its derivative in $u$ to 0.",
        r"That gives $u = 2\alpha$. Substitute it into $L$ to get $D(\alpha)$, and maximise that.",
    ],
    why=r"The maximum of the dual is $D = 9/8$, which equals $\frac{1}{2}u^2$ at the solution $u = 3/2$.",
    working=r"$L = \frac{1}{2}u^2 - \alpha\,(2u - 3)$ has its minimum where $u - 2\alpha = 0$. There "
    r"$D = 2\alpha^2 - 4\alpha^2 + 3\alpha = 3\alpha - 2\alpha^2$, whose derivative $3 - 4\alpha$ is 0 at "
    r"$\alpha = 3/4$. Then $u = 2\alpha = 3/2$.",
    mistakes=[
        ({"alpha": Fraction(3, 2), "u": Fraction(3, 4)}, r"The two are swapped: $u = 2\alpha$."),
        (
            {"alpha": Fraction(3, 2)},
            r"That is the multiplier for the slack $u - 3/2$. Use $2u - 3$, whose derivative is 2.",
        ),
        ({"alpha": Fraction(-3, 4)}, r"A multiplier is never negative. *Subtract* $\alpha$ times the slack."),
        ({"alpha": Fraction(9, 8)}, r"That is the maximum value of $D$. Give the $\alpha$ that reaches it."),
        ({"u": 0}, r"$u = 0$ minimises the objective, but it violates the constraint $2u \ge 3$."),
        ({"alpha": 0}, r"With $\alpha = 0$ the minimum is $u = 0$, which is not feasible. Maximise $D$."),
        ({"u": Fraction(9, 8)}, "That is the optimal value of the objective. Give the $u$ that reaches it."),
    ],
)


def weights_from_alpha(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    return (alpha * y) @ X


def feasible_multipliers(rng: np.random.Generator) -> Iterator[tuple[Vector, Matrix, Vector]]:
    """Multipliers, points and labels with Σαy = 0, optimal or not."""
    yield np.array([0.25, 0.25]), np.array([[1.0, 0.0], [3.0, 2.0]]), np.array([-1, 1])
    for features, coefficients in [
        (1, [0.7, -0.2, -0.5]),
        (2, [-1.5, 0.0, 0.4, 1.1]),
        (5, [-0.3, 0.0, 1.2, -0.8, -0.1]),
        (3, [0.6, -2.0, 0.0, 0.1, 1.8, -0.5, 0.0]),
    ]:
        c = np.array(coefficients)
        y = np.where(c == 0, rng.choice([-1, 1], size=len(c)), np.sign(c)).astype(int)
        yield np.abs(c), rng.normal(size=(len(c), features)).round(1), y


Function(
    __name__,
    "weights_from_alpha",
    title="The weights from the multipliers",
    solution=weights_from_alpha,
    cases=feasible_multipliers,
    hints=[
        "`alpha * y` gives one number for each row of `X`.",
        "For a vector `c`, `c @ X` multiplies each row of `X` by its number, and adds the rows up.",
    ],
    why="The points of class +1 are added to $w$, and the points of class −1 are subtracted.",
    working=r"Multiply row $i$ by $\alpha_i y_i$ and add up the rows. One matrix product does both.",
    mistakes=[
        (lambda alpha, X, y: alpha @ X, r"The labels are missing: row $i$ counts $\alpha_i y_i$ times."),
        (lambda alpha, X, y: y @ X, r"The multipliers are missing: row $i$ counts $\alpha_i y_i$ times."),
        (lambda alpha, X, y: -(alpha * y) @ X, "The sign is reversed: $w$ points towards class +1."),
        (
            lambda alpha, X, y: np.sum((alpha * y) @ X),
            "You added up the columns too. $w$ has one entry for each feature: sum with `axis=0`.",
        ),
        (
            lambda alpha, X, y: alpha * y * X,
            "`*` lines a vector up with the *columns* of `X`, and adds nothing up. Use `@`.",
        ),
        (
            lambda alpha, X, y: np.sum(alpha * y * X, axis=0),
            "`*` lines a vector up with the *columns* of `X`, but `alpha * y` has one number for each *row*. "
            "Make it a column with `[:, None]`, or use `@`.",
        ),
        (
            lambda alpha, X, y: weights_from_alpha(alpha, X, y) / len(y),
            "You took the mean of the rows. The formula has their sum.",
        ),
    ],
)


def dual_objective(alpha: Vector, y: Vector, K: Matrix) -> float:
    c = alpha * y
    return float(alpha.sum() - c @ K @ c / 2)


Function(
    __name__,
    "dual_objective",
    title="The dual objective",
    solution=dual_objective,
    cases=lambda rng: ((alpha, y, X @ X.T) for alpha, X, y in feasible_multipliers(rng)),
    hints=[
        r"With `c = alpha * y`, the double sum is $\sum_i \sum_j c_i K_{ij} c_j$.",
        "That is `c @ K @ c`. Subtract half of it from the sum of `alpha`.",
    ],
    why="Your function needs only `K`, and not the points. Training an SVM means maximising it.",
    working=r"With $c_i = \alpha_i y_i$ the double sum is `c @ K @ c`. The first sum has no labels in it.",
    mistakes=[
        (
            lambda alpha, y, K: alpha.sum() - alpha @ K @ alpha / 2,
            "The labels are missing from the double sum. Use `alpha * y` on both sides of `K`.",
        ),
        (
            lambda alpha, y, K: 2 * dual_objective(alpha, y, K) - alpha.sum(),
            r"The $\frac{1}{2}$ before the double sum is missing.",
        ),
        (
            lambda alpha, y, K: dual_objective(alpha, y, K) - alpha.sum(),
            r"The first term is $\sum_i \alpha_i$, with no labels. With them it would always be 0.",
        ),
        (
            lambda alpha, y, K: -dual_objective(alpha, y, K),
            "This is $-D$, which is what we give to a minimiser. Return $D$ itself.",
        ),
        (
            lambda alpha, y, K: alpha.sum() - alpha**2 @ np.diag(K) / 2,
            "You kept only the terms with $i = j$. The double sum runs over every pair.",
        ),
        (
            lambda alpha, y, K: alpha.sum() - np.sum((alpha * y) ** 2 * K) / 2,
            "`c * K * c` multiplies each column by its $c_j$ twice, and no row by its $c_i$. Use `@`.",
        ),
    ],
)

Value(
    __name__,
    "largest_multiplier",
    title="The largest multiplier",
    kind="predict",
    expected=6,
    hints=[
        "Only points on an edge of the margin can have a multiplier above 0. Which class is each of them in?",
        r"$\sum_i \alpha_i y_i = 0$: the multipliers of the two classes have the same total.",
    ],
    why="It is the only support vector of its class, so its multiplier is the sum of the other two.",
    working=r"Only no. 2, 5 and 6 are on an edge. No. 2 and 5 are of class −1 and no. 6 of class +1, so "
    r"$\sum_i \alpha_i y_i = 0$ says that $\alpha_6 = \alpha_2 + \alpha_5$.",
    mistakes=[
        (2, "No. 2 is on an edge, but it shares the total of its class with another point."),
        (5, "No. 5 is on an edge, but it shares the total of its class. (Count from 1, as the pictures do.)"),
        (4, "No. 4 is the farthest from the margin. Its constraint is not active, so its multiplier is 0."),
        *[
            (number, f"No. {number} is not on an edge, so by complementary slackness its multiplier is 0.")
            for number in (1, 3, 7, 8, 9, 10)
        ],
        (Fraction(4, 9), "That is the multiplier itself. Give the number of its point, from 1 to 10."),
    ],
)


def dual_scores(alpha: Vector, y: Vector, b: float, K_new: Matrix) -> Vector:
    return K_new @ (alpha * y) + b


def _new_points(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, float, Matrix]]:
    for (alpha, X, y), count in zip(feasible_multipliers(rng), (3, 1, 4, 2, 6)):
        yield alpha, y, count - 3.5, rng.integers(-3, 4, size=(count, X.shape[1])) @ X.T


Function(
    __name__,
    "dual_scores",
    title="Scores from dot products",
    solution=dual_scores,
    cases=_new_points,
    hints=[
        r"One row of `K_new` holds $x_i \cdot x$ for every training point $i$, and one new point $x$.",
        "`K_new @ c` multiplies each row by the vector `c` and adds it up. What is `c` here?",
    ],
    why="Prediction needs nothing else. The same function works for the curved boundaries of lesson 04.",
    working=r"Multiply column $i$ of `K_new` by $\alpha_i y_i$, add up each row, and add $b$ once.",
    mistakes=[
        (lambda alpha, y, b, K_new: K_new @ (alpha * y), "The intercept `b` is missing."),
        (
            lambda alpha, y, b, K_new: K_new @ alpha + b,
            "The labels are missing: the term of a point of class −1 must be subtracted.",
        ),
        (
            lambda alpha, y, b, K_new: (alpha * y) @ K_new + b,
            "The product is in the wrong order: the training points are the *columns* of `K_new`.",
        ),
        (
            lambda alpha, y, b, K_new: np.sign(dual_scores(alpha, y, b, K_new)),
            "These are the predictions. Return the scores, before the sign is taken.",
        ),
        (
            lambda alpha, y, b, K_new: dual_scores(alpha, y, len(y) * b, K_new),
            "`b` stands outside the sum: add it once, not once for each training point.",
        ),
    ],
)


def intercept_from_alpha(alpha: Vector, y: Vector, K: Matrix) -> float:
    wanted = y - dual_scores(alpha, y, 0, K)
    return float(np.mean(wanted[alpha > 1e-8]))


def solved_problem(
    rng: np.random.Generator, points: list[tuple[int, float, float]], b: float
) -> tuple[Vector, Vector, Matrix]:
    """Optimal multipliers, labels and a Gram matrix, built backwards from each point's (y, α, y f(x)).

    With w along the first axis, ‖w‖² = Σ α y f(x) fixes each first feature. The second must add nothing to w.
    """
    y, alpha, margins = np.array(points).T
    first = (y * margins - b) / np.sqrt(alpha @ margins)
    second, c = rng.integers(-3, 4, size=len(y)).astype(float), alpha * y
    second[alpha.argmax()] -= c @ second / c[alpha.argmax()]
    return alpha, y.astype(int), np.outer(first, first) + np.outer(second, second)


def _solved(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, Matrix]]:
    """Hard margins. Mostly, one class has more support vectors, and their multipliers are unequal."""
    yield solved_problem(rng, [(-1, 0, 4), (-1, 0.5, 1), (1, 0.5, 1), (1, 0, 2)], b=-3)
    yield solved_problem(rng, [(1, 0, 3), (-1, 0.1, 1), (1, 0.5, 1), (-1, 0.4, 1)], b=2)
    yield solved_problem(rng, [(1, 0.25, 1), (1, 1, 1), (-1, 0, 6), (-1, 2, 1), (1, 0.75, 1)], b=-0.5)
    yield solved_problem(rng, [(-1, 0, 2), (1, 0, 5), (1, 0.002, 1), (-1, 0.0005, 1), (-1, 0.0015, 1)], b=4)
    # A solver leaves rounding errors where a multiplier should be 0.
    yield solved_problem(rng, [(1, 1e-12, 7), (-1, 0.125, 1), (-1, 1e-12, 2), (1, 0.125, 1)], b=1.5)


Function(
    __name__,
    "intercept_from_alpha",
    title="The intercept from the multipliers",
    solution=intercept_from_alpha,
    cases=_solved,
    builds_on=["dual_scores"],
    hints=[
        r"`dual_scores(alpha, y, 0, K)` gives $w \cdot x_i$ for every training point.",
        "Subtract those from `y`, keep the entries where `alpha > 1e-8`, and average them.",
    ],
    why=r"Given the optimal $\alpha$, your functions now make a whole classifier.",
    working=r"With $b = 0$ the scores are $w \cdot x_i$. Each support vector needs $b = y_i - w \cdot x_i$, "
    "and averaging over them reduces rounding errors.",
    mistakes=[
        (
            lambda alpha, y, K: np.mean(y - dual_scores(alpha, y, 0, K)),
            r"You averaged over all points. Only those with $\alpha_i > 0$ are known to have $f(x_i) = y_i$.",
        ),
        (
            lambda alpha, y, K: -intercept_from_alpha(alpha, y, K),
            r"The sign is reversed: $b = y_s - w \cdot x_s$.",
        ),
        (
            lambda alpha, y, K: np.mean(1 - dual_scores(alpha, y, 0, K)[alpha > 1e-8]),
            "A support vector of class −1 scores −1. Subtract from its label, not from 1.",
        ),
        (
            lambda alpha, y, K: 1 - dual_scores(alpha, y, 0, K)[alpha > 1e-8][0],
            "The support vector that you picked is of class −1. Subtract from its label, not from 1.",
        ),
        (
            lambda alpha, y, K: -np.mean(dual_scores(alpha, y, 0, K)[alpha > 1e-8]),
            r"The labels are missing: $b = y_s - w \cdot x_s$. They cancel only when both classes "
            "have the same number of support vectors.",
        ),
        (
            lambda alpha, y, K: np.mean((y - dual_scores(alpha, y, 0, K))[alpha > 0]),
            "A multiplier such as `1e-12` is a rounding error, and not a support vector. Use `alpha > 1e-8`.",
        ),
        (
            lambda alpha, y, K: y[0] - dual_scores(alpha, y, 0, K)[0],
            "The first point need not be a support vector. Choose by `alpha`.",
        ),
        (
            lambda alpha, y, K: (y - dual_scores(alpha, y, 0, K))[alpha > 1e-8],
            "Each of these is $b$. Return one number: their mean.",
        ),
    ],
)

Value(
    __name__,
    "support_vector_claim",
    title="What a multiplier tells you",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Test each sentence on the four corners of the square.",
        "Let only the top pair have multipliers above 0, and delete one of those two. "
        r"Is another $\alpha$ still optimal?",
    ],
    why=r"It *can* move the boundary. But if $\alpha$ is not unique, other points may replace it.",
    working=r"In the square, let the top pair have $\alpha = 1/2$ and delete one of them. "
    "The bottom pair with "
    r"$\alpha = 1/2$ still meets every KKT condition, with the same $w$ and $b$. So (c) is false.",
    mistakes=[
        ("a", r"That is complementary slackness: with $\alpha_i > 0$, the constraint must be active."),
        (
            "b",
            "(b) holds: the point is in none of the sums, so the KKT conditions are still met without it.",
        ),
        ("d", "That can happen: move the slider to either end, and look at the pair with no arrows."),
    ],
)


def multipliers(svc: "SVC", n: int) -> Vector:
    alpha = np.zeros(n)
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    return alpha


def _fitted_models(rng: np.random.Generator) -> Iterator[tuple["SVC", int]]:
    from sklearn.svm import SVC

    yield SVC(kernel="linear", C=1e10).fit([[0, 0], [1, 0], [3, 2]], [-1, -1, 1]), 3
    # The classes are mixed, so `support_` is not in increasing order.
    yield SVC(kernel="linear", C=1e10).fit([[2, 0], [4, 4], [0, 0], [0, 1]], [1, 1, -1, 1]), 4
    for n in (7, 10):
        y = np.resize([1, -1, -1], n)
        yield SVC(kernel="linear", C=5).fit(rng.normal(size=(n, 3)) + y[:, None], y), n


def _scattered(values: Vector, rows: Indices, n: int) -> Vector:
    return np.bincount(rows, weights=values, minlength=n).astype(float)


Function(
    __name__,
    "multipliers_from_svc",
    title="The multipliers from scikit-learn",
    needs="scikit-learn",
    solution=multipliers,
    cases=_fitted_models,
    hints=[
        "Start with `np.zeros(n)`. The rows to fill in are `svc.support_`.",
        r"`svc.dual_coef_[0]` holds $\alpha_i y_i$ for those rows. Take the absolute values.",
    ],
    why="This array is what our library calls `alpha_`, so your other functions can now use it.",
    working=r"A point that is not a support vector has $\alpha_i = 0$. For the rows in `support_`, "
    r"$\alpha_i$ is the absolute value of the dual coefficient $\alpha_i y_i$.",
    mistakes=[
        (
            lambda svc, n: _scattered(svc.dual_coef_[0], svc.support_, n),
            r"These are the dual coefficients $\alpha_i y_i$. A multiplier is never negative.",
        ),
        (
            lambda svc, n: np.abs(svc.dual_coef_[0]),
            "These belong to the support vectors only. Every other row needs a 0.",
        ),
        (
            lambda svc, n: _scattered(np.abs(svc.dual_coef_[0]), np.sort(svc.support_), n),
            "The values are in the wrong rows. `dual_coef_` follows the order of `support_`, unsorted.",
        ),
        (
            lambda svc, n: multipliers(svc, n).astype(int),
            "Your array holds whole numbers only, so it cuts off the decimals. Start with `np.zeros(n)`.",
        ),
    ],
)
