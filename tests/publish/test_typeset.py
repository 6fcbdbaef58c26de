import re
import xml.etree.ElementTree as ET

import pytest

from lecture_lib.publish.typeset import (
    POINTS,
    displayed_formulas,
    formula_html,
    formula_svg,
    markdown_html,
    pipe_tables,
    share_glyphs,
    text_html,
)

PIXEL = "data:image/png;base64,AAAA"


def formulas(html):
    return re.findall(r'<svg class="math[^>]*aria-label="([^"]*)"', html)


def width(latex):
    return float(ET.fromstring(formula_svg(latex)).get("width"))


def test_markdown_leaves_the_inside_of_a_formula_alone():
    html = markdown_html("*a* $x_1 * y_1 * z$ and $$\\|w\\|$$")
    assert formulas(html) == ["x_1 * y_1 * z", "\\|w\\|"]
    assert html.count("<em>") == 1


def test_a_bar_in_a_formula_does_not_split_a_table_cell():
    html = markdown_html("| a | b |\n|---|---|\n| $|x|$ | 2 |")
    assert formulas(html) == ["|x|"]
    assert "<td>2</td>" in html


@pytest.mark.parametrize("source", [r"\$5 or \$6", "`$5 or $6`", "```\n$5 or $6\n```", "$5\n\nor $6"])
def test_dollars_that_are_no_formula_stay(source):
    html = markdown_html(source)
    assert html.count("$") == 2
    assert "<svg" not in html


def test_a_formula_in_a_quotation_loses_the_quotation_marks():
    assert displayed_formulas("> So\n> $$\n> a > b\n> $$") == ["a > b"]


def test_tables_are_found_in_order_and_not_in_code():
    first, second = "| a |\n|---|\n| 1 |", "| b |\n|---|\n| 2 |"
    assert pipe_tables(f"{first}\n\n```\n{first}\n```\n\nText\n\n{second}") == [first, second]


def test_plain_text_stays_text():
    assert text_html("<b> & *a* for $5") == "&lt;b&gt; &amp; *a* for $5"


@pytest.mark.parametrize(("latex", "cause"), [(r"\frobnicate x", r"\\frobnicate"), (r"\left( x", "braces")])
def test_latex_that_cannot_be_set_is_refused(latex, cause):
    with pytest.raises(ValueError, match=cause):
        formula_html(latex)


def test_markup_in_a_formula_is_drawn_as_letters():
    drawing = ET.fromstring(formula_html(r"\text{<b>&}"))
    assert len(drawing.findall("{*}use")) == 4


@pytest.mark.parametrize(
    "inside", [r"\sum_i a_i", r"\prod_i a_i", r"\int_A f", r"\|w\|^2", r"\left[ a \right]_i"]
)
def test_brackets_are_only_as_tall_as_what_they_hold(inside):
    assert float(ET.fromstring(formula_svg(rf"\left( {inside} \right)")).get("height")) < 3.5 * POINTS


def test_a_sign_is_set_closer_than_a_subtraction():
    assert width("(-1)") < width("({}-1)") - 5


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"\frac12 \lVert w \rVert", r"\frac12 \| w \|"),
        (r"\operatorname*{arg\,max}_y", r"\arg\max_y"),
        (r"\begin{aligned} a \\[4pt] b \end{aligned}", r"\begin{aligned} a \\ b \end{aligned}"),
    ],
)
def test_other_spellings_are_set_alike(latex, same):
    assert width(latex) == width(same)


def test_sharing_glyphs_keeps_every_letter_and_stores_each_once():
    page = "<body>" + markdown_html(r"$\text{subject to}\ f(x)$ and $f(x)$")
    shared = share_glyphs(page)
    used, stored = re.findall('<use href="#([^"]+)', shared), re.findall('<symbol id="([^"]+)', shared)
    assert len(used) == page.count("<use")
    assert sorted(set(used)) == sorted(stored)


@pytest.mark.parametrize(
    "source",
    [
        "<script>outside()</script>",
        '<img src="outside.png" onerror="outside()">',
        "![a](outside.png)",
        '<a href="javascript:outside()">a</a>',
        '<p style="background: url(outside.png)">a</p>',
        '<p style="background-image: url(outside.png)">a</p>',
        '<style>@import "outside.css";</style>',
        '<iframe src="outside.html"></iframe><link rel="stylesheet" href="outside.css">',
        '<svg><image href="outside.png"/></svg><video poster="outside.png"></video>',
        '<meta http-equiv="refresh" content="0; outside.html">',
        '<img alt="$x outside$">',
    ],
)
def test_nothing_that_loads_or_runs_survives(source):
    assert "outside" not in markdown_html(source)


def test_colours_of_a_result_survive():
    assert "background-color:red" in markdown_html('<b style="background: red">a</b>').replace(" ", "")


def test_a_pasted_image_is_inlined():
    assert f'src="{PIXEL}"' in markdown_html("![a](attachment:my%20cat.png)", {"my cat.png": PIXEL})
