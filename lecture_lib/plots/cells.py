"""A table of numbers as shaded cells. Row i, column j is centred on the point (j, i)."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lecture_lib.plots.theme import colors


def shade(ax: Axes, values: ArrayLike, **style: Any) -> QuadMesh:
    """Draw `values`, (rows, columns), as a grid of cells that are darker where the value is larger.

    >>> from matplotlib.figure import Figure
    >>> shade(Figure().subplots(), np.eye(2), vmax=4).get_clim()
    (0.0, 4.0)
    """
    theme = colors()
    y_edges, x_edges = (np.arange(size + 1) - 0.5 for size in np.shape(values))
    ax.tick_params(length=0, labelcolor=theme.ink)
    ax.spines[:].set_visible(False)
    defaults: dict[str, Any] = {"cmap": theme.sequential, "ec": theme.faint, "lw": 0.5}
    # Unclipped, or the outermost grid lines would be lost.
    return ax.pcolormesh(x_edges, y_edges, values, clip_on=False, in_layout=False, **(defaults | style))


def write(ax: Axes, row: int, column: int, text: str, faint: bool = False, **style: Any) -> None:
    """Write text in the middle of a cell.

    >>> from matplotlib.figure import Figure
    >>> write(ax := Figure().subplots(), 0, 2, "7")
    >>> ax.texts[0].get_position()
    (2, 0)
    """
    theme = colors()
    color = theme.tint(theme.muted, 0.8) if faint else theme.ink
    ax.text(column, row, text, ha="center", va="center", color=color, in_layout=False, **style)


def outline(ax: Axes, which: ArrayLike, label: str = "") -> None:
    """A thick frame around the cells of a mask.

    >>> from matplotlib.figure import Figure
    >>> outline(ax := Figure().subplots(), [[False, False], [True, True]])
    >>> ax.patches[0].get_bbox().extents.tolist()
    [-0.5, 0.5, 1.5, 1.5]
    """
    rows, columns = np.asarray(which).nonzero()
    corner, width, height = (columns.min() - 0.5, rows.min() - 0.5), len(set(columns)), len(set(rows))
    frame = Rectangle(
        corner,
        width,
        height,
        fill=False,
        ec=colors().ink,
        lw=2.2 * colors().scale,
        clip_on=False,
        label=label,
    )
    ax.add_artist(frame)
