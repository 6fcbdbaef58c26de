"""Cross-validation: the folds, the noise of its estimate, and the leave-one-out bound."""

from functools import cache

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane, ranking
from lecture_lib.plots.dots import strip_plot
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Labels, Matrix, as_labels


@cache
def radar_echoes() -> tuple[Matrix, Labels]:
    echoes, quality = ll.datasets.ionosphere()
    return echoes.to_numpy(), quality.to_numpy(dtype=str)


@figure(
    title="Every row is held out once",
    caption="Each round holds out one fold. Stratified folds all have the same class proportions.",
    alt="Thirty rows of data, twenty circles and ten triangles, drawn again for each of five rounds. In each "
    "round four circles and two triangles are shaded as held out, and each is shaded in exactly one round.",
    size=(8.4, 3.7),
    sliders={"folds": range(2, 11), "stratified": [True, False]},
)
def fold_layout(fig: Figure, folds: int = 5, stratified: bool = True) -> str:
    ax, theme = fig.subplots(), colors()
    is_positive = np.arange(30) >= 20
    parts = ll.make_folds(is_positive, folds, stratify=stratified)
    held_out = np.array([np.isin(np.arange(30), test) for _, test in parts])
    shade = theme.tint(theme.accent, 0.24)
    edges = np.arange(31) + 0.5, np.arange(len(parts) + 1) + 0.5
    ax.pcolormesh(*edges, held_out, cmap=ListedColormap([theme.paper, shade]), ec=theme.faint, lw=0.5)
    rounds, rows = np.indices(held_out.shape).reshape(2, -1)
    ranking.markers(ax, np.column_stack([rows + 1, rounds + 1]).astype(float), is_positive[rows])
    for place, test in enumerate(held_out, 1):
        note(ax, f"{np.sum(test & ~is_positive)} ●  {np.sum(test & is_positive)} ▲", (35, place), ha="right")
    ax.set_title("held out", loc="right")
    ax.fill([], [], color=shade, label="held out")
    ax.set(xlim=(0.4, 35), ylim=(len(parts) + 0.6, 0.4), xlabel="row of the data", ylabel="round")
    ax.set(xticks=[1, 10, 20, 30], yticks=range(1, len(parts) + 1, 1 + len(parts) // 6))
    ax.spines[:].set_visible(False)
    legend(fig)
    return f"Each round holds out one of {len(parts)} {'stratified' if stratified else 'random'} folds."


@figure(
    title="One split against cross-validation",
    caption="One linear SVM on the radar echoes. Only the shuffle differs between the marks of a row.",
    alt="Two rows of twelve accuracies. Those from a single split scatter from 0.86 to 0.94, and those from "
    "five-fold cross-validation only from 0.86 to 0.89.",
    size=(7.6, 2.9),
)
def luck_of_the_split(fig: Figure, one_split: Data | None = None, five_folds: Data | None = None) -> str:
    if (one_split is None) != (five_folds is None):
        raise ValueError("Pass one_split and five_folds together.")
    if one_split is None or five_folds is None:
        model, seeds = ll.Standardized(ll.SVC(kernel="linear")), range(12)
        splits = [ll.train_test_split(*radar_echoes(), test_size=0.2, seed=seed) for seed in seeds]
        one_split = [model.fit(X, y).score(X_test, y_test) for X, X_test, y, y_test in splits]
        five_folds = [ll.cross_validate(model, *radar_echoes(), seed=seed, n_jobs=1).mean for seed in seeds]
    ax = fig.subplots()
    strip_plot(ax, {"one split": one_split, "five folds": five_folds}, label="one shuffle")
    ax.set_xlabel("estimated accuracy")
    legend(fig)
    return "Each mark is the accuracy estimated with one shuffle of the rows."


def _distinct_echoes() -> tuple[Matrix, Labels]:
    X, y = radar_echoes()
    firsts = np.sort(np.unique(X, axis=0, return_index=True)[1])
    return X[firsts], y[firsts]


@figure(
    title="The leave-one-out bound",
    caption="The mistakes never outnumber the support vectors, and are usually far fewer.",
    alt="Two curves against gamma. The number of support vectors is high at both ends and lowest at "
    "gamma = 0.1. The leave-one-out mistakes lie well below it everywhere, and are also fewest there.",
    size=(6.8, 4.0),
)
def left_out_bound(fig: Figure, X: Data | None = None, y: Data | None = None, C: float = 10) -> str:
    X, y = given_or(X, y, _distinct_echoes)
    ax, gammas = fig.subplots(), [0.001, 0.01, 0.1, 1]
    models = [ll.SVC(C=C, gamma=gamma).fit(X, y) for gamma in gammas]
    support = [len(model.support_) for model in models]
    mistakes = [int(np.sum(ll.leave_one_out(model, X, y, n_jobs=1).scores == 0)) for model in models]
    for counts, marker, label in [
        (support, "o", "support vectors"),
        (mistakes, "^", "leave-one-out mistakes"),
    ]:
        ax.semilogx(gammas, counts, marker=marker, label=label)
        plane.label_points(ax, np.column_stack([gammas, counts]), counts, offset=(0, 15))
    ax.minorticks_off()
    ax.set(xlabel="γ", ylabel=f"rows, out of {len(as_labels(y))}", ylim=(0, 1.15 * max(support)))
    ax.margins(x=0.08)
    legend(fig)
    return f"Support vectors and leave-one-out mistakes of a Gaussian SVM with C = {C:g}."


formula(
    __name__,
    "cross_validated_score",
    title="The cross-validated score",
    caption="The mean of k scores, each from a model that was not trained on the fold that evaluates it.",
    latex=r"\text{CV} = \frac{s_1 + s_2 + \dots + s_k}{k}",
)
formula(
    __name__,
    "leave_one_out_bound",
    title="The leave-one-out bound",
    caption="Only a support vector can be misclassified when it is left out.",
    latex=r"\text{leave-one-out error} \le \frac{\text{number of support vectors}}{n}",
)
