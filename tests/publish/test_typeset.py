import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from unicodedata import normalize

import pytest

from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.mathml import embedded_style, formula_html
from lecture_lib.publish.slides.cells import read_cells
from lecture_lib.publish.typeset import MarkdownError, find_formulas, markdown_html, pipe_tables


def formulas(html):
    return [unescape(latex) for latex in re.findall("<annotation[^>]*>(.*?)</annotation>", html, re.DOTALL)]


def symbols(html):
    """What the MathML of some formulas reads as."""
    mathml = "".join(re.findall("<math.*?<annotation", html, re.DOTALL))
    return normalize("NFC", unescape(re.sub("<[^>]*>?", "", mathml))).replace("\xa0", " ")


def test_markdown_leaves_the_inside_of_a_formula_alone():
    html = markdown_html("*a* $x_1 * y_1 * z$ and $$\\|w\\|$$")
    assert formulas(html) == ["x_1 * y_1 * z", "\\|w\\|"]
    assert html.count("<em>") == 1


@pytest.mark.parametrize(
    ("source", "read"),
    [
        (r"$\text{for all $i$}$", "for all i"),
        (r"\\(x^2\\) and \\[y\\]", "x2y"),
        (r"$a \not= b$", "a≠b"),
        (r"$\mathbb{1}_A \mathbb R \mathbb k$", "𝟙AR𝕜"),
        (r"$\text{中文}$", "中文"),
        (r"$\mbox{if } x$", "if x"),
        (r"\begin{equation} x \label{one} \end{equation}", "x"),
        (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}", "(12)"),
        (r"$\text{<b>\&}$", "<b>&"),
        (r"$\left\{ x \right.$ and $2$", "{x2"),
        ("$ x $ costs $5, or $y$", "xy"),
    ],
)
def test_what_jupyterlab_renders_has_the_right_mathml(source, read):
    assert symbols(markdown_html(source)) == read


def test_an_equation_is_numbered_only_by_its_tag():
    assert "eqn-num" not in formula_html(r"\begin{align} a \\ b \end{align}", True)
    assert "(7)" in re.sub("<[^>]*>", "", formula_html(r"\begin{align} a \tag{7} \end{align}", True))


def test_a_bar_in_a_formula_does_not_split_a_table_cell():
    html = markdown_html("| a | b |\n|---|---|\n| $|x|$ | 2 |")
    assert formulas(html) == ["|x|"]
    assert "<td>2</td>" in html


@pytest.mark.parametrize(
    "source", [r"\$5 or \$6", "$5 or $6", "$5-$6", "`$a or b$`", "```\n$a or b$\n```", "$a\n\nor b$"]
)
def test_dollars_that_are_no_formula_stay(source):
    html = markdown_html(source)
    assert (html.count("$"), formulas(html)) == (2, [])


def test_a_formula_in_a_quotation_loses_the_quotation_marks():
    assert formulas(markdown_html("> So\n> $$\n> a > b\n> $$")) == ["a > b"]


def test_tables_are_found_in_order_and_not_in_code():
    first, second = "| a |\n|---|\n| 1 |", "| b |\n|---|\n| 2 |"
    assert pipe_tables(f"{first}\n\n```\n{first}\n```\n\nText\n\n{second}") == [first, second]


def test_plain_text_stays_text():
    assert markdown_html("a < b & c for $5", inline=True) == "a &lt; b &amp; c for $5"
    assert "List&lt;int&gt; &lt;your name&gt;" in markdown_html("List<int> <your name>")


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frobnicate x", r"sequence: \\frobnicate"),
        (r"\left( x", r"Expected '\\right'"),
        (r"\href{a}{b}", r"\\href is not supported"),
        (r"\includegraphics{a}", "not supported"),
        (r"\def\a{\a\a}\a", "Too many expansions"),
        ("{" * 3000 + "}" * 3000, "too deeply"),
    ],
    ids=range(6),
)
def test_latex_that_cannot_be_set_is_refused_with_its_line(latex, cause):
    with pytest.raises(MarkdownError, match=cause) as refusal:
        markdown_html(f"one\n\n$${latex}$$")
    assert refusal.value.lines_before == 2


def test_a_definition_does_not_reach_the_next_formula():
    formula_html(r"\gdef\mine{x}\mine")
    with pytest.raises(ValueError, match="Undefined"):
        formula_html(r"\mine")


def test_another_thread_can_typeset():
    with ThreadPoolExecutor(1) as pool:
        assert symbols(pool.submit(formula_html, "q+r").result()) == "q+r"


def test_a_page_embeds_the_fonts_that_it_uses_and_links_none():
    plain, fancy = (embedded_style(formula_html(latex)) for latex in ("x", r"\mathcal{L}"))
    face = "@font-face{[^}]*KaTeX_Caligraphic"
    assert re.search(face, fancy)
    assert not re.search(face, plain)
    assert set(re.findall(r"url\((\w+)", fancy)) == {"data"}


def test_every_formula_of_the_lessons_is_set():
    prose = [c.source for lesson in lessons() for c in read_cells(lesson.path) if c.kind == "markdown"]
    found = {(formula.latex, formula.display) for source in prose for formula in find_formulas(source)}
    assert len(found) > 500
    assert all("<math" in formula_html(*formula) for formula in found)


@pytest.mark.parametrize(
    "source",
    [
        "<script>outside()</script>",
        '<img src="outside.png" onerror="outside()">',
        "![a](outside.png)",
        '<a href="javascript:outside()">a</a>',
        '<a href="data:text/html,outside">a</a>',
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
    assert not re.search("<[^>]*outside|<script|<style", markdown_html(source))


def test_colours_and_links_survive():
    html = markdown_html('<b style="background: red">a</b> [b](https://example.org)')
    assert "background-color:red" in html.replace(" ", "")
    assert 'href="https://example.org"' in html
