"""The dual objective of the ten points, and the duality gap."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, class_separation, ten_point_plane
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded
from lecture_lib.validation import Matrix, Vector


def _weights_and_objective(alpha_2: float | Matrix, alpha_5: float | Matrix) -> tuple[Matrix, Vector]:
    """w and D for the ten points, when α₆ = α₂ + α₅ and the other multipliers are 0."""
    w = np.multiply.outer(alpha_2, TEN_X[5] - TEN_X[1]) + np.multiply.outer(alpha_5, TEN_X[5] - TEN_X[4])
    return w, 2 * (alpha_2 + alpha_5) - (w**2).sum(axis=-1) / 2


@figure(
    title="Maximising the dual objective",
    caption="Each choice of α gives a w. At the dual's maximum, no point is inside the margin.",
    alt="Left: oval contours of the dual objective over α₂ and α₅, with a star at the maximum, (1/3, 1/9), "
    "and a dot to its left. Right: the ten points with the margin that the dot gives. Point 2 is inside it.",
    size=(8.6, 4.1),
    sliders={"alpha_2": [k / 36 for k in range(1, 21)], "alpha_5": [k / 36 for k in range(1, 9)]},
)
def dual_hill(fig: Figure, alpha_2: float = 9 / 36, alpha_5: float = 4 / 36) -> str:
    (left, right), theme = fig.subplots(1, 2, width_ratios=[1, 1.25]), colors()
    grid_2, grid_5 = np.meshgrid(np.linspace(0, 0.6, 40), np.linspace(0, 0.25, 40))
    levels = [0, 0.1, 0.2, 0.3, 0.37, 0.42, 0.44]
    left.contour(
        grid_2,
        grid_5,
        _weights_and_objective(grid_2, grid_5)[1].round(6),
        levels,
        colors=theme.muted,
        linewidths=0.7 * theme.scale,
    )
    w, objective = _weights_and_objective(alpha_2, alpha_5)
    left.plot([], [], color=theme.muted, linewidth=0.7 * theme.scale, linestyle="-", label="equal D")
    left.plot(
        1 / 3, 1 / 9, "*", color=theme.ink, markersize=14 * theme.scale, linestyle="none", label="maximum"
    )
    left.plot(alpha_2, alpha_5, "o", color=theme.accent, linestyle="none", label=symbols("chosen α"))
    left.set(xlabel=symbols("α₂"), ylabel=symbols("α₅"), title=f"D = {rounded(float(objective))}")
    b = 1 - w @ TEN_X[5]
    ten_point_plane(right)
    plane.points(right, TEN_X, TEN_Y)
    plane.margin(right, w, b)
    second, fifth = (TEN_Y * (TEN_X @ w + b))[[1, 4]]
    right.set_title(f"y·f is {rounded(second, 2)} at no. 2, and {rounded(fifth, 2)} at no. 5")
    right.locator_params(integer=True)
    legend(fig, columns=4)
    return f"These multipliers give the dual objective {rounded(float(objective))}. Its maximum is 4/9."


@figure(
    title="The duality gap is 0 at the solution",
    caption="Every feasible w gives an upper bound on the optimal value, and every feasible α a lower bound. "
    "At the solution, both are 4/9.",
    alt="Two curves over α₂. The primal objective is a V above the level 4/9, and the dual objective is a "
    "flat arch below it. They touch at α₂ = 1/3. Elsewhere, the duality gap between them is shaded.",
    size=(6.6, 4.2),
)
def closing_gap(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    alpha_2 = np.arange(336, 481) / 1200
    w, lower = _weights_and_objective(alpha_2, 1 / 9)
    # Scaled so that the nearest points of the two classes score 2 apart, w is feasible.
    upper = (w**2).sum(axis=1) / 2 * (2 / class_separation(w)) ** 2
    ax.fill_between(alpha_2, lower, upper, color=theme.faint, linewidth=0, label="duality gap")
    ax.plot(alpha_2, upper, color=theme.negative, linestyle="-", label=symbols("upper bound ½‖w‖²"))
    ax.plot(alpha_2, lower, color=theme.positive, linestyle="-.", label=symbols("lower bound D(α)"))
    ax.axhline(4 / 9, color=theme.muted, linestyle=":", linewidth=1.2 * theme.scale)
    note(ax, "both are 4/9", (1 / 3, 0.41), point_to=(1 / 3, 4 / 9))
    ax.set(
        xlim=(0.28, 0.4), ylim=(0.395, 0.6), xlabel=symbols("α₂, with α₅ fixed at 1/9"), ylabel="objective"
    )
    ax.locator_params(axis="y", nbins=5)
    legend(fig)


formula(
    __name__,
    "hard_margin_dual",
    title="The hard-margin dual problem",
    caption="One unknown for each point. The data enters only through dot products.",
    latex=r"\begin{aligned} \max_\alpha \quad & D(\alpha) = \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j "
    r"\alpha_i \alpha_j\, y_i y_j\, x_i \cdot x_j \\ \text{subject to} \quad & \alpha_i \ge 0, "
    r"\quad \sum_i \alpha_i y_i = 0 \end{aligned}",
)
