from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lecture_lib import exercises
from lecture_lib.exercises.compare import matches, three_digits


def mark(name, code):
    return exercises.attempt(exercises.find(name), code, {})


@pytest.mark.parametrize("answer", [2 / 3, 0.667, 0.6667, Fraction(2, 3), np.float32(2 / 3), "2/3", "66.7%"])
def test_equivalent_numbers_pass(answer):
    assert matches(answer, Fraction(2, 3), three_digits)


@pytest.mark.parametrize("answer", [0.67, 0.666, None, "two thirds", float("nan"), [], 1j, 10**400, print])
def test_other_things_fail_without_raising(answer):
    assert not matches(answer, Fraction(2, 3), three_digits)


@pytest.mark.parametrize("answer", [[2, 5], (2, 5), np.array([2.0, 5.0]), pd.Series([2, 5])])
def test_any_container_passes(answer):
    assert matches(answer, [2, 5], three_digits)
    assert matches(answer, {5, 2}, three_digits)
    assert not matches(answer, [5, 2], three_digits)


def test_a_large_whole_number_must_be_exact():
    assert not matches(2**31, 2**31 - 2, three_digits)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("answer = 1 / 0", "ZeroDivisionError: division by zero (line 1)"),
        ("\nanswer = (", "SyntaxError: '(' was never closed (line 2)"),
        ("raise SystemExit(3)", "SystemExit: 3 (line 1)"),
    ],
)
def test_an_exception_is_reported_not_raised(code, error):
    verdict = mark("margin_width", code)
    assert (verdict.status, verdict.evidence) == ("wrong", {"error": error})


def test_a_lesson_variable_is_not_taken_for_an_answer():
    verdict = exercises.attempt(exercises.find("margin_width"), "pass", {"answer": 0.4})
    assert verdict.status == "not yet attempted"


def test_a_failing_function_is_shown_its_input_and_both_results():
    verdict = mark("clearance", "def clearance(w, b, X, y):\n    return 2.0")
    assert verdict.evidence == {
        "w": "[2]",
        "b": "1",
        "X": "[[1], [2], [-3]]",
        "y": "[-1, 1, -1]",
        "expected": "-1.5",
        "received": "2",
    }


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("clearance", "def clearance(w, b, X, y):\n    X @ w", "`return`"),
        ("accuracy", "accuracy = lambda a, b: round(np.mean(a == b), 3)", "Do not round"),
        ("margin_width", "answer = 40", "percentage"),
        ("margin_width", "answer = 0.41", "close"),
        ("pick_a_line", "answer = B", "quotes"),
        ("distance_by_hand", "score, distance = -15, 8", "Already right: `score`"),
        ("parameter_count_claim", "wrong, parameters = 'c', 2 * (2^30 - 1)", "`**`"),
        ("beijing_by_hand", "joint_china = joint_other = 3/4 * (2/14)^2", "`**`"),
        ("gaussian_gram", "def gaussian_gram(A, B, gamma):\n    return (A - B)^2", "`**`"),
        ("find_the_leaks", "answer = 'b, d'", "list"),
        ("weight_per_spread", "importances, most = [2, 4, 0.305], 2", "close"),
    ],
)
def test_general_slips_get_advice(name, code, advice):
    assert advice in mark(name, code).message


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("margin_width", "answer = 2 / sqrt(25)", "quotes"),
        ("largest_multiplier", "answer = 600", "percentage"),
        ("margin_width", "answer = 7  # 2 / w^2", "`**`"),
    ],
)
def test_advice_that_does_not_fit_is_not_given(name, code, advice):
    verdict = mark(name, code)
    assert verdict.status == "wrong"
    assert advice not in verdict.message


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("answer = 0,4", "decimal point"),
        ("answer = 0,04", "decimal point"),
        ("answer = '0,4'", "single number"),
        ("answer = 40%", "percentage"),
        ("answer = 2 ÷ 5", "keyboard"),
        ("answer = -0.4", "sign"),
        ("answer = 2**100_000", "number"),
        ("answer = np.array([0.2, 0.2])", "single number"),
    ],
)
def test_a_slip_of_form_is_named(code, advice):
    verdict = mark("margin_width", code)
    assert verdict.status == "wrong"
    assert advice in verdict.message


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("margin_width", "answer = ...\nanswer = 2 / math.sqrt(25)"),
        ("margin_width", "answer = np.array([0.4])"),
        ("pick_a_line", "answer = ['B']"),
        ("accuracy", "accuracy = lambda a, b: np.mean(a == b, keepdims=True)"),
        ("accuracy", "def accuracy(a, b):\n    return np.mean(a == b)\n    ..."),
        ("slacks", "def slacks(f, y):\n    for a, b in zip(f, y):\n        yield max(0, 1 - a * b)"),
        ("slacks", "import pandas\nslacks = lambda f, y: pandas.Series(1 - y * f).clip(lower=0)"),
    ],
)
def test_a_right_answer_passes_in_another_form(name, code):
    assert mark(name, code).status == "right"


def test_an_unrelated_error_is_not_taken_for_a_known_mistake():
    verdict = mark("weights_from_alpha", "weights_from_alpha = lambda alpha, X, y: int('w')")
    assert verdict.message == "Your function stopped with an error on this input."


def test_an_earlier_answer_can_only_help_a_later_one():
    exercise = exercises.find("primal_objective")
    as_list = {"slacks": lambda scores, y: np.maximum(0, 1 - y * scores).tolist()}
    assert exercises.attempt(exercise, exercise.solution_code(), {}, as_list).status == "right"
    assert exercises.attempt(exercise, exercise.solution_code(), dict(as_list)).status == "right"
    needs_a_list = """
def primal_objective(alpha, y, b, K, C):
    terms = slacks(dual_scores(alpha, y, b, K), y)
    terms.append((alpha * y) @ K @ (alpha * y) / 2 / C)
    return C * sum(terms)
"""
    assert exercises.attempt(exercise, needs_a_list, {}, as_list).status == "right"


def test_the_value_that_ends_a_cell_is_kept():
    assert mark("accuracy", "def accuracy(a, b):\n    return 7\naccuracy(1, 2)").value == 7
    assert mark("accuracy", "def accuracy(a, b):\n    ...\n...").value is None


def test_an_interrupted_function_gets_advice_and_its_line():
    verdict = mark("accuracy", "def accuracy(a, b):\n    raise KeyboardInterrupt")
    assert (verdict.status, verdict.evidence) == ("wrong", {"stopped at": "line 2"})
    assert "loop that never ends" in verdict.message
