"""How the work of training and of predicting grows with the rows."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure
from lecture_lib.notation import symbols
from lecture_lib.plots import regions
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import MARKERS, colors
from lecture_lib.solvers.smo import smo
from lecture_lib.validation import Data, Matrix, Vector, as_labels, distinct

SIZES = (100, 200, 400, 800, 1600)
GAP = 0.01


def coordinate_descent(X: Matrix, y: Vector, C: float) -> tuple[Vector, int]:
    """The linear SVM without an intercept: w, and the number of passes to a duality gap of 1%."""
    alpha, w, passes = np.zeros(len(X)), np.zeros(X.shape[1]), 0
    rng = np.random.default_rng(0)
    while True:
        for i in rng.permutation(len(X)):
            # slope / curvature, clipped so that alpha stays between 0 and C
            s = min(max((1 - y[i] * (w @ X[i])) / (X[i] @ X[i]), -alpha[i]), C - alpha[i])
            alpha[i] += s
            w += s * y[i] * X[i]
        passes += 1
        primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w)).sum()
        if primal - (alpha.sum() - w @ w / 2) <= GAP * primal:
            return w, passes


def _moons(rows: int) -> tuple[Matrix, Vector]:
    return ll.datasets.moons(rows, noise=0.35)


def _smo_steps(K: Matrix, y: Vector) -> int:
    return next(
        count for count, step in enumerate(smo(K, ll.Dual.classification(y, 1)), 1) if step.gap <= GAP
    )


@cache
def training_work(rows: int) -> dict[str, int]:
    """The dot products, or kernel values, that each method takes to reach a gap of 1% with C = 1."""
    X, y = _moons(rows)
    # A step of SMO reads two rows of K. A pass of coordinate descent scores and updates once a row.
    return {
        "SMO, linear kernel": 2 * rows * _smo_steps(X @ X.T, y),
        "SMO, Gaussian kernel": 2 * rows * _smo_steps(ll.kernels.gaussian(X, X, 1), y),
        "dual coordinate descent": 2 * rows * coordinate_descent(np.c_[X, np.ones(rows)], y, 1)[1],
    }


@figure(
    title="How the cost of training grows",
    caption="SMO's work grows like n², even with the linear kernel. With a solver that stores w, like n.",
    alt="Work against training rows on logarithmic axes. The two SMO curves run parallel to a guide for n "
    "squared; dual coordinate descent lies far lower, parallel to a guide for n.",
)
def training_cost(fig: Figure) -> None:
    ax, sizes = fig.subplots(), np.array(SIZES)
    for method, marker in zip(training_work(SIZES[0]), MARKERS):
        ax.plot(sizes, [training_work(rows)[method] for rows in SIZES], marker=marker, label=method)
    for power, start, name in [(2, 25_000, "n²"), (1, 600, "n")]:
        guide = start * (sizes / sizes[0]) ** power
        ax.plot(sizes, guide, color=colors().muted, linestyle=":", linewidth=1.2 * colors().scale)
        note(ax, name, (1.05 * sizes[-1], guide[-1]), ha="left", color=colors().muted)
    ax.set(xscale="log", yscale="log", xlim=(90, 2000), xlabel="training rows n", ylabel="dot products")
    ax.set_xticks(sizes)
    ax.minorticks_off()
    ax.yaxis.set_major_formatter("{x:,.0f}")
    legend(fig)


@figure(
    title="How the cost of a prediction grows",
    caption="If classes overlap, the number of support vectors grows like n. A linear SVM needs only w.",
    alt="Kernel values for one prediction against training rows. For the Gaussian kernel they rise in a "
    "nearly straight line; for the linear kernel they stay at one.",
    size=(7.2, 4.0),
)
def prediction_cost(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    given(X=X, y=y)  # refuses one without the other
    ax = fig.subplots()
    parts: list[tuple[Data, Data]]
    if X is not None and y is not None:
        regions.check_two_classes(distinct(y)[0])
        splits = [ll.train_test_split(X, y, test_size=left_out) for left_out in (0.8, 0.6, 0.4, 0.2)]
        model, parts = ll.SVC(), [*((rows, labels) for rows, _, labels, _ in splits), (X, y)]
    else:
        model, parts = ll.SVC(gamma=1), [_moons(rows) for rows in SIZES]
    sizes, counts = np.array(
        [(len(as_labels(labels)), len(model.fit(rows, labels).support_)) for rows, labels in parts]
    ).T
    # In the order of training_cost, so that each kernel keeps its colour.
    ax.plot(sizes, np.ones(len(sizes)), marker=MARKERS[0], label=symbols("linear: only w·x"))
    ax.plot(sizes, counts, marker=MARKERS[1], label="Gaussian: one for each support vector")
    ax.set(xlim=(0, 1.06 * sizes[-1]), xlabel="training rows n", ylabel="dot products for one prediction")
    legend(fig)
    return f"Trained on {sizes[-1]:,} rows, the Gaussian SVM has {counts[-1]:,} support vectors."
