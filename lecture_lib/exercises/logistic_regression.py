"""Lesson 17: losses, the perceptron, gradient descent, odds, penalties and the softmax."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Vector

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

Value(
    __name__,
    "three_losses_by_hand",
    title="Three losses of one point",
    kind="by hand",
    expected={"perceptron": 0, "hinge": 0.6, "logistic": math.log(1 + math.exp(-0.4))},
    hints=[
        r"First compute the functional margin, $z = y\,f(x)$.",
        "Here $z = 0.4$. Put it into each row of the table, and use the natural logarithm.",
    ],
    why="The point is classified correctly, but near the boundary. Only the perceptron loss ignores it.",
    working=r"$z = (-1)(-0.4) = 0.4$. So the losses are $\max(0, -0.4) = 0$, $\max(0, 0.6) = 0.6$ and "
    r"$\log(1 + e^{-0.4}) = 0.513$.",
    mistakes=[
        (
            {"perceptron": 0.4, "hinge": 1.4},
            "You used the score in place of $z$. Multiply it by the label, $-1$, first.",
        ),
        ({"hinge": 0}, "The hinge loss is 0 only from $z = 1$ onwards, and this point has $z = 0.4$."),
        ({"logistic": math.log(1 + math.exp(0.4))}, "The exponent is $-z$, and $z$ is $+0.4$ here."),
        ({"logistic": math.log10(1 + math.exp(-0.4))}, "Use the natural logarithm, and not base 10."),
        (
            {"logistic": math.log2(1 + math.exp(-0.4))},
            "Some books use base 2, but here $\\log$ is the natural logarithm.",
        ),
        (
            {"logistic": 1 / (1 + math.exp(-0.4))},
            "That is $1/(1 + e^{-z})$. The loss is the logarithm of $1 + e^{-z}$.",
        ),
    ],
)

Value(
    __name__,
    "perceptron_update_by_hand",
    title="One perceptron update",
    kind="by hand",
    expected={"w1": -1, "w2": -3, "b": 0},
    hints=[
        "The score is $6 - 2 + 1 = 5$. Does its sign agree with the label?",
        r"Add $y\,x$ to $w$, and add $y$ to $b$.",
    ],
    why="The point's score falls from 5 to $-9$, so it is now on its correct side.",
    working=r"$y\,f(x) = -5$, so we update: $w = (2, -1) - (3, 2) = (-1, -3)$, and $b = 1 - 1 = 0$.",
    mistakes=[
        ({"w1": 5, "w2": 1}, "You added $x$. The label is $-1$, so $x$ is subtracted."),
        ({"w1": 2, "w2": -1}, "The score is positive and the label is negative, so an update is needed."),
        ({"b": 1}, "The intercept changes too: add the label to it."),
        ({"b": 2}, "The intercept changes by the label, which is $-1$ here."),
    ],
)


def hinge_step(w: Vector, b: float, x: Vector, y: int, eta: float, lam: float) -> tuple[Vector, float]:
    if y * (w @ x + b) < 1:
        return w - eta * (lam * w - y * x), b + eta * y
    return w - eta * lam * w, b


def _steps(rng: np.random.Generator) -> Iterator[tuple[Vector, float, Vector, int, float, float]]:
    w, x = np.array([2.0, -1.0]), np.array([1.0, 3.0])
    yield w, 0.5, x, 1, 0.1, 0.5
    # Inside the margin, beyond it, and exactly on its edge, in both classes.
    for b, y in [(1.7, 1), (0.7, -1), (2.5, 1), (-3.0, -1), (2.0, 1), (0.0, -1)]:
        yield w, b, x, y, 0.2, 0.3
    for y in (-1, 1):
        yield rng.normal(size=3).round(1), 0.35, rng.normal(size=3).round(1), y, 0.4, 0.7


Function(
    __name__,
    "hinge_step",
    title="One stochastic step",
    solution=hinge_step,
    cases=_steps,
    hints=[
        "Test `y * (w @ x + b) < 1` first, with the old `w` and `b`.",
        "`w` always loses `eta * lam * w`. On a violation, it gains `eta * y * x`, and `b` gains `eta * y`.",
    ],
    why="This one step, repeated, trains a linear SVM on millions of examples.",
    working=r"The penalty contributes $\lambda w$ to the gradient at every step. The loss contributes "
    r"$-y\,x$, and $-y$ for the intercept, only if $z < 1$. Subtract $\eta$ times the total.",
    mistakes=[
        (
            lambda w, b, x, y, eta, lam: (
                hinge_step(w, b, x, y, eta, lam) if y * (w @ x + b) <= 0 else (w - eta * lam * w, b)
            ),
            "That is the perceptron's test. The hinge loss also reacts to correct points with $z < 1$.",
        ),
        (
            lambda w, b, x, y, eta, lam: hinge_step(w, b, x, y, eta, lam) if y * (w @ x + b) < 1 else (w, b),
            "The penalty shrinks $w$ at every step, even when the point has no loss.",
        ),
        (lambda w, b, x, y, eta, lam: hinge_step(w, b, x, y, eta, 0), "The penalty's gradient is missing."),
        (
            lambda w, b, x, y, eta, lam: hinge_step(w, b, x, y, -eta, lam),
            "This step goes along the gradient, which raises the objective. Subtract the gradient.",
        ),
        (
            lambda w, b, x, y, eta, lam: (
                hinge_step(w, b, x, y, eta, lam)[0],
                hinge_step(w, b, x, y, eta, lam)[1] - eta * lam * b,
            ),
            "The intercept is not penalised, so it does not shrink.",
        ),
        (
            lambda w, b, x, y, eta, lam: (hinge_step(w, b, x, y, eta, lam)[0], b),
            "Your $w$ is right, but a violation changes the intercept too.",
        ),
        (
            lambda w, b, x, y, eta, lam: (
                hinge_step(w, b, x, y, eta, lam)
                if y * (w @ x + b) != 1
                else (w - eta * (lam * w - y * x), b + eta * y)
            ),
            "At exactly $z = 1$ your slope is $-1$. That is a subgradient too, but we chose 0: test `< 1`.",
        ),
        (
            lambda w, b, x, y, eta, lam: hinge_step(w - eta * lam * w, b, x, y, eta, 0),
            "You shrink $w$ before you compute $z$. Compute $z$ with the old $w$.",
        ),
    ],
)

Value(
    __name__,
    "odds_by_hand",
    title="Read a weight",
    kind="by hand",
    expected=Fraction(1, 2),
    hints=[
        "Turn the probability into odds, $q/(1 - q)$, before you use the weight.",
        "Each unit multiplies the odds by $e^{w_j} = 2$. Then $q$ is the odds divided by 1 plus the odds.",
    ],
    why="The odds go from 1/4 to 1. A weight multiplies the odds, and not the probability.",
    working=r"The odds are $0.2/0.8 = 1/4$. Two units multiply them by $2 \cdot 2$, which gives 1. So the "
    "probability is $1/(1 + 1)$.",
    mistakes=[
        (0.8, "You multiplied the probability by 4. It is the odds that are multiplied."),
        (1, "Those are the new odds. Turn them back into a probability."),
        (Fraction(1, 3), "That is the result for one unit. The feature rises by two."),
        (Fraction(4, 9), "The odds at the start are $0.2/0.8$, and not 0.2."),
        (0.4, "You doubled the probability. Turn it into odds, and double those once for each unit."),
    ],
)

Value(
    __name__,
    "separable_without_penalty",
    title="Remove the penalty",
    kind="predict",
    expected="c",
    hints=[
        "Take a separating line, and double $w$ and $b$. What happens to each functional margin?",
        "Does the logistic loss ever reach 0?",
    ],
    why="Longer weights always lower the loss of a separating line, so only the penalty keeps them finite.",
    working="Doubling $w$ and $b$ doubles every functional margin. All are positive, so every loss falls. "
    "This can be repeated for ever.",
    mistakes=[
        ("a", "A small $C$ shrinks the weights. A large $C$ weakens the penalty."),
        ("b", "The SVM does that, because the hinge loss reaches 0. The logistic loss never does."),
    ],
)

Value(
    __name__,
    "generative_claim",
    title="Two linear classifiers",
    kind="spot the mistake",
    expected="c",
    hints=[
        "What does each method maximise when it chooses the weights?",
        "What does each method do if one feature is copied ten times?",
    ],
    why="The form of the model is the same, but the two methods estimate its weights differently.",
    working="Naive Bayes sets each weight from that feature's counts alone. Logistic regression fits all "
    "weights together, so that correlated features share their weight.",
    mistakes=[
        ("a", "(a) holds: its log-odds are a sum with one term for each feature, as in lesson 06."),
        ("b", "(b) holds: that is the definition of logistic regression."),
    ],
)


def softmax(scores: Vector) -> Vector:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


def _scores(rng: np.random.Generator) -> Iterator[tuple[Vector]]:
    yield (np.array([2.0, 1.0, 0.5]),)
    yield (np.array([-1.5, 3.0]),)
    yield (rng.normal(size=5).round(1),)
    yield (np.array([1000.0, 1001.0, -1000.0, 1001.0]),)
    yield (np.array([-2000.0, -2003.0, -2001.0]),)
    # Only a shift by the largest score keeps every power finite here.
    yield (np.array([-3000.0, 1000.0, -2500.0, 998.0, -2000.0]),)


def _unshifted(scores: Vector) -> Vector:
    with np.errstate(all="ignore"):
        return np.exp(scores) / np.exp(scores).sum()


def _shifted_by(centre: Callable[[Vector], float | np.floating]) -> Callable[[Vector], Vector]:
    return lambda scores: _unshifted(scores - centre(scores))


def _sigmoids(scores: Vector) -> Vector:
    return np.exp(-np.logaddexp(0, -scores))


Function(
    __name__,
    "softmax",
    title="A softmax that cannot overflow",
    solution=softmax,
    cases=_scores,
    hints=[
        "Subtracting one number from all the scores does not change the result.",
        "Subtract `scores.max()`, apply `np.exp`, and divide by the sum.",
    ],
    why="After the subtraction, the largest power is 1. Nothing overflows, and the sum cannot be 0.",
    working="Subtract the largest score, take the exponential of each, and divide by their sum.",
    mistakes=[
        (_unshifted, "The formula is right, but extreme scores are too much for `np.exp`. Shift them first."),
        (lambda scores: scores / scores.sum(), "Take exponentials first, since scores can be negative."),
        (_sigmoids, "These are separate sigmoids, which do not add up to 1."),
        (lambda scores: np.exp(scores - scores.max()), "Divide by the sum, so that the results add up to 1."),
        (_shifted_by(np.mean), "A score far above the mean still overflows. Subtract the largest score."),
        (
            _shifted_by(np.min),
            "Subtracting the smallest score makes the powers larger. Subtract the largest.",
        ),
        (
            _shifted_by(lambda scores: scores[0]),
            "The first score may be far below another one. Subtract the largest.",
        ),
        (
            lambda scores: _unshifted(scores / scores.max()),
            "Dividing the scores changes the probabilities. Only subtracting a number does not.",
        ),
    ],
)


def odds_ratios(pipeline: "Pipeline") -> Vector:
    scaler, model = pipeline
    return np.exp(model.coef_[0] / scaler.scale_)


def _fitted_pipelines(rng: np.random.Generator) -> Iterator[tuple["Pipeline"]]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    for spreads in ([2.0, 5.0], [0.5, 3.0, 1.5], [4.0, 0.7, 2.0, 9.0]):
        X = rng.normal(3, spreads, size=(20, len(spreads)))
        yield (make_pipeline(StandardScaler(), LogisticRegression()).fit(X, np.resize([0, 1], 20)),)


Function(
    __name__,
    "odds_ratios",
    title="Odds ratios in the original units",
    needs="scikit-learn",
    solution=odds_ratios,
    cases=_fitted_pipelines,
    hints=[
        "One original unit is `1 / scaler.scale_` standardised units.",
        "Divide `model.coef_[0]` by `scaler.scale_`, and apply `np.exp`.",
    ],
    why="Standardised weights compare features with each other. These ratios are in the user's own units.",
    working=r"The score contains $w_j\,(x_j - m_j)/s_j$. One more unit of $x_j$ adds $w_j/s_j$ to the "
    "log-odds, and so multiplies the odds by the exponential of that.",
    mistakes=[
        (
            lambda pipeline: np.exp(pipeline[1].coef_[0]),
            "These are the ratios for one standard deviation. Use `scaler.scale_` to get to one unit.",
        ),
        (
            lambda pipeline: np.exp(pipeline[1].coef_[0] * pipeline[0].scale_),
            "The scaler divides each feature by its standard deviation, so divide the weight by it too.",
        ),
        (
            lambda pipeline: np.log(odds_ratios(pipeline)),
            "These are the changes in the log-odds. Apply `np.exp` to get factors for the odds.",
        ),
        (
            lambda pipeline: np.exp(pipeline[1].coef_[0]) / pipeline[0].scale_,
            "Divide the weight by the standard deviation *before* you apply `np.exp`.",
        ),
    ],
)
