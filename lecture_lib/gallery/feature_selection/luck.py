"""The score that selection can fake, and the honest one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.feature_selection.genes import golub_genes, linear_svm
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import histograms
from lecture_lib.plots.dots import dot_rows
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import MARKERS, colors
from lecture_lib.selection.filters import signal_to_noise
from lecture_lib.validation import (
    Data,
    as_labels,
)


@figure(
    title="Selecting outside the folds fakes a score",
    caption="The labels are shuffled, so there is nothing to learn. Only selection inside the folds says so.",
    alt="Two rows of cross-validated accuracies on shuffled labels. With genes chosen before the folds they "
    "are all near 1. With genes chosen inside, they scatter mostly below the baseline of 0.71.",
    size=(7.8, 3.0),
)
def inside_or_outside(
    fig: Figure, outside: Data = None, inside: Data = None, baseline: float = 27 / 38
) -> None:
    if outside is None and inside is None:
        (X, y, _), rng, outside, inside = golub_genes(), np.random.default_rng(0), [], []
        rfe = ll.RFE(linear_svm(), keep=8, step=0.5)
        for shuffled in (rng.permutation(y) for _ in range(5)):
            chosen = X[:, rfe.fit(X, shuffled).support_]
            outside.append(ll.cross_validate(ll.Standardized(linear_svm()), chosen, shuffled, n_jobs=1).mean)
            inside.append(ll.cross_validate(rfe, X, shuffled, n_jobs=1).mean)
    ax = fig.subplots()
    dot_rows(ax, {"selected\nbeforehand": outside, "selected inside\nthe folds": inside}, label="one shuffle")
    ax.axvline(baseline, color=colors().muted, linestyle="--", linewidth=1.2, label="baseline")
    ax.set_xlabel("cross-validated accuracy on shuffled labels")
    legend(fig)


@figure(
    title="Among thousands of genes, some are lucky",
    caption="With shuffled labels no gene means anything, yet the best still stand out from the rest.",
    alt="Two histograms of the genes' signal-to-noise ratios. With shuffled labels they reach 0.6. With the "
    "true labels a long tail goes on to 1.85.",
    size=(7.2, 3.8),
)
def lucky_genes(fig: Figure, X: Data = None, y: Data = None) -> None:
    if not given(X=X, y=y):
        X, y, _ = golub_genes()
    ax = fig.subplots()
    real, luck = signal_to_noise(X, y), signal_to_noise(X, np.random.default_rng(0).permutation(as_labels(y)))
    edges = np.histogram_bin_edges(np.ma.masked_invalid([real, luck]).compressed().round(6), 38)
    counts = [np.histogram(scores.round(6), edges)[0] for scores in (real, luck)]
    histograms.overlaid(ax, counts, edges, ["true labels", "shuffled labels"])
    for words, best, height in [("luckiest", luck.max(), 0.55), ("best", real.max(), 0.25)]:
        note(ax, f"{words}: {best:.2f}", (best, height * counts[1].max()), (best, 0), fontsize="small")
    ax.set(xlabel="signal-to-noise ratio", ylabel="number of features", xlim=(0, 1.12 * edges[-1]))
    legend(fig)


@figure(
    title="How many genes are needed?",
    caption="Genes are chosen inside each fold. A few dozen suffice; 38 patients cannot rank the methods.",
    alt="Cross-validated accuracy against the number of genes kept, for a filter and for recursive "
    "elimination. Both go from under 0.9 with one gene to nearly 1 with a few dozen.",
    size=(7.0, 3.9),
)
def how_many_genes(fig: Figure, searches: Mapping[str, Any] | None = None) -> None:
    if searches is None:
        models = {
            "filter": ll.SelectBest(ll.Standardized(linear_svm()), by="signal_to_noise"),
            "elimination": ll.RFE(linear_svm(), step=0.5),
        }
        grid, (X, y, _) = {"keep": [1, 2, 8, 32, 128]}, golub_genes()
        rounds = [fold for seed in range(3) for fold in ll.make_folds(y, seed=seed)]
        searches = {
            name: ll.grid_search(model, grid, X, y, folds=rounds, n_jobs=1) for name, model in models.items()
        }
    ax = fig.subplots()
    for (name, search), marker in zip(searches.items(), MARKERS):
        ax.semilogx(search.grid["keep"], search.mean_scores, marker=marker, label=name)
        ax.set(xticks=search.grid["keep"], ylabel=f"cross-validated {search.metric}")
    ax.minorticks_off()
    ax.set_xlabel("features kept")
    legend(fig)
