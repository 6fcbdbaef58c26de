"""Tables as people save them: CSV, TSV or a workbook."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from lecture_lib.datasets.column import Column
from lecture_lib.datasets.decoding import as_utf8
from lecture_lib.datasets.delimited import Delimited
from lecture_lib.datasets.separator import find_separator
from lecture_lib.datasets.source import OLD_EXCEL_MARK, ZIP_MARK, FilePath, read_bytes
from lecture_lib.validation import quoted

NOT_TABLES = (b"<!doctype", b"<html", b"<table", b"<?xml", b'{"', b"{\n", b"[{", b"[\n", b"@relation")


def read_table(
    path: FilePath,
    header: bool = True,
    sheet: str | int | None = None,
    *,
    header_row: int | None = None,
    decimal: str | None = None,
    text: Sequence[str] = (),
    encoding: str | None = None,
) -> pd.DataFrame:
    """A CSV, TSV, xlsx, xls or ods file as a DataFrame of numbers and text, with NaN for gaps.

    The encoding, the separator, the header's row and the decimal mark are found from the file. Where it
    is ambiguous, the error says which of these to pass: `header_row` (from 1), `decimal` ("." or ","),
    `text` (the columns to keep as they are written) or `encoding`.

    >>> import lecture_lib as ll
    >>> ll.read_table(ll.datasets.penguins().path).shape
    (344, 8)
    """
    _check_options(header, header_row, decimal)
    source = Delimited(*_content(read_bytes(path), sheet, encoding), header, header_row)
    text = [text] if isinstance(text, str) else list(text)
    if unknown := [name for name in text if name not in source.names]:
        raise ValueError(f"text names {quoted(unknown)}, but the columns are {quoted(source.names)}.")

    # pandas parses the plain numbers. Any other column comes back as text, for a closer look.
    mark = decimal or source.likely_decimal()
    table = source.read(mark, as_text=text)
    if codes := source.misread_codes(table):
        table = source.read(mark, as_text=text + codes)
    columns = _text_columns(table, source, text)
    if decimal is None and _proven_marks(columns) - {mark}:
        # The other mark is in use too, so pandas may have misread a 1.250 or a 1,250.
        table = source.read(mark, as_text=source.names)
        columns = _text_columns(table, source, text)
    marks = _proven_marks(columns)
    if any(column.numbers for column in columns) and (table.select_dtypes(float) % 1 > 0).any(axis=None):
        marks.add(mark)

    changed = [column for column in columns if column.numbers or not column.untouched]
    if parsed := {column.name: column.values(decimal or marks, source.separator) for column in changed}:
        table = pd.concat([table.drop(columns=list(parsed)), pd.DataFrame(parsed)], axis=1)[source.names]
    if unnamed := [name for name, cell in zip(source.names, source.header) if not cell]:
        table = table.drop(columns=table[unnamed].columns[table[unnamed].isna().all()])
    return table


def _check_options(header: bool, header_row: int | None, decimal: str | None) -> None:
    if not isinstance(header, bool):
        raise ValueError(f"header must be True or False, not {header!r}. To name its row, pass header_row.")
    if header_row is not None and not (header and isinstance(header_row, int) and header_row > 0):
        raise ValueError(f"header_row must be a row number from 1, with header=True, but got {header_row!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")


def _content(data: bytes, sheet: str | int | None, encoding: str | None) -> tuple[bytes, str]:
    """A file as UTF-8 text, and the separator in it."""
    if data.startswith((ZIP_MARK, OLD_EXCEL_MARK)):
        from lecture_lib.datasets.excel import sheet_as_text

        return sheet_as_text(data, sheet), "\t"
    if sheet is not None:
        raise ValueError(f"sheet is {sheet!r}, but the file is not a workbook. Leave sheet out.")
    data = as_utf8(data, encoding)
    if data[:100].lstrip().lower().startswith(NOT_TABLES):
        raise ValueError(
            "The file holds HTML, XML, JSON or ARFF, not rows of cells. Export it as CSV or xlsx."
        )
    return data, find_separator(data)


def _text_columns(table: pd.DataFrame, source: Delimited, text: Collection[str]) -> list[Column]:
    names = [name for name, dtype in zip(source.names, table.dtypes.tolist()) if dtype.kind == "O"]
    return [Column(name, np.asarray(table[name].array), source.rows, name in text) for name in names]


def _proven_marks(columns: list[Column]) -> set[str]:
    return {mark for column in columns for mark in column.proven_marks()}
