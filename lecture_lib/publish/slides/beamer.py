"""Decks as Beamer files. pandoc writes the words and formulas, and they are put into frames here."""

import math
import re
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from lecture_lib.publish.figures.latex import as_text
from lecture_lib.publish.slides import pandoc
from lecture_lib.publish.slides.arranging import Arrangement, Column, Piece, arrange
from lecture_lib.publish.slides.deck import COVER, PART, Deck
from lecture_lib.publish.slides.layout import CONTENT_SIZE

PREAMBLE = Path(__file__).with_name("assets") / "preamble.tex"
PIXELS_PER_MM = 8  # a page of 160 by 90
SIZES = {29: r"\normalsize", 26: r"\small", 24: r"\footnotesize", 20: r"\scriptsize", 0: r"\tiny"}
# Greek letters, subscripts and signs, which LaTeX's text font lacks and its mathematics font has.
SYMBOLS = re.compile("[\u0370-\u03ff\u1d00-\u1dbf\u2016\u2070-\u2bff\u2c7c]")
FONTS = {"Noto Sans CJK SC": re.compile("[\u2e80-\ud7af]"), "DejaVu Sans": re.compile("[\u0400-\u1cff]")}


def beamer_files(decks: Sequence[Deck]) -> dict[str, bytes]:
    """Each deck's `.tex` file, and its pictures in a folder beside it."""
    files = {}
    for deck, pages in zip(decks, arrange(decks, "pdf")):
        folder = re.sub(r"[^\w-]", "_", deck.name) + "_pictures"
        pictures = [piece.picture for page in pages for piece in page.pieces if piece.picture]
        files[f"{deck.name}.tex"] = _document(deck, pages, folder).encode()
        files |= {f"{folder}/{picture.name}": picture.content for picture in pictures}
    return files


def _document(deck: Deck, pages: Sequence[Arrangement], folder: str) -> str:
    credits = {name: escape(deck.credits.get(name, "")) for name in ("author", "institute", "date")}
    fragments = list(dict.fromkeys([*credits.values(), *(html for page in pages for html in page.fragments)]))
    converted = pandoc.convert(fragments, "latex", []).decode().split(pandoc.SEPARATOR)[:-1]
    latex = dict(zip(fragments, (text.strip() for text in converted), strict=True))
    cover = pages[0]
    head = {"title": cover.layout.title, "subtitle": cover.pieces[0].html if cover.pieces else "", **credits}
    body = "\n\n".join(
        [
            "\n".join(rf"\{name}{{{latex[html]}}}" for name, html in head.items()),
            r"\begin{document}",
            *(_frame(page, latex) for page in pages),
            "\\end{document}\n",
        ]
    )
    lines = [rf"\graphicspath{{{{{folder}/}}}}"]
    for sign in sorted(set(SYMBOLS.findall(body))):
        command = as_text(sign) if as_text(sign) != sign else rf'\ensuremath{{\Uchar"{ord(sign):X}}}'
        lines.append(rf"\newunicodechar{{{sign}}}{{{command}}}")
    fonts = [font for font, letters in FONTS.items() if letters.search(body)]
    lines += [
        rf"\setsansfont{{{font}}}\setmainfont{{{font}}} % or any with these letters" for font in fonts[:1]
    ]
    return PREAMBLE.read_text("utf-8") + "\n".join(lines) + "\n\n" + body


def _frame(page: Arrangement, latex: Mapping[str, str]) -> str:
    title, level = latex[page.layout.title], page.layout.page.level
    notes = rf"\note{{{_without_verbatim(latex[page.notes])}}}" if latex[page.notes] else ""
    if level == COVER:
        lines = [r"\begin{frame}", r"\titlepage"]
    elif level == PART:
        lines = [rf"\section{{{title}}}", r"\begin{frame}", r"\centering\LARGE\structure{\insertsection}"]
        if page.layout.figure:
            lines += [r"\par\nointerlineskip", _row(page.rows[0], latex, page)]
    else:
        content = [_row(row, latex, page) for row in page.rows]
        fragile = "[fragile]" * any("{verbatim}" in row for row in content)
        size = next(command for least, command in SIZES.items() if page.size >= least)
        lines = [rf"\begin{{frame}}{fragile}{{{title}}}", size, *content]
    return "\n".join(filter(None, [*lines, notes, r"\end{frame}"]))


def _row(row: Sequence[Column], latex: Mapping[str, str], page: Arrangement) -> str:
    has_steps = any(piece.step for piece in page.pieces)

    def content(column: Column) -> str:
        return "\n\n".join(
            f"\\onslide<{piece.step + 1}->%\n" * has_steps + _piece(piece, column, latex, page.size)
            for piece in column.pieces
        )

    if len(row) == 1:
        return content(row[0])
    lines = [rf"\begin{{columns}}[{'T' if page.layout.columns else 'c'},onlytextwidth]"]
    for column in row:
        lines += [rf"\begin{{column}}{{{column.width / CONTENT_SIZE[0]:.3f}\textwidth}}%"]
        lines += [r"\setlength{\parskip}{0.5em}%", content(column), r"\end{column}"]
    return "\n".join([*lines, r"\end{columns}"])


def _piece(piece: Piece, column: Column, latex: Mapping[str, str], size: int) -> str:
    if piece.picture:
        width = piece.extent(column.width, size)[0] / PIXELS_PER_MM
        return rf"\centerline{{\includegraphics[width={width:.1f}mm]{{{piece.picture.name}}}}}"
    if piece.rows:
        header, *rows = (" & ".join(_cell(latex[cell]) for cell in row) + r" \\" for row in piece.rows)
        widths = zip(piece.column_widths(column.width, size), piece.column_widths(math.inf, size))
        columns = [
            align if width == natural else f"P{{{width / PIXELS_PER_MM - 4:.0f}mm}}"
            for align, (width, natural) in zip(piece.alignments, widths)
        ]
        opening = rf"\fitted{{\begin{{tabular}}{{{''.join(columns)}}}"
        return "\n".join(
            [opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}}"]
        )
    words = latex[piece.html]
    return f"\\begin{{answer}}\n{words}\n\\end{{answer}}" if piece.is_answer else words


def _cell(words: str) -> str:
    # After the end of a row, a star or a bracket would be read as its option.
    return re.sub(r"^(?=[*[])", "{}", " ".join(_without_verbatim(words).replace("\\\\\n", " ").split()))


def _without_verbatim(words: str) -> str:
    """LaTeX allows no verbatim text inside an argument."""
    return re.sub(
        r"\\begin\{verbatim\}\n(.*?)\n\\end\{verbatim\}",
        lambda code: "\n\n".join(rf"\texttt{{{as_text(line)}}}" for line in code[1].split("\n")),
        words,
        flags=re.DOTALL,
    )
