"""A drawn figure works wherever a matplotlib figure does, and says what it shows."""

import io

import matplotlib
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from lecture_lib import gallery
from lecture_lib.gallery.frames import FrameRenderer
from lecture_lib.gallery.render import encode
from lecture_lib.markup import Html, Table
from lecture_lib.notation import load
from lecture_lib.plots.theme import themed
from lecture_lib.plots.wording import short_names

X = pd.DataFrame([[0, 0], [1, 0], [2, 3], [4, 2]], columns=["w", "b"])


def test_it_shows_itself_as_a_cells_last_line():
    data, _ = DisplayFormatter().format(gallery.draw("widest_band"))
    assert "image/png" in data


def test_its_own_savefig_writes_truetype_fonts_and_keeps_the_theme():
    fig = gallery.draw("widest_band", theme="dark")
    fig.savefig(file := io.BytesIO(), format="pdf")
    assert b"/FontFile2" in file.getvalue()
    assert b"/Type3" not in file.getvalue()
    assert {label.get_color() for label in fig.axes[0].get_xticklabels()} == {fig.theme.muted}


def test_pyplot_stays_interactive_if_it_became_so_inside_a_theme():
    with matplotlib.rc_context({"interactive": False, "font.size": 30}):
        with themed():
            matplotlib.interactive(True)
        assert matplotlib.is_interactive()
        assert matplotlib.rcParams["font.size"] == 30


def test_the_users_settings_do_not_change_the_bytes():
    usual = [gallery.render("widest_band", format) for format in ("png", "svg")]
    with matplotlib.rc_context({"font.family": "serif", "axes.grid": True, "savefig.bbox": "tight"}):
        assert [gallery.render("widest_band", format) for format in ("png", "svg")] == usual


def test_a_notation_leaves_the_users_names_alone():
    fig = gallery.draw("widest_band", X=X, y=["w", "w", "b", "b"], notation="beta")
    assert "‖β‖" in fig.axes[0].get_title()
    assert "Axes: b against w. Legend: b, w," in fig.alt


def test_a_tables_markup_is_not_taken_for_a_symbol():
    entry = gallery.WorkedTable("t", "t", "w", "b", lambda: Table(["w₁"], [[Html("<b>b</b>")], [2]]))
    table = entry.in_notation(load("beta")).build()
    assert (table.header, table.rows) == (["β₁"], [["<b>β₀</b>"], [2]])


def test_only_the_default_picture_gets_the_registered_words():
    spec = gallery.find("remove_a_point")
    usual = gallery.draw(spec.name, removed=6, X=None)
    assert (usual.caption, usual.alt) == (spec.caption, spec.alt)
    own = gallery.draw("penguin_margin", X=X, y=[0, 0, 1, 1])
    assert "penguin" not in f"{own.caption} {own.alt}".lower()


@pytest.mark.filterwarnings("error")
def test_characters_that_the_font_lacks_come_from_another():
    # DejaVu Sans has no circled letters. STIX, which also comes with matplotlib, has.
    with matplotlib.rc_context({"font.sans-serif": ["STIXGeneral"]}):
        fig = gallery.draw("widest_band", X=X, y=["Ⓐ", "Ⓐ", "Ⓑ", "Ⓑ"])
    assert fig.legends[0].get_texts()[0].get_fontfamily()[-1] == "STIXGeneral"
    assert encode(fig, "png")
    assert gallery.render("widest_band", X=X, y=["Ⓐ", "Ⓐ", "Ⓑ", "Ⓑ"])


def test_long_names_stay_different():
    assert short_names(["Very satisfied with the service", "ok"], 16) == [
        "Very satisfied\nwith the service",
        "ok",
    ]
    assert len(set(short_names([f"{'a' * 40}{middle}{'z' * 40}" for middle in "123"]))) == 3


def test_a_frame_with_no_solution_has_the_size_of_the_others():
    renderer = FrameRenderer(gallery.find("remove_a_point"), theme="projector", dpi=48)
    solved, refused = renderer.frame({}), renderer.frame({"removed": 99})
    assert (solved.message, solved.image.size) == ("", (410, 290))
    assert "from 1 to 10" in refused.message
    assert refused.image.size == solved.image.size
