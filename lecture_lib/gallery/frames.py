"""The frames of an explorer: one figure, drawn afresh for each choice of settings."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

import lecture_lib as ll
from lecture_lib.gallery.registry import FigureSpec
from lecture_lib.gallery.render import DPI, CourseFigure, canvas, draw, pixels
from lecture_lib.notation import Notation
from lecture_lib.plots import labels
from lecture_lib.plots.theme import themed


@dataclass(frozen=True)
class Frame:
    """A drawn figure, its pixels, and the reason if its settings had no solution."""

    figure: CourseFigure
    image: Image.Image
    message: str

    def encode(self, format: str = "jpeg") -> bytes:
        """The picture as a file. JPEG is five times as quick as PNG, and at this quality looks the same."""
        file = io.BytesIO()
        self.image.save(file, format, quality=95, subsampling=0)
        return file.getvalue()


@dataclass
class Flipbook:
    """Draws a figure's frames. The options are those of `gallery.draw`, such as `theme` and `notation`.

    Settings with no solution give a picture of the reason.

    >>> from lecture_lib import gallery
    >>> Flipbook(gallery.find("playground")).frame({"preset": "moon"}).message
    "There is no preset 'moon'. Nearest: moons."
    """

    spec: FigureSpec
    theme: str = "notebook"
    size: tuple[float, float] | None = None
    dpi: float = DPI
    notation: str | Path | Notation | None = None
    font: str | None = None

    def figure(self, settings: Mapping[str, object]) -> tuple[CourseFigure, str]:
        """The figure for these settings, and the reason if it shows only that."""
        try:
            fig = draw(
                self.spec.name,
                theme=self.theme,
                size=self.size,
                dpi=self.dpi,
                notation=self.notation,
                font=self.font,
                **settings,
            )
        except (ValueError, ll.ConvergenceError) as error:
            with themed(self.theme, self.font) as theme:
                fig = canvas(self.size or self.spec.inches(theme), self.dpi)
                labels.message(fig, str(error))
            fig.caption = fig.alt = str(error)
            return fig, str(error)
        return fig, ""

    def frame(self, settings: Mapping[str, object]) -> Frame:
        """The picture for these settings."""
        fig, message = self.figure(settings)
        return Frame(fig, pixels(fig), message)
