"""Inputs on which Naive Bayes is easily wrong without saying so. Expected values are Bayes' rule by hand."""

import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import coo_array, csr_array, csr_matrix

import lecture_lib as ll

pytestmark = pytest.mark.filterwarnings("error")
forms = pytest.mark.parametrize("form", [np.array, csr_matrix, coo_array])
every_model = pytest.mark.parametrize(
    "kind", [ll.CategoricalNB, ll.BernoulliNB, ll.MultinomialNB, ll.GaussianNB]
)
BITS, CLASSES = [[0, 1], [1, 0], [1, 1], [0, 0]], [0, 0, 1, 1]


@forms
def test_pixels_do_not_wrap_round(form):
    X = np.array([[250, 200, 10], [240, 220, 0], [10, 20, 230], [0, 30, 255]], np.uint8)
    assert ll.MultinomialNB().fit(form(X), CLASSES).feature_counts_.tolist() == [
        [490, 420, 10],
        [10, 50, 485],
    ]


def test_a_long_document_does_not_underflow():
    model = ll.MultinomialNB().fit([[3, 1], [1, 3]], [0, 1])
    assert_allclose(model.predict_proba([[2001, 2000]]), [[2 / 3, 1 / 3]], atol=1e-9)
    assert model.decision_function([[0, 2000], [0, 2001]]) == pytest.approx(
        np.log(2) * np.array([2000, 2001])
    )
    assert model.predict_log_proba([[0, 2000]])[0, 0] == pytest.approx(-2000 * math.log(2))


def test_log_odds_of_three_classes_do_not_saturate():
    model = ll.MultinomialNB().fit(np.eye(3), list("abc"))
    assert model.decision_function([[3000, 0, 0]])[0] == pytest.approx(
        np.log(2) * np.array([2999, -3000, -3000])
    )


def test_an_unseen_category():
    X, y = [[0, 0], [0, 0], [1, 0], [1, 1], [1, 1]], [0, 0, 0, 1, 1]
    with pytest.raises(ValueError, match=r"value 2 in column 0.* known values are 0, 1"):
        ll.CategoricalNB().fit(X, y).predict([[2, 1]])
    lenient = ll.CategoricalNB(unknown="ignore").fit(X, y)
    assert_allclose(lenient.predict_proba([[2, 1], [-1, 9]]), [[2 / 7, 5 / 7], [3 / 5, 2 / 5]], atol=1e-12)
    assert "ignored" in repr(lenient.explain([2, 1]))
    with pytest.raises(ValueError, match="text and numbers"):
        lenient.predict([["0", "1"]])


@pytest.mark.parametrize(
    "codes", [(0, 1), (1, 2), (2021, 2022), (-7, 10**15), (1.0, 2.0), ("z", "a"), (False, True)]
)
def test_how_categories_are_coded_changes_nothing(codes):
    model = ll.CategoricalNB().fit([[codes[i]] for i in (0, 0, 1, 1, 1)], [0, 0, 0, 1, 1])
    assert_allclose(model.predict_proba([[codes[0]]]), [[18 / 23, 5 / 23]], atol=1e-12)


def test_text_and_numbers_side_by_side():
    rows = [["a", 1], ["b", 2], ["a", 2], ["b", 10]]
    model = ll.CategoricalNB().fit(rows, CLASSES)
    assert model.categories_ == [["a", "b"], [1, 2, 10]]
    table = pd.DataFrame(rows).astype({0: "category", 1: "Int64"})
    assert_allclose(model.predict_proba(table), model.predict_proba(rows))


@pytest.mark.parametrize("X", [[[0.1], [0.2], [0.8], [0.9]], [[1], [2], [math.inf], [1]]])
def test_measurements_are_no_categories(X):
    with pytest.raises(ValueError, match="non-integer values in column 0"):
        ll.CategoricalNB().fit(X, CLASSES)


@forms
def test_no_smoothing_is_exact(form):
    model = ll.MultinomialNB(alpha=0).fit(form([[2, 0], [1, 1], [0, 3]]), [0, 1, 1])
    assert_allclose(model.predict_proba(form([[2, 0]])), [[25 / 27, 2 / 27]], atol=1e-12)
    assert model.predict_proba(form([[900, 1]])).tolist() == [[0, 1]]
    assert_allclose(model.predict_proba(form([[0, 0]])), [[1 / 3, 2 / 3]])
    bits = ll.BernoulliNB(alpha=0).fit(
        form([[1], [1], [1], [0]]), CLASSES, sample_weight=[0.1, 0.2, 0.15, 0.15]
    )
    assert_allclose(bits.predict_proba(form([[1], [0]])), [[2 / 3, 1 / 3], [0, 1]], rtol=1e-12)


@pytest.mark.parametrize(
    "method", ["predict", "predict_proba", "predict_log_proba", "decision_function", "explain"]
)
@pytest.mark.parametrize(
    ("kind", "X", "row"),
    [
        (ll.CategoricalNB, [[0, 0], [0, 0], [1, 1], [1, 1], [1, 1]], [0, 1]),
        (ll.BernoulliNB, [[0, 0], [0, 0], [1, 1], [1, 1], [1, 1]], [0, 1]),
        (ll.MultinomialNB, [[1, 0], [1, 0], [0, 1], [0, 1], [0, 1]], [1, 1]),
    ],
)
def test_a_row_impossible_under_every_class(kind, X, row, method):
    with pytest.raises(ValueError, match=r"Row 0 has zero likelihood under every class.*smooth"):
        getattr(kind(alpha=0).fit(X, [0, 0, 1, 1, 1]), method)([row])


def test_a_class_with_no_words_and_no_smoothing():
    with pytest.raises(ValueError, match="class 'a' is zero"):
        ll.MultinomialNB(alpha=0).fit([[0, 0], [1, 2]], ["a", "b"])


@pytest.mark.parametrize("value", [4, 0.1, 1e15])
def test_the_only_column_is_constant(value):
    with pytest.warns(UserWarning, match="constant in column 0"):
        model = ll.GaussianNB().fit([[value]] * 4, [0, 1, 1, 1])
    assert_allclose(model.predict_proba([[value]]), [[0.25, 0.75]])


@pytest.mark.parametrize("far", [100000, 1e300])
def test_a_constant_column_cancels(far):
    with pytest.warns(UserWarning, match="constant in column 1"):
        model = ll.GaussianNB().fit([[0, 0], [2, 0], [4, 0], [6, 0]], CLASSES)
    assert_allclose(model.predict_proba([[5, far]]), [[0.00033535013046647816, 0.9996646498695336]])
    assert model.predict([[5, far]]).tolist() == [1]
    assert model.explain([5, far]).feature_evidence() == pytest.approx([8, 0])


@pytest.mark.parametrize("unit", [1e-30, 1, 2.0**20, 2.0**100])
def test_a_column_that_is_constant_but_for_rounding_is_left_out(unit):
    a, b, y = 0.3 * unit, np.nextafter(0.3 * unit, np.inf), [0, 0, 0, 1, 1, 1]
    X = np.array([[a, 0], [b, 1], [a, 2], [b, 1], [a, 2], [b, 3]])
    with pytest.warns(UserWarning, match="constant in column 0"):
        model = ll.GaussianNB().fit(X, y)
    # The other column has the means 1 and 2 and the variance 2/3, so the log-odds are (6x − 9) / 4.
    assert model.decision_function([[b, 1], [1.03 * a, -3], [0.97 * a, 6]]) == pytest.approx(
        [-0.75, -6.75, 6.75]
    )


def test_a_class_that_is_constant_but_for_rounding_is_treated_as_constant():
    with pytest.warns(UserWarning, match="Class 0 has zero variance in column 0"):
        model = ll.GaussianNB().fit([[0.3], [0.1 + 0.2], [1.3], [3.3]], CLASSES)
    assert model.variances_[0] == pytest.approx(1e-9 * 1.5)


@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 1.8e9), (1, 2.0**52), (-3, 7)])
def test_units_and_origin_change_nothing(scale, shift):
    X = np.array([[0, 1], [2, 5], [4, 2], [8, 3.0]])
    moved = X * [scale, 1] + [shift, 0]
    expected = ll.GaussianNB().fit(X, CLASSES).decision_function(X)
    assert_allclose(ll.GaussianNB().fit(moved, CLASSES).decision_function(moved), expected, rtol=1e-9)


def test_a_class_of_one_row_borrows_a_variance():
    with pytest.warns(UserWarning, match="Class 'rare' has a single row") as warned:
        model = ll.GaussianNB().fit([[0], [1], [2], [3], [9]], ["common"] * 4 + ["rare"])
    assert warned[0].filename == __file__
    assert model.variances_.tolist() == [[1.25], [1.25]]
    assert model.predict([[9.5], [2]]).tolist() == ["rare", "common"]


def test_a_class_with_zero_variance():
    with pytest.warns(UserWarning, match="Class 0 has zero variance in column 'x'"):
        model = ll.GaussianNB().fit(pd.DataFrame({"x": [0.1, 0.1, 0.1, 1, 3]}), [0, 0, 0, 1, 1])
    assert model.predict([[0.1], [0.5]]).tolist() == [0, 1]
    assert np.isfinite(model.decision_function([[0.1], [0.5]])).all()


def test_numbers_beyond_float64():
    X = np.array([[0], [2], [4], [8.0]])
    for scale in (1e200, 1e-200):
        with pytest.raises(ValueError, match="column 0 is beyond float64"):
            ll.GaussianNB().fit(X * scale, CLASSES)
    with pytest.raises(ValueError, match=r"Row 1 .* too far"):
        ll.GaussianNB().fit(X, CLASSES).predict([[1], [1e200]])


@forms
def test_grey_levels_need_a_threshold(form):
    X = form([[3, 250], [5, 240], [245, 2], [255, 6]])
    with pytest.raises(ValueError, match="non-binary values, such as 3 in row 0, column 0"):
        ll.BernoulliNB().fit(X, CLASSES)
    with pytest.raises(ValueError, match="non-binary"):
        ll.BernoulliNB().fit(BITS, CLASSES).predict(form([[-1, 1]]))
    proba = ll.BernoulliNB(threshold=127).fit(X, CLASSES).predict_proba(X)
    assert_allclose(proba, [[0.9, 0.1], [0.9, 0.1], [0.1, 0.9], [0.1, 0.9]], atol=1e-12)


@pytest.mark.parametrize(
    ("dtype", "threshold"), [("uint8", -0.5), ("uint8", 300), ("int8", 1.5), ("float32", 0.1)]
)
def test_a_threshold_means_the_same_in_every_type(dtype, threshold):
    X = np.array([[0.1], [1], [2], [100]]).astype(dtype)
    ours, exact = (ll.BernoulliNB(threshold=threshold).fit(rows, CLASSES) for rows in (X, X.astype(float)))
    assert_allclose(ours.feature_counts_, exact.feature_counts_)


@forms
def test_negative_counts(form):
    with pytest.raises(ValueError, match=r"-5 in row 0, column 0.* negative counts"):
        ll.MultinomialNB().fit([[3, 1], [1, 3]], [0, 1]).predict(form([[-5, 0]]))
    with pytest.raises(ValueError, match="-1 in row 1, column 1"):
        ll.MultinomialNB().fit(form([[3, 1], [0, -1]]), [0, 1])


@pytest.mark.parametrize("model", [ll.MultinomialNB(), ll.BernoulliNB(threshold=0)], ids=repr)
def test_sparse_rows_too_large_to_be_dense(model):
    rows = np.arange(200_000)
    X = csr_array((np.full(len(rows), 2.0), (rows, rows % 2)), shape=(len(rows), 200_000))
    assert model.fit(X, rows % 2).score(X, rows % 2) == 1
    assert len(repr(model.explain(X[[0]]))) < 500
    assert (X.data == 2).all()


@every_model
def test_bad_tables_are_named(kind):
    X = pd.DataFrame(BITS, columns=["a", "b"])
    with pytest.raises(ValueError, match="not fitted"):
        kind().predict(X)
    model = kind().fit(X, CLASSES)
    for rows, message in [
        (X[["b", "a"]], "column order"),
        (X.rename(columns={"a": "c"}), "columns changed"),
        (X.astype("Int64").mask(X.eq(1) & X.shift().eq(0)), r"missing value.* row 1, column 'a'"),
        ([[0, 1, 1]], "3 features"),
        ([0, 1], "2-D"),
        ([[0, 1], [1]], "differ in length"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.predict(rows)
    for y, message in [
        ([0] * 4, "one class"),
        ([0.5, 1.5, 2.5, 3], "SVR"),
        (pd.Series(CLASSES)[::-1], "indexes"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.fit(X, y)
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(X)


@pytest.mark.parametrize(
    "model",
    [
        ll.MultinomialNB(alpha=-1), ll.BernoulliNB(alpha=math.nan), ll.CategoricalNB(alpha="1"),
        ll.CategoricalNB(unknown="skip"), ll.BernoulliNB(threshold=math.nan), ll.GaussianNB(variance_floor=0),
    ],
    ids=repr,
)  # fmt: skip
def test_bad_settings(model):
    with pytest.raises(ValueError, match="must be"):
        model.fit(BITS, CLASSES)


@every_model
@pytest.mark.parametrize("dtype", ["Int64", "boolean", "category", "str"])
def test_labels_keep_their_type(kind, dtype):
    y = pd.Series(CLASSES).astype(dtype)
    assert type(kind().fit(BITS, y).predict(BITS).tolist()[0]) is type(y.tolist()[0])


@pytest.mark.parametrize("others", [(1e9, 1e9 + 2), (1e7, 2e7), (-1e9, -1e9 + 1)])
def test_a_far_or_wide_class_does_not_blur_two_narrow_ones(others):
    X, y = np.array([[0], [2], [4], [6], *zip(others)]), [0, 0, 1, 1, 2, 2]
    joint = ll.GaussianNB().fit(X, y).log_joint([[1], [5]])
    assert_allclose(joint[:, 1] - joint[:, 0], [-8, 8], atol=1e-9)


def test_a_variance_floor_raises_every_narrow_class():
    model = ll.GaussianNB(variance_floor=0.5).fit([[0], [2], [4], [6]], CLASSES)
    assert model.variances_.tolist() == [[2.5], [2.5]]


@pytest.mark.parametrize(
    ("cell", "message"), [(np.nan, "missing"), (np.inf, "infinite"), (-1e-300, "Negative")]
)
@forms
def test_bad_counts_among_floats(form, cell, message):
    with pytest.raises(ValueError, match=f"{message}.* row 1, column 0"):
        ll.MultinomialNB().fit(form([[-0.0, 1], [cell, 2]]), [0, 1])


def test_weights_that_leave_one_class():
    with pytest.raises(ValueError, match="Only one class, 1, has rows of weight"):
        ll.BernoulliNB().fit(BITS, CLASSES, CLASSES)
