"""Lesson 07: the four counts, and the measures made from them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Mask, Matrix

Value(
    __name__,
    "table_the_other_way_round",
    title="Read the axes",
    kind="spot the mistake",
    expected="b",
    hints=[
        "What is on the rows of this table: the truth, or the test's result?",
        "A false negative is a patient who is ill and tests negative. Find that cell by its two labels.",
    ],
    why="This table has the truth on its columns, so FN and FP change places. The 9 are type I errors.",
    working="The upper right cell is in the row *test +* and the column *well*: 9 false positives. The false "
    "negatives are under *ill* and beside *test −*: there are 3. The diagonal stays the same.",
    mistakes=[
        ("a", "(a) holds: 17 patients are ill and test positive."),
        ("c", "(c) holds: the diagonal has 17 + 71 = 88 of the 100, with the truth on rows or columns."),
    ],
)


# NumPy's type stubs take the sum of a mask for a boolean, so they would refuse `int` here.
def confusion_counts(truth: Mask, called: Mask) -> tuple[Any, ...]:
    tp = np.sum(truth & called)
    fn = np.sum(truth & ~called)
    fp = np.sum(~truth & called)
    tn = np.sum(~truth & ~called)
    return tp, fn, fp, tn


def _predictions(rng: np.random.Generator) -> Iterator[tuple[Mask, Mask]]:
    truth = np.array([True, True, True, False, False, False, False])
    yield truth, np.array([True, False, False, True, True, True, False])
    yield truth, np.full(7, False)
    yield truth, np.full(7, True)
    yield truth, ~truth
    for size, positives in [(9, 4), (14, 4), (17, 12)]:
        yield rng.permutation(size) < positives, rng.random(size) < 0.5


def _picked(*order: int) -> Callable[[Mask, Mask], list[int]]:
    return lambda truth, called: [confusion_counts(truth, called)[place] for place in order]


Function(
    __name__,
    "confusion_counts",
    title="Count the four outcomes",
    solution=confusion_counts,
    cases=_predictions,
    hints=[
        "`np.sum` of an array of `True` and `False` counts the `True` ones.",
        "A false negative is actually positive and not predicted positive: `truth & ~called`.",
    ],
    why="Every measure of this lesson is made from these four numbers.",
    working="Each cell joins two questions by `&`: is the example positive, and was it predicted positive?",
    mistakes=[
        (
            _picked(0, 2, 1, 3),
            "FN and FP are swapped. A false *negative* is an example that was *predicted* negative.",
        ),
        (_picked(3, 2, 1, 0), "The order is reversed, as in scikit-learn. Here it is `tp, fn, fp, tn`."),
        (_picked(0, 3, 2, 1), "TN and FN are swapped. The order is `tp, fn, fp, tn`."),
        (
            lambda truth, called: np.array(confusion_counts(truth, called)) / len(truth),
            "These are fractions. Return the counts: `np.sum`, not `np.mean`.",
        ),
        (
            lambda t, c: (t & c, t & ~c, ~t & c, ~t & ~c),
            "These arrays say which examples are in each cell. Count each with `np.sum`.",
        ),
        (
            lambda t, c: (np.sum(t == c), *confusion_counts(t, c)[1:]),
            "`truth == called` also counts the true negatives. For TP, both must be `True`.",
        ),
        (
            lambda t, c: (*confusion_counts(t, c)[:3], np.sum(~(t & c))),
            "`~(truth & called)` is everything except TP. For TN, use `~truth & ~called`.",
        ),
    ],
)

Value(
    __name__,
    "precision_recall_by_hand",
    title="Evaluate a search",
    kind="by hand",
    expected={"precision": Fraction(3, 4), "recall": Fraction(3, 10)},
    hints=[
        "Both have the same numerator: the results that are relevant.",
        "Precision divides by the number returned, and recall by the number that are relevant.",
    ],
    why="The search is fairly exact, but not complete. Neither measure uses the size of the collection.",
    working=r"$TP = 12$, $FP = 16 - 12 = 4$ and $FN = 40 - 12 = 28$. Precision is $12/16$, recall $12/40$.",
    mistakes=[
        (
            {"precision": Fraction(3, 10), "recall": Fraction(3, 4)},
            "Precision and recall are swapped. Precision is a fraction of what was returned.",
        ),
        ({"precision": Fraction(1, 4)}, "That is the fraction of the results that are *not* relevant."),
        ({"precision": Fraction(968, 1000)}, "That is the accuracy. Precision looks only at the 16 results."),
        ({"recall": Fraction(2, 5)}, "Only 12 of the 16 results are relevant, and recall counts only those."),
        ({"recall": Fraction(3, 13)}, "The 40 already include the 12 that were found: $TP + FN = 40$."),
        ({"recall": Fraction(12, 1000)}, "Divide by the relevant documents, not by all 1,000."),
    ],
)

Value(
    __name__,
    "precision_recall_opposed_claim",
    title="Always a trade-off?",
    kind="spot the mistake",
    expected="c",
    hints=[
        "What happens to each measure when the next document returned is a relevant one?",
        "Set the slider to 3, and then to 6.",
    ],
    why="The trade-off is a tendency. From threshold 0.7 to 0.54, recall rises from 0.2 to 0.5 and precision "
    "from 2/3 to 5/6.",
    working="The top 3 hold 2 relevant documents, and the top 6 hold 5. All three new ones are relevant, so "
    "precision goes from $2/3$ to $5/6$ while recall goes from $2/10$ to $5/10$.",
    mistakes=[
        ("a", "(a) holds: TP cannot fall, and the number of relevant documents is fixed."),
        ("b", "(b) holds: with everything returned, nothing relevant is missed."),
    ],
)

Value(
    __name__,
    "f_beta_weight_claim",
    title="What does β weigh?",
    kind="spot the mistake",
    expected="a",
    hints=[
        r"In the formula, which kind of error is multiplied by $\beta^2$?",
        "Which of the two measures does that error lower? So which does a large β favour?",
    ],
    why=r"A large $\beta$ favours *recall*. To give false positives more weight, choose $\beta < 1$.",
    working=r"$\beta^2$ multiplies $FN$, so with $\beta = 2$ a false negative counts as much as four "
    r"false positives. A false positive, such as a blocked real message, lowers precision, and it has the "
    r"larger weight only when $\beta < 1$.",
    mistakes=[
        ("b", r"(b) holds: at $\beta = 1$, $FN$ and $FP$ have the same weight."),
        ("c", r"(c) holds: with $\beta < 1$, precision has more weight than recall."),
    ],
)


def positive_rates(truth: Mask, called: Mask) -> tuple[float, float]:
    tp, fn, fp, tn = confusion_counts(truth, called)
    return fp / (fp + tn), tp / (tp + fn)


def _from_counts(rates: Callable[..., object]) -> Callable[[Mask, Mask], object]:
    return lambda truth, called: rates(*np.array(confusion_counts(truth, called)))


Function(
    __name__,
    "positive_rates",
    title="The two positive rates",
    solution=positive_rates,
    cases=_predictions,
    builds_on=["confusion_counts"],
    hints=[
        "Start with `tp, fn, fp, tn = confusion_counts(truth, called)`.",
        "Each rate stays within one row: FP out of all the negatives, and TP out of all the positives.",
    ],
    why="In lesson 08 this pair is a point, and one such point for each threshold makes a ROC curve.",
    working="Divide $FP$ by all the negatives, $FP + TN$, and $TP$ by all the positives, $TP + FN$.",
    mistakes=[
        (
            _from_counts(lambda tp, fn, fp, tn: (tp / (tp + fn), fp / (fp + tn))),
            "Both rates are right, but FPR comes first.",
        ),
        (
            _from_counts(lambda tp, fn, fp, tn: (tn / (fp + tn), tp / (tp + fn))),
            "The first number is the specificity. FPR is the rest of that row: 1 minus it.",
        ),
        (
            _from_counts(lambda tp, fn, fp, tn: (fp / (fp + tp), tp / (tp + fn))),
            "FPR divides by the actual negatives, $FP + TN$, not by the predicted positives.",
        ),
        (
            _from_counts(lambda tp, fn, fp, tn: (fp / (fp + tn), tp / (tp + fp))),
            "The second number is the precision. TPR divides by the actual positives, $TP + FN$.",
        ),
        (
            _from_counts(lambda tp, fn, fp, tn: np.array([fp, tp]) / (tp + fn + fp + tn)),
            "You divided by all the examples. Each rate divides by its own row.",
        ),
        (
            _from_counts(lambda tp, fn, fp, tn: (fp / (fp + tp), tp / (tp + fp))),
            "You divided both counts by the predicted positives. Divide each by its actual class.",
        ),
        (
            _from_counts(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + fn))),
            "FN and FP are swapped. `confusion_counts` returns `tp, fn, fp, tn`.",
        ),
    ],
)

Value(
    __name__,
    "screening_ppv",
    title="A positive result in a screening",
    kind="predict",
    expected="d",
    hints=[
        "Imagine 10,000 people. How many are ill, and how many well?",
        "About 83% of the ill test positive, and so do about 3% of the well. Which group is larger?",
    ],
    why="There are so many well people that their false positives outnumber the true positives.",
    working=r"Of 10,000 people, 100 are ill and give $100 \cdot 25/30 \approx 83$ positives. The other "
    r"9,900 give $9900 \cdot 2/70 \approx 283$. So $83 / (83 + 283) \approx 0.23$.",
    mistakes=[
        (
            "a",
            "That was the PPV where 30% were ill. PPV changes with the prevalence.",
        ),
        ("b", "That is the sensitivity: P(positive result | ill), not P(ill | positive result)."),
        ("c", "It does fall, but further. Count the false positives among 9,900 well people."),
    ],
)

Value(
    __name__,
    "read_sorted_matrix",
    title="Read scikit-learn's matrix",
    kind="by hand",
    expected={"precision": Fraction(3, 5), "recall": Fraction(3, 4), "specificity": Fraction(7, 8)},
    hints=[
        "scikit-learn sorts the labels. Which comes first in the alphabet, `ill` or `well`?",
        "The first row holds the patients who are ill, and the first column those who are predicted ill.",
    ],
    why="The order depends on the names of the labels. Pass `labels=[...]` to choose it yourself.",
    working="`ill` sorts before `well`, so here the positive class comes first: $TP = 18$, $FN = 6$, "
    "$FP = 12$ and $TN = 84$. Precision is $18/30$, recall is $18/24$ and specificity is $84/96$.",
    mistakes=[
        ({"precision": Fraction(84, 90)}, "That is the precision of `well`. Here `ill` is sorted first."),
        ({"recall": Fraction(84, 96)}, "That is the recall of `well`. The first row holds the ill patients."),
        (
            {"precision": Fraction(3, 4)},
            "The truth is on the rows, so precision divides by a column's total.",
        ),
        ({"recall": Fraction(3, 5)}, "Recall divides by all the ill patients, who fill the first row."),
        ({"specificity": Fraction(84, 90)}, "That is the NPV. Specificity divides by all the well patients."),
        ({"specificity": Fraction(1, 8)}, "That is the false positive rate. Specificity is 1 minus it."),
    ],
)


def normalise_rows(matrix: Matrix) -> Matrix:
    return matrix / matrix.sum(axis=1, keepdims=True)


def _matrices(rng: np.random.Generator) -> Iterator[tuple[Indices]]:
    yield (np.array([[3, 1], [4, 6]]),)
    yield (np.array([[5, 0, 2], [9, 0, 1], [1, 3, 20]]),)
    yield (rng.integers(1, 30, (4, 4)),)


Function(
    __name__,
    "normalise_rows",
    title="Draw a normalised matrix",
    solution=normalise_rows,
    cases=_matrices,
    hints=[
        "`matrix.sum(axis=1)` gives the total of each row.",
        "Add `keepdims=True`. The totals then form a column, and each row is divided by its own total.",
    ],
    why="Each row now sums to 1, and the diagonal holds the recalls. Small classes are now easy to see.",
    working="Sum along each row, keep the sums as a column, and divide the matrix by that column.",
    mistakes=[
        (
            lambda matrix: matrix / matrix.sum(axis=1),
            "This divides each *column* by a row's total. Add `keepdims=True` to the sum.",
        ),
        (
            lambda matrix: matrix / matrix.sum(axis=0),
            "Your columns sum to 1, which puts the precisions on the diagonal. Sum with `axis=1`.",
        ),
        (
            lambda matrix: matrix / matrix.sum(),
            "You divided by all the examples. Each row needs its own total.",
        ),
        (
            lambda matrix: normalise_rows(matrix).astype(int),
            "An array of integers cannot hold fractions. Divide into a new array of floats.",
        ),
    ],
)
