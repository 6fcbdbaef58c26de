import io
import math

import pytest
from PIL import Image

from lecture_lib import gallery
from lecture_lib.notebook import explore, explorer, playground
from lecture_lib.notebook.explorer import Explorer
from lecture_lib.notebook.playground import Playground
from lecture_lib.stills import MARK, WIDGET, keep_stills


@pytest.fixture
def outputs(monkeypatch):
    shown = []
    monkeypatch.setattr(explorer, "display", lambda data, metadata, raw: shown.append((data, metadata)))
    return shown


def answers_of(widget):
    answers = []
    widget.send = lambda content, buffers=None: answers.append((content, buffers))
    return answers


def test_the_still_is_an_output_of_its_own_with_real_alt_text(outputs):
    explore("turn_the_line", angle=50)
    (widget, _), (data, metadata) = outputs
    assert list(widget) == [WIDGET]
    assert data["image/png"] == gallery.render("turn_the_line", angle=50)
    assert "At 50°" in data["text/plain"]
    assert f'alt="{data["text/plain"]}"' in data["text/html"]
    assert metadata["lecture_lib"]["settings"] == {"angle": 50}


def test_in_colab_the_widget_names_its_manager(outputs, monkeypatch):
    colab = {WIDGET: {"colab": {"custom_widget_manager": {}}}}
    monkeypatch.setattr(Explorer, "_repr_mimebundle_", lambda self: ({WIDGET: {}}, colab))
    explore("turn_the_line")
    assert outputs[0][1][WIDGET] == colab[WIDGET]


def test_saving_drops_our_widgets_and_no_others(outputs):
    playground()
    widget, still = (dict(zip(["data", "metadata"], output)) for output in outputs)
    stored_by_1_1 = {"data": {WIDGET: {}, "image/png": ""}, "metadata": {MARK: True}}
    theirs = {"data": {WIDGET: {}}, "metadata": {}}
    cell = {"outputs": [widget, still, stored_by_1_1, theirs]}
    keep_stills({"type": "notebook", "content": {"cells": [{}, cell]}})
    kept = [set(output["data"]) for output in cell["outputs"]]
    assert kept == [{"image/png", "text/html", "text/plain"}, {"image/png"}, {WIDGET}]


def test_a_start_with_no_solution_shows_the_reason(outputs):
    explore("playground", preset="moon")
    data, _ = outputs[-1]
    assert "Nearest: moons" in data["text/plain"]
    assert Image.open(io.BytesIO(data["image/png"])).format == "PNG"


def test_misspelt_names_are_refused():
    with pytest.raises(ValueError, match="Nearest: angle"):
        explore("turn_the_line", angel=3)
    with pytest.raises(ValueError, match="Nearest: moons"):
        playground("moon")


def test_a_fault_in_a_figure_is_answered_and_raised(monkeypatch):
    widget = Explorer("turn_the_line", {})
    monkeypatch.setattr(widget.renderer, "frame", lambda settings: 1 / 0)
    answers = answers_of(widget)
    with pytest.raises(ZeroDivisionError):
        widget.answer({"id": 7, "places": [0]})
    assert answers == [({"id": 7, "failure": "ZeroDivisionError: division by zero"}, None)]


def test_the_plane_stays_under_the_mouse_whatever_is_drawn():
    widget = Playground("moons")
    answers = answers_of(widget)
    wanted = {"C": math.inf, "gamma": 1, "kernel": "linear", "preset": "moons"}
    places = [list(gallery.find("playground").sliders[name]).index(value) for name, value in wanted.items()]
    points = [[-1, 0, 1], [0, 0, -1], [3.5, 0, 1]]
    for count, words in enumerate(["No points", "Only one class", "2 support vectors", "No hard margin"]):
        widget.answer({"id": count, "places": places, "points": points[:count]})
        facts, _ = answers[-1]
        assert words in facts["alt"]
        assert facts["plane"] == pytest.approx(widget.setup["plane"], abs=0.002)
