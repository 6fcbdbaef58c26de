"""Practice: posing a problem, marking a learner's numbers and showing the solution. It needs no IPython."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from random import Random

from lecture_lib.exercises.compare import format_value, matches, unwrap_single
from lecture_lib.exercises.feedback import HEADINGS, HELP_STRIPE, STRIPES
from lecture_lib.markup import Html, Table, text
from lecture_lib.problems.catalogue import TOPICS, find_topic
from lecture_lib.problems.layout import StackedLayout
from lecture_lib.problems.problem import Answer, Blank, Diagram, Problem

LAYOUT = StackedLayout()
RIGHT, WRONG, UNANSWERED = HEADINGS["right"], HEADINGS["wrong"], HEADINGS["not yet attempted"]
GREEN, ORANGE, GREY = STRIPES["right"], STRIPES["wrong"], STRIPES["not yet attempted"]


@dataclass(frozen=True, repr=False)
class Output:
    """What a practice cell shows: HTML beside a coloured stripe, or plain text where there is no browser."""

    html: str
    plain: str
    stripe: str = HELP_STRIPE

    def __repr__(self) -> str:
        return self.plain

    def _repr_html_(self) -> Html:
        return Html(f'<div style="border-left:4px solid {self.stripe};padding:.1em .9em">{self.html}</div>')


def feedback(given: object, answer: Answer) -> str:
    """The verdict on one number, with the kind of mistake if that can be seen.

    >>> feedback("2/3", Answer("b", "b", 2 / 3)), feedback(-0.667, Answer("b", "b", 2 / 3))
    ('✓ Right.', '✗ Not yet. Check the sign.')
    """

    def near(target: float, tolerance: float) -> bool:
        return matches(
            unwrap_single(given, target),
            target,
            lambda got, expected: abs(got - expected) <= tolerance * (1 + 1e-9),
        )

    value, tolerance = float(answer.value), answer.tolerance
    if given is ... or given is None or (isinstance(given, str) and not given.strip()):
        return UNANSWERED
    if near(value, tolerance):
        return RIGHT
    if not near(value, float("inf")):
        return f"{WRONG} Give one number, such as 0.25 or 1/4."
    if near(-value, tolerance):
        return f"{WRONG} Check the sign."
    if value % 1 and near(value, 0.05 * abs(value)):
        return f"{WRONG} Give a fraction or three significant digits, and round only at the end."
    if 0 < value < 1 and near(100 * value, 100 * tolerance):
        return f"{WRONG} This looks like a percentage. Give it as a number between 0 and 1."
    return WRONG


@dataclass(frozen=True, repr=False)
class Posed:
    """One practice problem. Displaying it shows the statement."""

    topic: str
    seed: int
    problem: Problem

    @property
    def template(self) -> str:
        """The call that checks the answers, with `...` for each."""
        return f"practice.check({', '.join(f'{name}=...' for name in self.problem.answers)})"

    def verdicts(self, given: Mapping[str, object]) -> dict[str, str]:
        """The feedback on each of the problem's answers, by name."""
        return {name: feedback(given.get(name, ...), answer) for name, answer in self.problem.answers.items()}

    def check(self, *unnamed: object, **given: object) -> Output:
        """Mark the answers that are given, by name. Any may be left out, or left as `...`."""
        if unnamed:
            return _note(f"Give each answer with its name, as in {self.template}")
        if unknown := [name for name in given if name not in self.problem.answers]:
            return _note(f"The problem “{self.problem.title}” has no {unknown[0]}. Use {self.template}")
        verdicts = self.verdicts(given)
        right, waiting = (list(verdicts.values()).count(verdict) for verdict in (RIGHT, UNANSWERED))
        if waiting == len(verdicts):
            return _note(f"{UNANSWERED} Replace any ... with your answer, and run the cell again.")
        rows = [
            [f"({letter})", a.name, "" if verdicts[a.name] == UNANSWERED else format_value(given[a.name], 40)]
            + [verdicts[a.name]]
            for letter, part in self.problem.lettered.items()
            for a in part.answers
        ]
        table = Table(["part", "name", "your answer", "result"], rows, f"{right} of {len(rows)} right.")
        if right == len(rows):
            advice, stripe = f'For a new problem, run practice("{self.topic}").', GREEN
        else:
            stuck = next((row for row in rows if row[3].startswith(WRONG)), None)
            letter = (stuck or next(row for row in rows if row[3] == UNANSWERED))[0][1]
            advice = f'To see how part ({letter}) is solved, run practice.solution("{letter}").'
            stripe = ORANGE if stuck else GREY
        return Output(f"{table.html()}<p>{text(advice)}</p>", f"{table!r}\n{advice}", stripe)

    def solution(self, part: str | None = None) -> Output:
        """The worked solution of the part with that letter, or of all parts."""
        parts, html, plain = self.problem.lettered, "", []
        if part is None:
            html = LAYOUT.exhibits(self.problem, solved=True)
        elif (wanted := str(part).strip(" ()").lower()) in parts:
            parts = {wanted: parts[wanted]}
        else:
            return _note(f'Name one of the parts {", ".join(parts)}, as in practice.solution("a").')
        for letter, each in parts.items():
            html += f"<p><b>({letter})</b> <i>{LAYOUT.words(f'{each.question} {each.discussion}')}</i></p>"
            html += LAYOUT.exhibit(each.table, solved=True) if each.table else ""
            html += f"{LAYOUT.paragraphs(each.steps)}<p>{LAYOUT.results(each.answers)}</p>"
            results = "; ".join(f"{answer.name} = {answer.written}" for answer in each.answers)
            plain += [f"({letter}) {' '.join(each.steps)} {results}"]
        heading = f"Solution: {self.problem.title}"
        return Output(f"<p><b>{text(heading)}</b></p>{html}", "\n".join([heading, *plain]))

    def statement(self) -> Output:
        """The problem, with the name of each answer and how to go on."""
        problem, call = self.problem, f'practice("{self.topic}", seed={self.seed})'
        html = f"<p><b>{text(problem.title)}</b> &ensp;<code>{text(call)}</code></p>"
        html += LAYOUT.paragraphs([problem.story]) + LAYOUT.exhibits(problem, solved=False)
        plain = [f"{problem.title}: {call}", problem.story, *map(_in_words, problem.exhibits)]
        for letter, part in problem.lettered.items():
            question = f"{part.question} {part.discussion}".strip()
            names = ", ".join(_named(answer) for answer in part.answers)
            html += f"<p><b>({letter})</b> {LAYOUT.words(question)}<br>Answer with {names}.</p>"
            html += LAYOUT.exhibit(part.table, solved=False) if part.table else ""
            plain += [f"({letter}) {question} Answer with {', '.join(a.name for a in part.answers)}."]
        html += (
            "<p>Work on paper. Give fractions, or decimals with three significant digits, in "
            f"<code>{self.template}</code>. <code>practice.solution()</code> shows every step, and "
            f'<code>practice("{self.topic}")</code>, with no seed, poses a new problem.</p>'
        )
        return Output(html, "\n".join([*plain, self.template]))

    def __repr__(self) -> str:
        return repr(self.statement())

    def _repr_html_(self) -> Html:
        return self.statement()._repr_html_()


def _named(answer: Answer) -> str:
    meaning = "" if answer.label == answer.name else f" for {LAYOUT.words(answer.label)}"
    return f"<code>{answer.name}</code>{meaning}"


def _in_words(exhibit: Table | Diagram) -> str:
    if isinstance(exhibit, Diagram):
        return exhibit.blank_alt
    rows = [["?" if isinstance(cell, Blank) else cell for cell in row] for row in exhibit.rows]
    return repr(Table(exhibit.header, rows))


def _note(words: str) -> Output:
    return Output(f"<p>{text(words)}</p>", words, GREY)


def pose(topic: str, seed: int | None = None) -> Posed:
    """A problem on a topic or lesson. The same seed gives the same problem, and no seed gives a new one."""
    topic = find_topic(topic)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if not isinstance(seed, Integral):
        raise ValueError(f"The seed must be a whole number, but got {seed!r}.")
    # Worksheets draw from other streams, so no practice seed shows a worksheet's solution.
    return Posed(topic, int(seed), TOPICS[topic].make(Random(f"practice {topic} {seed}")))


class Practice:
    """Unlimited problems with fresh numbers.

    `practice(topic)` poses one, `practice.check(name=value, ...)` marks answers to the problem that was
    posed last, and `practice.solution()` shows how it is solved.

    Args:
        topic: A topic such as "kkt", or a lesson's number or name. `lecture-lib worksheet --list` has them.
        seed: The same whole number always gives the same problem. None gives a new one.

    >>> practice("votes", seed=1)  # doctest: +ELLIPSIS
    Votes among four classes: ...
    >>> practice.check(at_p=7)  # doctest: +ELLIPSIS
    0 of 6 right...
    """

    NOTHING_POSED = _note('Run the cell that poses the problem first, such as practice("margin").')

    def __init__(self) -> None:
        self.current: Posed | None = None

    def __call__(self, topic: str, seed: int | None = None) -> Posed:
        self.current = pose(topic, seed)
        return self.current

    def check(self, *unnamed: object, **given: object) -> Output:
        """Mark answers to the current problem.

        Args:
            **given: Each answer under its name, as a number or as text such as "2/3". Any may be left out,
                or left as `...`.
        """
        return self.current.check(*unnamed, **given) if self.current else self.NOTHING_POSED

    def solution(self, part: str | None = None) -> Output:
        """Show the current problem's worked solution.

        Args:
            part: The letter of one part, such as "a". None shows all parts.
        """
        return self.current.solution(part) if self.current else self.NOTHING_POSED


practice = Practice()
