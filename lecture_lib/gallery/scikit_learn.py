"""Lesson 18: the steps of a project, a pipeline, and two remedies for class imbalance."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, box, legend, note
from lecture_lib.plots.theme import colors

BOX = (0.76, 0.62)


def _diagram(fig: Figure, columns: int) -> Axes:
    ax = fig.subplots()
    ax.set(xlim=(-0.45, columns - 0.55), ylim=(1.45, -0.6))
    ax.set_axis_off()
    return ax


def _link(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    """An arrow from the right side of one box to the left side of another."""
    arrow(ax, (start[0] + BOX[0] / 2, start[1]), (end[0] - BOX[0] / 2, end[1]), color=colors().muted)


@figure(
    title="The steps of a project",
    caption="Every choice is made on the training set. The test set is used once, at the end.",
    alt="The data is split in two. The training set passes through three steps: look and prepare, choose the "
    "model, and choose the decision rule. The test set skips them, and is used only in the final test.",
    size=(9.0, 2.7),
)
def project_steps(fig: Figure) -> None:
    ax, theme = _diagram(fig, 5), colors()
    box(ax, "Split\nthe data", (0, 0.5), BOX, theme.muted)
    for column, step in enumerate(["Look, and\nprepare", "Choose the\nmodel", "Weights or\nthreshold"], 1):
        box(ax, step, (column, 0), BOX, theme.negative)
        _link(ax, (column, 0), (column + 1, 0 if column < 3 else 0.4))
    note(ax, "training set, with cross-validation", (2, -0.48), color=theme.negative)
    box(ax, "test set: put aside", (2, 1), (2 + BOX[0], BOX[1]), theme.positive)
    box(ax, "Test once,\nthen save", (4, 0.5), BOX, theme.muted)
    for start, end in [((0, 0.4), (1, 0)), ((0, 0.6), (1, 1)), ((3, 1), (4, 0.6))]:
        _link(ax, start, end)


@figure(
    title="A pipeline for mixed columns",
    caption="Each kind of column has its own transformers, and the model sees their results side by side.",
    alt="Three numeric columns are imputed with the median and standardised. Two categorical columns are "
    "imputed with the most frequent value and one-hot encoded into five. All eight numbers go to the SVM.",
    size=(9.0, 2.7),
)
def pipeline_diagram(fig: Figure) -> None:
    ax, theme = _diagram(fig, 4), colors()
    numeric = ["3 numeric\ncolumns", "Impute:\nmedian", "Standardise:\n3 numbers"]
    categorical = ["2 categorical\ncolumns", "Impute:\nmost frequent", "One-hot:\n5 numbers"]
    for row, steps in enumerate([numeric, categorical]):
        for column, step in enumerate(steps):
            box(ax, step, (column, row), BOX, theme.classes[row] if column else theme.muted)
            _link(ax, (column, row), (column + 1, row if column < 2 else 0.4 + 0.2 * row))
    note(ax, "ColumnTransformer", (1.5, -0.48))
    box(ax, "SVC", (3, 0.5), BOX, theme.accent)


@figure(
    title="Class weights, or a new threshold",
    caption="With a false negative costing 5, both remedies move the boundary into the majority class.",
    alt="Two panels of the same points, 120 negative and 30 positive. In each, a solid boundary lies deeper "
    "in the negative class than the dotted default boundary. On the right the two lines are parallel.",
    size=(8.6, 4.0),
    sliders={"cost": [1, 2, 3, 5, 10, 20]},
)
def weights_or_threshold(fig: Figure, cost: float = 5) -> str:
    y = np.repeat([-1, 1], [120, 30])
    X = np.random.default_rng(3).normal(size=(150, 2)) * np.where(y[:, None] > 0, [0.6, 1.3], [1.2, 0.8])
    X += np.outer(y > 0, [1.5, 1.3])
    plain = ll.SVC(kernel="linear").fit(X, y)
    weighted = ll.SVC(kernel="linear", class_weight={-1: 1, 1: cost}).fit(X, y)
    scores = np.sort(plain.decision_function(X))
    thresholds = (scores[1:] + scores[:-1]) / 2
    flagged = plain.decision_function(X) > thresholds[:, None]
    threshold = thresholds[np.argmin((flagged & (y < 0)).sum(1) + cost * (~flagged & (y > 0)).sum(1))]
    lines = {
        "Class weights": (weighted.coef_, weighted.intercept_),
        "Best threshold": (plain.coef_, plain.intercept_ - threshold),
    }
    for ax, (name, (w, b)) in zip(fig.subplots(1, 2, sharey=True), lines.items()):
        plane.set_view(ax, X, pad=0.05, equal=False)
        plane.points(ax, X, y)
        plane.line(ax, plain.coef_, plain.intercept_, color=colors().muted, linestyle=":", label="default")
        plane.line(ax, w, b, label="new boundary")
        counts = ll.ConfusionMatrix.from_labels(y, np.where(X @ w + b > 0, 1, -1))
        ax.set_title(f"{name}\nrecall {counts.recall:.2f}, precision {counts.precision:.2f}")
        ax.label_outer()
    legend(fig)
    return f"Two ways to make a false negative cost {cost:g} times as much as a false positive."
