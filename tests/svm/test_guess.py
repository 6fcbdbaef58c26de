import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

import lecture_lib as ll
from lecture_lib.solvers.blocks import SubtractingGaussian
from lecture_lib.solvers.feasible import repair
from lecture_lib.svm.guess import predict_from_guess, score_bounds


@given(st.integers(0, 1000), st.sampled_from([0.01, 1, 30]), st.sampled_from([0, 1e-3, 0.1]))
def test_the_bounds_hold_the_scores_of_libsvm(seed, C, noise):
    rng = np.random.default_rng(seed)
    y = np.resize([-1, 1, 1], 30)[: rng.integers(2, 30)]
    X, new = rng.normal(size=(len(y), 2)) + y[:, None] / 2, rng.normal(size=(20, 2))
    problem = ll.Dual.classification(y, C)
    nearby = ll.SVC(C=C, gamma=1 + noise).fit(X, y).coefficients_ + noise * C * rng.normal(size=len(y))
    low, high = score_bounds(SubtractingGaussian(1), X, problem.rows, problem, repair(problem, nearby), new)
    scores = SVC(C=C, gamma=1, tol=1e-10).fit(X, y).decision_function(new)
    assert (low - 1e-5 <= scores).all() and (scores <= high + 1e-5).all()


def test_a_good_guess_saves_the_fit_and_a_bad_one_changes_nothing(monkeypatch):
    X, y = ll.datasets.blobs(40)
    full = ll.SVC().fit(X, y)
    assert np.array_equal(predict_from_guess(ll.SVC(), X, y, full.coefficients_ / 100, X), full.predict(X))
    monkeypatch.setattr(ll.SVC, "fit", lambda *args, **options: pytest.fail("It was fitted."))
    assert np.array_equal(predict_from_guess(ll.SVC(), X, y, full.coefficients_, X), full.predict(X))


@pytest.mark.parametrize("seed", range(34, 38))
def test_leave_one_out_breaks_exact_ties_as_plain_fits_do(seed):
    X, y = np.random.default_rng(seed).integers(0, 3, (14, 2)), np.arange(14) % 2
    model = ll.SVC(C=100)
    plain = [model.fit(np.delete(X, k, 0), np.delete(y, k)).predict(X[[k]])[0] for k in range(14)]
    assert ll.leave_one_out(model, X, y).predictions.tolist() == plain
