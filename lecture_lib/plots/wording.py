"""How numbers, names and classes are written in a picture."""

import textwrap
from collections.abc import Iterable

from lecture_lib.markup import plain
from lecture_lib.validation import Labels

# The course's own columns and settings. Any other name is shown as it was given.
AXIS_TITLES = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "worst_area": "worst area",
    "worst_smoothness": "worst smoothness",
    "gamma": "γ",
    "epsilon": "ε",
}


def axis_title(name: object) -> str:
    """What an axis calls a column or a setting.

    >>> axis_title("bill_depth_mm"), axis_title("my_depth_mm")
    ('bill depth (mm)', 'my_depth_mm')
    """
    return AXIS_TITLES.get(str(name), str(name))


def minus(number: str) -> str:
    """A formatted number, with a true minus sign.

    >>> minus("-0.50")
    '−0.50'
    """
    return number.replace("-", "−")


def rounded(value: float, digits: int = 4) -> str:
    """A number with at most so many decimals, and never −0.

    >>> rounded(-2 / 3, 2), rounded(-1e-9)
    ('−0.67', '0')
    """
    return minus(f"{round(value, digits) + 0.0:g}")


def shortened(value: object, max_length: int = 22) -> str:
    """A user's label or cell, on one line and cut to fit.

    >>> shortened("one  two three", 8)
    'one two…'
    """
    text = " ".join(plain(value).split())
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def short_names(values: Iterable[object], width: int = 22) -> list[str]:
    """Names for a legend or an axis, each on at most two lines of that width, and all different.

    A longer name loses its middle. Names that would then be the same are numbered.

    >>> short_names(["Very satisfied with the service", "Very satisfied with the product"], 12)
    ['Very…\\nthe service', 'Very…\\nthe product']
    """
    names = []
    for value in values:
        text = " ".join(str(value).split())
        lines = textwrap.wrap(text, width)
        if len(lines) > 2:
            # Wrapping it backwards gives as many of its last words as fit.
            lines = [f"{lines[0][: width - 1]}…", textwrap.wrap(text[::-1], width)[0][::-1]]
        names.append("\n".join(lines))
    return [
        f"{name} ({position})" if names.count(name) > 1 else name for position, name in enumerate(names, 1)
    ]


def are_signs(classes: Labels) -> bool:
    """Whether the classes are −1 and +1, or one of them."""
    return set(classes.tolist()) <= {-1, 1}


def class_names(classes: Labels) -> list[str]:
    """How a legend names each class.

    >>> import numpy as np
    >>> class_names(np.array([-1, 1])), class_names(np.array([0, 1]))
    (['class −1', 'class +1'], ['0', '1'])
    """
    if are_signs(classes):
        return [minus(f"class {label:+g}") for label in classes]
    # Matplotlib leaves a label out of the legend if it starts with an underscore.
    return [" " * name.startswith("_") + name for name in short_names(classes, 30)]
