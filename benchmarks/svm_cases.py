"""The data of the SVM jobs, and the check that neither side wins by stopping early.

The default run takes a few minutes. With BENCH_FULL=1 it tries every C on every size, which takes an hour.
"""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import lecture_lib as ll
from benchmarks.harness import agreement, libsvm_sets
from lecture_lib.solvers.fast_gaussian import FastGaussian
from lecture_lib.solvers.points import centre_of
from lecture_lib.solvers.tiles import kernel_sums
from lecture_lib.validation import is_sparse

FULL = os.environ.get("BENCH_FULL") == "1"
COSTS = (0.1, 1, 10, 100)
Named = tuple[str, Any, Any]


def generated(rows: int, columns: int = 20, regression: bool = False) -> tuple[Any, Any]:
    """A curved, noisy signal in correlated columns."""
    rng = np.random.default_rng(11)
    hidden = rng.normal(size=(rows, 6))
    X = hidden @ rng.normal(size=(6, columns)) / 2.5 + rng.normal(scale=0.2, size=(rows, columns))
    signal = hidden[:, 0] + np.sin(2 * hidden[:, 1]) + hidden[:, 2] * hidden[:, 3] / 2
    signal += rng.normal(scale=0.3, size=rows)
    return X, signal if regression else np.sign(signal)


def clusters(classes: int, rows: int, columns: int) -> tuple[Any, Any, Any]:
    """X with so many rows of each class, y, and as many new rows."""
    rng = np.random.default_rng(classes)
    y = rng.permutation(np.arange(classes * rows) % classes)
    centres = 1.3 * rng.normal(size=(classes, columns))[y]
    return centres + rng.normal(size=centres.shape), y, centres + rng.normal(size=centres.shape)


def hashed_texts(rows: int, classes: int) -> tuple[Any, Any]:
    """Forty words a text, ten of them typical of its class, hashed into 2²⁰ columns."""
    from scipy.sparse import csr_array

    rng, y = np.random.default_rng(11), np.arange(rows) % classes
    words = rng.zipf(1.3, (rows, 40)) % 50_000 + 1000 * (y[:, None] + 1) * (np.arange(40) < 10)
    cells = np.arange(rows).repeat(40), words.ravel() * 7919 % 2**20
    return prepared(csr_array((np.full(words.size, 0.1), cells), (rows, 2**20))), y


def prepared(X: Any) -> Any:
    """What both sides get: dense unless it is text, and with large columns brought within ±1."""
    if is_sparse(X) and X.shape[1] > 1000:
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)  # as the peers need
        return X
    X = X.toarray() if is_sparse(X) else np.asarray(X, dtype=float)
    return X / np.abs(X).max(axis=0).clip(1) if np.abs(X).max() > 20 else X


@cache
def _classification(folder: Path | None) -> list[Named]:
    if folder:
        return [(name, prepared(X), y) for name, X, y in libsvm_sets(folder)]
    pixels, digits = ll.datasets.mnist()
    order = np.random.default_rng(11).permutation(len(digits))
    X, signal = generated(6000, regression=True)
    return [
        ("generated", *generated(50_000)),
        ("moons", *ll.datasets.moons(20_000, noise=0.4)),
        ("MNIST odd or even", prepared(pixels[order[:2000]]), digits[order[:2000]] % 2),
        ("MNIST", prepared(pixels[order]), digits[order]),
        ("generated, 5 classes", X, np.digitize(signal, [-1.2, -0.4, 0.4, 1.2])),
    ]


def two_class_sets(folder: Path | None, least: int) -> list[Named]:
    """Those of at least `least` rows, with labels of ±1."""
    sets = [(name, X, y) for name, X, y in _classification(folder) if len(y) >= least and len(set(y)) == 2]
    return [(name, X, np.where(y == y.max(), 1, -1)) for name, X, y in sets]


def many_class_sets(folder: Path | None) -> list[Named]:
    return [(name, X, y) for name, X, y in _classification(folder) if len(set(y)) > 2]


def regression_sets(folder: Path | None) -> list[Named]:
    """With standardised targets, so that one epsilon suits them all."""
    bundled = [("concrete", *ll.datasets.concrete()), ("generated", *generated(10_000, regression=True))]
    sets = libsvm_sets(folder, regression=True) if folder else bundled
    return [(name, prepared(X), np.asarray((y - y.mean()) / y.std())) for name, X, y in sets]


def gaussian_cases(folder: Path | None) -> Iterator[tuple[str, Any, Any, float]]:
    """Each set at three sizes. By default C takes turns, and wide sets stop early for the peers' sake."""
    for turn, (name, X, y) in enumerate(two_class_sets(folder, least=1900)):
        most = 50_000 if FULL or X.shape[1] <= 50 else 16_000
        for step, rows in enumerate(sorted({min(size, len(y)) for size in (2000, 8000, most)})):
            for C in COSTS if FULL else [COSTS[(turn + step) % 4]]:
                yield f"{name}, {rows:,} rows, C={C}", X[:rows], y[:rows], C


def scale_gamma(X: Any) -> float:
    """Our gamma="scale", as a number to give to both sides."""
    return float(1 / ((X * X).mean(axis=0) - X.mean(axis=0) ** 2).sum())


def gap(model: Any, X: Any, y: Any) -> float:
    """The relative duality gap of either side's model, recomputed in float64 from its coefficients."""
    c = model.coefficients_[model.support_] if hasattr(model, "coefficients_") else model.dual_coef_
    c = np.ravel(c.toarray() if is_sparse(c) else c).astype(float)
    if model.kernel == "linear":
        Kc = X @ (c @ X[model.support_])
    else:
        kernel = FastGaussian(model.gamma, centre_of(X))
        Kc = kernel_sums(kernel, X, kernel.prepare(X[model.support_]), c)
    f, half_norm = Kc + model.intercept_, c @ Kc[model.support_] / 2
    epsilon = model.epsilon if type(model).__name__ == "SVR" else None
    slack = 1 - y * f if epsilon is None else np.abs(y - f) - epsilon
    primal = half_norm + model.C * slack.clip(0).sum()
    dual = c @ y[model.support_] - (epsilon or 0) * np.abs(c).sum() - half_norm
    return float((primal - dual) / primal)


def quality(ours: Any, peer: Any, X: Any, y: Any) -> str:
    """Both gaps, ours first, and how far the two models agree on some rows."""
    mine, theirs = ours.predict(X[:1000]), peer.predict(X[:1000])
    alike = agreement(mine, theirs) if ours.kind == "classifier" else f"within {abs(mine - theirs).max():.0e}"
    stopped = "; peer cut off, so the ratio is a lower bound" if getattr(peer, "fit_status_", 0) else ""
    return f"gaps {gap(ours, X, y):.0e}, {gap(peer, X, y):.0e}; {alike}{stopped}"
