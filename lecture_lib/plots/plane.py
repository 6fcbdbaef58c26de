"""Labelled points in the plane, and the lines that divide them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.plots.labels import NOT_IN_LAYOUT
from lecture_lib.plots.theme import MARKERS, colors
from lecture_lib.plots.wording import are_signs, axis_title, class_names
from lecture_lib.validation import (
    Data,
    Indices,
    Mask,
    Matrix,
    as_matrix,
    check_aligned,
    column_names,
    distinct,
)

# At one nominal size a triangle has far less ink than a circle, and a square or diamond more.
MARKER_SCALE = {**dict.fromkeys("^v<>", 1.35), "s": 0.9, "D": 0.82}


def as_points(X: Data) -> Matrix:
    """X as rows of two coordinates."""
    points = as_matrix(X)
    if points.shape[1] != 2:
        raise ValueError(f"A picture of the plane needs two columns, but X has {points.shape[1]}. Pick two.")
    return points


def set_view(ax: Axes, X: Data, pad: float = 0.12, equal: bool = True) -> None:
    """Set the axis limits around X, (rows, 2), and label the axes. Call it before drawing any line."""
    points = as_points(X)
    low, high = points.min(axis=0), points.max(axis=0)
    span = np.where(high > low, high - low, 1.0)
    padding = pad * (np.full(2, span.max()) if equal else span)
    xlabel, ylabel = map(axis_title, column_names(X) or ("x₁", "x₂"))
    ax.set_xlim(low[0] - padding[0], high[0] + padding[0])
    ax.set_ylim(low[1] - padding[1], high[1] + padding[1])
    ax.set(xlabel=xlabel, ylabel=ylabel, aspect="equal" if equal else "auto")


def marker_area(count: int) -> float:
    """The area of a marker, in points squared. It is smaller when there are many markers."""
    return float(colors().font_size ** 2 * np.interp(count, [20, 100, 400], [0.55, 0.28, 0.14]))


def class_markers(ax: Axes, X: Data, class_index: int, area: float, **style: Any) -> None:
    """Markers at the rows of X, (rows, 2), in the colour and shape of one class. Classes count from 0."""
    theme, class_index = colors(), class_index % len(MARKERS)
    defaults: dict[str, Any] = {
        "s": area * MARKER_SCALE.get(MARKERS[class_index], 1),
        "marker": MARKERS[class_index],
        "facecolors": theme.classes[class_index],
        "edgecolors": theme.paper,
        "linewidths": 0.4,
        "zorder": 3,
    }
    ax.scatter(*np.asarray(X).T, **(defaults | style))


def points(ax: Axes, X: Data, y: Data, area: float | None = None) -> None:
    """One colour and one shape for each class, in sorted order."""
    check_aligned(X=X, y=y)
    rows, (classes, codes) = as_points(X), distinct(y)
    for code, name in enumerate(class_names(classes)):
        class_index = int(classes[code] > 0) if are_signs(classes) else code
        class_markers(ax, rows[codes == code], class_index, area or marker_area(len(rows)), label=name)


def rings(
    ax: Axes, X: Data, which: Mask | Indices | list[int], label: str = "support vector", **style: Any
) -> None:
    """Circle the rows of X that `which` picks, by number or by mask."""
    rows = as_points(X)
    defaults: dict[str, Any] = {
        "s": 3.8 * marker_area(len(rows)),
        "facecolors": "none",
        "edgecolors": colors().ink,
        "linewidths": (1.3 if len(rows) < 50 else 0.8) * colors().scale,
        "zorder": 4,
    }
    ax.scatter(*rows[which].T, label=label, gid="rings", **(defaults | style))


def label_points(
    ax: Axes,
    X: Data,
    texts: Sequence[object] | None = None,
    offset: tuple[float, float] = (-13, 9),
    size: str = "small",
    **style: Any,
) -> None:
    """Write beside each point: by default its number, counted from 1 as the lessons do."""
    rows, scale = as_points(X), colors().scale
    for row, text in zip(rows, range(1, len(rows) + 1) if texts is None else texts):
        ax.annotate(
            str(text),
            (row[0], row[1]),
            xytext=(scale * offset[0], scale * offset[1]),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=size,
            zorder=5,
            **NOT_IN_LAYOUT,
            **style,
        )


def _segment(ax: Axes, w: Data, b: float) -> Matrix:
    """Two points of the line w·x + b = 0, so far apart that it crosses the whole view."""
    w, corners = np.asarray(w, dtype=float), ax.viewLim.get_points()
    if not w.any():
        raise ValueError("w is zero, so there is no line: every point gets the same score.")
    centre = corners.mean(axis=0)
    nearest = centre - (w @ centre + b) * w / (w @ w)
    along = np.array([-w[1], w[0]]) * np.linalg.norm(corners[1] - corners[0]) / np.linalg.norm(w)
    return np.array([nearest - along, nearest + along]).round(6)


def line(ax: Axes, w: Data, b: float, **style: Any) -> None:
    """The line w·x + b = 0."""
    defaults: dict[str, Any] = {"color": colors().ink, "linestyle": "-"}
    ax.plot(*_segment(ax, w, b).T, **(defaults | style))


def shade_between(ax: Axes, w: Data, b: float, low: float, high: float, **style: Any) -> None:
    """Shade where low ≤ w·x + b ≤ high."""
    outline = np.vstack([_segment(ax, w, b - low), _segment(ax, w, b - high)[::-1]])
    defaults: dict[str, Any] = {"color": colors().faint, "linewidth": 0, "zorder": 0}
    ax.fill(*outline.T, **(defaults | style))


def margin(ax: Axes, w: Data, b: float, half_width: float = 1.0) -> None:
    """The boundary f = 0, and the shaded margin out to its dashed edges at f = ±`half_width`."""
    shade_between(ax, w, b, -half_width, half_width)
    line(ax, w, b, label="boundary", gid="boundary")
    dashed = {"color": colors().muted, "linestyle": "--", "linewidth": 1.2 * colors().scale}
    for level in (-half_width, half_width):
        line(ax, w, b - level, label="edge of the margin", **dashed)


def label_levels(ax: Axes, w: Sequence[float] | Matrix, b: float, height: float) -> None:
    """Write f = −1, f = 0 and f = +1 along those three lines, at one height. The scales must be equal."""
    along = {"rotation": np.degrees(np.arctan(-w[0] / w[1])).round(6), "rotation_mode": "anchor"}
    for level, name in [(-1, "f = −1"), (0, "f = 0"), (1, "f = +1")]:
        x1 = round((level - b - w[1] * height) / w[0], 6)
        ax.text(x1 - 0.15, height, name, ha="center", va="bottom", size="small", **along)
