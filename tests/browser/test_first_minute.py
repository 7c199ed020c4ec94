import inspect
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from kmeans_core.iteration import assign
from kmeans_presets import load

BLOBS = load("blobs").points


def until_the_run_ends(lab):
    expect(lab.control("button", "Try again")).to_be_visible(timeout=30_000)
    return lab.settle()


def test_a_first_visit_is_invited_once_and_a_link_never(visit, server):
    lab = visit()
    invitation = lab.page.locator("#invitation")
    expect(invitation).to_be_in_viewport(ratio=1)
    lab.open(f"{server.url}?k=4")
    expect(invitation).to_be_hidden()
    assert lab.open(server.url).click_at(0.5, 0.5).link() == {"lesson": "play-first"}
    assert lab.click("Skip").link() == visit().link()
    lab.open(server.url)
    expect(invitation).to_be_hidden()
    assert lab.click("Lessons").click("Play first, for a minute.", "link").text("finding") == "Tap 3 places on the plot"


def test_a_tap_on_the_plot_does_not_throw_away_what_the_visitor_began(visit):
    lab = visit()
    link = lab.drag(lab.spots("centers")[0], (0.5, 0.4)).click_at(0.1, 0.9).link()
    assert "centers" in link and "lesson" not in link


@pytest.mark.parametrize("size", [(360, 640), (1366, 768)])
def test_a_newcomer_makes_it_fail_by_touch_without_scrolling(visit, size):
    lab = visit(size=size, has_touch=True)

    def tap(*spots):
        for spot in spots:
            lab.page.touchscreen.tap(*lab.pixel(*spot))
            lab.settle()

    def press(selector):
        expect(button := lab.page.locator(selector)).to_be_in_viewport(ratio=1)
        button.tap()
        lab.settle()

    press("#invitation")
    tap((0.2, 0.4), (0.5, 0.6), (0.8, 0.4))
    assert lab.spots("centers") == pytest.approx(np.array([(0.2, 0.4), (0.5, 0.6), (0.8, 0.4)]), abs=0.01)
    assert lab.violations() == []
    while not lab.text("finding").startswith("Done"):
        press(".half-steps [aria-disabled=false]")
    press(".after-run .primary")
    tap((0.45, 0.75), (0.55, 0.75), (0.5, 0.3))
    assert until_the_run_ends(lab).text("finding") == "Stuck: it missed the 3 groups"
    assert lab.column("spread", "tries", "worse") == [0, 1]
    for chart in ("scatter", "spread"):
        expect(lab.page.locator(f"[data-chart={chart}]")).to_be_in_viewport(ratio=0.95)
    press(".after-run .primary")
    press("[value=own-points]")
    expect(lab.page.locator("#feedback")).to_contain_text("The start decides")
    assert (lab.violations(), lab.overflow()[0]) == ([], 0)
    press("#lesson-next")
    assert lab.link() == {"lesson": "unlabeled"}


def test_the_keyboard_plays_with_arrows_and_enter_alone(visit):
    lab = visit(reduced_motion="reduce")
    lab.tab_to(lab.page.locator("#invitation")).press("Enter")
    lab.press("Enter", *["Shift+ArrowLeft"] * 3, "Enter", *["Shift+ArrowUp"] * 3, "Enter")
    expect(lab.page.locator(".half-steps button").first).to_be_focused()
    while lab.page.locator(".half-steps").is_visible():
        lab.press("Enter")
    expect(lab.page.locator(".after-run .primary")).to_be_focused()
    lab.press("Enter")
    expect(lab.page.locator("#pad")).to_be_focused()
    lab.press(
        *["Shift+ArrowRight"] * 3,
        "Enter",
        "Shift+ArrowRight",
        "Enter",
        "Shift+ArrowLeft",
        *["Shift+ArrowDown"] * 5,
        "Enter",
    )
    assert until_the_run_ends(lab).text("finding").startswith("Stuck")
    expect(lab.page.locator(".after-run .primary")).to_be_focused()


def test_on_a_phone_skipping_leads_to_the_controls(visit):
    lab = visit("lesson=play-first", size=(360, 640)).click("Skip")
    expect(lab.control("slider", "Number of clusters")).to_be_in_viewport()


def test_move_makes_the_centers_glide(visit):
    lab = visit("lesson=unlabeled&page=2").click("Assign points to centers")
    lab.page.evaluate("""() => {
      const source = kmeansLab.charts.scatter.document.get_model_by_name("centers")
      window.seen = new Set()
      source.properties.data.change.connect(() => seen.add(source.data.x[0]))
    }""")
    lab.click("Move centers to the middle").page.wait_for_function("seen.size > 1")


@pytest.mark.parametrize("query", ["lesson=start&page=3", "lesson=start&page=2"])
def test_a_lesson_leaves_no_empty_column(visit, query):
    lab = visit(query)
    stage, results = (
        lab.page.locator(name).bounding_box() for name in (".stage", ".results > .card:visible >> nth=-1")
    )
    assert results["y"] + results["height"] > 740
    assert stage["width"] > 900 or results["height"] > 450


def test_a_center_follows_the_hand_with_no_tool_chosen(visit):
    lab = visit()
    lab.page.mouse.move(*lab.pixel(*lab.spots("centers")[0]))
    lab.page.mouse.down()
    for spot in [(0.5, 0.4), (0.1, 0.9)]:
        lab.page.mouse.move(*lab.pixel(*spot), steps=4)
        centers = lab.settle().spots("centers")
        assert np.abs(centers - spot).max(axis=1).min() < 0.005
        assert lab.number("wcss") == pytest.approx(((BLOBS[:, None] - centers) ** 2).sum(2).min(1).sum(), rel=1e-4)
    lab.page.mouse.up()
    assert lab.click("Let it run").text("finding") == "Iteration 1: move"
    expect(lab.page.locator("#play")).to_be_focused()


def test_no_title_moves_the_plot(visit):
    lab = visit("k=3")
    plot = lab.page.locator("[data-chart=scatter]")
    queries = ["set=ring&k=2", "set=lattice&k=20", "k=12", "start=17&fix=1&step=7", "seeding=greedy-k-means++&step=1"]
    for width in (360, 750, 1180, 1280, 1366):
        lab.page.set_viewport_size({"width": width, "height": 768})
        assert len({lab.go(query).page and round(plot.bounding_box()["y"]) for query in ["k=3", *queries]}) == 1, width


def test_points_are_typed_worked_and_linked_to_the_plot(visit):
    lab = visit("panel=numbers", reduced_motion="reduce").click("Type points")
    lab.page.locator("[name=centers]").fill("1 4\noops 4 x")
    expect(lab.click("Plot these points").page.get_by_role("dialog")).to_contain_text("“x” in “oops 4 x”")
    assert lab.violations() == []
    lab.page.locator("[name=centers]").fill("1 4\n0 4")
    lab.click("Plot these points").click("Step forward").unfold("Show the code")
    lines = lab.page.locator("#code [aria-current]").text_content().splitlines()
    assert len(lines) > 2 and set(lines) <= set(inspect.getsource(assign).splitlines())

    row = lab.control("table", "Points").get_by_role("row", name="P4")
    assert row.locator("td").all_text_contents() == ["5", "1", "5.000", "5.831", "1", "–"]
    row.hover()
    assert lab.spots("spotlight").tolist() == [[5, 1]]
    lab.page.mouse.move(*lab.pixel(6, 2))
    expect(lab.page.locator("tr.linked th")).to_have_text("P5")
    assert lab.click("Step forward").violations() == []
    expect(lab.page.locator("#code [aria-current]")).to_contain_text("def move")


def test_the_keyboard_explores_the_plot(visit):
    lab = visit("unlabeled=1")
    expect(lab.page.locator("[data-chart=scatter]")).to_have_accessible_description(lab.text("where"))
    lab.tab_to(lab.control("application", "Explore the plot with the arrow keys")).settle()
    inside = ((BLOBS * 7).astype(int) == [3, 5]).all(axis=1).sum()
    assert (
        lab.press("ArrowUp", "ArrowDown", *["ArrowRight"] * 3)
        .text("probe")
        .startswith(f"{inside} points. Row 2, column 4")
    )


def test_a_number_counts_only_when_it_is_complete(visit):
    lab = visit("k=3").unfold("More settings")
    for text, plotted in [("6000", 90), ("600", 600)]:
        lab.control("spinbutton", "Number of points").select_text()
        lab.page.keyboard.type(text)
        assert len(lab.press("Enter").spots("points")) == plotted


def test_an_image_holds_the_second_plot_and_a_tooltip_is_dark_in_the_dark(visit):
    lab = visit("beside=truth", color_scheme="dark")
    drawing = ElementTree.fromstring(lab.unfold("Save").download("Plot as SVG"))
    assert [len(plot.findall(".//{*}path")) > 90 for plot in drawing.findall("{*}g/{*}svg")] == [True, True]
    pixels = np.array(Image.open(io.BytesIO(lab.unfold("Save").download("Plot as PNG"))).convert("RGB"))
    assert all((half == (0xFF, 0x8A, 0x45)).all(axis=2).any() for half in np.array_split(pixels, 2, axis=1))
    lab.page.mouse.move(*lab.pixel(*BLOBS[BLOBS[:, 1].argmax()]), steps=3)
    expect(lab.page.locator(".bk-Tooltip")).to_have_css("background-color", "rgb(26, 32, 42)")


def test_a_rules_heading_picks_its_k(visit):
    assert visit("view=choose&k=6").click("Silhouette picks 3").link()["k"] == "3"


@pytest.mark.parametrize("size", [(640, 360), (844, 390)])
def test_a_phone_held_sideways_shows_the_whole_plot_beside_its_step_bar(visit, size):
    lab = visit(size=size, has_touch=True)
    plot = lab.page.locator("[data-chart=scatter]")
    expect(plot).to_be_in_viewport(ratio=1)
    lab.reload()  # without the invitation
    for piece in (plot, lab.control("button", "Play")):
        expect(piece).to_be_in_viewport(ratio=1)
    assert lab.overflow()[0] == 0
