"""From a figure's `sliders` to the controls that a browser shows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal, TypedDict, TypeGuard

from lecture_lib.gallery.registry import FigureSpec
from lecture_lib.markup import plain


class ControlDescription(TypedDict):
    """A control as the browser receives it. `start` is an index into `options`."""

    label: str
    kind: Literal["slider", "buttons"]
    options: list[str]
    start: int


@dataclass(frozen=True)
class Control:
    """One setting, the values that it steps through, and the index of the one that is shown first."""

    name: str
    values: list[object]
    start: int

    def describe(self) -> ControlDescription:
        """What the browser needs. It answers with indices, so the values need not be JSON."""
        return {
            "label": self.name.replace("_", " "),
            "kind": "slider" if all(map(_is_number, self.values)) else "buttons",
            "options": [value_text(value) for value in self.values],
            "start": self.start,
        }


def controls_of(spec: FigureSpec, settings: Mapping[str, object]) -> list[Control]:
    """A control for each of a figure's sliders, starting at these settings or else at the defaults."""
    starts = {**spec.defaults, **settings}
    return [control(name, values, starts[name]) for name, values in spec.sliders.items()]


def control(name: str, values: Sequence[object], start: object) -> Control:
    """A control that starts at `start`, which joins the values if it is not among them.

    >>> control("C", [0.1, 1, math.inf], 5).describe()
    {'label': 'C', 'kind': 'slider', 'options': ['0.1', '1', '5', '∞'], 'start': 2}
    """
    options = [start if same_value(value, start) else value for value in values]
    if start not in options:
        options.append(start)
        numbers = [value for value in options if _is_number(value)]
        if len(numbers) == len(options):
            options[:] = sorted(numbers, reverse=bool(numbers[0] > numbers[-2]))
    return Control(name, options, options.index(start))


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)


def same_value(a: object, b: object) -> bool:
    """Whether two values of a setting are equal but for rounding."""
    return math.isclose(a, b, abs_tol=1e-15) if _is_number(a) and _is_number(b) else a == b


def value_text(value: object) -> str:
    """A setting's value, as a control or a caption writes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if _is_number(value):
        return plain(value).replace("inf", "∞").replace("-", "−")
    return "none" if value is None else str(value)
