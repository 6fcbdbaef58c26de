"""Selection bias, and what cross-validation shows without it."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.feature_selection.genes import golub_genes, linear_svm
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, table
from lecture_lib.markup import Table
from lecture_lib.plots import histograms
from lecture_lib.plots.dots import strip_plot
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import MARKERS, colors
from lecture_lib.selection.filters import signal_to_noise
from lecture_lib.validation import Data, as_labels

if TYPE_CHECKING:
    from lecture_lib.selection.search import Search


@cache
def _shuffled_accuracies() -> tuple[list[float], list[float]]:
    (X, y, _), rng, outside, inside = golub_genes(), np.random.default_rng(0), [], []
    rfe = ll.RFE(linear_svm(), keep=8, step=0.5)
    for shuffled in (rng.permutation(y) for _ in range(10)):
        chosen = X[:, rfe.fit(X, shuffled).support_]
        outside.append(ll.cross_validate(ll.Standardized(linear_svm()), chosen, shuffled, n_jobs=1).mean)
        inside.append(ll.cross_validate(rfe, X, shuffled, n_jobs=1).mean)
    return outside, inside


@figure(
    title="Selecting before the folds, and inside them",
    caption="The labels are shuffled, so there is nothing to learn. Selecting before the folds still gives "
    "an accuracy near 1.",
    alt="Two rows of cross-validated accuracies on shuffled labels. With genes chosen before the folds they "
    "are all near 1. With genes chosen inside, they scatter mostly below the baseline of 0.71.",
    size=(7.8, 3.0),
)
def inside_or_outside(
    fig: Figure, outside: Data | None = None, inside: Data | None = None, baseline: float = 27 / 38
) -> str:
    if outside is None or inside is None:
        given(outside=outside, inside=inside)  # refuses one without the other
        outside, inside = _shuffled_accuracies()
    ax = fig.subplots()
    rows = {"selected before\nthe folds": outside, "selected inside\nthe folds": inside}
    strip_plot(ax, rows, label="one shuffle")
    ax.axvline(baseline, color=colors().muted, linestyle="--", linewidth=1.2, label="baseline")
    ax.set_xlabel("cross-validated accuracy on shuffled labels")
    legend(fig)
    return "Accuracies on shuffled labels, with the features selected before the folds or inside them."


@figure(
    title="Filter scores with true and with shuffled labels",
    caption="With shuffled labels every gene is irrelevant, but some reach a ratio of 0.6 by chance.",
    alt="Two histograms of the genes' signal-to-noise ratios. With shuffled labels they reach 0.6. With the "
    "true labels a long tail goes on to 1.85.",
    size=(7.2, 3.8),
)
def lucky_genes(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, lambda: golub_genes()[:2])
    ax = fig.subplots()
    real = signal_to_noise(X, y)
    chance = signal_to_noise(X, np.random.default_rng(0).permutation(as_labels(y)))
    edges = np.histogram_bin_edges(np.ma.masked_invalid([real, chance]).compressed().round(6), 38)
    counts = [np.histogram(scores.round(6), edges)[0] for scores in (real, chance)]
    histograms.overlaid(ax, counts, edges, ["true labels", "shuffled labels"])
    for words, best, height in [("best by chance", chance.max(), 0.55), ("best", real.max(), 0.25)]:
        note(ax, f"{words}: {best:.2f}", (best, height * counts[1].max()), (best, 0))
    ax.set(xlabel="signal-to-noise ratio", ylabel="number of features", xlim=(0, 1.12 * edges[-1]))
    legend(fig)
    return f"The best ratio is {real.max():.2f} with the true labels, and {chance.max():.2f} after a shuffle."


@figure(
    title="Accuracy against the number of features kept",
    caption="The genes are selected inside the folds. With either method, 32 genes are almost enough for "
    "an accuracy of 1.",
    alt="Cross-validated accuracy against the number of genes kept, for a filter and for recursive "
    "elimination. Both go from under 0.9 with one gene to nearly 1 with a few dozen.",
    size=(7.0, 3.9),
)
def how_many_genes(fig: Figure, searches: Mapping[str, "Search"] | None = None) -> str:
    if searches is None:
        models = {
            "filter": ll.SelectBest(ll.Standardized(linear_svm()), by="signal_to_noise"),
            "RFE": ll.RFE(linear_svm(), step=0.5),
        }
        grid, (X, y, _) = {"keep": [1, 2, 8, 32, 128]}, golub_genes()
        rounds = [fold for seed in range(3) for fold in ll.make_folds(y, seed=seed)]
        searches = {
            name: ll.grid_search(model, grid, X, y, folds=rounds, n_jobs=1) for name, model in models.items()
        }
    ax = fig.subplots()
    for (name, search), marker in zip(searches.items(), MARKERS):
        if isinstance(search.grid, list) or list(search.grid) != ["keep"]:
            raise ValueError(f'The search {name!r} must have one grid, with "keep" as its only setting.')
        ax.semilogx(search.grid["keep"], search.mean_scores, marker=marker, label=name)
        ax.set(xticks=search.grid["keep"], ylabel=f"cross-validated {search.metric}")
    ax.minorticks_off()
    ax.set_xlabel("features kept")
    legend(fig)
    return "The cross-validated result for each number of features, which are selected inside the folds."


@table(
    title="How often is a gene selected?",
    caption="RFE selects eight genes from each of five training sets. Most genes are selected only once.",
)
def selection_stability() -> Table:
    (X, y, _), rfe = golub_genes(), ll.RFE(linear_svm(), keep=8, step=0.5)
    times = np.sum([rfe.fit(X[train], y[train]).support_ for train, _ in ll.make_folds(y)], axis=0)
    return Table(
        ["selected in", "genes"], [[f"{n} of 5 lists", int(np.sum(times == n))] for n in range(1, 6)]
    )
