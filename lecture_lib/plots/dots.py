"""Strip plots: a few sets of numbers, each as a row of dots along one axis."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.plots.plane import class_markers, marker_area
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, as_vector

# For a jitter that is the same on every run: the fractional parts of its multiples are spread evenly.
INVERSE_GOLDEN_RATIO = (5**0.5 - 1) / 2


def strip_plot(ax: Axes, rows: Mapping[str, Data], classes: bool = False, label: str = "") -> None:
    """A named row for each set, from the top down, with a bar at its mean.

    If the sets are `classes`, each has its own colour and shape. `label` says what one dot is.

    >>> from matplotlib.figure import Figure
    >>> strip_plot(ax := Figure().subplots(), {"before": [1, 2, 6], "after": [4, 4]})
    >>> [float(bar.get_xdata()[0]) for bar in ax.lines]
    [3.0, 4.0]
    """
    theme = colors()
    for position, (name, numbers) in enumerate(rows.items()):
        values = np.sort(as_vector(numbers, name)).round(6)
        heights = position + 0.5 * ((np.arange(len(values)) * INVERSE_GOLDEN_RATIO + 0.5) % 1 - 0.5)
        class_markers(ax, np.c_[values, heights], position if classes else 0, marker_area(40), label=label)
        ends = [position - 0.36, position + 0.36]
        ax.plot([values.mean()] * 2, ends, color=theme.ink, linestyle="-", label="mean", zorder=4)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0, labelcolor=theme.ink)
    ax.spines["left"].set_visible(False)
