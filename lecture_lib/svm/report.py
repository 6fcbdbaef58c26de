"""A fitted machine's working: a table of each row's α, slack and kind."""

from collections.abc import Callable

import numpy as np

from lecture_lib.markup import Table, number
from lecture_lib.svm.machine import Machine
from lecture_lib.validation import Labels

MAX_ROWS = 20


def summary(model: Machine) -> str:
    """One line on the fit."""
    return f"{model!r}: {len(model.support_):,} support vectors of {model.alpha_.shape[-1]:,} rows"


def points_table(model: Machine, label: str, labels: Labels, kind_of_support: Callable[[int], str]) -> Table:
    """Every row of a small fit, or the first support vectors of a large one."""

    def kind(row: int) -> str:
        if model.alpha_[row] == 0:
            return "not a support vector" if model.bounds_[row] else "ignored (weight 0)"
        return kind_of_support(row)

    is_small = len(model.alpha_) <= MAX_ROWS
    shown = np.arange(len(model.alpha_)) if is_small else model.support_[:MAX_ROWS]
    caption = summary(model)
    if hasattr(model, "coef_") and len(model.coef_) <= 4:
        rounding = 1e-9 * np.abs(model.coef_).max()
        caption += f"; w = ({', '.join(number(w if abs(w) > rounding else 0) for w in model.coef_)})"
    caption += f"; b = {number(round(model.intercept_, 8))}."
    if not is_small:
        first = "first " if len(shown) < len(model.support_) else ""
        caption += f" The {first}{len(shown)} support vectors:"
    rows = [[row, labels[row], model.alpha_[row], model.slack_[row], kind(row)] for row in shown]
    return Table(["row (from 0)", label, "α", "slack ξ", "kind of point"], rows, caption)
