import math

import numpy as np
import pytest
from sklearn import metrics as peer

import lecture_lib as ll


def test_errors_agree_with_scikit_learn():
    y, predicted = np.random.default_rng(0).normal(size=(2, 50))
    assert ll.rmse(y, predicted) == pytest.approx(peer.root_mean_squared_error(y, predicted))
    assert ll.mae(y, predicted) == pytest.approx(peer.mean_absolute_error(y, predicted))
    assert ll.r2(y, predicted) == pytest.approx(peer.r2_score(y, predicted))


def test_bytes_do_not_wrap_round_and_a_column_does_not_broadcast():
    assert ll.mae(np.array([0, 10], np.uint8), np.array([[10], [0]], np.uint8)) == 10


def test_a_constant_truth_has_no_r2():
    with pytest.warns(ll.UndefinedWarning, match="constant"):
        assert math.isnan(ll.r2([0.1] * 3, [0.1, 0.2, 0.3]))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_beyond_the_range_of_squares(unit):
    truth, predicted = ([unit * value for value in row] for row in ([1, 2, 3, 4], [1, 2, 3, 8]))
    assert ll.rmse(truth, predicted) / unit == pytest.approx(2)
    assert ll.r2(truth, predicted) == pytest.approx(1 - 16 / 5)
