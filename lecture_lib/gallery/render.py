"""From a figure's definition to a picture: the same bytes on every run."""

import io
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, NullFormatter
from PIL import Image

from lecture_lib.gallery.registry import FigureSpec, find_figure
from lecture_lib.plots.layout import RoomyLayout
from lecture_lib.plots.theme import colors, themed

DPI = 144
# Dates and version numbers would make each run's bytes differ.
NO_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


def canvas(size: tuple[float, float], dpi: float = DPI) -> Figure:
    """An empty figure of that many inches. Call it inside `themed`."""
    fig = Figure(figsize=size, dpi=dpi, layout=RoomyLayout())
    FigureCanvasAgg(fig)
    return fig


def paint(fig: Figure, spec: FigureSpec, settings: dict[str, Any]) -> None:
    """Run a definition on a canvas. Call it inside `themed`."""
    spec.check_settings(settings)
    spec.draw(fig, **settings)
    for axis in (axis for ax in fig.axes for axis in (ax.xaxis, ax.yaxis)):
        # Matplotlib labels logarithmic axes in TeX, which the themes do not parse.
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(lambda value, _: f"{value:g}".replace("-", "−"))
        if isinstance(axis.get_minor_formatter(), LogFormatter):
            axis.set_minor_formatter(NullFormatter())


def pixels(fig: Figure) -> Image.Image:
    """A painted figure as an image. Call it inside `themed`."""
    agg = fig.canvas if isinstance(fig.canvas, FigureCanvasAgg) else FigureCanvasAgg(fig)
    agg.draw()
    return Image.frombytes("RGB", agg.get_width_height(), agg.buffer_rgba(), "raw", "RGBX")


def encode(fig: Figure, format: str) -> bytes:
    """A painted figure as the contents of a PNG, SVG or PDF file. Call it inside `themed`."""
    file = io.BytesIO()
    if format == "png":
        # A palette makes the file a third of the size.
        pixels(fig).quantize(256, Image.Quantize.MAXCOVERAGE).save(file, "png", dpi=(fig.dpi, fig.dpi))
    elif format in NO_METADATA:
        fig.savefig(file, format=format, metadata=NO_METADATA[format])
    else:
        raise ValueError(f"There is no format {format!r}. Choose png, svg or pdf.")
    return file.getvalue()


def draw(
    name: str,
    /,
    *,
    theme: str = "notebook",
    size: tuple[float, float] | None = None,
    dpi: float = DPI,
    **settings: Any,
) -> Figure:
    """A course figure as a matplotlib `Figure`. One that draws data also takes yours.

    >>> fig = draw("widest_band", X=[[0, 0], [1, 0], [2, 3]], y=["no", "no", "yes"], theme="dark")
    >>> fig.axes[0].get_xlabel()
    'x₁'
    """
    spec = find_figure(name)
    with themed(theme):
        scale = colors().canvas_scale
        fig = canvas(size or (scale * spec.size[0], scale * spec.size[1]), dpi)
        paint(fig, spec, settings)
    return fig


def render(name: str, /, format: str = "png", *, theme: str = "notebook", **options: Any) -> bytes:
    """A course figure as the contents of a file. The options are those of `draw`.

    >>> render("widest_band", "svg")[:5]
    b'<?xml'
    """
    with themed(theme):
        return encode(draw(name, theme=theme, **options), format)
