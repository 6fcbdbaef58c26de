"""Markdown with mathematics, read as JupyterLab reads it, as HTML that can neither load nor run anything."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from lecture_lib.markup import Html
from lecture_lib.publish.mathml import formula_html
from lecture_lib.publish.sanitize import escape_unknown_tags, sanitize

# As in Jupyter, formulas are lifted out before Markdown can read their `_`, `*` and `|`.
_CHARACTER = r"\\.|[^$\\{}\n]|\n(?![ \t]*\n)"
_BRACED = rf"\{{(?:{_CHARACTER}|\$)*+\}}"
for _ in range(3):
    _BRACED = rf"\{{(?:{_CHARACTER}|\$|{_BRACED})*+\}}"
CODE_OR_MATH = re.compile(
    r"(?P<code>(?P<ticks>`++|~~~++).+?(?P=ticks)|<!--.*?-->|<pre\b.*?</pre>)"
    r"|\$\$(?P<display>.+?)\$\$|\\\\\[(?P<bracketed>.+?)\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|(?P<dollar>\\{1,2}\$)|\\\\\((?P<parenthesised>.+?)\\\\\)"
    # In "$5 or $6" they are prices.
    r"|\$(?!\d[^$]*(?:\s\$|\$\d))"
    rf"(?P<inline>(?:{_CHARACTER}|{_BRACED}|[{{}}])++)\$",
    re.DOTALL,
)
MARK = re.compile("([(“]?)\ue000(\\d+)\ue001([.,;:?!)”]*)")

SetFormula = Callable[[str, bool], str]


class MarkdownError(ValueError):
    """A mistake in some Markdown, with the number of lines before it."""

    def __init__(self, message: str, lines_before: int = 0) -> None:
        super().__init__(message)
        self.lines_before = lines_before


@dataclass(frozen=True)
class Formula:
    """A formula in some Markdown, and where its LaTeX stands there."""

    latex: str
    display: bool
    start: int
    end: int


def _coloured(code: str, language: str, _: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    return highlight(code, PythonLexer(), formatter) if language in ("python", "py") else ""


PARSER = MarkdownIt("commonmark", {"highlight": _coloured, "typographer": True})
PARSER.enable(["table", "strikethrough", "smartquotes"])


def markdown_html(
    source: str,
    picture: Callable[[str], str] | None = None,
    formula: SetFormula = formula_html,
    inline: bool = False,
) -> Html:
    """Markdown with formulas and pipe tables.

    `picture` gives the address to write for a picture's own. Without it, only embedded pictures are kept.
    `formula(latex, display)` sets a formula. `inline` is for a title, which is no paragraph.

    >>> markdown_html("**a** <script>b</script>").strip()
    '<p><strong>a</strong> &lt;script&gt;b&lt;/script&gt;</p>'
    """
    text, formulas = _extract_formulas(source, formula)
    html = PARSER.renderInline(text) if inline else PARSER.render(text)
    return _insert_formulas(sanitize(escape_unknown_tags(html), picture), formulas)


def find_formulas(source: str) -> Iterator[Formula]:
    """The formulas of some Markdown.

    >>> [(found.latex, found.display) for found in find_formulas("$a$, `$$b$$` and $$c$$")]
    [('a', False), ('c', True)]
    """
    return filter(None, map(_formula, CODE_OR_MATH.finditer(source)))


def pipe_tables(source: str) -> list[str]:
    """Each table of some Markdown, as Markdown.

    >>> pipe_tables("Text.\\n\\n| $|a|$ |\\n|---|\\n| 1 |\\n\\nMore.")
    ['| $|a|$ |\\n|---|\\n| 1 |']
    """
    masked = CODE_OR_MATH.sub(lambda match: match[0].replace("|", " "), source)
    spans = [token.map for token in PARSER.parse(masked) if token.type == "table_open" and token.map]
    lines = source.split("\n")
    return ["\n".join(line.lstrip("> ") for line in lines[start:end]) for start, end in spans]


def _formula(match: re.Match[str]) -> Formula | None:
    kind = match.lastgroup or ""
    if kind in ("code", "dollar"):
        return None
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    in_quote = match.string[line_start : match.start()].lstrip().startswith(">")
    latex = re.sub(r"\n[ >]*", "\n", match[kind]) if in_quote else match[kind]
    return Formula(latex.strip(), kind not in ("inline", "parenthesised"), *match.span(kind))


def _extract_formulas(source: str, formula: SetFormula) -> tuple[str, dict[str, tuple[str, bool]]]:
    formulas: dict[str, tuple[str, bool]] = {}

    def lift(match: re.Match[str]) -> str:
        if not (found := _formula(match)):
            return match["code"] or "$"
        try:
            formulas[key := str(len(formulas))] = formula(found.latex, found.display), found.display
        except ValueError as error:
            raise MarkdownError(str(error), source.count("\n", 0, match.start())) from error
        return f"\ue000{key}\ue001"

    return CODE_OR_MATH.sub(lift, source), formulas


def _insert_formulas(html: str, formulas: dict[str, tuple[str, bool]]) -> Html:
    def put(match: re.Match[str]) -> str:
        before, key, after = match.groups()
        formula, display = formulas.get(key, ("", False))
        if display:
            return before + formula + after.lstrip(".,;")
        # A line must not break between a formula and its punctuation.
        return f'<span style="white-space:nowrap">{before}{formula}{after}</span>'

    return Html(MARK.sub(put, html))
