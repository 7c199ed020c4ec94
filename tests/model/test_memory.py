"""A class's files fit in the server's memory, and those kept for Undo give way first."""

import base64
import gc
import tracemalloc
import weakref

import numpy as np
import openpyxl
import pytest

from kmeans_lab.model.compute import photograph
from kmeans_lab.model.visit import memory_budget
from tests.model import Page
from tests.model.reading import names
from tests.model.sending import upload, upload_picture
from tests.samples.pictures import noise
from tests.samples.tables import shoppers
from tests.samples.workbooks import saved

FILE = shoppers()


def visitor(query="view=data"):
    page = Page()
    page.send("open", query, opening=query)
    return page


@pytest.fixture
def replaced(monkeypatch):
    """A visitor whose first table, with a named segment, is kept only for Undo, on a server that is now full."""
    monkeypatch.setattr(memory_budget, "_claims", weakref.WeakKeyDictionary())  # without other tests' files
    monkeypatch.setattr(memory_budget, "_labs", weakref.WeakKeyDictionary())
    page = visitor()
    upload(page, FILE, "first.csv")
    page.send("change", "k=4")
    page.send("rename", "Loyal", name="1")
    page.first, page.names = weakref.ref(page.session.lab.files["own"].content), names(page)
    upload(page, FILE, "second.csv", ticket=2)
    monkeypatch.setattr(memory_budget, "MOST_BYTES", memory_budget.claimed() + 10 * len(FILE))
    return page


def test_a_file_kept_for_undo_gives_way_and_undo_still_brings_it_back(replaced):
    other = visitor()
    assert upload(other, FILE)["notices"] == [] and replaced.first() is None
    assert "no room" in upload(visitor(), FILE)["notices"][0]["text"]  # files in use never give way
    assert replaced.send("change", "k=2")["table.title"] == "second.csv" and 1 in replaced.scene["tickets"]["needed"]

    wanted = replaced.send("undo").pop("wanted")
    scene = replaced.send("chunk", base64.b64encode(FILE).decode(), **wanted)
    assert (wanted["ticket"], scene["table.title"], scene["notices"]) == (1, "first.csv", [])
    assert names(replaced) == replaced.names and "Loyal" in replaced.names
    assert replaced.send("redo")["wanted"]["ticket"] == 2  # which gave way in its turn


def test_redo_stops_the_restoring_that_undo_began(replaced):
    upload(other := visitor(), FILE)
    wanted = replaced.send("undo").pop("wanted")
    replaced.send("redo")
    scene = replaced.send("chunk", base64.b64encode(FILE).decode(), **wanted)
    assert (scene["table.title"], scene["upload.busy"], other.scene["notices"]) == ("second.csv", False, [])


def test_nothing_gives_way_to_a_file_that_cannot_fit_anyway(replaced):
    assert "no room" in visitor().send("upload", size=90_000_000, ticket=1)["notices"][0]["text"]
    assert replaced.first()


def test_the_empty_cells_up_to_a_stray_value_count_though_the_file_is_small(monkeypatch):
    monkeypatch.setattr(memory_budget, "MOST_BYTES", memory_budget.claimed() + 50_000_000)
    book = openpyxl.Workbook()
    for row in [["x", "y"], *([at, at % 7 / 3] for at in range(30))]:
        book.active.append(row)
    assert upload(visitor(), saved(book), "near.xlsx")["notices"] == []
    book.active["ZZ20000"] = 1
    assert "ZZ20000" in upload(visitor(), saved(book), "far.xlsx")["notices"][0]["text"]


def test_sixty_of_the_largest_photographs_fit_in_the_default_memory():
    """Noise has a color for nearly every pixel, and so takes the most memory."""
    page, image = visitor("view=picture&colors=2&hide=bits"), noise(1000, photograph.MOST_PIXELS // 1000)
    gc.collect()
    claimed = memory_budget.claimed()
    tracemalloc.start()
    assert upload_picture(page, image)["original.own"] == "holiday.jpg"
    painted = (own := page.session.lab.snapshot().photograph).paint(centers := np.eye(3)).labels[:5].copy()
    page.updates.clear()
    page.scene.clear()
    prepared = tracemalloc.get_traced_memory()[0]
    _others = [photograph.Photograph(noise(2, 2), b"", "") for _ in range(photograph.MOST_PREPARED)]
    resting = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    counted = memory_budget.claimed() - claimed
    assert resting < counted and 60 * counted + photograph.MOST_PREPARED * (prepared - resting) < 2000 * 10**6
    np.testing.assert_array_equal(own.paint(centers).labels[:5], painted)
