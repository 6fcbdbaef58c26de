"""From a table to features and labels: the decisions that come before any split, each one written down.

Nothing here is learned from the features, as a median or a scale would be. That is `Encoded`'s job.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from lecture_lib.markup import Table, Tabular
from lecture_lib.preprocessing.columns import FEW, LEFT_OUT, as_table, kinds_of
from lecture_lib.preprocessing.encoders import counted
from lecture_lib.validation import MAX_NUMBERED_CLASSES, Data, encode_classes, quoted

MIN_CLASS_ROWS = 4  # three to cross-validate on, and one to hold out
NO_LABEL = re.compile(r"#?n/?a|nan|null", re.I)

Notes = list[tuple[str, str]]


@dataclass(frozen=True, repr=False, eq=False)
class Prepared(Tabular):
    """Features and labels, which keep the table's index, and `notes` on what was found and done."""

    X: pd.DataFrame
    y: pd.Series
    notes: Notes

    def __iter__(self) -> Iterator[Data]:
        return iter((self.X, self.y))

    def table(self) -> Table:
        """What was found, and what was done about it."""
        size = f"{counted(len(self.y), 'row')}, {counted(self.X.shape[1], 'feature')}"
        caption = f"Ready: {size} and {self.y.nunique()} classes of {self.y.name!r}."
        return Table(["found", "what was done"], self.notes or [("nothing amiss", "nothing")], caption)


def prepare(table: Data, target: object, drop: Sequence[object] = (), merge_case: bool = True) -> Prepared:
    """Split a table into features and the class column `target`, leaving out what cannot be used.

    `drop` names more columns to leave out. `merge_case=False` keeps "Yes" and "yes" apart.

    >>> import lecture_lib as ll
    >>> X, y = ll.prepare(ll.read_table(ll.datasets.play_tennis().path), "play")
    >>> list(X)
    ['outlook', 'temperature', 'humidity', 'wind']
    """
    table, notes = as_table(table), Notes()
    target = _column_named(table, target)
    dropped = [_column_named(table, name) for name in ([drop] if isinstance(drop, str) else drop)]
    if target in dropped:
        raise ValueError(f"{target!r} is the target, so it cannot be in drop too.")
    kinds = kinds_of(table.drop(columns=[target, *dropped]))
    if merge_case:
        names = [target, *(name for name, kind in kinds.items() if kind == "categories")]
        table = table.copy()
        for name in names:
            table[name] = _merge_case(table[name], notes)

    table = _without_copies(table, notes)
    if len(kinds) > 1:
        kinds |= {name: "id" for name in list(kinds)[:1] + list(kinds)[-1:] if _counts_rows(table[name])}
        kinds |= {name: "id" for name in list(kinds)[:1] if _is_saved_index(table, name)}
    table = _with_usable_labels(table, target, notes)
    y = table[target]
    y = y.astype(int) if y.dtype.kind == "f" else y.infer_objects()

    reasons = dict.fromkeys(dropped, "left out, as you asked")
    reasons |= {name: LEFT_OUT[kind] for name, kind in kinds.items() if kind in LEFT_OUT}
    usable = [name for name in kinds if name not in reasons]
    if len(usable) > 1:
        leaks = _repeating(table[usable], y)
        reasons |= dict.fromkeys(leaks, "left out: it is the label under another name")
    for reason in dict.fromkeys(reasons.values()):
        names = [name for name in reasons if reasons[name] == reason]
        notes.append((f"column{'s' * (len(names) > 1)} {quoted(names, 5)}", reason))
    X = table.drop(columns=[target, *reasons])
    if X.shape[1] == 0:
        found = "".join(f" {what}: {done}." for what, done in notes)
        raise ValueError(f"No column is left to predict {target!r} from.{found}")
    _check_finite(X.select_dtypes("floating"))
    return Prepared(X, y, notes)


def _check_finite(numbers: pd.DataFrame) -> None:
    """Name an infinite value now, while its row still has the number that the reader sees."""
    for row, column in np.argwhere(np.isinf(numbers.to_numpy(dtype=float, na_value=np.nan))):
        raise ValueError(
            f"Column {numbers.columns[column]!r} is infinite in row {numbers.index[row]}. "
            "Put a number there, or leave the cell empty."
        )


def _column_named(table: pd.DataFrame, name: object) -> Any:
    """The column of that name, whatever its letter case and spacing."""
    if name in list(table.columns):
        return name

    def plain(name: object) -> str:
        return re.sub(r"[\s_]+", "", str(name)).casefold()

    matches = [column for column in table.columns if plain(column) == plain(name)]
    if len(matches) == 1:
        return matches[0]
    columns = {plain(column): column for column in table.columns}
    near = matches or [columns[key] for key in get_close_matches(plain(name), columns, n=1)]
    guess = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
    raise ValueError(f"There is no column {name!r}.{guess} The columns are {quoted(table.columns, 20)}.")


def _merge_case(column: pd.Series, notes: Notes) -> pd.Series:
    """Give values that differ only in letter case, outer spaces or a full stop their commonest spelling."""
    groups: dict[str, list[str]] = {}
    for value, count in column.value_counts().items():
        if isinstance(value, str) and count:
            groups.setdefault(normalize("NFKC", value).strip().removesuffix(".").casefold(), []).append(value)
    merged = {value: group[0] for group in groups.values() for value in group[1:]}
    # If case is all that tells the values apart, as in the genotypes AA, Aa and aa, it is meant.
    if not merged or len(groups) == 1:
        return column
    found = "; ".join([quoted(group) for group in groups.values() if len(group) > 1][:4])
    notes.append(
        (f"{column.name!r} has values that differ only in case or form: {found}", "merged into the first")
    )
    return column.astype(object).replace(merged)


def _without_copies(table: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    copies = table.duplicated()
    if not copies.any():
        return table
    found, rest = f"{counted(copies.sum(), 'row')} equal to an earlier one", table[~copies]
    # Rows of a few categories coincide by chance. Rows with an id or a fine measurement do not.
    if not (rest.nunique() > max(FEW, len(rest) / 4)).any() or copies.sum() < 3 * _by_chance(
        rest, len(table)
    ):
        notes.append((found, "kept: with so few distinct values, rows coincide by chance"))
        return table
    notes.append((found, "left out, or a model could be tested on a row that it has learned"))
    return rest


def _by_chance(table: pd.DataFrame, rows: int) -> float:
    """How many equal pairs to expect among so many rows, if each cell were drawn from its column."""
    expected = rows * (rows - 1) / 2
    for name in table.columns:
        counts = table[name].value_counts(dropna=False).to_numpy(dtype=float)
        expected *= float(counts @ (counts - 1)) / (len(table) * (len(table) - 1))
        if expected < 0.01:
            break
    return expected


def _counts_rows(column: pd.Series) -> bool:
    """Whether a column numbers the rows: from 0 or 1 in any order, or from anywhere in a long table."""
    if column.dtype.kind not in "iu" or column.hasnans or not column.is_unique:
        return False
    low, high, rows = int(column.min()), int(column.max()), len(column)
    return high - low + 1 == rows and (low in (0, 1) or rows > 100)


def _is_saved_index(table: pd.DataFrame, name: Any) -> bool:
    """Whether a column is the nameless one in which pandas and R save row numbers, of a subset too."""
    nameless = name == "column_1" and "column_2" not in table
    return nameless and table[name].dtype.kind in "iu" and table[name].is_unique


def _with_usable_labels(table: pd.DataFrame, target: object, notes: Notes) -> pd.DataFrame:
    unlabelled = table[target].isna() | table[target].isin(["", "?"])
    if unlabelled.all():
        raise ValueError(f"Column {target!r} is empty. Name the column that holds the classes.")
    if unlabelled.any():
        notes.append((f"{counted(unlabelled.sum(), 'row')} with no label", "left out"))
    table = table[~unlabelled]
    try:
        classes, codes = encode_classes(table[target])
    except ValueError as error:
        raise ValueError(f"Column {target!r} cannot be the class. {error}") from None
    if classes.dtype.kind in "fiu" and len(classes) > MAX_NUMBERED_CLASSES:
        raise ValueError(
            f"Column {target!r} holds {len(classes)} different numbers, so it looks like a quantity. "
            "To predict a number, use SVR. If they are codes for classes, convert them with .astype(str)."
        )
    if spelt := [label for label in classes.tolist() if isinstance(label, str) and NO_LABEL.fullmatch(label)]:
        notes.append(
            (f"the label {quoted(spelt)}", "taken for a class; if it means missing, empty those cells")
        )
    rare = np.bincount(codes) < MIN_CLASS_ROWS
    if rare.any():
        found = f"{quoted(classes[rare], 5)}: under {MIN_CLASS_ROWS} rows a class"
        if (~rare).sum() < 2:
            raise ValueError(f"Column {target!r} has {found}, which leaves no two classes. Add more rows.")
        notes.append(
            (found, f"{counted(rare[codes].sum(), 'row')} left out: too few to learn from and test on")
        )
    return table[~rare[codes]]


def _repeating(X: pd.DataFrame, y: pd.Series) -> list[Any]:
    """The columns whose values pair off one to one with the classes, in a table too long for chance."""
    if len(y) < 50:
        return []
    labels, classes = pd.factorize(y)
    # A few rows rule out most columns, which matters when there are thousands.
    suspects = X.columns[X.iloc[:50].nunique() <= len(classes)]
    return [name for name in suspects if np.array_equal(pd.factorize(X[name])[0], labels)]
