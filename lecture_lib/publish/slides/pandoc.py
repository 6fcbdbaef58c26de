"""pandoc, which turns the slides' words and formulas into PowerPoint's and LaTeX's own."""

import re
import shutil
import subprocess
from collections.abc import Sequence

from lecture_lib.publish.mathml import formula_html
from lecture_lib.publish.slides.source import Passage
from lecture_lib.publish.typeset import find_formulas

SEPARATOR = "\ue002"
# Spellings that JupyterLab takes, each with one that LaTeX and pandoc take inside a formula.
REWRITES = {
    r"\\(begin|end)\{(align|gather)\*?\}": r"\\\1{\2ed}",
    r"\\(?:begin|end)\{equation\*?\}|\\(?:label|require)\{[^}]*\}|\\no(?:tag|number)\b": "",
    r"\\tag\*?\{([^}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\arg(max|min)(?![a-z])": r"\\operatorname*{arg\\,\1}",
    r"\\([RNZ])(?![a-zA-Z])": r"\\mathbb{\1}",
    r"\\not\s*=": r"\\ne ",
    r"\\lt(?![a-z])": "<",
    r"\\gt(?![a-z])": ">",
    r"</": "< /",
}


def program() -> str:
    """Where pandoc is."""
    if found := shutil.which("pandoc"):
        return found
    raise ValueError(
        "PowerPoint and Beamer decks need pandoc. Install it with `winget install JohnMacFarlane.Pandoc` "
        "(Windows), `brew install pandoc` (macOS) or `sudo apt install pandoc` (Debian, Ubuntu), or from "
        "https://pandoc.org/installing.html. HTML decks do not need it."
    )


def formula_script(latex: str, display: bool) -> str:
    """A formula as pandoc reads one in HTML. What an HTML deck would refuse is refused here too.

    >>> formula_script("a < b", False)
    '<script type="math/tex">a < b</script>'
    """
    formula_html(latex, display)
    return f'<script type="math/tex{"; mode=display" * display}">{_rewritten(latex)}</script>'


def convert(fragments: Sequence[str], format: str, sources: Sequence[Passage]) -> bytes:
    """Pieces of HTML in another format, with a paragraph of `SEPARATOR` after each.

    `sources` are searched for a formula that pandoc cannot convert.
    """
    html = "".join(f"<div>{fragment}</div>\n<p>{SEPARATOR}</p>\n" for fragment in fragments)
    # To pandoc a rule or a large heading would start a slide.
    html = re.sub(r"<(/?)h[1-6]\b[^>]*>", lambda tag: "</b></p>" if tag[1] else "<p><b>", html)
    html = re.sub(r"<hr[^>]*>|</?span\b[^>]*>", "", html)
    # Outside a paragraph, each formula would become one of its own.
    html = re.sub(r"<(div|li)>(?!\s*<(?:p|ul|ol|pre|div|blockquote)\b)", r"<\1><p>", html)
    options = ["--from=html-native_divs", f"--to={format}", "--wrap=preserve", "--output=-"]
    done = subprocess.run([program(), *options], input=html.encode(), capture_output=True)
    complaint = " ".join(done.stderr.decode(errors="replace").split())
    if done.returncode:
        raise ValueError(f"pandoc failed: {complaint}")
    if "Could not convert TeX math" in complaint:
        for source in sources:
            for found in find_formulas(source.text):
                if f"TeX math {' '.join(_rewritten(found.latex).split())}," in complaint:
                    raise source.at(source.text.count("\n", 0, found.start), "").error(
                        f"pandoc cannot make an equation of ${found.latex}$. Write it with simpler LaTeX."
                    )
        raise ValueError(f"pandoc cannot make an equation of one of the formulas: {complaint}")
    return done.stdout


def _rewritten(latex: str) -> str:
    for pattern, replacement in REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    return latex.strip()
