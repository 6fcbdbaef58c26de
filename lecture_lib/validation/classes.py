"""The classes in a list of labels, and whether they are classes at all."""

from numbers import Real

import numpy as np

from lecture_lib.validation.aliases import Data, Indices, Labels, Vector
from lecture_lib.validation.matrices import missing
from lecture_lib.validation.messages import quoted
from lecture_lib.validation.vectors import as_column, as_labels

MAX_CLASSES = 1_000
MAX_NUMBERED_CLASSES = 30  # more numbers than this are classes only if each has many rows
FIRST_ROWS = 2_000  # so many usually show every class, and take no time to count


class _Classes(np.ndarray):
    """Labels that are known to be classes."""


def distinct(y: Data, name: str = "y") -> tuple[Labels, Indices]:
    """The sorted distinct values of y, (values,), and each row's position among them, (rows,).

    This is `np.unique` with `return_inverse`, but it sorts only the distinct values, not all the rows.
    A missing value is refused, in a message that calls y by `name`. The positions may be a read-only
    view of y: copy them to change or to keep them.

    >>> distinct([7, 3, 7])
    (array([3, 7]), array([1, 0, 1]))
    """
    column = as_column(y, name)
    if column.dtype.kind == "O":
        return _distinct_objects(column, name)
    labels = as_labels(column, name)
    if labels.dtype.kind in "iu" and labels.min() >= 0 and (highest := int(labels.max())) < MAX_CLASSES:
        codes = np.ascontiguousarray(labels, dtype=np.intp).view()
        codes.flags.writeable = False
        if np.bincount(codes[:FIRST_ROWS], minlength=highest + 1).all():  # 0, 1, 2, … are codes already
            return np.arange(highest + 1, dtype=labels.dtype), codes
        is_present = np.bincount(codes) > 0
        return np.flatnonzero(is_present).astype(labels.dtype), (is_present.cumsum() - 1)[codes]
    # Two classes are the usual case, and two comparisons find them.
    is_first = labels == labels[0]
    other = is_first.argmin()
    is_other = labels == labels[other]
    if other and (is_first | is_other).all():
        pair = labels[[0, other]]
        return np.sort(pair), (is_other if pair.argmax() else is_first).astype(np.intp)
    values = np.unique(labels)
    return values, np.searchsorted(values, labels)


def _distinct_objects(column: Labels, name: str) -> tuple[Labels, Indices]:
    """Python objects, such as pandas' text, are slow to compare, so they go through a dictionary."""
    cells = column.tolist()
    try:
        values = np.fromiter(sorted(set(cells)), dtype=object)
    except TypeError:
        as_labels(column, name)  # a missing value among text is the likeliest cause
        kinds = sorted({type(cell).__name__ for cell in cells})
        fault = "mixes values of types" if len(kinds) > 1 else "has values with no order, of type"
        raise ValueError(
            f"{name} {fault} {quoted(kinds)}. Convert them all to text, or to numbers."
        ) from None
    if missing(values).any():
        as_labels(column, name)  # raises, with the row
    if len(values) == 2:
        return values, (column == values[1:]).astype(np.intp)
    place = {value: at for at, value in enumerate(values)}
    return values, np.fromiter(map(place.get, cells), np.intp, len(cells))


def is_continuous(labels: Labels) -> bool:
    """Whether any value is infinite or has a fractional part, as no class label does."""
    if labels.dtype.kind == "O":
        return any(isinstance(label, float | np.floating) and not label.is_integer() for label in labels)
    return labels.dtype.kind == "f" and bool((np.isinf(labels) | (labels != labels.round())).any())


def is_numeric(values: Labels) -> bool:
    """Whether sorted distinct values are numbers. Numbers and text never sort together."""
    return isinstance(values[0], Real)


def could_be_classes(values: Labels, codes: Indices) -> bool:
    """Whether a column, as `distinct` returns it, looks like classes, and not like a quantity or an id.

    >>> [could_be_classes(*distinct(np.arange(101, 141).repeat(rows))) for rows in (5, 50)]
    [False, True]
    """
    # docs/reference.md states these rules, under Limits.
    count, rows = len(values), len(codes)
    if count > MAX_CLASSES or is_continuous(values) or (count > 10 and rows < 2 * count):
        return False
    if count <= 20 or not is_numeric(values):
        return True
    steps = set(np.diff(values).tolist())
    if steps == {1} and values[0] in (0, 1):  # classes are numbered like this
        return True
    if count <= MAX_NUMBERED_CLASSES:
        return rows >= 3 * count
    # A quantity has rare values, and a class has many rows. Even steps, as of ages, need more proof.
    return bool(np.bincount(codes).min() >= (20 if len(steps) == 1 else 5))


def encode_classes(y: Data) -> tuple[Labels, Indices]:
    """The sorted classes of a training set, (classes,), and each row's position among them, (rows,).

    >>> encode_classes(["b", "a", "b"])
    (array(['a', 'b'], dtype='<U1'), array([1, 0, 1]))
    """
    classes, codes = distinct(y)
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {quoted(classes)}. A classifier needs two or more.")
    if not (isinstance(y, _Classes) or could_be_classes(classes, codes)):
        raise ValueError(_why_not_classes(classes, codes))
    return classes, codes


def class_totals(classes: Labels, codes: Indices, weights: Vector) -> Vector:
    """The total weight of each class's rows, (classes,), which must be above 0."""
    totals = np.bincount(codes, weights).astype(float, copy=False)
    if not totals.all():
        raise ValueError(
            f"Every row of class {quoted(classes[totals == 0])} has weight 0, so it cannot be learned. "
            "Give it some weight, or drop its rows."
        )
    return totals


def _why_not_classes(values: Labels, codes: Indices) -> str:
    found = f"y has {len(values):,} distinct values in {len(codes):,} rows ({quoted(values, 3)})"
    if len(values) > MAX_CLASSES and len(codes) >= 2 * len(values) and not is_continuous(values):
        quantity = " If y is a quantity, use SVR." if is_numeric(values) else ""
        return f"{found}, past the limit of {MAX_CLASSES:,} classes. Merge or drop some classes.{quantity}"
    if not is_numeric(values):
        return (
            f"{found}: under two rows for each, so it looks like an id or free text, not a class. Choose "
            "another column, or merge the rare classes. To predict a number, convert it and use SVR."
        )
    as_text = not is_continuous(values) and could_be_classes(values.astype(str), codes)
    advice = " If they are codes for classes, convert them with .astype(str)." if as_text else ""
    return (
        f"{found}, so it looks like a continuous quantity or an id, not a class. "
        f"To predict a number, use SVR.{advice}"
    )


def as_classes(y: Data) -> Labels:
    """y, checked as a whole. Rows taken from it pass as classes, however few of each they hold."""
    encode_classes(y)
    return as_labels(y).view(_Classes)
