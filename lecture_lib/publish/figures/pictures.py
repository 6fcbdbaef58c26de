"""Any entry of the gallery as picture files."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from lecture_lib.gallery.registry import Entry, FigureSpec, Formula, WorkedTable
from lecture_lib.gallery.render import DPI, CourseFigure, draw, encode, new_figure
from lecture_lib.markup import Table
from lecture_lib.plots.theme import colors, themed
from lecture_lib.publish.figures.cells import cells
from lecture_lib.publish.figures.options import Options

POINTS_PER_INCH = 72
BORDER_POINTS = 10
MAX_PIXELS = 80_000_000


def pictures(entry: Entry, formats: Sequence[str], options: Options) -> tuple[dict[str, bytes], Entry]:
    """An entry's file in each of those formats, and the entry with a caption and alt text for what was drawn.

    >>> from lecture_lib import gallery
    >>> pictures(gallery.find("signed_distance"), ["pdf"], Options())[0]["pdf"][:4]
    b'%PDF'
    """
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "constrained_layout not applied")
        try:
            fig = _figure(entry, options)
            if fig.bbox.width * fig.bbox.height > MAX_PIXELS:
                raise ValueError(f"It would have over {MAX_PIXELS:,} pixels. Lower --dpi or --size.")
            # One layout serves all formats. It is always the PNG's, so no file depends on which others
            # were asked for.
            files = {"png": encode(fig, "png")} if "png" in formats else {}
            if not files:
                fig.canvas.draw()
            fig.set_layout_engine(None)
            files |= {format: encode(fig, format, options.outlines) for format in formats if format != "png"}
            if isinstance(entry, FigureSpec):
                return files, replace(entry, caption=fig.caption, alt=fig.alt)
            return files, entry
        except UserWarning as error:
            raise ValueError(f"The labels of {entry.name} do not fit. Choose a larger --size.") from error
        except Exception as error:
            # A figure may fail in any way on a value that it was not made for.
            changed = ", ".join(f"{name}={value}" for name, value in options.settings_of(entry).items())
            if not changed and not isinstance(error, ValueError):
                raise
            raise ValueError(f"Cannot draw {entry.name}{changed and ' with '}{changed}: {error}") from error


def _figure(entry: Entry, options: Options) -> CourseFigure:
    if isinstance(entry, Formula | WorkedTable):
        with themed(options.theme, options.font):
            return (
                _formula(entry.latex, options)
                if isinstance(entry, Formula)
                else _table(entry.build(), options)
            )
    return draw(
        entry.name,
        size=options.size,
        dpi=options.dpi or DPI,
        theme=options.theme,
        notation=options.notation,
        font=options.font,
        **options.settings_of(entry),
    )


def _page(width: float, height: float, options: Options) -> tuple[CourseFigure, Transform, float]:
    """A canvas for content of so many points, the transform from its top left corner, and its scale."""
    natural = [(side + 2 * BORDER_POINTS) / POINTS_PER_INCH for side in (width, height)]
    across, down = options.size or natural
    scale = min(across / natural[0], down / natural[1])
    fig = new_figure((across, down), options.dpi or DPI)
    fig.set_layout_engine(None)
    centred = Affine2D().translate(-width / 2, -height / 2).scale(scale / POINTS_PER_INCH)
    return fig, centred.scale(1, -1).translate(across / 2, down / 2) + fig.dpi_scale_trans, scale


def _formula(latex: str, options: Options) -> CourseFigure:
    from lecture_lib.publish.figures.glyphs import POINTS
    from lecture_lib.publish.figures.outlines import outlines

    box, shapes = outlines(latex)
    zoom = 2 * colors().font_size / POINTS
    fig, page, scale = _page(zoom * box.width, zoom * box.height, options)
    place = Affine2D().translate(*-box.p0).scale(zoom) + page
    for path, stroke in shapes:
        style = {"fill": not stroke, "linewidth": stroke * zoom * scale, "color": colors().ink}
        fig.add_artist(PathPatch(path, transform=place, snap=False, **style))
    return fig


def _table(table: Table, options: Options) -> CourseFigure:
    size = colors().font_size
    lines = cells(table)
    gap, pitch = 1.6 * size, 1.9 * size
    widths = [
        max(_width(cell, size, "normal" if row else "bold") for row, cell in enumerate(column)) + gap
        for column in zip(*lines)
    ]
    width, top = max(sum(widths), _width(table.caption, size, "normal")), pitch * bool(table.caption)
    fig, page, scale = _page(width, top + pitch * len(lines), options)

    def write(x: float, y: float, words: str, **style: Any) -> None:
        fig.text(x, y + 0.68 * pitch, words, transform=page, size=size * scale, **style)

    write(0, 0, table.caption)
    for row, line in enumerate(lines):
        for cell, right in zip(line, accumulate(widths)):
            write(right - gap / 2, top + row * pitch, cell, ha="right", weight="normal" if row else "bold")
    for row in range(len(lines) + 1):
        color = colors().ink if row in (0, 1, len(lines)) else colors().faint
        y = top + row * pitch
        fig.add_artist(Line2D([0, sum(widths)], [y, y], transform=page, color=color, linewidth=0.8 * scale))
    return fig


def _width(words: str, size: float, weight: str) -> float:
    font = FontProperties(size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0] if words else 0
