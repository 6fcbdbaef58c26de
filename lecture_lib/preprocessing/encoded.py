"""A table with text and missing values, as the numbers that a model needs."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np
import pandas as pd

from lecture_lib.estimator import Model, clone, settings_named
from lecture_lib.markup import Table
from lecture_lib.preprocessing.columns import as_table, find_column
from lecture_lib.preprocessing.encoders import Categories, Numbers, Unseen, Words
from lecture_lib.preprocessing.leaks import counters
from lecture_lib.preprocessing.roles import FEATURE_ROLES, LEFT_OUT, column_roles, holds_amounts
from lecture_lib.preprocessing.wrapper import Wrapper
from lecture_lib.validation import (
    Data,
    Vector,
    check_dense_size,
    column_names,
    dense,
    n_columns,
    quoted,
    warn,
)

NUMBER_STYLES = ("keep", "standardize", "bins")
MAX_DENSE_ONE_HOT = 300  # more 0/1 columns than this are stored sparse, if the model accepts that
ONE_HOT_VARIANCE_FLOOR = 0.1
MIN_ROWS_WITH_IDS = 50


class Encoded(Wrapper):
    """A model that sees a table as numbers, by rules learned in `fit`. `report()` lists them.

    Missing numbers take the median, categories are one-hot encoded, and free text becomes a bag of words.
    Each column has the role that `prepare` gave it. In any other table the roles are found in the same way.
    New rows may have their columns in any order and letter case, and may have more columns.

    Args:
        model: The model that is given the numbers.
        numbers: "keep"; "standardize", for an SVM (0/1 columns stay 0/1); or "bins", for Naive Bayes
            (five bins of equal count, each a 0/1 column).
        unknown: "warn" or "ignore": what to do about a category that `fit` never saw.

    >>> import lecture_lib as ll
    >>> model = ll.Encoded(ll.SVC()).fit([[1, "red"], [3, "blue"], [None, "red"]], ["a", "b", "a"])
    >>> model.transform([[None, "red"], [5, "Blue"]])
    array([[2., 0., 1.],
           [5., 1., 0.]])
    """

    accepts_sparse = False

    def __init__(self, model: Model, numbers: str = "keep", unknown: str = "warn") -> None:
        self.model = model
        self.numbers = numbers
        self.unknown = unknown

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        if self.numbers not in NUMBER_STYLES:
            raise ValueError(f"numbers must be one of {quoted(NUMBER_STYLES)}, but got {self.numbers!r}.")
        if self.unknown not in ("warn", "ignore"):
            raise ValueError(f"unknown must be 'warn' or 'ignore', but got {self.unknown!r}.")
        table = as_table(X)
        seen = table if weights.all() else table[weights > 0]
        self.roles_ = _roles(seen, is_named=self.columns_ is not None)
        numeric = [name for name, role in self.roles_.items() if role == "numbers"]
        self.encoders_: list[Numbers | Categories | Words] = []
        if numeric:
            self.encoders_.append(Numbers(seen[numeric], self.numbers))
        for name, role in self.roles_.items():
            if role in ("categories", "words"):
                self.encoders_.append((Categories if role == "categories" else Words)(seen[name]))
        if not self.encoders_:
            reasons = quoted(f"{name}: {role}" for name, role in self.roles_.items())
            raise ValueError(
                f"No column of X is left to learn from ({reasons}). Add one that describes a row."
            )
        return self._encode(table)[0]

    def _unfitted_model(self) -> Model:
        """A class that lacks a category has variance 0 in its column, so a Gaussian model needs a floor."""
        model = clone(self.model)
        if any(not isinstance(encoder, Numbers) for encoder in self.encoders_) or self.numbers == "bins":
            unset = [name for name, value in settings_named(model, "variance_floor").items() if value is None]
            model.set_params(**dict.fromkeys(unset, ONE_HOT_VARIANCE_FLOOR))
        return model

    def transform(self, X: Data) -> Data:
        """The rows of X as the inner model sees them, (rows, len(names_))."""
        rows, unseen = self._encode(self._training_columns(X))
        if unseen and self.unknown == "warn":
            found = "; ".join(f"{name!r} has {quoted(values, 3)}" for name, values in unseen.items())
            warn(f"Some categories were never seen in training, and so count for none: {found}.")
        return rows

    def unseen(self, X: Data) -> Unseen:
        """The categories in X that `fit` never saw, by column. A missing value is ""."""
        return self._encode(self._training_columns(X))[1]

    def _training_columns(self, X: Data) -> pd.DataFrame:
        """X, with the columns that the model uses under their names in `fit`. An array's go by position."""
        self._check_fitted()
        if self.columns_ is None or column_names(X) is None:
            self._check_columns(X, n_columns(X))
            return as_table(X).set_axis(list(self.roles_), axis=1)
        table = as_table(pd.DataFrame(X) if isinstance(X, list) else X)
        used = [name for name, role in self.roles_.items() if role in FEATURE_ROLES]
        try:
            found = [find_column(table, name) for name in used]
        except ValueError as error:
            raise ValueError(f"The new rows lack a column that the model was trained on. {error}") from None
        if len(set(found)) < len(used):
            check = quoted(name for name in used if name not in table.columns)
            raise ValueError(f"The new rows lack a column that the model was trained on: {check}.")
        return table if found == used else table[found].set_axis(used, axis=1)

    def _encode(self, table: pd.DataFrame) -> tuple[Data, Unseen]:
        """The table as numbers, and its new categories."""
        one_hot = sum(len(encoder.names) for encoder in self.encoders_ if isinstance(encoder, Categories))
        is_wide = "words" in self.roles_.values() or one_hot > MAX_DENSE_ONE_HOT
        sparse = is_wide and getattr(self.model, "accepts_sparse", False)
        if not sparse:
            check_dense_size(len(table), len(self._output_names()), "The encoded table")
        blocks, unseen = [], {}
        for encoder in self.encoders_:
            block, new_categories = encoder.encode(table)
            blocks.append(block)
            unseen.update(new_categories)
        if sparse:
            from scipy.sparse import csr_array, hstack

            return hstack([csr_array(block) for block in blocks], format="csr", dtype=float), unseen
        return np.hstack([dense(block) for block in blocks], dtype=float), unseen

    def _output_names(self) -> list[Hashable]:
        return [name for encoder in self.encoders_ for name in encoder.names]

    @property
    def names_(self) -> list[Hashable]:
        """The names of the columns that `transform` returns."""
        self._check_fitted()
        return self._output_names()

    def report(self) -> Table:
        """What is done with each column. Columns that are treated alike share a line."""
        self._check_fitted()
        notes = {name: note for encoder in self.encoders_ for name, note in encoder.notes().items()}
        alike: dict[tuple[str, str], list[Hashable]] = {}
        for name, role in self.roles_.items():
            alike.setdefault((role, LEFT_OUT.get(role) or notes[name]), []).append(name)
        return Table(["column", "role", "what is done"], [[quoted(n, 5), *how] for how, n in alike.items()])


def _roles(table: pd.DataFrame, is_named: bool) -> dict[Hashable, str]:
    """The roles that `prepare` stored with the table, or else those that its values suggest."""
    roles, stored = column_roles(table), table.attrs.get("roles")
    if stored is not None:
        # A column that the user has since turned into numbers is numbers.
        return roles | {n: stored[n] for n in stored if roles.get(n) not in (None, "empty", "numbers")}
    for name, role in roles.items():
        if role in ("categories", "id") and table[name].dtype != "category" and holds_amounts(table[name]):
            raise ValueError(
                f"Column {name!r} holds numbers stored as text, such as {table[name].dropna().iloc[0]!r}. "
                "Convert them, or use read_table, which does. If they are codes, use .astype('category')."
            )
    # Arrays, short tables and single columns are made by hand, where 1, 2, 3, … is a feature.
    if is_named and len(table) >= MIN_ROWS_WITH_IDS and len(found := counters(table)) < len(roles):
        roles |= dict.fromkeys(found, "counter")
    return roles
