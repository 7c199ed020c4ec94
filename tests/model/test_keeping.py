"""What the browser keeps is enough to bring the work back in a new session."""

import base64
import io
import json

import openpyxl
import pytest

from kmeans_lab.model.protocol import scene
from kmeans_lab.model.visit import memory_budget
from tests.model import Page
from tests.model.reading import names
from tests.model.sending import draw, upload
from tests.samples.tables import shoppers

FILE = shoppers().replace(b",", b";")


def kept(page):
    return {key.removeprefix("kept."): value for key, value in page.scene.items() if key.startswith("kept.")}


def send_file(page):
    wanted = page.scene.pop("wanted")
    return page.send("chunk", base64.b64encode(FILE).decode(), **wanted)


def reopened(page):
    other = Page()
    other.send("open", page.scene["link"], opening="set=ring", kept=kept(page))
    return other


@pytest.fixture
def page():
    page = Page()
    page.send("open", "set=ring", opening="set=ring")
    assert not page.scene["kept.needed"]
    draw(page)
    upload(page, FILE)
    page.send("reread", "2", name="header")
    page.send("change", "view=data&columns=3,4&k=4")
    page.send("rename", "Loyal", name="1")
    return page


def test_everything_comes_back(page):
    page.send("change", "view=explore&tool=centers")
    page.send("drag", "0", path=[[0.5, 0.5]])
    other = reopened(page)
    assert kept(other) == kept(page)  # before the file is back, in case the connection drops again
    send_file(other)
    assert (
        kept(other) == kept(page)
        and other.scene["notices"] == []
        and other.scene["history.undo"] == page.scene["history.undo"]
    )
    for change in ("", "set=drawn", "view=data"):
        one, two = (each.send("change", change) for each in (page, other))
        assert [one[key] == two[key] for key in ("link", "handles", "scatter/points/x")] == [True] * 3
    assert names(other) == names(page) and "Loyal" in names(other)
    other.send("change", "view=explore")
    assert other.send("show")["setting.set"] == "ring"


def test_a_file_that_was_on_its_way_is_asked_for_again(page):
    page.send("upload", name="next.csv", size=len(FILE), ticket=2)
    other = reopened(page)
    assert send_file(other)["table.title"] == "shop.csv"
    assert send_file(other)["table.title"] == "next.csv"
    other.send("undo")
    assert "Loyal" in names(other)


def test_a_server_with_no_room_loses_nothing(page, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(memory_budget, "MOST_BYTES", 0)
        other = reopened(page)
    assert "no room" in other.scene["notices"][0]["text"] and "shop.csv" in other.scene["absent"]
    assert kept(other) == kept(page)
    other.send("restore")
    assert send_file(other)["absent"] == "" and names(other) == names(page)


def test_the_browser_keeps_a_removed_file_only_for_undo(page):
    assert (page.send("remove")["kept.files"], page.scene["kept.names"]) == ([], {})
    assert page.scene["tickets"]["needed"] == [1] and page.send("forget")["tickets"]["needed"] == []


def test_a_download_waits_to_be_asked_for_each_chunk(page, monkeypatch):
    monkeypatch.setattr(scene, "CHUNK_BYTES", 500)
    page.updates.clear()
    page.session.post([{"action": "export", "value": "rows"}, {"action": "more"}])
    page.session.work()
    assert sum("chunk" in update for update in page.updates) == 1 and "Downloading" in page.scene["upload.text"]


def records(page):
    """As table_records.js stores them."""
    latest = page.scene["record.latest"]
    return [*page.scene["record.earlier"], latest | {"names": page.scene["record.names"]}] if latest else []


def loaded_again(stored, link="view=data"):
    other = Page()
    other.send("open", link, opening=link)
    other.send("upload", name="copy.csv", size=len(FILE), ticket=1)
    other.session.post([{"action": "chunk", "value": base64.b64encode(FILE).decode(), **other.scene.pop("wanted")}])
    other.session.work()
    other.send("chunk", records=stored, **other.scene.pop("wanted"))
    return other


def test_the_record_brings_back_the_reading_the_choices_and_the_names(page):
    other = loaded_again(records(page))
    assert other.scene["record.digest"] == page.scene["record.digest"] and records(other) == records(page)
    assert names(other) == names(page) and "columns=3,4&k=4" in other.scene["link"]
    assert "earlier work" in other.scene["said"]
    page.send("change", "view=explore&tool=centers")
    assert "centers=" in page.send("drag", "0", path=[[0.5, 0.5]])["kept.settings"]
    assert not any(text in json.dumps(records(page)) for text in ("shop", "spend", "1002", "centers"))


def test_a_table_that_was_only_looked_at_leaves_no_record():
    page = loaded_again([])
    for change in ("view=choose", "tab=rules", "view=explore", "lines=1", "set=ring", "k=2"):
        assert page.send("change", change)["record.latest"] is None


def test_a_new_links_choices_go_before_the_records(page):
    link = "view=data&set=table&columns=3,5&k=2"
    other = loaded_again(records(page), link)
    assert "columns=3,5&k=2" in other.scene["link"] and "Loyal" in str(records(other))
    other.send("change", "k=5")  # as in a course's frame, whose link is the same at each visit
    assert "columns=3,5&k=5" in loaded_again(records(other), link).scene["link"]


@pytest.mark.parametrize("damage", [{"layout": 3}, {"options": {"colour": 1}}, {"names": [["a"]]}, {"choices": 4}])
def test_a_damaged_record_does_not_keep_its_file_from_loading(page, damage):
    other = loaded_again([None, records(page)[-1] | damage])
    assert (other.scene["table.size"], other.scene["notices"]) == ("91 rows, 5 columns", [])


def test_each_sheet_is_found_as_it_was_left():
    book, data, page = openpyxl.Workbook(), io.BytesIO(), Page("view=data")
    for sheet in (book.active, book.create_sheet("Later")):  # of the same size, so only their names tell them apart
        for row in [("x", "y", "z"), *((at * at, at % 3, at % 5) for at in range(20))]:
            sheet.append(row)
    book.save(data)
    upload(page, data.getvalue(), "book.xlsx")
    page.send("clarify", "0")
    left = {}
    for sheet, header, change in (("Sheet", "2", "columns=1,2&k=4"), ("Later", "1", "k=2")):
        page.send("reread", sheet, name="sheet")
        assert "Of Sheet" not in names(page)
        page.send("reread", header, name="header")
        page.send("change", change)
        left[sheet] = page.send("rename", f"Of {sheet}", name="1")["link"], page.scene["table.size"], names(page)
    for sheet in (*left, *left):
        assert (page.send("reread", sheet, name="sheet")["link"], page.scene["table.size"], names(page)) == left[sheet]


def test_a_table_that_was_removed_before_the_connection_dropped_is_still_in_reach_of_undo(page):
    before = names(page)
    page.send("remove")
    other = reopened(page)
    assert other.scene["tickets"]["needed"] == [1] and other.send("undo")["restoring"]
    assert not send_file(other)["restoring"] and names(other) == before
