"""Lesson 13: from texts to counts, and on to the learner's own Naive Bayes."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.exercises.naive_bayes import posteriors, smoothed_likelihoods
from lecture_lib.validation import Indices, Matrix, Vector

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

WORDS = ["cash", "free", "lunch", "notes", "win"]


def count_words(text: str, vocabulary: list[str]) -> Vector:
    found = text.lower().split()
    return np.array([found.count(word) for word in vocabulary])


def _texts(rng: np.random.Generator) -> Iterator[tuple[str, list[str]]]:
    yield "win cash win", ["cash", "lunch", "win"]
    yield "FREE winter lunch", WORDS
    yield "", WORDS
    for length in (4, 9):
        yield " ".join(rng.choice([*WORDS, "Win", "today"], length)), WORDS[::-1]


Function(
    __name__,
    "count_words",
    title="Count the words",
    solution=count_words,
    cases=_texts,
    hints=[
        "`text.lower().split()` gives the list of words.",
        "A list has a method `count`. Call it once for each word of the vocabulary.",
    ],
    why="Any text, however long, is now a row of the same length.",
    working="Split the text, then loop over the vocabulary, not over the text. That keeps the columns "
    "in order, and unknown words are never counted.",
    mistakes=[
        (
            lambda text, vocabulary: [text.split().count(word) for word in vocabulary],
            "`FREE` and `free` are the same word. Put the text in lower case first.",
        ),
        (
            lambda text, vocabulary: [text.lower().count(word) for word in vocabulary],
            "A string's `count` finds `win` inside `winter`. Split the text into words first.",
        ),
        (
            lambda text, vocabulary: count_words(text, vocabulary) > 0,
            "This says whether each word is present. We need how often it occurs.",
        ),
        (
            lambda text, vocabulary: count_words(text, sorted(vocabulary)),
            "Keep the vocabulary in the order in which it is given.",
        ),
    ],
)

Value(
    __name__,
    "beijing_by_hand",
    title="Two joints by hand",
    kind="by hand",
    expected={"joint_china": Fraction(3, 196), "joint_other": Fraction(1, 324)},
    hints=[
        '"Beijing" occurs once among the 8 words of China, and never among the 3 of the other class.',
        'Its likelihoods are $(1 + 1)/(8 + 6)$ and $(0 + 1)/(3 + 6)$. Is "Osaka" in the vocabulary?',
    ],
    why='"Beijing" gives two factors, and "Osaka", which has no column, gives none.',
    working=r"China: $\frac{3}{4} \cdot (\frac{2}{14})^2 = \frac{3}{196}$. "
    r"Other: $\frac{1}{4} \cdot (\frac{1}{9})^2 = \frac{1}{324}$.",
    mistakes=[
        ({"joint_china": Fraction(3, 28)}, '"Beijing" occurs twice, so its likelihood is squared.'),
        ({"joint_china": Fraction(3, 2744)}, '"Osaka" is not in the vocabulary, so it gives no factor.'),
        ({"joint_china": Fraction(1, 49)}, "That is the likelihood alone. A joint includes the prior."),
        ({"joint_china": Fraction(3, 100)}, "The denominator grows by the 6 words of the vocabulary, not 2."),
        ({"joint_china": Fraction(8, 539)}, "The prior is the fraction of *texts*, 3/4, not of words."),
        ({"joint_other": 0}, "Smoothing gives every word of the vocabulary a count of at least 1."),
        (
            {"joint_china": Fraction(3, 256)},
            "These likelihoods are not smoothed. Add 1 to each of the 6 counts.",
        ),
        (
            {"joint_china": Fraction(243, 292)},
            "That is the posterior. Give the joint, before dividing by the evidence.",
        ),
    ],
)


def train_multinomial(counts: Matrix, y: Indices, a: float) -> tuple[Vector, Matrix]:
    classes = np.unique(y)
    priors = np.array([np.mean(y == c) for c in classes])
    totals = np.array([counts[y == c].sum(axis=0) for c in classes])
    return priors, smoothed_likelihoods(totals, a)


def _labelled_counts(rng: np.random.Generator) -> Iterator[tuple[Indices, Indices, float]]:
    yield np.array([[2, 0], [1, 1], [0, 3]]), np.array([0, 0, 1]), 1
    yield np.array([[0, 5, 0], [0, 0, 0], [1, 2, 0], [1, 2, 0], [7, 0, 0]]), np.array([1, 1, 0, 1, 1]), 0.1
    for classes, a in [(2, 0.5), (3, 1), (3, 2)]:
        yield rng.integers(0, 4, (7, 4)), rng.permutation(np.arange(7) % classes), a


def _with_priors(priors: Callable[[Matrix, Indices], object]) -> Callable[..., tuple[object, Matrix]]:
    return lambda counts, y, a: (priors(counts, y), train_multinomial(counts, y, a)[1])


def _bernoulli_denominator(counts: Matrix, y: Indices, a: float) -> tuple[Vector, Matrix]:
    totals = np.array([counts[y == c].sum(axis=0) for c in np.unique(y)])
    return train_multinomial(counts, y, a)[0], (totals + a) / (totals.sum(axis=1, keepdims=True) + 2 * a)


Function(
    __name__,
    "train_multinomial",
    title="Train on counts",
    solution=train_multinomial,
    cases=_labelled_counts,
    builds_on=["smoothed_likelihoods"],
    hints=[
        "`counts[y == c]` selects the texts of class `c`, and `.sum(axis=0)` adds them up, word by word.",
        "Stack those sums for each `c` in `np.unique(y)`, and pass the array to `smoothed_likelihoods`.",
    ],
    why="One pass over the texts, and the model is trained.",
    working="A prior is a class's fraction of the rows. Adding a class's rows gives its $N_{cj}$, and the "
    "smoothing is the same as in lesson 06, with words for values.",
    mistakes=[
        (
            lambda counts, y, a: train_multinomial(np.sign(counts), y, a),
            "You counted the texts that contain each word. The multinomial model counts every occurrence.",
        ),
        (
            _with_priors(lambda counts, y: np.bincount(y, counts.sum(axis=1)) / counts.sum()),
            "A prior is the class's fraction of the *texts*, not of the words.",
        ),
        (_with_priors(lambda counts, y: np.bincount(y)), "Divide the classes' sizes by the number of texts."),
        (
            lambda counts, y, a: (train_multinomial(counts, y, a)[0], smoothed_likelihoods(counts, a)),
            "This has a row for each text. Add up the rows of each class first, and smooth those sums.",
        ),
        (lambda counts, y, a: train_multinomial(counts, y, 0), "The likelihoods are not smoothed. Use `a`."),
        (lambda counts, y, a: train_multinomial(counts, y, a)[::-1], "Return the priors first."),
        (
            _bernoulli_denominator,
            "The denominator grows by `a` for each word of the vocabulary, not by `2 * a`.",
        ),
        (lambda counts, y, a: train_multinomial(counts, y, 1), "You always add 1. Add the argument `a`."),
        (
            lambda counts, y, a: [part[:2] for part in train_multinomial(counts, y, a)],
            "This works for two classes only. Loop over `np.unique(y)`.",
        ),
    ],
)

Value(
    __name__,
    "bernoulli_verdict",
    title="The same text, another model",
    kind="predict",
    expected="c",
    hints=[
        'How many factors does "Chinese" give now?',
        'Compare 4/5 with 2/3 for "Chinese", and 1/5 with 2/3 for each of "Tokyo" and "Japan".',
    ],
    why='"Chinese" now counts once, and hardly favours China, since every training text contains it.',
    working='The prior gives odds of 3 for China, and "Chinese" multiplies them by 1.2. "Tokyo" and "Japan" '
    "each multiply them by 0.3, and the three absent words by 0.9 each. That leaves 0.24.",
    mistakes=[
        ("a", 'Bernoulli does not see that "Chinese" occurs three times: only that it occurs.'),
        ("b", 'The posterior of China falls further: "Tokyo" and "Japan" now outweigh "Chinese".'),
    ],
)

Value(
    __name__,
    "telling_word_claim",
    title="The most common words in spam",
    kind="spot the mistake",
    expected="b",
    hints=[
        'Is "the" common in spam? Is it common in ham?',
        "Look at the formula for $w_j$. How many classes appear in it?",
    ],
    why="A weight depends on the *ratio* of two likelihoods, so it is small for a word common in both.",
    working=r"The weight is $\log(\theta_{\text{spam},j} / \theta_{\text{ham},j})$. A large "
    r"$\theta_{\text{spam},j}$ means nothing until it is compared with $\theta_{\text{ham},j}$.",
    mistakes=[
        ("a", "(a) holds: a word's likelihood grows with its count in the class."),
        ("c", "(c) holds: the ratio is then 1, and its log is 0."),
    ],
)

Value(
    __name__,
    "unknown_words_only",
    title="Only unknown words",
    kind="predict",
    expected="c",
    hints=[
        "What does the row of counts look like?",
        r"If every $x_j$ is 0, what is left of $\sum_j w_j x_j + b$?",
    ],
    why="With no known word, the posterior is the prior.",
    working="Unknown words have no column, so every count is 0. The log-odds are then $b$, those of the "
    "prior, and $P(\\text{spam})$ is the fraction of spam in the training set.",
    mistakes=[
        ("a", "A zero needs a word that is in the vocabulary, and no smoothing. These words give no factor."),
        ("b", "The words say nothing, but the model still knows that ham is more common."),
        ("d", "A person might find strange words suspicious. The model does not see them at all."),
    ],
)


def naive_bayes(texts: list[str], y: Indices, new_text: str, a: float) -> Vector:
    vocabulary = sorted(set(" ".join(texts).lower().split()))
    counts = np.array([count_words(text, vocabulary) for text in texts])
    priors, likelihoods = train_multinomial(counts, y, a)
    return posteriors(np.log(priors) + np.log(likelihoods) @ count_words(new_text, vocabulary))


def _mailboxes(rng: np.random.Generator) -> Iterator[tuple[list[str], Indices, str, float]]:
    texts, y = ["win cash", "lunch notes", "Free lunch"], np.array([1, 0, 0])
    yield texts, y, "win win lunch", 1
    yield texts, y, "zebra", 1
    yield texts, y, "FREE Cash free", 0.5
    yield texts, y, "cash " * 400 + "lunch " * 580, 1  # a plain product underflows
    for classes, a in [(2, 0.5), (3, 2)]:
        *texts, new_text = (" ".join(rng.choice(WORDS, length)) for length in rng.integers(2, 6, 8))
        yield texts, np.arange(7) % classes, f"{new_text} today", a


def _variant(finish: Callable[[Vector, Matrix, Vector], Vector], peek: bool = False) -> Callable[..., Vector]:
    """A classifier that trains correctly, and then does `finish(priors, likelihoods, x)`."""

    def classify(texts: list[str], y: Indices, new_text: str, a: float) -> Vector:
        vocabulary = sorted(set(" ".join([*texts, new_text] if peek else texts).lower().split()))
        counts = np.array([count_words(text, vocabulary) for text in [*texts, new_text]])
        return finish(*train_multinomial(counts[:-1], y, a), counts[-1])

    return classify


Function(
    __name__,
    "naive_bayes",
    title="Your own Naive Bayes",
    solution=naive_bayes,
    cases=_mailboxes,
    builds_on=["count_words", "train_multinomial", "posteriors"],
    hints=[
        "Make an array of `count_words(text, vocabulary)` for the training texts, and train on it.",
        "With `x` for the new text's counts, the log joints are `np.log(priors) + np.log(likelihoods) @ x`.",
    ],
    why="You have written a whole text classifier, from raw words to posteriors.",
    working="Count the training texts, train, count the new text with the same vocabulary, add up the logs, "
    "and turn them into posteriors.",
    mistakes=[
        (_variant(lambda prior, theta, x: posteriors(np.log(theta) @ x)), "The log of the prior is missing."),
        (
            _variant(lambda prior, theta, x: posteriors(prior + np.log(theta) @ x)),
            "You added the prior itself to a sum of logs. Add its log.",
        ),
        (
            _variant(lambda prior, theta, x: posteriors(np.log(prior) + np.log(theta) @ (x > 0))),
            "A word that occurs twice must count twice. Multiply each log likelihood by its count.",
        ),
        (
            _variant(lambda prior, theta, x: np.log(prior) + np.log(theta) @ x),
            "These are the log joints. Pass them to `posteriors`.",
        ),
        (
            _variant(lambda prior, theta, x: (joint := prior * (theta**x).prod(axis=1)) / joint.sum()),
            "The product underflows on a long text. Add logs instead.",
        ),
        (
            _variant(lambda prior, theta, x: posteriors(np.log(prior) + np.log(theta) @ x), peek=True),
            "The new text's words got into the vocabulary. Build it from the training texts alone.",
        ),
        (
            _variant(lambda prior, theta, x: posteriors(np.log(prior) + np.log(theta @ x))),
            "Take the log of the likelihoods first, and multiply by the counts after.",
        ),
    ],
)


def tf_idf(counts: Matrix) -> Matrix:
    idf = np.log(len(counts) / (counts > 0).sum(axis=0))
    weighted = counts * idf
    return weighted / np.linalg.norm(weighted, axis=1, keepdims=True)


def _document_term_matrices(rng: np.random.Generator) -> Iterator[tuple[Indices]]:
    yield (np.array([[3, 1, 0, 2], [1, 0, 2, 0], [1, 4, 1, 0]]),)
    yield (np.array([[2, 1, 0], [0, 3, 1], [5, 1, 0], [0, 2, 0], [1, 0, 0]]),)
    yield (rng.integers(1, 6, (4, 6)) * (np.arange(24).reshape(4, 6) % 7 < 4),)


def _idf(counts: Matrix) -> Vector:
    return np.log(len(counts) / (counts > 0).sum(axis=0))


def _unit(rows: Matrix, order: int = 2) -> Matrix:
    return rows / np.linalg.norm(rows, order, axis=1, keepdims=True)


Function(
    __name__,
    "tf_idf",
    title="From counts to TF-IDF",
    solution=tf_idf,
    cases=_document_term_matrices,
    hints=[
        "`(counts > 0).sum(axis=0)` gives the document frequency of each word.",
        "`np.linalg.norm(table, axis=1, keepdims=True)` gives the length of each row, as a column.",
    ],
    why="Common words now have small values, and the rows of long and short texts have equal length.",
    working="Count the texts that contain each word, multiply each column by its idf, and divide each row "
    "by its length.",
    mistakes=[
        (lambda counts: counts * _idf(counts), "The last step is missing: scale each row to length 1."),
        (
            lambda counts: _unit(counts * _idf(counts), 1),
            "Your rows sum to 1. Divide by the length, the square root of the sum of squares.",
        ),
        (
            lambda counts: _unit(counts * np.log(len(counts) / counts.sum(axis=0))),
            "The document frequency counts the texts that contain a word, not all its occurrences.",
        ),
        (lambda counts: _unit(counts), "You scaled the raw counts. Multiply them by the idf first."),
        (lambda counts: _unit(counts * np.exp(_idf(counts))), "The idf is the *logarithm* of $n / n_j$."),
        (
            lambda counts: _unit(counts * (np.log((1 + len(counts)) / (1 + (counts > 0).sum(axis=0))) + 1)),
            r"That is scikit-learn's idf. Here use the plain $\log(n / n_j)$.",
        ),
        (
            lambda counts: (v := counts * _idf(counts)) / np.linalg.norm(v),
            "You divided by one length for the whole table. Each row needs its own: use `axis=1`.",
        ),
    ],
)


def text_pipeline(texts: list[str], y: Indices, a: float) -> "Pipeline":
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    return make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), MultinomialNB(alpha=a)).fit(texts, y)


def _reviews(rng: np.random.Generator) -> Iterator[tuple[list[str], Indices, float]]:
    yield ["good", "not bad at all", "bad", "not good", "very very good"], np.array([1, 1, 0, 0, 1]), 0.5
    yield [" ".join(rng.choice(WORDS, n)) for n in rng.integers(2, 7, 8)], np.arange(8) % 3, 0.1
    yield ["Win cash, win!", "lunch notes", "free lunch notes"], np.array([1, 0, 0]), 2


def _unfitted(a: float) -> "Pipeline":
    from sklearn.base import clone

    return clone(text_pipeline(WORDS, np.arange(len(WORDS)), a))


def _pipeline_with(**options: object) -> Callable[..., "Pipeline"]:
    return lambda texts, y, a: text_pipeline(texts, y, a).set_params(**options).fit(texts, y)


Function(
    __name__,
    "text_pipeline",
    title="A pipeline for text",
    solution=text_pipeline,
    cases=_reviews,
    measure=lambda model, texts, y, a: model.predict_proba(texts),
    needs="scikit-learn",
    hints=[
        "`make_pipeline(first_step, second_step)` joins the steps, and its `fit` takes the raw texts.",
        "The steps are `TfidfVectorizer(ngram_range=(1, 2))` and `MultinomialNB(alpha=a)`.",
    ],
    why="The pipeline takes raw texts, so cross-validation learns the vocabulary and idf in each fold.",
    working="`ngram_range` gives the shortest and the longest n-gram, and `alpha` is the pseudo-count.",
    mistakes=[
        (
            _pipeline_with(tfidfvectorizer__ngram_range=(1, 1)),
            "This uses single words only. Set `ngram_range` to include bigrams.",
        ),
        (
            _pipeline_with(tfidfvectorizer__ngram_range=(2, 2)),
            "This uses bigrams only. The range must start at 1 to keep the single words.",
        ),
        (_pipeline_with(multinomialnb__alpha=1), "The pseudo-count is still its default. Pass `alpha=a`."),
        (
            _pipeline_with(tfidfvectorizer__use_idf=False, tfidfvectorizer__norm=None),
            "These are plain counts. Use `TfidfVectorizer`.",
        ),
        (
            lambda texts, y, a: _unfitted(a),
            "The pipeline is not fitted. Call its `fit` on the texts and their classes.",
        ),
    ],
)
