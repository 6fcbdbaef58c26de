"""Which labellings of a few points a line can produce, with and without a margin."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data

TRIANGLE = np.array([[-1.0, -0.5], [1.0, -0.5], [-0.4, 0.7]])


def _panel(ax: Axes, X: Data, y: Data) -> None:
    ax.set(xlim=(-1.7, 1.7), ylim=(-1.25, 1.25), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=colors().faint)
    plane.points(ax, X, y)


@figure(
    title="Lines on three points",
    caption="Each of the eight labellings of these three points has a separating line.",
    alt="Eight panels show the same three points with each possible labelling. In every panel, a line has "
    "the circles on one side and the triangles on the other.",
    size=(7.0, 3.4),
    sliders={"geometric_margin": [step / 10 for step in range(10)]},
)
def shatter_three_points(fig: Figure, geometric_margin: float = 0.0) -> str:
    theme, possible = colors(), 0
    for ax, labels in zip(fig.subplots(2, 4).flat, product([-1, 1], repeat=3)):
        _panel(ax, TRIANGLE, labels)
        ax.set_ylim(-1.5, 1.0)  # room for a line below all three points
        if len(set(labels)) == 1:  # any line far enough away will do
            w, b = np.array([0.0, 1.0]), 0.5 + max(geometric_margin, 0.35)
        elif (model := hard_margin(TRIANGLE, labels)).margin_ / 2 >= geometric_margin - 1e-6:
            w, b = model.coef_ * model.margin_ / 2, model.intercept_ * model.margin_ / 2
        else:
            note(ax, "impossible", (0, -0.95), color=theme.accent, size="small")
            continue
        possible += 1
        plane.shade_between(ax, w, b, -geometric_margin, geometric_margin)
        plane.line(ax, w, b)
    demand = f" with a geometric margin of {geometric_margin:g}" if geometric_margin else ""
    fig.suptitle(f"{possible} of the 8 labellings are possible{demand}")
    legend(fig)
    return "The wider the margin that we demand, the fewer labellings a line can produce."


@figure(
    title="No four points can be shattered by lines",
    caption="However four points lie, there is a labelling that no line can produce.",
    alt="Left: four corners, labelled so that the segments joining equal labels cross. Right: three circles "
    "form a triangle, with a point of the other class inside it.",
    size=(6.0, 2.8),
)
def four_points_unshattered(fig: Figure) -> None:
    (corners, inside), theme = fig.subplots(1, 2), colors()
    X = np.array([[-1.1, -0.8], [1.0, 0.8], [-0.9, 0.7], [1.2, -0.6]])
    _panel(corners, X, [-1, -1, 1, 1])
    corners.plot(*X[:2].T, color=theme.negative, linestyle=":")
    corners.plot(*X[2:].T, color=theme.positive, linestyle=":")
    corners.set_title("The diagonals cross")
    X = np.array([[-1.2, -0.8], [1.2, -0.7], [-0.1, 0.9], [0, -0.2]])
    _panel(inside, X, [-1, -1, -1, 1])
    inside.fill(*X[:3].T, color=theme.tint(theme.negative))
    inside.set_title("One point is inside")
    legend(fig)


formula(
    __name__,
    "vc_bound",
    title="The VC bound",
    caption="With probability at least 1 − δ, this holds for every classifier in a space of VC dimension d.",
    latex=r"\text{true error} \le \text{training error} + \sqrt{\frac{d\,\big(\log(2n/d) + 1\big) + "
    r"\log(4/\delta)}{n}}",
)

formula(
    __name__,
    "radius_margin_bound",
    title="The radius–margin bound",
    caption="In a ball of radius R, hyperplanes with geometric margin ρ shatter at most this many points.",
    latex=r"d \le \min\left( \left\lceil \frac{R^2}{\rho^2} \right\rceil,\; p \right) + 1",
)
formula(
    __name__,
    "finite_space_bound",
    title="The bound for M classifiers",
    caption="With probability at least 1 − δ, every training error is within ε of its true error.",
    latex=r"\varepsilon = \sqrt{\frac{\log M + \log(2/\delta)}{2n}}",
)
