"""Square images, such as handwritten digits, alone or in a grid."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from lecture_lib.plots.theme import colors
from lecture_lib.validation import Data, as_matrix, check_count


def grid(
    ax: Axes, rows: Data, columns: int = 10, captions: Sequence[object] | None = None, **style: Any
) -> AxesImage:
    """Draw each row of pixels as a square image, in reading order, with its caption beneath it.

    All the images share one scale, from 0 to the largest value. `style` goes to `imshow`.

    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> _ = grid(ax, np.eye(4)[:3], columns=2, captions="abc")
    >>> [text.get_text() for text in ax.texts]
    ['a', 'b', 'c']
    """
    pixels = as_matrix(rows)
    count, side = len(pixels), math.isqrt(pixels.shape[1])
    if side**2 != pixels.shape[1]:
        raise ValueError(f"A row has {pixels.shape[1]} pixels, which make no square. Pass one image a row.")
    if captions is not None and len(captions) != count:
        raise ValueError(f"There are {count} images but {len(captions)} captions. Give one for each image.")
    columns = min(check_count("columns", columns), count)

    # One large image with gaps draws far faster than a panel for each.
    gap = math.ceil(side / 10) if count > 1 else 0
    width, height = side + gap, side + gap + (0 if captions is None else side // 3)
    mosaic = np.full((math.ceil(count / columns) * height - gap, columns * width - gap), np.nan)
    for number, image in enumerate(pixels.reshape(count, side, side)):
        top, left = number // columns * height, number % columns * width
        mosaic[top : top + side, left : left + side] = image.round(6)
        if captions is not None:
            ax.text(left + side / 2, top + side, str(captions[number]), ha="center", va="top", size="small")
    ax.set_axis_off()
    defaults: dict[str, Any] = {"cmap": colors().pixels, "vmin": 0, "interpolation": "nearest"}
    return ax.imshow(mosaic, **(defaults | style))


def picture(ax: Axes, pixels: Data, signed: bool = False, **style: Any) -> AxesImage:
    """One image in a thin frame. If `signed`, 0 is blank and the two signs take the two classes' colours.

    The result can be passed to `fig.colorbar`.

    >>> from matplotlib.figure import Figure
    >>> picture(Figure().subplots(), [-1, 0, 0, 3], signed=True).get_clim()
    (-3.0, 3.0)
    """
    row = as_matrix(np.asanyarray(pixels).reshape(1, -1))
    if signed:
        limit = float(np.abs(row).max().round(6)) or 1.0
        style = {"cmap": colors().diverging, "vmin": -limit, "vmax": limit} | style
    image = grid(ax, row, **style)
    ax.set_axis_on()
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=colors().faint)
    return image
