"""Telling whether a part of a new figure looks like a part of an earlier one."""

from collections.abc import Callable, Hashable
from enum import Enum
from numbers import Number
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

# These hold nothing but plain settings, where others may hold a function.
PLAIN_TICKERS = {
    *(ticker.AutoLocator, ticker.MaxNLocator, ticker.FixedLocator, ticker.NullLocator),
    *(ticker.ScalarFormatter, ticker.FixedFormatter, ticker.NullFormatter),
}


def look(thing: object) -> Hashable:
    """All of an object's own settings as a dictionary key, less its links to other artists and transforms.

    >>> from matplotlib.text import Text
    >>> look(Text(text="a")) == look(Text(text="a")) != look(Text(text="a", color="red"))
    True
    """
    return type(thing).__name__, _frozen_dict(vars(thing))


def _frozen(values: Any) -> Hashable:
    return tuple([item if (freeze := FREEZERS[type(item)]) is None else freeze(item) for item in values])


def _frozen_dict(values: dict[Any, Any]) -> Hashable:
    return tuple(values), _frozen(values.values())


class _Freezers(dict[type, Callable[[Any], Hashable] | None]):
    """How a value of each type becomes part of a key, or None if it is one. Far quicker than `isinstance`."""

    def __missing__(self, kind: type) -> Callable[[Any], Hashable] | None:
        ways: dict[Any, Callable[[Any], Hashable] | None] = {
            str | Number | Enum | None: None,
            dict: _frozen_dict,
            list | tuple: _frozen,
            np.ndarray: np.ndarray.tobytes,
            FontProperties | MarkerStyle | Path: look,
            object: type,
        }
        return self.setdefault(kind, next(way for kinds, way in ways.items() if issubclass(kind, kinds)))


FREEZERS = _Freezers()


def family_look(artist: Artist) -> Hashable:
    """The look of an artist and of all that it holds."""
    return look(artist), *map(family_look, artist.get_children())


def axis_style(axis: Axis) -> Hashable:
    """The look of an axis, wherever it stands. Ticks that are not yet made will copy the first."""
    ticks = [*vars(axis).get("majorTicks", ()), *vars(axis).get("minorTicks", ())]
    return look(axis), look(axis.label), look(axis.offsetText), *map(family_look, ticks)


def axis_rule(axis: Axis) -> Hashable:
    """All but size that decides an axis's marks, or None if only working them out can tell."""
    tickers: list[Any] = [axis.major.locator, axis.major.formatter, axis.minor.locator, axis.minor.formatter]
    if axis.get_scale() == "linear" and all(type(t) in PLAIN_TICKERS and t.axis is axis for t in tickers):
        return *axis.get_view_interval(), *map(look, tickers)
    return None


def has_offset(axis: Axis) -> bool:
    """Whether the ticks leave a part such as 1e6 to a label of its own."""
    formatter = axis.get_major_formatter()
    formatter.set_locs(list(axis.get_majorticklocs()))
    return bool(formatter.get_offset())


def axis_marks(axis: Axis) -> Hashable:
    """Where the ticks fall and what they say, which depends on the panel's present size."""
    major, minor = list(axis.get_majorticklocs()), list(axis.get_minorticklocs())
    words = axis.get_major_formatter().format_ticks(major), axis.get_minor_formatter().format_ticks(minor)
    scale = axis.get_scale(), *axis.get_transform().transform(axis.get_view_interval())
    return scale, _frozen([major, minor, words, axis.get_major_formatter().get_offset()])
