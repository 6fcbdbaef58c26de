"""Lesson 12: the tube, its loss and its dual."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Matrix, Vector

if TYPE_CHECKING:
    from sklearn.svm import SVR


def tube_loss(y: Vector, predicted: Vector, epsilon: float) -> Vector:
    return np.maximum(0, np.abs(y - predicted) - epsilon)


def _predictions(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, float]]:
    yield np.array([3.0, 3.0, 3.0]), np.array([1.0, 2.75, 5.0]), 0.5
    yield np.array([1.0, -1.0]), np.array([2.0, -1.0]), 0.0
    yield np.array([-4.0, -4.0, 0.0, 7.0]), np.array([-2.0, -9.0, -0.5, -3.0]), 2.0
    for count in (1, 6):
        yield rng.normal(size=count).round(1), rng.normal(size=count).round(1), 0.4


Function(
    __name__,
    "tube_loss",
    title="The ε-insensitive loss",
    solution=tube_loss,
    cases=_predictions,
    hints=[
        "Start from `np.abs(y - predicted)`.",
        "`np.maximum(0, ...)` works entry by entry; `np.max` does not.",
    ],
    why="It is the sum of two hinge losses, one for each edge of the tube.",
    working=r"Take the size of each residual, subtract $\varepsilon$, and replace a negative result by 0.",
    mistakes=[
        (lambda y, f, e: np.maximum(0, y - f - e), "This counts only points above the tube. Use `np.abs`."),
        (lambda y, f, e: np.abs(y - f) - e, "Inside the tube this is negative. The loss there is 0."),
        (
            lambda y, f, e: np.where(np.abs(y - f) > e, np.abs(y - f), 0),
            "This measures from the middle of the tube. The loss counts from its edge.",
        ),
        (
            lambda y, f, e: tube_loss(y, f, e / 2),
            r"The tube reaches $\varepsilon$ to *each* side, so it is $2\varepsilon$ tall.",
        ),
        (
            lambda y, f, e: np.abs(y - f - e),
            r"Take the absolute value first, and subtract $\varepsilon$ after.",
        ),
        (lambda y, f, e: tube_loss(y, f, e).sum(), "This is the total. Return the loss of each point."),
    ],
)

Value(
    __name__,
    "coefficients_from_residuals",
    title="From residuals to coefficients",
    kind="by hand",
    expected=[0, 2, -2],
    hints=[
        r"Compare the size of each residual with $\varepsilon = 1$.",
        "A positive residual means that the point is above $f$. Which edge can it cross?",
    ],
    why="Outside the tube, a dual coefficient has the size $C$, however large the residual is.",
    working=r"$|0.4| < 1$ is inside, so $c = 0$. The residual 3 is above the tube, so $c = +C$, "
    "and $-1.5$ is below it, so $c = -C$.",
    mistakes=[
        ([0, -2, 2], "The signs are reversed. A point above the tube has $c > 0$."),
        ([0, 2, 2], r"These are the multipliers. $c = \alpha - \alpha^*$ is negative below the tube."),
        ([0, 2, -0.5], "These are the losses, with signs. Outside the tube, $|c|$ is always $C$."),
        ([0, 4, -1], "These are $C$ times the losses. The coefficient does not grow with the loss."),
        ([0, 2, 0.5], "These are the losses. Use the three rules: inside, above and below the tube."),
        (
            [0.4, 2, -1.5],
            r"You limited the residuals to $\pm C$. Only a point's place matters: is it in the tube?",
        ),
    ],
)


Value(
    __name__,
    "wider_tube",
    title="Widen the tube",
    kind="predict",
    expected="a",
    hints=["Which points have $c = 0$?", r"How many points does a tube hold as it grows?"],
    why="A wider tube contains more points, and a point inside has $c = 0$.",
    working="Only points on or outside the tube are support vectors. A wider tube leaves fewer of those.",
    mistakes=[
        ("b", "That is so for a classifier's margin. Here, the support vectors are on the *outside*."),
        ("c", r"$\varepsilon$ decides which points are inside, and so which have $c = 0$."),
    ],
)

Value(
    __name__,
    "regression_units_claim",
    title="A change of units",
    kind="spot the mistake",
    expected="b",
    hints=[r"What are the units of $\varepsilon$?", "Every $c_i$ must grow 1,000 times. What limits it?"],
    why=r"Both $\varepsilon$ and $C$ carry the units of $y$, and must be multiplied by 1,000.",
    working=r"$f = \sum_i c_i K(x_i, x) + b$ must grow 1,000 times, so the $c_i$ must, and so must "
    r"their limit $C$, or the model will be almost flat. $\gamma$ concerns only the features.",
    mistakes=[
        ("a", r"(a) holds: $\varepsilon$ is a distance along $y$."),
        ("c", r"(c) holds: $\gamma$ measures distances between features, which have not changed."),
    ],
)

Value(
    __name__,
    "outlier_twice_as_far",
    title="An outlier twice as far",
    kind="predict",
    expected="c",
    hints=["What is $c$ for a point above the tube?", "Do the KKT conditions still hold after the move?"],
    why="Its coefficient is already at $C$. Moving it farther out changes no KKT condition.",
    working="The point was above the tube with $c = C$, and it still is. Every condition holds as before, so "
    "the same $w$ and $b$ are optimal. Only the point's own loss grows.",
    mistakes=[
        ("a", "That is what least squares does, where a point's influence grows with its residual."),
        ("b", "It would need a larger coefficient to move the line, and $C$ is the limit."),
    ],
)


def svr_prediction(svr: "SVR", x: Vector) -> float:
    squared_distances = ((svr.support_vectors_ - x) ** 2).sum(axis=1)
    return svr.dual_coef_[0] @ np.exp(-svr.gamma * squared_distances) + svr.intercept_[0]


def _fitted_curves(rng: np.random.Generator) -> Iterator[tuple["SVR", Vector]]:
    from sklearn.svm import SVR

    yield SVR(gamma=0.5).fit([[0], [1], [3]], [1, 4, 2]), np.array([2.0])
    for features, gamma in [(2, 0.3), (3, 0.15)]:
        X, y = rng.normal(size=(9, features)), rng.normal(-2, 3, size=9)
        yield SVR(gamma=gamma, C=4, epsilon=0.8).fit(X, y), rng.normal(size=features).round(1)


def _with_exponent(exponent: Callable[[float, Matrix], Vector]) -> Callable[..., float]:
    """A prediction whose kernel values are exp(-exponent(gamma, differences))."""
    return lambda svr, x: (
        np.sum(svr.dual_coef_ * np.exp(-exponent(svr.gamma, svr.support_vectors_ - x))) + svr.intercept_[0]
    )


Function(
    __name__,
    "svr_prediction",
    title="Predict from the dual coefficients",
    needs="scikit-learn",
    solution=svr_prediction,
    cases=_fitted_curves,
    hints=[
        "`((svr.support_vectors_ - x) ** 2).sum(axis=1)` has the squared distance to each support vector.",
        "Turn these into kernel values, take their dot product with `svr.dual_coef_[0]`, and add "
        "`svr.intercept_[0]`.",
    ],
    why="The other training points have $c = 0$, so the model does not need to store them.",
    working=r"Compute $f(x) = \sum_i c_i K(x_i, x) + b$, with one term for each support vector.",
    mistakes=[
        (lambda svr, x: svr_prediction(svr, x) - svr.intercept_[0], "The intercept is missing."),
        (
            _with_exponent(lambda gamma, d: gamma * np.linalg.norm(d, axis=1)),
            "The Gaussian kernel uses the *squared* distance.",
        ),
        (
            lambda svr, x: svr.dual_coef_[0] @ svr.support_vectors_ @ x + svr.intercept_[0],
            "This uses dot products, which is the linear kernel. Use the Gaussian kernel.",
        ),
        (
            _with_exponent(lambda gamma, d: (d**2).sum(axis=1)),
            "Multiply each squared distance by `svr.gamma`.",
        ),
        (
            _with_exponent(lambda gamma, d: gamma * (d**2).sum()),
            "Each support vector needs its own distance. Use `axis=1`.",
        ),
        (
            lambda svr, x: svr_prediction(svr, x) + (len(svr.support_) - 1) * svr.intercept_[0],
            "The intercept is inside your sum. Add it once, after the sum.",
        ),
    ],
)


def regression_problem(y: Vector, C: float, epsilon: float) -> tuple[Vector, Vector, Vector]:
    n = len(y)
    t = np.concatenate([y - epsilon, y + epsilon])
    lo = np.concatenate([np.zeros(n), np.full(n, -C)])
    hi = np.concatenate([np.full(n, C), np.zeros(n)])
    return t, lo, hi


def _targets(rng: np.random.Generator) -> Iterator[tuple[Vector, float, float]]:
    yield np.array([1.0, 4.0]), 2.0, 0.5
    for count, C, epsilon in [(1, 1.0, 0.0), (3, 10.0, 0.25), (5, 0.5, 1.0)]:
        yield rng.normal(size=count).round(1), C, epsilon


Function(
    __name__,
    "regression_problem",
    title="Pose the problem",
    solution=regression_problem,
    cases=_targets,
    hints=["Each array has $2n$ entries: join two halves with `np.concatenate`.", "Read the table above."],
    why="These three arrays are all that a dual solver needs to know about regression.",
    working=r"The first half has the level $y - \varepsilon$, and unknowns from 0 to $C$. The second half "
    r"has the level $y + \varepsilon$, and unknowns from $-C$ to 0.",
    mistakes=[
        (
            lambda y, C, e: regression_problem(y, C, -e),
            r"The two levels are swapped. $f$ should be at *least* $y - \varepsilon$.",
        ),
        (
            lambda y, C, e: (regression_problem(y, C, e)[0], np.zeros(2 * len(y)), np.full(2 * len(y), C)),
            r"The second half holds $-\alpha^*$, which lies between $-C$ and 0.",
        ),
        (
            lambda y, C, e: (regression_problem(y, C, e)[0], np.full(2 * len(y), -C), np.full(2 * len(y), C)),
            "These are the limits of $c$. Each unknown $v$ has one sign only, so one of its limits is 0.",
        ),
        (
            lambda y, C, e: (regression_problem(y, C, e)[0], [0, -C] * len(y), [C, 0] * len(y)),
            'Your limits alternate. As in `t`, all the "at least" bounds come first.',
        ),
        (
            lambda y, C, e: (regression_problem(y, C, e)[0], [0, -C], [C, 0]),
            "`lo` and `hi` need an entry for each of the $2n$ bounds, as `t` has.",
        ),
    ],
)
