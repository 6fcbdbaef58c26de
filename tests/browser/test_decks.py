import io
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from lecture_lib.cli import main
from lecture_lib.publish.slides import page as html
from lecture_lib.publish.slides.course import deck_files
from lecture_lib.publish.slides.drawing import Drawn, draw_all

FAULTS = Path(__file__).with_name("deck_faults.js").read_text("utf-8")
SCREEN = {"width": 1280, "height": 720}
SMALL_DECK = """
## Why?

first

. . .

second

::: answer
because
:::

::: notes
Say $x^2$ aloud.
:::

## A slider

![](slider:remove_a_point){removed=5 stops=2,6}

::: notes
Then stop.
:::
"""


def build(name, folder):
    assert main(["slides", str(name), "--out", str(folder)]) == 0
    [deck] = folder.glob("*.html")
    return deck


def build_from(text, folder):
    (folder / "mine.md").write_text(text, "utf-8")
    return build(folder / "mine.md", folder)


@cache
def blank(size):
    Image.new("RGB", [round(1.5 * side) for side in size]).save(file := io.BytesIO(), "webp", method=0)
    return Drawn(file.getvalue(), "")


def draw_few(wanted, format):
    """The figures' own tests measure their text at this size. Only a deck's own settings are new here."""
    new = [(drawing, source) for drawing, source in wanted if drawing.settings and not drawing.may_fail]
    return {drawing.key: blank(drawing.size) for drawing, _ in wanted} | draw_all(new, format)


@contextmanager
def opened(browser, deck, screen=SCREEN):
    """The deck with no network. On leaving, it must have asked for nothing and logged no error."""
    complaints = []
    with browser.new_context(offline=True, viewport=screen) as context:
        context.on("request", lambda r: r.url.startswith(deck.as_uri()) or complaints.append(r.url))
        context.on("console", lambda m: m.type == "error" and complaints.append(m.text))
        context.on("weberror", lambda error: complaints.append(error.error))
        page = context.new_page()
        page.goto(deck.as_uri())
        page.wait_for_selector(".reveal.ready")
        yield page
    assert complaints == []


def go_to(page, selector):
    page.evaluate("s => Reveal.slide(Reveal.getSlides().findIndex(x => x.querySelector(s)), 0, -1)", selector)
    return page.locator("section.present")


def faults_of(page):
    """Every slide in turn, with all its steps shown."""
    return page.evaluate(f"""() => Reveal.getSlides().flatMap((slide, i) => {{
        Reveal.slide(i, 0, Infinity);
        return (\n{FAULTS})().map((fault) => `${{slide.dataset.title}}: ${{fault}}`);
    }})""")


@pytest.fixture(scope="module")
def small_deck(tmp_path_factory):
    return build_from(SMALL_DECK, tmp_path_factory.mktemp("deck"))


@pytest.mark.parametrize("name", [path.stem for path in deck_files()])
def test_every_slide_fits_and_reads_from_the_back(browser, name, tmp_path, monkeypatch):
    monkeypatch.setattr(html, "draw_all", draw_few)
    with opened(browser, build(name, tmp_path)) as page:
        assert faults_of(page) == []
        assert page.locator(".figure").count() >= 1


def test_words_shrink_to_fit_but_a_figure_never_does(browser, tmp_path):
    long = "## Long\n\n![](figure:many_lines)\n\n" + "A line.\n\n" * 30
    text = long + "## Wide\n\n$$" + "x + " * 90 + "x$$\n\n## Raw\n\n\\frac{1}{2}"
    with opened(browser, build_from(text, tmp_path), {"width": 1024, "height": 768}) as page:
        found = [fault.split(": ")[:2] for fault in faults_of(page)]
        assert found == [["Long", "type too small"], ["Wide", "type too small"], ["Raw", "raw markup"]]
        page.add_style_tag(content=".words { font-size: 40px !important } .figure img { width: 700px }")
        found = [fault.split(": ")[:2] for fault in faults_of(page)]
        assert ["Long", "overflow"] in found
        assert ["Long", "figure too small"] in found


def test_a_plot_stands_large_beside_a_formula_and_three_bullets(browser, tmp_path):
    Image.new("RGB", (640, 480), "red").save(tmp_path / "plot.png")
    text = "## A\n\n$$e = mc^2$$\n\n![plot](plot.png)\n\n" + "- A remark on the plot\n" * 3
    with opened(browser, build_from(text, tmp_path)) as page:
        assert faults_of(page) == []
        plot, words = (go_to(page, ".words").locator(part).bounding_box() for part in ("img", ".words"))
        assert min(plot["width"], plot["height"] * 4 / 3) > 640
        assert plot["x"] + plot["width"] <= words["x"]


def test_steps_and_then_the_answer_come_one_a_click(browser, small_deck):
    with opened(browser, small_deck) as page:
        page.add_style_tag(content="* { transition: none !important }")
        seen = []
        for advance in (lambda: page.keyboard.press("ArrowRight"), lambda: page.mouse.click(60, 600)) * 2:
            advance()
            seen.append(page.locator("section.present .content").inner_text().split())
        assert seen == [["first"], ["first", "second"], ["first", "second", "because"], []]


def test_a_click_on_the_black_screen_only_ends_it(browser, small_deck):
    with opened(browser, small_deck) as page:
        go_to(page, ".answer")
        page.keyboard.press("b")
        page.locator(".pause-overlay").click()
        assert page.evaluate("[Reveal.isPaused(), Reveal.getIndices().f]") == [False, -1]


def test_the_slider_follows_keyboard_and_mouse_and_gives_the_keys_back(browser, small_deck):
    with opened(browser, small_deck) as page:
        slide = go_to(page, ".slider")

        def shown():
            return slide.locator("output").inner_text(), slide.locator("img:visible").get_attribute("src")

        start = shown()
        page.keyboard.press("ArrowUp")
        nudged = shown()
        page.keyboard.press("ArrowDown")
        assert shown() == start
        slide.locator("input").click(position={"x": 2, "y": 14})
        for states in zip(start, nudged, shown()):
            assert len(set(states)) == 3
        page.wait_for_function("() => document.activeElement === document.body")
        before = page.evaluate("Reveal.getIndices()")
        page.keyboard.press("ArrowLeft")
        assert page.evaluate("Reveal.getIndices()") != before


def test_notes_show_beside_the_slide_and_in_a_window_that_outlives_a_reload(browser, small_deck):
    with opened(browser, small_deck) as page:
        page.keyboard.press("ArrowRight")
        assert "aloud" not in page.inner_text("body")
        page.keyboard.press("n")
        assert "aloud" in page.inner_text("#notes")
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        speaker = popup.value
        speaker.wait_for_selector("#notes .katex")
        page.reload()
        page.wait_for_selector(".reveal.ready")
        for key in ["ArrowRight"] * 3 + ["ArrowUp"]:
            speaker.keyboard.press(key)
        page.wait_for_selector("section.present output:text('removed = 6')", timeout=5000)
        assert "Then stop." in speaker.inner_text("#notes")
        page.keyboard.press("ArrowLeft")
        speaker.wait_for_selector("#notes :text('aloud')", timeout=5000)


def test_a_screen_reader_gets_mathml_and_no_latex(browser, tmp_path):
    with opened(browser, build_from("## A\n\n$\\frac{a}{2}$", tmp_path)) as page:
        go_to(page, ".katex")
        nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        heard = [node for node in nodes if not node["ignored"]]
        assert "MathMLFraction" in {node["role"]["value"] for node in heard}
        assert not any("frac" in node.get("name", {}).get("value", "") for node in heard)


@pytest.mark.parametrize("from_overview", [False, True])
def test_a_deck_prints_one_slide_a_page(browser, small_deck, from_overview):
    with opened(browser, small_deck) as page:
        go_to(page, ".answer")
        page.evaluate("shown => Reveal.toggleOverview(shown)", from_overview)
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 3
        page.emulate_media(media="print")
        assert page.locator(".fragment:visible").count() == 2
        assert [slide.bounding_box()["width"] for slide in page.locator(".page").all()] == [1280] * 3


def test_an_instructors_text_neither_loads_nor_runs_anything(browser, tmp_path):
    script = "<script>window.ran = true</script>"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{script}</svg>'
    (tmp_path / "beside.svg").write_text(svg)
    markup = (
        f'{script}<img src="beside.svg" onload="window.ran = true"><b style="background:url(a.png)">b</b>'
    )
    head = f"---\ntitle: </title>{script}\nauthor: {script}\n---"
    text = f"{head}\n## > & {script}\n\n{markup}\n\n![{script}](beside.svg)\n\n::: notes\n{markup}\n:::"
    with opened(browser, build_from(text, tmp_path)) as page:
        assert go_to(page, "h2").locator("h2").inner_text() == f"> & {script}"
        assert page.locator("img.picture").evaluate("image => image.naturalWidth") == 9
        assert page.evaluate("[window.ran, document.scripts.length]") == [None, 1]
