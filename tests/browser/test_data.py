"""Your data: a file goes in, and named segments come out."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from kmeans_lab.model.protocol.scene import CHUNK_BYTES
from tests.browser.tables import SEND_FILE, choose, exported, loaded
from tests.samples.columns import SHOPS
from tests.samples.tables import shoppers

MARKUP = "<img src=x onerror=alert(1)> $$x$$ @share"


def test_upload_choose_columns_rename_and_download(visit):
    lab = visit("view=data")
    assert lab.violations() == []
    choose(lab, "<b>shop.csv", shoppers().replace(b"spend", MARKUP.encode()))
    loaded(lab, "91 rows, 5 columns")
    expect(lab.page.get_by_text("Left out as an identifier.")).to_be_visible()
    assert "Skipped 1 incomplete row" in lab.text("notes") and lab.text("advice") == "3 groups"

    lab.tab_to(lab.page.get_by_role("checkbox", name="visits")).press("Space")
    assert lab.link()["columns"] == "3,4" and len(lab.column("scatter", "territories", "xs")) == 3
    lab.tab_to(lab.control("textbox", "Name of segment 3")).page.keyboard.type("=Few <i>")
    lab.press("Enter")
    assert lab.violations() == [] and lab.overflow() == [0, 0]

    lab.page.mouse.move(*lab.pixel(*lab.spots("points")[0]))
    expect(lab.page.locator(".bk-tooltip-row-label").nth(2)).to_contain_text("<img src=x onerror=alert(1)>")
    lab.click("Profiles", role="radio")
    for role in ("checkbox", "columnheader", "rowheader"):
        expect(lab.page.get_by_role(role, name=MARKUP[:28]).first).to_be_visible()
    assert lab.page.locator("img[src=x], .segments i").count() == 0 and lab.violations() == []

    header, *rows = exported(lab, "Labeled rows")
    assert header == ["id", "kind", "age", MARKUP, "visits", "segment"] and rows[-1][-1] == ""
    assert [row[0] for row in rows if row[-1] == "'=Few <i>"] == [row[0] for row in rows if row[1] == "a"]
    assert [row[1] for row in exported(lab, "Segment table")] == ["rows", "45", "30", "15"]

    slots = lab.column("scatter", "points", "slot")
    assert lab.click("Explore").column("scatter", "points", "slot") == slots
    link = urlencode(lab.click("Your data").link())
    expect(visit(link).page.get_by_text("a link does not hold one")).to_be_visible()


def test_paste_a_question_a_failure_and_a_large_file_on_a_dark_phone(visit):
    lab = visit("view=data", size=(360, 740), color_scheme="dark")
    lab.page.evaluate(SEND_FILE, ["paste", "größe\tb\n1.234\t1\n2.500\t2\n9.100\t3\n"])
    expect(lab.page.get_by_test_id("question")).to_contain_text("decimal mark")
    assert lab.violations() == []
    lab.control("button", "Decimal comma: 1234").click()
    loaded(lab, "3 rows, 2 columns")
    lab.page.evaluate(SEND_FILE, ["drop", "a,b\n"])
    expect(lab.page.get_by_role("status").filter(has_text="Could not load “dropped.csv”")).to_be_visible()
    expect(lab.click("Dismiss").control("checkbox", "größe")).to_be_checked()

    lines = [line + b"," + b"note" * 60 for line in shoppers(12_000).splitlines()]
    assert sum(map(len, lines)) > 2 * CHUNK_BYTES
    choose(lab, "large.csv", b"\n".join(lines))
    loaded(lab, "12,001 rows, 6 columns")
    assert lab.column("scatter", "points", "x") == [] and len(lab.column("scatter", "image", "x")) == 1
    assert [",".join(row[:-1]).encode() for row in exported(lab, "Labeled rows")] == lines
    assert lab.settle().violations() == [] and lab.overflow()[0] == 0


def test_each_step_is_shown_and_reversed_from_the_keyboard(visit):
    lab = visit("view=data")
    choose(lab, "shops.csv", SHOPS)
    loaded(lab, "90 rows, 5 columns")
    lab.tab_to(lab.control("button", "Use as value: age")).press("Enter")
    assert lab.settle().text("set-aside") == "2 rows set aside" and "natural groups" in lab.text("caveat")
    lab.tab_to(lab.control("button", "No logs: spend")).press("Enter")
    expect(lab.control("button", "Take logs: spend")).to_be_focused()
    lab.tab_to(lab.control("button", "Review")).press("Enter")
    lab.tab_to(lab.control("button", "Restore Row 5: <b>4")).press("Enter")
    lab.tab_to(lab.control("textbox", "Set aside a row")).page.keyboard.type("<B>20")
    lab.press("Enter")
    assert lab.control("textbox", "Set aside a row").input_value() == "" and lab.violations() == []
    assert [lab.link()[name] for name in ("linear", "keep", "aside")] == ["3", "5", "21"]
    lab.press("Escape")
    assert exported(lab, "Labeled rows")[21][-1] == "Set aside: your choice" and lab.violations() == []
