import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib.publish import lessons
from lecture_lib.publish.workbook import copy_lessons


def publish(path, words):
    outputs = [new_output("display_data", {"text/html": "<b style='color:red'>α</b>\n<i>2</i>"})]
    cells = [
        new_markdown_cell(f"# ‖w‖\n{words}"),
        new_code_cell("shown", outputs=outputs, execution_count=1),
        new_code_cell("hidden", outputs=outputs, execution_count=2, metadata={"tags": ["reveal"]}),
    ]
    nbformat.write(new_notebook(cells=cells), path)


def change(path, edit):
    notebook = nbformat.read(path, 4)
    edit(notebook)
    nbformat.write(notebook, path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A package as a wheel installs it, with two lessons."""
    monkeypatch.setattr(lessons, "PACKAGE", tmp_path / "package")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (folder := tmp_path / "package" / "lessons").mkdir(parents=True)
    for name in ("00_start", "01_margin"):
        publish(folder / f"{name}.ipynb", "first edition")
    return folder


@pytest.fixture
def mine(tmp_path, course):
    folder = tmp_path / "my cöurse [1]"
    assert copy_lessons(folder) == [f"Added 2 lessons to {folder}."]
    return folder


def test_copies_hide_what_is_to_be_predicted_and_are_trusted(mine, tmp_path):
    notebook = nbformat.read(mine / "01_margin.ipynb", 4)
    nbformat.validate(notebook)
    assert [(len(cell.outputs), cell.execution_count) for cell in notebook.cells[1:]] == [(1, 1), (0, None)]
    notary = NotebookNotary(data_dir=str(tmp_path / "jupyter"))
    assert notary.check_signature(notebook)
    notary.store.close()


def test_a_second_run_adds_only_what_is_missing(mine):
    (mine / "00_start.ipynb").unlink()
    (mine / "01_margin.ipynb").write_bytes(b"not even JSON")
    assert copy_lessons(mine) == [f"Added 1 lesson to {mine}."]
    assert (mine / "01_margin.ipynb").read_bytes() == b"not even JSON"


def test_a_copy_that_was_only_run_is_not_called_edited(mine, course):
    def run(notebook):
        notebook.cells[2].update(execution_count=7, outputs=[new_output("stream", text="hello")])
        notebook.cells.append(new_code_cell(""))
        notebook.metadata["language_info"] = {"name": "python"}

    change(mine / "01_margin.ipynb", run)
    publish(course / "01_margin.ipynb", "second edition")
    assert "newer edition. Yours is unchanged" in copy_lessons(mine)[1]


def test_a_fresh_copy_goes_beside_an_edited_one(mine, course):
    change(mine / "01_margin.ipynb", lambda notebook: notebook.cells[1].update(source="my answer"))
    edited = (mine / "01_margin.ipynb").read_bytes()
    publish(course / "01_margin.ipynb", "second edition")
    _, news = copy_lessons(mine)
    assert "01_margin.ipynb has a newer edition. You edited yours: --fresh 1" in news

    copy_lessons(mine, ["1"])
    assert "second edition" in (mine / "01_margin_fresh.ipynb").read_text("utf-8")
    assert copy_lessons(mine) == [f"{mine} has every lesson."]
    assert copy_lessons(mine, ["margin"])[1].endswith("01_margin_fresh2.ipynb")
    assert (mine / "01_margin.ipynb").read_bytes() == edited


def test_a_notebook_from_elsewhere_is_left_alone(tmp_path, course):
    publish(tmp_path / "01_margin.ipynb", "my own")
    assert "differs from the course's" in copy_lessons(tmp_path)[1]
    assert "my own" in (tmp_path / "01_margin.ipynb").read_text("utf-8")


def test_the_originals_are_no_workbook(course):
    with pytest.raises(ValueError, match="originals"):
        copy_lessons(course)


def test_an_unknown_lesson_gets_the_nearest_and_nothing_is_written(tmp_path, course):
    with pytest.raises(ValueError, match="Nearest: 01_margin"):
        copy_lessons(tmp_path / "new", ["margn"])
    assert not (tmp_path / "new").exists()
