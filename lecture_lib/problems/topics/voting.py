"""A problem on more than two classes."""

import itertools
from fractions import Fraction
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import listed, signed, total
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

CLASSES = "1234"
PAIRS = list(itertools.combinations(CLASSES, 2))
SCORES = [Fraction(halves, 2) for halves in range(-5, 6) if halves]


def votes(rng: Random) -> Problem:
    """One-vs-one with a clear winner and with a tie, then one-vs-rest where no classifier says yes."""
    clear, tied = _scores(rng, leaders=1), _scores(rng, leaders=2)
    (winner,), rivals = _leaders(clear), _leaders(tied)
    sums = {name: sum(_in_favour(name, tied)) for name in rivals}
    survivor = max(rivals, key=sums.__getitem__)
    rest = rng.sample([Fraction(-quarters, 4) for quarters in range(1, 9)], len(CLASSES))
    best, many, size = CLASSES[rest.index(max(rest))], rng.randint(5, 20), rng.randrange(20, 201, 10)
    pairs = [
        [f"{first} against {second}", signed(p), Blank(vote_p), signed(q), Blank(vote_q)]
        for (first, second), p, vote_p, q, vote_q in zip(PAIRS, clear, _ballots(clear), tied, _ballots(tied))
    ]
    tally = [
        [f"votes at {point}", *(Blank(_ballots(scores).count(name)) for name in CLASSES)]
        for point, scores in (("p", clear), ("q", tied))
    ]
    parts = [
        Part(
            "Find each classifier's vote, and count the votes. Which class is predicted at p?",
            [Answer("at_p", "class at p", int(winner))],
            [f"Class {winner} gets the votes of all three classifiers that it takes part in."],
            lines=0,
            table=Table(["", *(f"class {name}" for name in CLASSES)], tally),
        ),
        Part(
            "At q the vote is tied. For each tied class, add up its three scores, each with the sign that "
            "makes it count in favour of that class. Give the largest of these sums, and its class.",
            [Answer("total", "largest sum", sums[survivor]), Answer("at_q", "class at q", int(survivor))],
            ["A score keeps its sign for the second class of the pair, and changes it for the first."]
            + [f"Class {name}: {total(_in_favour(name, tied))} = {sums[name]}." for name in rivals]
            + [f"The larger sum wins, so the prediction at q is class {survivor}."],
            lines=4,
        ),
        Part(
            "One-vs-rest has one classifier for each class. At a third point, those for classes "
            f"{listed(CLASSES)} give the scores {listed(rest)}. Which class is predicted?",
            [Answer("by_rest", "class", int(best))],
            [
                "Every score is negative, so each classifier alone says “one of the rest”, and the signs "
                "choose no class.",
                f"The rule takes the largest score, {max(rest)}, so it predicts class {best}.",
            ],
            "Why are the signs of the scores not enough?",
        ),
        Part(
            f"Another problem has {many} classes of {size} rows each. "
            f"How many classifiers does one-vs-one train? "
            "On how many rows is each one-vs-rest classifier trained?",
            [
                Answer("classifiers", "classifiers", many * (many - 1) // 2),
                Answer("rows", "rows", many * size),
            ],
            [
                f"One-vs-one trains one classifier for each pair: {many} × {many - 1} ÷ 2 = "
                f"{many * (many - 1) // 2}, each on {2 * size} rows.",
                f"One-vs-rest trains {many} classifiers, each on all {many} × {size} = {many * size} rows.",
            ],
            lines=3,
        ),
    ]
    story = (
        "One-vs-one has trained a classifier for each pair of four classes. The table has their scores at "
        "two new points, p and q. A positive score is a vote for the second class of the pair, "
        "and a negative one for the first."
    )
    table = Table(["classifier", "score at p", "vote", "score at q", "vote"], pairs)
    facts = {"pairwise": [clear, tied], "rest": rest, "classes": many, "size": size}
    return Problem("Votes among four classes", story, [table], parts, facts)


def _ballots(scores: list[Fraction]) -> list[str]:
    return [second if score > 0 else first for (first, second), score in zip(PAIRS, scores)]


def _leaders(scores: list[Fraction]) -> list[str]:
    count = _ballots(scores).count
    return [name for name in CLASSES if count(name) == max(map(count, CLASSES))]


def _in_favour(name: str, scores: list[Fraction]) -> list[Fraction]:
    return [score if name == pair[1] else -score for pair, score in zip(PAIRS, scores) if name in pair]


def _scores(rng: Random, leaders: int) -> list[Fraction]:
    while True:
        scores = [rng.choice(SCORES) for _ in PAIRS]
        names = _leaders(scores)
        if len(names) == len({sum(_in_favour(name, scores)) for name in names}) == leaders:
            return scores
