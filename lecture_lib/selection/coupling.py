"""From a probability for each pair of classes to one for each class (Wu, Lin and Weng's second method)."""

import numpy as np

from lecture_lib.validation import Indices, Matrix, Vector

# No pair is quite certain, so no class is ruled out.
MIN_PROBABILITY = 1e-7
# The rows of one block hold this many matrix entries between them.
BLOCK_ENTRIES = 2**20
# The range in which a power is searched for.
POWERS = (0.25, 4.0)


def couple(second_wins: Matrix, classes: int) -> Matrix:
    """The class probabilities that agree best with P(j | i or j), given for each pair i < j in order.

    `second_wins` has shape (rows, pairs), and the result (rows, classes).

    >>> couple(np.array([[3 / 8, 2 / 7, 2 / 5]]), classes=3).round(4)
    array([[0.5, 0.3, 0.2]])
    """
    rows = max(1, BLOCK_ENTRIES // classes**2)
    blocks = np.split(
        second_wins.clip(MIN_PROBABILITY, 1 - MIN_PROBABILITY), range(rows, len(second_wins), rows)
    )
    return np.concatenate([_couple_block(block, classes) for block in blocks])


def _couple_block(second_wins: Matrix, classes: int) -> Matrix:
    (i, j), each = np.triu_indices(classes, 1), np.arange(classes)
    # rᵢⱼ = P(i | i or j)
    r = np.zeros((len(second_wins), classes, classes))
    r[:, j, i], r[:, i, j] = second_wins, 1 - second_wins
    # The sum over pairs of (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² is pᵀQp.
    Q = -r * r.transpose(0, 2, 1)
    Q[:, each, each] = (r**2).sum(axis=1)
    # At its minimum with Σp = 1, Qp is constant. So is (Q + 1)p, and Q + 1 is never singular.
    p = np.linalg.solve(Q + 1, np.ones((len(r), classes, 1)))[..., 0]
    p = p.clip(min=MIN_PROBABILITY**2)  # rounding can take a tiny one below 0
    return p / p.sum(axis=1, keepdims=True)


def fit_power(p: Matrix, codes: Indices, weights: Vector) -> float:
    """The power of least log loss, when each row of p is raised to it and scaled to sum to 1.

    p has shape (rows, classes), and the true classes' `codes` and the `weights` (rows,).
    Coupling is underconfident: each wrong class keeps a little probability, and these add up.

    >>> round(fit_power(np.array([[2 / 3, 1 / 3]] * 2), np.array([0, 1]), np.array([799.0, 199.0])), 2)
    2.0
    """
    from scipy.optimize import minimize_scalar

    logs, total = np.log(p), weights.sum()
    # As with Platt's targets, targets just short of 1 keep the power finite when no row is wrong.
    truth = codes[:, None] == np.arange(p.shape[1])
    target = np.where(truth, total + 1, 1 / (p.shape[1] - 1)) / (total + 2)
    aimed_at = (target * logs).sum(axis=1)

    def loss(power: float) -> float:
        return float(weights @ (np.log((p**power).sum(axis=1)) - power * aimed_at))

    return float(minimize_scalar(loss, bounds=POWERS, options={"xatol": 1e-8}).x)
