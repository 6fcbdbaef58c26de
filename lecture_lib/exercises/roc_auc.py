"""Lesson 08: points in ROC space, the curve, and its area."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.confusion_metrics import positive_rates
from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Labels, Mask, Matrix, Vector

if TYPE_CHECKING:
    from sklearn.naive_bayes import GaussianNB

Value(
    __name__,
    "place_in_roc_space",
    title="Place a classifier",
    kind="by hand",
    expected={"point": [Fraction(3, 5), Fraction(1, 4)], "reversed_point": [Fraction(2, 5), Fraction(3, 4)]},
    hints=[
        "There are $10 + 30$ positives and $36 + 24$ negatives.",
        "After reversing, the 30 false negatives are true positives. What are the 24 true negatives?",
    ],
    why="It lies below the diagonal, so the classifier that reverses its predictions lies above it.",
    working=r"FPR $= 36/60$ and TPR $= 10/40$. Reversed, FPR $= 24/60$ and TPR $= 30/40$: one minus each.",
    mistakes=[
        ({"point": [0.25, 0.6]}, "The false positive rate is on the horizontal axis, so it comes first."),
        ({"point": [0.36, 0.1]}, "Divide each count by its own row: 60 negatives, and 40 positives."),
        ({"point": [0.4, 0.25]}, "The first number is the specificity. FPR is 1 minus that."),
        ({"point": [36 / 46, 10 / 46]}, "You divided by the 46 predicted positives. Divide by each row."),
        (
            {"reversed_point": [0.25, 0.6]},
            "Reversing does not swap the two rates. Count TP and FP again.",
        ),
    ],
)


def roc_points(truth: Mask, score: Vector) -> Matrix:
    thresholds = [np.inf, *np.unique(score)[::-1]]
    return np.array([positive_rates(truth, score >= t) for t in thresholds])


def _scored(rng: np.random.Generator) -> Iterator[tuple[Mask, Vector]]:
    yield np.array([True, False, True, False]), np.array([0.9, 0.7, 0.6, 0.1])
    yield np.array([False, True, True, False, False]), np.array([-2.0, 1.5, 4.0, 1.5, 0.0])
    yield np.array([True, False, False]), np.array([3.0, 3.0, 3.0])
    yield np.array([True, True, False]), np.array([1.0, 2.0, 3.0])
    yield np.array([False, True, False, True, True]), np.array([-0.5, -0.5001, -9.0, -0.5, -9.0])
    for size in (8, 12):
        yield rng.permutation(size) < 5, rng.integers(-3, 4, size) / 2


def _at(truth: Mask, score: Vector, thresholds: Iterable[float]) -> Matrix:
    return np.array([positive_rates(truth, score >= t) for t in thresholds])


def _one_at_a_time(truth: Mask, score: Vector) -> Matrix:
    return roc_points(truth[np.argsort(-score, kind="stable")], -np.arange(float(len(score))))


Function(
    __name__,
    "roc_points",
    title="Your own ROC curve",
    solution=roc_points,
    cases=_scored,
    builds_on=["confusion_counts", "positive_rates"],
    hints=[
        "`np.unique(score)` gives each score once, from low to high, and `[::-1]` reverses that.",
        "Put `np.inf` before those thresholds, and collect `positive_rates(truth, score >= t)` for each.",
    ],
    why="Tied examples cross the threshold together, so the order of the rows cannot change your curve.",
    working="Each distinct score is a threshold, and infinity gives the start at (0, 0). At each "
    "threshold the scores become predictions, whose rates are one point.",
    mistakes=[
        (
            lambda truth, score: roc_points(truth, score)[1:],
            "The start at (0, 0) is missing. Begin with a threshold above every score, such as `np.inf`.",
        ),
        (
            lambda truth, score: roc_points(truth, score)[[0, *range(len(set(score)))]],
            "The curve never reaches (1, 1). An example is positive when `score >= t`, not `score > t`.",
        ),
        (
            lambda truth, score: roc_points(truth, score)[::-1],
            "These are the right points, backwards. Go from the highest threshold down.",
        ),
        (
            lambda truth, score: _at(truth, score, [np.inf, *np.unique(score)]),
            "`np.unique` sorts from low to high. Reverse it with `[::-1]`.",
        ),
        (
            lambda truth, score: _at(truth, score, [np.inf, *np.sort(score)[::-1]]),
            "Tied scores repeat a point. Use each distinct score once.",
        ),
        (_one_at_a_time, "This takes tied examples one at a time. They must cross the threshold together."),
        (lambda truth, score: roc_points(truth, score)[:, ::-1], "In each point, FPR comes first."),
        (
            lambda truth, score: roc_points(truth, score).T,
            "These are all the FPRs and then all the TPRs. Return one pair `(fpr, tpr)` for each threshold.",
        ),
        (
            lambda truth, score: _at(truth, score, [1, *np.unique(score)[::-1]]),
            "A score can be 1 or more. Start from the threshold `np.inf`.",
        ),
        (
            lambda truth, score: _at(truth, score, [np.inf, *dict.fromkeys(score)]),
            "The rows may be in any order. Sort the thresholds, from the highest down.",
        ),
    ],
)


def area_under_roc(truth: Mask, score: Vector) -> float:
    fpr, tpr = np.array(roc_points(truth, score)).T
    widths = fpr[1:] - fpr[:-1]
    heights = (tpr[:-1] + tpr[1:]) / 2
    return float(np.sum(widths * heights))


def _from_curve(area: Callable[[Vector, Vector], object]) -> Callable[[Mask, Vector], object]:
    return lambda truth, score: area(*roc_points(truth, score).T)


Function(
    __name__,
    "area_under_roc",
    title="Your own AUC",
    solution=area_under_roc,
    cases=_scored,
    builds_on=["confusion_counts", "positive_rates", "roc_points"],
    hints=[
        "`fpr, tpr = np.array(roc_points(truth, score)).T` splits the points into two arrays.",
        "`fpr[1:] - fpr[:-1]` gives every width, and `tpr[:-1]` and `tpr[1:]` the left and right heights.",
    ],
    why="You have now built the AUC in four steps: the counts, the rates, the curve and its area.",
    working="Under each piece of the curve is a trapezoid. Multiply its width by its mean height, and sum.",
    mistakes=[
        (
            _from_curve(lambda fpr, tpr: np.diff(fpr) @ tpr[1:]),
            "You used only the right-hand height, which overstates a sloping piece. Average the two heights.",
        ),
        (
            _from_curve(lambda fpr, tpr: np.diff(fpr) @ tpr[:-1]),
            "You used only the left-hand height, which understates a sloping piece. Average the two heights.",
        ),
        (
            lambda truth, score: 2 * area_under_roc(truth, score),
            "This is twice the area. Halve the sum of the two heights.",
        ),
        (
            lambda truth, score: 1 - area_under_roc(truth, score),
            "This is the area *above* the curve. Widths come from FPR, and heights from TPR.",
        ),
        (
            lambda truth, score: -area_under_roc(truth, score),
            "The widths are negative. Subtract each FPR from the next one.",
        ),
        (
            _from_curve(lambda fpr, tpr: tpr.mean()),
            "The pieces differ in width, so the plain mean of the heights is not the area.",
        ),
        (
            lambda truth, score: area_under_roc(truth, score) - 0.5,
            "This is 0.5 too small. Start the loop at `k = 1`: at `k = 0`, point `k - 1` is the last point.",
        ),
        (
            _from_curve(lambda fpr, tpr: np.trapezoid(tpr[:-1], fpr[:-1])),
            "The last trapezoid, which ends at (1, 1), is missing.",
        ),
        (
            _from_curve(lambda fpr, tpr: np.trapezoid(tpr[1:], fpr[1:])),
            "The first trapezoid, which starts at (0, 0), is missing.",
        ),
    ],
)

Value(
    __name__,
    "auc_by_counting_pairs",
    title="Count the pairs",
    kind="by hand",
    expected=Fraction(17, 24),
    hints=[
        r"There are $3 \times 4$ pairs. For each positive, count the negatives below it.",
        "The positive at 5 ties with one negative. That pair counts half.",
    ],
    why="Of the twelve pairs, eight are in the right order and one is tied.",
    working=r"The 9 is above all 4 negatives. The 5 is above 2 and ties with 1. The 4 is above 2. "
    r"So the AUC is $(4 + 2.5 + 2)/12 = 17/24$.",
    mistakes=[
        (Fraction(2, 3), "You counted the tie as wrongly ordered. It counts half."),
        (Fraction(3, 4), "You counted the tie as rightly ordered. It counts half."),
        (Fraction(8, 11), "The tied pair stays among the 12, and counts half."),
        (Fraction(7, 24), "That is the fraction of pairs in which the *negative* is higher."),
        (Fraction(17, 2), "That is the number of pairs in the right order. Divide by all the pairs."),
        (Fraction(17, 42), "Count only the pairs of one positive and one negative: there are 12, not 21."),
    ],
)

Value(
    __name__,
    "auc_probability_claim",
    title="What the AUC is",
    kind="spot the mistake",
    expected="b",
    hints=[
        "Try each sentence on a model that gives every example the same score.",
        "For that model, how often does a positive score strictly higher? And what is its curve?",
    ],
    why="Sentence (b) leaves out half the probability of a tie. With a constant score no positive is "
    "ever higher, yet the AUC is 0.5.",
    working="A constant score has one threshold, so its curve is the diagonal, with area 0.5. But "
    r"$P(s_+ > s_-) = 0$. The missing part is $\frac{1}{2} P(s_+ = s_-)$, so (b) holds only without ties.",
    mistakes=[
        ("a", "(a) holds: the curve goes straight from (0, 0) to (1, 1), and halves the square."),
        ("c", "(c) holds: doubling changes no example's place in the ranking, so the curve stays."),
    ],
)

Value(
    __name__,
    "copy_the_negatives",
    title="Ten times the negatives",
    kind="predict",
    expected="c",
    hints=[
        "At any threshold, TP and FN stay as they were, while FP and TN are multiplied by ten.",
        "Put those counts into TPR, FPR and precision. Where does the ten cancel?",
    ],
    why="TPR and FPR each stay within a row, so the ten cancels. Precision adds FP to TP, so it falls.",
    working=r"FPR becomes $10\,FP / (10\,FP + 10\,TN)$, the same as before, and TPR has no negatives in it. "
    r"Precision becomes $TP / (TP + 10\,FP)$, which is smaller wherever there is a false positive.",
    mistakes=[
        ("a", "Every false positive now counts ten times. Which measure compares FP with TP?"),
        ("b", "Both FP and the number of negatives are ten times larger. What happens to FPR?"),
        ("d", "The opposite happens. Which of the two curves is made of rates within a row?"),
    ],
)


def model_curve(model: "GaussianNB", X: Matrix, y: Labels, positive: str) -> tuple[Vector, Vector]:
    from sklearn.metrics import roc_curve

    column = list(model.classes_).index(positive)
    fpr, tpr, _ = roc_curve(y == positive, model.predict_proba(X)[:, column])
    return fpr, tpr


def _fitted_models(rng: np.random.Generator) -> Iterator[tuple["GaussianNB", Matrix, Labels, str]]:
    from sklearn.naive_bayes import GaussianNB

    X, y = np.array([[0.0], [1], [2], [3], [5], [6]]), np.array(["no", "no", "yes", "no", "yes", "yes"])
    yield GaussianNB().fit(X, y), X, y, "yes"
    for positive in ("ill", "well"):
        y = np.where(rng.permutation(13) < 5, "ill", "well")
        X = (rng.normal(size=(13, 2)) + 0.5 * (y == "ill")[:, None]).round(2)
        yield GaussianNB().fit(X, y), X, y, positive


def _with_scores(
    scores: Callable[["GaussianNB", Matrix, str], Vector],
) -> Callable[..., tuple[Vector, Vector]]:
    def curve(model: "GaussianNB", X: Matrix, y: Labels, positive: str) -> tuple[Vector, Vector]:
        from sklearn.metrics import roc_curve

        return roc_curve(y == positive, scores(model, X, positive))[:2]

    return curve


Function(
    __name__,
    "model_curve",
    title="Draw a second ROC curve",
    needs="scikit-learn",
    solution=model_curve,
    cases=_fitted_models,
    hints=[
        "`list(model.classes_).index(positive)` is the column of `predict_proba` that you need.",
        "Pass `y == positive` and that column to `roc_curve`. It returns three arrays: keep the first two.",
    ],
    why="The scores and the true labels must agree about which class is positive. Now draw the curve.",
    working="Find the positive class in `classes_`, and take that column of probabilities as the scores. "
    "`y == positive` turns the words into `True` and `False`.",
    mistakes=[
        (
            _with_scores(lambda model, X, positive: model.predict(X) == positive),
            "You used the labels from `predict`, which give only one threshold. Use `predict_proba`.",
        ),
        (
            _with_scores(lambda model, X, positive: model.predict_proba(X)[:, 1]),
            "Column 1 is not always the positive class. Look up `positive` in `model.classes_`.",
        ),
        (
            _with_scores(lambda model, X, positive: model.predict_proba(X)[:, 0]),
            "Column 0 belongs to the class that is sorted first, which need not be the positive one.",
        ),
        (lambda *given: model_curve(*given)[::-1], "Both arrays are right, but `fpr` comes first."),
    ],
)
