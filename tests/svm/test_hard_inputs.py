"""Small inputs on which SVM libraries are known to hang, mislead or be wrong."""

import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import lecture_lib as ll

TEN, SIGNS = ll.datasets.ten_points()


def exactly(value):
    return pytest.approx(value, abs=1e-6)


def linear(C=1, **settings):
    return ll.SVC(C=C, kernel="linear", **settings)


def column(*values):
    return np.array(values)[:, None]


@pytest.mark.parametrize("kernel", ["linear", ll.kernels.linear])
def test_hard_margin_on_xor(kernel):
    with pytest.raises(ValueError, match="not separable"):
        ll.SVC(C=math.inf, kernel=kernel).fit([[0, 0], [2, 2], [0, 2], [2, 0]], [-1, -1, 1, 1])


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("rows", [2, 50, 2000])
def test_hard_margin_with_one_point_in_both_classes(kernel, rows):
    X, y = ll.datasets.blobs(rows)
    with pytest.raises(ValueError, match="not separable"):
        ll.SVC(C=math.inf, kernel=kernel).fit(np.vstack([X, X[:1]]), [*y, -y[0]])


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_hard_margin_on_many_overlapping_rows(kernel):
    with pytest.raises(ValueError, match="not separable"):
        ll.SVC(C=math.inf, kernel=kernel).fit(*ll.datasets.moons(4000, noise=0.5))


def test_huge_C_on_interleaved_points():
    model = linear(1e10).fit(column(0, 1, 2, 3), [-1, 1, -1, 1])
    assert (model.coef_, model.intercept_) == (exactly([2 / 3]), exactly(-1))


def test_one_point_with_both_labels():
    model = linear(10).fit(column(0, 1, 1, 2), [-1, -1, 1, 1])
    assert (model.coef_, model.intercept_, model.alpha_) == (
        exactly([1]),
        exactly(-1),
        exactly([0.5, 10, 10, 0.5]),
    )


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_gaussian_on_timestamps(form):
    X, y = form(1_800_000_000.0 + column(0, 1, 2, 3, 4, 5)), [-1, -1, 1, 1, -1, -1]
    model = ll.SVC(C=10, gamma=0.5).fit(X, y)
    assert model.decision_function(X) == pytest.approx([-1.337203, -1, 1, 1, -1, -1.337203], abs=1e-5)
    assert model.predict(X).tolist() == y


def test_gaussian_on_two_bursts_of_timestamps_years_apart():
    seconds, y = column(0, 1, 2, 3, 4, 5), [-1, -1, 1, 1, -1, -1] * 2
    near, far = np.vstack([seconds, seconds + 100]), np.vstack([seconds, seconds + 1_800_000_000])
    model = ll.SVC(C=10, gamma=0.5)
    assert model.fit(far, y).decision_function(far) == exactly(model.fit(near, y).decision_function(near))


@pytest.mark.parametrize(("shift", "C"), [([30000, 30000], 10), ([100, 0], 1), ([1.8e9, 0], 10)])
def test_shifted_points(shift, C):
    model = linear(C).fit(TEN + shift, SIGNS)
    assert model.coef_ == exactly([2 / 3, -2 / 3])
    assert np.array_equal(model.predict(TEN + shift), SIGNS)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_hard_margin_in_any_unit(unit):
    assert linear(math.inf).fit(TEN * unit, SIGNS).coef_ * unit == exactly([2 / 3, -2 / 3])


def test_unscaled_columns_reach_the_optimum():
    X, y = ll.datasets.wdbc()
    assert round(linear(100).fit(X, y).objective_) == 2892
    assert linear(math.inf).fit(X, y).score(X, y) == 1


def test_one_huge_column_among_many_does_not_hide_the_rest():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 100)), np.arange(60) % 2
    X[:, 0] = 1.7e9 + 1e8 * X[:, 0]
    assert linear(math.inf).fit(X, y).score(X, y) == 1


def test_one_positive_among_many_rows_at_a_tiny_C():
    X = np.random.default_rng(0).random((1500, 60)) < 0.15
    assert not linear(1e-4).fit(X, np.arange(1500) == 1).predict(X).any()


def test_regression_through_every_point_in_large_units():
    X = 1e4 * np.random.default_rng(0).normal(size=(5, 60))
    assert ll.SVR(C=100, epsilon=0, kernel="linear").fit(X, range(5)).predict(X) == exactly([0, 1, 2, 3, 4])


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_vanishing_weights_are_no_weights(kernel):
    X, y = ll.datasets.moons(60, noise=0.6)
    model, small = ll.SVC(kernel=kernel), np.arange(60) % 3 == 0
    expected = model.fit(X, y, np.where(small, 0, 1)).decision_function(X)
    for weight in (1e-12, 1e-300):
        assert model.fit(X, y, np.where(small, weight, 1)).decision_function(X) == exactly(expected)


def test_values_whose_products_underflow_are_refused():
    with pytest.raises(ValueError, match="underflow"):
        ll.SVC().fit(TEN * 1e-200, SIGNS)
    with pytest.raises(ValueError, match="too small"):
        ll.SVC(C=1e-300).fit(TEN, SIGNS)


def test_leave_one_out_with_a_hard_margin():
    assert np.flatnonzero(ll.leave_one_out(linear(math.inf), TEN, SIGNS).scores == 0).tolist() == [4]


def test_infinite_scores_still_vote():
    y = np.arange(9) % 3
    assert (
        ll.OneVsOne(ll.CategoricalNB(alpha=0, unknown="ignore")).fit(y[:, None], y).score(y[:, None], y) == 1
    )


def test_a_thin_hard_margin_is_found_among_many_rows():
    X = np.random.default_rng(0).uniform(-1, 1, size=(1500, 2))
    inside = (X**2).sum(axis=1) < 0.5
    assert ll.SVC(C=math.inf).fit(X, inside).score(X, inside) == 1


def test_predict_follows_the_exact_score_in_close_calls_and_far_away():
    X, y = ll.datasets.moons(2000, noise=0.4)
    model = ll.SVC(C=100).fit(X, y)
    minus, plus = X[model.predict(X) < 0][:500], X[model.predict(X) > 0][:500]
    for _ in range(25):  # halve the way to the boundary
        middle = (minus + plus) / 2
        above = model.decision_function(middle)[:, None] > 0
        minus, plus = np.where(above, minus, middle), np.where(above, middle, plus)
    points = np.vstack([minus, plus, [[1e60, -1e60]]])
    assert np.array_equal(model.predict(points) > 0, model.decision_function(points) > 0)


def test_the_default_polynomial_tells_x_from_minus_x():
    X, y = column(-3, -2, -1, 1, 2, 3), [-1, -1, -1, 1, 1, 1]
    assert ll.SVC(C=10, kernel="poly", degree=2).fit(X, y).predict(X).tolist() == y


def test_the_default_gamma_ignores_a_shift():
    X, y = np.array([[0, 0], [1, 1], [2, 0], [3, 1], [4, 0], [5, 1]]), [-1, -1, 1, 1, -1, -1]
    moved = X + np.array([0, 1000])
    model = ll.SVC(C=10).fit(moved, y)
    assert model.predict(moved).tolist() == y
    assert model.decision_function(moved) == exactly(ll.SVC(C=10).fit(X, y).decision_function(X))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_every_target_inside_the_tube(kernel):
    with pytest.warns(UserWarning, match=r"range of y, 0.08.*epsilon"):
        model = ll.SVR(kernel=kernel).fit(column(0, 1, 2, 3, 4), [0, 0.02, 0.04, 0.06, 0.08])
    assert len(model.support_) == 0
    assert model.predict(column(0, 9)) == exactly([0.04, 0.04])


@pytest.mark.parametrize(
    ("settings", "X"),
    [
        ({"kernel": "precomputed"}, [[1, 2, 0, 0], [2, 1, 0, 0], [0, 0, 1, 2], [0, 0, 2, 1]]),
        ({"kernel": "precomputed"}, np.triu(np.ones((4, 4)))),
        ({"kernel": ll.kernels.squared_distances}, column(0, 1, 2, 3)),
        ({"kernel": lambda A, B: np.tanh(A @ B.T - 1)}, np.random.default_rng(0).normal(size=(2000, 2))),
        ({"kernel": "poly", "coef0": -1}, column(0, 1, 2, 3)),
    ],
)
def test_a_similarity_that_is_no_kernel(settings, X):
    with pytest.raises(ValueError, match="not positive semi-definite"):
        ll.SVC(**settings).fit(X, [1, -1] * (len(X) // 2))


def test_a_kernel_matrix_rounded_to_float32_is_accepted():
    X, y = ll.datasets.moons(300, noise=0.3)
    K = ll.kernels.gaussian(X, X).astype(np.float32)
    scores = ll.SVC(kernel="precomputed").fit(K, y).decision_function(K)
    assert scores == pytest.approx(ll.SVC(gamma=1).fit(X, y).decision_function(X), abs=1e-4)


@pytest.mark.parametrize("order", [1, -1])
def test_row_order_does_not_choose_the_positive_class(order):
    model = linear().fit(column(4, 5, 0, 1)[::order], [1, 1, 0, 0][::order])
    assert model.decision_function([[5]]) == exactly([5 / 3])


def test_rows_of_zero_weight_keep_their_numbers():
    model = linear(10).fit(column(-9, -8, -1, 1, 5), [-1, -1, -1, 1, 1], sample_weight=[0, 0, 1, 1, 1])
    assert (model.coef_, model.intercept_, model.support_.tolist()) == (exactly([1]), exactly(0), [2, 3])


def test_reordered_columns():
    model = linear().fit(pd.DataFrame({"a": [0, 1, 8, 9], "b": [9, 8, 1, 0]}), [0, 0, 1, 1])
    with pytest.raises(ValueError, match="column order"):
        model.predict(pd.DataFrame({"b": [9], "a": [0]}))


@pytest.mark.parametrize(("dtype", "kind"), [("Int64", "i"), ("boolean", "b"), ("category", "i")])
def test_nullable_and_categorical_types(dtype, kind):
    X = pd.DataFrame({"x": [0, 1, 8, 9]}, dtype="Int64")
    predicted = linear().fit(X, pd.Series([0, 0, 1, 1]).astype(dtype)).predict(X)
    assert predicted.tolist() == [0, 0, 1, 1] and predicted.dtype.kind == kind


def test_a_missing_value_at_prediction():
    model = ll.SVC().fit(pd.DataFrame({"x": [0, 1, 8, 9]}, dtype="Int64"), [0, 0, 1, 1])
    with pytest.raises(ValueError, match=r"missing value.*row 1"):
        model.predict(pd.DataFrame({"x": [0, None, 9]}, dtype="Int64"))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_identical_rows_give_the_larger_class(kernel):
    assert ll.SVC(kernel=kernel).fit(np.full((5, 2), 0.1), [0, 1, 1, 1, 0]).predict([[0.1, 0.1]]) == [1]


def test_a_fit_beyond_float64_says_what_to_change_and_leaves_no_model():
    model = ll.SVC().fit(*ll.datasets.moons(200, noise=0.5)).set_params(C=1e40, gamma=1e-3)
    with pytest.raises(ll.ConvergenceError, match="Lower C"):
        model.fit(*ll.datasets.moons(200, noise=0.5))
    with pytest.raises(ValueError, match="not fitted"):
        model.predict([[0, 0]])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ll.SVC(C=0), "C must be"),
        (ll.SVC(C=math.nan), "C must be"),
        (ll.SVC(tol=-1), "tol must be"),
        (ll.SVC(kernel="gaussian"), "'rbf'"),
        (ll.SVC(gamma="wide"), "gamma"),
        (ll.SVC(solver="newton"), "solver must be"),
        (ll.SVC(degree=2.5), "degree"),
        (ll.SVC(coef0="1"), "coef0"),
        (ll.SVC(kernel="poly", degree=400, gamma=10), "overflows"),
        (ll.SVC(kernel="precomputed"), "square"),
        (ll.SVC(kernel=lambda A, B: 1.0), "must return a matrix"),
        (ll.SVC(class_weight={2: 1}), "names 2"),
        (ll.SVC(class_weight={1: -1}), "class_weight"),
        (ll.SVC(class_weight="equal"), "balanced"),
        (ll.SVR(C=math.inf), "finite"),
        (ll.SVR(epsilon=-1), "epsilon"),
        (ll.OneVsRest(ll.SVR()), "decision_function"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(TEN, SIGNS)


def test_bad_targets_are_named():
    with pytest.raises(ValueError, match="SVR"):
        ll.SVC().fit(TEN, np.linspace(0, 1, 10))
    with pytest.raises(ValueError, match="class 1 has weight 0"):
        ll.SVC().fit(TEN, SIGNS, sample_weight=SIGNS < 0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_sparse_text_is_never_made_dense(kernel):
    X = sparse.random_array((600, 200_000), density=1e-4, rng=0, format="csr")  # 960 MB if dense
    y = np.arange(600) % 2
    tracemalloc.start()
    accuracy = ll.SVC(C=10, kernel=kernel).fit(X, y).score(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert accuracy == 1 and peak < 60e6


@pytest.mark.parametrize("method", ["predict", "decision_function", "pairwise_scores"])
def test_every_way_to_score_asks_for_a_fit_first(method):
    with pytest.raises(ValueError, match="not fitted"):
        getattr(ll.SVC(), method)([[0]])
