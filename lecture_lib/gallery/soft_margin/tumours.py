"""Scaling and class weights, on two measurements of tumours."""

import math
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.linear_svm import soft_margin
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.validation import Data, as_labels


@cache
def _tumours(malignant: float = math.inf) -> tuple[Data, Data]:
    """Two columns of the lesson's training tumours: every benign one, and the first so many others."""
    X, _, y, _ = ll.train_test_split(*ll.datasets.wdbc())
    kept = (y == "benign") | ((y == "malignant").cumsum() <= malignant)
    return X.loc[kept, ["worst_area", "worst_smoothness"]], y[kept]


def _standardized_margin(ax: Axes, model: ll.Standardized) -> None:
    """The margin of a model fitted on standardised features, in the original units."""
    w = model.model_.coef_ / model.scale_
    plane.margin(ax, w, model.model_.intercept_ - w @ model.mean_)


@figure(
    title="Why features need scaling",
    caption="In raw units, the feature with small values is almost ignored. Standardised, both are used.",
    alt="Tumour smoothness against area, twice. On raw features, the boundary is almost vertical. "
    "On standardised features, it is tilted, and so depends on both.",
    size=(8.6, 4.0),
)
def raw_against_standardized(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _tumours)
    left, right = fig.subplots(1, 2, sharey=True)
    for ax, title in [(left, "Fitted on raw features"), (right, "Fitted on standardised features")]:
        plane.set_view(ax, X, pad=0.04, equal=False)
        plane.points(ax, X, y)
        ax.set_title(title)
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
        ax.label_outer()
    raw = soft_margin(X, y, 1)
    plane.margin(left, raw.coef_, raw.intercept_)
    _standardized_margin(right, ll.Standardized(ll.SVC(kernel="linear")).fit(X, y))
    legend(fig)
    return "A linear SVM with C = 1, fitted on the raw features and on the standardised features."


@figure(
    title="A class weight for the smaller class",
    caption="Without class weights, the SVM misclassifies a larger share of the smaller class.",
    alt="Many benign tumours and 15 malignant ones, by area and smoothness, with a margin between them. "
    "It misclassifies 1 of the 268 benign tumours and 2 of the 15 malignant ones.",
    size=(6.8, 4.8),
    sliders={"weight": [1, 1.5, 2, 3, 4, 6, 8, 12, 18, 25, 35, 50]},
)
def weighted_rare_class(fig: Figure, weight: float = 1, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, lambda: _tumours(malignant=15))
    ax, labels = fig.subplots(), as_labels(y)
    classes, counts = np.unique(labels, return_counts=True)
    regions.check_two_classes(classes)
    smaller = classes.tolist()[counts.argmin()]
    model = ll.Standardized(ll.SVC(kernel="linear", class_weight={smaller: weight})).fit(X, y)
    plane.set_view(ax, X, pad=0.05, equal=False)
    plane.points(ax, X, y, plane.marker_area(100))
    _standardized_margin(ax, model)
    wrong = labels[model.predict(X) != labels]
    mistakes = ", ".join(f"{np.sum(wrong == name)} of {count} {name}" for name, count in zip(classes, counts))
    ax.set_title(f"Weight {weight:g}. Wrong: {mistakes}")
    legend(fig)
    return f"The smaller class has the weight {weight:g}, and {len(wrong)} of the points are misclassified."
