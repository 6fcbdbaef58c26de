"""Bias and variance under squared error, from polynomials refitted to many noisy samples of a sine."""

import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyfit, polyval

from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Matrix

INPUTS = np.linspace(-1, 1, 15)
TRUTH = np.sin(np.pi * INPUTS)
NOISE = 0.4
DEGREES = range(13)


def _refitted(degree: int) -> Matrix:
    """A column of coefficients for each of the lesson's 2,000 training sets."""
    targets = TRUTH + np.random.default_rng(0).normal(scale=NOISE, size=(2000, len(INPUTS)))
    return polyfit(INPUTS, targets.T, degree).astype(float)


def _squared_bias_and_variance(coefficients: Matrix) -> tuple[float, float]:
    fits = polyval(INPUTS, coefficients)
    return float(np.mean((fits.mean(axis=0) - TRUTH) ** 2)), float(fits.var(axis=0).mean())


@figure(
    title="One method, many training sets",
    caption="Straight lines fitted to different training sets agree with each other, but all miss the curve.",
    alt="A sine curve and twelve fitted straight lines. The lines lie close to their average, which is far "
    "from the curve.",
    size=(6.2, 4.0),
    sliders={"degree": DEGREES},
)
def refitted_polynomials(fig: Figure, degree: int = 1) -> str:
    ax, theme = fig.subplots(), colors()
    coefficients, x = _refitted(degree), np.linspace(-1, 1, 150)
    fits = polyval(x, coefficients).round(6)
    ax.plot(x, fits[:12].T, color=theme.tint(theme.negative, 0.5), lw=0.8 * theme.scale, ls="-", label="fit")
    ax.plot(x, fits.mean(axis=0), color=theme.accent, lw=3 * theme.scale, ls="-", label="average fit")
    ax.plot(x, np.sin(np.pi * x), color=theme.ink, linestyle="--", label="true function")
    ax.set(xlabel="x", ylabel="y", ylim=(-2, 2), xticks=[-1, 0, 1], yticks=[-2, -1, 0, 1, 2])
    squared_bias, variance = _squared_bias_and_variance(coefficients)
    ax.set_title(f"Degree {degree}: bias² {squared_bias:.3f}, variance {variance:.3f}")
    legend(fig)
    return "Bias is the distance of the average fit from the truth, and variance is the spread of the fits."


@figure(
    title="The bias–variance trade-off",
    caption="As the degree rises, the bias falls and the variance grows. The error is smallest at degree 3.",
    alt="Four curves against the degree. Squared bias falls to nearly zero by degree 3, variance rises "
    "steadily, and noise is constant. Their sum, the expected error, falls and then rises.",
    size=(6.2, 3.9),
)
def bias_variance_trade_off(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    squared_bias, variance = np.transpose([_squared_bias_and_variance(_refitted(d)) for d in DEGREES])
    ax.plot(DEGREES, squared_bias, label="bias²")
    ax.plot(DEGREES, variance, label="variance")
    ax.axhline(NOISE**2, color=theme.muted, linestyle=":", label="noise")
    total = squared_bias + variance + NOISE**2
    ax.plot(DEGREES, total, color=theme.ink, linestyle="-", marker="o", label="their sum")
    ax.set(xlabel="degree of the polynomial", ylabel="expected squared error")
    legend(fig)


formula(
    __name__,
    "bias_variance_decomposition",
    title="The bias–variance decomposition",
    caption="The expected squared error at a point is squared bias, plus variance, plus noise.",
    latex=r"\mathrm{E}\big[(y - f)^2\big] = \underbrace{(\bar f - g)^2}_{\text{bias}^2} + "
    r"\underbrace{\mathrm{E}\big[(f - \bar f)^2\big]}_{\text{variance}} + "
    r"\underbrace{\sigma^2}_{\text{noise}}",
)
