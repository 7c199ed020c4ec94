"""What the browser keeps is enough to bring the work back in a new session."""

import base64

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
    assert kept(other) == kept(page) and other.scene["notices"] == [] and other.scene["history.no_undo"]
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
