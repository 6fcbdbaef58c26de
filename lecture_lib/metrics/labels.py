"""A column of labels as every measure reads it, and which class is the positive one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lecture_lib.validation import (
    MAX_CLASSES,
    Data,
    Indices,
    Label,
    Mask,
    as_labels,
    distinct,
    is_continuous,
    quoted,
    warn,
)


class LabelColumn(NamedTuple):
    """Row i has the label `classes[codes[i]]`. Messages call the column by its `name`."""

    name: str
    classes: list[Label]
    codes: Indices

    def equals(self, label: Label) -> Mask:
        """True for each row of that class, (rows,)."""
        return self.codes == (self.classes.index(label) if label in self.classes else -1)

    def places_in(self, labels: list[Label]) -> Indices:
        """Where each of the classes stands in `labels`, (classes,)."""
        place = {label: at for at, label in enumerate(labels)}
        if absent := [label for label in self.classes if label not in place]:
            raise ValueError(
                f"{self.name} holds {quoted(absent)}, missing from labels ({quoted(labels)}). "
                "List every class: no row is ever dropped."
            )
        return np.array([place[label] for label in self.classes], dtype=np.intp)


def read_labels(y: Data, name: str = "y") -> LabelColumn:
    """The sorted classes in y, and each row's position among them.

    >>> read_labels(["spam", "ham", "spam"])
    LabelColumn(name='y', classes=['ham', 'spam'], codes=array([1, 0, 1]))
    """
    values, codes = distinct(y, name)
    if len(values) > MAX_CLASSES or is_continuous(values):
        limit = "" if is_continuous(values) else f" The limit is {MAX_CLASSES:,} classes."
        raise ValueError(
            f"{name} holds {quoted(values, 3)}, which look like scores or ids, not classes. Pass labels "
            "here: the truth comes first, and scores become labels by a threshold, as in score >= 0.5."
            + limit
        )
    return LabelColumn(name, values.tolist(), codes)


def listed_classes(labels: Data) -> list[Label]:
    """The user's `labels` argument, which names each class once."""
    classes = as_labels(labels, "labels").tolist()
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"labels has {len(classes):,} entries; the limit is {MAX_CLASSES:,}. List each class once."
        )
    if len(set(classes)) < len(classes):
        raise ValueError(f"labels names a class twice: {quoted(classes)}. List each class once.")
    return classes


def pooled_classes(true: list[Label], predicted: list[Label]) -> list[Label]:
    """Every class in the truth or the predictions, sorted."""
    try:
        return sorted({*true, *predicted})  # type: ignore[type-var]
    except TypeError:
        raise ValueError(
            f"y_true holds {quoted(true)} but y_pred holds {quoted(predicted)}: labels of different types "
            "never match. Convert both to one type."
        ) from None


def positive_class(classes: Iterable[Label], positive: Label | None = None) -> Label:
    """The positive one of two distinct classes. It must be named unless they are 0/1, ±1 or booleans.

    >>> positive_class([-1, 1]), positive_class(["ham", "spam"], positive="spam")
    (1, 'spam')
    """
    seen = list(classes)
    if len(seen) > 2:
        raise ValueError(
            f"This measure is for two classes, but the labels take {len(seen)} values: {quoted(seen)}. "
            "Use confusion_table, or set one class against the rest by passing y == label."
        )
    is_conventional = set(seen) <= {0, 1} or set(seen) <= {-1, 1}
    if positive is None:
        if not is_conventional:
            raise ValueError(
                f"The positive class is not named, and the labels {quoted(seen)} do not imply one. "
                f"Say which it is, as in positive={quoted(seen[-1:])}."
            )
        positive = 1
    if np.asarray(positive).ndim:
        raise ValueError(f"positive must be one label out of {quoted(seen)}, but got {positive!r}.")
    if positive in seen:
        return seen[seen.index(positive)]
    # A small sample may hold negatives only, but not under the positive's name spelt another way.
    is_misspelt = str(positive).strip().casefold() == str(seen[0]).strip().casefold()
    if len(seen) == 2 or is_misspelt or isinstance(positive, str) != isinstance(seen[0], str):
        raise ValueError(f"positive={quoted([positive])} occurs nowhere. Choose one of {quoted(seen)}.")
    if not (is_conventional and positive in (-1, 0, 1)):
        warn(f"positive={quoted([positive])} occurs nowhere, so every row ({quoted(seen)}) is a negative.")
    return positive


def positive_rows(y: Data, positive: Label | None, labels: Data | None = None) -> Mask:
    """True for each row of the positive class, (rows,). `labels` lists the two classes, if y may lack one.

    >>> positive_rows(["ham", "spam"], positive="spam")
    array([False,  True])
    """
    truth = read_labels(y)
    classes = truth.classes if labels is None else listed_classes(labels)
    truth.places_in(classes)  # refuses a class that is not listed
    return truth.equals(positive_class(classes, positive))
