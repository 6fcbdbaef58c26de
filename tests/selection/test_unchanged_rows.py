import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.selection.unchanged_rows import _least_margin, unchanged_rows


def heavy_tailed(seed):
    """Few rows with outliers, so that leaving one out changes the scaling a great deal."""
    rng = np.random.default_rng(seed)
    y = np.arange(30) % 2
    return rng.standard_t(2, (30, 2)) + 3 * y[:, None], y


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("svm", [ll.SVC(), ll.SVC(C=3, class_weight={0: 2, 1: 1})], ids=repr)
def test_the_bound_holds_and_leave_one_out_equals_full_refits(svm, scaled, seed):
    X, y = heavy_tailed(seed)
    model = ll.Standardized(svm) if scaled else svm
    scores = np.concatenate(
        [
            ll.clone(model).fit(np.delete(X, k, 0), np.delete(y, k)).decision_function(X[[k]])
            for k in range(30)
        ]
    )
    assert ll.leave_one_out(model, X, y).predictions.tolist() == (scores > 0).tolist()
    full = ll.clone(model).fit(X, y)
    inner = full.model_ if scaled else full
    for row in np.flatnonzero(inner.alpha_ == 0):
        assert _least_margin(inner, X, scaled, row) <= (2 * y[row] - 1) * scores[row] + 1e-6


def test_the_bound_skips_most_rows_of_a_real_table():
    X, y = ll.datasets.ionosphere()
    assert unchanged_rows(ll.Standardized(ll.SVC()).fit(X, y), X).mean() > 0.6


@pytest.mark.parametrize(
    "svm", [ll.SVC(kernel="linear"), ll.SVC(class_weight="balanced"), ll.SVC(C=np.inf), ll.SVR()], ids=repr
)
def test_no_row_is_skipped_under_learned_scaling_where_there_is_no_bound(svm):
    X, y = ll.datasets.rings(30)
    assert not unchanged_rows(ll.Standardized(svm).fit(X, y), X).any()
