"""A caption and alt text that are true for the settings and data that a figure was drawn with."""

from collections.abc import Mapping
from numbers import Real

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.gallery.controls import same_value, value_text
from lecture_lib.gallery.registry import FigureSpec


def describe(spec: FigureSpec, settings: Mapping[str, object], fig: Figure, summary: str) -> tuple[str, str]:
    """The caption and the alt text.

    The registered ones describe the default picture. Any other is described by the `summary` that its
    drawing function returned, and by the words in the picture itself.
    """
    changed = changed_settings(spec, settings)
    if not changed:
        return spec.caption, spec.alt
    values = [f"{name.replace('_', ' ')} = {value_text(v)}" for name, v in changed.items() if is_simple(v)]
    # A title may name the course's data, so it is left out when the user passes their own.
    title = spec.title if len(values) == len(changed) else ""
    drawn_with = f"Drawn with {', '.join(values)}" if values else ""
    panels = [fig.get_suptitle(), *map(_panel, fig.axes)]
    legend = ", ".join(text.get_text().strip() for key in fig.legends for text in key.get_texts())
    caption = _sentences(summary or title or "Drawn from the data given", drawn_with)
    return caption, _sentences(title, drawn_with, *panels, legend and f"Legend: {legend}", summary) or caption


def changed_settings(spec: FigureSpec, settings: Mapping[str, object]) -> dict[str, object]:
    """The settings that differ from the defaults."""
    defaults = spec.defaults
    return {
        name: value
        for name, value in settings.items()
        if value is not defaults[name] and not (is_simple(value) and same_value(value, defaults[name]))
    }


def is_simple(value: object) -> bool:
    """Whether a setting is one number or word, and not data."""
    return value is None or isinstance(value, str | Real | np.bool_)


def _panel(ax: Axes) -> str:
    labels = [label for label in (ax.get_ylabel(), ax.get_xlabel()) if label and ax.axison]
    return _sentences(ax.get_title(), f"Axes: {' against '.join(labels)}" if labels else "")


def _sentences(*parts: str) -> str:
    sentences = dict.fromkeys(" ".join(part.split()) for part in parts if part)
    return " ".join(sentence if sentence.endswith((".", "?")) else f"{sentence}." for sentence in sentences)
