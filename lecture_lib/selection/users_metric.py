"""A user's own function as a metric: what it needs, read from its signature, and which way it points."""

import inspect
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from lecture_lib.metrics.by_name import Metric
from lecture_lib.validation import Labels, Matrix, Vector, distinct

POSITIVE_KEYWORDS = ("positive", "pos_label")
MOST_CONSTANT_ANSWERS = 20


def name_of(function: Any) -> str:
    """A function's name, seen through `functools.partial`."""
    return getattr(function.func if isinstance(function, partial) else function, "__name__", "score")


def bound_positive(function: Any) -> Any:
    """The positive class that a `functools.partial` fixes, if any."""
    bound = function.keywords if isinstance(function, partial) else {}
    return next((bound[keyword] for keyword in POSITIVE_KEYWORDS if keyword in bound), None)


def as_metric(function: Callable[..., float], classes: list[Any], positive: Any) -> Metric:
    """`function(y_true, y_pred)` as a metric. It is told the positive class if it has a keyword for it."""
    output, arguments = _output_name(function), inspect.signature(function).parameters
    metric = partial(Metric, lower_is_better=name_of(function).endswith(("error", "loss")))
    keywords = [keyword for keyword in POSITIVE_KEYWORDS if keyword in arguments]

    def of_labels(truth: Labels, predicted: Labels, positive: Any) -> float:
        return function(truth, predicted, **dict.fromkeys(keywords, positive))

    def of_scores(truth: Labels, score: Vector, positive: Any) -> float:
        return function(truth == positive, score, **dict.fromkeys(keywords, True))

    def of_probabilities(truth: Labels, P: Matrix, labels: Labels, positive: Any = None) -> float:
        if positive is not None:
            return of_scores(truth, P[:, list(labels).index(positive)], positive)
        return function(truth, P, **({"labels": labels} if "labels" in arguments else {}))

    if not classes:
        return metric(function, "numbers")
    if "prob" in output:
        return metric(of_probabilities, "probabilities", needs_positive=len(classes) == 2)
    if "score" in output or "decision" in output:
        return metric(of_scores, "scores", needs_positive=True)
    if positive is not None:
        return metric(partial(of_labels, positive=positive), "labels")
    # scikit-learn's pos_label=1 names no class: among the labels 1 and 2 it is a guess.
    is_averaged = "average" in arguments and arguments["average"].default != "binary"
    if len(classes) == 2 and not is_averaged and any(arguments[k].default == 1 for k in keywords):
        return metric(of_labels, "labels", needs_positive=True)
    return metric(function, "labels")


def _output_name(function: Callable[..., float]) -> str:
    """The name of the argument that takes the model's output."""
    signature = inspect.signature(function)
    try:
        return list(signature.bind("truth", "output").arguments)[-1]
    except TypeError:
        raise ValueError(
            f"A metric takes (y_true, y_pred), but {name_of(function)} takes {signature}. "
            'In place of a scorer, pass the function that it wraps, or a name such as "f1".'
        ) from None


def prefers_lower(rate: Callable[[Any], float], metric: Metric, truth: Labels, positive: Any) -> bool:
    """Whether right answers rate lower than most kinds of wrong ones. Failing that, the name decides."""
    ratings = []
    with warnings.catch_warnings(action="ignore"):
        for answer in _answers(truth, metric.needs, positive):
            ratings.append(math.nan)
            with suppress(ArithmeticError, ValueError):
                ratings[-1] = rate(answer)
    right, *wrong = ratings
    # A squared correlation, say, rates right and reversed answers alike, but for rounding.
    votes = sum(
        (right < each) - (right > each) for each in wrong if not math.isclose(right, each, rel_tol=1e-6)
    )
    return votes > 0 if votes else metric.lower_is_better


def _answers(truth: Labels, needs: str, positive: Any) -> Iterator[Any]:
    """The right output, then wrong ones: all wrong, shuffled, and the same for every row."""
    shuffled = np.random.default_rng(0).permutation(len(truth))
    if needs == "numbers":
        low, high = truth.min(), truth.max()
        yield from (truth, low + high - truth, truth[shuffled], truth / 2 + high)
        return
    classes, codes = distinct(truth)
    constants = (np.full_like(codes, k) for k in range(min(len(classes), MOST_CONSTANT_ANSWERS)))
    for claimed in (codes, (codes - 1) % len(classes), codes[shuffled], *constants):
        if needs == "labels":
            yield classes[claimed]
        elif needs == "scores":
            yield np.where(classes[claimed] == positive, 1.5, -1.5)
        else:
            yield 0.9 * (claimed[:, None] == np.arange(len(classes))) + 0.1 / len(classes)
