"""The two kinds of exercise: give a value, or write a function."""

import ast
import copy
import inspect
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from lecture_lib.catalogue import Catalogue, topic_of
from lecture_lib.exercises.compare import same, shown, three_digits, within

LEARNER_FILE = "<your answer>"


@dataclass(frozen=True)
class Verdict:
    """What a check found. `message` is our Markdown; `evidence` quotes the learner, and stays text."""

    status: Literal["right", "wrong", "not yet attempted"]
    message: str
    evidence: Mapping[str, str] = field(default_factory=dict)
    spoiler: str = ""


def describe(error: BaseException) -> str:
    """An exception in the learner's code, with its line in their cell."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == LEARNER_FILE]
    line = error.lineno if isinstance(error, SyntaxError) else frames[-1].lineno if frames else None
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {words}" + (f" (line {line})" if line else "")


@dataclass(frozen=True)
class Exercise:
    """What both kinds have. Creating one registers it; `module` is the defining module's `__name__`."""

    module: str
    name: str
    title: str = field(kw_only=True)
    kind: str = field(kw_only=True)
    hints: Sequence[str] = field(kw_only=True)
    why: str = field(kw_only=True)  # said when the answer is right
    working: str = field(kw_only=True)  # the worked solution, above its code
    mistakes: Sequence[tuple[Any, str]] = field(kw_only=True)  # a wrong answer, and its diagnosis
    builds_on: Sequence[str] = field(default=(), kw_only=True)  # earlier exercises that it may call

    def __post_init__(self) -> None:
        _catalogue.add(self.name, self)

    @property
    def topic(self) -> str:
        """The lesson that asks it."""
        return topic_of(self.module)

    def variables(self, answer: Any = None) -> dict[str, Any]:
        """What a cell defines when it gives this answer; by default, the right one."""
        raise NotImplementedError

    def solution_code(self) -> str:
        """A cell that passes."""
        raise NotImplementedError

    def judge(self, given: Mapping[str, Any]) -> Verdict:
        """Mark the variables that a learner's cell defined."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Value(Exercise):
    """The cell sets `answer`, or, where `expected` is a dict, one variable for each key.

    A set is an answer whose order does not matter. A mistake given as a dict may name only some variables.
    """

    kind: Literal["predict", "by hand", "spot the mistake"]
    expected: Any

    def variables(self, answer: Any = None) -> dict[str, Any]:
        answer = self.expected if answer is None else answer
        return self.expected | answer if isinstance(self.expected, dict) else {"answer": answer}

    def solution_code(self) -> str:
        return "\n".join(f"{name} = {_literal(value)}" for name, value in self.variables().items())

    def judge(self, given: Mapping[str, Any]) -> Verdict:
        expected = self.variables()
        wrong = [name for name in expected if not same(given[name], expected[name], three_digits)]
        if not wrong:
            return Verdict("right", self.why)
        message = self._diagnosis(given) or self._general_advice(given, wrong)
        if len(wrong) < len(expected):
            message += " Already right: " + ", ".join(f"`{n}`" for n in expected if n not in wrong) + "."
        evidence = {"received": ", ".join(f"{name} = {shown(given[name])}" for name in wrong)}
        return Verdict("wrong", message, evidence, ", ".join(f"{n} = {shown(expected[n])}" for n in wrong))

    def _diagnosis(self, given: Mapping[str, Any]) -> str | None:
        known = [
            (m if isinstance(self.expected, dict) else {"answer": m}, words) for m, words in self.mistakes
        ]
        # The mistake that explains most of the answer comes first.
        for parts, words in sorted(known, key=lambda pair: -len(pair[0])):
            if all(same(given[name], value, three_digits) for name, value in parts.items()):
                return words
        return None

    def _general_advice(self, given: Mapping[str, Any], wrong: list[str]) -> str:
        expected = self.variables()
        if all(same(given[n], expected[n], _nearly) for n in wrong):
            return "This is close. Give a fraction or three significant digits, and round only at the end."
        if all(same(given[n], expected[n], _as_percentage) for n in wrong):
            return "This looks like a percentage. Give it as a share of 1."
        if isinstance(expected[wrong[0]], str):
            return "That is not one of the choices. Type one of those offered, in quotes."
        if isinstance(expected[wrong[0]], list | set) and np.isscalar(given[wrong[0]]):
            return f"`{wrong[0]}` needs a list: square brackets, with commas between its entries."
        return "Go through the steps once more, writing each one down."


def _nearly(got: float, expected: float) -> bool:
    return got == expected if expected % 1 == 0 else within(0.03)(got, expected)


def _as_percentage(got: float, expected: float) -> bool:
    return 0 <= expected <= 1 and three_digits(got / 100, expected)


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple | set):
        items = ", ".join(map(_literal, sorted(value) if isinstance(value, set) else value))
        return f"[{items}]"
    return str(value).replace("/", " / ") if isinstance(value, Fraction) else shown(value).replace("'", '"')


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The cell defines a function named like `solution`, which is tried on each of `cases`.

    `cases(rng)` gives tuples of arguments, the simplest first. Where several results are right,
    `measure(result, *arguments)` gives what they share.
    """

    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[tuple[Any, ...]]]
    measure: Callable[..., Any] | None = None
    tolerance: float = 1e-6
    kind: str = "write the function"

    def variables(self, answer: Any = None) -> dict[str, Any]:
        return {self.solution.__name__: answer or self.solution}

    def solution_code(self) -> str:
        source = inspect.getsource(self.solution)
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        for argument in definition.args.args:
            argument.annotation = None  # the learner's notebook does not know our type names
        lines = source.rstrip().splitlines()
        header_ends = next(n for n, line in enumerate(lines, 1) if line.endswith(":") and "->" in line)
        return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *lines[header_ends:]])

    def judge(self, given: Mapping[str, Any]) -> Verdict:
        cases = list(self.cases(np.random.default_rng(0)))
        wanted = [self._outcome(self.solution, case) for case in cases]
        got = [self._outcome(given[self.solution.__name__], case) for case in cases]
        failed = next((n for n in range(len(cases)) if not self._agree(got[n], wanted[n])), None)
        if failed is None:
            return Verdict("right", f"It passed all {len(cases)} trials. {self.why}")
        names = inspect.signature(self.solution).parameters
        result = got[failed]
        evidence = {name: shown(value) for name, value in zip(names, cases[failed])}
        evidence["expected"] = shown(wanted[failed])
        evidence["received"] = describe(result) if isinstance(result, BaseException) else shown(result)
        for mistake, diagnosis in self.mistakes:
            if all(self._agree(mine, self._outcome(mistake, case)) for mine, case in zip(got, cases)):
                return Verdict("wrong", diagnosis, evidence)
        if result is None:
            return Verdict("wrong", "Your function returned nothing. Is `return` missing?", evidence)
        return Verdict("wrong", "Your function fails on this input.", evidence)

    def _outcome(self, function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
        try:
            with np.errstate(all="ignore"):
                result = function(*copy.deepcopy(case))
                return self.measure(result, *case) if self.measure and result is not None else result
        except (Exception, SystemExit) as error:
            return error

    def _agree(self, got: Any, wanted: Any) -> bool:
        if isinstance(wanted, BaseException):
            return type(got) is type(wanted)
        return same(got, wanted, within(self.tolerance))


_catalogue: Catalogue[Exercise] = Catalogue("exercise", "lecture_lib.exercises")
find = _catalogue.find
everything = _catalogue.everything
