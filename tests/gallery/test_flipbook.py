import gc
import re
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib.transforms import Affine2D

import lecture_lib as ll
from lecture_lib import gallery
from lecture_lib.gallery.frames import pen
from lecture_lib.gallery.frames.flipbook import CHECKED_SERIES, Flipbook
from lecture_lib.gallery.frames.stencil import Stencil
from lecture_lib.gallery.render import canvas, paint
from lecture_lib.plots import labels
from lecture_lib.plots.theme import themed

EXPLORERS = [entry for entry in gallery.everything() if getattr(entry, "sliders", None)]


def spec_of(draw):
    return gallery.FigureSpec("trial", "trial", "Trial", "", "A trial.", draw, (4, 3), {})


def assert_fresh(flipbook, settings):
    frame = flipbook.frame(settings)
    with themed():
        fig = canvas(flipbook.spec.size)
        if frame.message:
            with pytest.raises((ValueError, ll.ConvergenceError)):
                paint(fig, flipbook.spec, settings)
            return
        paint(fig, flipbook.spec, settings)
        fig.canvas.draw()
    assert np.array_equal(frame.image, np.asarray(fig.canvas.buffer_rgba())[..., :3]), settings


@pytest.mark.parametrize("spec", EXPLORERS, ids=lambda spec: spec.name)
def test_frames_of_the_course_equal_fresh_renders(spec):
    flipbook = Flipbook(spec)
    flipbook.frame({})
    for end in (0, -1):
        assert_fresh(flipbook, {name: values[end] for name, values in spec.sliders.items()})


CHANGES = {
    "limits": lambda ax: ax.set_xlim(0.5, 2.6),
    "direction": lambda ax: ax.invert_yaxis(),
    "offset": lambda ax: ax.set_ylim(1e6, 1e6 + 2),
    "scale": lambda ax: ax.set_yscale("log"),
    "label": lambda ax: ax.set_xlabel("other"),
    "label colour": lambda ax: ax.xaxis.label.set_color("red"),
    "label side": lambda ax: ax.xaxis.set_label_position("top"),
    "label place": lambda ax: ax.yaxis.set_label_coords(-0.3, 0.2),
    "tick words": lambda ax: ax.xaxis.set_major_formatter(lambda value, _: f"{value}%"),
    "tick places": lambda ax: ax.set_xticks([1, 1.2, 2.9]),
    "tick names": lambda ax: ax.set_xticks([1, 2], ["one", "two"]),
    "tick name count": lambda ax: ax.set_xticks([1, 2, 9], [1, 2.5, "beyond the view"]),
    "tick count": lambda ax: ax.locator_params(nbins=2),
    "tick format": lambda ax: ax.ticklabel_format(scilimits=(2, 2)),
    "one tick": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "tick style": lambda ax: ax.tick_params(labelrotation=40),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "grid": lambda ax: ax.grid(),
    "spine": lambda ax: ax.spines["left"].set_position(("data", 2)),
    "spine colour": lambda ax: ax.spines["left"].set_color("red"),
    "no axis": lambda ax: ax.set_axis_off(),
    "title": lambda ax: ax.set_title("two\nlines"),
    "title size": lambda ax: ax.title.set_fontsize(20),
    "aspect": lambda ax: ax.set_aspect(3),
    "twin": lambda ax: ax.twinx().set_ylabel("twin"),
    "legend words": lambda ax: ax.lines[0].set_label("other"),
    "legend colour": lambda ax: ax.lines[0].set_color("red"),
    "legend marker": lambda ax: ax.lines[0].set_marker("s"),
    "legend dashes": lambda ax: ax.lines[0].set_linestyle((0, (1, 4))),
    "legend points": lambda ax: ax.collections[0].set_sizes([200]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_part_of_an_earlier_frame_shows_when_it_has_changed(change):
    def draw(fig, changed=False):
        ax = fig.subplots()
        ax.plot([1, 2, 3], [1, 3, 2], marker="o", label="line")
        ax.scatter([2], [2], label="point")
        ax.set(xlabel="x", ylabel="y", title="title")
        if changed:
            CHANGES[change](ax)
        labels.legend(fig)

    flipbook = Flipbook(spec_of(draw))
    flipbook.frame({})
    assert_fresh(flipbook, {"changed": True})


def test_an_axis_follows_the_other_axis_when_its_spine_crosses_it():
    def draw(fig, left=-1):
        ax = fig.subplots()
        ax.set(xlim=(left, left + 4), xticks=[])
        ax.spines["left"].set_position("zero")

    flipbook = Flipbook(spec_of(draw))
    for left in (-2, -3):
        assert_fresh(flipbook, {"left": left})


def test_a_3d_panel_turns_and_rescales():
    def draw(fig, azim=30, top=1):
        ax = fig.add_subplot(projection="3d", azim=azim)
        ax.scatter([0, 1], [0, 1], [0, 1])
        ax.set(zlim=(0, top), zlabel="z")

    flipbook = Flipbook(spec_of(draw))
    for settings in ({}, {"azim": 50}, {"top": 3}, {}):
        assert_fresh(flipbook, settings)


@pytest.mark.parametrize("error", [ValueError, ll.ConvergenceError])
def test_a_refusal_becomes_the_picture(error):
    def draw(fig):
        fig.subplots()
        raise error("Lower C, which costs $1 or $2.")

    frame = Flipbook(spec_of(draw)).frame({})
    assert frame.message == "Lower C, which costs $1 or $2."
    assert not frame.figure.axes
    assert [text.get_text() for text in frame.figure.texts] == [frame.message]


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(pen, "MEMORY_LIMIT", 5)

    def draw(fig, n=0):
        fig.text(0.5, 0.5, str(n))

    flipbook = Flipbook(spec_of(draw))
    for n in range(20):
        flipbook.frame({"n": n})
    assert len(flipbook.pen.memory) < 10


def test_the_panels_may_change_from_frame_to_frame():
    def draw(fig, panels=1):
        axes = fig.subplots(1, panels, sharey=True, squeeze=False)[0] if panels else [fig.add_subplot()]
        axes[0].plot([0, 5], [0, 7])
        fig.colorbar(axes[-1].scatter([1], [9], c=[panels]))

    flipbook = Flipbook(spec_of(draw))
    for panels in (1, 1, 2, 2, 0, 0, 2):
        assert_fresh(flipbook, {"panels": panels})


def test_copied_panels_follow_their_limits_however_many_transforms_are_added():
    stencil = Stencil((4, 3))
    for _ in range(5):
        (ax,) = stencil.painted(lambda fig: fig.subplots()).axes
        gc.collect()
        along_x = ax.get_xaxis_transform()
        along_x.transform((1, 0))
        others = [ax.transData + Affine2D() for _ in range(3000)]
        others += [type(along_x)(ax.transData, ax.transAxes) for _ in range(3000)]
        ax.set_xlim(0, 2)
        assert along_x.transform((2, 0))[0] == pytest.approx(ax.bbox.x1)


def test_panels_that_cannot_be_guessed_are_made_afresh():
    labels = iter(range(99))

    def draw(fig):
        fig.subplots(subplot_kw={"label": str(next(labels))}).plot([0, 1])

    assert_fresh(Flipbook(spec_of(draw)), {})


def test_other_tick_names_in_the_same_places_are_drawn():
    def draw(fig, names="ab"):
        fig.subplots().set_xticks([0, 1], list(names))

    flipbook = Flipbook(spec_of(draw))
    for names in ("ab", "ac"):
        assert_fresh(flipbook, {"names": names})


def test_the_short_cuts_are_checked_on_the_pinned_matplotlib():
    """After an upgrade, set CHECKED_SERIES to the new series, and mend what the tests above then find."""
    pins = (Path(__file__).parents[2] / "requirements.txt").read_text("utf-8")
    assert tuple(map(int, re.search(r"^matplotlib==(\d+)\.(\d+)", pins, re.M).groups())) == CHECKED_SERIES


def test_an_unchecked_matplotlib_gets_fresh_renders(monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (CHECKED_SERIES[0], CHECKED_SERIES[1] + 1, 0))
    for short_cut in ("Pen", "Stencil", "reuse_parts"):
        monkeypatch.delattr(f"lecture_lib.gallery.frames.flipbook.{short_cut}")
    assert_fresh(Flipbook(gallery.find("turn_the_line")), {"angle": 40})


def test_garbage_collection_is_back_on_after_a_fault():
    with pytest.raises(ZeroDivisionError):
        Flipbook(spec_of(lambda fig: 1 / 0)).frame({})
    assert gc.isenabled()
