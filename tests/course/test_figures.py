"""Every figure is legible, in one notation, and truly described. Choose a topic with `-k`."""

import re
from itertools import combinations

import pytest
from matplotlib.text import Text

from lecture_lib import gallery
from lecture_lib.gallery.registry import CSS_PIXELS_PER_INCH
from lecture_lib.notation import SYMBOLS, Notation, Symbol

FIGURES = [entry for entry in gallery.everything() if isinstance(entry, gallery.FigureSpec)]
# Every symbol is replaced, by letters as wide as those of any notation.
OTHER = Notation(dict(zip(SYMBOLS, [Symbol("β"), Symbol("β", "0"), Symbol("ω"), Symbol("ζ"), Symbol("ψ")])))
PIXELS_PER_POINT = CSS_PIXELS_PER_INCH / 72

pytestmark = pytest.mark.filterwarnings("error")


def named(spec):
    return f"{spec.topic}-{spec.name}"


def drawn_texts(fig):
    """Each text that reaches the canvas, with its box in pixels."""
    texts, draw = {}, Text.draw
    fig.get_layout_engine().execute(fig)
    fig.set_layout_engine("none")

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            texts[text] = Text.get_window_extent(text, renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        fig.draw_without_rendering()
    return texts


def faults(fig, notation=None):
    """What is wrong with a figure's text, in words."""
    texts, page = drawn_texts(fig), fig.bbox.padded(1)
    found = []
    for text, box in texts.items():
        words, size = text.get_text(), text.get_fontsize() * PIXELS_PER_POINT
        is_title = words == fig.get_suptitle() or any(text is ax.title for ax in fig.axes)
        if not all(page.contains(*corner) for corner in box.corners()):
            found.append(f"{words!r} is cut off")
        if re.search(r"[$\\]", words):
            found.append(f"{words!r} is raw LaTeX")
        if fig.theme.for_slides and size < (24 if is_title else 18) - 1e-6:
            found.append(f"{words!r} has only {size:.0f} px")
        if notation and notation.text(words) != words:
            found.append(f"{words!r} needs symbols()")
    upright = [(t.get_text(), box.padded(-2)) for t, box in texts.items() if t.get_rotation() % 90 == 0]
    pairs = combinations(upright, 2)
    return found + [f"{a!r} overlaps {b!r}" for (a, one), (b, other) in pairs if one.overlaps(other)]


@pytest.mark.parametrize("spec", FIGURES, ids=named)
def test_in_a_notebook_its_text_is_whole_and_apart(spec):
    assert faults(gallery.draw(spec.name)) == []


@pytest.mark.parametrize("spec", FIGURES, ids=named)
def test_on_a_slide_it_is_legible_and_in_one_notation(spec):
    fig = gallery.draw(spec.name, theme="projector", notation=OTHER)
    assert fig.get_figwidth() * CSS_PIXELS_PER_INCH <= 1200
    assert fig.get_figheight() * CSS_PIXELS_PER_INCH <= 580
    assert faults(fig, OTHER) == []


@pytest.mark.parametrize("spec", FIGURES, ids=named)
def test_it_is_described_at_both_ends_of_its_sliders(spec):
    assert spec.title
    assert spec.caption
    assert len(spec.alt) > 40
    for name, values in spec.sliders.items():
        assert spec.defaults[name] in values
        for value in {values[0], values[-1]} - {spec.defaults[name]}:
            try:
                fig = gallery.draw(spec.name, notation=OTHER, **{name: value})
            except ValueError as error:
                assert "separa" in str(error)
                continue
            assert fig.axes
            assert spec.in_notation(OTHER).alt not in fig.alt
            assert f"{name.replace('_', ' ')} = " in fig.caption
            # The caption and the alt text hold the picture's titles, axis labels and legend.
            words = re.sub(r"Drawn with .*?\.( |$)", "", f"{fig.alt} {fig.caption}")
            assert OTHER.text(words) == words, "a symbol needs symbols()"


@pytest.mark.parametrize("theme", ["notebook", "projector"])
@pytest.mark.parametrize("name", ["return_more_results", "roc_step_by_step"])
def test_the_threshold_in_a_ranking_touches_no_score(name, theme):
    fig = gallery.draw(name, theme=theme)
    boxes, column = drawn_texts(fig), fig.axes[0]
    (line,) = column.lines
    stroke = line.get_window_extent().padded(line.get_linewidth() / 2 * fig.dpi / 72)
    assert len(column.texts) == 20
    assert [text.get_text() for text in column.texts if boxes[text].overlaps(stroke)] == []
