"""Putting a figure, the library's own code or a deliberate error into a lesson."""

import base64
import inspect
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Any

from IPython.display import display

from lecture_lib import gallery
from lecture_lib.gallery.registry import CSS_PIXELS_PER_INCH
from lecture_lib.gallery.render import CourseFigure, encode


def still(
    name: str, settings: Mapping[str, object], fig: CourseFigure
) -> tuple[dict[str, str | bytes], dict[str, object]]:
    """The MIME bundle and metadata that show a figure as a static picture. Decks read the metadata."""
    png, width = encode(fig, "png"), round(CSS_PIXELS_PER_INCH * fig.get_figwidth())
    # JupyterLab and nbconvert give an image alt text only in HTML. Other programs take the PNG.
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    html = f'<img class="ll-still" alt="{escape(fig.alt)}" width="{width}" src="{source}">'
    simple = {key: value for key, value in settings.items() if type(value) in (bool, int, float, str)}
    metadata: dict[str, object] = {
        "image/png": {"width": width, "alt": fig.alt},
        "lecture_lib": {"figure": name, "settings": simple, "own_data": simple.keys() != settings.keys()},
    }
    return {"image/png": png, "text/html": html, "text/plain": fig.alt}, metadata


def show(name: str, /, **settings: Any) -> None:
    """Show a course figure, formula or worked table.

    Args:
        name: Its name. `lecture-lib figures --list` has the names and their settings.
        **settings: Values in place of its defaults. A figure that draws data also takes yours, such as
            `X`, (rows, features), and `y`, (rows,), and any figure takes the options of `gallery.draw`.

    >>> show("ten_point_scores")  # doctest: +ELLIPSIS
    no.  x₁  x₂ ...
    """
    entry = gallery.find(name)
    if isinstance(entry, gallery.WorkedTable):
        display(entry.build(**settings))
    elif isinstance(entry, gallery.Formula):
        display({"text/latex": f"$${entry.latex}$$", "text/plain": entry.latex}, raw=True)
    else:
        data, metadata = still(name, settings, gallery.draw(name, **settings))
        display(data, metadata=metadata, raw=True)


class Source(str):
    """Python code, which Jupyter colours to suit its theme."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"````python\n{self}\n````"


def show_source(*functions: Callable[..., object] | property) -> None:
    """Show the library's real code, without the examples in its docstrings.

    Args:
        *functions: The functions, methods, properties or classes to show, in order.

    >>> show_source(Source.__repr__)
    def __repr__(self) -> str:
        return str(self)
    """
    definitions = [f.fget if isinstance(f, property) else f for f in functions]
    sources = [textwrap.dedent(inspect.getsource(f)).rstrip() for f in definitions if f]
    display(Source(re.sub(r'\s+>>> .*?"""', '"""', "\n\n\n".join(sources), flags=re.DOTALL)))


@contextmanager
def show_error() -> Iterator[None]:
    """Print the warnings of a `with` block, and its ValueError or RuntimeError, and let the cell continue.

    >>> with show_error():
    ...     raise ValueError("no line separates these points")
    ValueError: no line separates these points
    """
    problems: list[BaseException | str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        except (ValueError, RuntimeError) as error:
            problems.append(error)
    for problem in [warning.message for warning in caught] + problems:
        print(textwrap.fill(f"{type(problem).__name__}: {problem}", 100))
