"""The two kinds of exercise: give a value, or write a function."""

import ast
import copy
import importlib.util
import inspect
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from lecture_lib.catalogue import Catalogue, topic_of
from lecture_lib.exercises import advice
from lecture_lib.exercises.compare import format_value, matches, three_digits, unwrap_single, within
from lecture_lib.exercises.verdict import Verdict, describe

# A function may return a generator, and that may never end.
MAX_ITEMS = 10_000

Arguments = tuple[object, ...]


@dataclass(frozen=True)
class Exercise:
    """The base of `Value` and `Function`. Creating one registers it. Pass `__name__` as the `module`."""

    module: str
    name: str
    title: str = field(kw_only=True)
    kind: str = field(kw_only=True)
    hints: Sequence[str] = field(kw_only=True)
    why: str = field(kw_only=True)  # said when the answer is right
    working: str = field(kw_only=True)  # the worked solution, above its code
    mistakes: Sequence[tuple[object, str]] = field(kw_only=True)  # a wrong answer, and its diagnosis
    builds_on: Sequence[str] = field(default=(), kw_only=True)  # earlier exercises that it may call
    # Marking needs NumPy alone unless this says otherwise. Import the package inside functions only.
    needs: Literal["scikit-learn"] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        _catalogue.add(self.name, self)

    @property
    def topic(self) -> str:
        """The lesson that asks it."""
        return topic_of(self.module)

    def is_available(self) -> bool:
        """Whether what it needs is installed."""
        return self.needs is None or importlib.util.find_spec("sklearn") is not None

    def variables(self, answer: object = None) -> dict[str, object]:
        """What a cell defines when it gives this answer; by default, the right one."""
        raise NotImplementedError

    def solution_code(self) -> str:
        """A cell that passes."""
        raise NotImplementedError

    def judge(self, given: Mapping[str, object]) -> Verdict:
        """Mark the variables that a learner's cell defined."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Value(Exercise):
    """The cell sets `answer`, or, where `expected` is a dict, one variable for each key.

    A set is an answer whose order does not matter. A mistake given as a dict may name only some variables.
    """

    kind: Literal["predict", "by hand", "spot the mistake"]
    expected: object

    def variables(self, answer: object = None) -> dict[str, object]:
        return self._by_name(self.expected) | self._by_name(self.expected if answer is None else answer)

    def _by_name(self, answer: object) -> dict[str, object]:
        return answer if isinstance(self.expected, dict) and isinstance(answer, dict) else {"answer": answer}

    def solution_code(self) -> str:
        return "\n".join(f"{name} = {_literal(value)}" for name, value in self.variables().items())

    def judge(self, given: Mapping[str, object]) -> Verdict:
        expected = self.variables()
        given = {name: unwrap_single(given[name], value) for name, value in expected.items()}
        wrong = {
            name: value for name, value in expected.items() if not matches(given[name], value, three_digits)
        }
        if not wrong:
            return Verdict("right", self.why)
        message = self._diagnosis(given, first_wrong=next(iter(wrong))) or advice.on_values(given, wrong)
        if len(wrong) < len(expected):
            message += " Already right: " + ", ".join(f"`{n}`" for n in expected if n not in wrong) + "."
        evidence = {"received": ", ".join(f"{name} = {format_value(given[name])}" for name in wrong)}
        return Verdict(
            "wrong", message, evidence, ", ".join(f"{n} = {format_value(expected[n])}" for n in wrong)
        )

    def _diagnosis(self, given: Mapping[str, object], first_wrong: str) -> str | None:
        known = [(self._by_name(mistake), diagnosis) for mistake, diagnosis in self.mistakes]
        # The mistake that explains most of the answer comes first. It must explain the first wrong variable,
        # since a later one may be a correct step from that.
        for parts, diagnosis in sorted(known, key=lambda pair: -len(pair[0])):
            if first_wrong in parts and all(
                matches(given[n], value, three_digits) for n, value in parts.items()
            ):
                return diagnosis
        return None


def _literal(value: object) -> str:
    if isinstance(value, list | tuple | set):
        items = ", ".join(map(_literal, sorted(value) if isinstance(value, set) else value))
        return f"[{items}]"
    return (
        str(value).replace("/", " / ")
        if isinstance(value, Fraction)
        else format_value(value).replace("'", '"')
    )


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The cell defines a function named like `solution`, which is tried on each of `cases`.

    `cases(rng)` gives tuples of arguments, the simplest first. Where several results are right, or the result
    is a model, `measure(result, *arguments)` gives the numbers to compare.
    """

    solution: Callable[..., object]
    cases: Callable[[np.random.Generator], Iterable[Arguments]]
    measure: Callable[..., object] | None = None
    tolerance: float = 1e-6
    unchanged: Sequence[str] = ()  # array arguments that the statement forbids the function to change
    kind: str = "write the function"

    def variables(self, answer: object = None) -> dict[str, object]:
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

    @cached_property
    def trials(self) -> list[tuple[Arguments, object]]:
        """The arguments of each trial, and the solution's outcome."""
        return [(case, self._outcome(self.solution, case)) for case in self.cases(np.random.default_rng(0))]

    def passes(self, function: Callable[..., object]) -> bool:
        """Whether a function passes every trial. It stops at the first failure."""
        return all(self._agree(self._outcome(function, case), expected) for case, expected in self.trials)

    def judge(self, given: Mapping[str, object]) -> Verdict:
        got = [self._outcome(given[self.solution.__name__], case) for case, _ in self.trials]
        for result, (case, expected) in zip(got, self.trials):
            if not self._agree(result, expected):
                error = result if isinstance(result, BaseException) else None
                names = inspect.signature(self.solution).parameters
                evidence = {name: format_value(value) for name, value in zip(names, case)}
                evidence |= {
                    "expected": format_value(expected),
                    "received": describe(error) if error else format_value(result),
                }
                message = self._diagnosis(got) or advice.on_result(result, expected)
                return Verdict("wrong", message, evidence, error=error)
        return Verdict("right", f"It passed all {len(got)} trials. {self.why}")

    def _diagnosis(self, got: list[object]) -> str | None:
        # Many bugs raise a ValueError. So if every trial raises, the messages must match too.
        only_errors = all(isinstance(result, BaseException) for result in got)
        for mistake, diagnosis in self.mistakes:
            pairs = ((outcome, self._outcome(mistake, case)) for outcome, (case, _) in zip(got, self.trials))
            if all(self._agree(a, b) and (not only_errors or str(a) == str(b)) for a, b in pairs):
                return diagnosis
        return None

    def _outcome(self, function: object, case: Arguments) -> object:
        """What the function returns for these arguments, or the exception that it raises."""
        if not callable(function):
            return TypeError(f"{type(function).__name__!r} object is not callable")
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                arguments = copy.deepcopy(case)
                result = function(*arguments)
                self._require_unchanged(case, arguments)
                if isinstance(result, Iterator):
                    result = list(itertools.islice(result, MAX_ITEMS))
                if self.measure and result is not None:
                    return self.measure(result, *copy.deepcopy(case))
                return result
        except (Exception, SystemExit) as error:
            return error

    def _require_unchanged(self, before: Arguments, after: Arguments) -> None:
        for name in self.unchanged:
            index = list(inspect.signature(self.solution).parameters).index(name)
            if not np.array_equal(np.asarray(before[index]), np.asarray(after[index])):
                raise ValueError(f"the function changed its argument {name}")

    def _agree(self, got: object, expected: object) -> bool:
        if isinstance(expected, BaseException):
            return type(got) is type(expected)
        return matches(unwrap_single(got, expected), expected, within(self.tolerance))


_catalogue: Catalogue[Exercise] = Catalogue("exercise", "lecture_lib.exercises")
find = _catalogue.find
everything = _catalogue.everything
