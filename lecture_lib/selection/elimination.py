"""Recursive feature elimination: fit, drop the columns with the smallest weights, and fit again."""

from __future__ import annotations

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np

from lecture_lib.estimator import Estimator, Fit, Model, clone, fit_weighted
from lecture_lib.preprocessing.standardized import Standardized
from lecture_lib.selection.platt import PlattScaled
from lecture_lib.selection.ranking import best_first
from lecture_lib.selection.running import with_progress
from lecture_lib.selection.selector import Selector
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.multiclass import OneVsOne, OneVsRest
from lecture_lib.validation import Data, Vector, as_matrix, check_count, is_sparse, n_columns


def squared_weights(model: Model) -> Vector:
    """Each column's w², summed over the pairs of classes if there are several."""
    if isinstance(model, Selector):
        weights = np.zeros(len(model.support_))
        weights[model.support_] = squared_weights(model.model_)
        return weights
    if isinstance(model, Standardized | PlattScaled):
        return squared_weights(model.model_)
    if isinstance(model, OneVsOne | OneVsRest):
        return np.sum([squared_weights(part) for part in model.models_.values()], axis=0)
    if not hasattr(model, "coef_"):
        raise ValueError(
            f'RFE ranks columns by their weights, and {model!r} has none. Use SVC(kernel="linear"), '
            "or choose columns with SelectBest."
        )
    return (np.atleast_2d(model.coef_) ** 2).sum(axis=0)


class RFE(Selector, Standardized):
    """A linear model that sees only the `keep` columns that survive elimination.

    Columns are standardised first, so their units change nothing. See Guyon, Weston, Barnhill and Vapnik,
    Gene selection for cancer classification using support vector machines (2002).

    Args:
        model: A model that learns weights, `coef_`.
        keep: How many columns to keep.
        step: How many columns each round drops, or, if below 1, which share of those left.

    Attributes:
        support_: True for each kept column, (features,). `selected_` has their names.
        ranking_: 1 for the kept columns, 2 for the last to go, and so on, (features,).

    >>> import lecture_lib as ll
    >>> X = [[0, 3, 100], [1, 1, 900], [8, 2, 200], [9, 4, 800]]
    >>> RFE(ll.SVC(kernel="linear"), keep=1).fit(X, [0, 0, 1, 1]).support_
    array([ True, False, False])
    """

    makes_many_fits = True  # so validation does not gather its fits into batches

    @classmethod
    def fit_batch(cls, fits: Sequence[Fit]) -> list[Model]:
        """One by one: which columns survive depends on the inner model, so nothing can be shared."""
        return Estimator.fit_batch(fits)

    def __init__(self, model: Model, keep: int = 10, step: float = 1) -> None:
        self.model, self.keep, self.step = model, keep, step

    def _sizes(self, columns: int) -> list[int]:
        """How many columns are left after each round."""
        keep, sizes = self._checked_keep(columns), [columns]
        is_share = isinstance(self.step, Real) and 0 < self.step < 1
        if not is_share:
            check_count("step, unless it is a share below 1,", self.step)
        while sizes[-1] > keep:
            dropped = math.ceil(self.step * sizes[-1]) if is_share else int(self.step)
            sizes.append(max(sizes[-1] - dropped, keep))
        return sizes[1:]

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        self.support_ = np.ones(n_columns(X), dtype=bool)
        Z = as_matrix(super()._learn(X, y, weights), sparse=True)
        sizes, remaining = self._sizes(Z.shape[1]), np.arange(Z.shape[1])
        self.ranking_ = np.ones(len(remaining), dtype=np.intp)
        model, start = clone(self.model), None
        for done, size in enumerate(with_progress(sizes, len(sizes), "Elimination")):
            if isinstance(model, Machine):  # a few columns fewer, and the solution is nearly the same
                start = model.fit(Z, y, weights, start).coefficients_
            else:
                fit_weighted(model, Z, y, None if (weights == 1).all() else weights)
            order = best_first(squared_weights(model))
            self.ranking_[remaining[order[size:]]] = len(sizes) + 1 - done
            kept = np.sort(order[:size])
            # `take` keeps each row in one piece in memory, which makes a fit on many columns quicker.
            Z, remaining = Z[:, kept] if is_sparse(Z) else Z.take(kept, axis=1), remaining[kept]
        self.support_ = self.ranking_ == 1
        return Z

    def _apply(self, X: Data) -> Data:
        return self._kept_columns(super()._apply(X))
