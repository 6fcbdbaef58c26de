"""Ranking features by weights, by a filter, and by elimination."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery import penguins
from lecture_lib.gallery.feature_selection.genes import golub_genes, linear_svm
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane
from lecture_lib.plots.dots import strip_plot
from lecture_lib.plots.labels import NOT_IN_LAYOUT, legend
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import minus
from lecture_lib.selection.filters import signal_to_noise
from lecture_lib.validation import (
    Data,
    Labels,
    Matrix,
    Vector,
    as_labels,
    as_matrix,
    check_count,
    column_names,
    n_columns,
)

BODY = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def _given_or_genes(X: Data | None, y: Data | None) -> tuple[Matrix, Labels, Labels]:
    """The values, the labels and the names of the features."""
    given(X=X, y=y)  # refuses one without the other
    if X is None or y is None:
        return golub_genes()
    names = column_names(X) or [f"column {j}" for j in range(n_columns(X))]
    return as_matrix(X), as_labels(y), np.array(names, dtype=str)


@cache
def _gene_scores() -> Vector:
    return signal_to_noise(*golub_genes()[:2])


@cache
def _penguin_weights(grams_per_unit: float) -> tuple[Vector, Vector]:
    body, y = penguins.measured(BODY, without="Gentoo")
    X = as_matrix(body) / [1, 1, 1, grams_per_unit]
    return linear_svm().fit(X, y).coef_, ll.Standardized(linear_svm()).fit(X, y).model_.coef_


@figure(
    title="A weight depends on its unit",
    caption="In kilograms, body mass has the largest weight. After standardising, bill length has the "
    "largest, in any units.",
    alt="Two bar charts of a linear SVM's weights for four penguin measurements. With mass in kilograms, its "
    "weight is the largest. Among the standardised weights, bill length is by far the largest.",
    size=(8.2, 3.1),
    sliders={"grams_per_unit": [1, 10, 100, 1000]},
)
def weights_and_units(fig: Figure, grams_per_unit: float = 1000) -> str:
    if not grams_per_unit > 0:
        raise ValueError(f"grams_per_unit must be above 0, but got {grams_per_unit!r}.")
    theme, panels = colors(), fig.subplots(1, 2, sharey=True)
    titles = [f"Mass in units of {grams_per_unit:g} g", "Standardised"]
    for ax, weights, title in zip(panels, _penguin_weights(grams_per_unit), titles):
        sizes = np.abs(weights).round(6)
        bars = ax.barh(range(4), sizes, color=[theme.tint(theme.negative, 0.7)] * 3 + [theme.positive])
        ax.bar_label(bars, fmt="%.3f", padding=3, **NOT_IN_LAYOUT)
        ax.set(xlim=(0, 3.6), xticks=range(4), xlabel="size of the weight", title=title)
    panels[0].set_yticks(range(4), ["bill length", "bill depth", "flipper length", "body mass"])
    panels[0].invert_yaxis()
    return f"The weights with body mass in units of {grams_per_unit:g} g, and with standardised features."


@figure(
    title="A filter looks at one feature at a time",
    caption="The higher a gene's signal-to-noise ratio, the less the two kinds of leukaemia overlap on it.",
    alt="The activity of the top-ranked gene in 38 patients, as one row of marks for ALL and one for AML. "
    "The AML marks lie far to the right of nearly all the ALL marks.",
    size=(7.6, 3.0),
    sliders={"rank": [1, 2, 3, 10, 30, 100, 300, 1000, 3000]},
)
def one_gene_at_a_time(fig: Figure, rank: int = 1, X: Data | None = None, y: Data | None = None) -> str:
    ax = fig.subplots()
    values, labels, names = _given_or_genes(X, y)
    if given(X=X, y=y):
        scores = signal_to_noise(values, labels)
        ax.set_xlabel("value of the feature")
    else:
        scores = _gene_scores()
        ax.set(xlim=(-2, 4), xlabel="activity of the gene")
    if check_count("rank", rank) > len(names):
        raise ValueError(f"rank must be at most {len(names)}, the number of features, but got {rank}.")
    gene = np.argsort(-scores)[rank - 1]
    strip_plot(ax, {str(kind): values[labels == kind, gene] for kind in np.unique(labels)}, classes=True)
    ax.set_title(f"Rank {rank}: {names[gene]}, signal-to-noise {scores[gene]:.2f}")
    legend(fig)
    return f"The values, in each class, of the feature with rank {rank} by signal-to-noise ratio."


@figure(
    title="Useless alone, useful together",
    caption="x₂ says nothing about the class, but it measures the noise in x₁, and the SVM subtracts it.",
    alt="Two classes in long parallel diagonal strips, with a boundary between them. Seen along either axis "
    "alone they overlap, and along x₂ completely.",
    size=(6.4, 4.9),
    sliders={"shared_noise": [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5]},
)
def useless_alone(fig: Figure, shared_noise: float = 1) -> str:
    ax, rng = fig.subplots(), np.random.default_rng(0)
    y, noise = np.repeat([-1, 1], 30), np.tile(np.linspace(-2, 2, 30), 2)
    X = np.column_stack([0.6 * y + shared_noise * noise + rng.normal(scale=0.15, size=60), noise])
    model = linear_svm().fit(X, y)
    plane.set_view(ax, [[-4, -2.4], [4, 2.4]], pad=0)
    plane.points(ax, X, y)
    plane.line(ax, model.coef_, model.intercept_, label="boundary")
    (s1, s2), (w1, w2) = signal_to_noise(X, y), model.coef_.round(2) + 0.0
    ax.set_title(minus(f"Filter scores: {s1:.2f} and {s2:.2f}\nSVM weights: {w1:.2f} and {w2:.2f}"))
    legend(fig)
    return minus(f"With shared noise {shared_noise:g}, x₂ has the filter score 0 and the weight {w2:.2f}.")


@figure(
    title="The features that recursive elimination keeps",
    caption="Each row is a selected gene, standardised. Each column is a patient, sorted by class.",
    alt="A heat map of eight genes in 38 patients, ALL on the left and AML on the right. Some genes are "
    "high in AML and low in ALL, and the others the reverse.",
    size=(8.4, 3.4),
)
def surviving_genes(fig: Figure, X: Data | None = None, y: Data | None = None, keep: int = 8) -> str:
    X, y, names = _given_or_genes(X, y)
    ax, theme = fig.subplots(), colors()
    model = ll.RFE(linear_svm(), keep=keep, step=0.5).fit(X, y)
    kept = names[model.support_]
    order = np.argsort(np.atleast_2d(model.model_.coef_)[0].round(6), kind="stable")
    Z = as_matrix(model.transform(X))[np.argsort(y, kind="stable")].T[order]
    mesh = ax.pcolormesh(Z.round(6), cmap=theme.diverging, vmin=-2.5, vmax=2.5)
    classes, sizes = np.unique(y, return_counts=True)
    ax.vlines(sizes.cumsum()[:-1], 0, keep, color=theme.ink)
    ax.set_xticks(sizes.cumsum() - sizes / 2, [f"{kind} ({size})" for kind, size in zip(classes, sizes)])
    ax.set_yticks(np.arange(keep) + 0.5, [str(name) for name in kept[order]])
    ax.set_xlabel("examples, by class")
    ax.tick_params(length=0, labelcolor=theme.ink)
    fig.colorbar(mesh, ax=ax, label="standard deviations")
    return "Each row is a selected feature, standardised. Each column is an example, sorted by class."


formula(
    __name__,
    "signal_to_noise_ratio",
    title="The signal-to-noise ratio of a feature",
    caption="The distance between the two class means, divided by the spread within the classes.",
    latex=r"\text{signal-to-noise} = \frac{|m_+ - m_-|}{s_+ + s_-}",
)
formula(
    __name__,
    "elimination_criterion",
    title="What a feature adds to the objective",
    caption="With the multipliers fixed, deleting feature j changes the dual objective by half its "
    "squared weight.",
    latex=r"D_{\text{without } j} - D = \frac{1}{2} w_j^2",
)
formula(
    __name__,
    "mutual_information_formula",
    title="Mutual information",
    caption="The average fall in the entropy H of the label, when feature j becomes known.",
    latex=r"I(x_j;\, y) = H(y) - \sum_v P(x_j = v)\; H(y \mid x_j = v)",
)
