"""Rows and columns of a list, an array, a pandas object or a sparse matrix alike."""

import sys
from copy import copy
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from lecture_lib.validation.aliases import Data, Indices, Label, SomeData
from lecture_lib.validation.messages import quoted

if TYPE_CHECKING:
    from pandas import DataFrame, Series
    from scipy.sparse import csr_array, csr_matrix
    from typing_extensions import TypeIs


class _NamedArray(np.ndarray):
    """An array that knows the names of its columns."""

    columns: list[Label] | None = None


def is_sparse(X: object) -> "TypeIs[csr_array | csr_matrix]":
    """Whether X is a SciPy sparse matrix, without paying for the import when it cannot be."""
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(X)


def is_pandas(data: object) -> "TypeIs[DataFrame | Series[Any]]":
    """Whether `data` is a DataFrame or a Series."""
    return hasattr(data, "iloc")


def is_frame(data: object) -> "TypeIs[DataFrame]":
    """Whether `data` is a DataFrame."""
    return is_pandas(data) and data.ndim == 2


def column_names(X: Data) -> list[Label] | None:
    """The names of a table's columns, or None for an array."""
    if isinstance(X, list) and X and is_pandas(X[0]) and X[0].index.dtype.kind == "O":  # as in [X.iloc[0]]
        return list(X[0].index)
    names = getattr(X, "columns", None)
    return None if names is None else list(names)


def with_names(X: SomeData, names: list[Label] | None) -> SomeData:
    """An array or sparse matrix whose columns go by these names, in messages and explanations."""
    if names is None or is_pandas(X):
        return X
    named: Any = copy(X) if is_sparse(X) else np.asanyarray(X).view(_NamedArray)
    named.columns = names
    return named


def check_same_columns(names: list[Label] | None, seen: list[Label] | None) -> None:
    """Refuse columns that were renamed or reordered since `fit`. An array goes by position."""
    if names is None or seen is None or names == seen or repr(names) == repr(seen):  # a name may be NaN
        return
    now, before = set(names), set(seen)
    if now != before:
        new, gone = quoted(n for n in names if n not in before), quoted(n for n in seen if n not in now)
        raise ValueError(
            f"The columns changed since fit. New: {new or 'none'}. Missing: {gone or 'none'}. "
            "Pass the same columns."
        )
    if len(names) == len(seen):
        raise ValueError(
            f"The column order changed since fit: got {quoted(names)}, expected {quoted(seen)}. "
            "Reorder them with X[model.columns_]."
        )


def n_rows(X: Data, name: str = "X") -> int:
    """The number of rows of anything that users pass as X."""
    if isinstance(X, list | tuple):
        return len(X)
    shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
    if not shape:
        raise ValueError(
            f"{name} must be a list, array or table with one row for each example, but is {X!r:.60}."
            + " Put a single example in a list, and turn a dict of columns into a DataFrame." * (name == "X")
        )
    return int(shape[0])


def n_columns(X: Data) -> int:
    """The number of columns of anything that users pass as X. A list of texts has one."""
    if isinstance(X, list | tuple):
        return len(X[0]) if X and np.ndim(X[0]) else 1
    shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
    return int(shape[1]) if len(shape) > 1 else 1


def take_rows(data: SomeData, rows: Indices) -> SomeData:
    """Rows by position. A table stays a table, and a sparse matrix stays sparse."""
    given: Data = data
    if is_pandas(given):
        return cast(SomeData, given.iloc[rows])
    if isinstance(given, list | tuple):
        return cast(SomeData, [given[row] for row in rows])
    taken = given.tocsr()[rows] if is_sparse(given) else np.asanyarray(given)[rows]
    return cast(SomeData, with_names(taken, column_names(given)))


def one_row(row: Data | dict[Label, object], names: list[Label] | None) -> Data:
    """A single example as a table of one row. A dict is put in the order of the column `names`."""
    if isinstance(row, dict):
        import pandas as pd

        return pd.DataFrame([row], columns=names if set(row) == set(names or ()) else None)
    if is_sparse(row) and row.ndim == 1:
        return row.reshape((1, -1))
    if not is_sparse(row) and np.ndim(row) < 2:
        return cast("Series[Any]", row).to_frame().T.infer_objects() if is_pandas(row) else [row]
    if n_rows(row) != 1:
        raise ValueError(
            f"Expected one example, but got {n_rows(row)} rows. Pass one row, flat: X[0] or X.iloc[0]."
        )
    return row


def check_aligned(**inputs: Data | None) -> None:
    """Refuse inputs whose rows do not pair up: different lengths, or pandas indexes that differ."""
    given = {name: data for name, data in inputs.items() if data is not None}
    lengths = {name: n_rows(data, name) for name, data in given.items()}
    if len(set(lengths.values())) > 1:
        sizes = [f"{name} has {length} rows" for name, length in lengths.items()]
        raise ValueError(f"{', '.join(sizes[:-1])} but {sizes[-1]}. They must have one row for each example.")
    indexed = [(name, data.index) for name, data in given.items() if is_pandas(data)]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} have different indexes, so their rows may not pair up. "
                f"Align them, as in {name}.loc[{indexed[0][0]}.index], or pass arrays."
            )
