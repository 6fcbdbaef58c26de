"""Bernoulli Naive Bayes on handwritten fives and sixes."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.own_data import given
from lecture_lib.gallery.registry import figure
from lecture_lib.plots import images, regions
from lecture_lib.plots.wording import minus
from lecture_lib.validation import (
    Data,
    as_labels,
    distinct,
)


@cache
def _split() -> Any:
    """The lesson's black-and-white images: X_train, X_test, y_train, y_test."""
    grey, digits = ll.datasets.mnist(digits=(5, 6))
    return ll.train_test_split(grey > 127, digits)


@cache
def _model() -> Any:
    X_train, _, y_train, _ = _split()
    return ll.BernoulliNB().fit(X_train, y_train)


@figure(
    title="Fives and sixes",
    caption="Some of the training images. Each is 784 pixels, with ink or without.",
    alt="Two rows of ten handwritten fives above two rows of ten handwritten sixes, in black and white. "
    "They vary in slant, width and thickness.",
    size=(7.0, 2.9),
)
def fives_and_sixes(fig: Figure, X: Data = None, y: Data = None) -> None:
    if not given(X=X, y=y):
        X, _, y, _ = _split()
    rows, (classes, codes) = np.asarray(X), distinct(as_labels(y))
    images.grid(fig.subplots(), np.vstack([rows[codes == code][:20] for code in range(len(classes))]))


@figure(
    title="What the model believes about digits",
    caption="Each class's likelihoods are its average image. Drawing pixels from them, one by one, "
    "gives specks in place of strokes.",
    alt="On the left, a blurred five and a blurred six. Beside each are four images drawn at random from "
    "the model: clouds of specks in the rough shape of the digit.",
    size=(8.2, 3.6),
)
def average_and_invented_digits(fig: Figure, X: Data = None, y: Data = None) -> None:
    rng, model = np.random.default_rng(0), ll.BernoulliNB().fit(X, y) if given(X=X, y=y) else _model()
    panels = fig.subplots(len(model.classes_), 2, width_ratios=[1, 4.3])
    for (left, right), digit, ink in zip(panels, model.classes_, model.likelihoods_):
        image = images.picture(left, ink, vmax=1)
        left.set_title(f"P(ink | {digit})")
        images.grid(right, rng.random((4, len(ink))) < ink)
        right.set_title(f"What the model takes for a typical {digit}")
    fig.colorbar(image, ax=panels[:, 0], location="left", label="chance of ink", aspect=25, fraction=0.12)


@figure(
    title="The evidence of each pixel",
    caption="Each pixel, inked or blank, favours one class. The sum decides.",
    alt="A held-out five, beside a map of each pixel's log likelihood ratio. The blank pixels where a six "
    "would close its loop, and the ink at the upper right, favour five.",
    size=(7.2, 3.5),
    sliders={"image": [0, 1, 2, 3, 61, 122, 125, 126, 127, 128, 171, 204, 213]},
)
def pixel_evidence(fig: Figure, image: int = 0, X: Data = None, y: Data = None) -> None:
    if given(X=X, y=y):
        X_train, X_test, y_train, y_test = ll.train_test_split(np.asarray(X), as_labels(y))
        model = ll.BernoulliNB().fit(X_train, y_train)
        regions.check_two_classes(model.classes_)
    else:
        (_, X_test, _, y_test), model = _split(), _model()
    if image not in range(len(X_test)):
        raise ValueError(f"image must be a held-out row from 0 to {len(X_test) - 1}, but got {image!r}.")
    left, right = fig.subplots(1, 2)
    pixels = X_test[int(image)]
    working = model.explain(pixels)
    evidence = working.feature_evidence()
    images.picture(left, pixels)
    left.set_title(f"A {y_test[int(image)]}, read as a {working.prediction}")
    shown = images.picture(right, evidence, signed=True, vmin=-3, vmax=3)
    right.set_title(minus(f"Sum of the pixels: {evidence.sum():+.1f}"))
    bar = fig.colorbar(shown, ax=right, ticks=[-3, 0, 3], extend="both", label="log ratio")
    bar.set_ticklabels([f"−3: for {model.classes_[0]}", "0", f"+3: for {model.classes_[1]}"])
