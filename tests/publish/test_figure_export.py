import io
import re

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image
from pptx import Presentation

from lecture_lib import gallery
from lecture_lib.markup import Table
from lecture_lib.publish.figures import Options, contents, export, latex, powerpoint, write_figures
from lecture_lib.publish.figures.pictures import pictures
from lecture_lib.publish.lessons import lessons

ONE_OF_EACH = ["remove_a_point", "ten_point_scores", "signed_distance"]
LABEL = r"<b> & $x$ 5% [a]_"
AWKWARD = gallery.WorkedTable("awkward", "dual", LABEL, LABEL, lambda: Table([LABEL], [["α₁₂"]]))


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def png(entry, **options):
    return Image.open(io.BytesIO(pictures(entry, ["png"], Options(**options))["png"])).convert("RGB")


def test_bytes_depend_neither_on_the_run_nor_on_workers_nor_on_other_formats(tmp_path, monkeypatch):
    options = Options(("png", "svg", "pdf", "tex", "pptx"), dpi=50)
    for format in options.formats:
        write_figures(ONE_OF_EACH, tmp_path / "apart", Options((format,), dpi=50))
    monkeypatch.setattr(export, "ENTRIES_PER_WORKER", 1)
    write_figures(ONE_OF_EACH, tmp_path / "together", options)
    assert len(files(tmp_path / "apart")) == 3 * 3 + 2 + 3
    assert files(tmp_path / "apart") == files(tmp_path / "together")


def test_the_readme_stays_whole_and_links_only_what_is_there(tmp_path):
    write_figures(ONE_OF_EACH, tmp_path, Options())
    before = files(tmp_path)
    write_figures(["signed_distance"], tmp_path, Options())
    assert files(tmp_path) == before
    page = before["README.md"].decode()
    in_order = [entry.name for entry in contents.choose() if entry.name in ONE_OF_EACH]
    assert re.findall("^`(.+)` ·", page, re.MULTILINE) == in_order
    assert set(re.findall(r"\]\((\w+/.+?)\)", page)) == {name for name in before if "/" in name}
    assert gallery.find("remove_a_point").caption in page.replace("\\", "")


def test_topics_stand_in_the_order_of_the_lessons():
    topics = list(dict.fromkeys(entry.topic for entry in contents.choose()))
    taught = [lesson.topic for lesson in lessons() if lesson.topic in topics]
    assert topics[: len(taught)] == taught


def test_a_users_readme_is_refused_before_anything_is_drawn(tmp_path, monkeypatch):
    (tmp_path / "README.md").write_bytes(b"mine")
    monkeypatch.delattr(export, "pictures")
    with pytest.raises(ValueError, match=r"README\.md was not written by"):
        write_figures(["widest_band"], tmp_path, Options())
    assert files(tmp_path) == {"README.md": b"mine"}


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_size_dpi_and_theme_reach_every_kind_of_entry(name):
    dark = png(gallery.find(name), size=(8, 5), dpi=40, theme="dark")
    assert dark.size == (320, 200)
    assert np.median(dark) < 50 < 150 < np.max(dark)
    assert np.ptp(png(gallery.find(name), dpi=40, theme="print"), axis=2).max() == 0


def test_a_setting_changes_the_picture():
    entry = gallery.find("remove_a_point")
    assert png(entry, dpi=40, settings={"removed": 2}).tobytes() != png(entry, dpi=40).tobytes()


def test_every_formula_is_drawn_clear_of_its_edges():
    for entry in (entry for entry in gallery.everything() if isinstance(entry, gallery.Formula)):
        ink = np.array(png(entry, dpi=50).convert("L")) < 200
        assert 0 < ink.sum() == ink[2:-2, 2:-2].sum(), entry.name


def test_the_deck_has_titles_alt_text_notes_and_an_editable_table(tmp_path):
    (path,) = write_figures(ONE_OF_EACH, tmp_path, Options(("pptx",), dpi=50))
    deck, entries = Presentation(path), [gallery.find(name) for name in ONE_OF_EACH]
    assert deck.slide_width * 9 == deck.slide_height * 16
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part
    for slide, entry in zip(deck.slides, entries, strict=True):
        title, shape = slide.shapes
        assert title.text == entry.title
        assert entry.caption in slide.notes_slide.notes_text_frame.text
        assert title.top + title.height <= shape.top < shape.top + shape.height <= deck.slide_height
        assert 0 <= shape.left < shape.left + shape.width <= deck.slide_width
    assert deck.slides[0].shapes[1].element.xpath(".//p:cNvPr/@descr") == [entries[0].alt]
    assert [cell.text for cell in deck.slides[1].shapes[1].table.rows[1].cells][:5] == [
        "1",
        "1",
        "3",
        "−1",
        "−3",
    ]


def test_labels_stay_text(monkeypatch):
    (slide,) = Presentation(io.BytesIO(powerpoint.deck([AWKWARD], {}, Options()))).slides
    assert slide.shapes[0].text == slide.shapes[1].table.cell(0, 0).text == LABEL
    assert r"\& \$x\$ 5\% \ensuremath{[}a\ensuremath{]}\_ \\" in latex.source(AWKWARD)
    assert r"\ensuremath{\alpha}\ensuremath{_{12}}" in latex.source(AWKWARD)
    assert b"DejaVuSans-Oblique" not in pictures(AWKWARD, ["svg"], Options())["svg"]
    monkeypatch.setattr(gallery, "everything", lambda: [AWKWARD])
    html = MarkdownIt().render(contents.readme({"dual/awkward.png"}))
    assert "<p>&lt;b&gt; &amp; $x$ 5% [a]_</p>" in html
