"""The L2 and L1 penalties, and why only one of them sets weights to zero."""

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Matrix, Vector

UNPENALISED = np.array([1.9, 0.8])


def _invented_loss(W: Matrix) -> Vector:
    return np.sum([1.0, 0.7] * (W - UNPENALISED) ** 2, axis=1)


@figure(
    title="Why the L1 penalty gives zeros",
    caption="The lowest contour that reaches the diamond touches a corner, where one weight is exactly 0.",
    alt="Two panels with the same elliptical contours of a loss. They touch a disc at a point where both "
    "weights are positive, and a diamond at its corner on the horizontal axis.",
    size=(7.4, 3.5),
)
def disc_and_diamond(fig: Figure) -> None:
    theme, angles = colors(), np.linspace(0, 2 * np.pi, 721)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for ax, order in zip(fig.subplots(1, 2, sharey=True), (2, 1)):
        plane.set_view(ax, [[-1.3, -1.2], [3.5, 2.4]], pad=0)
        edge = (circle / np.linalg.norm(circle, order, axis=1, keepdims=True)).round(6)
        losses = _invented_loss(edge)
        best = edge[losses.argmin()]
        ax.fill(*edge.T, color=theme.tint(theme.classes[2], 0.3), label="allowed weights")
        for line in (ax.axhline, ax.axvline):
            line(0, color=theme.muted, linewidth=0.5 * theme.scale)
        levels = losses.min() * np.array([0.15, 0.5, 1])
        ax.contour(
            *regions.evaluate_on_grid(ax, _invented_loss), levels, colors=theme.muted, linewidths=theme.scale
        )
        ax.plot(*UNPENALISED, "+", color=theme.ink, linestyle="none", label="smallest loss")
        ax.plot(*best, "*", color=theme.accent, ms=14 * theme.scale, linestyle="none", label="solution")
        ax.set(xlabel=symbols("w₁"), ylabel=symbols("w₂"))
        ax.set_title(symbols(f"L{order}: w = ({best[0]:.2g}, {best[1]:.2g})"))
        ax.label_outer()
    legend(fig)


@figure(
    title="Thirty weights under each penalty",
    caption="The L2 penalty makes all weights small. The L1 penalty sets most of them to exactly 0.",
    alt="Two bar charts of the 30 weights for the tumours at C = 0.1. With L2, every feature has a small "
    "weight. With L1, eight features have weights, some of them larger, and the others have none.",
    size=(7.6, 3.2),
    sliders={"C": [0.01, 0.03, 0.1, 0.3, 1, 3, 10]},
)
def weights_under_penalties(fig: Figure, C: float = 0.1) -> str:
    X, _, y, _ = ll.train_test_split(*ll.datasets.wdbc())
    for ax, penalty in zip(fig.subplots(1, 2, sharey=True), ("l2", "l1")):
        w = ll.Standardized(ll.LogisticRegression(C=C, penalty=penalty)).fit(X, y).model_.coef_
        ax.bar(np.arange(1, len(w) + 1), w.round(3), color=colors().negative)
        ax.axhline(0, color=colors().muted, linewidth=0.6 * colors().scale)
        ax.set(xlabel="feature", ylabel="weight", xticks=[1, 10, 20, 30])
        ax.set_title(f"{penalty.upper()}, C = {C:g}: {np.count_nonzero(w)} are not 0")
        ax.label_outer()
    return "The weights of logistic regression on 30 standardised measurements of tumours."
