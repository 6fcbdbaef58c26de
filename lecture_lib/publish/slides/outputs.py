"""A code cell's stored outputs, each in the one form that a slide shows."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lecture_lib.markup import Html
from lecture_lib.publish.sanitize import sanitize
from lecture_lib.publish.typeset import markdown_html
from lecture_lib.stills import WIDGET

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
TEXT_TYPES = ("text/html", "text/markdown", "text/latex", "text/plain")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Picture:
    """An image, and its width in the notebook (0 if unknown). One with a `figure` can be drawn again."""

    url: str
    alt: str
    width: float
    figure: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Text:
    """Any other output, in one of `TEXT_TYPES`.

    >>> Text("text/plain", "1 < 2").html()
    '<pre>1 &lt; 2</pre>'
    """

    kind: str
    content: str

    def html(self) -> Html:
        """The output as HTML that can neither load nor run anything."""
        if self.kind == "text/html":
            # What only screen readers get repeats the alt text of a picture.
            return Html() if 'class="jp-sr-only"' in self.content else sanitize(self.content)
        if self.kind != "text/plain":
            return markdown_html(self.content)
        text = TERMINAL_COLOUR.sub("", self.content).rstrip()
        return Html(f"<pre>{escape(text)}</pre>" if text else "")


Output = Picture | Text


def joined(text: str | list[str]) -> str:
    """A notebook stores text whole or as a list of lines."""
    return "".join(text)


def data_url(bundle: Mapping[str, Any]) -> str:
    """The image in an output's or attachment's data, if there is one. SVG in an `<img>` can run nothing.

    >>> data_url({"image/png": "AAAA"}), data_url({"text/plain": "3"})
    ('data:image/png;base64,AAAA', '')
    """
    for kind in PICTURE_TYPES:
        if content := joined(bundle.get(kind, "")):
            encoded = base64.b64encode(content.encode()).decode() if "svg" in kind else content
            return f"data:{kind};base64,{''.join(encoded.split())}"
    return ""


def read_output(output: dict[str, Any]) -> Output:
    """An output as the notebook stores it. Warnings, progress bars and live widgets come out empty."""
    data = output.get("data", {})
    if url := data_url(data):
        return _picture(url, joined(data.get("text/plain", "")), output.get("metadata", {}))
    if output.get("name") == "stderr" or WIDGET in data:
        return Text("text/plain", "")
    if output["output_type"] == "error":
        return Text("text/plain", f"{output['ename']}: {output['evalue']}")
    kind = next((kind for kind in TEXT_TYPES if kind in data), "text/plain")
    return Text(kind, joined(data.get(kind, output.get("text", ""))))


def _picture(url: str, alt: str, metadata: dict[str, Any]) -> Picture:
    width = float(metadata.get("image/png", {}).get("width", 0))
    origin = metadata.get("lecture_lib")
    if not origin or origin.get("own_data"):
        return Picture(url, alt, width)
    return Picture(url, alt, width, str(origin["figure"]), dict(origin["settings"]))
