"""A two-class SVM's Lagrange multipliers: as arrows at the support vectors, and against the score."""

import math
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Matrix, Vector, as_labels

if TYPE_CHECKING:
    from lecture_lib.svm.svc import SVC


def multiplier_arrows(ax: Axes, X: Matrix, c: Vector, w: Vector, scale: float) -> None:
    """An arrow into the margin from each support vector, with the length `scale` · |c|, where c = αy."""
    for point, coefficient in zip(X[c != 0], c[c != 0]):
        arrow(ax, point, (point - scale * coefficient * w / np.linalg.norm(w)).round(6))
    plane.rings(ax, X, c != 0)


def alpha_against_score(ax: Axes, model: "SVC", X: Data, y: Data) -> Matrix:
    """Plot α against y·f(x), with the curve that the KKT conditions allow. Returns the points, (rows, 2)."""
    signs = np.where(as_labels(y) == model.classes_[1], 1, -1)
    positions = np.column_stack([signs * model.decision_function(X), model.alpha_]).round(8)
    low, high = min(positions[:, 0].min(), 1), max(positions[:, 0].max(), 1.2)
    left, right = low - 0.25 * (high - low), high + 0.08 * (high - low)
    if math.isfinite(model.C):
        top, start = model.C, [(left, model.C), (1, model.C)]
    else:
        top = positions[:, 1].max()
        start = [(1, 2 * top)]
    plane.points(ax, positions, y)
    allowed = np.array([*start, (1, 0), (right, 0)])
    ax.plot(
        *allowed.T,
        color=colors().tint(colors().accent, 0.3),
        linewidth=5 * colors().scale,
        label="allowed by KKT",
    )
    ax.set(xlim=(left, right), ylim=(-0.08 * top, 1.15 * top), xlabel="y·f(x)", ylabel=symbols("α"))
    ax.locator_params(nbins=5)
    return positions
