import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC, LinearSVC

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.exercises.svm_in_practice import step_length
from lecture_lib.gallery.svm_in_practice.cost import SIZES, coordinate_descent, training_work
from lecture_lib.notebook.exercise_cell import run_exercise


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
    [("SMO, linear kernel", 2), ("SMO, Gaussian kernel", 2), ("dedicated linear solver", 1)],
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
def test_the_pictured_step_stops_at_the_top_or_the_wall(C, s):
    box = gallery.draw("one_smo_step", C=C).axes[0]
    assert_allclose(box.lines[-1].get_xydata(), [[s, -s]])


def test_the_first_pair_is_ringed():
    plane = gallery.draw("smo_in_motion", step=1).axes[0]
    (rings,) = [points for points in plane.collections if points.get_gid() == "rings"]
    assert rings.get_offsets().tolist() == [[5, 1], [2, 1]]
