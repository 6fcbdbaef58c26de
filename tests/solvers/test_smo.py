import math

import numpy as np
import pytest

import lecture_lib as ll

X, y = ll.datasets.ten_points()
K = ll.kernels.linear(X, X)


def test_smo_reaches_the_hand_solution():
    last = list(ll.smo(K, ll.Dual.classification(y, math.inf)))[-1]
    assert last.alpha == pytest.approx([0, 1 / 3, 0, 0, 1 / 9, 4 / 9, 0, 0, 0, 0], abs=1e-8)
    assert (last.objective, last.intercept) == pytest.approx((4 / 9, -5 / 3))
    assert last.gap < 1e-8


def test_each_step_moves_one_pair_stays_feasible_and_gains():
    problem, before, objective = ll.Dual.classification(y, 0.4), np.zeros(10), 0.0
    for step in ll.smo(K, problem, tol=1e-4):
        assert set(np.flatnonzero(step.c != before)) == {step.i, step.j}
        assert step.c[step.i] > before[step.i]
        assert step.c.sum() == pytest.approx(0, abs=1e-12)
        assert (problem.lo <= step.c).all() and (step.c <= problem.hi).all()
        assert step.g == pytest.approx(y - K @ step.c)
        assert step.objective > objective
        before, objective = step.c, step.objective
    assert step.violation <= 1e-4


def test_the_gap_is_the_textbook_one_at_every_step():
    for step in ll.smo(K, ll.Dual.classification(y, 0.4), tol=1e-4):
        w = step.c @ X
        primal = w @ w / 2 + 0.4 * np.maximum(1 - y * (X @ w + step.intercept), 0).sum()
        dual = step.alpha.sum() - w @ w / 2
        assert step.gap == pytest.approx((primal - dual) / primal, abs=1e-9)


def test_the_hard_margin_gap_bounds_the_true_error():
    for step in ll.smo(K, ll.Dual.classification(y, math.inf)):
        assert (4 / 9 - step.objective) / (4 / 9) - 1e-12 <= step.gap <= 1


def test_smo_solves_regression_as_the_same_problem():
    points, targets = np.array([[0.0], [1.0], [2.0]]), [0, 2, 4]
    problem = ll.Dual.regression(targets, C=10, epsilon=0.5)
    twice = points[problem.rows]
    last = list(ll.smo(twice @ twice.T, problem))[-1]
    assert (last.c @ twice, last.intercept) == (pytest.approx([1.5]), pytest.approx(0.5))


def test_labels_must_be_signs():
    with pytest.raises(ValueError, match="labels of"):
        ll.Dual.classification([0, 1], C=1)


def test_the_gradient_at_zero_may_be_the_integer_labels():
    y = np.array([-1, 1, 1])
    problem = ll.Dual.classification(y, C=1)
    assert problem.intercept_range(np.zeros(3), y) == (1, -1) and problem.gap(np.zeros(3), y) == 1
