"""The row that names a table's columns. It may have titles above it, or be absent."""

import re
from itertools import zip_longest

from lecture_lib.datasets.dialect import MAX_TITLE_ROWS, SAMPLE_BYTES, SAMPLE_ROWS
from lecture_lib.datasets.numbers import GAP, formats_if_numbers, number_format
from lecture_lib.datasets.rows import Row, Rows
from lecture_lib.validation import quoted

COMMENT = re.compile(r"#[ #\t\n]")
YEAR = re.compile(r"(19|20)\d\d")
SAMPLE_COLUMNS = 50


def first_rows(all_rows: Rows, header_row: int | None) -> list[Row]:
    """A sample of the table, from `header_row` or else from the first row that fills most of its columns."""
    rows, n_wide = [], 0
    for row in all_rows:
        if row.number >= (header_row or 1) and (n_filled := row.n_filled):
            rows.append(row)
            n_wide += len(rows) > MAX_TITLE_ROWS or (n_filled > 1 and not COMMENT.match(row.text))
            if n_wide > (SAMPLE_ROWS if len(row.text) < SAMPLE_BYTES / SAMPLE_ROWS else 5):
                break
    if header_row and (not rows or rows[0].number != header_row):
        raise ValueError(f"header_row is {header_row}, but that row is empty. Rows count from 1.")
    if not rows:
        raise ValueError("The file is empty. Check that it was saved or exported whole.")
    return rows if header_row else _without_narrow_titles(rows)


def _without_narrow_titles(rows: list[Row]) -> list[Row]:
    """The rows from the first that fills more than half of the columns, and is not a comment."""
    lower = [row for row in rows[len(rows) // 2 : -1] if not row.text.startswith("#")] + rows[-1:]
    half = max(row.n_filled for row in lower) / 2
    for at, row in enumerate(rows):
        is_wide = row.n_filled > half or (row.n_filled == half and not row.cells[0])
        if is_wide and (not COMMENT.match(row.text) or _is_data(rows[at + 1 :])):  # "# of legs" may be a name
            return rows[at:]
    return rows


def from_header(rows: list[Row], sep: str) -> list[Row]:
    """The rows from the header on. A title may be as wide as the table, and the header may be absent."""
    top = rows[0]
    if _is_data(rows, is_first=True):
        raise ValueError(
            f"The file seems to have no header row: row {top.number} ({quoted(top.cells, 4)}) looks like "
            f"data. Pass header=False, or header_row={top.number} if these are the names of the columns. "
            "If its cells are cut in the wrong places, pass sep=."
        )
    at = 0  # the last of the first ten rows that looks like a header, above any that looks like data
    for later in range(1, min(len(rows), 10)):
        is_data = _is_data(rows[later:]) if rows[later].n_filled > 1 else None
        if is_data:
            break
        if is_data is False:
            at = later
    if rows[at].cells == top.cells:
        return rows

    above, row, below = rows[at - 1 : at + 2]
    is_sentence = above.text.count(sep) == above.text.count(sep + " ") > 0 and sep + " " not in row.text
    is_set_apart = row.number - above.number > below.number - row.number
    if is_sentence or is_set_apart or above.reach < row.reach:
        return rows[at:]
    raise ValueError(
        f"Rows {top.number} ({quoted(top.cells, 3)}) and {row.number} ({quoted(row.cells, 3)}) both look "
        f"like a header. If the first is a title, pass header_row={row.number}. If the second holds units, "
        f"pass skip_rows=[{row.number}]; if data, header_row={top.number}."
    )


def _is_data(rows: list[Row], is_first: bool = False) -> bool | None:
    """True if the first row is like the others, False if it is like their header, None if nothing tells.

    Above a column of numbers, a word is a name and a number is data. Above a column of classes, a value
    that recurs below is data. `is_first` says that no row above could be the header, so doubt favours it.
    """
    top = rows[0].cells if rows else []
    below = [row.cells for row in rows[1:] if row.n_filled >= min(2, len(top))]
    others = zip_longest(*[cells for cells in below if cells != top], fillvalue="")  # joined files repeat it
    numbers, recurs, n_names, n_years = [], [], 0, 0
    for cell, other, column in zip(top[:SAMPLE_COLUMNS], others, zip_longest(*below, fillvalue="")):
        if GAP.fullmatch(cell):
            continue
        if formats_if_numbers(other):
            if number_format(cell):
                numbers.append(cell)
                n_years += bool(YEAR.fullmatch(cell)) and not any(map(YEAR.fullmatch, other))
            elif not re.match(r"[<>~]? ?\d", cell):  # "<5" is no number, but no name either
                n_names += 1
        elif len(column) > 1 and len(set(column)) <= (len(column) + 1) / 2:  # a column of classes
            recurs.append(cell in column)
    if any(recurs) and not is_first:
        return True
    if n_names >= max(1, len(numbers)) or n_years == len(numbers) > 1:
        return False
    if numbers:  # pandas names the columns of an array 0, 1, 2 and so on
        is_counting = is_first and numbers == [str(k) for k in range(len(numbers))] and not any(recurs)
        return not (is_counting and len(top) + len(recurs) > 2 and len(numbers) + len(recurs) > 1)
    return any(recurs) if recurs else top in below or None
