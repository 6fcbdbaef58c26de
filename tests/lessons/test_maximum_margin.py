import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.exercises.maximum_margin import clearance
from lecture_lib.gallery.linear_svm import hard_margin
from lecture_lib.gallery.maximum_margin.lines import CANDIDATES
from tests.lessons.artists import drawn

X, y = ll.datasets.ten_points()


def test_the_ten_points():
    model = hard_margin(X, y)
    assert_allclose([*model.coef_, model.intercept_], [2 / 3, -2 / 3, -5 / 3])
    assert model.margin_ == pytest.approx(2.1213, abs=5e-5)
    assert_allclose(3 * model.decision_function(X), [-9, -3, -7, -11, -3, 3, 7, 5, 5, 9])


def test_only_support_vectors_move_the_line():
    moved = {2: [1 / 2, -7 / 12, -11 / 12], 5: [2 / 3, -1 / 3, -2], 6: [1 / 2, -1 / 2, -3 / 2]}
    for number in range(1, 11):
        model = hard_margin(np.delete(X, number - 1, axis=0), np.delete(y, number - 1))
        assert_allclose([*model.coef_, model.intercept_], moved.get(number, [2 / 3, -2 / 3, -5 / 3]))
    assert exercises.find("which_removals_matter").expected == set(moved)


def test_all_three_lines_separate_and_b_has_most_room():
    room = {name: clearance(np.array(w), b, X, y) for name, (w, b) in CANDIDATES.items()}
    assert min(room.values()) > 0
    assert max(room, key=room.get).lower() == exercises.find("pick_a_line").expected


def test_the_rings_are_on_the_support_vectors_and_the_line_is_the_boundary():
    ax = gallery.draw("widest_band").axes[0]
    assert drawn(ax, "support vector").get_offsets().tolist() == [[2, 1], [8, 7], [5, 1]]
    x1, x2 = drawn(ax, "boundary").get_data()
    assert_allclose(x1 - x2, 2.5, atol=1e-5)
    assert ax.get_aspect() == 1


def test_turning_the_line_peaks_at_45_degrees():
    titles = [gallery.draw("turn_the_line", angle=angle).axes[0].get_title() for angle in (44, 45, 46)]
    before, peak, after = (float(title.split()[-1]) for title in titles)
    assert before < peak == 2.121 > after


def test_lda_follows_the_far_point_as_in_scikit_learn_and_the_svm_does_not():
    for ax, shift in zip(gallery.draw("lda_against_svm").axes, (0, 10)):
        moved = X.copy()
        moved[6, 0] += shift
        lda = LinearDiscriminantAnalysis().fit(moved, y)
        assert_allclose(lda.decision_function(drawn(ax, "LDA").get_xydata()), 0, atol=1e-4)
        assert_allclose(hard_margin(X, y).decision_function(drawn(ax, "SVM").get_xydata()), 0, atol=1e-4)
