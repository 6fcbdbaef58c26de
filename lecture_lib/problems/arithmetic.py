"""Exact arithmetic, and how it is written out by hand."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

Exact = int | Fraction
Point = tuple[int, int]
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def dot(a: Sequence[Exact], b: Sequence[Exact]) -> Fraction:
    """The dot product."""
    return Fraction(sum(p * q for p, q in zip(a, b)))


def minus(a: Point, b: Point) -> Point:
    """The step from b to a."""
    return a[0] - b[0], a[1] - b[1]


def has_small_denominators(values: Iterable[Exact], limit: int) -> bool:
    """Whether no denominator exceeds `most`."""
    return all(value.denominator <= limit for value in values)


def indexed(symbol: str, row: int) -> str:
    """A symbol with the number of a row, counted from 1.

    >>> indexed("α", 0)
    'α₁'
    """
    return symbol + str(row + 1).translate(SUBSCRIPTS)


def signed(value: Exact) -> str:
    """A number with its sign, as labels are written."""
    return f"+{value}" if value > 0 else str(value)


def factor(value: Exact) -> str:
    """A number that may stand in a product."""
    return f"({value})" if value < 0 else str(value)


def vector(values: Iterable[object]) -> str:
    """Coordinates in brackets."""
    return f"({', '.join(map(str, values))})"


def total(values: Iterable[Exact]) -> str:
    """A sum, written out.

    >>> total([1, -2, Fraction(1, 3)])
    '1 - 2 + 1/3'
    """
    return " + ".join(map(str, values)).replace("+ -", "- ")


def products(a: Sequence[Exact], b: Sequence[Exact]) -> str:
    """A dot product, written out.

    >>> products([1, -2], [3, -4])
    '1 × 3 + (-2) × (-4)'
    """
    return " + ".join(f"{factor(p)} × {factor(q)}" for p, q in zip(a, b))


def linear(coefficients: Iterable[Exact], symbols: Iterable[str]) -> str:
    """A weighted sum of symbols.

    >>> linear([2, 0, -1], ["u", "v", "b"])
    '2u - b'
    """
    terms = [
        (str(c).removesuffix("1") if abs(c) == 1 else str(c)) + " " * (c.denominator > 1) + symbol
        for c, symbol in zip(coefficients, symbols)
        if c
    ]
    return " + ".join(terms).replace("+ -", "- ") or "0"


def affine(coefficients: Iterable[Exact], symbols: Iterable[str], constant: Exact) -> str:
    """A weighted sum of symbols, plus a constant.

    >>> affine([Fraction(1, 2)], ["x"], -3)
    '1/2 x - 3'
    """
    return f"{linear(coefficients, symbols)} {'-' if constant < 0 else '+'} {abs(constant)}"


def decimal(value: Exact) -> str:
    """A fraction whose decimal digits end, in those digits.

    >>> decimal(Fraction(3, 20))
    '0.15'
    """
    return f"{float(value):.10g}"


def ratio(top: int, bottom: int) -> str:
    """A fraction of counts, then in lowest terms if that differs.

    >>> ratio(25, 30), ratio(2, 3)
    ('25/30 = 5/6', '2/3')
    """
    return " = ".join(dict.fromkeys([f"{top}/{bottom}", str(Fraction(top, bottom))]))


def listed(items: Iterable[object]) -> str:
    """A list in words.

    >>> listed([1, 2, 3])
    '1, 2 and 3'
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
