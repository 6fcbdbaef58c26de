"""The one step of all validation: fit copies of models on each fold's training rows, and evaluate them."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, cycle, product
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from lecture_lib.estimator import (
    Composite,
    Estimator,
    Fit,
    Model,
    clone,
    fit_all,
    fit_weighted,
    for_validation,
    takes_kernel_matrix,
    true_row_numbers,
)
from lecture_lib.preprocessing.wrapper import Wrapper
from lecture_lib.selection.folds import Fold
from lecture_lib.selection.running import MAX_WORKERS, run
from lecture_lib.validation import Data, Labels, Vector, as_kernel_matrix, n_columns, take_rows

# Small fits are quicker in batches. The data and kernel matrices of one batch have about this many cells.
BATCH_CELLS = 10_000_000

Result = TypeVar("Result")
# A fold; or one row to hold out from all the others, since n folds of n rows each would fill the memory.
HeldOut: TypeAlias = Fold | int


class Split(NamedTuple):
    """The data of one fold."""

    X_train: Data
    X_test: Data
    y_train: Labels
    y_test: Labels
    weights: Vector | None  # of the training rows


def split(X: Data, y: Labels, fold: HeldOut, is_kernel_matrix: bool, weights: Vector | None = None) -> Split:
    """Divide the rows. A precomputed kernel also loses the held-out columns."""
    train, test = fold if isinstance(fold, Fold) else (np.delete(np.arange(len(y)), fold), np.array([fold]))
    own_weights = None if weights is None else weights[train]
    if not is_kernel_matrix:
        return Split(take_rows(X, train), take_rows(X, test), y[train], y[test], own_weights)
    K = as_kernel_matrix(X)
    return Split(K[np.ix_(train, train)], K[np.ix_(test, train)], y[train], y[test], own_weights)


def on_folds(
    models: Sequence[Model],
    X: Data,
    y: Labels,
    folds: Sequence[HeldOut],
    evaluate: Callable[[Model, Split], Result],
    label: str,
    n_jobs: int | None,
    weights: Vector | None = None,
) -> list[list[Result]]:
    """For each model and each fold, `evaluate(a copy fitted on the fold's training rows, its split)`.

    Args:
        models: Unfitted models. They are not changed.
        X, y: All the rows, and their labels or targets, (rows,).
        folds: Each is a `Fold`, or the number of one row to hold out.
        evaluate: What to find out about each fitted model.
        label: The title of the progress bar.
        n_jobs: The number of worker processes. With None, only a long run starts any.
        weights: The `sample_weight` of each row, (rows,), for `fit`.

    Returns:
        A list for each model, with a result for each fold.
    """
    groups = _differing_in_C(models)
    # A task is a fold with a group of models, and a batch is a run of tasks.
    tasks = list(product(folds, [[for_validation(models[m]) for m in group] for group in groups]))
    cells_of_a_task = len(y) * (len(y) + n_columns(X) * max(map(len, groups)))
    size = max(BATCH_CELLS // cells_of_a_task, 1)
    if not all(map(_is_one_quick_fit, models)):
        size = 1  # a long batch would hold back the progress bar and the workers
    elif n_jobs not in (None, 1):
        size = min(size, math.ceil(len(tasks) / MAX_WORKERS))
    batches = [tasks[start : start + size] for start in range(0, len(tasks), size)]
    with true_row_numbers(models[0], X, y):
        found = run(partial(_fit_and_evaluate, X, y, weights, evaluate), batches, label, n_jobs)

    results: list[list[Result]] = [[] for _ in models]
    for m, result in zip(cycle(chain(*groups)), chain(*found)):
        results[m].append(result)
    return results


def _fit_and_evaluate(
    X: Data,
    y: Labels,
    weights: Vector | None,
    evaluate: Callable[[Model, Split], Result],
    batch: list[tuple[HeldOut, list[Model]]],
) -> list[Result]:
    # Models share work only if they are given the very same rows, so each fold is split once.
    made: dict[tuple[int, bool], Split] = {}
    fits, splits = [], []
    for fold, models in batch:
        is_kernel_matrix = takes_kernel_matrix(models[0])
        if (key := (id(fold), is_kernel_matrix)) not in made:
            made[key] = split(X, y, fold, is_kernel_matrix, weights)
        part = made[key]
        fits += [Fit(clone(model), part.X_train, part.y_train) for model in models]
        splits += [part] * len(models)
    if weights is None:
        return list(map(evaluate, fit_all(fits), splits))
    return [
        evaluate(fit_weighted(fit.model, fit.X, fit.y, part.weights), part) for fit, part in zip(fits, splits)
    ]


def _differing_in_C(models: Sequence[Model]) -> list[list[int]]:
    """The models' numbers, in groups that differ only in C. Such SVMs share their kernel values.

    >>> import lecture_lib as ll
    >>> _differing_in_C([ll.SVC(C=C, gamma=gamma) for C in (1, 10) for gamma in (0.1, 1)])
    [[0, 2], [1, 3]]
    """
    groups: dict[tuple[object, ...], list[int]] = {}
    for number, model in enumerate(models):
        others = (value for name, value in model.get_params().items() if name.split("__")[-1] != "C")
        # By identity, since a setting may be a dict, which cannot be a key.
        key = tuple(type(value) if hasattr(value, "get_params") else id(value) for value in (model, *others))
        groups.setdefault(key, []).append(number)
    return list(groups.values())


def _is_one_quick_fit(model: Model) -> bool:
    """Whether few rows mean a quick fit: the model is ours, and does not itself make many fits."""
    if isinstance(model, Wrapper):
        return not getattr(model, "makes_many_fits", False) and _is_one_quick_fit(model.model)
    return isinstance(model, Estimator) and not isinstance(model, Composite)
