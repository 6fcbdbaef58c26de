"""A notebook as a page, from its stored outputs."""

import base64
import io
import re
from html import escape

import nbformat
from nbformat import NotebookNode
from PIL import Image

from lecture_lib import exercises
from lecture_lib.exercises.cell import read_cell
from lecture_lib.problems import TOPICS, pose
from lecture_lib.publish.book import in_browser
from lecture_lib.publish.book.book import Book, Page, Picture, Section, widget
from lecture_lib.publish.book.exercise import exercise_html
from lecture_lib.publish.book.frames import Explorer, plan
from lecture_lib.publish.book.outline import PART_OF
from lecture_lib.publish.book.prose import in_book_style, prose_html, python_html, sections_of
from lecture_lib.publish.lessons import Lesson
from lecture_lib.stills import MARK

# A cell of such lines only puts something on show, so the page has its output alone.
ONLY_SHOWS = re.compile(r"(?:(?:show|show_source|explore|playground)\(.*\)\n*)+")
QUESTION = re.compile(r"<p><strong>(.*?)</strong></p>")
PRACTICE = re.compile(r"""practice\(["'](\w+)["'], seed=(\d+)\)""")


class LessonPage:
    """Reads a lesson's cells in order. `explorers` lists those whose frames the page will ask for."""

    def __init__(self, lesson: Lesson, book: Book) -> None:
        self.lesson, self.book = lesson, book
        self.page_names = [each.name for each in book.lessons]
        self.explorers: list[Explorer] = []
        self.exercises: list[exercises.Exercise] = []
        sections: list[Section] = []
        for cell in nbformat.read(lesson.path, as_version=4).cells:
            if cell.cell_type == "markdown":
                html, begun = sections_of(cell.source, self.page_names)
            else:
                html, begun = self._code_cell(cell), []
            if html:
                sections[-1].html += html
            sections += begun
        question = QUESTION.match(sections[0].html)
        self.question = question[1] if question else ""
        sheets = [section.anchor for section in sections[1:] if "formula sheet" in section.title.lower()]
        tools = widget("tools", lesson=lesson, repository=book.repository, formula_sheets=sheets)
        sections[0].html = tools + sections[0].html
        self.page = Page(lesson.name, PART_OF[lesson.label], sections)

    def _code_cell(self, cell: NotebookNode) -> str:
        source, tags = cell.source.strip(), cell.metadata.get("tags", ())
        if "exercise" in tags:
            written = read_cell(source)
            self.exercises.append(exercises.find(str(written.name)))
            return exercise_html(self.exercises[-1], written.code.strip(), self.lesson, self.book)
        if posed := PRACTICE.fullmatch(source):
            topics = [name for name, topic in TOPICS.items() if topic.lesson == self.lesson.name]
            return practice_html(self.lesson.name, posed[1], int(posed[2]), topics)
        if source.startswith("practice.check("):
            return ""
        if source.startswith("tally("):
            return widget("tally", exercises=self.exercises)
        code = "" if ONLY_SHOWS.fullmatch(source) else python_html(source)
        outputs = "".join(self._output(output, cell) for output in cell.outputs)
        if "reveal" in tags and outputs:
            outputs = widget("reveal", exercise=self.exercises[-1], html=outputs)
        return f'<div class="cell">{code}{outputs}</div>'

    def _output(self, output: NotebookNode, cell: NotebookNode) -> str:
        if output.output_type == "error":
            raise ValueError(f"{self.lesson.path} has an error among its outputs: {output.ename}.")
        data = output.get("data", {})
        if "image/png" in data:
            return self._figure(output, cell)
        if "text/markdown" in data:
            return prose_html(data["text/markdown"], self.page_names)
        if "text/latex" in data:
            return prose_html(data["text/latex"], self.page_names)
        if "text/html" in data:
            return f'<div class="result">{in_book_style(data["text/html"])}</div>'
        text = output.get("text", data.get("text/plain", "")).rstrip()
        return f'<pre class="output">{escape(text)}</pre>' if text else ""

    def _figure(self, output: NotebookNode, cell: NotebookNode) -> str:
        facts = output.metadata.get("image/png", {})
        if not (alt := facts.get("alt") or cell.metadata.get("alt")):
            raise ValueError(f"A picture in {self.lesson.path} has no alt text. Its cell is:\n{cell.source}")
        picture = add_picture(base64.b64decode(output.data["image/png"]), alt, facts.get("width"), self.book)
        if MARK not in output.metadata:
            return widget("figure", picture=picture)
        drawn = output.metadata.get("lecture_lib", {})
        if not drawn or drawn["own_data"] or drawn["figure"] == "playground":
            notice = widget("needs_kernel", lesson=self.lesson, repository=self.book.repository)
            return widget("figure", picture=picture) + notice
        self.explorers.append(explorer := plan(drawn["figure"], drawn["settings"], self.book.max_frames))
        controls = [control.describe() for control in explorer.controls]
        return widget("explorer", picture=picture, controls=controls, number=len(self.explorers) - 1)


def add_picture(png: bytes, alt: str, width: int | None, book: Book) -> Picture:
    """Serve a picture. With no `width`, it has a CSS pixel for each of its own."""
    with Image.open(io.BytesIO(png)) as image:
        width = width or image.width
        return Picture(book.add(png, "png"), alt, width, round(width * image.height / image.width))


def practice_html(key: str, topic: str, seed: int, topics: list[str]) -> str:
    """The practice form. Its first problem is in the page, and Python poses the others."""
    titles = {name: pose(name, seed).problem.title for name in topics}
    return widget("practice", key=key, problem=in_browser.problem(topic, seed), titles=titles)
