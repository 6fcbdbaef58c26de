"""Whether a row looks like the rows below it, as data does, or stands apart, as a header does."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from lecture_lib.datasets.cells import GAP, written

Row = list[str]
COLUMNS_TO_SAMPLE = 30
UNLIKELY = 0.03
DIGITS = re.compile(r"\d+")
YEAR = re.compile(r"(19|20)\d\d")


def count_filled(row: Row) -> int:
    """The number of cells that hold something."""
    return len(row) - row.count("")


def above_numbers(top: Row, body: list[Row]) -> Iterator[str]:
    """The cells of `top` that stand above a column of numbers."""
    body = [row for row in body if row is not top][-8:]
    for at, name in enumerate(top[:COLUMNS_TO_SAMPLE]):
        cells = [row[at] for row in body if at < len(row) and not GAP.fullmatch(row[at])]
        if cells and all(map(written, cells)):
            yield name


def chance_of_data(top: Row, body: list[Row]) -> float:
    """Roughly, how likely a row like those of `body` is to look as unlike them as `top` does."""
    has_years = sum(map(bool, map(YEAR.fullmatch, top[:COLUMNS_TO_SAMPLE]))) > 1
    unlike = []
    for name, column in zip(top[:COLUMNS_TO_SAMPLE], zip_longest(*body, fillvalue="")):
        names_a_year = has_years and YEAR.fullmatch(name) and not any(map(YEAR.fullmatch, column))
        if not GAP.fullmatch(name) and not names_a_year:
            if name in column or written(name):
                return 1.0
            unlike.append((name, column))
    if any(not GAP.fullmatch(name) for name in above_numbers(top, body)):
        return 0.0
    return math.prod(_chance_of_new(name, column) for name, column in unlike)


def _chance_of_new(cell: str, column: Sequence[str]) -> float:
    """The share of values seen just once (Good and Turing). Dates and codes count by their pattern."""
    patterns = [DIGITS.sub("0", other) for other in column]
    seen = Counter(column if DIGITS.sub("0", cell) in patterns else patterns)
    return (list(seen.values()).count(1) + 1) / (len(column) + 1)


def is_like(row: Row, body: list[Row]) -> bool:
    """Whether most of a row's cells recur in their columns, or are numbers above numbers."""
    row, columns = row[:COLUMNS_TO_SAMPLE], zip_longest(*body, fillvalue="")
    alike = sum(
        bool(cell in column or (written(cell) and any(map(written, column))))
        for cell, column in zip(row, columns)
        if cell
    )
    return alike >= count_filled(row) / 2


def has_a_category(row: Row, body: list[Row]) -> bool:
    """Whether a cell recurs in its column, as a class does, and no other cell is out of place in its own."""
    cells = zip(row[:COLUMNS_TO_SAMPLE], zip_longest(*body, fillvalue=""))
    filled = [(cell, column) for cell, column in cells if not GAP.fullmatch(cell) and any(column)]
    new = [(cell, column) for cell, column in filled if cell not in column]
    return len(new) < len(filled) and not any(
        _chance_of_new(cell, column) < UNLIKELY
        or (" " not in cell and all(" " in other for other in column if other))
        or (not DIGITS.search(cell) and all(DIGITS.search(other) for other in column if other))
        for cell, column in new
    )


def names_categories(row: Row, below: list[Row]) -> bool:
    """Whether, in a table of words, a row tops a column in which every other value recurs."""
    columns = list(zip_longest(*filter(any, below), fillvalue=""))[:COLUMNS_TO_SAMPLE]
    counts = (Counter(filter(None, column)) for cell, column in zip(row, columns) if not GAP.fullmatch(cell))
    recurs = any(len(seen) > 1 and min(seen.values()) > 1 for seen in counts)
    return recurs and not any(all(map(written, column)) for column in columns)
