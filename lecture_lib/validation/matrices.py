"""X as a matrix: of any cells, or of finite numbers."""

from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, cast, overload

import numpy as np

from lecture_lib.validation.aliases import Cells, Data, Label, Mask, Matrix, Rows
from lecture_lib.validation.messages import column_label, not_finite
from lecture_lib.validation.tables import column_names, is_frame, is_pandas, is_sparse

if TYPE_CHECKING:
    from pandas.api.extensions import ExtensionDtype
    from scipy.sparse import csr_array, csr_matrix

MAX_DENSE_CELLS = 500_000_000  # 4 GB of float64
MAX_SPARSE_SIDE = 100_000_000


def missing(values: Cells) -> Mask:
    """Where an array of any type holds None, NaN or pandas' NA."""
    if values.dtype.kind in "fmM":
        return np.isnan(values)
    if values.dtype.kind not in "OT":
        return np.zeros(values.shape, dtype=bool)
    import pandas as pd

    return np.asarray(pd.isna(values.astype(object, copy=False)))


def check_dense_size(rows: int, columns: int, what: str = "X") -> None:
    """Refuse a dense matrix that is too large, before it is allocated."""
    if rows * columns > MAX_DENSE_CELLS:
        raise ValueError(
            f"{what} would be a dense matrix of {rows:,} rows by {columns:,} columns, past the limit of "
            f"{MAX_DENSE_CELLS:,} cells. Use fewer rows or columns, or a sparse matrix."
        )


def check_table_shape(shape: tuple[int, ...], name: str = "X") -> None:
    """Refuse anything but a table with at least one row and one column."""
    if len(shape) != 2:
        raise ValueError(
            f"{name} must be 2-D, one row an example, but has shape {shape}. Reshape your data: "
            f"{name}.reshape(-1, 1) for a single feature, [row] for a single example."
        )
    if 0 in shape:
        raise ValueError(f"{name} is empty: its shape is {shape}. Pass at least one row and one column.")


def as_array(data: Data) -> Cells:
    """`np.asarray`, but a masked cell becomes NaN, where that would expose whatever the mask hides."""
    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        return np.where(data.mask, np.nan, data.data.astype(object))
    return data.to_numpy() if is_pandas(data) else np.asarray(data)


def as_cells(X: Data, name: str = "X") -> Cells:
    """X as a 2-D array of any type. Numbers stay numbers even beside text."""
    if len(shape := tuple(getattr(X, "shape", ()))) == 2:
        check_dense_size(shape[0], shape[1], name)
    try:
        cells = as_array(X)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give each row the same columns.") from None
    if cells.ndim < 2 and cells.size:
        _explain_flat(cells.flat[0], name)
    check_table_shape(cells.shape, name)
    _check_real(cells, name)
    return np.array(X, dtype=object) if cells.dtype.kind == "U" and isinstance(X, list | tuple) else cells


@overload
def as_matrix(X: Data, *, sparse: Literal[False] = ..., name: str = ..., keep_type: bool = ...) -> Matrix: ...
@overload
def as_matrix(X: Data, *, sparse: bool, name: str = ..., keep_type: bool = ...) -> Rows: ...
def as_matrix(X: Data, *, sparse: bool = False, name: str = "X", keep_type: bool = False) -> Rows:
    """X as finite float64: a 2-D array, or CSR if it came sparse and `sparse` allows that.

    Args:
        X: A table, (rows, columns). The result may share its memory, so callers must not write to it.
        sparse: Whether a sparse matrix is accepted.
        name: What messages call X.
        keep_type: Whether a dense array of other numbers, such as integers, is left as it is.
    """
    if is_sparse(X):
        if not sparse:
            raise ValueError(f"{name} is a sparse matrix, but dense data is needed here: use .toarray().")
        return _as_csr(X, name)
    if is_frame(X) and _is_numbers_of_no_common_type(X.dtypes.tolist()):
        check_dense_size(X.shape[0], X.shape[1], name)
        X = X.astype(np.float64)  # a hundred times quicker than by way of a Python object for each cell
    cells = as_cells(X, name)
    if cells.dtype.kind not in "fiub":
        cells = _as_numbers(cells, column_names(X), name)
    if cells.dtype.kind == "f" and not np.isfinite(cells).all():
        at = tuple(np.argwhere(~np.isfinite(cells))[0])
        raise not_finite(name, cells[at], _place(cells, at, column_names(X)))
    return cells if keep_type else cells.astype(np.float64, copy=False)


def as_counts(X: Data) -> Rows:
    """X as numbers of any type, dense or CSR, with none below 0."""
    counts = as_matrix(X, sparse=True, keep_type=True)
    if stored(counts).min(initial=0) < 0:
        raise ValueError(
            f"Negative values in data: X has {first_cell(counts, stored(counts) < 0, column_names(X))}, "
            "but there are no negative counts. For measurements, use GaussianNB."
        )
    return counts


def as_kernel_matrix(X: Data) -> Matrix:
    """X as the kernel values between all training rows, to be cut both ways."""
    K = as_matrix(X)
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A precomputed kernel must be square, but has shape {K.shape}. Pass K(X, X).")
    return K


def dense(matrix: object) -> Matrix:
    """An array or a sparse matrix, as an array."""
    return matrix.toarray() if is_sparse(matrix) else np.asarray(matrix)


def stored(matrix: Rows) -> Cells:
    """The values that a matrix keeps in memory: all of a dense one's, and a sparse one's non-zeros."""
    return matrix.data if is_sparse(matrix) else matrix


def first_cell(matrix: Rows, faulty: Mask, names: list[Label] | None) -> str:
    """The first faulty one of the `stored` values and its place, for a message.

    >>> X = np.array([[1, 2], [3, -4]])
    >>> first_cell(X, X < 0, ["a", "b"])
    "-4 in row 1, column 'b'"
    """
    at = np.unravel_index(faulty.argmax(), faulty.shape)
    return f"{float(stored(matrix)[at]):g} in {_place(matrix, at, names)}"


def _place(matrix: Rows, at: tuple[int | np.intp, ...], names: list[Label] | None) -> str:
    if is_sparse(matrix):
        at = np.searchsorted(matrix.indptr, at[0], side="right") - 1, matrix.indices[at[0]]
    return f"row {at[0]}, {column_label(names, int(at[1]))}"


def _is_numbers_of_no_common_type(dtypes: "list[np.dtype | ExtensionDtype]") -> bool:
    """Whether a table has only numbers, but among them booleans or pandas' nullable ones."""
    kinds = {dtype.kind for dtype in dtypes}
    has_nullable = not all(isinstance(dtype, np.dtype) for dtype in dtypes)
    return kinds <= set("fiub") and (has_nullable or kinds > {"b"})


def _explain_flat(first: object, name: str) -> None:
    """Refuse the flat inputs that no reshaping would mend."""
    if isinstance(first, dict | np.void):
        raise ValueError(f"{name} must be a 2-D table, but holds {first!r:.60}. Pass pd.DataFrame({name}).")
    if isinstance(first, str):
        raise ValueError(
            f"{name} must be 2-D, one row an example, but is a flat list of texts. Pass [row] for a single "
            f"example, or pd.DataFrame({name}) for one column; to count words, wrap the model in BagOfWords."
        )


def _check_real(values: "Cells | csr_array | csr_matrix", name: str) -> None:
    if values.dtype.kind == "c":
        raise ValueError(
            f"Complex data not supported: {name} holds {values.dtype} values. Pass real numbers."
        )


def _as_csr(X: "csr_array | csr_matrix", name: str) -> "csr_array":
    from scipy.sparse import csr_array

    check_table_shape(X.shape, name)
    _check_real(X, name)
    if max(X.shape) > MAX_SPARSE_SIDE:
        raise ValueError(
            f"{name} has {X.shape[0]:,} rows and {X.shape[1]:,} columns, past the limit of "
            f"{MAX_SPARSE_SIDE:,} of each. Leave out the empty ones."
        )
    matrix = csr_array(cast("Any", X), dtype=np.float64)
    # SciPy remembers the answer on the user's matrix, but not on ours.
    if not (X if X.format == "csr" else matrix).has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    if not np.isfinite(matrix.data).all():
        at = int(np.argmin(np.isfinite(matrix.data)))
        raise not_finite(name, matrix.data[at], _place(matrix, (at,), column_names(X)))
    return matrix


def _as_numbers(cells: Cells, names: list[Label] | None, name: str) -> Matrix:
    if cells.dtype.kind in "mM":
        raise ValueError(f"{name} holds {cells.dtype} values. Convert them to real numbers first.")
    cells = np.where(missing(cells), np.nan, cells.astype(object))
    try:
        return cells.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        (row, column), cell = next(item for item in np.ndenumerate(cells) if not is_number(item[1]))
        raise ValueError(
            f"{name} holds {cell!r:.60} in row {row}, {column_label(names, column)}, where a number is "
            "needed. Drop that column, or wrap the model in Encoded(...), which turns text into numbers."
        ) from None


def is_number(cell: SupportsFloat | str) -> bool:
    """Whether a cell is a number, or spells one."""
    try:
        float(cell)
    except (TypeError, ValueError, OverflowError):
        return False
    return True
