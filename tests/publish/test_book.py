"""The web book's pages and its command. tests/browser/test_book.py builds a site and uses it."""

import json
import re
from functools import cache
from html import unescape
from urllib.parse import unquote

import nbformat
import pytest

from lecture_lib import cli, exercises
from lecture_lib.publish import output
from lecture_lib.publish.book import generator, in_browser, runtime, site
from lecture_lib.publish.book.book import Book
from lecture_lib.publish.book.downloads import Repository, for_colab
from lecture_lib.publish.book.frames import plan
from lecture_lib.publish.book.lesson import LessonPage
from lecture_lib.publish.book.outline import in_reading_order
from lecture_lib.publish.book.prose import sections_of
from lecture_lib.publish.lessons import find_lesson, lessons


@cache
def read(name):
    return LessonPage(find_lesson(name), Book(lessons(), max_frames=160))


def html_of(name):
    return "".join(section.html for section in read(name).page.sections)


def test_the_book_follows_the_map_of_the_course():
    listed = re.findall(r'<td><a href="(\w+)\.html">\d\d ·', html_of("00"))
    assert [lesson.name for lesson in in_reading_order(lessons()) if lesson.label.isdigit()][1:] == listed


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_page_has_every_exercise_and_its_links_lead_to_sections(lesson):
    html = html_of(lesson.name)
    asked = [exercise.name for exercise in exercises.everything() if exercise.topic == lesson.topic]
    assert sorted(re.findall(r'data-name="(\w+)"', html)) == sorted(asked)
    assert not re.search(r"data:image/png|Run this cell again|The next cell poses|%%exercise \w", html)
    for page, anchor in re.findall(r'href="(?:(\w+)\.html)?#(?!exercise-)([^"]+)"', html):
        anchors = [section.anchor for section in read(page or lesson.name).page.sections]
        assert unquote(unescape(anchor)) in anchors, page


def test_a_lesson_has_its_answers_pictures_and_forms():
    html = html_of("01")
    assert re.search(r"<summary>Model answer</summary>\s*<p>\(a\) Class .*?<math", html)
    assert 'alt="The ten points in two colours' in html
    assert re.search(r'data-after="pick_a_line">(?:(?!</details>).)*line A: \d+ mistakes', html, re.DOTALL)
    assert "needs scikit-learn" in html.partition('id="exercise-margin_edges"')[2].partition("</form>")[0]
    assert 'data-topic="margin" data-seed="1"' in html
    assert "needs a full Python" in html_of("04")


def test_a_comment_in_code_is_no_heading():
    above, sections = sections_of("Text\n\n## 5. One\n\n```python\n# two\n```\n### Three?", [])
    assert above == "<p>Text</p>\n"
    assert [(each.level, each.anchor) for each in sections] == [(2, "5.-One"), (3, "Three?")]


@pytest.mark.parametrize("most", [1, 2, 7, 50, 160])
def test_an_explorer_keeps_to_its_frames_and_includes_its_start(most):
    explorer = plan("playground", {"C": 7.5}, most)
    assert len(explorer.frames()) <= most
    assert 7.5 in [frame["C"] for frame in explorer.frames()]
    if most > 11:
        assert len(explorer.controls[0].values) == 12


def test_endless_printing_is_cut_short_and_a_missing_variable_is_explained():
    marked = in_browser.mark("start_here", "accuracy", "print('x' * 10**6)\ndef accuracy(a, b): return X", {})
    assert len(marked["html"]) < 10_000
    assert "none of the lesson" in marked["html"]


def test_a_notebook_for_colab_installs_the_course_and_gives_nothing_away():
    notebook = json.loads(for_colab(find_lesson("1"), Repository.at("https://github.com/ada/course.git/")))
    nbformat.validate(notebook)
    assert notebook["cells"][0]["source"].endswith("%pip install -q git+https://github.com/ada/course")
    assert not any(cell.get("outputs") for cell in notebook["cells"])
    assert "github/ada/course/blob/gh-pages/colab/00_start_here.ipynb)" in notebook["cells"][1]["source"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--repo", "https://github.com/a/b; rm x"], "--repo must look like"),
        (["--frames", "0"], "at least 1"),
        (["margn"], "There is no lesson"),
        ([], "was not written by lecture-lib"),
    ],
)
def test_bad_requests_are_refused_before_the_build(arguments, message, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "site_files", None)
    monkeypatch.setattr(generator, "TOOLS", ())
    (tmp_path / "index.html").write_text("mine")
    assert cli.main(["book", "--out", str(tmp_path), *arguments]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_an_edited_style_sheet_is_refused_before_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "site_files", None)
    monkeypatch.setattr(generator, "TOOLS", ())
    (style,) = output.write_files(tmp_path, {"_static/book.css": b"ours"})
    style.write_bytes(b"mine")
    with pytest.raises(ValueError, match="was changed after"):
        site.write_book(tmp_path, [], None, 1)


def test_missing_tools_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(generator, "TOOLS", ("json", "no_such_theme"))
    with pytest.raises(ValueError, match=r"not installed: no_such_theme.*\[book\]"):
        generator.check_tools()
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match=r"needs npm.*Install Node\.js"):
        runtime.PYODIDE.fetch()


def test_a_new_edition_removes_only_its_own_unchanged_files(tmp_path, monkeypatch):
    monkeypatch.setattr(generator, "TOOLS", ())
    old = dict.fromkeys(["assets/old.png", "assets/edited.png", "assets/kept.png", "decks/01.html"], b"old")
    output.write_files(tmp_path, old)
    for name in ("edited.png", "mine.png"):
        (tmp_path / "assets" / name).write_bytes(b"mine")
    monkeypatch.setattr(site, "site_files", lambda _: {"assets/kept.png": b"old"})
    site.write_book(tmp_path, [], None, 1)
    left = sorted(path.name for path in tmp_path.glob("*/*"))
    assert left == ["01.html", "edited.png", "kept.png", "mine.png"]
