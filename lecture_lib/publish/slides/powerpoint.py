"""Decks as PowerPoint files. pandoc writes the paragraphs and equations, and they are placed here."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby

import pptx
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.oxml import parse_xml
from pptx.presentation import Presentation
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.slide import Slide
from pptx.util import Emu

from lecture_lib.publish.slides import pandoc
from lecture_lib.publish.slides.arranging import GAP, Arrangement, Column, Piece, arrange
from lecture_lib.publish.slides.deck import COVER, SLIDE, Deck
from lecture_lib.publish.slides.equations import A, add_fallback, as_text, hide_from_libreoffice
from lecture_lib.publish.slides.layout import CONTENT_SIZE

PIXEL = 9525  # in PowerPoint's unit
LEFT, TOP = 40, 84
TITLE_SLIDE, TITLE_AND_CONTENT = 0, 1  # layouts of python-pptx's template
LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
ANSWER_COLOUR = RGBColor(0xFD, 0xF0, 0xE6)

Box = tuple[float, float, float, float]


def powerpoint_files(decks: Sequence[Deck]) -> dict[str, bytes]:
    """Each deck's file."""
    return {f"{deck.name}.pptx": _file(deck, pages) for deck, pages in zip(decks, arrange(decks, "png"))}


@dataclass(frozen=True)
class Converted:
    """The paragraphs that pandoc made of each piece of HTML, and the addresses that they link to."""

    paragraphs: Mapping[str, Sequence[etree.Element]]
    links: Mapping[str, str]

    def fill(
        self, holder: etree.Element, part: Part, fragments: Sequence[str], size: int = 0, align: str = ""
    ) -> None:
        """Write some pieces into the XML of a shape or a table's cell. `part` is the page that it is on."""
        body = holder.find("{*}txBody")
        if paragraphs := [deepcopy(p) for fragment in fragments for p in self.paragraphs[fragment]]:
            for empty in body.findall(f"{A}p"):
                body.remove(empty)
            body.extend(paragraphs)
        for link in body.iter(f"{A}hlinkClick"):
            address = self.links.get(link.get(LINK), "")
            link.set(LINK, part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        for style in body.iter(f"{A}pPr"):
            if align:
                style.set("algn", align)
            if style.get("indent") == "0" and "marL" not in style.attrib:
                style.set("marL", "0")
        if size:
            # One size for the whole frame, so that equations and new text take it too.
            for level in range(1, 6):
                style = etree.SubElement(body.find(f"{A}lstStyle"), f"{A}lvl{level}pPr")
                etree.SubElement(style, f"{A}defRPr", sz=str(size * 75))
            for style in body.iter(f"{A}rPr"):
                style.set("sz", str(size * 75))


def _convert(pages: Sequence[Arrangement]) -> Converted:
    fragments = list(dict.fromkeys(fragment for page in pages for fragment in page.fragments))
    sources = [source for page in pages for source in page.layout.page.passages]
    with zipfile.ZipFile(io.BytesIO(pandoc.convert(fragments, "pptx", sources))) as file:
        slide = parse_xml(file.read("ppt/slides/slide1.xml"))
        relations = parse_xml(file.read("ppt/slides/_rels/slide1.xml.rels"))
    groups: list[list[etree.Element]] = [[]]
    for paragraph in slide.iter(f"{A}p"):
        if paragraph.findtext(f"{A}r/{A}t") == pandoc.SEPARATOR:
            groups.append([])
        else:
            groups[-1].append(paragraph)
    links = {relation.get("Id"): relation.get("Target") for relation in relations}
    return Converted(dict(zip(fragments, groups[:-1], strict=True)), links)


def _file(deck: Deck, pages: Sequence[Arrangement]) -> bytes:
    presentation, converted = _template(), _convert(pages)
    presentation.core_properties.title = deck.cover.title.text[:255]
    presentation.core_properties.author = deck.credits.get("author", "")[:255]
    presentation.core_properties.last_modified_by = presentation.core_properties.comments = ""
    for page in pages:
        if page.layout.page.level != SLIDE:
            _add_cover(presentation, converted, page, deck)
            continue
        # An answer comes on a second copy of its slide.
        for step in sorted({piece.step for piece in page.pieces if piece.is_answer}):
            _add_slide(presentation, converted, page, before_step=step)
        _add_slide(presentation, converted, page, before_step=None)
    presentation.save(file := io.BytesIO())
    return _repacked(file)


def _repacked(file: io.BytesIO) -> bytes:
    """The file without dates, so that each run gives the same bytes, and in a font that all systems have."""
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.startswith("ppt/theme/"):
                content = content.replace(b'"Calibri"', b'"Arial"')
            elif name.startswith("ppt/slides/"):
                content = hide_from_libreoffice(content)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _template() -> Presentation:
    """python-pptx's default template, made 16:9 and with room for a figure under the title."""
    presentation = pptx.Presentation()
    widening = 1280 * PIXEL / presentation.slide_width
    presentation.slide_width, presentation.slide_height = Emu(1280 * PIXEL), Emu(720 * PIXEL)
    master = presentation.slide_master
    shapes = [shape for home in (master, *master.slide_layouts) for shape in home.placeholders]
    for shape, (x, y, width, height) in [(s, (s.left, s.top, s.width, s.height)) for s in shapes]:
        _place(shape, (x * widening / PIXEL, y / PIXEL, width * widening / PIXEL, height / PIXEL))
    placeholders = presentation.slide_layouts[TITLE_AND_CONTENT].placeholders
    _place(placeholders[0], (LEFT, 12, CONTENT_SIZE[0], TOP - 16))
    _place(placeholders[1], (LEFT, TOP, *CONTENT_SIZE))
    return presentation


def _place(shape: BaseShape, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = _in_units(box)


def _in_units(box: Box) -> list[Emu]:
    return [Emu(round(length * PIXEL)) for length in box]


def _start(presentation: Presentation, converted: Converted, page: Arrangement) -> Slide:
    is_slide = page.layout.page.level == SLIDE
    layout = presentation.slide_layouts[TITLE_AND_CONTENT if is_slide else TITLE_SLIDE]
    slide = presentation.slides.add_slide(layout)
    cover_size = 44 if page.layout.figure else 60
    size = min(38, 2200 // max(len(page.layout.page.title.text), 1)) if is_slide else cover_size
    _fill_without_equations(slide.placeholders[0], converted, [page.layout.title], size, "l" * is_slide)
    if page.notes.strip():
        _fill_without_equations(slide.notes_slide.notes_placeholder, converted, [page.notes])
    return slide


def _fill_without_equations(
    shape: BaseShape, converted: Converted, fragments: Sequence[str], size: int = 0, align: str = ""
) -> None:
    converted.fill(shape.element, shape.part, fragments, size, align)
    as_text(shape.element)


def _add_cover(presentation: Presentation, converted: Converted, page: Arrangement, deck: Deck) -> None:
    slide = _start(presentation, converted, page)
    subtitle = slide.placeholders[1]
    _fill_without_equations(subtitle, converted, [piece.html for piece in page.pieces if piece.html], 32)
    for piece in (piece for piece in page.pieces if piece.picture):
        width, height = piece.extent(CONTENT_SIZE[0], page.size)
        _place(slide.placeholders[0], (LEFT, TOP, CONTENT_SIZE[0] - width - GAP, height))
        _add_exhibit(slide, converted, piece, (LEFT + CONTENT_SIZE[0] - width, TOP, width, height), page.size)
    for credit in deck.credits.values() if page.layout.page.level == COVER else ():
        subtitle.text_frame.add_paragraph().text = credit
    if not subtitle.text_frame.text:
        subtitle.element.getparent().remove(subtitle.element)


def _add_slide(
    presentation: Presentation, converted: Converted, page: Arrangement, before_step: int | None
) -> None:
    slide = _start(presentation, converted, page)
    body = slide.placeholders[1].element
    top = TOP + max(0, CONTENT_SIZE[1] - page.height) / 2
    for row in page.rows:
        left, height = float(LEFT), max(column.height(page.size) for column in row)
        for column in row:
            y = top + (0 if page.layout.columns else (height - column.height(page.size)) / 2)
            for pieces in _shapes(column):
                extents = [piece.extent(column.width, page.size) for piece in pieces]
                width, depth = extents[0][0], sum(depth for _, depth in extents)
                width = width if pieces[0].fixed else min(width, column.width)
                box, y = (left + (column.width - width) / 2, y, width, depth), y + depth
                shown = [piece for piece in pieces if before_step is None or piece.step < before_step]
                if shown and shown[0].html:
                    _add_words(slide, deepcopy(body), converted, shown, box, page.size)
                elif shown:
                    _add_exhibit(slide, converted, shown[0], box, page.size)
            left += column.width + GAP
        top += height
    body.getparent().remove(body)
    for shape in list(slide.shapes):
        add_fallback(shape.element)


def _shapes(column: Column) -> list[list[Piece]]:
    """Group a column's pieces by shape: consecutive pieces of text share one."""
    groups = groupby(column.pieces, lambda piece: piece.is_answer if piece.html else object())
    return [list(group) for _, group in groups]


def _add_words(
    slide: Slide, body: etree.Element, converted: Converted, pieces: Sequence[Piece], box: Box, size: int
) -> None:
    # A copy of the layout's placeholder has the template's bullets, and shows in the outline view.
    body.nvSpPr.cNvPr.set("id", str(max(shape.shape_id for shape in slide.shapes) + 1))
    slide.shapes[-1].element.addnext(body)
    shape = slide.shapes[-1]
    assert isinstance(shape, Shape)
    _place(shape, box)
    shape.text_frame.auto_size, shape.text_frame.vertical_anchor = MSO_AUTO_SIZE.NONE, MSO_ANCHOR.TOP
    converted.fill(body, slide.part, [piece.html for piece in pieces], size)
    for paragraph in shape.text_frame.paragraphs[1:]:
        paragraph.space_before = Emu(round(0.4 * size * PIXEL))
    if pieces[0].is_answer:
        shape.fill.solid()
        shape.fill.fore_color.rgb = ANSWER_COLOUR


def _add_exhibit(slide: Slide, converted: Converted, piece: Piece, box: Box, size: int) -> None:
    if piece.picture:
        picture = slide.shapes.add_picture(io.BytesIO(piece.picture.content), *_in_units(box))
        picture.element.xpath(".//p:cNvPr")[0].set("descr", piece.alt)
        return
    widths = piece.column_widths(box[2] + 1, size)
    frame = slide.shapes.add_table(len(piece.rows), len(widths), *_in_units(box))
    table, cell_elements = frame.table, iter(frame.element.findall(f".//{A}tc"))
    for column, width in enumerate(widths):
        table.columns[column].width = Emu(round(width * box[2] / sum(widths) * PIXEL))
    for row, (cells, height) in enumerate(zip(piece.rows, piece.row_heights(box[2] + 1, size))):
        table.rows[row].height = Emu(round(height * PIXEL))
        for cell, html, align in zip(table.rows[row].cells, cells, piece.alignments):
            cell.margin_top = cell.margin_bottom = Emu(2 * PIXEL)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            converted.fill(element := next(cell_elements), slide.part, [html], size, align)
            # An empty cell would take the default type size, and stretch its row.
            element.findall(f".//{A}p")[-1].get_or_add_endParaRPr().set("sz", str(size * 75))
