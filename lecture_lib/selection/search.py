"""Choosing settings by cross-validation, and judging that choice on rows that had no part in it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from lecture_lib.estimator import (
    Estimator,
    fit_path,
    is_regressor,
    settings_named,
    true_row_numbers,
    with_settings,
)
from lecture_lib.markup import Table, Tabular, number, plain
from lecture_lib.selection.criterion import Criterion, criterion_for
from lecture_lib.selection.cross_validation import Scores, folds_for
from lecture_lib.selection.folds import Fold, make_folds
from lecture_lib.selection.held_out import divide
from lecture_lib.selection.ranking import best_first
from lecture_lib.selection.running import run, with_progress
from lecture_lib.validation import Data, Indices, Labels, Matrix, take_rows

MAX_COMBINATIONS = 100_000
MOST_ROWS = 20


@dataclass(frozen=True, repr=False, eq=False)
class Search(Tabular):
    """`scores` has an axis for each setting of `grid`, then one for the folds."""

    metric: str
    lower_is_better: bool
    grid: dict[str, list[Any]]
    scores: Matrix
    best_params: dict[str, Any]
    best_score: float
    best_model: Any

    @property
    def mean_scores(self) -> Matrix:
        """The mean over the folds: what a heat map shows."""
        return self.scores.mean(axis=-1)

    def table(self) -> Table:
        """The grid itself for two settings; otherwise the best combinations."""
        best = ", ".join(f"{name} = {plain(value)}" for name, value in self.best_params.items())
        caption = f"Mean {self.metric}. Best: {number(self.best_score)}, at {best}."
        names, values = list(self.grid), list(self.grid.values())
        if len(names) == 2 and max(map(len, values)) <= MOST_ROWS:
            header = [names[0], *(f"{names[1]} = {plain(value)}" for value in values[1])]
            return Table(header, [[v, *means] for v, means in zip(values[0], self.mean_scores)], caption)
        combinations, means = list(product(*values)), self.mean_scores.ravel()
        shown = np.sort(best_first(means, self.lower_is_better)[:MOST_ROWS])
        return Table([*names, self.metric], [[*combinations[k], means[k]] for k in shown], caption)


@dataclass(frozen=True, repr=False, eq=False)
class NestedScores(Scores):
    """The outer folds' scores, with the search that was run inside each."""

    searches: list[Search]


def _checked_grid(model: Any, grid: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    if not isinstance(grid, Mapping) or not grid:
        raise ValueError(f'grid must be a dict such as {{"C": [0.1, 1, 10]}}, but got {grid!r:.60}.')
    checked = {}
    for name, values in grid.items():
        is_list = np.iterable(values) and not isinstance(values, str | Mapping)
        some = islice(values, MAX_COMBINATIONS + 1) if is_list else []
        checked[name] = [v.item() if isinstance(v, np.generic) else v for v in some]
        if not checked[name]:
            raise ValueError(f"grid[{name!r}] must be a list of values to try, but got {values!r:.60}.")
    if math.prod(map(len, checked.values())) > MAX_COMBINATIONS:
        raise ValueError(f"The grid has more combinations than the limit of {MAX_COMBINATIONS:,}. Thin it.")
    # A misspelt name or a bad value is refused now, and not when the search reaches it.
    first = {name: values[0] for name, values in checked.items()}
    for name, values in checked.items():
        for value in values:
            candidate = with_settings(model, first | {name: value})
            for part in [candidate, *candidate.get_params().values()]:
                if isinstance(part, Estimator):
                    part._check_settings()
    return checked


def _score_path(
    model: Any, X: Data, y: Data, criterion: Criterion, Cs: list[Any] | None, job: tuple[dict[str, Any], Fold]
) -> list[float]:
    """One fold's scores for one combination of the other settings, and every C."""
    model = with_settings(model, job[0])
    X_train, X_test, y_train, y_test = divide(model, X, y, job[1])
    fitted = fit_path(model, X_train, y_train, Cs) if Cs else [model.fit(X_train, y_train)]
    return [criterion(each, X_test, y_test) for each in fitted]


def grid_search(
    model: Any,
    grid: Mapping[str, Iterable[Any]],
    X: Data,
    y: Data,
    folds: Any = 5,
    metric: str | Callable[..., float] | None = None,
    positive: Any = None,
    groups: Data = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Search:
    """Cross-validate every combination of settings on the same folds, and refit the best on all rows.

    The keywords are those of `cross_validate`. A loss is minimised, and a tie goes to the first in the grid.

    >>> import lecture_lib as ll
    >>> search = grid_search(ll.SVC(), {"kernel": ["linear", "rbf"]}, *ll.datasets.rings())
    >>> search.best_params
    {'kernel': 'rbf'}
    """
    grid, criterion = _checked_grid(model, grid), criterion_for(model, y, metric, positive)
    y, parts = folds_for(model, X, y, folds, groups, seed)
    # Fits that differ only in C share their kernel values, so they make one job.
    own_Cs = settings_named(model, "C")
    is_ours = isinstance(model, Estimator) and len(own_Cs) == 1
    path = next((name for name in grid if is_ours and name in ("C", *own_Cs)), None)
    others = {name: values for name, values in grid.items() if name != path}
    jobs = [(dict(zip(others, values)), fold) for values in product(*others.values()) for fold in parts]
    Cs = grid[path] if path else None
    pure = bool(Cs) and not any(map(callable, [metric, *model.get_params().values()]))
    with true_row_numbers(model, X, y):
        found = run(partial(_score_path, model, X, y, criterion, Cs), jobs, "Search", n_jobs, pure)
    scores = np.reshape(found, (*map(len, others.values()), len(parts), -1))
    scores = np.moveaxis(scores, -1, list(grid).index(path)) if path else scores[..., 0]

    means = scores.mean(axis=-1)
    minimised = criterion.is_minimised(y)
    best = np.unravel_index(best_first(means.ravel(), minimised)[0], means.shape)
    if np.isnan(means[best]):
        raise ValueError(
            f"{criterion.name} was undefined in some fold for every combination, so none is best. "
            "Try other settings, fewer folds or another metric."
        )
    settings = {name: values[place] for (name, values), place in zip(grid.items(), best)}
    refitted = with_settings(model, settings).fit(X, y)
    return Search(criterion.name, minimised, grid, scores, settings, float(means[best]), refitted)


def _inner_folds(model: Any, y: Labels, groups: Data, rows: Indices, folds: Any, seed: int) -> list[Fold]:
    own_groups = None if groups is None else take_rows(groups, rows)
    try:
        return make_folds(y[rows], folds, own_groups, seed, stratify=not is_regressor(model))
    except ValueError as error:
        raise ValueError(f"inner_folds cannot divide a training part of {len(rows)} rows. {error}") from None


def nested_validate(
    model: Any,
    grid: Mapping[str, Iterable[Any]],
    X: Data,
    y: Data,
    folds: Any = 5,
    inner_folds: int = 5,
    metric: str | Callable[..., float] | None = None,
    positive: Any = None,
    groups: Data = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> NestedScores:
    """Cross-validate the whole procedure: search inside each training part, then score its winner once.

    >>> import lecture_lib as ll
    >>> nested = nested_validate(ll.SVC(), {"kernel": ["linear", "rbf"]}, *ll.datasets.rings(), folds=2)
    >>> [search.best_params["kernel"] for search in nested.searches]
    ['rbf', 'rbf']
    """
    grid, criterion = _checked_grid(model, grid), criterion_for(model, y, metric, positive)
    y, parts = folds_for(model, X, y, folds, groups, seed)
    inner = [_inner_folds(model, y, groups, fold.train, inner_folds, seed) for fold in parts]
    scores, searches = [], []
    with true_row_numbers(model, X, y):
        for fold, own in with_progress(zip(parts, inner), len(parts), "Outer folds"):
            X_train, X_test, y_train, y_test = divide(model, X, y, fold)
            search = grid_search(model, grid, X_train, y_train, own, metric, positive, n_jobs=n_jobs)
            searches.append(search)
            scores.append(criterion(search.best_model, X_test, y_test))
    return NestedScores(criterion.name, np.array(scores), searches)
