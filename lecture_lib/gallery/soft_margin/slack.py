"""What an outlier does to the margin, and how slack is measured."""

import math

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.linear_svm import hard_margin, soft_margin
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, ten_point_plane
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded


@figure(
    title="One outlier",
    caption="A single outlier near the other class makes the hard margin very narrow.",
    alt="The ten points and an eleventh, a circle close to the triangles, with the very narrow margin that "
    "separates all eleven. A dotted line shows the boundary without the outlier.",
    size=(6.6, 5.2),
    sliders={"position": [step / 4 for step in range(12, 41)]},
)
def stray_point(fig: Figure, position: float = 7.0, C: float = math.inf) -> str:
    ax, original = fig.subplots(), hard_margin(TEN_X, TEN_Y)
    X, y = np.vstack([TEN_X, [position, 3]]), np.append(TEN_Y, -1)
    ten_point_plane(ax, numbered=False)
    plane.points(ax, X, y)
    note(ax, "outlier", (position + 2.2, 1.9), point_to=X[-1], bbox={"color": colors().paper, "pad": 1})
    name = "Hard margin" if math.isinf(C) else f"Soft margin, C = {C:g}"
    columns = 3
    try:
        model = soft_margin(X, y, C)
    except ValueError:
        if math.isfinite(C):
            raise
        result = "no line separates the classes"
        columns = 2  # the legend keeps two rows, so that the axes keep their size
    else:
        plane.margin(ax, model.coef_, model.intercept_)
        result = f"{model.margin_:.4f} wide"
    ax.set_title(f"{name}: {result}")
    style = {"color": colors().accent, "linestyle": ":", "label": "without the outlier"}
    plane.line(ax, original.coef_, original.intercept_, **style)
    legend(fig, columns)
    return f"The ten points and an eleventh, at ({rounded(position)}, 3). {name}: {result}."


@figure(
    title="The slack of three points",
    caption="Slack is measured in units of score, from the edge of the point's own class. "
    "A point with a slack above 1 is misclassified.",
    alt="Three triangles. One lies beyond its edge, with slack 0. One is inside the margin on its "
    "own side, with slack 2/3. One is on the other edge, with slack 2. Arrows lead to their own edge.",
    size=(6.6, 4.8),
)
def slack_of_three_points(fig: Figure) -> None:
    ax, theme, model = fig.subplots(), colors(), hard_margin(TEN_X, TEN_Y)
    w, b, X = model.coef_, model.intercept_, np.array([[11.0, 5.5], [7, 4], [8, 7]])
    plane.set_view(ax, [[2.5, 1.8], [13, 8.7]], pad=0)
    plane.points(ax, X, [1, 1, 1], 1.6 * plane.marker_area(3))
    plane.margin(ax, w, b)
    for x, shift in zip(X, [(0, -0.6), (2.7, -0.7), (-1.8, 0.5)]):
        score = w @ x + b
        slack = max(0, 1 - score)
        if slack:
            arrow(ax, x, (x + slack * w / (w @ w)).round(6))
        note(ax, symbols(f"f = {rounded(score, 2)}, ξ = {rounded(slack, 2)}"), x + shift, color=theme.accent)
    plane.label_levels(ax, w, b, 2.7)
    legend(fig)


@figure(
    title="The hinge loss and the 0–1 loss",
    caption="The hinge loss is convex, never below the 0–1 loss, and exactly 0 beyond a point's own edge.",
    alt="Loss against y·f(x). The 0–1 loss steps from 1 down to 0 at zero. "
    "The hinge loss is a straight slope "
    "that passes through 1 at zero, reaches 0 at one, and stays there.",
    size=(6.6, 4.0),
)
def hinge_and_zero_one(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.axvspan(0, 1, color=theme.faint, linewidth=0)
    ax.plot(
        [-2, 1, 3],
        [3, 0, 0],
        color=theme.positive,
        linestyle="-",
        linewidth=3 * theme.scale,
        label="hinge loss",
    )
    ax.plot([-2, 0, 0, 3], [1, 1, 0, 0], color=theme.negative, linestyle="--", label="0–1 loss")
    for position, words in [
        (-0.75, "misclassified"),
        (0.5, "correct, but\ninside the\nmargin"),
        (2, "correct, and\nbeyond its edge"),
    ]:
        note(ax, words, (position, 3), va="top", fontsize="small")
    ax.set(xlim=(-2, 3), ylim=(-0.15, 3.1), xlabel="y·f(x)", ylabel="loss", yticks=range(4))
    legend(fig)


formula(
    __name__,
    "soft_margin_primal",
    title="The soft-margin primal problem",
    caption="Points may violate the margin, with the penalty C for each unit of slack.",
    latex=r"\begin{aligned} \min_{w,\,b,\,\xi} \quad & \frac{1}{2}\|w\|^2 + C \sum_i \xi_i \\ "
    r"\text{subject to} \quad & y_i\,f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0 \end{aligned}",
)
formula(
    __name__,
    "hinge_objective",
    title="The soft margin as a regulariser plus a loss",
    caption="The same problem, with no constraints.",
    latex=r"\min_{w,\,b}\; \frac{1}{2}\|w\|^2 + C \sum_i \max(0,\; 1 - y_i\,f(x_i))",
)
formula(
    __name__,
    "slack_from_score",
    title="The slack of a point",
    caption="At the solution, a point's slack equals its hinge loss.",
    latex=r"\xi_i = \max(0,\; 1 - y_i\,f(x_i))",
)
formula(
    __name__,
    "standardised_feature",
    title="Standardising a feature",
    caption="Subtract its mean m, and divide by its standard deviation s, both from the training set.",
    latex=r"z_j = \frac{x_j - m_j}{s_j}",
)
