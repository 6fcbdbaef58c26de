"""Where each scheme is undecided or fails, and what it costs."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.multiclass.four_groups import fit_four, four_class_plane, hyperplane, tint_side
from lecture_lib.gallery.registry import figure, table
from lecture_lib.markup import Table
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import (
    Indices,
    Mask,
    Matrix,
)


def _hatch(ax: Axes, where: Callable[[Matrix], Mask], pattern: str, label: str) -> None:
    x1, x2, inside = regions.evaluate_on_grid(ax, where, 300)
    share = regions.smooth_mask(inside)
    ax.contour(x1, x2, share, [0.5], colors=colors().ink, linewidths=0.6)
    with rc_context({"hatch.color": colors().muted, "hatch.linewidth": 0.5}):
        ax.contourf(x1, x2, share, [0.5, 1.5], colors="none", hatches=[pattern], zorder=1)
        ax.fill([], [], facecolor="none", edgecolor=colors().muted, hatch=pattern, linewidth=0.6, label=label)


@figure(
    title="Where the signs alone cannot decide",
    caption="In the marked regions, the sizes of the scores decide. Colours show the prediction.",
    alt="Two maps of the four classes' regions. Under one-vs-one, a small hatched patch has tied "
    "votes. Under one-vs-rest, no score is positive in a dotted area, and two are in wedges at the edges.",
    size=(8.0, 4.9),
)
def undecided_regions(fig: Figure) -> None:
    (left, right), (pairs, rests) = fig.subplots(1, 2), fit_four()
    for ax, model, name in [(left, pairs, "One-vs-one"), (right, rests, "One-vs-rest")]:
        four_class_plane(ax)
        regions.class_regions(ax, model)
        ax.set_title(name)

    def tied(grid: Matrix) -> Mask:
        votes = np.sort(pairs.votes(grid), axis=1)
        return votes[:, -1] == votes[:, -2]

    def positive_scores(grid: Matrix) -> Indices:
        return (rests.decision_function(grid).round(6) > 0).sum(axis=1)

    _hatch(left, tied, "////", "tied votes")
    _hatch(right, lambda grid: positive_scores(grid) == 0, "..", "no positive score")
    _hatch(right, lambda grid: positive_scores(grid) > 1, "\\\\", "two positive scores")
    legend(fig, columns=3)


@figure(
    title="A class in the middle",
    caption="A line separates the middle class from each neighbour, but not from both together.",
    alt="Three clouds in a row. On the left, the SVM for class 2 against the rest is positive "
    "nowhere. On the right, two lines enclose the strip in which class 2 wins in both its pairs.",
    size=(8.4, 3.7),
    sliders={"height": [step / 4 for step in range(13)]},
)
def class_in_the_middle(fig: Figure, height: float = 0) -> str:
    left, right = fig.subplots(1, 2, sharey=True)
    y = np.repeat([1, 2, 3], 20)
    scatter = np.random.default_rng(0).normal(scale=0.5, size=(60, 2))
    X = np.array([[-3, 0], [0, height], [3, 0]])[y - 1] + scatter
    for ax in (left, right):
        plane.set_view(ax, [[-4.8, -1.7], [4.8, 4.5]], pad=0)
        plane.points(ax, X, [f"class {label}" for label in y])
        ax.label_outer()
    pairs = ll.OneVsOne(ll.SVC(kernel="linear")).fit(X, y)
    alone = ll.SVC(kernel="linear").fit(X, y == 2)
    if np.linalg.norm(alone.coef_) > 1e-4:
        tint_side(left, alone.coef_, alone.intercept_, 2)
        plane.line(left, alone.coef_, alone.intercept_)
    first, second = pairs.models_[1, 2], pairs.models_[2, 3]
    tint_side(right, *hyperplane(first), 2)
    plane.shade_between(right, *hyperplane(second), 0, 40, color=colors().paper)
    for model in (first, second):
        plane.line(right, *hyperplane(model))
    left.set_title(f"2 against the rest finds {alone.predict(X[y == 2]).sum()} of the 20")
    right.set_title(f"One-vs-one finds {np.sum(pairs.predict(X[y == 2]) == 2)} of the 20")
    legend(fig)
    return f"Class 2 at height {height:g}: one SVM against the rest, and one SVM for each of its pairs."


@table(
    title="What the two schemes cost",
    caption="For 6,000 training rows in equal classes. Work is the sum of the squared sizes of the fits.",
)
def multiclass_cost() -> Table:
    rows: list[list[object]] = []
    for m in (3, 10, 100):
        for name, fits, size in [("one-vs-one", math.comb(m, 2), 2 * 6000 // m), ("one-vs-rest", m, 6000)]:
            rows.append([m, name, f"{fits:,}", f"{size:,}", f"{fits * size**2 / 6000**2:.3g}"])
    return Table(["classes", "scheme", "fits", "rows in each", "work ÷ n²"], rows)
