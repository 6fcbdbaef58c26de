"""Sixteen points in four classes: the data, its models, and the view that its pictures share."""

import math
from functools import cache

import numpy as np
from matplotlib.axes import Axes

import lecture_lib as ll
from lecture_lib.plots import plane
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Vector

FOUR_X = np.concatenate(
    [
        [[2, 7], [5, 10], [4, 9], [4, 10]],
        [[10, 3], [7, 4], [8, 4], [9, 4]],
        [[10, 10], [11, 9], [9, 7], [7, 11]],
        [[3, 2], [3, 5], [2, 2], [3, 4]],
    ]
)
FOUR_Y = np.repeat([1, 2, 3, 4], 4)
NEW_POINT = (4, 7)


@cache
def fit_four() -> tuple[ll.OneVsOne, ll.OneVsRest]:
    binary = ll.SVC(kernel="linear", C=math.inf)
    return ll.OneVsOne(binary).fit(FOUR_X, FOUR_Y), ll.OneVsRest(binary).fit(FOUR_X, FOUR_Y)


def hyperplane(model: object) -> tuple[Vector, float]:
    """The weights and the intercept of one of a scheme's linear SVMs."""
    assert isinstance(model, ll.SVC)
    return model.coef_, model.intercept_


def four_class_plane(ax: Axes, shown: tuple[int, ...] = (1, 2, 3, 4), size: float = 1.0) -> None:
    """The view that every picture of the four classes shares. Classes that are not shown are hollow."""
    plane.set_view(ax, [[0, 0], [12, 12]], pad=0)
    ax.set(xticks=range(0, 13, 4), yticks=range(0, 13, 4))
    hollow = {"facecolors": "none", "edgecolors": colors().muted}
    for label in (1, 2, 3, 4):
        style = {"label": f"class {label}"} if label in shown else hollow
        plane.class_markers(
            ax, FOUR_X[label == FOUR_Y], label - 1, size * plane.marker_area(16) / colors().scale, **style
        )


def star(ax: Axes, at: tuple[float, float] = NEW_POINT, label: str = "new point") -> None:
    ax.plot(
        *at,
        "*",
        color=colors().ink,
        mec=colors().paper,
        mew=0.6,
        markersize=14 * colors().scale,
        linestyle="none",
        label=label,
        zorder=5,
    )


def tint_side(ax: Axes, w: Vector, b: float, label: int) -> None:
    """Tint the side w·x + b > 0 in a class's colour."""
    theme = colors()
    plane.shade_between(
        ax, w, b, 0, 40 * float(np.linalg.norm(w)), color=theme.tint(theme.classes[label - 1])
    )
