"""Escaped tables and fractions, for results that show their working in Jupyter.

Nothing here sets a colour of text or background, so the output suits light and dark themes alike.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from numbers import Integral, Real
from types import FunctionType

RULE = "1px solid rgba(128,128,128,.45)"


class Html(str):
    """Markup that is already safe. Any other string is escaped wherever it is shown."""

    def _repr_html_(self) -> str:
        return str(self)


def number(value: float, digits: int = 4) -> str:
    """A number rounded for reading, never as `-0`.

    >>> number(2 / 3), number(3.0), number(0.00030121), number(float("nan"))
    ('0.6667', '3', '0.0003012', 'undefined')
    """
    if math.isnan(value):
        return "undefined"
    if abs(value) < 0.1 or abs(value) >= 1e12:
        return f"{value + 0.0:.{digits}g}"
    return f"{value:.{digits}f}".rstrip("0").rstrip(".") if digits else f"{round(value)}"


def plain(value: object) -> str:
    """Any value as text, with numbers rounded and a function by its name."""
    if isinstance(value, Real) and not isinstance(value, Integral | Fraction):
        return number(float(value))
    return value.__name__ if isinstance(value, FunctionType) else str(value)


def text(value: object) -> Html:
    """Any value as HTML that stays text.

    >>> text("<b>")
    '&lt;b&gt;'
    """
    if isinstance(value, Html):
        return value
    # JupyterLab typesets whatever lies between two dollar signs, or after a backslash and a bracket,
    # unless an element boundary separates them.
    escaped = escape(plain(value))
    return Html(escaped.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>"))


def fraction(top: object, bottom: object) -> Html:
    """A stacked fraction."""
    return Html(
        '<span style="display:inline-block;vertical-align:middle;text-align:center;margin:0 .15em">'
        f'<span style="display:block;border-bottom:1px solid;padding:0 .2em">{text(top)}</span>'
        f'<span style="display:block;padding:0 .2em">{text(bottom)}</span></span>'
    )


def join(*parts: object) -> Html:
    """Text and markup side by side."""
    return Html("".join(text(part) for part in parts))


@dataclass(frozen=True, repr=False)
class Table:
    """Rows under a header, shown as HTML in Jupyter and as aligned text elsewhere.

    Args:
        header: A heading for each column.
        rows: The cells, (rows, columns). Numbers are rounded, and text is escaped unless it is `Html`.
        caption: A line of text above the table.

    >>> Table(["point", "α"], [[2, 1 / 3], [5, 1 / 9]])
    point       α
        2  0.3333
        5  0.1111
    """

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    caption: str = ""

    def __repr__(self) -> str:
        lines = [[plain(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        body = "\n".join("  ".join(map(str.rjust, line, widths)).rstrip() for line in lines)
        return f"{self.caption}\n{body}" if self.caption else body

    def _repr_html_(self) -> Html:
        return self.html()

    def html(self) -> Html:
        """The table as HTML, with every cell escaped."""
        head = "".join(f"<th>{text(cell)}</th>" for cell in self.header)
        body = "".join(
            "<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in row) + "</tr>" for row in self.rows
        )
        caption = f'<p style="margin:.3em 0">{text(self.caption)}</p>' if self.caption else ""
        return Html(
            f'{caption}<table style="margin-left:0;font-size:inherit">'
            f'<thead style="border-bottom:{RULE}"><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )


class Tabular:
    """A result that is displayed as its `table()`."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> Html:
        return self.table().html()
