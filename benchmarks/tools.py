"""Every public function that has no job of its own, on few rows and on many, beside scikit-learn."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import lecture_lib as ll
from benchmarks.harness import Row, compare, job, optional

# A name, our call, and the peer's call or None.
Pair = tuple[str, Callable[[], Any], Callable[[], Any] | None]


def side_by_side(pairs: Callable[[int], list[Pair]], *sizes: int) -> Iterator[Row]:
    for rows in sizes:
        for name, ours, peer in pairs(rows):
            yield compare(f"{name}, {rows:,} rows", ours, peer if optional("sklearn") else None)


def table(rows: int, classes: int = 2) -> tuple[Any, Any]:
    """Skewed columns in unlike units, with classes of unlike sizes."""
    rng = np.random.default_rng(rows)
    y = rng.binomial(classes - 1, 0.4, rows)
    return (rng.gamma(2, size=(rows, 24)) + y[:, None] * rng.random(24)) * rng.lognormal(size=24), y


@job("curves")
def curves(folder: Path | None) -> Iterator[Row]:
    peer = optional("sklearn.metrics")

    def pairs(rows: int) -> list[Pair]:
        X, y = table(rows)
        a, b = X[:, 0].copy(), X[:, 1].copy()
        p, predicted = a / (1 + a), (a > a.mean()).astype(int)
        return [
            ("roc_curve", lambda: ll.roc_curve(y, a).tpr, lambda: peer.roc_curve(y, a)),
            (
                "precision_recall_curve",
                lambda: ll.precision_recall_curve(y, a).precision,
                lambda: peer.precision_recall_curve(y, a),
            ),
            (
                "threshold_counts",
                lambda: ll.threshold_counts(y, a),
                lambda: peer.confusion_matrix_at_thresholds(y, a),
            ),
            (
                "F1",
                lambda: ll.ConfusionMatrix.from_labels(y, predicted).f1,
                lambda: peer.f1_score(y, predicted),
            ),
            (
                "reliability_curve",
                lambda: ll.reliability_curve(y, p),
                lambda: optional("sklearn.calibration").calibration_curve(y, p, n_bins=10),
            ),
            ("rmse", lambda: ll.rmse(a, b), lambda: peer.root_mean_squared_error(a, b)),
            ("mae", lambda: ll.mae(a, b), lambda: peer.mean_absolute_error(a, b)),
            ("compare_auc", lambda: ll.compare_auc(y, a, b), None),
            ("best_threshold", lambda: ll.best_threshold(y, a, cost_fp=1, cost_fn=5), None),
            ("precision_at_recall", lambda: ll.precision_at_recall(y, a, 0.8), None),
            ("fit_sigmoid", lambda: ll.fit_sigmoid(a, y == 1), None),
        ]

    return side_by_side(pairs, 170, 700_000)


@job("splits")
def splits(folder: Path | None) -> Iterator[Row]:
    peer = optional("sklearn.model_selection")

    def pairs(rows: int) -> list[Pair]:
        (X, y), groups = table(rows, 3), np.arange(rows) % int(rows**0.65)
        return [
            (
                "train_test_split",
                lambda: ll.train_test_split(X, y),
                lambda: peer.train_test_split(X, y, stratify=y),
            ),
            (
                "make_folds",
                lambda: ll.make_folds(y),
                lambda: list(peer.StratifiedKFold(shuffle=True).split(X, y)),
            ),
            (
                "make_folds by group",
                lambda: ll.make_folds(y, groups=groups),
                lambda: list(peer.StratifiedGroupKFold(shuffle=True).split(X, y, groups)),
            ),
            (
                "cross_validate of GaussianNB",
                lambda: ll.cross_validate(ll.GaussianNB(), X, y),
                lambda: peer.cross_val_score(optional("sklearn.naive_bayes").GaussianNB(), X, y),
            ),
        ]

    return side_by_side(pairs, 170, 300_000)


@job("columns")
def columns(folder: Path | None) -> Iterator[Row]:
    """Scaling and filters, each around the baseline, so that little else is timed."""
    peer, dummy = optional("sklearn.feature_selection"), optional("sklearn.dummy")

    def piped(step: Any, X: Any, y: Any) -> Any:
        return optional("sklearn.pipeline").make_pipeline(step, dummy.DummyRegressor()).fit(X, y).predict(X)

    def pairs(rows: int) -> list[Pair]:
        X, y = table(rows, 3)
        target = X[:, 0] + y
        return [
            (
                "Standardized",
                lambda: ll.Standardized(ll.Baseline()).fit(X, y).predict(X),
                lambda: piped(optional("sklearn.preprocessing").StandardScaler(), X, y),
            ),
            (
                "SelectBest by F",
                lambda: ll.SelectBest(ll.Baseline()).fit(X, y).predict(X),
                lambda: piped(peer.SelectKBest(), X, y),
            ),
            (
                "SelectBest by correlation",
                lambda: ll.SelectBest(ll.BaselineRegressor()).fit(X, target).predict(X),
                lambda: piped(peer.SelectKBest(peer.r_regression), X, target),
            ),
        ]

    return side_by_side(pairs, 170, 300_000)


@job("composites")
def composites(folder: Path | None) -> Iterator[Row]:
    """Gram matrices, and the models and searches that are made of many fits."""
    pairwise, svm = optional("sklearn.metrics.pairwise"), optional("sklearn.svm")
    many, selection = optional("sklearn.multiclass"), optional("sklearn.model_selection")

    def pairs(rows: int) -> list[Pair]:
        X, y = table(rows, 3)
        X, gamma, grid = X / X.std(axis=0), 1 / 24, {"C": [0.3, 3, 30]}
        return [
            ("kernels.linear", lambda: ll.kernels.linear(X, X), lambda: pairwise.linear_kernel(X)),
            (
                "kernels.polynomial",
                lambda: ll.kernels.polynomial(X, X),
                lambda: pairwise.polynomial_kernel(X),
            ),
            ("kernels.gaussian", lambda: ll.kernels.gaussian(X, X, gamma), lambda: pairwise.rbf_kernel(X)),
            (
                "OneVsOne",
                lambda: ll.OneVsOne(ll.SVC(gamma=gamma)).fit(X, y).predict(X),
                lambda: many.OneVsOneClassifier(svm.SVC(gamma=gamma)).fit(X, y).predict(X),
            ),
            (
                "OneVsRest",
                lambda: ll.OneVsRest(ll.SVC(gamma=gamma)).fit(X, y).predict(X),
                lambda: many.OneVsRestClassifier(svm.SVC(gamma=gamma)).fit(X, y).predict(X),
            ),
            (
                "nested_validate",
                lambda: ll.nested_validate(ll.SVC(gamma=gamma), grid, X, y),
                lambda: selection.cross_val_score(
                    selection.GridSearchCV(svm.SVC(gamma=gamma), grid), X, y, n_jobs=-1
                ),
            ),
        ]

    return side_by_side(pairs, 170, 3500)
