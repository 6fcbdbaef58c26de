"""The text of a deck's file: where each piece stands, and which lines give it its structure."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from lecture_lib.catalogue import unknown_name
from lecture_lib.publish.typeset import MarkdownError

_ATTRIBUTE = r"""([\w-]+)=("[^"]*"|'[^']*'|[^\s}]+)|[#.][\w-]+"""
ATTRIBUTES = rf"(?P<attributes>\{{\s*(?:(?:{_ATTRIBUTE})\s*)++\}})"
# Inside these, a line that starts with # or ::: is only text.
VERBATIM = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?s:.*?)(?:(?P<closed>^[ \t>]*(?P=fence)[`~]*[ \t]*$)|\Z)"
    r"|`[^`\n]+`|(?P<comment><!--(?s:.*?)(?:(?P<ended>-->)|\Z))",
    re.MULTILINE,
)


class DeckError(ValueError):
    """A mistake in a deck, whose message already says where it is."""


@dataclass(frozen=True)
class Passage:
    """Some Markdown, and the line of a file that it starts on. A notebook's cell has the line 0."""

    text: str
    file: str
    line: int

    def at(self, lines_before: int, text: str) -> "Passage":
        """A piece that starts that many lines further on."""
        return replace(self, text=text, line=self.line and self.line + lines_before)

    def error(self, message: object) -> DeckError:
        """The error for a mistake here.

        >>> Passage("", "talk.md", 3).error("Too long.")
        DeckError('talk.md, line 3: Too long.')
        """
        return DeckError(
            f"{self.file}, line {self.line}: {message}" if self.line else f"{self.file}: {message}"
        )

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Add this passage's file and line to the message of any `ValueError` in a `with` block."""
        try:
            yield
        except DeckError:
            raise
        except ValueError as error:
            lines_before = error.lines_before if isinstance(error, MarkdownError) else 0
            raise self.at(lines_before, "").error(error) from error

    def lines(self) -> Iterator[tuple["Passage", str]]:
        """Each line, and the same line with its code blocks and comments blanked out."""

        def blanked(match: re.Match[str]) -> str:
            if (match["fence"] and not match["closed"]) or (match["comment"] and not match["ended"]):
                opening = self.at(self.text.count("\n", 0, match.start()), "")
                raise opening.error(f"This is never closed. End it with {match['fence'] or '-->'}")
            return re.sub(r"[^\n]", " " if match["comment"] else "x", match[0])

        pairs = zip(self.text.split("\n"), VERBATIM.sub(blanked, self.text).split("\n"))
        return ((self.at(number, line), bare.rstrip()) for number, (line, bare) in enumerate(pairs))


def attributes(written: str | None, known: Collection[str] | None = None) -> dict[str, str]:
    """The named values among pandoc's attributes.

    >>> attributes('{#id minutes=2 kernel="rbf"}')
    {'minutes': '2', 'kernel': 'rbf'}
    """
    pairs = [(name, value) for name, value in re.findall(_ATTRIBUTE, written or "") if name]
    for name, _ in pairs:
        if known is not None and name not in known:
            raise unknown_name("attribute", name, known)
    return {name: value[1:-1] if value[0] in "\"'" else value for name, value in pairs}


def fence(line: str) -> str | None:
    """The class of the block that a line of colons opens, "" if it closes one, and None for any other line.

    >>> fence("::: notes"), fence('::: {.column width="40%"}'), fence(":::"), fence("text")
    ('notes', 'column', '', None)
    """
    if not (found := re.fullmatch(r" {0,3}:{3,}\s*(.*?)[\s:]*", line)):
        return None
    name = re.search(r"(?<![\w=])\.([a-zA-Z][\w-]*)", found[1])
    return (name[1] if name else found[1]).lower()
