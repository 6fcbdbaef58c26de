"""Appendix A: pictures of dot products, matrices, gradients, logarithms and standard errors."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import rounded
from lecture_lib.validation import check_count


@figure(
    title="The dot product and the angle",
    caption="u · v is the length of u times the projection of v on u.",
    alt="An arrow u of length 3 points to the right. An arrow v of length 2 makes an angle of 60° with it. "
    "A dotted line drops from the tip of v to u, where it marks a projection of length 1.",
    size=(6.6, 3.6),
    sliders={"angle": range(0, 181, 15)},
)
def dot_product_and_angle(fig: Figure, angle: float = 60) -> str:
    ax, theme = fig.subplots(), colors()
    plane.set_view(ax, [[-2.6, -0.6], [3.6, 2.6]], pad=0)
    ax.set(xlabel="", ylabel="", yticks=[0, 1, 2])
    u, v = np.array([3, 0]), 2 * np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    shadow: dict[str, Any] = {
        "linewidth": 9 * theme.scale,
        "solid_capstyle": "butt",
        "label": "projection of v on u",
    }
    ax.plot([0, v[0]], [0, 0], color=theme.tint(theme.positive, 0.45), linestyle="-", **shadow)
    ax.plot([v[0], v[0]], [0, v[1]], color=theme.muted, linestyle=":")
    arrow(ax, (0, 0), u, color=theme.negative)
    arrow(ax, (0, 0), v, color=theme.positive)
    note(ax, "u", (3.2, 0), color=theme.negative)
    note(ax, "v", 1.08 * v + (0, 0.2), color=theme.positive)
    ax.set_title(f"u · v = 3 × 2 × cos {angle}° = {rounded(u @ v, 2)}")
    legend(fig)
    return f"At an angle of {angle}°, the projection of v on u is {rounded(v[0], 2)}."


@figure(
    title="A matrix moves the plane",
    caption="The matrix sends each unit arrow to one of its columns, and the circle to an ellipse.",
    alt="On the left, a circle with the arrows (1, 0) and (0, 1). On the right, after multiplying by A, "
    "they are (2, 1) and (1, 2), and the circle is an ellipse that is longest along the rising diagonal.",
    size=(7.6, 3.9),
)
def matrix_moves_the_plane(fig: Figure) -> None:
    theme, turn = colors(), np.linspace(0, 2 * np.pi, 100)
    matrices = {"Vectors v": np.eye(2), "The same vectors, as Av": np.array([[2, 1], [1, 2]])}
    for ax, (title, A) in zip(fig.subplots(1, 2), matrices.items()):
        plane.set_view(ax, [[-3, -2.6], [3.8, 3]], pad=0)
        ax.set(title=title, xlabel="", ylabel="")
        ax.plot(*(A @ [np.cos(turn), np.sin(turn)]), color=theme.muted, linestyle="-")
        for tip, color, offset in zip(A.T, theme.classes, [(0.9, 0), (-0.3, 0.5)]):
            arrow(ax, (0, 0), tip, color=color)
            note(ax, f"({tip[0]:g}, {tip[1]:g})", tip + offset, color=color)


@figure(
    title="Eigenvalues decide the sign of a quadratic form",
    caption="Contour lines of cᵀAc for three matrices. It is negative only in the shaded directions.",
    alt="Three contour plots. With eigenvalues 1.5 and 0.5 the contours are ellipses. With 2 and 0 they are "
    "parallel lines, with a dotted one where the form is 0. With 3 and −1 they are hyperbolas, and two "
    "opposite wedges are shaded as negative.",
    size=(8.6, 3.6),
)
def quadratic_forms(fig: Figure) -> None:
    theme = colors()
    c1, c2 = np.meshgrid(*[np.linspace(-2, 2, 121)] * 2)
    kinds = {0.5: "Positive definite", 1: "Positive semi-definite", 2: "Neither"}
    for ax, (off_diagonal, kind) in zip(fig.subplots(1, 3, sharey=True), kinds.items()):
        form = (c1**2 + 2 * off_diagonal * c1 * c2 + c2**2).round(6)
        ax.contourf(c1, c2, form, [-100, -1e-3], colors=[theme.tint(theme.positive, 0.3)])
        ax.contour(c1, c2, form, [-3, -1, 0.25, 1, 3, 6], colors=theme.muted, linewidths=theme.scale)
        if off_diagonal == 1:  # the form is 0 here, but never crosses 0, so no contour is found
            ax.plot([-2, 2], [2, -2], color=theme.ink, linestyle=":")
        eigenvalues = f"λ = {1 + off_diagonal:g} and {1 - off_diagonal:g}".replace("-", "−")
        ax.set(title=f"{kind}\n{eigenvalues}", xlabel="c₁", ylabel="c₂", aspect="equal")
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.label_outer()


@figure(
    title="The gradient points uphill",
    caption="Gradients of u₁² + 3u₂², drawn at a fifth of their length, cross the contours at right angles.",
    alt="Elliptical contour lines around a minimum at the origin. Arrows point outwards from the contours at "
    "right angles, and are longest where the contours are closest together.",
    size=(6.6, 4.2),
)
def gradient_and_contours(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    plane.set_view(ax, [[-3.4, -2.7], [3.4, 2.7]], pad=0)
    ax.set(xlabel="u₁", ylabel="u₂")
    u1, u2 = np.meshgrid(np.linspace(-3.4, 3.4, 121), np.linspace(-2.7, 2.7, 121))
    ax.contour(u1, u2, (u1**2 + 3 * u2**2).round(6), [2, 4, 6, 8], colors=theme.muted, linewidths=theme.scale)
    for turn in np.arange(8) * np.pi / 4:
        u = 2 * np.array([np.cos(turn), np.sin(turn) / np.sqrt(3)])
        arrow(ax, u, u + np.array([2, 6]) * u / 5)
    ax.plot(0, 0, "*", color=theme.positive, markersize=13 * theme.scale, linestyle="none", label="minimum")
    ax.plot([], [], color=theme.muted, linewidth=theme.scale, linestyle="-", label="contour line")
    ax.plot([], [], color=theme.accent, linestyle="-", label="gradient")
    legend(fig)


@figure(
    title="A convex function, and one that is not",
    caption="A straight line between two points of a convex graph never goes below the graph.",
    alt="On the left, a curve shaped like a bowl lies under a straight line between two of its points. On "
    "the right, a curve with two minima rises above such a line between them.",
    size=(7.6, 3.2),
)
def convex_and_not(fig: Figure) -> None:
    theme, u, ends = colors(), np.linspace(-1.6, 1.6, 200), np.array([-1.1, 0.9])
    functions = {"Convex": np.polynomial.Polynomial([0, 0.3, 1])}
    functions["Not convex"] = np.polynomial.Polynomial([1, 0.3, -2, 0, 1])
    for ax, (title, g) in zip(fig.subplots(1, 2), functions.items()):
        ax.plot(u, g(u), color=theme.negative, linestyle="-", label="graph of g")
        ax.plot(ends, g(ends), "o--", color=theme.positive, label="straight line")
        ax.set(title=title, xlabel="u", ylabel="g(u)", xticks=[], yticks=[])
    legend(fig)


@figure(
    title="The logarithm keeps the place of a maximum",
    caption="A positive function and its logarithm are largest at the same place.",
    alt="Two curves over q from 0 to 1. The left one is a narrow hill, and the right one, its logarithm, is "
    "a broad arch. A dotted line marks the top of both at q = 0.7.",
    size=(7.6, 3.2),
)
def logarithm_keeps_the_peak(fig: Figure) -> None:
    theme, q = colors(), np.linspace(0.05, 0.99, 189)
    probability = q**7 * (1 - q) ** 3
    curves = {"q⁷ (1 − q)³": probability, "7 log q + 3 log(1 − q)": np.log(probability)}
    for ax, (title, values) in zip(fig.subplots(1, 2), curves.items()):
        ax.plot(q, values, color=theme.negative)
        ax.axvline(q[values.argmax()], color=theme.muted, linestyle=":")
        ax.set(title=title, xlabel="q", xlim=(0, 1), xticks=[0, 0.5, 0.7, 1])


@figure(
    title="The standard error of an accuracy",
    caption="A classifier that is right 80% of the time, tested on 25 examples.",
    alt="Bars for the possible test accuracies form a hill around 80%, from about 55% to 100%. A normal "
    "curve with the same mean and standard deviation follows the bars closely.",
    size=(7.2, 3.6),
    sliders={"n": [5, 10, 25, 50, 100, 200, 400]},
)
def standard_error_of_accuracy(fig: Figure, n: int = 25) -> str:
    from scipy.stats import binom, norm

    check_count("n", n)
    ax, theme = fig.subplots(), colors()
    right, error, z = np.arange(n + 1), math.sqrt(0.8 * 0.2 / n), np.linspace(0.3, 1.1, 400)
    bars: dict[str, Any] = {"color": theme.tint(theme.negative, 0.5), "label": "probability of this accuracy"}
    ax.stairs(binom.pmf(right, n, 0.8), (np.arange(n + 2) - 0.5) / n, fill=True, **bars)
    ax.plot(z, norm.pdf(z, 0.8, error) / n, color=theme.positive, linestyle="-", label="normal curve")
    ax.set(xlim=(0.3, 1.1), xticks=[0.4, 0.6, 0.8, 1], xlabel="test accuracy", ylabel="probability")
    ax.set_title(f"n = {n}: standard error {error:.3f}")
    legend(fig)
    return f"A classifier that is right 80% of the time, tested on {n} examples."


formula(
    __name__,
    "dot_product_as_cosine",
    title="The dot product and the angle",
    caption="A dot product is 0 for orthogonal vectors, and largest for vectors that point the same way.",
    latex=r"u \cdot v = \|u\|\,\|v\| \cos\theta",
)
formula(
    __name__,
    "standard_error_of_mean",
    title="The standard error of an average",
    caption="For n independent variables, each with standard deviation σ.",
    latex=r"\text{standard error} = \frac{\sigma}{\sqrt{n}}",
)
formula(
    __name__,
    "dot_product_and_norm",
    title="The dot product and the norm",
    caption="Multiply matching entries and add. The norm is the length of a vector.",
    latex=r"u \cdot v = \sum_{j=1}^{p} u_j v_j, \qquad \|u\| = \sqrt{u \cdot u}",
)
formula(
    __name__,
    "logarithm_rules",
    title="The rules of logarithms",
    caption="A logarithm turns a product into a sum.",
    latex=r"\log(xz) = \log x + \log z, \qquad \log\frac{x}{z} = \log x - \log z, \qquad \log x^k = k \log x",
)
formula(
    __name__,
    "expectation_and_variance",
    title="Expectation and variance",
    caption="The mean of a random variable, and its expected squared distance from that mean.",
    latex=r"\mathrm{E}[Z] = \sum_z z\,P(Z = z) = \mu, \qquad \mathrm{Var}[Z] = \mathrm{E}\big[(Z - "
    r"\mu)^2\big] = \sigma^2",
)
