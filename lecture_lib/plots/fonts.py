"""Fonts for the characters that the theme's own font lacks, such as those of Chinese class names."""

from collections.abc import Sequence
from functools import cache

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, fontManager, get_font
from matplotlib.text import Text

from lecture_lib.catalogue import unknown_name

BUNDLED_FONT = "DejaVu Sans"  # it comes with matplotlib


def installed_font(name: str) -> str:
    """A font's name as matplotlib spells it.

    >>> installed_font("dejavu serif")
    'DejaVu Serif'
    """
    names = {font.name.casefold(): font.name for font in fontManager.ttflist}
    if name.casefold() not in names:
        nearest = unknown_name("installed font", name, sorted(names.values()))
        raise ValueError(f"{nearest} If it is new, delete fontlist-*.json in {matplotlib.get_cachedir()}.")
    return names[name.casefold()]


def configured_fonts() -> list[str]:
    """The fonts that matplotlib's settings name now, with "sans-serif" and its like spelt out."""
    settings = matplotlib.rcParams
    generic = {key.removeprefix("font."): names for key, names in settings.find_all(r"^font\.").items()}
    return [name for family in settings["font.family"] for name in generic.get(family, [family])]


def add_fallback_fonts(fig: Figure, preferred: Sequence[str] = ()) -> None:
    """Add fonts for the characters that a text's font lacks: `preferred` ones first, then any installed."""
    for axis in (axis for ax in fig.axes for axis in (ax.xaxis, ax.yaxis) if axis.have_units()):
        axis.get_ticklabels()  # names of categories become text only when asked for
    own = _characters(findfont(BUNDLED_FONT))
    lacking = {text: set(filter(str.isprintable, text.get_text())) - own for text in fig.findobj(Text)}
    missing = set[str]().union(*lacking.values())
    if not missing:
        return
    # The Last Resort font claims every character, and draws each as a box.
    files = {
        font.name: font.fname
        for font in fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400) and not font.name.startswith("Last Resort")
    }
    further = []
    for name in (*preferred, *sorted(files, key=lambda name: ("Sans" not in name, "Mono" in name, name))):
        if missing and name in files and (found := missing & _characters(files[name])):
            further.append(name)
            missing -= found
    for text in filter(lacking.get, lacking):
        text.set_fontfamily([*text.get_fontfamily(), *further])


@cache
def _characters(file: str) -> frozenset[str]:
    return frozenset(map(chr, get_font(file).get_charmap()))
