"""The Lagrangian, with one variable and for the SVM."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.notation import symbols
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded


@figure(
    title="The Lagrangian and the dual objective",
    caption="The minimum of the Lagrangian is a lower bound on the optimal value. "
    "The best multiplier makes the two equal.",
    alt="Left: the parabola u², with the region u < 3 shaded as not feasible, and the Lagrangian with its "
    "minimum marked. Right: that minimum against the multiplier α, a curve that rises to the optimal value, "
    "9, at α = 6.",
    size=(8.4, 4.0),
    sliders={"alpha": [step / 2 for step in range(21)], "wall": range(-2, 5)},
)
def price_of_a_wall(fig: Figure, alpha: float = 2.0, wall: float = 3) -> str:
    (left, right), theme = fig.subplots(1, 2, sharey=True), colors()
    u, alphas, best = np.linspace(-3, 6, 91), np.linspace(0, 10, 51), max(wall, 0) ** 2
    lower_bound = wall * alpha - alpha**2 / 4
    left.set(
        xlim=(-3, 6), ylim=(-6, 24), xlabel="u", ylabel="value", title=f"Minimise u² with u ≥ {rounded(wall)}"
    )
    left.axvspan(-3, wall, color=theme.faint, linewidth=0, label="not feasible")
    left.plot(u, u**2, color=theme.ink, linestyle="-", label="u²")
    left.plot(u, u**2 - alpha * (u - wall), color=theme.negative, linestyle="--", label=symbols("L(u, α)"))
    right.set(
        xlim=(-0.3, 10.3),
        xlabel=symbols("multiplier α"),
        title=f"D({rounded(alpha)}) = {rounded(lower_bound)}",
    )
    right.plot(
        alphas, wall * alphas - alphas**2 / 4, color=theme.positive, linestyle="-.", label=symbols("D(α)")
    )
    for ax, position in [(left, alpha / 2), (right, alpha)]:
        ax.axhline(best, color=theme.muted, linestyle=":", linewidth=1.2 * theme.scale, label="optimal value")
        ax.plot(position, lower_bound, "o", color=theme.accent, linestyle="none", label="minimum of L")
    legend(fig, columns=3)
    return (
        f"The minimum of the Lagrangian is {rounded(lower_bound)}, and the optimal value is {rounded(best)}."
    )


formula(
    __name__,
    "svm_lagrangian",
    title="The Lagrangian of the hard margin",
    caption="The objective, minus each point's multiplier times the slack in its constraint.",
    latex=r"L(w, b, \alpha) = \frac{1}{2}\|w\|^2 - \sum_i \alpha_i \left[ y_i\,(w \cdot x_i + b) - 1 \right]",
)
formula(
    __name__,
    "weights_from_multipliers",
    title="The weights from the multipliers",
    caption="By stationarity, the weight vector is a combination of the support vectors.",
    latex=r"w = \sum_i \alpha_i y_i x_i",
)
