"""The dialect of a text table: its separator, and whether quotes enclose cells."""

import re
from collections import Counter

from lecture_lib.datasets.numbers import number_format
from lecture_lib.datasets.rows import QUOTED

SEPARATORS = "\t;|,"  # in a tie the first wins, since a comma may also be a decimal mark
# A quote that starts a tab-separated cell, and does not end it.
OPEN_QUOTE = re.compile(rb'"(?<![^\t\n]")(?!(?:[^"\n]++|"")*+" *[\t\n])')
MAX_TITLE_ROWS = 1_000
SAMPLE_ROWS = 40
SAMPLE_BYTES = 100_000


def find_dialect(data: bytes, sep: str | None, quoting: bool | None) -> tuple[str, bool]:
    """The separator, and whether quotes enclose cells. What is given as None is found from the text.

    >>> find_dialect(b"Survey, 2020\\nx;y\\n1,5;2,5\\n", sep=None, quoting=None)
    (';', True)
    """
    if sep is None:
        sample = data[: data.find(b"\n", SAMPLE_BYTES) + 1 or None].decode()
        if quoting is not False and '"' in sample:  # a separator inside quotes does not count
            sample = re.sub(rf"{QUOTED}(?=[{SEPARATORS} \n])", "0", sample)
        sep = _separator(sample)
    if quoting is None and sep == "\t" and b'"' in data and (quote := OPEN_QUOTE.search(data)):
        # The quote is an ordinary character if every line from there on is a whole row.
        rest = data[data.rfind(b"\n", 0, quote.start()) + 1 :].split(b"\n")
        quoting = len({line.count(b"\t") for line in rest if line}) > 1
    return sep, quoting is not False


def _separator(sample: str) -> str:
    """The separator that gives most of the first lines one width."""
    marks = [mark for mark in SEPARATORS if mark in sample or mark == ","]
    if marks == [","] and " " not in sample:
        return ","
    lines = sample.split("\n")[: MAX_TITLE_ROWS + SAMPLE_ROWS]
    lines = [line for line in lines if line.strip() and not line.startswith("# ")] or [""]
    fit = {mark: _lines_of_one_width([line.count(mark) for line in lines]) for mark in marks}
    sep = max(fit, key=fit.__getitem__) if any(fit.values()) else ","
    # Spaces also stand between words, so they count only if nothing but decimal commas competes.
    if not fit[sep] or (sep == "," and not re.search(r",(?:\D|(?<=\D,))", "\n".join(lines))):
        spaced = _lines_of_one_width([len(line.split()) - 1 for line in lines])
        if spaced > fit[sep] and (spaced == len(lines) or any(map(number_format, lines[-1].split()))):
            return " "
    return sep


def _lines_of_one_width(counts: list[int]) -> int:
    """How many lines have the commonest count of separators, or 0 if they are too few to be a table."""
    count, n_lines = (Counter(filter(None, counts)).most_common(1) or [(0, 0)])[0]
    return n_lines if n_lines >= max(2, (len(counts) - counts.index(count)) / 2) else 0
