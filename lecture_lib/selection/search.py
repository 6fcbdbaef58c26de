"""Choosing settings by cross-validation, and judging that choice on rows that had no part in it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lecture_lib.estimator import (
    Model,
    check_settings,
    clone,
    for_validation,
    is_regressor,
    takes_kernel_matrix,
    true_row_numbers,
    with_settings,
)
from lecture_lib.markup import Table, Tabular, number, plain
from lecture_lib.selection.cross_validation import Scores, folds_for, held_out_score
from lecture_lib.selection.direction import lower_is_better
from lecture_lib.selection.folds import Fold, FoldChoice, make_folds
from lecture_lib.selection.grids import Grid, GridChoice, Settings, checked_grid, combinations
from lecture_lib.selection.held_out import on_folds, split
from lecture_lib.selection.metric_choice import MetricChoice, scorer_for
from lecture_lib.selection.ranking import best_first
from lecture_lib.selection.running import with_progress
from lecture_lib.validation import Data, Indices, Label, Labels, Matrix, take_rows

MAX_ROWS = 20  # of a table


@dataclass(frozen=True, repr=False, eq=False)
class Search(Tabular):
    """The result of `grid_search`.

    Attributes:
        lower_is_better: Whether the search minimised the metric.
        scores: An axis for each setting of `grid`, then one for the folds. For a list of grids, its shape
            is (candidates, folds).
        best_model: The model with `best_params`, refitted on all rows.
    """

    metric: str
    lower_is_better: bool
    grid: Grid | list[Grid]
    scores: Matrix
    best_params: Settings
    best_score: float
    best_model: Model

    @property
    def candidates(self) -> list[Settings]:
        """Each combination of settings, in the order of `mean_scores.ravel()`."""
        return combinations(self.grid)

    @property
    def mean_scores(self) -> Matrix:
        """The mean over the folds: what a heat map shows."""
        return self.scores.mean(axis=-1)

    def table(self) -> Table:
        """The grid itself for two settings; otherwise the best combinations."""
        best = ", ".join(f"{name} = {plain(value)}" for name, value in self.best_params.items())
        caption = (
            f"Mean {self.metric}. Best ({'lowest' if self.lower_is_better else 'highest'}): "
            f"{number(self.best_score)}, at {best or 'the settings given'}."
        )
        means, candidates = self.mean_scores, self.candidates
        if isinstance(self.grid, dict) and means.ndim == 2 and max(means.shape) <= MAX_ROWS:
            (down, rows), (across, columns) = self.grid.items()
            header = [down, *(f"{across} = {plain(value)}" for value in columns)]
            return Table(header, [[value, *line] for value, line in zip(rows, means)], caption)
        names = list(dict.fromkeys(name for settings in candidates for name in settings))
        shown = np.sort(best_first(means.ravel(), self.lower_is_better)[:MAX_ROWS])
        lines = [[*(candidates[k].get(name, "") for name in names), means.flat[k]] for k in shown]
        return Table([*names, self.metric], lines, caption)


@dataclass(frozen=True, repr=False, eq=False)
class NestedScores(Scores):
    """The outer folds' scores, with the search that was run inside each."""

    searches: list[Search]


def grid_search(
    model: Model,
    grid: GridChoice,
    X: Data,
    y: Data,
    folds: FoldChoice = 5,
    metric: MetricChoice = None,
    positive: Label | None = None,
    groups: Data | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Search:
    """Cross-validate every combination of settings on the same folds, and refit the best on all rows.

    A loss is minimised, NaN never wins, and a tie goes to the first in the grid.

    Args:
        model: An unfitted model, ours or scikit-learn's. It is not changed.
        grid: The values to try for each setting, as in {"C": [1, 10]}, or a list of such dicts.
        X, y: The rows, and their labels or targets, (rows,).
        folds, metric, positive, groups, seed, n_jobs: As in `cross_validate`.

    Returns:
        `best_params`, `best_score`, the refitted `best_model`, and `mean_scores`, which has an axis for each
        setting.

    >>> import lecture_lib as ll
    >>> search = grid_search(ll.SVC(), {"kernel": ["linear", "rbf"]}, *ll.datasets.rings())
    >>> search.best_params
    {'kernel': 'rbf'}
    """
    checked = checked_grid(grid)
    models = _models(model, checked)
    scorer = scorer_for(models[0], y, metric, positive)
    y, parts = folds_for(models[0], X, y, folds, groups, seed)
    minimised = lower_is_better(scorer, y)
    scores = on_folds(models, X, y, parts, held_out_score(scorer), "Search", n_jobs)
    return _choose(models, checked, X, y, scores, scorer.name, minimised)


def nested_validate(
    model: Model,
    grid: GridChoice,
    X: Data,
    y: Data,
    folds: FoldChoice = 5,
    inner_folds: int = 5,
    metric: MetricChoice = None,
    positive: Label | None = None,
    groups: Data | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> NestedScores:
    """Cross-validate the whole procedure: search inside each training part, then score its winner once.

    Args:
        model, grid, X, y: As in `grid_search`.
        folds: The outer folds, as in `cross_validate`.
        inner_folds: The number of folds of each search.
        metric, positive, groups, seed, n_jobs: As in `cross_validate`.

    Returns:
        The outer folds' `scores`, of shape (folds,), their `mean` and `std`, and the `searches`.

    >>> import lecture_lib as ll
    >>> nested = nested_validate(ll.SVC(), {"kernel": ["linear", "rbf"]}, *ll.datasets.rings(), folds=2)
    >>> [search.best_params["kernel"] for search in nested.searches]
    ['rbf', 'rbf']
    """
    checked = checked_grid(grid)
    models = _models(model, checked)
    scorer = scorer_for(models[0], y, metric, positive)
    y, outer = folds_for(models[0], X, y, folds, groups, seed)
    inner = [_inner_folds(models[0], y, groups, fold.train, inner_folds, seed) for fold in outer]
    minimised = lower_is_better(scorer, y)
    finalists = [for_validation(each) for each in models]  # the winners meet held-out rows too
    scores, searches = [], []
    with true_row_numbers(models[0], X, y, "outer fold"):
        for fold, parts in with_progress(zip(outer, inner), len(outer), "Outer folds"):
            X_train, X_test, y_train, y_test, _ = split(X, y, fold, takes_kernel_matrix(models[0]))
            found = on_folds(models, X_train, y_train, parts, held_out_score(scorer), "Search", n_jobs)
            searches.append(_choose(finalists, checked, X_train, y_train, found, scorer.name, minimised))
            scores.append(scorer.measure(searches[-1].best_model, X_test, y_test))
    return NestedScores(scorer.name, np.array(scores), searches)


def _models(model: Model, grid: Grid | list[Grid]) -> list[Model]:
    """A model for each combination. A bad name or value is refused now, not when the search reaches it."""
    models = [with_settings(model, settings) for settings in combinations(grid)]
    for each in models:
        check_settings(each)
    return models


def _choose(
    models: list[Model],
    grid: Grid | list[Grid],
    X: Data,
    y: Data,
    found: list[list[float]],
    metric: str,
    minimised: bool,
) -> Search:
    """Refit the model of the best mean score on all rows."""
    scores = np.array(found)
    means = scores.mean(axis=1)
    best = best_first(means, minimised)[0]
    if np.isnan(means[best]):
        raise ValueError(
            f"{metric} was undefined in some fold for every combination, so none is best. "
            "Try other settings, fewer folds or another metric."
        )
    if isinstance(grid, dict):
        scores = scores.reshape(*map(len, grid.values()), -1)
    refitted = clone(models[best]).fit(X, y)
    return Search(metric, minimised, grid, scores, combinations(grid)[best], float(means[best]), refitted)


def _inner_folds(
    model: Model, y: Labels, groups: Data | None, rows: Indices, folds: int, seed: int
) -> list[Fold]:
    own_groups = None if groups is None else take_rows(groups, rows)
    try:
        return make_folds(y[rows], folds, own_groups, seed, stratify=not is_regressor(model))
    except ValueError as error:
        raise ValueError(f"inner_folds cannot divide a training part of {len(rows)} rows. {error}") from None
