"""The four Naive Bayes models beside scikit-learn's: fit, then predict the same rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

import lecture_lib as ll
from benchmarks.harness import Row, agreement, compare, job, libsvm_sets, optional


@job("naive_bayes")
def naive_bayes(folder: Path | None) -> Iterator[Row]:
    """Bundled and generated data, or the folder's files under each model that suits them."""
    yield from from_files(folder) if folder else bundled()


def bundled() -> Iterator[Row]:
    rng = np.random.default_rng(11)
    digits, digit = ll.datasets.mnist()
    yield case("GaussianNB", "WDBC", *ll.datasets.wdbc())
    yield case("GaussianNB", "MNIST", digits, digit)
    yield case("BernoulliNB", "MNIST", digits, digit, threshold=127)
    yield case("MultinomialNB", "MNIST", digits, digit)
    for rows in (200, 200_000):
        y = rng.integers(3, size=rows)
        yield case("GaussianNB", "generated", rng.normal(size=(rows, 30)) + y[:, None] / 3, y)
        yield case("CategoricalNB", "generated", rng.integers(5, size=(rows, 20)) + (y[:, None] > 1), y)
        words = documents(rng, rows)
        yield case("MultinomialNB", "sparse words", words, y)
        yield case("BernoulliNB", "sparse words", words, y, threshold=0)


def from_files(folder: Path) -> Iterator[Row]:
    for name, X, y in libsvm_sets(folder):
        dense = X.toarray()
        rows = X if X.nnz < 0.15 * dense.size else dense
        yield case("GaussianNB", name, dense, y)
        yield case("BernoulliNB", name, rows, y, threshold=0)
        if dense.min() >= 0:
            yield case("MultinomialNB", name, rows, y)
        if dense.min() >= 0 and dense.max() < 20 and not np.any(dense % 1):
            yield case("CategoricalNB", name, dense.astype(int), y)


def documents(rng: np.random.Generator, rows: int, length: int = 30) -> Any:
    """Word counts whose frequencies fall off as they do in text."""
    vocabulary = min(5 * rows, 50_000)
    words = (vocabulary ** rng.random(rows * length)).astype(np.int32) - 1
    document = np.repeat(np.arange(rows, dtype=np.int32), length)
    return sparse.csr_array((np.ones(len(words)), (document, words)), shape=(rows, vocabulary))


def case(model: str, data: str, X: Any, y: Any, **settings: Any) -> Row:
    peers = optional("sklearn.naive_bayes")
    theirs = {"binarize" if name == "threshold" else name: value for name, value in settings.items()}
    return compare(
        f"{model}, {data}, {X.shape[0]:,} × {X.shape[1]:,}",
        lambda: getattr(ll, model)(**settings).fit(X, y).predict(X),
        peers and (lambda: getattr(peers, model)(**theirs).fit(X, y).predict(X)),
        # scikit-learn adds to every variance a share of the largest column's, so its model depends on units.
        agreement,
    )
