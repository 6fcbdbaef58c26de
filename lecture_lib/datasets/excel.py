"""One sheet of a workbook (xlsx, xls or ods), as the tab-separated text that the table reader takes."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum, load_workbook

from lecture_lib.datasets import xlsx
from lecture_lib.datasets.source import ZIP_MARK, check_size
from lecture_lib.validation import quoted

MAX_CELLS = 20_000_000
Cell = TypeVar("Cell")


def sheet_as_text(data: bytes, sheet: str | int | None, decimal: str) -> bytes:
    """The stored values of the chosen sheet, or of the only visible one that holds any."""
    with _opening():
        archive = ZipFile(io.BytesIO(data)) if data.startswith(ZIP_MARK) else None
    check_size(sum(part.file_size for part in archive.infolist()) if archive else 0)
    with _opening():
        book = load_workbook(io.BytesIO(data))
        sources = xlsx.sheets_in(archive) if archive else {}
    pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
    names = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]
    if sheet is not None:
        names = [_named([page.name for page in pages], sheet)]
    in_use = {name: cells for name in names if (cells := _load(book, name, sources.get(name))).end}
    if not in_use:
        raise ValueError(f"The workbook holds no value in {quoted(names) or 'any visible sheet'}.")
    if len(in_use) > 1:
        raise ValueError(f"The workbook has several sheets: {quoted(in_use)}. Pass one of these as sheet=.")
    [(name, cells)] = in_use.items()
    with _opening():
        place = sources[name].uncalculated_cell() if name in sources else None
        rows = cells.to_python(skip_empty_area=False)
        # Listing merged cells parses the sheet again, and calamine cannot do it for ods.
        if not archive or (name in sources and b"mergeCell" in sources[name].xml):
            _fill_merged(rows, book.get_sheet_by_name(name, load_merged_cells=True))
    if place:
        raise ValueError(
            f"Cell {place} of sheet {name!r} is an uncalculated formula: the file holds no true value. "
            "Open the workbook in a spreadsheet program, recalculate it, and save it again."
        )
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([_as_text(value, decimal) for value in row] for row in rows)
    return text.getvalue().encode()


@contextmanager
def _opening() -> Iterator[None]:
    """A damaged file brings errors of any type, among them Rust's panic, which is no `Exception`."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:
        raise ValueError(
            f"The file is not a readable xlsx, xls or ods workbook ({error}). "
            "If it has a password, or comes from another program, save it as plain xlsx or CSV."
        ) from error


def _named(names: list[str], sheet: str | int) -> str:
    for position, name in enumerate(names):
        if sheet == position or name.casefold() == str(sheet).casefold():
            return name
    raise ValueError(f"The workbook has no sheet {sheet!r}. Its sheets are {quoted(names)}.")


def _load(book: CalamineWorkbook, name: str, source: xlsx.Sheet | None) -> CalamineSheet:
    """A sheet's cells. Calamine lays out their whole rectangle, so one stray cell can cost gigabytes."""
    with _opening():
        span = source.least_span() if source else 0
        if span <= MAX_CELLS:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = cells.end or (0, 0)
            if (last_row + 1) * (last_column + 1) <= MAX_CELLS:
                return cells
    raise ValueError(
        f"Sheet {name!r} spans more than the limit of {MAX_CELLS:,} cells. "
        "Delete any stray cell far from the table, or save the sheet as CSV."
    )


def _fill_merged(rows: list[list[Cell]], cells: CalamineSheet) -> None:
    """A cell merged down a column holds for each of its rows, but is stored in the first alone."""
    for (top, left), (bottom, right) in cells.merged_cell_ranges:
        if left == right < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _as_text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # 1.234 could be taken for thousands, but 1.2340 cannot.
        return (text + "0" if text[-4:-3] == "." else text).replace(".", decimal)
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
