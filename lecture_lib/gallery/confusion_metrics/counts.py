"""The four outcomes, and the measures that read a row or a column of them."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.gallery.confusion_metrics.examples import TESTS
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.markup import Table
from lecture_lib.metrics.confusion import ConfusionMatrix
from lecture_lib.plots import cells, curves, ranking
from lecture_lib.plots.confusion import heat_map
from lecture_lib.plots.labels import legend
from lecture_lib.plots.plane import marker_area
from lecture_lib.plots.theme import colors

PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9]


@figure(
    title="Four outcomes",
    caption="Each patient is ill or well, and tests positive or negative. The matrix counts the four cases.",
    alt="A hundred patients: 30 triangles are ill and 70 circles are well. Of the triangles 25 are ringed as "
    "testing positive, and of the circles 2. Beside them, a two-by-two table: TP 25, FN 5, FP 2, TN 68.",
    size=(8.0, 4.0),
)
def four_outcomes(fig: Figure) -> None:
    (patients, counted), test = fig.subplots(1, 2), TESTS["Standard"]
    counts = [int(count) for count in (test.fn, test.tp, test.fp, test.tn)]
    places = ranking.icon_array(patients, np.repeat([True, True, False, False], counts), ("well", "ill"))
    flagged = places[np.repeat([False, True, True, False], counts)]
    ring = {"facecolors": "none", "edgecolors": colors().ink, "linewidths": 1}
    patients.scatter(
        *flagged.T, s=(3 if colors().for_slides else 4.6) * marker_area(20), label="tests positive", **ring
    )
    patients.set_title("100 patients")
    heat_map(counted, test, ["ill", "well"])
    counted.set_title("Their confusion matrix")
    legend(fig)


@figure(
    title="Three tests, one accuracy",
    caption="Each test makes seven errors on the same 100 patients, but not the same kind.",
    alt="Three confusion matrices. Cautious has 7 false negatives and no false positive, Standard has 5 and "
    "2, and Eager has no false negative and 7 false positives. All have an accuracy of 0.93.",
    size=(8.4, 3.1),
)
def three_equal_accuracies(fig: Figure) -> None:
    for ax, (name, test) in zip(fig.subplots(1, 3, sharey=True), TESTS.items()):
        heat_map(ax, test, ["ill", "well"], shade_mistakes=True)
        ax.collections[0].set_clim(0, 7)  # one scale for all three
        ax.set_title(f"{name}: accuracy {test.accuracy:g}")
        ax.label_outer()


@figure(
    title="Rows and columns",
    caption="Each measure divides the darkest cell by the total of the framed row or column.",
    alt="Four small confusion matrices. Sensitivity is TP out of the row of ill patients, and specificity is "
    "TN out of the row of well ones. PPV is TP out of the column predicted ill, and NPV is TN out of the "
    "column predicted well.",
    size=(6.0, 5.6),
)
def rows_and_columns(fig: Figure, matrix: ConfusionMatrix = TESTS["Standard"]) -> str:
    panels = [
        ("sensitivity", 0, "row"),
        ("specificity", 1, "row"),
        ("PPV", 0, "column"),
        ("NPV", 1, "column"),
    ]
    counts = np.array([[matrix.tp, matrix.fn], [matrix.fp, matrix.tn]])
    for ax, (name, corner, along) in zip(fig.subplots(2, 2, gridspec_kw={"hspace": 0.08}).flat, panels):
        heat_map(ax, matrix, ["ill", "well"])
        read = np.indices((2, 2))[0 if along == "row" else 1] == corner
        ax.collections[0].set_array(read * np.where(np.eye(2), 1, 0.25))
        ax.collections[0].set_clim(0, 1)
        cells.outline(ax, read)
        ax.set_title(f"{name} = {counts[corner, corner]:g}/{counts[read].sum():g}")
    return "Each measure divides the darkest cell by the total of the framed row or column."


@figure(
    title="The same test, another population",
    caption="The test stays the same. The rarer the illness, the fewer positive results are right.",
    alt="On the left, 100 people who tested positive, the truly ill among them drawn as triangles. On the "
    "right, as prevalence goes from 0.1% to 90%, PPV climbs from near 0 to 1, and NPV falls from 1.",
    size=(8.4, 4.0),
    sliders={"prevalence": PREVALENCES},
)
def predictive_values(
    fig: Figure, prevalence: float = 0.01, matrix: ConfusionMatrix = TESTS["Standard"]
) -> str:
    (patients, ax), theme = fig.subplots(1, 2, width_ratios=[1, 1.35]), colors()
    here = matrix.at_prevalence(prevalence)
    if not here.tp + here.fp or not here.tn + here.fn:
        raise ValueError("This test gives everyone the same result, so one predictive value is 0/0.")
    ill = round(100 * here.ppv)
    ranking.icon_array(patients, np.arange(100) < ill, ("well", "ill"))
    patients.set_title(f"Of 100 who test positive, {ill} are ill")

    shares = np.r_[np.geomspace(0.001, 0.3, 30), np.linspace(0.35, 0.95, 13)]
    others = [matrix.at_prevalence(share) for share in shares]
    ax.plot(shares, [other.ppv for other in others], color=theme.positive, linestyle="-", label="PPV")
    ax.plot(shares, [other.npv for other in others], color=theme.negative, linestyle="--", label="NPV")
    for value in (here.ppv, here.npv):
        curves.mark_point(ax, prevalence, value)
    ax.set(xscale="log", xlim=(0.0008, 1.1), ylim=curves.VIEW, xlabel="prevalence (logarithmic scale)")
    ax.set_xticks([0.001, 0.01, 0.1, 1], ["0.1%", "1%", "10%", "100%"])
    ax.minorticks_off()
    ax.set(
        ylabel="predictive value", title=f"At {100 * prevalence:g}%: PPV {here.ppv:.3f}, NPV {here.npv:.3f}"
    )
    legend(fig)
    return f"At a prevalence of {100 * prevalence:g}%, about {ill} of 100 people who test positive are ill."


@table(
    title="Three tests of equal accuracy, under other measures",
    caption="Which test is best depends on the measure.",
)
def three_tests_scoreboard(up_to: str = "NPV") -> Table:
    measures = {
        "accuracy": lambda test: test.accuracy,
        "precision": lambda test: test.precision,
        "recall": lambda test: test.recall,
        "F1": lambda test: test.f1,
        "F0.5": lambda test: test.f_beta(0.5),
        "F2": lambda test: test.f_beta(2),
        "specificity": lambda test: test.specificity,
        "NPV": lambda test: test.npv,
    }
    rows = []
    for name, measure in measures.items():
        values = [measure(test) for test in TESTS.values()]
        best = "all equal" if len(set(values)) == 1 else list(TESTS)[int(np.argmax(values))]
        rows.append([name, *(f"{value:.3f}" for value in values), best])
        if name == up_to:
            return Table(["measure", *TESTS, "best"], rows)
    raise ValueError(f"up_to must be one of {', '.join(measures)}, but got {up_to!r}.")


formula(
    __name__,
    "accuracy_from_counts",
    title="Accuracy",
    caption="The fraction of all examples that lie on the diagonal.",
    latex=r"\text{accuracy} = \frac{TP + TN}{TP + FN + FP + TN}",
)
formula(
    __name__,
    "sensitivity_and_specificity",
    title="Sensitivity and specificity",
    caption="The fraction of each actual class that is classified correctly.",
    latex=r"\text{sensitivity} = \frac{TP}{TP + FN}, \qquad \text{specificity} = \frac{TN}{TN + FP}",
)
formula(
    __name__,
    "ppv_from_prevalence",
    title="The positive predictive value",
    caption="What a positive result means depends on the prevalence π.",
    latex=r"\text{PPV} = \frac{\pi \cdot \text{TPR}}{\pi \cdot \text{TPR} + (1 - \pi) \cdot \text{FPR}}",
)
