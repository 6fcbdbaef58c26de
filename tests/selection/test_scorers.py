from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics, model_selection

import lecture_lib as ll

X = np.random.default_rng(0).normal(size=(60, 2))
y = np.arange(60) % 2


@pytest.mark.parametrize(
    ("name", "function", "classes"),
    [
        ("log_loss", metrics.log_loss, 2),
        ("log_loss", metrics.log_loss, 3),
        ("brier_score", metrics.brier_score_loss, 2),
    ],
)
def test_a_metric_of_probabilities_is_given_them(name, function, classes):
    labels = np.array(list("abc"))[np.arange(60) % classes]
    ours, theirs = (
        ll.cross_validate(ll.GaussianNB(), X, labels, metric=m, positive="a") for m in (name, function)
    )
    assert_allclose(theirs.scores, ours.scores)


def test_scikit_learns_default_does_not_name_the_positive_class():
    with pytest.raises(ValueError, match="not named"):
        ll.cross_validate(ll.GaussianNB(), X, y + 1, metric=metrics.f1_score)
    macro = (partial(metrics.f1_score, average="macro"), "macro_f1")
    assert_allclose(*(ll.cross_validate(ll.GaussianNB(), X, y + 1, metric=m).scores for m in macro))


def test_two_different_positive_classes_are_refused():
    with pytest.raises(ValueError, match="Name it once"):
        ll.cross_validate(ll.GaussianNB(), X, y, metric=partial(ll.roc_auc, positive=1), positive=0)


@pytest.mark.parametrize(
    ("function", "response", "theirs"),
    [
        (lambda y, s: np.mean(y == s), "label", "accuracy"),
        (lambda y, s: metrics.roc_auc_score(y, s), "score", "roc_auc"),
        (lambda y, s: -np.mean((y - s) ** 2), "probability", "neg_brier_score"),
    ],
)
def test_a_function_that_does_not_say_what_it_takes_needs_a_scorer(function, response, theirs):
    model, folds = ll.GaussianNB(), ll.make_folds(y)
    with pytest.raises(ValueError, match=r"ll\.scorer\(function, response="):
        ll.cross_validate(model, X, y, metric=function)
    expected = model_selection.cross_val_score(model, X, y, cv=folds, scoring=theirs)
    for metric in (ll.scorer(function, response), metrics.get_scorer(theirs)):
        assert_allclose(ll.cross_validate(model, X, y, folds, metric).scores, expected)


def test_a_loss_keeps_its_sign_here_and_is_negated_for_scikit_learn():
    rows, labels = ll.datasets.rings()
    loss, grid = ll.scorer(metrics.zero_one_loss, greater_is_better=False), {"kernel": ["linear", "rbf"]}
    ours = ll.grid_search(ll.SVC(), grid, rows, labels, metric=loss)
    peer = model_selection.GridSearchCV(ll.SVC(), grid, scoring=loss, cv=ll.make_folds(labels)).fit(
        rows, labels
    )
    assert ours.best_params == peer.best_params_ == {"kernel": "rbf"}
    assert ours.mean_scores[0] > 0.2
    assert_allclose(ours.mean_scores, -peer.cv_results_["mean_test_score"])


def test_a_search_does_not_guess_the_direction_of_a_bare_function():
    with pytest.raises(ValueError, match="greater_is_better"):
        ll.grid_search(ll.SVC(), {"C": [1]}, X, y, metric=lambda y, y_pred: abs(y_pred.mean() - y.mean()))


def test_a_scikit_learn_scorer_does_not_ignore_positive():
    with pytest.raises(ValueError, match="pos_label"):
        ll.cross_validate(ll.SVC(), X, y, metric=metrics.get_scorer("f1"), positive=0)


def test_the_auc_of_several_classes_agrees_with_scikit_learn():
    labels, model = np.arange(60) % 3, ll.LogisticRegression()
    folds = ll.make_folds(labels, 3)
    expected = model_selection.cross_val_score(model, X, labels, cv=folds, scoring="roc_auc_ovr")
    assert_allclose(ll.cross_validate(model, X, labels, folds, "roc_auc").scores, expected)
    with pytest.raises(ValueError, match="Leave out positive"):
        ll.cross_validate(model, X, labels, metric="roc_auc", positive=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["f1"], "function of"),
        ([ll.mae, "proba"], "'probability'"),
        ([ll.mae, "label", "no"], "True or False"),
    ],
)
def test_a_bad_scorer_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        ll.scorer(*arguments)


@pytest.mark.parametrize(
    ("metric", "word"), [(metrics.zero_one_loss, "lowest"), (metrics.accuracy_score, "highest")]
)
def test_a_search_shows_which_way_it_went(metric, word):
    assert f"Best ({word})" in repr(ll.grid_search(ll.SVC(), {"C": [1]}, X, y, metric=metric))


def test_a_loss_of_scores_that_a_good_model_takes_below_that_of_unit_scores_is_minimised():
    def logistic_loss(truth, y_score):
        return np.logaddexp(0, np.where(truth, -y_score, y_score)).mean()

    search = ll.grid_search(
        ll.LogisticRegression(), {"C": [0.1, 10]}, X + 4 * y[:, None], y, metric=logistic_loss
    )
    assert search.mean_scores.max() < logistic_loss(y, 2.0 * y - 1)
    assert search.best_params == {"C": 10}


@pytest.mark.parametrize("seed", range(8))
def test_the_direction_of_a_cost_does_not_depend_on_the_order_of_the_rows(seed):
    labels = np.random.default_rng(seed).permutation(np.repeat([0, 1, 2], [5, 35, 20]))

    def cost(truth, y_pred):
        return np.sum((truth == 0) & (y_pred == 2))

    assert ll.grid_search(ll.GaussianNB(), {"variance_floor": [1]}, X, labels, metric=cost).lower_is_better


def test_each_model_of_a_search_gives_the_auc_of_several_classes_its_own_best_output():
    labels, models = np.arange(60) % 3, [ll.LogisticRegression(), ll.SVC()]
    alone = [ll.cross_validate(ll.Standardized(model), X, labels, metric="roc_auc").mean for model in models]
    for order in (1, -1):
        grid = {"model": models[::order]}
        search = ll.grid_search(ll.Standardized(ll.SVC()), grid, X, labels, metric="roc_auc")
        assert_allclose(search.mean_scores, alone[::order])


def test_a_function_of_the_model_may_leave_y_optional():
    found = ll.cross_validate(ll.SVC(), X, y, metric=lambda model, X, y=None: model.score(X, y))
    assert_allclose(found.scores, ll.cross_validate(ll.SVC(), X, y).scores)


def test_a_users_own_log_loss_gets_the_scores_that_it_asks_for():
    def log_loss(truth, y_score):
        return np.logaddexp(0, np.where(truth, -y_score, y_score)).mean()

    own, named = (ll.cross_validate(ll.LogisticRegression(), X, y, metric=m) for m in (log_loss, "log_loss"))
    assert_allclose(own.scores, named.scores)


@pytest.mark.parametrize(
    "signed",
    [
        lambda y, y_pred: np.mean(y_pred - y),
        lambda y, y_pred: np.mean((y - y_pred) / y),
        lambda y, y_pred: np.std(y_pred) - np.std(y),
        lambda y, y_pred: 2 * np.sum(y_pred > y) - np.sum(y_pred < y),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_a_signed_error_has_no_direction(signed, seed):
    target = np.random.default_rng(seed).lognormal(size=60)
    with pytest.raises(ValueError, match=r"ll\.scorer\(function, response='label'"):
        ll.grid_search(ll.SVR(), {"C": [1]}, X, target, metric=signed)


@pytest.mark.parametrize("positives", [6, 50, 250])
def test_calibration_error_is_minimised_however_rare_the_positives(positives):
    def calibration_error(truth, y_prob):
        return ll.reliability_curve(truth, y_prob).calibration_error

    rows, labels = np.random.default_rng(0).normal(size=(500, 2)), np.arange(500) < positives
    search = ll.grid_search(ll.LogisticRegression(), {"C": [1]}, rows, labels, metric=calibration_error)
    assert search.lower_is_better


def test_a_metric_that_fails_on_the_trial_answers_is_pointed_to_scorer():
    counts = np.arange(60) % 3  # a prediction of 0 has no Poisson deviance
    with pytest.raises(ValueError, match=r"(?s)strictly positive.*ll\.scorer"):
        ll.grid_search(ll.SVR(), {"C": [1]}, X, counts, metric=metrics.mean_poisson_deviance)


@pytest.mark.parametrize(
    ("response", "method"), [("score", "decision_function"), ("probability", "predict_proba")]
)
def test_an_auc_of_several_classes_gets_the_output_that_its_scorer_names(response, method):
    labels, metric = np.arange(60) % 3, ll.scorer(ll.roc_auc, response)
    model = ll.LogisticRegression().fit(X, labels)
    assert metric(model, X, labels) == ll.roc_auc(labels, getattr(model, method)(X))
    with pytest.raises(ValueError, match="Leave out positive"):
        ll.cross_validate(model, X, labels, metric=metric, positive=1)
