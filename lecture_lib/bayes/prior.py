"""Checking a prior P(class) that the user gives."""

import math
from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np

from lecture_lib.validation import Labels, Vector, check_number, quoted

ClassPrior: TypeAlias = Mapping[Any, float] | str | None


def given_prior(class_prior: ClassPrior, classes: Labels) -> Vector:
    """One number for each class, in proportion to P(class)."""
    if isinstance(class_prior, str) and class_prior == "uniform":
        return np.ones(len(classes))
    if not isinstance(class_prior, Mapping):
        raise ValueError(
            f'class_prior must be None, "uniform" or a dict with a probability for each class '
            f"({quoted(classes)}), but got {class_prior!r:.60}."
        )
    labels: list[Hashable] = classes.tolist()
    if set(class_prior) != set(labels):
        raise ValueError(
            f"class_prior names {quoted(class_prior) or 'no class'}, but the classes are {quoted(labels)}. "
            "Give one probability for each class."
        )
    prior = np.array([check_number(f"class_prior[{label!r}]", class_prior[label]) for label in labels])
    if not math.isclose(prior.sum(), 1, abs_tol=1e-6):
        raise ValueError(f"class_prior must sum to 1, but sums to {prior.sum():g}. Divide by that sum.")
    return prior
