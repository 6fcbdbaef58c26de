"""Running a learner's cell so that nothing in it can stop the lesson."""

import ast
import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from lecture_lib.exercises.kinds import LEARNER_FILE, Exercise, Value, Verdict, describe, find


def has_blank(tree: ast.AST) -> bool:
    """Whether a `...` still waits to be filled in.

    >>> [has_blank(ast.parse(code)) for code in ("a = ...", "a = X[..., 0]", "...; a = 1")]
    [True, False, False]
    """
    if isinstance(tree, ast.Subscript):
        return has_blank(tree.value)
    # A `...` left on a line of its own, above the learner's code, is harmless.
    body = getattr(tree, "body", None)
    passed = [line for line in body[:-1] if isinstance(line, ast.Expr)] if isinstance(body, list) else []
    if isinstance(tree, ast.Constant):
        return tree.value is Ellipsis
    return any(has_blank(child) for child in ast.iter_child_nodes(tree) if child not in passed)


def attempt(exercise: Exercise, code: str, namespace: dict[str, Any]) -> Verdict:
    """Run `code` in `namespace`, and mark what it defines."""
    wanted = list(exercise.variables())
    for name in wanted:
        namespace.pop(name, None)
    provided: dict[str, Any] = {"np": np, "Fraction": Fraction}
    for earlier in exercise.builds_on:
        provided |= find(earlier).variables()
    for name, value in provided.items():
        namespace.setdefault(name, value)
    try:
        tree = ast.parse(code, LEARNER_FILE)
        exec(compile(tree, LEARNER_FILE, "exec"), namespace)
    except (Exception, SystemExit) as error:
        message = "Your code stopped with an error."
        if isinstance(error, NameError) and isinstance(exercise, Value) and '"' in exercise.solution_code():
            message += ' A letter or a word needs quotes, as in `"b"`.'
        return _mind_the_caret(Verdict("wrong", message, {"error": describe(error)}), code)
    if has_blank(tree):
        return Verdict("not yet attempted", "Replace each `...` and run the cell again.")
    if absent := [name for name in wanted if name not in namespace]:
        return Verdict("not yet attempted", f"The cell must define `{absent[0]}`.")
    return _mind_the_caret(exercise.judge(namespace), code)


def _mind_the_caret(verdict: Verdict, code: str) -> Verdict:
    # 2^30 is valid Python, and is 28, so neither an error nor a diagnosis would name the cause.
    if verdict.status == "wrong" and re.search(r"^[^#\n]*\^", code, re.MULTILINE):
        return replace(verdict, message=f"{verdict.message} In Python a power is `**`, not `^`.")
    return verdict
