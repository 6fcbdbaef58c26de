"""Fits that strain float64, against their KKT equations solved and checked with 120 digits."""

import math
import pickle
from dataclasses import replace
from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy.sparse import csr_array

import lecture_lib as ll
from lecture_lib.solvers.linear import sensitivity
from lecture_lib.solvers.solution import Tolerance

decimals = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


def precise_kernel(model, A, B):
    A, B, gamma = decimals(A), decimals(B), Decimal(model.gamma_)
    if model.kernel == "poly":
        return (gamma * (A @ B.T) + Decimal(model.coef0)) ** model.degree
    return np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))


def eliminate(A, b):
    M = np.column_stack([A, b])
    for k in range(len(M)):
        pivot = k + np.abs(M[k:, k]).argmax()
        M[[k, pivot]] = M[[pivot, k]]
        M[k] = M[k] / M[k, k]
        others = np.arange(len(M)) != k
        M[others, k:] -= np.outer(M[others, k], M[k, k:])
    return M[:, -1]


def optimal_scores(model, X, y, new):
    """Take only which rows are free and which at C from the model, and prove that to be the optimum."""
    support, signs = model.support_, np.where(y == model.classes_[1], 1, -1)
    at_C = model.alpha_[support] == model.C
    free, count = support[~at_C], np.count_nonzero(~at_C)
    with localcontext(prec=120):
        K = precise_kernel(model, np.vstack([X, new]), X[support])
        c = decimals(np.where(at_C, model.coefficients_[support], 0))
        equations = np.full((count + 1, count + 1), Decimal(1))
        equations[:count, :count], equations[count, count] = K[free][:, ~at_C], Decimal(0)
        *c[~at_C], b = eliminate(equations, np.append(decimals(signs[free]) - K[free] @ c, -c.sum()))
        scores = (K @ c + b).astype(float)
    alpha, margins = c.astype(float) * signs[support], signs * scores[: len(X)]
    assert alpha.min() > 0 and alpha.max() <= model.C
    assert (margins[support[at_C]] <= 1 + 1e-9).all() and (np.delete(margins, support) >= 1 - 1e-9).all()
    return scores


def moons(rows):
    return tuple(map(np.asarray, ll.datasets.moons(rows, noise=0.35)))


def wdbc():
    return tuple(np.asarray(part)[:200] for part in ll.datasets.wdbc())


def penguins():
    X, y = ll.datasets.penguins()
    X = X.select_dtypes("number").dropna()
    return X.to_numpy(float), (y[X.index] == "Chinstrap").to_numpy()


def skewed():
    """Few support vectors among many huge features: Newton's equations lose the small ones if squared."""
    X = np.random.default_rng(0).lognormal([3, 4, -1, 4.5], [0.9, 0.9, 0.5, 0.4], (200, 4))
    return X, X[:, 0] * X[:, 1] * np.random.default_rng(1).lognormal(0, 0.3, 200) > 1100


@pytest.mark.parametrize(
    ("data", "model"),
    [
        (wdbc, ll.SVC(C=100, kernel="poly", degree=2, gamma=1)),
        (wdbc, ll.SVC(C=100, kernel="poly", degree=3, gamma=1)),
        (wdbc, ll.SVC(C=1, kernel="poly", degree=3, gamma=0.01, coef0=0)),
        (wdbc, ll.SVC(C=1e10, gamma=1e-12)),
        (penguins, ll.SVC(C=100, kernel="poly", degree=5, gamma=1)),
        (penguins, ll.SVC(C=math.inf, kernel="poly", degree=2, gamma=10)),
        (skewed, ll.SVC(C=100, kernel="poly", degree=5, gamma=1)),
        (lambda: moons(40), ll.SVC(C=math.inf, gamma=0.01)),
        (lambda: moons(40), ll.SVC(C=math.inf, gamma=1e-4)),
        (lambda: moons(200), ll.SVC(C=math.inf, gamma=1)),
        (lambda: moons(200), ll.SVC(C=1e18, gamma=1e-3)),
    ],
)
def test_scores_are_those_of_the_true_optimum(data, model):
    X, y = data()
    new = (X[:20] + X[-20:]) / 2
    model = ll.clone(model).fit(X, y)
    expected = optimal_scores(model, X, y, new)
    assert model.decision_function(np.vstack([X, new])) == pytest.approx(expected, rel=1e-6, abs=1e-6)


def test_a_margin_too_thin_for_sharp_scores_is_refused():
    X = np.random.default_rng(0).normal(size=(20, 400))
    X[1] = X[0] + 1e-6
    with pytest.raises(ll.ConvergenceError, match="Lower C"):
        ll.SVC(C=1e13, gamma=0.1).fit(X * 0.2 + X**3 * (np.arange(20) > 1)[:, None], np.arange(20) % 2)


def test_equal_rows_of_two_classes_are_named():
    with pytest.raises(ValueError, match="Row 1 equals row 3"):
        ll.SVC(C=math.inf).fit([[0], [1], [2], [1]], list("aabb"))


def test_each_pair_of_classes_is_scored_as_if_fitted_alone():
    X, y = ll.datasets.penguins()
    X = X.select_dtypes("number").dropna()
    model = ll.SVC(kernel="poly", gamma=1)
    together = pickle.loads(pickle.dumps(ll.clone(model).fit(X, y[X.index])))
    alone = ll.OneVsOne(model).fit(X, y[X.index])
    assert together.pairwise_scores(X) == pytest.approx(alone.pairwise_scores(X), rel=1e-6, abs=1e-6)
    assert (together.predict(X) == y[X.index]).all()


def test_regression_recovers_a_cubic_from_unscaled_columns():
    X = np.random.default_rng(0).uniform([0, 500], [10, 5000], (3000, 2))
    y = X[:, 0] ** 2 * X[:, 1] / 1000
    model = ll.SVR(C=100, epsilon=1e-3, kernel="poly", gamma=1).fit(X[:2000], y[:2000])
    assert model.predict(csr_array(X[2000:])) == pytest.approx(y[2000:], abs=0.01)


@pytest.mark.parametrize("units", [[1e15, 1, 1], [1, 1, 1e15]])
def test_a_huge_column_does_not_hide_the_others(units):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(70, 3))
    y, X = X[:60, 1] + 0.3 * rng.normal(size=60) > 0, X * units
    model = ll.SVC(kernel="poly", degree=2, gamma=1).fit(X[:60], y)
    expected = optimal_scores(model, X[:60], y, X[60:])
    assert model.decision_function(X) == pytest.approx(expected, rel=1e-6, abs=1e-6)


def test_a_polynomial_that_overflows_is_refused_in_fitting_and_in_scoring():
    X, y = skewed()
    model = ll.SVC(kernel="poly", degree=5, gamma=1)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(X * 1e60, y)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(X, y).predict(X * 1e90)


def test_equal_rows_of_two_classes_among_huge_features_cost_only_their_slack():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 3))
    y = X[:, 1] + 0.3 * rng.normal(size=60) > 0
    X[::3] = 0
    model = ll.SVC(kernel="poly", gamma=1).fit(X * 1e4, y)
    # Each row of the rarer class at the origin has a slack of 2. The rest are separable at no cost.
    assert model.objective_ == pytest.approx(2 * np.bincount(y[::3]).min())


def test_a_huge_tol_still_learns():
    X, y = moons(2000)
    assert ll.SVC(tol=1e6).fit(X, y).score(X, y) > 0.75


@pytest.mark.parametrize("columns", [5, 80])
@pytest.mark.parametrize(
    ("unit", "settings"), [(1e6, {"kernel": "linear"}), (1e3, {"kernel": "poly", "gamma": 1})]
)
def test_equal_rows_of_two_classes_leave_the_scores_sharp(columns, unit, settings):
    X = np.random.default_rng(0).normal(size=(20, columns)) * unit
    y = X[:, 0] > 0
    X, y = np.vstack([X, X[:2]]), np.append(y, ~y[:2])
    forwards, backwards = (ll.SVC(C=100, **settings).fit(X[::step], y[::step]) for step in (1, -1))
    assert forwards.decision_function(X) == pytest.approx(backwards.decision_function(X), abs=1e-6)
    assert forwards.objective_ == pytest.approx(400)


def test_scores_that_hang_on_the_last_digits_are_refused():
    """The first three rows lie on a line, with the odd class between. Their pulls cancel only on paper."""
    X = np.random.default_rng(0).integers(-1000, 1000, (10, 12)).astype(float)
    X[1] = (X[0] + X[2]) / 2
    with pytest.raises(ll.ConvergenceError, match="Lower C"):
        ll.SVC(C=1e6, kernel="linear").fit(X * 1000, np.arange(10) % 2)


def test_one_lucky_trial_does_not_pass_for_sharp_scores(monkeypatch):
    solve, errors = sensitivity.solve_linear, iter([5e-7, 5e-6])

    def solve_with_an_error(X, problem, tolerance):
        found = solve(X, problem, tolerance)
        return replace(found, g=found.g + next(errors) * (found.c == 0) * found.residual)

    X, y = moons(40)
    problem = ll.Dual.classification(np.where(y == y.max(), 1, -1), C=1e10)
    found = solve(X, problem, Tolerance.of(problem, 1e-3, exact=True))
    monkeypatch.setattr(sensitivity, "solve_linear", solve_with_an_error)
    assert found.certified and not sensitivity.with_sensitivity(found, X).certified


def test_a_repeated_huge_column_is_refused_where_it_would_blur_the_others():
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(40, 3))
    X, y = np.column_stack([Z[:, :1], Z]), Z[:, 0] + Z[:, 1] + rng.normal(size=40) / 2 > 0
    model = ll.SVC(kernel="poly", degree=2, gamma=1)
    once, twice = Z * [1e10 * 2**0.5, 1, 1], X * [1e10, 1e10, 1, 1]
    expected = model.fit(once, y).decision_function(once)
    assert model.fit(twice, y).decision_function(twice) == pytest.approx(expected, abs=1e-6)
    with pytest.raises(ll.ConvergenceError, match="scale the columns"):
        model.fit(X * [1e15, 1e15, 1, 1], y)
