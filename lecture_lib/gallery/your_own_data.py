"""Lesson 15: from a file to a tested classifier. Each picture takes the reader's data, or shows penguins."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_by_name
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table
from lecture_lib.plots.confusion import heat_map
from lecture_lib.plots.curves import roc, roc_space
from lecture_lib.plots.dots import strip_plot
from lecture_lib.plots.labels import arrow, box, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import short_names, shortened
from lecture_lib.preprocessing.columns import as_table, spellings
from lecture_lib.validation import (
    Data,
    Mask,
    as_labels,
    check_count,
    distinct,
)

MAX_BARS, MAX_CURVES, MAX_COLUMNS = 12, 6, 9
MAX_COLOURS, MAX_GROUPS = 6, 5


@cache
def penguin_parts() -> tuple[pd.DataFrame, pd.DataFrame, pd.Series, pd.Series]:
    data = ll.prepare(ll.read_table(ll.datasets.penguins().path), "sex")
    return ll.train_test_split(data.X, data.y)


def svm(kernel: str = "rbf") -> "ll.Encoded":
    return ll.Encoded(ll.SVC(kernel=kernel, class_weight="balanced"), numbers="standardize")


@cache
def penguin_model() -> "ll.Encoded":
    X_train, _, y_train, _ = penguin_parts()
    return svm().fit(X_train, y_train)


@table(
    title="The first rows of a table", caption="What was read: a few rows, with missing values left blank."
)
def first_rows(table: pd.DataFrame | None = None, rows: int = 5) -> Table:
    table = ll.read_table(ll.datasets.penguins().path) if table is None else table
    width = table.shape[1]
    # A wide table shows both ends, which is where the id and the label usually are.
    ends = np.arange(width) if width <= MAX_COLUMNS else np.r_[:5, width - 3 : width]
    part = table.iloc[:rows, ends].astype(object)
    cells = [
        [at, *(shortened(cell, 50) for cell in row)] for at, *row in part.where(part.notna(), "").itertuples()
    ]
    caption = f"{len(table):,} rows and {width:,} columns" + f" ({len(ends)} shown)" * (len(ends) < width)
    return Table(["row", *map(shortened, part.columns)], cells, caption)


@figure(
    title="Where the rows go",
    caption="Models are compared on the training set. The test set is used once, at the end.",
    alt="A flow chart. The file is read and prepared, then split. Three quarters of the rows serve to "
    "compare models by cross-validation and to fit the chosen one. The other quarter goes to the final test.",
    size=(8.4, 3.0),
)
def where_the_rows_go(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.set(xlim=(-0.55, 3.55), ylim=(-0.45, 1.45))
    ax.set_axis_off()
    boxes = [
        ("read and\nprepare", (0, 0.5), theme.muted),
        ("training set\n75% of rows", (1, 1), theme.negative),
        ("compare\nmodels", (2, 1), theme.negative),
        ("fit the\nchosen one", (3, 1), theme.negative),
        ("test set\n25% of rows", (1, 0), theme.positive),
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
    note(ax, "not used until the end", (2, -0.15), color=theme.muted)


@figure(
    title="How many rows does each class have?",
    caption="The class sizes give the accuracy of the baseline, which always predicts the largest class.",
    alt="One horizontal bar for each class, longest first, labelled with its number of rows and its share.",
    size=(6.6, 3.0),
)
def class_sizes(fig: Figure, y: Data | None = None) -> str:
    classes, codes = distinct(as_labels(ll.datasets.penguins().y if y is None else y))
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    if len(order) > MAX_BARS:
        order = np.r_[order[: MAX_BARS // 2], order[-MAX_BARS // 2 :]]
    ax = fig.subplots()
    bars = ax.barh(range(len(order)), counts[order], height=0.6, color=colors().negative)
    ax.bar_label(bars, [f"{count:,} ({count / len(codes):.1%})" for count in counts[order]], padding=4)
    ax.set_yticks(range(len(order)), short_names(classes[order]))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.tick_params(axis="y", length=0, labelcolor=colors().ink)
    ax.set(xlabel="rows", ylabel="class", xlim=(0, 1.4 * counts.max()), ylim=(len(order) - 0.4, -0.6))
    if len(order) < len(classes):
        ax.set_title(f"The largest and the smallest of {len(classes)} classes")
    return f"Of the {len(classes)} classes, the largest holds {counts.max() / len(codes):.1%} of the rows."


@figure(
    title="The classes, feature by feature",
    caption="A feature is informative if the shares of the classes change with its value.",
    alt="One panel for each feature, with a bar for each category or range of values. Each bar is divided "
    "among the classes. Heavier penguins, and those with deeper bills, are more often male.",
    size=(8.4, 5.2),
    slide="full",
)
def classes_by_feature(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    if not given(X=X, y=y) or X is None or y is None:
        birds, _, y, _ = penguin_parts()
        X = birds[["body_mass_g", "bill_depth_mm", "species", "year"]]
    X, theme = as_table(X).iloc[:, :4], colors()
    classes, codes = distinct(y)
    largest = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:MAX_COLOURS])
    for at, (name, column) in enumerate(X.items(), 1):
        ax = fig.add_subplot((X.shape[1] + 1) // 2, min(2, X.shape[1]), at)
        groups = _value_groups(column)
        shares = np.array(
            [np.bincount(codes[rows], minlength=len(classes)) / rows.sum() for _, rows in groups]
        )
        left = np.zeros(len(groups))
        for k, label, color in zip(largest, short_names(classes[largest]), theme.classes):
            ax.barh(range(len(groups)), shares[:, k], 0.75, left, color=color, ec=theme.paper, label=label)
            left = left + shares[:, k]
        if len(classes) > len(largest):
            ax.barh(range(len(groups)), 1 - left, 0.75, left, color=theme.faint, label="other classes")
        ax.set_yticks(range(len(groups)), [label for label, _ in groups])
        ax.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
        ax.tick_params(axis="y", length=0, labelcolor=theme.ink)
        ax.set(title=shortened(name, 30), xlim=(0, 1), ylim=(len(groups) - 0.5, -0.5))
    legend(fig, beside=False)
    return "The share of each class among the rows with each category or range of values."


def _value_groups(column: pd.Series) -> list[tuple[str, Mask]]:
    """A name and a mask of rows for each fifth of a column of numbers, or for its commonest categories."""
    missing = column.isna().to_numpy()
    if column.dtype.kind in "fiu":
        values = column.to_numpy(dtype=float, na_value=np.nan)
        edges = np.unique(values[~missing])
        if len(edges) > MAX_GROUPS:
            fifths = np.quantile(values[~missing], np.linspace(0, 1, MAX_GROUPS + 1)[1:], method="lower")
            edges = np.unique(fifths)
        masks = [np.searchsorted(edges, values) == at for at in range(len(edges))]
        ends = [dict.fromkeys(f"{end:.6g}" for end in (values[m].min(), values[m].max())) for m in masks]
        groups = [(" to ".join(pair), mask) for pair, mask in zip(ends, masks)]
    else:
        cells, codes = spellings(column)
        order = [at for at in np.argsort(-np.bincount(codes), kind="stable") if cells[at]]
        groups = [(shortened(cells[at], 18), codes == at) for at in order[:MAX_GROUPS]]
        groups.append(("(others)", np.isin(codes, order[MAX_GROUPS:])))
    return [(name, mask) for name, mask in [*groups, ("(missing)", missing)] if mask.any()]


@figure(
    title="The candidates, fold by fold",
    caption="A difference between two means matters only if it is large beside the spread of the folds.",
    alt="One row for each model. Circles mark its balanced accuracy in each fold, and a bar their mean.",
    size=(7.4, 3.8),
)
def candidate_scores(fig: Figure, scores: Mapping[str, Data] | None = None) -> str:
    if scores is None:
        X, _, y, _ = penguin_parts()
        models = {
            "baseline": ll.Baseline(),
            "Naive Bayes": ll.Encoded(ll.MultinomialNB(class_prior="uniform"), numbers="bins"),
            "linear SVM": svm(kernel="linear"),
            "Gaussian SVM": svm(),
        }
        scores = {
            name: ll.cross_validate(m, X, y, metric="balanced_accuracy").scores for name, m in models.items()
        }
    ax = fig.subplots()
    strip_plot(ax, scores, label="one fold")
    ax.set_xlabel("balanced accuracy")
    ax.set_xticks(
        [tick for tick in ax.get_xticks() if ax.get_xlim()[0] <= tick <= min(1.001, ax.get_xlim()[1])]
    )
    ax.grid(axis="x")
    legend(fig)
    return "The balanced accuracy of each model in each fold, and its mean."


@figure(
    title="The confidence interval of a balanced accuracy",
    caption="With only 10 test rows in the small class, a score of 0.65 could be chance.",
    alt="Three intervals. The recall of the large class, 0.8, has a narrow one, and that of the small class, "
    "0.5, a wide one. The interval of their mean, 0.65, includes the baseline's 0.5.",
    size=(7.4, 3.0),
    sliders={"small_class": [10, 20, 40, 80, 160, 320, 640]},
)
def score_interval(fig: Figure, small_class: int = 10) -> str:
    from scipy.stats import binomtest

    sizes = np.array([9, 1]) * check_count("small_class", small_class)
    correct = np.round(sizes * [0.8, 0.5]).astype(int)
    recalls = correct / sizes
    ends = np.transpose([binomtest(*pair).proportion_ci() for pair in zip(correct.tolist(), sizes.tolist())])
    errors = abs(ends - recalls)
    score, (below, above) = recalls.mean(), np.linalg.norm(errors, axis=1) / 2
    ax, theme = fig.subplots(), colors()
    style: dict[str, Any] = {"fmt": "o", "capsize": 5 * theme.scale, "linewidth": 2 * theme.scale}
    ax.errorbar(recalls, [0, 1], xerr=errors, color=theme.muted, **style)
    ax.errorbar([score], [2], xerr=[[below], [above]], color=theme.negative, **style)
    ax.plot([0.5, 0.5], [1.55, 2.5], color=theme.positive, linestyle="--")
    note(ax, "baseline", (0.4, 2), color=theme.positive)
    names = [f"recall of {name} ({size:,} rows)" for name, size in zip("AB", sizes)]
    ax.set_yticks(range(3), [*names, "balanced accuracy"])
    ax.tick_params(axis="y", length=0, labelcolor=theme.ink)
    interval = f"95% interval {score - below:.3f} to {score + above:.3f}"
    ax.set(xlim=(0, 1), ylim=(2.5, -0.5), xlabel="score", title=f"{score:.2f}, {interval}")
    return f"With {sizes.sum():,} test rows, a balanced accuracy of {score:.2f} has the {interval}."


@figure(
    title="The confusion matrix of the test set",
    caption="The diagonal holds the correct predictions. Each other cell is one kind of mistake.",
    alt="A grid of counts with the true class on the rows and the predicted class on the columns.",
    size=(5.6, 4.6),
)
def held_out_confusion(fig: Figure, y: Data | None = None, predicted: Data | None = None) -> str:
    if not given(y=y, predicted=predicted) or y is None or predicted is None:
        _, X, _, y = penguin_parts()
        predicted = penguin_model().predict(X)
    counts = ll.confusion_table(y, predicted)
    ax = fig.subplots()
    heat_map(ax, counts)
    if len(counts.labels) > MAX_BARS:
        ax.tick_params(labelsize=max(3, 130 / len(counts.labels)))
    return "The test rows, counted by their true class and their predicted class."


@figure(
    title="ROC curves of the test set",
    caption="How well the scores rank a class above the rest, whatever the threshold.",
    alt="True positive rate against false positive rate, with the diagonal of random guessing. "
    "The legend gives the area under each curve.",
    size=(6.2, 5.2),
)
def held_out_roc(fig: Figure, y: Data | None = None, scores: Mapping[str, Data] | None = None) -> str:
    if not given_by_name(y, scores) or y is None or scores is None:
        _, X, _, y = penguin_parts()
        scores = {"male": penguin_model().decision_function(X)}
    curves = {
        label: ll.roc_curve(as_labels(y) == label, np.asarray(score)) for label, score in scores.items()
    }
    ax = fig.subplots()
    roc_space(ax)
    hardest = sorted(curves, key=lambda label: curves[label].auc)[:MAX_CURVES]
    for label, name in zip(hardest, short_names(hardest)):
        roc(ax, curves[label], label=f"{name}: AUC {curves[label].auc:.3f}")
    if len(curves) > MAX_CURVES:
        ax.set_title(f"The {MAX_CURVES} hardest of {len(curves)} classes")
    legend(fig)
    return "How well the scores rank a class above the others, at every threshold."


@figure(
    title="Permutation importance",
    caption="The model relies on a column if it scores worse when that column is shuffled.",
    alt="One row for each column of the penguins' table. Circles mark the fall in balanced accuracy in five "
    "shuffles, and a bar their mean. Bill depth and body mass lose the most.",
    size=(7.4, 4.4),
)
def column_importance(fig: Figure, losses: Mapping[str, Sequence[float]] | None = None) -> str:
    if losses is None:
        losses = _penguin_losses()
    means = {name: round(float(np.mean(values)), 9) for name, values in losses.items()}
    top = sorted(means, key=lambda name: -means[name])[:10]
    ax = fig.subplots()
    strip_plot(ax, dict(zip(short_names(top, 26), [losses[name] for name in top])), label="one shuffle")
    ax.axvline(0, color=colors().muted, linewidth=colors().scale, linestyle="-")
    ax.set_xlabel("fall in balanced accuracy when the column is shuffled")
    if len(top) < len(means):
        ax.set_title(f"The {len(top)} most important of {len(means)} columns")
    ax.grid(axis="x")
    legend(fig, beside=False)
    return f"The fall in balanced accuracy when each column is shuffled. It is largest for {top[0]}."


@cache
def _penguin_losses() -> dict[str, list[float]]:
    _, X, _, y = penguin_parts()
    rng = np.random.default_rng(0)

    def score(rows: pd.DataFrame) -> float:
        return ll.confusion_table(y, penguin_model().predict(rows)).macro("recall")

    before = score(X)
    return {
        name: [before - score(X.assign(**{name: rng.permutation(X[name].to_numpy())})) for _ in range(5)]
        for name in X.columns
    }


formula(
    __name__,
    "balanced_accuracy_formula",
    title="Balanced accuracy",
    caption="The mean of the recalls of the m classes.",
    latex=r"\text{balanced accuracy} = \frac{1}{m} \sum_{k=1}^{m} r_k, \qquad r_k = \frac{\text{rows of "
    r"class } k \text{ that are predicted correctly}}{\text{rows of class } k}",
)
