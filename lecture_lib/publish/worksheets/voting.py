"""A problem on more than two classes."""

import itertools
from fractions import Fraction
from random import Random

from lecture_lib.markup import Table
from lecture_lib.publish.worksheets.arithmetic import series, signed, total
from lecture_lib.publish.worksheets.problem import Answer, Part, Problem

CLASSES = "ABCD"
PAIRS = list(itertools.combinations(CLASSES, 2))
SCORES = [Fraction(halves, 2) for halves in range(-5, 6) if halves]


def votes(rng: Random) -> Problem:
    """One-vs-one with a clear winner and with a tie, then one-vs-rest where no classifier says yes."""
    clear, tied = _scores(rng, leaders=1), _scores(rng, leaders=2)
    (winner,), rivals = _leaders(clear), _leaders(tied)
    sums = {name: sum(_in_favour(name, tied)) for name in rivals}
    survivor = max(rivals, key=sums.__getitem__)
    rest = rng.sample([Fraction(-quarters, 4) for quarters in range(1, 9)], len(CLASSES))
    best, many = CLASSES[rest.index(max(rest))], rng.randint(5, 12)
    duels = [
        [f"{first} against {second}", signed(p), Answer(vote_p), signed(q), Answer(vote_q)]
        for (first, second), p, vote_p, q, vote_q in zip(PAIRS, clear, _ballots(clear), tied, _ballots(tied))
    ]
    tally = [
        [f"votes at {point}", *(Answer(_ballots(scores).count(name)) for name in CLASSES)]
        for point, scores in (("p", clear), ("q", tied))
    ]
    parts = [
        Part(
            "Fill in each classifier's vote, and count the votes. Which class does p get?",
            [f"Class {winner} wins all three of its duels, so p gets {winner}."],
            room=1,
            table=Table(["", *CLASSES], tally),
        ),
        Part(
            "At q the vote is tied. For each tied class, add up its three scores, each with the sign that "
            "makes it count in that class's favour. Which class does q get?",
            ["A score keeps its sign for the second class of the pair, and changes it for the first."]
            + [f"Class {name}: {total(_in_favour(name, tied))} = {sums[name]}." for name in rivals]
            + [f"The larger sum wins, so q gets {survivor}."],
            room=4,
        ),
        Part(
            f"One-vs-rest has one classifier for each class. At a third point, those for {series(CLASSES)} "
            f"give the scores {series(rest)}. What does each say alone, and which class is predicted?",
            [
                "Every score is negative, so each says “one of the rest”. Signs alone leave no class.",
                f"The rule takes the largest score, {max(rest)}, so it predicts {best}.",
            ],
            room=3,
        ),
        Part(
            f"With {many} classes of 100 rows each, how many classifiers does each scheme train, and on how "
            "many rows each?",
            [
                f"One-vs-one: one a pair, {many} × {many - 1} ÷ 2 = {many * (many - 1) // 2}, "
                "on 200 rows each.",
                f"One-vs-rest: one a class, {many}, each on all {100 * many} rows.",
            ],
            room=3,
        ),
    ]
    story = (
        "One-vs-one has trained a classifier for each pair of four classes. The table has their scores at "
        "two new points, p and q. A positive score is a vote for the second class of the pair, "
        "and a negative one for the first."
    )
    table = Table(["classifier", "score at p", "vote", "score at q", "vote"], duels)
    facts = {"pairwise": [clear, tied], "winners": [winner, survivor], "rest": rest, "best": best}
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
