"""Problems on confusion measures and the ROC curve."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from lecture_lib.markup import Table
from lecture_lib.publish.worksheets.arithmetic import ratio, small, total
from lecture_lib.publish.worksheets.diagrams import roc_space
from lecture_lib.publish.worksheets.problem import Answer, Part, Problem

# The classifier, what it looks at, and the positive and negative class.
STORIES = [
    ("A screening test", "patients", "ill", "healthy"),
    ("A camera on a production line", "parts", "faulty", "sound"),
    ("A bank's filter", "payments", "fraudulent", "honest"),
]


def confusion(rng: Random) -> Problem:
    """From a story to the matrix and its measures, then the same classifier on a rarer class."""
    subject, things, positive, negative = rng.choice(STORIES)
    tp, fn, fp, tn, rare, common = _counts(rng)
    n = tp + fn + fp + tn
    precision, recall, specificity = Fraction(tp, tp + fp), Fraction(tp, tp + fn), Fraction(tn, tn + fp)
    accuracy, f1 = Fraction(tp + tn, n), 2 * precision * recall / (precision + recall)
    hits, alarms = int(recall * rare), int((1 - specificity) * common)
    matrix = Table(
        ["", f"predicted {positive}", f"predicted {negative}", "total"],
        [
            [f"truly {positive}", *map(Answer, (f"TP = {tp}", f"FN = {fn}", tp + fn))],
            [f"truly {negative}", *map(Answer, (f"FP = {fp}", f"TN = {tn}", fp + tn))],
            ["total", *map(Answer, (tp + fp, fn + tn, n))],
        ],
    )
    verdict = "higher" if tn + fp > tp + tn else "lower" if tn + fp < tp + tn else "the same"
    parts = [
        Part(
            "Fill in the confusion matrix, and mark its cells TP, FN, FP and TN.",
            [
                f"FN = {tp + fn} - {tp} = {fn}; FP = {tp + fp} - {tp} = {fp}; "
                f"TN = {n} - {tp + fn} - {fp} = {tn}."
            ],
            room=1,
            table=matrix,
        ),
        Part(
            f"Work out the accuracy, and that of calling all {things} {negative}. "
            "What does the comparison hide?",
            [
                f"Accuracy = (TP + TN) ÷ n = {ratio(tp + tn, n)}.",
                f"Always saying “{negative}” scores {ratio(tn + fp, n)}, which is {verdict}. The comparison "
                f"hides that this rule finds none of the {positive} {things}; the classifier finds {tp}.",
            ],
            room=3,
        ),
        Part(
            "Work out precision, recall (sensitivity) and specificity. Say in words what each is a share of.",
            [
                f"Precision = TP ÷ (TP + FP) = {ratio(tp, tp + fp)}, of the flagged {things}.",
                f"Recall = TP ÷ (TP + FN) = {ratio(tp, tp + fn)}, of the {positive} {things}.",
                f"Specificity = TN ÷ (TN + FP) = {ratio(tn, tn + fp)}, of the {negative} {things}.",
            ],
            room=5,
        ),
        Part(
            "Work out F1.",
            [
                f"F1 = 2 × precision × recall ÷ (precision + recall) = 2 × {precision} × {recall} ÷ "
                f"({precision} + {recall}) = {f1}.",
                f"Or from the counts: 2TP ÷ (2TP + FP + FN) = {ratio(2 * tp, 2 * tp + fp + fn)}.",
            ],
            room=3,
        ),
        Part(
            f"Elsewhere, only {rare} of {rare + common} {things} are {positive}. "
            "Recall and specificity stay as they are. What precision do you expect there, and why?",
            [
                f"TP = {recall} × {rare} = {hits}, and FP = (1 - {specificity}) × {common} = {alarms}.",
                f"Precision = {ratio(hits, hits + alarms)}, down from {precision}: there are more {negative} "
                f"{things} for each {positive} one, so more of the alarms are false.",
            ],
            room=5,
        ),
    ]
    story = (
        f"{subject} is tried on {n} {things}, "
        f"of which {tp + fn} are {positive} and the others {negative}. It "
        f"flags {tp + fp} as {positive}, and {tp} of those truly are. The positive class is “{positive}”."
    )
    measures = {"accuracy": accuracy, "precision": precision, "recall": recall, "specificity": specificity}
    facts = {
        "counts": {"tp": tp, "fn": fn, "fp": fp, "tn": tn},
        "measures": measures | {"f1": f1},
        "elsewhere": {"tp": hits, "fn": rare - hits, "fp": alarms, "tn": common - alarms},
    }
    return Problem("Confusion measures", story, [], parts, facts)


def _counts(rng: Random) -> tuple[int, int, int, int, int, int]:
    """TP, FN, FP and TN, then the sizes of the two classes where the positive one is rarer."""
    while True:
        n = rng.randrange(40, 201, 5)
        positives = rng.randint(6, n // 3)
        tp, fp = rng.randint(positives // 2 + 1, positives - 1), rng.randint(1, (n - positives) // 4)
        recall, fpr = Fraction(tp, positives), Fraction(fp, n - positives)
        measures = [recall, fpr, Fraction(tp, tp + fp), Fraction(2 * tp, tp + fp + positives)]
        rare, common = positives, (n - positives) * rng.randint(3, 10)
        later = tp / (tp + fpr * common)
        if tp + fp != positives and small([*measures, later, Fraction(n - positives + tp - fp, n)], 25):
            return tp, positives - tp, fp, n - positives - fp, rare, common


def roc(rng: Random) -> Problem:
    """The curve one threshold at a time, and its area in two ways. One pair is tied."""
    positives, negatives = _scores(rng)
    P, N = len(positives), len(negatives)
    thresholds = sorted({*positives, *negatives}, reverse=True)
    counts = [(sum(s >= t for s in negatives), sum(s >= t for s in positives)) for t in thresholds]
    curve = [(Fraction(fp, N), Fraction(tp, P)) for fp, tp in [(0, 0), *counts]]
    strips = [P * (low + high) / 2 for (left, low), (right, high) in pairwise(curve) if right > left]
    wins = [sum(p > n for n in negatives) for p in positives]
    auc, (tie,) = Fraction(sum(strips), P * N), set(positives) & set(negatives)
    allowed = rng.choice((1, 2))
    # The most true positives within the allowance, and among those the fewest false ones.
    within = [(tp, -fp, t) for t, (fp, tp) in zip(thresholds, counts) if fp <= allowed]
    found, _, chosen = max(within)
    rows = [
        [t, " ".join("+" * (t in positives) + "−" * (t in negatives)), *map(Answer, (tp, fp))]
        for t, (fp, tp) in zip(thresholds, counts)
    ]
    parts = [
        Part(
            "Take each score as the threshold in turn. Fill in TP and FP, "
            f"and draw the ROC curve from (0, 0). What happens at {tie}?",
            [
                f"Each positive moves the curve up by 1/{P}, and each negative moves it right by 1/{N}. "
                f"At {tie} one of each crosses the threshold together, so that step is a diagonal."
            ],
        ),
        Part(
            "Find the AUC as an area, by counting the grid's cells.",
            [
                f"Column by column, the cells under the curve are {total(strips)} = {sum(strips)}.",
                f"The grid has {P} × {N} = {P * N} cells, so AUC = {sum(strips)} ÷ {P * N} = {auc}.",
            ],
            room=4,
        ),
        Part(
            "Find the AUC again, from the pairs of one positive and one negative. What does it say in words?",
            [
                f"From the top, the positives outrank {total(wins)} = {sum(wins)} negatives. "
                "The tie counts half.",
                f"AUC = ({sum(wins)} + 1/2) ÷ {P * N} = {(sum(wins) + Fraction(1, 2)) / (P * N)}: "
                "the chance that a random positive outranks a random negative, plus half that of a tie.",
            ],
            room=5,
        ),
        Part(
            f"The false positive rate may be {allowed}/{N} at most. "
            "Which threshold finds the most positives, with no needless false alarm? What is its recall?",
            [
                f"Among the rows with FP ≤ {allowed}, TP first reaches its largest value, {found}, "
                f"at threshold {chosen}. The recall is {ratio(found, P)}."
            ],
            room=3,
        ),
    ]
    story = (
        f"A classifier has scored {P} positive (+) and {N} negative (−) cases. Two of them share a score. "
        "It predicts positive when score ≥ threshold."
    )
    exhibits = (roc_space(curve, N, P), Table(["score", "truth", "TP", "FP"], rows))
    facts = {"positives": positives, "negatives": negatives, "curve": curve, "auc": auc}
    return Problem("A ROC curve", story, exhibits, parts, facts | {"allowed": allowed, "chosen": chosen})


def _scores(rng: Random) -> tuple[list[float], list[float]]:
    """Falling scores for each class, from a classifier that is fair but not perfect."""
    while True:
        P, N = rng.choice([(4, 4), (4, 5), (5, 4), (5, 5), (4, 6), (6, 4)])
        scores = [twentieths / 20 for twentieths in rng.sample(range(1, 20), P + N - 1)]
        positives, negatives = sorted(scores[:P], reverse=True), sorted(scores[P - 1 :], reverse=True)
        wins = sum(p > n for p in positives for n in negatives)
        if 0.6 <= wins / (P * N) <= 0.85 and positives[0] > negatives[1]:
            return positives, negatives
