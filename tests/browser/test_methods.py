import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def test_each_method_by_keyboard(visit):
    lab = visit("set=ring&k=2").unfold("Layers").click("DBSCAN", "radio").press("Escape")
    assert lab.text("other-method") == "2 clusters, 0 as noise\nMatch to true groups: 1.00"
    lab.tab_to(lab.control("slider", "Radius")).press("Home")
    assert len(lab.column("method", "noise", "x")) == 90
    lab.press("End")
    assert lab.reload().text("other-method").startswith("1 cluster, 0 as noise")
    assert float(lab.control("slider", "Radius").input_value()) == float(lab.link()["radius"])
    assert (lab.violations(), lab.overflow()) == ([], [0, 0])

    lab.unfold("Layers").click("Hierarchical clustering", "radio").press("Escape")
    lab.tab_to(lab.control("radio", "Ward")).press("ArrowDown")
    assert lab.text("other-method").endswith("1.00") and len(lab.column("dendrogram", "branches", "x")) == 3 * 89
    assert (lab.violations(), lab.overflow()) == ([], [0, 0])

    lab.unfold("Layers").click("Gaussian mixture", "radio").press("Escape")
    lab.tab_to(lab.control("slider", "Gaussians")).press("ArrowRight")
    expect(lab.control("slider", "Number of clusters")).to_have_value("3")
    assert len(lab.column("method", "ellipses", "slot")) == 6
    saved = lab.unfold("Save").download("Plot as SVG").decode()
    assert "Gaussian mixture" in saved and len(re.findall(r'fill-opacity="0\.0[78]', saved)) == 6


def test_on_a_phone_the_control_and_its_picture_show_together(visit):
    lab = visit("lesson=methods&page=2", size=(360, 640))
    radius = lab.control("slider", "Radius")
    radius.fill("0.14")
    radius.evaluate("(slider) => slider.scrollIntoView({block: 'end'})")
    expect(lab.settle().page.locator("[data-chart=method]")).to_be_in_viewport(ratio=0.95)
    expect(lab.click("Check the lab").page.locator("#feedback")).to_contain_text("Right.")
    assert (lab.overflow()[0], lab.violations()) == (0, [])


def test_a_saved_image_holds_the_dendrogram(visit):
    lab = visit("beside=linkage")
    drawing = ElementTree.fromstring(lab.unfold("Save").download("Plot as SVG"))
    *_, tree = charts = drawing.findall("{*}g/{*}svg")
    assert len(charts) == 3 and len(tree.findall(".//{*}path")) > len(lab.column("dendrogram", "branches", "x"))
    assert drawing.findall("{*}text")[-1].text == lab.page.locator(".tree figcaption").text_content()
    pixels = np.array(Image.open(io.BytesIO(lab.unfold("Save").download("Plot as PNG"))).convert("RGB"))
    assert (np.ptp(pixels[-int(tree.get("height")) :], axis=2) > 100).sum() > 500  # its colored branches
