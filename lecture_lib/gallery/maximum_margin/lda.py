"""Another rule for a straight boundary: linear discriminant analysis."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.registry import figure
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import (
    Labels,
    Matrix,
    Vector,
)


def _lda(X: Matrix, y: Labels) -> tuple[Vector, float, Matrix]:
    centroids = np.array([X[y < 0].mean(axis=0), X[y > 0].mean(axis=0)])
    deviations = X - centroids[(y > 0).astype(int)]
    w = np.linalg.solve(deviations.T @ deviations, centroids[1] - centroids[0])
    return w, float(-w @ centroids.mean(axis=0)), centroids


@figure(
    title="Two inductive biases: LDA and the SVM",
    caption="Moving a far point still farther away turns LDA's line, and leaves the SVM's where it was.",
    alt="Two panels. On the ten points the LDA and SVM lines nearly coincide. With point 7 moved far to the "
    "right, its class's centroid and the LDA line follow it, while the SVM line stays.",
    size=(8.4, 3.3),
    sliders={"shift": range(13)},
)
def lda_against_svm(fig: Figure, shift: int = 10) -> str:
    theme = colors()
    for ax, move in zip(fig.subplots(1, 2, sharey=True), (0, shift)):
        X = TEN_X.copy()
        X[6, 0] += move
        plane.set_view(ax, [[-0.5, -0.5], [20, 10.5]], pad=0)
        plane.points(ax, X, TEN_Y)
        plane.label_points(ax, X[[6]], ["7"], offset=(9, 7))
        model, (w, b, centroids) = hard_margin(X, TEN_Y), _lda(X, TEN_Y)
        ax.scatter(
            *centroids.T, marker="+", s=260 * theme.scale**2, color=theme.accent, label="centroid", zorder=2
        )
        plane.line(ax, model.coef_, model.intercept_, label="SVM")
        plane.line(ax, w, b, color=theme.accent, linestyle="--", label="LDA")
        ax.set_title(f"Point 7 moved {move} to the right" if move else "The ten points")
        ax.label_outer()
    legend(fig)
    return "LDA's line depends on every point, and the SVM's only on the support vectors."
