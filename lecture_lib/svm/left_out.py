"""Leave-one-out scores, without a full fit for each row.

Leaving a row out is closing its bounds to 0. That changes nothing unless it is a support vector, and then the
full solution is a start from which a few rounds are enough.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from lecture_lib.solvers.threads import serial_blas
from lecture_lib.svm.training import Task, Training
from lecture_lib.svm.votes import clear_winners
from lecture_lib.validation import Data, Indices, Labels, Matrix, Vector

# Passes a list of rows through, and may show progress meanwhile.
Track: TypeAlias = Callable[[list[int]], Iterable[int]]


def predict_left_out(full: Any, X: Data, y: Data, track: Track = iter) -> tuple[Labels, Indices]:
    """From a machine fitted on all rows: each row's prediction without it, and the rows left undecided.

    Those need a fit of their own. That is all of them where a setting is itself learned from the rows.

    >>> import lecture_lib as ll
    >>> X, y = [[0], [1], [7], [9], [10]], [0, 0, 0, 1, 1]
    >>> predict_left_out(ll.SVC(kernel="linear").fit(X, y), X, y)
    (array([0, 0, 1, 1, 1]), array([], dtype=int64))
    """
    rows = np.arange(len(y))
    if (hasattr(full, "gamma_") and full.gamma == "scale") or getattr(
        full, "class_weight", None
    ) == "balanced":
        return full.predict(X), rows
    scores = _scores_left_out(full, X, y, track)
    if full.kind == "regressor":
        return scores[:, 0], rows[:0]
    # Tied votes need every score in full, and a score within tolerance of 0 needs the fit's own verdict.
    winner, clear = clear_winners(scores, len(full.classes_), 10 * full.tol)
    return full.classes_[winner], rows[~clear]


def _scores_left_out(full: Any, X: Data, y: Data, track: Track) -> Matrix:
    """A column for each problem. Of a classifier's scores, only the sign can be relied on."""
    with serial_blas():
        training = full._read(X, y)
        scores = full._scores(training.X)
        for column, task in enumerate(training.tasks):
            alpha = np.atleast_2d(full.alpha_)[task.lines, task.rows]
            # With no free support vector, b is the middle of a range that any row may be an end of.
            changing = (alpha > 0) | ~((alpha > 0) & (alpha < full.C * task.weights)).any()
            if full.kind == "classifier":
                # A row on the wrong side is only further over when it is left out.
                changing &= task.y * scores[task.rows, column] > -0.1
            rows = changing.nonzero()[0]
            scores[task.rows[rows], column] = _scores_without(full, training, task, rows, track)
    return scores


def _scores_without(full: Any, training: Training, task: Task, rows: Indices, track: Track) -> Vector:
    """f(x) for each of a task's `rows`, from the solution in which that row's coefficient is held at 0."""
    solver = training.solvers.on(task.rows, len(rows), exact=full.kind == "regressor")
    problem = full._problem(task)
    start = np.atleast_2d(full.coefficients_)[task.lines, task.rows][problem.rows]
    scores = []
    for row in track(rows.tolist()):
        others = problem.rows != row
        closed = replace(problem, lo=np.where(others, problem.lo, 0), hi=np.where(others, problem.hi, 0))
        scores.append(problem.t[row] - solver.solve(closed, full.tol, start).residual[row])
    return np.array(scores) + task.level
