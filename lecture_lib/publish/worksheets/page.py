"""Problems as a printable page that needs no other file."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import ascii_lowercase

from lecture_lib.markup import Html, Table, fraction, text
from lecture_lib.publish.worksheets.problem import Answer, Diagram, Part, Problem

STYLE = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
MINUS = re.compile(r"(?<![A-Za-z])-")
UNBROKEN = re.compile(" ([=|≥≤]) ")
FRACTION = re.compile(r"([(+−]*)(\d+)/(\d+)([).,]*)")


def page(problems: Sequence[Problem], label: str, *, key: bool) -> str:
    """The sheet or its key, one problem a page. `label` ties the two together."""
    title = f"{'Key to worksheet' if key else 'Worksheet'} {escape(label)}"
    header = f"<header><span>{title}</span>{'' if key else '<span class=name>Name</span>'}</header>"
    body = "\n".join(
        f"<section>{header}{_problem(number, problem, key)}</section>"
        for number, problem in enumerate(problems, 1)
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title>\n<style>\n{STYLE}</style></head>\n'
        f"<body>\n{body}\n</body></html>\n"
    )


def typeset(value: object) -> Html:
    """Text with true minus signs and stacked fractions.

    >>> typeset("one-vs-one: -1 < 0")
    'one-vs-one: −1 &lt; 0'
    """
    words = text(MINUS.sub("−", str(value))).replace("  ", "\u2003")
    words = UNBROKEN.sub('&nbsp;<span class="unbroken">\\1&nbsp;</span>', words)
    return Html(FRACTION.sub(_stacked, words))


def _stacked(match: re.Match[str]) -> str:
    before, top, bottom, after = match.groups()
    stacked = f'<span class="fraction" role="math" aria-label="{top}/{bottom}">{fraction(top, bottom)}</span>'
    # A line must not break between a fraction and its sign.
    return f'<span class="unbroken">{before}{stacked}{after}</span>'


def _problem(number: int, problem: Problem, key: bool) -> str:
    exhibits = "".join(_exhibit(exhibit, key) for exhibit in problem.exhibits)
    parts = "\n".join(_part(letter, part, key) for letter, part in zip(ascii_lowercase, problem.parts))
    return (
        f"<h2>{number}. {text(problem.title)}</h2>\n<p>{typeset(problem.story)}</p>\n"
        f'<div class="exhibits">{exhibits}</div>\n{parts}'
    )


def _part(letter: str, part: Part, key: bool) -> str:
    table = _exhibit(part.table, key) if part.table else ""
    if key:
        below = f'<div class="steps">{"".join(f"<p>{typeset(step)}</p>" for step in part.steps)}</div>'
    else:
        below = f'<div class="room" style="--lines:{part.room}"></div>'
    return f'<div class="part"><p><b>({letter})</b> {typeset(part.question)}</p>{table}{below}</div>'


def _exhibit(exhibit: Table | Diagram, key: bool) -> str:
    if isinstance(exhibit, Diagram):
        return exhibit.solved if key else exhibit.blank
    rows = [[_cell(cell, key) for cell in row] for row in exhibit.rows]
    return Table([typeset(cell) for cell in exhibit.header], rows)._repr_html_()


def _cell(cell: object, key: bool) -> Html:
    if isinstance(cell, Answer):
        return Html(f'<span class="answer">{typeset(cell.value) if key else ""}</span>')
    return typeset(cell)
