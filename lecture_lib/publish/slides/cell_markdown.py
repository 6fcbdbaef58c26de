"""One cell of a notebook as a slide's Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import UnionType
from typing import Any
from urllib.parse import quote

from lecture_lib import gallery
from lecture_lib.catalogue import unknown_name
from lecture_lib.publish.sanitize import sanitize
from lecture_lib.publish.slides.body import PAUSE
from lecture_lib.publish.slides.cells import Cell, Output
from lecture_lib.publish.slides.pictures import read_picture
from lecture_lib.publish.slides.reading import HEADING, RULE
from lecture_lib.publish.slides.source import Passage, fence
from lecture_lib.publish.typeset import CODE_OR_MATH, find_formulas, pipe_tables

# The fields of a slide in the cell metadata of format version 1.
FIELDS: dict[str, tuple[type | UnionType, str]] = {
    "title": (str, "text"),
    "steps": (list, "a list of texts"),
    "answer": (str, "text"),
    "source": (bool, "true or false"),
    "minutes": (int | float, "a number"),
}


@dataclass
class Converter:
    """Writes cells as Markdown, and collects the pictures that they hold under the names that it links."""

    pictures: dict[str, bytes] = field(default_factory=dict)

    def prose(self, cell: Cell, text: str | None = None) -> str:
        """A Markdown cell, or a text that uses its pasted pictures, with no line that would end a slide."""
        text = cell.source if text is None else text
        for name in sorted(cell.attachments, key=len, reverse=True):
            for written in {f"attachment:{name}", f"attachment:{quote(name)}"}:
                if written in text:
                    text = text.replace(written, self._kept(cell.attachments[name], name))
        lines, previous = [], ""
        with_ends = text + "\n```" * (len(re.findall(r"(?m)^[ >]*```", text)) % 2)
        for line, bare in Passage(with_ends, "", 0).lines():
            if heading := HEADING.fullmatch(bare):
                lines.append("###" + line.text[len(heading["marks"]) :])
            elif RULE.fullmatch(bare) and not previous:
                lines.append("<hr>\n")
            else:
                lines.append(line.text if fence(bare) is None else "\\" + line.text.lstrip())
            previous = bare
        return "\n".join(lines)

    def whole(self, cell: Cell) -> str:
        """A cell as it is. Code that only shows one of the course's figures or tables is left out."""
        if cell.kind != "code":
            return self.prose(cell)
        return self.results(cell) if cell.call else f"{_code(cell.source, 'python')}\n\n{self.results(cell)}"

    def results(self, cell: Cell, pictures_alone: bool = False) -> str:
        """What a code cell shows. The course's figures and tables go by name, to be drawn for the slide."""
        if cell.call:
            return _reference(*cell.call, slider=cell.explorer or "explore(" in cell.source)
        if cell.shown and not cell.has_run and pictures_alone:
            # A copy from `lecture-lib lab` lacks the outputs that would give a prediction away.
            return _reference(cell.shown[-1], {}, slider=cell.explorer)
        pictures = [output for output in cell.outputs if output.picture]
        outputs = pictures if pictures and pictures_alone else cell.outputs
        return "\n\n".join(self._output(cell, output, len(pictures) == 1) for output in outputs)

    def described(self, cell: Cell) -> list[tuple[str, str, float | None]]:
        """The title, body and minutes of each slide in a cell's metadata of format version 1."""
        slides = []
        for entry in _checked(cell.slides):
            shows_code = entry.get("source") or not (cell.has_run or cell.shown)
            steps = [self.prose(cell, _expanded(step, cell.source)) for step in entry.get("steps", [])]
            answer = self.prose(cell, _expanded(entry.get("answer", ""), cell.source))
            pieces = [
                _code(cell.source, "python") if cell.kind == "code" and shows_code else "",
                self.results(cell, pictures_alone=True) if cell.kind == "code" else "",
                f"\n\n{PAUSE}\n\n".join(steps),
                answer and f"::: answer\n{answer}\n:::",
            ]
            slides.append((_plain(entry["title"]), "\n\n".join(filter(None, pieces)), entry.get("minutes")))
        return slides

    def _output(self, cell: Cell, output: Output, is_only_picture: bool) -> str:
        if output.figure and is_only_picture:
            return _reference(*output.figure, slider=cell.explorer)
        if output.picture:
            alt = re.sub(r"([][\\$`])", r"\\\1", " ".join(output.text.split()))
            return f"![{alt}]({self._kept(output.picture, 'A stored picture')})"
        if output.kind == "text/html":
            # On one line and with no dollar sign, it is one block of HTML that holds no formula.
            html = re.sub(r">\s*\n\s*<", "> <", sanitize(output.text).strip())
            for sign in "\n$\\`":
                html = html.replace(sign, f"&#{ord(sign)};")
            return f"<div>{html}</div>"
        return _code(output.text) if output.kind == "text/plain" else self.prose(cell, output.text)

    def _kept(self, content: bytes, description: str) -> str:
        self.pictures[name := read_picture(content, description).name] = content
        return name


def _code(text: str, language: str = "") -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{ticks}{language}\n{text}\n{ticks}"


def _reference(name: str, settings: dict[str, object], slider: bool) -> str:
    entry = gallery.find(name)
    if isinstance(entry, gallery.FigureSpec):
        # The slide chooses the theme and the size.
        settings = {key: value for key, value in settings.items() if key in entry.defaults}
        kind = "slider" if slider and entry.sliders else "figure"
    else:
        kind = "formula" if isinstance(entry, gallery.Formula) else "table"
    pairs = [f'{key}="{value}"' if " " in str(value) else f"{key}={value}" for key, value in settings.items()]
    return f"![]({kind}:{name})" + (f"{{{' '.join(pairs)}}}" if pairs else "")


def _plain(title: str) -> str:
    """Text as Markdown that shows it as it is, but for its formulas."""
    pieces, end = [], 0
    for match in (*CODE_OR_MATH.finditer(title), None):
        pieces.append(re.sub(r"([][*_<&#{])", r"\\\1", title[end : match.start() if match else None]))
        if match:
            pieces.append(match[0])
            end = match.end()
    return " ".join("".join(pieces).split())


def _checked(entries: object) -> Sequence[dict[str, Any]]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise ValueError('"slides" must be a list such as [{"title": "...", "steps": ["..."]}].')
    for entry in entries:
        for name, value in entry.items():
            if name not in FIELDS:
                raise unknown_name("slide field", name, FIELDS)
            kind, description = FIELDS[name]
            items = value if isinstance(value, list) else []
            if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
                raise ValueError(f'A slide\'s "{name}" must be {description}, but it is {value!r}.')
        if "title" not in entry:
            raise ValueError('A slide has no "title". Give it one.')
    return entries


def _expanded(step: str, source: str) -> str:
    def quoted(reference: re.Match[str]) -> str:
        kind, number = reference[1], int(reference[2])
        displayed = [
            f"$${found.latex}$$" for found in find_formulas(source) if source[: found.start].endswith("$$")
        ]
        blocks = pipe_tables(source) if kind == "table" else displayed
        if not 1 <= number <= len(blocks):
            raise ValueError(
                f"A slide asks for {reference[0]}, but the cell has {len(blocks)}. They are counted from 1."
            )
        return f"\n\n{blocks[number - 1]}\n\n"

    return re.sub(r"\s*\[(equation|table) (\d+)\]\s*", quoted, step).strip()
