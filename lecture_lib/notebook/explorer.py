"""A figure that follows its sliders."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.display import display

import lecture_lib as ll
from lecture_lib.gallery.controls import controls_of
from lecture_lib.gallery.frames.flipbook import Flipbook, Frame
from lecture_lib.gallery.registry import find_figure
from lecture_lib.notebook.display import CSS_PIXELS_PER_INCH, still
from lecture_lib.stills import MARK, WIDGET


def web_files(*names: str) -> str:
    """Scripts or styles, joined: a widget is sent to the browser as one module."""
    return "\n".join((files(__package__) / "web" / name).read_text("utf-8") for name in names)


class Explorer(anywidget.AnyWidget):
    """Answers the browser's requests for frames, one at a time. Each names a place on every control."""

    _esm = web_files("picture.js", "controls.js", "explorer.js")
    _css = web_files("explorer.css")

    # The steps along a control whose frames the browser fetches while the learner looks.
    look_ahead: tuple[int, ...] = (1, -1, 2, -2)

    setup = traitlets.Dict().tag(sync=True)
    first_picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        spec = find_figure(name)
        spec.check_settings(settings)
        self.settings = settings
        self.controls = controls_of(spec, settings)
        self.flipbook = Flipbook(spec)
        try:
            self.still, self.still_metadata = still(name, settings)
        except (ValueError, ll.ConvergenceError) as error:
            self.still = {"image/png": self.flipbook.frame(settings).encode("png"), "text/plain": str(error)}
            self.still_metadata = {"image/png": {"width": round(CSS_PIXELS_PER_INCH * spec.size[0])}}
        setup = {
            "figure": name,
            "title": spec.title,
            "alt": self.still["text/plain"],
            "size": [round(CSS_PIXELS_PER_INCH * inches) for inches in spec.size],
            "lookAhead": self.look_ahead,
            "controls": [control.describe() for control in self.controls],
        }
        super().__init__(setup=setup, first_picture=self.still["image/png"])
        self.on_msg(lambda _, request, __: self.answer(request))

    def show(self) -> None:
        """One output: the widget, and a still for viewers that have no kernel."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display(self.still | {WIDGET: view}, metadata=self.still_metadata | {MARK: True}, raw=True)

    def answer(self, request: dict[str, Any]) -> None:
        """Send the frame that was asked for, or else what went wrong: the browser waits for one of them."""
        try:
            frame = self.flipbook.frame(self.settings_for(request))
        except Exception as error:
            self.send({"id": request["id"], "failure": f"{type(error).__name__}: {error}"})
            raise
        self.send({"id": request["id"], **self.facts(frame)}, [frame.encode()])

    def settings_for(self, request: dict[str, Any]) -> dict[str, Any]:
        """The figure's settings for a request."""
        chosen = {control.name: control.values[i] for control, i in zip(self.controls, request["places"])}
        return self.settings | chosen

    def facts(self, frame: Frame) -> dict[str, Any]:
        """What the browser is told about a frame."""
        return {"alt": frame.message or self.flipbook.spec.alt}


def explore(name: str, /, **settings: Any) -> None:
    """Show a course figure with a control for each of its sliders. Keywords set where they start.

    >>> explore("playground", C=10)  # doctest: +ELLIPSIS
    {'image/png': ...
    """
    Explorer(name, settings).show()
