"""From an upload to a decision: find a row, name the segments, hand them over, and apply them to a second table."""

import io

import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.browser.tables import choose, loaded
from tests.samples.tables import MARKUP, towns


def states(shift=0):
    """Two kinds of state, and one far out with a close neighbor."""
    values = np.random.default_rng(shift).normal(size=(30, 3)) + 6 * (np.arange(30) < 12 + shift)[:, None]
    rows = [f"State {at},{a:.2f},{b:.2f},{c:.2f}" for at, (a, b, c) in enumerate(values)]
    return "\n".join([",murder,assault,urban", *rows, "California,8,8.5,8", "Nevada,8,8.4,8.1"]).encode()


def test_find_name_hand_over_and_apply(visit, new_page, tmp_path):
    lab = visit("view=data")
    page = lab.page
    choose(lab, "states.csv", states())
    loaded(lab, "32 rows, 4 columns")
    for number, name in enumerate(("=1+1", MARKUP), 1):
        lab.control("textbox", f"Name of segment {number}").fill(name)
        lab.press("Enter")

    lab.click("Members", role="radio").tab_to(lab.control("searchbox", "Find a row")).page.keyboard.type("calif")
    lab.settle().tab_to(page.get_by_test_id("members").get_by_role("button")).press("Enter")
    assert lab.text("member").startswith(f"California is in segment 2, “{MARKUP}”")
    expect(page.get_by_test_id("neighbors").get_by_role("button").first).to_contain_text("Nevada")
    ring, spot = page.locator("#row-marks [data-picked]").bounding_box(), lab.pixel(*lab.spots("points")[30])
    assert np.allclose([ring["x"], ring["y"]], spot, atol=1.5) and lab.violations() == []
    page.mouse.move(*lab.pixel(*lab.spots("points")[20]))
    expect(page.locator(".bk-tooltip-row-value").first).to_contain_text("State")

    lab.click("Trust", role="radio")
    assert "Every segment is highly stable" in lab.text("trust") and lab.violations() == []
    assert lab.click("k = 3").link()["k"] == "3" and lab.click("k = 2").link()["k"] == "2"

    (report := tmp_path / "report.html").write_bytes(lab.download("Report"))
    book = openpyxl.load_workbook(io.BytesIO(lab.download("Workbook")))
    assert [(cell.value, cell.data_type) for cell in book["Segments"]["A"][1:]] == [("=1+1", "s"), (MARKUP, "s")]
    reader = new_page(size=(360, 640))
    reader.goto(report.as_uri())
    expect(reader.get_by_role("heading", name=MARKUP)).to_be_visible()
    assert reader.locator("img").count() == 0 and type(lab)(reader).overflow()[0] == 0

    saved = {"name": "states.json", "mimeType": "application/json", "buffer": lab.download("Save for reuse")}
    with page.expect_file_chooser() as chooser:
        lab.control("button", "Apply saved segments").click()
    chooser.value.set_files(saved)
    expect(page.get_by_test_id("applied")).to_have_text("32 of 32 rows placed in 2 saved segments")
    expect(page.get_by_test_id("applied")).to_be_focused()
    later = {"name": "later.csv", "mimeType": "text/csv", "buffer": states(6) + b"\nAtlantis,9,-3,9"}
    page.set_input_files("#file", later)
    expect(page.get_by_test_id("applied")).to_have_text("32 of 33 rows placed in 2 saved segments; 1 fits none")
    assert "56.2%36.4%12" in lab.settle().text("then-and-now") and "Atlantis" in lab.text("then-and-now")
    assert lab.violations() == [] and lab.download("Labeled rows").count(b"'=1+1") == 12
    expect(lab.reload().page.get_by_test_id("applied")).to_contain_text("1 fits none")
    expect(lab.settle().click("Stop applying").control("button", "Report")).to_be_visible()

    lab.click("Choose k")
    expect(page.get_by_role("group", name="Point set")).to_be_hidden()


def test_a_large_image_answers_a_hover(visit):
    lab = visit("view=data")
    choose(lab, "towns.csv", towns(6000) + b"\nLone,25,6.5")
    loaded(lab, "6,001 rows, 3 columns")
    lab.page.mouse.move(*lab.pixel(0, 0))
    expect(lab.page.locator("#hovered")).to_contain_text("Lone")
    lab.page.mouse.move(0, 0)
    expect(lab.page.locator("#hovered")).to_be_hidden()
