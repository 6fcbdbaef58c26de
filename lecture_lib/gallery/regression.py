"""Lesson 12: support vector regression."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.tube import scatter, tube
from lecture_lib.plots.wording import minus
from lecture_lib.validation import Data, Matrix, Vector, as_vector

FIVE_X, FIVE_Y = np.arange(5.0)[:, None], np.array([1, 2.5, 3, 3, 5])


def _five_point_fit() -> "ll.SVR":
    return ll.SVR(kernel="linear", C=0.25, epsilon=0.5).fit(FIVE_X, FIVE_Y)


@figure(
    title="The ε-tube",
    caption="A point inside the tube has no loss. Outside, its loss is its vertical distance from the edge.",
    alt="Five points and a rising line with a grey tube around it. Points 2 and 3 are inside, points 1 and 4 "
    "on its lower edge, and point 5 above it, with its loss marked.",
)
def five_point_tube(fig: Figure) -> None:
    ax, model, theme = fig.subplots(), _five_point_fit(), colors()
    tube(ax, model, FIVE_X, FIVE_Y)
    points = np.column_stack([FIVE_X, FIVE_Y])
    plane.label_points(ax, points[[1, 2, 4]], ["2", "3", "5"], offset=(-14, 11))
    plane.label_points(ax, points[[0, 3]], ["1", "4"], offset=(15, -11))
    left, right = model.predict([[1.5], [4]])
    arrow(ax, (1.5, left), (1.5, left - model.epsilon), both_ways=True)
    note(ax, "ε", (1.63, left - 0.2), color=theme.accent)
    ends = [right + model.epsilon, FIVE_Y[4]]
    ax.plot([4, 4], ends, color=theme.positive, lw=3 * theme.scale, ls="-", label="loss")
    legend(fig)


@figure(
    title="Three losses for regression",
    caption="The ε-insensitive loss is flat near 0 and straight beyond ε. The squared loss becomes "
    "steeper and steeper.",
    alt="Loss against residual. The squared loss is a parabola, the absolute loss a V, and the "
    "epsilon-insensitive loss a V with a flat bottom from −0.5 to 0.5.",
    size=(7.2, 4.0),
)
def regression_losses(fig: Figure, epsilon: float = 0.5) -> str:
    ax, residual = fig.subplots(), np.linspace(-2.5, 2.5, 201)
    ax.plot(
        residual,
        np.maximum(0, np.abs(residual) - epsilon),
        linewidth=3.5 * colors().scale,
        label="ε-insensitive",
    )
    ax.plot(residual, residual**2, label="squared")
    ax.plot(residual, np.abs(residual), label="absolute")
    ax.axvspan(-epsilon, epsilon, color=colors().faint, linewidth=0, zorder=0, label="within ε")
    ax.set(yticks=range(5), xlabel="residual y − f(x)", ylabel="loss", ylim=(-0.15, 4))
    legend(fig)
    return f"The squared loss, the absolute loss, and the ε-insensitive loss with ε = {epsilon:g}."


@figure(
    title="The residual decides the dual coefficient",
    caption="The dual coefficient is 0 inside the tube, ±C outside it, and between these on an edge.",
    alt="Dual coefficient against residual: a staircase from minus C through 0 to C, with its steps at minus "
    "and plus epsilon. Points 1 and 4 are on the left step, 2 and 3 at 0, and 5 at C.",
    size=(6.4, 4.0),
)
def coefficient_against_residual(fig: Figure) -> None:
    ax, model, theme = fig.subplots(), _five_point_fit(), colors()
    C, edge = model.C, model.epsilon
    ax.axvspan(-edge, edge, color=theme.faint, linewidth=0, zorder=0, label="tube")
    steps = [-1.2, -edge, -edge, edge, edge, 1.2], [-C, -C, 0, 0, C, C]
    ax.plot(*steps, color=theme.ink, linestyle="-", label="allowed pairs")
    points = np.column_stack([FIVE_Y - model.predict(FIVE_X), model.coefficients_]).round(6)
    plane.class_markers(ax, points, 0, plane.marker_area(len(points)))
    plane.label_points(ax, points[1:], ["2", "3", "4", "5"], offset=(-11, 10))
    plane.label_points(ax, points[:1], ["1"], offset=(-11, -10))
    ax.set(
        xlabel="residual y − f(x)", ylabel="dual coefficient c", xlim=(-1.2, 1.2), ylim=(-1.3 * C, 1.4 * C)
    )
    ax.set_xticks([-edge, 0, edge], ["−ε", "0", "ε"])
    ax.set_yticks([-C, 0, C], ["−C", "0", "C"])
    legend(fig)


@figure(
    title="Each point gives two bounds",
    caption="The line should pass above every triangle and below every circle. It violates one bound.",
    alt="Five vertical intervals, each with a triangle at its lower end and a circle at its upper end. "
    "A line passes through the first four, touching two circles, and below the triangle of the fifth.",
    size=(6.6, 4.6),
)
def two_bounds_per_point(fig: Figure) -> None:
    ax, model, theme = fig.subplots(), _five_point_fit(), colors()
    lower, upper = (np.column_stack([FIVE_X, FIVE_Y + side * model.epsilon]) for side in (-1, 1))
    plane.set_view(ax, np.vstack([lower, upper]), pad=0.1, equal=False)
    ax.vlines(FIVE_X[:, 0], lower[:, 1], upper[:, 1], color=theme.muted, linewidth=theme.scale)
    plane.class_markers(ax, upper, 0, plane.marker_area(10), label="at most y + ε")
    plane.class_markers(ax, lower, 1, plane.marker_area(10), label="at least y − ε")
    plane.label_points(ax, upper, offset=(-11, 9))
    plane.line(ax, [model.coef_[0], -1], model.intercept_, label="f(x)")
    ax.set(xlabel="x", ylabel="y")
    legend(fig)


def _wave() -> tuple[Matrix, Vector]:
    rng = np.random.default_rng(1)
    x = np.sort(rng.uniform(0, 8, 50))
    return x[:, None], np.sin(x) + rng.normal(scale=0.2, size=50)


@figure(
    title="Three hyperparameters: ε, C and γ",
    caption="With ε = 0.3, most points are inside the tube. Only the ringed ones are support vectors.",
    alt="Fifty noisy points along a sine wave, and a smooth curve with a grey tube that holds most of them. "
    "The points on or outside the tube are ringed.",
    sliders={
        "epsilon": [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9, 1.1],
        "C": [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0],
        "gamma": [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0],
    },
)
def tube_on_a_wave(
    fig: Figure,
    epsilon: float = 0.3,
    C: float = 1.0,
    gamma: float = 0.3,
    X: Data | None = None,
    y: Data | None = None,
) -> str:
    X, y = given_or(X, y, _wave)
    ax, model = fig.subplots(), ll.SVR(C=C, epsilon=epsilon, gamma=gamma).fit(X, y)
    tube(ax, model, X, y)
    ax.set_title(f"{len(model.support_)} of {len(model.coefficients_)} points are support vectors")
    legend(fig)
    return f"SVR with ε = {epsilon:g}, C = {C:g} and γ = {gamma:g}. Its support vectors are ringed."


def line_with_outlier(height: float) -> tuple[Matrix, Vector]:
    """Fifteen points near y = 1 + x/2, the last of them raised by `height`."""
    x = np.linspace(0, 7, 15)
    y = 1 + x / 2 + np.random.default_rng(1).normal(scale=0.3, size=15)
    y[-1] += height
    return x[:, None], y


@figure(
    title="SVR and least squares, with an outlier",
    caption="The outlier makes the least-squares line much steeper, but hardly changes the SVR's line.",
    alt="Fourteen points along a line, and one far above it at the right. The least-squares line tilts "
    "up towards it; the SVR line stays with the fourteen.",
    sliders={"height": range(16)},
)
def outlier_pull(fig: Figure, height: int = 10, X: Data | None = None, y: Data | None = None) -> str:
    ax, is_given = fig.subplots(), given(X=X, y=y)
    points = scatter(ax, *given_or(X, y, lambda: line_with_outlier(height)))
    if not is_given:
        ax.set(ylim=(0, 22), yticks=range(0, 21, 5))
        plane.label_points(ax, points[-1:], ["outlier"], offset=(-24, 14))
    x, targets = points.T
    model = ll.SVR(kernel="linear", epsilon=0.3).fit(x[:, None], targets)
    slope, offset = np.polyfit(x, targets, 1)
    plane.line(ax, [model.coef_[0], -1], model.intercept_, label="SVR")
    plane.line(ax, [slope, -1], offset, color=colors().positive, linestyle="--", label="least squares")
    ax.set_title(minus(f"Slopes: SVR {model.coef_[0]:.3f}, least squares {slope:.3f}"))
    legend(fig)
    return minus(
        f"The SVR's line has the slope {model.coef_[0]:.2f}, and the least-squares line {slope:.2f}."
    )


@cache
def _concrete_predictions() -> tuple[Data, Vector]:
    data = ll.datasets.concrete()
    X = data.X.assign(age=np.log(data.X["age"]))
    X_train, X_test, y_train, y_test = ll.train_test_split(X, data.y, groups=data.groups)
    model = ll.Standardized(ll.SVR(C=100, gamma=0.1, epsilon=2)).fit(X_train, y_train)
    return y_test, model.predict(X_test)


@figure(
    title="Predicted against measured",
    caption="The concrete mixes of the test set. A perfect model would put every point on the diagonal.",
    alt="Predicted against measured strength for the test set. The points lie along the "
    "diagonal, from about 5 to 80 megapascals.",
    size=(5.6, 5.2),
)
def predicted_against_measured(
    fig: Figure, y: Data | None = None, predicted: Data | None = None, unit: str = ""
) -> str:
    given(y=y, predicted=predicted)  # refuses one without the other
    if y is None or predicted is None:
        (y, predicted), unit = _concrete_predictions(), unit or "MPa"
    ax, points = fig.subplots(), np.column_stack([as_vector(y, "y"), as_vector(predicted, "predicted")])
    plane.set_view(ax, [[points.min()] * 2, [points.max()] * 2], pad=0.05)
    plane.class_markers(ax, points, 0, plane.marker_area(len(points)))
    plane.line(ax, [1, -1], 0, linewidth=1.2, label="predicted = measured")
    bracket = f" ({unit})" if unit else ""
    ax.set(xlabel=f"measured{bracket}", ylabel=f"predicted{bracket}")
    legend(fig)
    return "Each point is one example. A perfect model would put every point on the diagonal."


@table(title="Five points in a tube", caption="C = 0.25 and ε = 0.5. Points inside the tube have c = 0.")
def five_point_residuals() -> Table:
    model = _five_point_fit()
    f = model.predict(FIVE_X)
    columns = [range(1, 6), FIVE_X[:, 0], FIVE_Y, f, FIVE_Y - f, model.slack_, model.coefficients_]
    return Table(["no.", "x", "y", "f(x)", "residual", "loss", "c"], list(zip(*columns)))


formula(
    __name__,
    "regression_primal",
    title="Support vector regression",
    caption="The regularisation term, plus C times the ε-insensitive loss of each point.",
    latex=r"\min_{w,\,b}\; \frac{1}{2}\|w\|^2 + C \sum_i \max\left(0,\; |y_i - f(x_i)| - \varepsilon\right)",
)
formula(
    __name__,
    "regression_dual",
    title="The dual of support vector regression",
    caption="Subject to Σc = 0, with every multiplier between 0 and C.",
    latex=r"D = \sum_i (y_i - \varepsilon)\,\alpha_i - \sum_i (y_i + \varepsilon)\,\alpha_i^* "
    r"- \frac{1}{2}\, c^\top K c",
)
formula(
    __name__,
    "regression_errors",
    title="The errors of a regression",
    caption="Each residual r is the target minus the prediction.",
    latex=r"\text{MAE} = \frac{1}{n} \sum_i |r_i|, \qquad \text{RMSE} = \sqrt{\frac{1}{n} \sum_i r_i^2}",
)
formula(
    __name__,
    "coefficient_of_determination",
    title="The coefficient of determination",
    caption="It is 1 for perfect predictions, and 0 for always predicting the mean.",
    latex=r"R^2 = 1 - \frac{\sum_i r_i^2}{\sum_i (y_i - \bar y)^2}",
)
