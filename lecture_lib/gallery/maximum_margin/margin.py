"""The maximum margin, and the support vectors that determine it."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery import penguins
from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.gallery.ten_points import (
    TEN_X,
    TEN_Y,
    class_separation,
    given_or_ten_points,
    ten_point_plane,
)
from lecture_lib.markup import Table
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded
from lecture_lib.validation import (
    Data,
    as_labels,
)


@figure(
    title="The optimisation problem is convex",
    caption="The feasible w, for which some b meets every constraint, form a convex region. "
    "The solution is its point nearest to 0.",
    alt="The plane of w₁ and w₂, with circles of equal ½‖w‖² around the origin. A shaded wedge of feasible "
    "w opens to the lower right, and the smallest circle that reaches it touches its tip at (2/3, −2/3).",
    size=(6.0, 5.0),
)
def allowed_weights(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    plane.set_view(ax, [[-0.35, -1.75], [2.1, 0.35]], pad=0)
    ax.set(xlabel=symbols("w₁"), ylabel=symbols("w₂"), yticks=[-1.5, -1, -0.5, 0])
    # Some b fits exactly when every positive point scores at least 2 more than every negative one.
    w1, w2, separation = regions.evaluate_on_grid(ax, class_separation, 200)
    ax.contourf(w1, w2, separation, [2, separation.max() + 1], colors=[theme.tint(theme.classes[2], 0.3)])
    best = hard_margin(TEN_X, TEN_Y).coef_
    radii = np.linalg.norm(best) * np.array([1 / 3, 2 / 3, 1, 4 / 3, 5 / 3, 2, 7 / 3])
    widths = theme.scale * np.array([0.7, 0.7, 2, 0.7, 0.7, 0.7, 0.7])  # the third circle touches the wedge
    ax.contour(w1, w2, np.hypot(w1, w2).round(6), radii.round(6), colors=theme.muted, linewidths=widths)
    ax.plot([], [], color=theme.muted, linewidth=widths[0], linestyle="-", label=symbols("equal ½‖w‖²"))
    ax.fill([], [], color=theme.tint(theme.classes[2], 0.3), label=symbols("feasible w"))
    ax.plot(0, 0, "+", color=theme.ink, linestyle="none", label=symbols("w = 0"))
    ax.plot(*best.round(6), "*", color=theme.accent, ms=15 * theme.scale, ls="none", label="solution")
    legend(fig, beside=theme.for_slides)


@figure(
    title="The maximum-margin classifier",
    caption="The boundary with the widest margin. The circled points on its edges are the support vectors.",
    alt="Two classes on either side of a solid boundary, with a grey margin around it. The points on the "
    "margin's dashed edges are circled: numbers 2, 5 and 6.",
    size=(6.6, 5.2),
)
def widest_band(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    ax = fig.subplots()
    X, y = given_or_ten_points(ax, X, y)
    model = hard_margin(X, y)
    regions.svm(ax, model, X, y)
    ax.set_title(symbols(f"margin = 2 / ‖w‖ = {model.margin_:.4f}"))
    legend(fig, columns=3)
    return f"The boundary with the widest margin, which has {len(model.support_)} support vectors."


@figure(
    title="The regions of f(x)",
    caption="The sign of f gives the class, and a point with |f| < 1 would lie inside the margin.",
    alt="The ten points, each labelled with its score. Lines mark f = −1, 0 and +1. Scores fall to −3.67 "
    "at the upper left and rise to 3 at the lower right; no point lies between the dashed lines.",
    size=(6.6, 5.0),
)
def score_zones(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ten_point_plane(ax, numbered=False)
    model = hard_margin(TEN_X, TEN_Y)
    w, b = model.coef_, model.intercept_
    for side, color in [(-1, theme.negative), (1, theme.positive)]:
        plane.shade_between(ax, w, b, side, side * 20, color=theme.tint(color))
    plane.points(ax, TEN_X, TEN_Y)
    plane.margin(ax, w, b)
    scores = np.array([rounded(f, 2) for f in model.decision_function(TEN_X)])
    plane.label_points(ax, TEN_X[TEN_Y < 0], list(scores[TEN_Y < 0]), offset=(-9, 12), size="medium")
    plane.label_points(ax, TEN_X[TEN_Y > 0], list(scores[TEN_Y > 0]), offset=(3, -14), size="medium")
    plane.label_levels(ax, w, b, 9.3)
    note(ax, "f < −1\nclass −1", (2, 8), color=theme.negative)
    note(ax, "f > +1\nclass +1", (12, 2), color=theme.positive)


@figure(
    title="Remove one point",
    caption="The boundary can move only if the removed point is a support vector.",
    alt="The maximum-margin classifier refitted without point 6, which is crossed out. Its margin is wider. "
    "A dotted line shows the boundary for all ten.",
    size=(6.6, 5.2),
    sliders={"removed": range(1, 11)},
)
def remove_a_point(fig: Figure, removed: int = 6, X: Data | None = None, y: Data | None = None) -> str:
    ax, everything = fig.subplots(), "with all ten" if X is None else "with every point"
    X, y = given_or_ten_points(ax, X, y)
    rows, labels = plane.as_points(X), as_labels(y)
    if removed not in range(1, len(rows) + 1):
        raise ValueError(f"removed must be a point's number from 1 to {len(rows)}, but got {removed!r}.")
    kept = np.arange(1, len(rows) + 1) != removed
    model, original = hard_margin(rows[kept], labels[kept]), hard_margin(rows, labels)
    regions.svm(ax, model, rows[kept], labels[kept])
    plane.line(
        ax, original.coef_, original.intercept_, color=colors().accent, linestyle=":", label=everything
    )
    ax.scatter(*rows[~kept].T, marker="x", color=colors().ink, zorder=4)
    ax.set_title(f"Without point {removed} (×) the margin is {model.margin_:.4f}")
    legend(fig, columns=3)
    if removed - 1 in original.support_:
        return f"Point {removed} was a support vector."
    return f"Point {removed} was not a support vector, so the boundary stays where it was."


def _training_penguins() -> tuple[Data, Data]:
    X, y = penguins.measured(without="Chinstrap")
    training = np.arange(len(plane.as_points(X))) % 4 != 0  # as in the lesson
    return X[training], y[training]


@figure(
    title="A maximum margin on real measurements",
    caption="Two measurements separate Adelie from Gentoo penguins; a few birds determine the boundary.",
    alt="Bill length against bill depth for Adelie and Gentoo penguins. Adelie bills are shorter and deeper. "
    "An empty margin runs between the two groups, with three circled birds on its edges.",
    size=(7.6, 3.8),
)
def penguin_margin(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_penguins)
    ax = fig.subplots()
    plane.set_view(ax, X, pad=0.05)
    model = hard_margin(X, y)
    regions.svm(ax, model, X, y)
    legend(fig)
    return f"An empty margin separates the classes, with {len(model.support_)} support vectors."


@table(
    title="The ten points under the maximum-margin classifier",
    caption="Every y·f(x) is at least 1, and exactly 1 at the three support vectors.",
)
def ten_point_scores() -> Table:
    model = hard_margin(TEN_X, TEN_Y)
    rows = [
        [row + 1, *x, label, f, label * f, "support vector" if row in model.support_ else ""]
        for row, (x, label, f) in enumerate(zip(TEN_X, TEN_Y, model.decision_function(TEN_X)))
    ]
    return Table(["no.", "x₁", "x₂", "y", "f(x)", "y·f(x)", ""], rows)


formula(
    __name__,
    "hard_margin_primal",
    title="The hard-margin primal problem",
    caption="The shortest w that keeps every point on its own side of the margin.",
    latex=r"\min_{w,\,b}\; \frac{1}{2}\|w\|^2 \quad \text{subject to} \quad y_i\,(w \cdot x_i + b) \ge 1 "
    r"\quad \text{for all } i",
)
formula(
    __name__,
    "geometric_margin_formula",
    title="The geometric margin of a hyperplane",
    caption="The smallest functional margin, divided by the length of w.",
    latex=r"\text{geometric margin} = \min_i \frac{y_i\,f(x_i)}{\|w\|}",
)
formula(
    __name__,
    "margin_from_weights",
    title="The width of the margin",
    caption="For a hyperplane in canonical form, measured from one edge to the other.",
    latex=r"\text{margin} = \frac{2}{\|w\|}",
)
