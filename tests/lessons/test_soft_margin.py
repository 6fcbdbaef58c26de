import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_class_weight

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.exercises.dual import dual_objective
from lecture_lib.exercises.soft_margin import primal_objective, slacks, soft_intercept
from tests.lessons.artists import drawn

X, y = ll.datasets.ten_points()
K = X @ X.T


def fit(C):
    return ll.SVC(kernel="linear", C=C).fit(X, y)


def test_the_hard_margin_holds_from_four_ninths_on():
    for C in (4 / 9, 0.5, 100):
        assert_allclose([*fit(C).coef_, fit(C).intercept_], [2 / 3, -2 / 3, -5 / 3])
    assert_allclose(fit(0.44).coef_, [0.66, -0.66])


def test_all_three_kinds_appear():
    model, alpha = fit(0.4), np.array([0, 0.3, 0, 0, 0.1, 0.4, 0, 0, 0, 0])
    assert_allclose([*model.coef_, model.intercept_], [0.6, -0.6, -1.6])
    assert_allclose(model.alpha_, alpha, atol=1e-8)
    assert_allclose(slacks(model.decision_function(X), y), 0.2 * np.eye(10)[5], atol=1e-8)
    assert soft_intercept(alpha, y, K, 0.4) == pytest.approx(-1.6)
    assert_allclose([primal_objective(alpha, y, -1.6, K, 0.4), dual_objective(alpha, y, K)], 0.44)


def test_with_no_free_point_the_intercept_is_the_middle_of_a_range():
    model, alpha = fit(0.1), 0.1 * np.isin(np.arange(1, 11), [2, 5, 6, 8])
    assert_allclose([*model.coef_, model.intercept_], [0.4, -0.3, -1.45])
    assert_allclose(model.alpha_, alpha, atol=1e-8)
    assert soft_intercept(alpha, y, K, 0.1) == pytest.approx(-1.45)
    gaps = [
        primal_objective(alpha, y, b, K, 0.1) - dual_objective(alpha, y, K)
        for b in (-1.51, -1.5, -1.4, -1.39)
    ]
    assert [gap < 1e-12 for gap in gaps] == [False, True, True, False]


def test_the_intercept_exercise_is_tried_on_true_optima():
    for alpha, labels, gram, C in exercises.find("soft_intercept").cases(np.random.default_rng(0)):
        peer = SVC(kernel="precomputed", C=C, tol=1e-9).fit(gram, labels)
        b = soft_intercept(alpha, labels, gram, C)
        assert b == pytest.approx(peer.intercept_[0], abs=1e-4)
        assert primal_objective(alpha, labels, b, gram, C) == pytest.approx(
            dual_objective(alpha, labels, gram)
        )


def test_balanced_prices_are_scikit_learns():
    weights = compute_class_weight("balanced", classes=np.array([0, 1]), y=np.repeat([0, 1], [50, 950]))
    assert_allclose([float(C) for C in exercises.find("balanced_prices").expected.values()], 2 * weights)


def test_the_stray_point_squeezes_and_then_breaks_the_hard_margin():
    titles = [gallery.draw("stray_point", position=at).axes[0].get_title() for at in (3, 7, 7.5)]
    assert [title.split(": ")[1] for title in titles] == [
        "2.1213 wide",
        "0.2169 wide",
        "no line separates the classes",
    ]


def test_cheaper_slack_widens_the_band_over_more_points():
    cheap, dear = (gallery.draw("price_of_slack", C=C).axes[0].get_title() for C in (0.01, 10))
    assert cheap == "C = 0.01: margin 4.47, 38 support vectors"
    assert dear == "C = 10: margin 0.98, 7 support vectors"


def test_rings_mark_the_free_points_and_boxes_the_bounded():
    ax = gallery.draw("three_kinds_of_point").axes[0]
    assert drawn(ax, "free: 0 < α < C").get_offsets().tolist() == [[2, 1], [8, 7]]
    assert drawn(ax, "bounded: α = C").get_offsets().tolist() == [[5, 1]]


def test_the_path_never_rises_and_ends_at_the_hard_margin():
    for ax, last in zip(gallery.draw("path_over_c").axes, (2.12132, 0)):
        C, values = ax.lines[0].get_data()
        assert np.diff(values).max() <= 1e-5
        assert_allclose(values[C >= 4 / 9], last, atol=1e-5)


def test_the_standardized_boundary_is_drawn_in_the_original_units():
    tumours, _, diagnosis, _ = ll.train_test_split(*ll.datasets.wdbc())
    columns = tumours[["worst_area", "worst_smoothness"]].to_numpy()
    peer = make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-6)).fit(columns, diagnosis)
    area, smoothness = drawn(gallery.draw("raw_against_standardized").axes[1], "boundary").get_data()
    places = np.linspace(400, 1200, 5)
    heights = np.polyval(np.polyfit(area, smoothness, 1), places)
    assert_allclose(peer.decision_function(np.column_stack([places, heights])), 0, atol=0.01)
