"""The frames of an explorer: one figure, drawn afresh for each choice of settings."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

import lecture_lib as ll
from lecture_lib.gallery.registry import FigureSpec
from lecture_lib.gallery.render import DPI, CourseFigure, draw, new_figure, to_image
from lecture_lib.notation import Notation
from lecture_lib.plots import labels
from lecture_lib.plots.theme import themed


@dataclass(frozen=True)
class Frame:
    """A drawn figure, its pixels, and the error message if its settings had no solution."""

    figure: CourseFigure
    image: Image.Image
    message: str

    def encode(self, format: str = "jpeg") -> bytes:
        """The picture as a file. JPEG is five times as quick as PNG, and at this quality looks the same."""
        file = io.BytesIO()
        self.image.save(file, format, quality=95, subsampling=0)
        return file.getvalue()


@dataclass
class FrameRenderer:
    """Draws the frames of one figure. The other fields are the options of `gallery.draw`.

    If a frame's settings have no solution, its picture shows the error message.

    >>> from lecture_lib import gallery
    >>> FrameRenderer(gallery.find("playground")).frame({"preset": "moon"}).message
    "There is no preset 'moon'. Nearest: moons."
    """

    spec: FigureSpec
    theme: str = "notebook"
    size: tuple[float, float] | None = None
    dpi: float = DPI
    notation: str | Path | Notation | None = None
    font: str | None = None

    def figure(self, settings: Mapping[str, object]) -> tuple[CourseFigure, str]:
        """The figure for these settings, and the error message that it shows in place of a picture, or ""."""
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
                fig = new_figure(self.size or self.spec.inches(theme), self.dpi)
                labels.message(fig, str(error))
            fig.caption = fig.alt = str(error)
            return fig, str(error)
        return fig, ""

    def frame(self, settings: Mapping[str, object]) -> Frame:
        """The picture for these settings."""
        fig, message = self.figure(settings)
        return Frame(fig, to_image(fig), message)
