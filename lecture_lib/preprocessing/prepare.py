"""From a table to features and labels: the decisions that come before any split, each one reported."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecture_lib.markup import Table, Tabular
from lecture_lib.preprocessing.columns import as_table, factorized, find_column, folded, spellings
from lecture_lib.preprocessing.encoders import as_numbers, counted
from lecture_lib.preprocessing.leaks import counters, first_equal_row, single_column_scores
from lecture_lib.preprocessing.roles import FEATURE_ROLES, LEFT_OUT, holds_amounts, role_of, varied_numbers
from lecture_lib.validation import MAX_NUMBERED_CLASSES, Data, Indices, encode_classes, quoted

MIN_CLASS_ROWS = 4  # three to cross-validate on, and one to hold out
MIN_LEAK_ROWS = 50  # in a shorter table, a column can match the label by chance
SUSPICIOUS_SCORE = 0.9

Notes = list[tuple[str, str]]  # what was found, and what was done about it


@dataclass(frozen=True, repr=False, eq=False)
class Prepared(Tabular):
    """Unpacks as `X, y`. `roles` has each column's role. Rows with equal features have equal `groups`."""

    X: pd.DataFrame
    y: pd.Series
    notes: Notes
    roles: dict[Hashable, str]
    groups: pd.Series

    def __iter__(self) -> Iterator[Any]:
        return iter((self.X, self.y))

    def table(self) -> Table:
        """The role of each column, and what else was found."""
        size = f"{counted(len(self.y), 'row')}, {counted(self.X.shape[1], 'feature')}"
        caption = f"Ready: {size} and {self.y.nunique()} classes of {self.y.name!r}."
        return Table(["found", "what was done"], _role_notes(self.roles) + self.notes, caption)


class Choices(NamedTuple):
    """The arguments of `prepare`, with each column under the table's own name for it."""

    target: Hashable
    drop: list[Hashable]
    keep: list[Hashable]
    roles: dict[Hashable, str]
    merge_case: bool

    def may_merge(self, name: Hashable) -> bool:
        return self.merge_case and name not in self.keep

    def insists_on(self, name: Hashable) -> bool:
        return name in self.keep or name in self.roles


def prepare(
    table: Data,
    target: Hashable,
    drop: Sequence[Hashable] = (),
    merge_case: bool = True,
    keep: Sequence[Hashable] = (),
    roles: Mapping[Hashable, str] | None = None,
) -> Prepared:
    """Split a table into features and labels, which keep its index. `Encoded` obeys the roles found here.

    Args:
        table: One row for each example, in the order of the file, (rows, columns).
        target: The column that holds the classes.
        drop: More columns to leave out.
        merge_case: Whether "Yes" and "yes" are one category.
        keep: Columns to use as they are written: they are not left out, and no spellings are merged.
        roles: "numbers", "categories" or "words" for any column, in place of the role that is found.

    >>> import lecture_lib as ll
    >>> list(ll.prepare(ll.read_table(ll.datasets.play_tennis().path), "play").X)
    ['outlook', 'temperature', 'humidity', 'wind']
    """
    whole, notes = as_table(table), Notes()
    choices = _checked_choices(whole, target, drop, keep, roles or {}, merge_case)

    y = whole[choices.target]
    if choices.may_merge(choices.target):
        y = _merged(y, *spellings(y), notes)
    rows, codes = _labelled_rows(y, notes)
    X, y = whole.drop(columns=choices.target).take(rows), y.take(rows).infer_objects()
    y = y.astype(int) if y.dtype.kind == "f" else y

    _convert_to_chosen_roles(X, choices)
    known = dict.fromkeys(varied_numbers(X), "numbers") | dict.fromkeys(counters(whole), "counter")
    known |= choices.roles | dict.fromkeys(choices.drop, "dropped")
    names: list[Hashable] = list(X)
    found = {name: _settle_column(X, name, known.get(name), choices, notes) for name in names}

    X = X[[name for name, role in found.items() if role in FEATURE_ROLES]]
    if copies := _label_copies(X, codes, choices, notes):
        X, found = X.drop(columns=copies), found | dict.fromkeys(copies, "label copy")
    if X.columns.empty:
        reasons = "".join(f" {what}: {done}." for what, done in _role_notes(found))
        raise ValueError(
            f"No column is left to predict {choices.target!r} from.{reasons} To use one, name it in keep."
        )
    as_numbers(X.select_dtypes(np.floating))  # names an infinite value while its row has the reader's number
    groups = pd.Series(_groups(X, codes, notes), X.index)
    X.attrs["roles"] = {name: found[name] for name in X.columns if found[name] != "numbers"}
    return Prepared(X, y, notes, found, groups)


def _checked_choices(
    table: pd.DataFrame,
    target: Hashable,
    drop: Sequence[Hashable],
    keep: Sequence[Hashable],
    roles: Mapping[Hashable, str],
    merge_case: bool,
) -> Choices:
    target, drop, keep = find_column(table, target), _find_columns(table, drop), _find_columns(table, keep)
    chosen = {find_column(table, name): role for name, role in roles.items()}
    if clash := [name for name in drop if name in (target, *keep, *chosen)]:
        raise ValueError(f"{quoted(clash)} cannot be in drop, and also be the target or in keep or roles.")
    if target in chosen or not set(chosen.values()) <= set(FEATURE_ROLES):
        raise ValueError(f"roles must give features one of {quoted(FEATURE_ROLES)}, but got {roles!r}.")
    return Choices(target, drop, keep, chosen, merge_case)


def _find_columns(table: pd.DataFrame, names: Sequence[Hashable]) -> list[Hashable]:
    return [find_column(table, name) for name in ([names] if isinstance(names, str) else names)]


def _convert_to_chosen_roles(X: pd.DataFrame, choices: Choices) -> None:
    """Make numbers of text, or categories of numbers, where the user asked for that."""
    for name, role in choices.roles.items():
        if role == "numbers":
            X[name] = as_numbers(X[[name]])[:, 0]
        elif X[name].dtype.kind in "fiu":
            X[name] = X[name].astype("category")


def _settle_column(X: pd.DataFrame, name: Hashable, role: str | None, choices: Choices, notes: Notes) -> str:
    """A column's role, which is found if it is None. The spellings of categories are merged in X."""
    if role is None or role == "categories":
        column = X[name]
        cells, codes = spellings(column)
        role = role or role_of(column, cells, codes)
        may_merge = role == "categories" and choices.may_merge(name)
        if may_merge and (merged := _merged(column, cells, codes, notes)) is not column:
            X[name] = merged
    if name in choices.keep and role in LEFT_OUT:
        role = "numbers" if X[name].dtype.kind in "fiu" else "categories"
    if role in ("categories", "id") and not choices.insists_on(name) and holds_amounts(X[name]):
        notes.append((f"{name!r} looks like numbers, but is text", "to use the numbers, correct its cells"))
    elif role == "words" and name not in choices.roles:
        notes.append((f"{name!r} is free text", "each word is a feature; drop it if it holds names"))
    return role


def _role_notes(roles: Mapping[Hashable, str]) -> Notes:
    names = {role: [name for name in roles if roles[name] == role] for role in (*FEATURE_ROLES, *LEFT_OUT)}
    return [(quoted(some, 50), LEFT_OUT.get(role, f"used as {role}")) for role, some in names.items() if some]


def _merged(column: pd.Series, cells: list[str], codes: Indices, notes: Notes) -> pd.Series:
    """Give values that differ only in letter case, outer spaces or a full stop their commonest spelling."""
    groups: dict[str, list[str]] = {}
    for at in np.argsort(-np.bincount(codes), kind="stable"):
        if cells[at]:
            groups.setdefault(folded(cells[at]), []).append(cells[at])
    merged = {value: group[0] for group in groups.values() for value in group[1:]}
    # If case is all that tells the values apart, as in the genotypes AA, Aa and aa, it is meant.
    if not merged or len(groups) == 1:
        return column
    found = "; ".join([quoted(group) for group in groups.values() if len(group) > 1][:4])
    notes.append((f"{column.name!r} has the spellings {found}", "merged into the first"))
    texts = np.array([merged.get(cell, cell) or None for cell in cells], dtype=object)
    return pd.Series(texts[codes], column.index, name=column.name)


def _labelled_rows(y: pd.Series, notes: Notes) -> tuple[Indices, Indices]:
    """The rows that have a label, in a class that is large enough to test; and the number of that class."""
    codes, values = factorized(y)
    is_label = [value not in ("", "?") for value in values] + [False]  # a missing label has the code −1
    rows = np.flatnonzero(np.take(is_label, codes))
    if not len(rows):
        raise ValueError(f"Column {y.name!r} is empty. Name the column that holds the classes.")
    if len(rows) < len(y):
        notes.append((f"{counted(len(y) - len(rows), 'row')} with no label", "left out"))
    try:
        classes, codes = encode_classes(y.take(rows))
    except ValueError as error:
        raise ValueError(f"Column {y.name!r} cannot be the class. {error}") from None
    if classes.dtype.kind in "fiu" and len(classes) > MAX_NUMBERED_CLASSES:
        raise ValueError(
            f"Column {y.name!r} holds {len(classes)} different numbers, so it looks like a quantity. "
            "To predict a number, use SVR. If they are codes for classes, convert them with .astype(str)."
        )
    if unclear := [c for c in classes.tolist() if str(c).lower() in ("na", "n/a", "#n/a", "nan", "null")]:
        advice = "taken for a class; if it means missing, empty those cells"
        notes.append((f"the label {quoted(unclear)}", advice))
    if (rare := np.bincount(codes) < MIN_CLASS_ROWS).any():
        found = f"{quoted(classes[rare], 5)}: under {MIN_CLASS_ROWS} rows a class"
        if (~rare).sum() < 2:
            raise ValueError(f"Column {y.name!r} has {found}, which leaves no two classes. Add more rows.")
        notes.append((found, f"{counted(rare[codes].sum(), 'row')} left out: too few to train and test on"))
        rows, codes = rows[~rare[codes]], codes[~rare[codes]]
    return rows, codes


def _label_copies(X: pd.DataFrame, y: Indices, choices: Choices, notes: Notes) -> list[Hashable]:
    """The columns that are the label under another name. Others that predict it too well get a note."""
    if len(y) < MIN_LEAK_ROWS:
        return []
    copies, scores = [], single_column_scores(X, pd.Series(y))
    for name, score in scores.items():
        if score < SUSPICIOUS_SCORE:
            break
        is_copy = (factorized(X[name])[0] == pd.factorize(y)[0]).all()
        if is_copy and len(scores) > 1 and not choices.insists_on(name):
            copies.append(name)
        elif score >= scores.iloc[:5].min():
            advice = "kept, but it may be a leak: drop it if it is known only after the outcome"
            notes.append((f"{name!r} alone predicts the label (balanced accuracy {score:.2f})", advice))
    return copies


def _groups(X: pd.DataFrame, y: Indices, notes: Notes) -> Indices:
    """A number for each row, which rows with equal features share."""
    groups = first_equal_row(X)
    if repeats := np.count_nonzero(groups != np.arange(len(X))):
        equal = f"{counted(int(repeats), 'row')} equal to an earlier one in every feature"
        same = len(y) - len(pd.unique(groups * (y.max() + 1) + y))
        notes.append((f"{equal} ({same:,} in the label too)", "kept; repeated rows should share a fold"))
    return groups
