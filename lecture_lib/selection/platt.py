"""Probabilities for a model that gives only scores."""

from __future__ import annotations

from itertools import combinations
from numbers import Integral
from typing import Self

import numpy as np
from scipy.special import expit, log_expit, log_softmax

from lecture_lib.estimator import Composite, Model, fit_weighted, for_some_rows, settings_named
from lecture_lib.selection.coupling import couple, fit_power
from lecture_lib.selection.folds import Fold, FoldChoice, make_folds
from lecture_lib.selection.held_out import Split, on_folds
from lecture_lib.selection.sigmoid import Sigmoid, fit_sigmoid
from lecture_lib.svm.votes import best_class
from lecture_lib.validation import (
    Data,
    Indices,
    Labels,
    Matrix,
    Vector,
    as_classes,
    as_weights,
    check_aligned,
    encode_classes,
    n_columns,
    quoted,
    take_rows,
)


def _by_pairs(fitted: Model) -> bool:
    """Votes hide how clearly each pair was decided, so a model that votes is calibrated pair by pair."""
    return len(fitted.classes_) > 2 and hasattr(fitted, "pairwise_scores")


def _scores(fitted: Model, X: Data) -> Matrix:
    return getattr(fitted, "pairwise_scores" if _by_pairs(fitted) else "decision_function")(X)


def _pair_sigmoids(scores: Matrix, codes: Indices, weights: Vector, classes: int) -> list[Sigmoid]:
    sigmoids = []
    for score, (i, j) in zip(scores.T, combinations(range(classes), 2), strict=True):
        rows = (codes == i) | (codes == j)
        sigmoids.append(fit_sigmoid(score[rows], codes[rows] == j, weights[rows]))
    return sigmoids


def _held_out_scores(fitted: Model, part: Split) -> Matrix:
    return _scores(fitted, part.X_test)


def _check_present(classes: Labels, codes: Indices, otherwise: str) -> None:
    if len(absent := classes[np.bincount(codes, minlength=len(classes)) == 0]):
        raise ValueError(
            f"Class {quoted(absent)} is {otherwise}, so it cannot be calibrated. "
            "Pass a number as folds, which spreads each class evenly."
        )


class PlattScaled(Composite):
    """A model whose scores pass through a sigmoid, fitted on scores of rows that were held out.

    `model_` is the model refitted on all rows, and `sigmoids_` holds the sigmoid. With more than two classes,
    a model that has `pairwise_scores` gets one for each pair, whose values are coupled and raised to
    `power_`. Any other gets one for each class against the rest. Each row is then scaled to sum to 1.

    Args:
        model: A classifier that has `decision_function`.
        folds: How the scores are held out, as in `make_folds`.
        seed: Decides which rows go to which fold.

    >>> import lecture_lib as ll
    >>> model = PlattScaled(ll.SVC(kernel="linear")).fit(*ll.datasets.ten_points())
    >>> model.predict_proba([[0, 10], [14, 0]]).round()
    array([[1., 0.],
           [0., 1.]])
    """

    def __init__(self, model: Model, folds: FoldChoice = 5, seed: int = 0) -> None:
        self.model, self.folds, self.seed = model, folds, seed

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None, groups: Data | None = None) -> Self:
        """Fit the model on all rows, and the sigmoid on cross-validated scores.

        Args:
            X: The training rows, in any form that the model takes.
            y: Their labels, (rows,).
            sample_weight: A weight for each row, (rows,).
            groups: A label for each row, (rows,). Rows with the same label share a fold.
        """
        self._forget()
        model = self._copy_that_scores()
        # scikit-learn's SVC can give a score for each pair, which would be read as one for each class.
        model.set_params(**dict.fromkeys(settings_named(model, "decision_function_shape"), "ovr"))
        check_aligned(X=X, y=y, sample_weight=sample_weight, groups=groups)
        y = as_classes(y)
        classes, codes = encode_classes(y)
        weights = as_weights(sample_weight, len(codes))
        given = None if sample_weight is None else weights  # not every model takes weights
        parts = self._folds(y, groups, np.flatnonzero(weights))
        rows = np.concatenate([fold.test for fold in parts])
        _check_present(classes, codes[rows], "never held out")
        for fold in parts:
            _check_present(classes, codes[fold.train], "absent from a training part")
        self.model_ = fit_weighted(model, X, y, given)
        [found] = on_folds([for_some_rows(model)], X, y, parts, _held_out_scores, "Calibration", None, given)
        self._calibrate(np.concatenate(found), codes[rows], weights[rows], len(classes))
        self.classes_ = classes
        self._remember_columns(X, n_columns(X))
        return self

    def _calibrate(self, scores: Matrix, codes: Indices, weights: Vector, classes: int) -> None:
        """Fit the sigmoids on the held-out rows' scores, true classes and weights."""
        if np.isinf(scores).any():
            raise ValueError(
                f"{self.model!r} is certain of some held-out rows, and no sigmoid fits an infinite score. "
                "For Naive Bayes, smooth the counts: pass an alpha above 0."
            )
        if _by_pairs(self.model_):
            self.sigmoids_ = _pair_sigmoids(scores, codes, weights, classes)
            self.power_ = fit_power(couple(expit(self._log_odds(scores)), classes), codes, weights)
        else:
            columns = {1: scores} if classes == 2 else dict(enumerate(scores.T))
            self.sigmoids_ = [fit_sigmoid(score, codes == code, weights) for code, score in columns.items()]

    def _folds(self, y: Labels, groups: Data | None, counted: Indices) -> list[Fold]:
        """The user's own folds, or new ones made from the rows that have any weight."""
        if not isinstance(self.folds, Integral):
            return make_folds(y, self.folds, groups, self.seed)
        classes, codes = encode_classes(y)
        sizes = np.bincount(codes[counted], minlength=len(classes))
        if sizes.min() < self.folds:
            raise ValueError(
                f"Class {quoted(classes[[sizes.argmin()]])} has too few rows for calibration: {sizes.min()}"
                f"{' of weight above 0' * (len(counted) < len(codes))}, with folds={self.folds}. "
                "Use fewer folds, or merge or drop that class."
            )
        groups = None if groups is None else take_rows(groups, counted)
        parts = make_folds(y[counted], self.folds, groups, self.seed, stratify=True)
        return [Fold(counted[train], counted[test]) for train, test in parts]

    def _log_odds(self, scores: Matrix) -> Matrix:
        slopes, intercepts = np.transpose(self.sigmoids_)
        return slopes * scores + intercepts

    def decision_function(self, X: Data) -> Matrix:
        """Calibrated log-odds of `classes_[1]`, (rows,); or of each class to the rest, (rows, classes)."""
        self._check_fitted()
        log_odds = self._log_odds(_scores(self.model_, X))
        if not _by_pairs(self.model_):
            return log_odds
        p = couple(expit(log_odds), len(self.classes_)) ** self.power_
        # The rest is summed, since 1 − p can round to 0.
        return np.log(p) - np.log(p @ (1 - np.eye(len(self.classes_))))

    def predict_log_proba(self, X: Data) -> Matrix:
        """The logarithm of `predict_proba`, (rows, classes)."""
        log_odds = self.decision_function(X)
        if log_odds.ndim == 1:
            log_odds = np.column_stack([-log_odds, log_odds])
        return log_softmax(log_expit(log_odds), axis=1)

    def predict_proba(self, X: Data) -> Matrix:
        """The probability of each class for each row of X, (rows, classes)."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Data) -> Labels:
        """Each row's most probable class, (rows,). It need not be the one that the raw score's sign gives."""
        # By the log-odds, since two probabilities that are both near 1 can round to the same number.
        most_probable = best_class(self.decision_function(X))
        return self.classes_[most_probable]
