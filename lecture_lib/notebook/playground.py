"""An explorer whose points the learner places by mouse."""

from lecture_lib.gallery.playground import PRESETS, VIEW_LIMITS, preset_points
from lecture_lib.gallery.render import CourseFigure
from lecture_lib.notebook.explorer import Explorer, FrameRequest, web_files

AFTER_RELOAD = "This is a still picture. Points that you add are not saved: run the cell to start again."


class Playground(Explorer):
    """The browser keeps the points, as [x₁, x₂, class], and sends them with each request."""

    _esm = web_files("picture.js", "controls.js", "playground.js")

    def __init__(self, preset: str, **settings: object) -> None:
        names = [preset, *PRESETS]
        presets = {name: [[*row, label] for row, label in zip(*preset_points(name))] for name in names}
        super().__init__("playground", {"preset": preset, **settings})
        self.still["text/html"] = f"{self.still['text/html']!s}<p>{AFTER_RELOAD}</p>"
        self.setup = (
            self.frame_metadata(self.first_figure) | self.setup | {"presets": presets, "reach": VIEW_LIMITS}
        )

    def settings_for(self, request: FrameRequest) -> dict[str, object]:
        """The controls' settings, and the learner's points."""
        points = request["points"]
        return super().settings_for(request) | {"X": [p[:2] for p in points], "y": [p[2] for p in points]}

    def frame_metadata(self, fig: CourseFigure) -> dict[str, object]:
        """Adds the position of the axes, as fractions of the picture: left, bottom, width and height."""
        if not fig.axes:
            return super().frame_metadata(fig)
        (ax,) = fig.axes
        alt = f"{self.renderer.spec.title}. {ax.get_title()}"
        return {"alt": alt, "plane": [float(side) for side in ax.get_position().bounds]}


def playground(preset: str = "moons", kernel: str = "rbf", C: float = 10.0, gamma: float = 1.0) -> None:
    """Add, move and remove points by mouse, and watch an SVM follow. The arguments set where it starts.

    Args:
        preset: The first points: "moons", "blobs", "xor", "rings" or "empty".
        kernel: "linear", "poly" or "rbf".
        C: The penalty for slack. `math.inf` gives the hard margin.
        gamma: The kernel's γ. The linear kernel ignores it.

    >>> playground("xor", kernel="poly")  # doctest: +ELLIPSIS
    {...
    """
    Playground(preset, kernel=kernel, C=C, gamma=gamma).show()
