"""Numbers as people write them: `1,234.50`, `1.234,50`, `$12`, `45%`, `39 mm`, and `NA` for none."""

import re
import unicodedata
from typing import NamedTuple

# These mean "missing" only among numbers. Among words, "None" or "NA" may be a real category.
GAP = re.compile(r"|\?+|[-–—.]+|n[./]?a\.?|<na>|nan|null|none|missing|unknown|\\n|#n/a|#[a-z/0]+[!?]", re.I)
CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥₹₩₽])"
WRITTEN = re.compile(
    rf"(?P<sign>[-+(]?)(?P<before>{CURRENCY}|(?:USD|EUR|GBP|CHF|AUD|CAD|JPY|CNY|INR|Rs\.?)(?= ))? ?"
    r"(?P<minus>[-(]?)"
    r"(?P<size>(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)$)"
    rf"(?P<after> ?(?:%|{CURRENCY}|°[CF]?|[kmc][gm])| (?u:[^\W\d_]{{1,6}}(?:/\w{{1,3}})?)"
    r"|(?(before)(?:[kKmMB]|bn)?))(?P<close>[-)]?)",
    re.ASCII,
)
# The digits under each decimal mark. Thousands come in threes, or in India in twos and a three.
DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
UNGROUP = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
FULL_WIDTH = {0xFEE0 + code: chr(code) for code in range(33, 127)}
PLAIN = FULL_WIDTH | dict.fromkeys([0xA0, 0x2007, 0x2009, 0x202F], " ") | {ord("−"): "-", ord("–"): "-"}
FACTORS = {"": 1, "+": 1, "-": -1, "()": -1}
TOO_LONG = 10**15  # a float keeps every digit of a whole number only below about this
CODE = re.compile(r"0\d{2,}|\d{16,}")


def tidy(cell: str) -> str:
    """A cell without the space around it, and with each accented letter spelt one way."""
    return unicodedata.normalize("NFC", cell.strip())


def plain(text: str) -> str:
    """Text with ordinary digits, spaces and minus signs."""
    return text if text.isascii() else text.translate(PLAIN)


class Written(NamedTuple):
    """How a number is written. `marks` holds the decimal marks under which it can be read.

    >>> number = written("-$1,250")
    >>> number.values(["-$1,250", "-$9,000"], "."), number.values(["-$1,250"], ",")
    ([-1250.0, -9000.0], [-1.25])
    """

    digits: str
    marks: str
    size: slice  # where the digits and any exponent stand
    divisor: int
    unit: str

    def values(self, cells: list[str], mark: str) -> list[float]:
        """The numbers in `plain` cells that differ from this one in their digits alone."""
        size, divisor = self.size, self.divisor
        sizes = "\n".join([cell[size] for cell in cells]).translate(UNGROUP[mark])
        return [float(text) / divisor for text in sizes.split("\n")]


def written(cell: str) -> Written | None:
    """The number in a cell, or None if it holds something else."""
    if not (parts := WRITTEN.fullmatch(plain(cell))):
        return None
    sign, before, minus, _, digits, after, close = parts.groups("")
    marks = "".join([mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits)])
    factor, unit = FACTORS.get(sign + minus + close), before + after.strip()
    if not marks or not factor:
        return None
    return Written(digits, marks, slice(*parts.span("size")), factor * (100 if unit == "%" else 1), unit)


def are_codes(cells: list[str]) -> bool:
    """Whether digits name things: as numbers, some would lose their first zeros or their last digits.

    >>> are_codes(["02134", "90210"]), are_codes(["01", "12"]), are_codes(["007", "1.5"])
    (True, False, False)
    """
    return all(map(str.isdecimal, cells)) and any(map(CODE.fullmatch, cells))
