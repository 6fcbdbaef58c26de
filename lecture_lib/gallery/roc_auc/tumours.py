"""ROC and precision-recall curves side by side, on the scores of real tumours."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.confusion_metrics.examples import ranking
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import curves, histograms
from lecture_lib.plots.confusion import heat_map
from lecture_lib.plots.labels import legend
from lecture_lib.plots.ranking import NAMES
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded
from lecture_lib.validation import Data, Label, Mask, Vector, check_count


@cache
def tumour_scores() -> tuple[Mask, Vector]:
    """Which test tumours are malignant, and their scores from two weak features."""
    X, y = ll.datasets.wdbc()
    X_train, X_test, y_train, y_test = ll.train_test_split(X[["mean_texture", "mean_smoothness"]], y)
    return ranking(y_test, ll.GaussianNB().fit(X_train, y_train).decision_function(X_test), "malignant")


@figure(
    title="One threshold, four views",
    caption="A threshold divides the scores, fixes the confusion matrix, and selects a point on each curve.",
    alt="Four panels: overlapping score histograms of benign and malignant tumours with a threshold across "
    "them, the confusion matrix there, and the ROC and precision-recall curves with its point marked.",
    size=(8.0, 4.7),  # low enough for a laptop to show it together with its slider
    slide="full",
    sliders={"threshold": [step / 4 for step in range(-16, 9)]},
)
def one_threshold_four_views(
    fig: Figure,
    threshold: float = 0,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    is_example = not given(y=y, score=score)
    examples = tumour_scores() if is_example else ranking(y, score, positive)
    names, theme = ("benign", "malignant") if is_example else NAMES, colors()
    (scores, matrix), (roc, precision) = fig.subplots(2, 2)
    curve = ll.roc_curve(*examples)
    here = curve.matrix_at(threshold)

    histograms.score_histograms(
        scores, *examples, bins=np.arange(-4.5, 3.5, 0.5) if is_example else 24, names=names
    )
    scores.axvline(threshold, color=theme.accent, linestyle="-", label="threshold")
    scores.set_title(f"Positive when score ≥ {rounded(threshold)}")
    heat_map(matrix, here, names[::-1])
    matrix.set_title(f"Accuracy {here.accuracy:.2f}")

    curves.roc_space(roc)
    curves.roc(roc, curve, color=theme.ink, linestyle="-")
    curves.mark_point(roc, here.fpr, here.tpr)
    roc.set_title(f"FPR {here.fpr:.2f}, TPR {here.tpr:.2f}")
    curves.precision_recall_space(precision, here.prevalence)
    curves.precision_recall(precision, ll.precision_recall_curve(*examples), color=theme.ink, linestyle="-")
    working = here.working("precision")
    curves.mark_point(precision, here.recall, working.value)
    words = "undefined" if working.reason else f"{working.value:.2f}"
    precision.set_title(f"Recall {here.recall:.2f}, precision {words}")
    for ax in (matrix, roc, precision):
        ax.set_aspect("auto")  # square panels of this height would be too narrow for their labels
    for ax in (roc, precision):
        ax.locator_params(nbins=3, steps=[5])  # every 0.5, since ticks are slow to draw
    roc.set(xlabel="FPR", ylabel="TPR")
    legend(fig)
    return f"At the threshold {rounded(threshold)}, FPR is {here.fpr:.2f} and TPR is {here.tpr:.2f}."


@figure(
    title="When positives are rare",
    caption="Copying each negative does not change the ROC curve, but lowers the precision-recall curve.",
    alt="On the left, a ROC curve that is the same with and without the copies. On the right, the "
    "precision-recall curve with the copies lies far below the original one, as does the level of guessing.",
    size=(8.4, 4.6),
    sliders={"copies": [1, 2, 3, 5, 10, 20, 50, 100]},
)
def curves_under_imbalance(
    fig: Figure,
    copies: int = 10,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    is_positive, scores = ranking(y, score, positive) if given(y=y, score=score) else tumour_scores()
    (left, right), theme = fig.subplots(1, 2), colors()
    repeats = np.where(is_positive, 1, check_count("copies", copies))
    copied = is_positive.repeat(repeats), scores.repeat(repeats)
    curves.roc_space(left)
    curves.precision_recall_space(right, float(copied[0].mean()))
    before: dict[str, Any] = {"color": theme.tint(theme.muted, 0.45), "linewidth": 5, "label": "original"}
    right.plot(
        [0, 1], [is_positive.mean()] * 2, color=before["color"], linestyle=":", label="guessing, original"
    )
    after: dict[str, Any] = {"color": theme.accent, "label": "negatives copied"}
    for examples, style in [((is_positive, scores), before), (copied, after)]:
        curves.roc(left, ll.roc_curve(*examples), linestyle="-", **style)
        curves.precision_recall(right, ll.precision_recall_curve(*examples), linestyle="-", **style)
    left.set_title(f"{copied[0].mean():.1%} positive: AUC {ll.roc_auc(*copied):.3f}")
    right.set_title(f"Average precision {ll.average_precision(*copied):.3f}")
    legend(fig)
    return f"With {copied[0].mean():.1%} positives, the AUC is still {ll.roc_auc(*copied):.3f}."
