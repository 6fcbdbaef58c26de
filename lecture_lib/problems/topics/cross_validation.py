"""A problem on cross-validation."""

from fractions import Fraction
from math import sqrt
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import listed, ratio, total
from lecture_lib.problems.problem import Answer, Blank, Part, Problem


def cross_validation(rng: Random) -> Problem:
    """Choose C from the folds' errors; then count the fits of a search, and bound the leave-one-out error."""
    k, size = rng.choice((4, 5, 6)), rng.choice((20, 25, 30, 40, 50))
    n, errors = k * size, _errors(rng, k, size)
    values = rng.choice([(1, 10, 100), (1, 4, 16), (2, 8, 32), (1, 5, 25), (5, 50, 500), (3, 30, 300)])
    best, counts = min(zip(values, errors), key=lambda pair: sum(pair[1]))
    mean = Fraction(sum(counts), k)
    squares = [(count - mean) ** 2 for count in counts]
    deviation = sqrt(sum(squares) / (k - 1)) / size
    gammas, outer, support = rng.randint(2, 7), rng.choice((3, 4, 5, 10)), rng.randint(n // 6, n // 2)
    fits = 3 * gammas * k + 1
    parts = [
        Part(
            "On how many rows is each of the cross-validation's models trained?",
            [Answer("rows", "training rows", n - size)],
            [
                f"A fold has {n} ÷ {k} = {size} rows. The model is trained on the others: "
                f"{n} - {size} = {n - size}."
            ],
            lines=1,
        ),
        Part(
            "Compute the cross-validation error rate of each C. Which C is chosen, "
            "and what is its error rate?",
            [Answer("C", "chosen C", best), Answer("error", "its error rate", Fraction(sum(counts), n))],
            [
                "The folds are equally large, so the mean of their error rates is the total errors "
                "divided by "
                f"{n}. The totals are {listed(map(sum, errors))}, and C = {best} has the lowest.",
                f"Its error rate is ({total(counts)}) ÷ {n} = {ratio(sum(counts), n)}.",
                "The same folds both chose C and measured it, so this estimate tends to be too low. "
                "A test set or nested cross-validation gives a fair one.",
            ],
            "Why is this an optimistic estimate of the test error?",
            lines=3,
        ),
        Part(
            f"Compute the sample standard deviation of the chosen C's {k} error rates. "
            f"Divide the sum of squares by {k - 1}.",
            [Answer("deviation", "standard deviation", deviation)],
            [
                f"Work in counts first. Their mean is {mean}, and the squared deviations from it add up to "
                f"{total(squares)} = {sum(squares)}.",
                f"A rate is a count divided by {size}, so the standard deviation is "
                f"√({sum(squares)} ÷ {k - 1}) ÷ {size} ≈ {deviation:.4g}.",
            ],
            lines=3,
        ),
        Part(
            f"A grid search combines these 3 values of C with {gammas} values of γ, uses {k} folds, and then "
            f"refits the best model on all rows. How many fits is that? And how many if the whole search, "
            f"with its refit, runs inside each of {outer} outer folds (nested cross-validation)?",
            [Answer("fits", "fits in one search", fits), Answer("nested", "fits when nested", outer * fits)],
            [
                f"Each combination is fitted once for each fold, and the refit adds one: "
                f"3 × {gammas} × {k} + 1 = {fits}.",
                f"Each outer fold repeats all of that: {outer} × {fits} = {outer * fits}.",
            ],
        ),
        Part(
            f"The SVM that is fitted on all {n} rows has {support} support vectors. "
            "What upper bound does this give for its leave-one-out error rate?",
            [Answer("bound", "upper bound", Fraction(support, n))],
            [
                "Leaving out a row that is not a support vector changes nothing, and that row is classified "
                f"correctly. Only support vectors can be errors, so the bound is {ratio(support, n)}."
            ],
        ),
    ]
    story = (
        f"To choose C for an SVM, {n} rows are split into {k} folds of equal size. "
        "The table counts the misclassified rows in each validation fold."
    )
    rows = [[C, *row, Blank(Fraction(sum(row), n))] for C, row in zip(values, errors)]
    table = Table(["C", *(f"fold {fold + 1}" for fold in range(k)), "error rate"], rows)
    facts = {"n": n, "values": values, "errors": errors, "gammas": gammas, "outer": outer, "support": support}
    return Problem("Cross-validation", story, [table], parts, facts)


def _errors(rng: Random, k: int, size: int) -> list[list[int]]:
    """Three rows of counts with different totals. The best has a whole mean, to keep its squares simple."""
    while True:
        levels = [rng.randint(2, size // 5) for _ in range(3)]
        errors = [[level + rng.randint(-2, 2) for _ in range(k)] for level in levels]
        best = min(errors, key=sum)
        if len(set(map(sum, errors))) == 3 and sum(best) % k == 0 and len(set(best)) > 1:
            return errors
