"""Logistic regression against scikit-learn, and against the conditions that define its optimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import linear_model

import lecture_lib as ll
from lecture_lib.linear import solver


def sample(rows, columns, classes):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, columns)) * (rng.random((rows, columns)) < 0.5)
    y = (X @ rng.normal(size=(columns, classes)) + rng.gumbel(size=(rows, classes))).argmax(axis=1)
    return X, y, rng.random(rows) * 2


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("shape", [(100, 5, 2), (150, 6, 4), (4000, 8, 2), (60, 400, 3)])
def test_l2_agrees_with_scikit_learn(shape, form):
    X, y, weights = sample(*shape)
    ours = ll.LogisticRegression(C=2).fit(form(X), y, weights)
    peer = linear_model.LogisticRegression(C=2, solver="newton-cg", tol=1e-12).fit(X, y, weights)
    assert_allclose(ours.coef_, peer.coef_.squeeze(), atol=1e-5)
    assert_allclose(ours.intercept_, peer.intercept_.squeeze(), atol=1e-5)
    assert_allclose(ours.predict_proba(form(X)), peer.predict_proba(X), atol=1e-5)
    assert np.array_equal(ours.predict(form(X)), peer.predict(X))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("classes", [2, 3])
def test_l1_agrees_with_scikit_learn(classes, form):
    X, y, _ = sample(100, 12, classes)
    ours = ll.LogisticRegression(C=0.2, penalty="l1").fit(form(X), y)
    peer = linear_model.LogisticRegression(
        C=0.2, l1_ratio=1, solver="saga", tol=1e-10, max_iter=10_000, random_state=0
    )
    assert_allclose(ours.coef_, peer.fit(X, y).coef_.squeeze(), atol=1e-5)
    assert np.array_equal(ours.coef_ == 0, peer.coef_.squeeze() == 0)
    assert (ours.coef_ == 0).any()


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("C", [0.01, 10])
def test_the_gradient_vanishes_on_unscaled_repeated_and_constant_columns(penalty, C):
    X, y = map(np.asarray, ll.datasets.wdbc())
    X = np.column_stack([X, X[:, :4], np.ones(len(X))])
    model = ll.LogisticRegression(C, penalty).fit(X, y)
    residual = C * (model.predict_proba(X)[:, 1] - (y == model.classes_[1]))
    slope, w = residual @ X, model.coef_
    violation = abs(slope + w) if penalty == "l2" else np.where(w, abs(slope + np.sign(w)), abs(slope) - 1)
    assert abs(residual.sum()) < 1e-5
    assert violation.max() < 1e-3


def test_shifting_the_columns_changes_only_the_intercept():
    X, y, _ = sample(100, 5, 3)
    plain, shifted = ll.LogisticRegression().fit(X, y), ll.LogisticRegression().fit(X + 1e8, y)
    assert_allclose(shifted.predict_proba(X + 1e8), plain.predict_proba(X), atol=1e-6)


def test_as_c_grows_the_direction_nears_the_hard_margins():
    X, y = ll.datasets.ten_points()
    target = ll.SVC(kernel="linear", C=np.inf).fit(X, y).coef_
    fits = (ll.LogisticRegression(C).fit(X, y).coef_ for C in (1e3, 1e10, 1e25))
    misses = [np.linalg.norm(w / np.linalg.norm(w) - target / np.linalg.norm(target)) for w in fits]
    assert misses[0] > misses[1] > misses[2]
    assert misses[2] < 0.02


def test_a_fit_that_does_not_converge_raises(monkeypatch):
    monkeypatch.setattr(solver, "MAX_LBFGS_STEPS", 1)
    monkeypatch.setattr(solver, "MAX_NEWTON_STEPS", 1)
    with pytest.raises(ll.ConvergenceError, match="Standardized"):
        ll.LogisticRegression().fit(*ll.datasets.wdbc())


@pytest.mark.parametrize(
    ("settings", "scale", "weights", "message"),
    [
        ({"C": 0}, 1, None, "C must"),
        ({"penalty": None}, 1, None, "large C"),
        ({}, 1e200, None, "too large"),
        ({}, 1, [1, 1, 0, 0], "class 'b' has weight 0"),
    ],
)
def test_refusals(settings, scale, weights, message):
    with pytest.raises(ValueError, match=message):
        ll.LogisticRegression(**settings).fit(scale * np.eye(4), list("aabb"), weights)


def test_l1_converges_on_words_that_nearly_separate_the_classes():
    texts, y = ll.datasets.spam_subjects()
    model = ll.BagOfWords(ll.LogisticRegression(C=100, penalty="l1")).fit(texts[::4], y[::4])
    residual = 100 * (model.predict_proba(texts[::4])[:, 1] - (y[::4] == model.classes_[1]).to_numpy())
    slope, w = residual @ model.transform(texts[::4]), model.model_.coef_
    assert np.where(w, abs(slope + np.sign(w)), abs(slope) - 1).max() < 0.01


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("others", [0, 120])
def test_a_small_difference_between_two_large_columns_is_found(penalty, others):
    rng = np.random.default_rng(0)
    start, duration, noise = (
        1e6 * rng.normal(size=2000),
        rng.normal(size=2000),
        rng.normal(size=(2000, others)),
    )
    y = duration + rng.logistic(size=2000) > 0
    model = ll.LogisticRegression(1e4, penalty).fit(np.column_stack([start, start + duration, noise]), y)
    peer = linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    peer.fit(np.column_stack([start / 1e6, duration, noise]), y)
    assert model.coef_[1] == pytest.approx(peer.coef_[0, 1], rel=1e-3)


def test_a_sparse_column_far_from_zero_changes_only_the_intercept():
    X, y, _ = sample(100, 5, 3)
    moved = sparse.csr_array(X + np.array([1e8, 0, 0, 0, 0]))
    plain, shifted = ll.LogisticRegression().fit(X, y), ll.LogisticRegression().fit(moved, y)
    assert_allclose(shifted.predict_proba(moved), plain.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("classes", [2, 4])
def test_newtons_method_alone_finds_the_same_optimum(monkeypatch, penalty, classes):
    X, y, weights = sample(150, 30, classes)
    usual = ll.LogisticRegression(1, penalty).fit(X, y, weights)
    monkeypatch.setattr(solver, "MAX_LBFGS_STEPS", 0)
    alone = ll.LogisticRegression(1, penalty).fit(X, y, weights)
    assert alone.objective_ == pytest.approx(usual.objective_, rel=1e-9)


@pytest.mark.parametrize(("seed", "C"), [(0, 1e4), (1, 1e10)])
def test_wide_collinear_rows_give_the_same_model_as_their_coordinates_in_their_own_span(seed, C):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 1100)) + 3000 * rng.normal(size=(40, 2)) @ rng.normal(size=(2, 1100))
    y = rng.random(40) < 0.5
    narrow = ll.LogisticRegression(C).fit(np.linalg.qr(X.T, mode="r").T, y)
    assert ll.LogisticRegression(C).fit(X, y).objective_ == pytest.approx(narrow.objective_, rel=1e-7)


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize(("classes", "huge"), [(2, 1e12), (2, 1e37), (3, 1e12)])
def test_a_huge_value_on_the_right_side_of_the_boundary_changes_nothing(penalty, classes, huge):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3))
    y = np.digitize(X[:, 0] + rng.logistic(size=200) / 2, range(classes - 1))
    X[0, 0], y[0] = huge, classes - 1
    without = ll.LogisticRegression(penalty=penalty).fit(X[1:], y[1:])
    assert_allclose(ll.LogisticRegression(penalty=penalty).fit(X, y).coef_, without.coef_, atol=1e-4)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_a_code_for_a_missing_value_that_swamps_the_softmax_is_refused(form):
    X, y, _ = sample(120, 4, 3)
    X[:, 0], X[7, 2] = 0, 1e20
    with pytest.raises(ValueError, match=r"size 1e\+20 in row 7, column 2.*missing value"):
        ll.LogisticRegression().fit(form(X), y)


def test_l1_meets_its_conditions_on_unscaled_columns_with_many_classes():
    X, y, _ = sample(120, 4, 7)
    X = (X + 1) * [1e-2, 1, 1e2, 1e4]
    model = ll.LogisticRegression(100, "l1").fit(X, y)
    residual = 100 * (model.predict_proba(X) - (y[:, None] == model.classes_))
    slope, w = residual.T @ X, model.coef_
    assert np.where(w, abs(slope + np.sign(w)), abs(slope) - 1).max() < 0.01
    assert not np.median(w, axis=0).any()
