"""Verdicts, hints and solutions as the learner sees them, in a notebook or on a web page."""

import re
from dataclasses import dataclass
from html import escape

from lecture_lib.exercises.kinds import Exercise
from lecture_lib.exercises.verdict import Status, Verdict

# Saved notebooks are read by these headings, so they never change.
HEADINGS: dict[Status, str] = {
    "right": "✓ Right.",
    "wrong": "✗ Not yet.",
    "not yet attempted": "○ Not yet attempted.",
}
# Each stripe shows on light and dark backgrounds; the words say the same without it.
STRIPES: dict[Status, str] = {"right": "#009e73", "wrong": "#d55e00", "not yet attempted": "#8a8f98"}
HELP_STRIPE = "#56b4e9"
HOW_TO_GET_HELP = "For help, add the line `hint()` to this cell and run it again."

_INLINE = re.compile(
    r"`(?P<code>[^`]+)`|\$\$(?P<display>[^$]+)\$\$|(?<!\\)\$(?P<math>[^$]+)\$"
    r"|\*\*(?P<strong>.+?)\*\*|\*(?P<em>[^*\s][^*]*)\*|\\(?P<literal>[$*])|(?P<plain>[^`$*\\]+|.)",
    re.DOTALL,
)


def inline_html(markdown: str) -> str:
    r"""The Markdown that feedback uses (code, formulas and emphasis) as HTML, with no Markdown library.

    >>> print(inline_html("**So** $a < b$, *not* `<b>`."))
    <strong>So</strong> <span class="math">\(a &lt; b\)</span>, <em>not</em> <code>&lt;b&gt;</code>.
    """

    def element(piece: re.Match[str]) -> str:
        kind = str(piece.lastgroup)
        if kind in ("strong", "em"):
            return f"<{kind}>{inline_html(piece[kind])}</{kind}>"
        forms = {
            "code": "<code>{}</code>",
            "math": r'<span class="math">\({}\)</span>',
            "display": r'<span class="math">\[{}\]</span>',
        }
        return forms.get(kind, "{}").format(escape(piece[kind]))

    return _INLINE.sub(element, markdown)


@dataclass(frozen=True)
class Code:
    """A code block, whose content is always escaped. With a `summary`, it is collapsed under that text."""

    text: str
    language: str = "text"
    summary: str = ""

    def __str__(self) -> str:
        fence = "`" * (3 + max(map(len, re.findall("`+", self.text)), default=0))
        return self._folded(f"{fence}{self.language}\n{self.text}\n{fence}")

    def html(self) -> str:
        """The block for a web page."""
        return self._folded(f'<pre><code class="language-{self.language}">{escape(self.text)}</code></pre>')

    def _folded(self, block: str) -> str:
        return (
            f"<details><summary>{self.summary}</summary>\n\n{block}\n\n</details>" if self.summary else block
        )


@dataclass(frozen=True, repr=False)
class Note:
    """Paragraphs of Markdown, and blocks of code, beside a coloured stripe."""

    paragraphs: list[str | Code]
    stripe: str = HELP_STRIPE

    def __repr__(self) -> str:
        return "\n\n".join(map(str, self.paragraphs))

    def _repr_markdown_(self) -> str:
        return self._beside_stripe(repr(self))

    def html(self) -> str:
        """The note for a web page. Each formula is left as LaTeX, in a `span` of the class `math`."""
        blocks = [p.html() if isinstance(p, Code) else f"<p>{inline_html(p)}</p>" for p in self.paragraphs]
        return self._beside_stripe("\n".join(blocks))

    def _beside_stripe(self, content: str) -> str:
        return f'<div style="border-left:4px solid {self.stripe};padding:.1em .9em">\n\n{content}\n\n</div>'


def verdict_note(verdict: Verdict, help: str = HOW_TO_GET_HELP) -> Note:
    """A verdict. `help` ends its first paragraph, unless the answer is right.

    >>> verdict_note(Verdict("wrong", "Too large."), help="Press Hint.")
    **✗ Not yet.** Too large. Press Hint.
    """
    ending = f" {help}" if help and verdict.status != "right" else ""
    paragraphs: list[str | Code] = [f"**{HEADINGS[verdict.status]}** {verdict.message}{ending}"]
    if verdict.evidence:
        width = max(map(len, verdict.evidence))
        paragraphs.append(Code("\n".join(f"{k:>{width}}: {v}" for k, v in verdict.evidence.items())))
    if verdict.spoiler:
        paragraphs.append(Code(verdict.spoiler, summary="Show what was expected"))
    return Note(paragraphs, STRIPES[verdict.status])


def hint_note(exercise: Exercise, count: int, ending: str = "") -> Note:
    """The first `count` hints. Earlier hints are repeated, since each continues from the one before."""
    total = len(exercise.hints)
    hints = [f"**Hint {n} of {total}.** {words}" for n, words in enumerate(exercise.hints[:count], 1)]
    return Note([*hints, *filter(None, [ending])])


def solution_note(exercise: Exercise) -> Note:
    """The worked solution, and a cell that passes."""
    return Note([f"**Solution.** {exercise.working}", Code(exercise.solution_code(), "python")])
