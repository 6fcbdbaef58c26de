"""Two distributions on one pair of axes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.metrics.thresholds import as_scores, both_classes
from lecture_lib.plots.ranking import NAMES
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Label, Vector, check_aligned


def overlaid(ax: Axes, heights: Sequence[Data], edges: Vector, names: Sequence[str]) -> None:
    """Two histograms on the same edges: the first solid, and the second outlined where it is not empty.

    >>> from matplotlib.figure import Figure
    >>> overlaid(ax := Figure().subplots(), [[2, 0], [0, 1]], np.arange(3.0), "ab")
    >>> [patch.get_data().values.tolist() for patch in ax.patches]
    [[2, 0], [nan, 1.0]]
    """
    theme, (solid, outlined) = colors(), map(np.asarray, heights)
    ax.stairs(solid, edges, fill=True, label=names[0], fc=(theme.negative, 0.45), lw=0)
    outline: dict[str, Any] = {"fc": (theme.positive, 0.12), "ec": theme.positive, "lw": theme.font_size / 6}
    ax.stairs(np.where(outlined > 0, outlined, np.nan), edges, fill=True, label=names[1], **outline)


def grouped_bars(
    ax: Axes, heights: Sequence[Data], groups: Sequence[object], names: Iterable[object]
) -> None:
    """A pair of bars for each group, in the colours of the two classes.

    >>> from matplotlib.figure import Figure
    >>> grouped_bars(ax := Figure().subplots(), [[2, 0], [3, 1]], ["wet", "dry"], ["no", "yes"])
    >>> [float(bar.get_height()) for bar in ax.patches]
    [2.0, 0.0, 3.0, 1.0]
    """
    for shift, row, color, name in zip((-0.18, 0.18), heights, colors().classes, names):
        ax.bar(np.arange(len(groups)) + shift, np.asarray(row), 0.34, color=color, label=name)
    ax.set_xticks(range(len(groups)), map(str, groups))


def score_histograms(
    ax: Axes,
    y: Data,
    score: Data,
    positive: Label | None = None,
    bins: int | Vector = 24,
    names: Sequence[str] = NAMES,
) -> None:
    """The scores of each class, on shared `bins` (a number, or the edges). The positives are outlined.

    Infinite scores, and those beyond the given edges, count in the outermost bins.

    >>> from matplotlib.figure import Figure
    >>> score_histograms(ax := Figure().subplots(), [0, 0, 1, 1], [1, 2, 2, 4], bins=2)
    >>> [patch.get_data().values.tolist() for patch in ax.patches]
    [[2, 0], [1.0, 1.0]]
    """
    is_positive, scores = both_classes(y, positive), as_scores(score)
    check_aligned(y=y, score=score)
    edges = np.histogram_bin_edges(scores[np.isfinite(scores)], bins).astype(float)
    scores = scores.clip(edges[0], edges[-1])
    overlaid(ax, [np.histogram(scores[rows], edges)[0] for rows in (~is_positive, is_positive)], edges, names)
    ax.locator_params(axis="y", integer=True, nbins=4)
    ax.set(xlabel="score", ylabel="examples")
