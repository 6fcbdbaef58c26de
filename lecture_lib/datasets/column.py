"""The columns that pandas left as text. Each holds numbers in some format, booleans, or words."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecture_lib.datasets.numbers import (
    CURRENCY,
    GAP,
    MISSING,
    Format,
    formats_if_numbers,
    masked,
    number_format,
    to_floats,
)
from lecture_lib.validation import Indices

EXACT_DIGITS = 15  # a float keeps every digit of a whole number up to this length
CODE = re.compile(rf"0\d{{2,}}|\d{{{EXACT_DIGITS + 1},}}")
BOOLEANS = {"true": True, "false": False, "": np.nan}
SAMPLE_CELLS = 100


class Style(NamedTuple):
    """How a file writes its numbers and gaps."""

    mark: str  # the decimal mark
    doubtful: str  # the mark, if any, that could stand for decimals or for thousands in a cell such as 1.250
    missing: set[str]  # marks such as NA
    words: Collection[str] = ()  # marks that are words in a column of text, even if numbers use them


def find_style(cells: Iterable[str], sep: str, decimal: str | None) -> Style:
    """The style that a sample of a file's numbers and gaps shows. Failing proof, `sep` decides."""
    distinct = set(cells)
    proven = {found.marks for found in formats_if_numbers(distinct)} - {".,"}
    missing = set(filter(MISSING.fullmatch, distinct))
    usual, other = ",." if sep == ";" else ".,"
    mark = decimal or (other if proven == {other} else usual)
    if sep == ",":  # here "1,2" may be a list, so it proves nothing about 1.250
        return Style(mark, "." if mark == "," and not decimal else "", missing)
    return Style(mark, "" if decimal or len(proven) == 1 else other, missing)


def convert_columns(
    table: pd.DataFrame, names: list[str], row_numbers: Indices, style: Style, text: list[str]
) -> None:
    """Make each named column numbers, or else booleans, or else tidy text. Those in `text` stay text."""
    others, missing = [], set(style.missing)
    for name in names:
        column = Cells(table[name], row_numbers)
        if name not in text and (numbers := column.as_numbers(style)) is not None:
            table[name] = numbers
            missing.update(filter(MISSING.fullmatch, column.cells))  # such a mark may first occur far down
        else:
            others.append((name, column))
    missing.difference_update(style.words)
    for name, column in others:
        values = column.cells if name in text else ["" if cell in missing else cell for cell in column.cells]
        if name not in text and any(values) and all(cell.lower() in BOOLEANS for cell in values):
            booleans = np.array([BOOLEANS[cell.lower()] for cell in values], object)
            table[name] = pd.Index(booleans[column.codes]).infer_objects()
        elif not column.is_str or values[:-1] != column.written or "" in column.written:
            table[name] = pd.Series(pd.Index([cell or np.nan for cell in values]).take(column.codes))


class Cells:
    """A column of strings, as `cells[codes]`: each distinct cell is tidied and converted only once."""

    def __init__(self, column: pd.Series, row_numbers: Indices) -> None:
        self.name, self.row_numbers = column.name, row_numbers
        self.is_str = isinstance(column.dtype, pd.StringDtype)
        self.codes, written = pd.factorize(column if column.dtype == "category" else np.asarray(column.array))
        self.written: list[str] = written.tolist()
        # The code of an empty cell is −1, which selects the "" at the end.
        self.cells = [unicodedata.normalize("NFC", cell.strip()) for cell in self.written] + [""]

    def as_numbers(self, style: Style) -> NDArray[np.float64 | np.int64] | None:
        """The number in each row, or None if the cells are words, codes or categories."""
        cells, codes = self.cells, self.codes
        if not any(map(number_format, cells[:SAMPLE_CELLS])):
            return None
        mask_of, masks = pd.factorize(np.array(masked(cells), object))
        is_number = np.array([number_format(mask) is not None for mask in masks])[mask_of]
        is_word = ~is_number & np.array([not GAP.fullmatch(mask) for mask in masks])[mask_of]
        first_cells = np.unique(mask_of, return_index=True)[1].tolist()
        formats = {found: at for mask, at in zip(masks, first_cells) if (found := number_format(mask))}
        digits = [found.digits for found in formats]
        are_digits = all(map(str.isdigit, digits))
        if are_digits and any(map(CODE.fullmatch, digits)):
            return None  # as numbers, these would lose their first zeros or their last digits
        if is_word.any():
            # A few levels, such as 0, 1, 2 and "3+", are categories. A rare word among numbers is a slip.
            is_one_slip = is_word[codes].sum() == 1 and is_number[codes].sum() >= 3
            if is_one_slip or is_number.sum() > max(10, (5 if are_digits else 2) * is_word.sum()):
                advice = "Correct it, or name its row in skip_rows="
                raise self._error(int(is_word.argmax()), f"among numbers. {advice}")
            return None

        self._check_decimal_mark(formats, style)
        distinct = np.full(len(cells), np.nan)
        distinct[is_number] = to_floats(np.array(cells, object)[is_number], style.mark, self._unit(formats))
        has_decimals = any(style.mark in cell for cell in digits)
        for at in np.flatnonzero(np.abs(distinct) >= (np.inf if has_decimals else 10**EXACT_DIGITS)).tolist():
            if not re.search("inf" if np.isinf(distinct[at]) else "e", cells[at], re.I):
                raise self._error(at, "which is too large to hold exactly. Correct it")
        values = distinct[codes]
        is_whole = (values == np.trunc(values)).all() and np.abs(values).max() < 10**EXACT_DIGITS
        return values.astype(np.int64) if is_whole and not has_decimals else values

    def _check_decimal_mark(self, formats: dict[Format, int], style: Style) -> None:
        for found, at in formats.items():
            has_two_readings = found.marks == ".," and set(style.doubtful) & set(found.digits)
            if style.mark not in found.marks or has_two_readings:
                advice = "Use one, and pass decimal='.' or decimal=','"
                raise self._error(at, f"so the decimal mark is in doubt. {advice}")

    def _unit(self, formats: dict[Format, int]) -> str:
        """The one unit of all the numbers, or "". A zero needs none."""
        units = {found.unit: at for found, at in formats.items() if found.unit or found.digits != "0"}
        if any(re.fullmatch(CURRENCY, unit) for unit in units):
            units.pop("", None)  # 5 beside $12 is still 5, but 950 beside 1.2 kg may be grams
        if len(units) > 1:
            first, second, *_ = units.values()
            raise self._error(second, f"but also {self.cells[first]!r}. Write them all in one unit")
        return next(iter(units), "")

    def _error(self, at: int, problem: str) -> ValueError:
        row = self.row_numbers[self.codes == at][0]
        return ValueError(
            f"Column {self.name!r} has {self.cells[at][:60]!r} in row {row} of the file, {problem}; "
            f"or pass text={[self.name]!r} to keep the column as text."
        )
