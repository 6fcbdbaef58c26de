import io
import math
from dataclasses import replace

import pytest
from PIL import Image

from lecture_lib import gallery
from lecture_lib.notebook import explore, explorer, playground
from lecture_lib.notebook.display import still
from lecture_lib.notebook.explorer import Explorer
from lecture_lib.notebook.playground import Playground
from lecture_lib.stills import WIDGET, keep_stills


@pytest.fixture
def outputs(monkeypatch):
    shown = []
    monkeypatch.setattr(explorer, "display", lambda data, metadata, raw: shown.append((data, metadata)))
    return shown


def answers_of(widget):
    answers = []
    widget.send = lambda content, buffers=None: answers.append((content, buffers))
    return answers


def test_one_output_holds_the_widget_and_the_still(outputs):
    explore("turn_the_line", angle=50)
    ((data, metadata),) = outputs
    assert data.pop(WIDGET)["model_id"]
    assert data == still("turn_the_line", {"angle": 50})[0]
    assert metadata["lecture_lib"]["settings"] == {"angle": 50}


def test_saving_drops_our_widgets_and_no_others(outputs):
    playground()
    ours = dict(zip(["data", "metadata"], outputs[0]))
    theirs = {"data": {WIDGET: {}, "image/png": ""}, "metadata": {}}
    keep_stills({"type": "notebook", "content": {"cells": [{}, {"outputs": [ours, theirs, {"text": "1"}]}]}})
    assert set(ours["data"]) == {"image/png", "text/plain"}
    assert WIDGET in theirs["data"]


def test_a_start_with_no_solution_shows_the_reason(outputs):
    explore("playground", preset="moon")
    ((data, _),) = outputs
    assert "Nearest: moons" in data["text/plain"]
    assert Image.open(io.BytesIO(data["image/png"])).format == "PNG"


def test_misspelt_names_are_refused():
    with pytest.raises(ValueError, match="Nearest: angle"):
        explore("turn_the_line", angel=3)
    with pytest.raises(ValueError, match="Nearest: moons"):
        playground("moon")


def test_a_fault_in_a_figure_is_answered_and_raised():
    widget = Explorer("turn_the_line", {})
    widget.flipbook.spec = replace(widget.flipbook.spec, draw=lambda fig, angle=0: 1 / 0)
    answers = answers_of(widget)
    with pytest.raises(ZeroDivisionError):
        widget.answer({"id": 7, "places": [0]})
    assert answers == [({"id": 7, "failure": "ZeroDivisionError: division by zero"}, None)]


def test_the_plane_stays_under_the_mouse_whatever_is_drawn():
    widget = Playground({"preset": "moons"})
    answers = answers_of(widget)
    wanted = {"C": math.inf, "gamma": 1, "kernel": "linear", "preset": "moons"}
    places = [list(gallery.find("playground").sliders[name]).index(value) for name, value in wanted.items()]
    points = [[-1, 0, 1], [0, 0, -1], [3.5, 0, 1]]
    for count, words in enumerate(["No points", "Only one class", "2 support vectors", "No hard margin"]):
        widget.answer({"id": count, "places": places, "points": points[:count]})
        facts, _ = answers[-1]
        assert words in facts["alt"]
        assert facts["plane"] == pytest.approx(widget.setup["plane"], abs=0.002)
