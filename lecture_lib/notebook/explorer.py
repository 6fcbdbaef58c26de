"""An interactive figure, which is drawn again whenever one of its controls changes."""

from importlib.resources import files
from typing import NotRequired, TypedDict

import anywidget
import traitlets
from IPython.display import display

from lecture_lib.gallery.controls import controls_of
from lecture_lib.gallery.frames import FrameRenderer
from lecture_lib.gallery.registry import CSS_PIXELS_PER_INCH, find_figure
from lecture_lib.gallery.render import CourseFigure
from lecture_lib.notebook.display import still
from lecture_lib.stills import MARK, WIDGET


def web_files(*names: str) -> str:
    """Scripts or styles, joined: a widget is sent to the browser as one module."""
    return "\n".join((files(__package__) / "web" / name).read_text("utf-8") for name in names)


class FrameRequest(TypedDict):
    """A message from the browser. `places` has an index into the values of each control."""

    id: int
    places: list[int]
    points: NotRequired[list[list[float]]]  # only the playground sends these


class Explorer(anywidget.AnyWidget):
    """The widget. The browser asks for one frame at a time, and the kernel draws it."""

    _esm = web_files("picture.js", "controls.js", "explorer.js")
    _css = web_files("explorer.css")

    # The steps along a control whose frames the browser fetches while the learner looks.
    look_ahead: tuple[int, ...] = (1, -1, 2, -2)

    setup = traitlets.Dict().tag(sync=True)
    first_picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, name: str, settings: dict[str, object]) -> None:
        spec = find_figure(name)
        spec.check_settings(settings)
        self.settings = settings
        self.controls = controls_of(spec, settings)
        self.renderer = FrameRenderer(spec)
        self.first_figure, message = self.renderer.figure(settings)
        self.still, self.still_metadata = still(name, settings, self.first_figure)
        if message:
            del self.still_metadata["lecture_lib"]  # a deck could not draw it again
        setup = {
            "figure": name,
            "title": spec.title,
            "alt": self.first_figure.alt,
            "size": [round(CSS_PIXELS_PER_INCH * inches) for inches in spec.size],
            "lookAhead": self.look_ahead,
            "controls": [control.describe() for control in self.controls],
        }
        super().__init__(setup=setup, first_picture=self.still["image/png"])
        self.on_msg(lambda _, request, __: self.answer(request))

    def show(self) -> None:
        """Two outputs: the widget, and a still for viewers that have no kernel, which the widget hides."""
        # anywidget's own bundle also tells Colab how to load it.
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display({WIDGET: data[WIDGET]}, metadata=metadata | {MARK: True}, raw=True)
        display(self.still, metadata=self.still_metadata | {MARK: True}, raw=True)

    def answer(self, request: FrameRequest) -> None:
        """Send the frame that was asked for, or else what went wrong: the browser waits for one of them."""
        try:
            frame = self.renderer.frame(self.settings_for(request))
        except Exception as error:
            self.send({"id": request["id"], "failure": f"{type(error).__name__}: {error}"})
            raise
        self.send({"id": request["id"], **self.frame_metadata(frame.figure)}, [frame.encode()])

    def settings_for(self, request: FrameRequest) -> dict[str, object]:
        """The figure's settings for a request."""
        chosen = {control.name: control.values[i] for control, i in zip(self.controls, request["places"])}
        return self.settings | chosen

    def frame_metadata(self, fig: CourseFigure) -> dict[str, object]:
        """What the browser receives about a frame, besides its picture."""
        return {"alt": fig.alt}


def explore(name: str, /, **settings: object) -> None:
    """Show a course figure with a control for each of its sliders.

    Args:
        name: The figure's name. `lecture-lib figures --list` has the names and their settings.
        **settings: Where the controls start, and values for the figure's other settings. A figure that
            draws data also takes yours, such as `X`, (rows, features), and `y`, (rows,).

    >>> explore("playground", C=10)  # doctest: +ELLIPSIS
    {...
    """
    Explorer(name, settings).show()
