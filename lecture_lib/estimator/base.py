"""What every model shares: settings go in `__init__`, and learned values end in an underscore."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NoReturn, Self

import numpy as np

from lecture_lib.estimator.copies import rebuilt
from lecture_lib.estimator.model import Fit, Model
from lecture_lib.estimator.routing import RoutesMetadata
from lecture_lib.estimator.settings import full_name, models_first, takes_kernel_matrix
from lecture_lib.metrics.multiclass import confusion_table
from lecture_lib.metrics.regression import r2
from lecture_lib.validation import Data, Labels, check_aligned, check_same_columns, column_names, quoted, warn

if TYPE_CHECKING:
    from sklearn.utils import Tags


class Estimator(RoutesMetadata):
    """Settings, scoring and column checks, by scikit-learn's conventions."""

    classes_: Labels
    accepts_sparse = False

    @property
    def kind(self) -> str:
        """Either "classifier" or "regressor"."""
        return "classifier"

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the rows, and return the model.

        Args:
            X: The training rows, (rows, features).
            y: Their labels or targets, (rows,).
            sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.
        """
        raise NotImplementedError

    @classmethod
    def fit_batch(cls, fits: Sequence[Fit]) -> list[Model]:
        """Fit many models of this class, as a search does. A subclass may share work between them.

        Fits on the same rows have the very same X and y objects.
        """
        return [model.fit(X, y) for model, X, y in fits]

    def predict(self, X: Data) -> Labels:
        """The predicted class or number, (rows,), for X of shape (rows, features)."""
        raise NotImplementedError

    def score(self, X: Data, y: Data, sample_weight: Data | None = None) -> float:
        """Accuracy for a classifier, R² for a regressor.

        Args:
            X: The rows to predict, (rows, features).
            y: Their true labels or numbers, (rows,).
            sample_weight: A weight for each row, (rows,). A row of weight 2 counts as two rows.
        """
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        predicted = self.predict(X)
        if self.kind == "regressor":
            return r2(y, predicted, sample_weight)
        table, known = confusion_table(y, predicted, sample_weight=sample_weight), set(self.classes_.tolist())
        if unknown := [label for label in table.labels if label not in known]:
            warn(
                f"y holds {quoted(unknown)}, but the model's classes are {quoted(self.classes_)}. "
                "Those rows count as wrong: check that y is coded as it was in fit."
            )
        return table.accuracy

    @property
    def feature_names_in_(self) -> Labels:
        """`columns_` as scikit-learn has it: only where every name is text."""
        if not (self.columns_ and all(isinstance(name, str) for name in self.columns_)):
            raise AttributeError("feature_names_in_")
        return np.array(self.columns_, dtype=object)

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, object]:
        return {name: setting.default for name, setting in inspect.signature(cls).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """The settings by name. With `deep`, a wrapped model's appear too, as `model__C`."""
        settings = {name: getattr(self, name) for name in self._defaults()}
        for name, value in list(settings.items()) if deep else ():
            if hasattr(value, "get_params") and not isinstance(value, type):
                settings |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return settings

    def set_params(self, **settings: object) -> Self:
        """Change settings. A wrapped model's is `model__C`, or plain `C` where that is unambiguous."""
        for name in models_first(settings):
            own, _, inner = full_name(self, name).partition("__")
            if inner:
                getattr(self, own).set_params(**{inner: settings[name]})
            else:
                setattr(self, own, settings[name])
        return self

    def _remember_columns(self, X: Data, count: int) -> None:
        """Call at the end of `fit`, with X as the user gave it: this marks the model as fitted."""
        self.n_features_in_ = count
        self.columns_ = column_names(X)

    def _check_settings(self) -> None:
        """Refuse a bad setting. A search calls this before it fits anything."""

    def _forget(self) -> None:
        """Call at the start of `fit`, so that a fit that fails leaves no mixture of old and new."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise ValueError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")

    def _check_names(self, X: Data) -> None:
        """Call before the cells of X are read: an extra column is a clearer error than the text in it."""
        self._check_fitted()
        check_same_columns(column_names(X), self.columns_)

    def _check_columns(self, X: Data, count: int) -> None:
        """Refuse rows whose columns are not those seen in `fit`."""
        self._check_names(X)
        if count != self.n_features_in_:
            advice = "Reshape your data: a single example is [row]" if count == 1 else "Pass the same columns"
            raise ValueError(
                f"X has {count} features, but {type(self).__name__} is expecting {self.n_features_in_} "
                f"features as input. {advice}."
            )

    def _missing_attribute(self, name: str) -> NoReturn:
        """Refuse an attribute that the model lacks, with the likely cause."""
        advice = ""
        if name.endswith("_") and not name.startswith("_"):
            if not self.__sklearn_is_fitted__():
                advice = " It is not fitted yet: call fit(X, y) first."
            elif hasattr(vars(self).get("model_"), name):
                advice = f" The model inside has one: use .model_.{name}."
        elif name in ("predict_proba", "predict_log_proba") and self.kind == "classifier":
            advice = " For probabilities, wrap it in PlattScaled."
        raise AttributeError(f"This {type(self).__name__} has no {name}.{advice}", name=name, obj=self)

    if not TYPE_CHECKING:  # which would let any misspelt name pass
        __getattr__ = _missing_attribute

    def __repr__(self) -> str:
        changed = [
            f"{name}={getattr(value, '__name__', None) or repr(value)}"
            for name, value in self.get_params(deep=False).items()
            if repr(value) != repr(self._defaults()[name])
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_clone__(self) -> Self:
        copy = rebuilt(self)
        if self._requests:
            copy._requests = self._requests
        return copy

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type=self.kind,
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if self.kind == "classifier" else None,
            regressor_tags=RegressorTags() if self.kind == "regressor" else None,
            input_tags=InputTags(sparse=self.accepts_sparse, pairwise=takes_kernel_matrix(self)),
        )


def check_settings(model: Model) -> None:
    """Refuse a bad setting of a model, or of a model inside it, without fitting anything."""
    for part in [model, *model.get_params().values()]:
        if isinstance(part, Estimator):
            part._check_settings()
