"""Every figure with an X or a y draws its user's data, or says why not."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import lecture_lib as ll
from lecture_lib import gallery

rng = np.random.default_rng(0)
CODES = np.arange(48) % 2
NAMES = np.array(["_no", "<b>$yes$"])
LABELS = NAMES[CODES]
POINTS = pd.DataFrame(rng.normal(scale=0.4, size=(48, 2)) + 3 * CODES[:, None], columns=["my_x", "my_y"])
IMAGES = rng.random((48, 16)) < 0.3 + 0.4 * CODES[:, None]
TEXTS = [f"{'cheap pills' if code else 'the meeting'} word{row % 5}" for row, code in enumerate(CODES)]
SCORES = CODES + rng.integers(0, 3, 48)

SPECS = {
    spec.name: spec
    for spec in gallery.everything()
    if isinstance(spec, gallery.FigureSpec) and {"X", "y"} & spec.defaults.keys()
}


def own_data(name):
    spec = SPECS[name]
    data = {"X": POINTS, "y": LABELS, "score": SCORES, "scores": {NAMES[1]: SCORES}, "positive": NAMES[1]}
    data["predicted"] = np.roll(LABELS, 1)
    if name.startswith(("digit_", "fives_", "average_", "pixel_")):
        data["X"] = IMAGES
    elif spec.topic == "text_classification":
        data["X"] = TEXTS[:10] if name == "bag_of_words_grid" else TEXTS
    elif spec.topic == "regression":
        data = {"X": POINTS[["my_x"]], "y": POINTS["my_y"], "predicted": POINTS["my_x"]}
    data["keep"] = 1
    return {setting: value for setting, value in data.items() if setting in spec.defaults}


def words(fig):
    return {text.get_text().strip() for text in fig.findobj(Text)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SPECS)
def test_the_picture_follows_the_data(name):
    data = own_data(name)
    fewer = {key: value[:-7] if np.ndim(value) else value for key, value in data.items()}
    fewer |= {"scores": {NAMES[1]: SCORES[:-7]}} if "scores" in data else {}
    if name in ("digit_examples", "fives_and_sixes"):  # these show only the first rows
        fewer["X"] = ~fewer["X"]
    assert gallery.render(name, dpi=30, **data) != gallery.render(name, dpi=30, **fewer)


@pytest.mark.parametrize("name", [name for name in SPECS if len(own_data(name)) > 1])
def test_half_of_the_data_is_refused(name):
    data = own_data(name)
    for absent in {"X", "y", "score", "scores", "predicted"} & data.keys():
        with pytest.raises(ValueError, match=f"no {absent}"):
            gallery.draw(name, **(data | {absent: None}))


@pytest.mark.parametrize("name", [name for name in SPECS if own_data(name).get("X") is POINTS])
def test_three_classes_are_drawn_or_refused_for_that_reason(name):
    X = POINTS.assign(my_y=POINTS["my_y"] - 9 * (np.arange(48) >= 32))
    try:
        assert gallery.draw(name, **(own_data(name) | {"X": X, "y": [*LABELS[:32], *["third"] * 16]})).axes
    except ValueError as error:
        assert "two classes" in str(error)


def test_the_users_names_stay_as_they_are():
    assert {"my_x", "my_y", *NAMES} <= words(gallery.draw("widest_band", X=POINTS, y=LABELS))
    assert {"my_x", "my_y"} <= words(gallery.draw("tube_on_a_wave", **own_data("tube_on_a_wave")))


def test_the_courses_own_columns_are_spelt_out():
    birds, species = ll.datasets.penguins()
    X = birds[["bill_length_mm", "bill_depth_mm"]].dropna()
    assert "bill depth (mm)" in words(gallery.draw("labelled_examples", X=X, y=species[X.index]))


def test_the_users_predictions_get_no_unit_of_the_courses():
    ax = gallery.draw("predicted_against_measured", y=[1, 2], predicted=[2, 2]).axes[0]
    assert ax.get_xlabel() == "measured"


def test_a_class_named_1_is_plus_one_only_beside_minus_one():
    assert "class +1" not in words(gallery.draw("gram_matrices", X=POINTS, y=CODES))


def test_tied_pairs_count_half():
    ax = gallery.draw("auc_counts_pairs", y=[1, 1, 0, 0, 0], score=[3, 2, 2, 1, 4]).axes[0]
    assert ax.get_title() == "3.5 of 6 pairs: AUC = 0.583"


def test_the_hull_of_points_in_a_row_is_drawn():
    X, y = [[0, 0], [0, 1], [0, 2], [0, 3], [4, 1]], [0, 0, 0, 0, 1]
    link = gallery.draw("closest_hull_points", X=X, y=y).axes[0].lines[-1]
    np.testing.assert_allclose(link.get_xydata(), [[0, 1], [4, 1]], atol=1e-5)
