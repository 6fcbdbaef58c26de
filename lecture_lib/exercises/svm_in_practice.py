"""Lesson 14: the learner's own SMO classifier, and what training costs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.exercises.soft_margin import soft_intercept
from lecture_lib.validation import Matrix, Vector

if TYPE_CHECKING:
    from sklearn.svm import SVC

Value(
    __name__,
    "smo_step_by_hand",
    title="A step by hand",
    kind="by hand",
    expected={"eta": 4, "s": Fraction(3, 10)},
    hints=[
        r"$\eta = K_{ii} + K_{jj} - 2K_{ij}$, and the parabola's maximum is at $(g_i - g_j)/\eta$.",
        "Both points are of class $+1$, so both $c$ must stay between 0 and 1. How far can each move?",
    ],
    why="The step is clipped from 0.5 to 0.3, where $c_j$ is 0. Point $j$ is no longer a support vector.",
    working=r"$\eta = 5 + 1 - 2 \cdot 1 = 4$, so the maximum is at $(1.5 + 0.5)/4 = 0.5$. But $c_i$ can rise "
    "by only $1 - 0.6 = 0.4$, and $c_j$ can fall by only $0.3$. The smallest of the three is 0.3.",
    mistakes=[
        ({"eta": 5}, r"You subtracted $K_{ij}$ once. The formula has $2K_{ij}$."),
        ({"eta": 8}, r"You added $2K_{ij}$. Subtract it: the two coefficients move in opposite ways."),
        ({"s": 0.5}, "That is the maximum of the parabola, but a coefficient reaches its bound first."),
        ({"s": 0.4}, "That keeps $c_i$ within its bounds, but takes $c_j$ below 0."),
        ({"s": 0.25}, "The slope is $g_i - g_j = 1.5 - (-0.5) = 2$."),
    ],
)


def _states(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, Matrix, Vector, Vector]]:
    """Coefficients at both bounds and between them, with their gradient, as (c, g, K, lo, hi)."""
    for count, C, shift in [(4, 1, 0), (5, 1, 0), (6, 4, 9), (6, 0.5, -9), (7, 1, 0), (8, 2, -5), (9, 8, 6)]:
        X, y = rng.integers(-3, 4, size=(count, 3)), np.resize([1.0, -1.0], count)
        c = y * rng.choice([0, 0, 0.25, 0.75, 1, 1], size=count)
        c[:2] = 0.5, -0.5
        g = rng.permutation(count) - count / 2 + shift
        yield C * c, g, (X @ X.T + np.eye(count)) / 4, C * np.minimum(y, 0), C * np.maximum(y, 0)
    # The steepest gradients tie with those of coefficients that cannot move that way.
    y, c = np.array([1.0, -1, 1, -1, 1, -1]), np.array([1.0, 0, 0, -1, 0.5, -0.5])
    yield c, np.array([2.0, 3, -1, -4, -1, 2]), np.eye(6), np.minimum(y, 0), np.maximum(y, 0)


def pick_pair(c: Vector, g: Vector, lo: Vector, hi: Vector) -> tuple[int, int]:
    i = np.argmax(np.where(c < hi, g, -np.inf))
    j = np.argmin(np.where(c > lo, g, np.inf))
    return int(i), int(j)


Function(
    __name__,
    "pick_pair",
    title="Pick the pair",
    solution=pick_pair,
    cases=lambda rng: [(c, g, lo, hi) for c, g, _, lo, hi in _states(rng)],
    hints=[
        "`c < hi` marks the coefficients that can rise, and `c > lo` those that can fall.",
        "`np.where(c < hi, g, -np.inf)` excludes the others, and does not change the row numbers.",
    ],
    why="The slope of this pair, $g_i - g_j$, is the KKT violation.",
    working="Replace $g$ by $-\\infty$ where $c$ cannot rise and take the largest; replace it by $+\\infty$ "
    "where $c$ cannot fall and take the smallest.",
    mistakes=[
        (lambda c, g, lo, hi: (g.argmax(), g.argmin()), "This can pick a coefficient that is at its bound."),
        (
            lambda c, g, lo, hi: (g[c < hi].argmax(), g[c > lo].argmin()),
            "These are places in the shortened arrays `g[...]`, not row numbers. Use `np.where`.",
        ),
        (lambda *state: pick_pair(*state)[::-1], "The two are swapped: first comes the one that rises."),
        (
            lambda c, g, lo, hi: ((g * (c < hi)).argmax(), (g * (c > lo)).argmin()),
            "An excluded $g$ became 0, and 0 can still be the largest or the smallest. Use infinity instead.",
        ),
        (
            lambda c, g, lo, hi: (g[c < hi].max(), g[c > lo].min()),
            "These are the two values of $g$. Return their row numbers.",
        ),
    ],
)


def step_length(c: Vector, g: Vector, K: Matrix, lo: Vector, hi: Vector, i: int, j: int) -> float:
    eta = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
    return float(min((g[i] - g[j]) / eta, hi[i] - c[i], c[j] - lo[j]))


def _pairs(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, Matrix, Vector, Vector, int, int]]:
    K, lo, hi = np.array([[5.0, 1.0], [1.0, 1.0]]), np.zeros(2), np.ones(2)
    yield np.array([0.1, 0.9]), np.array([1.5, -0.5]), K, lo, hi, 0, 1
    yield np.array([0.6, 0.3]), np.array([1.5, -0.5]), K, lo, hi, 0, 1
    yield np.array([0.9, 0.8]), np.array([1.5, -0.5]), K, lo, hi, 0, 1
    yield np.zeros(2), np.array([1.0, -1.0]), np.ones((2, 2)), np.array([0, -1.0]), np.array([1.0, 0]), 0, 1
    for c, g, K, lo, hi in _states(rng):
        yield c, g, K, lo, hi, *pick_pair(c, g, lo, hi)


Function(
    __name__,
    "step_length",
    title="The length of the step",
    solution=step_length,
    cases=_pairs,
    hints=[
        "Take the `min` of three numbers: the unclipped step, and each coefficient's distance to its bound.",
        "`max(eta, 1e-12)` keeps two identical points from causing a division by zero.",
    ],
    why="You can now choose a pair and take a step. The next exercise repeats these in a loop.",
    working="Compute the curvature, keep it above 0, and take the smallest of the three limits.",
    mistakes=[
        (
            lambda c, g, K, lo, hi, i, j: step_length(c, g, K, lo - np.inf, hi + np.inf, i, j),
            "This always goes to the maximum of the parabola. Clip the step at the bounds.",
        ),
        (
            lambda c, g, K, lo, hi, i, j: step_length(c, g, K, lo - np.inf, hi, i, j),
            "This respects the upper bound of $c_i$, but lets $c_j$ fall below its lower bound.",
        ),
        (
            lambda c, g, K, lo, hi, i, j: step_length(c, g, (K + np.diag(K.diagonal())) / 2, lo, hi, i, j),
            r"In $\eta$, subtract $K_{ij}$ twice.",
        ),
        (
            lambda c, g, K, lo, hi, i, j: min(hi[i] - c[i], c[j] - lo[j]),
            "This always goes to a bound. Stop at the parabola's maximum if that comes first. "
            "To keep the curvature above 0, use `max`, not `min`.",
        ),
        (
            lambda c, g, K, lo, hi, i, j: step_length(c, g, K, 0 * lo, hi, i, j),
            "The lower bound of $c_j$ is 0 only in class $+1$. Use `lo[j]`.",
        ),
        (
            lambda c, g, K, lo, hi, i, j: step_length(c, g, K, 2 * c - lo, hi, i, j),
            "The distance from $c_j$ down to its bound is `c[j] - lo[j]`. Yours is negative.",
        ),
    ],
)


def train_svm(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    lo, hi = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
    c, g = np.zeros(len(y)), y.astype(float)
    for _ in range(10_000):
        i, j = pick_pair(c, g, lo, hi)
        if g[i] - g[j] <= 1e-6:
            break
        s = step_length(c, g, K, lo, hi, i, j)
        c[i] += s
        c[j] -= s
        g -= s * (K[i] - K[j])
    alpha = c * y
    return alpha, soft_intercept(alpha, y, K, C)


def _problems(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector, float]]:
    X = np.array([[0.0], [1.0], [3.0]])
    yield X @ X.T, np.array([-1, -1, 1]), 10.0
    for count, C in [(4, 0.1), (6, 1.0), (12, 5.0)]:
        X = rng.normal(size=(count, 2))
        yield np.exp(-(((X[:, None] - X) ** 2).sum(axis=2))), np.resize([1, -1], count), C
    # Unequal classes and one wrong label give multipliers at 0, at C and in between.
    for C, sign in [(2.0, 1), (0.5, -1)]:
        y = sign * np.array([1, -1, -1, 1, -1, -1, -1, 1, -1, -1])
        X = rng.normal(size=(10, 2)) + 1.5 * y[:, None]
        y[1] *= -1
        yield (X @ X.T + np.eye(10)).round(2), y, C


def _signed(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    c = train_svm(K, y, C)[0] * y
    return c, soft_intercept(c, y, K, C)


def _stale_gradient(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    alpha, _ = train_svm(0 * K, y, C)  # with K = 0, g never changes
    return alpha, soft_intercept(alpha, y, K, C)


Function(
    __name__,
    "train_svm",
    title="Your own SVM",
    solution=train_svm,
    cases=_problems,
    builds_on=["pick_pair", "step_length", "soft_intercept"],
    tolerance=1e-3,
    hints=[
        "Stop with `break` once `g[i] - g[j] <= 1e-6`.",
        "After the step, `g` changes by `-s * (K[i] - K[j])`. At the end, $\\alpha_i = c_i y_i$.",
    ],
    why="You have written a support vector machine that trains with any kernel.",
    working="Pick a pair, stop if its slope is small enough, take the step, and update $g$. Multiplying $c$ "
    "by $y$ gives $\\alpha$ back, because $y_i^2 = 1$.",
    mistakes=[
        (
            _signed,
            "These are the dual coefficients $c$. Return $\\alpha = c\\,y$, which is never negative.",
        ),
        (_stale_gradient, "The multipliers went to their bounds, because `g` never changed. Update it too."),
        (lambda K, y, C: train_svm(K, y, C)[0], "The multipliers are right. Return the intercept with them."),
        (
            lambda K, y, C: (np.zeros(len(y)), soft_intercept(np.zeros(len(y)), y, K, C)),
            "Nothing has moved. Stop when the slope is *below* the tolerance, and update `c` in the loop.",
        ),
    ],
)

Value(
    __name__,
    "newton_step_by_hand",
    title="A Newton step by hand",
    kind="by hand",
    expected={"b": Fraction(1, 5), "change": Fraction(3, 10)},
    hints=[
        r"With this $K$, the three equations are $\Delta_i + b = g_i$.",
        "Add the three equations, and use the fact that the changes sum to 0.",
    ],
    why="After the step, all three gradients equal $b$, so all three points lie on their edges.",
    working=r"Adding the equations $\Delta_i + b = g_i$ gives $0 + 3b = 0.6$, so $b = 0.2$. Then "
    r"$\Delta_1 = 0.5 - 0.2 = 0.3$. The other two changes are $0.1$ and $-0.4$.",
    mistakes=[
        ({"b": 0.6}, "That is the sum of the gradients. Each of the three equations contains one $b$."),
        ({"b": 0.15}, "That midpoint is the estimate before the step. Solve the equations for the new $b$."),
        ({"change": 0.5}, "If each change were equal to its gradient, the changes would not sum to 0."),
        ({"change": -0.3}, "Check the sign: a coefficient whose gradient is above $b$ must rise."),
        ({"change": 0.35}, "That is an SMO step on two of the points. A Newton step moves all three."),
        (
            {"b": 0},
            r"It is the changes that sum to 0. Add the three equations $\Delta_i + b = g_i$ to find $b$.",
        ),
    ],
)

Value(
    __name__,
    "work_at_four_times",
    title="Four times the rows",
    kind="predict",
    expected="c",
    hints=["How does the cost of one step change?", "How many more multipliers have to leave 0?"],
    why="About four times the steps, each four times as expensive.",
    working="A step reads two rows of length $n$. With overlapping classes, a fixed share of the points "
    "become support vectors, and a step moves only two. So steps and their cost both grow with $n$.",
    mistakes=[
        ("a", "Each step alone costs four times as much."),
        ("b", "That is the cost of one step. There are also more multipliers to move."),
        (
            "d",
            "That would be $n^3$, which is seen only on hard problems, such as those with a very large $C$.",
        ),
    ],
)

Value(
    __name__,
    "linear_cost_claim",
    title="Linear kernel, linear time?",
    kind="spot the mistake",
    expected="a",
    hints=[
        "Compare the two curves for the linear kernel in the picture of training cost.",
        "Does SMO use $w$?",
    ],
    why="The saving comes from a solver that stores $w$, not from the kernel alone.",
    working="SMO uses only the Gram matrix, so its cost grows like $n^2$ with any kernel. Growth like $n$ "
    "needs a solver that is made for the linear kernel.",
    mistakes=[
        ("b", "(b) holds: about $n^2$ on easy problems, and up to $n^3$ on hard ones."),
        ("c", "(c) holds: once $w$ is formed, a prediction is one dot product."),
    ],
)


def kkt_violation(svc: "SVC", K: Matrix, y: Vector) -> float:
    c = np.zeros(len(y))
    c[svc.support_] = svc.dual_coef_[0]
    g = y - K @ c
    lo, hi = np.where(y > 0, 0.0, -svc.C), np.where(y > 0, svc.C, 0.0)
    i, j = pick_pair(c, g, lo, hi)
    return float(g[i] - g[j])


def _stopped_early(rng: np.random.Generator) -> Iterator[tuple["SVC", Matrix, Vector]]:
    """Fits with a loose tolerance, so that the violation is far from 0."""
    from sklearn.svm import SVC

    for count, C in [(7, 1.0), (12, 0.3), (15, 2.5), (20, 0.6), (17, 4.0), (25, 0.2), (23, 1.5)]:
        y = np.resize([1, -1, -1, 1, -1], count)
        X = (rng.normal(size=(count, 2)) + 0.7 * y[:, None]).round(1)
        for labels in (y, -y):
            yield SVC(kernel="linear", C=C, tol=1.2).fit(X, labels), X @ X.T, labels


def _gradient(svc: "SVC", K: Matrix, y: Vector) -> Vector:
    return y - K[:, svc.support_] @ svc.dual_coef_[0]


def _bounds_of_alpha(svc: "SVC", K: Matrix, y: Vector) -> float:
    alpha, g = np.zeros(len(y)), _gradient(svc, K, y)
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    return float(g[alpha < svc.C].max() - g[alpha > 0].min())


Function(
    __name__,
    "violation_of_svc",
    title="Has the solver converged?",
    needs="scikit-learn",
    solution=kkt_violation,
    cases=_stopped_early,
    builds_on=["pick_pair"],
    hints=[
        "Start from `c = np.zeros(len(y))`, and put `svc.dual_coef_[0]` into the rows `svc.support_`.",
        "Compute `g = y - K @ c`, and `lo` and `hi` as in `train_svm`. Then use the formula of section 3.",
    ],
    why="The result is below `svc.tol`, because this is the test that makes the solver stop.",
    working="Every row that is not a support vector has $c_i = 0$. With $g = y - Kc$, subtract the smallest "
    "$g$ that can fall from the largest $g$ that can rise.",
    mistakes=[
        (
            lambda svc, K, y: np.ptp(_gradient(svc, K, y)),
            "This uses every $g$. Leave out the coefficients that cannot move that way.",
        ),
        (lambda svc, K, y: -kkt_violation(svc, K, y), "The sign is reversed: take maximum minus minimum."),
        (lambda svc, K, y: svc.tol, "That is the tolerance. Compute the violation that the fit ended with."),
        (_bounds_of_alpha, r"These are the bounds of $\alpha$. In class $-1$, $c$ lies between $-C$ and 0."),
        (
            lambda svc, K, y: kkt_violation(svc, K * y, y),
            "`dual_coef_` already includes the labels. Do not multiply it by `y` again.",
        ),
    ],
)

Value(
    __name__,
    "translate_settings",
    title="The same model in another tool",
    kind="by hand",
    expected={"gamma": Fraction(1, 8), "C_positive": 30},
    hints=[r"$\gamma = 1/(2\sigma^2)$.", "A class's weight multiplies $C$ for the rows of that class."],
    why="Here that is `ll.SVC(C=10, gamma=0.125, class_weight={1: 3})`.",
    working=r"$\gamma = 1/(2 \cdot 2^2) = 1/8$. The option `-w1 3` triples $C$ for class 1.",
    mistakes=[
        ({"gamma": 2}, r"That is $\sigma$. A larger width means a *smaller* $\gamma$."),
        ({"gamma": 0.25}, r"Both the square and the factor 2 are needed: $1/(2\sigma^2)$."),
        ({"C_positive": 3}, "That is the weight. It multiplies $C$, and does not replace it."),
        ({"gamma": 8}, r"That is $2\sigma^2$. The squared distance is *divided* by it."),
        ({"C_positive": 10}, "That is the bound of the other class. What does `-w1 3` do?"),
    ],
)
