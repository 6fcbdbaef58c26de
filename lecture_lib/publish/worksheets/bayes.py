"""A problem on Naive Bayes."""

import itertools
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random

from lecture_lib.markup import Table
from lecture_lib.publish.worksheets.arithmetic import ratio, series, small, total, vector
from lecture_lib.publish.worksheets.problem import Answer, Part, Problem

Row = tuple[str, ...]
CLASSES = ("yes", "no")
# What a row is, the question that the class answers, and each feature's values.
STORIES: list[tuple[str, str, dict[str, Row]]] = [
    ("trip", "late", {"by": ("bus", "train", "bike"), "sky": ("dry", "wet"), "hour": ("peak", "quiet")}),
    (
        "email",
        "spam",
        {"sender": ("friend", "shop", "unknown"), "length": ("short", "long"), "sent": ("day", "night")},
    ),
    (
        "melon",
        "ripe",
        {"skin": ("green", "striped", "yellow"), "sound": ("dull", "sharp"), "stem": ("dry", "fresh")},
    ),
]


@dataclass(frozen=True)
class Counts:
    """Training rows, with the values that each feature can take."""

    X: list[Row]
    y: list[str]
    values: list[Row]

    def likelihoods(self, x: Row, label: str, added: int) -> list[tuple[int, int]]:
        """The top and bottom of P(value | class) for each feature, with `added` put on every count."""
        rows = [row for row, own in zip(self.X, self.y) if own == label]
        return [
            (column.count(value) + added, len(rows) + added * len(values))
            for column, value, values in zip(zip(*rows), x, self.values)
        ]

    def joints(self, x: Row, added: int) -> list[Fraction]:
        """P(class) Π P(value | class), for each class."""
        return [
            Fraction(self.y.count(label), len(self.y))
            * prod(itertools.starmap(Fraction, self.likelihoods(x, label, added)))
            for label in CLASSES
        ]

    def posterior(self, x: Row, added: int) -> Fraction:
        """P(yes | x)."""
        yes, no = self.joints(x, added)
        return yes / (yes + no)

    def working(self, x: Row, added: int) -> list[str]:
        """The steps to the posterior."""
        joints, steps = self.joints(x, added), []
        for label, joint in zip(CLASSES, joints):
            factors = [(self.y.count(label), len(self.y)), *self.likelihoods(x, label, added)]
            steps += [
                f"Joint for {label}: {' × '.join(f'{top}/{bottom}' for top, bottom in factors)} = {joint}."
            ]
        return [
            *steps,
            f"The evidence is {total(joints)} = {sum(joints)}, so P(yes | x) = {joints[0]} ÷ {sum(joints)} = "
            f"{self.posterior(x, added)}. Predict {CLASSES[joints[1] > joints[0]]}.",
        ]


def naive_bayes(rng: Random) -> Problem:
    """Count, multiply and normalise; then meet a zero count, and smooth it."""
    thing, target, features = rng.choice(STORIES)
    counts, usual, rare = _draw(rng, list(features.values()))
    n, yes = len(counts.y), counts.y.count("yes")
    vetoed = CLASSES[counts.joints(rare, 0).index(Fraction(0))]
    unseen = next(value for value, (top, _) in zip(rare, counts.likelihoods(rare, vetoed, 0)) if not top)
    likelihoods = [
        [label, Answer(ratio(counts.y.count(label), n))]
        + [Answer(ratio(*pair)) for pair in counts.likelihoods(usual, label, 0)]
        for label in CLASSES
    ]
    parts = [
        Part(
            f"A new {thing} is x = {vector(usual)}. Count the priors and the likelihoods that it needs.",
            [
                f"A prior is a share of all {n} rows. A likelihood is a share of one class: "
                f"of {yes} or {n - yes}."
            ],
            room=0,
            table=Table(["class", "prior", *(f"P({value} | class)" for value in usual)], likelihoods),
        ),
        Part("Work out both joints, then P(yes | x). What is predicted?", counts.working(usual, 0), room=5),
        Part(
            f"Another {thing} is x = {vector(rare)}. Why is Naive Bayes certain about it, and should it be?",
            [
                f"No row of class {vetoed} has “{unseen}”. That likelihood is 0, "
                "so the joint is 0 whatever the other features say, "
                f"and P(yes | x) = {counts.posterior(rare, 0)}. "
                "It should not be: so few rows cannot show that a value is impossible."
            ],
        ),
        Part(
            "Find P(yes | x) for the x of (c), with add-one smoothing of the likelihoods. Keep the priors.",
            [
                "Each count gains 1, so each denominator gains the feature's number of values: "
                f"{series(map(len, counts.values))}.",
                *counts.working(rare, 1),
            ],
            room=5,
        ),
    ]
    posteriors = [counts.posterior(usual, 0), counts.posterior(rare, 0), counts.posterior(rare, 1)]
    facts = {"X": counts.X, "y": counts.y, "usual": usual, "rare": rare, "posteriors": posteriors}
    story = f"Learn from these {n} {thing}s to predict whether a new one is {target}."
    rows = [[number, *x, label] for number, (x, label) in enumerate(zip(counts.X, counts.y), 1)]
    table = Table(["no.", *features, f"{target}?"], rows)
    return Problem("A Naive Bayes table", story, [table], parts, facts)


def _draw(rng: Random, values: list[Row]) -> tuple[Counts, Row, Row]:
    """A table, a new row with no zero count, and one with a single zero count."""
    while True:
        n = rng.choice((8, 9, 10))
        yes = rng.choice([size for size in range(3, n - 2) if 2 * size != n])
        y = rng.sample(["yes"] * yes + ["no"] * (n - yes), n)
        counts = Counts([tuple(map(rng.choice, values)) for _ in y], y, values)
        if any(set(column) != set(known) for column, known in zip(zip(*counts.X), values)):
            continue
        seen = {(value, label) for x, label in zip(counts.X, y) for value in x}
        zeros = {
            x: sum(pair not in seen for pair in itertools.product(x, CLASSES))
            for x in itertools.product(*values)
            if x not in counts.X
        }
        # The first is worked unsmoothed, and the second with 1 added.
        if (usual := [x for x in zeros if zeros[x] == 0 and _tidy(counts, x, added=0)]) and (
            rare := [x for x in zeros if zeros[x] == 1 and _tidy(counts, x, added=1)]
        ):
            return counts, rng.choice(usual), rng.choice(rare)


def _tidy(counts: Counts, x: Row, added: int) -> bool:
    yes, no = counts.joints(x, added)
    return yes != no and small([yes, no, yes + no], 120) and small([yes / (yes + no)], 40)
