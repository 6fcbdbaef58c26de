"""The ten points, which several lessons draw in one and the same view."""

from matplotlib.axes import Axes

import lecture_lib as ll
from lecture_lib.gallery.own_data import given_or
from lecture_lib.plots import plane
from lecture_lib.validation import Data, Matrix, Vector

TEN_X, TEN_Y = ll.datasets.ten_points()


def ten_point_plane(ax: Axes, numbered: bool = True) -> None:
    """Set the view, and write each point's number on the side away from the other class."""
    plane.set_view(ax, [[-0.5, -0.5], [14.5, 10.5]], pad=0)
    if numbered:
        plane.label_points(ax, TEN_X[:5], range(1, 6))
        plane.label_points(ax, TEN_X[[5, 6, 7, 9]], [6, 7, 8, 10], offset=(13, -9))
        plane.label_points(ax, TEN_X[[8]], [9], offset=(15, 1))  # clear of point 10


def given_or_ten_points(ax: Axes, X: Data | None, y: Data | None) -> tuple[Data, Data]:
    """The user's points if there are any, or else the ten, with the view set around them."""
    points, labels = given_or(X, y, lambda: (TEN_X, TEN_Y))
    if X is None:
        ten_point_plane(ax)
    else:
        plane.set_view(ax, points)
    return points, labels


def class_separation(W: Matrix) -> Vector:
    """For each row w of W, by how much the lowest positive point outscores the highest negative one."""
    return (W @ TEN_X[TEN_Y > 0].T).min(axis=1) - (W @ TEN_X[TEN_Y < 0].T).max(axis=1)
