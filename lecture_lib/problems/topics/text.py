"""A problem on classifying text."""

from fractions import Fraction
from math import log, prod
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import listed, ratio
from lecture_lib.problems.problem import Answer, Blank, Part, Problem

# What a document is, the two classes, and words from the most typical of the first to that of the second.
STORIES = [
    ("message", "spam", "ham", ["win", "free", "today", "lunch"]),
    ("review", "good", "bad", ["great", "fun", "long", "dull"]),
    ("headline", "sport", "finance", ["goal", "team", "record", "bank"]),
]


def word_counts(rng: Random) -> Problem:
    """Multinomial Naive Bayes from five short documents, and one word's weight in its linear score."""
    thing, first, second, words = rng.choice(STORIES)
    documents, new = _draw(rng, words)
    classes, word = (first, second), rng.choice(new)
    n, size = sum(map(len, documents)), len(words)
    bags = [[token for document in group for token in document] for group in documents]
    # θ = (count + 1) / (words in the class + words in the vocabulary)
    tops = [{token: bag.count(token) + 1 for token in words} for bag in bags]
    bottoms = [len(bag) + size for bag in bags]
    thetas = [Fraction(top[word], bottom) for top, bottom in zip(tops, bottoms)]
    joints = [
        Fraction(len(group), n) * prod(Fraction(top[token], bottom) for token in new)
        for group, top, bottom in zip(documents, tops, bottoms)
    ]
    odds, weight = joints[0] / joints[1], log(thetas[0] / thetas[1])
    prediction = "a tie" if odds == 1 else classes[odds < 1]
    posterior = float(odds / (1 + odds))
    first_joint, second_joint = (f"{float(joint):.5g}" for joint in joints)
    estimates = [
        [name, *(Blank(f"{top[token]}/{bottom}") for token in words)]
        for name, top, bottom in zip(classes, tops, bottoms)
    ]
    parts = [
        Part(
            f"Estimate P(word | class) with add-one (Laplace) smoothing. "
            f"Give the value for “{word}” in the class {classes[0]}, and then in the class {classes[1]}.",
            [
                Answer(name, f"P({word} | {label})", theta)
                for name, label, theta in zip(("in_first", "in_second"), classes, thetas)
            ],
            [
                f"Class {label} has {len(bag)} words, of which “{word}” makes up {bag.count(word)}: "
                f"({bag.count(word)} + 1) ÷ ({len(bag)} + {size}) = {ratio(top[word], bottom)}."
                for label, bag, top, bottom in zip(classes, bags, tops, bottoms)
            ],
            table=Table(["class", *words], estimates),
        ),
        Part(
            f"A new {thing} reads “{' '.join(new)}”. Compute the posterior probability that it is {first}. "
            f"The priors are the classes' shares of the {n} {thing}s.",
            [Answer("posterior", f"P({first} | {thing})", posterior)],
            [
                f"The prior times one factor for each word, for {label}: {len(group)}/{n} × "
                f"{' × '.join(f'{top[token]}/{bottom}' for token in new)} ≈ {float(joint):.5g}."
                for label, group, top, bottom, joint in zip(classes, documents, tops, bottoms, joints)
            ]
            + [
                f"The posterior is {first_joint} ÷ ({first_joint} + {second_joint}) ≈ {posterior:.4g}, "
                "so the prediction is "
                f"{prediction}. The model uses only how often each word occurs, so their order "
                "does not matter."
            ],
            "Would the same words in another order change it?",
            lines=6,
        ),
        Part(
            f"The log-odds of {first} against {second} are a linear function of the word counts. "
            f"Find the weight of “{word}”, using the natural logarithm.",
            [Answer("weight", "weight", weight)],
            [
                f"Each “{word}” multiplies the odds by {thetas[0]} ÷ {thetas[1]} = {thetas[0] / thetas[1]}, "
                f"so it adds ln({thetas[0] / thetas[1]}) ≈ {weight:.4g} to the log-odds."
            ],
            lines=3,
        ),
    ]
    story = (
        f"Train multinomial Naive Bayes on these {n} {thing}s. "
        f"The vocabulary has {size} words: {listed(f'“{token}”' for token in words)}. You need a calculator."
    )
    rows = [[" ".join(document), label] for label, group in zip(classes, documents) for document in group]
    facts = {"rows": rows, "new": " ".join(new), "word": word, "first": first}
    return Problem("Naive Bayes on words", story, [Table([thing, "class"], rows)], parts, facts)


def _draw(rng: Random, words: list[str]) -> tuple[list[list[list[str]]], list[str]]:
    """The documents of each class, which use every word, and a new document that repeats one word."""
    while True:
        documents = [
            [rng.choices(words, weights, k=rng.randint(2, 4)) for _ in range(count)]
            for count, weights in zip(rng.sample((2, 3), 2), ((4, 3, 2, 1), (1, 2, 3, 4)))
        ]
        if len({token for group in documents for document in group for token in document}) == len(words):
            twice, once = rng.sample(words, 2)
            return documents, rng.sample([twice, twice, once], 3)
