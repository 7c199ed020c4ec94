"""Choosing a language, a lesson in each, and a pseudo-language that finds unmarked and clipped text."""

import re

import pytest
from playwright.sync_api import expect

from kmeans_core.support.language import speaking, tr
from kmeans_lab.model.lessons.course import BUILT_IN, UNLISTED
from kmeans_lab.model.lessons.setups import set_up
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import is_right
from kmeans_lab.model.state.vocabulary import VIEWS as TITLES
from kmeans_lab.model.visit.lab import Lab
from tests.browser.driver import Visitor
from tests.browser.fitting import FONTS, SIZES, SWEEPS, TABLE, open_in, problems, problems_at
from tests.browser.serving import Server
from tests.browser.tables import choose
from tests.languages import pseudo
from tests.samples.tables import shoppers

PHONE, *_, LAPTOP = SIZES
LOWEST_PLOT = 150  # pixels: less than in English, since longer titles take a second line
# All the words of the page: those that are hidden, those of attributes, and those drawn on the charts.
WORDS = """(spoken) => {
  const found = [...drawnTexts()]
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT)
  while (walker.nextNode()) {
    const node = walker.currentNode
    if ((node.parentElement ?? node).closest("script, style, noscript, code, pre, math, textarea, #languages")) continue
    if (node.nodeType === Node.TEXT_NODE) found.push(node.data)
    else found.push(...spoken.map((name) => node.getAttribute(name) ?? ""))
  }
  return [...new Set(found)]
}"""


def label(tag, message):
    with speaking(BUILT_IN.languages.get(tag)):
        return tr(message)


def language_of(lab):
    return lab.page.locator("html").get_attribute("lang")


@pytest.fixture(params=["server", "site"])
def address(request):
    if request.param == "server":
        return request.getfixturevalue("server").url
    return f"{request.getfixturevalue('host')}course/lab/"


def test_the_plain_address_follows_the_browser_and_a_link_does_not(address, new_page):
    lab = Visitor(new_page(locale="fr-CA"))
    lab.page.goto(address, wait_until="commit")
    lab.page.wait_for_url(re.compile("lang=fr"))
    expect(lab.settle().control("button", label("fr", TITLES["choose"]))).to_be_visible()
    expect(lab.page.locator("#invitation")).to_be_visible()
    lab.click(label("fr", "Share"))
    assert "lang=fr" in lab.page.locator("#share-link").text_content()
    assert language_of(lab.open(f"{address}?set=ring")) == "en"


def test_the_link_to_all_lessons_keeps_the_language(visit):
    link = visit("lesson=start&lang=fr").page.locator(".lesson-top a")
    expect(link).to_have_attribute("href", "?view=lessons&lang=fr")


def test_the_address_for_joining_a_class_follows_the_browser(server, new_page):
    page = new_page(locale="es-MX")
    page.goto(f"{server.url}join", wait_until="commit")
    expect(page.get_by_role("heading", name=label("es", "Join a class"))).to_be_visible(timeout=30_000)
    assert language_of(Visitor(page)) == "es"


def test_the_menu_changes_the_language_and_keeps_the_table(address, new_page):
    lab, fetched = Visitor(new_page()).open(f"{address}?view=data"), []
    choose(lab, "shop.csv", shoppers())
    expect(lab.page.get_by_test_id("table-size")).to_contain_text("rows", timeout=60_000)
    before = lab.settle().column("scatter", "points", "slot")
    lab.page.context.on("request", lambda request: fetched.append(request.url))
    lab.page.get_by_label("Language", exact=True).press("Enter")
    expect(lab.page.locator("#languages")).to_contain_text("model-translated")
    assert lab.violations() == []
    with lab.page.expect_navigation(url=re.compile("lang=es"), wait_until="load"):
        lab.control("button", "Español").press("Enter")
    lab.page.wait_for_function(
        "document.documentElement.lang === 'es' && window.kmeansLab?.scene.restoring === false", timeout=90_000
    )
    expect(lab.page.locator("[data-chart=scatter]")).to_be_visible(timeout=60_000)
    assert lab.settle().column("scatter", "points", "slot") == before and lab.link()["lang"] == "es"
    assert not [each for each in fetched if re.search(r"(fr|zh)\.(pickle|html)", each)]


@pytest.mark.slow
@pytest.mark.parametrize("tag", ["es", "fr", "zh"])
def test_a_lesson_can_be_finished(tag, address, new_page):
    with speaking(language := BUILT_IN.languages.get(tag)):
        lesson = BUILT_IN.read("wcss")
    lab = Visitor(new_page())
    lab.page.goto(f"{address}?lesson={lesson.name}&lang={tag}", wait_until="commit")
    for page, step in enumerate(lesson.steps, 1):
        expect(lab.page.locator("#lesson-step")).to_contain_text(step.title, timeout=60_000)
        lab.settle()
        if question := step.question:
            facts = Facts(lesson, page, Lab().analysis().at(set_up(lesson, page)))
            if question.choices:
                lab.page.locator(".choices button").nth(
                    [is_right(each, facts) for each in question.choices].index(True)
                ).click()
            elif question.number:
                lab.page.locator("#lesson-number").fill(
                    f"{facts.value(question.number):.4f}".replace(".", language.decimal)
                )
                lab.page.locator("#check-number").click()
            else:
                lab.change(question.solutions[0]).page.locator(".reply [data-action=answer]").click()
            expect(lab.page.locator("#feedback [data-mark=right]")).to_be_visible(timeout=60_000)
        if page < len(lesson.steps):
            lab.page.locator("#lesson-next").click()
    assert all(each["done"] for each in lab.settle().page.evaluate("kmeansLab.scene['lesson.pages']"))
    assert language_of(lab) == tag and lab.violations() == []


@pytest.mark.parametrize("tag", ["en", "es"])
def test_the_header_of_a_phone_keeps_its_height_when_undo_appears(tag, new_page, server):
    lab = open_in(FONTS[0], new_page, server, f"k=3&lang={tag}")
    lab.page.set_viewport_size({"width": 360, "height": 700})
    assert problems(lab) == []
    before = lab.page.locator(".masthead").bounding_box()["height"]
    lab.drag((0.5, 0.8), (0.1, 0.9))
    expect(lab.page.locator(".masthead .history button").first).to_be_visible()
    assert lab.page.locator(".masthead").bounding_box()["height"] == before < 90


@pytest.mark.slow
@pytest.mark.parametrize("tag", ["es", "fr", "zh"])
def test_every_view_fits_in_each_shipped_language(tag, new_page, server):
    lab, found = open_in(FONTS[1], new_page, server, f"lang={tag}"), []
    for query in SWEEPS["views"]:
        found += problems_at(lab, query, [PHONE, LAPTOP], LOWEST_PLOT)
    assert not found, "\n".join(found)


@pytest.fixture(scope="module")
def pseudo_server(tmp_path_factory):
    with Server("--lessons", str(pseudo.write_catalog(tmp_path_factory.mktemp("pseudo")))) as running:
        yield running


def unmarked(lab):
    return pseudo.english_in(lab.page.evaluate(WORDS, pseudo.SPOKEN))


def test_the_sweep_notices_an_unmarked_word(new_page, pseudo_server):
    lab = open_in(FONTS[1], new_page, pseudo_server, f"{TABLE}&lang={pseudo.TAG}")
    assert unmarked(lab) == []
    lab.page.evaluate("""() => {
      document.querySelector("main").insertAdjacentHTML("beforeend", "<p hidden title='No'>Adelie or Gentoo</p>")
      kmeansLab.charts.scatter.plot.below[0].axis_label = "Mass"
    }""")
    assert sorted(unmarked(lab.settle())) == ["Adelie or Gentoo", "Mass", "No"]


UNLISTED_STEPS = [
    f"lesson={name}&page={page + 1}&present={int(name == 'lecture')}"
    for name in UNLISTED
    for page in range(len(BUILT_IN.read(name).steps))
]


@pytest.mark.slow
@pytest.mark.parametrize("sweep", ["views", "lessons", "unlisted"])
def test_a_longer_language_from_right_to_left_has_no_english_and_fits(sweep, new_page, pseudo_server):
    queries = SWEEPS.get(sweep, UNLISTED_STEPS)
    lab, found = open_in(FONTS[1], new_page, pseudo_server, f"{queries[0]}&lang={pseudo.TAG}"), []
    assert lab.page.locator("html").get_attribute("dir") == "rtl"
    for query in queries:
        found += problems_at(lab, query, [LAPTOP] if "present=1" in query else [PHONE, LAPTOP], LOWEST_PLOT)
        found += [f"?{query}: not marked: {text}" for text in unmarked(lab)]
    assert not found, "\n".join(found)
