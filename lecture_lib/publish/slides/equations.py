"""PowerPoint's equations as lines of ordinary text: for titles and notes, and for programs that lack them."""

import re
from copy import deepcopy

from lxml import etree

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
DRAWING_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"
COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
EQUATION = f"{{{DRAWING_2010}}}m"
LOWERED, RAISED = -25000, 30000
SPACED = set("=≠<>≤≥≈∝∈→←⇒⇔⟹⟺+−×⋅")
ALPHABETS = {"double-struck": str.maketrans("1RNZEP", "𝟙ℝℕℤ𝔼ℙ")}

Runs = list[tuple[str, int]]  # text, and how far it is raised


def as_text(element: etree.Element) -> None:
    """Replace each equation in some paragraphs by runs of text, with true subscripts and superscripts."""
    for equation in list(element.iter(EQUATION)):
        if equation.find(f"{M}oMathPara") is not None:
            equation.getparent().find(f"{A}pPr").set("algn", "ctr")
        for text, baseline in _runs(equation):
            if text == "\n":
                equation.addprevious(etree.Element(f"{A}br"))
                continue
            run = etree.Element(f"{A}r")
            etree.SubElement(run, f"{A}rPr", baseline=str(baseline))
            etree.SubElement(run, f"{A}t").text = text
            equation.addprevious(run)
        equation.getparent().remove(equation)


def add_fallback(shape: etree.Element) -> None:
    """Give a shape that has equations a copy with text in their place, as the file format provides for."""
    if next(shape.iter(EQUATION), None) is None:
        return
    both = etree.Element(f"{{{COMPATIBILITY}}}AlternateContent", nsmap={"mc": COMPATIBILITY})
    choice = etree.SubElement(both, f"{{{COMPATIBILITY}}}Choice", nsmap={"a14": DRAWING_2010}, Requires="a14")
    as_text(copy := deepcopy(shape))
    etree.SubElement(both, f"{{{COMPATIBILITY}}}Fallback").append(copy)
    shape.addprevious(both)
    choice.append(shape)


def hide_from_libreoffice(slide: bytes) -> bytes:
    """A slide's XML with another prefix for the same requirement, which makes LibreOffice take the fallback.

    It takes any choice that requires the prefix a14, and then drops each equation that stands among words.
    """
    return re.sub(
        rb'(<mc:Choice [^>]*)Requires="a14"', f'\\1xmlns:eq="{DRAWING_2010}" Requires="eq"'.encode(), slide
    )


def _runs(node: etree.Element, baseline: int = 0) -> Runs:
    def part(name: str, level: int = baseline) -> Runs:
        return _runs(found, baseline or level) if (found := node.find(M + name)) is not None else []

    def setting(name: str, default: str) -> str:
        found = node.find(f"*/{M}{name}")
        return default if found is None else found.get(f"{M}val", default)

    def text(words: str) -> Runs:
        return [(words, baseline)]

    def grouped(runs: Runs) -> Runs:
        is_simple = not re.search(r"[ +−/]", "".join(words for words, level in runs if level == baseline))
        return runs if is_simple else [*text("("), *runs, *text(")")]

    def joined(separator: str, name: str) -> Runs:
        parts = [_runs(child, baseline) for child in node.findall(M + name)]
        return [run for number, runs in enumerate(parts) for run in text(separator) * bool(number) + runs]

    def scripts() -> Runs:
        if baseline:  # there is only one level of them
            signed = [(sign, part(name)) for sign, name in (("_", "sub"), ("^", "sup"))]
            return [run for sign, runs in signed if runs for run in text(sign) + runs]
        return part("sub", LOWERED) + part("sup", RAISED)

    match node.tag.removeprefix(M):
        case "r":
            words = node.findtext(f"{M}t", "").translate(ALPHABETS.get(setting("scr", ""), {}))
            before = node.getprevious()
            is_sign = before is None or before.findtext(f"{M}t", "").strip() in {*SPACED, *"([,"}
            is_spaced = words in SPACED and not baseline and not (is_sign and words in "+−")
            after = "" if node.getnext() is None else node.getnext().findtext(f"{M}t", "")
            is_list = words == "," and not baseline and not re.fullmatch(r"\d{3}", after)
            return text(f" {words} " if is_spaced else words + " " * is_list)
        case "f" if "".join(node.itertext()) == "12" and len(part("num")) == 1:
            return text("½")
        case "f":
            return grouped(part("num")) + text("/") + grouped(part("den")) + text(" ")
        case "sSub" | "sSup" | "sSubSup":
            return part("e") + scripts()
        case "nary":
            return text(setting("chr", "∫")) + scripts() + text(" ") + part("e")
        case "limLow" | "limUpp":
            return part("e") + part("lim", LOWERED if node.tag.endswith("Low") else RAISED) + text(" ")
        case "d":
            inside = joined(setting("sepChr", "|"), "e")
            return text(setting("begChr", "(")) + inside + text(setting("endChr", ")"))
        case "rad":
            return part("deg", RAISED) + text("√(") + part("e") + text(")")
        case "acc" | "bar":
            return [("".join(words for words, _ in part("e")) + setting("chr", "\u0305"), baseline)]
        case "mr":
            return joined(" ", "e")
        case "m" | "eqArr":
            row_end = "\n" if node.getparent().tag == f"{M}oMath" else ";  "
            return joined(row_end, "mr") + joined(row_end, "e")
    return [run for child in node if not child.tag.endswith("Pr") for run in _runs(child, baseline)]
