"""From a text with separators to a DataFrame. pandas parses plain numbers, and `Cells` converts the rest."""

import csv
import io
import re
import warnings
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.datasets.column import EXACT_DIGITS, Style, convert_columns, find_style
from lecture_lib.datasets.dialect import Dialect, Row
from lecture_lib.datasets.examples import Body
from lecture_lib.datasets.header import SAMPLE_COLUMNS
from lecture_lib.datasets.numbers import formats_if_numbers
from lecture_lib.validation import MAX_DENSE_CELLS, check_dense_size, quoted

LONG_BYTES = 5_000_000  # from here on, a column of a few distinct words is parsed fastest as categories
# Before version 3.1, pandas counts the zeros of 0.000…01 among the 17 digits that it reads.
DROPS_SMALL_DIGITS = np.lib.NumpyVersion(pd.__version__) < "3.1.0"
TOTAL = re.compile(r"((grand |sub-?)?total[es]?|sum|summe|somme|suma|gesamt|totaal) ?(\(.*\))?:?", re.I)
AVERAGE = re.compile(r"(average|mean|median|mittelwert|moyenne) ?:?", re.I)


def read_delimited(
    data: bytes, file: Path | None, dialect: Dialect, rows: list[Row], decimal: str | None, text: list[str]
) -> pd.DataFrame:
    """The table in `data`, whose header and first examples are `rows`. `file`, if any, has the same text."""
    header, *below = rows
    # R quotes all text. Its write.table has no header cell above the row names.
    is_from_r = bool(below) and header.text.count(b'"') >= 2 * len(header.cells) and b'"' in below[0].text
    if is_from_r and below[0].text.startswith(b'"') and below[0].reach == len(header.cells) + 1:
        header.cells.insert(0, "")
    names = _column_names(header.cells)
    if unknown := [name for name in text if name not in names]:
        raise ValueError(f"text names {quoted(unknown)}, but the columns are {quoted(names)}.")

    sample = dict(zip(names, zip_longest(*[row.cells for row in below], [""] * len(names), fillvalue="")))
    numeric = [name for name in names[:SAMPLE_COLUMNS] if formats_if_numbers(sample[name])]
    style = find_style(
        [cell for name in numeric if name not in text for cell in sample[name]], dialect.sep, decimal
    )
    # Where text is quoted, a bare NA is missing and a quoted one is a word.
    words = {"NA"} if b'"' in data and b'"NA"' in data else set()
    style = style._replace(missing=(style.missing | ({"NA"} if is_from_r else set())) - words, words=words)

    body = Body(data, dialect, header, has_numbers=bool(numeric))
    options = _pandas_options(body, sample, style)
    # Most files are clean, and pandas parses them as they are. In the others, we first pick out the examples.
    source: bytes | Path = file or data
    if (table := _parse_if_clean(source, options, body)) is not None:
        row_numbers: Sequence[int] = range(header.number + 1, header.number + 1 + len(table))
    else:
        examples = body.examples()
        check_dense_size(len(examples), len(names), "The table")
        source, row_numbers, options["skiprows"] = b"".join(examples.values()), list(examples), 0
        table = _parse(source, options)

    is_text = {name: dtype.kind == "O" for name, dtype in zip(names, table.dtypes.tolist())}
    suspects = [name for name in names if is_text[name] or style.mark not in sample[name][0]]
    if again := {*text, *(name for name in suspects if _is_misread(table[name], sample[name]))}:
        as_written = _parse(source, options | {"usecols": list(again), "dtype": object, "na_values": [""]})
        table[as_written.columns] = as_written
    convert_columns(table, [n for n in names if is_text[n] or n in again], row_numbers, style, text)

    _refuse_totals(table, row_numbers[-1])
    unused = [name for name, cell in zip(names, header.cells) if not cell and table[name].isna().all()]
    return table.drop(columns=unused) if unused else table


def _column_names(header: list[str]) -> list[str]:
    """A distinct name for each column: ["", "x", "x"] gives ["column_1", "x", "x_3"]."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = " ".join(cell.split()) or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)


def _pandas_options(body: Body, sample: Mapping[str, tuple[str, ...]], style: Style) -> dict[str, Any]:
    """The arguments of `pd.read_csv` that leave it nothing to guess but each column's type."""
    few = [name for name in sample if len(body.data) > LONG_BYTES and 1 < len(set(sample[name])) < 10]
    return {
        "compression": None,
        "sep": body.dialect.sep,
        "quoting": csv.QUOTE_MINIMAL if body.dialect.quoting else csv.QUOTE_NONE,
        "skipinitialspace": b" " in body.data,
        "skiprows": body.header.number,
        "names": list(sample),
        "index_col": False,
        "decimal": style.mark,
        "keep_default_na": False,
        "na_values": ["", *style.missing],
        "dtype": {name: "category" for name in few if not formats_if_numbers(sample[name])} or None,
        "float_precision": "round_trip" if DROPS_SMALL_DIGITS and b"0" * 8 in body.data else None,
    }


def _parse(source: bytes | Path, options: dict[str, Any]) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):  # see `_is_misread`
        return pd.read_csv(io.BytesIO(source) if isinstance(source, bytes) else source, **options)


def _parse_if_clean(source: bytes | Path, options: dict[str, Any], body: Body) -> pd.DataFrame | None:
    """The table, if every line below the header turns out to be a whole example."""
    n_lines, width = body.count("\n"), len(body.header.cells)
    first = next(body.rows(), None)
    # pandas makes every row as wide as the first, so short rows could cost far more memory than the file.
    if first is None or len(first.cells) != width or n_lines * width > min(len(body.data), MAX_DENSE_CELLS):
        return None
    try:
        table = _parse(source, options)
    except (pd.errors.ParserError, pd.errors.EmptyDataError):
        return None
    return table if len(table) == n_lines and body.is_clean(table) else None


def _is_misread(column: pd.Series, first_cells: Sequence[str]) -> bool:
    """Whether pandas may have changed a column's cells, by mixing types or by dropping digits."""
    if column.dtype.kind not in "iuf":
        return column.dtype == object and pd.api.types.infer_dtype(column) != "string"
    values = column.to_numpy()
    if values.dtype.kind == "f" and np.fmax.reduce(np.abs(values)) >= 10**EXACT_DIGITS:
        return True
    digits = set(filter(str.isdecimal, first_cells))
    if any(cell[0] == "0" and len(cell) > 2 for cell in digits):
        return True
    # Codes have one width, so a smaller number further down had zeros in front.
    widths = set(map(len, digits))
    return len(widths) == 1 and min(widths) > 2 and np.fmin.reduce(np.abs(values)) < 10 ** (min(widths) - 1)


def _refuse_totals(table: pd.DataFrame, number: int) -> None:
    """Refuse a last row of numbers under a label such as "Total". "Average" needs a gap in the row too."""
    last = {at: cell for at, cell in enumerate(table.iloc[-1].tolist()) if cell == cell}  # NaN is not itself
    labels = [(at, cell) for at, cell in last.items() if isinstance(cell, str) and cell.strip("-–—")]
    if len(labels) == 1 < len(last) and labels[0][0] == min(last):
        [(at, label)] = labels
        is_summary = TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and len(last) < table.shape[1])
        if is_summary and (table.iloc[:, at] == label).sum() == 1:
            raise ValueError(f"Row {number} of the file, {label!r}, holds totals. Pass skip_rows=[{number}].")
