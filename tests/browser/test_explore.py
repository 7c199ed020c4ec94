import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_core as km
from kmeans_presets import load
from tests.browser.driver import Visitor
from tests.browser.serving import Server


def assert_shows(lab, name="blobs", n=90, sample=1, k=3, start=1, seeding="random", k_max=8):
    """All four panels against the engine."""
    points = load(name, n, sample).points
    swept = km.sweep(points, k_max, seeding=seeding)
    starts = swept.fits[k - 1]
    run = starts.runs[start - 1]
    assert lab.number("wcss") == pytest.approx(run.wcss, rel=1e-4)
    assert lab.number("iterations") == run.iterations
    assert lab.number("spread") == pytest.approx(100 * starts.spread, abs=0.5)
    assert lab.text("answers") == str(starts.answer_count)
    assert sorted(map(int, lab.text("sizes").replace(",", "").split())) == sorted(run.sizes)
    np.testing.assert_array_equal(lab.spots("points"), points)
    np.testing.assert_allclose(lab.spots("centers"), run.centers)
    np.testing.assert_allclose(lab.spots("origins"), run.start)
    assert km.adjusted_rand(lab.column("scatter", "points", "slot"), run.labels) == 1
    np.testing.assert_allclose(lab.column("spread", "starts", "wcss"), starts.wcss)
    assert lab.column("spread", "current", "x") == [start]
    np.testing.assert_allclose(lab.column("elbow", "curve", "wcss"), swept.wcss)
    np.testing.assert_allclose(lab.column("elbow", "drops", "drop"), swept.drops)
    assert lab.text("elbow-title").endswith(f"elbow at k = {swept.elbow}")


def slider_pixel(slider, share):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return box["x"] + 9 + share * (box["width"] - 18), box["y"] + box["height"] / 2


def test_the_opening_page_fits_one_screen_with_equal_axes(visit):
    lab = visit()
    assert_shows(lab)
    assert lab.text("standing") == "None of these 24 starts does better"
    assert lab.overflow() == [0, 0]
    for panel in ("[data-chart=scatter]", "[data-part=readout]", "[data-chart=spread]", "[data-chart=elbow]"):
        expect(lab.page.locator(panel)).to_be_in_viewport(ratio=1)
    for size in [(1366, 768), (1200, 900)]:
        lab.page.set_viewport_size({"width": size[0], "height": size[1]})
        lab.page.wait_for_timeout(400)
        (left, bottom), (right, top) = lab.pixel(0, 0), lab.pixel(1, 1)
        assert right - left == pytest.approx(bottom - top, abs=0.01)


def test_every_control_by_mouse(visit):
    lab = visit().click("Ring", "radio").click("k-means++", "radio")
    lab.page.mouse.click(*slider_pixel(lab.control("slider", "Number of clusters"), 4 / 7))
    assert_shows(lab.settle(), "ring", k=5, seeding="k-means++")
    lab.click_at(9, lab.column("spread", "starts", "wcss")[8], "spread").click_at(6, 5, "elbow")
    assert_shows(lab, "ring", k=6, start=9, seeding="k-means++")

    lab.unfold("More settings").click("New sample")
    lab.page.mouse.click(*slider_pixel(lab.control("slider", "Sample size"), 0.2))
    assert len(lab.settle().spots("points")) == int(lab.control("spinbutton", "Number of points").input_value()) > 900
    lab.control("spinbutton", "Number of points").fill("30")
    lab.page.mouse.click(*slider_pixel(lab.control("slider", "Largest k"), 1))
    assert_shows(lab.settle(), "ring", n=30, sample=2, k=6, start=9, seeding="k-means++", k_max=20)
    assert_shows(lab.reload(), "ring", n=30, sample=2, k=6, start=9, seeding="k-means++", k_max=20)
    assert_shows(lab.unfold("More sets").click("Two rings", "radio"), "two_rings", 90, 1, 6, 9, "k-means++", 20)
    assert_shows(lab.click("Reset"))


def test_every_control_by_keyboard(visit):
    lab = visit()
    lab.tab_to(lab.control("radio", "Blobs")).press("ArrowRight")
    lab.tab_to(lab.control("slider", "Number of clusters")).press("ArrowRight")
    lab.tab_to(lab.control("slider", "Start")).press("End")
    lab.tab_to(lab.control("radio", "Random")).press("Tab", "Enter", "Tab", "ArrowDown")
    lab.press("Tab", "Enter", "Tab", "Tab", "ArrowRight")
    lab.press("Tab", "Enter", "Tab", "ArrowLeft")
    assert_shows(lab, "lattice", n=91, sample=2, k=4, start=24, seeding="farthest", k_max=7)
    expect(lab.page.locator("#speech")).to_contain_text(f"WCSS {lab.text('wcss')}")
    assert_shows(lab.tab_to(lab.control("button", "Reset")).press("Enter"))


def test_the_page_follows_a_slider_that_is_still_held(visit):
    lab = visit()
    slider = lab.control("slider", "Start")
    lab.page.mouse.move(*slider_pixel(slider, 0))
    lab.page.mouse.down()
    lab.page.mouse.move(*slider_pixel(slider, 16 / 23), steps=30)
    assert_shows(lab.settle(), start=17)
    assert "× worse" in lab.text("standing")


def test_scenarios_show_their_findings(visit):
    lab = visit().unfold("Scenarios")
    for scenario, finding in {
        "Unlucky start": "Converged, but it misses the 3 groups",
        "k-means++": "This start finds the 3 groups",
        "The ring": "Even the best start misses the 2 groups",
        "Uneven set": "Converged, but it misses the 3 groups",
        "Lucky start": "This start finds the 3 groups",
        "Confident lattice": "4 clusters where there are no groups",
    }.items():
        assert lab.click(scenario).text("finding") == finding
    assert (lab.text("sizes"), lab.text("answers")) == ("25 25 25 25", "1")


def test_a_bad_value_falls_back_alone_and_stays_text(visit):
    lab = visit("set=ring&k=<b>lots</b>&start=7&seeding=k-means++")
    assert_shows(lab, "ring", start=7, seeding="k-means++")
    expect(lab.page.get_by_role("status").filter(has_text="Ignored k=<b>lots</b>")).to_be_visible()
    assert lab.link() == {"set": "ring", "n": "90", "k": "3", "start": "7", "seeding": "k-means++"}
    expect(lab.click("Dismiss").page.get_by_text("Ignored")).to_have_count(0)


def test_visitors_share_nothing_and_changes_add_no_history(visit):
    first, second = visit(), visit()
    entries = first.page.evaluate("history.length")
    first.click("Uneven", "radio").link()
    assert_shows(second.unfold("More seedings").click("Farthest point", "radio"), seeding="farthest")
    assert_shows(first, "uneven")
    assert first.page.evaluate("history.length") == entries


def test_a_lost_connection_shows_a_banner_and_recovers(new_page):
    with Server() as first:
        lab = Visitor(new_page(allowed_errors=["ERR_CONNECTION", "onnection"])).open(first.url)
        lab.click("Ring", "radio").link()
        assert first.stop() == 0
    expect(lab.page.get_by_role("alert")).to_contain_text("connection was lost")
    with Server(port=first.port):
        expect(lab.page.get_by_role("alert")).to_be_hidden(timeout=30_000)
        assert_shows(lab.settle().click("k-means++", "radio"), "ring", seeding="k-means++")
        lab.page.close()


def test_a_phone_shows_the_plot_first_and_works_by_touch(visit):
    lab = visit(size=(360, 740), has_touch=True)
    assert lab.overflow()[0] == 0
    slider = lab.control("slider", "Number of clusters")
    assert lab.page.locator("[data-chart=scatter]").bounding_box()["y"] < slider.bounding_box()["y"]
    lab.control("radio", "Ring").tap()
    lab.page.touchscreen.tap(*lab.settle().click("Starts").click("Elbow").pixel(5, 5, "elbow"))
    assert_shows(lab.settle(), "ring", k=5)


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("", {}),
        ("start=17&k=x&panel=answers&tool=centers&beside=truth&step=3", {"color_scheme": "dark"}),
        ("set=outlier&panel=restarts&fix=1", {"size": (360, 740)}),
        ("set=drawn", {}),
    ],
)
def test_axe_finds_nothing(visit, query, options):
    lab = visit(query, **options)
    if "size" in options:
        assert lab.violations() == []
        lab.click("Controls")
    for folded in ("More sets", "More seedings", "More settings", "Scenarios", "Layers"):
        lab.unfold(folded)
    assert lab.violations() == []
