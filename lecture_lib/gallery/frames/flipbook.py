"""One figure under changing settings."""

import gc
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from PIL import Image

import lecture_lib as ll
from lecture_lib.gallery.frames.pen import Pen
from lecture_lib.gallery.frames.reuse import reuse_parts
from lecture_lib.gallery.frames.stencil import Stencil
from lecture_lib.gallery.registry import FigureSpec
from lecture_lib.gallery.render import canvas, paint, pixels
from lecture_lib.plots import labels
from lecture_lib.plots.theme import themed

# The short cuts of this package reach into matplotlib's private parts, so they are taken only in the series
# whose frames the tests have compared with fresh renders. Any other draws each frame afresh.
CHECKED_SERIES = (3, 11)


@dataclass(frozen=True)
class Frame:
    """A drawn figure, its pixels, and the reason if it had no solution."""

    figure: Figure
    image: Image.Image
    message: str

    def encode(self, format: str = "jpeg") -> bytes:
        """The picture as a file. JPEG is five times as quick as PNG, and at this quality looks the same."""
        file = io.BytesIO()
        self.image.save(file, format, quality=95, subsampling=0)
        return file.getvalue()


class Flipbook:
    """Draws a figure's frames. A setting with no solution gives a picture of the reason.

    >>> from lecture_lib import gallery
    >>> Flipbook(gallery.find("playground")).frame({"preset": "moon"}).message
    "There is no preset 'moon'. Nearest: moons."
    """

    def __init__(self, spec: FigureSpec) -> None:
        self.spec = spec
        self.takes_short_cuts = matplotlib.__version_info__[:2] == CHECKED_SERIES
        if self.takes_short_cuts:
            with themed():
                self.stencil, blank = Stencil(spec.size), canvas(spec.size)
            self.pen = Pen(*blank.canvas.get_width_height(), blank.dpi)

    def frame(self, settings: dict[str, Any]) -> Frame:
        """The picture for these settings."""
        with themed(), _no_garbage_collection():
            try:
                fig, message = self._painted(lambda fig: paint(fig, self.spec, settings)), ""
            except (ValueError, ll.ConvergenceError) as error:
                fig, message = canvas(self.spec.size), str(error)
                labels.message(fig, message)
            return Frame(fig, pixels(fig), message)

    def _painted(self, painter: Callable[[Figure], None]) -> Figure:
        if not self.takes_short_cuts:
            painter(fig := canvas(self.spec.size))
            return fig
        fig = self.stencil.painted(lambda fig: painter(self.pen.take(fig)))
        reuse_parts(fig, self.pen)
        return fig


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Collections in mid-frame would age a figure's many objects, and so bring on long full collections."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
