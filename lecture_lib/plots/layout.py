"""Axes for which the constrained layout leaves enough room, even when their scales are equal."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox


class Panel(Axes):
    """Axes that tell the layout how much room their labels need.

    Axes with equal scales fill only part of their grid cell. Matplotlib counts the rest as room for labels,
    then shrinks the cell, and the title is cut off. So the labels are measured as if the cell were full.
    """

    def get_tightbbox(
        self,
        renderer: RendererBase | None = None,
        *,
        call_axes_locator: bool = True,
        bbox_extra_artists: Sequence[Artist] | None = None,
        for_layout_only: bool = False,
    ) -> Bbox | None:
        """The box around the axes and their labels."""
        box = super().get_tightbbox(
            renderer,
            call_axes_locator=call_axes_locator,
            bbox_extra_artists=bbox_extra_artists,
            for_layout_only=for_layout_only,
        )
        if box is None or not for_layout_only or self.get_aspect() == "auto":
            return box
        cell = self.get_position(original=True).transformed(self.figure.transSubfigure)
        return Bbox(cell.get_points() + box.get_points() - self.bbox.get_points())
