import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize_scalar
from sklearn.svm import SVC

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.exercises.dual import dual_objective, dual_scores, intercept_from_alpha, weights_from_alpha
from lecture_lib.gallery.dual.multipliers import SQUARE_X, SQUARE_Y
from lecture_lib.gallery.linear_svm import hard_margin
from tests.lessons.artists import drawn

X, y = ll.datasets.ten_points()
ALPHA = np.array([0, 3, 0, 0, 1, 4, 0, 0, 0, 0]) / 9


def test_the_ten_points():
    model = hard_margin(X, y)
    assert_allclose(model.alpha_, ALPHA, atol=1e-8)
    assert_allclose([model.objective_, model.coef_ @ model.coef_ / 2], 4 / 9)
    assert exercises.find("largest_multiplier").expected == model.alpha_.argmax() + 1


def test_no_other_multipliers_are_optimal():
    stationarity = {"A_eq": np.vstack([X.T * y, y]), "b_eq": [2 / 3, -2 / 3, 0]}
    bounds = [
        (0, None if touches else 0) for touches in np.isclose(y * hard_margin(X, y).decision_function(X), 1)
    ]
    for direction in np.vstack([np.eye(10), -np.eye(10)]):
        assert_allclose(linprog(direction, bounds=bounds, **stationarity).x, ALPHA, atol=1e-8)


def test_the_learners_functions_rebuild_the_classifier():
    K = X @ X.T
    assert_allclose(weights_from_alpha(ALPHA, X, y), [2 / 3, -2 / 3])
    assert dual_objective(ALPHA, y, K) == pytest.approx(4 / 9)
    assert intercept_from_alpha(ALPHA, y, K) == pytest.approx(-5 / 3)
    assert_allclose(3 * dual_scores(ALPHA, y, -5 / 3, K[:4]), [-9, -3, -7, -11])


def test_the_intercept_exercise_is_tried_on_true_optima():
    for alpha, labels, K in exercises.find("intercept_from_alpha").cases(np.random.default_rng(0)):
        peer = SVC(kernel="precomputed", C=1e6, tol=1e-9).fit(K, labels)
        assert_allclose(peer.dual_coef_[0], (alpha * labels)[peer.support_], atol=1e-4)
        assert intercept_from_alpha(alpha, labels, K) == pytest.approx(peer.intercept_[0], abs=1e-4)


def test_the_one_variable_exercise_by_numerical_search():
    def lowest(alpha):
        return minimize_scalar(lambda u: u**2 / 2 - alpha * (2 * u - 3))

    alpha = minimize_scalar(lambda alpha: -lowest(alpha).fun, bounds=(0, 5)).x
    expected = exercises.find("multiplier_by_hand").expected
    assert_allclose([alpha, lowest(alpha).x], [float(expected["alpha"]), float(expected["u"])], atol=1e-4)


def test_any_corner_of_the_square_can_go():
    for row in range(4):
        model = hard_margin(np.delete(SQUARE_X, row, axis=0), np.delete(SQUARE_Y, row))
        assert_allclose([*model.coef_, model.intercept_], [1, 0, 0], atol=1e-6)


@pytest.mark.parametrize(("top_alpha", "pushing"), [(0, 2), (0.35, 4), (0.5, 2)])
def test_sharing_the_load_changes_only_the_support_vectors(top_alpha, pushing):
    ax = gallery.draw("shared_load", top_alpha=top_alpha).axes[0]
    assert ax.get_title() == "w = (1, 0) and D = 0.5"
    assert len(drawn(ax, "support vector").get_offsets()) == pushing


def test_the_right_price_brings_the_lowest_point_to_the_wall():
    left, right = gallery.draw("price_of_a_wall", alpha=6).axes
    assert drawn(left, "lowest L").get_xydata().tolist() == [[3, 9]]
    assert drawn(left, "L(u, α)").get_ydata().min() == pytest.approx(9)
    assert drawn(right, "D(α)").get_ydata().max() == pytest.approx(9)


def test_at_the_top_of_the_hill_both_points_touch():
    titles = [ax.get_title() for ax in gallery.draw("dual_hill", alpha_2=1 / 3, alpha_5=1 / 9).axes]
    assert titles == ["D = 0.4444", "y·f is 1 at no. 2, and 1 at no. 5"]


def test_floor_and_ceiling_meet_at_four_ninths():
    ax = gallery.draw("closing_gap").axes[0]
    floor, ceiling = drawn(ax, "dual D(α): a floor"), drawn(ax, "primal ½‖w‖²: a ceiling")
    assert_allclose([floor.get_ydata().max(), ceiling.get_ydata().min()], 4 / 9)


def test_the_link_between_the_hulls():
    ax = gallery.draw("closest_hull_points").axes[0]
    assert drawn(ax, "shortest link").get_xydata().tolist() == [[3.5, 2.5], [5, 1]]


def test_every_patient_touches_the_band_or_has_no_multiplier():
    ax = gallery.draw("room_or_multiplier").axes[0]
    score, alpha = np.vstack([drawn(ax, name).get_offsets() for name in ("ALL", "AML")]).T
    assert_allclose(score[alpha > 0], np.ones(18), atol=1e-6)
    assert score[alpha == 0].min() > 1
