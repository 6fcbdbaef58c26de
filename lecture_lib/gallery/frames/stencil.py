"""Empty panels, copied for each frame: unpickling them is four times as quick as making them."""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedFormatter

from lecture_lib.gallery.render import canvas

PANEL_MAKERS = ("subplots", "subplot_mosaic")


class _OtherPanels(BaseException):
    """Stops a drawing that asks for other panels than those at hand. No drawing catches it."""


class Stencil:
    """Guesses that a drawing will open with the same `fig.subplots(...)` as it did the last time."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.size = size
        self._cut()

    def painted(self, paint: Callable[[Figure], None], guesses: int = 2) -> Figure:
        """A new figure, after `paint` has run on it. After a wrong guess it starts again."""
        if not guesses:
            paint(fig := canvas(self.size))
            return fig
        (fig, panels), calls = pickle.loads(self.blank), []

        def make_panels(maker: str, *args: Any, **options: Any) -> Any:
            calls.append((maker, args, options))
            if len(calls) > 1:
                return getattr(Figure, maker)(fig, *args, **options)
            if repr(calls) != self.opening:
                raise _OtherPanels
            return panels

        vars(fig).update({maker: partial(make_panels, maker) for maker in PANEL_MAKERS})
        for axis in (axis for ax in fig.axes for axis in (ax.xaxis, ax.yaxis)):
            vars(axis)["set_ticks"] = partial(_set_ticks_lazily, axis)
        with suppress(_OtherPanels):
            paint(fig)
        if repr(calls[:1]) == self.opening:
            return fig
        self._cut(*calls[:1])
        return self.painted(paint, guesses - 1)

    def _cut(self, *calls: tuple[str, tuple[Any, ...], dict[str, Any]]) -> None:
        fig, panels, file = canvas(self.size), None, io.BytesIO()
        for maker, args, options in calls:
            panels = getattr(fig, maker)(*args, **options)
        # A copied transform files its dependants under the addresses of their originals. If a new transform
        # got one of those addresses, it would oust a dependant. The pickler's memo keeps the originals alive.
        self.pickler = pickle.Pickler(file)
        self.pickler.dump((fig, panels))
        self.blank, self.opening = file.getvalue(), repr(list(calls))


def _set_ticks_lazily(axis: Axis, ticks: Any, labels: Any = None, **options: Any) -> None:
    """`set_ticks`, less the making of an artist for each tick, which a reused axis never draws."""
    if options:
        type(axis).set_ticks(axis, ticks, labels, **options)
        return
    vars(axis)["get_major_ticks"] = lambda _: []
    try:
        type(axis).set_ticks(axis, ticks)
    finally:
        del vars(axis)["get_major_ticks"]
    if labels is not None:
        axis.set_major_formatter(FixedFormatter([str(label) for label in labels]))
