"""Bayes' rule with conditionally independent features. Each model adds only its likelihood P(xⱼ | class)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from lecture_lib.bayes.explanation import Explanation
from lecture_lib.bayes.factor import Factor, Factors
from lecture_lib.bayes.prior import ClassPrior, given_prior
from lecture_lib.estimator import Estimator
from lecture_lib.markup import Html, Table, join, text
from lecture_lib.validation import (
    Data,
    Indices,
    Label,
    Labels,
    Mask,
    Matrix,
    Vector,
    as_classes,
    as_weights,
    check_aligned,
    column_names,
    encode_classes,
    n_columns,
    one_row,
    quoted,
    take_rows,
)

if TYPE_CHECKING:
    from sklearn.utils import Tags

MAX_LINES = 20  # of a likelihood table
Features = TypeVar("Features")  # X after it was checked: a matrix, or a list of columns of categories


class NaiveBayes(Estimator, Generic[Features]):
    """P(class | x) = P(class) · Πⱼ P(xⱼ | class) / P(x), computed in logs so that nothing underflows.

    A model defines `fit`, `_as_features` and `_log_likelihood`. A row of weight 2 counts twice in every
    estimate, except that `GaussianNB` still treats a class of one row as such.

    Attributes:
        classes_: The sorted labels, (classes,).
        class_counts_: The number of rows, or their total weight, in each class, (classes,).
        prior_: P(class), (classes,).
        prior_weights_: Its numerators, for tables that show it as a fraction such as 9/14.
    """

    class_prior: ClassPrior
    features_are: str  # "measurements", "counts", "bits" or "categories"
    # The advice for a row that is impossible in every class
    when_impossible = "Each class has a zero count that rules it out: smooth the counts, with alpha=1."
    likelihood_caption = "P(feature | class)"

    def _fit_prior(self, X: Data, y: Data, sample_weight: Data | None) -> tuple[Features, Indices, Vector]:
        """The start of every `fit`: check the training data, and estimate P(class).

        Returns:
            The checked rows, each row's position in `classes_`, and each row's weight (1 by default).
        """
        self._forget()
        features = self._as_features(X)
        self.classes_, codes = encode_classes(y)
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        weights = as_weights(sample_weight, len(codes))
        if not weights.all():  # a row of weight 0 must not even add a category or a class
            kept = np.flatnonzero(weights)
            if np.ptp(codes[kept]) == 0:
                raise ValueError(
                    f"Only one class, {quoted(self.classes_[codes[kept[:1]]])}, has rows of weight above 0. "
                    "Give another class some weight."
                )
            return self._fit_prior(take_rows(X, kept), as_classes(y)[kept], weights[kept])
        self.columns_ = column_names(X)

        # P(class) = rows of that class / all rows, unless the user gives a class_prior
        counts = self.class_counts_ = np.bincount(codes, weights).astype(float)
        self.prior_weights_ = (
            counts if self.class_prior is None else given_prior(self.class_prior, self.classes_)
        )
        self.prior_ = self.prior_weights_ / self.prior_weights_.sum()
        return features, codes, weights

    def _as_features(self, X: Data) -> Features:
        """Check the user's rows, and return them in the form that the model works on."""
        raise NotImplementedError

    def _log_likelihood(self, X: Features) -> Matrix:
        """Σⱼ log P(xⱼ | class), of shape (classes, rows): NumPy is quickest along a long last axis."""
        raise NotImplementedError

    def log_joint(self, X: Data) -> Matrix:
        """log P(class, x), of shape (rows, classes)."""
        self._check_names(X)
        features = self._as_features(X)
        self._check_columns(X, n_columns(X))
        # log P(class) + Σⱼ log P(xⱼ | class)
        return np.log(self.prior_) + self._log_likelihood(features).T

    def predict(self, X: Data) -> Labels:
        """The most probable class of each row. The evidence P(x) is the same for all, so it is left out."""
        log_joint = self.log_joint(X)
        best = _first_true(log_joint == self._largest(log_joint))
        return self.classes_.take(best)

    def predict_proba(self, X: Data) -> Matrix:
        """The posterior P(class | x), of shape (rows, classes)."""
        # P(class | x) = P(class, x) / Σ P(class, x)
        joint = np.exp(self._relative_log_joint(X))
        return joint / joint.sum(axis=1, keepdims=True)

    def predict_log_proba(self, X: Data) -> Matrix:
        """log P(class | x), which stays finite where the probability underflows to 0."""
        log_joint = self._relative_log_joint(X)
        return log_joint - np.log(np.exp(log_joint).sum(axis=1, keepdims=True))

    def decision_function(self, X: Data) -> Matrix:
        """Log-odds, which still rank rows whose probabilities all round to 1.

        With two classes, those of `classes_[1]`, (rows,). With more, each against the rest, (rows, classes).
        """
        log_joint = self._relative_log_joint(X)
        if len(self.classes_) == 2:
            return log_joint[:, 1] - log_joint[:, 0]
        # The rest of class k is the classes before it, plus those after it.
        before, after = np.full((2, *log_joint.shape), -np.inf)
        before[:, 1:] = np.logaddexp.accumulate(log_joint[:, :-1], axis=1)
        after[:, :-1] = np.logaddexp.accumulate(log_joint[:, :0:-1], axis=1)[:, ::-1]
        return log_joint - np.logaddexp(before, after)

    def _relative_log_joint(self, X: Data) -> Matrix:
        """The log joints minus each row's largest (the log-sum-exp trick), so that exp gives no 0/0."""
        log_joint = self.log_joint(X)
        return log_joint - self._largest(log_joint)

    def _largest(self, log_joint: Matrix) -> Matrix:
        """Each row's largest log joint, of shape (rows, 1). That joint must be above 0."""
        largest = log_joint.max(axis=1, keepdims=True)
        if not (is_possible := np.isfinite(largest)).all():
            raise ValueError(
                f"Row {is_possible.argmin()} has zero likelihood under every class "
                f"({quoted(self.classes_)}), so its posterior is 0/0. {self.when_impossible}"
            )
        return largest

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = self.features_are == "counts"
        tags.input_tags.categorical = tags.input_tags.string = self.features_are == "categories"
        tags.classifier_tags.poor_score = self.features_are != "measurements"  # on the checks' blobs
        return tags

    # The rest only shows a fitted model.

    def explain(self, row: Data) -> Explanation:
        """Each factor of the product for one example: a list, a dict by column name, or a one-row table."""
        self._check_fitted()
        X = one_row(row, self.columns_)
        log_posterior = self.predict_log_proba(X)[0]
        features = list(self.columns_ or range(self.n_features_in_))
        factors = self._factors(self._as_features(X))
        return Explanation(self.classes_, features, self._prior_factor(), factors, log_posterior)

    def prior_table(self) -> Table:
        """P(class), as a fraction and a decimal."""
        self._check_fitted()
        return Table(["class", *self.classes_], [self._prior_factor().line()])

    def likelihood_table(self, *features: Label) -> Table:
        """What each class expects of the named features, or of the first ones if none is named.

        >>> import lecture_lib as ll
        >>> ll.MultinomialNB().fit([[3, 1], [1, 3]], ["a", "b"]).likelihood_table(0)
        P(feature | class)
          feature             a             b
        feature 0  4/6 = 0.6667  2/6 = 0.3333
        """
        self._check_fitted()
        known: Sequence[Label] = self.columns_ or range(self.n_features_in_)
        if unknown := [feature for feature in features if feature not in known]:
            raise ValueError(f"The model has no feature {quoted(unknown)}. It has {quoted(known)}.")
        columns = [known.index(feature) for feature in features] or range(len(known))
        every_line = (line for column in columns for line in self._lines(column))
        lines = list(islice(every_line, None if features else MAX_LINES))
        caption = self.likelihood_caption
        if next(every_line, None):
            caption += f": the first {MAX_LINES} lines for {len(known):,} features. "
            caption += "Name those you want in likelihood_table(...)."
        return Table(["feature", *self.classes_], lines, caption)

    def _prior_factor(self) -> Factor:
        return Factor.ratio("prior", self.prior_weights_, self.prior_weights_.sum())

    def _name(self, column: int) -> str:
        name = column if self.columns_ is None else self.columns_[column]
        return f"feature {name}" if isinstance(name, int) else str(name)

    def _factors(self, X: Features) -> Factors:
        """P(xⱼ | class) for each feature of the only row of X."""
        raise NotImplementedError

    def _lines(self, column: int) -> Iterator[list[str]]:
        """One feature's lines in the likelihood table."""
        raise NotImplementedError

    def _repr_html_(self) -> Html:
        title = Html(f"<p><code>{text(repr(self))}</code></p>")
        if not self.__sklearn_is_fitted__():
            return title
        return join(title, self.prior_table()._repr_html_(), self.likelihood_table()._repr_html_())


def _first_true(mask: Mask) -> Indices:
    """`mask.argmax(axis=1)`, which NumPy computes slowly for a few long columns."""
    countdown = np.arange(mask.shape[1], 0, -1, dtype=np.int16)
    return len(countdown) - (mask * countdown).max(axis=1)
