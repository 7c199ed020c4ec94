import numpy as np
from playwright.sync_api import expect
from sklearn.metrics import silhouette_samples

import kmeans_core as km
from kmeans_presets import load


def test_the_verdict_and_rules_match_the_engine_and_set_k(visit):
    lab = visit("set=uneven&k=5").click("Choose k")
    choice = km.choose_k(load("uneven").points)
    assert (lab.text("verdict"), lab.text("reason")) == ("3 groups", choice.reason)
    assert lab.overflow() == [0, 0]
    for k, (key, rule) in enumerate(choice.rules.items(), start=4):
        values = rule.curve[np.isfinite(rule.curve)]
        np.testing.assert_allclose(lab.column(f"rule-{key}", "curve", "value"), values)
        assert f"picks {rule.pick}" in lab.text(f"rule-{key}")
        assert lab.click_at(k, values.mean(), f"rule-{key}").link()["k"] == str(k)
    gap = choice.rules["gap"]
    np.testing.assert_allclose(lab.column("rule-gap", "curve", "high"), gap.curve + gap.errors)
    assert lab.click("Use k = 3").link()["k"] == "3"
    expect(lab.page.locator("#speech")).to_contain_text("Verdict: 3 groups")
    assert lab.violations() == []


def test_silhouettes_are_linked_to_the_plot_by_pointer_and_keyboard(visit):
    lab, points = visit("view=choose&start=17"), load("blobs").points
    expected = silhouette_samples(points, km.fit(points, 3, seeding="random").runs[16].labels)
    bars = np.array(lab.column("silhouettes", "bars", "value"))
    np.testing.assert_allclose(np.sort(bars), np.sort(expected))

    lab.page.mouse.move(*lab.pixel(bars.argmin() + 1, 0.5, "silhouettes"))
    np.testing.assert_array_equal(lab.spots("spotlight"), points[[expected.argmin()]])
    lab.page.mouse.move(*lab.pixel(*points[7]))
    np.testing.assert_allclose(lab.column("silhouettes", "spotlight", "value"), expected[[7]])
    lab.tab_to(lab.control("slider", "Point to ring in the plot")).press("ArrowRight")
    np.testing.assert_array_equal(lab.spots("spotlight"), points[[np.abs(expected - bars[1]).argmin()]])


def test_the_scoreboard_and_the_study_open_their_cases(visit):
    lab = visit("view=choose&tab=scoreboard", size=(360, 740), color_scheme="dark")
    assert (lab.violations(), lab.overflow()[0]) == ([], 0)
    assert lab.click("Moons").text("verdict") == km.choose_k(load("moons").points).headline

    lab.click("Seeding study", "radio").page.get_by_role("button", name="Ring, 150 points, k = 5").click()
    best = km.fit(load("ring", 150).points, 5, seeding="k-means++").best
    np.testing.assert_allclose(lab.settle().spots("centers"), best.centers)
    assert f"{best.wcss:.4f} with k-means++" in lab.text("study-case")
    assert (lab.violations(), lab.overflow()[0]) == ([], 0)
