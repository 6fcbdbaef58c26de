"""Lesson 03: slack, the penalty C, and the three kinds of point."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.dual import dual_scores, feasible_multipliers, intercept_from_alpha, solved_problem
from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Mask, Matrix, Vector

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline


def slacks(scores: Vector, y: Vector) -> Vector:
    return np.maximum(0, 1 - y * scores)


def _scored(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector]]:
    yield np.array([3.0, 0.25, -0.5]), np.array([1, 1, 1])
    yield np.array([-2.0, -1.0, 0.0, 1.5]), np.array([-1, -1, -1, -1])
    yield np.array([1.0, 0.0, -4.0, -1.0, 1.0]), np.array([1, 1, 1, -1, -1])
    for count in (1, 5, 8):
        yield rng.normal(scale=1.5, size=count).round(1), rng.choice([-1, 1], size=count)


Function(
    __name__,
    "slacks",
    title="The slack of each point",
    solution=slacks,
    cases=_scored,
    hints=[
        "`1 - y * scores` is the slack that each point needs, except that it is negative beyond the edge.",
        "`np.maximum(0, v)` replaces the negative entries of `v` by 0.",
    ],
    why="A point beyond its own edge needs no slack, however far beyond it is.",
    working=r"Multiply each score by its label, subtract that from 1, and replace negative values by 0.",
    mistakes=[
        (
            lambda scores, y: 1 - y * scores,
            "Slack is never negative: a point beyond its edge has the slack 0.",
        ),
        (
            lambda scores, y: np.maximum(0, -y * scores),
            r"This measures from the boundary. Slack is measured from the edge of the margin, $y\,f = 1$.",
        ),
        (
            lambda scores, y: np.maximum(0, 1 - scores),
            "The labels are missing: a point of class −1 needs a score of −1 or less.",
        ),
        (
            lambda scores, y: np.abs(1 - y * scores),
            "An absolute value gives slack to points beyond their own edge. Give those 0.",
        ),
        (
            lambda scores, y: np.where(y * scores < 0, 1 - y * scores, 0),
            "A point inside the margin needs slack too, even on its own side of the boundary.",
        ),
        (lambda scores, y: slacks(scores, y).sum(), "That is the total. Return one slack for each point."),
        (
            lambda scores, y: np.max(1 - y * scores),
            "`np.max` picks one entry. `np.maximum` compares entry by entry.",
        ),
        (
            lambda scores, y: max(0, 1 - y * scores),
            "Python's `max` cannot compare a number with a whole array. Use `np.maximum`.",
        ),
        (
            lambda scores, y: np.maximum(0, 1 - np.abs(scores)),
            "The size of a score does not say whether its side is correct. Multiply it by the label.",
        ),
        (
            lambda scores, y: np.clip(1 - y * scores, 0, 1),
            "Slack has no upper limit: it is above 1 for a misclassified point.",
        ),
    ],
)

Value(
    __name__,
    "slack_claim",
    title="Counting mistakes by slack",
    kind="spot the mistake",
    expected="a",
    hints=[
        "Look at the three new points in the picture. Which have slack, and which are misclassified?",
        r"What is the slack of a point with $y\,f(x) = 0.5$? Is it on the wrong side?",
    ],
    why=r"A point inside the margin, but on its own side, has $0 < \xi < 1$ and is classified correctly.",
    working=r"Slack starts at $y\,f = 1$, and mistakes start at $y\,f = 0$. "
    "So of the 12 points with slack, only "
    r"those with $\xi \ge 1$ can be mistakes.",
    mistakes=[
        ("b", r"(b) holds: $\xi = 0$ means $y\,f(x) \ge 1$."),
        ("c", "(c) holds: each mistake has a slack of at least 1, so 8 mistakes would need a total of 8."),
    ],
)

Value(
    __name__,
    "cheaper_slack",
    title="A smaller penalty",
    kind="predict",
    expected={"band": "wider", "support_vectors": "more"},
    hints=[
        r"With a small $C$, the first term of the objective, $\frac{1}{2}\|w\|^2$, matters more.",
        r"The margin is $2/\|w\|$. What happens to the number of points inside it?",
    ],
    why="A small penalty gives a short $w$ and so a wide margin, which contains more points.",
    working=r"With a small $C$, the objective is lower with a shorter $w$ and more slack. The margin "
    r"$2/\|w\|$ grows, and every point inside it is a support vector.",
    mistakes=[
        (
            {"band": "narrower"},
            "$C$ is the penalty for slack, not the amount allowed. A small penalty means more slack.",
        ),
        (
            {"support_vectors": "fewer"},
            "Every point inside the margin is a support vector. How many points will be inside it?",
        ),
    ],
)

Value(
    __name__,
    "multiplier_claim",
    title="Which points have a multiplier?",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Check each sentence against the table for $C = 0.4$.",
        r"No. 6 has the largest $\alpha$. Where does it lie?",
    ],
    why=r"That is true of the hard margin only. Here every margin violation has $\alpha = C$, "
    "the largest possible value.",
    working=r"At $C = 0.4$, no. 6 has $y\,f = 0.8$, so it is not on an edge, but $\alpha_6 = 0.4$. "
    "The reverse "
    r"is false too: a point exactly on an edge may have $\alpha = 0$, as in lesson 02's square.",
    mistakes=[
        ("a", r"(a) holds: the constraint is not active, so complementary slackness gives $\alpha_i = 0$."),
        ("b", r"(b) holds: a misclassified point has $\xi_i > 0$, so $\mu_i = 0$ and $\alpha_i = C$."),
        ("d", r"(d) holds: $\alpha_i > 0$ gives $y\,f \le 1$, and $\alpha_i < C$ gives $y\,f \ge 1$."),
    ],
)


def primal_objective(alpha: Vector, y: Vector, b: float, K: Matrix, C: float) -> float:
    c = alpha * y
    return float(c @ K @ c / 2 + C * slacks(dual_scores(alpha, y, b, K), y).sum())


def _any_classifiers(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, float, Matrix, float]]:
    for (alpha, X, y), C in zip(feasible_multipliers(rng), (2.0, 3.0, 5.0, 2.5, 10.0)):
        yield alpha, y, (C - 4) / 4, X @ X.T, C


Function(
    __name__,
    "primal_objective",
    title="The primal objective",
    solution=primal_objective,
    cases=_any_classifiers,
    builds_on=["dual_scores", "slacks"],
    hints=[
        r"With `c = alpha * y`, $\|w\|^2$ is `c @ K @ c`.",
        "The training scores are `dual_scores(alpha, y, b, K)`. Pass them to `slacks`, "
        "and add up the result.",
    ],
    why="This minus your `dual_objective` is the duality gap, with which you can check any solver.",
    working=r"Half of `c @ K @ c` is $\frac{1}{2}\|w\|^2$. Add $C$ times the total slack of the "
    "training points.",
    mistakes=[
        (
            lambda alpha, y, b, K, C: primal_objective(alpha, y, b, K, 1),
            "The total slack is not multiplied by `C`.",
        ),
        (
            lambda alpha, y, b, K, C: primal_objective(alpha, y, b, K, C / len(y)),
            "You took the mean slack. The objective has their sum.",
        ),
        (
            lambda alpha, y, b, K, C: 2 * primal_objective(alpha, y, b, K, C / 2),
            r"The $\frac{1}{2}$ before $\|w\|^2$ is missing.",
        ),
        (
            lambda alpha, y, b, K, C: primal_objective(alpha, y, 0, K, C),
            "The slacks come from the scores, which need the intercept `b`.",
        ),
        (
            lambda alpha, y, b, K, C: primal_objective(alpha, y, b, K, 0),
            "That is the hard-margin objective. Add the penalty for the slack.",
        ),
        (
            lambda alpha, y, b, K, C: alpha.sum() - primal_objective(alpha, y, b, K, 0),
            "That is the dual objective. The primal objective uses the slacks.",
        ),
        (
            lambda alpha, y, b, K, C: (
                alpha @ K @ alpha / 2 + C * slacks(dual_scores(alpha, y, b, K), y).sum()
            ),
            r"The labels are missing from $\|w\|^2$. Use `alpha * y` on both sides of `K`.",
        ),
    ],
)

Value(
    __name__,
    "balanced_prices",
    title="Balanced class weights",
    kind="by hand",
    expected={"C_faulty": 20, "C_sound": Fraction(20, 19)},
    hints=[
        r"A class of $n_k$ examples has the weight $n / (2 n_k)$. Here $n = 1000$.",
        "The penalty for a class is $C$ times its weight.",
    ],
    why="The penalties of each class now have the same total: 50 × 20 = 950 × 20/19 = 1,000.",
    working=r"The weights are $1000 / (2 \cdot 50) = 10$ and $1000 / (2 \cdot 950) = 10/19$. Times $C = 2$, "
    "they give 20 and 20/19.",
    mistakes=[
        (
            {"C_faulty": Fraction(20, 19), "C_sound": 20},
            "The two are swapped: the *smaller* class gets the larger penalty.",
        ),
        ({"C_faulty": 10}, "That is the class's weight. Multiply it by $C = 2$."),
        ({"C_faulty": 40}, "You divided by $n_k$. The weight is $n / (2 n_k)$, as there are two classes."),
        ({"C_faulty": 38}, "The ratio of 19 to 1 is right, but the weights are $n / (2 n_k)$, not 19 and 1."),
        ({"C_sound": 1}, "The weight of the sound parts is $1000 / 1900$, which is a little more than 1/2."),
    ],
)


def fit_weighted(X: Matrix, y: Vector, C_plus: float, C_minus: float) -> "Pipeline":
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    svc = SVC(kernel="linear", class_weight={1: C_plus, -1: C_minus})
    return make_pipeline(StandardScaler(), svc).fit(X, y)


def _imbalanced(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector, float, float]]:
    """Overlapping classes, with features in different units."""
    for positives, negatives, C_plus, C_minus in [(4, 9, 0.5, 0.2), (11, 5, 0.3, 0.7), (6, 14, 0.8, 0.3)]:
        y = rng.permutation(np.repeat([1, -1], [positives, negatives]))
        X = (rng.normal(size=(len(y), 2)) + 0.6 * y[:, None]) * [4, 0.1] + [10, -1]
        yield X.round(2), y, C_plus, C_minus


def _refitted(X: Matrix, y: Vector, C_plus: float, C_minus: float, **changes: object) -> "Pipeline":
    return fit_weighted(X, y, C_plus, C_minus).set_params(**changes).fit(X, y)


Function(
    __name__,
    "weighted_pipeline",
    title="A weighted SVM in scikit-learn",
    needs="scikit-learn",
    solution=fit_weighted,
    cases=_imbalanced,
    measure=lambda model, X, y, C_plus, C_minus: model.decision_function(X),
    tolerance=0.01,  # scikit-learn's solver stops early, so equal problems give slightly different scores
    hints=[
        "The penalty of a class is `C` times its weight, and `C` is 1 by default.",
        "`class_weight` takes a dictionary from labels to weights. `fit` returns the fitted pipeline.",
    ],
    why="Only the product of `C` and a class's weight matters, so the weights can hold the whole penalty.",
    working="Leave `C` at 1, and give each class its penalty as its weight. Put the scaler first in the "
    "pipeline, and fit the pipeline.",
    mistakes=[
        (
            lambda X, y, C_plus, C_minus: fit_weighted(X, y, C_minus, C_plus),
            "The penalties are swapped: `C_plus` belongs to the label 1.",
        ),
        (
            lambda *arguments: _refitted(*arguments, standardscaler="passthrough"),
            "The features are not standardised. Put a `StandardScaler()` first in the pipeline.",
        ),
        (
            lambda *arguments: _refitted(*arguments, svc__kernel="rbf"),
            'The default kernel of `SVC` is not linear. Pass `kernel="linear"`.',
        ),
        (
            lambda X, y, C_plus, C_minus: fit_weighted(X, y, C_plus * C_minus, C_minus),
            "`C` multiplies both weights, so class +1 has the penalty `C_plus * C_minus` here.",
        ),
        (
            lambda X, y, C_plus, C_minus: fit_weighted(X, y, C_plus / C_minus, 1),
            "The ratio of the two penalties is right, but class −1 has the penalty 1 here.",
        ),
        (
            lambda *arguments: fit_weighted(*arguments)[-1],
            "This is the SVM alone, which would receive unscaled points. Return the whole pipeline.",
        ),
    ],
)


def _edge_intercepts(alpha: Vector, y: Vector, K: Matrix) -> Vector:
    return y - dual_scores(alpha, y, 0, K)


def soft_intercept(alpha: Vector, y: Vector, K: Matrix, C: float) -> float:
    g = y - dual_scores(alpha, y, 0, K)
    not_inside, not_outside = alpha < C - 1e-8, alpha > 1e-8
    at_least = g[np.where(y > 0, not_inside, not_outside)].max()
    at_most = g[np.where(y > 0, not_outside, not_inside)].min()
    return float((at_least + at_most) / 2)


def _solved(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, Matrix, float]]:
    """Soft-margin solutions, from each point's (y, α, y f(x))."""
    problems: list[tuple[float, float, list[tuple[int, float, float]]]] = [
        # Free support vectors in both classes.
        (2.0, -3.0, [(-1, 0.5, 1), (1, 0.5, 1), (1, 0, 3)]),
        (1.0, 2.0, [(1, 1, -0.5), (-1, 0.75, 1), (1, 0, 4), (-1, 1, 0.5), (1, 0.5, 1), (1, 0.25, 1)]),
        # In one class only.
        (1.0, -1.5, [(-1, 0, 2.5), (1, 0.25, 1), (-1, 1, 0), (1, 0.75, 1), (1, 0, 1.75)]),
        (2.0, 0.5, [(1, 2, 0.25), (-1, 2, -0.5), (-1, 0.5, 1), (1, 2, 0.75), (-1, 1.5, 1), (1, 0, 3)]),
        # In neither. The tightest bounds come from multipliers at C, then from those at 0, then from both.
        (1.0, 4.0, [(1, 0, 3), (1, 1, 0.75), (-1, 1, 0.25), (-1, 0, 1.5)]),
        (0.5, -2.0, [(-1, 0.5, 0.5), (1, 0, 1.25), (-1, 0, 1.5), (1, 0.5, 0), (1, 0, 6)]),
        (0.25, 1.0, [(1, 0.25, 0.75), (-1, 0.25, -1), (1, 0.25, 0.5), (-1, 0.25, 0.25), (1, 0, 1.5)]),
        # A solver leaves rounding errors where a multiplier should be 0 or C.
        (1.0, 2.5, [(1, 1e-12, 3), (1, 1 - 1e-12, 0.75), (-1, 1, 0.25), (-1, 1e-12, 1.5)]),
    ]
    for C, b, points in problems:
        yield *solved_problem(rng, points, b), C


def _midpoint(alpha: Vector, y: Vector, K: Matrix, below: Mask, above: Mask) -> float:
    g = _edge_intercepts(alpha, y, K)
    return float(g[below].max() + g[above].min()) / 2


def _one_bound_each(alpha: Vector, y: Vector, K: Matrix, outside: Mask) -> float:
    return _midpoint(alpha, y, K, (y > 0) == outside, (y > 0) != outside)


Function(
    __name__,
    "soft_intercept",
    title="The intercept of a soft margin",
    solution=soft_intercept,
    cases=_solved,
    builds_on=["dual_scores"],
    hints=[
        "Start with `g = y - dual_scores(alpha, y, 0, K)`, "
        "and the masks `alpha < C - 1e-8` and `alpha > 1e-8`.",
        "The lower bounds are `g[((y > 0) & (alpha < C - 1e-8)) | ((y < 0) & (alpha > 1e-8))]`. Swap the two "
        "classes for the upper bounds.",
        "Return the middle of the largest lower bound and the smallest upper bound.",
    ],
    why="One rule covers both cases: a free support vector gives both bounds, and they are equal.",
    working="Each point bounds $b$ by its $g_i$, from below, from above, or both, "
    "as the lesson's table says. "
    "Take the tightest bound on each side, and return their midpoint.",
    mistakes=[
        (
            lambda alpha, y, K, C: intercept_from_alpha(alpha, y, K),
            r"That is the hard-margin rule. A point with $\alpha = C$ need not be on an edge: "
            "it only bounds $b$.",
        ),
        (
            lambda alpha, y, K, C: np.mean(
                _edge_intercepts(alpha, y, K)[(alpha > 1e-8) & (alpha < C - 1e-8)].tolist() or [np.nan]
            ),
            "This works while some support vector is free. Here none is: use the midpoint of the bounds.",
        ),
        (
            lambda alpha, y, K, C: _one_bound_each(alpha, y, K, alpha < C - 1e-8),
            r"A free support vector bounds $b$ from *both* sides. You treat it as if $\alpha$ were 0.",
        ),
        (
            lambda alpha, y, K, C: _one_bound_each(alpha, y, K, alpha < 1e-8),
            r"A free support vector bounds $b$ from *both* sides. You treat it as if $\alpha$ were $C$.",
        ),
        (
            lambda alpha, y, K, C: _midpoint(
                alpha, y, K, np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
            ),
            "A solver leaves rounding errors. Count a multiplier within `1e-8` of 0 or $C$ as equal to it.",
        ),
        (
            lambda alpha, y, K, C: np.mean(_edge_intercepts(alpha, y, K)),
            "You averaged over all points. Most of them give only a bound on $b$.",
        ),
        (
            lambda alpha, y, K, C: -soft_intercept(alpha, y, K, C),
            r"The sign is reversed: $g_i = y_i - w \cdot x_i$.",
        ),
        (
            lambda alpha, y, K, C: _midpoint(alpha, y, K, (alpha > 1e-8) & (y < 0), (alpha > 1e-8) & (y > 0)),
            r"You used only the column for $\alpha_i > 0$. Points with $\alpha_i < C$ give bounds too.",
        ),
    ],
)
