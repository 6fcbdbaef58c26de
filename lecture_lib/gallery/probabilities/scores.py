"""The scores that this lesson's pictures draw: of odd and even digits, or the user's."""

from functools import cache
from typing import NamedTuple

import lecture_lib as ll
from lecture_lib.gallery.own_data import given
from lecture_lib.metrics.thresholds import both_classes
from lecture_lib.plots import regions
from lecture_lib.plots.wording import class_names
from lecture_lib.selection.sigmoid import Sigmoid
from lecture_lib.validation import (
    Data,
    Label,
    Mask,
    Matrix,
    Vector,
    as_matrix,
    as_vector,
    distinct,
)


class Scored(NamedTuple):
    """A calibrated SVM's scores. Each pair says which examples are positive, and how they score."""

    training: tuple[Mask, Vector]
    test: tuple[Mask, Vector]
    sigmoid: Sigmoid
    names: tuple[str, str]


def _scored(kernel: str, parts: tuple[Matrix, Matrix, Mask, Mask], names: tuple[str, str]) -> Scored:
    X_train, X_test, y_train, y_test = parts
    model = ll.PlattScaled(ll.SVC(kernel=kernel, C=10)).fit(X_train, y_train)
    training, test = (model.model_.decision_function(X).round(6) for X in (X_train, X_test))
    return Scored((y_train, training), (y_test, test), model.sigmoids_[0], names)


@cache
def _scored_digits(kernel: str) -> Scored:
    grey, digits = ll.datasets.mnist()
    return _scored(kernel, ll.train_test_split(grey / 255, digits % 2 == 1, test_size=4500), ("even", "odd"))


def svm_scores(kernel: str, X: Data | None, y: Data | None) -> Scored:
    """An SVM's scores on a split of the user's data, or else on the lesson's odd and even digits."""
    if not given(X=X, y=y) or X is None or y is None:
        return _scored_digits(kernel)
    classes, codes = distinct(y)
    regions.check_two_classes(classes)
    first, second = class_names(classes)
    return _scored(kernel, ll.train_test_split(as_matrix(X), codes == 1), (first, second))


def given_or_digits(y: Data | None, score: Data | None, positive: Label | None) -> tuple[Mask, Vector]:
    """Which examples are positive, and their scores: the user's, or else those of the test digits."""
    if given(y=y, score=score) and y is not None and score is not None:
        return both_classes(y, positive), as_vector(score, "score")
    return _scored_digits("rbf").test
