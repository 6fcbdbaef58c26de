"""The choice of solvers for a kernel and a set of rows."""

import math
from functools import cached_property, partial

import numpy as np

from lecture_lib.solvers.blocks import Gaussian, Kernel, Linear, Polynomial, SubtractingGaussian
from lecture_lib.solvers.cache import WHOLE_ROWS, Whole, gram
from lecture_lib.solvers.certified import CertifiedSolver, Maker
from lecture_lib.solvers.features import MOST_FEATURES, FactorSolver, LinearSolver
from lecture_lib.solvers.kernel_solver import FACTOR_ROWS, KernelSolver
from lecture_lib.solvers.lift_solver import lift_solver
from lecture_lib.solvers.mixed_precision import MixedSolver
from lecture_lib.solvers.points import squared_norms
from lecture_lib.solvers.refusals import check_no_conflict
from lecture_lib.solvers.solution import Solver
from lecture_lib.solvers.twins import TwinSolver, first_twins
from lecture_lib.solvers.wide import WideSolver
from lecture_lib.validation import Data, Indices, Vector, is_sparse

# Small fits are exact whatever `tol` is, so that every processor gives the same support vectors.
EXACT_ROWS, EXACT_TOTAL = 1200, 5000  # in one problem, and in all of a model's problems


class Solvers:
    """Makes solvers on parts of one training set, and shares the preparation between them."""

    def __init__(self, kernel: Kernel, X: Data) -> None:
        self.kernel, self.X = kernel, X

    def on(self, rows: Indices, problems: int = 1, exact: bool = True) -> Solver:
        """A certified solver for so many problems on X[rows]. `exact` is granted only to small ones."""
        exact = exact and len(rows) <= EXACT_ROWS and self.X.shape[0] <= EXACT_TOTAL

        def make(rows: Indices) -> Solver:
            linear = isinstance(self.kernel, Linear)
            makers = self._linear(rows, exact) if linear else self._curved(rows, problems, exact)
            return CertifiedSolver(self.kernel, makers, exact)

        if isinstance(self.kernel, Gaussian | Polynomial) and len(rows) > WHOLE_ROWS:
            twins = self._twins[rows]
            if np.count_nonzero(twins != rows) > 0.05 * len(rows):
                return TwinSolver(make, twins)
        return make(rows)

    def check_hard_margin(self, rows: Indices, y: Vector) -> None:
        """Refuse at once what the solvers would find out slowly."""
        if isinstance(self.kernel, Gaussian | SubtractingGaussian | Polynomial):
            check_no_conflict(rows, self._twins[rows], y)

    def _linear(self, rows: Indices, exact: bool) -> list[Maker]:
        X = self.X if len(rows) == self.X.shape[0] else self.X[rows]
        by_features, by_rows = partial(LinearSolver, X, exact), partial(WideSolver, X, exact)
        if _is_narrow(*X.shape):
            return [by_features]
        features = X.shape[1] if is_sparse(X) else min(X.shape)
        return [by_rows, by_features] if features <= MOST_FEATURES else [by_rows]

    def _curved(self, rows: Indices, problems: int, exact: bool) -> list[Maker]:
        kernel = self.kernel
        makers: list[Maker] = [partial(self._working_sets, rows, problems, exact)]
        if len(rows) <= FACTOR_ROWS:
            makers.append(partial(FactorSolver, kernel, self.X, rows, exact))
        if isinstance(kernel, Gaussian) and exact:
            makers.append(lambda: lift_solver(kernel, self.X, self._twins[rows], exact))
        if isinstance(kernel, Polynomial) and kernel.trusted:
            terms = math.comb(self.X.shape[1] + kernel.degree, kernel.degree)
            # Features go first where they are quicker, or few while K is too large to keep its digits.
            first = (not exact and _is_narrow(len(rows), terms)) or (
                terms <= 1500 and kernel.gamma * self._longest > 1e10 ** (1 / kernel.degree)
            )
            makers.insert(0 if first else 1, lambda: lift_solver(kernel, self.X, self._twins[rows], exact))
        return makers

    def _working_sets(self, rows: Indices, problems: int, exact: bool) -> Solver:
        if len(rows) <= WHOLE_ROWS * min(problems**0.4, 5):
            return KernelSolver(Whole(self.kernel, self.kernel.prepare(self.X, rows)), exact)
        rough = self.kernel.rough()
        if rough is self.kernel:
            return KernelSolver(gram(self.kernel, self.kernel.prepare(self.X, rows)), exact)
        points = self._rough_points if len(rows) == self.X.shape[0] else self._rough_points[rows]
        return MixedSolver(gram(rough, points), self.kernel, self.X, rows, exact)

    @cached_property
    def _rough_points(self) -> Data:
        return self.kernel.rough().prepare(self.X, np.arange(self.X.shape[0]))

    @cached_property
    def _longest(self) -> float:
        return float(squared_norms(self.X).max())

    @cached_property
    def _twins(self) -> Indices:
        return first_twins(self.X)


def _is_narrow(rows: int, features: int) -> bool:
    """Whether solving by features beats solving by rows."""
    return features <= min(1000, max(rows // 8, 50))
