"""Lesson 06: priors, likelihoods, joints and posteriors."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Matrix, Vector

if TYPE_CHECKING:
    from sklearn.naive_bayes import BernoulliNB

Value(
    __name__,
    "parameter_count_claim",
    title="How many parameters?",
    kind="spot the mistake",
    expected={"wrong": "c", "parameters": 2_147_483_646},
    hints=[
        "Try two features first: four combinations, so three free numbers for each class.",
        "Let Python do the arithmetic: `2**30` is $2^{30}$.",
    ],
    why=r"$2(2^{30} - 1) = 2{,}147{,}483{,}646$: each class needs its own table of probabilities.",
    working=r"There are $2^{30}$ combinations. Their probabilities sum to 1, so each class has $2^{30} - 1$ "
    "free numbers, and two classes have twice that: about 2.1 billion.",
    mistakes=[
        ({"wrong": "a"}, "(a) holds: each new feature doubles the number of combinations."),
        ({"wrong": "b"}, "(b) holds: the last probability is 1 minus all the others."),
        ({"parameters": 2**30 - 1}, "That is one class's table. Each of the two classes needs its own."),
        ({"parameters": 2**31}, "Each table sums to 1, so one number in each is not free."),
        ({"parameters": 2**31 - 1}, "Subtract 1 for *each* class. (The prior is not counted here.)"),
        ({"parameters": 60}, "That is one number for each feature and class, not for each combination."),
    ],
)

Value(
    __name__,
    "joints_as_posteriors_claim",
    title="Two small numbers",
    kind="spot the mistake",
    expected="b",
    hints=[
        "On this day tennis is either played or not. What must the two probabilities add up to?",
        "Which part of Bayes' rule did we leave out?",
    ],
    why="Those are the joints. Posteriors sum to 1: divide each joint by the sum of the two.",
    working="The products are $P(c)\\,P(x \\mid c)$, the joints. They pick the right class, but they are "
    "not $P(c \\mid x)$ until they are divided by the evidence, 0.0053 + 0.0206.",
    mistakes=[
        ("a", "Sentence (a) only repeats the two products, and they are right."),
        ("c", "(c) holds: the larger product wins, whatever the products are called."),
    ],
)

Value(
    __name__,
    "rainy_day_by_hand",
    title="Another day",
    kind="by hand",
    expected={"joint_no": Fraction(16, 875), "joint_yes": Fraction(2, 189), "p_yes": Fraction(125, 341)},
    hints=[
        "For each class, multiply five fractions from its column of the table: the prior and four more.",
        "For No they are 5/14, 2/5, 2/5, 4/5 and 2/5. Then `p_yes = joint_yes / (joint_no + joint_yes)`.",
    ],
    why="The model says No, though weak wind and the prior both favour Yes.",
    working=r"No: $\frac{5}{14} \cdot \frac{2}{5} \cdot \frac{2}{5} \cdot \frac{4}{5} \cdot \frac{2}{5} = "
    r"0.01829$. Yes: $\frac{9}{14} \cdot \frac{3}{9} \cdot \frac{2}{9} \cdot \frac{3}{9} \cdot \frac{6}{9} = "
    r"0.01058$. The posterior of Yes is $0.01058 / (0.01829 + 0.01058) = 0.367$.",
    mistakes=[
        ({"joint_no": Fraction(32, 625)}, "That is the likelihood alone. A joint includes the prior, 5/14."),
        ({"joint_yes": Fraction(4, 243)}, "That is the likelihood alone. A joint includes the prior, 9/14."),
        ({"p_yes": Fraction(2, 189)}, "This is the joint; divide by the evidence, the sum of both joints."),
        ({"p_yes": Fraction(216, 341)}, "That is the posterior of No."),
        ({"p_yes": Fraction(125, 216)}, "You divided by the other joint. Divide by the sum of both."),
    ],
)


def smoothed_likelihoods(counts: Matrix, a: float) -> Matrix:
    padded = counts + a
    return padded / padded.sum(axis=1, keepdims=True)


def _count_tables(rng: np.random.Generator) -> Iterator[tuple[Matrix, float]]:
    outlook = np.array([[0.0, 2, 3], [4, 3, 2]])
    yield outlook, 1
    yield outlook, 0
    for shape, a in [((2, 2), 0.5), ((3, 4), 2), ((2, 6), 0.1)]:
        yield rng.integers(0, 9, shape).astype(float), a


Function(
    __name__,
    "smoothed_likelihoods",
    title="From counts to likelihoods",
    solution=smoothed_likelihoods,
    cases=_count_tables,
    hints=[
        "Add `a` to every count first. Each row's new total is then $n_c + a\\,k$.",
        "`table.sum(axis=1, keepdims=True)` gives the rows' totals as a column, ready to divide by.",
    ],
    why="This is the whole of training for one feature. Lesson 13 uses it for words.",
    working="Add the pseudo-counts, then divide each row by its own total, so that it sums to 1.",
    mistakes=[
        (
            lambda counts, a: (counts + a) / counts.sum(axis=1, keepdims=True),
            "The rows sum to more than 1. The pseudo-counts belong in the denominator too.",
        ),
        (
            lambda counts, a: (counts + a) / (counts.sum(axis=1, keepdims=True) + a),
            "Each of the $k$ values got $a$, so the denominator grows by $a\\,k$, not by $a$.",
        ),
        (
            lambda counts, a: (counts + a) / (counts.sum(axis=1, keepdims=True) + a * len(counts)),
            "$k$ is the number of values (the columns), not of classes (the rows).",
        ),
        (
            lambda counts, a: (counts + a) / (counts + a).sum(axis=0),
            "Your columns sum to 1, which is P(class | value). A likelihood sums to 1 along each row.",
        ),
        (
            lambda counts, a: (counts + a) / (counts + a).sum(),
            "You divided by the total of the whole table. Each class has its own total.",
        ),
        (
            lambda counts, a: (counts + a) / (counts + a).sum(axis=1),
            "The totals must form a column to divide the rows. Add `keepdims=True`.",
        ),
        (lambda counts, a: smoothed_likelihoods(counts, 1), "You always add 1. Add `a`."),
        (
            lambda counts, a: (counts + a) / (counts.sum(axis=1, keepdims=True) + 3 * a),
            "Outlook has 3 values, but other features do not. Use $k$ = `counts.shape[1]`.",
        ),
    ],
)

Value(
    __name__,
    "three_estimates",
    title="Three estimates",
    kind="by hand",
    expected={"mle": Fraction(1, 5), "map_estimate": Fraction(1, 4), "posterior_mean": Fraction(5, 18)},
    hints=[
        r"The prior is proportional to $\theta^2 (1 - \theta)^4$. Multiply it by the likelihood function.",
        r"The posterior is proportional to $\theta^4 (1 - \theta)^{12}$. Which Beta distribution is that?",
    ],
    why="The prior acts like 2 more messages with the word and 4 more without it.",
    working=r"The MLE is $2/10$. The posterior is proportional to $\theta^{2 + 2} (1 - \theta)^{8 + 4}$, so "
    r"its maximum is at $4/16$. It is $\text{Beta}(5, 13)$, whose mean is $5/18$.",
    mistakes=[
        ({"mle": Fraction(1, 4)}, "The MLE uses no prior and no smoothing. Divide the count by all 10."),
        ({"map_estimate": Fraction(5, 18)}, "That is the mean. The exponents of Beta(3, 5) are 2 and 4."),
        ({"map_estimate": Fraction(1, 3)}, "That is the maximum of the prior alone. Include the data."),
        ({"posterior_mean": Fraction(1, 4)}, "That is the maximum. Beta(r, s) has the mean r / (r + s)."),
        ({"posterior_mean": Fraction(3, 8)}, "That is the mean of the prior. Add the counts to 3 and 5."),
        ({"map_estimate": Fraction(2, 7)}, "This prior is not symmetric. It adds 2 ones and 4 zeros."),
    ],
)


def posteriors(log_joints: Vector) -> Vector:
    scaled = np.exp(log_joints - log_joints.max())
    return scaled / scaled.sum()


def _log_joints(rng: np.random.Generator) -> Iterator[tuple[Vector]]:
    yield (np.log([0.03, 0.01]),)
    yield (np.array([-1000.0, -1001.0]),)
    yield (np.array([-3000.0, -5.0, -6.0]),)
    yield (np.array([-7.0, -2.0, -2.0]),)
    yield (np.array([1.5, -0.5, 0.0]),)  # a density can be above 1
    for classes in (2, 4):
        yield (rng.normal(-20, 2, classes).round(1),)


Function(
    __name__,
    "posteriors",
    title="From logs to posteriors",
    solution=posteriors,
    cases=_log_joints,
    hints=[
        "Subtract `log_joints.max()` from every entry, before `np.exp`.",
        "After `np.exp` you have numbers proportional to the joints. Divide them by their sum.",
    ],
    why="It gives the right answer even where every joint is too small for the computer to store.",
    working="Subtracting the largest log divides every joint by the largest joint. That factor cancels "
    "when we divide by the sum, and the sum is now at least 1.",
    mistakes=[
        (
            lambda logs: np.exp(logs) / np.exp(logs).sum(),
            "The formula is right, but very negative logs underflow to 0. Subtract the largest first.",
        ),
        (lambda logs: np.exp(logs), "These are the joints; divide by the evidence."),
        (lambda logs: np.exp(logs - logs.max()), "These are in the right proportion. Divide by their sum."),
        (lambda logs: logs / logs.sum(), "You divided the logs by their sum. Undo the logs first."),
        (
            lambda logs: np.exp(logs - logs.min()) / np.exp(logs - logs.min()).sum(),
            "`np.exp` can overflow unless you subtract the *largest* log joint.",
        ),
    ],
)

Value(
    __name__,
    "copied_column",
    title="Ten copies of a feature",
    kind="predict",
    expected="c",
    hints=[
        "Can the model know that the columns are copies? It looks at each one alone.",
        "Each humidity column multiplies the joint of No by 4/5, and that of Yes by 3/9.",
    ],
    why="Every copy is treated as new information, and multiplies the odds of No by 2.4.",
    working=r"One column gives odds of $486 : 125$ for No. Each of nine more multiplies them by "
    r"$\frac{4/5}{3/9} = 2.4$, which makes about $10{,}000 : 1$.",
    mistakes=[
        ("a", "It *should* stay, since nothing new is known. But the product gains nine more factors."),
        ("b", "Both joints shrink, but that of Yes shrinks faster, and only their ratio matters."),
        ("d", "Every copy gives the same factor as humidity, and high humidity favours No."),
    ],
)

Value(
    __name__,
    "posterior_as_confidence_claim",
    title="Can you trust a posterior?",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Which sentence needs the independence assumption to be true?",
        "If it were right, how many mistakes would you expect among a few hundred such images?",
    ],
    why="Its posteriors are usually far too extreme. They are useful for ranking examples, but they "
    "do not tell us how often it is right.",
    working="Neighbouring pixels are nearly copies, but each is counted separately. Among the test images "
    "with a posterior above 0.9999, about one in a hundred is wrong, not one in ten thousand.",
    mistakes=[
        ("a", "(a) holds: dividing the joints by their sum makes them add up to 1."),
        ("b", "(b) holds: the largest posterior belongs to the largest joint."),
    ],
)


def linear_form(model: "BernoulliNB") -> tuple[Vector, float]:
    first, second = np.exp(model.feature_log_prob_)
    if_absent = np.log((1 - second) / (1 - first))
    w = np.log(second / first) - if_absent
    b = model.class_log_prior_[1] - model.class_log_prior_[0] + if_absent.sum()
    return w, b


def _bernoulli_models(rng: np.random.Generator) -> Iterator[tuple["BernoulliNB"]]:
    from sklearn.naive_bayes import BernoulliNB

    yield (BernoulliNB().fit([[1, 0], [1, 1], [0, 1], [0, 0], [0, 1]], [0, 0, 1, 1, 1]),)
    for rows, features, a in [(11, 3, 1), (20, 5, 0.5)]:
        yield (BernoulliNB(alpha=a).fit(rng.random((rows, features)) < 0.4, np.arange(rows) % 3 == 0),)


def _with_a_single_intercept(result: Sequence[Vector], model: "BernoulliNB") -> tuple[object, object]:
    w, b = result
    return w, b[0] if np.shape(b) == (1,) else b  # the shape of scikit-learn's own intercept_


def _prior_log_odds(model: "BernoulliNB") -> float:
    return model.class_log_prior_[1] - model.class_log_prior_[0]


Function(
    __name__,
    "bernoulli_weights",
    title="The weights of a fitted model",
    solution=linear_form,
    cases=_bernoulli_models,
    measure=_with_a_single_intercept,
    needs="scikit-learn",
    hints=[
        r"`first, second = np.exp(model.feature_log_prob_)` gives the $\theta_{cj}$ of the two classes.",
        "`np.log((1 - second) / (1 - first))` is needed twice: subtract it in $w$, and add its sum to $b$.",
    ],
    why="`X @ w + b` now gives the log-odds, which scikit-learn's model does not offer directly.",
    working="The intercept is the log-odds of an example whose features are all 0. Changing feature $j$ to 1 "
    "removes its log ratio for 0 and adds its log ratio for 1, and that difference is $w_j$.",
    mistakes=[
        (
            lambda model: (np.diff(model.feature_log_prob_, axis=0)[0], linear_form(model)[1]),
            "A feature that is 0 also has a log ratio. Subtract it in each weight.",
        ),
        (
            lambda model: (linear_form(model)[0], _prior_log_odds(model)),
            "The intercept also includes the sum of the log ratios for features that are 0.",
        ),
        (
            lambda model: (linear_form(model)[0], linear_form(model)[1] - _prior_log_odds(model)),
            "The intercept lacks the log ratio of the priors, from `class_log_prior_`.",
        ),
        (
            lambda model: (-linear_form(model)[0], -linear_form(model)[1]),
            "The signs are reversed. The second class belongs in the numerator of each ratio.",
        ),
        (
            lambda model: (np.diff(model.feature_log_prob_, axis=0)[0], _prior_log_odds(model)),
            "This ignores the features that are 0. Their log ratios enter both $w$ and $b$.",
        ),
    ],
)
