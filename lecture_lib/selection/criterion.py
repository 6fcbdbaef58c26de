"""Scoring a fitted model on held-out rows, by any metric of the course or by the user's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from lecture_lib.estimator import clone, is_regressor
from lecture_lib.metrics.by_name import METRICS, Metric, metric_named
from lecture_lib.metrics.labels import positive_class
from lecture_lib.selection.users_metric import as_metric, bound_positive, name_of, prefers_lower
from lecture_lib.validation import Data, Vector, as_labels, distinct, encode_classes, quoted


@dataclass(frozen=True)
class Criterion:
    """A metric, and the class that it counts as positive."""

    name: str
    metric: Metric
    positive: Any = None
    is_users: bool = False

    def __call__(self, model: Any, X: Data, y: Data) -> float:
        """The metric of a fitted model on these rows."""
        truth, needs = as_labels(y), self.metric.needs
        if needs == "probabilities":
            if not hasattr(model, "predict_proba"):
                raise ValueError(
                    f"{self.name!r} needs probabilities, and {model!r} has none. Wrap it in PlattScaled."
                )
            return self._value(truth, model.predict_proba(X), labels=model.classes_)
        if needs != "scores":
            return self._value(truth, model.predict(X))
        if (truth == truth[0]).all():
            raise ValueError(
                f"A held-out part has only one class, {quoted(truth[:1])}, and {self.name} ranks one class "
                "against the other. Use fewer folds, smaller groups or another metric."
            )
        return self._value(truth, oriented_scores(model, X, self.positive))

    def _value(self, truth: Data, output: Data, **named: Any) -> float:
        if self.metric.needs_positive:
            named["positive"] = self.positive
        value = self.metric.function(truth, output, **named)
        if not (isinstance(value, Real) or getattr(value, "shape", None) == ()):
            raise ValueError(f"A metric must return one number, but {self.name} returned {value!r:.60}.")
        return float(value)

    def is_minimised(self, y: Data) -> bool:
        """Whether lower is better. A user's function is asked how it rates right answers and wrong ones."""
        if not self.is_users:
            return self.metric.lower_is_better
        truth = as_labels(y)
        named = {"labels": distinct(truth)[0]} if self.metric.needs == "probabilities" else {}
        return prefers_lower(partial(self._value, truth, **named), self.metric, truth, self.positive)


def oriented_scores(model: Any, X: Data, positive: Any) -> Vector:
    """A two-class model's scores, higher for `positive`. Log-odds are preferred: they do not saturate."""
    column = list(model.classes_).index(positive)
    if not hasattr(model, "decision_function"):
        return model.predict_proba(X)[:, column]
    return model.decision_function(X) if column == 1 else -model.decision_function(X)


def criterion_for(model: Any, y: Data, metric: str | Callable[..., float] | None, positive: Any) -> Criterion:
    """Check, before anything is fitted, that the metric suits the model and the labels."""
    regression = is_regressor(clone(model))
    if metric is None:
        metric = "r2" if regression else "accuracy"
    classes = [] if regression else encode_classes(y)[0].tolist()
    if (bound := bound_positive(metric)) is not None:
        if positive is not None and positive != bound:
            raise ValueError(f"positive={positive!r}, but the metric is bound to {bound!r}. Name it once.")
        positive = bound
    if positive is not None and (np.ndim(positive) or positive not in classes):
        advice = "A regressor has no classes" if regression else f"Choose one of {quoted(classes)}"
        raise ValueError(f"positive={quoted([positive])} occurs nowhere. {advice}.")
    name, found, is_users = _look_up(metric, classes, positive)
    if regression != (found.needs == "numbers"):
        kind, fitting = (
            ("regressor", '"r2" or "rmse"') if regression else ("classifier", '"accuracy" or "f1"')
        )
        raise ValueError(f"The metric {name!r} cannot judge a {kind}. Use one such as {fitting}.")
    if found.needs_positive and len(classes) > 2:
        average = f"macro_{name}" if f"macro_{name}" in METRICS else "balanced_accuracy"
        raise ValueError(
            f"The metric {name!r} is for two classes, but y has {len(classes)}. Use {average!r}, or set one "
            "class against the rest by passing y == label."
        )
    positive = positive_class(classes, positive) if found.needs_positive else None
    return Criterion(name, found, positive, is_users)


def _look_up(metric: Any, classes: list[Any], positive: Any) -> tuple[str, Metric, bool]:
    """The metric's name, what it needs, and whether it is the user's own."""
    if not callable(metric):
        return metric, metric_named(metric), False
    function = metric.func if isinstance(metric, partial) else metric
    for name, known in METRICS.items():
        if known.function is function:
            return name, replace(known, function=metric), False
    return name_of(metric), as_metric(metric, classes, positive), True
