"""Logistic regression beside the quickest scikit-learn solver that reaches the same accuracy."""

import time
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_softmax

import lecture_lib as ll
from benchmarks.bayes import documents
from benchmarks.harness import Row, compare, job, libsvm_sets, optional

ACCURACY = 1e-5  # of the objective, relative to the least found
PATIENCE = 2  # a solver is cut off once it has taken this many times our time, and at least 3 s


@job("logistic")
def logistic(folder: Path | None) -> Iterator[Row]:
    """10,000 rows or more, C = 1."""
    for name, X, y in large_sets(folder):
        yield case(name, X, y, "l2")


@job("logistic_l1")
def logistic_l1(folder: Path | None) -> Iterator[Row]:
    """The L1 penalty, for two classes."""
    for name, X, y in large_sets(folder):
        if len(set(y)) == 2:
            yield case(name, X, y, "l1")


def large_sets(folder: Path | None) -> Iterator[tuple[str, Any, Any]]:
    for name, X, y in libsvm_sets(folder) if folder else generated():
        if len(y) >= 10_000:
            is_full = not isinstance(X, np.ndarray) and X.nnz > 0.15 * np.prod(X.shape)
            yield name, X.toarray() if is_full else X, y


def generated() -> Iterator[tuple[str, Any, Any]]:
    rng = np.random.default_rng(11)

    def labels(X: Any, classes: int) -> Any:
        scores = X @ rng.normal(size=(X.shape[1], classes))
        return (2 * (scores - scores.mean(axis=0)) / scores.std() + rng.gumbel(size=scores.shape)).argmax(1)

    for rows, columns, classes in [(10_000, 20, 2), (100_000, 50, 2), (10_000, 200, 2), (20_000, 30, 10)]:
        X = rng.normal(size=(rows, columns))
        yield f"independent, {classes} classes", X, labels(X, classes)
        X = X + rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns))
        yield f"correlated, {classes} classes", X, labels(X, classes)
    words = documents(rng, 10_000)
    for classes in (2, 4):
        yield f"sparse words, {classes} classes", words, labels(words, classes)


def objective(model: Any, X: Any, y: Any, penalty: str) -> float:
    scores, w = model.decision_function(X), model.coef_
    log_p = log_softmax(scores if scores.ndim == 2 else np.column_stack([0 * scores, scores]), axis=1)
    loss = -log_p[np.arange(len(y)), np.searchsorted(model.classes_, y)].sum()
    return loss + ((w**2).sum() / 2 if penalty == "l2" else abs(w).sum())


def timed_fit(model: Any, X: Any, y: Any) -> float:
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        model.fit(X, y)
    return time.perf_counter() - start


def bounded_fit(peer: Any, X: Any, y: Any, limit: float) -> float:
    """Double `max_iter` until the solver stops by itself or passes the limit. Only the last fit is timed."""
    peer.max_iter = 8
    while (seconds := timed_fit(peer, X, y)) < limit and peer.n_iter_.max() >= peer.max_iter:
        peer.max_iter *= 2
    return seconds


def quickest_peer(X: Any, y: Any, penalty: str, least: float, limit: float) -> Any:
    """Each solver gets the loosest `tol`, from its default down, at which it is accurate enough.

    If none is within `limit` seconds, the quickest of those that were cut off gives a lower bound.
    """
    peers, accurate, cut_off = optional("sklearn.linear_model"), {}, {}
    small = X.shape[1] * len(set(y)) <= 1000
    solvers = ["liblinear"] if penalty == "l1" else ["newton-cholesky"] * small + ["lbfgs", "newton-cg"]
    for solver in solvers if peers else []:
        for tol in 10.0 ** np.arange(-4, -13, -1):
            peer = peers.LogisticRegression(solver=solver, tol=tol)
            if penalty == "l1":  # liblinear penalises the intercept, unless its column is large
                peer.set_params(l1_ratio=1, intercept_scaling=30, random_state=0)
            seconds = bounded_fit(peer, X, y, min([limit, *accurate]))
            if objective(peer, X, y, penalty) <= least * (1 + ACCURACY):
                accurate[seconds] = peer
                break
            if seconds >= min([limit, *accurate]):
                cut_off[seconds] = peer
                break
    found = accurate or cut_off
    return found[min(found)] if found else None


def case(name: str, X: Any, y: Any, penalty: str) -> Row:
    ours = ll.LogisticRegression(penalty=penalty)
    limit = max(PATIENCE * timed_fit(ours, X, y), 3)
    least = objective(ours, X, y, penalty)
    peer = quickest_peer(X, y, penalty, least, limit)

    def notes(_: Any, theirs: Any) -> str:
        excess = objective(theirs, X, y, penalty) / least - 1
        stopped = "; peer cut off, so the ratio is a lower bound" if excess > ACCURACY else ""
        return f"{theirs.solver}, tol {theirs.tol:g}: its objective is {excess:.0e} above ours{stopped}"

    label = f"{name}, {X.shape[0]:,} × {X.shape[1]:,}"
    return compare(label, partial(ours.fit, X, y), peer and partial(peer.fit, X, y), notes, seconds=0.3)
