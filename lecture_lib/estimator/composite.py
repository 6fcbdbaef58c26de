"""A model that is built around another."""

from __future__ import annotations

from typing import Any

from lecture_lib.estimator.base import Estimator
from lecture_lib.estimator.copies import clone
from lecture_lib.estimator.model import Model


def is_regressor(model: Model) -> bool:
    """Whether a model, ours or scikit-learn's, predicts numbers rather than classes."""
    if isinstance(model, Estimator):
        return model.kind == "regressor"
    from sklearn.base import is_regressor as by_its_tags

    return by_its_tags(model)


class Composite(Estimator):
    """It fits copies of `model`, and so takes the data that `model` takes."""

    model: Any  # a `Model`, with whatever further methods its class has, such as `predict_proba`

    @property
    def accepts_sparse(self) -> bool:  # type: ignore[override]
        """Whether the inner model does."""
        return getattr(self.model, "accepts_sparse", True)

    def _copy_that_scores(self) -> Any:
        """A copy of `model`, which must be a classifier that gives scores."""
        model = clone(self.model)
        if is_regressor(model) or not hasattr(model, "decision_function"):
            raise ValueError(
                f"{type(self).__name__} needs a classifier that gives scores, but {model!r} has no "
                "decision_function. Pass one such as SVC()."
            )
        return model
