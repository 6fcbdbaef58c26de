"""Bernoulli Naive Bayes on handwritten fives and sixes."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given, given_or
from lecture_lib.gallery.registry import figure, table
from lecture_lib.markup import Table
from lecture_lib.plots import images, regions
from lecture_lib.plots.wording import minus
from lecture_lib.validation import (
    Data,
    Labels,
    Mask,
    as_labels,
    distinct,
)


@cache
def _split() -> tuple[Mask, Mask, Labels, Labels]:
    """The lesson's black-and-white images: X_train, X_test, y_train, y_test."""
    grey, digits = ll.datasets.mnist(digits=(5, 6))
    return ll.train_test_split(grey > 127, digits)


def _training_set() -> tuple[Data, Data]:
    X_train, _, y_train, _ = _split()
    return X_train, y_train


@cache
def _model() -> "ll.BernoulliNB":
    return ll.BernoulliNB().fit(*_training_set())


@figure(
    title="Fives and sixes",
    caption="Some of the training images. Each is 784 pixels, with ink or without.",
    alt="Two rows of ten handwritten fives above two rows of ten handwritten sixes, in black and white. "
    "They vary in slant, width and thickness.",
    size=(7.0, 2.9),
)
def fives_and_sixes(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    X, y = given_or(X, y, _training_set)
    rows, (classes, codes) = np.asarray(X), distinct(y)
    images.grid(fig.subplots(), np.vstack([rows[codes == code][:20] for code in range(len(classes))]))
    return "Up to twenty images of each class."


@figure(
    title="Images drawn from the model",
    caption="Each class's likelihoods are its average image. Pixels drawn independently "
    "from them form scattered dots instead of strokes.",
    alt="On the left, a blurred five and a blurred six. Beside each are four images drawn at random from "
    "the model: scattered dots in the rough shape of the digit.",
    size=(8.2, 3.6),
)
def average_and_invented_digits(fig: Figure, X: Data | None = None, y: Data | None = None) -> str:
    rng, model = np.random.default_rng(0), ll.BernoulliNB().fit(*given_or(X, y, _training_set))
    panels = fig.subplots(len(model.classes_), 2, width_ratios=[1, 4.3])
    for (left, right), digit, ink in zip(panels, model.classes_, model.likelihoods_):
        image = images.picture(left, ink, vmax=1)
        left.set_title(f"P(ink | {digit})")
        images.grid(right, rng.random((4, len(ink))) < ink)
        right.set_title(f"Random images of class {digit}")
    fig.colorbar(
        image, ax=panels[:, 0], location="left", label="probability of ink", aspect=25, fraction=0.12
    )
    return "The likelihoods of each class, and four images drawn at random from them."


@figure(
    title="The log ratio of each pixel",
    caption="Each pixel, with ink or blank, favours one class. Their sum decides the prediction.",
    alt="A test image of a five, beside a map of each pixel's log ratio. The blank pixels where a six "
    "would close its loop, and the ink at the upper right, favour five.",
    size=(7.2, 3.5),
    sliders={"image": [0, 1, 2, 3, 61, 122, 125, 126, 127, 128, 171, 204, 213]},
)
def pixel_evidence(fig: Figure, image: int = 0, X: Data | None = None, y: Data | None = None) -> str:
    given(X=X, y=y)  # refuses one without the other
    if X is not None and y is not None:
        X_train, X_test, y_train, y_test = ll.train_test_split(np.asarray(X), as_labels(y))
        model = ll.BernoulliNB().fit(X_train, y_train)
        regions.check_two_classes(model.classes_)
    else:
        (_, X_test, _, y_test), model = _split(), _model()
    if image not in range(len(X_test)):
        raise ValueError(
            f"image must be a row of the test set, from 0 to {len(X_test) - 1}, but got {image!r}."
        )
    left, right = fig.subplots(1, 2)
    pixels = X_test[int(image)]
    working = model.explain(pixels)
    ratios = working.feature_evidence()
    images.picture(left, pixels)
    left.set_title(f"A {y_test[int(image)]}, classified as {working.prediction}")
    shown = images.picture(right, ratios, signed=True, vmin=-3, vmax=3)
    right.set_title(minus(f"Sum of log ratios: {ratios.sum():+.1f}"))
    bar = fig.colorbar(shown, ax=right, ticks=[-3, 0, 3], extend="both", label="log ratio")
    bar.set_ticklabels([f"−3: for {model.classes_[0]}", "0", f"+3: for {model.classes_[1]}"])
    return f"Test image {int(image)}, and the log likelihood ratio of each of its pixels."


@table(
    title="Naive Bayes is overconfident",
    caption="Test images of fives and sixes, by the posterior of the predicted class.",
)
def digit_confidence() -> Table:
    _, X_test, _, y_test = _split()
    sure = _model().predict_proba(X_test).max(axis=1) > 0.9999
    wrong = _model().predict(X_test) != y_test
    groups = {"above 0.9999": sure, "lower": ~sure}
    rows = [[name, int(group.sum()), int((group & wrong).sum())] for name, group in groups.items()]
    return Table(["posterior", "test images", "mistakes"], rows)
