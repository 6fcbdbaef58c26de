import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from scipy.stats import norm
from sklearn import metrics as peer

import lecture_lib as ll

seeded = settings(derandomize=True, max_examples=60, deadline=None)

# Fawcett (2006), Figure 3.
FAWCETT = (
    list("ppnpppnnpnpnpnnnpnpn"),
    [.9, .8, .7, .6, .55, .54, .53, .52, .51, .505, .4, .39, .38, .37, .36, .35, .34, .33, .30, .1],
)  # fmt: skip


@st.composite
def ranked_rows(draw, scores=1):
    """Two or more rows of each class, with scores that often tie and can be infinite."""
    y = [0, 0, 1, 1, *draw(st.lists(st.integers(0, 1), max_size=25))]
    value = st.sampled_from([-math.inf, 0.25, 0.5, math.inf]) | st.floats(-2, 2).map(lambda x: x + 0.123)
    return np.array(y), *(
        np.array(draw(st.lists(value, min_size=len(y), max_size=len(y)))) for _ in range(scores)
    )


def pair_wins(y, score):
    positives, negatives = score[y == 1, None], score[y == 0]
    return (positives > negatives) + 0.5 * (positives == negatives)


def pair_error(wins):
    return math.sqrt(sum(means.var(ddof=1) / len(means) for means in (wins.mean(axis=0), wins.mean(axis=1))))


def test_fawcetts_twenty_rows():
    assert ll.roc_auc(*FAWCETT, positive="p") == 0.68
    assert ll.average_precision(*FAWCETT, positive="p") == pytest.approx(0.735748, abs=1e-6)
    best = ll.best_threshold(*FAWCETT, positive="p")
    assert (best.threshold, best.fpr, best.tpr, best.matrix.accuracy) == (0.54, 0.1, 0.5, 0.7)
    curve = ll.roc_curve(*FAWCETT, positive="p")
    strict, lenient = curve.matrix_at(0.7), curve.matrix_at(0.54)
    assert lenient.precision > strict.precision and lenient.recall > strict.recall


def test_fawcetts_ten_rows_rank_perfectly_but_are_cut_badly():
    score = [0.99999, 0.99999, 0.99993, 0.99986, 0.99964, 0.99955, 0.68139, 0.50961, 0.48880, 0.44951]
    curve = ll.roc_curve([1] * 6 + [0] * 4, score)
    assert (curve.auc, curve.matrix_at(0.5).accuracy) == (1, 0.8)


def test_hanley_and_mcneils_ratings():
    rating = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    interval = ll.auc_interval([0] * 58 + [1] * 51, rating)
    assert (interval.auc, interval.se) == pytest.approx((0.893171, 0.030724), abs=1e-6)
    assert (interval.low, interval.high) == pytest.approx(
        (0.893171 - 0.060218, 0.893171 + 0.060218), abs=1e-5
    )


def test_text_labels_need_a_positive():
    y, score = ["disease", "disease", "healthy", "healthy"], [0.9, 0.8, 0.3, 0.1]
    with pytest.raises(ValueError, match="positive class is not named"):
        ll.roc_auc(y, score)
    assert ll.roc_auc(y, score, positive="disease") == 1
    assert ll.roc_auc(y, score, positive="healthy") == 0


@pytest.mark.parametrize(
    ("y", "score", "auc"),
    [
        ([1, 1, 0, 0], [0.1, 0.6, 0.5, 0.9], 0.25),
        ([1, 0, 1, 0, 1, 0], [0.7, 0.4, 0.4, 0.7, 0.9, 0.1], 0.7777777777777778),
        ([0, 1, 0, 1], [1e-300, 3e-300, 2e-300, 4e-300], 1),
        ([0, 1, 0, 1], [2**60, 2**60 + 2, 2**60 + 1, 2**60 + 3], 1),
        ([0, 1, 0, 1], np.array([0, 255, 1, 254], np.uint8), 1),
        ([0, 1, 0, 1], pd.array([1, 4, 2, 3], "Int64"), 1),
        ([0, 1, 0, 1], [-math.inf, math.inf, math.inf, 3], 0.625),
        ([0, 1], [0.0, -0.0], 0.5),
    ],
    ids=["not flipped", "ties", "tiny", "huge integers", "uint8", "nullable", "infinite", "signed zero"],
)
@pytest.mark.filterwarnings("error")
def test_auc_in_either_row_order(y, score, auc):
    assert ll.roc_auc(y, score, positive=1) == ll.roc_auc(y[::-1], score[::-1], positive=1) == auc


@pytest.mark.parametrize("function", [ll.roc_auc, ll.average_precision, ll.auc_interval, ll.best_threshold])
@pytest.mark.parametrize(
    ("y", "score", "message"),
    [
        ([0, 0, 1, 1], [0.1, math.nan, 0.6, 0.8], r"score .*NaN.* row 1"),
        ([0, 0, 1, 1], [0.1, 0.2, None, 0.8], r"score .*NaN.* row 2"),
        ([1, 1, 1], [0.2, 0.5, 0.7], "no negative rows"),
        ([0, 0, 0], [0.2, 0.5, 0.7], "no positive rows"),
        ([0, 1, 2], [0.2, 0.5, 0.7], "two classes"),
        ([0.2, 0.7], [0, 1], "truth comes first"),
        ([0, 1], ["9", "10"], "must hold numbers"),
        ([0, 1], np.ones((2, 3)), "has 3 columns"),
        ([0, 1], [0.1, 0.2, 0.3], "2 rows but score has 3"),
        (pd.Series([0, 1]), pd.Series([0.1, 0.2], index=[1, 0]), "indexes"),
    ],
)
def test_input_that_cannot_be_ranked(function, y, score, message):
    with pytest.raises(ValueError, match=message):
        function(y, score, positive=1)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), (0.0, 1.0), (2, 4)])
@pytest.mark.filterwarnings("error")
def test_predicted_labels_in_place_of_scores(labels):
    y = [0, 0, 0, 1, 1, 1]
    assert ll.roc_auc(y, [0.1, 0.2, 0.6, 0.7, 0.8, 0.9], positive=1) == 1
    with pytest.warns(UserWarning, match="two values"):
        assert ll.roc_auc(y, np.take(labels, [0, 0, 1, 1, 1, 1]), positive=1) == 0.8333333333333334


def test_a_constant_score_earns_the_prevalence():
    assert ll.average_precision([1] + [0] * 9, [0.5] * 10, positive=1) == 0.1
    assert ll.roc_auc([1] + [0] * 9, [0.5] * 10) == 0.5


def test_precision_at_a_fixed_recall():
    assert ll.precision_at_recall(*FAWCETT, recall=0.1 + 0.2, positive="p") == 3 / 4
    assert ll.precision_at_recall(*FAWCETT, recall=0.3, positive="p", interpolated=True) == 5 / 6
    assert ll.precision_at_recall(*FAWCETT, recall=1, positive="p") == 10 / 19
    with pytest.raises(ValueError, match="from 0 to 1"):
        ll.precision_at_recall(*FAWCETT, recall=80, positive="p")


@seeded
@given(ranked_rows())
def test_auc_counts_pairs_and_each_point_counts_rows(rows):
    y, score = rows
    curve = ll.roc_curve(y, score)
    assert curve.auc == pytest.approx(pair_wins(y, score).mean())
    for step, threshold in enumerate(curve.thresholds):
        assert curve.matrix(step) == ll.ConfusionMatrix.from_labels(y, score >= threshold)


@seeded
@given(ranked_rows(), st.integers(1, 9), st.integers(1, 9))
def test_the_hull_holds_the_cheapest_threshold(rows, cost_fp, cost_fn):
    y, score = rows
    curve = ll.roc_curve(y, score)
    points = np.column_stack([[*curve.fpr, 1], [*curve.tpr, 0]])
    assert curve.hull().auc == pytest.approx(ConvexHull(points).volume)
    costs = [
        cost_fp * sum((score >= t) & (y == 0)) + cost_fn * sum(~(score >= t) & (y == 1))
        for t in curve.thresholds
    ]
    best = ll.best_threshold(y, score, cost_fp=cost_fp, cost_fn=cost_fn)
    assert best.cost == pytest.approx(min(costs) / len(y))
    assert best.matrix == curve.matrix(np.argmin(costs))
    assert (best.fpr, best.tpr) in zip(curve.hull().fpr, curve.hull().tpr)


def test_rare_positives_raise_the_best_threshold():
    assert ll.best_threshold(*FAWCETT, positive="p", prevalence=1 / 11).threshold == 0.8


@pytest.mark.filterwarnings("ignore::UserWarning")
@seeded
@given(ranked_rows(scores=2))
def test_delong_against_the_table_of_pairs(rows):
    y, a, b = rows
    assert ll.auc_interval(y, a).se == pytest.approx(pair_error(pair_wins(y, a)))
    gain = pair_wins(y, a) - pair_wins(y, b)
    result = ll.compare_auc(y, a, b)
    assert (result.difference, result.se) == pytest.approx((gain.mean(), pair_error(gain)))
    if result.se:
        assert result.z == pytest.approx(gain.mean() / pair_error(gain))
        assert result.p_value == pytest.approx(2 * norm.sf(abs(result.z)))


def test_delong_where_there_is_no_spread():
    y, score = [0, 0, 1, 1], np.array([0.1, 0.2, 0.3, 0.4])
    with pytest.warns(UserWarning, match="no width"):
        assert ll.auc_interval(y, score).low == 1
    with pytest.warns(ll.UndefinedWarning, match="rankings"):
        assert math.isnan(ll.compare_auc(y, score, 2 * score).p_value)
    with pytest.raises(ValueError, match="two or more rows of each class"):
        ll.auc_interval([0, 0, 0, 1], score)
    with pytest.raises(ValueError, match="level"):
        ll.auc_interval(y, score, level=95)


def test_curves_agree_with_scikit_learn_on_real_data():
    X, y = ll.datasets.wdbc()
    score = X["mean_radius"]
    roc, pr = ll.roc_curve(y, score, "malignant"), ll.precision_recall_curve(y, score, "malignant")
    theirs = peer.roc_curve(y, score, pos_label="malignant", drop_intermediate=False)
    np.testing.assert_allclose([roc.fpr, roc.tpr, roc.thresholds], theirs)
    precision, recall, _ = peer.precision_recall_curve(y, score, pos_label="malignant")
    np.testing.assert_allclose([pr.precision, pr.recall], [precision[-2::-1], recall[-2::-1]])
    assert roc.auc == pytest.approx(peer.roc_auc_score(y, score))
    assert pr.average_precision == pytest.approx(
        peer.average_precision_score(y, score, pos_label="malignant")
    )
    assert roc._repr_html_().count("<tr>") == 26


def test_the_users_scores_are_left_as_they_were():
    score = np.array([0.9, 0.1, 0.5])
    ll.roc_curve([1, 0, 1], score)
    assert score.tolist() == [0.9, 0.1, 0.5]


def test_exact_scores_are_not_rounded_into_ties():
    assert ll.roc_auc([1, 0, 0], [10**30 + 1, 10**30, 0]) == 1


def test_a_hull_counts_the_rows_at_a_threshold_that_is_no_corner():
    hull = ll.roc_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]).hull()
    assert hull.matrix_at(0.7) == ll.ConfusionMatrix(tp=1, fn=1, fp=1, tn=1)
