import base64
import io
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lecture_lib.cli import main
from lecture_lib.publish.lessons import find_lesson
from lecture_lib.publish.slides import build_decks
from lecture_lib.publish.slides.course import course_deck, find_deck
from lecture_lib.publish.slides.notebooks import notebook_deck
from tests.publish.test_slides import built, slides
from tests.publish.test_typeset import formulas

# Cells of lesson 02 of release 1.1.0. As in a copy from `lab`, two have not been run.
FORMAT_1 = Path(__file__).with_name("samples") / "02_dual.format1.json"


def png(colour):
    Image.new("RGB", (4, 3), colour).save(file := io.BytesIO(), "png")
    return base64.b64encode(file.getvalue()).decode()


def prose(source, kind="", pasted=None, **metadata):
    cell = new_markdown_cell(source, metadata={"slideshow": {"slide_type": kind}, **metadata})
    if pasted:
        cell.attachments = {"image.png": {"image/png": pasted}}
    return cell


def code(source, outputs, kind="", **metadata):
    return new_code_cell(source, outputs=outputs, metadata=prose("", kind, **metadata).metadata)


@pytest.fixture
def saved(tmp_path):
    def save(*cells):
        nbformat.write(
            new_notebook(cells=[prose("# 3. My lesson\n\nWelcome."), *cells]), tmp_path / "mine.ipynb"
        )
        return str(tmp_path / "mine.ipynb")

    return save


def test_a_notebook_of_format_1_has_its_own_slides_and_builds_as_its_markdown_does(tmp_path):
    path = str(shutil.copy(FORMAT_1, tmp_path / "02_dual.ipynb"))
    pages = notebook_deck(Path(path)).pages
    stored = [
        slide
        for cell in json.loads(FORMAT_1.read_bytes())["cells"]
        for slide in cell["metadata"].get("slides", [])
    ]
    assert [page.title.text for page in pages] == [slide["title"] for slide in stored]
    assert re.search(r"(?m)^\$\$L\(w, b, \\alpha\) = ", pages[0].body.text)
    assert pages[2].body.text.startswith("![](figure:multipliers_as_forces)")
    assert pages[3].body.text.startswith("![](slider:dual_hill)")
    assert main(["slides", path, "--format", "md", "--notation", "beta", "--out", str(tmp_path / "md")]) == 0
    direct = slides(path, notation="beta", max_stops=1)
    assert direct == slides(str(tmp_path / "md" / "02_dual.md"), max_stops=1)
    assert formulas(direct[0])[0].startswith((r"L(\beta, \beta_0, \alpha)", r"\alpha"))
    assert not any(re.search(r"\bw\b", latex) for slide in direct for latex in formulas(slide))
    assert "data:image/png" in direct[4]


def test_the_cover_comes_from_the_first_heading(saved):
    cover = notebook_deck(Path(saved(prose("a", "slide")))).cover
    assert (cover.title.text, cover.body.text) == ("My lesson", "Lesson 3")
    assert "Welcome." in cover.notes.text


def test_marked_cells_become_slides_steps_and_notes(saved):
    words, program = slides(
        saved(
            prose("## Mine\n\n![cat](attachment:image.png)\n\n## Within\n\n---\n\n:::", "slide", png("red")),
            prose("Said aloud."),
            prose("Left out.", "skip"),
            prose("![dog](attachment:image.png)", "fragment", png("blue")),
            prose("Remember.", "notes"),
            code("go()", [new_output("stream", text="$a$ ```")], "subslide"),
            code("more()", [new_output("display_data", {"text/html": "<p>$1\n\n$x</p>"})], "fragment"),
        )
    )
    shown, _, notes = words.partition("<aside")
    assert re.findall('base64,([^"]*)" alt="(...)', shown) == [(png("red"), "cat"), (png("blue"), "dog")]
    assert all(part in shown for part in ("<h2>Mine</h2>", "<h3>Within</h3>", "<hr>", ":::"))
    assert re.findall("<p>(.*?)</p>", notes) == ["Said aloud.", "Remember."]
    assert all(part in program for part in ("go", "$a$ ```", "more", "$1\n\n$x"))
    assert formulas(program) == []


def test_a_fragment_after_a_slide_in_metadata_is_kept(saved):
    [slide] = slides(
        saved(prose("$$x$$", slides=[{"title": "*A*", "steps": ["[equation 1]"]}]), prose("$y$", "fragment"))
    )
    assert "<h2>*A*</h2>" in slide
    assert formulas(slide.partition("<aside")[0]) == ["x", "y"]


def test_an_edited_copy_of_a_lesson_is_its_deck_with_the_marked_cells_in_place(tmp_path):
    notebook = nbformat.read(find_lesson("01").path, 4)

    def place(name):
        return next(i for i, cell in enumerate(notebook.cells) if f'("{name}"' in cell.source)

    notebook.cells[place("allowed_weights")].metadata.slideshow = {"slide_type": "skip"}
    after = place("many_lines") + 1
    notebook.cells[after:after] = [prose("My $w$", "fragment"), prose("## Mine\n\n$b$", "slide")]
    nbformat.write(notebook, path := tmp_path / "renamed.ipynb")
    expected = []
    for page in course_deck(find_deck("01")).pages:
        expected += [] if ":allowed_weights" in page.body.text else [page.title.text]
        expected += ["Mine"] * (":many_lines" in page.body.text)
    assert [page.title.text for page in notebook_deck(path).pages] == expected
    text = built(str(path), "md", notation="beta")
    assert re.search(r"My \$w\$.*## Mine\s+\$b\$.*\\beta_0", text, re.DOTALL)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (prose("$$x$$", slides=[{"title": "A", "steps": ["[equation 2]"]}]), r"cell 2 .*but the cell has 1"),
        (prose("", slides=[{"title": "A", "step": ["a"]}]), "Nearest: steps"),
        (prose("", slides=[{"title": "A", "steps": "a"}]), "must be a list"),
        (prose("", slides=[{"steps": ["a"]}]), 'no "title"'),
        (prose("## Mine\n$\\nonsense$", "slide"), r"cell 2 \('## Mine'\): .*\\nonsense"),
        (prose("## Mine\n![](gone.png)", "slide"), r"cell 2 \('## Mine'\): There is no picture"),
        (prose("No slide here."), "has no slides"),
    ],
)
def test_a_faulty_notebook_is_refused_with_the_cause(saved, cell, cause):
    with pytest.raises(ValueError, match=cause):
        build_decks([saved(cell)])


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00\x01", b"[]", b'{"cells": [1]}', b'{"cells": [{"source": 3}]}']
)
def test_a_file_that_is_no_notebook_is_refused(tmp_path, content):
    (path := tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        notebook_deck(path)
