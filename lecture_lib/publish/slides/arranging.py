"""Where things stand on a slide of PowerPoint or Beamer, which have no browser to measure them.

Lengths are pixels of a slide of 1280 by 720. The size of the words comes from an estimate of their height.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby

from lecture_lib.publish.slides.deck import Deck
from lecture_lib.publish.slides.drawing import Drawn, draw_all
from lecture_lib.publish.slides.layout import CONTENT_SIZE, Item, Layout, Typesetter, html_attribute
from lecture_lib.publish.slides.pandoc import formula_script
from lecture_lib.publish.slides.pictures import Picture

GAP = 28
TYPE_SIZES = (32, 29, 26, 24, 22, 20, 18, 16, 14, 12)
CHARACTER_WIDTH = 0.52  # of the type size, on average
MIN_COLUMN_WIDTH = 10  # a table's column, in units of the type size
FORMULA = re.compile(r'<script type="math/tex(; mode=display)?">(.*?)</script>', re.DOTALL)


@dataclass(frozen=True)
class Piece:
    """One of: words as HTML, a table as rows of HTML, or a picture. A course figure has a `fixed` size."""

    step: int
    is_answer: bool = False
    html: str = ""
    rows: Sequence[Sequence[str]] = ()
    picture: Picture | None = None
    alt: str = ""
    fixed: bool = False

    @property
    def alignments(self) -> list[str]:
        """The alignment of each column of a table: `r` for numbers, and `l` for the rest."""
        is_number = re.compile(r"[-−+\d.,%/ ]*").fullmatch
        return ["r" if all(map(is_number, cells[1:])) else "l" for cells in zip(*self.rows)]

    def column_widths(self, width: float, size: int) -> list[float]:
        """The column widths of a table at most `width` wide. Columns wrap, down to `MIN_COLUMN_WIDTH`."""
        widths = [max(_cell_width(cell, size) for cell in cells) for cells in zip(*self.rows)]
        widest = max(widths)
        while sum(min(each, widest) for each in widths) > width and widest > MIN_COLUMN_WIDTH * size:
            widest *= 0.97
        return [min(each, widest) for each in widths]

    def row_heights(self, width: float, size: int) -> list[float]:
        """The row heights of a table at most `width` wide."""
        widths = self.column_widths(width, size)
        lines = [max(math.ceil(_cell_width(c, size) / w) for c, w in zip(row, widths)) for row in self.rows]
        return [size * (1.2 * count + 0.4) for count in lines]

    def extent(self, width: float, size: int) -> tuple[float, float]:
        """Its width and height in a column of that width."""
        if self.picture:
            across, down = self.picture.size
            scale = 1 if self.fixed else min(width / across, CONTENT_SIZE[1] * size / TYPE_SIZES[0] / down)
            return across * scale, down * scale
        if self.rows:
            return sum(self.column_widths(width, size)), sum(self.row_heights(width, size))
        displayed = [latex for display, latex in FORMULA.findall(self.html) if display]
        words = FORMULA.sub(lambda found: "" if found[1] else found[0], self.html)
        code = [
            line for block in re.findall(r"<pre.*?</pre>", words, re.DOTALL) for line in block.split("\n")
        ]
        paragraphs = re.split("</p>|</li>|<br>", re.sub(r"<pre.*?</pre>", "", words, flags=re.DOTALL))
        per_line = (width - 2 * size) / size / CHARACTER_WIDTH
        lines = sum(1.2 * math.ceil(n / per_line) + 0.45 for n in map(_length, paragraphs) if n)
        lines += 1.1 * len(code) + sum(2.8 + 1.5 * latex.count(r"\\") for latex in displayed)
        unbroken = [_formula_length(row) for latex in displayed for row in latex.split(r"\\")]
        widest = max([*unbroken, *map(_length, code)], default=0)
        return max(width, widest * size * CHARACTER_WIDTH * 1.1), lines * size


@dataclass(frozen=True)
class Column:
    """Pieces one under another."""

    width: float
    pieces: Sequence[Piece]

    def height(self, size: int) -> float:
        """The column's height with text of this size."""
        return sum(piece.extent(self.width, size)[1] for piece in self.pieces)


@dataclass(frozen=True)
class Arrangement:
    """A page as rows of columns, and the size of its words."""

    layout: Layout
    rows: Sequence[Sequence[Column]]
    size: int

    @property
    def pieces(self) -> list[Piece]:
        """All that is on the page."""
        return [piece for row in self.rows for column in row for piece in column.pieces]

    @property
    def height(self) -> float:
        """The total height of the rows."""
        return sum(max(column.height(self.size) for column in row) for row in self.rows)

    @property
    def fragments(self) -> list[str]:
        """Each piece of HTML that pandoc must convert."""
        cells = [cell for piece in self.pieces for row in piece.rows for cell in row]
        return [self.layout.title, self.notes, *(p.html for p in self.pieces), *cells]

    @property
    def notes(self) -> str:
        """The notes, with no pictures, and each row of a table as a line."""
        notes = re.sub(r"</t[dh]>\s*(?=<t[dh]\b)", " · ", self.layout.notes)
        return re.sub(r"</?(?:img|table|t[dh]|thead|tbody)\b[^>]*>", "", re.sub(r"<(/?)tr\b", r"<\1p", notes))


def arrange(decks: Sequence[Deck], figure_format: str) -> list[list[Arrangement]]:
    """Each deck's pages. A slider becomes its first picture."""
    pictures: dict[str, Picture] = {}

    def keep(picture: Picture) -> str:
        pictures[picture.name] = picture.for_print()
        return picture.name

    layouts = [Typesetter(deck, formula_script, keep).layouts() for deck in decks]
    items = (item for pages in layouts for layout in pages for item in layout.items)
    drawn = draw_all([(item.drawing, item.source) for item in items if item.drawing], figure_format)

    def pieces(items: Sequence[Item]) -> list[Piece]:
        return [piece for item in items for piece in _pieces(item, pictures, drawn, figure_format)]

    return [
        [
            _fitted(layout, [[Column(width, pieces(some)) for width, some in row] for row in _rows(layout)])
            for layout in pages
        ]
        for pages in layouts
    ]


def _rows(layout: Layout) -> Iterator[list[tuple[float, Sequence[Item]]]]:
    """Each row of a page, as the width and the items of its columns."""
    rest = [item for item in layout.items if not item.drawing]
    pictures = [item for item in layout.items if item.picture]
    if layout.columns:
        shares = [share or 100 / len(layout.columns) for share in layout.columns]
        room = CONTENT_SIZE[0] - GAP * (len(shares) - 1)
        for is_outside, group in groupby(layout.items, lambda item: item.column is None):
            items = list(group)
            columns = [[item for item in items if item.column == n] for n in range(len(shares))]
            widths = [room * share / sum(shares) for share in shares]
            yield [(CONTENT_SIZE[0], items)] if is_outside else list(zip(widths, columns))
    elif layout.figure and layout.figure.drawing and rest and layout.direction == "beside":
        width = layout.figure.drawing.size[0]
        yield [(width, [layout.figure]), (CONTENT_SIZE[0] - GAP - width, rest)]
    elif layout.figure:
        yield [(CONTENT_SIZE[0], [layout.figure, *rest])]
    elif pictures and len(pictures) == len(rest):
        yield [((CONTENT_SIZE[0] + GAP) / len(pictures) - GAP, [picture]) for picture in pictures]
    elif layout.words and (pictures or any(item.html.count("<tr") > 6 for item in layout.exhibits)):
        yield [(700, layout.exhibits), (CONTENT_SIZE[0] - GAP - 700, layout.words)]
    else:
        yield [(CONTENT_SIZE[0], layout.items)]


def _fitted(layout: Layout, rows: Sequence[Sequence[Column]]) -> Arrangement:
    for size in TYPE_SIZES:
        page = Arrangement(layout, rows, size)
        places = [(column.width, piece) for row in rows for column in row for piece in column.pieces]
        if page.height <= CONTENT_SIZE[1] and all(
            p.fixed or p.extent(w, size)[0] <= w + 1 for w, p in places
        ):
            break
    return page


def _pieces(
    item: Item, pictures: Mapping[str, Picture], drawn: Mapping[str, Drawn], format: str
) -> Iterator[Piece]:
    piece = Piece(item.step, item.kind == "answer")
    if item.drawing:
        figure = drawn[item.drawing.key]
        picture = Picture(figure.content, format, item.drawing.size)
        yield replace(piece, picture=picture, alt=item.alt or figure.alt, fixed=True)
    elif item.picture:
        yield replace(piece, picture=pictures[item.html], alt=item.alt)
    else:
        for html in re.split(r"(<table\b.*?</table>|<img\b[^>]*>)", item.html, flags=re.DOTALL):
            if html.startswith("<table"):
                yield replace(piece, rows=_table_rows(html))
            elif html.startswith("<img") and (name := html_attribute(html, "src")):
                yield replace(piece, picture=pictures[name], alt=html_attribute(html, "alt"))
            elif _length(html):
                yield replace(piece, html=html)


def _table_rows(html: str) -> list[list[str]]:
    """A table's cells. One that spans several has empty ones beside and beneath it.

    >>> _table_rows('<tr><th rowspan="2">a</th><td>1</td></tr><tr><td>2</td></tr>')
    [['a', '1'], ['', '2']]
    """
    grid: dict[tuple[int, int], str] = {}
    rows = re.findall(r"<tr\b.*?</tr>", re.sub(r"<img\b[^>]*>", "", html), re.DOTALL)
    for row, cells in enumerate(rows):
        column = 0
        for tag, cell in re.findall(r"(<t[dh]\b[^>]*>)(.*?)</t[dh]>", cells, re.DOTALL):
            while (row, column) in grid:
                column += 1
            down, across = (min(int(html_attribute(tag, name) or 1), 50) for name in ("rowspan", "colspan"))
            grid |= {(row + i, column + j): "" for i in range(down) for j in range(across)}
            grid[row, column] = cell.strip()
    columns = range(1 + max((column for _, column in grid), default=0))
    return [[grid.get((row, column), "") for column in columns] for row in range(len(rows))]


def _cell_width(html: str, size: int) -> float:
    # Digits are wider than the average letter.
    return size * (0.56 * _length(html) + 1.2)


def _length(html: str) -> int:
    """About how many characters some HTML shows."""
    text = FORMULA.sub(lambda found: "x" * _formula_length(found[2]), html)
    return len(unescape(re.sub("<[^>]*>", "", text)).strip())


def _formula_length(latex: str) -> int:
    commands = re.sub(r"\\(?:begin|end)\{\w+\}|\\(?:text|math|left|right|big|[dt]?frac)[a-z]*", "", latex)
    return len(re.sub(r"[{}_^&]|\\[,;!]", "", re.sub(r"\\[a-zA-Z]+|\\\|", "x", commands)))
