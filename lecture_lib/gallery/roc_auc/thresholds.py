"""From scores to a curve, one threshold at a time, and the area under it."""

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.confusion_metrics.examples import TWENTY_CLASSES, TWENTY_SCORES, ranking
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table, number
from lecture_lib.plots import curves, histograms, plane
from lecture_lib.plots.labels import legend
from lecture_lib.plots.ranking import NAMES, ranked
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import minus, rounded
from lecture_lib.validation import Data, Label, check_count

# Hanley and McNeil (1982): how many normal and abnormal images were rated 1 to 5.
RATINGS = {"normal": [33, 6, 6, 11, 2], "abnormal": [3, 2, 2, 11, 33]}
MAX_RATINGS, MAX_PAIRED = 12, 25


def _check_few(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise ValueError(f"This picture has room for {limit} {what}, but got {count}. Pass fewer.")


@figure(
    title="A ROC curve, one threshold at a time",
    caption="As the threshold drops past a positive the curve steps up; past a negative, it steps right.",
    alt="Twenty examples ranked by score, with a threshold under the top few. Beside them the ROC curve has "
    "been drawn as far as that threshold: after six examples it has gone five steps up and one to the right.",
    size=(7.2, 4.7),
    sliders={"step": range(21)},
)
def roc_step_by_step(
    fig: Figure,
    step: int = 6,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    examples, theme = ranking(y, score, positive), colors()
    column, ax = fig.subplots(1, 2, width_ratios=[1, 3.4])
    curve = ll.roc_curve(*examples)
    step = min(check_count("step", step, least=0), len(curve.tp) - 1)
    ranked(column, *examples, taken=curve.tp[step] + curve.fp[step])
    curves.roc_space(ax)
    curves.roc(ax, curve, color=theme.faint, linestyle="-")
    so_far = curve.fpr[: step + 1], curve.tpr[: step + 1]
    ax.plot(*so_far, color=theme.ink, linestyle="-", marker=".", label="curve so far")
    curves.mark_point(ax, curve.fpr[step], curve.tpr[step])
    threshold = minus(number(curve.thresholds[step])).replace("inf", "∞")
    ax.set_title(f"t = {threshold}: TP = {curve.tp[step]}, FP = {curve.fp[step]}")
    legend(fig)
    return f"The ROC curve up to t = {threshold}, where TP = {curve.tp[step]} and FP = {curve.fp[step]}."


@figure(
    title="Tied scores give a slope",
    caption="Tied examples cross the threshold together, so the curve goes up and right at once.",
    alt="On the left, bars for five ratings: low for most normal images, high for most abnormal. "
    "On the right their ROC curve has five sloping pieces, each the diagonal of a shaded box.",
    size=(8.4, 4.3),
)
def tied_ratings_roc(
    fig: Figure, y: Data | None = None, score: Data | None = None, positive: Label | None = None
) -> str:
    (left, right), theme = fig.subplots(1, 2), colors()
    if is_given := given(y=y, score=score):
        truth, scores = ranking(y, score, positive)
    else:
        truth = np.repeat([False, True], [sum(counts) for counts in RATINGS.values()])
        scores = np.concatenate([np.repeat(range(1, 6), counts) for counts in RATINGS.values()])
    curve, ratings = ll.roc_curve(truth, scores), np.unique(scores)
    _check_few("different scores", len(ratings), MAX_RATINGS)
    counts = [np.diff(passed)[::-1] for passed in (curve.fp, curve.tp)]
    histograms.grouped_bars(left, counts, [rounded(r) for r in ratings], NAMES if is_given else list(RATINGS))
    left.set(xlabel="rating", ylabel="examples" if is_given else "images")
    left.set_title(f"{len(truth)} {left.get_ylabel()}, {len(ratings)} possible scores")
    curves.roc_space(right)
    box = {"color": theme.faint, "linewidth": 0, "label": "any order of the ties"}
    right.stairs(curve.tpr[1:], curve.fpr, baseline=curve.tpr[:-1], fill=True, **box)
    curves.roc(right, curve, color=theme.ink, linestyle="-", marker="o")
    corners = np.column_stack([curve.fpr, curve.tpr])[1:-1]
    plane.label_points(right, corners, [f"≥{rounded(t)}" for t in curve.thresholds[1:-1]], offset=(11, -13))
    right.set_title("One point for each threshold")
    legend(fig)
    return (
        "Examples with the same score cross the threshold together, and give one straight piece of the curve."
    )


@figure(
    title="The area counts pairs",
    caption="Each cell is a pair of examples. It lies under the curve if its positive scores higher.",
    alt="A ten-by-ten grid, with a row for each positive's score and a column for each negative's. The 68 "
    "cells in which the positive scores higher are shaded, and their edge is exactly the ROC curve.",
    size=(5.8, 5.5),
)
def auc_counts_pairs(
    fig: Figure, y: Data | None = None, score: Data | None = None, positive: Label | None = None
) -> str:
    ax, theme = fig.subplots(), colors()
    is_positive, scores = ranking(y, score, positive)
    positives, negatives = scores[is_positive], scores[~is_positive]
    _check_few("examples of a class", max(len(positives), len(negatives)), MAX_PAIRED)
    # A tie counts half.
    in_order = ((positives[:, None] > negatives) * 1.0 + (positives[:, None] >= negatives)) / 2
    y_edges, x_edges = (np.linspace(0, 1, count + 1) for count in in_order.shape)
    ax.pcolormesh(x_edges, y_edges, in_order, cmap=theme.sequential, vmin=0, vmax=2, ec=theme.muted, lw=0.4)
    curve = ll.roc_curve(is_positive, scores)
    curves.roc(ax, curve, color=theme.ink, linestyle="-", linewidth=3, clip_on=False, label="ROC curve")
    ax.fill([], [], color=theme.sequential(0.5), label="pairs in the right order")
    ax.set_xticks(x_edges[1:] - x_edges[1] / 2, map(rounded, negatives), rotation=90)
    ax.set_yticks(y_edges[1:] - y_edges[1] / 2, map(rounded, positives))
    ax.set(xlabel="score of the negative", ylabel="score of the positive", aspect="equal")
    ax.set_title(f"{in_order.sum():g} of {in_order.size} pairs: AUC = {curve.auc:.3g}")
    legend(fig)
    return f"The positive scores higher in {in_order.sum():g} of {in_order.size} pairs, if a tie counts half."


@table(
    title="The first thresholds of the twenty examples",
    caption="Each example that the threshold passes adds one to TP or to FP.",
)
def first_roc_thresholds() -> Table:
    curve = ll.roc_curve(TWENTY_CLASSES, TWENTY_SCORES)
    rows: list[list[object]] = [["∞", "nothing", "start", 0, 0, "(0, 0)"]]
    for step, is_positive in enumerate(TWENTY_CLASSES[:8], 1):
        passed = ("a positive", "up") if is_positive else ("a negative", "right")
        point = f"({curve.fpr[step]:g}, {curve.tpr[step]:g})"
        rows.append([curve.thresholds[step], *passed, curve.fp[step], curve.tp[step], point])
    return Table(["threshold", "next example", "step", "FP", "TP", "(FPR, TPR)"], rows)


formula(
    __name__,
    "auc_by_trapezoids",
    title="The AUC as an area",
    caption="Under each piece of the curve is a trapezoid, whose area is its width times its mean height.",
    latex=r"\text{AUC} = \sum_k (\text{FPR}_k - \text{FPR}_{k-1})\,\frac{\text{TPR}_{k-1} + \text{TPR}_k}{2}",
)
formula(
    __name__,
    "auc_as_probability",
    title="The AUC as a probability",
    caption="The probability that a random positive scores above a random negative. A tie counts half.",
    latex=r"\text{AUC} = P(s_+ > s_-) + \tfrac{1}{2}\,P(s_+ = s_-)",
)
formula(
    __name__,
    "average_precision_formula",
    title="Average precision",
    caption="Each rise in recall, times the precision at that threshold.",
    latex=r"\text{AP} = \sum_k (\text{recall}_k - \text{recall}_{k-1}) \cdot \text{precision}_k",
)
