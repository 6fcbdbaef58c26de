"""A notebook file's cells. They are read as plain JSON, since importing nbformat takes longer than a deck."""

import ast
import base64
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lecture_lib.stills import WIDGET

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
TEXT_TYPES = ("text/html", "text/markdown", "text/latex", "text/plain")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Output:
    """A stored output in one of `TEXT_TYPES`, or a picture with its alt text.

    `figure` is the name and the settings of a course figure that can be drawn again.
    """

    kind: str
    text: str
    picture: bytes = b""
    figure: tuple[str, dict[str, object]] | None = None


@dataclass(frozen=True)
class Cell:
    """What a deck needs of a cell. `slides` is its metadata of that name, as yet unchecked."""

    id: str
    kind: str
    source: str
    slides: object
    slide_type: str
    explorer: bool
    has_run: bool
    outputs: list[Output]
    attachments: dict[str, bytes]

    @property
    def shown(self) -> list[str]:
        """The names of the course's figures and tables that its code shows."""
        return re.findall(r"""\b(?:show|explore)\(\s*["'](\w+)""", self.source) if self.kind == "code" else []

    @property
    def call(self) -> tuple[str, dict[str, object]] | None:
        """The name and the settings, if its code is one call of `show` or `explore` with plain values."""
        try:
            match ast.parse(self.source.replace("math.inf", "1e999"), mode="eval").body:
                case ast.Call(ast.Name("show" | "explore"), [ast.Constant(str(name))], keywords):
                    return name, {str(word.arg): ast.literal_eval(word.value) for word in keywords}
        except (SyntaxError, ValueError):
            pass
        return None


def read_cells(path: Path) -> list[Cell]:
    """The cells of an `.ipynb` file.

    >>> from lecture_lib.publish.lessons import find_lesson
    >>> read_cells(find_lesson("01").path)[0].kind
    'markdown'
    """
    try:
        return [_cell(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(
            f"{path} is not a Jupyter notebook, or is damaged. Open it in JupyterLab and save it again."
        ) from error


def _cell(cell: dict[str, Any]) -> Cell:
    metadata = cell.get("metadata", {})
    outputs = map(_output, cell.get("outputs", []))
    return Cell(
        id=str(cell.get("id")),
        kind=cell["cell_type"],
        source="".join(cell["source"]).replace("\r\n", "\n"),
        slides=metadata.get("slides", []),
        slide_type=metadata.get("slideshow", {}).get("slide_type", ""),
        explorer="explorer" in metadata.get("tags", []),
        has_run=bool(cell.get("outputs") or cell.get("execution_count")),
        outputs=[output for output in outputs if output],
        attachments={name: _picture(bundle) for name, bundle in cell.get("attachments", {}).items()},
    )


def _picture(bundle: Mapping[str, str | list[str]]) -> bytes:
    for kind in PICTURE_TYPES:
        if content := "".join(bundle.get(kind, "")):
            return content.encode() if "svg" in kind else base64.b64decode(content)
    return b""


def _output(output: dict[str, Any]) -> Output | None:
    """Warnings, progress bars, live widgets and the hidden copy of a picture's alt text are left out."""
    data = output.get("data", {})
    if picture := _picture(data):
        origin = output.get("metadata", {}).get("lecture_lib")
        figure = (origin["figure"], dict(origin["settings"])) if origin and not origin["own_data"] else None
        return Output("picture", "".join(data.get("text/plain", "")), picture, figure)
    if output["output_type"] == "error":
        return Output("text/plain", f"{output['ename']}: {output['evalue']}")
    kind = next((kind for kind in TEXT_TYPES if kind in data), "text/plain")
    text = TERMINAL_COLOUR.sub("", "".join(data.get(kind, output.get("text", "")))).rstrip()
    is_hidden = output.get("name") == "stderr" or WIDGET in data or 'class="jp-sr-only"' in text
    return Output(kind, text) if text and not is_hidden else None
