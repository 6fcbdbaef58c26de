"""Why a score is not a probability, and how to evaluate probabilities."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

import lecture_lib as ll
from lecture_lib.gallery.probabilities.scores import given_or_digits, svm_scores
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import histograms, ranking
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.reliability import reliability, reliability_space
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Label

# Fawcett (2006), Figure 4: the first six are positive.
FAWCETT = np.array([0.99999, 0.99999, 0.99993, 0.99986, 0.99964, 0.99955, 0.68139, 0.50961, 0.48880, 0.44951])


@figure(
    title="A perfect ranking, and two mistakes",
    caption="Every positive outscores every negative, so the AUC is 1. At threshold 0.5, accuracy is 80%.",
    alt="Ten examples in order of score. Six positives lie almost at 1. Four negatives lie between 0.45 and "
    "0.68, and two of them are above the dashed threshold at 0.5.",
    size=(6.6, 3.8),
)
def perfect_ranking_poor_threshold(fig: Figure) -> None:
    ax, theme, place = fig.subplots(), colors(), np.arange(1, 11)
    ranking.markers(ax, np.column_stack([place, FAWCETT]), place <= 6)
    ax.axhspan(FAWCETT[6], FAWCETT[5], color=theme.faint, linewidth=0, zorder=0)
    ax.axhline(0.5, color=theme.ink, linestyle="--", linewidth=1.2 * colors().scale, label="threshold 0.5")
    note(ax, "any threshold in this range makes no mistake", (5.5, 0.84))
    note(ax, "false positives", (9.0, 0.62))
    for start, row in [((7.7, 0.635), 6), ((8.35, 0.59), 7)]:
        arrow(ax, start, (place[row], FAWCETT[row]), color=theme.ink, linewidth=1, shrinkB=6)
    ax.set(xlim=(0.5, 10.5), ylim=(0.4, 1.05), xticks=place, xlabel="rank", ylabel="score")
    legend(fig)


@figure(
    title="One score, two meanings",
    caption="Two SVMs score the same digits. Near a score of 1, only one is almost always right.",
    alt="Two panels of histograms of the scores of even and odd digits. With the Gaussian kernel almost no "
    "even digit scores near 1. With the linear kernel the scores vary more, and many do.",
    size=(8.4, 3.4),
)
def one_score_two_meanings(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    panels = [("Gaussian", "rbf", 2.5), ("Linear", "linear", 12)]
    for ax, (name, kernel, limit) in zip(fig.subplots(1, 2), panels):
        scored, bins = svm_scores(kernel, X, y), np.linspace(-limit, limit, 41) if X is None else 24
        histograms.score_histograms(ax, *scored.test, bins=bins, names=scored.names)
        ax.axvline(1, color=colors().ink, linestyle="--", linewidth=1.2 * colors().scale, label="score 1")
        ax.set_title(f"{name} kernel")
    legend(fig)
    return "The test scores of two SVMs, for each class. The dashed line marks the score 1."


@figure(
    title="A reliability diagram",
    caption="The sigmoid of an SVM's score is underconfident. Larger marks stand for more examples.",
    alt="The share of odd digits against the predicted probability. The curve is an S, much steeper than the "
    "diagonal: near 0 for predictions under 0.3, and near 1 for predictions over 0.7.",
    size=(5.4, 4.8),
)
def squashed_score_reliability(
    fig: Figure, y: Data | None = None, score: Data | None = None, positive: Label | None = None
) -> str:
    ax, (y, score) = fig.subplots(), given_or_digits(y, score, positive)
    reliability_space(ax)
    reliability(ax, ll.reliability_curve(y, expit(score)), label="sigmoid(score)")
    legend(fig)
    return "The reliability of the sigmoid of the score. Larger marks stand for more examples."


@figure(
    title="The squared error and the log loss",
    caption="The squared error never exceeds 1. The log loss of a confident mistake has no limit.",
    alt="Two falling curves against the probability given to the true class. Both reach 0 at probability 1. "
    "Towards probability 0 the squared error rises to 1, and the log loss rises without limit.",
    size=(6.2, 3.8),
)
def brier_and_log_penalties(fig: Figure) -> None:
    ax, q = fig.subplots(), np.linspace(0.002, 1, 300)
    ax.plot(q, (1 - q) ** 2, label="squared error (Brier)")
    ax.plot(q, -np.log(q), label="log loss")
    ax.set(xlim=(0, 1), ylim=(0, 5), xlabel="probability given to the true class", ylabel="loss")
    legend(fig)


formula(
    __name__,
    "calibration_error_formula",
    title="The calibration error",
    caption="The gap in each bin k, weighted by the bin's share of the examples.",
    latex=r"\text{calibration error} = \sum_k \frac{n_k}{n}\,\left|\text{predicted}_k - "
    r"\text{observed}_k\right|",
)
formula(
    __name__,
    "brier_score_formula",
    title="The Brier score",
    caption="The mean squared error of the probabilities q, for outcomes r of 0 or 1.",
    latex=r"\text{Brier} = \frac{1}{n} \sum_i (q_i - r_i)^2",
)
formula(
    __name__,
    "log_loss_formula",
    title="The log loss",
    caption="The mean cross-entropy of the probabilities q, for outcomes r of 0 or 1.",
    latex=r"L = -\frac{1}{n} \sum_i \left[ r_i \log q_i + (1 - r_i) \log(1 - q_i) \right]",
)
