"""One way to turn each kind of column into numbers. Each learns from training rows when it is made."""

from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.markup import number
from lecture_lib.preprocessing.bag_of_words import BagOfWords
from lecture_lib.preprocessing.columns import spellings
from lecture_lib.preprocessing.standardized import mean_and_scale
from lecture_lib.validation import Matrix, as_matrix, check_dense_size

BINS = 5
MAX_CATEGORIES = 100
MAX_WORDS = 5_000


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "gap"), counted(1200, "row")
    ('1 gap', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Numbers:
    """Columns of numbers, all at once. A gap takes its column's median, or in "bins" is in no bin."""

    def __init__(self, table: pd.DataFrame, style: str) -> None:
        self.columns, self.style = list(table.columns), style
        values, gaps = self._read(table)
        self.gaps = gaps.sum(axis=0)
        ordered = np.sort(np.where(gaps, np.nan, values), axis=0)  # gaps sort last
        last = len(values) - self.gaps - 1

        def at(positions: Any) -> Matrix:
            return np.take_along_axis(ordered, np.atleast_2d(positions), axis=0)

        self.median = (at(last // 2)[0] + at((last + 1) // 2)[0]) / 2
        self.names = self.columns
        if style == "bins":
            self.edges = at(np.arange(1, BINS)[:, None] * last // BINS)
            # Ties can put every edge on the largest value, which must still have a bin of its own.
            top = at(last)
            self.edges = np.where(self.edges == top, np.nextafter(top, -np.inf), self.edges)
            self.used = self._binned(values, gaps).any(axis=0)
            names = [f"{name} in bin {k}" for name in self.columns for k in range(1, BINS + 1)]
            self.names = [name for name, used in zip(names, self.used) if used]
        if style == "standardize":
            self.mean, self.scale = mean_and_scale(np.where(gaps, self.median, values), np.ones(len(values)))

    def _read(self, table: pd.DataFrame) -> tuple[Matrix, Any]:
        table = table[self.columns]
        if times := [name for name, dtype in zip(self.columns, table.dtypes) if dtype.kind in "mM"]:
            raise ValueError(
                f"Column {times[0]!r} holds times, but held numbers in fit. Convert it to those."
            )
        try:
            values = table.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError):
            values = table.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
            row, column = np.argwhere(np.isnan(values) & table.notna().to_numpy())[0]
            raise ValueError(
                f"X holds {table.iat[row, column]!r} in row {row}, column {self.columns[column]!r}, "
                "which held numbers in fit. Put a number there, or leave it empty."
            ) from None
        gaps = np.isnan(values)
        return as_matrix(pd.DataFrame(np.where(gaps, 0, values), columns=table.columns, copy=False)), gaps

    def _binned(self, values: Matrix, gaps: Any) -> Any:
        check_dense_size(len(values), BINS * len(self.columns), "The table of bins")
        bins = np.where(gaps, -1, sum(values > edge for edge in self.edges))
        return (bins[:, :, None] == np.arange(BINS)).reshape(len(values), -1)

    def encode(self, table: pd.DataFrame) -> Any:
        values, gaps = self._read(table)
        if self.style == "bins":
            return self._binned(values, gaps)[:, self.used]
        values = np.where(gaps, self.median, values)
        return (values - self.mean) / self.scale if self.style == "standardize" else values

    def notes(self) -> dict[object, str]:
        done = {"keep": "kept as they are", "standardize": "standardized", "bins": "cut into bins"}
        notes: dict[object, str] = dict.fromkeys(self.columns, done[self.style])
        for name, gaps, median in zip(self.columns, self.gaps, self.median):
            if gaps:
                fate = "in no bin" if self.style == "bins" else f"filled with the median, {number(median)}"
                notes[name] += f"; {counted(gaps, 'gap')} {fate}"
        return notes


class Categories:
    """One 0/1 column for each category, a gap being one more. Any other value is 0 in all of them."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column.name
        cells, codes = spellings(column)
        self.counts = dict(zip(cells, np.bincount(codes).tolist()))
        self.levels = sorted(sorted(cells, key=lambda cell: (-self.counts[cell], cell))[:MAX_CATEGORIES])
        self.names = [
            f"{self.column} = {level}" if level else f"{self.column} is empty" for level in self.levels
        ]

    def encode(self, table: pd.DataFrame) -> Any:
        cells, codes = spellings(table[self.column])
        position = {level: at for at, level in enumerate(self.levels)}
        return np.array([position.get(cell, -1) for cell in cells])[codes, None] == np.arange(len(position))

    def notes(self) -> dict[object, str]:
        note = f"one-hot: {counted(len(self.levels), 'column')} of 0 and 1"
        if rare := len(self.counts) - len(self.levels):
            note += f"; the {rare:,} rarest get none"
        if "" in self.levels:
            note += f"; a gap is a category too ({counted(self.counts[''], 'row')})"
        return {self.column: note}


class Words:
    """One sparse 0/1 column for each frequent word of a free text."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column.name
        self.bag = BagOfWords(None, max_words=MAX_WORDS, binary=True)
        self.bag._learn(self._texts(column), None, np.ones(len(column)))
        self.names = [f"{self.column} has {word}" for word in self.bag.words_]

    @staticmethod
    def _texts(column: pd.Series) -> list[str]:
        cells, codes = spellings(column)
        return [cells[code] for code in codes]

    def encode(self, table: pd.DataFrame) -> Any:
        return self.bag._apply(self._texts(table[self.column]))

    def notes(self) -> dict[object, str]:
        return {self.column: f"a bag of {counted(len(self.names), 'word')}, each present or not"}
