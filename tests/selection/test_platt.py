from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import LinearConstraint, minimize
from scipy.special import softmax
from sklearn.calibration import CalibratedClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import lecture_lib as ll
from lecture_lib.selection.coupling import couple

LINEAR = ll.SVC(kernel="linear")


def test_a_class_of_one_row_cannot_be_calibrated():
    with pytest.raises(ValueError, match="too few rows for calibration"):
        ll.PlattScaled(ll.SVC()).fit([[0], [1], [2], [3], [9]], [0, 0, 0, 0, 1])


def test_probability_rises_with_the_score_and_predict_is_its_argmax():
    X, y = np.arange(12.0)[:, None], [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1]
    model = ll.PlattScaled(ll.SVC(kernel="linear"), folds=3).fit(X, y)
    probabilities = model.predict_proba(X)
    assert (np.diff(probabilities[model.model_.decision_function(X).argsort(), 1]) > 0).all()
    assert model.predict(X).tolist() == probabilities.argmax(axis=1).tolist()
    assert model.predict(X).tolist() == (model.decision_function(X) > 0).tolist()


def clouds(classes, rows, seed=0):
    """Round Gaussian clouds, and each row's true posterior."""
    y, centres = np.arange(rows) % classes, 1.5 * np.eye(classes)
    X = np.random.default_rng(seed).normal(size=(rows, classes)) + centres[y]
    return X, y, softmax(X @ centres, axis=1)


@pytest.mark.parametrize(
    ("classes", "ours", "theirs"),
    [
        (2, ll.SVC(gamma=0.5), SVC(gamma=0.5, tol=1e-8)),
        (3, ll.OneVsRest(ll.SVC(gamma=0.5)), OneVsRestClassifier(SVC(gamma=0.5, tol=1e-8))),
    ],
)
def test_agrees_with_scikit_learns_calibration(classes, ours, theirs):
    X, y, _ = clouds(classes, 150)
    folds = ll.make_folds(y)
    peer = CalibratedClassifierCV(theirs, cv=folds, ensemble=False).fit(X, y)
    assert_allclose(ll.PlattScaled(ours, folds).fit(X, y).predict_proba(X), peer.predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("classes", [3, 5])
@pytest.mark.parametrize("inner", [LINEAR, ll.OneVsOne(LINEAR), ll.Standardized(LINEAR)], ids=repr)
def test_models_that_vote_come_close_to_the_true_posterior(inner, classes):
    X, y, _ = clouds(classes, 900)
    X_new, y_new, posterior = clouds(classes, 3000, seed=1)
    model = ll.PlattScaled(inner).fit(X, y)
    probabilities = model.predict_proba(X_new)
    assert abs(probabilities - posterior).mean() < 0.03
    assert ll.log_loss(y_new, probabilities) < ll.log_loss(y_new, posterior) + 0.03
    assert model.score(X_new, y_new) > model.model_.score(X_new, y_new) - 0.01
    assert model.predict(X_new).tolist() == model.decision_function(X_new).argmax(axis=1).tolist()
    assert np.isfinite(model.decision_function(1e6 * X_new)).all()


def test_coupling_recovers_probabilities_from_pairs_that_agree():
    p = np.random.default_rng(0).dirichlet(np.full(40, 5), size=1500)  # several blocks
    pairs = np.column_stack([p[:, j] / (p[:, i] + p[:, j]) for i, j in combinations(range(40), 2)])
    assert_allclose(couple(pairs, 40), p)


def test_coupling_finds_the_least_disagreement_of_pairs_that_do_not():
    second_wins = np.array([0.9, 0.2, 0.7, 0.6, 0.1, 0.5])

    def disagreement(p):
        return sum(
            (r * p[i] - (1 - r) * p[j]) ** 2 for r, (i, j) in zip(second_wins, combinations(range(4), 2))
        )

    best = minimize(disagreement, np.full(4, 0.25), constraints=LinearConstraint(np.ones(4), 1, 1), tol=1e-14)
    assert_allclose(couple(second_wins[None], 4)[0], best.x, atol=1e-6)


def test_a_model_that_memorises_noise_is_not_made_confident():
    X, y = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) % 2
    model = ll.PlattScaled(ll.SVC(C=1000, gamma=100)).fit(X, y)
    assert model.model_.score(X, y) > 0.98
    assert np.median(model.predict_proba(X).max(axis=1)) < 0.65


def test_rows_of_zero_weight_change_nothing():
    X, y, _ = clouds(3, 90)
    kept = np.arange(90) % 4 > 0
    weighted = ll.PlattScaled(LINEAR).fit(X, y, sample_weight=kept)
    assert_allclose(
        weighted.predict_proba(X), ll.PlattScaled(LINEAR).fit(X[kept], y[kept]).predict_proba(X), atol=1e-6
    )
    with pytest.raises(ValueError, match="0 of weight above 0"):
        ll.PlattScaled(ll.GaussianNB()).fit(X, y, sample_weight=y > 0)


def test_a_model_that_is_certain_is_told_to_smooth():
    y = np.arange(20) % 2
    with pytest.raises(ValueError, match="alpha above 0"):
        ll.PlattScaled(ll.CategoricalNB(alpha=0)).fit(y[:, None], y)


def test_column_names_reach_the_inner_model_through_a_wrapper():
    X, y = ll.datasets.wdbc()
    model = ll.Standardized(ll.PlattScaled(ll.GaussianNB())).fit(X, y)
    assert model.model_.model_.columns_ == list(X)


def test_ten_digits_are_as_sure_as_they_are_right():
    grey, digits = ll.datasets.mnist()
    X_train, X_test, y_train, y_test = ll.train_test_split(grey / 255, digits, test_size=4400)
    model = ll.PlattScaled(ll.SVC(C=10)).fit(X_train, y_train)
    assert ll.reliability_curve(y_test[::2], model.predict_proba(X_test[::2])).calibration_error < 0.03


def test_predict_follows_the_log_odds_where_two_probabilities_round_to_1():
    X, y, _ = clouds(3, 150)
    model = ll.PlattScaled(ll.OneVsRest(LINEAR)).fit(X, y)
    far = [[800, 1000, -3000]]
    assert model.decision_function(far)[0, :2].min() > 40
    assert model.predict(far).tolist() == model.decision_function(far).argmax(axis=1).tolist() == [1]


def test_one_huge_score_does_not_stop_the_sigmoid_short_of_its_optimum():
    score, is_positive = [-1, -1, -1, 1, 1, 1, 1e10], np.array([0, 0, 1, 0, 1, 1, 1]) > 0
    sigmoid = ll.fit_sigmoid(score, is_positive, np.full(7, 1e15))
    assert_allclose(sigmoid([-1, 1]), [1 / 3, 2 / 3], atol=1e-3)
