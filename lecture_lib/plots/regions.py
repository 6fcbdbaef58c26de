"""A fitted model's scores and predictions over the whole visible plane."""

from collections.abc import Callable, Sized
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.plots import plane
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Matrix, Vector

if TYPE_CHECKING:
    from lecture_lib.estimator import Model
    from lecture_lib.svm.svc import SVC

# Scores are on the scale of the margin, whose edges are at ±1.
CONSTANT_SCORE = 1e-6


def evaluate_on_grid(
    ax: Axes, function: Callable[[Matrix], ArrayLike], steps: int = 90
) -> tuple[Matrix, Matrix, Matrix]:
    """Evaluate a function of points, (points, 2), on a grid that covers the axes.

    Returns x₁, x₂ and the values, each (steps, steps), as `contour` takes them.
    """
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps))
    values = np.asarray(function(np.column_stack([x1.ravel(), x2.ravel()])))
    # Rounding hides the last bits, which differ between processors.
    values = values.round(6) if values.dtype.kind == "f" else values
    return x1, x2, values.reshape(steps, steps, *values.shape[1:])


def score_regions(ax: Axes, score: Callable[[Matrix], Vector], margins: bool = True) -> None:
    """Tint the two sides of score = 0, and draw that boundary and the curves score = ±1."""
    theme = colors()
    x1, x2, f = evaluate_on_grid(ax, score)
    if f.ndim > 2:
        check_two_classes(f[0, 0])
    limit = np.abs(f).max() + 1
    tints = [theme.tint(theme.negative, 0.12), theme.tint(theme.positive, 0.12)]
    ax.contourf(x1, x2, f, [-limit, 0, limit], colors=tints, zorder=0)
    for levels, color, dashes, width, label in [
        ([0], theme.ink, "-", 1.8 * theme.scale, "boundary"),
        ([-1, 1] if margins else [], theme.muted, "--", theme.scale, "edge of the margin"),
    ]:
        if visible := [level for level in levels if f.min() < level < f.max()]:
            ax.contour(x1, x2, f, visible, colors=color, linestyles=dashes, linewidths=width)
            ax.plot([], [], color=color, linestyle=dashes, linewidth=width, label=label)


def smooth_mask(inside: ArrayLike) -> Matrix:
    """A mask on the grid, blurred so that its contour at a half is a smooth line and not a staircase."""
    from scipy.ndimage import gaussian_filter

    return gaussian_filter(np.asarray(inside, dtype=float), 1.5, mode="nearest").round(6)


def class_regions(ax: Axes, model: "Model") -> None:
    """Tint each class's region, for any number of classes."""
    theme = colors()
    x1, x2, codes = evaluate_on_grid(
        ax, lambda grid: np.searchsorted(model.classes_, model.predict(grid)), 300
    )
    weights = {code: smooth_mask(codes == code) for code in np.unique(codes)}
    for code, weight in weights.items():
        advantage = weight - np.max(
            [0 * weight, *(weights[other] for other in weights if other != code)], axis=0
        )
        tint = theme.tint(theme.classes[code % len(theme.classes)])
        ax.contourf(x1, x2, advantage, [0, 2], colors=[tint], zorder=0)
        ax.contour(x1, x2, advantage, [0], colors=theme.muted, linewidths=0.8 * theme.scale)


def check_two_classes(classes: Sized) -> None:
    """Refuse data that a two-class picture cannot show."""
    if len(classes) != 2:
        raise ValueError(f"This picture needs two classes, but y has {len(classes)}. Keep two.")


def svm(ax: Axes, model: "SVC", X: Data, y: Data) -> None:
    """A fitted two-class SVM: its points, boundary, margin and ringed support vectors."""
    check_two_classes(model.classes_)
    plane.points(ax, X, y)
    plane.rings(ax, X, model.support_)
    if model.kernel != "linear":
        score_regions(ax, model.decision_function)
    elif not has_constant_score(model, X):
        plane.margin(ax, np.ravel(model.coef_), float(model.intercept_))


def has_constant_score(model: "SVC", X: Data) -> bool:
    """Whether all points get the same score, within the solver's tolerance. Then there is no margin."""
    return bool(np.ptp(model.decision_function(X)) < CONSTANT_SCORE)
