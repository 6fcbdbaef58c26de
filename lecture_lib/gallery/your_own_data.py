"""Lesson 15: from a file to a tested classifier. Each picture takes the reader's data, or shows penguins."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_by_name
from lecture_lib.gallery.registry import figure, table
from lecture_lib.markup import Table
from lecture_lib.plots.confusion import heat_map
from lecture_lib.plots.curves import roc, roc_space
from lecture_lib.plots.dots import dot_rows
from lecture_lib.plots.labels import arrow, box, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import shortened
from lecture_lib.validation import (
    Data,
    as_labels,
    distinct,
)

MOST_BARS, MOST_CURVES, MOST_COLUMNS = 12, 6, 9


@cache
def penguin_parts() -> tuple[Data, Data, Data, Data]:
    return ll.train_test_split(*ll.prepare(ll.read_table(ll.datasets.penguins().path), "sex"))


def svm(**settings: Any) -> Any:
    return ll.Encoded(ll.SVC(class_weight="balanced", **settings), numbers="standardize")


@cache
def penguin_model() -> Any:
    X_train, _, y_train, _ = penguin_parts()
    return svm().fit(X_train, y_train)


@table(title="The first rows of a table", caption="What was read: a few rows, with gaps left blank.")
def first_rows(table: Data = None, rows: int = 5) -> Table:
    table = ll.read_table(ll.datasets.penguins().path) if table is None else table
    width = table.shape[1]
    # A wide table shows both ends, which is where the id and the label usually are.
    ends = np.arange(width) if width <= MOST_COLUMNS else np.r_[:5, width - 3 : width]
    part = table.iloc[:rows, ends].astype(object)
    cells = [
        [at, *(shortened(cell, 50) for cell in row)] for at, *row in part.where(part.notna(), "").itertuples()
    ]
    caption = f"{len(table):,} rows and {width:,} columns" + f" ({len(ends)} shown)" * (len(ends) < width)
    return Table(["row", *map(shortened, part.columns)], cells, caption)


@figure(
    title="Where the rows go",
    caption="Models are compared on the training part. The test part is used once, at the end.",
    alt="A flow chart. The file is read and prepared, then split. Three quarters of the rows serve to "
    "compare models by cross-validation and to fit the winner. The other quarter goes to the final test.",
    size=(8.4, 3.0),
)
def where_the_rows_go(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.set(xlim=(-0.55, 3.55), ylim=(-0.45, 1.45))
    ax.set_axis_off()
    boxes = [
        ("read and\nprepare", (0, 0.5), theme.muted),
        ("training part\n75% of rows", (1, 1), theme.negative),
        ("compare\nmodels", (2, 1), theme.negative),
        ("fit the\nwinner", (3, 1), theme.negative),
        ("test part\n25% of rows", (1, 0), theme.positive),
        ("score it,\nonce", (3, 0), theme.positive),
    ]
    for words, at, color in boxes:
        box(ax, words, at, (0.72, 0.56), color)
    for start, end in [
        ((0.36, 0.6), (0.64, 1)),
        ((0.36, 0.4), (0.64, 0)),
        ((1.36, 1), (1.64, 1)),
        ((2.36, 1), (2.64, 1)),
        ((3, 0.72), (3, 0.28)),
        ((1.36, 0), (2.64, 0)),
    ]:
        arrow(ax, start, end, color=theme.muted)
    note(ax, "untouched until the end", (2, -0.15), color=theme.muted)


@figure(
    title="How many rows has each class?",
    caption="The class sizes tell what always guessing the commonest class would score.",
    alt="One horizontal bar for each class, longest first, labelled with its number of rows and its share.",
    size=(6.6, 3.0),
)
def class_sizes(fig: Figure, y: Data = None) -> None:
    classes, codes = distinct(as_labels(ll.datasets.penguins().y if y is None else y))
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    if len(order) > MOST_BARS:
        order = np.r_[order[: MOST_BARS // 2], order[-MOST_BARS // 2 :]]
    ax = fig.subplots()
    bars = ax.barh(range(len(order)), counts[order], height=0.6, color=colors().negative)
    ax.bar_label(bars, [f"{count:,} ({count / len(codes):.1%})" for count in counts[order]], padding=4)
    ax.set_yticks(range(len(order)), map(shortened, classes[order]))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.tick_params(axis="y", length=0, labelcolor=colors().ink)
    ax.set(xlabel="rows", ylabel="class", xlim=(0, 1.4 * counts.max()), ylim=(len(order) - 0.4, -0.6))
    if len(order) < len(classes):
        ax.set_title(f"The largest and the smallest of {len(classes)} classes")


@figure(
    title="The candidates, fold by fold",
    caption="A difference between two means matters only if it is large beside the spread of the folds.",
    alt="One row for each model. Circles mark its balanced accuracy in each fold, and a bar their mean.",
    size=(7.4, 3.8),
)
def candidate_scores(fig: Figure, scores: Mapping[str, Data] | None = None) -> None:
    if scores is None:
        X, _, y, _ = penguin_parts()
        models = {
            "baseline": ll.Baseline(),
            "Naive Bayes": ll.Encoded(ll.MultinomialNB(), numbers="bins"),
            "linear SVM": svm(kernel="linear"),
            "Gaussian SVM": svm(),
        }
        scores = {
            name: ll.cross_validate(m, X, y, metric="balanced_accuracy").scores for name, m in models.items()
        }
    ax = fig.subplots()
    dot_rows(ax, scores, label="one fold")
    ax.set_xlabel("balanced accuracy")
    ax.set_xticks(
        [tick for tick in ax.get_xticks() if ax.get_xlim()[0] <= tick <= min(1.001, ax.get_xlim()[1])]
    )
    ax.grid(axis="x")
    legend(fig)


@figure(
    title="The confusion matrix of the test part",
    caption="The diagonal holds the right answers. Each other cell is one kind of mistake.",
    alt="A grid of counts with the true class on the rows and the predicted class on the columns.",
    size=(5.6, 4.6),
)
def held_out_confusion(fig: Figure, y: Data = None, predicted: Data = None) -> None:
    if not given(y=y, predicted=predicted):
        _, X, _, y = penguin_parts()
        predicted = penguin_model().predict(X)
    counts = ll.confusion_table(y, predicted)
    ax = fig.subplots()
    heat_map(ax, counts, [shortened(label, 16) for label in counts.labels])
    if len(counts.labels) > MOST_BARS:
        ax.tick_params(labelsize=max(3, 130 / len(counts.labels)))


@figure(
    title="ROC curves of the test part",
    caption="How well the scores rank a class above the rest, whatever the threshold.",
    alt="True positive rate against false positive rate, with the diagonal of guessing. The legend gives "
    "the area under each curve.",
    size=(6.2, 5.2),
)
def held_out_roc(fig: Figure, y: Data = None, scores: Any = None) -> None:
    if not given_by_name(y, scores):
        _, X, _, y = penguin_parts()
        scores = {"male": penguin_model().decision_function(X)}
    curves = {
        label: ll.roc_curve(as_labels(y) == label, np.asarray(score)) for label, score in scores.items()
    }
    ax = fig.subplots()
    roc_space(ax)
    for label in sorted(curves, key=lambda label: curves[label].auc)[:MOST_CURVES]:
        roc(ax, curves[label], label=f"{shortened(label)}: AUC {curves[label].auc:.3f}")
    if len(curves) > MOST_CURVES:
        ax.set_title(f"The {MOST_CURVES} hardest of {len(curves)} classes")
    legend(fig)
