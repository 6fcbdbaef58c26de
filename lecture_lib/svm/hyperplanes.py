"""The fitted function of the linear kernel, f(x) = w·x + b, for one problem or for each pair of classes."""

from dataclasses import dataclass
from typing import Self, cast

import numpy as np

from lecture_lib.solvers.batch.stack import Solutions
from lecture_lib.solvers.points import sum_by
from lecture_lib.solvers.solution import Solution
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.solvers.training_set import CentredLinear, TrainingSet
from lecture_lib.validation import Matrix, Rows, Vector, check_dense_size, dense, is_sparse

DENSE_WEIGHTS = 2_000_000  # a model of sparse rows with more weights than this stores them sparse


@dataclass(frozen=True)
class Hyperplanes:
    """`weights` has the shape (columns, problems), and may be sparse. `intercepts` is (problems,)."""

    weights: Rows
    intercepts: Vector

    @classmethod
    def of(cls, data: TrainingSet, solution: Solution, b: float, n_columns: int) -> Self:
        """From the solution of one problem. The linear solver has found w; otherwise w = Σ c·x."""
        kernel, w = cast(CentredLinear, data.kernel), solution.w
        if w is None:
            w = sum_by(solution.problem.rows, solution.c, data.size) @ data.prepared
            b -= float(w @ kernel.centre)  # the solver saw centred rows
        weights = np.zeros((n_columns, 1))
        weights[kernel.columns, 0] = w  # the other columns are empty in the training rows
        return cls(weights, np.array([b]))

    @classmethod
    def of_pairs(cls, data: TrainingSet, solutions: list[Solutions], b: Vector, n_columns: int) -> Self:
        """The same for many problems at once."""
        from scipy.sparse import csr_array, vstack

        kernel, b, blocks = cast(CentredLinear, data.kernel), b.copy(), list[Rows]()
        for found in solutions:
            stack = found.stack
            if found.single and found.single.w is not None:
                blocks.append(found.single.w[None])
                continue
            starts = np.arange(len(stack) + 1) * stack.width
            c = csr_array((found.c.ravel(), stack.rows.ravel(), starts), (len(stack), data.size))
            blocks.append(cast(Rows, c @ data.prepared))
            b[stack.numbers] -= blocks[-1] @ kernel.centre
        order = np.concatenate([found.stack.numbers for found in solutions]).argsort()
        if is_sparse(data.X) and n_columns * len(b) > DENSE_WEIGHTS:
            W = vstack([csr_array(block) for block in blocks], format="csr")[order]
            return cls(
                csr_array((W.data, kernel.columns[W.indices], W.indptr), (len(b), n_columns)).T.tocsr(), b
            )
        weights = np.zeros((n_columns, len(b)))
        weights[kernel.columns] = np.vstack([dense(block) for block in blocks])[order].T
        return cls(weights, b)

    def dense_weights(self) -> Matrix:
        """w as an array of shape (problems, columns)."""
        check_dense_size(len(self.intercepts), self.weights.shape[0], "coef_")
        return dense(self.weights).T

    def scores(self, points: Rows) -> Matrix:
        """f(x), of shape (rows, problems)."""
        with serial_blas():
            products = self.weights.T @ points.T
        return (products.toarray(order="C") if is_sparse(products) else products).T + self.intercepts

    def quick_scores(self, points: Rows) -> tuple[Matrix, Vector | float]:
        """The scores, and a bound on their error."""
        return self.scores(points), 0.0
