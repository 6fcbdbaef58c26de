import nbformat
import numpy as np
import pandas as pd
import pytest

import lecture_lib as ll
from lecture_lib import exercises, gallery
from lecture_lib.publish.lessons import find_lesson

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def run_lesson(path, target):
    """The lesson's variables after Run All, with only its path and its target changed."""

    def show(name, **settings):
        entry = gallery.find(name)
        if isinstance(entry, gallery.WorkedTable):
            entry.build(**settings)._repr_html_()
        else:
            gallery.draw(name, **settings)

    names = {}
    for cell in nbformat.read(find_lesson("15").path, as_version=4).cells:
        if cell.cell_type == "code" and not cell.source.startswith(("%%exercise", "tally")):
            exec(cell.source, names)
            names.update(PATH=path, TARGET=target, show=show)
    return names


@pytest.mark.parametrize(
    ("name", "target", "least_accuracy"),
    [
        ("penguins", "species", 0.95),
        ("wdbc", "diagnosis", 0.95),
        ("ionosphere", "class", 0.9),
        ("house_votes", "party", 0.9),
        ("golub", "diagnosis", 0.9),
    ],
)
def test_bundled_tables(name, target, least_accuracy):
    lesson = run_lesson(getattr(ll.datasets, name)().path, target)
    assert np.mean(lesson["predicted"] == lesson["y_test"]) >= least_accuracy


@pytest.mark.parametrize(
    ("name", "target", "counter"), [("play_tennis", "play", "day"), ("ten_points", "y", "n")]
)
def test_tiny_tables_get_fewer_folds(name, target, counter):
    lesson = run_lesson(getattr(ll.datasets, name)().path, target)
    assert lesson["folds"] < 5 and counter not in lesson["X"]


def test_free_text(tmp_path):
    table = ll.read_table(ll.datasets.spam_subjects().path)[::6]
    table.assign(label=table.label == "spam").to_csv(tmp_path / "mail.csv", index=False)
    lesson = run_lesson(tmp_path / "mail.csv", "label")
    assert ll.roc_auc(lesson["y_test"], lesson["class_scores"][True]) > 0.75


def test_a_messy_file(tmp_path):
    rng = np.random.default_rng(0)
    size = rng.normal(size=150)
    table = pd.DataFrame(
        {
            "Kunden-ID": rng.permutation(150) * 3,
            "Größe": np.where(rng.random(150) < 0.05, np.nan, size.round(3)),
            "Stadt": rng.choice(["Köln", "None", ""], 150),
            "Datum": [f"{day}.3.2024" for day in rng.integers(1, 28, 150)],
            "Status": np.select([size > 0.6, size > -0.6], ["$high$", "<mid>"], "low"),
        }
    )
    table.loc[:2, "Status"] = ["LOW", "", "odd"]
    text = "Export\n\n" + table.to_csv(sep=";", decimal=",", index=False)
    (tmp_path / "export.csv").write_bytes(text.encode("cp1252"))
    lesson = run_lesson(tmp_path / "export.csv", "status")
    assert list(lesson["X"]) == ["Größe", "Stadt"]
    assert list(lesson["class_scores"]) == ["$high$", "<mid>", "low"]
    assert np.mean(lesson["predicted"] == lesson["y_test"]) > 0.75


def test_a_large_table_is_sampled_without_losing_a_small_class(tmp_path):
    y = np.repeat(["a", "b", "rare"], [3500, 3500, 7])
    x = np.unique(y, return_inverse=True)[1] + np.random.default_rng(0).normal(0, 0.05, len(y))
    pd.DataFrame({"x": x, "y": y}).to_csv(tmp_path / "large.csv", index=False)
    lesson = run_lesson(tmp_path / "large.csv", "y")
    assert len(lesson["rows"]) < 4100 < len(lesson["y_train"])
    assert lesson["y"][lesson["rows"]].value_counts()["rare"] == lesson["folds"] == 5


def test_a_quantity_is_refused():
    with pytest.raises(ValueError, match="SVR"):
        run_lesson(ll.datasets.concrete().path, "compressive_strength")


def test_answers_worked_by_hand():
    model = ll.Encoded(ll.Baseline()).fit([[2], [30], [None], [3], [5]], list("ababa"))
    assert model.transform([[8], [9], [None]])[2, 0] == exercises.find("fill_the_gap").expected
    counts = ll.confusion_table(list("A" * 85 + "B" * 5 + "C" * 10), list("A" * 87 + "BBB" + "A" * 8 + "CC"))
    expected = exercises.find("two_accuracies").expected
    assert counts.accuracy == pytest.approx(float(expected["accuracy"]))
    assert counts.macro("recall") == pytest.approx(float(expected["balanced"]))


def test_what_the_figures_draw():
    ax = gallery.draw("class_sizes", y=list("abbbcc")).axes[0]
    assert [bar.get_width() for bar in ax.patches] == [3, 2, 1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "c", "a"]

    ax = gallery.draw("candidate_scores", scores={"one": [0.5, 0.7]}).axes[0]
    assert ax.collections[0].get_offsets()[:, 0].tolist() == [0.5, 0.7]
    assert ax.lines[0].get_xdata()[0] == pytest.approx(0.6)

    ax = gallery.draw("held_out_confusion", y=list("aab"), predicted=list("abb")).axes[0]
    assert [text.get_text() for text in ax.texts] == ["1", "1", "0", "1"]

    ax = gallery.draw("held_out_roc", y=list("abab"), scores={"a": [4, 3, 2, 1]}).axes[0]
    assert ax.lines[-1].get_label() == "a: AUC 0.750"
