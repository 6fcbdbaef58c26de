"""From a Markdown file, in pandoc's slide conventions, to its pages."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import yaml

from lecture_lib.notation import Notation, Symbol
from lecture_lib.publish.slides.deck import COVER, PART, SLIDE, Deck, Page
from lecture_lib.publish.slides.source import ATTRIBUTES, Passage, attributes, fence

HEADING = re.compile(rf"(?P<marks>##?)(?:\s+(?P<title>.*?))??(?:\s+#+)?(?:\s*{ATTRIBUTES})?\s*")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}")
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\s*\n)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
CREDITS = ("author", "institute", "date")
MAX_FILE_BYTES = 20_000_000


def read_deck(path: Path) -> Deck:
    """The deck in a file, as it is written: slides that it takes from the course are not yet filled in."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Link its pictures as files.")
    try:
        whole = Passage(path.read_text("utf-8-sig"), str(path), 1)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Passage("", str(path), line).error("This is not UTF-8. Save the file as UTF-8.") from None
    head = FRONT_MATTER.match(whole.text)
    fields = _fields(whole.at(whole.text.count("\n", 0, head.start(1)), head[1])) if head else {}
    pages = read_pages(whole.at(head[0].count("\n"), whole.text[head.end() :]) if head else whole)
    if not pages:
        raise ValueError(f"{path} has no slides. Start each with a line such as: ## Its title")

    def field(name: str, default: str = "") -> Passage:
        return fields.get(name, whole.at(0, default))

    origin = field("from").text
    cover = Page(COVER, field("title", path.stem), field("subtitle"), field("notes"), origin=origin)
    credits = {name: fields[name].text for name in CREDITS if name in fields}
    return Deck(path.stem, cover, pages, credits, _notation(field("notation")), path.parent)


def read_pages(source: Passage) -> list[Page]:
    """The pages of some Markdown. A `#` heading with text under it is a slide too.

    >>> pages = read_pages(Passage("# Part\\n## One\\ntext\\n\\n---\\n\\nmore", "talk.md", 1))
    >>> [(page.level, page.title.text, page.body.text.strip()) for page in pages]
    [(1, 'Part', ''), (2, 'One', 'text'), (2, '', 'more')]
    """
    pages = []
    for start, body, notes in _sections(source):
        heading = HEADING.fullmatch(start.text)
        with start.locate_errors():
            options = attributes(heading and heading["attributes"], ("minutes", "from", "figure"))
            minutes = _minutes(options["minutes"]) if "minutes" in options else None
        has_body = any(bare for _, bare in body.lines())
        if heading or has_body or notes.text:
            level = PART if heading and heading["marks"] == "#" and not has_body else SLIDE
            title = start.at(0, (heading and heading["title"]) or "")
            if (figure := options.get("figure", "")) and level != PART:
                raise title.error(
                    f"figure= is for the cover of a part. On a slide, write ![](figure:{figure})"
                )
            pages.append(Page(level, title, body, notes, minutes, options.get("from", ""), figure))
    return pages


def _sections(source: Passage) -> Iterator[tuple[Passage, Passage, Passage]]:
    """The first line, the body and the notes of each page."""
    start, previous = source.at(0, ""), ""
    body: list[Passage] = []
    notes: list[Passage] = []
    opened: list[tuple[str, Passage]] = []
    for line, bare in source.lines():
        if not opened and (HEADING.fullmatch(bare) or (RULE.fullmatch(bare) and not previous)):
            yield start, _joined(body, start), _joined(notes, start)
            start, body, notes = line.at(0, re.sub("<!--.*?-->", "", line.text)), [], []
            continue
        previous, block = bare, fence(bare)
        if block == "" and not opened:
            raise line.error("This ::: closes nothing. Remove it, or name a block, as in: ::: notes")
        if block and opened and block in ("notes", "answer") and opened[-1][0] in ("notes", "answer"):
            break
        closed = opened.pop()[0] if block == "" else ""
        if any(name == "notes" for name, _ in opened):
            notes.append(line)
        elif "notes" not in (block, closed):
            body.append(line)
        if block:
            opened.append((block, line))
    if opened:
        raise opened[-1][1].error(f"This {opened[-1][0]} block is never closed. End it with a line of :::")
    yield start, _joined(body, start), _joined(notes, start)


def _joined(lines: list[Passage], start: Passage) -> Passage:
    """Lines as one passage. Any that are missing between them become empty, to keep the line numbers."""
    if not lines:
        return start.at(0, "")
    breaks = ["\n" * max(1, after.line - before.line) for before, after in pairwise(lines)]
    return lines[0].at(0, "".join(line.text + end for line, end in zip(lines, [*breaks, ""])).rstrip())


def _minutes(written: str) -> float:
    if not re.fullmatch(r"\d{1,3}(\.\d*)?|\.\d+", written):
        raise ValueError(f"The minutes must be a number such as 2 or 0.5, but are {written!r}.")
    return float(written)


def _fields(head: Passage) -> dict[str, Passage]:
    """The front matter's values as they are typed. A list, as of authors, is joined with commas."""
    try:
        root = yaml.compose(head.text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise head.at(mark.line if mark else 0, "").error(
            "This line of the front matter cannot be read. Put a value that has a colon in single quotes."
        ) from None
    if not isinstance(root, yaml.MappingNode):
        raise head.error("The front matter must be lines such as: title: My lecture")
    fields = {}
    for name, node in root.value:
        values = node.value if isinstance(node, yaml.SequenceNode) else [node]
        text = ", ".join(value.value for value in values if isinstance(value, yaml.ScalarNode))
        is_block = getattr(node, "style", None) == "|"
        fields[str(name.value)] = head.at(node.start_mark.line + is_block, text)
    return fields


def _notation(written: Passage) -> Notation:
    with written.locate_errors():
        pairs = [change.partition("=") for change in written.text.split(",") if change.strip()]
        if not all(equals for _, equals, _ in pairs):
            raise ValueError("Write the notation as in: w = β, b = β₀. Or leave it out, and give --notation.")
        return Notation({str(Symbol.parse(old.strip())): Symbol.parse(new.strip()) for old, _, new in pairs})
