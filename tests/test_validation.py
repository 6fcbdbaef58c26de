"""The checks on matrices, labels, weights and settings."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array

import lecture_lib as ll
from lecture_lib.validation import as_matrix, as_vector, as_weights, check_count, distinct, encode_classes


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([1, 2], "must be 2-D"),
        ([[1, 2], [3]], "differ in length"),
        (np.empty((0, 2)), "is empty"),
        ([[1, "tall"]], "'tall' in row 0, column 1"),
        (np.ma.masked_equal([[1, -99]], -99), "missing.*row 0, column 1"),
        ([[1], [np.inf]], "infinite.*row 1, column 0"),
        (coo_array([[0, 1], [0, np.nan]]), "missing.*row 1, column 1"),
        (np.broadcast_to(0.0, (10**6, 10**4)), "past the limit"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_cause(X, message):
    with pytest.raises(ValueError, match=message):
        as_matrix(X, sparse=True)


@pytest.mark.parametrize(
    ("weights", "message"), [([1], "1 values for 2 rows"), ([1, -1], "negative in row 1"), ([0, 0], "zero")]
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(ValueError, match=message):
        as_weights(weights, 2)


@pytest.mark.parametrize("value", [0, 2.5, True, "3", None])
def test_a_count_must_be_a_whole_number(value):
    with pytest.raises(ValueError, match="keep must be a whole number"):
        check_count("keep", value)


@pytest.mark.parametrize(
    "model", [ll.CategoricalNB(), ll.Encoded(ll.SVC()), ll.SelectBest(ll.SVC())], ids=repr
)
def test_a_table_of_any_cells_has_the_same_limit(model):
    with pytest.raises(ValueError, match="past the limit"):
        model.fit(np.broadcast_to(0, (10**5, 10**4)), np.arange(10**5) % 2)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, "tall"], "'tall' in row 1, where a real number"),
        ([1, np.inf], r"infinite value \(inf\) in row 1\."),
        (np.ma.masked_equal([1, -99], -99), "missing.*row 1"),
        ([[1, 2], [3]], "holds lists"),
        ([1j, 2], "real number"),
        (pd.date_range("2020", periods=2), "real number"),
    ],
)
def test_a_bad_vector_is_refused_with_its_cause(values, message):
    with pytest.raises(ValueError, match=message):
        as_vector(values, "y")


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 1, np.inf],
        np.arange(12),
        [f"patient {k}" for k in range(12)],
        np.tile(np.arange(18, 90), 10),
        np.tile(np.arange(40) * 500.0, 10),
    ],
    ids=["infinite", "row numbers", "names", "ages", "prices"],
)
def test_what_is_no_class_points_to_svr(y):
    with pytest.raises(ValueError, match="SVR"):
        encode_classes(y)


@pytest.mark.parametrize("classes", [np.arange(100), np.arange(1, 101), np.arange(18, 90).astype(str)])
def test_many_classes_may_be_codes_or_text(classes):
    assert len(encode_classes(np.tile(classes, 3))[0]) == len(classes)


@pytest.mark.parametrize(("codes", "rows"), [(np.arange(101, 141), 20), (np.r_[48:58, 65:91, 97:123], 5)])
def test_many_numbers_with_many_rows_each_are_classes(codes, rows):
    assert encode_classes(codes.repeat(rows))[0].tolist() == codes.tolist()
    with pytest.raises(ValueError, match=r"SVR.*astype\(str\)"):
        encode_classes(codes.repeat(rows)[1:])


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (["free cash", "lunch"], "BagOfWords"),
        ([{"a": 1}, {"a": 2}], "DataFrame"),
        ({"a": [1, 2]}, "DataFrame"),
        ([[10**400], [1]], "row 0, column 0"),
        (coo_array([[1j], [2]]), "Complex"),
        (coo_array((2, 10**12)), "past the limit"),
        (coo_array((10**12, 2)), "past the limit"),
    ],
)
def test_what_is_no_table_of_numbers(X, message):
    with pytest.raises(ValueError, match=message):
        ll.MultinomialNB().fit(X, [0, 1])


def test_counts_for_every_class_and_column_must_fit():
    with pytest.raises(ValueError, match="classes by columns"):
        ll.MultinomialNB().fit(coo_array((300, 10**8)), np.arange(300) % 100)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (np.eye(2), "argmax"),
        ("label", "but is 'label'"),
        ([object(), object()], "no order"),
        (np.array(["a", np.nan], np.dtypes.StringDType(na_object=np.nan)), "missing value.*row 1"),
    ],
)
def test_what_is_no_list_of_labels(y, message):
    with pytest.raises(ValueError, match=message):
        encode_classes(y)


def test_a_masked_cell_stays_a_gap_in_a_fold():
    X = np.ma.masked_equal(np.arange(20)[:, None], 13)
    with pytest.raises(ValueError, match=r"missing value.*row 13"):
        ll.cross_validate(ll.GaussianNB(), X, np.arange(20) % 2)


@pytest.mark.parametrize("classes", [np.arange(40), np.array([f"author {k}" for k in range(40)])])
def test_two_rows_for_each_of_many_classes_are_enough(classes):
    rows = np.eye(40).repeat(2, axis=0)
    assert ll.MultinomialNB().fit(rows, classes.repeat(2)).score(rows, classes.repeat(2)) == 1


def test_too_many_classes_are_called_that():
    with pytest.raises(ValueError, match="limit of 1,000 classes"):
        encode_classes(np.arange(1200).astype(str).repeat(20))


@pytest.mark.parametrize("dtype", [int, np.uint8, float, str, bytes, object, np.dtypes.StringDType()])
@pytest.mark.parametrize("values", [[4], [0, 1], [1, 0], [9, 2], [0, 1, 2], [2, 0, 7], [1, 1, 1, 0]])
@pytest.mark.parametrize("last", [0, 1, 3])
def test_distinct_is_unique_even_if_a_value_first_occurs_in_the_last_row(dtype, values, last):
    labels = np.append(np.repeat(values, 1100), last).astype(dtype)
    (found, codes), (expected, inverse) = distinct(labels), np.unique(labels, return_inverse=True)
    assert found.dtype == expected.dtype and found.tolist() == expected.tolist()
    assert np.array_equal(codes, inverse) and labels.flags.writeable
    assert not (codes.flags.writeable and np.shares_memory(codes, labels))


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
@pytest.mark.parametrize("label", ["a", 1.0])
def test_a_missing_label_among_objects_is_named_by_its_row(label, gap):
    with pytest.raises(ValueError, match=r"missing value.*row 2"):
        distinct(np.array([label, label, gap], dtype=object))


def test_booleans_and_nullable_numbers_are_numbers():
    table = pd.DataFrame({"a": [True, False], "b": [0.5, 2], "c": pd.array([3, 4], "Int64")})
    assert as_matrix(table).tolist() == [[1, 0.5, 3], [0, 2, 4]]
    with pytest.raises(ValueError, match=r"missing value.*row 1, column 'd'"):
        as_matrix(table.assign(d=pd.array([True, None], "boolean")))
