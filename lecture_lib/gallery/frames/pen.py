"""A renderer that outlives its figures, and so can repeat their strokes and their letters."""

import copy
from collections.abc import Callable, Hashable
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure

from lecture_lib.gallery.frames.looks import look

Value = TypeVar("Value")

STROKES = [name for name in dir(RendererAgg) if name.startswith("draw_")]
MEMORY_LIMIT = 10_000


class Pen(RendererAgg):
    """Matplotlib's raster renderer, with a memory."""

    _renderer: Any

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.memory: dict[Hashable, Any] = {}

    def take(self, fig: Figure) -> Figure:
        """Become the renderer of a new figure of the same size."""
        if len(self.memory) > MEMORY_LIMIT:
            self.memory.clear()
        FigureCanvasAgg(fig).get_renderer = lambda: self  # type: ignore[method-assign]
        return fig

    def recall(self, key: Hashable, work: Callable[[], Value]) -> Value:
        """What `work` returned when this key was first met."""
        if key not in self.memory:
            self.memory[key] = work()
        return self.memory[key]

    def token(self, key: Hashable) -> object:
        """A stand-in for a long key that is quick to hash."""
        return self.memory.setdefault(("token", key), object())

    def repeat(self, key: Hashable, draw: Callable[["Pen"], None]) -> None:
        """Make the strokes that `draw` made when this key was first met."""
        for stroke in self.recall(key, lambda: self._strokes(draw)):
            stroke()

    def _strokes(self, draw: Callable[["Pen"], None]) -> list[Callable[[], None]]:
        strokes: list[Callable[[], None]] = []

        def keep(method: Callable[..., None], gc: Any, *args: Any, mtext: Any = None, **options: Any) -> None:
            # Keeping `mtext`, the artist, would keep its whole figure alive.
            strokes.append(partial(method, copy.copy(gc), *args, **options))

        methods = {name: getattr(self, name) for name in STROKES}
        vars(self).update({name: partial(keep, method) for name, method in methods.items()})
        try:
            draw(self)
        finally:
            vars(self).update(methods)
        return strokes

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Stamp the letters' bitmaps, which are made once for each text and place."""
        write = partial(super().draw_text, gc, x, y, s, prop, angle, ismath, mtext)
        if ismath:
            return write()
        for letter in self.recall((s, x, y, angle, look(prop)), lambda: self._letters(write)):
            self._renderer.draw_text_image(*letter, gc)

    def _letters(self, write: Callable[[], None]) -> list[tuple[Any, ...]]:
        letters: list[tuple[Any, ...]] = []

        def keep(bitmap: Any, x: int, y: int, angle: float, gc: Any) -> None:
            letters.append((np.array(bitmap), x, y, angle))

        paper, self._renderer = self._renderer, SimpleNamespace(draw_text_image=keep)
        try:
            write()
        finally:
            self._renderer = paper
        return letters
