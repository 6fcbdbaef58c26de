"""`workbook-1.1.0` holds the record that 1.1.0's `lab` wrote, and the exercises of a lesson that it ran."""

import shutil
from pathlib import Path

import pytest

from lecture_lib.notebook import tally
from lecture_lib.notebook.feedback import progress
from lecture_lib.publish.lab import last_place
from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.saved import Mark, read_marks
from lecture_lib.publish.workbook import copy_lessons

LESSON = "01_maximum_margin.ipynb"


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(progress, "status", {})
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("workbook-1.1.0"), tmp_path / "workbook"))
    return Path.cwd()


def test_its_marks_are_read(workbook):
    marks, damaged = read_marks([workbook / LESSON])
    assert not damaged
    assert {name: mark.status for name, mark in marks.items()} == {
        "pick_a_line": "right",
        "distance_by_hand": "wrong",
        "clearance": "right",
        "margin_width": "wrong",
        "which_removals_matter": "not yet attempted",
        "primal_size_claim": "right",
    }
    assert marks["margin_width"] == Mark(
        "wrong", "This is the distance to one side; the margin is twice that."
    )
    assert tally("maximum_margin").caption.startswith("3 of ")


def test_lab_adds_the_other_lessons_and_returns_to_this_one(workbook):
    before = (workbook / LESSON).read_bytes()
    news = copy_lessons(workbook)
    assert all((workbook / lesson.path.name).exists() for lesson in lessons())
    assert (workbook / LESSON).read_bytes() == before
    assert not [line for line in news if "differs" in line]
    assert last_place(workbook)[0] == LESSON
