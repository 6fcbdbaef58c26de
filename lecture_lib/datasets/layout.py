"""Where a table starts: below any title, at the row that names its columns."""

import re
from collections.abc import Callable, Iterator
from statistics import median_high

from lecture_lib.datasets.cells import GAP, written
from lecture_lib.datasets.likeness import (
    COLUMNS_TO_SAMPLE,
    UNLIKELY,
    Row,
    above_numbers,
    chance_of_data,
    count_filled,
    has_a_category,
    is_like,
    names_categories,
)
from lecture_lib.validation import quoted


def reach(row: Row) -> int:
    """The number of cells up to the last one that holds something."""
    at = len(row)
    while at and not row[at - 1].strip():
        at -= 1
    return at


def long_preamble(data: bytes, separator: str) -> int:
    """How many lines of comments and lone phrases to pass over. The last two may matter, and are left.

    >>> long_preamble(b"# Gauge 7\\n# Depth, in m\\n#\\nRiver Aire\\n\\nday,m\\n1,2\\n2,3\\n", ",")
    3
    """
    mark = re.escape(separator).encode()
    phrase = rb'#[ #\t].*\n|[^%b"\n]*+%b*\n' % (mark, mark)
    cells = rb"\n*+[^%b\n]*+%b.++" % (mark, mark)
    found = re.match(rb"((?:%b){3,1000}+)(?:%b){3}" % (phrase, cells), data)
    return found[1].count(b"\n") - 2 if found else 0


def first_row(rows: list[Row]) -> int:
    """The position of the first row that belongs to the table.

    >>> first_row([["Weights, 2020"], [], ["name", "kg"], ["Ada", "61"]])
    2
    """
    body = [row for row in rows if any(row)]
    body = body[len(body) // 2 :]
    width = median_high(map(reach, body))
    margin = min(next(at for at, cell in enumerate(row) if cell) for row in body)
    filled = list(map(count_filled, rows))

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
            tops = list(above_numbers(rows[at], body))
            if tops and not any(written(cell) or GAP.fullmatch(cell) for cell in tops):
                return at
    return start


def rivals(rows: list[Row], top: int) -> Iterator[tuple[int, float]]:
    """The rows just below `top` that could be the header instead, each with its chance of being data."""
    below = [at for at in range(top + 1, len(rows)) if any(rows[at])]
    # From the bottom up, so that each row is compared with data alone.
    for k in reversed(range(min(3, len(below) - 1))):
        row, body = rows[below[k]], [rows[at] for at in below[k + 1 :]]
        if row == rows[top] or count_filled(row) < max(2, reach(row) / 2):
            continue
        chance = chance_of_data(row, body)
        if chance < 1 and not any(is_like(rows[at], body) for at in below[:k]):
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
        if below_prose or chance < UNLIKELY or names_categories(rows[at], rows[at + 1 :]):
            raise ValueError(
                f"Rows {top + 1} ({quoted(rows[top], 3)}) and {at + 1} ({quoted(rows[at], 3)}) both look "
                f"like a header. If the first is a title, pass header_row={at + 1}. If the second holds "
                f"units, delete it; if data, pass header_row={top + 1}."
            )
    return top


def check_header(top: Row, body: list[Row], number: int) -> None:
    """Refuse a header that looks like one more row of data."""
    others = [row for row in body if row != top]
    if len(others) < len(body) and chance_of_data(top, others) < UNLIKELY:
        return  # files that were joined, each with its header
    if not any(map(written, top[:COLUMNS_TO_SAMPLE])):
        names_numbers = not all(map(GAP.fullmatch, above_numbers(top, body)))
        is_data = not names_numbers and (is_like(top, body) or has_a_category(top, body))
    elif tops := list(filter(None, above_numbers(top, body))):
        is_data = sum(bool(written(cell)) for cell in tops) > len(tops) / 2
    else:
        is_data = is_like(top, body)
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
