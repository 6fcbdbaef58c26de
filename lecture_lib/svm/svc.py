"""The support vector classifier."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from lecture_lib.markup import Table
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.threads import spans
from lecture_lib.svm.kernel_settings import KernelSetting
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.pairs import Pairs
from lecture_lib.svm.report import MAX_ROWS, points_table, summary
from lecture_lib.svm.votes import best_class, clear_winners, rank_classes
from lecture_lib.svm.weights import ClassWeight, weigh_classes
from lecture_lib.validation import Data, Indices, Labels, Matrix, Rows, Vector, encode_classes

MAX_SCORES = 2_000_000  # of pairs of classes, in memory at once


class SVC(Machine):
    """The support vector classifier: it minimises ½‖w‖² + C·Σξ. More than two classes go one against one.

    A row's slack ξ = max(0, 1 − y·f(x)) is how far it falls short of its edge of the margin. `fit` is in
    `machine.py`, since regression shares it.

    Args:
        C: The penalty on the slack variables ξ. `math.inf` is the hard margin.
        kernel: "linear", "poly", "rbf", "precomputed", or a function of two sets of rows.
        gamma: A number; "scale", 1 over the sum of the column variances; or "auto", 1 over the column count.
        degree, coef0: Those of the polynomial kernel, (gamma · a·b + coef0)^degree.
        class_weight: None, "balanced" or a dict by class. It multiplies C.
        tol: The largest duality gap that is accepted, and the KKT violation at which a large fit stops. A fit
            of up to 1,200 rows goes on to the optimum, whatever `tol` is.
        solver: "auto" for the fast solvers, or "smo" for plain sequential minimal optimisation.

    Attributes:
        alpha_, coefficients_, slack_, bounds_: α, αy, ξ and C for each training row, (rows,).
        support_, support_vectors_: The numbers of the rows with α > 0, and those rows.
        coef_, intercept_, margin_: w (for the linear kernel), b and 2 / ‖w‖.
        objective_, duality_gap_: The dual objective, and (primal − dual) / primal.

    With k > 2 classes, `alpha_` and `coefficients_` have the shape (k − 1, rows), and `coef_`, `intercept_`,
    `margin_` and `objective_` have an entry for each pair of classes.

    >>> model = SVC(kernel="linear").fit([[0], [1], [3], [5]], ["no", "no", "yes", "yes"])
    >>> model.coef_.round(6), model.support_, model.predict([[2.5]]).tolist()
    (array([1.]), array([1, 2]), ['yes'])
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: KernelSetting = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: ClassWeight = None,
        tol: float = 1e-3,
        solver: str = "auto",
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.class_weight, self.tol, self.solver = class_weight, tol, solver

    def _dual_problem(self, y: Data, weights: Vector) -> Dual | Pairs:
        self.classes_, codes = encode_classes(y)
        self.codes_ = codes.copy()  # each row's position in `classes_`
        weights = weigh_classes(self.class_weight, self.classes_, self.codes_, weights)
        bounds = np.where(weights > 0, self.C, 0.0) * weights  # 0 for a weight of 0, even if C is infinite
        if len(self.classes_) > 2:
            return Pairs(self.codes_, bounds)
        signs = np.where(self.codes_ == 1, 1.0, -1.0)  # the second class is +1
        return Dual.classification(signs, bounds).part(bounds > 0)

    def pairwise_scores(self, X: Data) -> Matrix:
        """f(x) for each pair of classes i < j, in order, of shape (rows, pairs). Above 0 votes for j."""
        points = self._points(X)
        return self.function_.scores(points)

    def decision_function(self, X: Data) -> Matrix:
        """f(x), of shape (rows,), which is above 0 for `classes_[1]`.

        For more classes, each one's votes with ties broken by the scores, of shape (rows, classes).
        """
        self._check_fitted()
        if len(self.classes_) == 2:
            return self.function_.scores(self._points(X))[:, 0]
        pairwise = (self.function_.scores(part) for part in self._parts(X))
        return np.concatenate([rank_classes(scores, len(self.classes_)) for scores in pairwise])

    def predict(self, X: Data) -> Labels:
        """The class that `decision_function` points to, for each row."""
        winners = np.concatenate([self._winners(part) for part in self._parts(X)])
        return self.classes_[winners]

    def _parts(self, X: Data) -> list[Rows]:
        """New rows in parts, since the scores of many pairs for all rows might not fit in memory."""
        points = self._points(X)
        n_rows, most = points.shape[0], 100 + MAX_SCORES // len(self.function_.intercepts)
        return [points] if n_rows <= most else [points[span] for span in spans(n_rows, most)]

    def _winners(self, points: Rows) -> Indices:
        """Quick scores decide most rows, and the close ones get exact scores."""
        scores, error = self.function_.quick_scores(points)
        winners, clear = clear_winners(scores, len(self.classes_), error)
        if len(close := np.flatnonzero(~clear)):
            exact = self.function_.scores(points[close]) if np.any(error) else scores[close]
            winners[close] = best_class(rank_classes(exact, len(self.classes_)))
        return winners

    def working(self) -> Table:
        """Each training row's α, slack and kind; for more than two classes, a line for each pair."""
        self._check_fitted()
        if len(self.classes_) == 2:
            return points_table(self, "class", self.classes_[self.codes_], self._kind_of_support_vector)
        pairs = list(combinations(range(len(self.classes_)), 2))
        rows = []
        for (i, j), margin in zip(pairs[:MAX_ROWS], np.asarray(self.margin_)):
            used = np.concatenate([self.alpha_[j - 1, self.codes_ == i], self.alpha_[i, self.codes_ == j]])
            rows.append([self.classes_[i], self.classes_[j], np.count_nonzero(used), f"{margin:.3g}"])
        first = "first " if len(rows) < len(pairs) else ""
        caption = f"{summary(self)}. The {first}{len(rows)} pairs of classes:"
        return Table(["class", "against", "support vectors", "margin"], rows, caption)

    def _kind_of_support_vector(self, row: int) -> str:
        slack = round(self.slack_[row], 8)
        if slack == 0:
            return "on the margin"
        return "inside the margin" if slack < 1 else "on the boundary" if slack == 1 else "misclassified"
