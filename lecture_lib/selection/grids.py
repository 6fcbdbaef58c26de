"""A grid of settings: checking it, and listing its combinations."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from typing import TypeAlias

import numpy as np

MAX_COMBINATIONS = 100_000

Settings: TypeAlias = dict[str, object]
Grid: TypeAlias = dict[str, list[object]]
GridChoice: TypeAlias = Mapping[str, Iterable[object]] | Sequence[Mapping[str, Iterable[object]]]


def checked_grid(grid: GridChoice) -> Grid | list[Grid]:
    """The grid, or each of a list of grids, with its values in lists."""
    grids = list(grid) if isinstance(grid, Sequence) else [grid]
    if not (all(isinstance(each, Mapping) for each in grids) and any(grids)):
        raise ValueError(
            f'grid must be a dict such as {{"C": [0.1, 1, 10]}}, or a list of them, but got {grid!r:.60}.'
        )
    checked = [{name: _values(name, values) for name, values in each.items()} for each in grids]
    if sum(math.prod(map(len, each.values())) for each in checked) > MAX_COMBINATIONS:
        raise ValueError(f"The grid has more combinations than the limit of {MAX_COMBINATIONS:,}. Thin it.")
    return checked[0] if isinstance(grid, Mapping) else checked


def _values(name: str, values: Iterable[object]) -> list[object]:
    is_list = np.iterable(values) and not isinstance(values, str | Mapping)
    listed = list(islice(values, MAX_COMBINATIONS + 1)) if is_list else []
    if not listed:
        raise ValueError(f"grid[{name!r}] must be a list of values to try, but got {values!r:.60}.")
    return [value.item() if isinstance(value, np.generic) else value for value in listed]


def combinations(grid: Grid | list[Grid]) -> list[Settings]:
    """Every combination, grid by grid. The last setting changes fastest.

    >>> combinations([{"C": [1, 10]}, {"C": [1], "gamma": [0.1]}])
    [{'C': 1}, {'C': 10}, {'C': 1, 'gamma': 0.1}]
    """
    grids = grid if isinstance(grid, list) else [grid]
    return [dict(zip(each, values)) for each in grids for values in product(*each.values())]
