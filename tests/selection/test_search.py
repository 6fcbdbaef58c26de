from functools import partial, wraps

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics, model_selection, svm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lecture_lib as ll

X, y = ll.datasets.moons(90, noise=0.4)
CS, GAMMAS = [10, 0.5, 2], [0.1, 3]


def test_the_grid_agrees_with_scikit_learn_whichever_setting_comes_first():
    folds = ll.make_folds(y)
    peer = model_selection.GridSearchCV(
        make_pipeline(StandardScaler(), svm.SVC(tol=1e-8)),
        {"svc__C": CS, "svc__gamma": GAMMAS},
        cv=folds,
        scoring="roc_auc",
    ).fit(X, y)
    expected = peer.cv_results_["mean_test_score"].reshape(3, 2)
    model = ll.Standardized(ll.SVC())
    search = ll.grid_search(model, {"C": CS, "gamma": GAMMAS}, X, y, folds, "roc_auc")
    turned = ll.grid_search(model, {"model__gamma": GAMMAS, "model__C": CS}, X, y, folds, "roc_auc")
    assert_allclose(search.mean_scores, expected)
    assert_allclose(turned.mean_scores, expected.T)
    assert {f"svc__{name}": value for name, value in search.best_params.items()} == peer.best_params_
    assert_allclose(search.best_model.decision_function(X), peer.decision_function(X), atol=1e-5)
    assert repr(model) == "Standardized(model=SVC())"


@pytest.mark.parametrize(
    "model", [ll.RFE(ll.SVC(kernel="linear"), keep=2), ll.PlattScaled(ll.SVC(), folds=3)]
)
def test_sharing_work_along_c_changes_no_score(model):
    wide = np.column_stack([X, np.random.default_rng(0).normal(size=(90, 6))])
    search = ll.grid_search(model, {"C": [0.01, 100]}, wide, y, folds=3, metric="roc_auc")
    for C, scores in zip(search.grid["C"], search.scores):
        assert_allclose(
            scores, ll.cross_validate(ll.clone(model).set_params(C=C), wide, y, 3, "roc_auc").scores
        )


@pytest.mark.parametrize("metric", ["rmse", ll.rmse, metrics.mean_squared_error, "r2", None])
def test_the_best_regressor_wins_whichever_way_the_metric_points(metric):
    search = ll.grid_search(ll.SVR(), {"C": [1e-4, 10]}, X, X[:, 0] ** 2, metric=metric)
    assert search.best_params == {"C": 10}


def test_nan_never_wins():
    rare = np.where(X[:, 0] > np.quantile(X[:, 0], 0.8), 1, 0)
    with pytest.warns(ll.UndefinedWarning):
        search = ll.grid_search(ll.SVC(), {"C": [1e-6, 100]}, X, rare, metric="precision")
    assert np.isnan(search.mean_scores[0])
    assert search.best_params == {"C": 100}
    with pytest.warns(ll.UndefinedWarning), pytest.raises(ValueError, match="none is best"):
        ll.grid_search(ll.SVC(), {"C": [1e-6]}, X, rare, metric="precision")


def test_nested_validation_agrees_with_searching_by_hand():
    grid = {"gamma": [0.01, 1, 100]}
    nested = ll.nested_validate(ll.SVC(), grid, X, y, folds=3, inner_folds=2)
    for (train, test), score in zip(ll.make_folds(y, 3), nested.scores, strict=True):
        inner = ll.make_folds(y[train], 2)
        peer = model_selection.GridSearchCV(svm.SVC(tol=1e-8), grid, cv=inner).fit(X[train], y[train])
        assert score == pytest.approx(peer.score(X[test], y[test]))


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"c": [1]}, "'c' is no setting"),
        ({"C": 1}, "list of values"),
        ({"kernel": "rbf"}, "list of values"),
        ({"C": []}, "list of values"),
        (["C"], "must be a dict"),
        ([], "must be a dict"),
        ({"C": range(1, 1000), "gamma": range(1, 1000)}, "limit"),
    ],
)
def test_a_bad_grid_is_refused(grid, message):
    with pytest.raises(ValueError, match=message):
        ll.grid_search(ll.SVC(), grid, X, y)


def cost(truth, predicted):
    return np.sum((truth != predicted) * np.where(truth > 0, 5, 1))


@pytest.mark.parametrize(
    ("model", "metric"),
    [
        (ll.SVC(), cost),
        (ll.SVC(), lambda truth, predicted: -cost(truth, predicted)),
        (ll.SVC(), lambda truth, score: np.mean(np.exp(np.where(truth, -score, score)))),
        (ll.SVR(), lambda truth, predicted: ll.rmse(truth, predicted)),
        (ll.SVR(), lambda truth, predicted: -ll.rmse(truth, predicted)),
        (ll.SVR(), partial(ll.mae)),
        (ll.SVR(), lambda truth, predicted: abs(truth @ predicted) - 1e-13 * (truth @ predicted)),
    ],
)
def test_a_users_metric_points_the_right_way_whatever_its_name(model, metric):
    X, y = ll.datasets.moons(63)
    assert ll.grid_search(model, {"C": [1e-6, 1, 1e-5]}, X, y, metric=metric).best_params == {"C": 1}


def test_a_plain_name_reaches_into_a_pipeline():
    X, y = ll.datasets.moons(63)
    for model in (make_pipeline(ll.SVC()), ll.Standardized(make_pipeline(ll.SVC()))):
        assert ll.grid_search(model, {"C": [1e-6, 1]}, X, y).best_params == {"C": 1}


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ({"C": [1, 2], "model__C": [1, 2]}, {}, "same setting"),
        ({"C": range(1, 10**12)}, {}, "limit"),
        ({"C": np.array(1.0)}, {}, "list of values"),
        ({1: [1]}, {}, "no setting"),
        ({"model": [ll.GaussianNB(), ll.SVC()]}, {"metric": "log_loss"}, "PlattScaled"),
    ],
)
def test_a_bad_grid_for_a_wrapper_is_refused(grid, options, message):
    with pytest.raises(ValueError, match=message):
        ll.grid_search(ll.Standardized(ll.SVC()), grid, *ll.datasets.moons(20), **options)


def test_a_function_in_the_grid_is_shown_by_its_name():
    search = ll.grid_search(ll.SVC(), {"kernel": [ll.kernels.linear]}, *ll.datasets.moons(20))
    assert "at kernel = linear." in repr(search)


@pytest.mark.parametrize(
    ("classes", "metric"),
    [
        (3, lambda truth, y_pred: np.sum((truth == 0) & (y_pred == 1))),
        (2, lambda truth, y_pred: 1 - metrics.adjusted_rand_score(truth, y_pred)),
        (2, lambda truth, probability: np.mean(abs(truth - probability))),
        (3, lambda truth, proba: -proba[np.arange(len(truth)), truth].mean()),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_cost_that_is_blind_to_some_mistakes_is_still_minimised(classes, metric, sign):
    signed = wraps(metric)(lambda truth, output: sign * metric(truth, output))
    search = ll.grid_search(
        ll.GaussianNB(), {"variance_floor": [1]}, X, np.arange(90) % classes, metric=signed
    )
    assert search.lower_is_better == (sign == 1)


def test_a_bad_value_is_refused_before_anything_is_fitted():
    scored = []
    with pytest.raises(ValueError, match="gamma"):
        ll.grid_search(
            ll.Standardized(ll.SVC()),
            {"gamma": [1, -1]},
            X,
            y,
            metric=ll.scorer(lambda t, p: scored.append(t) or 1),
        )
    assert not scored


def test_a_class_too_small_for_the_inner_folds():
    with pytest.raises(ValueError, match=r"inner_folds.* too few rows"):
        ll.nested_validate(ll.SVC(), {"C": [1]}, X, [0] * 85 + [1] * 5)


def test_a_list_of_grids_agrees_with_scikit_learn():
    grids, folds = [{"C": CS, "kernel": ["linear"]}, {"C": CS, "gamma": GAMMAS}], ll.make_folds(y)
    peer = model_selection.GridSearchCV(svm.SVC(tol=1e-8), grids, cv=folds, scoring="roc_auc").fit(X, y)
    search = ll.grid_search(ll.SVC(), grids, X, y, folds, "roc_auc")
    assert search.candidates == peer.cv_results_["params"]
    assert_allclose(search.mean_scores, peer.cv_results_["mean_test_score"])
    assert search.best_params == peer.best_params_
    assert repr(search).splitlines()[1].split() == ["C", "kernel", "gamma", "roc_auc"]


def test_a_wrappers_own_settings_are_not_shared_across_a_batch():
    wide = np.column_stack([X, np.random.default_rng(0).normal(size=(90, 6))])
    model = ll.SelectBest(ll.Standardized(ll.SVC()))
    search = ll.grid_search(model, {"keep": [1, 8], "C": [0.1, 10]}, wide, y, 3, "roc_auc")
    for settings, scores in zip(search.candidates, search.scores.reshape(4, 3), strict=True):
        alone = ll.clone(model).set_params(**settings)
        expected = model_selection.cross_val_score(alone, wide, y, cv=ll.make_folds(y, 3), scoring="roc_auc")
        assert_allclose(scores, expected)


@pytest.mark.parametrize("model", [svm.SVC(), ll.PlattScaled(ll.SVC()), ll.RFE(ll.SVC(kernel="linear"), 1)])
def test_a_search_of_models_that_may_be_slow_shows_its_progress_on_few_rows(model, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr("lecture_lib.selection.running.SECONDS_WORTH_A_BAR", 0)
    bars = []
    monkeypatch.setattr("tqdm.auto.tqdm", lambda items, desc, **_: bars.append(desc) or items)
    ll.grid_search(model, {"C": [1, 2]}, X, y, folds=2, n_jobs=1)
    assert "Search" in bars


def test_workers_give_each_combination_its_own_scores():
    grid = {"C": CS, "gamma": GAMMAS}
    serial, parallel = (ll.grid_search(ll.SVC(), grid, X, y, 3, "roc_auc", n_jobs=n) for n in (1, 2))
    assert_allclose(parallel.scores, serial.scores)
    assert_allclose(*(ll.learning_curve(ll.SVC(), X, y, [9, 1.0], 3, n_jobs=n).train_scores for n in (1, 2)))
