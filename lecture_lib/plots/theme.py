"""The colours and type sizes of figures. Drawing code takes every colour from `colors()`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import matplotlib.style
from cycler import cycler
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_hex, to_rgb

from lecture_lib.plots.fonts import installed_font

# Classes differ in shape and curves in dashes, so nothing rests on colour alone.
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "<", ">", "*")
DASHES = ("-", "--", "-.", ":", "-", "--", "-.", ":", "--", "-.")
SLIDE_POINTS = 18  # 24 pixels of a slide of 1280 by 720
NOTEBOOK_POINTS = 11


@dataclass(frozen=True)
class Theme:
    """Colours and type size. `paper` is the background colour, and `ink` the colour of text and lines.

    The first six `classes` are Okabe and Ito's, which are safe for colour-blind readers.
    """

    paper: str = "#ffffff"
    ink: str = "#1f2430"
    muted: str = "#6b7280"
    classes: tuple[str, ...] = (
        *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
        *("#332288", "#999933", "#882255", "#777777"),
    )
    accent: str = "#7b3294"
    font_size: float = NOTEBOOK_POINTS
    font: str | None = None

    @property
    def for_slides(self) -> bool:
        """Whether the figure fills a slide, where there is less room for words."""
        return self.font_size == SLIDE_POINTS

    @property
    def scale(self) -> float:
        """What to multiply a width or an offset in points by, so that it grows with the type."""
        return self.font_size / NOTEBOOK_POINTS

    @property
    def negative(self) -> str:
        """The colour of class −1, or of the first class."""
        return self.classes[0]

    @property
    def positive(self) -> str:
        """The colour of class +1, or of the second class."""
        return self.classes[1]

    @property
    def faint(self) -> str:
        """For grid lines and shaded areas."""
        return self.tint(self.muted, 0.2)

    @property
    def sequential(self) -> Colormap:
        """A colour map from the background to blue. Text in `ink` can be read on all of it."""
        return LinearSegmentedColormap.from_list("sequential", [self.paper, self.tint(self.negative, 0.65)])

    @property
    def diverging(self) -> Colormap:
        """A colour map from the negative class's colour, through the background, to the positive class's."""
        is_grey = len(set(to_rgb(self.negative))) == 1  # then only lightness can carry the sign
        shades = [self.paper, self.ink] if is_grey else [self.negative, self.paper, self.positive]
        return LinearSegmentedColormap.from_list("diverging", shades)

    @property
    def pixels(self) -> Colormap:
        """A colour map from the background to the text colour, for images."""
        return LinearSegmentedColormap.from_list("pixels", [self.paper, self.ink])

    def tint(self, color: str, strength: float = 0.15) -> str:
        """A colour mixed with the background, for fills."""
        red, green, blue = (p + strength * (c - p) for c, p in zip(to_rgb(color), to_rgb(self.paper)))
        return to_hex((red, green, blue))


THEMES = {
    "notebook": Theme(),
    "dark": replace(
        Theme(paper="#16181d", ink="#eceff4", muted="#a3abb8", accent="#c9a0f0"),
        classes=(
            *("#56b4e9", "#f5893a", "#2fc79b", "#e39cc4", "#f0e442", "#5b8def"),
            *("#a99cf5", "#bbbb55", "#e0708f", "#bbbbbb"),
        ),
    ),
    "print": replace(
        Theme(ink="#000000", muted="#666666", accent="#3a3a3a"),
        classes=tuple(
            f"#{grey * 3}" for grey in ("9a", "1a", "60", "bb", "40", "80", "2a", "aa", "50", "70")
        ),
    ),
}
THEMES["projector"] = replace(THEMES["notebook"], font_size=SLIDE_POINTS)
THEMES["projector-dark"] = replace(THEMES["dark"], font_size=SLIDE_POINTS)

_current = ContextVar("theme", default=THEMES["notebook"])
# Matplotlib's settings are global, and a kernel may answer a slider in one thread as a cell runs in another.
_settings_lock = threading.RLock()


def colors() -> Theme:
    """The current theme."""
    return _current.get()


@contextmanager
def themed(name: str = "notebook", font: str | None = None) -> Iterator[Theme]:
    """Use a theme inside a `with` block, and ignore the user's own matplotlib settings there."""
    if name not in THEMES:
        raise ValueError(f"There is no theme {name!r}. Choose one of: {', '.join(THEMES)}.")
    theme = replace(THEMES[name], font=font and installed_font(font))
    with applied(theme, "default"):
        yield theme


@contextmanager
def applied(theme: Theme, *base_styles: str) -> Iterator[None]:
    """Apply a theme on top of the named matplotlib styles, or else on top of the current settings."""
    token = _current.set(theme)
    with _settings_lock:
        interactive = matplotlib.is_interactive()
        try:
            with matplotlib.style.context([*base_styles, _settings(theme)]):
                try:
                    yield
                finally:
                    interactive = matplotlib.is_interactive()
        finally:
            # In Jupyter, pyplot turns this on at its first use. If it were reset, no later plot would show.
            matplotlib.interactive(interactive)
            _current.reset(token)


def _settings(theme: Theme) -> dict[str, Any]:
    padding = 0.06 * theme.scale
    small = (0.8 if theme.for_slides else 0.9) * theme.font_size
    return {
        # Labels use Unicode, so that a dollar sign in a user's label stays a dollar sign.
        "text.parse_math": False,
        "svg.hashsalt": "lecture-lib",
        "pdf.fonttype": 42,
        "font.family": [theme.font, "sans-serif"] if theme.font else ["sans-serif"],
        "font.size": theme.font_size,
        "axes.titlesize": "medium",
        "figure.titlesize": "medium",
        "figure.labelsize": "medium",
        **dict.fromkeys(["figure.constrained_layout.w_pad", "figure.constrained_layout.h_pad"], padding),
        **dict.fromkeys(["figure.constrained_layout.wspace", "figure.constrained_layout.hspace"], 0.04),
        **dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "legend.fontsize"], small),
        **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.8 * theme.scale),
        "axes.titlepad": 6 * theme.scale,
        "patch.linewidth": theme.scale,
        "legend.frameon": False,
        "legend.columnspacing": 1.3,
        "legend.handletextpad": 0.5,
        "legend.labelspacing": 0.7,
        "lines.linewidth": theme.font_size / 6,
        # Dashes do not follow a line's width: matplotlib 3.10 refuses those of a fill whose edge has none.
        "lines.scale_dashes": False,
        "lines.dashed_pattern": [5.5 * theme.scale, 2.5 * theme.scale],
        "lines.dashdot_pattern": [length * theme.scale for length in (10, 2.7, 1.7, 2.7)],
        "lines.dotted_pattern": [1.6 * theme.scale, 2.6 * theme.scale],
        "lines.markersize": theme.font_size * 0.65,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.prop_cycle": cycler(color=theme.classes, linestyle=DASHES),
        "axes3d.xaxis.panecolor": theme.paper,
        "axes3d.yaxis.panecolor": theme.paper,
        "axes3d.zaxis.panecolor": theme.paper,
        "grid.color": theme.faint,
        **dict.fromkeys(["figure.facecolor", "axes.facecolor"], theme.paper),
        **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], theme.muted),
        **dict.fromkeys(["text.color", "axes.labelcolor", "patch.edgecolor", "hatch.color"], theme.ink),
    }
