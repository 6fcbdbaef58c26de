"""The data that ships with the workbook. `files/CREDITS.md` gives each file's source and licence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from lecture_lib.validation import Indices, Labels, Matrix

if TYPE_CHECKING:
    import pandas as pd

FILES = Path(__file__).with_name("files")

Features = TypeVar("Features", bound="np.ndarray | pd.DataFrame | pd.Series")
Targets = TypeVar("Targets", bound="np.ndarray | pd.Series")


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Generic[Features, Targets]):
    """Features and labels, with whom to credit and the file that they came from.

    X has shape (rows, features), or (rows,) if it holds texts. `y` and any `groups` have shape (rows,).

    >>> X, y = ten_points()
    >>> ten_points()
    10 rows, 2 features. R. Rakotomalala's SVM slides; an invented example.
    """

    X: Features
    y: Targets
    credit: str
    path: Path
    groups: Indices | None = None

    def __iter__(self) -> Iterator[Any]:
        return iter((self.X, self.y))

    def __repr__(self) -> str:
        features = f"{self.X.shape[1]:,} features" if self.X.ndim == 2 else "one text each"
        return f"{len(self.y):,} rows, {features}. {self.credit}"


def _table(name: str, target: str, credit: str, index: str | None = None) -> Dataset[pd.DataFrame, pd.Series]:
    import pandas as pd

    table = pd.read_csv(FILES / name, keep_default_na=False, na_values=[""], index_col=index)
    return Dataset(table.drop(columns=target), table[target], credit, FILES / name)


def ten_points() -> Dataset[Matrix, Labels]:
    """Ten points in the plane that a line separates, as arrays, with labels −1 and +1.

    >>> ten_points().y
    array([-1, -1, -1, -1, -1,  1,  1,  1,  1,  1])
    """
    path = FILES / "toy_margin.csv"
    rows = np.loadtxt(path, delimiter=",", skiprows=1, dtype=int)
    credit = "R. Rakotomalala's SVM slides; an invented example."
    return Dataset(rows[:, 1:3].astype(float), rows[:, 3].copy(), credit, path)


def mnist(digits: Iterable[int] | None = None) -> Dataset[NDArray[np.uint8], Labels]:
    """Handwritten digits, 500 of each, sorted by label: rows of 28 × 28 grey levels from 0 to 255.

    Args:
        digits: The digits to keep, or None for all ten.

    >>> mnist(digits=(5, 6)).X.shape
    (1000, 784)
    """
    wanted = list(digits) if isinstance(digits, Iterable) else range(10) if digits is None else []
    if not wanted or any(digit not in range(10) for digit in wanted):
        raise ValueError(f"digits must list whole numbers from 0 to 9, such as (5, 6), but got {digits!r}.")
    path = FILES / "mnist_5k.npz"
    with np.load(path) as arrays:
        images, labels = arrays["images"], arrays["labels"].astype(int)
    keep = np.isin(labels, wanted)
    credit = "MNIST: LeCun, Cortes and Burges; CC BY-SA 3.0."
    return Dataset(images[keep].reshape(-1, 784), labels[keep], credit, path)


def play_tennis() -> Dataset[pd.DataFrame, pd.Series]:
    """The weather on 14 days, numbered from 1, and whether tennis was played: "Yes" or "No".

    >>> list(play_tennis().X)
    ['outlook', 'temperature', 'humidity', 'wind']
    """
    credit = "Quinlan (1986), with the names of Mitchell (1997); an invented example."
    return _table("play_tennis.csv", "play", credit, index="day")


def spam_subjects() -> Dataset[pd.Series, pd.Series]:
    """Subject lines of e-mails, as a Series of strings, labelled "ham" or "spam".

    >>> spam_subjects().X[0]
    'Re: New Sequences Window'
    """
    data = _table("spam_subjects.csv", "label", "The SpamAssassin public mail corpus; PDDL 1.0 and CC0.")
    return Dataset(data.X["subject"], data.y, data.credit, data.path)


def wdbc() -> Dataset[pd.DataFrame, pd.Series]:
    """Measurements of cell nuclei in breast tumours, labelled "benign" or "malignant".

    >>> wdbc().X.shape
    (569, 30)
    """
    return _table("wdbc.csv", "diagnosis", "Wolberg, Mangasarian, Street and Street (1993); CC BY 4.0.")


def penguins() -> Dataset[pd.DataFrame, pd.Series]:
    """Penguins of three species, with two text columns and some gaps.

    >>> int(penguins().X.isna().sum().sum())
    19
    """
    return _table("penguins.csv", "species", "Palmer penguins: Horst, Hill and Gorman (2020); CC0.")


def ionosphere() -> Dataset[pd.DataFrame, pd.Series]:
    """Radar returns, labelled "good" or "bad". Column `a02` is constant.

    >>> ionosphere().X.shape
    (351, 34)
    """
    return _table("ionosphere.csv", "class", "Sigillito, Wing, Hutton and Baker (1989); CC BY 4.0.")


def house_votes() -> Dataset[pd.DataFrame, pd.Series]:
    """Sixteen votes of 1984, "y", "n" or a gap for neither, and each member's party.

    >>> sorted(set(house_votes().y))
    ['democrat', 'republican']
    """
    credit = "Congressional Quarterly Almanac; J. Schlimmer (1987); CC BY 4.0."
    return _table("house_votes_1984.csv", "party", credit)


def concrete() -> Dataset[pd.DataFrame, pd.Series]:
    """Concrete's strength in MPa. A mix recurs at several ages, so split by `groups`, which numbers them.

    >>> concrete().groups.shape
    (1030,)
    """
    data = _table("concrete.csv", "compressive_strength", "Yeh (1998); CC BY 4.0.")
    _, mixes = np.unique(data.X.drop(columns="age").to_numpy(), axis=0, return_inverse=True)
    return replace(data, groups=mixes)


def golub() -> Dataset[pd.DataFrame, pd.Series]:
    """Gene expression in leukemia patients, labelled "ALL" or "AML".

    >>> golub().X.shape
    (38, 3051)
    """
    return _table("golub.csv.gz", "diagnosis", "Golub et al. (1999), from the R package multtest; LGPL.")
