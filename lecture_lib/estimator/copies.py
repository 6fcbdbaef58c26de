"""Making and fitting copies of any model, ours or scikit-learn's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from lecture_lib.estimator.settings import full_name, models_first, settings_named
from lecture_lib.validation import Data

Model = TypeVar("Model")


def clone(model: Model) -> Model:
    """An unfitted model with the same settings.

    >>> import lecture_lib as ll
    >>> ll.clone(ll.SVC(C=10))
    SVC(C=10)
    """
    if not hasattr(model, "get_params") or isinstance(model, type):
        raise ValueError(f"Expected a model, such as SVC() with its brackets, but got {model!r:.60}.")
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    settings = model.get_params(deep=False)
    return type(model)(**{k: clone(v) if hasattr(v, "get_params") else v for k, v in settings.items()})


def with_settings(model: Model, settings: Mapping[str, Any]) -> Model:
    """An unfitted copy of any model with some settings changed. Models among them are copied too."""
    copy: Any = clone(model)
    given: dict[str, str] = {}
    for name in models_first(settings):
        full, value = full_name(copy, name), settings[name]
        if given.setdefault(full, name) != name:
            raise ValueError(f"{given[full]!r} and {name!r} are the same setting. Give it once.")
        copy.set_params(**{full: clone(value) if hasattr(value, "get_params") else value})
    return copy


def for_some_rows(model: Model) -> Model:
    """A copy to fit on some of the rows. A category that only the others hold is no mistake to it."""
    strict = [name for name, value in settings_named(model, "unknown").items() if value == "raise"]
    return with_settings(model, dict.fromkeys(strict, "ignore"))


def fit_weighted(model: Any, X: Data, y: Data, sample_weight: Data) -> Any:
    """Fit any model, passing `sample_weight` only if there is one."""
    return model.fit(X, y) if sample_weight is None else model.fit(X, y, sample_weight=sample_weight)


def fit_path(model: Any, X: Data, y: Data, Cs: Sequence[float]) -> list[Any]:
    """A fitted copy of the model for each C, sharing work where the model knows how."""
    if getattr(model, "fit_path", None):
        return model.fit_path(X, y, Cs)
    return [with_settings(model, {"C": C}).fit(X, y) for C in Cs]


@contextmanager
def true_row_numbers(model: Any, X: Data, y: Data, part: str = "fold") -> Iterator[None]:
    """A refusal inside a part counts rows within that part. Where all of X has the fault, report that."""
    try:
        yield
    except ValueError as error:
        if not re.search(r"\b[Rr]ow \d", str(error)):
            error.add_note(f"This arose inside one {part}, which holds only some of the rows.")
            raise
        try:
            clone(model).fit(X, y)
        except ValueError as on_all_rows:
            raise on_all_rows from None
        raise ValueError(f"In one {part}, with rows counted within it: {error}") from None
