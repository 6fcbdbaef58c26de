"""Lesson 00: the course at a glance, and learning from examples."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery import penguins
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import arrow, box, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.validation import (
    Data,
)

# One row for each strand of the course: its name, then its lessons.
STRANDS = {
    "Support vector\nmachines": [
        "01\nMargin",
        "02\nDual",
        "03\nSoft margin",
        "04\nKernels",
        "05\nMulticlass",
    ],
    "Naive Bayes": ["06\nNaive Bayes"],
    "Judging a\nclassifier": ["07\nConfusion", "08\nROC, AUC"],
    "In depth": ["09\nSelection", "10\nProbability", "11\nFeatures", "12\nRegression", "13\nText"],
    "In practice": ["14\nThe solver", "15\nYour data"],
}


@figure(
    title="A map of the course",
    caption="The three core strands can be read in any order. The later lessons draw on all of them.",
    alt="Five rows of boxes. Support vector machines: lessons 1 to 5, in a chain. Naive Bayes: lesson 6. "
    "Judging a classifier: lessons 7 and 8. In depth: lessons 9 to 13. In practice: lessons 14 and 15.",
    size=(8.4, 4.0),
)
def course_map(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.set(xlim=(-1.65, 4.5), ylim=(4.5, -0.5))
    ax.set_axis_off()
    for row, (strand, lessons) in enumerate(STRANDS.items()):
        core = row < 3
        color = theme.classes[row] if core else theme.muted
        note(ax, strand, (-1.6, row), ha="left")
        for column, lesson in enumerate(lessons):
            box(ax, lesson, (column, row), (0.84, 0.74), color, fontsize="small")
            if core and column:
                arrow(ax, (column - 0.58, row), (column - 0.42, row), color=color, linewidth=1.2)
    ax.axhline(2.5, color=theme.muted, linewidth=0.8, linestyle=":")


@cache
def _adelies() -> tuple[Data, Data, Data, Data]:
    birds, species = ll.datasets.penguins()
    adelies = birds[species == "Adelie"].dropna()
    return ll.train_test_split(adelies[list(penguins.BILL)], adelies["sex"])


@figure(
    title="Examples, features and labels",
    caption="Each bird is a point: its features give its place, and its label its shape.",
    alt="Bill length against bill depth for Adelie penguins. Males tend to have longer, deeper bills than "
    "females, but the two clouds overlap.",
    size=(7.2, 4.2),
)
def labelled_examples(fig: Figure, X: Data = None, y: Data = None) -> None:
    if not given(X=X, y=y):
        X, _, y, _ = _adelies()
    ax = fig.subplots()
    plane.frame(ax, X, pad=0.05)
    plane.points(ax, X, y)
    legend(fig)


@figure(
    title="A boundary",
    caption="A classifier divides the plane. A point on the other class's tint is a mistake.",
    alt="The training birds, with a straight line that falls to the right. Most males are above it and most "
    "females below, but some of each are on the wrong side.",
    size=(7.2, 4.2),
)
def straight_boundary(fig: Figure, X: Data = None, y: Data = None) -> None:
    if not given(X=X, y=y):
        X, _, y, _ = _adelies()
    ax = fig.subplots()
    plane.frame(ax, X, pad=0.05)
    plane.points(ax, X, y)
    regions.score_regions(ax, ll.SVC(kernel="linear").fit(X, y).decision_function, margins=False)
    legend(fig)


@figure(
    title="Fitting the training set is not the goal",
    caption="A more flexible boundary does better on the training birds, and worse on the held-out ones.",
    alt="One boundary drawn twice. On the left it winds around single training birds and gets nearly all "
    "right. On the right, the held-out birds often fall on its wrong side.",
    size=(8.6, 4.1),
    sliders={"flexibility": range(1, 9)},
)
def training_and_held_out(fig: Figure, flexibility: int = 6, X: Data = None, y: Data = None) -> None:
    X_train, X_test, y_train, y_test = ll.train_test_split(X, y) if given(X=X, y=y) else _adelies()
    model = ll.SVC(C=30, gamma=10 ** (flexibility / 2 - 2)).fit(X_train, y_train)
    parts = [("Training", X_train, y_train), ("Held out", X_test, y_test)]
    panels = fig.subplots(1, 2, sharey=True)
    for ax in panels:
        plane.frame(ax, X_train if X is None else X, pad=0.07, equal=False)
    *_, scores = regions.over_view(panels[0], model.decision_function)  # once, for both views are the same
    for ax, (name, rows, labels) in zip(panels, parts):
        plane.points(ax, rows, labels, plane.marker_area(len(X_train)))
        regions.score_regions(ax, lambda _: np.concatenate(scores), margins=False)
        ax.set_title(f"{name}: {model.score(rows, labels):.0%} right")
        ax.label_outer()
    legend(fig)
