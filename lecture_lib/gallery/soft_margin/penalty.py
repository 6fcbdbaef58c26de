"""What C does to the margin and to the multipliers."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.linear_svm import soft_margin
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, given_or_ten_points
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.multipliers import alpha_against_score
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, distinct


def _margin_and_kinds(ax: Axes, model: ll.SVC, X: Data, y: Data) -> None:
    """The points and their margin, with a ring on free support vectors and a square on bounded ones."""
    bounded = np.asarray(np.isclose(model.alpha_, model.C, atol=0))
    plane.points(ax, X, y)
    plane.rings(ax, X, (model.alpha_ > 0) & ~bounded, symbols("free: 0 < α < C"))
    plane.rings(
        ax, X, bounded, symbols("bounded: α = C"), marker="s", s=2.8 * plane.marker_area(bounded.size)
    )
    plane.margin(ax, model.coef_, model.intercept_)


@figure(
    title="The effect of the penalty C",
    caption="A small C gives a wide margin with many support vectors. A large C gives a narrow one with few.",
    alt="Two overlapping classes and their margin. Rings mark the support vectors on its edges, and "
    "squares mark those that violate it.",
    size=(6.6, 5.4),
    sliders={"C": [digit * 10.0**power for power in range(-2, 2) for digit in (1, 2, 3, 5, 7)] + [100]},
)
def price_of_slack(fig: Figure, C: float = 0.1, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, lambda: ll.datasets.blobs(40, noise=0.7, seed=2))
    ax, model = fig.subplots(), soft_margin(X, y, C)
    plane.set_view(ax, X, pad=0.08)
    _margin_and_kinds(ax, model, X, y)
    ax.set_title(f"C = {C:g}: margin {model.margin_:.2f}, {len(model.support_)} support vectors")
    legend(fig, columns=3, beside=colors().for_slides)
    return f"The soft margin is {model.margin_:.2f} wide, and has {len(model.support_)} support vectors."


@figure(
    title="Three kinds of point",
    caption="α is 0 beyond a point's edge, anything from 0 to C on the edge, and C for a margin violation.",
    alt="Left: the ten points at C = 0.4, with points 2 and 5 on an edge and point 6 just inside the margin. "
    "Right: α against y·f(x). Point 6 has α = C, points 2 and 5 have y·f(x) = 1, and the others have α = 0.",
    size=(8.6, 4.3),
)
def three_kinds_of_point(fig: Figure, C: float = 0.4, X: Data | None = None, y: Data | None = None) -> str:
    left, right = fig.subplots(1, 2, width_ratios=[1.35, 1])
    numbered = X is None
    X, y = given_or_ten_points(left, X, y)
    model = soft_margin(X, y, C)
    _margin_and_kinds(left, model, X, y)
    places = alpha_against_score(right, model, X, y)
    if numbered:
        plane.label_points(right, places[model.support_], list(model.support_ + 1), offset=(-11, -10))
    left.set_title(f"The margin at C = {C:g}")
    right.set_title("Each point's multiplier")
    left.locator_params(steps=[1, 2, 5, 10])
    legend(fig, columns=4)
    return "A point beyond its edge has the multiplier 0, and a margin violation has the multiplier C."


@figure(
    title="The regularisation path",
    caption="As C increases, the margin and the total slack decrease. From C = 4/9, it is the hard margin.",
    alt="Two curves for the ten points against C on a logarithmic axis. "
    "The margin falls to 2.12 and the total "
    "slack to 0. Both are constant from C = 4/9 onwards.",
    size=(8.4, 3.3),
)
def path_over_c(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    is_given, theme = X is not None, colors()
    X, y = given_or(X, y, lambda: (TEN_X, TEN_Y))
    Cs = np.geomspace(0.01, 100, 25) if is_given else np.union1d(np.geomspace(0.01, 3, 50), [1 / 3, 4 / 9])
    regions.check_two_classes(distinct(y)[0])
    models = ll.SVC(kernel="linear").fit_path(X, y, Cs.tolist())
    curves = {"margin": [m.margin_ for m in models], "total slack": [m.slack_.sum() for m in models]}
    for ax, (name, values) in zip(fig.subplots(1, 2), curves.items()):
        ax.plot(Cs, np.round(values, 5), color=theme.accent, linestyle="-")
        ax.set(xscale="log", xlim=Cs[[0, -1]], xlabel="C", ylabel=name)
        ax.set_ylim(bottom=-0.03 * ax.get_ylim()[1])
        if not is_given:
            ax.axvspan(4 / 9, 3, color=theme.faint, linewidth=0)
            note(ax, "C ≥ 4/9:\nhard margin", (1.15, 0.8 * max(values)), fontsize="small")
    return "As C increases, neither the margin nor the total slack can increase."


formula(
    __name__,
    "soft_margin_dual",
    title="The soft-margin dual problem",
    caption="The hard margin's dual, with the upper limit C on every multiplier.",
    latex=r"\begin{aligned} \max_\alpha \quad & D(\alpha) = \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j "
    r"\alpha_i \alpha_j\, y_i y_j\, x_i \cdot x_j \\ \text{subject to} \quad & 0 \le \alpha_i \le C, "
    r"\quad \sum_i \alpha_i y_i = 0 \end{aligned}",
)
formula(
    __name__,
    "soft_complementary_slackness",
    title="Complementary slackness for the soft margin",
    caption="A point with positive slack has the multiplier C, and a point beyond its edge has the "
    "multiplier 0.",
    latex=r"\alpha_i \left[ y_i f(x_i) - 1 + \xi_i \right] = 0, \qquad (C - \alpha_i)\,\xi_i = 0",
)
