"""Which rows below the header are examples: all but empty rows, repeats of the header and closing notes.

Rows are numbered as a spreadsheet shows them, from 1.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.datasets.cells import GAP, written
from lecture_lib.datasets.layout import reach
from lecture_lib.datasets.likeness import Row
from lecture_lib.datasets.source import MAX_BYTES

NO_ROWS = "The file has a header, but no rows of data below it."
NOTE = re.compile(r"[#*©†]|(sources?|notes?)\b[^:]{0,9}:", re.I)
TOTAL = re.compile(r"((grand |sub-?)?total[es]?|sum|summe|somme|suma|gesamt|totaal) ?(\(.*\))?:?", re.I)
AVERAGE = re.compile(r"(average|mean|median|mittelwert|moyenne) ?:?", re.I)


def cut(lines: Iterable[bytes], separator: str, strict: bool = False) -> Iterator[tuple[Row, int]]:
    """Each row, and the line on which it ends."""
    csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole document
    reader = csv.reader(map(bytes.decode, lines), delimiter=separator, skipinitialspace=True, strict=strict)
    for row in reader:
        yield row, reader.line_num


def examples(body: bytes, separator: str, header: Row, first: int) -> tuple[bytes, NDArray[Any]]:
    """The lines of the examples in `body`, and their row numbers. Its first row has the number `first`."""
    if count := _count_if_regular(body, separator, header):
        return body, np.arange(first, first + count)

    texts, misfits = _filled_rows(body, separator, header, first)

    def row_at(number: int) -> Row:
        return next(cut([texts[number]], separator))[0]

    numbers = _without_notes(list(texts), row_at, header)
    if not numbers:
        raise ValueError(NO_ROWS)
    *earlier, last = numbers
    if label := _summary_label(row_at(last)):
        mentions = (row_at(number) for number in earlier if label.encode() in texts[number])
        if not any(label in map(str.strip, row) for row in mentions):  # or else it is a category
            raise ValueError(f"Row {last} of the file, {label!r}, holds totals, not an example. Delete it.")
    if misfits and misfits[0] <= last:
        row = row_at(misfits[0])
        raise ValueError(
            f"Row {misfits[0]} of the file, which starts {row[0][:40]!r}, has {len(row)} "
            f"{'cells' if row[1:] else 'cell'}, not {len(header)}. "
            f"Look for a missing or stray {separator!r} or quote; if the row is a note, delete it; "
            f"if it is the header, pass header_row={misfits[0]}."
        )
    return b"".join([texts[number] for number in numbers]), np.array(numbers)


def _count_if_regular(body: bytes, separator: str, header: Row) -> int:
    """The number of lines if the punctuation alone shows each to be an example, or else 0."""
    mark = separator.encode()
    empty = mark * (len(header) - 1) + b"\n"
    skeleton = body.translate(None, bytes(range(256)).translate(None, mark + b'"\n'))
    if b'"' in skeleton:
        skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton.replace(b'""', b""))
    count = len(skeleton) // len(empty)
    if skeleton != empty * count or len(header) < 2:
        return 0
    last = next(cut([body[body.rfind(b"\n", 0, -1) + 1 :]], separator))[0]
    if _may_be_note(last, header) or _summary_label(last):
        return 0
    # No line may be empty of all but punctuation, nor start as the header does.
    start = re.escape(header[0] or header[1]).encode() or b"$"
    suspect = re.compile(rb'\n[ "%b]*+(?:\n|%b[ "]*[%b\n])' % (mark, start, mark))
    return 0 if suspect.search(body) or suspect.match(b"\n" + body[: body.find(b"\n") + 1]) else count


def _filled_rows(body: bytes, separator: str, header: Row, first: int) -> tuple[dict[int, bytes], list[int]]:
    """The text of each row that holds something, by number; and the rows with too few or too many cells."""
    lines = io.BytesIO(body).readlines()
    texts, misfits, start = {}, [], 0
    most, fewest = len(header), reach(header) or len(header)
    for number, (row, end) in enumerate(cut(lines, separator), start=first):
        text = b"".join(lines[start:end])
        if end > start + 1 or (row and row[-1].endswith("\n")):
            _check_quotes(text, separator, number, fewest)
        start = end
        is_header = most > 1 and header[0] in "".join(row[:1]) and list(map(str.strip, row)) == header
        if any(map(str.strip, row)) and not is_header:
            texts[number] = text
            if len(row) < fewest or (len(row) > most and reach(row) > fewest):
                misfits.append(number)
    return texts, misfits


def _check_quotes(text: bytes, separator: str, number: int, width: int) -> None:
    """A cell may hold line breaks, but one with an unclosed quote swallows the rows below it."""
    # A second stray quote closes the first. Tabs give that away: each swallowed line has a whole row's.
    if separator != "\t" or any(line.count(b"\t") < max(1, width - 1) for line in text.splitlines()):
        with suppress(csv.Error):
            next(cut([text], separator, strict=True))
            return
    raise ValueError(f"Row {number} of the file has an unclosed quote. Close it, or remove it.")


def _without_notes(numbers: list[int], row_at: Callable[[int], Row], header: Row) -> list[int]:
    """Less the closing notes, which start below an empty row or with a word such as "Source:"."""
    end = len(numbers)
    for at in range(len(numbers) - 1, 0, -1):
        row = row_at(numbers[at])
        if not _may_be_note(row, header):
            break
        # In a file with an empty row below every example, it takes a wider gap.
        usual = numbers[1] - numbers[0] if at > 1 else 1
        if numbers[at] - numbers[at - 1] > usual or NOTE.match("".join(row)):
            end = at
    return numbers[:end]


def _may_be_note(row: Row, header: Row) -> bool:
    """Whether a row is a lone phrase in the first column, or a sentence that its commas cut up."""
    margin = next((at for at, name in enumerate(header) if name), 0)
    start = next((cell for cell in map(str.strip, row[: margin + 1]) if cell), "")
    if len(header) < 2 or written(start) or not (" " in start or NOTE.match(start)):
        return False
    if sum(map(bool, map(str.strip, row))) == 1:
        return True
    return len(row) != len(header) and bool(NOTE.match(start) or start.count(" ") > 1)


def _summary_label(row: Row) -> str | None:
    """The word that makes a row one of totals. "Average" may be a category, so it needs a gap too."""
    cells = (cell for cell in map(str.strip, row) if not GAP.fullmatch(cell))
    label = next(cells, "")
    if TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and "" in row):
        return label if (rest := list(cells)) and all(map(written, rest)) else None
    return None
