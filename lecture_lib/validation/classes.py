"""The classes in a list of labels, and whether they are classes at all."""

from numbers import Real

import numpy as np

from lecture_lib.factorize import factorize
from lecture_lib.validation.aliases import Data, Indices, Labels
from lecture_lib.validation.messages import quoted
from lecture_lib.validation.vectors import as_labels

MAX_CLASSES = 1_000
MAX_NUMBERED_CLASSES = 30


class _Classes(np.ndarray):
    """Labels that are known to be classes."""


def distinct(labels: Labels, name: str = "y", *, compact: bool = False) -> tuple[Labels, Indices]:
    """The sorted distinct values, and each row's position among them: in bytes if `compact` and they fit."""
    try:
        values, codes = factorize(labels)
    except TypeError:
        kinds = sorted({type(label).__name__ for label in labels})
        fault = "mixes values of types" if len(kinds) > 1 else "has values with no order, of type"
        raise ValueError(
            f"{name} {fault} {quoted(kinds)}. Convert them all to text, or to numbers."
        ) from None
    return values, codes.astype(np.uint8 if compact and len(values) <= 256 else np.intp, copy=False)


def is_continuous(labels: Labels) -> bool:
    """Whether any value is infinite or has a fractional part, as no class label does."""
    if labels.dtype.kind == "O":
        return any(isinstance(label, float | np.floating) and not label.is_integer() for label in labels)
    return labels.dtype.kind == "f" and bool((np.isinf(labels) | (labels != labels.round())).any())


def is_numeric(values: Labels) -> bool:
    """Whether sorted distinct values are numbers. Those that sort together are of one sort."""
    return isinstance(values[0], Real)


def could_be_classes(values: Labels, codes: Indices) -> bool:
    """Whether a column, as `distinct` returns it, looks like classes, and not like a quantity or an id.

    >>> [could_be_classes(*distinct(np.arange(101, 141).repeat(rows))) for rows in (5, 50)]
    [False, True]
    """
    count, rows = len(values), len(codes)
    too_thin = (count > 10 and rows < 2 * count) or (count > 20 and rows < 3 * count)
    if too_thin or count > MAX_CLASSES or is_continuous(values):
        return False
    if count <= MAX_NUMBERED_CLASSES or not is_numeric(values):
        return True
    steps = set(np.diff(values).tolist())
    if steps == {1} and values[0] in (0, 1):
        return True
    # A quantity has rare values, and a class has many rows. Even steps, as of ages, need more proof.
    return bool(np.bincount(codes).min() >= (20 if len(steps) == 1 else 5))


def encode_classes(y: Data) -> tuple[Labels, Indices]:
    """The sorted classes of a training set, and each row's position among them.

    >>> encode_classes(["b", "a", "b"])
    (array(['a', 'b'], dtype='<U1'), array([1, 0, 1]))
    """
    classes, codes = distinct(as_labels(y))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {quoted(classes)}. A classifier needs two or more.")
    if not (isinstance(y, _Classes) or could_be_classes(classes, codes)):
        as_text = could_be_classes(classes.astype(str), codes)
        advice = " If they are codes for classes, convert them with .astype(str)." if as_text else ""
        raise ValueError(
            f"y has {len(classes):,} distinct values in {len(codes):,} rows ({quoted(classes, 3)}), so it "
            f"looks like a continuous quantity or an id, not a class. To predict a number, use SVR.{advice}"
        )
    return classes, codes


def as_classes(y: Data) -> Labels:
    """y, checked as a whole. Rows taken from it pass as classes, however few of each they hold."""
    encode_classes(y)
    return as_labels(y).view(_Classes)
