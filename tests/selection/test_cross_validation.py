from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics, model_selection, svm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lecture_lib as ll

X, y = ll.datasets.moons(90, noise=0.4)
NAMES = np.where(y > 0, "ill", "well")  # the positive class sorts first


def test_rows_sorted_by_class_are_stratified():
    X = [[0], [1], [2], [10], [11], [12], [20], [21], [22]]
    result = ll.cross_validate(ll.SVC(kernel="linear"), X, [0, 0, 0, 1, 1, 1, 2, 2, 2], folds=3)
    assert result.scores.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("accuracy", "accuracy"),
        ("f1", "f1"),
        ("mcc", "matthews_corrcoef"),
        ("roc_auc", "roc_auc"),
        ("average_precision", "average_precision"),
        (ll.roc_auc, "roc_auc"),
        (metrics.average_precision_score, "average_precision"),
        (metrics.f1_score, "f1"),
        (partial(ll.roc_auc, positive="ill"), "roc_auc"),
        (metrics.balanced_accuracy_score, "balanced_accuracy"),
    ],
)
def test_agrees_with_scikit_learn_when_the_positive_class_sorts_first(ours, theirs):
    folds = ll.make_folds(y)
    peer = make_pipeline(StandardScaler(), svm.SVC(gamma=1, tol=1e-8))
    expected = model_selection.cross_val_score(peer, X, y, cv=folds, scoring=theirs)
    found = ll.cross_validate(ll.Standardized(ll.SVC(gamma=1)), X, NAMES, folds, ours, positive="ill")
    assert_allclose(found.scores, expected)


def test_a_precomputed_kernel_is_cut_both_ways():
    K = ll.kernels.gaussian(X, X, gamma=1)
    found = ll.cross_validate(ll.SVC(kernel="precomputed"), K, y, metric="roc_auc")
    assert_allclose(found.scores, ll.cross_validate(ll.SVC(gamma=1), X, y, metric="roc_auc").scores)


def test_workers_give_the_same_scores():
    found = ll.cross_validate(ll.SVC(), X, y, n_jobs=2)
    assert found.scores.tolist() == ll.cross_validate(ll.SVC(), X, y).scores.tolist()


def test_a_gap_is_named_by_its_row_in_all_of_x():
    gappy = X.copy()
    gappy[77, 1] = np.nan
    with pytest.raises(ValueError, match="row 77, column 1"):
        ll.cross_validate(ll.SVC(), gappy, y)


def test_a_row_number_within_a_fold_is_said_to_be_one():
    codes = np.column_stack([y, [*y[:-1], -y[-1]]])
    with pytest.raises(ValueError, match=r"In one fold.* zero likelihood"):
        ll.cross_validate(ll.CategoricalNB(alpha=0), codes, y)


def test_a_column_of_labels_does_not_broadcast_in_a_users_metric():
    found = ll.cross_validate(ll.SVC(), X, y[:, None], metric=lambda truth, pred: np.mean(truth == pred))
    assert found.scores.tolist() == ll.cross_validate(ll.SVC(), X, y).scores.tolist()


def test_a_metric_of_decision_values_is_given_them():
    scorer, folds = (
        metrics.make_scorer(metrics.hinge_loss, response_method="decision_function"),
        ll.make_folds(y),
    )
    expected = model_selection.cross_val_score(ll.SVC(), X, y, cv=folds, scoring=scorer)
    assert_allclose(ll.cross_validate(ll.SVC(), X, y, folds, metrics.hinge_loss).scores, expected)


@pytest.mark.parametrize(
    ("model", "labels", "options", "message"),
    [
        (ll.SVC(), [0] * 87 + [1] * 3, {}, "too few rows for 5 folds"),
        (ll.SVC(), NAMES, {"metric": "f1"}, "positive class is not named"),
        (ll.SVC(), y, {"metric": "auc"}, "roc_auc"),
        (ll.SVC(), y, {"metric": "rmse"}, "cannot judge a classifier"),
        (ll.SVR(), y, {"metric": "accuracy"}, "cannot judge a regressor"),
        (ll.SVC(), y, {"metric": "log_loss"}, "PlattScaled"),
        (ll.SVC(), y, {"metric": lambda y_true, y_pred, weights: 1}, "y_true, y_pred"),
        (ll.SVC(), y, {"folds": [(range(60), range(50, 90))]}, "same row"),
        (ll.SVC(), y, {"metric": lambda truth, predicted: truth == predicted}, "one number"),
        (ll.SVC(), y, {"metric": ["f1"]}, "no metric named"),
        (ll.SVC(), NAMES, {"positive": "Ill"}, "occurs nowhere"),
        (ll.SVC(), np.arange(90) % 3, {"metric": "f1", "positive": 2}, "macro_f1"),
        (
            ll.SVC(),
            y,
            {"metric": "roc_auc", "folds": model_selection.LeaveOneOut()},
            "held-out part has only one",
        ),
        (ll.SVC(), y[:-1], {}, "89 rows"),
        (ll.SVC, y, {}, "brackets"),
    ],
)
def test_refusals(model, labels, options, message):
    with pytest.raises(ValueError, match=message):
        ll.cross_validate(model, X, labels, **options)


@pytest.mark.parametrize("model", [ll.SVC(), ll.Standardized(ll.SVC(kernel="linear")), ll.GaussianNB()])
def test_leave_one_out_equals_refitting_for_every_row(model):
    expected = model_selection.cross_val_score(model, X, NAMES, cv=model_selection.LeaveOneOut())
    assert ll.leave_one_out(model, X, NAMES).scores.tolist() == expected.tolist()


def test_leave_one_out_gives_a_regressors_errors():
    assert ll.leave_one_out(ll.BaselineRegressor(), [[0]] * 3, [1, 2, 6]).scores.tolist() == [3, 1.5, 4.5]


def test_leave_one_out_refuses_a_class_of_one_row():
    with pytest.raises(ValueError, match="'c' has one row"):
        ll.leave_one_out(ll.SVC(), X[:5], list("aabbc"))


@pytest.mark.parametrize(
    "validate",
    [
        lambda *given: ll.cross_validate(*given).mean,
        lambda *given: ll.leave_one_out(*given).mean,
        lambda *given: ll.learning_curve(*given, train_sizes=[1.0]).test_mean[0],
        lambda model, *data: ll.grid_search(model, {"alpha": [1, 2]}, *data).best_score,
        lambda model, *data: ll.nested_validate(model, {"alpha": [1, 2]}, *data).mean,
    ],
)
def test_a_rare_category_is_skipped_with_a_warning(validate):
    rows = [[label, "rare" if at == 7 else "usual"] for at, label in enumerate(NAMES)]
    with pytest.warns(UserWarning, match="'rare' in column 1, so that feature was skipped"):
        assert validate(ll.CategoricalNB(), rows, NAMES) == 1


def test_the_best_model_of_a_search_still_refuses_a_new_category():
    search = ll.grid_search(ll.CategoricalNB(), {"alpha": [1, 2]}, NAMES[:, None], NAMES)
    with pytest.raises(ValueError, match="never saw"):
        search.best_model.predict([["new"]])


@pytest.mark.parametrize("seed", [26, 34, 35])
def test_leave_one_out_breaks_a_tie_of_votes_as_a_plain_fit_does(seed):
    """Three classes in a pinwheel each win one pair at its centre, by the same score."""
    arm = np.random.default_rng(seed).normal(size=(4, 2)) @ [1, 1j] + 2
    points = np.concatenate([arm * np.exp(2j * np.pi * k / 3) for k in range(3)] + [[0]])
    rows, labels = np.column_stack([points.real, points.imag]), [*np.repeat([0, 1, 2], 4), 0]
    model = ll.SVC(kernel="linear")
    assert ll.leave_one_out(model, rows, labels).predictions[-1] == model.fit(rows[:-1], labels[:-1]).predict(
        rows[-1:]
    )
