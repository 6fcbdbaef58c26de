"""Removing everything from a user's HTML that could run a script or load another file."""

import re
from collections.abc import Callable
from html import escape

import nh3

from lecture_lib.markup import Html

TAGS = nh3.ALLOWED_TAGS - {"area", "map"} | {"tfoot"}
ATTRIBUTES = {
    "*": {"style", "colspan", "rowspan", "align"},
    "a": {"href"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
}
# None of these properties can name a file.
BOX_SIDES = ("", "-top", "-right", "-bottom", "-left")
STYLES = {
    *(box + side for box in ("margin", "padding", "border") for side in BOX_SIDES),
    *("border-radius", "border-collapse", "background-color", "color", "opacity"),
    *("display", "gap", "flex", "flex-wrap", "align-items", "justify-content", "vertical-align"),
    *("width", "height", "min-width", "max-width", "white-space", "line-height"),
    *("font-size", "font-style", "font-weight", "text-align", "text-decoration"),
}
# The addresses by which a deck names the course's exhibits, as in `figure:widest_band`.
NAMED_KINDS = ("figure", "slider", "formula", "table")


def escape_unknown_tags(html: str) -> str:
    """Make text of whatever looks like a tag that `sanitize` would drop.

    >>> escape_unknown_tags("<b>a</b> List<int>")
    '<b>a</b> List&lt;int&gt;'
    """
    return re.sub(
        r"</?([a-zA-Z][^\s/<>]*)[^<>]*>?",
        lambda tag: tag[0] if tag[1].lower() in TAGS else escape(tag[0], quote=False),
        html,
    )


def sanitize(html: str, picture: Callable[[str], str] | None = None) -> Html:
    """Keep text, links, tables, simple styles and pictures.

    `picture` gives the address to write for a picture's own. Without it, only embedded pictures are kept.

    >>> sanitize('<b onclick="go()">a</b><img src="cat.png" alt="A cat">')
    '<b>a</b><img alt="A cat">'
    """
    # nh3 swallows what its callback raises.
    refusals: list[ValueError] = []

    def keep(tag: str, attribute: str, value: str) -> str | None:
        # Private-use characters mark where formulas go, and none may go inside an attribute.
        value = re.sub("\ue000\\d*\ue001?", "", value)
        if attribute == "style":
            return re.sub(r"background\s*:(?![^;]*url)", "background-color:", value)
        if attribute == "href":
            return value if re.match(r"https?:|mailto:|[^:]*$", value) else None
        if attribute != "src":
            return value
        if not picture:
            return value if value.startswith("data:image/") else None
        try:
            return picture(value)
        except ValueError as error:
            refusals.append(error)
            return None

    clean = nh3.clean(
        html,
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=keep,
        filter_style_properties=STYLES,
        url_schemes={"data", "http", "https", "mailto", "file", "attachment", *NAMED_KINDS},
        link_rel=None,
    )
    if refusals:
        raise refusals[0]
    return Html(clean)
