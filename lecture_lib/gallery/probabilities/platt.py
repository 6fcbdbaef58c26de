"""Fitting a sigmoid to the scores."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.probabilities.scores import given_or_digits, svm_scores
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import curves, histograms
from lecture_lib.plots.labels import legend
from lecture_lib.plots.reliability import reliability, reliability_space
from lecture_lib.plots.theme import colors
from lecture_lib.selection.sigmoid import Sigmoid
from lecture_lib.validation import (
    Data,
    Label,
    Labels,
    Matrix,
    distinct,
)

if TYPE_CHECKING:
    from lecture_lib.estimator import Model


@figure(
    title="Fit the sigmoid by hand",
    caption="A sets how steep the sigmoid is, and B moves it sideways. It should pass through the marks.",
    alt="Left: the share of odd digits at each score rises in an S, and the sigmoid drawn is too flat. "
    "Right: the reliability diagram of that sigmoid is steeper than the diagonal.",
    size=(8.2, 4.0),
    sliders={"A": [step / 2 for step in range(1, 25)], "B": [step / 2 for step in range(-6, 7)]},
)
def sigmoid_by_hand(
    fig: Figure,
    A: float = 2.0,
    B: float = 0.0,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    (left, right), theme = fig.subplots(1, 2, width_ratios=[1.3, 1]), colors()
    (y, score), sigmoid = given_or_digits(y, score, positive), Sigmoid(A, B)
    counts, edges = np.histogram(score, 24)
    centres, shares = (
        np.histogram(score, edges, weights=w)[0][counts > 0] / counts[counts > 0] for w in (score, 1.0 * y)
    )
    left.plot(
        centres,
        shares,
        "s",
        color=theme.ink,
        linestyle="none",
        markersize=4 * theme.scale,
        label="share positive",
    )
    along = np.linspace(edges[0], edges[-1], 150)
    left.plot(along, sigmoid(along), color=theme.negative, linestyle="-", label="sigmoid(A · score + B)")
    left.set(ylim=curves.VIEW, xlabel="score", ylabel="probability")
    left.set_title(f"Log loss {ll.log_loss(y, sigmoid(score), floor=1e-15):.3f}")
    reliability_space(right)
    reliability(right, ll.reliability_curve(y, sigmoid(score)), color=theme.negative, linestyle="-")
    right.set_title("Its reliability diagram")
    legend(fig)
    return f"The sigmoid with A = {A:g} and B = {B:g}, and its reliability diagram."


@figure(
    title="Calibrating on training scores",
    caption="A linear SVM separates its training digits. A sigmoid fitted there is overconfident.",
    alt="Left: the training scores of even and odd digits, with none from −1 to 1. Right: on test digits "
    "the sigmoid from training scores is flatter than the diagonal; that from held-out scores follows it.",
    size=(8.4, 4.0),
)
def training_scores_flatter(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    (left, right), theme = fig.subplots(1, 2, width_ratios=[1.3, 1]), colors()
    (y_train, seen), (y_test, score), held_out, names = svm_scores("linear", X, y)
    # Support vectors score ±1, on the edge of a bin: keep them out of the margin.
    bins = np.linspace(-12, 12, 49) if X is None else 24
    histograms.score_histograms(left, y_train, 1.001 * seen, bins=bins, names=names)
    left.set_title("Training scores")
    reliability_space(right)
    for label, sigmoid, color, dashes in [
        ("from training scores", ll.fit_sigmoid(seen, y_train), theme.accent, "--"),
        ("from held-out scores", held_out, theme.classes[2], "-"),
    ]:
        reliability(
            right, ll.reliability_curve(y_test, sigmoid(score)), label=label, color=color, linestyle=dashes
        )
    right.set_title("On the test set")
    legend(fig, columns=3)
    return "A linear SVM's training scores, and the reliability of two sigmoids on the test set."


def _posteriors(
    model: "Model", X_train: Data, X_test: Data, y_train: Data, y_test: Labels
) -> tuple[Labels, Matrix, Matrix]:
    """The test labels, and their posteriors before and after Platt scaling."""
    scaled = ll.PlattScaled(model).fit(X_train, y_train)
    return y_test, scaled.model_.predict_proba(X_test), scaled.predict_proba(X_test)


@cache
def _digit_posteriors() -> tuple[Labels, Matrix, Matrix]:
    grey, digits = ll.datasets.mnist()
    ink, test = grey > 127, np.arange(len(digits)) % 5 == 0
    return _posteriors(ll.BernoulliNB(), ink[~test], ink[test], digits[~test], digits[test])


@figure(
    title="The calibration of Naive Bayes",
    caption="On the ten digits, nearly every confidence is close to 1. Platt scaling corrects this.",
    alt="Two reliability diagrams. For plain Naive Bayes the curve climbs the right-hand edge, far below "
    "the diagonal. After Platt scaling it follows the diagonal.",
    size=(7.8, 4.3),
)
def naive_bayes_overconfidence(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    if given(X=X, y=y) and X is not None and y is not None:
        codes, *posteriors = _posteriors(ll.GaussianNB(), *ll.train_test_split(X, distinct(y)[1]))
    else:
        codes, *posteriors = _digit_posteriors()
    for ax, name, P in zip(fig.subplots(1, 2), ("Naive Bayes", "With Platt scaling"), posteriors):
        reliability_space(ax, "confidence", "accuracy")
        confidence, right = P.max(axis=1), P.argmax(axis=1) == codes
        reliability(ax, ll.reliability_curve(right, confidence, strategy="quantile"))
        ax.set_title(f"{name}\nconfidence {confidence.mean():.1%}, accuracy {right.mean():.1%}")
    legend(fig)
    return "Accuracy against confidence on held-out examples, before and after Platt scaling."


formula(
    __name__,
    "platt_sigmoid",
    title="Platt scaling",
    caption="Two fitted numbers turn a score into a probability.",
    latex=r"q = \operatorname{sigmoid}(A f + B) = \frac{1}{1 + e^{-(A f + B)}}",
)
formula(
    __name__,
    "platt_gradient",
    title="The gradient of the log loss",
    caption="Each example contributes its prediction minus its outcome.",
    latex=r"\frac{\partial L}{\partial A} = \frac{1}{n} \sum_i (q_i - r_i)\,f_i, \qquad "
    r"\frac{\partial L}{\partial B} = \frac{1}{n} \sum_i (q_i - r_i)",
)
