"""Models that are fitted on some of the rows or columns must speak of, and behave as on, the whole."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import model_selection, svm

import lecture_lib as ll

y = np.arange(30) % 3
X = np.random.default_rng(0).normal(size=(30, 4)) + np.outer(y, [0, 0, 0, 5])


def test_a_kept_column_keeps_its_number():
    model = ll.SelectBest(ll.SelectBest(ll.GaussianNB(), keep=1), keep=3).fit(X, y)
    assert model.model_.selected_ == model.explain(X[0]).features == [3]
    assert "feature 3 =" in repr(model.explain(X[0]))
    with pytest.raises(ValueError, match=r"Negative.*row 0, column 3"):
        ll.SelectBest(ll.MultinomialNB(), keep=1).fit(abs(X), y).predict([[0, 0, 0, -1]])


def test_a_wrapped_model_names_columns_while_it_fits():
    with pytest.warns(UserWarning, match="constant in column 'site'"):
        ll.Standardized(ll.GaussianNB()).fit(pd.DataFrame({"x": X[:, 0], "site": 1}), y)
    with pytest.raises(ValueError, match="column 'cash'"):
        ll.BagOfWords(ll.BernoulliNB()).fit(["a cash cash", "b"], [0, 1])


@pytest.mark.parametrize("wrap", [ll.OneVsOne, ll.PlattScaled])
def test_only_a_category_that_no_row_had_is_unknown(wrap):
    rows = [["rare"], *(["abc"[k]] for k in y[1:])]
    model = wrap(ll.CategoricalNB()).fit(rows, y)
    assert model.predict(rows).tolist() == y.tolist()
    with pytest.raises(ValueError, match=r"'z'.*'a', 'b', 'c', 'rare'"):
        model.predict([["z"]])


def test_a_pair_names_a_gap_by_its_row_in_all_of_x():
    with pytest.raises(ValueError, match="row 29, column 0"):
        ll.OneVsOne(ll.GaussianNB()).fit(np.vstack([X[:29], [np.nan] * 4]), y)


@pytest.mark.parametrize("wrap", [ll.OneVsOne, ll.OneVsRest])
def test_what_pairs_and_rests_refuse(wrap):
    with pytest.raises(ValueError, match="class 1 has weight 0"):
        wrap(ll.GaussianNB()).fit(X, y, y != 1)
    with pytest.raises(ValueError, match=r"class_weight\[0\]"):
        wrap(ll.SVC(class_weight={0: -1})).fit(X, y)
    with pytest.raises(ValueError, match="square"):
        wrap(ll.SVC(kernel="precomputed")).fit(X, y)
    with pytest.raises(ValueError, match="sparse counts"):
        ll.BagOfWords(wrap(ll.GaussianNB())).fit(["a", "b"], [0, 1])


def test_a_thin_training_part_is_not_taken_for_ids():
    labels = np.arange(66) % 22
    rows, model = np.eye(22)[labels], ll.MultinomialNB()
    assert ll.cross_validate(model, rows, labels, folds=3).mean == 1
    assert ll.grid_search(model, {"alpha": [1]}, rows, labels, folds=3).best_score == 1
    assert ll.PlattScaled(model, folds=3).fit(rows, labels).score(rows, labels) == 1


def test_folds_that_never_train_on_a_class():
    order, unshuffled = np.argsort(y), model_selection.KFold(3)
    with pytest.warns(UserWarning, match="trains on none of it"):
        assert ll.cross_validate(ll.GaussianNB(), X[order], y[order], unshuffled).mean == 0
    with pytest.raises(ValueError, match="absent from a training part"):
        ll.PlattScaled(ll.GaussianNB(), unshuffled).fit(X[order], y[order])


def test_scores_by_pair_are_not_calibrated_as_scores_by_class():
    by_pair, by_class = (ll.PlattScaled(svm.SVC(decision_function_shape=s)).fit(X, y) for s in ("ovo", "ovr"))
    assert_allclose(by_pair.predict_proba(X), by_class.predict_proba(X))
