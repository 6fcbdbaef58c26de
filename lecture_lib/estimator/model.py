"""What the library asks of a model, whether it is ours or scikit-learn's."""

from typing import NamedTuple, Protocol, Self, TypeVar

from lecture_lib.validation import Data, Labels


class Model(Protocol):
    """Anything that follows scikit-learn's conventions. Only a fitted classifier has `classes_`."""

    classes_: Labels

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the rows of X and their labels or targets y."""

    def predict(self, X: Data) -> Labels:
        """The predicted class or number for each row."""

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """The settings by name."""

    def set_params(self, **settings: object) -> Self:
        """Change some settings."""


SomeModel = TypeVar("SomeModel", bound=Model)  # for a function that returns the kind of model it is given


class Fit(NamedTuple):
    """An unfitted model, and the rows to fit it on."""

    model: Model
    X: Data
    y: Data
