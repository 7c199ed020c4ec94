import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import kmeans_core as km
from kmeans_presets import load

BLOBS = load("blobs")
STARTS = km.fit(BLOBS.points, 3, seeding="random")


def test_layers_and_hover(visit):
    lab, run = visit("start=17"), STARTS.runs[16]
    row = int(BLOBS.points[:, 1].argmax())
    share = ((BLOBS.points[row] - run.centers[run.labels[row]]) ** 2).sum() / run.wcss
    lab.page.mouse.move(*lab.pixel(*BLOBS.points[row]), steps=3)
    expect(lab.page.get_by_text(f"{share:.2%}")).to_be_visible()
    expect(lab.page.get_by_text(str(BLOBS.points[row, 1]), exact=True)).to_be_visible()

    lab.unfold("Layers").click("Lines to the centers", "checkbox").click("Territories", "checkbox")
    lab.click("True groups", "radio").reload()
    np.testing.assert_allclose(lab.column("scatter", "lines", "to_x"), run.centers[run.labels, 0])
    assert lab.column("scatter", "territories", "slot") == []
    assert f"{km.adjusted_rand(run.labels, BLOBS.groups):.2f}" in lab.text("beside")
    assert km.adjusted_rand(lab.column("beside", "points", "slot"), BLOBS.groups) == 1

    lab.unfold("Layers").click("Unlabeled points only", "checkbox")
    assert (set(lab.column("scatter", "points", "slot")), len(lab.spots("centers"))) == ({-1}, 0)


def test_raw_and_standardized_side_by_side(visit):
    lab, data = visit().unfold("Scenarios").click("Dollars and years"), load("households")
    assert km.adjusted_rand(lab.column("scatter", "points", "slot"), data.groups) == 1
    assert km.adjusted_rand(lab.column("beside", "points", "slot"), km.fit(data.points, 2).best.labels) == 1
    lab.unfold("More settings").click("Standardize the columns", "checkbox")
    assert lab.number("wcss") == pytest.approx(km.fit(data.points, 2, seeding="random").wcss[0], rel=1e-4)


def test_answers_seedings_and_restarts(visit):
    lab = visit().choose("Charts", "Answers")
    cards = lab.page.locator(".answer")
    expect(cards).to_have_count(STARTS.answer_count)
    expect(cards.first).to_contain_text(f"{len(STARTS.answers[0])} starts")
    cards.last.click()
    assert lab.settle().number("wcss") == pytest.approx(STARTS.wcss.max(), rel=1e-4)

    lab.choose("Charts", "Seedings")
    pool = km.fit(BLOBS.points, 3, starts=200, seeding="random")
    np.testing.assert_allclose(lab.column("restarts", "curve", "wcss"), [pool.expected_best(r) for r in range(1, 51)])
    np.testing.assert_allclose(lab.column("seedings", "starts", "wcss")[:24], np.sort(STARTS.wcss))
    assert lab.click_at(4, 3, "seedings").link()["seeding"] == "farthest"


def test_downloads(visit):
    lab = visit("start=17")
    picture = Image.open(io.BytesIO(lab.unfold("Save").download("Plot as PNG"))).convert("RGB")
    assert {(0x0B, 0x6F, 0xB8), (0xD4, 0x56, 0x0C)} <= {color for _, color in picture.getcolors(1 << 20)}
    drawing = ElementTree.fromstring(lab.unfold("Save").download("Plot as SVG"))
    assert len(drawing.findall(".//{*}path")) > 90

    header, *rows = csv.reader(lab.unfold("Save").download("Points as CSV").decode("utf-8-sig").splitlines())
    table = np.array(rows, dtype=float)
    assert header == ["x", "y", "cluster"]
    np.testing.assert_array_equal(table[:, :2], BLOBS.points)
    assert km.adjusted_rand(table[:, 2], STARTS.runs[16].labels) == 1

    lab.unfold("Save").click("Python and R code")
    expect(lab.control("region", "Python code")).to_contain_text(f"# WCSS {lab.text('wcss')}")
    assert lab.violations() == []
