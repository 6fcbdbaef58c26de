"""Naive Bayes on the subject lines of real e-mails."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, formula
from lecture_lib.gallery.text_classification.bars import log_ratio_bars, word_label
from lecture_lib.plots import curves, regions
from lecture_lib.plots.theme import colors
from lecture_lib.preprocessing.bag_of_words import words
from lecture_lib.validation import Data, Labels, Vector, check_number, dense

SMOOTHING = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
MAX_WORDS = 10


@cache
def spam_split() -> tuple[Labels, Labels, Labels, Labels]:
    """The lesson's X_train, X_test, y_train and y_test."""
    return ll.train_test_split(*ll.datasets.spam_subjects())


def _training_set() -> tuple[Data, Data]:
    X_train, _, y_train, _ = spam_split()
    return X_train, y_train


@cache
def spam_filter() -> "ll.BagOfWords":
    return ll.BagOfWords(ll.MultinomialNB()).fit(*_training_set())


def _filter_for(X: Data | None, y: Data | None) -> "ll.BagOfWords":
    if not given(X=X, y=y):
        return spam_filter()
    model = ll.BagOfWords(ll.MultinomialNB()).fit(*given_or(X, y, _training_set))
    regions.check_two_classes(model.classes_)
    return model


def _log_ratios(model: "ll.MultinomialNB") -> Vector:
    first, second = model.likelihoods_
    return np.log(second / first).round(6)


@figure(
    title="Most words are rare",
    caption="A few words are very common, and most of the vocabulary was seen only once.",
    alt="Each word's count against its rank, on logarithmic axes. The curve falls from several hundred for "
    "the most common word to 1, where about two thirds of the vocabulary lies.",
    size=(6.8, 3.6),
)
def rare_words(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    ax, theme, model = fig.subplots(), colors(), _filter_for(X, y)
    totals = model.model_.feature_counts_.sum(axis=0)
    order = np.argsort(-totals, kind="stable")
    ax.loglog(np.arange(1, len(order) + 1), totals[order], color=theme.ink, drawstyle="steps-mid")
    for rank in (rank for rank in (1, 3, 10, 30, 100, 300, 1000) if rank <= len(order)):
        place = (rank, totals[order[rank - 1]])
        ax.plot(*place, "o", color=theme.accent)
        ax.annotate(model.words_[order[rank - 1]], place, (4, 6), textcoords="offset points")
    once = np.sum(totals == 1)
    ax.axvspan(len(order) - once + 0.5, len(order) + 0.5, color=theme.faint, linewidth=0)
    ax.set(xlabel="rank, from the most common word", ylabel="times seen", ylim=(0.7, 2.5 * totals.max()))
    ax.set_title(f"{once:,} of {len(order):,} words were seen once (shaded)")
    ax.minorticks_off()
    return "How often each word was seen, from the most common word to the rarest."


def _counted_folds(X: Data, y: Data) -> list[tuple[Data, Data, Data, Data]]:
    """Each fold's X_train, y_train, X_test and y_test, with the vocabulary of its own training part."""
    X, y, bag = np.asarray(X), np.asarray(y), ll.BagOfWords(ll.MultinomialNB())
    return [
        (bag.fit_transform(X[train], y[train]), y[train], bag.transform(X[test]), y[test])
        for train, test in ll.make_folds(y)
    ]


def _accuracy_by_count(X: Data, y: Data) -> Callable[[float], float]:
    folds = _counted_folds(X, y)

    @cache
    def accuracy(a: float) -> float:
        return float(
            np.mean([ll.MultinomialNB(a).fit(*fold[:2]).score(*fold[2:]) for fold in folds]).round(6)
        )

    return accuracy


@cache
def _spam_accuracy() -> Callable[[float], float]:
    return _accuracy_by_count(*_training_set())


@figure(
    title="Smoothing decides the weight of a rare word",
    caption="Too little smoothing gives rare words large weights. Too much moves all weights towards 0.",
    alt="Left: each word's log ratio against how often it was seen. With a = 1 the rare words lie near 0 and "
    "the frequent ones spread out. Right: cross-validated accuracy peaks near a = 1 and falls on both sides.",
    size=(8.2, 3.5),
    sliders={"a": SMOOTHING},
)
def smoothing_rare_words(fig: Figure, a: float = 1, X: Data | None = None, y: Data | None = None) -> str:
    (left, right), theme = fig.subplots(1, 2), colors()
    bag, accuracy = (
        _filter_for(X, y),
        _spam_accuracy() if X is None or y is None else _accuracy_by_count(X, y),
    )
    counts = bag.model_.feature_counts_
    model = ll.MultinomialNB(check_number("a", a)).fit(counts, [0, 1])
    # Words with the same two counts fall on the same spot.
    points = np.unique(counts.sum(axis=0) + 1j * _log_ratios(model))
    for k, side in enumerate((points[points.imag <= 0], points[points.imag > 0])):
        left.plot(
            side.real,
            side.imag,
            "o^"[k],
            color=theme.classes[k],
            markersize=3 * theme.scale,
            linestyle="none",
        )
    limit = 6 * (1 + abs(points.imag).max() // 5.8)  # in steps, so that the axis seldom changes
    left.locator_params(axis="y", nbins=4, steps=[5])
    left.set(xscale="log", ylim=(-limit, limit), title="The weight of each word")
    left.set(xlabel="times seen", ylabel="← {}   log ratio   {} →".format(*bag.classes_))

    right.semilogx(SMOOTHING, [accuracy(count) for count in SMOOTHING], color=theme.ink)
    curves.mark_point(right, a, accuracy(a))
    right.set(xlabel="pseudo-count a", ylabel="cross-validated accuracy")
    right.locator_params(axis="y", nbins=4)
    right.set(xticks=[0.01, 1, 100], title=f"a = {a:g}: {accuracy(a):.1%} right")
    for ax in (left, right):
        ax.minorticks_off()
    return f"The log ratio of each word with a = {a:g}, and the cross-validated accuracy for each a."


@figure(
    title="The most informative words",
    caption="The words whose likelihoods differ most between the two classes.",
    alt="Two bar charts of log ratios. For ham the strongest words are names of mailing lists, such as "
    "satalk and razor. For spam they are mortgage, credit, adv, make and cartridges.",
    size=(8.2, 3.9),
)
def telling_words(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    model = _filter_for(X, y)
    ratios = _log_ratios(model.model_)
    limit = 1.05 * max(1, abs(ratios).max())
    for ax, label, sign in zip(fig.subplots(1, 2), model.classes_, (-1, 1)):
        strongest = np.argsort(-sign * ratios, kind="stable")[:MAX_WORDS]
        log_ratio_bars(ax, [(model.words_[j], ratios[j]) for j in strongest if sign * ratios[j] > 0])
        ax.set(xlim=sorted([sign * limit, -0.3 * sign * limit]), xlabel="log ratio", title=f"For {label}")
    return "The words with the largest log ratios in favour of each class."


@figure(
    title="The log-odds of a text, word by word",
    caption="The log-odds of a subject line are one term for the priors, plus one for each known word.",
    alt="A bar for the prior and for each known word of a subject line, pointing left for ham and right "
    "for spam. A last bar is their total.",
    size=(7.0, 4.0),
)
def subject_evidence(
    fig: Figure,
    subject: str = "Re: free money for your Linux cooperative",
    X: Data | None = None,
    y: Data | None = None,
) -> str:
    ax, model, subject = fig.subplots(), _filter_for(X, y), str(subject)
    working, counts = model.explain(subject), dense(model.transform([subject]))[0]
    ratios, found = working.feature_evidence().round(8), words(subject)
    known = [model.vocabulary_[word] for word in dict.fromkeys(found) if word in model.vocabulary_]
    weaker = sorted(known, key=lambda j: -abs(ratios[j]))[MAX_WORDS:]
    terms = [("(prior)", np.log(working.prior[1] / working.prior[0]))]
    terms += [(word_label(model.words_[j], counts[j]), ratios[j]) for j in known if j not in weaker]
    if weaker:
        terms.append((f"({len(weaker):,} more)", ratios[weaker].sum()))
    log_ratio_bars(ax, terms, total=True)
    ax.set_ylim(max(len(terms), 6) + 0.6, -0.6)
    chance = f"P({model.classes_[1]}) = {working.posterior[1]:.3f}"
    ax.set_title(f"{chance}; words known: {counts.sum():,.0f} of {len(found):,}")
    ax.set_xlabel("← {}     log ratio     {} →".format(*model.classes_))
    return "The log-odds are one term for the priors, plus one for each known word."


formula(
    __name__,
    "word_weight",
    title="The weight of a word",
    caption="Multinomial Naive Bayes is linear in the counts, and these are its weights.",
    latex=r"w_j = \log \frac{\theta_{\text{spam},j}}{\theta_{\text{ham},j}}",
)
