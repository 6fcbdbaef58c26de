"""Grid search and random search."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.model_selection.folds import radar_echoes
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.search import heat_map
from lecture_lib.plots.theme import colors
from lecture_lib.selection.search import Search
from lecture_lib.validation import Data

GRID = {"C": [0.1, 1, 10, 100, 1000], "gamma": [0.0001, 0.001, 0.01, 0.1, 1, 10]}
MOON_GRID: dict[str, list[float]] = {"C": [0.1, 1, 10, 100], "gamma": [0.01, 0.1, 1, 10, 100]}


@figure(
    title="A grid search as a heat map",
    caption="Each cell is a mean over the same folds. The best combination is framed.",
    alt="A grid of cross-validated scores, shaded by how good they are. For the radar echoes, a ridge runs "
    "from large C and small gamma to smaller C and larger gamma, and peaks at C = 10, gamma = 0.1.",
    size=(7.2, 4.2),
)
def grid_heat_map(fig: Figure, search: Search | None = None) -> str:
    if search is None:
        search = ll.grid_search(ll.Standardized(ll.SVC()), GRID, *radar_echoes(), n_jobs=1)
    ax = fig.subplots()
    fig.colorbar(heat_map(ax, search), ax=ax, label=f"mean {search.metric}")
    return "Each cell is a mean over the same folds. The best combination is framed."


def _moons() -> tuple[Data, Data]:
    return ll.datasets.moons(n=80, noise=0.3)


@cache
def _moon_search() -> tuple[Data, Data, Search]:
    return _searched(*_moons())


def _searched(X: Data, y: Data) -> tuple[Data, Data, Search]:
    return X, y, ll.grid_search(ll.SVC(), MOON_GRID, plane.as_points(X), y, n_jobs=1)


@figure(
    title="The boundary for each cell of the grid",
    caption="A large gamma overfits: the training accuracy is far above the cross-validated accuracy.",
    alt="Left: a heat map of cross-validated accuracy over C and gamma, with a star on one cell. Right: that "
    "cell's boundary between two noisy moons.",
    size=(8.4, 3.6),
    sliders={"gamma": MOON_GRID["gamma"], "C": MOON_GRID["C"]},
)
def walk_the_grid(
    fig: Figure, gamma: float = 100, C: float = 10, X: Data | None = None, y: Data | None = None
) -> str:
    if gamma not in MOON_GRID["gamma"] or C not in MOON_GRID["C"]:
        raise ValueError(f"C and gamma must be on the grid {MOON_GRID}, but got {C!r} and {gamma!r}.")
    X, y, search = _searched(*given_or(X, y, _moons)) if given(X=X, y=y) else _moon_search()
    left, right = fig.subplots(1, 2, width_ratios=[1, 1.2])
    row, column = MOON_GRID["C"].index(C), MOON_GRID["gamma"].index(gamma)
    heat_map(left, search, numbered=False)
    left.plot(
        column,
        row,
        "*",
        color=colors().accent,
        markersize=17 * colors().scale,
        linestyle="none",
        label="shown",
    )
    left.set_title(f"Cross-validated: {search.mean_scores[row, column]:.1%}")
    model = ll.SVC(C=C, gamma=gamma).fit(X, y)
    plane.set_view(right, X, pad=0.06)
    plane.points(right, X, y)
    regions.score_regions(right, model.decision_function, margins=False)
    right.set(title=f"Training: {model.score(X, y):.1%}", xticks=[], yticks=[])
    legend(fig)
    return f"The star marks C = {C:g} and γ = {gamma:g}. That model's boundary is on the right."


@figure(
    title="Grid search and random search",
    caption="If only γ matters, the grid tries 4 different models, and the random search tries 16.",
    alt="Two panels of 16 candidates over gamma and C, with a narrow shaded strip of good values of gamma. "
    "The four columns of the grid miss the strip. Some of the random candidates lie inside it.",
    size=(7.6, 3.4),
)
def grid_and_random_search(fig: Figure) -> None:
    theme, steps = colors(), np.linspace(0.05, 0.95, 4)
    searches = {
        "Grid search": np.reshape(np.meshgrid(steps, steps), (2, -1)),
        "Random search": np.random.default_rng(1).random((2, 16)),
    }
    axes = fig.subplots(1, 2, sharex=True, sharey=True)
    for ax, (name, (u, v)) in zip(axes, searches.items()):
        ax.axvspan(10**-1.9, 10**-1.1, color=theme.tint(theme.accent, 0.24), lw=0, label="good values of γ")
        gamma, C = 10 ** (5 * u - 4), 10 ** (4 * v - 1)
        ax.loglog(gamma, C, "o", color=theme.ink, linestyle="none", label="candidate")
        ax.set(title=name, xlabel="γ")
        ax.set_xticks([0.001, 0.1, 10], ["0.001", "0.1", "10"])
        ax.set_yticks([0.1, 10, 1000], ["0.1", "10", "1000"])
        ax.minorticks_off()
    axes[0].set_ylabel("C")
    legend(fig)
