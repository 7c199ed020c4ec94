"""The opening screen stays small, what it folds away stays within reach, and a phone shows it all on one screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.tables import SEND_FILE, choose, loaded
from tests.samples.tables import credit_cards

MOST_CONTROLS, MOST_WORDS = 32, 120
PHONE = {"size": (360, 640), "has_touch": True}
FOUR_CONTROLS = (".controls [data-piece=set]", "#k", "#start", ".controls [data-piece=seeding]")
FOUR_PANELS = ("[data-chart=scatter]", "[data-part=readout]", "[data-chart=spread]", "[data-chart=elbow]")

# Each radio button and each center's handle is a control. A number is a word; what a chart draws on its canvas is not.
ON_SCREEN = """() => {
  const isSeen = (element) => element.checkVisibility({visibilityProperty: true}) && !element.closest(".spoken")
  const controls = [...document.querySelectorAll("button, input, select, textarea, summary, a[href], [tabindex='0']")]
  const texts = [...document.querySelectorAll("select, textarea")].filter(isSeen)
    .map((field) => field.selectedOptions?.[0].text ?? field.value)
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) if (isSeen(walker.currentNode.parentElement)) texts.push(walker.currentNode.data)
  return {
    controls: controls.filter(isSeen).map((each) => each.ariaLabel || each.textContent.trim() || each.value),
    words: texts.join(" ").split(/\\s+/).filter((word) => /[\\p{L}\\p{N}]/u.test(word)),
  }
}"""
IS_UNCOVERED = """(element) => {
  const {left, right, top, bottom} = element.getBoundingClientRect()
  const corners = [[left + 2, top + 2], [right - 2, bottom - 2]].map((spot) => document.elementFromPoint(...spot))
  return corners.every((found) => element.parentElement.contains(found))
}"""


def assert_in_view(lab, *selectors):
    for selector in selectors:
        expect(lab.page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_the_opening_screen_has_few_controls_and_few_words(visit):
    lab = visit()
    seen = lab.page.evaluate(ON_SCREEN)
    assert {"Share", "blobs", "Play"} <= set(seen["controls"]) and {"Seeding", "Overview", "fail?"} <= set(
        seen["words"]
    )
    assert len(seen["controls"]) <= MOST_CONTROLS, seen["controls"]
    assert len(seen["words"]) <= MOST_WORDS, " ".join(seen["words"])
    assert_in_view(lab, *FOUR_CONTROLS, *FOUR_PANELS)
    expect(lab.click("Step back").click("Step forward").control("button", "Step forward")).to_be_focused()


def test_the_screen_after_an_upload_is_calm_and_shows_whole_names(visit):
    choose(lab := visit("view=data"), "cards.csv", credit_cards())
    slider = loaded(lab, "8,950 rows, 18 columns").control("slider", "Number of segments")
    for k in (slider.input_value(), "3", "4", "8"):
        slider.fill(k)
        seen = lab.settle().page.evaluate(ON_SCREEN)
        assert len(seen["controls"]) <= 48 and len(seen["words"]) <= 360, (k, " ".join(seen["words"]))
    lab.page.set_viewport_size({"width": 360, "height": 640})
    sizes = lab.page.locator(".named textarea").evaluate_all(
        "(names) => names.map((each) => [each.clientHeight, each.scrollHeight - each.clientHeight])"
    )
    heights, cut_off = zip(*sizes, strict=True)
    assert max(heights) > 40 and cut_off == (0,) * 8


def test_the_controls_and_panels_have_their_places_before_python_answers(new_page, server):
    page = new_page()
    page.route_web_socket("**/ws*", lambda socket: None)
    page.goto(server.url)
    assert_in_view(Visitor(page), *FOUR_CONTROLS, *FOUR_PANELS)
    for selector in FOUR_CONTROLS:
        expect(page.locator(selector)).to_be_visible()
    page.close()


def test_what_is_folded_away_comes_when_it_is_wanted(visit):
    lab = visit("k=3")
    sharpness, undo = lab.page.get_by_text("Sharpness 5.10"), lab.control("button", "Undo")
    for waiting in (sharpness, undo, lab.control("radio", "Farthest point"), lab.control("button", "Fix this answer")):
        expect(waiting).to_be_hidden()
    lab.page.locator("[data-chart=elbow]").hover()
    expect(sharpness).to_be_visible()
    assert lab.unfold("More settings").click("Search for a better answer").link()["fix"] == "1"
    expect(lab.go("seeding=farthest").control("radio", "Farthest point")).to_be_checked()
    expect(lab.go("embed=1").control("radio", "Greedy k-means++")).to_be_visible()
    lab.go("k=3").drag(lab.spots("centers")[0], (0.5, 0.5))
    expect(undo).to_be_enabled()


def test_a_phone_keeps_the_plot_above_whatever_is_in_use(visit):
    lab = visit("start=17", **PHONE)
    plot = lab.page.locator("[data-chart=scatter]")
    place = plot.bounding_box()
    assert_in_view(lab, *FOUR_CONTROLS, "#play")
    lab.unfold("More seedings").control("radio", "Farthest point").tap()
    assert lab.settle().link()["seeding"] == "farthest"
    for tab, shown in zip(("WCSS", "Starts", "Elbow"), FOUR_PANELS[1:], strict=True):
        assert_in_view(lab.click(tab), shown)
        assert plot.bounding_box() == place and plot.evaluate(IS_UNCOVERED) and lab.overflow() == [0, 0]
    assert lab.click("More").choose("Charts", "Numbers").link()["panel"] == "numbers"
    assert "panel" not in lab.click("Starts").link()
    assert lab.click("Starts").control("region", "Results").is_hidden()
    assert plot.bounding_box()["height"] > place["height"]

    lab.go("view=picture")
    for tab, shown in {"Palette": ".palette", "Pixels": "[data-chart=pixels]", "Bits": "[data-chart=bits]"}.items():
        assert_in_view(lab.click(tab), shown, "#painting")


def test_a_phones_sheet_offers_only_what_the_link_leaves(visit):
    lab = visit("k=3", **PHONE)
    for query, tabs, opened in [
        ("panel=answers", "Controls WCSS Starts Elbow More", "More"),
        ("hide=elbow,panels", "Controls WCSS Starts", "Starts"),
        ("hide=scenarios,set,k,start,seeding,more,spread", "WCSS Elbow More", "WCSS"),
        ("panel=numbers&hide=panels,readout", "Controls More", "More"),
    ]:
        assert lab.go(query).page.locator("#sheet-tabs button:visible").all_text_contents() == tabs.split()
        expect(lab.page.locator("#sheet-tabs [aria-expanded=true]:visible")).to_have_text(opened)


def test_a_finger_drags_a_center_without_scrolling(visit):
    lab = visit("start=17", **PHONE)
    touch, (x, y) = lab.page.context.new_cdp_session(lab.page), lab.pixel(*lab.spots("centers")[0])
    for kind, up in [("touchStart", 0), ("touchMove", 20), ("touchMove", 40)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "centers" in lab.settle().link() and lab.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("size", [(1366, 768), (1100, 700)])
def test_a_load_error_leaves_the_hand_over_buttons_free(visit, size):
    lab = visit("view=data&set=table&table=penguins", size=size)
    lab.page.evaluate(SEND_FILE, ["drop", "a,b\n"])
    notice = lab.page.locator("[data-each=notices] .notice").bounding_box()
    assert notice["x"] + notice["width"] <= lab.page.locator(".segments .export").bounding_box()["x"]


def test_on_a_phone_see_why_shows_the_valleys_at_once(visit):
    lab = visit("view=data&set=table&table=penguins", **PHONE).click("See why")
    assert_in_view(lab, ".valleys figure >> nth=0")
    expect(lab.page.locator("main.lab")).to_be_focused()


def test_k_fits_its_slider_at_20(visit):
    lab = visit("k=20")
    for query in ("k=20", "view=data&set=table&table=penguins&k=20"):
        value = lab.go(query).page.locator(".slider:visible", has=lab.page.locator(".symbol")).first
        for width in (360, 750, 1280):
            lab.page.set_viewport_size({"width": width, "height": 720})
            assert value.evaluate("(slider) => slider.scrollWidth - slider.clientWidth") == 0, (query, width)


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_the_changed_column_is_whole(visit, size):
    lab = visit("panel=numbers&step=4", size=size)
    table, heading = lab.page.locator("#distances"), lab.control("columnheader", "Changed")
    assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0
    lab.go("panel=numbers&step=4&k=8")
    inner, outer = heading.bounding_box(), table.bounding_box()
    assert inner["x"] + inner["width"] <= outer["x"] + outer["width"] + 0.5
