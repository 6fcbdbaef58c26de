import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.selection.unchanged_rows import rows_without_influence


@pytest.mark.parametrize("seed", range(34, 38))
def test_leave_one_out_breaks_exact_ties_as_plain_fits_do(seed):
    X, y = np.random.default_rng(seed).integers(0, 3, (14, 2)), np.arange(14) % 2
    model = ll.SVC(C=100)
    plain = [model.fit(np.delete(X, k, 0), np.delete(y, k)).predict(X[[k]])[0] for k in range(14)]
    assert ll.leave_one_out(model, X, y).predictions.tolist() == plain


@pytest.mark.parametrize(
    ("settings", "skipped"),
    [
        ({"kernel": "linear"}, [0, 2, 3, 6, 7, 8, 9]),
        ({"kernel": "linear", "C": 0.1}, []),  # no free support vector fixes b
        ({"kernel": "linear", "class_weight": "balanced"}, []),
        ({"gamma": "scale"}, []),
    ],
)
def test_only_rows_that_provably_change_nothing_are_skipped(settings, skipped):
    model = ll.SVC(**settings).fit(*ll.datasets.ten_points())
    assert np.flatnonzero(rows_without_influence(model)).tolist() == skipped
