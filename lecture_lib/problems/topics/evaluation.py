"""Problems on confusion measures and the ROC curve."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import has_small_denominators, ratio, total
from lecture_lib.problems.diagrams import roc_space
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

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
            [f"truly {positive}", *map(Blank, (f"TP = {tp}", f"FN = {fn}", tp + fn))],
            [f"truly {negative}", *map(Blank, (f"FP = {fp}", f"TN = {tn}", fp + tn))],
            ["total", *map(Blank, (tp + fp, fn + tn, n))],
        ],
    )
    rates = {"precision": precision, "recall": recall, "specificity": specificity}
    verdict = "higher" if tn + fp > tp + tn else "lower" if tn + fp < tp + tn else "the same"
    parts = [
        Part(
            "Complete the confusion matrix.",
            [Answer("fn", "FN", fn), Answer("fp", "FP", fp), Answer("tn", "TN", tn)],
            [
                f"TP = {tp}; FN = {tp + fn} - {tp} = {fn}; FP = {tp + fp} - {tp} = {fp}; "
                f"TN = {n} - {tp + fn} - {fp} = {tn}."
            ],
            lines=0,
            table=matrix,
        ),
        Part(
            "Compute the accuracy.",
            [Answer("accuracy", "accuracy", accuracy)],
            [
                f"Accuracy = (TP + TN) ÷ n = {ratio(tp + tn, n)}.",
                f"Always predicting “{negative}” has accuracy {ratio(tn + fp, n)}, which is {verdict}. "
                f"Accuracy "
                f"hides that this rule finds none of the {positive} {things}, "
                f"while the classifier finds {tp}.",
            ],
            f"Compare it with always predicting “{negative}”. What does accuracy hide?",
            lines=3,
        ),
        Part(
            "Compute the precision, the recall (sensitivity) and the specificity.",
            [Answer(name, name, value) for name, value in rates.items()],
            [
                f"Precision = TP ÷ (TP + FP) = {ratio(tp, tp + fp)}, a proportion of the flagged {things}.",
                f"Recall = TP ÷ (TP + FN) = {ratio(tp, tp + fn)}, a proportion of the {positive} {things}.",
                f"Specificity = TN ÷ (TN + FP) = {ratio(tn, tn + fp)}, "
                f"a proportion of the {negative} {things}.",
            ],
            f"Of which {things} is each a proportion?",
            lines=4,
        ),
        Part(
            "Compute F1.",
            [Answer("f1", "F1", f1)],
            [
                f"F1 = 2 × precision × recall ÷ (precision + recall) = 2 × {precision} × {recall} ÷ "
                f"({precision} + {recall}) = {f1}.",
                f"Or from the counts: 2TP ÷ (2TP + FP + FN) = {ratio(2 * tp, 2 * tp + fp + fn)}.",
            ],
            lines=3,
        ),
        Part(
            f"In another population, only {rare} of {rare + common} {things} are {positive}. "
            "Recall and specificity stay the same. What precision do you expect there?",
            [Answer("new_precision", "precision there", Fraction(hits, hits + alarms))],
            [
                f"TP = {recall} × {rare} = {hits}, and FP = (1 - {specificity}) × {common} = {alarms}.",
                f"Precision = {ratio(hits, hits + alarms)}, down from {precision}. There are more {negative} "
                f"{things} for each {positive} one, so more of the positive predictions are false.",
            ],
            "Why does it change?",
            lines=4,
        ),
    ]
    story = (
        f"{subject} is tested on {n} {things}, "
        f"of which {tp + fn} are {positive} and the others {negative}. It "
        f"flags {tp + fp} as {positive}, and {tp} of those really are. The positive class is “{positive}”."
    )
    facts = {"counts": {"tp": tp, "fn": fn, "fp": fp, "tn": tn}, "prevalence": Fraction(rare, rare + common)}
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
        if tp + fp != positives and has_small_denominators(
            [*measures, later, Fraction(n - positives + tp - fp, n)], 25
        ):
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
    fpr, tpr = curve[thresholds.index(tie) + 1]
    allowed = rng.choice((1, 2))
    # The most true positives within the allowance, and among those the fewest false ones.
    within = [(tp, -fp, t) for t, (fp, tp) in zip(thresholds, counts) if fp <= allowed]
    found, _, chosen = max(within)
    rows = [
        [t, " ".join("+" * (t in positives) + "−" * (t in negatives)), *map(Blank, (tp, fp))]
        for t, (fp, tp) in zip(thresholds, counts)
    ]
    parts = [
        Part(
            "Take each score as the threshold in turn, and count TP and FP. "
            f"Give the true and false positive rates at the threshold {tie}.",
            [Answer("tpr", "true positive rate", tpr), Answer("fpr", "false positive rate", fpr)],
            [
                f"Each positive moves the curve up by 1/{P}, and each negative moves it right by 1/{N}. "
                f"At {tie}, one of each reaches the threshold together, so that step is diagonal.",
                f"There the true positive rate is TP ÷ {P} = {tpr}, and the false positive rate is "
                f"FP ÷ {N} = {fpr}.",
            ],
            "Draw the ROC curve, starting at (0, 0).",
            lines=1,
        ),
        Part(
            "Find the area under the ROC curve (AUC).",
            [Answer("auc", "AUC", auc)],
            [
                f"Column by column, the grid's cells under the curve are {total(strips)} = {sum(strips)}.",
                f"The grid has {P} × {N} = {P * N} cells, so AUC = {sum(strips)} ÷ {P * N} = {auc}.",
            ],
            lines=3,
        ),
        Part(
            "Consider all pairs of one positive and one negative. In how many does the positive have "
            "a strictly higher score?",
            [Answer("pairs", "pairs", sum(wins))],
            [
                f"From the top, the positives score higher than {total(wins)} = {sum(wins)} negatives.",
                f"The tie counts as half a pair, so AUC = ({sum(wins)} + 1/2) ÷ {P * N} = {auc}. It is the "
                "probability that a random positive scores higher than a random negative, "
                "with ties counting half.",
            ],
            "Use this to find the AUC again. What does the AUC mean in words?",
            lines=4,
        ),
        Part(
            f"The false positive rate may be at most {allowed}/{N}. "
            f"What is the highest recall that is possible, "
            "and what is the highest threshold in the table that reaches it?",
            [Answer("recall", "recall", Fraction(found, P)), Answer("threshold", "threshold", chosen)],
            [
                f"Among the rows with FP ≤ {allowed}, TP first reaches its largest value, {found}, "
                f"at the threshold {chosen}. The recall is {ratio(found, P)}."
            ],
        ),
    ]
    story = (
        f"A classifier has scored {P} positive (+) and {N} negative (−) cases. Two of them share a score. "
        "It predicts positive when score ≥ threshold."
    )
    exhibits = (roc_space(curve, N, P), Table(["score", "true class", "TP", "FP"], rows))
    facts = {"positives": positives, "negatives": negatives, "allowed": allowed, "tie": tie}
    return Problem("A ROC curve", story, exhibits, parts, facts)


def _scores(rng: Random) -> tuple[list[float], list[float]]:
    """Each class's scores in decreasing order, from a classifier that is good but not perfect."""
    while True:
        P, N = rng.choice([(4, 4), (4, 5), (5, 4), (5, 5), (4, 6), (6, 4)])
        scores = [twentieths / 20 for twentieths in rng.sample(range(1, 20), P + N - 1)]
        positives, negatives = sorted(scores[:P], reverse=True), sorted(scores[P - 1 :], reverse=True)
        wins = sum(p > n for p in positives for n in negatives)
        if 0.6 <= wins / (P * N) <= 0.85 and positives[0] > negatives[1]:
            return positives, negatives
