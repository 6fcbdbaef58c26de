"""Seeded ways to hold rows out: each class keeps its share, and a group is never divided."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral, Real
from typing import NamedTuple, Protocol, TypeAlias, TypeVar, runtime_checkable

import numpy as np

from lecture_lib.selection.strata import deal_groups, quotas, shuffled_places, strata_of
from lecture_lib.validation import (
    Data,
    Indices,
    SomeData,
    as_labels,
    check_aligned,
    check_count,
    distinct,
    take_rows,
)


class Fold(NamedTuple):
    """The numbers of the rows to train on, and of those held out."""

    train: Indices
    test: Indices


@runtime_checkable
class Splitter(Protocol):
    """One of scikit-learn's splitters, such as `KFold(5)`."""

    def get_n_splits(self) -> int:
        """The number of folds."""

    def split(self, X: Data, y: Data, groups: Data | None) -> Iterable[tuple[Indices, Indices]]:
        """The row numbers of each training and test part."""


OtherData = TypeVar("OtherData", bound=Data)
FoldChoice: TypeAlias = int | Splitter | Iterable[tuple[Data, Data]]


def make_folds(
    y: Data,
    folds: FoldChoice = 5,
    groups: Data | None = None,
    seed: int = 0,
    stratify: Data | bool | None = None,
) -> list[Fold]:
    """Deal the rows into folds, and return each fold's (train, test) row numbers.

    Args:
        y: The labels or targets, (rows,).
        folds: The number of folds. Or (train, test) pairs, or a scikit-learn splitter: they are only checked.
        groups: A label for each row, (rows,). Rows with the same label stay together.
        seed: Decides which rows go to which fold.
        stratify: Whether to spread each class evenly, or other labels to spread, (rows,). By default the
            classes are spread, unless y looks like a quantity.

    >>> y = np.array(["a", "a", "a", "a", "b", "b"])
    >>> [sorted(y[test].tolist()) for train, test in make_folds(y, 2)]
    [['a', 'a', 'b'], ['a', 'a', 'b']]
    """
    check_aligned(y=y, groups=groups)
    labels = as_labels(y)
    if isinstance(folds, Splitter) and not isinstance(folds, type):
        folds = folds.split(labels, labels, groups)
    if isinstance(folds, Iterable) and not isinstance(folds, str):
        return _checked(folds, len(labels), groups)
    count = check_count("folds", folds, least=2)
    if count > len(labels):
        raise ValueError(f"{count} folds need {count} rows, but there are only {len(labels)}. Use fewer.")
    rng = _generator(seed)
    labels, strata = strata_of(y, stratify, count)
    if groups is None:
        # Shuffle, sort by class, and deal like cards.
        fold_of = shuffled_places(strata, rng) % count
    else:
        fold_of = deal_groups(groups, labels, strata, np.full(count, 1 / count), rng)
    return [Fold(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(count)]


def train_test_split(
    X: SomeData,
    y: OtherData,
    test_size: float = 0.25,
    groups: Data | None = None,
    seed: int = 0,
    stratify: Data | bool | None = None,
) -> tuple[SomeData, SomeData, OtherData, OtherData]:
    """X_train, X_test, y_train, y_test, with every class on both sides in its own proportion.

    Args:
        X, y: The rows, and their labels or targets, (rows,). Each part is the same kind of container.
        test_size: A share of the rows, or their number. Whole groups can only come near it.
        groups, seed, stratify: As in `make_folds`.

    >>> X_train, X_test, y_train, y_test = train_test_split(np.eye(8), [0] * 4 + [1] * 4)
    >>> y_train, y_test
    ([0, 0, 0, 1, 1, 1], [0, 1])
    """
    check_aligned(X=X, y=y, groups=groups)
    rows, rng = len(as_labels(y)), _generator(seed)
    is_count = isinstance(test_size, Integral) and not isinstance(test_size, bool)
    if rows < 2 or not (isinstance(test_size, Real) and 0 < float(test_size) < (rows if is_count else 1)):
        raise ValueError(
            f"test_size must be a share between 0 and 1, or a whole number of rows below {rows}, "
            f"but got {test_size!r}."
        )
    share = float(test_size) / rows if is_count else float(test_size)
    labels, strata = strata_of(y, stratify)
    if groups is None:
        sizes = np.bincount(strata)
        quota = quotas(sizes, share, exactly=is_count)
        place_in_class = shuffled_places(strata, rng) - (sizes.cumsum() - sizes)[strata]
        held_out = place_in_class < quota[strata]
    else:
        held_out = deal_groups(groups, labels, strata, np.array([1 - share, share]), rng) == 1
    train, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    return take_rows(X, train), take_rows(X, test), take_rows(y, train), take_rows(y, test)


def _generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(check_count("seed", seed, least=0))


def _checked(pairs: Iterable[tuple[Data, Data]], rows: int, groups: Data | None) -> list[Fold]:
    unit = np.arange(rows) if groups is None else distinct(as_labels(groups, "groups"), "groups")[1]
    folds = []
    for number, pair in enumerate(pairs):
        if not hasattr(pair, "__len__") or len(pair) != 2:
            raise ValueError(f"folds must be a number or (train, test) pairs, but holds {pair!r:.60}.")
        train, test = (_row_numbers(part, rows, number) for part in pair)
        if np.isin(unit[test], unit[train]).any():
            raise ValueError(
                f"Fold {number} has the same {'row' if groups is None else 'group'} in its training and "
                "test parts, which would flatter the model. Make the two parts disjoint."
            )
        folds.append(Fold(train, test))
    if not folds:
        raise ValueError("folds is empty. Pass a number, or a list of (train, test) pairs.")
    return folds


def _row_numbers(part: Data, rows: int, fold: int) -> Indices:
    numbers = np.asarray(part)
    if numbers.dtype == bool and numbers.shape == (rows,):
        numbers = np.flatnonzero(numbers)
    is_list = numbers.ndim == 1 and len(numbers) > 0 and numbers.dtype.kind in "iu"
    if not (is_list and numbers.min() >= 0 and numbers.max() < rows):
        raise ValueError(
            f"Each part of fold {fold} must list rows from 0 to {rows - 1}, but got {part!r:.60}."
        )
    return numbers.astype(np.intp)
