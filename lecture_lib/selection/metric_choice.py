"""From the `metric` argument of a validation to the scorer that it means."""

import inspect
from typing import TypeAlias

from lecture_lib.estimator import Model, clone, is_regressor
from lecture_lib.metrics.by_name import METRICS, metric_named
from lecture_lib.selection.scorers import (
    MetricFunction,
    Scorer,
    is_ours,
    name_of,
    no_probabilities,
    second_argument,
)
from lecture_lib.validation import Data, Label, encode_classes

# A name, a scorer (ours or scikit-learn's), a bare function, or None for the default.
MetricChoice: TypeAlias = str | MetricFunction | None
# The first of these that is in the name of a bare function's second argument says what it takes.
NAMED_RESPONSES = {"prob": "probability", "score": "score", "decision": "score", "pred": "label"}


def scorer_for(model: Model, y: Data, metric: MetricChoice, positive: Label | None) -> Scorer:
    """The scorer for `metric`, checked against the model and the labels before anything is fitted."""
    classes = [] if is_regressor(clone(model)) else encode_classes(y)[0].tolist()
    if metric is None:
        metric = "accuracy" if classes else "r2"

    if isinstance(metric, Scorer):
        found = metric
    elif not callable(metric):
        found = _library_scorer(metric_named(metric).function, metric, len(classes))
    elif is_ours(metric, name_of(metric)):
        found = _library_scorer(metric, name_of(metric), len(classes))
    else:
        found = _function_scorer(metric)

    if found.response == "model":
        if positive is not None:
            raise ValueError(
                "A scikit-learn scorer cannot be told the positive class. Leave out positive, and name it in "
                "make_scorer(..., pos_label=...); or use ll.scorer."
            )
        return found
    if not classes and found.response != "label":
        raise ValueError(
            f'The metric {found.name!r} cannot judge a regressor. Use one such as "r2" or "rmse".'
        )
    if found.response == "probability" and not hasattr(model, "predict_proba"):
        raise no_probabilities(found.name, model)
    return found.for_classes(classes, positive)


def _library_scorer(function: MetricFunction, name: str, classes: int) -> Scorer:
    """One of the library's own measures. A regressor has 0 classes."""
    metric = METRICS[name]
    if (classes == 0) != (metric.response == "number"):
        kind, fitting = ("classifier", '"accuracy" or "f1"') if classes else ("regressor", '"r2" or "rmse"')
        raise ValueError(f"The metric {name!r} cannot judge a {kind}. Use one such as {fitting}.")
    if classes > 2 and metric.needs_positive and name != "roc_auc":
        average = f"macro_{name}" if f"macro_{name}" in METRICS else "balanced_accuracy"
        raise ValueError(
            f"The metric {name!r} is for two classes, but y has {classes}. Use {average!r}, or set one "
            "class against the rest by passing y == label."
        )
    response = metric.response if classes else "label"
    # Softmax scores can be compared only within a row, so the AUC of many classes prefers probabilities.
    return Scorer(function, name, response, not metric.lower_is_better, prefers_probabilities=classes > 2)


def _function_scorer(function: MetricFunction) -> Scorer:
    """A bare metric, whose second argument says what it takes, or a function of (model, X, y)."""
    name, of_two, of_three = name_of(function), second_argument(function, 2), second_argument(function, 3)
    argument = of_two or of_three or ""
    response = next((response for word, response in NAMED_RESPONSES.items() if word in argument), None)
    # Before version 1.9, scikit-learn's log losses gave the name y_pred to probabilities.
    if of_two and response != "score" and name in ("log_loss", "d2_log_loss_score"):
        response = "probability"
    if of_two and response:
        return Scorer(function, name, response, greater_is_better=None)
    if of_three == "X" or (of_three and not of_two and not response):
        return Scorer(function, name, "model", greater_is_better=True)
    if of_two:
        raise ValueError(
            f"The metric's argument {of_two!r} does not say what it takes, as y_pred, y_score or y_prob "
            'would. Say it with metric=ll.scorer(function, response="label", greater_is_better=True), where '
            'response is "label" for predictions, "score" or "probability".'
        )
    raise ValueError(
        f"A metric takes (y_true, y_pred), and a scikit-learn scorer takes (model, X, y), but {name} takes "
        f"{inspect.signature(function)}. Fix its other arguments with functools.partial."
    )
