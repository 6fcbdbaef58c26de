"""Support vector regression."""

from __future__ import annotations

import numpy as np

from lecture_lib.markup import Table, number
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.solution import Solution
from lecture_lib.svm.kernel_settings import KernelSetting
from lecture_lib.svm.machine import Machine
from lecture_lib.svm.report import points_table
from lecture_lib.validation import Data, Vector, as_vector, check_number, warn


class SVR(Machine):
    """Support vector regression: it minimises ½‖w‖² + C·Σξ, where ξ is the part of an error beyond epsilon.

    `epsilon` is half the width of the tube, in the units of y. The other settings, and what it learns, are as
    for `SVC`; `coefficients_` is above 0 for a row above the tube.

    >>> model = SVR(C=10, epsilon=0.5, kernel="linear").fit([[0], [1], [2]], [0, 2, 4])
    >>> model.coef_.round(6), model.predict([[1]]).round(6)
    (array([1.5]), array([2.]))
    """

    def __init__(
        self,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: KernelSetting = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        tol: float = 1e-3,
        solver: str = "auto",
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.epsilon, self.tol, self.solver = epsilon, tol, solver

    @property
    def kind(self) -> str:
        return "regressor"

    def _check_settings(self) -> None:
        super()._check_settings()
        check_number("epsilon", self.epsilon, zero=True)

    def _dual_problem(self, y: Data, weights: Vector) -> Dual:
        y, used = as_vector(y, "y"), weights > 0
        targets = y[used]
        if np.ptp(targets) <= 2 * self.epsilon:
            warn(
                f"The range of y, {number(np.ptp(targets))}, fits inside the tube of ±epsilon = "
                f"±{number(self.epsilon)}, so the model is a constant. Lower epsilon, or rescale y."
            )
        # Only the intercept depends on the level of y, and the solvers are more precise without it.
        self.level_ = float(np.median(targets))
        return Dual.regression(y - self.level_, self.C * weights, self.epsilon).part(np.tile(used, 2))

    def _intercept(self, solution: Solution) -> float:
        return solution.intercept + self.level_

    def predict(self, X: Data) -> Vector:
        """f(x) for each row of X, of shape (rows,)."""
        points = self._points(X)
        return self.function_.scores(points)[:, 0]

    def working(self) -> Table:
        """Each training row's α, slack and kind."""
        self._check_fitted()
        sides = np.array(["below", "", "above"])[np.sign(self.coefficients_).astype(np.intp) + 1]
        return points_table(self, "side", sides, self._kind_of_support_vector)

    def _kind_of_support_vector(self, row: int) -> str:
        return "outside the tube" if self.slack_[row] else "on the tube's edge"
