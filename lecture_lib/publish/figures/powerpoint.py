"""A 16:9 PowerPoint deck with one entry a slide."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pptx
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.dml.fill import FillFormat
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.oxml.xmlchemy import OxmlElement
from pptx.presentation import Presentation
from pptx.shapes.base import BaseShape
from pptx.slide import Slide
from pptx.text.text import TextFrame
from pptx.util import Emu, Inches, Pt

from lecture_lib.gallery.registry import Entry, FigureSpec, Formula, WorkedTable
from lecture_lib.markup import Table
from lecture_lib.plots.theme import THEMES, Theme
from lecture_lib.publish.figures.cells import cells
from lecture_lib.publish.figures.options import Options

WIDTH, HEIGHT = Emu(12_192_000), Emu(6_858_000)
SIDE, TOP = Inches(0.4), Inches(1.25)
CONTENT_SIZE = (WIDTH - 2 * SIDE, HEIGHT - TOP - Inches(0.2))  # a projector figure fits unshrunk
TITLE_ONLY = 5
FORMULA_ZOOM = 1.8


def deck(entries: Sequence[Entry], pngs: Mapping[str, bytes], options: Options) -> bytes:
    """The contents of a .pptx file. `pngs` holds the picture of each figure and formula, by name."""
    theme = replace(THEMES[options.theme], font=options.font)
    presentation = _blank(theme)
    for entry in entries:
        slide = presentation.slides.add_slide(presentation.slide_layouts[TITLE_ONLY])
        _write(slide.shapes.title.text_frame, entry.title, 30 if len(entry.title) < 65 else 24, theme)
        slide.shapes.title.text_frame.paragraphs[0].alignment = PP_ALIGN.LEFT
        notes = [entry.caption]
        if isinstance(entry, WorkedTable):
            table = entry.build()
            shape, alt = _table(slide, table, theme), entry.caption
            notes += [table.caption]
        elif isinstance(entry, Formula):
            shape, alt = _picture(slide, pngs[entry.name], FORMULA_ZOOM), entry.latex
            notes += [f"LaTeX: {entry.latex}"]
        elif isinstance(entry, FigureSpec):
            shape, alt = _picture(slide, pngs[entry.name], float("inf")), entry.alt
        shape.name = entry.name
        # python-pptx has no property for alt text.
        shape.element.xpath(".//p:cNvPr")[0].set("descr", alt)
        slide.notes_slide.notes_text_frame.text = "\n".join(filter(None, notes))
    presentation.save(file := io.BytesIO())
    return _without_dates(file)


def _blank(theme: Theme) -> Presentation:
    presentation = pptx.Presentation()
    master, stretch = presentation.slide_master, WIDTH / presentation.slide_width
    presentation.slide_width, presentation.slide_height = WIDTH, HEIGHT
    del presentation.element.sldSz.attrib["type"]
    # The template's layouts are 4:3. Stretch them, for the slides that an instructor adds.
    for page in (master, *presentation.slide_layouts):
        for shape in page.placeholders:
            if shape.element.xfrm is not None:
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    title = master.placeholders[0]
    title.left, title.top, title.width, title.height = SIDE, Inches(0.25), CONTENT_SIZE[0], Inches(0.9)
    _fill(master.background.fill, theme.paper)
    # A dark theme, for the text that an instructor adds. Hex codes of greys sort by lightness.
    if theme.paper < theme.ink:
        master.element.xpath("p:clrMap")[0].attrib.update({"bg1": "dk1", "tx1": "lt1"})
    properties = presentation.core_properties
    properties.title, properties.last_modified_by, properties.comments = "Course figures", "", ""
    _list_notes_master(presentation)
    return presentation


def _list_notes_master(presentation: Presentation) -> None:
    """python-pptx leaves this list out, and Keynote refuses a deck that has notes without it."""
    link = presentation.part.relate_to(presentation.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters, master = OxmlElement("p:notesMasterIdLst"), OxmlElement("p:notesMasterId")
    master.set(qn("r:id"), link)
    masters.append(master)
    presentation.element.sldMasterIdLst.addnext(masters)


def _picture(slide: Slide, png: bytes, max_zoom: float) -> BaseShape:
    image = Image.open(io.BytesIO(png))
    natural = [Inches(pixels / image.info["dpi"][0]) for pixels in image.size]
    zoom = min(max_zoom, CONTENT_SIZE[0] / natural[0], CONTENT_SIZE[1] / natural[1])
    width, height = (round(zoom * side) for side in natural)
    return slide.shapes.add_picture(io.BytesIO(png), *_centred(width, height))


def _table(slide: Slide, table: Table, theme: Theme) -> BaseShape:
    lines = cells(table)
    # Widths in ems, with room for a wider font than the template's.
    ems = [0.6 * max(map(len, column)) + 1.5 for column in zip(*lines)]
    size = max(6, int(min(24, CONTENT_SIZE[0] / Pt(sum(ems)), CONTENT_SIZE[1] / Pt(1.5 * len(lines)))))
    height = min(CONTENT_SIZE[1], Pt(2 * size) * len(lines))
    widths = [Pt(size * em) for em in ems]
    shape = slide.shapes.add_table(len(lines), len(ems), *_centred(sum(widths), height))
    for column, width in enumerate(widths):
        shape.table.columns[column].width = width
    for row, line in enumerate(lines):
        color = theme.tint(theme.muted, 0.1 * (row % 2 == 0)) if row else theme.tint(theme.negative, 0.3)
        for column, words in enumerate(line):
            cell = shape.table.cell(row, column)
            _fill(cell.fill, color)
            _write(cell.text_frame, words, size, theme)
            cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
            cell.vertical_anchor, cell.margin_top, cell.margin_bottom = MSO_ANCHOR.MIDDLE, Emu(0), Emu(0)
    return shape


def _centred(width: int, height: int) -> tuple[Emu, Emu, Emu, Emu]:
    return Emu((WIDTH - width) // 2), Emu(TOP + (CONTENT_SIZE[1] - height) // 2), Emu(width), Emu(height)


def _write(frame: TextFrame, words: str, size: float, theme: Theme) -> None:
    run = frame.paragraphs[0].add_run()
    # An empty cell would take the default type size, and stretch its row.
    run.text, run.font.size, run.font.name = words or " ", Pt(size), theme.font
    _fill(run.font.fill, theme.ink)


def _fill(fill: FillFormat, color: str) -> None:
    fill.solid()
    fill.fore_color.rgb = RGBColor.from_string(color.removeprefix("#"))


def _without_dates(file: io.BytesIO) -> bytes:
    with zipfile.ZipFile(file) as dated, zipfile.ZipFile(result := io.BytesIO(), "w") as undated:
        for name in dated.namelist():
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)
    return result.getvalue()
