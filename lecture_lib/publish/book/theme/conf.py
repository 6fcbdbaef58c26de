"""Sphinx's settings for the book, and a reader for the pages that `generator.py` writes as JSON."""

import json

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser

project = html_title = "SVMs, Naive Bayes and evaluation"
language = "en"
source_suffix = {".json": "page"}
templates_path = ["templates"]
smartquotes = False
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
html_theme = "furo"
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["katex/katex.min.css", "book.css"]
html_js_files = [("book.js", {"type": "module"})]
html_copy_source = html_show_copyright = html_use_index = False


class PageParser(Parser):
    """Gives Sphinx the headings, from which it makes the navigation. All else is HTML already."""

    supported = ("page",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        page, anchors = json.loads(inputstring), set()
        enclosing: list[tuple[int, nodes.Element]] = [(0, document)]
        for written in page["sections"]:
            while enclosing[-1][0] >= written["level"]:
                enclosing.pop()
            title = nodes.title("", "", _html(written["title_html"]))
            if written["anchor"] not in anchors:
                anchors.add(written["anchor"])
                title["ids"] = [written["anchor"]]  # JupyterLab's own, to which the lessons link
            section = nodes.section("", title, _html(written["html"]), names=[written["title"].lower()])
            enclosing[-1][1].append(section)
            document.set_id(section)
            enclosing.append((written["level"], section))
        for caption, names in page["parts"].items():
            entries = [(None, name) for name in names]
            options = {"maxdepth": 1, "glob": False, "hidden": True, "titlesonly": True, "numbered": 0}
            document.append(
                addnodes.toctree(
                    parent=page["name"], caption=caption, entries=entries, includefiles=names, **options
                )
            )


def _html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def setup(app: Sphinx) -> None:
    """Sphinx calls this."""
    app.add_source_parser(PageParser)
