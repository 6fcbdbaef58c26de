"""A problem on Naive Bayes."""

import itertools
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import has_small_denominators, listed, ratio, total, vector
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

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
        """The numerator and denominator of each P(value | class), with the pseudo-count `added`."""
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

    def working(self, x: Row, added: int, name: str = "x") -> list[str]:
        """The steps to the posterior."""
        joints, steps = self.joints(x, added), []
        for label, joint in zip(CLASSES, joints):
            factors = [(self.y.count(label), len(self.y)), *self.likelihoods(x, label, added)]
            steps += [
                f"Joint probability for {label}: "
                f"{' × '.join(f'{top}/{bottom}' for top, bottom in factors)} = {joint}."
            ]
        return [
            *steps,
            f"The evidence is {total(joints)} = {sum(joints)}, so "
            f"P(yes | {name}) = {joints[0]} ÷ {sum(joints)} = {self.posterior(x, added)}. "
            f"Predict {CLASSES[joints[1] > joints[0]]}.",
        ]


def naive_bayes(rng: Random) -> Problem:
    """Count, multiply and normalise; then meet a zero count, and smooth it."""
    thing, target, features = rng.choice(STORIES)
    counts, usual, rare = _draw(rng, list(features.values()))
    n, yes = len(counts.y), counts.y.count("yes")
    vetoed = CLASSES[counts.joints(rare, 0).index(Fraction(0))]
    unseen = next(value for value, (top, _) in zip(rare, counts.likelihoods(rare, vetoed, 0)) if not top)
    likelihoods = [
        [label, Blank(ratio(counts.y.count(label), n))]
        + [Blank(ratio(*pair)) for pair in counts.likelihoods(usual, label, 0)]
        for label in CLASSES
    ]
    prior = Fraction(yes, n)
    parts = [
        Part(
            f"A new {thing} is x = {vector(usual)}. Estimate the priors and the likelihoods that it needs, "
            "without smoothing.",
            [
                Answer("prior", "P(yes)", prior),
                Answer(
                    "likelihood", f"P({usual[0]} | yes)", Fraction(*counts.likelihoods(usual, "yes", 0)[0])
                ),
            ],
            [
                f"A prior is a proportion of all {n} rows. A likelihood is a proportion of the rows of one "
                f"class: {yes} for yes, and {n - yes} for no."
            ],
            lines=0,
            table=Table(["class", "prior", *(f"P({value} | class)" for value in usual)], likelihoods),
        ),
        Part(
            "Compute the joint probability of x with each class, and then the posterior P(yes | x).",
            [Answer("posterior", "P(yes | x)", counts.posterior(usual, 0))],
            counts.working(usual, 0),
            lines=4,
        ),
        Part(
            f"Another {thing} is z = {vector(rare)}. Compute P(yes | z), still without smoothing.",
            [Answer("unsmoothed", "P(yes | z)", counts.posterior(rare, 0))],
            [
                f"No row of class {vetoed} has “{unseen}”. That likelihood is 0, "
                f"so the joint probability is 0 "
                f"whatever the other features are, and P(yes | z) = {counts.posterior(rare, 0)}. "
                "This certainty is not justified: so few rows cannot show that a value is impossible."
            ],
            "Should you trust this result?",
        ),
        Part(
            "Compute P(yes | z) with add-one (Laplace) smoothing of the likelihoods. "
            "Do not smooth the priors.",
            [Answer("smoothed", "P(yes | z)", counts.posterior(rare, 1))],
            [
                "Add 1 to each count, and the feature's number of values to each denominator: "
                f"{listed(map(len, counts.values))}.",
                *counts.working(rare, 1, "z"),
            ],
            lines=4,
        ),
    ]
    facts = {"X": counts.X, "y": counts.y, "usual": usual, "rare": rare}
    story = f"Train Naive Bayes on these {n} {thing}s to predict whether a new one is {target}."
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
        usual, rare = ([x for x in zeros if zeros[x] == count] for count in (0, 1))
        if usual and rare:
            x, z = rng.choice(usual), rng.choice(rare)
            # The first is worked unsmoothed, and the second with 1 added.
            if _is_easy_by_hand(counts, x, added=0) and _is_easy_by_hand(counts, z, added=1):
                return counts, x, z


def _is_easy_by_hand(counts: Counts, x: Row, added: int) -> bool:
    yes, no = counts.joints(x, added)
    return (
        yes != no
        and has_small_denominators([yes + no], 1000)
        and has_small_denominators([yes / (yes + no)], 150)
    )
