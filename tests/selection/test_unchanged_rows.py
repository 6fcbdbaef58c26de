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
    assert unchanged_rows(ll.Standardized(ll.SVC()).fit(X, y), X, y).mean() > 0.6


@pytest.mark.parametrize(
    "svm", [ll.SVC(kernel="linear"), ll.SVC(class_weight="balanced"), ll.SVC(C=np.inf), ll.SVR()], ids=repr
)
def test_no_row_is_skipped_under_learned_scaling_where_there_is_no_bound(svm):
    X, y = ll.datasets.rings(30)
    assert not unchanged_rows(ll.Standardized(svm).fit(X, y), X, y).any()


def plain_refits(model, X, y):
    fits = (ll.clone(model).fit(np.delete(X, k, 0), np.delete(y, k)) for k in range(len(y)))
    return [fitted.predict(X[[k]])[0] for k, fitted in enumerate(fits)]


@pytest.mark.parametrize("seed", [3, 4, 8, 9])
def test_a_far_outlier_whose_alpha_rounds_to_0_is_refitted(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(10, 2))
    X[0] *= 1e9
    y = X[:, 0] + rng.normal(size=10)
    model = ll.SVR(kernel="poly", degree=2, gamma=0.3)
    assert ll.leave_one_out(model, X, y).predictions[0] == pytest.approx(
        plain_refits(model, X, y)[0], rel=1e-4
    )


def test_a_subclass_is_refitted_for_every_row():
    sizes = []

    class Own(ll.SVC):
        def fit(self, X, y):
            sizes.append(len(y))
            return super().fit(X, y)

    ll.leave_one_out(Own(kernel="linear"), *ll.datasets.ten_points(), n_jobs=1)
    assert sizes == [9] * 10
