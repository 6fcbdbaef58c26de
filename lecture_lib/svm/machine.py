"""What classification and regression share: the fit, and what it learns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, Self, cast

import numpy as np

from lecture_lib.estimator import Estimator, Fit, Model, clone
from lecture_lib.kernels import Custom, Gaussian, Kernel, Linear, Polynomial, Precomputed
from lecture_lib.markup import Html, Table, text
from lecture_lib.solvers.batch.jobs import Job, solve_jobs
from lecture_lib.solvers.batch.stack import Solutions, Stack
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.points import dense_if_full, sum_by
from lecture_lib.solvers.solution import Solution, Tolerance, check_gap
from lecture_lib.solvers.solve import solve
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.svm.expansion import Expansion
from lecture_lib.svm.hyperplanes import Hyperplanes
from lecture_lib.svm.kernel_settings import KernelSetting, check_kernel_settings, make_kernel, read_points
from lecture_lib.svm.on_series import OnSeries, with_any_series
from lecture_lib.svm.pair_expansion import PairExpansion
from lecture_lib.svm.pairs import Pairs
from lecture_lib.validation import (
    Data,
    Matrix,
    Rows,
    Vector,
    as_weights,
    check_aligned,
    check_number,
    n_columns,
)


class Training(NamedTuple):
    """X as the user gave it, its checked `points`, the `kernel`, and both in the form that solvers take."""

    X: Data
    points: Rows
    kernel: Kernel
    data: TrainingSet


class Machine(Estimator):
    """A support vector machine. A subclass says which dual problem its targets pose."""

    accepts_sparse = True
    C: float
    kernel: KernelSetting
    gamma: float | str
    degree: int
    coef0: float
    tol: float
    solver: str
    function_: Hyperplanes | Expansion | OnSeries
    # With more than two classes these are arrays, with an entry for each pair. A type checker cannot tell.
    intercept_: float | Any
    margin_: float | Any
    objective_: float | Any

    def fit(
        self,
        X: Data,
        y: Data,
        sample_weight: Data | None = None,
        start: Data | None = None,
    ) -> Self:
        """Learn from X, of shape (rows, columns), and y, of shape (rows,).

        `sample_weight`, of shape (rows,), multiplies each row's C. `start` is a warm
        start, such as the `coefficients_` of a similar fit. It changes only the speed.
        """
        self._forget()
        self._check_settings()
        points, weights = self._read(X, y, sample_weight)
        with serial_blas():
            # 1. The kernel, with gamma worked out from the rows if it is "scale".
            training = self._with_kernel(X, points, weights)
            # 2. The dual problem. More than two classes give one for each pair.
            problem = self._dual_problem(y, weights)
            if isinstance(problem, Pairs):
                return self._fit_pairs(training, problem, start)
            # 3. The solver, which finds the coefficients c = αy.
            if start is not None:
                start = _checked_start(start, weights.shape)[problem.rows]
            solution = solve(training.data, problem, self.tol, self.solver, start)
            # 4. The duality gap, which must prove that c is optimal.
            check_gap(solution)
            return self._store(training, solution)

    @classmethod
    def fit_batch(cls, fits: Sequence[Fit]) -> list[Model]:
        """The steps of `fit` for many models, which share their kernels and are solved together."""
        if cls.fit is not Machine.fit:  # a subclass has its own
            return super().fit_batch(fits)
        jobs, posed = [], []
        with serial_blas():
            for models, X, y in cls._sharing_a_kernel(fits):
                points, weights = models[0]._read(X, y, None)
                training = models[0]._with_kernel(X, points, weights)
                for model in models:
                    problem = model._dual_problem(y, weights)
                    stacks = problem.stacks if isinstance(problem, Pairs) else [Stack.of(problem)]
                    jobs += [Job(training.data, stack, model.tol, model.solver) for stack in stacks]
                    posed.append((model, training, problem))
            solved = iter(solve_jobs(jobs))
            for model, training, problem in posed:
                if isinstance(problem, Pairs):
                    model._store_pairs(training, problem, list(chain(*islice(solved, len(problem.stacks)))))
                else:
                    [found] = next(solved)
                    tolerance = Tolerance.of(problem, model.tol, exact=True)
                    model._store(
                        training, found.single or Solution(problem, found.c[0], found.g[0], tolerance)
                    )
        return [fit.model for fit in fits]

    @staticmethod
    def _sharing_a_kernel(fits: Sequence[Fit]) -> Iterator[tuple[list[Machine], Data, Data]]:
        """Groups of models with one kernel, X and y. In order of C, each is a warm start for the next."""
        groups: dict[tuple[object, ...], list[Fit]] = {}
        for fit in fits:
            model = cast(Machine, fit.model)
            model._forget()
            model._check_settings()
            kernel_name = id(model.kernel) if callable(model.kernel) else model.kernel
            key = (id(fit.X), id(fit.y), kernel_name, model.gamma, model.degree, model.coef0)
            groups.setdefault(key, []).append(fit)
        for group in groups.values():
            models = [cast(Machine, fit.model) for fit in group]
            yield sorted(models, key=lambda model: model.C), group[0].X, group[0].y

    def fit_path(self, X: Data, y: Data, Cs: Sequence[float]) -> list[Self]:
        """A fitted copy of this model for each value in `Cs`."""
        models = [clone(self).set_params(C=C) for C in Cs]
        self.fit_batch([Fit(model, X, y) for model in models])
        return models

    @property
    def coef_(self) -> Matrix:
        """w, for the linear kernel: of shape (columns,), or (pairs, columns) for more than two classes."""
        if not isinstance(self.function_, Hyperplanes):
            raise AttributeError("coef_")
        weights = self.function_.dense_weights()
        return weights[0] if len(weights) == 1 else weights

    def working(self) -> Table:
        """A table of what the fit found."""
        raise NotImplementedError

    def _repr_html_(self) -> Html:
        return self.working()._repr_html_() if self.__sklearn_is_fitted__() else text(repr(self))

    def _dual_problem(self, y: Data, weights: Vector) -> Dual | Pairs:
        """The problem that the targets pose. A row's weight multiplies its C, and 0 leaves it out."""
        raise NotImplementedError

    def _intercept(self, solution: Solution) -> float:
        return solution.intercept

    def _check_settings(self) -> None:
        check_number("C", self.C, infinite=self.kind == "classifier")
        check_number("tol", self.tol)
        check_kernel_settings(self.kernel, self.gamma, self.degree, self.coef0)
        if not (isinstance(self.solver, str) and self.solver in ("auto", "smo")):
            raise ValueError(f"solver must be 'auto' or 'smo', but got {self.solver!r}.")

    def _read(self, X: Data, y: Data, sample_weight: Data | None) -> tuple[Rows, Vector]:
        """X, checked, and a weight for each row."""
        points = read_points(X, takes_objects=callable(self.kernel))
        check_aligned(X=X, y=y, sample_weight=sample_weight)
        weights = as_weights(sample_weight, points.shape[0])
        if self.C * weights.max() < 1e-100:
            raise ValueError("C times the largest weight is too small to compute with. Keep it above 1e-100.")
        return points, weights

    def _with_kernel(self, X: Data, points: Rows, weights: Vector) -> Training:
        """The training rows, with the kernel that the settings give on them."""
        rows = points if callable(self.kernel) else dense_if_full(points)
        kernel = make_kernel(self.kernel, self.gamma, self.degree, self.coef0, rows, weights)
        return Training(X, points, kernel, TrainingSet.of(kernel, rows))

    def _store(self, training: Training, solution: Solution) -> Self:
        """Keep what was learned from one problem."""
        _, points, kernel, data = training
        problem, b = solution.problem, self._intercept(solution)
        # Put each c at its row. In regression a row has two variables, and at most one of them is not 0.
        self.coefficients_ = sum_by(problem.rows, solution.c, data.size)
        self.slack_ = sum_by(problem.rows, solution.slack, data.size)
        self.bounds_ = np.zeros(data.size)
        self.bounds_[problem.rows] = problem.hi - problem.lo
        self.objective_, self.duality_gap_ = solution.objective, solution.gap
        self.margin_ = float(_margin(solution.squared_norm))
        # f(x), which `decision_function` and `predict` call
        if isinstance(kernel, Linear):
            self.function_ = Hyperplanes.of(data, solution, b, n_columns(points))
        else:
            expansion = Expansion.of(kernel, points, self.coefficients_, b)
            self.function_ = with_any_series(expansion, {0: solution})  # usually the expansion itself
        self.intercept_ = float(self.function_.intercepts[0])
        return self._store_support(training)

    def _fit_pairs(self, training: Training, pairs: Pairs, start: Data | None) -> Self:
        """Steps 3 and 4 for every pair of classes, which `solve_jobs` takes."""
        checked = None if start is None else _checked_start(start, pairs.shape)
        jobs = [
            Job(
                training.data,
                stack,
                self.tol,
                self.solver,
                None if checked is None else pairs.by_problem(checked, stack),
            )
            for stack in pairs.stacks
        ]
        return self._store_pairs(training, pairs, list(chain(*solve_jobs(jobs))))

    def _store_pairs(self, training: Training, pairs: Pairs, solutions: list[Solutions]) -> Self:
        """As `_store`, with an entry for each pair of classes."""
        _, points, kernel, data = training
        b, objectives, squared_norms = np.empty((3, pairs.count))
        for found in solutions:
            own = found.stack.numbers
            b[own], objectives[own], squared_norms[own] = found.intercept, found.objective, found.squared_norm
        self.coefficients_, self.bounds_ = pairs.by_row(solutions), pairs.bounds
        self.objective_, self.duality_gap_ = objectives, max(float(found.gap.max()) for found in solutions)
        self.margin_ = _margin(squared_norms)
        if isinstance(kernel, Linear):
            self.function_ = Hyperplanes.of_pairs(data, solutions, b, n_columns(points))
        else:
            singles = {int(found.stack.numbers[0]): found.single for found in solutions if found.single}
            expansion = PairExpansion.of_pairs(kernel, points, pairs.codes, self.coefficients_, b)
            self.function_ = with_any_series(expansion, singles)
        self.intercept_ = self.function_.intercepts
        return self._store_support(training)

    def _store_support(self, training: Training) -> Self:
        """Keep the support vectors, and mark the model as fitted."""
        X, points, kernel, _ = training
        self.alpha_ = np.abs(self.coefficients_)
        self.support_ = np.flatnonzero(np.atleast_2d(self.alpha_).any(axis=0))
        has_rows = not isinstance(kernel, Precomputed)
        self.support_vectors_ = points[self.support_] if has_rows else np.empty((len(self.support_), 0))
        if isinstance(kernel, Polynomial | Gaussian):
            self.gamma_ = kernel.gamma
        self._remember_columns(X, n_columns(points))
        return self

    def _points(self, X: Data) -> Rows:
        """New rows, checked against those of the fit."""
        self._check_names(X)
        takes_objects = isinstance(self.function_, Expansion) and isinstance(self.function_.kernel, Custom)
        points = read_points(X, takes_objects)
        self._check_columns(X, n_columns(points))
        return points


def _checked_start(start: Data, shape: tuple[int, ...]) -> Matrix:
    coefficients = np.asarray(start, dtype=float)
    if coefficients.shape != shape or not np.isfinite(coefficients).all():
        raise ValueError(f"start must be finite and of shape {shape}, like coefficients_.")
    return coefficients


def _margin(squared_norm: float | Vector) -> Vector:
    """2 / ‖w‖, which is infinite where w = 0."""
    with np.errstate(divide="ignore"):
        return 2 / np.sqrt(np.where(squared_norm > 0, squared_norm, 0.0))
