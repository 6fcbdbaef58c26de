"""The picture of the playground: any points, any kernel."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.catalogue import unknown_name
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure
from lecture_lib.notation import symbols
from lecture_lib.plots import labels, plane, regions
from lecture_lib.validation import Data

# The largest |x₁| and |x₂| in view. The view stays fixed when points are added or removed.
VIEW_LIMITS = (3.5, 2.25)
PRESETS = ("moons", "blobs", "xor", "rings", "empty")


def preset_points(name: str) -> tuple[list[list[float]], list[int]]:
    """Points to start from, and their classes.

    >>> preset_points("xor")[1][:2]
    [-1, 1]
    """
    if name not in PRESETS:
        raise unknown_name("preset", name, PRESETS)
    if name == "empty":
        return [], []
    X, y = getattr(ll.datasets, name)(36)
    X = X * (1.5 if name == "moons" else 1)
    return X.clip(0.1 - np.array(VIEW_LIMITS), np.array(VIEW_LIMITS) - 0.1).round(3).tolist(), y.tolist()


@figure(
    title="The SVM playground",
    caption="The boundary depends only on the support vectors, and the kernel decides its shape.",
    alt="Points of two classes in the plane, with an SVM's boundary between them, the dashed edges of its "
    "margin, and circles around its support vectors.",
    size=(7.8, 5.5),
    sliders={
        "C": [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000, math.inf],
        "gamma": [0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30],
        "kernel": ["linear", "poly", "rbf"],
        "preset": PRESETS,
    },
    topic="kernels",
    slide="full",
)
def playground(
    fig: Figure,
    X: Data | None = None,
    y: Data | None = None,
    preset: str = "moons",
    kernel: str = "rbf",
    C: float = 10.0,
    gamma: float = 1.0,
) -> str:
    """An SVM on a preset's points, or on X and y. Where none can be fitted, the title says why."""
    X, y = given_or(X, y, lambda: preset_points(preset))
    ax = fig.subplots()
    corners = [np.negative(VIEW_LIMITS), VIEW_LIMITS]
    is_empty = len(np.asarray(X)) == 0
    fits_view = is_empty or (np.abs(plane.as_points(X)) <= VIEW_LIMITS).all()
    plane.set_view(ax, corners if fits_view else X, pad=0 if fits_view else 0.12)
    if is_empty:
        # Points out of view give a legend, so that the axes keep their size when the first point is added.
        plane.points(ax, 9 * np.array(corners), [-1, 1])
        ax.set_title("No points yet: add some of each class")
    else:
        ax.set_title(_fit_and_draw(ax, ll.SVC(C=C, kernel=kernel, gamma=gamma), X, y))
    labels.legend(fig)
    return "The kernel decides how an SVM's boundary may bend."


def _fit_and_draw(ax: Axes, model: ll.SVC, X: Data, y: Data) -> str:
    """Draw the points, and the model if it can be fitted. Return the title."""
    if len(set(y)) == 1:
        plane.points(ax, X, y)
        return "Only one class so far: add a point of the other"
    try:
        model.fit(X, y)
    except (ValueError, ll.ConvergenceError) as error:
        unsolved = isinstance(error, ll.ConvergenceError)
        if not unsolved:
            # Bad input fails with any C. Classes that are not separable fail only with a hard margin.
            if math.inf != model.C:
                raise
            ll.clone(model).set_params(C=1).fit(X, y)
        plane.points(ax, X, y)
        reason = "The solver does not converge" if unsolved else "No hard margin separates these points"
        return f"{reason}: lower C, or change the kernel"
    regions.svm(ax, model, X, y)
    if model.kernel == "linear" and regions.has_constant_score(model, X):
        return symbols("No margin: w = 0, since no line does better than one class for all")
    wrong = model.predict(X) != np.asarray(y)
    unused = "  (linear: no γ)" if model.kernel == "linear" else ""
    return f"{len(wrong)} points, {len(model.support_)} support vectors, {wrong.sum()} misclassified{unused}"
