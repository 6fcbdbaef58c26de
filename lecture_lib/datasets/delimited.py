"""Text with separators, cut into named columns."""

import io
from collections.abc import Collection
from contextlib import suppress
from itertools import zip_longest
from warnings import catch_warnings

import numpy as np
import pandas as pd

from lecture_lib.datasets import layout
from lecture_lib.datasets.cells import TOO_LONG, are_codes, written
from lecture_lib.datasets.likeness import Row
from lecture_lib.datasets.rows import NO_ROWS, cut, examples
from lecture_lib.validation import check_dense_size

MAX_COLUMNS = 100_000
ROWS_TO_SAMPLE = 40
ROWS_IN_DOUBT = 500
ROWS_FOR_CHUNKS = 20_000


class Delimited:
    """The table in a UTF-8 text.

    `header` holds its top row as written, `names` a name for each column, and `rows` the file's number
    for each example. `sample` holds the first examples.
    """

    def __init__(self, data: bytes, separator: str, header: bool, header_row: int | None) -> None:
        self.separator = separator
        if separator == " ":
            data = b"\n".join([line.strip(b" ") for line in data.split(b"\n")])
        skip = header_row or layout.long_preamble(data, separator)
        head, texts = _head(data, separator, ROWS_TO_SAMPLE, skip)
        if header_row and not (header_row <= len(head) and any(head[header_row - 1])):
            raise ValueError(f"header_row is {header_row}, but that row is empty. Rows count from 1.")
        # R quotes every text, so that a bare NA is a gap. Its write.table gives the row names no header.
        like_r = texts[0].count(b'"') >= 2 * len(head[0]) > 0 and b'"' in b"".join(texts[1:2])
        self._gaps = ["", "NA"] if like_r and b'"NA"' not in data else [""]
        if like_r and header and texts[1].startswith(b'"') and _has_row_names(head):
            head[0].insert(0, "")

        top = header_row - 1 if header_row else skip + layout.first_row(head[skip:])
        if header and not header_row and any(layout.rivals(head, top)):
            longer, texts = _head(data, separator, ROWS_IN_DOUBT, skip)
            head += longer[len(head) :]
            top = layout.below_wide_titles(head, top, lambda at: _is_prose(texts[at], separator))
        start = top + header
        self.sample = [row for row in head[start:] if any(row)]
        if not self.sample:
            raise ValueError(NO_ROWS)
        if header and not header_row:
            layout.check_header(head[top], self.sample, top + 1)
        self.header = head[top] if header else [""] * len(head[top])
        self.names = layout.names_from(self.header)

        body = data[sum(map(len, texts[:start])) :]
        if body.endswith(b"\n\n") or not body.endswith(b"\n"):
            body = body.rstrip(b"\n") + b"\n"
        body, self.rows = examples(body, separator, self.header, start + 1)
        check_dense_size(len(self.rows), len(self.names), "The table")
        quoted_names = ['"' + name.replace('"', '""') + '"' for name in self.names]
        self._text = b"".join([separator.join(quoted_names).encode(), b"\n", body])

    def likely_decimal(self) -> str:
        """The decimal mark that the first rows show, or else the one that goes with the separator."""
        numbers = (written(cell) for row in self.sample for cell in row) if self.separator != "," else ()
        shown = (number.marks for number in numbers if number and len(number.marks) == 1)
        return next(shown, "," if self.separator == ";" else ".")

    def read(self, decimal: str, as_text: Collection[str]) -> pd.DataFrame:
        """The examples. Plain numbers are parsed, except in the columns `as_text`."""
        # Parsing by chunks is quicker, but their types may disagree, and then a cell's spelling is lost.
        with (
            suppress(pd.errors.DtypeWarning),
            catch_warnings(action="error", category=pd.errors.DtypeWarning),
        ):
            return self._parse(decimal, as_text, by_chunks=len(self.rows) > ROWS_FOR_CHUNKS)
        return self._parse(decimal, as_text, by_chunks=False)

    def _parse(self, decimal: str, as_text: Collection[str], by_chunks: bool) -> pd.DataFrame:
        try:
            return pd.read_csv(
                io.BytesIO(self._text),
                sep=self.separator,
                decimal=decimal,
                usecols=range(len(self.names)),
                index_col=False,
                dtype=dict.fromkeys(as_text, str) or None,
                keep_default_na=False,
                na_values=self._gaps,
                skipinitialspace=b" " in self._text,  # it slows the parser
                skip_blank_lines=False,
                low_memory=by_chunks,
            )
        except (pd.errors.ParserError, OverflowError) as error:
            raise ValueError(f"The rows cannot be read ({error}). Look for an unclosed quote.") from None

    def misread_codes(self, table: pd.DataFrame) -> list[str]:
        """The columns of digits that may have lost their first zeros or last digits by becoming numbers."""
        found = []
        for name, column in zip(self.names, zip_longest(*self.sample, fillvalue="")):
            cells = [] if "." in column[0] else list(filter(str.isdecimal, column))
            widths = set(map(len, cells))
            if max(widths, default=0) < 3 or (values := np.asarray(table[name])).dtype.kind not in "if":
                continue
            # Codes have one width, so a smaller number further down was padded too.
            padded = len(widths) == 1 and np.nanmin(values) < 10.0 ** (min(*widths, 20) - 1)
            rounded = values.dtype.kind == "f" and np.nanmax(values) >= TOO_LONG
            if padded or rounded or (min(cells) < "1" and are_codes(cells)):
                found.append(name)
        return found


def _head(data: bytes, separator: str, count: int, skip: int = 0) -> tuple[list[Row], list[bytes]]:
    """The first `skip` rows and `count` filled ones more (fewer, if wide), and the text of each."""
    lines = io.BytesIO(data)
    head, texts, filled, cells, start = [], [], 0, 0, 0
    for row, _ in cut(lines, separator):
        if len(row) > MAX_COLUMNS:
            raise ValueError(f"A row has {len(row):,} cells, past the limit of {MAX_COLUMNS:,} columns.")
        head.append(list(map(str.strip, row)))
        texts.append(data[start : (start := lines.tell())])
        filled += len(head) > skip and any(head[-1])
        cells += len(row)
        if filled >= count or (filled >= 6 and cells > 100 * count):
            break
    if not any(map(any, head)):
        raise ValueError("The file is empty. Check that it was saved or exported whole.")
    return head, texts


def _is_prose(text: bytes, separator: str) -> bool:
    mark = separator.encode()
    return text.count(mark) == text.count(mark + b" ") > 0


def _has_row_names(head: list[Row]) -> bool:
    """Whether each row has one cell more than the first, and starts with a name of its own."""
    top, *rows = head
    longer = len(top) > 1 and all(len(row) == len(top) + 1 and row[-1] for row in rows)
    return longer and len({row[0] for row in rows}) == len(rows)
