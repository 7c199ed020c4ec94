import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_core as km
from kmeans_presets import load

BLOBS = load("blobs").points


def lit_line(lab):
    return lab.page.locator(".pseudocode [aria-current] b").text_content().lower()


def test_stepping_both_ways_replays_the_engine_and_ends_at_the_readout(visit):
    lab = visit("step=1", reduced_motion="reduce")
    steps = list(km.steps(BLOBS, km.seed_centers(BLOBS, 3, seeding="random")))
    assert lit_line(lab) == "seed"
    colors = lab.column("scatter", "centers", "slot")

    def assert_at(step):
        np.testing.assert_allclose(lab.spots("centers"), step.centers)
        assert lab.column("scatter", "points", "slot") == [colors[label] for label in step.labels]
        np.testing.assert_array_equal(lab.spots("switched"), BLOBS[step.changed])
        assert lab.number("step-wcss") == pytest.approx(step.wcss, rel=1e-3)
        assert lit_line(lab) == ("repeat" if step is steps[-1] else step.phase)

    for step in steps:
        lab.click("Step forward")
        assert_at(step)
    assert lab.text("wcss") in lab.text("sentence")
    lab.tab_to(lab.control("slider", "Step"))
    for step in steps[-2:1:-1]:
        lab.press("ArrowLeft")
        assert_at(step)
    expect(lab.page.locator("#speech")).to_contain_text("Iteration 2: assign")
    lab.reload()
    assert_at(steps[2])


def test_centers_glide(visit):
    lab = visit("step=2")
    lab.page.evaluate("""() => {
      const source = kmeansLab.charts.scatter.document.get_model_by_name("centers")
      window.seen = new Set()
      source.properties.data.change.connect(() => seen.add(source.data.x[0]))
    }""")
    lab.click("Step forward").page.wait_for_timeout(900)
    assert lab.page.evaluate("seen.size") > 1
    np.testing.assert_allclose(lab.spots("centers"), list(km.steps(BLOBS, lab.spots("origins")))[1].centers)


def test_play_pauses_finishes_and_gives_way_to_a_change(visit):
    lab = visit("start=17&step=3").click("Play")
    expect(lab.page.get_by_test_id("step")).to_have_text("Step 4 of 6")
    paused = lab.click("Pause").text("step")
    lab.page.wait_for_timeout(1400)
    assert lab.text("step") == paused
    expect(lab.click("Play").page.get_by_test_id("step")).to_have_text("Step 6 of 6")
    lab.click("Play").click("Ring", "radio").page.wait_for_timeout(1400)
    assert "step" not in lab.link()
    expect(lab.control("button", "Play")).to_be_visible()


def test_plus_plus_sizes_points_by_their_chance(visit):
    lab = visit("seeding=k-means++&step=2")
    chances, sizes = km.chances(BLOBS, lab.spots("centers")), np.array(lab.column("scatter", "points", "size"))
    seen = sizes > sizes.min()
    assert len(lab.spots("centers")) == 2
    np.testing.assert_allclose(sizes[seen] ** 2 / sizes.max() ** 2, chances[seen] / chances.max())


def test_fixing_shows_each_move_and_reaches_the_best(visit):
    lab = visit("start=17").click("Fix this answer")
    expect(lab.page.locator("#play")).to_be_focused()
    expect(lab.page.get_by_test_id("finding")).to_have_text("Fix: move a center")
    expect(lab.page.get_by_test_id("finding")).to_have_text("Fix: better, so keep it")
    lab.control("slider", "Step").focus()
    assert lab.press("End").reload().text("finding") == "Improved"
    assert lab.number("wcss") == pytest.approx(km.fit(BLOBS, 3).best.wcss, rel=1e-4)
    assert lab.text("wcss") in lab.text("sentence")
