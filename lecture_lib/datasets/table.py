"""Tables as people save them: CSV, TSV, a workbook or ARFF."""

from __future__ import annotations

import csv
import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib.datasets.arff import ARFF_START, read_arff
from lecture_lib.datasets.delimited import read_delimited
from lecture_lib.datasets.dialect import find_dialect
from lecture_lib.datasets.header import first_rows, from_header
from lecture_lib.datasets.rows import Row, Rows
from lecture_lib.datasets.source import XLS_MARK, ZIP_MARK, FilePath, as_utf8, read_bytes, unpacked

NOT_TABLES = (b"<!doctype", b"<html", b"<table", b"<?xml", b'{"', b"{\n", b"[{", b"[\n")


def read_table(
    path: FilePath,
    header: bool = True,
    sheet: str | int | None = None,
    *,
    header_row: int | None = None,
    decimal: str | None = None,
    text: Sequence[str] = (),
    encoding: str | None = None,
    sep: str | None = None,
    quoting: bool | int | None = None,
    skip_rows: Sequence[int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx, xls, ods or ARFF file as a DataFrame of numbers and text, with NaN for gaps.

    What you leave out is found from the file. If the file is ambiguous, the error says what to pass.

    Args:
        path: The file, which may be compressed with gzip, bzip2, xz or zip.
        header: Whether a row names the columns. If not, they are `column_1`, `column_2` and so on.
        sheet: The name of a workbook's sheet, or its position from 0.
        header_row: The number of the row that names the columns. Rows count from 1, as in a spreadsheet.
        decimal: The decimal mark, "." or ",".
        text: The columns to keep as they are written.
        encoding: An encoding other than UTF-8, UTF-16 or Windows-1252, such as "cp1250".
        sep: The character between cells. " " stands for any run of spaces.
        quoting: False (or `csv.QUOTE_NONE`) if `"` is an ordinary character, True if it encloses cells.
        skip_rows: The numbers of rows to leave out, such as units or totals. The last row is also −1.

    >>> import lecture_lib as ll
    >>> ll.read_table(ll.datasets.penguins().path).shape
    (344, 8)
    """
    _check_options(header, header_row, decimal, sep, quoting)
    data, file = unpacked(stored := read_bytes(path)), None
    if data.startswith((ZIP_MARK, XLS_MARK)):
        from lecture_lib.datasets.excel import sheet_as_text

        data, sep, quoting = sheet_as_text(data, sheet, decimal or "."), "\t", True
    else:
        if sheet is not None:
            raise ValueError(f"sheet is {sheet!r}, but the file is not a workbook. Leave sheet out.")
        utf8 = as_utf8(data, encoding)
        data, suits_pandas = _as_lines(utf8)
        if suits_pandas and stored.endswith(utf8) and (plain := Path(os.path.expanduser(path))).is_file():
            file = plain.absolute()  # pandas can read it as it is
        if ARFF_START.match(data):
            if text or np.size(skip_rows) or header_row or sep or decimal or not header:
                raise ValueError("An ARFF file states its own layout and types. Pass only its path.")
            return read_arff(data.decode())
        quoting = quoting if quoting is None or isinstance(quoting, bool) else quoting != csv.QUOTE_NONE
        sep, quoting = find_dialect(data.split(b"\n", (header_row or 1) - 1)[-1], sep, quoting)
    if sep == " ":
        data, file = _with_single_spaces(data), None

    rows = Rows(data, sep, quoting)
    if np.size(skip_rows):
        rows.skip(skip_rows)
    sample = first_rows(rows, header_row)
    if not header:
        sample.insert(0, Row(sample[0].number - 1, "", [""] * len(sample[0].cells)))
    elif not header_row:
        sample = from_header(sample, sep)
    return read_delimited(rows, sample, file, decimal, [text] if isinstance(text, str) else list(text))


def _check_options(
    header: bool, header_row: int | None, decimal: str | None, sep: str | None, quoting: int | None
) -> None:
    if not isinstance(header, bool):
        raise ValueError(f"header must be True or False, not {header!r}. To name its row, pass header_row.")
    if header_row is not None and not (header and isinstance(header_row, int) and header_row > 0):
        raise ValueError(f"header_row must be a row number from 1, with header=True, but got {header_row!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")
    if sep is not None and not (isinstance(sep, str) and re.fullmatch(r"[\t !#-~]", sep)):
        raise ValueError(f"sep must be one ASCII character, such as ';' or '\\t', but got {sep!r}.")
    if quoting not in (None, True, False, csv.QUOTE_NONNUMERIC, csv.QUOTE_NONE):
        raise ValueError(f"quoting must be True or False, but got {quoting!r}.")


def _as_lines(data: bytes) -> tuple[bytes, bool]:
    """A table's text with one "\\n" after each line, and whether pandas would find the same lines in it."""
    data = data.replace(b"\r\n", b"\n") if b"\r" in data else data
    suits_pandas = b"\r" not in data and b"\x1a" not in data  # as old Macs and DOS programs write
    data = data.replace(b"\r", b"\n")
    if not data.isascii() and b"\n" + BOM_UTF8 in data:  # files that were joined keep their byte-order marks
        data, suits_pandas = data.replace(b"\n" + BOM_UTF8, b"\n"), False
    if data[:100].lstrip().lower().startswith(NOT_TABLES):
        raise ValueError("The file holds HTML, XML or JSON, not rows of cells. Export it as CSV or xlsx.")
    if not data.endswith(b"\n") or data.endswith(b"\n\n"):
        data = data.rstrip(b"\n\x1a") + b"\n"
    return data, suits_pandas


def _with_single_spaces(data: bytes) -> bytes:
    """A table that was aligned with spaces, with one space between cells. Quoted cells stay as they are."""
    parts = data.split(b'"')
    parts[::2] = [
        re.sub(b"  +", b" ", part).replace(b" \n", b"\n").replace(b"\n ", b"\n") for part in parts[::2]
    ]
    return b'"'.join(parts).lstrip(b" ")
