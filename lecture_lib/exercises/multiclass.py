"""Lesson 05: votes, scores, ties, and a confusion matrix of many classes."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Labels, Matrix, Vector

Value(
    __name__,
    "alphabet_models",
    title="A model for every pair",
    kind="by hand",
    expected={"models": 325, "rows_in_each": 200, "most_votes": 25},
    hints=[
        "Each letter is paired with each of the others once, and a pair has two letters in it.",
        "A letter can get votes only from the pairs that contain it.",
    ],
    why="There are many models, but each is small, and only 25 of them know about any one letter.",
    working=r"There are $26 \cdot 25 / 2 = 325$ pairs. Each is trained on its two letters, 200 rows. "
    "A letter is in 25 pairs, so it can get 25 votes at most.",
    mistakes=[
        ({"models": 650}, "This counts A against B and B against A, which are one model. Halve it."),
        ({"models": 351}, r"No letter is paired with itself: use $m\,(m - 1)/2$."),
        ({"models": 26}, "That is one model for each letter. Here there is one for each *pair* of letters."),
        ({"rows_in_each": 2600}, "A pair's model never sees the other 24 letters."),
        ({"rows_in_each": 100}, "A model needs the rows of both its letters."),
        ({"most_votes": 325}, "Most pairs consist of two other letters, and cannot vote for this one."),
        ({"most_votes": 26}, "A letter is in only 25 pairs."),
    ],
)


def highest_scorer(W: Matrix, b: Vector, X: Matrix) -> Indices:
    scores = X @ W.T + b
    return scores.argmax(axis=1)


def _linear_models(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector, Matrix]]:
    W = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]])
    yield W, np.array([-2.0, -1.0, -3.0]), np.array([[5.0, 0.0], [0.5, 0.0], [3.0, 4.0], [-4.0, 0.0]])
    for classes, features in [(4, 2), (3, 3), (5, 1), (2, 4), (6, 6)]:
        shapes = [(classes, features), (classes,), (6, features)]
        W, b, X = (rng.normal(size=shape).round(2) for shape in shapes)
        yield W, b, X


Function(
    __name__,
    "highest_scorer",
    title="The highest score",
    solution=highest_scorer,
    cases=_linear_models,
    hints=[
        "`X @ W.T + b` has a row for each point, and a column for each class.",
        "`argmax` gives the position of the largest entry. Along which axis do the classes lie?",
    ],
    why="This always gives one answer, whether no score is positive or several are.",
    working="One matrix product scores every point under every model. Then take each row's best column.",
    mistakes=[
        (lambda W, b, X: (X @ W.T).argmax(axis=1), "The intercepts `b` are missing."),
        (
            lambda W, b, X: (X @ W.T + b).argmax(axis=0),
            "This finds the best point for each class. Find the best class for each point, with `axis=1`.",
        ),
        (
            lambda W, b, X: (X @ W.T + b).max(axis=1),
            "These are the highest scores. Return their positions, with `argmax`.",
        ),
        (
            lambda W, b, X: (X @ W.T + b > 0).argmax(axis=1),
            "This takes the first positive score. There may be none, or several: compare the scores.",
        ),
        (
            lambda W, b, X: np.abs(X @ W.T + b).argmax(axis=1),
            'A large negative score means "surely not this class". Keep the signs.',
        ),
        (lambda W, b, X: highest_scorer(W, b, X) + 1, "Count the classes from 0 here, as NumPy does."),
        (
            lambda W, b, X: ((X @ W.T + b) / np.linalg.norm(W, axis=1)).argmax(axis=1),
            "This compares distances to the boundaries. One-vs-rest compares the scores themselves.",
        ),
    ],
)

Value(
    __name__,
    "break_a_tie",
    title="Break a tie",
    kind="by hand",
    expected={"sums": [Fraction(-3, 10), Fraction(-1, 2), Fraction(4, 5)], "winner": "c"},
    hints=[
        "Each score is added to the second class of its pair, and subtracted from the first.",
        "A is first in both its pairs, so its sum is $-0.5 - (-0.2)$. The three sums must add up to 0.",
    ],
    why="Each class has one vote. C won clearly and lost narrowly, so it has the best sum.",
    working="The votes go to B, A and C, one each. The sums are $-0.5 + 0.2 = -0.3$ for A, "
    "$0.5 - 1 = -0.5$ for B, and $-0.2 + 1 = 0.8$ for C.",
    mistakes=[
        ({"sums": [0.3, 0.5, -0.8]}, "The signs are reversed: a positive score favours the *second* class."),
        ({"sums": [0.2, 0.5, 1]}, "You counted only the wins. A lost vote counts against a class."),
        ({"sums": [0.3, 1.5, 0.8]}, "A score must be *subtracted* from the first class of its pair."),
        ({"sums": [1, 1, 1]}, "Those are the votes, which tie. Add up the scores."),
        (
            {"sums": [-0.3, -0.5, 0.8], "winner": "a"},
            "Taking the first class would let the names decide. Take the largest sum.",
        ),
        (
            {"sums": [-0.3, -0.5, 0.8], "winner": "b"},
            "B won against A, but lost more heavily to C. Take the largest sum.",
        ),
    ],
)

Value(
    __name__,
    "middle_class",
    title="The class in the middle",
    kind="predict",
    expected=0,
    hints=[
        "Can one straight line have the middle cloud on one side, and both the others on the other side?",
        "If the middle cloud is on the positive side, so is an outer one. Does that lower the hinge loss?",
    ],
    why='No line separates the middle cloud, so the best answer is "the rest" everywhere.',
    working="A slope that helps on one side does as much harm on the other. So the solution is $w = 0$ and "
    "$b = -1$: the 40 outer points need no slack, and each middle point has a slack of 2.",
    mistakes=[
        (20, "Then a whole outer cloud would be positive as well, which costs more slack."),
        (10, "A line through the middle makes half of them positive, but a whole outer cloud too."),
    ],
)

Value(
    __name__,
    "multiclass_cost_claim",
    title="Which is more work?",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Does the work depend only on the number of fits?",
        "Compare the two rows for 10 classes in the table.",
    ],
    why="The size of the fits matters too. Here one-vs-one is about a fifth of the work.",
    working=r"Each of the 45 fits has a fifth of the rows, and so $1/25$ of the work of a fit on all of "
    "them. That makes $45/25 = 1.8$ such fits, against 10.",
    mistakes=[
        ("a", r"Those counts are right: $10 \cdot 9 / 2$ pairs, and 10 classes."),
        ("b", "(b) holds: a row's class is in 9 pairs, and every one-vs-rest fit uses every row."),
    ],
)

Value(
    __name__,
    "read_the_matrix",
    title="Read a confusion matrix",
    kind="by hand",
    expected={"dogs_called_fox": 4, "foxes_found": Fraction(3, 5), "fox_calls_right": Fraction(1, 2)},
    hints=[
        "A row holds all the real animals of one kind. A column holds all the times that a name was given.",
        "Both fractions count the 6 correctly named foxes. Divide by a row's total, or by a column's.",
    ],
    why="The same 6 foxes answer two questions: one about a row, and one about a column.",
    working="Row dog, column fox holds 4. The fox row adds up to $1 + 3 + 6 = 10$, so $6/10$ of the foxes "
    "are found. The fox column adds up to $2 + 4 + 6 = 12$, so $6/12$ of those answers are right.",
    mistakes=[
        (
            {"foxes_found": Fraction(1, 2), "fox_calls_right": Fraction(3, 5)},
            "The two are swapped. The real foxes are a row, and the animals called fox are a column.",
        ),
        ({"dogs_called_fox": 3}, "Those are foxes called dog. The truth is on the rows."),
        ({"foxes_found": Fraction(3, 25)}, "You divided by all 50 animals. Divide by the real foxes only."),
        ({"foxes_found": 6}, "That is the count. Divide it by the number of real foxes."),
        ({"fox_calls_right": Fraction(3, 5)}, 'The answers "fox" are a column: add that up, not the row.'),
    ],
)

Value(
    __name__,
    "multiclass_hinge",
    title="The multiclass hinge loss",
    kind="by hand",
    expected={"maximum": Fraction(13, 10), "total": Fraction(17, 10)},
    hints=[
        r"For each wrong class $k$, compute the violation $\max(0, 1 + f_k - f_2)$.",
        "Class 1 scores less than the true class, but is it lower by at least 1?",
    ],
    why="One version counts only the highest wrong score. The other counts every margin violation.",
    working=r"The violations are $1 + 0.4 - 1 = 0.4$ for class 1, $\max(0, 1 - 2 - 1) = 0$ for class 3, and "
    "$1 + 1.3 - 1 = 1.3$ for class 4. Their maximum is 1.3, and their sum is 1.7.",
    mistakes=[
        ({"maximum": 0.3}, "The margin of 1 is missing: the true class must lead by at least 1."),
        ({"total": 1.3}, "Class 1 also counts, because its score is less than 1 below the true score."),
        ({"total": 2.7}, "Add over the wrong classes only. The true class has no term."),
        ({"total": -0.3}, "A violation is never negative: replace the term of class 3 by 0."),
        ({"maximum": 4.3}, "The true class is 2, so subtract its score $f_2 = 1$, and not the score $-2$."),
    ],
)


def row_shares(y_true: Labels, y_predicted: Labels) -> Matrix:
    from sklearn.metrics import confusion_matrix

    counts = confusion_matrix(y_true, y_predicted)
    return counts / counts.sum(axis=1, keepdims=True)


def _predictions(rng: np.random.Generator) -> Iterator[tuple[Indices, Indices]]:
    yield np.array([0, 0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 2, 1, 2, 2])
    for sizes in ([5, 2], [3, 7, 4, 6]):
        truth = np.arange(len(sizes)).repeat(sizes)
        yield truth, rng.permutation(np.arange(len(truth)) % len(sizes))


def _counts(y_true: Indices, y_predicted: Indices) -> Matrix:
    counts = np.zeros((y_true.max() + 1,) * 2)
    np.add.at(counts, (y_true, y_predicted), 1)
    return counts


Function(
    __name__,
    "row_shares",
    title="Draw the recalls",
    solution=row_shares,
    cases=_predictions,
    needs="scikit-learn",
    hints=[
        "Import `confusion_matrix` from `sklearn.metrics`. Its first argument is the truth.",
        "`counts.sum(axis=1, keepdims=True)` is a column that holds the total of each row.",
    ],
    why='`confusion_matrix(..., normalize="true")` does the same. Now draw it: the Chinstraps have the '
    "lowest recall, 14/17.",
    working="Count with `confusion_matrix`, and divide each row by the number of examples of its class.",
    mistakes=[
        (_counts, "These are the counts. Divide each row by its total."),
        (
            lambda y_true, y_predicted: _counts(y_true, y_predicted) / np.bincount(y_true),
            "This divides column $k$ by the total of row $k$. Use `keepdims=True`.",
        ),
        (
            lambda y_true, y_predicted: _counts(y_true, y_predicted) / np.bincount(y_predicted),
            "You divided by the column totals, which puts the precisions on the diagonal. Use `axis=1`.",
        ),
        (
            lambda y_true, y_predicted: row_shares(y_predicted, y_true),
            "The arguments are swapped: `confusion_matrix` takes the truth first.",
        ),
        (
            lambda y_true, y_predicted: _counts(y_true, y_predicted) / len(y_true),
            "You divided by the number of all examples. Each row needs its own total.",
        ),
        (
            lambda *labels: row_shares(*labels).astype(int),
            "An array of integers cannot hold fractions. Divide into a new array of floats.",
        ),
    ],
)
