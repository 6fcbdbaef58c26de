"""The one mechanism by which a learned transformation wraps a model.

The transformation is learned in `fit`, so cross-validation learns it anew inside each fold.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from types import MethodType
from typing import TYPE_CHECKING, Any, Self, cast

from lecture_lib.estimator import (
    Composite,
    Estimator,
    Fit,
    Model,
    clone,
    fit_all,
    fit_weighted,
    is_regressor,
    takes_kernel_matrix,
)
from lecture_lib.markup import Html, text
from lecture_lib.validation import (
    Data,
    Label,
    Labels,
    Vector,
    as_weights,
    check_aligned,
    column_names,
    n_columns,
    n_rows,
    one_row,
    with_names,
)

if TYPE_CHECKING:
    from sklearn.utils import Tags


class PassedThrough:
    """A method of the inner model, given transformed rows. It exists only where the inner model has it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, wrapper: Wrapper | None, owner: type | None = None) -> Any:
        if wrapper is None:
            return self
        inner_method = getattr(getattr(wrapper, "model_", wrapper.model), self.name)

        def method(self: Wrapper, X: Data, *args: object, **options: object) -> object:
            self._check_fitted()
            rows = self.transform(one_row(X, self.columns_) if method.__name__ == "explain" else X)
            return getattr(self.model_, method.__name__)(self._for_model(rows), *args, **options)

        method.__name__, method.__doc__ = self.name, inner_method.__doc__
        return MethodType(method, wrapper)


class Wrapper(Composite):
    """A model that sees its rows through a transformation. The fitted inner model is `model_`.

    A subclass stores `model` and its own settings in `__init__`, and defines `_learn` and `_apply`.
    """

    model_: Any  # it has whatever attributes its class learns

    decision_function = PassedThrough()
    pairwise_scores = PassedThrough()
    predict_proba = PassedThrough()
    predict_log_proba = PassedThrough()
    explain = PassedThrough()

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        """Check the training rows, learn the transformation, and return them transformed."""
        raise NotImplementedError

    def _apply(self, X: Data) -> Data:
        """Check and transform rows, whose columns are known to be those of `fit`."""
        raise NotImplementedError

    def _output_names(self) -> list[Label] | None:
        """The names of the transformed columns, for the inner model to show."""
        return self.columns_

    def _unfitted_model(self) -> Model:
        """The copy of `model` to fit on the transformed rows."""
        return clone(self.model)

    @property
    def kind(self) -> str:
        """That of the inner model."""
        return "regressor" if is_regressor(self.model) else "classifier"

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn the transformation, then fit a copy of the model on the transformed rows.

        Args:
            X: The training rows, (rows, columns); for `BagOfWords`, a text for each row.
            y: Their labels or targets, (rows,).
            sample_weight: A weight for each row, (rows,). A row of weight 0 teaches nothing.
        """
        rows = self._training_rows(X, y, sample_weight)
        return self._adopt(fit_weighted(self._unfitted_model(), rows, y, sample_weight), X)

    @classmethod
    def fit_batch(cls, fits: Sequence[Fit]) -> list[Model]:
        """Learn each transformation once, however many models share it, and fit those as a batch."""
        learned: dict[tuple[object, ...], tuple[Wrapper, Data]] = {}
        wrappers, inner_fits = [], []
        for model, X, y in fits:
            wrapper = cast(Wrapper, model)
            key = id(X), id(y), wrapper._what_learning_depends_on()
            if key not in learned:
                first = clone(wrapper)
                learned[key] = first, first._training_rows(X, y)
            first, rows = learned[key]
            wrappers.append(copy(first))
            wrappers[-1].model = wrapper.model
            inner_fits.append(Fit(wrappers[-1]._unfitted_model(), rows, y))
        fitted = fit_all(inner_fits)
        return [wrapper._adopt(inner, fit.X) for wrapper, inner, fit in zip(wrappers, fitted, fits)]

    def _what_learning_depends_on(self) -> tuple[object, ...]:
        """The wrapper's own settings, and the kind of rows that the inner model takes."""
        own = [id(value) for name, value in self.get_params(deep=False).items() if name != "model"]
        takes_sparse = getattr(self.model, "accepts_sparse", None)
        return *own, type(self.model), self.kind, takes_sparse, takes_kernel_matrix(self.model)

    def _training_rows(self, X: Data, y: Data, sample_weight: Data | None = None) -> Data:
        model = clone(self.model)
        if not hasattr(model, "predict"):
            raise ValueError(
                f"{type(self).__name__} wraps a model that predicts, such as SVC(), not {model!r}."
            )
        if takes_kernel_matrix(model):
            raise ValueError(
                f"{type(self).__name__} works on features, but the model takes a precomputed kernel. "
                "Name the kernel instead, or pass it as a function."
            )
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        self._forget()
        self.columns_ = column_names(X)
        return self._for_model(self._learn(X, y, as_weights(sample_weight, n_rows(X))))

    def _for_model(self, rows: Data) -> Data:
        """Our own models are told the names of the columns, for their messages and explanations."""
        is_ours = isinstance(getattr(self, "model_", self.model), Estimator)
        return with_names(rows, self._output_names()) if is_ours else rows

    def _adopt(self, fitted: Model, X: Data) -> Self:
        self.model_ = fitted
        if self.kind == "classifier":
            self.classes_ = fitted.classes_
        self._remember_columns(X, n_columns(X))
        return self

    def transform(self, X: Data) -> Data:
        """The rows of X as the inner model sees them, (rows, transformed columns)."""
        self._check_columns(X, n_columns(X))
        return self._apply(X)

    def fit_transform(self, X: Data, y: Data, sample_weight: Data | None = None) -> Data:
        """Fit, and return the training rows as the inner model saw them."""
        return self.fit(X, y, sample_weight).transform(X)

    def predict(self, X: Data) -> Labels:
        """The inner model's prediction for each transformed row of X, (rows,)."""
        rows = self._for_model(self.transform(X))
        return self.model_.predict(rows)

    def __sklearn_tags__(self) -> Tags:
        from sklearn.utils import TransformerTags

        return replace(super().__sklearn_tags__(), transformer_tags=TransformerTags())

    def _repr_html_(self) -> Html:
        model = getattr(self, "model_", None)  # only our own HTML is known to keep labels as text
        inner = getattr(model, "_repr_html_", str)() if isinstance(model, Estimator) else ""
        return Html(f"<p><code>{text(repr(self))}</code></p>{inner}")
