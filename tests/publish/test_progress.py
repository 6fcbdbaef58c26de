import csv
import io
import json
import zipfile

import pytest

from lecture_lib import exercises
from lecture_lib.cli import main
from lecture_lib.exercises.feedback import verdict_note
from lecture_lib.publish import saved
from lecture_lib.publish.submissions import read_submissions

ONE, TWO = "01_maximum_margin.ipynb", "02_dual.ipynb"


def notebook(**answers):
    """The bytes of a notebook in which these answers were run."""
    cells = []
    for name, answer in answers.items():
        note = verdict_note(exercises.attempt(exercises.find(name), f"answer = {answer}", {}))
        outputs = [{"output_type": "display_data", "data": {"text/plain": repr(note).splitlines(True)}}]
        cells.append(
            {"cell_type": "code", "source": f"%%exercise {name}\nanswer = {answer}", "outputs": outputs}
        )
    return json.dumps({"cells": cells}).encode()


RIGHT, WRONG, OTHER = notebook(margin_width=0.4), notebook(margin_width=0.2), notebook(largest_multiplier=6)
ADA = {"margin_width": "right", "largest_multiplier": "right"}
BO = {"margin_width": "wrong"}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def statuses(*paths):
    found = read_submissions(paths).marks
    return {student: {name: mark.status for name, mark in marks.items()} for student, marks in found.items()}


LAYOUTS = {
    "folders": (f"Ada/{ONE}", f"Ada/week 2/{TWO}", f"Bo/{ONE}"),
    "hub": (f"home/Ada/workbook/{ONE}", f"home/Ada/workbook/{TWO}", f"home/Bo/workbook/{ONE}"),
    "named": (f"Ada_{ONE}", "02_dual - Ada (1).ipynb", "Bo.ipynb"),
    "moodle": tuple(
        f"{who}_assignsubmission_file_/{file}"
        for who, file in [("Ada_71", ONE), ("Ada_71", TWO), ("Bo_9", ONE)]
    ),
    "moodle, flat": tuple(
        f"{who}_assignsubmission_file_{file}"
        for who, file in [("Ada_71", ONE), ("Ada_71", TWO), ("Bo_9", ONE)]
    ),
    "canvas": (f"Ada_71_5001_{ONE}", "Ada_LATE_71_5002_02_dual-1.ipynb", "Bo_9_5003_my work.ipynb"),
    "blackboard": tuple(
        f"Week 1_{who}_attempt_2026-03-0{day}-10-00-00_{file}"
        for who, day, file in [("Ada", 1, ONE), ("Ada", 2, TWO), ("Bo", 1, ONE)]
    ),
    "brightspace": (
        f"71-55 - Ada - Mar 1, 2026 1000 AM/{ONE}",
        f"71-55 - Ada - Mar 2, 2026 900 PM/{TWO}",
        f"9-55 - Bo - Mar 1, 2026 1000 AM/{ONE}",
    ),
}


@pytest.mark.parametrize("names", LAYOUTS.values(), ids=LAYOUTS)
def test_a_download_is_read_zipped_or_unpacked(names, tmp_path):
    files = dict(zip(names, [RIGHT, OTHER, WRONG]))
    files |= {f".ipynb_checkpoints/{ONE}": RIGHT, f"__MACOSX/._{ONE}": b"\0", "index.html": b""}
    write(tmp_path, {"class.zip": zipped(files)})
    for path in (write(tmp_path / "class", files), tmp_path / "class.zip"):
        assert statuses(path) == {"Ada": ADA, "Bo": BO}
        assert read_submissions([path]).skipped == {}


def test_students_can_be_named_one_by_one(tmp_path):
    write(tmp_path, {f"Ada/workbook/{ONE}": RIGHT, f"Ada/workbook/{TWO}": OTHER, f"Bo/{ONE}": WRONG})
    write(tmp_path, {"Ada/workbook/01_maximum_margin_fresh.ipynb": notebook(margin_width="...")})
    for paths in (["Ada", "Bo"], ["Ada/workbook", "Bo"], sorted(tmp_path.rglob("*.ipynb"))):
        assert statuses(*(tmp_path / path for path in paths)) == {"Ada": ADA, "Bo": BO}


def test_a_students_own_zip_inside_the_download(tmp_path):
    own = zipped({f"workbook/{ONE}": RIGHT, f"workbook/{TWO}": OTHER})
    write(tmp_path, {"all.zip": zipped({"Ada_71_5001_workbook.zip": own, f"Bo_9_5003_{ONE}": WRONG})})
    assert statuses(tmp_path / "all.zip") == {"Ada": ADA, "Bo": BO}


def test_two_students_of_one_name_stay_two(tmp_path):
    write(
        tmp_path,
        {f"a/Li_1_assignsubmission_file_/{ONE}": RIGHT, f"a/Li_2_assignsubmission_file_/{ONE}": WRONG},
    )
    assert list(statuses(tmp_path / "a")) == ["Li (1)", "Li (2)"]
    write(tmp_path, {f"monday/Li/{ONE}": RIGHT, f"friday/Li/{ONE}": WRONG})
    assert list(statuses(tmp_path / "monday" / "Li", tmp_path / "friday" / "Li")) == [
        "friday/Li",
        "monday/Li",
    ]


@pytest.mark.parametrize(
    "content",
    [
        RIGHT[:50],
        b"",
        b"\xff\xfe\0",
        b"[]",
        b'{"cells": [1]}',
        b'{"cells": []}',
        b"[" * 100_000,
        RIGHT + b" " * 10**6,
    ],
    ids=range(8),
)
def test_a_damaged_notebook_is_named_and_skipped(content, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(saved, "MAX_BYTES", 10**6)
    write(tmp_path, {f"Ada/{ONE}": RIGHT, f"Bo/{ONE}": content, "Cy/work.zip": b"no zip"})
    assert main(["progress", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert f"Skipped {tmp_path / 'Bo' / ONE}: it " in printed
    assert f"Skipped {tmp_path / 'Cy' / 'work.zip'}: " in printed
    assert list(statuses(tmp_path)) == ["Ada"]


def test_the_report_groups_mistakes_and_the_csv_keeps_names_as_text(tmp_path, capsys):
    files = {f"{name}/{ONE}": WRONG for name in ("=1+1", "007", "Zoë, Jr")} | {f"Ada/{ONE}": RIGHT}
    command = ["progress", str(write(tmp_path / "class", files)), "--csv", str(tmp_path / "class.csv")]
    assert main(command) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "3 students: 1." in printed
    assert " ".join(saved.code_cells(WRONG)[0].mark.message.split()) in printed
    assert "no proof for marks" in printed
    rows = csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["right"], row["margin_width"], row["pick_a_line"]) for row in rows] == [
        ("'007", "0", "wrong", ""),
        ("'=1+1", "0", "wrong", ""),
        ("Ada", "1", "right", ""),
        ("Zoë, Jr", "0", "wrong", ""),
    ]
    assert main(command) == 0
    (tmp_path / "class.csv").write_text("my marks")
    assert main(command) == 1
    assert "--out" not in capsys.readouterr().err
    assert (tmp_path / "class.csv").read_text() == "my marks"


@pytest.mark.parametrize(("name", "words"), [("", "Found no notebook"), ("gone", "no file or folder")])
def test_nothing_to_read_is_an_error(name, words, tmp_path, capsys):
    assert main(["progress", str(tmp_path / name)]) == 1
    assert words in capsys.readouterr().err
