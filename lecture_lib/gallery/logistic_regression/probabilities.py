"""Logistic regression's probabilities, and how it compares with the SVM and with Naive Bayes."""

import math

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, ten_point_plane
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors


@figure(
    title="A probability from one measurement",
    caption="The log-odds are a straight line in the radius, so the probability follows a sigmoid.",
    alt="Left: the log-odds of malignancy rise in a straight line with the radius. Right: the probability "
    "rises in an S-shape, from benign tumours marked at 0 to malignant tumours marked at 1.",
    size=(7.6, 3.4),
)
def log_odds_and_probability(fig: Figure) -> None:
    (left, right), theme = fig.subplots(1, 2), colors()
    X, _, y, _ = ll.train_test_split(*ll.datasets.wdbc())
    radius, grid = X[["mean_radius"]].to_numpy(), np.linspace(6, 29, 100)[:, None]
    model = ll.LogisticRegression(C=1e6).fit(radius, y)
    left.plot(grid, model.decision_function(grid).round(4), color=theme.ink)
    right.plot(grid, model.predict_proba(grid)[:, 1].round(4), color=theme.ink)
    for kind, name in enumerate(model.classes_):
        own = radius[np.asarray(y == name), 0]
        plane.class_markers(
            right, np.column_stack([own, 0 * own + kind]), kind, 22 * theme.scale**2, label=name
        )
    for ax, level, title in [(left, 0, "Log-odds: the score f"), (right, 0.5, "Probability: σ(f)")]:
        ax.axhline(level, color=theme.muted, linestyle=":", linewidth=theme.scale)
        ax.set(xlabel="mean radius", title=title)
    right.set_yticks([0, 0.5, 1])
    legend(fig)


@figure(
    title="Logistic regression and the SVM",
    caption="With C = 0.1, the probabilities change slowly, and the boundary is steeper than the SVM's.",
    alt="The ten points with two lines, for logistic regression and the hard-margin SVM. A wide grey strip "
    "around the first marks probabilities between 0.1 and 0.9.",
    size=(6.6, 5.2),
    sliders={"C": [0.01, 0.1, 1, 10, 100, 10_000, 1_000_000]},
)
def logistic_against_svm(fig: Figure, C: float = 0.1) -> str:
    ax, theme = fig.subplots(), colors()
    ten_point_plane(ax, numbered=False)
    plane.points(ax, TEN_X, TEN_Y)
    model, svm = ll.LogisticRegression(C=C).fit(TEN_X, TEN_Y), hard_margin(TEN_X, TEN_Y)
    w, b = model.coef_, model.intercept_
    plane.line(ax, w, b, label="logistic")
    plane.shade_between(ax, w, b, -math.log(9), math.log(9), label="P from 0.1 to 0.9")
    plane.line(ax, svm.coef_, svm.intercept_, color=theme.accent, linestyle="--", label="SVM")
    angle = math.degrees(math.atan2(w[0], -w[1]))
    ax.set_title(symbols(f"C = {C:,.10g}: ‖w‖ = {np.linalg.norm(w):.1f}, boundary at {angle:.1f}°"))
    legend(fig, columns=3)
    return "As C grows, the probabilities become extreme, and the boundary approaches the SVM's."


@figure(
    title="Generative against discriminative",
    caption="Naive Bayes reaches its limit early. Logistic regression needs more examples, or a penalty.",
    alt="Test error against training size on the tumours. Naive Bayes levels off near 0.09. Logistic "
    "regression with almost no penalty is worse from 15 to 100 examples, and better from 200. With a penalty "
    "it is best at every size.",
    size=(6.4, 4.2),
)
def generative_and_discriminative(fig: Figure) -> None:
    ax, sizes = fig.subplots(), [15, 25, 50, 100, 200, 400]
    tumours, diagnoses = ll.datasets.wdbc()
    X, y = tumours.to_numpy()[:, :10], np.asarray(diagnoses == "malignant")
    splits = [[ll.train_test_split(X, y, len(y) - n, seed=seed) for seed in range(30)] for n in sizes]
    models = {
        "Naive Bayes": ll.GaussianNB(),
        "logistic, C = 10,000": ll.Standardized(ll.LogisticRegression(C=1e4)),
        "logistic, C = 1": ll.Standardized(ll.LogisticRegression(C=1)),
    }
    for (name, model), marker in zip(models.items(), "o^s"):
        scores = [[model.fit(A, y_A).score(B, y_B) for A, B, y_A, y_B in row] for row in splits]
        ax.plot(sizes, 1 - np.mean(scores, axis=1), marker=marker, label=name)
    ax.set(xscale="log", xlabel="training examples", ylabel="test error", ylim=(0, 0.13))
    ax.set_xticks(sizes, map(str, sizes))
    ax.minorticks_off()
    legend(fig)


formula(
    __name__,
    "logistic_model",
    title="Logistic regression",
    caption="The sigmoid turns the score, which is the log-odds, into a probability.",
    latex=r"P(y = +1 \mid x) = \sigma\big(f(x)\big), \qquad \sigma(z) = \frac{1}{1 + e^{-z}}",
)

formula(
    __name__,
    "logistic_negative_log_likelihood",
    title="The negative log-likelihood",
    caption="Maximising the likelihood is minimising the sum of the logistic losses.",
    latex=r"-\log \prod_i \sigma\big(y_i f(x_i)\big) = \sum_i \log\big(1 + e^{-y_i f(x_i)}\big)",
)

formula(
    __name__,
    "softmax_probabilities",
    title="The softmax function",
    caption="One score for each class becomes one probability for each class.",
    latex=r"P(c \mid x) = \frac{e^{f_c(x)}}{\sum_k e^{f_k(x)}}",
)
