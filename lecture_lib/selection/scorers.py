"""A scorer: a metric function, the output that it takes from a model, and whether greater is better."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self, TypeAlias

import numpy as np

from lecture_lib.estimator import Model, is_regressor
from lecture_lib.metrics.by_name import METRICS
from lecture_lib.metrics.labels import positive_class
from lecture_lib.validation import Data, Label, Labels, Matrix, as_labels, quoted

MetricFunction: TypeAlias = Callable[..., float]
RESPONSES = ("label", "score", "probability")
POSITIVE_KEYWORDS = ("positive", "pos_label")


@dataclass(frozen=True, repr=False)
class Scorer:
    """A function as a measure of a fitted model. `scorer` makes one.

    Attributes:
        response: One of `RESPONSES` for a function of (y, output), or "model" for one of (model, X, y).
        greater_is_better: None if the user has not said.
        positive: The positive class, if the function needs one. `for_classes` sets it.
        prefers_probabilities: Whether a "score" is `predict_proba` for a model that has both.
    """

    function: MetricFunction
    name: str
    response: str
    greater_is_better: bool | None
    positive: Label | None = None
    prefers_probabilities: bool = False

    def measure(self, model: Model, X: Data, y: Data) -> float:
        """The metric of a fitted model on the rows X, whose truth is y, (rows,). A loss keeps its sign."""
        truth = as_labels(y)
        if self.response == "model":
            return self._one_number(self.function(model, X, truth))
        if self.response == "label":
            return self.rate(truth, model.predict(X))
        if self.response == "score" and (truth == truth[0]).all():
            raise ValueError(
                f"A held-out part has only one class, {quoted(truth[:1])}, and {self.name} ranks one class "
                "against the other. Use fewer folds, smaller groups or another metric."
            )
        return self.rate(truth, self._columns(model, X), model.classes_)

    def _columns(self, model: Model, X: Data) -> Matrix:
        """The model's scores or probabilities, of shape (rows, classes)."""
        has_probabilities = hasattr(model, "predict_proba")
        takes_scores = self.response == "score" and not (has_probabilities and self.prefers_probabilities)
        if takes_scores and hasattr(model, "decision_function"):
            scores = model.decision_function(X)
            return scores if scores.ndim == 2 else np.outer(scores, [-1, 1])
        if not hasattr(model, "predict_proba"):
            raise no_probabilities(self.name, model)
        return model.predict_proba(X)

    def rate(self, truth: Labels, output: Labels, classes: Labels | None = None) -> float:
        """Call the function on predictions, or on a matrix that has a column for each of `classes`."""
        positive = self.positive
        offered: dict[str, object] = {}
        if classes is not None and positive is not None:
            truth, output, positive = truth == positive, output[:, list(classes).index(positive)], True
        elif classes is not None:
            offered["labels"] = classes
        if positive is not None:
            offered |= dict.fromkeys(POSITIVE_KEYWORDS, positive)
        taken = {name: value for name, value in offered.items() if name in self._defaults}
        return self._one_number(self.function(truth, output, **taken))

    def for_classes(self, classes: list[Label], positive: Label | None) -> Self:
        """This scorer with its positive class settled: the one that is named, or that the labels imply."""
        bound = self.function.keywords if isinstance(self.function, partial) else {}
        for fixed in (bound[keyword] for keyword in POSITIVE_KEYWORDS if keyword in bound):
            if positive is not None and positive != fixed:
                raise ValueError(
                    f"positive={positive!r}, but the metric is bound to {fixed!r}. Name it once."
                )
            positive = fixed
        if positive is not None and (np.asarray(positive).ndim or positive not in classes):
            advice = f"Choose one of {quoted(classes)}" if classes else "A regressor has no classes"
            raise ValueError(f"positive={quoted([positive])} occurs nowhere. {advice}.")
        if positive is not None and len(classes) > 2 and (self.response == "score" or self.name == "roc_auc"):
            raise ValueError(
                f"With {len(classes)} classes, {self.name} is given a score for each. Leave out positive, or "
                "set one class against the rest by passing y == label."
            )
        if len(classes) == 2 and self._needs_positive():
            return replace(self, positive=positive_class(classes, positive))
        return replace(self, positive=positive if self.response == "label" else None)

    def _needs_positive(self) -> bool:
        """Whether, given two classes, the function must know which is the positive one."""
        if is_ours(self.function, self.name):
            return METRICS[self.name].needs_positive
        # scikit-learn's pos_label=1 names no class: among the labels 1 and 2 it would be arbitrary.
        assumes_1 = 1 in map(self._defaults.get, POSITIVE_KEYWORDS)
        return self.response != "label" or (assumes_1 and self._defaults.get("average", "binary") == "binary")

    @cached_property
    def _defaults(self) -> dict[str, object]:
        return {name: each.default for name, each in inspect.signature(self.function).parameters.items()}

    def _one_number(self, value: float) -> float:
        if np.ndim(value) or np.asarray(value).dtype.kind not in "fiub":
            raise ValueError(f"A metric must return one number, but {self.name} returned {value!r:.60}.")
        return float(value)

    def __call__(self, model: Model, X: Data, y: Data) -> float:
        """As scikit-learn calls its `scoring`: it always maximises, so a loss is negated."""
        classes = [] if is_regressor(model) else model.classes_.tolist()
        value = self.for_classes(classes, None).measure(model, X, y)
        return value if self.greater_is_better else -value

    def __repr__(self) -> str:
        return f"scorer({self.name}, response={self.response!r}, greater_is_better={self.greater_is_better})"


def scorer(function: MetricFunction, response: str = "label", greater_is_better: bool = True) -> Scorer:
    """Make your own function a `metric` for `cross_validate`, `grid_search` or `learning_curve`.

    Args:
        function: Takes the truth and the model's output for the held-out rows, and returns one number.
            If it has an argument `positive` or `pos_label`, it is told the positive class.
        response: The output that it takes. "label" is `predict`, for a regressor too. "score" is
            `decision_function`, and "probability" is `predict_proba`. With two classes, these two give it
            `y == positive` and that class's values, of shape (rows,); with more, y and (rows, classes).
        greater_is_better: False for a loss or a cost, which a search then minimises. It keeps its sign.

    >>> import lecture_lib as ll
    >>> mistakes = scorer(lambda y, y_pred: (y != y_pred).sum(), greater_is_better=False)
    >>> X, y = ll.datasets.rings()
    >>> ll.grid_search(ll.SVC(), {"kernel": ["linear", "rbf"]}, X, y, metric=mistakes).best_params
    {'kernel': 'rbf'}
    """
    if not callable(function) or second_argument(function, of=2) is None:
        raise ValueError(
            f"scorer needs a function of (y_true, y_pred), but got {function!r:.60}. "
            "A metric's name, or one of scikit-learn's scorers, can be passed as metric just as it is."
        )
    if response not in RESPONSES:
        raise ValueError(f"response must be one of {quoted(RESPONSES)}, but got {response!r}.")
    if not isinstance(greater_is_better, bool | np.bool_):
        raise ValueError(f"greater_is_better must be True or False, but got {greater_is_better!r}.")
    return Scorer(function, name_of(function), response, bool(greater_is_better))


def second_argument(function: MetricFunction, of: int) -> str | None:
    """The name of the second argument, or None if the function cannot be called with `of` arguments."""
    try:
        return list(inspect.signature(function).bind(*range(of)).arguments)[:2][-1]
    except TypeError:
        return None


def is_ours(function: MetricFunction, name: str) -> bool:
    """Whether a function is the library's measure of that name."""
    return name in METRICS and unwrapped(METRICS[name].function) is unwrapped(function)


def unwrapped(function: MetricFunction) -> MetricFunction:
    """The function inside a `functools.partial`."""
    return function.func if isinstance(function, partial) else function


def name_of(function: MetricFunction) -> str:
    """What tables and messages call a metric."""
    name = getattr(unwrapped(function), "__name__", "")
    return name if name.isidentifier() else "score"


def no_probabilities(name: str, model: Model) -> ValueError:
    """The error for a metric of probabilities on a model that has none."""
    return ValueError(f"{name!r} needs probabilities, and {model!r} has none. Wrap it in PlattScaled.")
