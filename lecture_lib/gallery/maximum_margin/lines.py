"""Lines that separate the ten points, and their margins."""

import math

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, ten_point_plane
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors

# Three lines that all separate the ten points, as (w, b).
CANDIDATES = {"A": ((1, -0.75), -3), "B": ((1, -1), -2.5), "C": ((1, -1.35), -1)}


@figure(
    title="Which line is best?",
    caption="Three of the infinitely many lines that separate the ten points.",
    alt="Five blue circles at the upper left and five orange triangles at the lower right. Lines A, B and C "
    "all separate them: A is the steepest, C the flattest, and B lies between.",
    size=(6.6, 5.0),
)
def many_lines(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ten_point_plane(ax)
    plane.points(ax, TEN_X, TEN_Y)
    disc = {"boxstyle": "circle,pad=0.15", "color": theme.paper}
    for (name, (w, b)), color in zip(CANDIDATES.items(), [theme.classes[2], theme.accent, theme.muted]):
        plane.line(ax, w, b, color=color)
        note(ax, name, ((-w[1] * 9.3 - b) / w[0], 9.3), color=color, fontweight="bold", bbox=disc)
    legend(fig)


@figure(
    title="Turn the line and watch its margin",
    caption="For each direction, the widest margin that contains no point. It is widest at 45°.",
    alt="The ten points, with a boundary at 54° between the classes. Its grey margin touches the nearest "
    "point of each class.",
    size=(6.6, 5.0),
    sliders={"angle": range(25, 76)},
)
def turn_the_line(fig: Figure, angle: int = 54) -> str:
    ax = fig.subplots()
    ten_point_plane(ax)
    plane.points(ax, TEN_X, TEN_Y)
    normal = np.array([math.sin(math.radians(angle)), -math.cos(math.radians(angle))])
    projections = TEN_X @ normal
    low, high = projections[TEN_Y < 0].max(), projections[TEN_Y > 0].min()
    if high - low > 1e-9:
        plane.margin(ax, normal, -(low + high) / 2, (high - low) / 2)
        ax.set_title(f"At {angle}° the margin is {high - low:.3f}")
    else:
        plane.line(ax, normal, -(low + high) / 2, label="boundary")
        ax.set_title(f"At {angle}° no line separates the classes")
    plane.rings(ax, TEN_X, np.isclose(projections, np.where(TEN_Y < 0, low, high)), "nearest point")
    legend(fig, columns=3)
    return "The margin of the ten points depends on the direction of the line, and is widest at 45°."


@figure(
    title="The distance from a point to a line",
    caption="The shortest path from the line to x is parallel to w, and its length is f(x) / ‖w‖.",
    alt="The line 3x₁ + 4x₂ − 10 = 0. From its point q = (2, 1) a perpendicular of length 5 leads to "
    "x = (5, 5). The vector w = (3, 4) is parallel to it.",
    size=(6.0, 4.8),
)
def distance_to_line(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    w, b, x = np.array([3.0, 4.0]), -10, np.array([5.0, 5.0])
    distance, unit = (w @ x + b) / np.linalg.norm(w), w / np.linalg.norm(w)
    foot, along = x - distance * unit, np.array([unit[1], -unit[0]])
    plane.set_view(ax, [[-3, -1.2], [7.5, 8.2]], pad=0)
    plane.line(ax, w, b)
    ax.plot(*np.array([foot, x]).T, color=theme.positive, linestyle="--", marker="o")
    ax.plot(
        *(foot + 0.45 * np.array([along, along + unit, unit])).T, color=theme.muted, lw=theme.scale, ls="-"
    )
    arrow(ax, (-2, 4), (-2, 4) + w)
    note(ax, symbols("w = (3, 4)"), (0.1, 6.0), ha="left", color=theme.accent)
    note(ax, "x = (5, 5)", x + np.array([0, 0.55]))
    note(ax, "q", foot - (0.35, 0.4))
    note(ax, f"d = {distance:g}", (3.95, 2.85), ha="left", color=theme.positive)
    note(ax, "f = 0", (4.7, -0.5), ha="left")
    note(ax, "f > 0", (6.2, 1.3), color=theme.muted)
    note(ax, "f < 0", (-1.2, 0.6), color=theme.muted)


formula(
    __name__,
    "signed_distance",
    title="Signed distance to a hyperplane",
    caption="A score divided by the length of w is a distance.",
    latex=r"d = \frac{f(x)}{\|w\|}",
)
formula(
    __name__,
    "linear_classifier_rule",
    title="A linear classifier",
    caption="The sign of the score is the prediction.",
    latex=r"f(x) = w \cdot x + b, \qquad \hat y = \begin{cases} +1 & \text{if } f(x) > 0 \\ -1 & "
    r"\text{otherwise} \end{cases}",
)
