"""Positive and negative examples as markers: scattered, in an icon array, or ranked by score."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.markup import number
from lecture_lib.plots.plane import class_markers, marker_area
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import minus
from lecture_lib.validation import Mask, Matrix, Vector

NAMES = ("negative", "positive")
# Beyond this many examples their scores no longer fit beside them.
MAX_NUMBERED = 24
# Extra space around the threshold's line, in rows, so that it touches no score.
THRESHOLD_GAP = 0.7


def markers(
    ax: Axes, positions: Matrix, is_positive: Mask, names: tuple[str, str] = NAMES, **style: Any
) -> None:
    """Triangles for the positives and circles for the negatives, even where one kind is absent.

    >>> from matplotlib.figure import Figure
    >>> markers(ax := Figure().subplots(), np.eye(2), np.array([False, False]))
    >>> [(kind.get_label(), len(kind.get_offsets())) for kind in ax.collections]
    [('positive', 0), ('negative', 2)]
    """
    for kind in (1, 0):
        class_markers(ax, positions[is_positive == kind], kind, marker_area(20), label=names[kind], **style)


def icon_array(ax: Axes, is_positive: Mask, names: tuple[str, str] = NAMES) -> Matrix:
    """A hundred examples in ten rows, in reading order. Returns their positions, (100, 2).

    >>> from matplotlib.figure import Figure
    >>> icon_array(Figure().subplots(), np.arange(100) < 30)[12].tolist()
    [2.0, 1.0]
    """
    positions = np.column_stack([np.arange(100.0) % 10, np.arange(100.0) // 10])
    markers(ax, positions, is_positive, names)
    ax.set(xlim=(-0.6, 9.6), ylim=(9.6, -0.6), aspect="equal")
    ax.set_axis_off()
    return positions


def ranked(ax: Axes, is_positive: Mask, scores: Vector, taken: int, names: tuple[str, str] = NAMES) -> None:
    """A column of examples, already sorted from the highest score down, with the first `taken` shaded.

    >>> from matplotlib.figure import Figure
    >>> ranked(ax := Figure().subplots(), np.array([True, False]), np.array([0.9, 0.25]), taken=1)
    >>> [text.get_text() for text in ax.texts]
    ['0.9', '0.25']
    """
    theme, count = colors(), len(scores)
    heights = np.arange(count) + THRESHOLD_GAP * (np.arange(count) >= taken)
    threshold = taken - 0.5 + THRESHOLD_GAP / 2
    ax.axhspan(-0.5, threshold, color=theme.tint(theme.accent, 0.16), linewidth=0)
    ax.axhline(threshold, color=theme.accent, linestyle="-", label="threshold")
    markers(ax, np.column_stack([np.full(count, 0.7), heights]), is_positive, names)
    if count <= MAX_NUMBERED:
        for height, score in zip(heights, scores):
            ax.text(
                0.15, height, minus(number(score, 3)), va="center_baseline", size="small", in_layout=False
            )
    ax.set(xlim=(0, 1), ylim=(count + THRESHOLD_GAP - 0.4, -0.6), title="Ranking")
    ax.set_axis_off()
