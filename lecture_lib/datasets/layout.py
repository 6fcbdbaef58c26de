"""Where a table starts: below any title, at the row that names its columns."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from statistics import median_high

from lecture_lib.datasets.cells import GAP, written
from lecture_lib.validation import quoted

Row = list[str]
COLUMNS_TO_SAMPLE = 30
UNLIKELY = 0.03
DIGITS = re.compile(r"\d+")
YEAR = re.compile(r"(19|20)\d\d")


def reach(row: Row) -> int:
    """The number of cells up to the last one that holds something."""
    at = len(row)
    while at and not row[at - 1].strip():
        at -= 1
    return at


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def first_row(rows: list[Row]) -> int:
    """The position of the first row that belongs to the table.

    >>> first_row([["Weights, 2020"], [], ["name", "kg"], ["Ada", "61"]])
    2
    """
    body = [row for row in rows if any(row)]
    body = body[len(body) // 2 :]
    width = median_high(map(reach, body))
    margin = min(next(at for at, cell in enumerate(row) if cell) for row in body)
    filled = list(map(_filled, rows))

    def spans_table(at: int) -> bool:
        share = filled[at] / (width - margin)
        return share >= 0.5 if reach(rows[at]) >= width else share > 0.5 and filled[at] > 2

    start = next((at for at in range(len(rows)) if spans_table(at)), filled.index(max(filled)))
    # A title with commas in it, or "key, value" lines, can span a narrow table. The true header then follows
    # an empty row, a comment, or a first row that is narrower than itself.
    for at in range(start + 1, len(rows) - 1):
        above = rows[at - 1]
        is_narrow = at == start + 1 and reach(above) < min(width, reach(rows[at]))
        ends_title = not any(above) or is_narrow or above[0].startswith("# ")
        if (filled[at - 1] > 2 and not ends_title) or rows[at] == rows[start]:
            break
        if ends_title and spans_table(at) and not rows[at][0].startswith("# "):
            tops = list(_above_numbers(rows[at], body))
            if tops and not any(written(cell) or GAP.fullmatch(cell) for cell in tops):
                return at
    return start


def _above_numbers(top: Row, body: list[Row]) -> Iterator[str]:
    """The cells of `top` that stand above a column of numbers."""
    body = [row for row in body if row is not top][-8:]
    for at, name in enumerate(top[:COLUMNS_TO_SAMPLE]):
        cells = [row[at] for row in body if at < len(row) and not GAP.fullmatch(row[at])]
        if cells and all(map(written, cells)):
            yield name


def _chance_of_data(top: Row, body: list[Row]) -> float:
    """Roughly, how likely a row like those of `body` is to look as unlike them as `top` does."""
    has_years = sum(map(bool, map(YEAR.fullmatch, top[:COLUMNS_TO_SAMPLE]))) > 1
    unlike = []
    for name, column in zip(top[:COLUMNS_TO_SAMPLE], zip_longest(*body, fillvalue="")):
        names_a_year = has_years and YEAR.fullmatch(name) and not any(map(YEAR.fullmatch, column))
        if not GAP.fullmatch(name) and not names_a_year:
            if name in column or written(name):
                return 1.0
            unlike.append((name, column))
    if any(not GAP.fullmatch(name) for name in _above_numbers(top, body)):
        return 0.0
    return math.prod(_chance_of_new(name, column) for name, column in unlike)


def _chance_of_new(cell: str, column: Sequence[str]) -> float:
    """The share of values seen just once (Good and Turing). Dates and codes count by their pattern."""
    patterns = [DIGITS.sub("0", other) for other in column]
    seen = Counter(column if DIGITS.sub("0", cell) in patterns else patterns)
    return (list(seen.values()).count(1) + 1) / (len(column) + 1)


def _is_like(row: Row, body: list[Row]) -> bool:
    """Whether most of a row's cells recur in their columns, or are numbers above numbers."""
    row, columns = row[:COLUMNS_TO_SAMPLE], zip_longest(*body, fillvalue="")
    alike = sum(
        bool(cell in column or (written(cell) and any(map(written, column))))
        for cell, column in zip(row, columns)
        if cell
    )
    return alike >= _filled(row) / 2


def rivals(rows: list[Row], top: int) -> Iterator[tuple[int, float]]:
    """The rows just below `top` that could be the header instead, each with its chance of being data."""
    below = [at for at in range(top + 1, len(rows)) if any(rows[at])]
    # From the bottom up, so that each row is compared with data alone.
    for k in reversed(range(min(3, len(below) - 1))):
        row, body = rows[below[k]], [rows[at] for at in below[k + 1 :]]
        if row == rows[top] or _filled(row) < max(2, reach(row) / 2):
            continue
        chance = _chance_of_data(row, body)
        if chance < 1 and not any(_is_like(rows[at], body) for at in below[:k]):
            yield below[k], chance


def below_wide_titles(rows: list[Row], top: int, is_prose: Callable[[int], bool]) -> int:
    """The position of the header, given that a title as wide as the table may stand at `top`.

    `is_prose` tells whether a row has a space after every separator, as a sentence has.
    """
    for at, chance in rivals(rows, top):
        below_prose = not is_prose(at) and all(
            is_prose(above) for above in range(top, at) if any(rows[above])
        )
        if below_prose and chance < UNLIKELY:
            return at
        if below_prose or chance < UNLIKELY:
            raise ValueError(
                f"Rows {top + 1} ({quoted(rows[top], 3)}) and {at + 1} ({quoted(rows[at], 3)}) both look "
                f"like a header. If the first is a title, pass header_row={at + 1}. If the second holds "
                f"units, delete it; if data, pass header_row={top + 1}."
            )
    return top


def check_header(top: Row, body: list[Row], number: int) -> None:
    """Refuse a header that looks like one more row of data."""
    others = [row for row in body if row != top]
    if len(others) < len(body) and _chance_of_data(top, others) < UNLIKELY:
        return  # files that were joined, each with its header
    if not any(map(written, top[:COLUMNS_TO_SAMPLE])):
        is_data = _is_like(top, body) and not any(_above_numbers(top, body))
    elif tops := list(filter(None, _above_numbers(top, body))):
        is_data = sum(bool(written(cell)) for cell in tops) > len(tops) / 2
    else:
        is_data = _is_like(top, body)
    if is_data:
        raise ValueError(
            f"The file seems to have no header row: row {number} ({quoted(top, 4)}) looks like data. "
            f"Pass header=False, or header_row={number} if these are the names of the columns."
        )


def names_from(top: Row) -> Row:
    """A distinct name for each column. One with no name is called by its position, from 1.

    >>> names_from(["", "x", "x"])
    ['column_1', 'x', 'x_3']
    """
    names: dict[str, None] = {}
    for position, cell in enumerate(top, start=1):
        name = " ".join(cell.split()) or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)
