"""Underfitting and overfitting two moons, as a kernel's hyperparameter changes."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import axis_title, class_names
from lecture_lib.validation import (
    Data,
    Labels,
    Matrix,
    Vector,
    as_matrix,
    check_count,
)

VALUES: dict[str, tuple[float, ...]] = {
    "degree": tuple(range(1, 10)),
    "gamma": (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300),
}


def _moons() -> tuple[Matrix, Labels]:
    return ll.datasets.moons(60, noise=0.25)


def _model(parameter: str, value: float) -> ll.SVC:
    return (
        ll.SVC(C=10, kernel="poly", degree=check_count("degree", value), gamma=1)
        if parameter == "degree"
        else ll.SVC(C=10, gamma=value)
    )


@cache
def _fit_moons(parameter: str, value: float) -> tuple[ll.SVC, Vector]:
    """A model, and the percentages that it gets wrong of its training points and of 1,000 new ones."""
    model = _model(parameter, value).fit(*_moons())
    scores = [model.score(*_moons()), model.score(*ll.datasets.moons(1000, noise=0.25, seed=9))]
    return model, 100 * (1 - np.array(scores))


def _fit_and_errors(fig: Figure, parameter: str, value: float, X: Data | None, y: Data | None) -> str:
    """The fit at one value and, for the moons, its errors at every value."""
    is_own = given(X=X, y=y)
    X, y = given_or(X, y, _moons)
    if is_own:
        ax, model = fig.subplots(), _model(parameter, value).fit(X, y)
    else:
        ax, curves = fig.subplots(1, 2, width_ratios=[5, 3])
        model, _ = _fit_moons(parameter, value)
        _error_curves(curves, parameter, value)
    plane.set_view(ax, X, pad=0.1)
    plane.points(ax, X, y)
    regions.score_regions(ax, model.decision_function, margins=False)
    # With a large γ every point is a support vector. Pale rings keep the boundary visible.
    plane.rings(ax, X, model.support_, edgecolors=colors().muted, linewidths=0.6)
    ax.set_title(f"{axis_title(parameter)} = {value:g}")
    legend(fig, columns=3)
    kernel = "polynomial" if parameter == "degree" else "Gaussian"
    curves_note = "" if is_own else " The diamonds mark its training error and test error."
    return f"The boundary of a {kernel} kernel with {axis_title(parameter)} = {value:g}.{curves_note}"


def _error_curves(ax: Axes, parameter: str, value: float) -> None:
    theme, steps = colors(), np.log10 if parameter == "gamma" else np.asarray
    training, new = np.array([_fit_moons(parameter, each)[1] for each in VALUES[parameter]]).T
    ax.plot(steps(VALUES[parameter]), training, color=theme.muted, linestyle=":", label="training error")
    ax.plot(steps(VALUES[parameter]), new, color=theme.accent, linestyle="-", label="test error")
    ax.plot([steps(value)] * 2, _fit_moons(parameter, value)[1], "D", color=theme.ink, linestyle="none")
    ax.set_xticks(steps(VALUES[parameter][::2]), [f"{tick:g}" for tick in VALUES[parameter][::2]])
    ax.set(xlabel=axis_title(parameter), ylabel="error (%)", ylim=np.array([-0.03, 1.1]) * new.max())
    ax.locator_params(axis="y", nbins=5, integer=True, steps=[1, 2, 5])


@figure(
    title="The degree of a polynomial kernel",
    caption="A low degree cannot follow the moons. A high one bends to fit the noise.",
    alt="Left: two interlocking moons, with a polynomial boundary winding between them. Right: as the degree "
    "rises, the training error falls, while the test error falls until degree 4 and then rises.",
    size=(8.4, 4.2),
    sliders={"degree": VALUES["degree"]},
)
def polynomial_degree(fig: Figure, degree: int = 3, X: Data | None = None, y: Data | None = None) -> str:
    return _fit_and_errors(fig, "degree", degree, X, y)


@figure(
    title="The width of a Gaussian kernel",
    caption="A small γ underfits with a nearly straight line. A large γ overfits with small closed regions.",
    alt="Left: two interlocking moons, with a Gaussian kernel's boundary. Right: as γ rises, the training "
    "error falls to zero, while the test error is lowest near γ = 1 and then rises steeply.",
    size=(8.4, 4.2),
    sliders={"gamma": VALUES["gamma"]},
)
def gaussian_width(fig: Figure, gamma: float = 100, X: Data | None = None, y: Data | None = None) -> str:
    return _fit_and_errors(fig, "gamma", gamma, X, y)


@table(
    title="Underfitting and overfitting on the moons",
    caption="The training error falls as γ grows. The test error falls, and then rises.",
)
def mistakes_by_gamma() -> Table:
    fits = {gamma: _fit_moons("gamma", gamma) for gamma in (0.01, 0.1, 1, 10, 100)}
    rows = [
        [gamma, f"{training:.1f}%", f"{new:.1f}%", len(model.support_)]
        for gamma, (model, (training, new)) in fits.items()
    ]
    return Table(["γ", "training error", "test error", "support vectors"], rows)


@figure(
    title="Which kernel drew which boundary?",
    caption="Four SVMs on the same points: linear, degree 2, and Gaussian with γ = 1 and 30, in mixed order.",
    alt="Four boundaries between two moons. A bends in one direction only. B closely surrounds groups of "
    "points. C is straight. D is a smooth S.",
    size=(6.0, 4.4),
)
def unnamed_kernels(fig: Figure) -> None:
    X, y = ll.datasets.moons(44, noise=0.15)
    # Whole moons are so symmetric that degree 2 would look straight.
    kept = X[:, 0] < 1.1
    X, y = X[kept], y[kept]
    models = [_model("degree", 2), _model("gamma", 30), ll.SVC(C=10, kernel="linear"), _model("gamma", 1)]
    for ax, letter, model in zip(fig.subplots(2, 2).flat, "ABCD", models):
        plane.set_view(ax, X, pad=0.15)
        plane.points(ax, X, y, plane.marker_area(120))
        regions.score_regions(ax, model.fit(X, y).decision_function, margins=False)
        ax.set(title=letter, xticks=[], yticks=[], xlabel="", ylabel="")


@figure(
    title="What the solver sees: the Gram matrix",
    caption="With a tiny γ all points look alike, and with a huge γ none do. In between, the classes show.",
    alt="Three square heat maps of kernel values, with the points sorted by class. The first is dark all "
    "over. The second is dark mainly in two blocks on the diagonal. The third is dark on the diagonal alone.",
    size=(8.4, 3.1),
)
def gram_matrices(fig: Figure, X: Data | None = None, y: Data | None = None) -> None:
    X, y = given_or(X, y, _moons)
    classes, sizes = np.unique(np.asarray(y), return_counts=True)
    rows = as_matrix(X)
    ordered = rows[np.lexsort([rows[:, 0], np.asarray(y)])]
    ends, names = sizes.cumsum() - 0.5, class_names(classes)
    panels = fig.subplots(1, 3, sharey=True)
    for ax, gamma in zip(panels, (0.01, 1, 100)):
        K = ll.kernels.gaussian(ordered, ordered, gamma).round(6)
        image = ax.imshow(K, cmap=colors().pixels, vmin=0, vmax=1, interpolation="nearest")
        for end in ends[:-1]:
            ax.axhline(end, color=colors().positive, linewidth=1)
            ax.axvline(end, color=colors().positive, linewidth=1)
        ax.set_xticks(ends - sizes / 2, names)
        ax.set_yticks(ends - sizes / 2, names, rotation=90, va="center")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(True)
        ax.set(title=f"γ = {gamma:g}", xlabel="point j")
    panels[0].set_ylabel("point i")
    fig.colorbar(image, ax=panels, label="kernel value", shrink=0.75)


formula(
    __name__,
    "mercer_condition",
    title="Mercer's condition",
    caption="Every Gram matrix of a kernel is positive semi-definite.",
    latex=r"c^\top K c \ge 0 \quad \text{for every } c",
)
