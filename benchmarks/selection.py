"""Searches, leave-one-out, calibration, elimination and text, beside scikit-learn on the same folds."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import lecture_lib as ll
from benchmarks.harness import Row, agreement, compare, difference, job, libsvm_sets, optional

MOST_FILES = 4


def standardized(X: Any) -> Any:
    X = np.asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)
    return (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)


def two_class_sets(folder: Path | None, rows: int) -> Iterator[tuple[str, Any, Any]]:
    """Small bundled tables, and `rows` rows of generated data or of the folder's first narrow files."""
    for load in (ll.datasets.ionosphere, ll.datasets.wdbc):
        X, y = load()
        yield f"{load.__name__}, {len(y)} rows", standardized(X), y.to_numpy()
    if folder is None:
        yield f"moons, {rows:,} rows", *ll.datasets.moons(rows, noise=0.35)
    suitable = (
        s for s in libsvm_sets(folder) if len(set(s[2])) == 2 and s[1].shape[1] < 100 < len(s[2]) / 20
    )
    for _, (name, X, y) in zip(range(MOST_FILES), suitable):
        yield f"{name}, {len(y[:rows]):,} rows", standardized(X[:rows]), y[:rows]


@job("grid")
def grid(folder: Path | None) -> Iterator[Row]:
    selection, svm = optional("sklearn.model_selection"), optional("sklearn.svm")
    if svm:  # the peer's workers take seconds to start, which is no part of its search
        selection.cross_val_score(svm.SVC(), *ll.datasets.moons(), cv=10, n_jobs=-1)
    for case, X, y in two_class_sets(folder, 2000):
        settings = {"C": [0.1, 1, 10, 100], "gamma": [scale / X.shape[1] for scale in (0.1, 0.3, 1, 3)]}
        folds = ll.make_folds(y)
        peer = svm and partial(selection.GridSearchCV(svm.SVC(), settings, cv=folds, n_jobs=-1).fit, X, y)
        yield compare(
            case,
            partial(ll.grid_search, ll.SVC(), settings, X, y, folds),
            peer,
            lambda ours, theirs: f"best scores {ours.best_score:.4f} and {theirs.best_score_:.4f}",
            seconds=2,
        )


@job("leave-one-out")
def leave_one_out(folder: Path | None) -> Iterator[Row]:
    selection, svm = optional("sklearn.model_selection"), optional("sklearn.svm")
    for case, X, y in two_class_sets(folder, 600):
        gamma = 1 / X.shape[1]
        peer = svm and partial(
            selection.cross_val_score, svm.SVC(gamma=gamma), X, y, cv=selection.LeaveOneOut(), n_jobs=-1
        )
        ours = partial(ll.leave_one_out, ll.SVC(gamma=gamma), X, y)
        yield compare(case, ours, peer, lambda ours, theirs: agreement(ours.scores, theirs))


@job("leave-one-out-scaled")
def leave_one_out_scaled(folder: Path | None) -> Iterator[Row]:
    """With the scaling and gamma learned afresh for each row."""
    selection, pipeline = optional("sklearn.model_selection"), optional("sklearn.pipeline")
    for case, X, y in two_class_sets(folder, 600):
        peer = selection and partial(
            selection.cross_val_score,
            pipeline.make_pipeline(
                optional("sklearn.preprocessing").StandardScaler(), optional("sklearn.svm").SVC()
            ),
            cv=selection.LeaveOneOut(),
            n_jobs=-1,
        )
        ours = partial(ll.leave_one_out, ll.Standardized(ll.SVC()), X, y)
        yield compare(
            case,
            ours,
            peer and partial(peer, X, y),
            lambda ours, theirs: agreement(ours.scores, theirs),
            seconds=3,
        )


@job("calibration")
def calibration(folder: Path | None) -> Iterator[Row]:
    calibrated, svm = optional("sklearn.calibration"), optional("sklearn.svm")
    for case, X, y in two_class_sets(folder, 4000):
        folds, gamma = ll.make_folds(y), 1 / X.shape[1]
        models = [
            ll.PlattScaled(ll.SVC(gamma=gamma), folds),
            svm and calibrated.CalibratedClassifierCV(svm.SVC(gamma=gamma), cv=folds, ensemble=False),
        ]
        ours, peer = (m and partial(lambda m, X, y: m.fit(X, y).predict_proba(X), m, X, y) for m in models)
        yield compare(case, ours, peer, difference)


@job("elimination")
def elimination(folder: Path | None) -> Iterator[Row]:
    selection, svm = optional("sklearn.feature_selection"), optional("sklearn.svm")
    for load, step in [(ll.datasets.wdbc, 1), (ll.datasets.golub, 10)]:
        X, y = load()
        X, y = standardized(X), y.to_numpy()
        peer = svm and selection.RFE(svm.SVC(kernel="linear"), n_features_to_select=10, step=step)
        yield compare(
            f"{load.__name__}, {X.shape[0]} × {X.shape[1]:,}",
            partial(ll.RFE(ll.SVC(kernel="linear"), 10, step).fit, X, y),
            peer and partial(peer.fit, X, y),
            lambda ours, theirs: f"{np.sum(ours.support_ & theirs.support_)} of 10 kept by both",
        )


@job("text")
def text(folder: Path | None) -> Iterator[Row]:
    words, bayes = optional("sklearn.feature_extraction.text"), optional("sklearn.naive_bayes")
    subjects, labels = ll.datasets.spam_subjects()
    for copies in (1, 30):
        X, y = list(subjects) * copies, np.tile(labels.to_numpy(), copies)
        models = [
            ll.BagOfWords(ll.MultinomialNB()),
            words
            and optional("sklearn.pipeline").make_pipeline(words.CountVectorizer(), bayes.MultinomialNB()),
        ]
        ours, peer = (m and partial(lambda m, X, y: m.fit(X, y).predict(X), m, X, y) for m in models)
        yield compare(f"bag of words and Naive Bayes, {len(X):,} lines", ours, peer, agreement)
