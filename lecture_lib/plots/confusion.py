"""A confusion matrix as a heat map, with the truth on rows."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.metrics.multiclass import ConfusionTable
from lecture_lib.plots import cells
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import short_names

OUTCOMES = (("TP", "FN"), ("FP", "TN"))
# Beyond this many classes the counts no longer fit in their cells.
MAX_NUMBERED = 15


def heat_map(
    ax: Axes,
    matrix: ConfusionMatrix | ConfusionTable,
    labels: Sequence[object] | None = None,
    shade_mistakes: bool = False,
) -> None:
    """Write each count in a cell, shaded by its size. Row i, column j is centred on the point (j, i).

    A `ConfusionMatrix` has its positive class first. `labels` renames the classes. `shade_mistakes`
    shades the cells off the diagonal on a scale of their own, so that a few mistakes stand out.

    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> heat_map(ax, ConfusionMatrix(tp=25, fn=5, fp=2, tn=68), ["ill", "well"])
    >>> [text.get_text().split() for text in ax.texts]
    [['TP', '25'], ['FN', '5'], ['FP', '2'], ['TN', '68']]
    """
    theme, binary = colors(), isinstance(matrix, ConfusionMatrix)
    classes: Sequence[object]
    if isinstance(matrix, ConfusionMatrix):
        counts, classes = np.array([[matrix.tp, matrix.fn], [matrix.fp, matrix.tn]]), ["positive", "negative"]
    else:
        counts, classes = matrix.counts, matrix.labels
    names, size = short_names(classes if labels is None else labels, 16), len(counts)
    if len(names) != size:
        raise ValueError(f"The matrix has {size} classes, but labels has {len(names)}. Name each class once.")

    shaded = np.ma.masked_array(counts, np.eye(size, dtype=bool) & shade_mistakes)
    shades = theme.sequential.with_extremes(bad=theme.tint(theme.muted, 0.12))
    cells.shade(ax, shaded, cmap=shades, vmin=0, vmax=shaded.filled(0).max() or 1)
    if size <= MAX_NUMBERED:
        for (i, j), count in np.ndenumerate(counts):
            text = (f"{OUTCOMES[i][j]}\n" if binary else "") + f"{count:,.10g}"
            font = {"size": "medium" if size <= 5 else "small", "weight": "bold" if i == j else "normal"}
            cells.write(ax, i, j, text, not count, **font)
    if size > 2 and size * max(len(line) for name in names for line in name.split("\n")) > 30:
        ax.tick_params(axis="x", labelrotation=90)
    ax.set_xticks(range(size), names)
    ax.set_yticks(range(size), names)
    ax.set(xlabel="predicted", ylabel="truth", ylim=(size - 0.5, -0.5), aspect="equal")
