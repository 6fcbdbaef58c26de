"""Classifiers of more and less flexibility, on a distribution whose Bayes error is known."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Labels, Matrix, Vector

FLIPPED = 0.1
Predict = Callable[[Matrix], Labels]
Learn = Callable[[Matrix, Labels], Predict]


def _true_boundary(x1: Vector) -> Vector:
    return np.sin(2.5 * x1)


def wave(n: int, seed: int) -> tuple[Matrix, Labels]:
    """The lesson's points in a square, labelled by their side of a sine curve, with some labels flipped."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, size=(n, 2))
    side = np.where(X[:, 1] > _true_boundary(X[:, 0]), 1, -1)
    return X, np.where(rng.random(n) < FLIPPED, -side, side)


def _svm(X: Matrix, y: Labels, gamma: float = 1, C: float = 3, kernel: str = "rbf") -> Predict:
    return ll.SVC(kernel=kernel, gamma=gamma, C=C).fit(X, y).predict


def nearest_neighbours(X: Matrix, y: Labels, k: int) -> Predict:
    """The vote of the k nearest training points, for an odd k."""
    from scipy.spatial import KDTree

    return lambda rows: np.sign(y[KDTree(X).query(rows, range(1, k + 1))[1]].sum(axis=1))


def mean_errors(learn: Learn, n: int = 100, repeats: int = 10) -> Vector:
    """Training and test error, averaged over several training sets."""
    test, errors = wave(2000, seed=99), []
    for seed in range(repeats):
        training = wave(n, seed)
        predict = learn(*training)
        errors.append([np.mean(predict(X) != y) for X, y in (training, test)])
    return np.mean(errors, axis=0)


def _error_curves(ax: Axes, places: Sequence[float], errors: Sequence[Vector], ticks: list[float]) -> None:
    training, test = np.transpose(errors)
    ax.plot(places, training, marker="o", label="training error")
    ax.plot(places, test, marker="^", label="test error")
    ax.axhline(FLIPPED, color=colors().muted, linestyle=":", label="Bayes error")
    ax.set(xscale="log", ylabel="error")
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.minorticks_off()
    ax.label_outer()


@figure(
    title="Bias and variance of a boundary",
    caption="With a small γ, boundaries from different training sets are alike, and all too straight.",
    alt="Left: 100 points and a nearly straight fitted boundary. Right: six such boundaries from different "
    "training sets. They lie close together, and none follows the sine curve that is the Bayes boundary.",
    size=(6.8, 3.9),
    sliders={"gamma": [0.03, 0.1, 0.3, 1, 3, 10, 30], "C": [0.3, 3, 30, 1000]},
    slide="wide",
)
def refitted_boundaries(fig: Figure, gamma: float = 0.03, C: float = 3) -> str:
    (one, many), theme = fig.subplots(1, 2, sharey=True), colors()
    x1 = np.linspace(-2, 2, 100)
    for ax, count in [(one, 1), (many, 6)]:
        plane.set_view(ax, [[-2, -2], [2, 2]], pad=0.02)
        ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
        for seed in range(count):
            model = ll.SVC(gamma=gamma, C=C).fit(*wave(100, seed))
            grid = regions.evaluate_on_grid(ax, model.decision_function, 60)
            ax.contour(*grid, [0], colors=theme.accent, linewidths=theme.scale)
        ax.plot(x1, _true_boundary(x1), color=theme.ink, linestyle="--", label="Bayes boundary")
        ax.label_outer()
    plane.points(one, *wave(100, 0), area=plane.marker_area(300))
    many.plot([], [], color=theme.accent, linewidth=theme.scale, linestyle="-", label="SVM")
    one.set_title(f"γ = {gamma:g}, C = {C:g}")
    many.set_title("Six training sets")
    legend(fig, beside=theme.for_slides)
    return "Bias is the error that the boundaries share, and variance is how much they differ."


@figure(
    title="Three hyperparameters, one pattern",
    caption="Flexibility grows to the right. The training error falls; the test error falls and then rises.",
    alt="Three panels show error against γ, C and a falling number of neighbours k. In each, "
    "the training error falls to nearly zero, and the test error is U-shaped, above the Bayes error.",
    size=(8.0, 3.2),
)
def error_against_flexibility(fig: Figure) -> None:
    by_gamma, by_penalty, by_k = fig.subplots(1, 3, sharey=True)
    gammas, penalties = [0.03, 0.1, 0.3, 1, 3, 10, 30], [0.1, 0.3, 1, 3, 10, 100, 1000]
    ks = [75, 41, 21, 11, 5, 3, 1]
    _error_curves(by_gamma, gammas, [mean_errors(partial(_svm, gamma=g)) for g in gammas], [0.1, 1, 10])
    _error_curves(
        by_penalty, penalties, [mean_errors(partial(_svm, C=C)) for C in penalties], [0.1, 10, 1000]
    )
    _error_curves(by_k, ks, [mean_errors(partial(nearest_neighbours, k=k)) for k in ks], [75, 11, 1])
    by_gamma.set(xlabel="γ", title="SVM with C = 3")
    by_penalty.set(xlabel="C", title="SVM with γ = 1")
    by_k.set(xlabel="k", title="k-nearest neighbours")
    by_k.invert_xaxis()
    legend(fig)


@figure(
    title="Two shapes of learning curve",
    caption="More data does not remove bias, but it does reduce variance.",
    alt="Error against training size. For the linear SVM, training and test error meet early, far above the "
    "Bayes error. For the Gaussian SVM they start far apart, and both approach the Bayes error.",
    size=(7.4, 3.3),
)
def two_learning_curves(fig: Figure) -> None:
    sizes = [25, 50, 100, 200, 400, 800]
    learners = {
        "Linear: high bias": partial(_svm, kernel="linear"),
        "Gaussian, γ = 10: high variance": partial(_svm, gamma=10),
    }
    for ax, (title, learn) in zip(fig.subplots(1, 2, sharey=True), learners.items()):
        _error_curves(ax, sizes, [mean_errors(learn, n, repeats=5) for n in sizes], [*sizes])
        ax.set(xlabel="training examples", title=title)
    legend(fig)
