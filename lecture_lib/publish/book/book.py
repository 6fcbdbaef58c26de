"""What the parts of a build share: the choices made, the files so far, and the form of a page."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from lecture_lib.publish.book.downloads import Repository
from lecture_lib.publish.lessons import Lesson
from lecture_lib.publish.output import checksum

TITLE = "Support vector machines, Naive Bayes and classifier evaluation"
ASSETS = "assets"
HERE = Path(__file__).parent
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass
class Section:
    """A heading, as text and as HTML, and the HTML down to the next one. `anchor` is JupyterLab's."""

    level: int
    title: str
    title_html: str
    anchor: str
    html: str = ""


@dataclass
class Page:
    """The sections of `name`.html. The navigation lists it under `part`."""

    name: str
    part: str
    sections: list[Section]


@dataclass(frozen=True)
class Picture:
    """An image on a page. Its size is in CSS pixels."""

    address: str
    alt: str
    width: int
    height: int


@dataclass
class Book:
    """A site as it is being built."""

    lessons: list[Lesson]
    repository: Repository | None = None
    max_frames: int = 1
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, content: bytes, ending: str) -> str:
        """Add a file and return its address. It is named after its contents, so no cache holds an old one."""
        address = f"{ASSETS}/{checksum(content)[:16]}.{ending}"
        self.files[address] = content
        return address

    def add_json(self, value: object) -> str:
        """Add data that a page loads when it is needed."""
        return self.add(json.dumps(value, ensure_ascii=False).encode(), "json")


def widget(macro: str, /, **values: object) -> str:
    """The HTML of one of the macros in templates/widgets.html."""
    return str(getattr(TEMPLATES.get_template("widgets.html").module, macro)(**values))
