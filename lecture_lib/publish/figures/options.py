"""What the user asks of an export, checked before anything is drawn."""

import ast
import contextlib
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real

from lecture_lib.catalogue import unknown_name
from lecture_lib.gallery.registry import Entry, FigureSpec
from lecture_lib.notation import STANDARD, Notation, load
from lecture_lib.plots.fonts import installed_font
from lecture_lib.plots.theme import THEMES

PICTURES = ("png", "svg", "pdf")
FORMATS = (*PICTURES, "tex", "pptx")
MAX_INCHES = 50
MAX_DPI = 1200


@dataclass(frozen=True)
class Options:
    """How to export. A size or dpi of None leaves the choice to the figure and the format."""

    formats: tuple[str, ...] = ("png", "svg")
    theme: str = "notebook"
    size: tuple[float, float] | None = None
    dpi: float | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    notation: Notation = STANDARD
    font: str | None = None
    outlines: bool = False

    def settings_of(self, entry: Entry) -> dict[str, object]:
        """The changed settings that this entry has."""
        known = entry.defaults if isinstance(entry, FigureSpec) else {}
        return {name: value for name, value in self.settings.items() if name in known}


def parse_options(
    formats: Sequence[str],
    theme: str,
    size: str | None,
    dpi: float | None,
    settings: Sequence[str],
    notation: str | None = None,
    font: str | None = None,
    outlines: bool = False,
) -> Options:
    """Options from the words of a command line.

    >>> options = parse_options(["pdf,PNG"], "dark", "8x4.5", None, ["C=10"])
    >>> options.formats, options.size, options.settings
    (('png', 'pdf'), (8.0, 4.5), {'C': 10})
    """
    asked = [
        word.strip(" .").replace("latex", "tex") for words in formats for word in words.lower().split(",")
    ]
    for format in asked:
        if format not in FORMATS:
            raise unknown_name("format", format, FORMATS)
    if theme not in THEMES:
        raise unknown_name("theme", theme, THEMES)
    if dpi is not None and not 20 <= dpi <= MAX_DPI:
        raise ValueError(f"--dpi must be from 20 to {MAX_DPI}, but got {dpi:g}.")
    chosen = tuple(format for format in FORMATS if format in asked) or Options.formats
    inches, changed = None if size is None else _size(size), dict(map(_setting, settings))
    return Options(
        chosen, theme, inches, dpi, changed, load(notation), font and installed_font(font), outlines
    )


def check_settings(entries: Sequence[Entry], settings: Mapping[str, object]) -> None:
    """Refuse a setting that none of the figures has, or a value of another kind than its default."""
    defaults = {entry.name: entry.defaults for entry in entries if isinstance(entry, FigureSpec)}
    known = dict.fromkeys(name for names in defaults.values() for name in names)
    for name, value in settings.items():
        if not known:
            raise ValueError(f"Cannot set {name}: what you chose has no settings. --list shows them.")
        if name not in known:
            raise unknown_name("setting", name, known)
        for figure, default in defaults.items():
            if (kind := _kind(default.get(name))) and kind != _kind(value):
                raise ValueError(f"{name} of {figure} is {kind}, such as {default[name]}, but got {value!r}.")


def _kind(value: object) -> str | None:
    # A text default says nothing: gamma is "scale" or a number.
    return "True or False" if isinstance(value, bool) else "a number" if isinstance(value, Real) else None


def _size(text: str) -> tuple[float, float]:
    with contextlib.suppress(ValueError):
        width, height = map(float, re.split("[x×,]", text.lower()))
        if 1 <= width <= MAX_INCHES and 1 <= height <= MAX_INCHES:
            return width, height
    raise ValueError(
        f"--size is a width and a height in inches, each from 1 to {MAX_INCHES}, such as 8x4.5, "
        f"but got {text!r}. For more pixels, raise --dpi."
    )


def _setting(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not (name and equals and value):
        raise ValueError(f"--set takes NAME=VALUE, such as C=10, but got {text!r}.")
    return name, setting_value(value)


def setting_value(value: str) -> object:
    """A setting as it is typed in a command or a deck.

    >>> [setting_value(value) for value in ("10", "inf", "true", "rbf")]
    [10, inf, True, 'rbf']
    """
    words = {"true": True, "false": False, "none": None, "inf": math.inf}
    try:
        return words[value.lower()] if value.lower() in words else ast.literal_eval(value)
    except (ValueError, SyntaxError, TypeError):
        return value
