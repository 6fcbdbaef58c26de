"""Gradient descent on the logistic loss, and stochastic descent on the hinge loss."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.linear_svm import soft_margin
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y
from lecture_lib.notation import symbols
from lecture_lib.plots import plane, regions
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Matrix, Vector

CENTRED = TEN_X - TEN_X.mean(axis=0)
LAMBDA = 0.1  # λ for C = 1 and ten points


def _logistic_objective(W: Matrix) -> Vector:
    """The objective J for each row of weights in W, with an intercept of 0."""
    return np.logaddexp(0, -TEN_Y * (W @ CENTRED.T)).mean(axis=1) + LAMBDA / 2 * np.sum(W**2, axis=1)


def _descent(learning_rate: float, steps: int) -> Matrix:
    path = [np.array([-0.5, -2.0])]
    for _ in range(steps):
        w = path[-1]
        slopes = -TEN_Y * np.exp(-np.logaddexp(0, TEN_Y * (CENTRED @ w)))
        path.append(w - learning_rate * (slopes @ CENTRED / len(CENTRED) + LAMBDA * w))
    return np.round(path, 6)


@figure(
    title="Twenty steps of gradient descent",
    caption="Each step crosses the contour lines at a right angle, and the steps shrink as the slope does.",
    alt="Contour lines of the objective over the two weights. A path of twenty steps starts at the lower "
    "left, enters the valley, and follows it towards the minimum in ever shorter steps.",
    size=(6.4, 4.4),
    sliders={"learning_rate": [0.01, 0.03, 0.1, 0.3, 1, 1.5, 2]},
)
def gradient_descent_path(fig: Figure, learning_rate: float = 0.1) -> str:
    ax, theme = fig.subplots(), colors()
    plane.set_view(ax, [[-1, -2.7], [4.9, 0.6]], pad=0)
    ax.set(xlabel=symbols("w₁"), ylabel=symbols("w₂"), yticks=[-2, -1, 0])
    levels = [0.19, 0.25, 0.4, 0.7, 1.2, 2, 3, 4.5, 6]
    ax.contour(*regions.evaluate_on_grid(ax, _logistic_objective), levels, colors=theme.muted, linewidths=0.6)
    path, best = _descent(learning_rate, 20), _descent(0.5, 200)[-1]
    ax.plot(*path.T, color=theme.positive, lw=theme.scale, marker="o", ms=4 * theme.scale, label="steps")
    ax.plot(*path[0], "s", color=theme.ink, linestyle="none", label="start")
    ax.plot(*best, "*", color=theme.accent, ms=13 * theme.scale, linestyle="none", label="minimum")
    reached, least = _logistic_objective(np.array([path[-1], best]))
    ax.set_title(f"η = {learning_rate:g} reaches J = {reached:.3f}; the minimum is {least:.3f}")
    legend(fig)
    return "A small learning rate is slow, and too large a rate jumps across the valley."


@figure(
    title="Stochastic descent on the hinge loss",
    caption="Single steps can raise the objective, but it approaches the minimum that the dual solver finds.",
    alt="The SVM objective against the number of steps, on logarithmic axes. It falls quickly, jumps up and "
    "down, and settles on a dotted line that marks the exact minimum.",
    size=(6.2, 3.8),
)
def stochastic_descent_progress(fig: Figure) -> None:
    def objective(w: Vector, b: float) -> float:
        return float(np.maximum(0, 1 - TEN_Y * (CENTRED @ w + b)).mean() + LAMBDA / 2 * w @ w)

    ax, rng = fig.subplots(), np.random.default_rng(0)
    order = np.concatenate([rng.permutation(10) for _ in range(1000)])
    shown = sorted({round(step) for step in np.geomspace(1, len(order), 250)})
    w, b, visited = np.zeros(2), 0.0, []
    for step, i in enumerate(order, 1):
        rate, slope = 10 / (100 + step), -TEN_Y[i] * (TEN_Y[i] * (CENTRED[i] @ w + b) < 1)
        w, b = w - rate * (LAMBDA * w + slope * CENTRED[i]), b - rate * slope
        visited.append((w, b))
    values = np.round([objective(*visited[step - 1]) for step in shown], 6)
    ax.loglog(shown, values, linewidth=colors().scale, label="stochastic descent")
    exact = soft_margin(CENTRED, TEN_Y, C=1)
    least = objective(exact.coef_, exact.intercept_)
    ax.axhline(least, color=colors().ink, linestyle=":", label=f"minimum, {least:.4f}")
    ax.set_xticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000"])
    ax.set_yticks([0.05, 0.1, 0.2, 0.5, 1], ["0.05", "0.1", "0.2", "0.5", "1"])
    ax.minorticks_off()
    ax.set(xlabel="steps", ylabel="objective J")
    legend(fig)


formula(
    __name__,
    "linear_classifier_gradient",
    title="The gradient of a loss plus a penalty",
    caption="Each point contributes its features, times its label and the slope of its loss.",
    latex=r"\nabla_w J = \frac{1}{n} \sum_i \ell'(z_i)\,y_i\,x_i + \lambda\,w",
)
formula(
    __name__,
    "perceptron_update_rule",
    title="The perceptron's update",
    caption="Applied to each point whose functional margin is not positive.",
    latex=r"w \leftarrow w + y\,x, \qquad b \leftarrow b + y",
)
formula(
    __name__,
    "perceptron_mistake_bound",
    title="The perceptron mistake bound",
    caption="The number k of updates, for points of length at most R that are separable with geometric "
    "margin ρ. Each point includes a constant feature 1 for the intercept.",
    latex=r"k \le \frac{R^2}{\rho^2}",
)
formula(
    __name__,
    "gradient_descent_step",
    title="A step of gradient descent",
    caption="Move against the gradient, with the learning rate η.",
    latex=r"w \leftarrow w - \eta\,\nabla_w J, \qquad b \leftarrow b - \eta\,\frac{\partial J}{\partial b}",
)
