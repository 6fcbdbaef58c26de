"""The usual kernels, and the boundaries that they draw."""

import math

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.kernels.feature_maps import SEVEN_X, SEVEN_Y
from lecture_lib.gallery.own_data import given_or
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data


@figure(
    title="A Gaussian SVM is a sum of bumps",
    caption="Each support vector adds a bump, up or down. The score is their sum, plus the intercept.",
    alt="Seven points on a line. Dotted bumps rise over the triangles and dip under the "
    "circles. Their sum, a solid curve, is below zero around the circles and above it around the triangles.",
    size=(7.2, 4.2),
    sliders={"gamma": [0.7, 1, 1.5, 2, 3, 5, 10, 30]},
)
def sum_of_bumps(fig: Figure, gamma: float = 1) -> None:
    ax, theme = fig.subplots(), colors()
    model = ll.SVC(C=math.inf, gamma=gamma).fit(SEVEN_X[:, None], SEVEN_Y)
    line = np.linspace(-5.5, 5.5, 331)[:, None]
    bumps = ll.kernels.gaussian(line, SEVEN_X[:, None], gamma) * model.coefficients_
    plane.points(ax, np.column_stack([SEVEN_X, np.zeros(7)]), SEVEN_Y)
    for row in model.support_:
        color = theme.positive if SEVEN_Y[row] > 0 else theme.negative
        ax.plot(line, bumps[:, row].round(6), color=color, linestyle=":", linewidth=1.4, gid="bump")
    ax.plot([], [], color=theme.muted, linestyle=":", linewidth=1.4, label="one bump")
    ax.axhline(
        model.intercept_, color=theme.accent, linestyle="--", linewidth=1, label=symbols("intercept b")
    )
    ax.axhline(0, color=theme.muted, linewidth=0.8)
    ax.plot(line, model.decision_function(line).round(6), color=theme.ink, linestyle="-", label="score f(x)")
    ax.set(xlim=(-5.5, 5.5), ylim=(-2.3, 2.3), xlabel="x", ylabel="score", title=f"γ = {gamma:g}")
    legend(fig)


@figure(
    title="Three kernels on two problems",
    caption="No straight line helps on XOR or on the rings. A polynomial or Gaussian kernel solves both.",
    alt="Six panels: XOR above and rings below, under a linear, a degree-2 and a Gaussian kernel. The linear "
    "boundary cuts through the classes. The others form two curved branches on XOR, and a loop on the rings.",
    size=(7.8, 5.8),
)
def three_kernels(fig: Figure, X: Data | None = None, y: Data | None = None) -> None:
    problems = [given_or(X, y, lambda: ll.datasets.xor(60))]
    if X is None:
        problems.append(ll.datasets.rings(60))
    panels = fig.subplots(len(problems), 3, squeeze=False, sharex=True, sharey=True)
    for row, (points, labels) in zip(panels, problems):
        for ax, kernel, name in zip(row, ["linear", "poly", "rbf"], ["Linear", "Degree 2", "Gaussian"]):
            model = ll.SVC(C=10, kernel=kernel, degree=2).fit(points, labels)
            plane.set_view(ax, [[-1.9, -1.9], [1.9, 1.9]] if X is None else X)
            plane.points(ax, points, labels, plane.marker_area(120) / colors().scale)
            regions.score_regions(ax, model.decision_function, margins=False)
            ax.set_title(f"{name}: {np.sum(model.predict(points) != np.asarray(labels))} wrong")
            ax.label_outer()
    legend(fig)


formula(
    __name__,
    "kernel_score",
    title="The score of a kernel SVM",
    caption="A new point is compared with each support vector, and the results are weighted and added.",
    latex=r"f(x) = \sum_i \alpha_i y_i\,K(x_i, x) + b",
)
formula(
    __name__,
    "polynomial_kernel",
    title="The polynomial kernel",
    caption="Its feature map holds every product of up to d features.",
    latex=r"K(x, z) = (\gamma\, x \cdot z + c_0)^d",
)
formula(
    __name__,
    "gaussian_kernel",
    title="The Gaussian kernel",
    caption="1 for equal points, and falling towards 0 with their distance.",
    latex=r"K(x, z) = \exp\left(-\gamma\,\|x - z\|^2\right)",
)
formula(
    __name__,
    "kernel_dual",
    title="The dual problem with a kernel",
    caption="The soft margin's dual, with a kernel in place of each dot product.",
    latex=r"\begin{aligned} \max_\alpha \quad & \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i "
    r"\alpha_j\, y_i y_j\, K(x_i, x_j) \\ \text{subject to} \quad & 0 \le \alpha_i \le C, \quad "
    r"\sum_i \alpha_i y_i = 0 \end{aligned}",
)
