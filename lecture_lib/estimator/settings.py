"""A model's settings by name, however deep among wrappers they lie."""

from collections.abc import Mapping

from lecture_lib.estimator.model import Model
from lecture_lib.validation import quoted


def settings_named(model: Model, name: str) -> dict[str, object]:
    """Every setting of that name, in a model and the models inside it, under its full name.

    >>> import lecture_lib as ll
    >>> settings_named(ll.Standardized(ll.SVC(C=10)), "C")
    {'model__C': 10}
    """
    return {key: value for key, value in model.get_params().items() if key.rpartition("__")[2] == name}


def takes_kernel_matrix(model: Model) -> bool:
    """Whether a model, wrapped or not, takes kernel values against the training rows as its X."""
    return any(str(kernel) == "precomputed" for kernel in settings_named(model, "kernel").values())


def full_name(model: Model, name: str) -> str:
    """The setting that a name stands for: plain `C` is `model__C` where that is unambiguous."""
    known = model.get_params()
    matches = [name] if name in known else [key for key in known if key.endswith(f"__{name}")]
    if len(matches) != 1:
        problem = "an ambiguous" if matches else "no"
        raise ValueError(f"{name!r} is {problem} setting of {model!r}. Use {quoted(matches or known, 20)}.")
    return matches[0]


def models_first(settings: Mapping[str, object]) -> list[str]:
    """A new inner model must go in before the settings that are meant for it."""
    return sorted(settings, key=lambda name: not hasattr(settings[name], "get_params"))
