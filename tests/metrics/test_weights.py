"""Weights in the measures, and the AUC of several classes, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics as peer

import lecture_lib as ll

rng = np.random.default_rng(0)
y, digit, guess = rng.integers(2, size=200), rng.integers(4, size=200), rng.integers(4, size=200)
p = (0.3 * y + 0.1 + 0.5 * rng.random(200)).round(1)
P = rng.dirichlet(np.ones(4), 200)
weights = rng.random(200) * (rng.random(200) > 0.1)


@pytest.mark.parametrize(
    ("ours", "theirs", "truth", "output"),
    [
        (ll.roc_auc, peer.roc_auc_score, y, p),
        (ll.average_precision, peer.average_precision_score, y, p),
        (ll.brier_score, peer.brier_score_loss, y, p),
        (ll.log_loss, peer.log_loss, digit, P),
        (ll.rmse, peer.root_mean_squared_error, y, p),
        (ll.mae, peer.mean_absolute_error, y, p),
        (ll.r2, peer.r2_score, y, p),
        (ll.confusion_table, peer.confusion_matrix, digit, guess),
        (lambda *a, **k: ll.confusion_table(*a, **k).mcc, peer.matthews_corrcoef, digit, guess),
        (lambda *a, **k: ll.ConfusionMatrix.from_labels(*a, **k).f1, peer.f1_score, y, p > 0.5),
    ],
)
def test_a_weighted_measure(ours, theirs, truth, output):
    assert_allclose(ours(truth, output, sample_weight=weights), theirs(truth, output, sample_weight=weights))


@pytest.mark.parametrize(
    ("measure", "names"),
    [
        (ll.roc_curve, "thresholds fpr tpr auc"),
        (ll.precision_recall_curve, "thresholds precision recall"),
        (ll.reliability_curve, "predicted observed counts"),
        (ll.best_threshold, "threshold cost"),
    ],
)
def test_a_weight_counts_as_that_many_rows(measure, names):
    weighted, repeated = measure(y, p, sample_weight=digit), measure(y.repeat(digit), p.repeat(digit))
    for name in names.split():
        assert_allclose(getattr(weighted, name), getattr(repeated, name))


def test_a_class_of_no_weight_cannot_be_ranked():
    with pytest.raises(ValueError, match="Only one class has rows of weight"):
        ll.roc_auc(y, p, sample_weight=y)


def test_a_row_of_no_weight_cannot_make_the_log_loss_infinite():
    assert ll.log_loss([1, 0, 1], [0.5, 0.5, 0], sample_weight=[1, 1, 0]) == pytest.approx(np.log(2))


@pytest.mark.parametrize("sample_weight", [None, weights])
def test_the_auc_of_several_classes(sample_weight):
    expected = peer.roc_auc_score(digit, P, multi_class="ovr", sample_weight=sample_weight)
    names = np.array(list("dcba"))
    assert ll.roc_auc(digit, P, sample_weight=sample_weight) == pytest.approx(expected)
    assert ll.roc_auc(names[digit], P, None, sample_weight, labels=names) == pytest.approx(expected)
    assert ll.roc_auc(names[digit], pd.DataFrame(P, columns=names), None, sample_weight) == pytest.approx(
        expected
    )


def test_positive_picks_one_class_among_the_columns():
    assert ll.roc_auc(digit, P, positive=2) == pytest.approx(peer.roc_auc_score(digit == 2, P[:, 2]))


def test_a_class_without_rows_has_no_auc():
    with pytest.raises(ValueError, match="4 columns for the classes 0, 1"):
        ll.roc_auc(y, P)
    with pytest.warns(ll.UndefinedWarning, match="class 2, 3"):
        assert np.isnan(ll.roc_auc(y, P, labels=range(4)))


@pytest.mark.parametrize("unit", [1e-190, 1e-90, 1e90, 1e190])
def test_the_unit_of_the_weights_changes_nothing(unit):
    def measures(weights):
        matrix = ll.ConfusionMatrix.from_labels(y, p > 0.5, sample_weight=weights)
        table = ll.confusion_table(digit, guess, sample_weight=weights)
        hull = ll.roc_curve(y, p, sample_weight=weights).hull()
        return matrix.mcc, matrix.balanced_accuracy, table.mcc, hull.auc

    assert measures(unit * weights) == pytest.approx(measures(weights))


@pytest.mark.parametrize("seed", range(10))
def test_rounding_leaves_no_true_negatives_where_there_are_none(seed):
    rng = np.random.default_rng(seed)
    table = ll.confusion_table(rng.integers(12, size=200), [0] * 200, sample_weight=rng.random(200))
    assert table.one_vs_rest(0).tn == 0
    with pytest.warns(ll.UndefinedWarning, match="constant"):
        assert np.isnan(table.mcc)


def test_one_column_of_scores_does_not_ignore_labels():
    assert ll.roc_auc(y, p, labels=[1, 0]) == ll.roc_auc(y, p)
    with pytest.raises(ValueError, match="missing from labels"):
        ll.roc_auc(y, p, labels=[5, 6])
