"""What the multipliers say about each point."""

from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, given_or_ten_points
from lecture_lib.markup import Table
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend
from lecture_lib.plots.multipliers import alpha_against_score, multiplier_arrows
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded
from lecture_lib.validation import Data, as_labels

SQUARE_X, SQUARE_Y = np.array([[-1.0, 1], [1, 1], [-1, -1], [1, -1]]), np.array([-1, 1, -1, 1])


@figure(
    title="The multipliers of the support vectors",
    caption="The length of an arrow shows its point's multiplier. The two classes have the same total.",
    alt="The ten points and their margin. Arrows point into it from points 2 and 5 on one side, "
    "with α = 1/3 and 1/9, and from point 6 on the other, with α = 4/9.",
    size=(6.6, 5.2),
)
def multipliers_as_forces(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    ax = fig.subplots()
    is_given = X is not None
    X, y = given_or_ten_points(ax, X, y)
    model, rows = hard_margin(X, y), plane.as_points(X)
    plane.points(ax, X, y)
    plane.margin(ax, model.coef_, model.intercept_)
    # The user's support vectors may face each other, so their arrows stop at the boundary.
    longest = (0.5 if is_given else 1.15) * model.margin_
    multiplier_arrows(ax, rows, model.coefficients_, model.coef_, longest / model.alpha_.max())
    multipliers, style = model.alpha_[model.support_], {"color": colors().accent, "weight": "bold"}
    if is_given:
        labels = [symbols(f"α = {alpha:.3g}") for alpha in multipliers]
        plane.label_points(ax, rows[model.support_], labels, (0, 18), **style)
    else:
        ax.set_title(
            symbols(
                ",   ".join(
                    f"α{number} = {Fraction(alpha).limit_denominator(9)}"
                    for number, alpha in zip("₂₅₆", multipliers)
                )
            ),
            color=colors().accent,
        )
    legend(fig, columns=3)
    return "The length of an arrow shows its point's multiplier. The two classes have the same total."


@figure(
    title="One margin, many choices of α",
    caption="The total can be divided between the top and bottom pairs in any way. "
    "Neither w nor the dual objective changes.",
    alt="Four points at the corners of a square, all on the edges of one vertical margin. The two top points "
    "have α = 0.35, and the two bottom points have α = 0.15.",
    size=(6.0, 4.4),
    sliders={"top_alpha": [step / 20 for step in range(11)]},
)
def shared_load(fig: Figure, top_alpha: float = 0.35) -> str:
    if not 0 <= top_alpha <= 0.5:
        raise ValueError(f"top_alpha must be from 0 to 0.5, but got {top_alpha!r}.")
    ax, alpha = fig.subplots(), np.repeat([top_alpha, 0.5 - top_alpha], 2)
    w = (alpha * SQUARE_Y) @ SQUARE_X
    plane.set_view(ax, [[-2.3, -1.5], [2.3, 1.5]], pad=0)
    plane.points(ax, SQUARE_X, SQUARE_Y)
    plane.margin(ax, w, 0)
    multiplier_arrows(ax, SQUARE_X, alpha * SQUARE_Y, w, 1.8)
    plane.label_points(
        ax,
        SQUARE_X * (1.65, 1),
        [symbols(f"α = {rounded(value)}") for value in alpha],
        (0, 0),
        color=colors().accent,
        weight="bold",
    )
    ax.set_title(
        symbols(f"w = ({rounded(w[0])}, {rounded(w[1])}) and D = {rounded(alpha.sum() - w @ w / 2)}")
    )
    legend(fig, columns=3)
    return "These multipliers are one of many optimal choices, which all give the same boundary."


def _training_patients() -> tuple[Data, Data]:
    X, _, y, _ = ll.train_test_split(*ll.datasets.golub())
    return X, y


@figure(
    title="Complementary slackness, point by point",
    caption="Each of the 28 training patients is on an edge of the margin, or has α = 0.",
    alt="Each training patient's multiplier against y·f(x). The marks lie on two lines: a vertical line at "
    "y·f(x) = 1, and a horizontal line at α = 0 to the right of it.",
    size=(6.6, 4.0),
)
def room_or_multiplier(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_patients)
    alpha_against_score(fig.subplots(), hard_margin(X, y), X, y)
    legend(fig)
    return "Every point is on an edge of the margin, or has the multiplier 0."


@figure(
    title="The closest points of the two hulls",
    caption="The boundary cuts the shortest segment between the hulls in half, at a right angle.",
    alt="Each class of the ten points inside a shaded polygon. "
    "The shortest segment joins point 6 to (3.5, 2.5), "
    "a quarter of the way from point 2 to point 5. The boundary crosses its middle.",
    size=(6.6, 5.2),
)
def closest_hull_points(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    from scipy.spatial import ConvexHull

    ax, theme = fig.subplots(), colors()
    X, y = given_or_ten_points(ax, X, y)
    model, ends = hard_margin(X, y), []
    for label, color in zip(model.classes_, theme.classes):
        members = as_labels(y) == label
        rows, alpha = plane.as_points(X)[members], model.alpha_[members]
        # "QJ" perturbs the points slightly, so that collinear points have a hull too.
        corners = rows[ConvexHull(rows, qhull_options="QJ").vertices] if len(rows) > 3 else rows
        ax.fill(*corners.T, color=theme.tint(color, 0.25), linewidth=1, linestyle="-")
        ends.append(alpha @ rows / alpha.sum())
    plane.points(ax, X, y)
    plane.line(ax, model.coef_, model.intercept_, label="boundary")
    ax.plot(
        *np.round(ends, 6).T,
        color=theme.accent,
        linestyle="-",
        marker=".",
        lw=3 * theme.scale,
        label="shortest segment",
    )
    legend(fig)
    return "The boundary cuts the shortest segment between the hulls in half, at a right angle."


@table(
    title="The KKT conditions on the ten points",
    caption="In every row, the multiplier or the slack in the constraint is 0.",
)
def ten_point_multipliers() -> Table:
    model = hard_margin(TEN_X, TEN_Y)
    slack = (TEN_Y * model.decision_function(TEN_X) - 1).round(6)
    rows = [[n, y, a, s, a * s] for n, (y, a, s) in enumerate(zip(TEN_Y, model.alpha_, slack), 1)]
    return Table(["no.", "y", "α", "slack y·f(x) − 1", "α × slack"], rows)


formula(
    __name__,
    "complementary_slackness",
    title="Complementary slackness",
    caption="For each point, the multiplier is 0 or the constraint is active.",
    latex=r"\alpha_i \left[ y_i\,f(x_i) - 1 \right] = 0 \quad \text{for all } i",
)
formula(
    __name__,
    "score_from_dot_products",
    title="The score, without w",
    caption="A new point is compared with each support vector.",
    latex=r"f(x) = \sum_i \alpha_i y_i\,(x_i \cdot x) + b",
)
formula(
    __name__,
    "intercept_from_support_vector",
    title="The intercept from a support vector",
    caption="Any support vector s of the hard margin gives the same value. With a soft margin, use a free"
    " one.",
    latex=r"b = y_s - \sum_i \alpha_i y_i\,(x_i \cdot x_s)",
)
