"""The Python functions that a web page calls. They run in Pyodide, with NumPy alone."""

import contextlib
import importlib
import io
import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape

import numpy as np

import lecture_lib as ll
from lecture_lib import exercises
from lecture_lib.exercises.cell import read_cell
from lecture_lib.exercises.feedback import Code, verdict_note
from lecture_lib.exercises.verdict import stopped
from lecture_lib.problems import pose
from lecture_lib.problems.problem import Part
from lecture_lib.problems.session import LAYOUT, RIGHT, UNANSWERED

MAX_PRINTED = 4_000  # characters
ONLY_NUMPY = (
    "On this page your code has `np` and `math`, but no other package and none of the lesson's variables."
)


class Printed(io.StringIO):
    """Keeps the start of what is printed, since a loop may print without end."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


def mark(topic: str, name: str, code: str, earlier: Mapping[str, str]) -> dict[str, object]:
    """The verdict on an answer. `earlier` holds the code of the learner's right answers, by exercise.

    >>> mark("maximum_margin", "margin_width", "answer = 2 / 5", {})["status"]
    'right'
    """
    importlib.import_module(f"lecture_lib.exercises.{topic}")  # or else `find` imports one after another
    exercise, cell = exercises.find(name), read_cell(code)
    learner_answers: dict[str, object] = {}
    with contextlib.redirect_stdout(Printed()):
        for used in filter(earlier.__contains__, exercise.builds_on):
            namespace = _namespace()
            if (
                exercises.attempt(exercises.find(used), read_cell(earlier[used]).code, namespace).status
                == "right"
            ):
                learner_answers |= {key: namespace[key] for key in exercises.find(used).variables()}
    with contextlib.redirect_stdout(printed := Printed()):
        verdict = exercises.attempt(exercise, cell.code, _namespace(), learner_answers)
        if verdict.value is not None:
            print(repr(verdict.value))
    message = verdict.message.replace("run the cell again", "check again")
    if isinstance(verdict.error, NameError | ImportError):
        message += f" {ONLY_NUMPY}"
    note = verdict_note(replace(verdict, message=message), help="")
    if output := printed.getvalue().rstrip():
        note.paragraphs.extend(["Your code's output:", Code(output)])
    return {"status": verdict.status, "html": note.html(), "asks": list(cell.asks)}


def _namespace() -> dict[str, object]:
    return {"np": np, "math": math, "ll": ll}


def stopped_html() -> str:
    """What a page shows when it has had to end the worker."""
    return verdict_note(stopped(), help="").html()


def problem(topic: str, seed: int | None = None) -> dict[str, object]:
    """A practice problem as the inside of a form, with each part's solution folded away."""
    posed = pose(topic, seed)
    asked = posed.problem
    html = f'<p class="problem-title"><b>{escape(asked.title)}</b> <span>seed {posed.seed}</span></p>'
    html += LAYOUT.paragraphs([asked.story]) + LAYOUT.exhibits(asked, solved=False)
    html += "".join(_part(letter, part) for letter, part in asked.lettered.items())
    if (solved := LAYOUT.exhibits(asked, solved=True)) != LAYOUT.exhibits(asked, solved=False):
        html += f"<details><summary>The solution, drawn in</summary>{solved}</details>"
    return {"topic": posed.topic, "seed": posed.seed, "html": html}


def _part(letter: str, part: Part) -> str:
    blank, solved = (LAYOUT.exhibit(part.table, state) if part.table else "" for state in (False, True))
    fields = "".join(
        f'<label class="field"><span>{LAYOUT.words(answer.label)}</span><input name="{answer.name}" '
        f'inputmode="decimal" autocomplete="off"></label><p class="mark" data-for="{answer.name}"></p>'
        for answer in part.answers
    )
    return (
        f'<div class="part"><p><b>({letter})</b> {LAYOUT.words(f"{part.question} {part.discussion}")}</p>'
        f'{blank}{fields}<p class="actions"><button class="primary">Check ({letter})</button></p>'
        f"<details><summary>Solution of ({letter})</summary>{solved}{LAYOUT.paragraphs(part.steps)}"
        f"<p>{LAYOUT.results(part.answers)}</p></details></div>"
    )


def mark_problem(topic: str, seed: int, answers: Mapping[str, str]) -> dict[str, object]:
    """The problem as this edition poses it, and the verdict on each answer that is given."""
    verdicts = pose(topic, seed).verdicts(answers)
    marks = {name: [words == RIGHT, words] for name, words in verdicts.items() if words != UNANSWERED}
    return problem(topic, seed) | {"marks": marks}


def answer(request: str) -> str:
    """Carry out a request, in JSON: the name of a function above, and its arguments."""
    name, arguments = json.loads(request)
    functions: dict[str, Callable[..., object]] = {
        "mark": mark,
        "problem": problem,
        "mark_problem": mark_problem,
    }
    return json.dumps(functions[name](**arguments))
