"""Unfitted copies of any model, ours or scikit-learn's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast

from lecture_lib.estimator.model import Model, SomeModel
from lecture_lib.estimator.settings import full_name, models_first, settings_named


def clone(model: SomeModel) -> SomeModel:
    """An unfitted model with the same settings. The models inside a wrapper are copied too.

    Args:
        model: One of ours or scikit-learn's, fitted or not.

    >>> import lecture_lib as ll
    >>> ll.clone(ll.SVC(C=10))
    SVC(C=10)
    """
    if not hasattr(model, "get_params") or isinstance(model, type):
        raise ValueError(f"Expected a model, such as SVC() with its brackets, but got {model!r:.60}.")
    return model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else rebuilt(model)


def rebuilt(model: SomeModel) -> SomeModel:
    """A new model of the same class, made from the settings alone."""
    return type(model)(**{name: _copied(value) for name, value in model.get_params(deep=False).items()})


def _copied(setting: object) -> object:
    return clone(cast(Model, setting)) if hasattr(setting, "get_params") else setting


def with_settings(model: SomeModel, settings: Mapping[str, object]) -> SomeModel:
    """An unfitted copy with some settings changed. Models among the new settings are copied too."""
    copy = clone(model)
    given: dict[str, str] = {}
    for name in models_first(settings):
        full = full_name(copy, name)
        if given.setdefault(full, name) != name:
            raise ValueError(f"{given[full]!r} and {name!r} are the same setting. Give it once.")
        copy.set_params(**{full: _copied(settings[name])})
    return copy


def for_some_rows(model: SomeModel) -> SomeModel:
    """A copy for one part of a larger model. It silently skips a category that only other rows have."""
    return _on_unknown(model, {"raise": "ignore", "warn": "ignore"})


def for_validation(model: SomeModel) -> SomeModel:
    """A copy for one fold, where a category that only held-out rows have is no mistake of the user's.

    A model that would refuse it skips it with a warning, and one that would warn stays silent.
    """
    return _on_unknown(model, {"raise": "warn", "warn": "ignore"})


def _on_unknown(model: SomeModel, changes: dict[str, str]) -> SomeModel:
    copy = clone(model)
    settings = settings_named(copy, "unknown").items()
    return copy.set_params(**{name: changes[str(value)] for name, value in settings if str(value) in changes})
