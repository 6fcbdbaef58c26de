"""The metrics beside `sklearn.metrics`, on few and on many rows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lecture_lib as ll
from benchmarks.harness import Row, compare, difference, job, optional

FEW, MANY = 300, 3_000_000
NAMES = np.array(["healthy", "ill"])


@job("auc")
def auc(folder: Path | None) -> Iterator[Row]:
    """Ranking measures on three million rows."""
    y, score = scored(MANY)
    yield case("0/1 labels", "roc_auc", "roc_auc_score", y, score)
    yield case("tied scores", "roc_auc", "roc_auc_score", y, score.round(2))
    yield case("text labels", "roc_auc", "roc_auc_score", NAMES[y], score, positive="ill")
    yield case("0/1 labels", "average_precision", "average_precision_score", y, score)


@job("confusion")
def confusion(folder: Path | None) -> Iterator[Row]:
    """Confusion matrices on three million rows."""
    y, score = scored(MANY)
    predicted = (score > 0.5).astype(int)
    digit, guess = np.random.default_rng(11).integers(10, size=(2, MANY))
    for what, pair in {
        "0/1 labels": (y, predicted),
        "ten classes": (digit, guess),
        "text labels": (NAMES[y], NAMES[predicted]),
        "pandas text": (pd.Series(NAMES.astype(object)[y]), pd.Series(NAMES.astype(object)[predicted])),
    }.items():
        yield case(what, "confusion_table", "confusion_matrix", *pair)


@job("other_metrics")
def other_metrics(folder: Path | None) -> Iterator[Row]:
    """Small inputs, and the measures of probabilities and of regression."""
    y, score = scored(FEW)
    yield case("0/1 labels", "roc_auc", "roc_auc_score", y, score)
    yield case("0/1 labels", "confusion_table", "confusion_matrix", y, (score > 0.5).astype(int))
    for rows in (FEW, MANY):
        y, score = scored(rows)
        probability = 1 / (1 + np.exp(-score))
        yield case("0/1 labels", "log_loss", "log_loss", y, probability)
        yield case("0/1 labels", "brier_score", "brier_score_loss", y, probability)
        yield case("numbers", "r2", "r2_score", score, probability)
        yield compare(f"auc_interval, {rows:,} rows", partial(ll.auc_interval, y, score))


def scored(rows: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(11)
    y = (rng.random(rows) < 0.3).astype(int)
    return y, rng.normal(size=rows) + y


def case(what: str, ours: str, theirs: str, y: Any, output: Any, **settings: Any) -> Row:
    peer = optional("sklearn.metrics")
    return compare(
        f"{ours}, {what}, {len(y):,} rows",
        lambda: getattr(ll, ours)(y, output, **settings),
        peer and (lambda: getattr(peer, theirs)(y, output)),
        difference,
        seconds=1.5,
    )
