"""Log ratios as bars that point towards the class that they favour."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import minus, shortened


def log_ratio_bars(ax: Axes, terms: Sequence[tuple[str, float]], total: bool = False) -> None:
    """One bar for each (label, log ratio), from the top down, and if asked one for their sum."""
    theme = colors()
    fills = [theme.classes[int(value > 0)] for _, value in terms]
    if total:
        terms, fills = [*terms, ("total", sum(value for _, value in terms))], [*fills, theme.accent]
        ax.axhline(len(terms) - 1.5, color=theme.muted, linestyle="-", linewidth=0.6)
    values = np.round([value for _, value in terms], 6)
    boxes = [[(0, y - 0.35), (x, y - 0.35), (x, y + 0.35), (0, y + 0.35)] for y, x in enumerate(values)]
    ax.add_collection(PolyCollection(boxes, facecolors=fills, linewidths=0))
    ax.axvline(0, color=theme.ink, linestyle="-", linewidth=0.8)
    for place, value in enumerate(values):
        # Each number stands on the empty side of the zero line.
        words, side = minus(f"{value:+.2f}") if value else "0", "right" if value > 0 else "left"
        ax.text(0, place, f"  {words}  ", ha=side, va="center_baseline", size="small", in_layout=False)
    limit = 1.05 * abs(values).max(initial=1)
    ax.set(xlim=(-limit, limit), ylim=(len(terms) - 0.4, -0.6))
    ax.set_yticks(range(len(terms)), [shortened(label, 24) for label, _ in terms])
    ax.tick_params(axis="y", length=0, labelcolor=theme.ink)
    ax.spines["left"].set_visible(False)


def word_label(word: str, times: float) -> str:
    """A word's label, with how often it occurs."""
    return word if times == 1 else f"{word} × {times:g}"
