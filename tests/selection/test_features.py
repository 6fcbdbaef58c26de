import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn import feature_selection, metrics, svm
from sklearn.preprocessing import scale

import lecture_lib as ll
from lecture_lib.selection import filters

X, y = (part.to_numpy() for part in ll.datasets.wdbc())
LINEAR = ll.SVC(kernel="linear")


def test_selecting_inside_the_folds_finds_nothing_in_noise():
    noise, labels = np.random.default_rng(7).standard_normal((40, 500)), np.arange(40) % 2
    model = ll.RFE(LINEAR, keep=10, step=10)
    assert 0.25 <= ll.cross_validate(model, noise, labels).mean <= 0.7
    peeked = noise[:, model.fit(noise, labels).support_]
    assert ll.cross_validate(LINEAR, peeked, labels).mean > 0.85


@pytest.mark.parametrize("step", [1, 4])
def test_elimination_agrees_with_scikit_learn(step):
    peer = feature_selection.RFE(svm.SVC(kernel="linear", tol=1e-8), n_features_to_select=5, step=step)
    assert ll.RFE(LINEAR, 5, step).fit(X, y).ranking_.tolist() == peer.fit(scale(X), y).ranking_.tolist()


def test_elimination_among_thousands_of_genes_agrees_with_scikit_learn_at_a_tight_tolerance():
    genes, labels = ll.datasets.golub()
    peer = feature_selection.RFE(svm.SVC(kernel="linear", tol=1e-10), n_features_to_select=10, step=50)
    ours = ll.RFE(LINEAR, keep=10, step=50).fit(genes, labels)
    assert ours.ranking_.tolist() == peer.fit(scale(genes), labels).ranking_.tolist()


def test_units_change_nothing_in_elimination():
    other_units = X * 10.0 ** np.random.default_rng(0).integers(-4, 5, 30) + 7
    one, other = (ll.RFE(LINEAR, keep=4, step=0.3).fit(table, y) for table in (X, other_units))
    assert one.ranking_.tolist() == other.ranking_.tolist()
    assert_allclose(one.decision_function(X), other.decision_function(other_units), atol=1e-5)


def test_elimination_takes_sparse_rows_and_keeps_column_names():
    table, labels = ll.datasets.wdbc()
    dense = ll.RFE(LINEAR, keep=3, step=5).fit(table, labels)
    sparse = ll.RFE(LINEAR, keep=3, step=5).fit(csr_array(X), y)
    assert dense.selected_ == list(table.columns[sparse.support_])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ll.RFE(ll.SVC()), "has none"),
        (ll.RFE(LINEAR, keep=31), "only 30"),
        (ll.RFE(LINEAR, keep=30, step=0), "step"),
        (ll.SelectBest(LINEAR, by=lambda X, y: X[0] * np.nan), "NaN"),
    ],
)
def test_refusals(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize("layout", [np.asarray, csr_array])
def test_filters_agree_with_independent_formulas(layout):
    ill, well = X[y == "malignant"], X[y == "benign"]
    assert_allclose(filters.f_score(layout(X), y), feature_selection.f_classif(X, y)[0])
    assert_allclose(filters.correlation(layout(X), X[:, 0]), np.abs(np.corrcoef(X.T)[0]))
    ratio = np.abs(ill.mean(0) - well.mean(0)) / (ill.std(0) + well.std(0))
    assert_allclose(filters.signal_to_noise(layout(X), y), ratio, rtol=5e-3)
    present = np.median(X, axis=0) < X
    bits = [metrics.mutual_info_score(column, y) / np.log(2) for column in present.T]
    assert_allclose(filters.mutual_information(layout(present.astype(float)), y), bits, atol=1e-12)


def test_select_best_keeps_the_highest_scores():
    peer = feature_selection.SelectKBest(k=6).fit(X, y)
    assert ll.SelectBest(LINEAR, keep=6).fit(X, y).support_.tolist() == peer.get_support().tolist()


@pytest.mark.parametrize(
    "inner",
    [ll.OneVsOne(LINEAR), ll.OneVsRest(LINEAR), ll.PlattScaled(LINEAR), ll.RFE(LINEAR, keep=1)],
    ids=repr,
)
def test_elimination_finds_the_weights_inside_wrappers(inner):
    labels = np.arange(45) % 3
    table = np.random.default_rng(0).normal(size=(45, 4)) + np.outer(labels, [0, 0, 0, 9])
    assert ll.RFE(inner, keep=1).fit(table, labels).selected_ == [3]


def test_a_gap_is_named_by_its_column_before_selection():
    model = ll.SelectBest(LINEAR, keep=1).fit(X, y)
    row = np.where(model.support_, np.nan, X[0])
    with pytest.raises(ValueError, match=f"column {model.selected_[0]}"):
        model.predict([row])


def test_scikit_learns_filter_serves_but_cannot_heed_weights():
    model = ll.SelectBest(LINEAR, by=feature_selection.f_classif)
    assert model.fit(X, y).selected_ == ll.SelectBest(LINEAR).fit(X, y).selected_
    with pytest.raises(ValueError, match="sample_weight"):
        model.fit(X, y, np.arange(len(y)))
