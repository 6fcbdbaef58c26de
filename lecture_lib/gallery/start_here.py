"""Lesson 00: the course at a glance, and learning from examples."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery import penguins
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import box, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.validation import (
    Data,
)

# The rows of the map, in reading order: each row's name, then its lessons.
PARTS = {
    "SVMs": ["01\nMargin", "02\nDual", "03\nSoft margin", "04\nKernels", "05\nMulticlass"],
    "Bayes and\nevaluation": ["06\nNaive Bayes", "07\nConfusion", "08\nROC, AUC"],
    "Why it\nworks": ["16\nGeneralisation", "17\nLosses"],
    "In depth": [
        *("09\nValidation", "10\nProbabilities", "11\nFeatures"),
        *("12\nRegression", "13\nText", "14\nThe solver"),
    ],
    "Projects": ["15\nYour data", "18\nscikit-learn"],
}


@figure(
    title="A map of the course",
    caption="Read the rows from the top, and each row from the left. The first three rows are the core.",
    alt="Five rows of boxes, in reading order. SVMs: lessons 1 to 5. Bayes and evaluation: 6 to 8. Why it "
    "works: 16 and 17. In depth: 9 to 14. Projects: 15 and 18.",
    size=(9.4, 4.0),
    slide="full",
)
def course_map(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.set(xlim=(-1.25, 5.5), ylim=(4.5, -0.5))
    ax.set_axis_off()
    for row, (part, lessons) in enumerate(PARTS.items()):
        color = theme.classes[row] if row < 3 else theme.muted
        note(ax, part, (-1.25, row), ha="left")
        for column, lesson in enumerate(lessons):
            box(ax, lesson, (column, row), (0.92, 0.76), color, fontsize="small")
    ax.axhline(2.5, color=theme.muted, linewidth=0.8 * theme.scale, linestyle=":")


@cache
def _adelies() -> tuple[Data, Data]:
    birds, species = ll.datasets.penguins()
    adelies = birds[species == "Adelie"].dropna()
    return adelies[list(penguins.BILL)], adelies["sex"]


def _training_adelies() -> tuple[Data, Data]:
    X_train, _, y_train, _ = ll.train_test_split(*_adelies())
    return X_train, y_train


@figure(
    title="Examples, features and labels",
    caption="Each bird is a point: its features give its place, and its label its shape.",
    alt="Bill length against bill depth for Adelie penguins. Males tend to have longer, deeper bills than "
    "females, but the two classes overlap.",
    size=(7.2, 4.2),
)
def labelled_examples(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_adelies)
    ax = fig.subplots()
    plane.set_view(ax, X, pad=0.05)
    plane.points(ax, X, y)
    legend(fig)
    return "Each example is a point: its features give its place, and its label its shape."


@figure(
    title="A decision boundary",
    caption="A classifier divides the plane. A point on the other class's colour is a mistake.",
    alt="The training birds, with a straight line that falls to the right. Most males are above it and most "
    "females below, but some of each are on the wrong side.",
    size=(7.2, 4.2),
)
def straight_boundary(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_adelies)
    ax = fig.subplots()
    plane.set_view(ax, X, pad=0.05)
    plane.points(ax, X, y)
    regions.score_regions(ax, ll.SVC(kernel="linear").fit(X, y).decision_function, margins=False)
    legend(fig)
    return "A linear classifier. A point on the other class's colour is a mistake."


@figure(
    title="Underfitting and overfitting",
    caption="Three models fitted to the same 80 points, and tested on 2,000 new ones.",
    alt="Two interlocking arcs of points, three times. A straight boundary cuts through both arcs. A smooth "
    "S-shaped boundary follows the space between them. A winding boundary bends around single points.",
    size=(9.0, 3.5),
)
def under_and_overfitting(fig: Figure) -> None:
    X, y = ll.datasets.moons(80, noise=0.28, seed=2)
    X_test, y_test = ll.datasets.moons(2000, noise=0.28, seed=99)
    models = {
        "Underfitting": ll.SVC(kernel="linear"),
        "A good fit": ll.SVC(C=3, gamma=1.5),
        "Overfitting": ll.SVC(C=1000, gamma=40),
    }
    for ax, (name, model) in zip(fig.subplots(1, 3, sharey=True), models.items()):
        plane.set_view(ax, X, pad=0.07, equal=False)
        plane.points(ax, X, y)
        regions.score_regions(ax, model.fit(X, y).decision_function, margins=False)
        ax.set_title(f"{name}\ntraining {model.score(X, y):.0%}, test {model.score(X_test, y_test):.0%}")
        ax.label_outer()
    legend(fig)


@figure(
    title="Fitting the training set is not the goal",
    caption="A more flexible boundary does better on the training birds, and worse on the test birds.",
    alt="One boundary drawn twice. On the left it winds around single training birds and gets nearly all "
    "right. On the right, the test birds often fall on its wrong side.",
    size=(8.6, 4.1),
    sliders={"flexibility": range(1, 9)},
)
def training_and_held_out(
    fig: Figure, flexibility: int = 6, X: Data | None = None, y: Data | None = None
) -> str:
    X_train, X_test, y_train, y_test = ll.train_test_split(*given_or(X, y, _adelies))
    model = ll.SVC(C=30, gamma=10 ** (flexibility / 2 - 2)).fit(X_train, y_train)
    parts = [("Training", X_train, y_train), ("Test", X_test, y_test)]
    panels = fig.subplots(1, 2, sharey=True)
    for ax in panels:
        plane.set_view(ax, X_train if X is None else X, pad=0.07, equal=False)
    *_, scores = regions.evaluate_on_grid(
        panels[0], model.decision_function
    )  # once, for both views are the same
    for ax, (name, rows, labels) in zip(panels, parts):
        plane.points(ax, rows, labels, plane.marker_area(len(plane.as_points(X_train))))
        regions.score_regions(ax, lambda _: np.concatenate(scores), margins=False)
        ax.set_title(f"{name}: {model.score(rows, labels):.0%} right")
        ax.label_outer()
    legend(fig)
    return "One boundary, with the points that it was fitted to, and with the test points."
