import json
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib import gallery
from lecture_lib.cli import main
from lecture_lib.publish.lessons import find_lesson
from lecture_lib.publish.slides import build_decks
from lecture_lib.publish.slides.command import LESSONS_WITH_SLIDES
from lecture_lib.publish.slides.lectures import lecture_deck, lecture_names
from lecture_lib.publish.slides.outputs import Picture, Text
from lecture_lib.publish.slides.page import section_html
from lecture_lib.publish.slides.reading import read_deck
from lecture_lib.publish.slides.slider import slider

PRINTED = new_output("stream", text="printed")
DRAWN = new_output("display_data", {"image/png": "AAAA"})


def prose(source, *slides, kind=""):
    return new_markdown_cell(source, metadata={"slides": list(slides), "slideshow": {"slide_type": kind}})


def code(source, outputs, *slides, kind=""):
    return new_code_cell(source, outputs=outputs, metadata=prose("", *slides, kind=kind).metadata)


@pytest.fixture
def saved(tmp_path):
    def save(*cells, name="mine.ipynb"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=[prose("# 3. My lesson\n\nWelcome."), *cells]), path)
        return path

    return save


def test_the_cover_comes_from_the_first_heading(saved):
    cover = read_deck(saved(prose("", {"title": "A"}))).cover
    assert (cover.title, cover.label) == ("My lesson", "Lesson 3")
    assert "Welcome." in cover.notes


def test_steps_quote_the_cells_own_equations_and_tables(saved):
    table = "| a |\n|---|\n| 1 |"
    entry = {"title": "A", "steps": ["So [equation 2]", "[table 1]"], "answer": "[equation 1]"}
    [slide] = read_deck(saved(prose(f"$$x$$ and $i$\n\n{table}\n\n$$\ny\n$$", entry))).pages
    assert [step.strip() for step in slide.steps] == ["So $$y$$", table]
    assert slide.answer == "$$x$$"


def test_all_but_the_first_step_wait_for_a_click(saved):
    [slide] = read_deck(saved(prose("", {"title": "A", "steps": ["a", "b"], "answer": "c"}))).pages
    assert re.findall('class="((?:step|answer)[^"]*)"', section_html(slide)) == [
        "step",
        "step fragment",
        "answer fragment",
    ]


def test_notes_run_up_to_the_next_slide_and_leave_out_what_is_skipped(saved):
    first, last = read_deck(
        saved(
            prose("one", {"title": "A"}),
            code("hidden()", [PRINTED]),
            prose("two"),
            prose("three", {"title": "B"}, kind="skip"),
            prose("about three"),
            prose("four", {"title": "C"}),
        )
    ).pages
    assert (first.title, first.notes, last.title, last.notes) == ("A", "one\n\ntwo", "C", "four")


def test_a_slide_with_no_prose_of_its_own_takes_what_leads_up_to_it(saved):
    (slide,) = read_deck(saved(prose("Try it."), code("a", [DRAWN], {"title": "A"}))).pages
    assert slide.notes == "Try it."


def test_a_code_cell_shows_its_figure_or_else_its_text_and_code_on_request(saved):
    figure, text = read_deck(
        saved(
            code("a", [PRINTED, DRAWN], {"title": "A"}), code("b", [PRINTED], {"title": "B", "source": True})
        )
    ).pages
    assert ([type(output) for output in figure.outputs], figure.code) == ([Picture], "")
    assert (text.outputs, text.code) == ([Text("text/plain", "printed")], "b")


def test_a_cell_marked_in_jupyter_stands_as_it_is(saved):
    pasted = prose("## Mine\n\n![cat](attachment:cat.png)", kind="slide")
    pasted.attachments = {"cat.png": {"image/png": "BBBB"}}
    cells = pasted, prose("Later", kind="fragment"), code("go()", [PRINTED, DRAWN], kind="slide")
    words, program = read_deck(saved(*cells)).pages
    assert (words.title, words.steps[1]) == ("Mine", "Later")
    assert 'src="data:image/png;base64,BBBB"' in section_html(words).partition("<aside")[0]
    assert (program.code, len(program.outputs)) == ("go()", 2)


def test_a_copy_from_lab_has_the_whole_deck(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    assert main(["lab", str(tmp_path), "--no-launch"]) == 0
    original = find_lesson("01").path
    assert read_deck(tmp_path / original.name) == read_deck(original)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (
            prose("$$x$$", {"title": "A", "steps": ["[equation 2]"]}),
            r"cell 2 .*\[equation 2\], but the cell has 1",
        ),
        (prose("", {"title": "A", "step": ["a"]}), "Nearest: steps"),
        (prose("", {"title": "A", "steps": "a"}), "must be a list"),
        (prose("", {"steps": ["a"]}), 'no "title"'),
        (prose("", {"title": "A", "steps": [r"$\nonsense$"]}), r"slide 'A'.*\\nonsense"),
        (code("new()", [], {"title": "A"}), "Run the notebook"),
        (prose("No slide here."), "has no slides"),
    ],
)
def test_a_faulty_notebook_is_refused_with_the_cause(saved, cell, cause):
    with pytest.raises(ValueError, match=cause):
        build_decks([str(saved(cell))])


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00\x01", b"[]", b'{"cells": [1]}', b'{"cells": [{"source": 3}]}']
)
def test_a_file_that_is_no_notebook_is_refused(tmp_path, content):
    (path := tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        read_deck(path)


def test_a_notebook_with_a_byte_order_mark_and_windows_line_ends_reads_alike(saved):
    path = saved(prose("a\n\n| a |\n|---|\n| 1 |", {"title": "A", "steps": ["[table 1]"]}))
    clean = read_deck(path)
    path.write_text(json.dumps(json.loads(path.read_bytes())).replace("\\n", "\\r\\n"), "utf-8-sig")
    assert read_deck(path) == clean


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["maximum_margn"], "Nearest: 01_maximum_margin"),
        (["--lecture", "svm_dual"], "Nearest: svm_primal_dual"),
        (["01", "elsewhere/01_maximum_margin.ipynb"], "There is no notebook at"),
    ],
)
def test_an_unknown_name_writes_nothing(arguments, cause, tmp_path, capsys):
    assert main(["slides", *arguments, "--out", str(tmp_path)]) != 0
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_two_notebooks_of_one_name_are_refused(saved):
    paths = [str(saved(prose("", {"title": "A"}), name=f"{folder}/mine.ipynb")) for folder in "ab"]
    with pytest.raises(ValueError, match=r"mine\.html"):
        build_decks(paths)


def test_the_command_writes_the_same_bytes_again_and_runs_no_code(saved, tmp_path):
    path = saved(code("raise SystemExit(3)", [PRINTED], {"title": "A & $x$"}))
    assert main(["slides", str(path), "--out", str(tmp_path / "out")]) == 0
    assert build_decks([str(path)]) == {"mine.html": (tmp_path / "out" / "mine.html").read_bytes()}


def test_a_slider_starts_at_the_stored_picture():
    made = slider(Picture("stored", "", 0, "remove_a_point", {"removed": 5}))
    assert (made.labels[made.start], made.frames[made.start]) == ("removed = 5", "stored")
    assert len(set(made.frames)) == len(made.labels) == 10


@pytest.mark.parametrize("number", LESSONS_WITH_SLIDES)
def test_each_lesson_has_distinct_titles_a_question_and_a_slider(number):
    slides = read_deck(find_lesson(str(number)).path).pages
    assert len({slide.title for slide in slides}) == len(slides) >= 10
    assert any(slide.answer for slide in slides)
    assert any(slide.explorer and slide.outputs[0].figure for slide in slides)


@pytest.mark.parametrize("name", lecture_names())
def test_every_pick_of_a_lecture_exists_and_the_whole_fits_its_time(name):
    deck = lecture_deck(name)
    assert 60 <= deck.minutes <= 90
    assert len({repr(page) for page in deck.pages}) == len(deck.pages)


def test_the_teaching_page_names_each_figure_beside_its_own_lesson():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    rows = re.findall(r"\| (\d\d) \| (`.*)\|", page)
    assert len(rows) > 20
    for lesson, names in rows:
        topics = {gallery.find(name).topic for name in re.findall(r"`(\w+)`", names)}
        assert topics == {find_lesson(lesson).topic}
