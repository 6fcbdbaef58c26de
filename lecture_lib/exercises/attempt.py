"""Running and marking a learner's cell. An error in it becomes a verdict, and does not stop the lesson."""

import ast
import contextlib
import io
import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from lecture_lib.exercises import advice
from lecture_lib.exercises.kinds import Exercise, Value, find
from lecture_lib.exercises.verdict import LEARNER_FILE, Verdict, describe, learner_line, stopped

UNANSWERED = Verdict("not yet attempted", "Replace each `...` and run the cell again.")


def has_blank(tree: ast.AST) -> bool:
    """Whether a `...` still waits to be filled in.

    >>> [has_blank(ast.parse(code)) for code in ("a = ...", "a = X[..., 0]", "...; a = 1")]
    [True, False, False]
    """
    if isinstance(tree, ast.Constant):
        return tree.value is Ellipsis
    if isinstance(tree, ast.Subscript):
        return has_blank(tree.value)
    # A `...` left on a line of its own, above the learner's code or below their `return`, is harmless.
    body = getattr(tree, "body", None)
    lines = body if isinstance(body, list) else []
    returns = any(isinstance(line, ast.Return) for line in lines)
    passed = [line for line in (lines if returns else lines[:-1]) if isinstance(line, ast.Expr)]
    return any(has_blank(child) for child in ast.iter_child_nodes(tree) if child not in passed)


def attempt(
    exercise: Exercise, code: str, namespace: dict[str, object], earlier: Mapping[str, object] | None = None
) -> Verdict:
    """Run a learner's code, and mark what it defines. No exception in the code escapes.

    Args:
        exercise: What the code answers.
        code: The cell, without its `%%exercise` line.
        namespace: The code's global variables. The solutions that the exercise builds on are added.
        earlier: The learner's own right answers, by variable name. The code also passes if it works with
            these in place of the solutions, for example because the learner's functions return lists.
    """
    if not exercise.is_available():
        advice_to_install = f"This exercise needs {exercise.needs}. Run `%pip install {exercise.needs}`."
        return Verdict("not yet attempted", advice_to_install)
    solutions = {name: value for used in exercise.builds_on for name, value in find(used).variables().items()}
    learner_answers = {name: value for name, value in (earlier or {}).items() if name in solutions}
    for name, value in {"np": np, "math": math, "Fraction": Fraction}.items():
        namespace.setdefault(name, value)
    try:
        verdict = _run_and_judge(exercise, code, namespace, solutions)
        if verdict.status == "wrong" and learner_answers:
            with contextlib.redirect_stdout(io.StringIO()):  # the first run has printed it all
                second = _run_and_judge(exercise, code, namespace, solutions | learner_answers)
            verdict = second if second.status == "right" else verdict
    except KeyboardInterrupt as error:
        return stopped(learner_line(error))
    if verdict.status == "wrong":
        return replace(verdict, message=" ".join([verdict.message, *advice.on_notation(code)]))
    return verdict


def _run_and_judge(
    exercise: Exercise, code: str, namespace: dict[str, object], helpers: Mapping[str, object]
) -> Verdict:
    wanted = list(exercise.variables())
    for name in wanted:
        namespace.pop(name, None)
    namespace.update(helpers)
    try:
        tree = ast.parse(code, LEARNER_FILE)
        value = _run(tree, namespace)
    except (Exception, SystemExit) as error:
        if "ellipsis" in str(error).lower():
            return UNANSWERED
        message = "Your code stopped with an error."
        if isinstance(error, NameError) and isinstance(exercise, Value) and '"' in exercise.solution_code():
            message += ' A letter or a word needs quotes, as in `"b"`.'
        return Verdict("wrong", message, {"error": describe(error)}, error=error)
    if absent := [name for name in wanted if name not in namespace]:
        verdict = Verdict("not yet attempted", f"The cell must define `{absent[0]}`.")
    elif _is_unfinished(exercise, tree, namespace):
        verdict = UNANSWERED
    else:
        verdict = exercise.judge(namespace)
    return replace(verdict, value=None if value is Ellipsis else value)


def _run(tree: ast.Module, namespace: dict[str, object]) -> object:
    """Run a cell, and return the value of the expression that ends it, as a notebook does."""
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, LEARNER_FILE, "exec"), namespace)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), LEARNER_FILE, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), LEARNER_FILE, "eval"), namespace)


def _is_unfinished(exercise: Exercise, tree: ast.Module, namespace: dict[str, object]) -> bool:
    if not isinstance(exercise, Value):
        return has_blank(tree)
    # The stub's own line may stay above the answer, so look at the values and not at the code.
    values = [namespace[name] for name in exercise.variables()]
    return any(item is Ellipsis for v in values for item in (v if isinstance(v, list | tuple | set) else [v]))
