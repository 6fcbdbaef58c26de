"""What separates the cells of a text table."""

import re

from lecture_lib.datasets.cells import written

SEPARATORS = ",;\t|"
BYTES_TO_SAMPLE = 8_000
QUOTED = re.compile(r'"[^"]*"')
COMMENTS = re.compile(rb"(?:#(?:[ #\t].*)?\n+)++(?=.)")


def find_separator(data: bytes) -> str:
    """One of `SEPARATORS` or a space, judging by the first lines.

    >>> find_separator(b"x;y\\n1,5;2,5\\n"), find_separator(b"  x   y\\n1,5 2,5\\n")
    (';', ' ')
    """
    data = data[comments.end() :] if (comments := COMMENTS.match(data)) else data
    text = QUOTED.sub('"a"', data[:BYTES_TO_SAMPLE].decode(errors="ignore"))
    lines = text.split("\n", 60)[: -1 if len(data) > BYTES_TO_SAMPLE else 60]  # not a line that was cut
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    lines = lines or [text]
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    common = [mark for mark, count in counts.items() if count >= len(lines) / 3]
    if len(common) > 1:
        return _best_of(common, lines)
    if counts[","] < len(lines) and common in ([], [","]) and _spaced(lines):
        return " "
    return max(counts, key=counts.__getitem__)


def _best_of(marks: list[str], lines: list[str]) -> str:
    from clevercsv import Detector

    # Only the punctuation matters, and the detector is slow on anything long.
    lines = [line for line in lines if any(mark in line for mark in marks)]
    sample = re.sub(r"(?<=[,;]) +", "", "\n".join(lines[:3] + lines[3:][-4:]))
    sample = re.sub(r"\d+", "1", re.sub(r'[^,;\t|"\n\d]+', "a", sample))
    dialect = Detector().detect(sample, delimiters=marks)
    return (dialect and dialect.delimiter) or marks[0]


def _spaced(lines: list[str]) -> bool:
    """Whether spaces make columns here, and are not just those between the words of a cell."""
    rows = [line.split() for line in lines]
    lower = [cell for row in rows[len(rows) // 2 :] for cell in row][:100]
    if len(rows[-1]) < 2 or any("," in cell and not written(cell) for cell in lower):
        return False
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        return True
    numbers = sum(cell == '"a"' or bool(written(cell)) for cell in lower)
    return numbers > len(lower) / 3 and not written(" ".join(rows[-1]))
