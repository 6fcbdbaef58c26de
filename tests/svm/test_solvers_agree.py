"""Each fast route against the plain SMO of the lessons, and against fitting one problem at a time."""

import math
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm

import lecture_lib as ll
from lecture_lib.estimator import Fit
from lecture_lib.solvers import plain_smo
from lecture_lib.solvers.batch import jobs
from lecture_lib.solvers.batch import kernel as batch_kernel
from lecture_lib.solvers.working_set.stopping import StoppingRule
from lecture_lib.svm import pairs

KERNELS = ["linear", "poly", "rbf"]


def clusters(sizes, columns=3, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return rng.normal(size=(len(sizes), columns))[y] + rng.normal(size=(len(y), columns)), y


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("sizes", "columns"), [([30, 20], 3), ([15, 15], 80), ([5] * 6, 3)])
def test_the_fast_solvers_agree_with_smo(kernel, sizes, columns):
    X, y = clusters(sizes, columns)
    weights = np.random.default_rng(1).choice([0.3, 1, 2], len(y))
    fast, plain = (ll.SVC(kernel=kernel, solver=name).fit(X, y, weights) for name in ("auto", "smo"))
    assert fast.pairwise_scores(X) == pytest.approx(plain.pairwise_scores(X), abs=1e-6)
    assert fast.objective_ == pytest.approx(plain.objective_) and plain.duality_gap_ < 1e-6


@pytest.mark.parametrize("kernel", KERNELS)
def test_regression_agrees_with_smo(kernel):
    X, _ = clusters([40])
    fast, plain = (ll.SVR(kernel=kernel, solver=name).fit(X[:, 1:], X[:, 0]) for name in ("auto", "smo"))
    assert fast.predict(X[:, 1:]) == pytest.approx(plain.predict(X[:, 1:]), abs=1e-6)


def test_a_large_fit_in_float32_agrees_with_smo():
    X, y = clusters([700, 700])
    fast, plain = (ll.SVC(solver=name).fit(X, y) for name in ("auto", "smo"))
    assert fast.decision_function(X) == pytest.approx(plain.decision_function(X), abs=5e-3)


def test_solver_smo_takes_the_steps_of_the_public_smo(monkeypatch):
    taken = []
    monkeypatch.setattr(
        plain_smo, "smo", lambda *args, **options: (taken.append(s) or s for s in ll.smo(*args, **options))
    )
    model = ll.SVC(kernel="linear", solver="smo").fit(*ll.datasets.ten_points())
    assert model.coefficients_ == pytest.approx(taken[-1].c, abs=1e-12)
    assert model.coef_ == pytest.approx([2 / 3, -2 / 3]) and model.intercept_ == pytest.approx(-5 / 3)


def test_smo_says_when_it_cannot_converge(monkeypatch):
    monkeypatch.setattr(plain_smo, "MAX_STEPS", 2000)
    with pytest.raises(ll.ConvergenceError, match=r"SMO did not converge.*solver='auto'"):
        ll.SVC(kernel="linear", solver="smo").fit(*ll.datasets.wdbc())
    with pytest.raises(ll.ConvergenceError, match="not separable"):
        ll.SVC(C=math.inf, kernel="linear", solver="smo").fit([[0, 0], [2, 2], [0, 2], [2, 0]], [0, 0, 1, 1])
    with pytest.raises(ValueError, match="at most 10,000 rows"):
        ll.SVC(solver="smo").fit(*ll.datasets.moons(10_002))


def test_smo_blames_its_steps_only_if_they_ran_out():
    with pytest.raises(ll.ConvergenceError, match="too ill-conditioned for float64"):
        ll.SVC(solver="smo", C=1e14).fit([[0], [0], [1]], [0, 1, 1])


@pytest.mark.parametrize("kernel", [*KERNELS, ll.kernels.gaussian])
@pytest.mark.parametrize("sizes", [[4] * 9, [14, 15, 16, 14, 13], [1, 2, 3, 3, 4, 5, 30, 31, 90]])
@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_a_batch_of_pairs_gives_what_each_pair_gives_alone(kernel, sizes, C):
    X, y = clusters(sizes)
    X, model = X.round(1 if C > 1 else 0), ll.SVC(C=C, kernel=kernel, gamma=0.3)  # rounding repeats rows
    expected = ll.OneVsOne(model).fit(X, y).pairwise_scores(X)
    assert model.fit(X, y).pairwise_scores(X) == pytest.approx(expected, rel=1e-6, abs=1e-6)


def test_a_batch_in_which_one_step_takes_all_free_variables_to_their_bounds():
    X, y = clusters(np.arange(20, 44, 3), columns=2, seed=1)
    X = X.round() * (abs(X) > 2)
    model = ll.SVC(C=0.001, gamma=1 / X.var(axis=0).sum())
    expected = ll.OneVsOne(model).fit(X, y).pairwise_scores(X)
    assert model.fit(X, y).pairwise_scores(X) == pytest.approx(expected, abs=1e-6)


def test_a_warm_start_that_only_rounding_makes_optimal_is_not_believed():
    X, y = clusters([5] * 6, columns=5, seed=0)
    X += 1e6
    model = ll.SVC(kernel="poly", gamma=0.2)
    expected = ll.OneVsOne(model).fit(X, y).pairwise_scores(X)
    assert model.fit(X, y).pairwise_scores(X) == pytest.approx(expected, rel=1e-6, abs=1e-6)


def test_a_large_training_set_is_batched_in_parts_with_rows_computed_on_demand(monkeypatch):
    X, y = clusters([13] * 20)
    weights = (np.arange(len(y)) % 7 > 0) * 1.0
    expected = ll.SVC().fit(X, y, weights).pairwise_scores(X)
    for module, name in [(jobs, "BATCH_ROWS"), (pairs, "BATCH_ROWS"), (batch_kernel, "EAGER_ROWS")]:
        monkeypatch.setattr(module, name, 100 if name == "BATCH_ROWS" else 0)
    assert ll.SVC().fit(X, y, weights).pairwise_scores(X) == pytest.approx(expected, abs=1e-6)


def test_a_batch_solves_ordinary_problems_with_no_help(monkeypatch):
    X, y = clusters([10] * 30, columns=8)
    monkeypatch.setattr(jobs, "solve", lambda *args: pytest.fail("A problem was left over."))
    model = ll.SVC(gamma=0.1).fit(X, y)
    peer = svm.SVC(gamma=0.1, tol=1e-8, decision_function_shape="ovo").fit(X, y)
    assert model.pairwise_scores(X) == pytest.approx(-peer.decision_function(X), abs=1e-5)


@pytest.mark.parametrize("kind", [ll.SVC, ll.SVR])
def test_a_batch_of_models_gives_what_each_gives_alone(kind):
    sets = [clusters(sizes) for sizes in ([20, 21], [25, 20], [14, 12, 13])]
    settings = [{"C": C, "kernel": kernel} for C in (10, 0.01, 1) for kernel in KERNELS]
    fits = [Fit(kind(**own), X, y) for X, y in sets for own in settings]
    for model, (_, X, y) in zip(kind.fit_batch(fits), fits):
        alone = ll.clone(model).fit(X, y)
        scores = [getattr(each, "pairwise_scores", each.predict)(X) for each in (model, alone)]
        assert scores[0] == pytest.approx(scores[1], abs=1e-6)
        for name in ["margin_", "objective_", "bounds_", "slack_"][: 3 + hasattr(alone, "slack_")]:
            assert getattr(model, name) == pytest.approx(getattr(alone, name), rel=1e-5, abs=1e-6)


def test_a_path_over_C_starts_each_fit_from_the_last_and_gives_what_each_gives_alone(monkeypatch):
    X, y = clusters([40, 40])
    starts, solve = [], jobs.solve
    monkeypatch.setattr(jobs, "solve", lambda *args: starts.append(args[-1]) or solve(*args))
    path = ll.SVC().fit_path(X, y, [0.01, 1, 100])
    assert [start is not None for start in starts] == [False, True, True]
    for model in path:
        alone = ll.clone(model).fit(X, y)
        assert model.decision_function(X) == pytest.approx(alone.decision_function(X), abs=1e-6)


def test_float64_finishes_a_fit_that_float32_leaves_unfinished(monkeypatch):
    X, y = clusters([700, 700])
    expected, stopped = ll.SVC().fit(X, y).decision_function(X), []

    def gives_up_in_float32(self, *_):
        stopped.append(self.K.dtype == np.float32)
        return stopped[-1]

    monkeypatch.setattr(StoppingRule, "_is_hopeless", gives_up_in_float32)
    assert ll.SVC().fit(X, y).decision_function(X) == pytest.approx(expected, abs=5e-3)
    assert stopped[0] and not stopped[-1]


def test_gamma_auto_is_that_of_scikit_learn():
    X, y = clusters([20, 20], columns=4)
    expected = svm.SVC(gamma="auto", tol=1e-8).fit(3 * X, y).decision_function(X)
    assert ll.SVC(gamma="auto").fit(3 * X, y).decision_function(X) == pytest.approx(expected, abs=1e-5)


def word_counts(y, columns):
    rng = np.random.default_rng(0)
    words = (rng.zipf(1.3, (len(y), 12)) + 40 * y[:, None] * (np.arange(12) < 3)) * 7919 % columns
    return sparse.csr_array(
        (np.ones(words.size), (np.arange(len(y)).repeat(12), words.ravel())), (len(y), columns)
    )


def test_many_classes_of_hashed_text_need_memory_only_for_the_words_used():
    y = np.arange(400) % 20
    X = word_counts(y, 2**20)
    tracemalloc.start()
    scores = ll.SVC(kernel="linear").fit(X, y).pairwise_scores(X)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6  # a dense w for each pair would take 1.6 GB
    assert scores == pytest.approx(ll.SVC(kernel=ll.kernels.linear).fit(X, y).pairwise_scores(X), abs=1e-6)


def test_sparse_weights_are_given_as_an_array():
    y = np.arange(30) % 3
    model = ll.SVC(kernel="linear").fit(X := word_counts(y, 2**20), y)
    assert X @ model.coef_.T + model.intercept_ == pytest.approx(model.pairwise_scores(X))


@pytest.mark.parametrize("amount", [3e4, 3e5, 3e8])
def test_an_unscaled_amount_beside_thousands_of_words(amount):
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], 1500)
    X = sparse.hstack(
        [word_counts((y > 0) & (rng.random(1500) < 0.8), 50_000), amount * rng.lognormal(size=(1500, 1))]
    )
    model = ll.SVC(kernel="linear").fit(X := X.tocsr(), y)
    w, c = model.coef_, model.coefficients_
    primal = w @ w / 2 + np.maximum(1 - y * (X @ w + model.intercept_), 0).sum()
    assert primal == pytest.approx(model.objective_, rel=1e-3)
    assert primal == pytest.approx(np.abs(c).sum() - np.sum((c @ X[:, :-1]) ** 2) / 2, rel=1e-3)
