"""A few sets of numbers, each as a row of dots along one axis."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.plots.plane import class_marks, marker_area
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, as_vector

# Its multiples spread evenly between 0 and 1, so equal values do not hide each other.
GOLDEN = (5**0.5 - 1) / 2


def dot_rows(ax: Axes, rows: Mapping[str, Data], classes: bool = False, label: str = "") -> None:
    """A named row for each set, from the top down, with a bar at its mean.

    If the sets are `classes`, each has its own colour and shape. `label` says what one dot is.

    >>> from matplotlib.figure import Figure
    >>> dot_rows(ax := Figure().subplots(), {"before": [1, 2, 6], "after": [4, 4]})
    >>> [float(bar.get_xdata()[0]) for bar in ax.lines]
    [3.0, 4.0]
    """
    theme = colors()
    for place, (name, numbers) in enumerate(rows.items()):
        values = np.sort(as_vector(numbers, name)).round(6)
        heights = place + 0.5 * ((np.arange(len(values)) * GOLDEN + 0.5) % 1 - 0.5)
        class_marks(ax, np.c_[values, heights], place if classes else 0, marker_area(40), label=label)
        ends = [place - 0.36, place + 0.36]
        ax.plot([values.mean()] * 2, ends, color=theme.ink, linestyle="-", label="mean", zorder=4)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0, labelcolor=theme.ink)
    ax.spines["left"].set_visible(False)
