"""Numbers and gaps as people write them: `1,234.50`, `1.234,50`, `$12`, `45%`, `39 mm`, `NA`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

# Once a file has one of these among numbers, it means "missing" in the text columns too.
MISSING = re.compile(r"\?+|n[./]?a\.?|<na>|nan|null|\\n|#n/a|#[a-z/0]+[!?]", re.I)
MISSING_STARTS = "?nN<\\#"  # the first characters of those marks
# The others mean "missing" only among numbers. Among words, "None" or "-" may be a category.
GAP = re.compile(rf"|[-–—.]+|none|missing|unknown|{MISSING.pattern}", re.I)

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽]|USD|EUR|GBP|CHF|AUD|CAD|JPY|CNY|INR|Rs\.?|zł|kr|Kč"
# Only listed units are removed: any other ending, such as the K of $12K, may change the value.
UNIT = (
    rf" ?(?:{CURRENCY}|%|°[CF]?|[kmc]m|[km]g)"
    r"| (?:[kc]?m[²³]|m|g|t|lbs?|oz|in|ft|mi|m?[lL]|m?s|sec|min|h|km/h|m/s|mph|[mµ]?(?:g|mol)/d?[lL]"
    r"|mmHg|bpm|kcal|kWh?|[kMG]?Hz|[KMGT]B|hours|days|weeks|months|years)"
)
NUMBER = re.compile(
    rf"(?P<sign>[-+(]?)(?:(?P<before>{CURRENCY}) ?(?P<inner_sign>[-(]?))?"
    r"(?:(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)$)"
    rf"(?P<after>{UNIT})?(?P<close>\)?)",
    re.ASCII,
)
# The digits that each decimal mark allows. Thousands come in threes, or in India in twos and a three.
DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
FULL_WIDTH = {0xFEE0 + code: chr(code) for code in range(33, 127)}
TO_ASCII = FULL_WIDTH | str.maketrans("\u00a0\u2007\u2009\u202f−–", "    --")
TO_PYTHON = {".": str.maketrans("(", "-", ", '’)"), ",": str.maketrans("(,", "-.", ". '’)")}
TO_ONES = str.maketrans("23456789", "11111111")
INNER_ZERO = re.compile(r"0(?<=[\d.,]0)")


class Format(NamedTuple):
    """How a number is written. `marks` holds the decimal marks under which it can be read."""

    digits: str
    marks: str
    unit: str


def _in_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(TO_ASCII)


def masked(cells: Iterable[str]) -> list[str]:
    """Each cell with its digits masked, so that a long column has few distinct formats to check.

    A first zero stays, since `007` is a code and `0,125` has no thousands.

    >>> masked(["$1,250.00", "$9,999.95", "0,125"])
    ['$1,111.11', '$1,111.11', '0,111']
    """
    return INNER_ZERO.sub("1", _in_ascii("\0".join(cells))).translate(TO_ONES).split("\0")


@lru_cache(maxsize=1024)
def number_format(cell: str) -> Format | None:
    """The format of the number in a cell, or None if the cell holds anything else.

    >>> number_format("-$1,250"), number_format("50-")
    (Format(digits='1,250', marks='.,', unit='$'), None)
    """
    if len(cell) > 400 or not (match := NUMBER.fullmatch(_in_ascii(cell))):
        return None
    sign, before, inner_sign, digits, after, close = match.groups("")
    marks = "".join(mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits))
    unit, signs = before or after.strip(), sign + inner_sign + close
    # Brackets mean a minus only around money: (1) and (2) may be codes.
    has_one_sign = signs in ("", "+", "-") or (signs == "()" and re.fullmatch(CURRENCY, unit))
    return Format(digits, marks, unit) if marks and has_one_sign and not (before and after) else None


def to_floats(cells: Iterable[str], mark: str, unit: str) -> list[float]:
    """The values of cells whose formats allow this decimal mark, and have this unit or none.

    >>> to_floats(["1.250,5 €", "(4 €)"], ",", "€"), to_floats(["45%"], ".", "%")
    ([1250.5, -4.0], [0.45])
    """
    text = _in_ascii("\0".join(cells)).replace(unit, "").translate(TO_PYTHON[mark])
    divisor = 100 if unit == "%" else 1
    return [float(cell) / divisor for cell in text.split("\0")]


def formats_if_numbers(cells: Iterable[str]) -> list[Format]:
    """The distinct formats in a sample of a column, if it holds nothing but numbers and gaps."""
    formats = []
    for cell in set(masked(cells)):
        if found := number_format(cell):
            formats.append(found)
        elif not GAP.fullmatch(cell):
            return []
    return formats
