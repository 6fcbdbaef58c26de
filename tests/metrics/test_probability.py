import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

import lecture_lib as ll

rng = np.random.default_rng(0)
P = rng.dirichlet([1, 1, 1], size=300)
Y = np.array([rng.choice(list("abc"), p=row) for row in P])


def test_two_classes_agree_with_scikit_learn_in_either_form():
    y, p = np.where(Y == "a", "a", "rest"), P[:, 0]
    for given in (p, np.column_stack([p, 1 - p])):
        assert ll.brier_score(y, given, "a") == pytest.approx(peer.brier_score_loss(y == "a", p))
        assert ll.log_loss(y, given, "a") == pytest.approx(peer.log_loss(y == "a", p))
        for strategy in ("uniform", "quantile"):
            curve = ll.reliability_curve(y, given, "a", bins=7, strategy=strategy)
            theirs = calibration_curve(y == "a", p, n_bins=7, strategy=strategy)
            np.testing.assert_allclose([curve.observed, curve.predicted], theirs)
            assert curve.counts.sum() == 300


def test_three_classes_with_columns_in_any_order():
    expected = peer.log_loss(Y, P)
    assert ll.log_loss(Y, P) == pytest.approx(expected)
    assert ll.log_loss(Y, P[:, ::-1], labels=list("cba")) == pytest.approx(expected)
    assert ll.log_loss(Y, pd.DataFrame(P[:, ::-1], columns=list("cba"))) == pytest.approx(expected)
    assert ll.brier_score(["b"], [[0.2, 0.5, 0.3]], labels=list("abc")) == pytest.approx(0.04 + 0.25 + 0.09)


def test_reliability_of_the_likeliest_class():
    curve = ll.reliability_curve(Y, P, bins=1)
    right = np.mean(np.take(list("abc"), P.argmax(axis=1)) == Y)
    assert (curve.predicted[0], curve.observed[0]) == pytest.approx((P.max(axis=1).mean(), right))
    assert curve.calibration_error == pytest.approx(abs(P.max(axis=1).mean() - right))


def test_being_sure_and_wrong_costs_infinity():
    assert ll.log_loss([1, 0], [1, 0]) == 0
    with pytest.warns(UserWarning, match="Row 1"):
        assert ll.log_loss([1, 0], [1, 1]) == math.inf
    assert ll.log_loss([1, 0], [1, 1], floor=1e-10) == pytest.approx(math.log(1e10) / 2)


@pytest.mark.parametrize("function", [ll.brier_score, ll.log_loss, ll.reliability_curve])
@pytest.mark.parametrize(
    ("y", "probability", "message"),
    [
        ([0, 1], [0.2, 1.3], "1.3 in row 1"),
        ([0, 1], [0.2, math.nan], "NaN"),
        (["a", "b"], [0.2, 0.8], "not named"),
        ([0, 1], [[0.2, 0.2], [0.5, 0.5]], "row 0 sum to 0.4"),
        ([0, 2], [[0.2, 0.2, 0.6]] * 2, "labels=model.classes_"),
        ([0, 1, 2], [0.1, 0.2, 0.3], "two classes"),
        ([0, 1], [0.5], "2 rows but"),
    ],
)
def test_what_is_no_probability(function, y, probability, message):
    with pytest.raises(ValueError, match=message):
        function(y, probability)


def test_the_bayes_threshold_balances_the_costs():
    p = ll.bayes_threshold(cost_fp=2, cost_fn=7)
    assert (1 - p) * 2 == pytest.approx(p * 7)
    with pytest.raises(ValueError, match="both 0"):
        ll.bayes_threshold(cost_fp=0, cost_fn=0)


@pytest.mark.parametrize("measure", [ll.log_loss, ll.brier_score, ll.reliability_curve])
@pytest.mark.parametrize(("headings", "labels"), [("ba", ["a", "b"]), ("BA", None), ("bc", None)])
def test_headings_that_contradict_the_classes_are_refused(measure, headings, labels):
    with pytest.raises(ValueError, match="has the columns"):
        measure(["a", "b"], pd.DataFrame([[0.9, 0.1]] * 2, columns=list(headings)), labels=labels)


def test_no_argument_is_silently_ignored():
    with pytest.raises(ValueError, match="0, 1, missing from labels"):
        ll.log_loss([0, 1], [0.2, 0.7], labels=[5, 6])
    with pytest.raises(ValueError, match="Leave out positive"):
        ll.brier_score([0, 1, 2], np.eye(3), positive=2)


def test_rounding_may_take_a_probability_past_one():
    assert ll.brier_score([1, 0], [1 + 1e-7, -1e-17]) == 0


@pytest.mark.parametrize("measure", [ll.log_loss, ll.brier_score, ll.roc_auc])
def test_the_numbers_of_a_table_without_headings_are_no_classes(measure):
    of_1_2_3 = pd.DataFrame([[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]])
    with pytest.raises(ValueError, match=r"labels=model\.classes_"):
        measure([1, 2], of_1_2_3)
    assert measure([1, 2, 3], pd.DataFrame(P[:3])) == pytest.approx(measure([1, 2, 3], P[:3]))
    with pytest.raises(ValueError, match="has the columns"):
        measure([0, 1, 2], pd.DataFrame(P[:3], columns=np.arange(3)), labels=[2, 1, 0])


def test_headings_may_name_a_class_that_has_no_rows():
    table = pd.DataFrame([[0.5, 0.25, 0.25]] * 2, columns=np.arange(3))
    assert ll.log_loss([1, 2], table) == pytest.approx(math.log(4))
