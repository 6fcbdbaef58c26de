"""What logistic regression minimises: the negative log-likelihood of the scores w·x + b, plus a penalty.

There is one output for two classes, and one for each class otherwise. The parameters W have the shape
(outputs, columns), with the intercept last, and the scores have the shape (outputs, rows).
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lecture_lib.linear.design import Design
from lecture_lib.validation import Indices, Matrix, Vector


def logistic_loss(scores: Matrix, y: Vector) -> tuple[Vector, Matrix]:
    """Each row's loss, log(1 + exp(−y · score)) for y = ±1, and its derivative by the score."""
    margin = y * scores
    odds = np.exp(-abs(margin))  # of the less probable class, so exp cannot overflow
    losses = np.log1p(odds) - np.minimum(margin, 0)
    # ∂loss = −y · P(wrong class) = −y / (1 + exp(margin))
    return losses[0], y * np.maximum(odds, margin < 0) / (-1 - odds)


def softmax_loss(scores: Matrix, y: Indices) -> tuple[Vector, Matrix]:
    """Each row's loss, −log(exp(score of class y) / Σₖ exp(scoreₖ)), and its derivative by each score."""
    true_class = y * len(y) + np.arange(len(y))  # positions in the flattened scores
    terms = scores - scores.max(axis=0)  # the probabilities stay the same, and exp cannot overflow
    own = terms.take(true_class)
    # The other classes are summed apart from the true one, since 1 − p can round to 0.
    np.exp(terms, out=terms).put(true_class, 0)
    others = terms.sum(axis=0)
    # ∂loss = P(k | x), minus 1 for the true class
    terms.put(true_class, -others)
    terms *= 1 / (others + np.exp(own))
    return np.log1p(others + np.expm1(own)) - own, terms


class Point(NamedTuple):
    """Parameters, with the scores, the errors (probability minus label) and the objective that they give."""

    W: Matrix
    scores: Matrix
    errors: Matrix
    value: float


class Objective:
    """Σᵢ weightᵢ · lossᵢ + penalty(w). The classes `y` count from 0, and `penalty` is "l2" or "l1"."""

    def __init__(self, A: Design, y: Indices, weights: Vector, penalty: str) -> None:
        self.A, self.weights, self.penalty = A, weights, penalty
        if (classes := int(y.max()) + 1) == 2:
            self.outputs, self.loss = 1, partial(logistic_loss, y=2.0 * y - 1)
        else:
            self.outputs, self.loss = classes, partial(softmax_loss, y=y)

    def at_zero(self) -> Point:
        """Evaluate it at W = 0."""
        rows, columns = self.A.X.shape
        return self.at(np.zeros((self.outputs, columns + 1)), np.zeros((self.outputs, rows)))

    def at(self, W: Matrix, scores: Matrix) -> Point:
        """Evaluate it at W, whose scores are W Aᵀ."""
        losses, errors = self.loss(scores)
        w = W[:, :-1]
        size = np.vdot(w, w) / 2 if self.penalty == "l2" else abs(w).sum()
        return Point(W, scores, errors, float(self.weights @ losses + size))

    def loss_gradient(self, point: Point) -> Matrix:
        """Σᵢ weightᵢ · errorᵢ · xᵢ. `l2.py` and `l1.py` add the penalty's part."""
        return self.A.sums(self.weights * point.errors)

    def hessian(self, point: Point) -> Callable[[Matrix], Matrix]:
        """The function v ↦ H v, for the loss's Hessian H: how a change v of W changes the gradient."""
        if self.outputs == 1:
            curvature = self.curvature(point)
            return lambda v: self.A.sums(curvature * self.A.scores(v))
        p, likeliest = softmax(point.scores, axis=0), point.scores.argmax(axis=0)[None]

        def times(v: Matrix) -> Matrix:
            # Each row has the Hessian diag(p) − p pᵀ. Measuring from its likeliest class avoids 1 − p.
            change = self.A.scores(v)
            change -= np.take_along_axis(change, likeliest, axis=0)
            return self.A.sums(self.weights * p * (change - (p * change).sum(axis=0)))

        return times

    def curvature(self, point: Point) -> Matrix:
        """The second derivative by each score, weight · p · (1 − p), kept above 0 where p rounds to 1."""
        p = abs(point.errors)
        return self.weights * p * (1 + 1e-10 - p)
