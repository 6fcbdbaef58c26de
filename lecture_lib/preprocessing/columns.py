"""Finding a table's columns by name, and comparing its cells by their spelling."""

import re
from collections.abc import Hashable
from difflib import get_close_matches
from unicodedata import normalize

import numpy as np
import pandas as pd

from lecture_lib.validation import (
    Data,
    Indices,
    Matrix,
    check_dense_size,
    check_table_shape,
    is_pandas,
    is_sparse,
    quoted,
)

HEAD_ROWS = 100


def as_table(X: Data) -> pd.DataFrame:
    """X as a DataFrame. A Series is a table of one column."""
    if is_sparse(X):
        raise ValueError("X is a sparse matrix, which holds only numbers. Use the model without Encoded.")
    if not is_pandas(X):
        X = np.asarray(X, dtype=None if hasattr(X, "shape") else object)
        check_table_shape(X.shape)
        check_dense_size(*X.shape)
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    check_table_shape(table.shape)
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()]
        raise ValueError(f"X has several columns named {quoted(repeated.unique())}. Rename them.")
    return table


def find_column(table: pd.DataFrame, name: Hashable) -> Hashable:
    """The table's own name for a column, whatever its letter case, spaces and underscores."""
    if name in table.columns:
        return name
    wanted, *keys = (re.sub(r"[\s_]+", "", str(label)).casefold() for label in [name, *table.columns])
    matches = [column for column, key in zip(table.columns, keys) if key == wanted]
    if len(matches) == 1:
        return matches[0]
    near = matches or [table.columns[keys.index(key)] for key in get_close_matches(wanted, keys, n=1)]
    advice = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
    raise ValueError(f"There is no column {name!r}.{advice} The columns are {quoted(table.columns, 20)}.")


def numeric_head(table: pd.DataFrame) -> tuple[pd.Index, Matrix]:
    """The names of the numeric columns, and their first rows, which settle most questions about them."""
    is_numeric = np.array([dtype.kind in "fiu" for dtype in table.dtypes.tolist()])
    head = table.iloc[:HEAD_ROWS, is_numeric]
    return head.columns, head.to_numpy(dtype=float, na_value=np.nan)


def factorized(column: pd.Series) -> tuple[Indices, list[Hashable]]:
    """Each row's position among the distinct values, or −1 if it is missing; and those values."""
    # pandas factorizes text nearly twice as fast in a plain array.
    codes, values = pd.factorize(np.asarray(column.array) if column.dtype == "str" else column)
    return codes, values.tolist()


def spellings(column: pd.Series) -> tuple[list[str], Indices]:
    """The distinct cells as text, with "" for a missing value, and each row's position among them."""
    codes, values = factorized(column)
    # One missing value turns a column of whole numbers into floats, and 2.0 must still be the category 2.
    texts = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values]
    merged, distinct = pd.factorize(np.array(texts + [""] * int(codes.min() < 0), dtype=object))
    return distinct.tolist(), merged[codes]


def folded(text: str) -> str:
    """Text without its letter case, outer spaces and final full stop."""
    return normalize("NFKC", text).strip().removesuffix(".").casefold()
