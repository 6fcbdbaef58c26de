"""What classification and regression share: fit by solving dual problems, and score by support vectors."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from lecture_lib.estimator import Estimator, clone
from lecture_lib.solvers import blocks
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import dense_if_full
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.solve import Solvers
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.svm.kernel import check_kernel_settings, for_training, make_kernel, read_points
from lecture_lib.svm.scoring import Expansion
from lecture_lib.svm.training import Task, Training
from lecture_lib.validation import (
    Data,
    Indices,
    Matrix,
    Vector,
    as_weights,
    check_aligned,
    check_number,
    n_columns,
)


class Machine(Estimator):
    """A support vector machine. A subclass says which dual problems its targets pose."""

    accepts_sparse = True
    C: float
    kernel: Any
    gamma: float | str
    degree: int
    coef0: float
    tol: float

    def _tasks(self, y: Data, weights: Vector) -> list[Task]:
        raise NotImplementedError

    def _problem(self, task: Task) -> Dual:
        raise NotImplementedError

    def _check_settings(self) -> None:
        check_number("C", self.C, infinite=self.kind == "classifier")
        check_number("tol", self.tol)
        check_kernel_settings(self.kernel, self.gamma, self.degree, self.coef0)

    def fit(self, X: Data, y: Data, sample_weight: Data = None, start: Data = None) -> Self:
        """Solve the dual. A row's weight multiplies its C.

        `start` is a guess at `coefficients_`, such as a similar fit's: it saves time, and nothing else.
        """
        self._fit_each([self], X, y, sample_weight, start)
        return self

    def fit_path(self, X: Data, y: Data, Cs: Sequence[float]) -> list[Self]:
        """A fitted copy for each C. They share kernel values, and each starts from the last."""
        models = [clone(self).set_params(C=C) for C in Cs]
        if models:
            models[0]._fit_each(models, X, y)
        return models

    def _read(self, X: Data, y: Data, sample_weight: Data = None) -> Training:
        points = read_points(self.kernel, X)
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        weights = as_weights(sample_weight, points.shape[0])
        if self.C * weights.max() < 1e-100:
            raise ValueError("C times the largest weight is too small to compute with. Keep it above 1e-100.")
        tasks = self._tasks(y, weights)
        quick = points if callable(self.kernel) else dense_if_full(points)
        kernel = make_kernel(self, quick, weights)
        return Training(points, kernel, tasks, Solvers(*for_training(kernel, quick)))

    def _fit_each(
        self, models: list[Self], X: Data, y: Data, sample_weight: Data = None, start: Data = None
    ) -> None:
        for model in models:
            model._forget()
            model._check_settings()
        models = sorted(models, key=lambda model: model.C)
        with serial_blas():
            training = self._read(X, y, sample_weight)
            found = training.solve(models, start)
        labels = {name: value for name, value in vars(self).items() if name in ("classes_", "codes_")}
        for model, solutions in zip(models, found):
            vars(model).update(labels)
            model._keep(training, solutions)
            model._remember_columns(X, n_columns(training.X))

    def _keep(self, training: Training, solutions: list[Solution]) -> None:
        """Store what was learned: one value for a single problem, or an array with one for each."""
        X, tasks = training.X, training.tasks
        coefficients = np.zeros(training.shape)
        for task, solution in zip(tasks, solutions):
            coefficients[task.lines, task.rows] = np.bincount(solution.problem.rows, solution.c)

        def each(values: list[Any]) -> Any:
            return values[0] if len(values) == 1 else np.array(values)

        self.coefficients_ = each(list(coefficients))
        self.alpha_ = np.abs(self.coefficients_)
        self.support_ = np.flatnonzero(coefficients.any(axis=0))
        self.intercept_ = each([float(found.intercept) + task.level for task, found in zip(tasks, solutions)])
        self.objective_ = each([solution.objective for solution in solutions])
        self.margin_ = each([_margin(solution) for solution in solutions])
        self.duality_gap_ = max(solution.gap for solution in solutions)
        if len(tasks) == 1:
            [task], [solution] = tasks, solutions
            self.slack_ = np.bincount(task.rows[solution.problem.rows], _slack(solution), X.shape[0])
            self.bounds_ = np.bincount(task.rows, self.C * task.weights, X.shape[0])
        if isinstance(training.kernel, blocks.Linear):
            self.coef_ = each([solution.w for solution in solutions])
        if hasattr(training.kernel, "gamma"):
            self.gamma_ = training.kernel.gamma
        precomputed = isinstance(training.kernel, blocks.Precomputed)
        self.support_vectors_ = np.empty((len(self.support_), 0)) if precomputed else X[self.support_]
        self.expansion_ = Expansion(
            None if precomputed else training.kernel,
            self.support_ if precomputed else self.support_vectors_,
            [(members, coefficients[:, self.support_[members]].T) for members in self._groups()],
            np.atleast_1d(self.intercept_),
            {k: (found.lift, np.asarray(found.w)) for k, found in enumerate(solutions) if found.lift},
        )

    def _groups(self) -> list[Indices]:
        """The positions in `support_` of each group of an `Expansion`."""
        return [np.arange(len(self.support_))]

    def _points(self, X: Data) -> Data:
        self._check_names(X)
        points = read_points(getattr(self.expansion_.kernel, "function", None), X)
        self._check_columns(X, n_columns(points))
        return points

    def _scores(self, points: Data) -> Matrix:
        """f(x), with a column for each problem."""
        if not hasattr(self, "coef_"):
            return self.expansion_.scores(points)
        with serial_blas():
            return points @ np.atleast_2d(self.coef_).T + self.intercept_


def _margin(solution: Solution) -> float:
    # 2 / ‖w‖, where ‖w‖² = cᵀKc
    w = solution.w
    squared_norm = solution.c @ (solution.problem.t - solution.g) if w is None else w @ w
    return float(2 / np.sqrt(squared_norm)) if squared_norm > 0 else np.inf


def _slack(solution: Solution) -> Vector:
    """By the KKT conditions, only a coefficient at ±C has any."""
    problem = solution.problem
    slack = np.where(problem.hi > 0, solution.residual, -solution.residual)
    return np.where(
        (np.abs(solution.c) == problem.hi - problem.lo) & (slack > 1e-8 * problem.scale), slack, 0
    )
