"""Lesson 10: calibration, Platt scaling, and thresholds from costs."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Labels, Mask, Matrix, Vector

Value(
    __name__,
    "score_as_probability_claim",
    title="Is a score a probability?",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Which sentences need only the order of the scores, and which needs their size?",
        "What would the last sentence say about a score of 3?",
    ],
    why="An SVM's score ranks examples. Its size comes from the margin, and is not a probability.",
    working="The scale of $f$ was fixed by putting the edges of the margin at $\\pm 1$. Nothing in that "
    "counts how often the model is right: one score meant different shares for our two SVMs.",
    mistakes=[
        ("a", "(a) holds: an SVM is a soft classifier, and a threshold turns its score into a label."),
        ("b", "(b) holds: ranking is what a score is for."),
    ],
)

Value(
    __name__,
    "losses_by_hand",
    title="Evaluate two predictions",
    kind="by hand",
    expected={"brier": Fraction(17, 50), "log_loss": math.log(2.5)},
    hints=[
        "The outcomes are $r = 1$ and $r = 0$. Both losses are means over the two examples.",
        "The true classes were given the probabilities 0.8 and 0.2. Use natural logarithms: `np.log`.",
    ],
    why="The same prediction has a small loss for the positive, and a large loss for the negative.",
    working=r"Brier: $(0.2^2 + 0.8^2)/2 = 0.34$. Log loss: $-(\log 0.8 + \log 0.2)/2 = 0.916$.",
    mistakes=[
        (
            {"brier": Fraction(17, 25)},
            "That is the sum of the squared errors. Divide by the number of examples.",
        ),
        ({"brier": Fraction(1, 2)}, "That is the mean error. Square each error first."),
        ({"log_loss": -math.log(0.8)}, "The negative example's true class was given $1 - 0.8$, not 0.8."),
        ({"log_loss": 2 * math.log(2.5)}, "That is the sum of the two losses. Take their mean."),
        ({"log_loss": -math.log(2.5)}, "The log of a probability is negative, so the loss has a minus sign."),
        ({"log_loss": math.log10(2.5)}, "You used logarithms to base 10. Use natural ones."),
        ({"log_loss": math.log2(2.5)}, "You used logarithms to base 2. Use natural ones."),
        ({"brier": Fraction(1, 25)}, "That is the positive example alone. The negative one has $r = 0$."),
    ],
)

Value(
    __name__,
    "sigmoid_gradient_by_hand",
    title="The gradient by hand",
    kind="by hand",
    expected={"by_A": Fraction(-5, 8), "by_B": Fraction(-1, 4)},
    hints=[
        "With $A = B = 0$, every $q_i$ is $1/2$.",
        "The errors $q_i - r_i$ are $-1/2$ for a positive and $+1/2$ for a negative.",
    ],
    why="Both are negative, so both should rise: $A$ because high scores go with positives, and $B$ "
    "because positives are the majority.",
    working="The errors are $(-0.5, -0.5, -0.5, 0.5)$, with mean $-1/4$. Times the scores they "
    "are $(-1.5, -0.5, 0.5, -1)$, with mean $-5/8$.",
    mistakes=[
        (
            {"by_A": Fraction(5, 8)},
            "The sign is reversed. The error is $q - r$, the prediction minus the outcome.",
        ),
        ({"by_A": Fraction(-5, 2)}, "That is the sum. $L$ is a mean, so divide by $n = 4$."),
        ({"by_A": Fraction(-1, 4)}, "For $A$, multiply each error by its score before taking the mean."),
        ({"by_A": Fraction(-9, 8)}, "The outcome $r$ of a negative example is 0, not −1."),
        (
            {"by_B": Fraction(1, 4)},
            "The predictions are too low on average, so the mean of $q - r$ is negative.",
        ),
        ({"by_A": Fraction(-3, 4)}, "At $A = B = 0$, $z$ is 0, so $q$ is $1/2$, and not 0."),
        ({"by_A": Fraction(-1, 8)}, "The negative example has $r = 0$, so its error is $+1/2$."),
    ],
)


def platt_loss(A: float, B: float, score: Vector, truth: Mask) -> float:
    n_plus, n_minus = np.sum(truth), np.sum(~truth)
    r = np.where(truth, (n_plus + 1) / (n_plus + 2), 1 / (n_minus + 2))
    q = 1 / (1 + np.exp(-(A * score + B)))
    return float(np.mean(-r * np.log(q) - (1 - r) * np.log(1 - q)))


def _sigmoids(rng: np.random.Generator) -> Iterator[tuple[float, float, Vector, Mask]]:
    yield 1.0, 0.0, np.array([1.0, -1.0]), np.array([True, False])
    yield 2.0, -1.0, np.array([2.0, 0.5, -1.0]), np.array([True, True, False])
    yield 0.0, 0.0, np.array([2.0, 0.5, -1.0]), np.array([False, True, False])
    yield -0.7, 1.2, np.array([3.0, -2.0, -2.0, 0.0, 4.5]), np.array([True, True, False, True, True])
    for rows in (5, 8):
        yield 1.5, 0.4, rng.normal(size=rows).round(1), rng.permutation(rows) < 2


def _loss_with_targets(z: Vector, truth: Mask, high: float, low: float) -> float:
    return float(np.mean(np.logaddexp(0, z) - np.where(truth, high, low) * z))


Function(
    __name__,
    "platt_loss",
    title="Platt's objective",
    solution=platt_loss,
    cases=_sigmoids,
    hints=[
        "Count the classes with `np.sum(truth)` and `np.sum(~truth)`. `np.where` gives each row's target.",
        "Compute `q` from `A * score + B`, and take the mean of `-r * np.log(q) - (1 - r) * np.log(1 - q)`.",
    ],
    why="Minimising this function over $A$ and $B$ is Platt scaling.",
    working="Build the smoothed targets from the two class sizes, apply the sigmoid, and average "
    "the log loss. With smoothed targets, both of its terms count for every example.",
    mistakes=[
        (
            lambda A, B, score, truth: _loss_with_targets(A * score + B, truth, 1, 0),
            "This is the log loss for targets of 1 and 0. Use Platt's smoothed ones.",
        ),
        (
            lambda A, B, score, truth: _loss_with_targets(
                A * score + B, truth, 1 - 1 / (len(truth) + 2), 1 / (len(truth) + 2)
            ),
            "Each target uses the size of its own class, $n_+$ or $n_-$, not $n$.",
        ),
        (
            lambda A, B, score, truth: platt_loss(-A, -B, score, truth),
            "Your sigmoid falls. The exponent is $-(Af + B)$.",
        ),
        (
            lambda A, B, score, truth: platt_loss(A, -B, score, truth),
            "The minus sign in the exponent applies to $B$ too: write `-(A * score + B)`.",
        ),
        (
            lambda A, B, score, truth: len(score) * platt_loss(A, B, score, truth),
            "This is the sum of the losses. Return their mean.",
        ),
        (
            lambda A, B, score, truth: -platt_loss(A, B, score, truth),
            "The sign is reversed: a loss is minus the logarithm.",
        ),
        (
            lambda A, B, score, truth: _loss_with_targets(
                A * score + B, truth, 1 - 1 / (truth.sum() + 2), 1 - 1 / ((~truth).sum() + 2)
            ),
            "The target of a negative is near 0: it is $1/(n_- + 2)$.",
        ),
    ],
)

Value(
    __name__,
    "sigmoid_on_training_scores",
    title="Skip the folds?",
    kind="predict",
    expected="b",
    hints=[
        "This SVM gets every training image right. Do the classes' training scores overlap?",
        "If the sigmoid never sees a mistake, how steep will it be?",
    ],
    why="The sigmoid sees no mistakes, so it learns to expect none.",
    working=r"Every training digit has $y f \ge 1$, so the scores separate the classes, and a steep sigmoid "
    "fits them best. New digits do fall on the wrong side, and are then given extreme probabilities.",
    mistakes=[
        ("a", "The scores come from one model, but it was fitted to make these same digits score well."),
        ("c", "A fitted sigmoid is flat when the classes overlap. Do the training scores overlap?"),
    ],
)

Value(
    __name__,
    "trusting_naive_bayes_claim",
    title="Which digits need a second look?",
    kind="spot the mistake",
    expected="b",
    hints=[
        "One sentence assumes that the posterior is calibrated.",
        "How many of the images above 0.99 were wrong?",
    ],
    why="That needs calibrated probabilities, and those of Naive Bayes are usually far too extreme.",
    working="Dependent pixels are counted as independent, so the log-odds are too large. Their order "
    "stays useful, but their size does not, so the error rate must be measured on held-out digits.",
    mistakes=[
        ("a", "(a) holds: it needs only the order of the log-odds, which the AUC shows to be good."),
        ("c", "(c) holds: counting mistakes on held-out digits needs no trust in the model."),
    ],
)

Value(
    __name__,
    "spam_threshold_by_hand",
    title="Into the spam folder?",
    kind="by hand",
    expected={
        "threshold": Fraction(19, 20),
        "cost_of_hiding": Fraction(19, 10),
        "cost_of_showing": Fraction(9, 10),
    },
    hints=[
        "Spam is positive, so hiding a wanted message is a false positive: $c_{FP} = 19$, $c_{FN} = 1$.",
        "Hiding is a mistake only if the message is wanted, which has probability $1 - 0.9$.",
    ],
    why="So show it. The message is probably spam, but 0.9 is below the threshold.",
    working=r"$t = 19/(19 + 1) = 0.95$. Hiding costs $0.1 \cdot 19 = 1.9$; showing, $0.9 \cdot 1 = 0.9$.",
    mistakes=[
        (
            {"threshold": Fraction(1, 20)},
            "The costs are swapped. Costly false positives need a *high* threshold.",
        ),
        (
            {"threshold": Fraction(1, 19)},
            "That is a ratio of the costs. Divide $c_{FP}$ by their sum.",
        ),
        ({"threshold": Fraction(1, 2)}, "One half is right only when the two mistakes cost the same."),
        (
            {"cost_of_hiding": Fraction(171, 10)},
            "Hiding costs 19 only when the message is wanted: use $1 - q$.",
        ),
        ({"cost_of_showing": Fraction(1, 10)}, "Showing is a mistake when the message is spam: use $q$."),
        (
            {"cost_of_hiding": 19},
            "That is the cost of the mistake. Multiply it by the mistake's probability.",
        ),
    ],
)


def positive_probabilities(X: Matrix, y: Labels, X_new: Matrix) -> Vector:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.svm import SVC

    model = CalibratedClassifierCV(SVC(kernel="linear"), cv=3, ensemble=False).fit(X, y)
    return np.array(model.predict_proba(X_new)[:, 1])


def _calibrated_with(
    X: Matrix, y: Labels, X_new: Matrix, kernel: str = "linear", **options: object
) -> Matrix:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.svm import SVC

    model = CalibratedClassifierCV(SVC(kernel=kernel), **({"cv": 3, "ensemble": False} | options))
    return np.array(model.fit(X, y).predict_proba(X_new))


def _overlapping_classes(rng: np.random.Generator) -> Iterator[tuple[Matrix, Labels, Matrix]]:
    for rows, positives, features in [(18, 9, 1), (25, 8, 2), (31, 19, 3)]:
        y = (rng.permutation(rows) < positives).astype(int)
        X = rng.normal(size=(rows, features)) + 1.5 * y[:, None]
        yield X.round(1), y, rng.normal(size=(features + 2, features)).round(1)


Function(
    __name__,
    "calibrate_an_svm",
    title="Calibrate a linear SVM",
    needs="scikit-learn",
    solution=positive_probabilities,
    cases=_overlapping_classes,
    hints=[
        "Give `CalibratedClassifierCV` the SVM, `cv=3` and `ensemble=False`. Then call its `fit`.",
        "`predict_proba` has a column for each class, and the positive class is the second.",
    ],
    why="The sigmoid was fitted on held-out scores, and the SVM was then refitted on all the rows.",
    working="The default method is the sigmoid, and `ensemble=False` fits one sigmoid to the held-out "
    "scores of all three rounds. Column 1 of `predict_proba` belongs to the positive class.",
    mistakes=[
        (_calibrated_with, "These are the probabilities of both classes. Return only column 1."),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new)[:, 0],
            "Column 0 belongs to the negative class.",
        ),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new, ensemble=True)[:, 1],
            "This averages three models, each with its own sigmoid. Pass `ensemble=False`.",
        ),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new, cv=5)[:, 1],
            "This uses the default of five folds. Pass `cv=3`.",
        ),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new, method="isotonic")[:, 1],
            'This is isotonic regression. Platt scaling is `method="sigmoid"`, the default.',
        ),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new, kernel="rbf")[:, 1],
            'The default kernel is Gaussian. Pass `kernel="linear"`.',
        ),
        (
            lambda X, y, X_new: _calibrated_with(X, y, X_new).argmax(axis=1),
            "These are labels. Use `predict_proba`.",
        ),
    ],
)
