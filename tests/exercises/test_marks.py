"""Marks are right: for every mutant of a solution, and for the answers in `answers/`."""

import math
import sys

import numpy as np
import pytest

from lecture_lib import exercises
from tests.exercises.answers import EQUIVALENT, RIGHT, WRONG
from tests.exercises.mutants import mutants

FUNCTIONS = [exercise for exercise in exercises.everything() if isinstance(exercise, exercises.Function)]
MAX_LINES = 200_000


def label(name):
    return f"{exercises.find(name).topic}-{name}"


def each_answer(table):
    entries = [(name, n, answer) for name, answers in table.items() for n, answer in enumerate(answers)]
    return pytest.mark.parametrize(
        ("name", "answer"),
        [pytest.param(name, answer, id=f"{label(name)}-{n}") for name, n, answer in entries],
    )


def defined(exercise, code):
    namespace = {"np": np, "math": math}
    for earlier in exercise.builds_on:
        namespace |= exercises.find(earlier).variables()
    exec(compile(code, "<mutant>", "exec"), namespace)
    function = namespace[exercise.solution.__name__]
    return bounded(function) if "while " in code else function


def bounded(function):
    """The function, made to fail where it would loop for ever."""

    def run(*arguments):
        lines = iter(range(MAX_LINES))

        def count(frame, *_):
            next(lines)
            return count if frame.f_code.co_filename == "<mutant>" else None

        before = sys.gettrace()
        sys.settrace(count)
        try:
            return function(*arguments)
        finally:
            sys.settrace(before)

    return run


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda exercise: label(exercise.name))
def test_every_mutant_of_the_solution_fails(exercise):
    assert exercise.passes(defined(exercise, exercise.solution_code()))
    changed = list(mutants(exercise.solution_code()))
    survivors = {line for line, code in changed if exercise.passes(defined(exercise, code))}
    unexplained = sorted(survivors - EQUIVALENT.get(exercise.name, {}).keys())
    assert not unexplained, "These pass. Add a trial, or list them as EQUIVALENT:\n" + "\n".join(unexplained)
    assert survivors == EQUIVALENT.get(exercise.name, {}).keys()


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda exercise: label(exercise.name))
def test_the_solution_raises_in_no_trial(exercise):
    assert [outcome for _, outcome in exercise.trials if isinstance(outcome, BaseException)] == []


def test_a_mutant_that_loops_for_ever_fails():
    exercise = exercises.find("accuracy")
    assert not exercise.passes(defined(exercise, "def accuracy(a, b):\n    while True:\n        a = b"))


@each_answer(RIGHT)
def test_an_unusual_right_answer_passes(name, answer):
    verdict = exercises.attempt(exercises.find(name), answer, {})
    assert verdict.status == "right", verdict


@each_answer(WRONG)
def test_a_plausible_wrong_answer_fails(name, answer):
    code, words = (answer, "") if isinstance(answer, str) else answer
    verdict = exercises.attempt(exercises.find(name), code, {})
    assert verdict.status == "wrong"
    assert words in verdict.message
