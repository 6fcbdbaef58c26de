"""Gaussian Naive Bayes: one normal density for each class and feature."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle

import lecture_lib as ll
from lecture_lib.bayes.gaussian import normal_log_density
from lecture_lib.gallery import penguins
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import DASHES, MARKERS, colors
from lecture_lib.validation import Data, check_number

MEANS = np.array([[-1.2, -0.4], [1.2, 0.4]])


def _training_penguins() -> tuple[Data, Data]:
    X, _, y, _ = ll.train_test_split(*penguins.measured(["bill_length_mm", "flipper_length_mm"]))
    return X, y


@figure(
    title="Gaussian Naive Bayes",
    caption="Each class has a Gaussian density for each feature. Their products, times the priors, "
    "give quadratic boundaries.",
    alt="Bill length against flipper length for three species of penguin, on three regions with curved "
    "boundaries. Above and to the right are each species' densities for the two measurements.",
    size=(7.0, 5.2),
)
def gaussian_bells(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_penguins)
    panels = fig.subplot_mosaic("T.;MR", width_ratios=[5, 1], height_ratios=[1, 4])
    ax, top, side = panels["M"], panels["T"], panels["R"]
    plane.set_view(ax, X, pad=0.06, equal=False)
    model = ll.GaussianNB().fit(plane.as_points(X), y)
    regions.class_regions(ax, model)
    plane.points(ax, X, y)
    low, high = ax.viewLim.get_points()
    grid = np.linspace(low, high, 150)
    for k, (mean, variance) in enumerate(zip(model.means_, model.variances_)):
        density = (np.exp(-((grid - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)).round(9)
        index, peaks = k % len(MARKERS), density.argmax(axis=0)
        style: dict[str, Any] = {
            "color": colors().classes[index],
            "linestyle": DASHES[index],
            "marker": MARKERS[index],
        }
        top.plot(grid[:, 0], density[:, 0], markevery=[peaks[0]], **style)
        side.plot(density[:, 1], grid[:, 1], markevery=[peaks[1]], **style)
    top.margins(y=0.15)
    side.margins(x=0.15)
    top.set(xlim=ax.get_xlim(), ylim=(0, None), xticks=[], yticks=[], ylabel="density")
    side.set(ylim=ax.get_ylim(), xlim=(0, None), xticks=[], yticks=[], xlabel="density")
    legend(fig)
    return "The regions that Gaussian Naive Bayes predicts, and the density of each feature in each class."


@figure(
    title="A linear or a quadratic boundary",
    caption="The classes have different variances, so the boundary curves around the narrower one.",
    alt="Two Gaussian classes, each drawn as circles at one and two standard deviations from its mean. "
    "Class 1 is the narrower, and the decision boundary is a larger circle around it.",
    size=(6.4, 4.8),
    sliders={"deviation": [0.4, 0.6, 0.8, 0.9, 1, 1.1, 1.3, 1.6, 2]},
)
def gaussian_boundary(fig: Figure, deviation: float = 0.6) -> str:
    ax, theme, deviations = fig.subplots(), colors(), [1, check_number("deviation", deviation)]
    x1, x2 = np.meshgrid(np.linspace(-6, 6, 181), np.linspace(-4, 4, 121))
    grid = np.stack([x1, x2], axis=-1)
    first, second = (normal_log_density(grid, mean, np.full(2, sd**2)) for mean, sd in zip(MEANS, deviations))
    log_odds = (second - first).round(9)
    tints = [theme.tint(color, 0.15) for color in theme.classes[:2]]
    ax.contourf(x1, x2, log_odds, [-np.inf, 0, np.inf], colors=tints)
    ax.contour(x1, x2, log_odds, [0], colors=[theme.ink], linewidths=2 * theme.scale)
    for k, (mean, sd) in enumerate(zip(MEANS, deviations)):
        color = theme.classes[k]
        ax.plot(*mean, MARKERS[k], color=color, label=f"class {k}: σ = {sd:g}")
        for radius in (sd, 2 * sd):
            ax.add_patch(Circle(mean, radius, fill=False, color=color, linestyle="--", linewidth=theme.scale))
    shape = "linear" if deviation == 1 else "quadratic"
    ax.set(xlim=(-6, 6), ylim=(-4, 4), aspect="equal", xlabel="x₁", ylabel="x₂")
    ax.set_title(f"The boundary is {shape}")
    legend(fig)
    return f"With standard deviations of 1 and {deviation:g}, and equal priors, the boundary is {shape}."


formula(
    __name__,
    "gaussian_likelihood",
    title="A Gaussian likelihood",
    caption="The normal density with the mean and variance of feature j in class c.",
    latex=r"P(x_j \mid c) = \frac{1}{\sqrt{2\pi\sigma_{cj}^2}}\,"
    r"\exp\left(-\frac{(x_j - \mu_{cj})^2}{2\sigma_{cj}^2}\right)",
)
