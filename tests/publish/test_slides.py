import re
from pathlib import Path

import pytest
from PIL import Image

from lecture_lib import gallery, notation
from lecture_lib.cli import main
from lecture_lib.publish.lessons import find_lesson, lessons
from lecture_lib.publish.slides import build_decks
from lecture_lib.publish.slides.course import course_deck, deck_files, resolve_references
from lecture_lib.publish.slides.deck import PART, SLIDE
from lecture_lib.publish.slides.layout import Typesetter
from lecture_lib.publish.slides.reading import read_deck
from tests.publish.test_typeset import formulas

LESSON_DECKS = [path for path in deck_files() if path.stem[0].isdigit()]
LECTURES = [path for path in deck_files() if path not in LESSON_DECKS]
PRIMAL = "The primal problem"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.md"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return str(path)

    return save


def built(name, format="html", **options):
    return next(iter(build_decks([name], format, **options).values())).decode()


def slides(name, **options):
    """The HTML of each slide after the cover."""
    return re.findall("<section.*?</section>", built(name, **options).partition("<script>")[0], re.DOTALL)[1:]


def test_headings_and_rules_start_pages_but_not_inside_code_comments_or_notes(saved):
    text = (
        "---\ntitle: 'Mine: $x$'\nauthor: [A, B]\ndate: 2027-01-04\n---\n\n"
        "# Part\n\n## One {#one minutes=2}\n"
        "```\n## no\n```\n<!--\n## no\n-->\n::: notes\n## no\n:::\n\n"
        "---\n\nUntitled\n\n# The set {1, 2}\nWords"
    )
    deck = read_deck(Path(saved(text)))
    assert (deck.cover.title.text, deck.credits) == ("Mine: $x$", {"author": "A, B", "date": "2027-01-04"})
    assert [(page.level, page.title.text, page.duration) for page in deck.pages] == [
        (1, "Part", 0),
        (2, "One", 2),
        (2, "", 1.5),
        (2, "The set {1, 2}", 1.5),
    ]
    assert deck.pages[1].notes.text == "## no"


def test_pauses_incremental_lists_and_answers_each_wait_for_a_click(saved):
    text = "## A\n\na\n\n. . .\n\nb\n\n::: incremental\n- c\n- d\n:::\n\n. . .\n\n::: {.answer}\ne\n:::"
    [slide] = slides(saved(text))
    steps = re.findall(r'<div class="(step|answer)(?: fragment" data-fragment-index="(\d))?"', slide)
    assert steps == [("step", ""), ("step", "1"), ("step", "2"), ("step", "3"), ("answer", "4")]


def test_formulas_and_tables_go_by_name(saved):
    [slide] = slides(saved("## A\n\n![](formula:signed_distance)\n\n![](table:ten_point_scores)"))
    assert formulas(slide) == [gallery.find("signed_distance").latex]
    assert slide.count("<tr>") == 11


def test_a_slider_has_the_chosen_stops_and_starts_at_its_setting(saved):
    [slide] = slides(saved("## A\n\n![](slider:remove_a_point){removed=5 stops=2,6}"))
    frames = re.findall(r'<img src="([^"]*)".*data-label="([^"]*)"( hidden)?', slide)
    assert [(label, bool(hidden)) for _, label, hidden in frames] == [
        ("removed = 2", True),
        ("removed = 5", False),
        ("removed = 6", True),
    ]
    assert len({picture for picture, _, _ in frames}) == 3


def test_the_cover_of_a_part_shows_its_figure_and_a_copy_keeps_it(saved):
    path = saved("# Lines {figure=many_lines}\n\n## A\n\nWords.")
    cover, _ = slides(path)
    assert cover.count("data:image/webp") == 1
    assert "# Lines {figure=many_lines}" in built(path, "md")


def test_what_cannot_stand_beneath_a_figure_gets_a_further_slide(saved):
    figure, words = slides(saved("## A\n\n![](figure:lda_against_svm)\n\n" + "- point\n" * 6))
    assert ("<img" in figure, "point</li>" in figure) == (True, False)
    assert ("<img" in words, words.count("point</li>")) == (False, 6)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (r"$\nonsense$", r"\\nonsense"),
        ("![](figure:many_line)", "Nearest: many_lines"),
        ("![](figure:remove_a_point){remove=1}", "Nearest: removed"),
        ("![](figure:remove_a_point){removed=first}", "is a number"),
        ("![](figure:remove_a_point){removed=99}", ""),
        ("![](slider:many_lines)", "has no slider"),
        ("![](table:many_lines)", r"Write !\[\]\(figure:many_lines\)"),
        ("![](table:ten_point_scores){C=1}", "cannot take these settings"),
        ("See ![](figure:many_lines)", "line of its own"),
        ("![](gone.png)", "no picture at"),
        ("See <img src='gone.png'>", "no picture at"),
        ("![](mine.md)", "not a PNG"),
        ("![](https://example.org/a.png)", "works offline"),
        ("::: notes", "never closed"),
        ("::: note\n:::", "Nearest: notes"),
        (":::", "closes nothing"),
        ("```python", "never closed"),
        ("<!-- later", "never closed"),
        ("## B {minute=2}", "Nearest: minutes"),
        ("## B {minutes=long}", "must be a number"),
        ("## B {figure=many_lines}", "cover of a part"),
        ("# B {figure=many_line}", "Nearest: many_lines"),
        ("# B {figure=lda_against_svm}", "narrow figure"),
        ("## B {from=99}", "no deck '99'"),
        ("## The primal problm {from=01}", f"Nearest: {PRIMAL}"),
    ],
)
def test_a_mistake_is_refused_with_its_line(saved, mistake, cause):
    path = saved(
        f"---\ntitle: T\n---\n\n## A\n\nWords.\n\n::: notes\nSay it.\n:::\n\n{mistake}\n\n## Z\n\nEnd."
    )
    with pytest.raises(ValueError, match=rf"mine\.md, line 13: .*{cause}"):
        built(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\nauthor: A\ntitle: a: b\n---\n## A", "line 3: .*single quotes"),
        ("---\nnotes: |\n  Fine.\n  $\\no$\n---\n## A", r"line 4: .*\\no"),
        ("## A\n::: notes\nFine.\n$\\no$\n:::", r"line 4: .*\\no"),
        ("## A\n::: notes\n## B\n::: notes\n:::", "line 2: .*never closed"),
        ("## A\n![](figure:many_lines)\n![](figure:many_lines)", "line 3: .*room for one"),
        ("\n", "has no slides"),
    ],
)
def test_other_mistakes(saved, text, cause):
    with pytest.raises(ValueError, match=cause):
        built(saved(text))


def test_a_file_as_windows_saves_it_reads_alike(saved):
    path = saved(text := "---\ntitle: Zoë\n---\n\n## A\n\na\n\n. . .\n\n::: notes\nb\n:::\n")
    clean = built(path)
    Path(path).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert built(path) == clean
    Path(path).write_bytes(text.encode("cp1252"))
    with pytest.raises(ValueError, match=r"line 2: .*Save the file as UTF-8"):
        built(path)


def test_a_slide_is_taken_from_a_lesson_with_other_notes_and_minutes(saved):
    [slide] = slides(saved(f"## {PRIMAL} {{from=1 minutes=9}}\n\n::: notes\nMine.\n:::"))
    assert formulas(slide)[-1] == gallery.find("hard_margin_primal").latex
    assert re.search(r'data-minutes="9.*<aside class="notes"><p>Mine\.</p>\s*</aside>', slide, re.DOTALL)


@pytest.mark.parametrize("name", ["01", "svm_primal_dual"])
def test_a_copy_holds_all_its_slides_and_copies_as_itself(saved, name):
    copy = built(name, "md")
    assert all(page.body.text for page in read_deck(Path(saved(copy))).pages if page.level == SLIDE)
    assert built(saved(copy), "md") == copy


def test_a_copy_takes_its_pictures_along(saved, tmp_path):
    Image.new("RGB", (4, 3)).save(tmp_path / "my plot.png")
    path = saved("## A\n\n![plot](my plot.png)\n\nAnd ![again](my%20plot.png){width=50%}")
    assert main(["slides", path, "--format", "md", "--out", str(tmp_path / "out")]) == 0
    assert slides(str(tmp_path / "out" / "mine.md")) == slides(path)
    assert slides(path)[0].count("data:image/png") == 2


def test_a_notation_changes_the_courses_formulas_and_no_others(saved):
    course = r"$f(x) = w \cdot x + b$"
    text = (
        f"## Reworded $w$ {{from=01}}\n\nNow {course}, and my $a + b$.\n\n<!-- own -->\n\n$w$\n\n"
        f"## My $w$\n\n{course} and $F_\\beta$\n\n![](formula:signed_distance)"
    )
    assert [formulas(slide) for slide in slides(saved(text), notation="beta")] == [
        [r"\beta", r"f(x) = \beta \cdot x + \beta_0", "a + b", "w"],
        ["w", course.strip("$"), r"F_\beta", r"d = \frac{f(x)}{\|\beta\|}"],
    ]


def test_a_copy_in_a_notation_keeps_it_and_is_not_rewritten_twice(saved):
    swapped = saved("w = alpha\nalpha = w", "symbols.txt")
    copy = built("01", "md", notation=swapped)
    assert r"f(x) = \alpha \cdot x + b" in copy
    assert built(saved(copy), "md") == built(saved(copy), "md", notation=swapped) == copy
    with pytest.raises(ValueError, match="written in the notation"):
        built(saved(copy), notation="beta")


def test_figures_follow_the_notation(saved):
    path = saved("---\nnotation: w = β, b = β₀\n---\n## A\n\n![](figure:distance_to_line)")
    [alt] = re.findall('alt="([^"]*)"', slides(path)[0])
    assert "β" in alt
    assert not re.search(r"\bw\b", alt)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["maximum_margn"], "Nearest: 01_maximum_margin"),
        (["--lecture", "svm_dual"], "svm_primal_dual"),
        (["01", "--format", "ppt"], "Nearest: pptx"),
        (["01", "elsewhere/01_maximum_margin.md"], "There is no file at"),
    ],
)
def test_an_unknown_name_writes_nothing(arguments, cause, tmp_path, capsys):
    assert main(["slides", *arguments, "--out", str(tmp_path)]) != 0
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_an_edited_copy_is_never_overwritten(tmp_path):
    command = ["slides", "01", "--format", "md", "--out", str(tmp_path)]
    assert main(command) == 0
    (copy := tmp_path / "01_maximum_margin.md").write_text("## Mine")
    assert main(command) != 0
    assert main(["slides", str(copy), *command[2:]]) != 0
    assert copy.read_text() == "## Mine"


def test_two_decks_of_one_name_are_refused(saved):
    with pytest.raises(ValueError, match="are named mine"):
        build_decks([saved("## A", f"{folder}/mine.md") for folder in "ab"])


def test_every_lesson_has_a_deck():
    assert [path.stem for path in LESSON_DECKS] == [
        lesson.name for lesson in lessons() if lesson.label.isdigit()
    ]


@pytest.mark.parametrize("path", deck_files(), ids=lambda path: path.stem)
def test_each_deck_has_distinct_titles_notes_and_a_question(path):
    deck = resolve_references(course_deck(path))
    pages = [page for page in deck.pages if page.level == SLIDE]
    assert len({page.title.text for page in pages}) == len(pages) >= 8
    assert [page.title.text for page in pages if len(page.notes.text.split()) < 5] == []
    assert "::: answer" in deck.markdown()
    assert "TODO" not in deck.markdown()


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_a_lecture_fits_its_time(path):
    assert 60 <= resolve_references(course_deck(path)).minutes <= 90


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_a_lecture_has_a_figure_on_each_cover_and_refers_to_no_lesson(path):
    deck = resolve_references(course_deck(path))
    assert all(page.figure for page in deck.pages if page.level == PART)
    assert re.findall(r"(?i).*\b(?:lessons?|notebook)\b.*", deck.markdown()) == []


@pytest.mark.parametrize("path", deck_files(), ids=lambda path: path.stem)
def test_no_formula_or_code_of_a_deck_in_beta_keeps_w_or_b(path):
    found = []
    deck = resolve_references(course_deck(path), notation.load("beta"))
    Typesetter(deck, lambda latex, _: found.append(latex) or "", str).layouts()
    words = r"\\(?:text\w*|mathrm|operatorname\*?|begin|end)\{[^}]*\}|\\[a-zA-Z]+"
    assert found or "$" not in path.read_text("utf-8")
    assert [latex for latex in found if re.search("[wb]", re.sub(words, "", latex))] == []
    assert re.findall(r"(?<![\\\w])[wb]\b", "".join(re.findall("(?s)```.*?```", deck.markdown()))) == []


def test_the_manuals_example_builds(saved):
    manual = (Path(__file__).parents[2] / "docs" / "slides.md").read_text("utf-8")
    [example] = re.findall("```markdown\n(.*?)```", manual, re.DOTALL)
    assert len(slides(saved(example), max_stops=1)) == 3


def test_the_teaching_page_names_each_figure_beside_its_own_lesson():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    rows = re.findall(r"\| (\d\d) \| (`.*)\|", page)
    assert len(rows) > 20
    for lesson, names in rows:
        topics = {gallery.find(name).topic for name in re.findall(r"`(\w+)`", names)}
        assert topics == {find_lesson(lesson).topic}
