"""The two readers beside pandas and scikit-learn, and `Encoded` beside scikit-learn's transformers."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes
from clevercsv import Detector

import lecture_lib as ll
from benchmarks.harness import Row, compare, job, optional


def mixed_table(rows: int) -> pd.DataFrame:
    """Twelve columns of numbers, some with gaps, and four of categories."""
    rng = np.random.default_rng(11)
    numbers = rng.normal(50, 20, (rows, 12)).round(2)
    numbers[:, :3][rng.random((rows, 3)) < 0.05] = np.nan
    words = {f"kind_{k}": rng.choice(["north", "south", "east", "west"], rows) for k in range(4)}
    return pd.DataFrame(numbers).add_prefix("x").assign(**words)


def same_table(ours: pd.DataFrame, peer: pd.DataFrame) -> str:
    return "equal" if ours.equals(peer) else "differ"


def text_files() -> Iterator[tuple[str, Path, dict[str, Any]]]:
    """Each case's name, its file, and the format that pandas must be told."""
    for name in ("penguins", "golub"):
        path = getattr(ll.datasets, name)().path
        yield path.name, path, {}
    forms: list[tuple[int, dict[str, Any]]] = [(5_000, {}), (200_000, {})]
    with TemporaryDirectory() as scratch:
        for rows, form in [*forms, (200_000, {"sep": ";", "decimal": ","})]:
            path = Path(scratch, "table.csv")
            mixed_table(rows).to_csv(path, index=False, **form)
            yield f"CSV, {rows:,} rows{', decimal commas' * bool(form)}", path, form


@job("read_table")
def read_table(folder: Path | None) -> Iterator[Row]:
    """pandas is told the format, which we have to find."""
    for case, path, form in text_files():
        yield compare(case, partial(ll.read_table, path), partial(pd.read_csv, path, **form), same_table)


@job("read_table_detected")
def read_table_detected(folder: Path | None) -> Iterator[Row]:
    """The peer finds the encoding and the separator too, but not the header's row or the number formats."""
    for case, path, _ in text_files():
        yield compare(case, partial(ll.read_table, path), partial(detect_and_read, path), same_table)


def detect_and_read(path: Path) -> pd.DataFrame:
    """charset-normalizer, then CleverCSV on the first lines, then pandas."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    assert match is not None
    sample = "\n".join(str(match)[:5_000].splitlines()[:25])
    dialect = Detector().detect(sample, delimiters=list(",;\t|"))
    separator = (dialect and dialect.delimiter) or ","
    decimal = "," if separator == ";" else "."
    return pd.read_csv(path, sep=separator, decimal=decimal, encoding=match.encoding)


@job("read_workbook")
def read_workbook(folder: Path | None) -> Iterator[Row]:
    """Beside pandas with its fastest engine, calamine, which we use too."""
    with TemporaryDirectory() as scratch:
        for rows in (100, 5_000):
            path = Path(scratch, "table.xlsx")
            mixed_table(rows).to_excel(path, index=False)
            peer = partial(pd.read_excel, path, engine="calamine")
            yield compare(f"xlsx, {rows:,} rows", partial(ll.read_table, path), peer, same_table)


@job("read_libsvm")
def read_libsvm(folder: Path | None) -> Iterator[Row]:
    """The folder's files, or generated ones."""
    peer = optional("sklearn.datasets")
    with TemporaryDirectory() as scratch:
        files = sorted(folder.iterdir()) if folder else [sparse_file(Path(scratch), n) for n in (200, 50_000)]
        for path in files:
            if path.is_file() and path.suffix != ".md" and not path.name.startswith("."):
                yield compare(
                    path.name,
                    partial(ll.read_libsvm, path),
                    peer and partial(peer.load_svmlight_file, str(path)),
                    lambda ours, theirs: "differ" if (ours[0] != theirs[0]).nnz else "equal",
                )


def sparse_file(folder: Path, rows: int) -> Path:
    rng, path = np.random.default_rng(11), folder / f"{rows:,} rows"
    indices, values = rng.integers(1, 50, (rows, 20)).cumsum(axis=1), rng.normal(size=(rows, 20))
    lines = (" ".join(["1", *map("{}:{:.5f}".format, *row)]) for row in zip(indices, values))
    path.write_text("\n".join(lines))
    return path


@job("encoded")
def encoded(folder: Path | None) -> Iterator[Row]:
    """Fill gaps, standardize, make 0/1 columns, and fit a model that costs nothing."""
    for rows in (300, 200_000):
        X, y = mixed_table(rows), np.arange(rows) % 2
        ours = partial(ll.Encoded(ll.Baseline(), numbers="standardize").fit, X, y)
        yield compare(f"{rows:,} rows", ours, optional("sklearn") and partial(their_encoding(X).fit, X, y))


def their_encoding(X: pd.DataFrame) -> Any:
    from sklearn import compose, dummy, impute, pipeline, preprocessing

    numbers = pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler())
    columns = compose.make_column_transformer(
        (numbers, list(X.select_dtypes("number"))),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore"),
    )
    return pipeline.make_pipeline(columns, dummy.DummyClassifier())
