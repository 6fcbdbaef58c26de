"""What every model promises about tables, settings and scikit-learn's tools."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import lecture_lib as ll

LINEAR = ll.SVC(kernel="linear")
CLASSIFIERS = [
    LINEAR,
    ll.SVC(),
    ll.OneVsOne(LINEAR),
    ll.OneVsRest(LINEAR),
    ll.LogisticRegression(),
    ll.GaussianNB(),
    ll.MultinomialNB(),
    ll.BernoulliNB(threshold=0.5),
    ll.Standardized(LINEAR),
    ll.Encoded(LINEAR),
    ll.PlattScaled(LINEAR, folds=2),
    ll.RFE(LINEAR, keep=1),
    ll.SelectBest(LINEAR, keep=1),
]
each_classifier = pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
TABLE, LABELS = pd.DataFrame({"a": [0, 1, 8, 9], "b": [9, 8, 1, 0]}), [0, 0, 1, 1]


@pytest.mark.parametrize("model", [m for m in CLASSIFIERS if not isinstance(m, ll.Encoded)], ids=repr)
def test_columns_changed_since_fit_are_refused(model):
    fitted = ll.clone(model).fit(TABLE, LABELS)
    with pytest.raises(ValueError, match="column order"):
        fitted.predict(pd.DataFrame({"b": [9], "a": [0]}))
    with pytest.raises(ValueError, match="New: 'B'"):
        fitted.predict(TABLE.rename(columns={"b": "B"}))
    with pytest.raises(ValueError, match="3 features"):
        fitted.predict([[1, 2, 3]])


@each_classifier
def test_indexes_that_differ_are_refused(model):
    with pytest.raises(ValueError, match="different indexes"):
        ll.clone(model).fit(TABLE, pd.Series(LABELS, index=[3, 2, 1, 0]))


@each_classifier
def test_an_unfitted_model_says_so(model):
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(TABLE)


@each_classifier
def test_a_quantity_given_as_the_class_points_to_svr(model):
    with pytest.raises(ValueError, match="SVR"):
        ll.clone(model).fit(TABLE, [0.1, 0.2, 0.3, 0.4])


@each_classifier
@pytest.mark.parametrize(("dtype", "kind"), [("Int64", "i"), ("boolean", "b"), ("category", "i")])
def test_labels_keep_their_type(model, dtype, kind):
    X = TABLE.astype("Int64")
    predicted = ll.clone(model).fit(X, pd.Series(LABELS).astype(dtype)).predict(X)
    assert predicted[[0, 3]].tolist() == [0, 1]
    assert predicted.dtype.kind == kind


@pytest.mark.parametrize("model", [m for m in CLASSIFIERS if not isinstance(m, ll.Encoded)], ids=repr)
def test_a_gap_is_named_by_row_and_column(model):
    new = pd.DataFrame({"a": [0, None, 9], "b": [9, 5, 0]}, dtype="Int64")
    with pytest.raises(ValueError, match=r"missing value.*row 1, column 'a'"):
        ll.clone(model).fit(TABLE, LABELS).predict(new)


def test_labels_coded_otherwise_than_in_fit_are_not_scored_silently():
    model = ll.SVC().fit(TABLE, LABELS)
    with pytest.raises(ValueError, match="different types"):
        model.score(TABLE, ["0", "0", "1", "1"])
    with pytest.raises(ValueError, match="scores or ids"):
        model.score(TABLE, [0.1, 0.2, 0.8, 0.9])
    with pytest.warns(UserWarning, match="y holds -1"):
        assert model.score(TABLE, [-1, -1, 1, 1]) == 0.5


def test_a_constant_truth_has_no_score():
    with pytest.warns(ll.UndefinedWarning, match="constant"):
        assert np.isnan(ll.SVR().fit(TABLE, [1, 2, 3, 4]).score(TABLE[:3], [0.1] * 3))


def test_a_plain_name_reaches_a_wrapped_models_setting():
    model = ll.Standardized(ll.PlattScaled(ll.SVC())).set_params(C=5, seed=1)
    assert repr(model) == "Standardized(model=PlattScaled(model=SVC(C=5), seed=1))"
    with pytest.raises(ValueError, match="ambiguous"):
        ll.Standardized(ll.SelectBest(ll.RFE(LINEAR))).set_params(keep=2)


@each_classifier
def test_pipeline_search_clone_and_pickle(model):
    y = np.arange(40) % 2
    X = np.eye(2)[y] + np.random.default_rng(0).normal(scale=0.2, size=(40, 2))
    pipeline = make_pipeline(MinMaxScaler(clip=True), clone(model))
    search = GridSearchCV(
        pipeline, {"minmaxscaler__feature_range": [(0, 1), (0, 2)]}, cv=2, scoring="roc_auc"
    )
    fitted = search.fit(X, y).best_estimator_
    assert search.best_score_ > 0.8
    assert np.array_equal(
        pickle.loads(pickle.dumps(fitted)).decision_function(X), fitted.decision_function(X)
    )


@pytest.mark.parametrize("model", [m for m in CLASSIFIERS if not isinstance(m, ll.Encoded)], ids=repr)
def test_a_row_in_a_list_keeps_its_column_names(model):
    fitted = ll.clone(model).fit(TABLE, LABELS)
    assert fitted.feature_names_in_.tolist() == ["a", "b"]
    assert fitted.predict([TABLE.iloc[3]]).tolist() == [1]
    with pytest.raises(ValueError, match="column order"):
        fitted.predict([TABLE.iloc[3][::-1]])


def test_a_stray_column_of_text_is_called_a_stray_column():
    with pytest.raises(ValueError, match="New: 'label'"):
        ll.GaussianNB().fit(TABLE, LABELS).predict(TABLE.assign(label="x"))


def test_a_column_may_be_named_nan():
    table = TABLE.set_axis([1.0, np.nan], axis=1)
    assert ll.GaussianNB().fit(table, LABELS).score(table, LABELS) == 1


def test_a_score_heeds_weights_in_a_pipeline_too():
    pipeline = make_pipeline(MinMaxScaler(), ll.SVC()).fit(TABLE, LABELS)
    assert pipeline.score(TABLE, [0, 0, 1, 0], sample_weight=[1, 1, 1, 5]) == 3 / 8
    mean = ll.BaselineRegressor().fit(TABLE, [0, 0, 0, 0])
    assert mean.score(TABLE, [0, 4, 9, 9], sample_weight=[3, 1, 0, 0]) == pytest.approx(1 - 16 / 12)


@pytest.mark.parametrize(
    ("model", "name", "advice"),
    [
        (ll.SVC(), "predict_proba", "PlattScaled"),
        (ll.SVC(), "support_", "not fitted"),
        (ll.Standardized(LINEAR).fit(TABLE, LABELS), "coef_", r"\.model_\.coef_"),
    ],
)
def test_a_missing_attribute_is_explained(model, name, advice):
    with pytest.raises(AttributeError, match=advice):
        getattr(model, name)


def test_scikit_learn_routes_weights_to_a_model_that_requests_them():
    y, weights = np.arange(12) % 2, np.arange(12) % 2 * 2 + 1
    X = np.arange(12.0)[:, None]
    with config_context(enable_metadata_routing=True):
        assert make_pipeline(MinMaxScaler(), ll.SVC()).fit(TABLE, LABELS).score(TABLE, LABELS) == 1
        model = ll.GaussianNB().set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        search = GridSearchCV(make_pipeline(model), {}, cv=2).fit(X, y, sample_weight=weights)
        assert search.best_estimator_[0].prior_.tolist() == [0.25, 0.75]
        with pytest.raises(ValueError, match="set_fit_request"):
            make_pipeline(ll.GaussianNB()).fit(X, y, sample_weight=weights)


def test_a_wrapped_class_without_its_brackets_is_refused_clearly():
    model = ll.Standardized(ll.SVC)
    assert model.get_params() == {"model": ll.SVC}
    with pytest.raises(ValueError, match="brackets"):
        ll.grid_search(model, {"C": [1]}, TABLE, LABELS, folds=2)
