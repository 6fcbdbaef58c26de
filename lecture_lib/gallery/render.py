"""From a figure's definition to a picture: the same bytes on every run."""

import io
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, NullFormatter
from PIL import Image

from lecture_lib.gallery.description import describe
from lecture_lib.gallery.registry import CSS_PIXELS_PER_INCH, find_figure
from lecture_lib.notation import Notation, using
from lecture_lib.plots.fonts import add_fallback_fonts, configured_fonts
from lecture_lib.plots.layout import Panel
from lecture_lib.plots.theme import applied, colors, themed
from lecture_lib.plots.wording import minus

DPI = 144
# Dates and version numbers would make each run's bytes differ.
NO_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


class CourseFigure(Figure):
    """A matplotlib figure with a caption and alt text, which keeps its theme when shown or saved."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.theme = colors()
        self.caption = self.alt = ""

    def add_subplot(self, *args: Any, **options: Any) -> Axes:
        """Add a panel, which is a `Panel` unless it has another projection."""
        if not options.keys() & {"projection", "polar", "axes_class"}:
            options["axes_class"] = Panel
        return super().add_subplot(*args, **options)

    def draw(self, renderer: RendererBase) -> None:
        """Draw with the theme's settings, which matplotlib reads again when it creates the ticks."""
        with applied(self.theme):
            super().draw(renderer)

    def savefig(self, *args: Any, **options: Any) -> None:
        """Save it as any figure. A PDF gets TrueType fonts."""
        with applied(self.theme):
            super().savefig(*args, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return encode(self, "png"), {
            "width": round(CSS_PIXELS_PER_INCH * self.get_figwidth()),
            "alt": self.alt,
        }


def new_figure(size: tuple[float, float], dpi: float = DPI) -> CourseFigure:
    """An empty figure of that many inches. Call it inside `themed`."""
    fig = CourseFigure(figsize=size, dpi=dpi, layout="constrained")
    FigureCanvasAgg(fig)
    return fig


def to_image(fig: Figure) -> Image.Image:
    """Draw a figure, and return its pixels."""
    agg = fig.canvas if isinstance(fig.canvas, FigureCanvasAgg) else FigureCanvasAgg(fig)
    agg.draw()
    return Image.frombytes("RGB", agg.get_width_height(), agg.buffer_rgba(), "raw", "RGBX")


def encode(fig: Figure, format: str, outlines: bool = False) -> bytes:
    """A figure as the contents of a PNG, SVG or PDF file. An SVG holds text, or else its `outlines`."""
    file = io.BytesIO()
    if format == "png":
        # A palette makes the file a third of the size.
        to_image(fig).quantize(256, Image.Quantize.MAXCOVERAGE).save(file, "png", dpi=(fig.dpi, fig.dpi))
    elif format in NO_METADATA:
        with themed(), matplotlib.rc_context({"svg.fonttype": "path" if outlines else "none"}):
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
    notation: str | Path | Notation | None = None,
    font: str | None = None,
    **settings: object,
) -> CourseFigure:
    """A course figure as a matplotlib `Figure`, with its `caption` and `alt` text.

    Args:
        name: The figure's name. `lecture-lib figures --list` has the names and their settings.
        theme: "notebook", "dark", "print", "projector" or "projector-dark".
        size: The width and height in inches. By default the figure's own, or that of its place on a slide.
        dpi: Pixels per inch.
        notation: "beta", or a file of symbols to use in place of the course's.
        font: The name of an installed font.
        **settings: Values in place of the figure's defaults. A figure that draws data also takes yours,
            such as `X`, (rows, features), and `y`, (rows,).

    >>> fig = draw("widest_band", X=[[0, 0], [1, 0], [2, 3]], y=["no", "no", "yes"], theme="dark")
    >>> fig.axes[0].get_xlabel()
    'x₁'
    """
    spec, fonts = find_figure(name), configured_fonts()
    spec.check_settings(settings)
    with themed(theme, font) as active_theme, using(notation) as chosen:
        fig = new_figure(size or spec.inches(active_theme), dpi)
        summary = spec.draw(fig, **settings) or ""
        _plain_log_ticks(fig)
        add_fallback_fonts(fig, fonts)
    fig.caption, fig.alt = describe(spec.in_notation(chosen), settings, fig, summary)
    return fig


def render(name: str, /, format: str = "png", *, outlines: bool = False, **options: Any) -> bytes:
    """A course figure as the contents of a file.

    Args:
        name: The figure's name.
        format: "png", "svg" or "pdf".
        outlines: Whether an SVG draws letters as shapes, and not as editable text.
        **options: The options and settings of `draw`.

    >>> render("widest_band", "svg")[:5]
    b'<?xml'
    """
    return encode(draw(name, **options), format, outlines)


def _plain_log_ticks(fig: Figure) -> None:
    """Matplotlib labels logarithmic axes in TeX, which the themes do not parse."""
    for axis in (axis for ax in fig.axes for axis in (ax.xaxis, ax.yaxis)):
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(lambda value, _: minus(f"{value:g}"))
        if isinstance(axis.get_minor_formatter(), LogFormatter):
            axis.set_minor_formatter(NullFormatter())
