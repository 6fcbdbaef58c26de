import numpy as np
import pandas as pd
import pytest

import lecture_lib as ll


def table(rows=60, **columns):
    size = np.random.default_rng(0).normal(size=rows)
    return pd.DataFrame({"size": size, "Final Label": np.resize(["yes", "no"], rows).tolist()} | columns)


def test_a_messy_table():
    messy = table(n=np.arange(60), customer_id=np.arange(60) * 7, copy=[1, 0] * 30, when="2024-01-01")
    messy = messy[["n", *messy.columns.drop("n")]]
    messy.loc[[0, 1, 2, 3], "Final Label"] = ["YES", None, "maybe", "?"]
    messy = pd.concat([messy, messy.tail(2)], ignore_index=True)
    before = messy.copy()
    data = ll.prepare(messy, "final_label")
    assert list(data.X) == ["size"] and list(data.y.index) == [0, *range(4, 60)]
    assert data.y.value_counts().to_dict() == {"yes": 29, "no": 28}
    for said in (
        "'yes', 'YES'",
        "2 rows equal",
        "2 rows with no label",
        "'maybe'",
        "'n', 'customer_id'",
        "'copy'",
    ):
        assert said in repr(data)
    assert messy.equals(before)


def test_a_clean_table_is_left_alone():
    data = ll.prepare(table(), "Final Label")
    assert data.notes == [] and data.X.equals(table()[["size"]])


def test_rows_that_coincide_by_chance_are_kept():
    data = ll.prepare(pd.read_csv(ll.datasets.house_votes().path), "party")
    assert len(data.y) == 435 and "kept" in repr(data)


def test_case_that_is_meant_is_kept():
    assert ll.prepare(table(y=["AA", "Aa", "aa"] * 20), "y").y.nunique() == 3
    assert ll.prepare(table(y=["A", "a", "b"] * 20), "y", merge_case=False).y.nunique() == 3


def test_numbered_classes_with_a_gap_stay_whole():
    assert ll.prepare(table(y=[np.nan, 1, 2] * 20), "y").y.dtype.kind == "i"


@pytest.mark.parametrize(
    ("data", "target", "message"),
    [
        (table(), "final lable", "Did you mean 'Final Label'"),
        (table(), "size", "'size' cannot be the class.*SVR"),
        (table(400, age=np.arange(400) % 50), "age", "quantity.*SVR"),
        (table(y=["a"] * 58 + ["b"] * 2), "y", "no two classes"),
        (table(ratio=[0.5] * 59 + [np.inf]), "Final Label", "'ratio' is infinite in row 59"),
        (table(y=None), "y", "is empty"),
        (table(size=1), "Final Label", "No column is left"),
    ],
)
def test_refusals(data, target, message):
    with pytest.raises(ValueError, match=message):
        ll.prepare(data, target)


def test_the_saved_index_of_a_shuffled_subset_is_an_id(tmp_path):
    table(200).sample(60, random_state=0).to_csv(tmp_path / "saved.csv")
    assert list(ll.prepare(ll.read_table(tmp_path / "saved.csv"), "Final Label").X) == ["size"]


def test_a_label_that_may_mean_missing_is_pointed_out():
    data = ll.prepare(table(y=["EU", "AS", "NA"] * 20), "y")
    assert data.y.nunique() == 3 and "the label 'NA'" in repr(data)


def test_rows_that_coincide_by_chance_are_kept_and_a_pasted_copy_is_not():
    heights = np.random.default_rng(0).normal(170, 10, 150)
    assert len(ll.prepare(table(150, size=heights.round()), "Final Label").y) == 150
    assert len(ll.prepare(pd.concat([table(150, size=heights)] * 2), "Final Label").y) == 150


def test_a_tick_or_a_gap_is_a_feature():
    X, y = ll.prepare(table(40, size=[1, None] * 20), "Final Label")
    assert ll.Encoded(ll.SVC()).fit(X, y).score(X, y) == 1
