"""Reliability diagrams: how often something happened, against the probability that it was given."""

from typing import Any

from matplotlib.axes import Axes

from lecture_lib.metrics.probability import ReliabilityCurve
from lecture_lib.plots.curves import reference_line, unit_square
from lecture_lib.plots.theme import MARKERS, colors


def reliability_space(
    ax: Axes, xlabel: str = "predicted probability", ylabel: str = "share positive"
) -> None:
    """The axes, and the diagonal on which calibrated probabilities lie. Call it once, before `reliability`.

    >>> from matplotlib.figure import Figure
    >>> reliability_space(ax := Figure().subplots())
    >>> ax.lines[0].get_label()
    'calibrated'
    """
    unit_square(ax, xlabel, ylabel)
    reference_line(ax, 0, 1, "calibrated")


def reliability(ax: Axes, curve: ReliabilityCurve, **style: Any) -> None:
    """A marker for each bin, joined by a line. A marker's area grows with its bin's share of the rows.

    >>> import lecture_lib as ll
    >>> from matplotlib.figure import Figure
    >>> reliability(ax := Figure().subplots(), ll.reliability_curve([0, 1, 1], [0.25, 0.25, 0.75]))
    >>> ax.lines[0].get_xydata().tolist()
    [[0.25, 0.5], [0.75, 1.0]]
    """
    points = curve.predicted.round(6), curve.observed.round(6)
    (line,) = ax.plot(*points, **style)
    areas = colors().font_size ** 2 * (0.08 + 2 * curve.counts / curve.counts.sum())
    marker = MARKERS[len(ax.collections) % len(MARKERS)]
    ax.scatter(*points, s=areas, color=line.get_color(), marker=marker, linewidths=0, zorder=3, clip_on=False)
