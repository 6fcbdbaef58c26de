from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from sklearn.svm import SVC, LinearSVC

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.exercises.svm_in_practice import kkt_violation, step_length
from lecture_lib.gallery.svm_in_practice.cost import SIZES, coordinate_descent, training_work
from lecture_lib.notebook.exercise_cell import run_exercise
from lecture_lib.solvers import plain_smo
from lecture_lib.solvers.newton import equalise_residuals
from lecture_lib.solvers.working_set import solver as working_set


def test_a_learner_who_solves_the_exercises_has_an_svm_that_agrees_with_libsvm():
    notebook = {}
    for name in ("pick_pair", "step_length", "train_svm"):
        run_exercise(name, exercises.find(name).solution_code(), notebook)
    X, y = ll.datasets.rings(100)
    K = ll.kernels.gaussian(X, X, gamma=1)
    alpha, b = notebook["train_svm"](K, y, C=10)
    peer = SVC(C=10, gamma=1, tol=1e-8).fit(X, y)
    assert_allclose(K @ (alpha * y) + b, peer.decision_function(X), atol=1e-4)


def test_the_step_by_hand():
    c, g, K = np.array([0.6, 0.3]), np.array([1.5, -0.5]), np.array([[5, 1], [1, 1]])
    expected = exercises.find("smo_step_by_hand").expected
    assert step_length(c, g, K, np.zeros(2), np.ones(2), 0, 1) == pytest.approx(float(expected["s"]))


@pytest.mark.parametrize(
    ("method", "power"),
    [("SMO, linear kernel", 2), ("SMO, Gaussian kernel", 2), ("dual coordinate descent", 1)],
)
def test_work_grows_as_the_lesson_says(method, power):
    work = [training_work(rows)[method] for rows in SIZES]
    assert np.polyfit(np.log(SIZES), np.log(work), 1)[0] == pytest.approx(power, abs=0.25)


def test_coordinate_descent_is_within_its_gap_of_liblinear():
    X, y = ll.datasets.moons(200, noise=0.35)

    def primal(w):
        return w @ w / 2 + np.maximum(0, 1 - y * (X @ w)).sum()

    peer = LinearSVC(loss="hinge", fit_intercept=False, tol=1e-6, max_iter=100_000).fit(X, y)
    assert primal(coordinate_descent(X, y, 1)[0]) == pytest.approx(primal(peer.coef_[0]), rel=0.0102)


@pytest.mark.parametrize(("C", "s"), [(0.3, 2 / 9), (0.1, 0.1)])
def test_the_pictured_step_reaches_the_maximum_or_is_clipped(C, s):
    box = gallery.draw("one_smo_step", C=C).axes[0]
    assert_allclose(box.lines[-1].get_xydata(), [[s, -s]])


def test_the_first_pair_is_ringed():
    plane = gallery.draw("smo_in_motion", step=1).axes[0]
    (rings,) = [points for points in plane.collections if points.get_gid() == "rings"]
    assert rings.get_offsets().tolist() == [[5, 1], [2, 1]]


def test_the_pictured_newton_step_joins_the_third_smo_step_to_the_optimum():
    lines = {line.get_label(): line for line in gallery.draw("newton_against_smo").axes[0].lines}
    assert_allclose(lines["Newton step"].get_xydata(), [[5 / 18, 1 / 18], [1 / 3, 1 / 9]], atol=1e-7)


def test_the_newton_step_by_hand():
    g = np.array([0.5, 0.3, -0.2])
    change = equalise_residuals(np.eye(3), np.arange(3), g, total=0.0, ridge=0.0)
    expected = exercises.find("newton_step_by_hand").expected
    assert change[0] == pytest.approx(float(expected["change"]))
    assert_allclose(g - change, float(expected["b"]))


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, {"newton_step"}), ({"solver": "smo"}, {"smo"}), ({"kernel": "linear"}, set())],
)
def test_a_fit_runs_the_step_that_the_lesson_names(monkeypatch, options, expected):
    called = set()
    for module, step in [(working_set, working_set.newton_step), (plain_smo, ll.smo)]:

        def recorded(*args, step=step, **kwargs):
            called.add(step.__name__)
            return step(*args, **kwargs)

        monkeypatch.setattr(module, step.__name__, recorded)
    ll.SVC(**options).fit(*ll.datasets.ten_points())
    assert called == expected


@pytest.mark.parametrize("tol", [0.5, 1e-3])
def test_scikit_learn_stops_at_the_kkt_violation_of_the_lesson(tol):
    X, y = ll.datasets.moons(80, noise=0.35)
    svc = SVC(gamma=1, tol=tol).fit(X, y)
    assert tol / 10 < kkt_violation(svc, ll.kernels.gaussian(X, X, 1), y) < tol


def test_exam_problem_smo_by_hand():
    x, y = np.array([0.0, 1, 3]), np.array([-1.0, -1, 1])
    K, problem = np.outer(x, x), ll.Dual.classification(y, 10)
    c = step_length(np.zeros(3), y, K, problem.lo, problem.hi, 2, 0) * np.array([-1, 0, 1])
    assert_allclose([c, y - K @ c], [[-2 / 9, 0, 2 / 9], [-1, -5 / 3, -1]])
    assert problem.violation(c, y - K @ c) == pytest.approx(2 / 3)
    peer = SVC(kernel="linear", C=10).fit(x[:, None], y)
    assert peer.support_.tolist() == [1, 2]
    assert_allclose([*peer.dual_coef_[0], *peer.intercept_], [-0.5, 0.5, -2])


def test_exam_problem_the_step_in_multipliers_is_the_same_step():
    rng, C = np.random.default_rng(0), 1.5
    for _ in range(200):
        X, y, alpha = rng.normal(size=(4, 2)), rng.choice([-1.0, 1.0], 4), rng.uniform(0, C, 4)
        K, c, problem = X @ X.T, alpha * y, ll.Dual.classification(y, C)
        E = K @ c + rng.normal() - y
        i, j = E.argmin(), E.argmax()
        if y[i] != y[j]:
            L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        else:
            L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
        new = np.clip(alpha[j] + y[j] * (E[i] - E[j]) / np.sum((X[i] - X[j]) ** 2), L, H)
        s = step_length(c, y - K @ c, K, problem.lo, problem.hi, i, j)
        assert new == pytest.approx(y[j] * (c[j] - s))


def test_exam_problem_the_step_without_an_intercept_is_the_best_one():
    rng = np.random.default_rng(1)
    X, y, alpha = rng.normal(size=(9, 3)), rng.choice([-1.0, 1.0], 9), rng.uniform(0, 1, 9)
    w = (alpha * y) @ X
    for i in range(9):

        def minus_dual(value, i=i):
            changed = np.where(np.arange(9) == i, value, alpha)
            return np.sum(((changed * y) @ X) ** 2) / 2 - changed.sum()

        best = minimize_scalar(minus_dual, bounds=(0, 1)).x
        step = (1 - y[i] * (w @ X[i])) / (X[i] @ X[i])
        assert np.clip(alpha[i] + step, 0, 1) == pytest.approx(best, abs=1e-4)


def test_exam_problem_sizes_and_times_of_two_data_sets():
    def gram_bytes(rows):
        return np.broadcast_to(0.0, (rows, rows)).nbytes

    rows, sample, seconds, share = 1_000_000, 10_000, 10, 0.3
    estimate = seconds * (rows / sample) ** 2
    lesson = (Path(__file__).parents[2] / "notebooks" / "14_svm_in_practice.ipynb").read_text("utf-8")
    for claim in [
        f"would fill {gram_bytes(50_000) / 1e9:g} GB",
        f"or {gram_bytes(200) / 1e3:g} kB",
        f"or {gram_bytes(rows) / 1e12:g} TB",
        f"{estimate:,.0f}$ seconds".replace(",", "{,}"),
        f"about {estimate / 3600:.0f} hours",
        f"there are {share * rows:,.0f} support vectors",
    ]:
        assert claim in lesson
