"""Gaussian Naive Bayes: one bell curve for each class and feature."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery import penguins
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import DASHES, MARKERS, colors
from lecture_lib.validation import (
    Data,
)


@figure(
    title="Gaussian Naive Bayes",
    caption="Each class has a bell curve for each feature. Their products, times the priors, "
    "divide the plane along curves.",
    alt="Bill length against flipper length for three species of penguin, on three regions with curved "
    "borders. Above and to the right are each species' bell curves for the two measurements.",
    size=(7.0, 5.2),
)
def gaussian_bells(fig: Figure, X: Data = None, y: Data = None) -> None:
    if not given(X=X, y=y):
        X, _, y, _ = ll.train_test_split(*penguins.measured(["bill_length_mm", "flipper_length_mm"]))
    panels = fig.subplot_mosaic("T.;MR", width_ratios=[5, 1], height_ratios=[1, 4])
    ax, top, side = panels["M"], panels["T"], panels["R"]
    plane.frame(ax, X, pad=0.06, equal=False)
    model = ll.GaussianNB().fit(plane.as_points(X), y)
    regions.class_regions(ax, model)
    plane.points(ax, X, y)
    low, high = ax.viewLim.get_points()
    grid = np.linspace(low, high, 150)
    for k, (mean, variance) in enumerate(zip(model.means_, model.variances_)):
        bell = (np.exp(-((grid - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)).round(9)
        look, peaks = k % len(MARKERS), bell.argmax(axis=0)
        style: dict[str, Any] = {
            "color": colors().classes[look],
            "linestyle": DASHES[look],
            "marker": MARKERS[look],
        }
        top.plot(grid[:, 0], bell[:, 0], markevery=[peaks[0]], **style)
        side.plot(bell[:, 1], grid[:, 1], markevery=[peaks[1]], **style)
    top.margins(y=0.15)
    side.margins(x=0.15)
    top.set(xlim=ax.get_xlim(), ylim=(0, None), xticks=[], yticks=[], ylabel="density")
    side.set(ylim=ax.get_ylim(), xlim=(0, None), xticks=[], yticks=[], xlabel="density")
    legend(fig)


formula(
    __name__,
    "gaussian_likelihood",
    title="A Gaussian likelihood",
    caption="The bell curve with the mean and variance of feature j in class c.",
    latex=r"P(x_j \mid c) = \frac{1}{\sqrt{2\pi\sigma_{cj}^2}}\,"
    r"\exp\left(-\frac{(x_j - \mu_{cj})^2}{2\sigma_{cj}^2}\right)",
)
