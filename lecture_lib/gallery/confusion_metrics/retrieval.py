"""Precision and recall in a search, and the F measure that joins them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

import lecture_lib as ll
from lecture_lib.gallery.confusion_metrics.examples import TESTS, ranking
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.plots import curves
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.ranking import markers, ranked
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Label, Mask, check_count, check_number

KINDS = ("not relevant", "relevant")
# Forty documents on a grid. The relevant ones fill the three columns left of x = 0.
DOCUMENTS = np.array([(x, y) for x in np.arange(-2.5, 5) for y in range(-2, 3)])
RELEVANT = DOCUMENTS[:, 0] < 0
RETURNED = (np.abs(DOCUMENTS - (-0.5, 0)) < 1.5).all(axis=1)


def _collection(ax: Axes, counted: Mask) -> ConfusionMatrix:
    """The documents and the loop around those returned. Those not `counted` are drawn faintly."""
    theme = colors()
    ax.add_patch(Rectangle((-3, -2.5), 3, 5, facecolor=theme.tint(theme.positive, 0.12)))
    ax.add_patch(Rectangle((-3, -2.5), 8, 5, fill=False, edgecolor=theme.muted))
    ax.add_patch(FancyBboxPatch((-1.3, -0.8), 1.6, 1.6, "round,pad=0.7", fill=False, lw=2, label="returned"))
    markers(ax, DOCUMENTS[counted], RELEVANT[counted], KINDS)
    markers(ax, DOCUMENTS[~counted], RELEVANT[~counted], ("_", "_"), alpha=0.15)
    ax.set(xlim=(-3.05, 5.05), ylim=(-2.55, 2.55), aspect="equal")
    ax.set_axis_off()
    return ConfusionMatrix.from_labels(RELEVANT, RETURNED)


@figure(
    title="A search, drawn as sets",
    caption="The relevant documents and the returned ones are two sets, which cut the collection in four.",
    alt="Forty documents, with the 15 relevant ones on the left. A loop holds the 9 that were returned: "
    "6 relevant (TP) and 3 not (FP). Outside it lie 9 relevant (FN) and 22 others (TN).",
    size=(6.6, 4.6),
)
def retrieval_as_sets(fig: Figure) -> None:
    ax = fig.subplots()
    counts = _collection(ax, np.full(len(DOCUMENTS), True))
    for name, place in {"FN": (-2.4, 1.5), "TP": (-1, 0.5), "FP": (0.5, 0.5), "TN": (3, 1.5)}.items():
        note(ax, f"{name} {getattr(counts, name.lower())}", place, fontweight="bold")
    legend(fig)


@figure(
    title="Precision and recall",
    caption="Both count the relevant documents in the loop: out of those returned, or of those relevant.",
    alt="The same search twice. For precision only the 9 documents in the loop are drawn solid, and 6 of "
    "them are relevant. For recall only the 15 relevant documents are solid, and 6 of them are in the loop.",
    size=(8.4, 3.5),
)
def precision_and_recall_as_sets(fig: Figure) -> None:
    panels = [
        ("Precision", RETURNED, "returned\nare relevant"),
        ("Recall", RELEVANT, "relevant\nare returned"),
    ]
    for ax, (name, counted, words) in zip(fig.subplots(1, 2), panels):
        ax.set_title(f"{name}: {_collection(ax, counted).tp} of the {counted.sum()} {words}")
    legend(fig)


@figure(
    title="Return more results",
    caption="As more results are returned, recall cannot fall. Precision tends to, but not at each step.",
    alt="Twenty documents ranked by score, with the top ones shaded as returned. Beside them, against the "
    "number returned, recall rises in steps to 1, and precision falls unevenly from 1 to 0.5.",
    size=(7.6, 4.7),
    sliders={"returned": range(1, 21)},
)
def return_more_results(
    fig: Figure,
    returned: int = 13,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    relevant, scores = ranking(y, score, positive)
    (column, ax), theme = fig.subplots(1, 2, width_ratios=[1, 3.6]), colors()
    # Tied documents are returned together.
    threshold = scores[min(check_count("returned", returned), len(scores)) - 1]
    counts, curve = ll.threshold_counts(relevant, scores), ll.precision_recall_curve(relevant, scores)
    sizes, here = (counts.tp + counts.fp)[1:], counts.matrix_at(threshold)
    size = int(here.tp + here.fp)
    ranked(column, relevant, scores, size, KINDS)
    ax.plot(sizes, curve.precision, color=theme.ink, linestyle="-", label="precision")
    ax.plot(sizes, curve.recall, color=theme.classes[2], linestyle="--", label="recall")
    for value in (here.precision, here.recall):
        curves.mark_point(ax, size, value)
    ax.locator_params(axis="x", integer=True, nbins=5, steps=[1, 2, 5])
    ax.set(ylim=curves.VIEW, xlabel="documents returned", ylabel="precision or recall")
    ax.set_title(f"Top {size}: precision {here.precision:.2f}, recall {here.recall:.2f}")
    legend(fig)
    return f"Returning the top {size} gives precision {here.precision:.2f} and recall {here.recall:.2f}."


@figure(
    title="What β weighs",
    caption="A small β makes Fβ follow precision, and a large β makes it follow recall.",
    alt="On the left, curved lines of equal Fβ over recall and precision. On the right, Fβ against β for the "
    "three tests: Cautious is highest for small β and Eager for large β; they cross a little below β = 1.",
    size=(8.4, 4.3),
    sliders={"beta": [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10]},
)
def what_beta_weighs(fig: Figure, beta: float = 1) -> str:
    (square, ax), theme, weight = fig.subplots(1, 2), colors(), check_number("beta", beta) ** 2
    curves.unit_square(square, "recall", "precision")
    for level in (0.2, 0.4, 0.6, 0.8):
        # (1 + β²) / F = 1 / precision + β² / recall: a straight line in the two reciprocals.
        total, share = (1 + weight) / level, np.linspace(0, 1, 200) ** 4
        inverse_precision = 1 + (total - weight - 1) * np.r_[share / 2, 1 - share[::-1] / 2]
        recall = weight / (total - inverse_precision)
        square.plot(recall, 1 / inverse_precision, color=theme.muted, linestyle="-", linewidth=1.2)
        note(square, f"{level:g}", (level, level), fontsize="small", backgroundcolor=theme.paper)
    square.set_title(f"Lines of equal Fβ, for β = {beta:g}")

    betas = np.geomspace(0.1, 10, 41)
    for (name, test), color, marker in zip(TESTS.items(), theme.classes, "sDv"):
        style = {"color": color, "marker": marker}
        curves.mark_point(square, test.recall, test.precision, label=name, **style)
        ax.plot(betas, [test.f_beta(b) for b in betas], color=color)
        curves.mark_point(ax, beta, test.f_beta(beta), **style)
    ax.set(xscale="log", xlim=(0.085, 12), ylim=(0.75, 1.02), xlabel="β (logarithmic scale)", ylabel="Fβ")
    ax.minorticks_off()
    best = max(TESTS, key=lambda name: TESTS[name].f_beta(beta))
    ax.set_title(f"{best} has the highest Fβ")
    legend(fig)
    return f"With β = {beta:g}, {best} has the highest Fβ of the three tests."


formula(
    __name__,
    "precision_and_recall",
    title="Precision and recall",
    caption="The true positives, as a fraction of the predicted positives and of the actual ones.",
    latex=r"\text{precision} = \frac{TP}{TP + FP}, \qquad \text{recall} = \frac{TP}{TP + FN}",
)
formula(
    __name__,
    "f_beta_from_precision_and_recall",
    title="The F measure",
    caption="A weighted harmonic mean of precision P and recall R. A larger β gives recall more weight.",
    latex=r"F_\beta = \frac{(1 + \beta^2)\,P\,R}{\beta^2 P + R}",
)
formula(
    __name__,
    "f_beta_from_counts",
    title="The F measure, from the counts",
    caption="A false negative counts as much as β² false positives. β = 1 gives F₁.",
    latex=r"F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2\,FN + FP}",
)
formula(
    __name__,
    "f1_from_counts",
    title="The F1 score",
    caption="The harmonic mean of precision and recall, from the counts.",
    latex=r"F_1 = \frac{2\,TP}{2\,TP + FP + FN}",
)
