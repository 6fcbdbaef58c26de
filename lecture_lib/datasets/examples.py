"""Which rows below a header are examples. The others are empty rows, repeats of the header, and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lecture_lib.datasets.dialect import Dialect, Row
from lecture_lib.datasets.numbers import MISSING

NOTE = re.compile(r"[#*©†]|(sources?|notes?)\b[^:]{0,9}:", re.I)
BLOCK_BYTES = 1 << 18  # a block stays in the processor's cache


@dataclass(frozen=True)
class Body:
    """The part of a text that lies below its header."""

    data: bytes
    dialect: Dialect
    header: Row
    has_numbers: bool

    @property
    def start(self) -> int:
        return self.header.start + len(self.header.text)

    @property
    def _empty_row(self) -> bytes:
        """The pattern of a row with no value. In a table of words, a dash or NA may be a value."""
        marks = rf"|-|–|—|(?i:{MISSING.pattern})" if self.has_numbers else ""
        return rf'(?:[ \t"{re.escape(self.dialect.sep)}]++{marks})*+\n'.encode()

    def rows(self) -> Iterator[Row]:
        return self.dialect.rows(self.data, self.start, self.header.number + 1)

    def count(self, character: str) -> int:
        """How often an ASCII character occurs. This is six times as fast as `bytes.count`."""
        codes = np.frombuffer(self.data, np.uint8, offset=self.start)
        blocks = (codes[at : at + BLOCK_BYTES] for at in range(0, len(codes), BLOCK_BYTES))
        return int(sum(np.count_nonzero(block == ord(character)) for block in blocks))

    def is_clean(self, table: pd.DataFrame) -> bool:
        """Whether every line is a whole example, given the table that pandas made with a row for each."""
        # pandas fills a short row with gaps. If there is none, the count of separators rules out long rows.
        n_separators = len(table) * (table.shape[1] - 1)
        is_even = self.count(self.dialect.sep) == n_separators and not table[table.columns[-1]].hasnans
        if not (is_even or self._has_even_rows(len(table))):
            return False
        if self.header.text and self.data.find(b"\n" + self.header.text, self.start - 1) >= 0:
            return False
        if any(column.dtype.kind in "iuf" and not column.hasnans for _, column in table.items()):
            return True  # every row has a number, so none is empty or a note
        last = next(self.dialect.rows(self.data, self.data.rfind(b"\n", 0, -1) + 1))
        may_end_in_note = last.n_filled == 1 < table.shape[1]
        is_empty, after_line = re.compile(self._empty_row), re.compile(rb"\n(?!\d)" + self._empty_row)
        has_empty_row = is_empty.match(self.data, self.start) or after_line.search(self.data, self.start)
        return not (may_end_in_note or has_empty_row)

    def _has_even_rows(self, n_lines: int) -> bool:
        """Whether each line has exactly as many cells as the header."""
        sep, text = self.dialect.sep, self.data[self.start :]
        others = bytes(range(256)).translate(None, (sep + "\n" + '"' * self.dialect.quoting).encode())
        punctuation = text.translate(None, others).replace(b'""', b"")
        if b'"' in punctuation:  # some quoted cell may hold a separator
            quoted_cell = rf'"(?<![^{re.escape(sep)}\n]")(?:[^"\n]++|"")*+"'.encode()
            punctuation = re.sub(quoted_cell, b"", text).translate(None, others)
        return punctuation == (sep * (len(self.header.cells) - 1) + "\n").encode() * n_lines

    def examples(self) -> dict[int, bytes]:
        """The text of each example by its row number, with exactly as many cells as the header."""
        header, sep = self.header, self.dialect.sep
        width, fewest = len(header.cells), header.reach or len(header.cells)
        margin = next((at for at, name in enumerate(header.cells) if name), 0)
        is_empty = re.compile(self._empty_row).match

        def fits(row: Row) -> bool:
            return len(row.cells) >= fewest and (len(row.cells) <= width or row.reach <= fewest)

        def as_example(row: Row) -> bytes:
            if not (extra := len(row.cells) - width):
                return row.text
            if fits(row):
                return row.text[:-1].rsplit(sep.encode(), max(extra, 0))[0] + sep.encode() * -extra + b"\n"
            raise ValueError(
                f"Row {row.number} of the file, which starts {row.cells[0][:40]!r}, has "
                f"{len(row.cells)} {'cells' if row.cells[1:] else 'cell'}, not {width}. Look for a "
                f"missing or stray {sep!r} or quote, or pass the right sep=. If the row is a note, pass "
                f"skip_rows=[{row.number}]; if it is the header, header_row={row.number}."
            )

        examples: dict[int, bytes] = {}
        phrases: list[Row] = []  # these are notes if no example follows them
        last_number, spacing = header.number, 2  # some programs write an empty row below every example
        for row in self.rows():
            if row.cells == header.cells or is_empty(row.text):
                continue
            if row.n_filled == 1 < width or not fits(row):
                first = "".join(row.cells[: margin + 1])
                follows_gap = row.number - last_number > spacing
                if NOTE.match(first) or ((phrases or follows_gap) and first.count(" ") > (row.n_filled > 1)):
                    phrases.append(row)
                    continue
            for kept in [*phrases, row]:
                examples[kept.number] = as_example(kept)
            phrases, last_number, spacing = [], row.number, min(spacing, row.number - last_number)
        if not examples:
            raise ValueError("The file has a header, but no rows of data below it.")
        return examples
