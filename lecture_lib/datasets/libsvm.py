"""LIBSVM's text format: a row is `label index:value index:value ...`, and zeros are left out."""

from __future__ import annotations

import io
import re
from itertools import filterfalse
from numbers import Integral

import numpy as np
from scipy.io import mmread
from scipy.sparse import csr_array

from lecture_lib.datasets.source import FilePath, as_utf8, read_bytes, unpacked
from lecture_lib.validation import Labels, Vector

MAX_FEATURES = 100_000_000

NUMBER = rb"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+"
ROW = re.compile(rb"%b(?: ++\d++:%b)*+" % (NUMBER, NUMBER))
ONE_A_LINE = bytes.maketrans(b" :", b"\n\n")


def read_libsvm(
    path: FilePath, n_features: int | None = None, *, zero_based: bool = False, encoding: str | None = None
) -> tuple[csr_array, Labels]:
    """Read a LIBSVM file as a sparse matrix and its labels, which are integers if all are whole.

    Args:
        path: The file, which may be compressed with gzip, bzip2, xz or zip.
        n_features: The number of columns. A test file needs that of the training file, as it may use fewer.
        zero_based: Whether indices count from 0, as scikit-learn writes them, and not from 1.
        encoding: An encoding other than UTF-8, UTF-16 or Windows-1252.

    Returns:
        X, (rows, n_features), and y, (rows,).

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "tiny.txt")
    ...     _ = path.write_text("+1 1:2 3:0.5\\n-1 2:7\\n")
    ...     X, y = read_libsvm(path)
    >>> X.toarray().tolist(), y.tolist()
    ([[2.0, 0.0, 0.5], [0.0, 7.0, 0.0]], [1, -1])
    """
    if n_features is not None and not (isinstance(n_features, Integral) and 0 < n_features <= MAX_FEATURES):
        raise ValueError(f"n_features must be a whole number from 1 to {MAX_FEATURES:,}, not {n_features!r}.")
    lines = _lines(as_utf8(unpacked(read_bytes(path)), encoding))
    rows = list(filter(None, lines))
    if not rows:
        raise ValueError("The file is empty: it has no row such as '1 3:0.5 7:2'.")
    if bad := next(filterfalse(ROW.fullmatch, rows), None):
        raise ValueError(f"Line {lines.index(bad) + 1} has {_syntax_problem(bad)}")

    # Row r holds entries starts[r] to starts[r + 1]; before it come r labels and two numbers an entry.
    starts = np.cumsum([0] + [row.count(b":") for row in rows])
    numbers = _numbers(rows, len(rows) + 2 * starts[-1])
    label_at = np.arange(len(rows)) + 2 * starts[:-1]
    y, pairs = numbers[label_at], np.delete(numbers, label_at)
    indices, values = pairs[::2] + bool(zero_based), pairs[1::2].copy()

    def refuse(row: np.intp, problem: str) -> ValueError:
        return ValueError(f"Line {np.flatnonzero([bool(line) for line in lines])[row] + 1} has {problem}")

    if not np.isfinite(numbers).all():
        row = np.searchsorted(label_at, np.isfinite(numbers).argmin(), side="right") - 1
        raise refuse(row, "a number too large to hold. Rescale that feature.")
    wrong = (indices < 1) | (indices > (n_features or MAX_FEATURES))
    if wrong.any():
        row = np.searchsorted(starts, wrong.argmax(), side="right") - 1
        raise refuse(row, _index_problem(pairs[::2][wrong.argmax()], n_features))

    shape = len(rows), n_features or int(indices.max(initial=1))
    X = csr_array((values, indices.astype(np.int32) - 1, starts.astype(np.int32)), shape=shape)
    X.sum_duplicates()  # sorts each row too
    if X.nnz < len(indices):
        raise refuse((X.indptr != starts).argmax() - 1, "the same index twice. Keep one of its values.")
    whole = (y == y.round()).all() and np.abs(y).max() < 2**53
    return X, y.astype(np.int64) if whole else y


def _lines(data: bytes) -> list[bytes]:
    """Every line, less its comment, its query id and the space around it."""
    data = data.replace(b"\t", b" ")
    if b"#" in data or b"q" in data:
        data = re.sub(rb"#[^\r\n]*| qid:\d+(?!\S)", b"", data)
    return list(map(bytes.strip, data.splitlines()))


def _syntax_problem(line: bytes) -> str:
    good = ROW.match(line)
    start = line.rfind(b" ", 0, good.end() + 1) + 1 if good else 0
    found = line[start:].split()[0][:40].decode(errors="replace")
    wanted = "index:value, such as 3:0.5," if start else "a label, one number,"
    return f"{found!r} where {wanted} belongs. Correct it, or use read_table if this is a CSV file."


def _numbers(rows: list[bytes], count: int) -> Vector:
    """Every number in the rows, whose syntax has been checked."""
    # SciPy's Matrix Market reader parses a column of numbers six times as fast as NumPy's readers.
    header = b"%%%%MatrixMarket matrix array real general\n%d 1\n" % count
    column = b"\n".join([*rows, b""]).translate(ONE_A_LINE, delete=b"+")
    return np.asarray(mmread(io.BytesIO(header + column)))[:, 0]


def _index_problem(index: float, n_features: int | None) -> str:
    if index == 0:
        return "index 0, but the format is one-based. Pass zero_based=True, for test files too."
    if n_features:
        return f"index {index:,.0f}, but n_features is {n_features:,}. Raise n_features."
    return f"index {index:,.0f}, past the limit of {MAX_FEATURES:,} features. Renumber them from 1."
