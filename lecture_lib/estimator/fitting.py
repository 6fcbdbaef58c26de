"""Fitting any model, ours or scikit-learn's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lecture_lib.estimator.base import Estimator
from lecture_lib.estimator.copies import clone
from lecture_lib.estimator.model import Fit, Model, SomeModel
from lecture_lib.validation import Data


def fit_weighted(model: SomeModel, X: Data, y: Data, sample_weight: Data | None) -> SomeModel:
    """Fit a model, passing `sample_weight` only if there is one, since not every model takes it."""
    return model.fit(X, y) if sample_weight is None else model.fit(X, y, sample_weight=sample_weight)


def fit_all(fits: Sequence[Fit]) -> list[Model]:
    """The fitted models, in order. Models of one class are fitted as a batch, so they can share work."""
    kinds = {type(fit.model) for fit in fits}
    kind = kinds.pop() if len(kinds) == 1 else Estimator
    return kind.fit_batch(fits) if issubclass(kind, Estimator) else Estimator.fit_batch(fits)


@contextmanager
def true_row_numbers(model: Model, X: Data, y: Data, part: str = "fold") -> Iterator[None]:
    """Around work on parts of X, whose errors count rows within a part.

    If a fit on all of X fails too, its error is raised instead, since it has the user's row numbers.
    """
    try:
        yield
    except ValueError as error:
        try:
            clone(model).fit(X, y)
        except ValueError as on_all_rows:
            raise on_all_rows from None
        error.args = (f"In one {part}, with rows counted within it: {error}",)
        raise
