"""Support vector regression."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.markup import Html, Table, number, text
from lecture_lib.solvers.dual import Dual
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.report import points_table
from lecture_lib.svm.training import Task
from lecture_lib.validation import Data, Vector, as_vector, check_number, warn


class SVR(Machine):
    """The flattest function that keeps the targets within ±epsilon, less C times what sticks out.

    The kernel settings, and what it learns, are as for `SVC`.

    >>> model = SVR(C=10, epsilon=0.5, kernel="linear").fit([[0], [1], [2]], [0, 2, 4])
    >>> model.coef_.round(6), model.predict([[1]]).round(6)
    (array([1.5]), array([2.]))
    """

    def __init__(
        self,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str | Callable[[Any, Any], Any] = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        tol: float = 1e-3,
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.epsilon, self.tol = epsilon, tol

    @property
    def kind(self) -> str:
        return "regressor"

    def _check_settings(self) -> None:
        super()._check_settings()
        check_number("epsilon", self.epsilon, zero=True)

    def _tasks(self, y: Data, weights: Vector) -> list[Task]:
        rows = np.flatnonzero(weights)
        targets = as_vector(y, "y")[rows]
        if np.ptp(targets) <= 2 * self.epsilon:
            warn(
                f"The range of y, {number(np.ptp(targets))}, fits inside the tube of ±epsilon = "
                f"±{number(self.epsilon)}, so the model is a constant. Lower epsilon, or rescale y."
            )
        # Only the intercept depends on the level of y, and the solvers are more precise without it.
        level = float(np.median(targets))
        return [Task(rows, targets - level, weights[rows], np.zeros_like(rows), level)]

    def _problem(self, task: Task) -> Dual:
        return Dual.regression(task.y, self.C * task.weights, self.epsilon)

    def predict(self, X: Data) -> Vector:
        """f(x) for each row."""
        return self._scores(self._points(X))[:, 0]

    def working(self) -> Table:
        """Each training row's α, slack and kind."""
        self._check_fitted()
        sides = np.array(["below", "", "above"])[np.sign(self.coefficients_).astype(np.intp) + 1]
        return points_table(self, "side", sides, self._kind_of_point)

    def _kind_of_point(self, row: int) -> str:
        if self.alpha_[row] == 0:
            return "not a support vector" if self.bounds_[row] else "ignored (weight 0)"
        return "outside the tube" if self.slack_[row] else "on the tube's edge"

    def _repr_html_(self) -> Html:
        return self.working()._repr_html_() if self.__sklearn_is_fitted__() else text(repr(self))
