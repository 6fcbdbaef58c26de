"""What a problem consists of, wherever it is shown: on paper, in a notebook or in a question bank."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_lowercase

from lecture_lib.markup import Table


@dataclass(frozen=True)
class Answer:
    """A number that is asked for, and is worth one mark. `name` is its keyword in `practice.check`.

    >>> Answer("b", "b", Fraction(-2, 3)).tolerance, Answer("n", "rows", 120).tolerance
    (0.001, 0.005)
    """

    name: str
    label: str
    value: int | Fraction | float

    @property
    def tolerance(self) -> float:
        """One unit of the third significant digit; for a whole number, too little to reach another."""
        if math.isclose(self.value, round(self.value), abs_tol=1e-9):
            return 0.005
        # Canvas keeps four decimal places of what a student types.
        return float(f"1e{max(-4, math.floor(math.log10(abs(float(self.value)))) - 2)}")

    @property
    def written(self) -> str:
        """The value as a key gives it: exactly if it is rational, and as a decimal.

        >>> Answer("b", "b", Fraction(-2, 3)).written, Answer("b", "b", Fraction(1, 4)).written
        ('-2/3 ≈ -0.6667', '1/4 = 0.25')
        """
        if isinstance(self.value, float):
            return f"{self.value:.4g}"
        if self.value.denominator == 1:
            return str(self.value)
        decimal = f"{float(self.value):.4g}"
        return f"{self.value} {'=' if Fraction(decimal) == self.value else '≈'} {decimal}"


@dataclass(frozen=True)
class Blank:
    """A table's cell that is empty in the problem and filled in in its solution."""

    value: object


@dataclass(frozen=True)
class Diagram:
    """SVG as the problem shows it and with the solution drawn in, each with a description in words."""

    blank: str
    solved: str
    blank_alt: str
    solved_alt: str


@dataclass(frozen=True)
class Part:
    """A question, the numbers that answer it and the steps that lead to them.

    `discussion` asks for words or a drawing. It is worth one more mark on paper, and a question bank, which
    cannot mark it, leaves it out. `lines` is the space to work in on paper.
    """

    question: str
    answers: Sequence[Answer]
    steps: Sequence[str]
    discussion: str = ""
    lines: int = 2
    table: Table | None = None

    @property
    def marks(self) -> int:
        """What the part is worth on paper."""
        return len(self.answers) + bool(self.discussion)


@dataclass(frozen=True)
class Problem:
    """One printed page. `facts` holds the given numbers, from which another program can solve it."""

    title: str
    story: str
    exhibits: Sequence[Table | Diagram]
    parts: Sequence[Part]
    facts: Mapping[str, object]

    @property
    def lettered(self) -> dict[str, Part]:
        """The parts, under the letters a, b, c and so on."""
        return dict(zip(ascii_lowercase, self.parts))

    @property
    def answers(self) -> dict[str, Answer]:
        """The answers of all parts, by name. Every problem on one topic has the same names."""
        return {answer.name: answer for part in self.parts for answer in part.answers}

    @property
    def marks(self) -> int:
        """What the problem is worth on paper."""
        return sum(part.marks for part in self.parts)
