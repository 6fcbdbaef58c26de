"""LaTeX, and Markdown with mathematics, as SVG and HTML that need no script, font or network."""

import re
import xml.etree.ElementTree as ET
from collections.abc import Mapping
from functools import lru_cache
from html import escape

import ziamath
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from lecture_lib.markup import Html
from lecture_lib.publish.mathml import to_mathml
from lecture_lib.publish.sanitize import sanitize

POINTS = 24
# The mathematics font has small lower-case letters; this matches them to the text around.
UNITS_PER_EM = POINTS / 1.06

# As in Jupyter, formulas are lifted out before Markdown can read their `_`, `*` and `|`.
CODE_OR_MATH = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|\\{1,2}\$"
    r"|\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\s*\n))+)\$",
    re.DOTALL,
)
MARK = re.compile("([(“]?)\ue000(\\d+)\ue001([.,;:?!)”]*)")
GLYPH = re.compile(r'<symbol id="([^"]+)"[^>]*?(?:/>|>.*?</symbol>)')


def _coloured(code: str, language: str, _: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    return highlight(code, PythonLexer(), formatter) if language in ("python", "py") else ""


PARSER = MarkdownIt("commonmark", {"highlight": _coloured, "typographer": True})
PARSER.enable(["table", "strikethrough", "smartquotes"])


def _drawing(latex: str, display: bool) -> ET.Element:
    mathml = to_mathml(latex, display)
    mathml.set("mathcolor", "currentColor")
    try:
        svg = ziamath.Math(mathml, size=POINTS).svgxml()
    except Exception as error:  # ziamath has no error type of its own.
        raise ValueError(f"Cannot typeset ${latex}$. Write it with simpler LaTeX.") from error
    svg.attrib |= {"role": "img", "aria-label": " ".join(latex.split())}
    return svg


def formula_svg(latex: str) -> str:
    """A displayed formula as the contents of an SVG file.

    >>> formula_svg("x^2")[:4]
    '<svg'
    """
    return ET.tostring(_drawing(latex, True), encoding="unicode")


@lru_cache(maxsize=4096)
def formula_html(latex: str, display: bool = False) -> Html:
    """A formula that takes its size, colour and baseline from the text around it.

    >>> formula_html("x^2").startswith('<svg class="math"')
    True
    """
    svg = _drawing(latex, display)
    _, top, width, height = (float(value) / UNITS_PER_EM for value in svg.attrib["viewBox"].split())
    place = (
        "display:block;margin:.5em auto"
        if display
        else f"margin:0 .05em;vertical-align:{-top - height:.3f}em"
    )
    svg.attrib = {
        "class": "math display" if display else "math",
        **{key: svg.attrib[key] for key in ("viewBox", "role", "aria-label")},
        "style": f"width:{width:.3f}em;max-width:100%;overflow:visible;{place}",
    }
    return Html(ET.tostring(svg, encoding="unicode"))


def markdown_html(source: str, attachments: Mapping[str, str] | None = None) -> Html:
    """Markdown with `$maths$`, `$$maths$$` and pipe tables, as HTML that can neither load nor run anything.

    `attachments` maps the names of pasted images to data URLs.

    >>> markdown_html("**a** <script>b</script>").strip()
    '<p><strong>a</strong> </p>'
    """
    text, formulas = _lift_formulas(source)
    return _put_formulas(sanitize(PARSER.render(text), attachments), formulas)


def text_html(source: str) -> Html:
    """Plain text with `$maths$`: everything else stays text.

    >>> text_html("a <b> *c*")
    'a &lt;b&gt; *c*'
    """
    text, formulas = _lift_formulas(source)
    return _put_formulas(escape(text), formulas)


def displayed_formulas(source: str) -> list[str]:
    """The LaTeX of each `$$...$$` block of some Markdown.

    >>> displayed_formulas("$a$, `$$b$$` and $$c$$")
    ['c']
    """
    return [_latex(match) for match in CODE_OR_MATH.finditer(source) if match["display"]]


def pipe_tables(source: str) -> list[str]:
    """Each table of some Markdown, as Markdown.

    >>> pipe_tables("Text.\\n\\n| $|a|$ |\\n|---|\\n| 1 |\\n\\nMore.")
    ['| $|a|$ |\\n|---|\\n| 1 |']
    """
    masked = CODE_OR_MATH.sub(lambda match: match[0].replace("|", " "), source)
    spans = [token.map for token in PARSER.parse(masked) if token.type == "table_open" and token.map]
    lines = source.split("\n")
    return ["\n".join(line.lstrip("> ") for line in lines[start:end]) for start, end in spans]


def share_glyphs(page: str) -> str:
    """A whole HTML page with each glyph's outline stored once, which makes it several times smaller."""
    glyphs = {match[1]: match[0] for match in GLYPH.finditer(page)}
    store = f'<svg id="glyphs" style="display:none">{"".join(glyphs.values())}</svg>'
    return re.sub("<body[^>]*>", lambda body: body[0] + store, GLYPH.sub("", page), count=1)


def _latex(match: re.Match[str]) -> str:
    latex = match["display"] or match["environment"] or match["inline"]
    line_start = match.string[match.string.rfind("\n", 0, match.start()) + 1 :]
    in_quote = line_start.lstrip().startswith(">")
    return (re.sub(r"\n[ >]*", "\n", latex) if in_quote else latex).strip()


def _lift_formulas(source: str) -> tuple[str, dict[str, tuple[str, bool]]]:
    formulas: dict[str, tuple[str, bool]] = {}

    def lift(match: re.Match[str]) -> str:
        if match["ticks"]:
            return match[0]
        if not (match["display"] or match["environment"] or match["inline"]):
            return "$"
        formulas[key := str(len(formulas))] = (_latex(match), not match["inline"])
        return f"\ue000{key}\ue001"

    return CODE_OR_MATH.sub(lift, source), formulas


def _put_formulas(html: str, formulas: dict[str, tuple[str, bool]]) -> Html:
    def put(match: re.Match[str]) -> str:
        before, key, after = match.groups()
        latex, display = formulas.get(key, ("", False))
        formula = formula_html(latex, display) if latex else ""
        if display:
            return before + formula + after.lstrip(".,;")
        # A line must not break between a formula and its punctuation.
        return f'<span style="white-space:nowrap">{before}{formula}{after}</span>'

    return Html(MARK.sub(put, html))
