from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_core as km
from kmeans_presets import load
from tests.browser.driver import Visitor
from tests.browser.relay import Relay

BLOBS = load("blobs").points


def placed(lab):
    return np.array(lab.link()["centers"].split(","), dtype=float).reshape(-1, 2)


def assert_runs_from_placed_centers(lab):
    assert lab.number("wcss") == pytest.approx(km.lloyd(lab.spots("points"), placed(lab)).wcss, rel=1e-4)


def test_centers_are_placed_dragged_undone_and_restored(visit):
    lab = visit().click("Steer").click_at(0.7, 0.2).click_at(0.8, 0.4).click_at(0.3, 0.6)
    np.testing.assert_allclose(placed(lab), [[0.7, 0.2], [0.8, 0.4], [0.3, 0.6]], atol=0.005)
    assert_runs_from_placed_centers(lab)
    assert lab.text("spread-title").endswith("of 24 starts beat this run")
    stuck = lab.link()

    lab.drag((0.7, 0.2), (0.2, 0.2))
    np.testing.assert_allclose(placed(lab)[0], [0.2, 0.2], atol=0.005)
    assert lab.text("spread-title") == "None of 24 starts beats this run"
    assert lab.click("Undo").link() == stuck
    assert_runs_from_placed_centers(lab.reload())
    expect(lab.click("Play").page.get_by_test_id("finding")).to_have_text("Iteration 1: assign")


def test_centers_move_by_keyboard_and_by_touch(visit):
    lab = visit("tool=centers&centers=0.3,0.3,0.7,0.7", has_touch=True)
    lab.tab_to(lab.page.get_by_role("button", name="Starting center 2")).press("Shift+ArrowDown", "ArrowLeft")
    assert (placed(lab)[1] < 0.69).all()

    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, spot in [("touchStart", (0.3, 0.3)), ("touchMove", (0.3, 0.5)), ("touchMove", (0.2, 0.8))]:
        x, y = lab.pixel(*spot)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    np.testing.assert_allclose(placed(lab.settle())[0], [0.2, 0.8], atol=0.005)
    assert_runs_from_placed_centers(lab)


def test_a_new_center_has_its_handle_while_a_later_message_waits(visit):
    lab = visit("n=1200&k=2")  # too many points for scenes to be sent ahead
    move_on_and_look = """async () => {
      const k = document.querySelector("[data-setting=k]")
      const slide = (value) => Object.assign(k, {value}).dispatchEvent(new Event("input", {bubbles: true}))
      const handles = document.getElementById("handles")
      const grown = new Promise((resolve) => new MutationObserver(resolve).observe(handles, {childList: true}))
      slide(3)
      slide(4)
      await grown
      return [...handles.children].every((handle) => handle.style.translate)
    }"""
    assert lab.page.evaluate(move_on_and_look)


def test_points_are_added_moved_brushed_erased_undone_and_restored(visit):
    lab = visit("tool=add").click_at(0.9, 0.9)
    np.testing.assert_array_equal(lab.spots("points")[:90], BLOBS)
    lab.click("Move", "radio").drag((0.9, 0.9), (0.1, 0.9))
    np.testing.assert_allclose(lab.spots("points")[90:], [[0.1, 0.9]], atol=0.005)
    lab.click("Erase", "radio").drag((0.05, 0.9), (0.2, 0.9))
    np.testing.assert_array_equal(lab.spots("points"), BLOBS)
    assert len(lab.click("Undo").spots("points")) == 91

    brushed = lab.click("Brush", "radio").drag((0.8, 0.7), (0.9, 0.9)).spots("points")
    assert len(brushed) > 100
    np.testing.assert_array_equal(lab.click("Reset").press("Control+z").spots("points"), brushed)
    assert len(lab.press("Control+z").spots("points")) == 91

    drawn, wcss = lab.spots("points"), lab.text("wcss")
    np.testing.assert_array_equal(lab.reload().spots("points"), drawn)
    assert lab.text("wcss") == wcss
    assert lab.number("wcss") == pytest.approx(km.fit(drawn, 3, seeding="random").wcss[0], rel=1e-4)


def test_drawing_from_nothing_by_keyboard(visit):
    lab = visit("tool=add").click("Clear all points")
    assert lab.text("finding") == "No points yet"
    lab.click("Add", "radio").tab_to(lab.control("application", "Drawing area")).press("Enter", "Enter")
    assert (lab.text("wcss"), lab.text("sizes")) == ("0", "2")
    expect(lab.page.get_by_text("k stops at 1")).to_be_visible()
    lab.press("Shift+ArrowRight", "Enter", "Shift+ArrowRight", "Enter")
    assert lab.text("sizes") == "2 1 1"
    lab.click("Brush", "radio").tab_to(lab.control("application", "Drawing area"))
    assert len(lab.press("Enter", "ArrowUp", "ArrowUp", "Enter", "ArrowUp").spots("points")) == 10


def test_a_drawing_too_large_for_the_link_says_so(visit):
    lab = visit("n=500&tool=add").click_at(0.9, 0.9)
    expect(lab.page.get_by_text("The link does not hold this drawing")).to_be_visible()
    expect(visit(urlencode(lab.link())).page.get_by_text("more than the 500 points")).to_be_visible()


def test_the_outlier_drags_the_answer(visit):
    lab = visit("set=outlier&k=2").drag((0.9, 0.85), (0.4, 0.3)).reload()
    points = lab.spots("points")
    np.testing.assert_allclose(points[-1], [0.4, 0.3], atol=0.005)
    assert lab.number("wcss") == pytest.approx(km.fit(points, 2, seeding="random").wcss[0], rel=1e-4)


def test_the_moves_of_a_drag_travel_together_and_arrive_in_order(new_page, server):
    with Relay(server.port, round_trip=0.2) as relay:
        page, sent = new_page(), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
        lab = Visitor(page).open(f"{relay.url}?k=3")
        start, end = lab.pixel(*lab.spots("centers")[0]), lab.pixel(0.6, 0.9)
        page.mouse.move(*start)
        page.mouse.down()
        with relay.stalled():
            page.mouse.move(*end, steps=40)
            page.mouse.up()
            page.wait_for_timeout(100)
            unanswered = sum("continues" in frame for frame in sent)
        assert 12 <= unanswered <= 20
        assert np.abs(lab.settle().spots("centers") - (0.6, 0.9)).max(axis=1).min() < 0.005
        assert "centers" not in lab.click("Undo").link()  # the whole drag is one step
        page.close()
