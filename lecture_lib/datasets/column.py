"""A column that was read as text: does it hold numbers or words, and which decimal mark does it use?"""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecture_lib.datasets.cells import CURRENCY, GAP, TOO_LONG, Written, are_codes, plain, tidy, written

INNER_ZERO = re.compile(r"0(?<=[\d.,]0)")
ONES = str.maketrans("23456789", "11111111")
PRICED = re.compile(rf"{CURRENCY}|%|\d,\d{{3}}\.")
CELLS_TO_SAMPLE = 100


class Column:
    """Each distinct cell is looked at once, and each shape of number, such as `$1,111.11`, parsed once.

    `rows` holds the file's number for each row.
    """

    def __init__(self, name: str, cells: NDArray[Any], rows: NDArray[Any], keep_text: bool) -> None:
        self.name, self.rows = name, rows
        self.codes, distinct = pd.factorize(cells)
        read = distinct.tolist()
        self.cells = [tidy(str(cell)) for cell in read]
        self.untouched = self.cells == read and "" not in self.cells
        self.numbers: dict[int, Written] = {}  # by the position of the first cell of each shape
        if not keep_text and any(map(written, self.cells[:CELLS_TO_SAMPLE])):
            self._find_numbers()

    def _group_by_shape(self) -> list[str]:
        """The shapes. `alike` lists the positions of the cells of each, under that of the first."""
        self.plain = plain("\0".join(self.cells))
        masked = INNER_ZERO.sub("1", self.plain).translate(ONES)  # a first zero matters: 0,125 is no thousand
        shape_of, shapes = pd.factorize(np.array(masked.split("\0"), object))
        groups = np.split(np.argsort(shape_of, kind="stable"), np.cumsum(np.bincount(shape_of))[:-1])
        self.alike = {int(group[0]): group for group in groups}
        return shapes.tolist()

    def _find_numbers(self) -> None:
        shapes = self._group_by_shape()
        counts = np.bincount(self.codes[self.codes >= 0])
        # Digits mixed with words are often codes. Amounts are not, so it takes more words to make them text.
        has_amounts = any(written(cell) and not cell.isdecimal() for cell in self.cells[:CELLS_TO_SAMPLE])
        most_words = len(self.codes) / (4 if has_amounts else 20)
        numbers, words, n_words = {}, [], 0
        for (at, group), shape in zip(self.alike.items(), shapes):
            if number := written(shape):
                numbers[at] = number
            elif not GAP.fullmatch(self.cells[at]):
                words += group.tolist()
                n_words += counts[group].sum()
                if len(words) > (10 if has_amounts else 3) and n_words > most_words:
                    return
        if not numbers or are_codes([self.cells[at] for at in numbers]):
            return
        if not words:
            self.numbers = self._in_one_unit(numbers)
            return
        # A few levels such as 0, 1, 2 and "3+" are categories. An odd word among many numbers is a slip.
        held = np.concatenate([self.alike[at] for at in numbers])
        priced = all(PRICED.search(self.cells[at]) for at in numbers) and counts[held].sum() > n_words
        if (
            (priced and len(held) > 2)
            or len(held) > 10
            or (n_words == 1 and (len(held) > 2 or counts[held].sum() >= 5))
        ):
            advice = "Correct or empty that cell; delete a row of units or notes"
            raise self._refuse(words[0], "among numbers", advice)

    def _in_one_unit(self, numbers: dict[int, Written]) -> dict[int, Written]:
        units = {number.unit: at for at, number in numbers.items() if number.digits != "0"}
        if "%" not in units:
            units.pop("", None)
        if len(units) < 2:
            return numbers
        if any(unit[:1].isalpha() for unit in units):
            return {}  # such as "1 year" and "2 years"
        first, second, *_ = units.values()
        raise self._refuse(second, f"but also {self.cells[first]!r}", "Write them all in one unit")

    def _refuse(self, at: int, problem: str, advice: str) -> ValueError:
        row = self.rows[self.codes == at][0]
        return ValueError(
            f"Column {self.name!r} has {self.cells[at][:60]!r} in row {row} of the file, {problem}. "
            f"{advice}; or pass text={[self.name]!r} to keep the column as text."
        )

    def proven_marks(self) -> set[str]:
        """The decimal marks that some cell cannot be read without."""
        return {number.marks for number in self.numbers.values()} - {".,"}

    def values(self, elsewhere: Iterable[str], separator: str) -> NDArray[Any]:
        """The column as numbers or as text. `elsewhere` holds the marks that the rest of the file uses."""
        # An empty cell has code −1, so it takes the NaN at the end.
        if not self.numbers:
            return np.array([cell or np.nan for cell in [*self.cells, ""]], object)[self.codes]
        mark = self._decimal_mark(set(elsewhere), separator)
        cells = np.array(self.plain.split("\0"), object)
        distinct = np.full(len(cells) + 1, np.nan)
        for at, number in self.numbers.items():
            if mark not in number.marks:
                raise self._refuse(at, f"where the decimal mark is {mark!r}", "Use one mark throughout")
            distinct[self.alike[at]] = number.values(cells[self.alike[at]].tolist(), mark)
        values = distinct[self.codes]
        whole = not any(mark in number.digits for number in self.numbers.values())
        whole = whole and (values == np.trunc(values)).all() and np.abs(values).max() < TOO_LONG
        return values.astype(np.int64) if whole else values

    def _decimal_mark(self, elsewhere: set[str], separator: str) -> str:
        for marks in (self.proven_marks(), elsewhere):
            if len(marks) == 1:
                return min(marks)
        # With no proof either way, the separator tells: files with decimal commas use semicolons.
        doubtful = "." if separator == ";" else "" if separator == "," else ","
        for at, number in self.numbers.items():
            if doubtful and doubtful in number.digits and number.marks == ".,":
                point, comma = (number.values([plain(self.cells[at])], mark)[0] for mark in ".,")
                raise self._refuse(
                    at, f"which may mean {point:g} or {comma:g}", "Pass decimal='.' or decimal=','"
                )
        return "," if separator == ";" else "."
