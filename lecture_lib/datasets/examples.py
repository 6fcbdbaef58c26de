"""Which rows below a header are examples. The others are empty rows, repeats of the header, and notes."""

import re
from itertools import compress, takewhile

import numpy as np
from numpy.typing import NDArray

from lecture_lib.datasets.dialect import SAMPLE_ROWS
from lecture_lib.datasets.numbers import MISSING, MISSING_STARTS
from lecture_lib.datasets.rows import Row, Rows
from lecture_lib.validation import Indices, Mask

NOTE = re.compile(r"[#*©†]|(sources?|notes?)\b[^:]{0,9}:", re.I)


def find_examples(rows: Rows, header: Row, has_numbers: bool) -> Indices:
    """The numbers of the rows that are examples. One that does not fit the header is an error."""
    is_example = np.arange(len(rows) + 1) > header.number
    is_example[[*rows.skipped, *_without_values(rows, header, has_numbers)]] = False
    numbers = np.flatnonzero(is_example)
    numbers = numbers[: len(numbers) - _count_notes(rows, header, numbers)]
    if not len(numbers):
        raise ValueError("The file has a header, but no rows of data below it.")
    for number in numbers[rows.widths[numbers] != len(header.cells)].tolist():
        if not _fits(row := rows[number], header):
            raise ValueError(
                f"Row {number} of the file, which starts {row.cells[0][:40]!r}, has {len(row.cells)} "
                f"{'cells' if row.cells[1:] else 'cell'}, not {len(header.cells)}. Look for a missing or "
                f"stray {rows.sep!r} or quote, or pass the right sep=. If the row is a note, pass "
                f"skip_rows=[{number}]; if it is the header, header_row={number}."
            )
    return numbers


def _fits(row: Row, header: Row) -> bool:
    """Whether a row is as wide as the header, if separators at the end of either do not count."""
    fewest = header.reach or len(header.cells)
    return len(row.cells) >= fewest and (len(row.cells) <= len(header.cells) or row.reach <= fewest)


def _without_values(rows: Rows, header: Row, has_numbers: bool) -> list[int]:
    """The rows that are empty or repeat the header. In a table of words, a dash or NA may be a value."""
    blank = rf' \t"\0\r{re.escape(rows.sep)}'
    marks = rf"|-|–|—|(?i:{MISSING.pattern})(?=[{blank}\n])" if has_numbers else ""
    is_empty = re.compile(rf"(?:[{blank}]++{marks})*+\n".encode()).match
    names = header.text.encode().translate(None, b' "')
    # Most rows are ruled out by their first byte, or by the second after a quote, a minus or an empty cell.
    codes, starts = np.frombuffer(rows.masked, np.uint8), rows.ends[:-1]
    first = codes[starts + _is_in(codes[starts], f'"-{rows.sep}'.encode())]
    starts_like_header = first == first[header.number - 1] if names else False
    doubtful = starts_like_header | _is_in(first, f' \t"\0\r\n-–{MISSING_STARTS}{rows.sep}'.encode())
    numbers = np.flatnonzero(doubtful) + 1
    lines = (rows.masked[a:b] for a, b in zip(starts[doubtful].tolist(), rows.ends[numbers].tolist()))
    has_no_value = [is_empty(line) or line.translate(None, b' "') == names for line in lines]
    return list(compress(numbers.tolist(), has_no_value))


def _is_in(codes: NDArray[np.uint8], characters: bytes) -> Mask:
    """`np.isin` for bytes, by a look-up table."""
    table = np.zeros(256, bool)
    table[list(characters)] = True
    return table.take(codes)


def _count_notes(rows: Rows, header: Row, numbers: Indices) -> int:
    """How many of the last rows are notes: they start like one, or are phrases below a note or a gap."""
    width, margin = len(header.cells), next((at for at, name in enumerate(header.cells) if name), 0)
    backwards = (rows[number] for number in numbers[::-1])
    tail = list(takewhile(lambda row: row.n_filled == 1 < width or not _fits(row, header), backwards))[::-1]
    if not tail:
        return 0
    steps = np.diff(numbers, prepend=header.number)
    spacing = steps[: -len(tail)].min(initial=2)  # some programs write an empty row below every example
    # In a column of texts, the rows below one that starts like a note may be texts with no label.
    above = ["".join(rows[n].cells[: margin + 1]) for n in numbers[: -len(tail)][-SAMPLE_ROWS:]]
    holds_texts = sum(" " in cell for cell in above) >= len(above) / 2
    count, follows_gap = 0, False
    for row, step in zip(tail, steps[-len(tail) :]):
        first = "".join(row.cells[: margin + 1])
        is_phrase = first.count(" ") > (row.n_filled > 1)
        follows_gap = step > spacing or (follows_gap and count > 0)
        continues_note = count > 0 and not (holds_texts and _fits(row, header))
        count = count + 1 if NOTE.match(first) or (is_phrase and (follows_gap or continues_note)) else 0
        spacing = min(spacing, step)
    return count
