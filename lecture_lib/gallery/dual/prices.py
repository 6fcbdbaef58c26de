"""A constraint, replaced by a price."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded


@figure(
    title="A price in place of a wall",
    caption="The lowest point of the Lagrangian is a floor under the answer. "
    "The best price lifts it all the way.",
    alt="Left: the parabola u² with a forbidden region to the left of a wall, and the tilted Lagrangian with "
    "its lowest point marked. Right: the height of that point against the price α, a hill whose top just "
    "touches the best allowed value of u².",
    size=(8.4, 4.0),
    sliders={"alpha": [step / 2 for step in range(21)], "wall": range(-2, 5)},
)
def price_of_a_wall(fig: Figure, alpha: float = 2.0, wall: float = 3) -> None:
    (left, right), theme = fig.subplots(1, 2, sharey=True), colors()
    u, prices, best = np.linspace(-3, 6, 91), np.linspace(0, 10, 51), max(wall, 0) ** 2
    floor = wall * alpha - alpha**2 / 4
    left.set(
        xlim=(-3, 6), ylim=(-6, 24), xlabel="u", ylabel="value", title=f"Minimise u² with u ≥ {rounded(wall)}"
    )
    left.axvspan(-3, wall, color=theme.faint, linewidth=0, label="forbidden")
    left.plot(u, u**2, color=theme.ink, linestyle="-", label="u²")
    left.plot(u, u**2 - alpha * (u - wall), color=theme.negative, linestyle="--", label="L(u, α)")
    right.set(xlim=(-0.3, 10.3), xlabel="price α", title=f"D({rounded(alpha)}) = {rounded(floor)}")
    right.plot(prices, wall * prices - prices**2 / 4, color=theme.positive, linestyle="-.", label="D(α)")
    for ax, across in [(left, alpha / 2), (right, alpha)]:
        ax.axhline(best, color=theme.muted, linestyle=":", linewidth=1.2, label="best allowed u²")
        ax.plot(across, floor, "o", color=theme.accent, linestyle="none", label="lowest L")
    legend(fig, columns=3)


formula(
    __name__,
    "svm_lagrangian",
    title="The Lagrangian of the hard margin",
    caption="The objective, less each point's room at its own price.",
    latex=r"L(w, b, \alpha) = \frac{1}{2}\|w\|^2 - \sum_i \alpha_i \left[ y_i\,(w \cdot x_i + b) - 1 \right]",
)
