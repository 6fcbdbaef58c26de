"""The course's figures, drawn for the room that a slide gives them."""

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from lecture_lib.gallery.controls import control
from lecture_lib.gallery.frames import FrameRenderer
from lecture_lib.gallery.registry import find_figure
from lecture_lib.gallery.render import encode, to_image
from lecture_lib.notation import Notation
from lecture_lib.publish.slides.source import Passage
from lecture_lib.publish.workers import parallel_map

DPI = 144  # sharp on a screen of 1920 by 1080
DRAWINGS_PER_WORKER = 15  # a worker takes about as long to start as to draw these


@dataclass(frozen=True)
class Drawing:
    """A figure with its settings. If it `may_fail`, settings with no solution give a picture of the error."""

    name: str
    settings: Mapping[str, object]
    notation: Notation
    may_fail: bool = False

    @property
    def size(self) -> tuple[int, int]:
        """Its pixels on a slide of 1280 by 720, at which its text is large enough for a room."""
        return find_figure(self.name).slide_pixels

    @property
    def key(self) -> str:
        """The same for drawings that look the same."""
        return repr((self.name, sorted(self.settings.items()), str(self.notation), self.may_fail))


@dataclass(frozen=True)
class Drawn:
    """The contents of a picture's file, and what it shows."""

    content: bytes
    alt: str


def draw_all(wanted: Sequence[tuple[Drawing, Passage]], format: str) -> dict[str, Drawn]:
    """Drawings as WebP, PNG or PDF, by key. An invalid setting raises an error that names its passage."""
    jobs = {drawing.key: (drawing, format, source) for drawing, source in wanted}
    return dict(
        zip(jobs, list(parallel_map(_draw, list(jobs.values()), len(jobs) // DRAWINGS_PER_WORKER, "figure")))
    )


def _draw(job: tuple[Drawing, str, Passage]) -> Drawn:
    drawing, format, source = job
    renderer = FrameRenderer(find_figure(drawing.name), theme="projector", dpi=DPI, notation=drawing.notation)
    try:
        fig, refusal = renderer.figure(drawing.settings)
    except (TypeError, LookupError, ArithmeticError) as error:
        raise source.error(f"{drawing.name} cannot be drawn with these settings: {error}") from error
    if refusal and not drawing.may_fail:
        raise source.error(refusal)
    if format != "webp":
        return Drawn(encode(fig, format), fig.alt)
    to_image(fig).save(file := io.BytesIO(), "webp", lossless=True, quality=20, method=1)
    return Drawn(file.getvalue(), fig.alt)


def slider_stops(start: Drawing, chosen: Sequence[object], max_stops: int) -> list[tuple[str, Drawing]]:
    """The label and drawing at each stop of the first slider: `chosen`, or about `max_stops` of its own."""
    spec = find_figure(start.name)
    name, values = next(iter(spec.sliders.items()))
    slider = control(name, chosen or values, (spec.defaults | dict(start.settings))[name])
    description, count, stops = slider.describe(), len(slider.values), []
    for index in stop_indices(count, slider.start, count if chosen and max_stops > 1 else max_stops):
        settings = {**start.settings, name: slider.values[index]}
        drawing = start if index == slider.start else replace(start, settings=settings, may_fail=True)
        stops.append(
            (f"{start.notation.text(description['label'])} = {description['options'][index]}", drawing)
        )
    return stops


def stop_indices(count: int, start: int, max_stops: int) -> list[int]:
    """Which of a slider's values are drawn: all, or evenly spaced ones with both ends and the start.

    >>> stop_indices(3, 1, 16), stop_indices(51, 3, 6), stop_indices(51, 3, 1)
    ([0, 1, 2], [0, 3, 10, 20, 30, 40, 50], [3])
    """
    if max_stops == 1:
        return [start]
    return sorted({*range(0, count, math.ceil((count - 1) / (max_stops - 1)) or 1), start, count - 1})
