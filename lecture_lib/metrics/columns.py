"""Which class each column of a table of scores or probabilities belongs to."""

from lecture_lib.metrics.labels import listed_classes, read_labels
from lecture_lib.validation import Data, Indices, Label, column_names, is_pandas, n_columns, quoted


def classes_of_columns(
    y: Data, table: Data, name: str, positive: Label | None, labels: Data | None
) -> tuple[list[Label], Indices]:
    """The class of each column of `table`, and for each row the column of its true class, (rows,).

    The columns follow `labels`; or else the headings, if these name every class of y; or else sorted order.
    """
    truth, headings = read_labels(y), _headings(table)
    if labels is not None:
        classes = listed_classes(labels)
    elif set(truth.classes) <= set(headings):
        classes = listed_classes(headings)
    else:
        classes = truth.classes

    spellings = {str(label).casefold(): at for at, label in enumerate(classes)}
    for at, heading in enumerate(headings):
        is_own_class = classes[at : at + 1] == [heading]
        if not is_own_class and spellings.get(str(heading).casefold(), at) != at:
            raise ValueError(
                f"{name} has the columns {quoted(headings)}, but the classes are {quoted(classes)}. "
                "Give each column the name of its class, and list them in that order in labels."
            )
    if len(classes) != n_columns(table):
        raise ValueError(
            f"{name} has {n_columns(table)} columns for the classes {quoted(classes)}. "
            "Name each column's class, as in labels=model.classes_."
        )
    if positive is not None and positive not in classes:
        raise ValueError(f"positive={quoted([positive])} occurs nowhere. Choose one of {quoted(classes)}.")
    return classes, truth.places_in(classes)[truth.codes]


def _headings(table: Data) -> list[Label]:
    """An array has none. Nor has a DataFrame whose columns pandas numbered by default."""
    if is_pandas(table):
        import pandas as pd

        if isinstance(table.columns, pd.RangeIndex) and table.columns.start == 0:
            return []
    return column_names(table) or []
