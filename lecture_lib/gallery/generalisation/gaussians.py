"""Three classifiers that fit a Gaussian to each class, and differ in the covariance matrices they allow."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Matrix, Vector


def two_ellipses() -> list[Matrix]:
    """Forty points of each class, with correlations of opposite sign."""
    noise = np.random.default_rng(1).normal(size=(2, 40, 2))
    return [noise[0] @ [[1.0, 0.9], [0, 0.45]] + [-1, 0.3], noise[1] @ [[0.7, -0.35], [0, 0.4]] + [1.3, -0.6]]


def _squared_distance(X: Matrix, mean: Vector, S: Matrix) -> Vector:
    return np.sum((X - mean) @ np.linalg.inv(S) * (X - mean), axis=1)


def _log_odds(X: Matrix, means: list[Vector], covariances: list[Matrix]) -> Vector:
    negative, positive = (
        -(_squared_distance(X, mean, S) + np.log(np.linalg.det(S))) / 2 for mean, S in zip(means, covariances)
    )
    return positive - negative


@figure(
    title="Naive Bayes, LDA and QDA",
    caption="Each method fits one Gaussian to each class. They differ in the shapes that they allow.",
    alt="The same two classes, three times. Naive Bayes fits ellipses along the axes. LDA fits two equal "
    "ellipses, with a straight boundary. QDA fits a tilted ellipse to each class, with a curved boundary.",
    size=(8.0, 3.3),
)
def three_gaussian_classifiers(fig: Figure) -> None:
    theme, classes = colors(), two_ellipses()
    means, own = [rows.mean(axis=0) for rows in classes], [np.cov(rows.T, bias=True) for rows in classes]
    methods = {
        "Naive Bayes: diagonal": [np.diag(np.diag(S)) for S in own],
        "LDA: shared": [(own[0] + own[1]) / 2] * 2,
        "QDA: unrestricted": own,
    }
    for ax, (title, covariances) in zip(fig.subplots(1, 3, sharey=True), methods.items()):
        plane.set_view(ax, [[-4.1, -3.4], [3.8, 3.2]], pad=0)
        plane.points(ax, np.vstack(classes), np.repeat([-1, 1], 40), area=plane.marker_area(400))
        regions.score_regions(ax, partial(_log_odds, means=means, covariances=covariances), margins=False)
        for mean, S, color in zip(means, covariances, theme.classes):
            grid = regions.evaluate_on_grid(ax, partial(_squared_distance, mean=mean, S=S))
            ax.contour(*grid, [4], colors=color, linewidths=1.2 * theme.scale)
        ax.set_title(title)
        ax.label_outer()
    legend(fig)


formula(
    __name__,
    "gaussian_discriminant",
    title="Discriminant analysis",
    caption="Predict the class for which this is largest. In LDA all classes share one covariance matrix "
    "S, and in QDA each has its own.",
    latex=r"\log P(c) - \frac{1}{2} \log \det S_c - \frac{1}{2}\,(x - \mu_c)^\top S_c^{-1} (x - \mu_c)",
)
