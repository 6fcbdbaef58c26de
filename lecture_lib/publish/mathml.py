r"""LaTeX as HTML with MathML inside it, set by KaTeX in an embedded JavaScript engine.

A page needs no script, only the style sheet and fonts of `KATEX`, or else `embedded_style`.

>>> "<mi>x</mi>" in formula_html("x^2")
True
>>> formula_html(r"\frobnicate x")
Traceback (most recent call last):
ValueError: Cannot typeset $\frobnicate x$. Undefined control sequence: \frobnicate.
"""

import base64
import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from lecture_lib.markup import Html

KATEX = Path(__file__).with_name("katex")
# Commands that JupyterLab's MathJax has and KaTeX lacks. Both number no equation unless it has a \tag.
SETUP = r"""
const macros = { "\\mbox": "\\text{#1}", "\\label": "\\@firstoftwo{}{#1}", "\\require": "\\label{#1}" };
function refuse({ command }) { throw { rawMessage: `${command} is not supported` }; }
(latex, displayMode) => {
  try {
    const options = { displayMode, macros: { ...macros }, strict: "ignore", trust: refuse };
    return katex.renderToString(latex, options);
  } catch (error) {
    return error.rawMessage ?? "It is nested too deeply";
  }
}
"""
NUMBERED = re.compile(r"(\\(?:begin|end)\{(?:equation|align|alignat|gather))\}")
# KaTeX has only the capitals in this alphabet, and sets anything else plain. Unicode has them all.
BLACKBOARD = re.compile(r"\\mathbb(?:\s*\{\s*([0-9a-z]+)\s*\}|\s*([0-9])|\s+([a-z]))")
DOUBLE_STRUCK = str.maketrans("0123456789abcdefghijklmnopqrstuvwxyz", "𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝟡𝕒𝕓𝕔𝕕𝕖𝕗𝕘𝕙𝕚𝕛𝕜𝕝𝕞𝕟𝕠𝕡𝕢𝕣𝕤𝕥𝕦𝕧𝕨𝕩𝕪𝕫")
# The classes that select each of the rarer fonts. A page embeds only those that it uses.
FONT_CLASSES = {
    "AMS": "amsrm|mathbb|textbb",
    "Caligraphic": "mathcal",
    "Fraktur": r"\w+frak",
    "SansSerif": r"\w+sf\w*",
    "Script": "mathscr|textscr",
    "Typewriter": "mathtt|texttt",
}
_engines = threading.local()  # an engine works only in the thread that made it


@lru_cache(maxsize=4096)
def formula_html(latex: str, display: bool = False) -> Html:
    """A formula that takes its size and colour from the text around it. Screen readers get its MathML."""
    spelled = NUMBERED.sub(r"\1*}", latex)
    spelled = BLACKBOARD.sub(lambda m: rf"\text{{{m[m.lastindex or 0].translate(DOUBLE_STRUCK)}}}", spelled)
    result = _engine()(spelled, display)
    if not result.startswith("<span"):
        raise ValueError(f"Cannot typeset ${latex}$. {result.rstrip('.')}.")
    return Html(result)


def embedded_style(html: str) -> str:
    """The CSS that the formulas in some HTML need, with the fonts inside it.

    >>> embedded_style("<p>No formula.</p>"), "font/woff2" in embedded_style(formula_html("x"))
    ('', True)
    """

    def embed(face: re.Match[str]) -> str:
        before, file, family = face.groups()
        if family in FONT_CLASSES and not re.search(rf'[" ](?:{FONT_CLASSES[family]})[" ]', html):
            return ""
        return f"{before}src:url(data:font/woff2;base64,{_font(file)})}}"

    if 'class="katex' not in html:
        return ""
    css = (KATEX / "katex.min.css").read_text("utf-8")
    return re.sub(r"(@font-face\{[^}]*?)src:url\((fonts/KaTeX_(\w+)-\w+\.woff2)\)[^}]*\}", embed, css)


@cache
def _font(file: str) -> str:
    return base64.b64encode((KATEX / file).read_bytes()).decode()


def _engine() -> Callable[[str, bool], str]:
    if not hasattr(_engines, "render"):
        try:
            import quickjs
        except ModuleNotFoundError:
            raise ValueError("Formulas need a package that is missing: pip install quickjs-ng") from None
        context = quickjs.Context()
        context.eval((KATEX / "katex.min.js").read_text("utf-8"))
        _engines.render = context.eval(SETUP)
    return _engines.render
