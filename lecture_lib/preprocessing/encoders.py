"""One way to turn each role of column into numbers.

An encoder learns from training rows when it is made. Its `encode` returns a block of columns, which are
called `names`, and any new categories. Its `notes` say what it does with each column.
"""

import re
from collections import Counter
from collections.abc import Hashable
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lecture_lib.markup import number
from lecture_lib.preprocessing.bag_of_words import Vocabulary
from lecture_lib.preprocessing.columns import folded, spellings
from lecture_lib.preprocessing.standardized import mean_and_scale
from lecture_lib.validation import Mask, Matrix, check_dense_size

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BINS = 5
MAX_CATEGORIES = 100
MAX_WORDS = 5_000

Unseen = dict[Hashable, list[str]]  # by column, the categories that training never saw


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "word"), counted(1200, "row")
    ('1 word', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_numbers(table: pd.DataFrame) -> Matrix:
    """The cells as floats, with NaN for a missing value. The result may share the table's memory."""
    if times := [name for name, dtype in zip(table, table.dtypes.tolist()) if dtype.kind in "mM"]:
        raise ValueError(f"Column {times[0]!r} holds times, where numbers are needed. Convert it to those.")
    try:
        values = table.to_numpy(dtype=float)
        faulty = np.isinf(values)
    except (TypeError, ValueError):
        values = table.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        faulty = ~np.isfinite(values) & table.notna().to_numpy()
    if faulty.any():
        row, column = np.argwhere(faulty)[0]
        fault = "is infinite" if np.isinf(values[row, column]) else f"holds {table.iat[row, column]!r}"
        raise ValueError(
            f"Column {table.columns[column]!r} {fault} in row {table.index[row]}, where a number is needed. "
            "Put one there, or leave the cell empty."
        )
    return values


class Numbers:
    """Columns of numbers, all at once. A missing value takes the median, or in "bins" is in no bin."""

    def __init__(self, table: pd.DataFrame, style: str) -> None:
        self.columns: list[Hashable] = list(table)
        self.style = style
        self.names = self.columns
        values = as_numbers(table)
        self.missing = np.isnan(values).sum(axis=0)
        ordered, last = np.sort(values, axis=0), len(values) - self.missing - 1  # NaN sorts last
        each = np.arange(len(self.columns))
        self.median = (ordered[last // 2, each] + ordered[(last + 1) // 2, each]) / 2
        if style == "standardize":
            np.copyto(ordered, self.median, where=np.isnan(ordered))
            self.mean, self.scale = mean_and_scale(ordered, np.ones(len(values)), self.columns)
        if style == "bins":
            edges, top = ordered[np.arange(1, BINS)[:, None] * last // BINS, each], ordered[last, each]
            # Ties can put every edge on the largest value, which must still have a bin of its own.
            self.edges = np.where(edges == top, np.nextafter(top, -np.inf), edges)
            self.used = np.flatnonzero(self._binned(values).any(axis=0))
            names = [f"{name} in bin {k}" for name in self.columns for k in range(1, BINS + 1)]
            self.names = [names[at] for at in self.used]

    def _binned(self, values: Matrix) -> Mask:
        check_dense_size(len(values), BINS * len(self.columns), "The table of bins")
        bins = np.where(np.isnan(values), -1, sum(values > edge for edge in self.edges))
        return (bins[:, :, None] == np.arange(BINS)).reshape(len(values), -1)

    def encode(self, table: pd.DataFrame) -> tuple[Matrix | Mask, Unseen]:
        values = as_numbers(table[self.columns])
        if self.style == "bins":
            return self._binned(values)[:, self.used], {}
        values = np.where(np.isnan(values), self.median, values)
        if self.style == "standardize":
            values -= self.mean
            values /= self.scale
        return values, {}

    def notes(self) -> dict[Hashable, str]:
        done = {"keep": "kept as they are", "standardize": "standardized", "bins": "cut into bins"}
        notes: dict[Hashable, str] = dict.fromkeys(self.columns, done[self.style])
        for name, missing, median in zip(self.columns, self.missing, self.median):
            if missing:
                fate = "in no bin" if self.style == "bins" else f"imputed with the median, {number(median)}"
                notes[name] += f"; {counted(missing, 'missing value')} {fate}"
        return notes


def _key(cell: str) -> str | Decimal:
    """What stays the same when a file is saved another way: `TRUE` is `True`, and `01` is `1`."""
    text = folded(cell)
    return Decimal(text) if re.fullmatch(r"[-+]?\d+(\.\d+)?", text) else text


class Categories:
    """One-hot encoding, in which "missing" is one more category. A new category is 0 in every column."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column.name
        cells, codes = spellings(column)
        self.counts = dict(zip(cells, np.bincount(codes).tolist()))
        self.levels = sorted(sorted(cells, key=lambda cell: (-self.counts[cell], cell))[:MAX_CATEGORIES])
        self.names = [f"{self.column} = {c}" if c else f"{self.column} is empty" for c in self.levels]
        # Where training tells two spellings apart, as in the genotypes Aa and aa, only those two match.
        keys = list(map(_key, cells))
        uses = Counter(keys)
        self.by_key = {key: cell for key, cell in zip(keys, cells) if uses[key] == 1}

    def _as_in_training(self, cell: str) -> str:
        return cell if cell in self.counts else self.by_key.get(_key(cell), cell)

    def encode(self, table: pd.DataFrame) -> tuple[Mask, Unseen]:
        cells, codes = spellings(table[self.column])
        cells = list(map(self._as_in_training, cells))
        position = {level: at for at, level in enumerate(self.levels)}
        level_of_row = np.array([position.get(cell, -1) for cell in cells])[codes]
        one_hot = (np.arange(len(self.levels))[:, None] == level_of_row).T
        new = sorted(set(cells) - set(self.counts))
        return one_hot, {self.column: new} if new else {}

    def notes(self) -> dict[Hashable, str]:
        note = f"one-hot: {counted(len(self.levels), 'column')} of 0 and 1"
        if rare := len(self.counts) - len(self.levels):
            note += f"; the {rare:,} rarest get none"
        if "" in self.levels:
            note += f"; missing is a category too ({counted(self.counts[''], 'row')})"
        return {self.column: note}


class Words:
    """One sparse 0/1 column for each frequent word of a free text."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column.name
        cells, codes = spellings(column)
        self.vocabulary = Vocabulary()
        self.vocabulary.learn([cells[code] for code in codes], np.ones(len(codes)), max_words=MAX_WORDS)
        self.names = [f"{self.column} has {word}" for word in self.vocabulary.columns]

    def encode(self, table: pd.DataFrame) -> tuple["csr_array", Unseen]:
        cells, codes = spellings(table[self.column])
        return self.vocabulary.count(cells).sign()[codes], {}

    def notes(self) -> dict[Hashable, str]:
        return {self.column: f"a bag of {counted(len(self.names), 'word')}, each present or not"}
