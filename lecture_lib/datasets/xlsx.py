"""What calamine does not tell of an xlsx sheet: its size before loading, and whether formulas have values."""

import re
from functools import cached_property
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

WORKBOOK = "xl/workbook.xml"
FAR_CELL = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')  # beyond column Z, and not empty
FORMULA_TAG = re.compile(rb"f(?<=[<:]f)")  # a search for the rare letter first is quick
# The start of a cell with a formula, and the value stored after that.
FORMULA = re.compile(
    rb"<(?:\w+:)?c\b([^>/]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^<]*<[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)


class Sheet:
    """One sheet's XML. `stale` is the workbook's own word that its formulas have yet to be calculated."""

    def __init__(self, archive: ZipFile, part: str, stale: bool) -> None:
        self.archive, self.part, self.stale = archive, part, stale

    @cached_property
    def xml(self) -> bytes:
        return self.archive.read(self.part)

    def least_span(self) -> int:
        """A lower bound on rows × columns, from A1 to the last filled cell."""
        last = re.match(rb'<c r="[A-Z]+(\d+)', self.xml[self.xml.rfind(b"<c ", 0, self.xml.rfind(b"</c>")) :])
        letters = max(set(FAR_CELL.findall(self.xml)), key=lambda name: (len(name), name), default=b"A")
        columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
        return int(last[1]) * columns if last else 0

    def uncalculated_cell(self) -> str | None:
        """The first formula with no value, or with the 0 that XlsxWriter stores in place of one."""
        for formula in FORMULA.finditer(self.xml) if FORMULA_TAG.search(self.xml) else ():
            attributes, value = formula.groups()
            # A formula whose true result is "" has the type "str".
            if (self.stale and value == b"0") or (not value and b't="str"' not in attributes):
                place = re.search(rb'\br="(\w+)"', attributes)
                return place[1].decode() if place else "?"
        return None


def sheets_in(archive: ZipFile) -> dict[str, Sheet]:
    """The sheets by name; none if the workbook is in another format."""
    if WORKBOOK not in archive.namelist():
        return {}
    book = fromstring(archive.read(WORKBOOK))
    stale = any(calc.get("fullCalcOnLoad") in ("1", "true") for calc in book.iterfind("{*}calcPr"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): "xl/" + link.attrib["Target"].lstrip("/").removeprefix("xl/") for link in links}
    return {
        sheet.attrib["name"]: Sheet(archive, parts[link], stale)
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.attrib.items()
        if key.endswith("}id") and link in parts
    }
