"""Bayes' rule, counting and smoothing, on the fourteen days of Play Tennis."""

import math
from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table
from lecture_lib.plots import histograms
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.validation import (
    check_count,
    check_share,
)

OVERCAST_DAY = ["Overcast", "Hot", "High", "Strong"]
COUNTS = np.r_[np.linspace(0, 0.1, 4), np.geomspace(0.14, 100, 20)].round(6)


@cache
def tennis_model(alpha: float = 0) -> "ll.CategoricalNB":
    return ll.CategoricalNB(alpha=alpha).fit(*ll.datasets.play_tennis())


@figure(
    title="Bayes' rule as areas",
    caption="Width is the prior and height the likelihood, so area is the joint. "
    "The posterior is a class's fraction of the shaded area.",
    alt="A square split into a column for No and a wider one for Yes. Humid days shade four fifths of the "
    "first and a third of the second. The shaded part of No is the larger of the two.",
    size=(6.2, 4.4),
    sliders={"days_played": range(2, 13)},
)
def bayes_rule_as_areas(fig: Figure, days_played: int = 9) -> str:
    if days_played not in range(1, 14):
        raise ValueError(f"days_played must be a whole number from 1 to 13, but got {days_played!r}.")
    ax, theme = fig.subplots(), colors()
    prior, likelihood = np.array([14 - days_played, days_played]) / 14, tennis_model().likelihoods_[2][:, 0]
    joint = prior * likelihood
    for k, (name, left) in enumerate([("No", 0), ("Yes", prior[0])]):
        shade = theme.tint(theme.classes[k], 0.4)
        ax.bar(left, likelihood[k], prior[k], align="edge", color=shade, edgecolor=theme.ink, gid=name)
        note(ax, f"High\n{joint[k]:.3f}", (left + prior[k] / 2, likelihood[k] / 2))
        note(ax, "Normal", (left + prior[k] / 2, 0.86), color=theme.muted, fontsize="small")
        note(ax, name, (left + prior[k] / 2, 1.05), fontweight="bold")
    ax.plot([0, 1, 1, np.nan, prior[0], prior[0]], [1, 1, 0, np.nan, 0, 1], color=theme.ink, linewidth=1)
    ax.set(xlim=(0, 1.005), ylim=(0, 1.12), xlabel="width: the prior", ylabel="height: the likelihood")
    ax.spines["left"].set_bounds(0, 1)
    ax.set_title(f"P(No | High) = {joint[0]:.3f} / {joint.sum():.3f} = {joint[0] / joint.sum():.2f}")
    return f"The areas are the joints when P(Yes) = {days_played}/14. The shaded days are the humid ones."


@figure(
    title="How well a prior is learned",
    caption="The fraction of Yes among n random examples has the standard deviation √(θ(1 − θ)/n).",
    alt="The probability of each estimate of a prior whose true value is 0.64. With 100 examples "
    "the estimates form a narrow peak, and nearly all lie within 0.1 of the true value.",
    size=(6.8, 3.6),
    sliders={"examples": [5, 14, 25, 50, 100, 200, 400, 1000]},
)
def learning_the_prior(fig: Figure, examples: int = 100, truth: float = 9 / 14) -> str:
    ax, theme = fig.subplots(), colors()
    n, q = check_count("examples", examples), check_share("truth", truth)
    if not 0 < q < 1:
        raise ValueError(f"truth must lie strictly between 0 and 1, but got {truth!r}.")
    counts = np.arange(n + 1)
    # log of (n choose k) · q^k · (1 − q)^(n − k)
    ways = [math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(n + 1)]
    chance = np.exp(ways + counts * math.log(q) + (n - counts) * math.log(1 - q)).round(9)
    is_near = abs(counts / n - q) <= 0.1 + 1e-9
    ax.axvspan(q - 0.1, q + 0.1, color=theme.faint, linewidth=0, label="within 0.1")
    ax.vlines(counts / n, 0, chance, color=theme.negative, linewidth=min(8, 250 / n + 0.2) * theme.scale)
    ax.axvline(q, color=theme.accent, linestyle="--", linewidth=1.2, label=f"true value, {q:.2f}")
    ax.set(
        xlim=(-0.02, 1.02), ylim=(0, 1.08 * chance.max()), xlabel="estimate of P(Yes)", ylabel="probability"
    )
    # Ticks of one width keep the panel still as the slider moves.
    ax.locator_params(axis="y", nbins=3, steps=[1, 2, 5])
    ax.yaxis.set_major_formatter("{x:.3f}")
    ax.set_title(f"With {n} examples, {chance[is_near].sum():.1%} of estimates are within 0.1")
    legend(fig)
    return f"The probability of each estimate from {n} examples, when the true prior is {q:.2f}."


@figure(
    title="The Naive Bayes assumption",
    caption="The class is drawn first, then each feature from the class alone. No arrow joins two features.",
    alt="A diagram. One box, play, has an arrow to each of four boxes: outlook, temperature, humidity and "
    "wind. There are no arrows between those four.",
    size=(7.2, 2.5),
)
def class_generates_features(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    box = {"boxstyle": "round,pad=0.5", "facecolor": theme.faint, "edgecolor": theme.ink}
    note(ax, "play", (1.5, 1), bbox=box | {"facecolor": theme.tint(theme.accent, 0.25)}, fontweight="bold")
    note(ax, "P(c)", (1.8, 1), ha="left")
    for j, (name, index) in enumerate(zip(ll.datasets.play_tennis().X.columns, "₁₂₃₄")):
        arrow(ax, (1.5 + 0.08 * (j - 1.5), 0.85), (j - 0.06 * (j - 1.5), 0.17), color=theme.ink)
        note(ax, name, (j, 0), bbox=box)
        note(ax, f"P(x{index} | c)", (j, -0.28))
    ax.set(xlim=(-0.5, 3.5), ylim=(-0.4, 1.2))
    ax.set_axis_off()


@figure(
    title="Smoothing",
    caption="Pseudo-counts remove a zero, and move a feature's likelihoods towards equal values.",
    alt="Left: bars of each outlook's likelihood under No and Yes. Overcast under No is small but no longer "
    "zero. Right: as the pseudo-count grows, P(No) for an overcast day rises from 0 to 0.46, and then "
    "approaches the prior.",
    size=(8.2, 3.6),
    sliders={"a": [0, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 100]},
)
def tennis_smoothing(fig: Figure, a: float = 1) -> str:
    (left, right), theme, model = fig.subplots(1, 2), colors(), tennis_model(a)
    histograms.grouped_bars(left, model.likelihoods_[0], model.categories_[0], model.classes_)
    left.axhline(1 / 3, color=theme.ink, linestyle=":", linewidth=1.2, label="1/3")
    left.set(ylim=(0, 0.65), xlabel="outlook", ylabel="P(outlook | class)")
    left.set_title(f"P(Overcast | No) = {model.likelihoods_[0][0, 0]:.3f}")

    right.plot(COUNTS, [_posterior_of_no(count) for count in COUNTS], color=theme.ink)
    right.axhline(model.prior_[0], color=theme.muted, linestyle="--", linewidth=1.2, label="prior of No")
    right.plot(a, _posterior_of_no(a), "D", color=theme.accent, clip_on=False, zorder=5)
    right.set_xscale("symlog", linthresh=0.1, linscale=0.4)
    right.minorticks_off()
    right.set_xticks([0, 0.1, 1, 10, 100], ["0", "0.1", "1", "10", "100"])
    right.set(xlim=(0, 100), ylim=(0, 0.65), xlabel="pseudo-count a", ylabel="P(No | overcast day)")
    right.set_title(f"P(No | overcast day) = {_posterior_of_no(a):.3f}")
    legend(fig)
    return f"The likelihoods of the outlook, and the posterior of an overcast day, with a = {a:g}."


@cache
def _posterior_of_no(alpha: float) -> float:
    return round(float(tennis_model(alpha).predict_proba([OVERCAST_DAY])[0, 0]), 6)


@table(title="Play Tennis: the fourteen days", caption="Tennis was played on nine days, and not on five.")
def tennis_days() -> Table:
    X, y = ll.datasets.play_tennis()
    return Table(["day", *X.columns, "play"], [[day, *X.loc[day], y[day]] for day in X.index])


@table(
    title="Play Tennis: the prior and the likelihoods",
    caption="All that Naive Bayes learns from the fourteen days, without smoothing.",
)
def tennis_likelihoods() -> Table:
    model = tennis_model()
    return Table(["", *model.classes_], [*model.prior_table().rows, *model.likelihood_table().rows])


@table(title="A zero count", caption="No overcast day was a No, so without smoothing the joint of No is 0.")
def tennis_zero_count() -> Table:
    product = tennis_model().explain(OVERCAST_DAY).product_table()
    header, *rows = zip(product.header, *product.rows)  # a column for each class fits on a slide
    return Table(header, rows)


formula(
    __name__,
    "bayes_rule",
    title="Bayes' rule",
    caption="The posterior is the likelihood times the prior, divided by the evidence.",
    latex=r"P(c \mid x) = \frac{P(x \mid c)\,P(c)}{P(x)}",
)
formula(
    __name__,
    "naive_bayes_rule",
    title="The Naive Bayes classifier",
    caption="Predict the class whose prior times likelihoods is largest.",
    latex=r"\hat y = \arg\max_c\; P(c) \prod_{j=1}^{p} P(x_j \mid c)",
)
formula(
    __name__,
    "smoothed_likelihood",
    title="A smoothed likelihood",
    caption="Each of a feature's k values gets the pseudo-count a in each class.",
    latex=r"P(x_j = v \mid c) = \frac{n_{cv} + a}{n_c + a\,k}",
)
