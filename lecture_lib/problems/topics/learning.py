"""Problems on the Bayes error, and on the perceptron and gradient descent."""

from fractions import Fraction
from itertools import pairwise
from math import exp
from random import Random

from lecture_lib.markup import Table
from lecture_lib.problems.arithmetic import (
    Exact,
    Point,
    decimal,
    dot,
    factor,
    listed,
    products,
    signed,
    vector,
)
from lecture_lib.problems.problem import Answer, Blank, Part, Problem


def bayes_error(rng: Random) -> Problem:
    """From a known distribution to the Bayes classifier, its error, and the excess error of another rule."""
    prior, likelihoods, cut = _distribution(rng)
    positive, negative = ([p * share for p in row] for row, share in zip(likelihoods, (prior, 1 - prior)))
    at, smaller = rng.randrange(4), list(map(min, positive, negative))
    posterior = positive[at] / (positive[at] + negative[at])
    mistakes = positive[:cut] + negative[cut:]
    error, rule_error = sum(smaller), sum(mistakes)
    predictions = [signed(1 if p > n else -1) for p, n in zip(positive, negative)]
    parts = [
        Part(
            f"Compute the joint probabilities, and then P(y = +1 | x = {at + 1}).",
            [Answer("posterior", f"P(y = +1 | x = {at + 1})", posterior)],
            [
                "A joint probability is the prior times the likelihood. "
                f"At x = {at + 1} they are {decimal(prior)} × {decimal(likelihoods[0][at])} = "
                f"{decimal(positive[at])} and {decimal(1 - prior)} × {decimal(likelihoods[1][at])} = "
                f"{decimal(negative[at])}.",
                f"The posterior is {decimal(positive[at])} ÷ {decimal(positive[at] + negative[at])} = "
                f"{posterior}.",
            ],
            lines=4,
        ),
        Part(
            "Find the Bayes classifier's prediction for each x, and compute the Bayes error.",
            [Answer("error", "Bayes error", error)],
            [
                f"At each x it predicts the class with the larger joint probability: {listed(predictions)}.",
                "It is wrong when the other class occurs, so add the smaller joint probabilities: "
                f"{' + '.join(map(decimal, smaller))} = {decimal(error)}.",
                "More data cannot help, because both classes occur at the same x. Only a new feature could.",
            ],
            "Could a classifier with more training data do better?",
            lines=5,
        ),
        Part(
            f"Another classifier predicts +1 if x ≥ {cut + 1}, and -1 otherwise. Compute its error rate, and "
            "how far that lies above the Bayes error.",
            [Answer("rule_error", "error rate", rule_error), Answer("excess", "excess", rule_error - error)],
            [
                "At each x, add the joint probability of the class that it does not predict: "
                f"{' + '.join(map(decimal, mistakes))} = {decimal(rule_error)}.",
                f"The excess is {decimal(rule_error)} - {decimal(error)} = {decimal(rule_error - error)}.",
            ],
            lines=5,
        ),
    ]
    story = (
        "A feature x takes the values 1 to 4, and the true distribution is known. "
        f"The prior is P(y = +1) = {decimal(prior)}, and the table gives the likelihoods."
    )
    rows = [
        [x, decimal(p), decimal(n), Blank(decimal(joint_p)), Blank(decimal(joint_n)), Blank(prediction)]
        for x, (p, n, joint_p, joint_n, prediction) in enumerate(
            zip(likelihoods[0], likelihoods[1], positive, negative, predictions), 1
        )
    ]
    header = ["x", "P(x | y = +1)", "P(x | y = -1)", "P(x, y = +1)", "P(x, y = -1)", "prediction"]
    facts = {"prior": prior, "likelihoods": likelihoods, "at": at, "cut": cut}
    return Problem("The Bayes error", story, [Table(header, rows)], parts, facts)


def _distribution(rng: Random) -> tuple[Fraction, list[list[Fraction]], int]:
    """A prior and likelihoods with no tie, and a threshold whose rule is worse than the Bayes classifier."""
    while True:
        prior, cut = Fraction(rng.randint(2, 8), 10), rng.randint(1, 3)
        edges = [[0, *sorted(rng.sample(range(1, 20), 3)), 20] for _ in range(2)]
        likelihoods = [[Fraction(right - left, 20) for left, right in pairwise(row)] for row in edges]
        leads = [prior * p - (1 - prior) * n for p, n in zip(*likelihoods)]
        if (
            all(leads)
            and leads[0] < 0 < leads[3]
            and [lead > 0 for lead in leads] != [x >= cut for x in range(4)]
        ):
            return prior, likelihoods, cut


def gradient_step(rng: Random) -> Problem:
    """One update on one misclassified point: by the perceptron, on the hinge loss and on the log loss."""
    w, b, x, y = _mistake(rng)
    rate, penalty = Fraction(rng.choice((1, 2, 4, 5)), 10), Fraction(rng.choice((1, 2, 5)), 10)
    score = dot(w, x) + b
    moved, moved_b = [weight + rate * y * value for weight, value in zip(w, x)], b + rate * y
    gradient = [penalty * weight - y * value for weight, value in zip(w, x)]
    descended = [weight - rate * slope for weight, slope in zip(w, gradient)]
    pull = 1 / (1 + exp(y * score))
    logistic = w[0] + float(rate) * pull * y * x[0]

    def written(values: list[Exact] | list[Fraction]) -> str:
        return vector(map(decimal, values))

    parts = [
        Part(
            "Compute the functional margin y·f(x) and the hinge loss.",
            [Answer("margin", "y·f(x)", y * score), Answer("hinge", "hinge loss", 1 - y * score)],
            [
                f"f(x) = {products(w, x)} + {factor(b)} = {score}, so y·f(x) = {y * score}. "
                "It is negative, so the point is misclassified.",
                f"The hinge loss is max(0, 1 - y·f(x)) = 1 - {factor(y * score)} = {1 - y * score}.",
            ],
            lines=3,
        ),
        Part(
            "Make one perceptron update with learning rate η. Give the new w and b.",
            [Answer("w1", "w₁", moved[0]), Answer("w2", "w₂", moved[1]), Answer("b", "b", moved_b)],
            [
                "After a mistake, the perceptron adds η y x to w, and η y to b.",
                f"w becomes {vector(w)} + {written([rate * y * value for value in x])} = {written(moved)}, "
                f"and b becomes {decimal(moved_b)}.",
                "The perceptron changes nothing when y·f(x) > 0. The hinge loss has a gradient until "
                "y·f(x) reaches 1, which is how it produces a margin.",
            ],
            "For which points does the hinge loss cause an update while the perceptron does not?",
            lines=4,
        ),
        Part(
            "Start again from the original w and b. Make one step of stochastic gradient descent on "
            f"½ λ‖w‖² + max(0, 1 - y·f(x)), with λ = {decimal(penalty)}. Give the new w.",
            [Answer("hinge_w1", "w₁", descended[0]), Answer("hinge_w2", "w₂", descended[1])],
            [
                "Since y·f(x) < 1, the gradient with respect to w is λ w - y x = "
                f"{written([penalty * weight for weight in w])} - {vector(y * value for value in x)} = "
                f"{written(gradient)}.",
                f"w becomes {vector(w)} - {decimal(rate)} × {written(gradient)} = {written(descended)}.",
            ],
            lines=5,
        ),
        Part(
            "Start again, and make one step on the log loss, ln(1 + exp(-y·f(x))), with no penalty. "
            "Give the new w₁. You need a calculator.",
            [Answer("logistic_w1", "w₁", logistic)],
            [
                "By the chain rule, the gradient with respect to w is -y x ÷ (1 + exp(y·f(x))). "
                f"Here 1 ÷ (1 + exp({y * score})) ≈ {pull:.4f}.",
                f"w₁ becomes {w[0]} + {decimal(rate)} × {pull:.4f} × {factor(y * x[0])} ≈ {logistic:.4g}.",
            ],
            lines=4,
        ),
    ]
    story = (
        f"A linear classifier f(x) = w·x + b has w = {vector(w)} and b = {b}. The next training point is "
        f"x = {vector(x)}, with y = {signed(y)}. The learning rate is η = {decimal(rate)}."
    )
    facts = {"w": w, "b": b, "x": x, "y": y, "rate": rate, "penalty": penalty}
    return Problem("One learning step", story, [], parts, facts)


def _mistake(rng: Random) -> tuple[Point, int, Point, int]:
    """w and b, and a labelled point that they misclassify, but not by much."""
    while True:
        w, x = ((rng.choice((-3, -2, -1, 1, 2, 3)), rng.choice((-3, -2, -1, 1, 2, 3))) for _ in range(2))
        b, y = rng.randint(-2, 2), rng.choice((-1, 1))
        if -3 <= y * (dot(w, x) + b) < 0:
            return w, b, x, y
