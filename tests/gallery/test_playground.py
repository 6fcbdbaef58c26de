import numpy as np
import pytest

from lecture_lib import gallery
from lecture_lib.gallery.playground import PRESETS, VIEW_LIMITS, preset_points


def test_it_belongs_to_the_lesson_on_kernels():
    assert gallery.find("playground").topic == "kernels"


def test_the_rings_are_on_the_support_vectors():
    X = [[-3, 0], [-1, 0], [1, 0], [2, 1]]
    (ax,) = gallery.draw("playground", X=X, y=[-1, -1, 1, 1], kernel="linear").axes
    (rings,) = (points for points in ax.collections if points.get_gid() == "rings")
    assert rings.get_offsets().tolist() == X[1:3]
    assert ax.get_title().startswith("4 points, 2 support vectors, 0 misclassified")


def test_the_view_widens_for_data_beyond_it():
    (ax,) = gallery.draw("playground", X=[[10, 20], [30, 40]], y=["a", "b"]).axes
    assert ax.viewLim.contains(10, 20) and ax.viewLim.contains(30, 40)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_lie_in_view(name):
    X, _ = preset_points(name)
    assert (np.abs(np.reshape(X, (-1, 2))) < VIEW_LIMITS).all()


@pytest.mark.parametrize("C", [0.01, 1, 1000])
def test_one_point_among_the_other_class_gives_no_margin_and_the_reason(C):
    X = [[-2, -1.1], [2.3, -1], [0.2, 1.7], [-1.3, 0.9], [0.1, 0.2]]
    (ax,) = gallery.draw("playground", X=X, y=[-1, -1, -1, -1, 1], kernel="linear", C=C).axes
    assert not ax.lines
    assert ax.get_title().startswith("No margin: w = 0")


def test_a_hard_margin_tells_overlapping_classes_from_a_bad_setting():
    (ax,) = gallery.draw("playground", preset="xor", kernel="linear", C=np.inf).axes
    assert ax.get_title().startswith("No hard margin separates these points")
    with pytest.raises(ValueError, match="gamma"):
        gallery.draw("playground", preset="xor", gamma=-1, C=np.inf)
