"""The support vector classifier."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from lecture_lib.markup import Html, Table, text
from lecture_lib.solvers.dual import Dual
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.report import MOST_ROWS, points_table, summary
from lecture_lib.svm.training import Task
from lecture_lib.svm.votes import best_class, clear_winners, rank_classes
from lecture_lib.svm.weights import weigh_classes
from lecture_lib.validation import Data, Indices, Labels, Matrix, Vector, encode_classes


class SVC(Machine):
    """The widest margin between two classes, less C times the slack; for more classes, one against one.

    `C=math.inf` is the hard margin. `kernel` is "linear", "poly", "rbf", "precomputed" or a function of
    two sets of rows. `gamma="scale"` is 1 over the sum of the column variances. `class_weight` is a dict
    by class, or "balanced". A fit ends with its duality gap and its KKT violation at most `tol`.

    It learns `support_`, `support_vectors_`, `intercept_`, `margin_`, `objective_`, `duality_gap_`, `coef_`
    (linear kernel), and for each training row `alpha_`, `coefficients_` (αy), `slack_` and `bounds_` (its C).
    With k > 2 classes there is a value for each pair of classes, and k − 1 coefficients for each row.

    >>> model = SVC(kernel="linear").fit([[0], [1], [3], [5]], ["no", "no", "yes", "yes"])
    >>> model.coef_.round(6), model.support_, model.predict([[2.5]]).tolist()
    (array([1.]), array([1, 2]), ['yes'])
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Callable[[Any, Any], Any] = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: dict[Any, float] | str | None = None,
        tol: float = 1e-3,
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.class_weight, self.tol = class_weight, tol

    def _tasks(self, y: Data, weights: Vector) -> list[Task]:
        self.classes_, codes = encode_classes(y)
        weights = weigh_classes(self.class_weight, self.classes_, codes, weights)
        members = [np.flatnonzero((codes == i) & (weights > 0)) for i in range(len(self.classes_))]
        tasks = []
        for i, j in combinations(range(len(members)), 2):
            rows = np.sort(np.concatenate([members[i], members[j]]))
            second = codes[rows] == j
            # A row's k − 1 coefficients are in the order of the other classes.
            tasks.append(Task(rows, np.where(second, 1.0, -1.0), weights[rows], np.where(second, i, j - 1)))
        self.codes_ = codes
        return tasks

    def _problem(self, task: Task) -> Dual:
        return Dual.classification(task.y, self.C * task.weights)

    def _groups(self) -> list[Indices]:
        if len(self.classes_) == 2:
            return super()._groups()
        return [np.flatnonzero(self.codes_[self.support_] == i) for i in range(len(self.classes_))]

    def pairwise_scores(self, X: Data) -> Matrix:
        """f(x) for each pair of classes i < j, in order; above 0 votes for j."""
        return self._scores(self._points(X))

    def decision_function(self, X: Data) -> Matrix:
        """f(x), above 0 for `classes_[1]`. For more classes, each one's votes with ties broken by scores."""
        return rank_classes(self.pairwise_scores(X), len(self.classes_))

    def predict(self, X: Data) -> Labels:
        """The class that `decision_function` points to."""
        points, count = self._points(X), len(self.classes_)
        # A rough score settles most rows; the close calls get the exact one.
        scores, doubt = (
            (self._scores(points), 0.0) if hasattr(self, "coef_") else self.expansion_.rough_scores(points)
        )
        winners, clear = clear_winners(scores, count, doubt)
        if not clear.all():
            close = np.flatnonzero(~clear)
            exact = self._scores(points[close]) if np.any(doubt) else scores[close]
            winners[close] = best_class(rank_classes(exact, count))
        return self.classes_[winners]

    def working(self) -> Table:
        """Each training row's α, slack and kind; for more than two classes, a line for each pair."""
        self._check_fitted()
        if len(self.classes_) == 2:
            return points_table(self, "class", self.classes_[self.codes_], self._kind_of_point)
        pairs = list(combinations(range(len(self.classes_)), 2))
        rows = []
        for (i, j), margin in zip(pairs[:MOST_ROWS], self.margin_):
            used = np.concatenate([self.alpha_[j - 1, self.codes_ == i], self.alpha_[i, self.codes_ == j]])
            rows.append([self.classes_[i], self.classes_[j], np.count_nonzero(used), f"{margin:.3g}"])
        caption = f"{summary(self)}. The {'first ' * (len(rows) < len(pairs))}{len(rows)} pairs of classes:"
        return Table(["class", "against", "support vectors", "margin"], rows, caption)

    def _kind_of_point(self, row: int) -> str:
        if self.alpha_[row] == 0:
            return "not a support vector" if self.bounds_[row] else "ignored (weight 0)"
        slack = round(self.slack_[row], 8)
        if slack == 0:
            return "on the margin"
        return "inside the margin" if slack < 1 else "on the boundary" if slack == 1 else "misclassified"

    def _repr_html_(self) -> Html:
        return self.working()._repr_html_() if self.__sklearn_is_fitted__() else text(repr(self))
