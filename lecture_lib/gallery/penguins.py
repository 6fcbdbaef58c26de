"""The measurements of penguins that several lessons draw."""

from collections.abc import Sequence

import lecture_lib as ll
from lecture_lib.validation import Data

BILL = ("bill_length_mm", "bill_depth_mm")


def measured(columns: Sequence[str] = BILL, without: str = "") -> tuple[Data, Data]:
    """These columns and the species of each bird that has them all. One species can be left out."""
    birds, species = ll.datasets.penguins()
    X = birds.loc[species != without, list(columns)].dropna()
    return X, species[X.index]
