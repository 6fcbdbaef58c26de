import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
from lecture_lib.preprocessing.leaks import first_equal_row, single_column_scores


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
    assert list(data.X) == ["size"] and list(data.y.index) == [0, *range(4, 62)]
    assert data.y.value_counts().to_dict() == {"yes": 30, "no": 29}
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


def test_a_label_that_may_mean_missing_is_pointed_out():
    data = ll.prepare(table(y=["EU", "AS", "NA"] * 20), "y")
    assert data.y.nunique() == 3 and "the label 'NA'" in repr(data)


def test_a_tick_or_a_gap_is_a_feature():
    X, y = ll.prepare(table(40, size=[1, None] * 20), "Final Label")
    assert ll.Encoded(ll.SVC()).fit(X, y).score(X, y) == 1


def noise(rows=300, **columns):
    """Random features, sorted by class."""
    X = pd.DataFrame(np.random.default_rng(1).normal(size=(rows, 2)), columns=["a", "b"])
    return X.assign(**columns, y=np.repeat(["ill", "well"], rows // 2))


@pytest.mark.parametrize(
    "values",
    [
        np.delete(np.arange(1, 302), 77),
        np.arange(300)[::-1] ** 2,
        np.r_[np.nan, 1.6e9 + np.arange(299) ** 2],
        pd.array([None, *range(299)], dtype="Int64"),
        pd.date_range("2023-01-05", periods=300).strftime("%Y%m%d").astype(int),
        pd.date_range("2023-01-05", periods=300),
        np.random.default_rng(0).permutation(300) * 3,
        [f"INV-{n}" for n in range(300)],
    ],
)
def test_a_counter_is_left_out_whatever_its_name_unless_it_is_kept(values):
    assert list(ll.prepare(noise(weight=values), "y").X) == ["a", "b"]
    X, y = ll.prepare(noise(weight=values), "y", keep=["Weight"])
    assert any(
        str(name).startswith("weight") for name in ll.Encoded(ll.Baseline()).fit(X[::2], y[::2]).names_
    )


@pytest.mark.parametrize("name", ["index", "uv_idx", "id"])
def test_a_measurement_is_kept_whatever_its_name(name):
    X, y = ll.prepare(noise(**{name: np.random.default_rng(0).integers(0, 90, 300)}), "y")
    assert name in ll.Encoded(ll.Baseline()).fit(X, y).names_


def test_records_entered_twice_under_new_ids_are_kept_and_reported():
    data = ll.prepare(pd.concat([noise(100)] * 2).assign(record=range(200)), "y")
    assert len(data.y) == 200 and data.groups.tolist() == [*range(100)] * 2
    assert "100 rows equal to an earlier one in every feature (100 in the label too)" in repr(data)


def test_a_table_that_was_pasted_twice_still_loses_its_id():
    assert list(ll.prepare(pd.concat([noise(n=np.arange(300) ** 2)] * 2), "y").X) == ["a", "b"]


@given(
    st.lists(
        st.tuples(*[st.sampled_from([0.5, 1, np.nan]), st.sampled_from(["a", "b", None])] * 2), min_size=1
    )
)
def test_equal_rows_are_those_of_pandas(rows):
    frame = pd.DataFrame(rows)
    groups = frame.groupby(list(frame), dropna=False, sort=False).ngroup()
    assert pd.factorize(first_equal_row(frame))[0].tolist() == groups.tolist()


@pytest.mark.parametrize(
    "leak",
    [
        np.linspace(0, 1, 300),
        np.arange(300) // 4,
        np.repeat(["flu", "cold", "none", "fine"], 75),
        np.r_[np.random.default_rng(0).normal(size=150), [np.nan] * 150],
        np.repeat([1, 0, 1], [148, 149, 3]),
    ],
)
def test_a_column_that_predicts_too_well_is_kept_and_pointed_out(leak):
    data = ll.prepare(noise(leak=leak), "y")
    assert "leak" in data.X and [found for found, _ in data.notes if "alone" in found] == [data.notes[0][0]]
    assert data.notes[0][0].startswith("'leak' alone")


def test_a_copy_of_the_label_is_found_in_codes_too_long_for_a_float():
    y = np.arange(60) % 2
    table = pd.DataFrame({"code": 2**60 + y, "x": np.random.default_rng(0).normal(size=60), "y": y})
    assert ll.prepare(table, "y").roles == {"code": "label copy", "x": "numbers"}


def test_a_column_of_many_categories_earns_no_score_by_memorising():
    X = pd.DataFrame({"town": np.random.default_rng(0).integers(0, 200, 300).astype(str)})
    assert single_column_scores(X, noise().y)["town"] < 0.55


def test_every_role_is_shown_and_can_be_overruled():
    names = [f"Smith, Mr. John {n}" for n in range(300)]
    frame = noise(
        name=names, postcode=[2134, 90210, 501] * 100, size=["1", "2.5"] * 150, copy=np.arange(300) < 150
    )
    data = ll.prepare(frame, "y")
    assert all(repr(name) in repr(data) for name in frame) and "'name' is free text" in repr(data)
    assert data.roles["copy"] == "label copy"
    roles = {"name": "categories", "postcode": "categories", "size": "numbers"}
    X, y = ll.prepare(frame, "y", drop="a", keep="copy", roles=roles)
    assert ll.Encoded(ll.Baseline()).fit(X, y).roles_ == roles | {"b": "numbers", "copy": "categories"}


def test_keep_leaves_spellings_and_odd_values_as_written():
    frame = noise(gene=["AA", "Aa", "aa", "--"] * 75, lab=["<5", *(f"{n}.5" for n in range(299))])
    assert "'lab' looks like numbers" in repr(ll.prepare(frame, "y"))
    X, y = ll.prepare(frame, "y", keep=["gene", "lab"])
    assert X.equals(frame.drop(columns="y"))
    assert {"gene = Aa", "gene = aa"} < set(ll.Encoded(ll.Baseline()).fit(X, y).names_)
    with pytest.raises(ValueError, match="'lab' holds '<5' in row 0"):
        ll.prepare(frame, "y", roles={"lab": "numbers"})


@pytest.mark.parametrize("options", [{"drop": "a", "keep": "a"}, {"drop": "y"}, {"roles": {"a": "number"}}])
def test_choices_that_cannot_be_met(options):
    with pytest.raises(ValueError, match=r"cannot be in drop|roles must"):
        ll.prepare(noise(), "y", **options)
