"""Predicting from a good guess at the coefficients, with no fit where the duality gap proves the answer.

Primal and dual both curve like ½‖w‖², so a guess has ‖w − w*‖² ≤ primal − dual. The best b moves no further
than the training rows' scores do, so f(x) is off by at most (w − w*)·(φ(x) − φ(x')) for one of those rows x'.
Under the Gaussian kernel, no two φ are more than √2 apart.
"""

import math
from typing import Any

import numpy as np

from lecture_lib.estimator import clone
from lecture_lib.solvers.blocks import Kernel
from lecture_lib.solvers.dual import Dual
from lecture_lib.solvers.feasible import repair
from lecture_lib.solvers.threads import serial_blas
from lecture_lib.svm.kernel import read_points
from lecture_lib.svm.votes import clear_winners
from lecture_lib.validation import Data, Indices, Labels, Matrix, Vector


def predict_from_guess(model: Any, X: Data, y: Data, guess: Matrix, new: Data) -> Labels:
    """What a machine fitted on X and y predicts for new rows, given a `guess` at its `coefficients_`.

    >>> import lecture_lib as ll
    >>> predict_from_guess(ll.SVC(gamma=1), [[0], [9]], ["a", "b"], np.array([-1.0, 1.0]), [[0.1]]).tolist()
    ['a']
    """
    model = clone(model)
    if model.kind == "classifier" and model.kernel == "rbf" and math.isfinite(model.C):
        with serial_blas():
            training, points = model._read(X, y), read_points(model.kernel, new)
            bounds = []
            for task in training.tasks:
                problem = model._problem(task)
                c = repair(problem, np.atleast_2d(guess)[task.lines, task.rows])
                bounds.append(score_bounds(training.kernel, training.X, task.rows, problem, c, points))
        low, high = np.transpose(bounds, (1, 2, 0))
        winners, clear = clear_winners((low + high) / 2, len(model.classes_), (high - low) / 2)
        if clear.all():
            return model.classes_[winners]
    model.fit(X, y, start=guess)
    if model.kind == "regressor":
        return model.predict(new)
    winners, clear = clear_winners(model.pairwise_scores(new), len(model.classes_), model.tol)
    # Rounding decides an exact tie, so only a plain fit rounds as a plain fit does.
    return model.classes_[winners] if clear.all() else model.fit(X, y).predict(new)


def score_bounds(kernel: Kernel, X: Data, rows: Indices, problem: Dual, c: Vector, new: Data) -> Matrix:
    """The least and the most that the optimum on X[rows] can score new rows, from any feasible c."""
    support = c.nonzero()[0]
    vectors = [(kernel.prepare(X, rows[support]), c[support])]
    g = problem.t - kernel.times(X, rows, vectors)[0]
    least_b, most_b = _best_intercepts(problem, g)
    error = math.sqrt(2 * problem.excess(c, g - least_b))
    scores = kernel.times(new, np.arange(new.shape[0]), vectors)[0]
    return np.array([scores + least_b - error, scores + most_b + error])


def _best_intercepts(problem: Dual, g: Vector) -> tuple[float, float]:
    """The range of b that costs least slack: there the rows with g above b and those below it pull alike."""
    order = np.argsort(-g)
    pull = problem.lo.sum() + np.cumsum((problem.hi - problem.lo)[order])
    level = 1e-12 * problem.hi.sum()
    return float(g[order[pull.searchsorted(level)]]), float(g[order[pull.searchsorted(-level)]])
