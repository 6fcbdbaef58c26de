"""From a text with separators to a DataFrame. pandas parses plain numbers, and `Cells` converts the rest."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.datasets.column import BOOLEANS, EXACT_DIGITS, Style, convert_columns, find_style
from lecture_lib.datasets.examples import find_examples
from lecture_lib.datasets.header import SAMPLE_COLUMNS
from lecture_lib.datasets.numbers import formats_if_numbers
from lecture_lib.datasets.rows import Row, Rows
from lecture_lib.validation import Indices, check_dense_size, quoted

LONG_BYTES = 5_000_000  # from here on, a column of a few distinct words is parsed fastest as categories
# Before version 3.1, pandas counts the zeros of 0.000…01 among the 17 digits that it reads.
DROPS_SMALL_DIGITS = np.lib.NumpyVersion(pd.__version__) < "3.1.0"
TOTAL = re.compile(r"((grand |sub-?)?total[es]?|sum|summe|somme|suma|gesamt|totaal) ?(\(.*\))?:?", re.I)
AVERAGE = re.compile(r"(average|mean|median|mittelwert|moyenne) ?:?", re.I)

Sample = dict[str, tuple[str, ...]]  # the first cells of each column, by its name


def read_delimited(
    rows: Rows, first_rows: list[Row], file: Path | None, decimal: str | None, text: list[str]
) -> pd.DataFrame:
    """The table whose header and first examples are `first_rows`. `file`, if any, holds the same text."""
    header, *below = first_rows
    # R quotes all text. Its write.table has no header cell above the row names.
    is_from_r = bool(below) and header.text.count('"') >= 2 * len(header.cells) and '"' in below[0].text
    if is_from_r and below[0].text[0] == '"' and below[0].reach == len(header.cells) + 1:
        header.cells.insert(0, "")
    names = _column_names(header.cells)
    if unknown := [name for name in text if name not in names]:
        raise ValueError(f"text names {quoted(unknown)}, but the columns are {quoted(names)}.")

    sample = dict(zip(names, zip_longest(*[row.cells for row in below], [""] * len(names), fillvalue="")))
    numeric = [name for name in names[:SAMPLE_COLUMNS] if formats_if_numbers(sample[name])]
    style = find_style([c for name in numeric if name not in text for c in sample[name]], rows.sep, decimal)
    style = _with_meaning_of_na(style, rows.data, is_from_r)

    numbers = find_examples(rows, header, has_numbers=bool(numeric))
    check_dense_size(len(numbers), len(names), "The table")
    parse = _parser(rows, numbers, names, file, style.mark)
    categories = _few_words(sample) if len(rows.data) > LONG_BYTES else []
    table = parse(na_values=["", *style.missing], dtype=dict.fromkeys(categories, "category") or None)

    is_text = {name: dtype.kind == "O" for name, dtype in zip(names, table.dtypes.tolist())}
    # A column that starts with a decimal holds neither codes nor long whole numbers.
    suspects = [name for name in names if is_text[name] or style.mark not in sample[name][0]]
    if again := {*text, *(name for name in suspects if _is_misread(table[name], sample[name]))}:
        as_written = parse(na_values=[""], dtype=object, usecols=list(again))
        table[as_written.columns] = as_written
    convert_columns(table, [name for name in names if is_text[name] or name in again], numbers, style, text)

    _refuse_totals(table, numbers[-1])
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


def _with_meaning_of_na(style: Style, data: bytes, is_from_r: bool) -> Style:
    """Where text is quoted, a bare NA is missing and a quoted one is a word."""
    if b'"' in data and b'"NA"' in data:  # the search for one byte is much quicker
        return style._replace(missing=style.missing - {"NA"}, words={"NA"})
    return style._replace(missing=style.missing | {"NA"}) if is_from_r else style


def _few_words(sample: Sample) -> list[str]:
    """The columns that start with a few distinct words."""
    few = {name: cells for name, cells in sample.items() if 1 < len(set(cells)) < 10}
    return [
        name
        for name, cells in few.items()
        if not formats_if_numbers(cells) and not all(cell.lower() in BOOLEANS for cell in cells)
    ]


def _parser(
    rows: Rows, numbers: Indices, names: list[str], file: Path | None, mark: str
) -> Callable[..., pd.DataFrame]:
    """`pd.read_csv` for the rows with these numbers, with nothing left to guess but each column's type."""
    n_above, start = int(numbers[0] - 1), rows.ends[numbers[0] - 1]
    is_clean = n_above + len(numbers) == len(rows) and (rows.widths[n_above + 1 :] == len(names)).all()
    # pandas may misread quotes in the rows that it skips, and it keeps a cell's Windows line ends.
    is_clean = is_clean and rows.masked[:start] == rows.data[:start] and b"\r" not in rows.masked
    source = file if is_clean else None  # pandas parses on several cores only if it opens the file itself
    selected = b"" if source else rows.select(numbers, len(names))
    options: dict[str, Any] = {
        "compression": None,
        "skiprows": n_above if source else 0,
        "names": names,
        "index_col": False,
        "sep": rows.sep,
        "quoting": csv.QUOTE_MINIMAL if rows.quoting else csv.QUOTE_NONE,
        "skipinitialspace": b" " in rows.data,
        "decimal": mark,
        "keep_default_na": False,
    }
    if DROPS_SMALL_DIGITS and b"0" * 8 in rows.data:
        options["float_precision"] = "round_trip"

    def parse(**more: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):  # see `_is_misread`
            table = pd.read_csv(source or io.BytesIO(selected), **(options | more))
        if len(table) != len(numbers):
            raise ValueError("The file changed while it was read. Wait until it is saved, and read it again.")
        return table

    return parse


def _is_misread(column: pd.Series, first_cells: Sequence[str]) -> bool:
    """Whether pandas may have changed a column's cells, by mixing types or by dropping digits."""
    if column.dtype == "category":  # since version 3.1, pandas makes numbers or booleans of categories too
        return pd.api.types.infer_dtype(column.cat.categories) != "string"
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
