"""A fitted regression on one feature, with its tube."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.plots import plane
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import axis_title
from lecture_lib.validation import Data, Matrix, as_matrix, as_vector, check_aligned, column_names

if TYPE_CHECKING:
    from lecture_lib.svm.svr import SVR


def scatter(ax: Axes, X: Data, y: Data) -> Matrix:
    """Frame and draw the targets against the one feature. Returns them as points of the plane."""
    rows = as_matrix(X)
    if rows.shape[1] != 1:
        raise ValueError(f"This picture needs one feature, but X has {rows.shape[1]}. Pick one column.")
    check_aligned(X=X, y=y)
    points = np.column_stack([rows, as_vector(y, "y")])
    plane.set_view(ax, points, pad=0.15, equal=False)
    (feature,), target = column_names(X) or ["x"], getattr(y, "name", None) or "y"
    ax.set(xlabel=axis_title(feature), ylabel=axis_title(target))
    plane.class_markers(ax, points, 0, plane.marker_area(len(points)))
    return points


def tube(ax: Axes, model: "SVR", X: Data, y: Data) -> None:
    """The points, the prediction, the tube of ±epsilon around it, and rings on the support vectors."""
    points = scatter(ax, X, y)
    along = np.linspace(*ax.get_xlim(), 200)
    f = model.predict(along[:, None]).round(6)
    ax.fill_between(along, f - model.epsilon, f + model.epsilon, color=colors().faint, lw=0, label="tube")
    ax.plot(along, f, color=colors().ink, linestyle="-", label="f(x)")
    plane.rings(ax, points, model.support_)
