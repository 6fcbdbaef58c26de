"""Three things that make a test score too good: repeated rows, counters, and columns that hold the answer."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecture_lib.preprocessing.columns import factorized, numeric_head
from lecture_lib.validation import Indices

MIN_COUNTER_ROWS = 8  # so many values are in order by chance once in 20,000 times
MIN_SHUFFLED_ROWS = 50  # fewer evenly spaced values may be the settings of an experiment
SCORED_ROWS = 2_000


def first_equal_row(table: pd.DataFrame) -> Indices:
    """For each row, the position of the first row that equals it, which may be its own."""
    first = np.arange(len(table))
    rows, group = first.copy(), np.zeros_like(first)
    for _, column in table.items():
        # Split the groups by one more column. A row that is alone needs no further comparison.
        codes, values = column.array.take(rows).factorize()
        group = pd.factorize(group * (len(values) + 1) + codes + 1)[0]
        shared = np.bincount(group)[group] > 1
        rows, group = rows[shared], group[shared]
        if not len(rows):
            break
    _, first_of_group, group = np.unique(group, return_index=True, return_inverse=True)
    first[rows] = rows[first_of_group[group]]
    return first


def counters(table: pd.DataFrame) -> list[Hashable]:
    """The columns of distinct whole numbers that only rise, only fall, or are evenly spaced in any order."""
    names, head = numeric_head(table)
    found, repeated = [], []
    for name in names[((head == head.round()) | np.isnan(head)).all(axis=0)].tolist():
        values = table[name].dropna().to_numpy()
        if _is_counter(distinct := pd.unique(values)):
            found.append(name)
            if len(distinct) < len(values):
                repeated.append(name)
    if repeated:  # a row that was pasted twice repeats its id too
        table = table[first_equal_row(table) == np.arange(len(table))]
    return [name for name in found if name not in repeated or table[name].dropna().is_unique]


def _is_counter(values: NDArray[np.float64]) -> bool:
    if len(values) < MIN_COUNTER_ROWS or not np.isfinite(values).all() or (values != values.round()).any():
        return False
    if (values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all():
        return True
    steps = np.diff(np.sort(values))
    return bool(len(values) >= MIN_SHUFFLED_ROWS and (steps == steps[0]).all())


def single_column_scores(X: pd.DataFrame, y: pd.Series) -> pd.Series:
    """The leave-one-out balanced accuracy that each column of X reaches alone, highest first.

    Numbers are cut into √n bins of equal count. A row is then given the class that has the largest share
    of its rows in the same bin or category. A long table is sampled, with equally many rows of each class.

    Args:
        X: The features, (rows, columns), of any types.
        y: The classes, (rows,).
    """
    labels, classes = factorized(y)
    rng, most = np.random.default_rng(0), max(SCORED_ROWS // len(classes), 10)
    members = [np.flatnonzero(labels == k) for k in range(len(classes))]
    rows = np.concatenate([rng.choice(own, min(most, len(own)), replace=False) for own in members])
    labels, scores = labels[rows], []
    sizes, own = np.bincount(labels), np.eye(len(classes))[labels]
    for _, column in X.take(rows).items():
        bins = _bins(column)
        counts = np.bincount(bins * len(classes) + labels, minlength=(bins.max() + 1) * len(classes))
        shares = (counts.reshape(-1, len(classes)).take(bins, axis=0) - own) / sizes
        right = (shares.argmax(axis=1) == labels) & (np.bincount(bins)[bins] > 1)
        scores.append((np.bincount(labels, right) / sizes).mean())
    return pd.Series(scores, X.columns, float).sort_values(ascending=False, kind="stable")


def _bins(column: pd.Series) -> Indices:
    """Each row's category, or its bin if there are over √n distinct numbers. Missing values have number 0."""
    if column.dtype.kind not in "fiu":
        return factorized(column)[0] + 1
    values = column.array  # they keep their type: as floats, long whole numbers that differ can be equal
    is_missing = np.asarray(values.isna())
    _, codes, counts = np.unique(np.asarray(values[~is_missing]), return_inverse=True, return_counts=True)
    if len(counts) ** 2 > len(column):
        rank = counts.cumsum() - counts + is_missing.sum()
        codes = rank[codes] // int(len(column) ** 0.5)
    bins = np.zeros(len(column), np.intp)
    bins[~is_missing] = codes + 1
    return bins
