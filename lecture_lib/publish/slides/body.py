"""From a slide's body to its blocks: which click shows each, and in which column."""

import re
from dataclasses import dataclass, field

from lecture_lib.catalogue import unknown_name
from lecture_lib.publish.slides.source import ATTRIBUTES, Passage, attributes, fence

PAUSE = ". . ."
PICTURE = re.compile(
    r"!\[(?P<alt>(?:\\.|[^\]\\])*)\]\(\s*(?:<(?P<spaced>[^>]*)>|(?P<target>(?:[^()\"]|\([^()]*\))*?))"
    rf'(?:\s+"[^"]*")?\s*\){ATTRIBUTES}?'
)
HTML_PICTURE = re.compile(r"<img\s[^<>]*>")
LIST_ITEM = re.compile(r"(?:[-*+]|\d+[.)])\s")
BLOCKS = ("notes", "answer", "incremental", "nonincremental", "columns", "column")


@dataclass
class Block:
    """Words, an answer, or a line that holds one picture. `step` counts the clicks before it shows."""

    kind: str
    source: Passage
    step: int
    column: int | None


@dataclass
class Body:
    """A slide's blocks, and each column's share of the width, in per cent or 0 for an equal share."""

    blocks: list[Block] = field(default_factory=list)
    columns: list[float] = field(default_factory=list)


def read_body(source: Passage) -> Body:
    r"""Split a slide's body at its pauses, pictures and fenced blocks.

    >>> body = read_body(Passage("Why?\n\n. . .\n\n![](cat.png)\n::: answer\nSo.\n:::", "talk.md", 1))
    >>> [(block.kind, block.step) for block in body.blocks]
    [('words', 0), ('picture', 1), ('answer', 2)]
    """
    body, step, continues = Body(), 0, False
    opened: list[str] = []
    items = 0
    for line, bare in source.lines():
        column = len(body.columns) - 1 if "column" in opened else None
        name = fence(bare)
        if name is None and bare.strip() != PAUSE:
            if "incremental" in opened and LIST_ITEM.match(bare):
                step, items, continues = step + (items > 0 or bool(body.blocks)), items + 1, False
            if PICTURE.fullmatch(bare) or HTML_PICTURE.fullmatch(bare):
                body.blocks.append(Block("picture", line.at(0, line.text[: len(bare)]), step, column))
                continues = False
            elif continues:
                words = body.blocks[-1].source
                body.blocks[-1].source = words.at(0, f"{words.text}\n{line.text}")
            elif bare:
                body.blocks.append(Block("answer" if "answer" in opened else "words", line, step, column))
                continues = True
            continue
        continues = False
        if name == "":
            opened.pop()
        elif name:
            with line.locate_errors():
                if name not in BLOCKS:
                    raise unknown_name("kind of block", name, BLOCKS)
                if name == "columns" and body.columns:
                    raise ValueError("A slide has room for one row of columns. Start another.")
                if name == "column":
                    body.columns.append(_share(attributes(line.text).get("width", "0%")))
            opened.append(name)
        if name in (None, "answer"):
            # A pause straight before an answer is the same click.
            step = body.blocks[-1].step + 1 if body.blocks else 1
    return body


def _share(width: str) -> float:
    if not re.fullmatch(r"\d\d?(\.\d+)?%", width):
        raise ValueError(f'Give a column\'s width in per cent, as in width="40%", not {width!r}.')
    return float(width[:-1])
