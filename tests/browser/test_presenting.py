"""The lab on a projector: led by a clicker, alone and in a reveal.js deck, and saved as an animation."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from kmeans_lab.model.lessons.course import BUILT_IN
from tests.browser.driver import Visitor
from tests.browser.npm import npm_package
from tests.model import analysis_of
from tests.publish.hosting import file_host

PROJECTOR = (1024, 768)
FAULTS = Path(__file__).with_name("legible.js").read_text()
LECTURE = BUILT_IN.read("lecture")
PLACE = "kmeansLab.scene.link + document.getElementById('slide-words').scrollLeft"
DECK = """<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="reveal.css">
<div class="reveal"><div class="slides">
  <section id="before">Before</section>{lab}<section id="after">After</section><section id="last">Last</section>
</div></div>
<script src="reveal.js"></script><script>Reveal.initialize()</script>"""


def scene(page, key):
    return page.evaluate("(key) => kmeansLab.scene[key]", key)


def click_through(lab, frame):
    """Press PageDown to the lesson's end, checking each slide. Returns the pages on which something was revealed."""
    revealed = []
    while not scene(frame, "slide.at_end"):
        assert frame.evaluate(FAULTS) == [], scene(frame, "link")
        before = frame.evaluate(PLACE)
        lab.page.keyboard.press("PageDown")
        frame.wait_for_function(f"(before) => {PLACE} !== before", arg=before)
        Visitor(frame).settle()
        revealed += [scene(frame, "setting.page")] * scene(frame, "setting.revealed")
    assert frame.evaluate(FAULTS) == []
    return list(dict.fromkeys(revealed))


def questions_in(lesson):
    return [page for page, step in enumerate(lesson.steps, 1) if step.question]


def test_one_key_gets_through_the_lecture(visit):
    lab = visit("lesson=lecture&present=1", size=PROJECTOR, reduced_motion="reduce")
    assert click_through(lab, lab.page) == questions_in(LECTURE)
    assert lab.text("slide-place") == f"{len(LECTURE.steps)} / {len(LECTURE.steps)}"


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(BUILT_IN.sources.keys() - {"lecture"}))
def test_every_lesson_can_be_presented(visit, name):
    lab = visit(f"lesson={name}&present=1", size=PROJECTOR, reduced_motion="reduce")
    assert click_through(lab, lab.page) == questions_in(BUILT_IN.read(name))


def test_the_button_presents_the_run_and_gives_the_lab_back(visit):
    lab = visit("start=17", size=PROJECTOR).click("Share").click("Present")
    assert lab.text("slide-caption") == "Points without labels"
    lab.press("ArrowRight", "ArrowDown", "PageDown", "PageUp", "ArrowLeft")
    assert lab.text("slide-caption") == "Seed: 3 centers" and lab.column("elbow", "bend", "k") == []
    assert lab.click("Reveal").text("slide-caption") == "Converged, but it misses the 3 groups"
    assert lab.column("elbow", "bend", "k") == [3] and lab.reload().violations() == []
    assert "worse than the best" in lab.text("slide-sentence")

    lab.control("slider", "Number of clusters").click()
    k = lab.settle().link()["k"]
    assert "revealed" not in lab.press("ArrowLeft").link() and lab.link()["k"] == k != "3"
    lab.click("Full screen").page.wait_for_function("document.fullscreenElement")
    lab.unfold("Options").click("Stop presenting").page.wait_for_function("!document.fullscreenElement")
    expect(lab.page.locator(".stage [data-chart=scatter]")).to_be_in_viewport()
    assert lab.page.evaluate("kmeansLab.charts.scatter.plot.left[0].major_label_text_font_size") == "13px"


@pytest.mark.parametrize("size", [PROJECTOR, (1280, 720), (3840, 2160)])
def test_a_slide_fills_any_screen(visit, size):
    lab = visit("present=1&set=ring&step=", size=size)
    for query in ("present=1&step=3", "present=1&hide=elbow&revealed=1", "present=1&view=choose&revealed=1"):
        assert lab.go(query).page.evaluate(FAULTS) == []
    for query in ("view=picture", "view=data&set=table&table=penguins"):
        assert lab.go(f"present=1&{query}").page.evaluate(FAULTS) == []
    text = lab.page.evaluate("kmeansLab.charts.scatter.plot.left[0].major_label_text_font_size")
    assert float(text.removesuffix("px")) >= size[1] / 45


def test_the_check_of_a_slide_finds_faults(visit):
    lab = visit("present=1", size=PROJECTOR)
    lab.page.add_style_tag(content="#slide h1 { font-size: 17px; margin-left: -5rem }")
    assert lab.page.evaluate(FAULTS) == [f"“Points without labels” is {fault}" for fault in ("17 px", "cut off")]


def test_long_text_is_turned_page_by_page(visit):
    lab = visit("lesson=summary&present=1", size=PROJECTOR)
    ending, more = lab.page.locator("#slide").get_by_text("Test whether acting"), lab.page.locator("#slide-more")
    expect(ending).not_to_be_in_viewport()
    while more.is_visible():
        lab.press("PageDown")
    expect(ending).to_be_in_viewport(ratio=0.99)  # a browser scrolls by whole pixels


@pytest.mark.parametrize(("theme", "system"), [("dark", "light"), ("light", "dark")])
def test_a_theme_overrules_the_system_in_page_and_plot(visit, theme, system):
    def is_dark():
        plot = lab.page.locator("[data-chart=scatter]").screenshot()
        looks = {np.median(Image.open(io.BytesIO(each)).convert("L")) < 128 for each in (plot, lab.page.screenshot())}
        assert len(looks) == 1
        return looks.pop()

    lab = visit(f"theme={theme}&present=1", color_scheme=system)
    assert is_dark() == (theme == "dark")
    lab.unfold("Options").click("As the system", "radio")
    assert is_dark() == (system == "dark")


@pytest.fixture
def open_deck(new_page, tmp_path):
    """Opens a deck, from another origin than the lab's, whose second slide is the given HTML."""
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(npm_package("reveal.js") / "dist" / name, tmp_path)

    def opened(slide):
        (tmp_path / "index.html").write_text(DECK.format(lab=slide))
        page = new_page(size=PROJECTOR, reduced_motion="reduce")
        page.goto(f"{address.rstrip('/').replace('127.0.0.1', 'localhost')}/index.html")
        page.wait_for_function("Reveal.isReady()")
        return Visitor(page)

    with file_host(tmp_path) as address:
        yield opened


def turn_to(deck, key, slide):
    deck.page.keyboard.press(key)
    deck.page.wait_for_function("(id) => Reveal.getCurrentSlide().id === id", arg=slide)
    if slide != "lab":
        deck.page.wait_for_function("document.activeElement === document.body && document.hasFocus()")
        return None
    frame = deck.page.wait_for_selector("iframe[src]").content_frame()
    Visitor(frame).settle()
    deck.page.wait_for_timeout(1200)  # the deck may take the focus back for this long
    return frame


@pytest.mark.slow
def test_one_key_gets_through_a_deck_with_the_lecture_in_it(open_deck, server):
    link = f"{server.url}?lesson=lecture&present=1"
    deck = open_deck(f'<section id="lab" data-background-iframe="{link}" data-background-interactive></section>')
    turn_to(deck, "PageDown", "lab")
    turn_to(deck, "PageUp", "before")
    assert click_through(deck, turn_to(deck, "PageDown", "lab")) == questions_in(LECTURE)
    turn_to(deck, "PageDown", "after")
    turn_to(deck, "PageDown", "last")


@pytest.mark.slow
def test_a_frame_that_was_clicked_still_turns_the_deck(open_deck, server):
    deck = open_deck(
        f'<section id="lab"><iframe src="{server.url}?embed=1" width="900" height="600"></iframe></section>'
    )
    turn_to(deck, "PageDown", "lab").get_by_role("slider", name="Number of clusters").click()
    turn_to(deck, "PageDown", "after")
    turn_to(deck, "PageDown", "last")


def assert_saves_the_run(lab, query):
    with lab.unfold("Save").page.expect_download(timeout=90_000) as started:
        lab.control("button", "Run as animated GIF").click()
    gif, moments = Image.open(started.value.path()), analysis_of(query).moments
    assert (gif.format, gif.info["loop"]) == ("GIF", 0)
    steps = [
        np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(gif) if each.info["duration"] > 500
    ]
    plots = [step[100:] for step in steps]
    assert len(plots) == len(moments) and gif.n_frames > len(moments)
    colored = [(np.ptp(plot, axis=2) > 100).sum() for plot in plots]
    assert colored[0] == 0 < colored[1] < colored[2]  # bare points, the seeds, the first assignment


def test_the_run_is_saved_as_an_animation(visit):
    lab = visit("start=17")
    assert_saves_the_run(lab, "start=17")
    assert "step" not in lab.link()


@pytest.mark.slow
def test_the_static_site_presents_and_saves_the_animation(new_page, host):
    lab = Visitor(new_page(size=PROJECTOR)).open(f"{host}course/lab/?present=1&start=17&theme=dark")
    expect(lab.page.get_by_test_id("slide-caption")).to_have_text("Points without labels", timeout=90_000)
    assert lab.press("PageDown").text("slide-caption") == "Seed: 3 centers"
    assert_saves_the_run(lab.unfold("Options").click("Stop presenting"), "start=17")
