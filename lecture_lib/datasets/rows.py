"""A text cut into rows. Rows count from 1, as in a spreadsheet.

NumPy finds the start and the width of every row. Only the few rows that need a closer look are cut into
cells. (The `csv` module would cut them all, and it refuses a cell that holds a long document.)
"""

import re
from collections.abc import Collection, Iterator
from numbers import Integral
from typing import NamedTuple

import numpy as np

from lecture_lib.validation import Indices

QUOTED = r'"(?:[^"]++|"")*+"'
MAX_COLUMNS = 100_000
BLOCK_BYTES = 1 << 18  # a block stays in the processor's cache


class Row(NamedTuple):
    """One row: its number, its text and its cells."""

    number: int
    text: str
    cells: list[str]

    @property
    def n_filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def reach(self) -> int:
        """The number of cells up to the last filled one."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cells[at - 1]), 0)


class Rows:
    """The rows of a text in UTF-8. Row n is `data[ends[n - 1] : ends[n]]`, and has `widths[n]` cells.

    >>> [row.cells for row in Rows(b'1,"a,\\nb"\\n2, 5" nail\\n', sep=",", quoting=True)]
    [['1', 'a,\\nb'], ['2', '5" nail']]
    """

    def __init__(self, data: bytes, sep: str, quoting: bool) -> None:
        self.data, self.sep, self.quoting, self.skipped = data, sep, quoting, set[int]()
        self.masked = _mask_quoted(data, sep) if quoting and b'"' in data else data
        codes, ends, widths = np.frombuffer(self.masked, np.uint8), [np.array([0])], [np.array([0])]
        while (start := ends[-1][-1]) < len(data):
            block = codes[start : self.masked.find(b"\n", start + BLOCK_BYTES) + 1 or None]
            lengths = np.flatnonzero(block == ord("\n")) + 1
            widths.append(np.add.reduceat(block == ord(sep), np.append(0, lengths[:-1]), dtype=np.int32) + 1)
            ends.append(start + lengths)
        self.ends, self.widths = np.concatenate(ends), np.concatenate(widths)
        if self.widths.max() > MAX_COLUMNS:
            raise ValueError(f"Row {self.widths.argmax()} is past the limit of {MAX_COLUMNS:,} columns.")

    def __len__(self) -> int:
        return len(self.ends) - 1

    def __getitem__(self, number: int) -> Row:
        text = self.masked[self.ends[number - 1] : self.ends[number]].decode()
        cells = list(map(str.strip, text.split(self.sep)))
        if self.quoting and '"' in text:
            unmasked = (cell.replace("\0", self.sep).replace("\r", "\n") for cell in cells)
            cells = [cell.strip('"').replace('""', '"').strip() for cell in unmasked]
        return Row(number, text, cells)

    def __iter__(self) -> Iterator[Row]:
        return (self[number] for number in range(1, len(self) + 1) if number not in self.skipped)

    def select(self, numbers: Indices, width: int) -> bytes:
        """The text of some rows, with separators added or removed at their ends to give each this width."""
        extra = self.widths[numbers] - width
        # Neighbouring rows that need no change are copied in one piece.
        cuts = np.flatnonzero((np.diff(numbers) > 1) | (extra[:-1] != 0))
        firsts, lasts, sep = np.append(0, cuts + 1), np.append(cuts, len(numbers) - 1), self.sep.encode()
        starts, stops, pieces = self.ends[numbers[firsts] - 1], self.ends[numbers[lasts]], []
        for start, stop, n in zip(starts.tolist(), stops.tolist(), extra[lasts].tolist()):
            length = len(self.masked[start:stop].rsplit(sep, n)[0]) if n > 0 else stop - start - 1
            pieces += [self.data[start : start + length], sep * -n + b"\n"]
        return b"".join(pieces)

    def skip(self, numbers: Collection[int]) -> None:
        """Leave these rows out. The others keep their numbers."""
        last = next((number for number in range(len(self), 0, -1) if self[number].n_filled), 0)
        is_list = isinstance(numbers, Collection) and all(isinstance(n, Integral) for n in numbers)
        if not is_list or not all(0 < abs(n) <= last for n in numbers):
            raise ValueError(
                f"skip_rows must list row numbers from 1 to {last:,}, such as [2], not {numbers!r}."
            )
        self.skipped = {int(number) % (last + 1) for number in numbers}


def _mask_quoted(data: bytes, sep: str) -> bytes:
    """The text with each separator and line break inside quotes replaced by a byte that it cannot hold."""
    others = bytes(range(256)).translate(None, f'"{sep}\n'.encode())
    if b'"' not in data.translate(None, others).replace(b'""', b""):  # no pair of quotes encloses either
        return data
    end = re.escape(sep) + r"\n"
    harmless = rf'"[^"{end}]*+"[{end}]|[^"]*[{end}]|(?! *")[^{end}]++| *"(?:[^"{end}]++|"")*+"[^{end}]*+'
    # A cell may span lines only if its closing quote ends it. Otherwise a stray quote would swallow rows.
    quoted = rf' *{QUOTED}(?= *[{end}])| *"(?:[^"\n]++|"")*+"[^{end}]*+'
    masked, table = bytearray(data), bytes.maketrans(f"{sep}\n".encode(), b"\0\r")
    for match in re.finditer(rf"(?:{harmless})*+({quoted})?".encode(), data):
        if match[1]:
            masked[match.start(1) : match.end()] = match[1].translate(table)
        elif match.end() < len(data):
            number = masked.count(b"\n", 0, match.end()) + 1
            raise ValueError(
                f"Row {number} of the file has an unclosed quote. Close it, or pass quoting=False "
                "if quotes are ordinary characters in this file."
            )
    return bytes(masked)
