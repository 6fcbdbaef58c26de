"""A grid search over two settings, as a heat map."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh

from lecture_lib.markup import number, plain
from lecture_lib.plots import cells
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import axis_title, minus
from lecture_lib.selection.search import Search

# Beyond this many values of a setting, the scores no longer fit in their cells.
MAX_NUMBERED = 9


def heat_map(ax: Axes, search: Search, numbered: bool = True) -> QuadMesh:
    """The first setting is on the y-axis, and the second on the x-axis. The best cell is darkest, and framed.

    Row i, column j is centred on the point (j, i). Returns the cells, for `fig.colorbar`.

    >>> import lecture_lib as ll
    >>> from matplotlib.figure import Figure
    >>> search = ll.grid_search(ll.SVC(), {"C": [1, 10], "gamma": [0.1, 1, 10]}, *ll.datasets.rings())
    >>> heat_map(Figure().subplots(), search).get_array().shape
    (2, 3)
    """
    if not isinstance(search, Search):
        raise ValueError(f"A heat map needs the result of grid_search, but got a {type(search).__name__}.")
    if isinstance(search.grid, list):
        raise ValueError("A heat map needs one grid, not a list of them. Show it with search.table().")
    if len(search.grid) != 2:
        raise ValueError(
            f"A heat map needs a search over two settings, but this one has {len(search.grid)}: "
            f"{', '.join(search.grid)}. Show it with search.table()."
        )
    theme, means = colors(), search.mean_scores.round(6)
    shades = theme.sequential.reversed() if search.lower_is_better else theme.sequential
    mesh = cells.shade(ax, np.ma.masked_invalid(means), cmap=shades)
    if numbered and max(means.shape) <= MAX_NUMBERED:
        for (i, j), mean in np.ndenumerate(means):
            text = f"{round(mean, 3) + 0.0:.3f}" if abs(mean) < 10 else number(float(f"{mean:.4g}"))
            cells.write(ax, i, j, minus(text), size="medium" if means.shape[1] <= 6 else "small")
    for axis, (name, values) in zip((ax.yaxis, ax.xaxis), search.grid.items()):
        positions = range(0, len(values), -(-len(values) // MAX_NUMBERED))
        axis.set_ticks(positions, [plain(values[position]) for position in positions])
        axis.set_label_text(axis_title(name))
    best = np.zeros(means.shape, dtype=bool)
    best[tuple(values.index(search.best_params[name]) for name, values in search.grid.items())] = True
    cells.outline(ax, best, "best")
    return mesh
