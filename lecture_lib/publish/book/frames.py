"""An explorer's pictures, drawn ahead for every combination of its controls."""

import io
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from lecture_lib.gallery.controls import Control, controls_of
from lecture_lib.gallery.frames import FrameRenderer
from lecture_lib.gallery.registry import find_figure
from lecture_lib.publish.book.book import Book
from lecture_lib.publish.workers import parallel_map

FRAMES_PER_WORKER = 15  # a worker takes about as long to start as to draw these


@dataclass(frozen=True)
class Explorer:
    """A figure, the settings that a lesson gives it, and the controls that the page has."""

    name: str
    settings: Mapping[str, object]
    controls: Sequence[Control]

    def frames(self) -> list[dict[str, object]]:
        """The settings of each frame. The last control changes fastest."""
        names = [control.name for control in self.controls]
        combinations = itertools.product(*(control.values for control in self.controls))
        return [{**self.settings, **dict(zip(names, values))} for values in combinations]


def plan(name: str, settings: Mapping[str, object], max_frames: int) -> Explorer:
    """An explorer with at most `max_frames` frames. The other controls lose values before the first does.

    >>> [len(control.values) for control in plan("playground", {}, 100).controls]
    [11, 2, 2, 2]
    """
    controls = controls_of(find_figure(name), settings)
    counts = [len(control.values) for control in controls]
    while math.prod(counts) > max_frames:
        longest = max(range(1, len(counts)), key=counts.__getitem__, default=0)
        counts[longest if counts[longest] > 1 else 0] -= 1
    return Explorer(name, settings, [subsample(*pair) for pair in zip(controls, counts) if pair[1] > 1])


def subsample(control: Control, count: int) -> Control:
    """A control with `count` stops: evenly spaced, but with the start in place of the nearest inner one.

    >>> subsample(Control("C", list(range(11)), 3), 4)
    Control(name='C', values=[0, 3, 7, 10], start=1)
    """
    indices = [round(step * (len(control.values) - 1) / (count - 1)) for step in range(count)]
    if control.start not in indices:
        nearest = min(indices[1:-1] or indices, key=lambda index: abs(index - control.start))
        indices = sorted({*indices, control.start} - {nearest})
    return Control(control.name, [control.values[index] for index in indices], indices.index(control.start))


def add_frames(explorers: Sequence[Explorer], book: Book) -> list[str]:
    """Draw the explorers. Return, for each, the address of the list of its pictures and their alt texts."""
    jobs = [(explorer.name, settings) for explorer in explorers for settings in explorer.frames()]
    drawn = parallel_map(_draw, jobs, len(jobs) // FRAMES_PER_WORKER, "frame")
    frames = iter([(book.add(content, "webp"), alt) for content, alt in drawn])
    return [book.add_json([next(frames) for _ in explorer.frames()]) for explorer in explorers]


def _draw(job: tuple[str, Mapping[str, object]]) -> tuple[bytes, str]:
    name, settings = job
    frame = FrameRenderer(find_figure(name)).frame(settings)
    # The same palette as in a notebook. With flat colours, lossless WebP is smaller than lossy.
    image = frame.image.quantize(256, Image.Quantize.MAXCOVERAGE)
    image.save(file := io.BytesIO(), "webp", lossless=True, quality=20, method=1)
    return file.getvalue(), frame.figure.alt
