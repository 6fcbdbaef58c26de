"""A formula as the outlines of its glyphs, for exporting it as a picture."""

import itertools
import re
import xml.etree.ElementTree as ET

import ziamath
from ziamath.tex import tex2mml

POINTS = 24

# Spellings that the converter lacks or sets badly, each with one that it sets well.
REWRITES = {
    r"\\\\\s*\[[\d.]+[a-z]{2}\]": r"\\\\",
    r"\\tag\*?\{([^}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(begin|end)\{equation\*?\}": "",
    r"\\(begin|end)\{align\}": r"\\\1{aligned}",
    r"(?<!\\left)(?<!\\right)\\[lr]Vert(?![a-z])": r"\\|",
    r"(?<!\\left)(?<!\\right)\\[lr]vert(?![a-z])": "|",
    r"\\operatorname\*?\{arg(?:\\,| )?(max|min)\}": r"\\arg\\\1",
    r"\\operatorname\*": r"\\operatorname",
    r"\\(math[a-z]+|boldsymbol) +(\w)": r"\\\1{\2}",
    r"\\cdots(?![a-z])": r"\\,\\cdots\\,",
    r"\\boxed\{": r"\\;\\boxed{",
}
# The font sets these upright unless they are asked for by their italic code points.
ITALICS = str.maketrans("ϕϵεϑ∂", "𝜙𝜖𝜀𝜗𝜕")
RELATIONS = set("=≠<>≤≥≈∝∈→←⇒⇔⟶⟵⟹⟸⟺↦∣:")
# Left to stretch, these grow with their line, and a sum makes the brackets around it a page tall.
NON_STRETCHY = set("⌊⌋⌈⌉⟨⟩{}∑∏∫⋃⋂")
# After one of these, a plus or minus is a sign and not a sum.
OPENERS = RELATIONS | set("([{⟨,;+−×·⋅/")


def formula_svg(latex: str) -> str:
    """A displayed formula as the contents of an SVG file.

    >>> formula_svg("x^2")[:4]
    '<svg'
    """
    return ET.tostring(ziamath.Math(to_mathml(latex, True), size=POINTS).svgxml(), encoding="unicode")


def to_mathml(latex: str, display: bool) -> ET.Element:
    """The formula's tree, or a `ValueError` if any of it would be shown as raw LaTeX.

    >>> "".join(to_mathml("1 + 2", display=False).itertext())
    '1+2'
    """
    spelled = latex
    for pattern, replacement in REWRITES.items():
        spelled = re.sub(pattern, replacement, spelled)
    try:
        xml = re.sub("(?<=<mtext>).*?(?=</mtext>)", _escape_text, tex2mml(spelled, inline=not display))
        tree = ET.fromstring(re.sub(' xmlns="[^"]*"', "", xml))
    except Exception as error:  # The converter's errors share no base class.
        raise ValueError(f"Cannot typeset ${latex}$. Check its braces and commands.") from error
    if unknown := re.search(r"\\[A-Za-z]+", " ".join(tree.itertext())):
        raise ValueError(
            f"Cannot typeset {unknown[0]} in ${latex}$. Check its spelling, or use another command."
        )
    for element in tree.iter():
        _fix_spacing(element)
    return tree


def _fix_spacing(element: ET.Element) -> None:
    """Follow TeX's spacing where ziamath departs from it."""
    if element.tag == "mtable":
        element.set("rowspacing", "0.55em" if element.get("displaystyle") == "true" else "0.35em")
        element.attrib.setdefault("columnspacing", "0.9em")
    if element.text in ("∂", "∇"):
        element.tag = "mi"
    if element.tag in ("mi", "mo") and element.text:
        element.text = element.text.translate(ITALICS)
    if element.text in RELATIONS and element.tag != "mtext":
        element.tag = "mo"
        element.attrib |= {"lspace": "0.28em", "rspace": "0.28em", "stretchy": "false"}
    if element.text in NON_STRETCHY:
        element.attrib.setdefault("stretchy", "false")
    if element.text in ("∑", "∏"):
        element.attrib |= {"lspace": "0.1em", "rspace": "0.1em"}
    if element.tag in ("mrow", "mtd", "mstyle"):
        visible = [child for child in element if child.tag != "mspace"]
        for before, child in itertools.pairwise(visible):
            if child.text in ("+", "−", "±") and before.text in OPENERS:
                child.attrib |= {"lspace": "0", "rspace": "0"}


def _escape_text(match: re.Match[str]) -> str:
    text = re.sub(r"\\([%&_#$])", r"\1", match[0])
    return re.sub("&(?!#x)", "&amp;", text).replace("<", "&lt;")
