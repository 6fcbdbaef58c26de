"""New features that make a straight boundary enough."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors

# Seven points on a line, of which the middle three are of class −1.
SEVEN_X = np.arange(-3.0, 4.0)
SEVEN_Y = np.where(np.abs(SEVEN_X) > 1.5, 1, -1)


@figure(
    title="A feature map from the line to the plane",
    caption="No single cut separates the seven points. With x² as a second feature, a straight line does.",
    alt="Left: seven points on a line, three circles between two pairs of triangles, separated by two cuts. "
    "Right: the same points raised onto a parabola, where one horizontal margin passes between the classes.",
    size=(7.2, 4.9),
)
def lift_a_line(fig: Figure) -> None:
    (flat, raised), theme = fig.subplots(1, 2), colors()
    mapped = np.column_stack([SEVEN_X, SEVEN_X**2])
    model = hard_margin(mapped, SEVEN_Y)
    for ax, low, high in [(flat, -0.7, 0.7), (raised, -1, 9.8)]:
        plane.set_view(ax, [[-4.5, low], [4.5, high]], pad=0)
        ax.set(xlabel="x", xticks=SEVEN_X)
    flat.axhline(0, color=theme.muted, linewidth=0.8)
    plane.points(flat, mapped * [1, 0], SEVEN_Y)
    regions.score_regions(flat, lambda grid: model.decision_function(grid[:, [0]] ** [1, 2]), margins=False)
    flat.set(title="One feature: x", ylabel="", yticks=[])
    flat.spines["left"].set_visible(False)
    curve = np.linspace(-3.2, 3.2, 65)
    raised.plot(curve, curve**2, color=theme.muted, linewidth=0.8, linestyle="-")
    plane.points(raised, mapped, SEVEN_Y)
    plane.margin(raised, model.coef_, model.intercept_)
    raised.set(title=symbols("Two features: φ(x) = (x, x²)"), ylabel="x²")
    legend(fig)


@figure(
    title="Map the rings into three dimensions",
    caption="At the height x₁² + x₂², a plane separates the rings. Seen from above, the cut is a circle.",
    alt="Left: a ring of circles inside a ring of triangles, with a circular boundary between them. Right: "
    "the same points raised onto a bowl, the circles below a level plane and the triangles above it.",
    size=(8.4, 4.4),
    sliders={"lift": [step / 10 for step in range(11)], "tilt": range(0, 61, 6)},
)
def lift_the_rings(fig: Figure, lift: float = 1.0, tilt: int = 12) -> None:
    theme, (X, y) = colors(), ll.datasets.rings(60, noise=0.12)
    in_space = {"projection": "3d", "computed_zorder": False}
    panels: dict[str, Any] = fig.subplot_mosaic("AS", per_subplot_kw={"S": in_space})
    above, space = panels["A"], panels["S"]
    height = (X**2).sum(axis=1)
    cut = (height[y < 0].max() + height[y > 0].min()) / 2
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = (np.sqrt(cut) * np.array([np.cos(angles), np.sin(angles)])).round(6)

    plane.set_view(above, [[-2.1, -2.1], [2.1, 2.1]], pad=0)
    plane.points(above, X, y)
    above.set(title="From above", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    # The inner ring lies under the plane, and the outer one over it.
    for dots, label, layer in zip(above.collections, (-1, 1), (1, 4)):
        style = {"marker": dots.get_paths()[0], "color": dots.get_facecolor()[0], "mew": 0, "zorder": layer}
        space.plot(*X[y == label].T, lift * height[y == label], linestyle="none", markersize=6.5, **style)
    above.plot(*(circle if lift > 0 else ([], [])), color=theme.ink, linestyle="-", label="boundary")
    if lift > 0:
        side = np.array([[-2.0, 2.0], [-2.0, 2.0]])
        level = np.full((2, 2), lift * cut)
        space.plot_surface(side, side.T, level, color=theme.muted, alpha=0.25, shade=False, zorder=2)
        space.plot(*circle, lift * cut, color=theme.ink, linestyle="-", linewidth=1.2, zorder=3)
    space.set(xlim=(-2, 2), ylim=(-2, 2), zlim=(0, 4), xticks=[-1, 1], yticks=[-1, 1], zticks=[0, 2, 4])
    space.set(xlabel="x₁", ylabel="x₂", zlabel="height", title=f"height = {lift:g} × (x₁² + x₂²)")
    space.set_box_aspect((1, 1, 1), zoom=0.92)
    space.view_init(elev=tilt, azim=-55)
    legend(fig)


formula(
    __name__,
    "kernel_definition",
    title="A kernel",
    caption="The dot product of two points in feature space.",
    latex=r"K(x, z) = \varphi(x) \cdot \varphi(z)",
)
formula(
    __name__,
    "feature_space_distance_formula",
    title="The distance in feature space",
    caption="Three kernel values give the squared distance.",
    latex=r"\|\varphi(x) - \varphi(z)\|^2 = K(x, x) - 2K(x, z) + K(z, z)",
)
