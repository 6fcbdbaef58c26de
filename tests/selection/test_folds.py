import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll

ROWS = np.arange(60)


def test_folds_hold_each_row_out_once_and_keep_class_shares():
    labels = np.repeat(["a", "b", "c"], [50, 10, 5])
    folds = ll.make_folds(labels, 5, seed=3)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(65))
    assert all(np.unique(labels[test], return_counts=True)[1].tolist() == [10, 2, 1] for _, test in folds)
    assert folds[0].test.tolist() != ll.make_folds(labels, 5, seed=4)[0].test.tolist()


def test_a_group_is_never_divided():
    data = ll.datasets.concrete()
    groups = np.asarray(data.groups)
    for train, test in ll.make_folds(data.y, 5, groups):
        assert not set(groups[train]) & set(groups[test])
        assert 180 < len(test) < 230


def test_a_split_keeps_class_shares_and_pairs_rows_with_labels():
    table, labels = pd.DataFrame({"x": range(40)}), pd.Series([0] * 32 + [1] * 8)
    X_train, X_test, y_train, y_test = ll.train_test_split(table, labels)
    assert y_test.value_counts().tolist() == [8, 2]
    assert X_test.index.equals(y_test.index)
    assert X_train.index.equals(y_train.index)
    assert sorted([*X_train.x, *X_test.x]) == list(range(40))


@pytest.mark.parametrize(
    "y",
    [ROWS * 1000, ROWS * 1000.0, [*ROWS[:59] % 12, 40], [1, 2, 3, 4]],
    ids=["int", "float", "counts", "few"],
)
def test_a_whole_number_quantity_is_split_at_random(y):
    rows = ROWS[: len(y)]
    assert np.array_equal(ll.train_test_split(rows, y)[1], ll.train_test_split(rows, rows + 0.5)[1])


def test_a_whole_number_quantity_is_dealt_at_random():
    assert all(
        np.array_equal(a.test, b.test) for a, b in zip(ll.make_folds(ROWS * 1000), ll.make_folds(ROWS + 0.5))
    )


def test_a_rare_class_is_refused_however_many_there_are():
    with pytest.raises(ValueError, match=r"Class 2 has too few rows.*stratify=False"):
        ll.train_test_split(ROWS, [*ROWS[:59] % 2, 2])
    with pytest.raises(ValueError, match="Class 11 has too few rows for 5 folds"):
        ll.make_folds([*ROWS[:59] % 11, 11])


def test_stratify_may_be_the_labels_to_spread():
    labels = ROWS % 3
    expected = ll.train_test_split(ROWS, labels)[1]
    assert np.array_equal(ll.train_test_split(ROWS, ROWS + 0.5, stratify=labels)[1], expected)


@given(st.lists(st.integers(2, 30), min_size=2, max_size=5), st.data())
def test_a_number_of_test_rows_is_met_exactly(sizes, data):
    labels = np.repeat(list("abcde")[: len(sizes)], sizes)
    wanted = data.draw(st.integers(len(sizes), len(labels) - len(sizes)))
    _, _, train, test = ll.train_test_split(labels, labels, wanted)
    assert len(test) == wanted
    assert set(train) == set(test) == set(labels)


@pytest.mark.parametrize("test_size", [0, 1.0, True, 25.0, 60, 2, "0.2"])
def test_a_test_size_that_cannot_be_met(test_size):
    with pytest.raises(ValueError, match="test_size"):
        ll.train_test_split(ROWS, ROWS % 3, test_size)


def test_the_last_group_of_a_class_goes_where_that_class_is_missing():
    groups, labels = list("1111122233"), list("abbccaccba")
    _, _, train, test = ll.train_test_split(groups, labels, groups=groups)
    assert set(train) == set(test) == set(labels)


def test_classes_that_no_split_of_the_groups_can_spread():
    with pytest.warns(UserWarning, match="in one part"):
        ll.train_test_split(ROWS[:6], list("abbcca"), groups=[0, 0, 1, 1, 2, 2])
