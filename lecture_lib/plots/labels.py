"""Legends, notes, boxes and arrows, placed so that they cover no data."""

import textwrap
from itertools import pairwise
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lecture_lib.plots.theme import colors
from lecture_lib.validation import Vector

Point = tuple[float, float] | Vector

# For annotations that lie inside their panel. Explorers are quicker when the layout need not measure them.
NOT_IN_LAYOUT: dict[str, Any] = {"annotation_clip": False, "in_layout": False}


def legend(fig: Figure, columns: int | None = None, beside: bool | None = None) -> None:
    """One legend for all panels, with each label once.

    It is placed below them, in as many `columns` as fit. On a slide with a single panel, the default is to
    place it `beside` the panel.
    """
    entries: dict[str, Artist] = {}
    for ax in fig.axes:
        for handle, label in zip(*ax.get_legend_handles_labels()):
            entries.setdefault(label, handle)
    if beside is None:
        beside = colors().for_slides and len(fig.axes) == 1 and fig.get_figwidth() > 1.7 * fig.get_figheight()
    if beside:
        fig.legend(entries.values(), entries.keys(), loc="outside right center")
        return
    if columns is None:
        # A letter is about half the type size wide, and a handle with its gaps about eight letters.
        letters = fig.get_figwidth() * 72 / (0.55 * rcParams["legend.fontsize"])
        labels = list(entries)
        columns = next((n for n in range(len(labels), 1, -1) if _width(labels, n) <= letters), 1)
    fig.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)


def _width(labels: list[str], columns: int) -> int:
    """The width, in characters, of a legend with this many columns, which is filled column by column."""
    rows, longer = divmod(len(labels), columns)
    starts = [column * rows + min(column, longer) for column in range(columns + 1)]
    return sum(8 + max(map(len, labels[start:end])) for start, end in pairwise(starts))


def message(fig: Figure, text: str) -> None:
    """Show text in the middle of an empty figure, in place of a picture."""
    fig.text(0.5, 0.5, textwrap.fill(text, 60), ha="center", va="center", linespacing=1.5)


def note(ax: Axes, text: str, at: Point, point_to: Point | None = None, **style: Any) -> None:
    """Text centred `at` a point in data coordinates, with an optional arrow to the point `point_to`."""
    defaults: dict[str, Any] = {"ha": "center", "va": "center", "color": colors().ink, "zorder": 6}
    style = defaults | style
    if point_to is None:
        ax.text(at[0], at[1], text, in_layout=False, **style)
    else:
        pointer = {"arrowstyle": "->", "color": style["color"], "shrinkB": 6}
        ax.annotate(
            text, (point_to[0], point_to[1]), (at[0], at[1]), arrowprops=pointer, **NOT_IN_LAYOUT, **style
        )


def box(ax: Axes, text: str, at: Point, size: tuple[float, float], color: str, **style: Any) -> None:
    """Text in a tinted box of a diagram. The box's centre and size are in data coordinates."""
    ax.add_patch(
        Rectangle((at[0] - size[0] / 2, at[1] - size[1] / 2), *size, fc=colors().tint(color), ec=color)
    )
    note(ax, text, at, **style)


def arrow(ax: Axes, start: Point, end: Point, both_ways: bool = False, **style: Any) -> None:
    """An arrow between two points in data coordinates."""
    defaults = {"color": colors().accent, "linewidth": 1.8 * colors().scale, "shrinkA": 0, "shrinkB": 0}
    head = {"arrowstyle": "<|-|>" if both_ways else "-|>"}
    ax.annotate(
        "",
        (end[0], end[1]),
        (start[0], start[1]),
        arrowprops=defaults | head | style,
        zorder=5,
        **NOT_IN_LAYOUT,
    )
