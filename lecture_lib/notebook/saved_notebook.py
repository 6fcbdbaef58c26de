"""Reading the saved file of the notebook that this kernel is running."""

import contextlib
import functools
import symtable
from pathlib import Path

from lecture_lib.exercises.cell import exercise_in, read_cell
from lecture_lib.publish.saved import SavedCell, read_cells

CATCH_UP = (
    "`{name}` comes from a cell above, which has not been run since Python was last started. "
    "Click this cell, choose **Run → Run All Above Selected Cell**, and then run this cell again."
)


def find_cell(source: str, lesson: dict[str, object]) -> tuple[list[SavedCell], SavedCell | None]:
    """The saved cells above the cell with this code, and that cell. A new cell counts as the last one."""
    # JupyterLab and VS Code name the notebook. Without a name, or after a renaming, search the folder.
    named = Path(Path(str(lesson.get("__session__") or lesson.get("__vsc_ipynb_file__"))).name)
    is_named = named.suffix == ".ipynb" and named.is_file()
    exercise = exercise_in(source)
    for path in [named] if is_named else sorted(Path().glob("*.ipynb")):
        cells = _cells(path)
        for index, cell in enumerate(cells):
            if cell.exercise == exercise if exercise else cell.source.strip() == source.strip():
                return cells[:index], cell
    return _cells(named) if is_named else [], None


def _cells(path: Path) -> list[SavedCell]:
    try:
        return _read(path.resolve(), path.stat().st_mtime_ns)
    except (OSError, ValueError):
        return []


@functools.lru_cache(maxsize=64)
def _read(path: Path, saved_at: int) -> list[SavedCell]:
    return read_cells(path)


def catch_up_advice(error: BaseException | None, source: str, lesson: dict[str, object]) -> str | None:
    """What to do, if a cell failed only because one above it has not been run."""
    if type(error) is not NameError:
        return None
    above, _ = find_cell(source, lesson)
    is_defined_above = any(error.name in _defined_by(cell.source) for cell in above)
    return CATCH_UP.format(name=error.name) if is_defined_above else None


def _defined_by(source: str) -> set[str]:
    with contextlib.suppress(SyntaxError, ValueError):
        symbols = symtable.symtable(read_cell(source).code, "<cell>", "exec").get_symbols()
        return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    return set()
