"""Three species of penguin, and ten digits."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery import penguins
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, table
from lecture_lib.markup import Table
from lecture_lib.plots import confusion, images, plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.validation import (
    Data,
    Labels,
    Matrix,
    distinct,
)

MAX_MISTAKES_SHOWN = 48


def _digits() -> tuple[Data, Data]:
    X, y = ll.datasets.mnist()
    return X, y


def _training_penguins() -> tuple[Data, Data]:
    X, _, y, _ = ll.train_test_split(*penguins.measured())
    return X, y


@figure(
    title="Three species of penguin",
    caption="Three linear SVMs, one for each pair of species, divide the plane.",
    alt="Bill length against bill depth, in three tinted regions. Adelie penguins are at the upper left, "
    "Chinstraps at the upper right, and Gentoos below. A few Chinstraps lie across their borders.",
    size=(7.0, 4.6),
)
def penguin_regions(fig: Figure, X: Data | None = None, y: Data | None = None) -> None:
    X, y = given_or(X, y, _training_penguins)
    ax = fig.subplots()
    plane.set_view(ax, X, pad=0.05, equal=False)
    plane.points(ax, X, y)
    regions.class_regions(ax, ll.Standardized(ll.SVC(kernel="linear")).fit(plane.as_points(X), y))
    legend(fig)


@table(
    title="The confusion matrix of the penguins",
    caption="Rows are the true species of the test birds, and columns the predictions of one-vs-one.",
)
def penguin_confusion() -> Table:
    X_train, X_test, y_train, y_test = ll.train_test_split(*penguins.measured())
    model = ll.Standardized(ll.SVC(kernel="linear")).fit(X_train, y_train)
    names, counts = (
        np.unique(np.asarray(y_test)).tolist(),
        ll.confusion_table(y_test, model.predict(X_test)).counts,
    )
    rows = [[name, *row] for name, row in zip(names, counts.tolist())]
    return Table(["truth ↓  predicted →", *names], rows)


@figure(
    title="Handwritten digits",
    caption="Three examples of each MNIST digit. An image is 28 × 28 grey levels: 784 features.",
    alt="Three rows of the handwritten digits 0 to 9, which vary in slant, thickness and style.",
    size=(7.2, 2.3),
)
def digit_examples(fig: Figure, X: Data | None = None, y: Data | None = None) -> None:
    X, y = given_or(X, y, _digits)
    rows, (classes, codes) = np.asarray(X), distinct(y)
    each = min(3, np.bincount(codes).min())
    firsts = np.array([np.flatnonzero(codes == code)[:each] for code in range(len(classes))])
    images.grid(fig.subplots(), rows[firsts.T.ravel()], len(classes))


@cache
def _test_digits() -> tuple[Matrix, Labels, Labels]:
    """The lesson's test images, their labels, and its model's predictions."""
    X, y = ll.datasets.mnist()
    X_train, X_test, y_train, y_test = ll.train_test_split(X, y, test_size=1000)
    return X_test, y_test, ll.SVC(C=10).fit(X_train, y_train).predict(X_test)


@figure(
    title="Which digits are confused?",
    caption="Rows are the true digits, and columns the predictions. Only the mistakes are shaded.",
    alt="A ten by ten table of counts. The diagonal holds 93 to 100 of each row's 100 images. The largest "
    "counts off it are 3: twos taken for fours, fours for nines, and nines for fours.",
    size=(5.6, 5.2),
)
def digit_confusion(fig: Figure, y: Data | None = None, predicted: Data | None = None) -> None:
    if not given(y=y, predicted=predicted) or y is None or predicted is None:
        _, y, predicted = _test_digits()
    confusion.heat_map(fig.subplots(), ll.confusion_table(y, predicted), shade_mistakes=True)


@figure(
    title="The digits that it got wrong",
    caption="Each misread image, with its true digit and then the prediction.",
    alt="A grid of the misclassified digits, each labelled with truth and prediction. Some are scrawled or "
    "unfinished, and others are easy for a person to read.",
    size=(7.6, 4.6),
)
def digit_mistakes(
    fig: Figure, X: Data | None = None, y: Data | None = None, predicted: Data | None = None
) -> None:
    if not given(X=X, y=y, predicted=predicted):
        X, y, predicted = _test_digits()
    ax, y, predicted = fig.subplots(), np.asarray(y), np.asarray(predicted)
    wrong = np.flatnonzero(y != predicted)
    shown = wrong[np.lexsort([predicted[wrong], y[wrong]])][:MAX_MISTAKES_SHOWN]
    if len(shown):
        images.grid(ax, np.asarray(X)[shown], 9, [f"{y[row]} → {predicted[row]}" for row in shown])
    ax.set_axis_off()
    part = "The" if len(shown) == len(wrong) else f"{len(shown)} of the"
    ax.set_title(f"{part} {len(wrong)} mistakes (truth → prediction)")
