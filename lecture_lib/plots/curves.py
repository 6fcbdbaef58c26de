"""ROC and precision-recall curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.metrics.precision_recall import PrecisionRecallCurve
from lecture_lib.metrics.roc import RocCurve
from lecture_lib.plots.theme import colors

# A little padding, so that a curve along an edge is not cut in half.
VIEW = (-0.04, 1.04)


def unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Set both axes to run from 0 to 1, with equal scales.

    >>> from matplotlib.figure import Figure
    >>> unit_square(ax := Figure().subplots(), "recall", "precision")
    >>> ax.get_xlabel(), ax.get_aspect()
    ('recall', 1.0)
    """
    ax.locator_params(nbins=6, steps=[2])  # every 0.2; far quicker than naming the ticks
    ax.set(xlim=VIEW, ylim=VIEW, xlabel=xlabel, ylabel=ylabel, aspect="equal")


def roc_space(ax: Axes) -> None:
    """The axes of ROC space, and the diagonal on which guessing lies. Call it once, before `roc`.

    >>> from matplotlib.figure import Figure
    >>> roc_space(ax := Figure().subplots())
    >>> ax.lines[0].get_label()
    'random guessing'
    """
    unit_square(ax, "false positive rate", "true positive rate")
    reference_line(ax, 0, 1)


def roc(ax: Axes, curve: RocCurve, **style: Any) -> None:
    """A ROC curve. Each further curve on the same axes takes the next colour and dashes.

    >>> import lecture_lib as ll
    >>> from matplotlib.figure import Figure
    >>> roc(ax := Figure().subplots(), ll.roc_curve([1, 0, 1], [0.9, 0.7, 0.6]), label="model")
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 0.0], [0.0, 0.5], [1.0, 0.5], [1.0, 1.0]]
    """
    ax.plot(curve.fpr, curve.tpr, **style)


def precision_recall_space(ax: Axes, prevalence: float) -> None:
    """The axes for `precision_recall`, and the level of guessing, which is the share of positives.

    >>> from matplotlib.figure import Figure
    >>> precision_recall_space(ax := Figure().subplots(), 0.1)
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 0.1], [1.0, 0.1]]
    """
    unit_square(ax, "recall", "precision")
    reference_line(ax, prevalence, prevalence)


def precision_recall(ax: Axes, curve: PrecisionRecallCurve, **style: Any) -> None:
    """A precision-recall curve in steps, so that the area under it is the average precision.

    >>> import lecture_lib as ll
    >>> from matplotlib.figure import Figure
    >>> precision_recall(ax := Figure().subplots(), ll.precision_recall_curve([1, 0], [0.9, 0.7]))
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 1.0], [1.0, 1.0], [1.0, 0.5]]
    """
    recall, precision = np.r_[0, curve.recall], np.r_[curve.precision[0], curve.precision]
    ax.plot(recall, precision, drawstyle="steps-pre", **style)


def mark_point(ax: Axes, x: float, y: float, **style: Any) -> None:
    """Mark one classifier, or one threshold on a curve.

    >>> from matplotlib.figure import Figure
    >>> mark_point(ax := Figure().subplots(), 0.1, 0.5)
    >>> ax.lines[0].get_xydata().tolist()
    [[0.1, 0.5]]
    """
    theme = colors()
    defaults: dict[str, Any] = {"marker": "D", "color": theme.accent, "mec": theme.paper, "linestyle": "none"}
    defaults |= {"markersize": 0.85 * theme.font_size, "zorder": 5}
    ax.plot(x, y, **(defaults | style))


def reference_line(ax: Axes, left: float, right: float, label: str = "random guessing") -> None:
    """A dotted line from (0, left) to (1, right)."""
    ax.plot(
        [0, 1],
        [left, right],
        color=colors().muted,
        linestyle=":",
        linewidth=1.2 * colors().scale,
        label=label,
    )
