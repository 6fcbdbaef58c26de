"""The multinomial and Bernoulli models, on Manning, Raghavan and Schütze's four texts."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.gallery.text_classification.bars import log_ratio_bars, word_label
from lecture_lib.markup import Table
from lecture_lib.plots import cells
from lecture_lib.plots.wording import shortened
from lecture_lib.preprocessing.bag_of_words import words
from lecture_lib.validation import Data, check_count, dense

TEXTS = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
TOPICS = ["China", "China", "China", "other"]
MAX_CELLS = 20


@cache
def china_models() -> dict[str, "ll.BagOfWords"]:
    return {
        "multinomial": ll.BagOfWords(ll.MultinomialNB()).fit(TEXTS, TOPICS),
        "Bernoulli": ll.BagOfWords(ll.BernoulliNB(), binary=True).fit(TEXTS, TOPICS),
    }


@figure(
    title="A bag of words",
    caption="Each text becomes a row of counts, with one column for each word of the vocabulary.",
    alt="A grid with a row for each of four short texts and a column for each of six words. Each cell "
    "says how often the word occurs in the text; most are 0.",
    size=(8.2, 2.7),
)
def bag_of_words_grid(fig: Figure, X: Data | None = None) -> str:
    ax, texts = fig.subplots(), TEXTS if X is None else [str(text) for text in X]
    vocabulary = sorted({word for text in texts for word in words(text)})
    if not vocabulary or max(len(texts), len(vocabulary)) > MAX_CELLS:
        raise ValueError(
            f"This picture has room for 1 to {MAX_CELLS} texts and different words, but got "
            f"{len(texts)} and {len(vocabulary)}. Pass a few short texts."
        )
    counts = np.array([[words(text).count(word) for word in vocabulary] for text in texts])
    cells.shade(ax, counts, vmin=0)
    for (row, column), count in np.ndenumerate(counts):
        cells.write(ax, row, column, str(count), faint=not count)
    ax.tick_params(axis="x", labeltop=True, labelbottom=False, labelrotation=90 * (len(vocabulary) > 6))
    ax.set_xticks(range(len(vocabulary)), vocabulary)
    ax.set_yticks(range(len(texts)), [f"“{shortened(text, 30)}”" for text in texts])
    ax.set(ylim=(len(texts) - 0.5, -0.5), title="The vocabulary")
    return f"The counts of {len(vocabulary)} words, with one row for each text."


@figure(
    title="Two event models on one text",
    caption="The multinomial model counts every repeat. Bernoulli counts a word once, and uses absent ones.",
    alt="Log ratios for China in 'Chinese Chinese Chinese Tokyo Japan'. In the multinomial model the "
    "three 'Chinese' and the prior outweigh 'Tokyo' and 'Japan'. In the Bernoulli model they do not.",
    size=(8.2, 3.3),
    sliders={"repeats": range(1, 7)},
)
def two_text_models(fig: Figure, repeats: int = 3) -> str:
    text = "Chinese " * check_count("repeats", repeats) + "Tokyo Japan"
    for ax, (name, model) in zip(fig.subplots(1, 2), china_models().items()):
        working, counts = model.explain(text), dense(model.transform([text]))[0]
        ratios = working.feature_evidence(favours="China")
        terms = [("(prior)", np.log(working.prior[0] / working.prior[1]))]
        terms += [(word_label(model.words_[j], counts[j]), ratios[j]) for j in np.flatnonzero(counts)]
        log_ratio_bars(ax, [*terms, ("(absent words)", ratios[counts == 0].sum())], total=True)
        limit = max(4.2, ax.get_xlim()[1])
        ax.set(xlim=(-limit, limit), xticks=[-3, 0, 3], xlabel="← other     log ratio     China →")
        ax.set_title(f"{name.capitalize()}: P(China) = {working.posterior[0]:.2f}")
    return f"The log ratios under both models for Tokyo, Japan and {repeats} × Chinese."


@table(
    title="The four texts: likelihoods under both models",
    caption="With add-one smoothing. The multinomial model counts words, and Bernoulli counts texts.",
)
def china_likelihoods() -> Table:
    lines = [model.model_.likelihood_table().rows for model in china_models().values()]
    header = [f"{name}: {topic}" for name in china_models() for topic in ("China", "other")]
    return Table(["word", *header], [[*first, *second[1:]] for first, second in zip(*lines)])


formula(
    __name__,
    "multinomial_joint",
    title="Multinomial Naive Bayes",
    caption="One factor for each occurrence of a word.",
    latex=r"P(c) \prod_{j=1}^{p} \theta_{cj}^{\,x_j}",
)
formula(
    __name__,
    "multinomial_likelihood",
    title="A word's smoothed likelihood",
    caption="Its fraction of all the words of the class, after adding a to every count.",
    latex=r"\theta_{cj} = \frac{N_{cj} + a}{N_c + a\,p}",
)
formula(
    __name__,
    "tf_idf_row",
    title="TF-IDF",
    caption="Multiply each count by its inverse document frequency, and scale the row to length 1.",
    latex=r"\text{idf}_j = \log \frac{n}{n_j}, \qquad v_j = x_j \cdot \text{idf}_j, \qquad "
    r"\text{row} = \frac{v}{\|v\|}",
)
