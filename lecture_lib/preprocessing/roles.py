"""The role of each column, judged by its values and never by its name."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from lecture_lib.preprocessing.bag_of_words import UNSPACED, words
from lecture_lib.preprocessing.columns import numeric_head, spellings
from lecture_lib.validation import Indices

FEATURE_ROLES = ("numbers", "categories", "words")
LEFT_OUT = {
    "dropped": "left out, as you asked",
    "empty": "left out: it holds no value",
    "constant": "left out: it is the same in every row",
    "counter": "left out: it only rises, only falls or counts the rows, as an id does",
    "id": "left out: nearly every row has its own value, as in an id",
    "date": "left out: new rows will have new dates; derive a month or an age if it matters",
    "label copy": "left out: it is the label under another name",
}
FEW = 10  # this many distinct values are categories, however short the table
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{4}}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d\d(\d\d)?"
    rf"|([a-z]+, )?(\d\d?[a-z.]*[ -]{MONTH}|{MONTH} \d\d?[a-z]*),?[ -]\d\d(\d\d)?)([T ,]+\d\d?:\d\d.*)?",
    re.I,
)
AMOUNT = re.compile(r"[-+<>$€£]{0,2}\d[\d.,]* ?\D{0,3}")


def column_roles(table: pd.DataFrame) -> dict[Hashable, str]:
    """The role of each column: one of `FEATURE_ROLES`, or a key of `LEFT_OUT`.

    >>> column_roles(pd.DataFrame({"k": 7, "kg": [61, 70, None], "eyes": ["grey", "blue", "grey"]}))
    {'k': 'constant', 'kg': 'numbers', 'eyes': 'categories'}
    """
    varied = varied_numbers(table)
    return {
        name: "numbers" if name in varied else role_of(table[name], *spellings(table[name]))
        for name in table.columns
    }


def varied_numbers(table: pd.DataFrame) -> set[Hashable]:
    """The numeric columns that vary in their first rows. This settles the role of thousands at once."""
    names, head = numeric_head(table)
    return set(names[np.fmin.reduce(head) < np.fmax.reduce(head)].tolist())


def role_of(column: pd.Series, cells: list[str], codes: Indices) -> str:
    """The role of one column, given its `spellings`."""
    if len(cells) == 1:
        return "constant" if cells[0] else "empty"
    filled, stored = sorted(filter(None, cells)), pd.api.types.infer_dtype(column)
    if stored == "categorical" or len(filled) == 1:  # such as 1 for a tick, and nothing for none
        return "categories"
    if stored in ("integer", "floating", "mixed-integer-float", "decimal"):
        return "numbers"
    sample = filled[:: 1 + len(filled) // 200]
    if sum(bool(DATE.fullmatch(cell)) for cell in sample) >= 0.8 * len(sample):
        return "date"
    if len(filled) <= FEW:
        return "categories"
    distinct_share = len(filled) / np.count_nonzero(np.array(list(map(bool, cells)))[codes])
    length = np.mean([len(words(cell)) if " " in cell or UNSPACED.search(cell) else 1 for cell in sample])
    if length >= 2.5 and (len(filled) > 5 * FEW or distinct_share > 0.5):
        return "words"
    return "id" if distinct_share > 0.9 else "categories"


def holds_amounts(column: pd.Series) -> bool:
    """Whether a column of text is mostly quantities, such as `$12` or `<5`. Digits alone may be codes."""
    cells = [cell for cell in set(np.asarray(column.array[:1000]).tolist()) if isinstance(cell, str)]
    amounts = list(filter(AMOUNT.fullmatch, cells))
    return len(amounts) > max(FEW, 0.8 * len(cells)) and not all(map(str.isdigit, cells))
