"""One-vs-one and one-vs-rest, at one new point."""

from matplotlib.figure import Figure

from lecture_lib.gallery.multiclass.four_groups import (
    NEW_POINT,
    fit_four,
    four_class_plane,
    hyperplane,
    star,
    tint_side,
)
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots import plane
from lecture_lib.plots.labels import legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.plots.wording import minus

COORDINATES = [step / 2 for step in range(1, 24)]


def _signed(score: float) -> str:
    return minus(f"{score:+.2f}")


@figure(
    title="Four classes and a new point",
    caption="An SVM answers a question with two answers. This one has four.",
    alt="Four groups of four points, one in each corner of the plane: class 1 at the upper left, 2 at the "
    "lower right, 3 at the upper right and 4 at the lower left. A star at (4, 7) lies between 1 and 4.",
    size=(5.2, 4.9),
)
def four_classes(fig: Figure) -> None:
    ax = fig.subplots()
    four_class_plane(ax)
    star(ax)
    legend(fig, columns=3)


@figure(
    title="One-vs-one: six pairs",
    caption="Each SVM sees two classes, and votes for the one on whose side the new point falls.",
    alt="Six panels, one for each pair of the four classes, each with its own straight boundary. The star "
    "falls on class 1's side against 2, 3 and 4, on 3's side against 2, and on 4's side against 2 and 3.",
    size=(7.8, 5.8),
)
def six_contests(fig: Figure) -> None:
    panels = fig.subplots(2, 3, sharex=True, sharey=True)
    for ax, ((first, second), model) in zip(panels.flat, fit_four()[0].models_.items()):
        four_class_plane(ax, (first, second), size=0.7)
        w, b = hyperplane(model)
        tint_side(ax, -w, -b, first)
        tint_side(ax, w, b, second)
        plane.line(ax, w, b)
        ax.set_title(f"{first} or {second}?  Vote: {model.predict([NEW_POINT])[0]}")
        ax.label_outer()
    # Only the last panel labels its star, so that the star comes last in the legend.
    for ax in panels.flat:
        star(ax, label="new point" if ax is panels[-1, -1] else "")
    legend(fig)


@figure(
    title="One-vs-rest: four scores",
    caption="Each SVM sets one class against all the others. The highest score wins, even if it is negative.",
    alt="Four panels, each with a line that separates one class from the other three. The star is outside "
    "all four tinted regions, but only just outside that of class 1, whose score of −0.50 is the highest.",
    size=(6.4, 6.2),
)
def four_against_the_rest(fig: Figure) -> None:
    for ax, (label, model) in zip(
        fig.subplots(2, 2, sharex=True, sharey=True).flat, fit_four()[1].models_.items()
    ):
        four_class_plane(ax, size=0.7)
        tint_side(ax, *hyperplane(model), label)
        plane.line(ax, *hyperplane(model))
        star(ax)
        ax.set_title(f"{label} or the rest?  Score {_signed(model.decision_function([NEW_POINT])[0])}")
        ax.label_outer()
    legend(fig)


@figure(
    title="Votes and scores as the point moves",
    caption="Near a class, both schemes agree on it. In the middle the votes tie, and no score is positive.",
    alt="Left: the four classes, with a star at (7, 6) between them. Right: bars show two votes each for "
    "classes 2 and 3 and one each for 1 and 4, and four one-vs-rest scores that are all negative.",
    size=(8.0, 4.6),
    sliders={"across": COORDINATES, "up": COORDINATES},
)
def move_the_new_point(fig: Figure, across: float = 7, up: float = 6) -> str:
    panels, theme = fig.subplot_mosaic("pv;ps", width_ratios=[5, 4]), colors()
    four_class_plane(panels["p"])
    star(panels["p"], (across, up))
    point, (pairs, rests) = [[across, up]], fit_four()
    for ax, name, model, heights in [
        (panels["v"], "One-vs-one", pairs, pairs.votes(point)[0]),
        (panels["s"], "One-vs-rest", rests, rests.decision_function(point)[0]),
    ]:
        ax.vlines(model.classes_, 0, heights.round(6), colors=theme.classes[:4], linewidth=22)
        ax.set(title=f"{name} says {model.predict(point)[0]}", xlim=(0.4, 4.6), xticks=model.classes_)
    panels["v"].set(ylabel="votes", ylim=(0, 3.2), yticks=range(4))
    panels["s"].set(xlabel="class", ylabel="score", ylim=(-20, 13))
    for label, score in zip(rests.classes_, heights):
        # Each number stands on the empty side of the zero line.
        note(panels["s"], _signed(score), (label, -4 if score > 0 else 4), fontsize="small")
    panels["s"].axhline(0, color=theme.muted, linewidth=0.8)
    legend(fig)
    by_votes, by_scores = pairs.predict(point)[0], rests.predict(point)[0]
    return f"At ({across:g}, {up:g}), one-vs-one predicts {by_votes}, and one-vs-rest {by_scores}."


formula(
    __name__,
    "number_of_pairs",
    title="How many SVMs one-vs-one needs",
    caption="One for each pair of the m classes.",
    latex=r"\text{pairs} = \frac{m\,(m - 1)}{2}",
)
formula(
    __name__,
    "one_vs_rest_rule",
    title="The one-vs-rest rule",
    caption="Predict the class whose own SVM gives the highest score.",
    latex=r"\hat y = \operatorname{argmax}_k\, f_k(x)",
)
formula(
    __name__,
    "multiclass_hinge_loss",
    title="The multiclass hinge loss",
    caption="It is 0 when the true class's score exceeds every other score by at least 1.",
    latex=r"\xi_i = \max\left(0,\; 1 + \max_{k \ne y_i} f_k(x_i) - f_{y_i}(x_i)\right)",
)
