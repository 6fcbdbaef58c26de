"""From a probability to a decision."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

import lecture_lib as ll
from lecture_lib.gallery.probabilities.scores import given_or_digits, svm_scores
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.plots.labels import legend
from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, Label


@figure(
    title="Costs set the threshold",
    caption="A false positive costs 1, and a false negative 9. After calibration, t is near the minimum.",
    alt="Mean cost against threshold, when a false negative costs 9. After calibration it is lowest "
    "near the formula's threshold of 0.1. Without calibration it is high there, and lowest near 0.4.",
    size=(6.8, 4.2),
    sliders={"cost_of_a_miss": [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 9, 19]},
)
def threshold_from_costs(
    fig: Figure,
    cost_of_a_miss: float = 9,
    y: Data | None = None,
    score: Data | None = None,
    positive: Label | None = None,
) -> str:
    ax, thresholds, rule = fig.subplots(), np.linspace(0, 1, 201), ll.bayes_threshold(cost_fn=cost_of_a_miss)
    is_positive, scores = given_or_digits(y, score, positive)
    sigmoid = svm_scores("rbf", None, None).sigmoid if y is None else ll.fit_sigmoid(scores, is_positive)
    # Dividing by the cost of the cheaper constant answer keeps every slider value on one scale.
    baseline = min(np.sum(~is_positive), cost_of_a_miss * np.sum(is_positive))
    for label, q in [("Platt scaling", sigmoid(scores)), ("sigmoid(score)", expit(scores))]:
        false_negatives, rejected = (
            np.searchsorted(np.sort(q[rows]), thresholds) for rows in (is_positive, ~is_positive)
        )
        false_positives = np.sum(~is_positive) - rejected
        ax.plot(thresholds, (false_positives + cost_of_a_miss * false_negatives) / baseline, label=label)
    ax.axvline(rule, color=colors().ink, linestyle=":", label="the formula's t")
    ax.set(xlim=(0, 1), ylim=(0, 1.2), xlabel="threshold t", ylabel="cost / cost of the baseline")
    ax.set_title(f"t = 1 / (1 + {cost_of_a_miss:g}) = {rule:.2f}")
    legend(fig)
    return f"The cost at each threshold, if a false positive costs 1 and a false negative {cost_of_a_miss:g}."


formula(
    __name__,
    "cheapest_threshold",
    title="The threshold for given costs",
    caption="Above this probability, the decision “positive” has the lower expected cost.",
    latex=r"t = \frac{c_{FP}}{c_{FP} + c_{FN}}",
)
