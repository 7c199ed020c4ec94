"""Nothing is discarded or changed unasked."""

import gc
import random
import weakref

import numpy as np
import pytest

from kmeans_lab.model.protocol import session
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.model.visit.history import MOST_EARLIER_FILES
from kmeans_lab.screens import all_screens
from tests.model import Page
from tests.model.reading import names
from tests.model.sending import draw, upload
from tests.samples.tables import shoppers

OTHER = b"x,y\n1,2\n1,3\n5,9\n6,8\n"


@pytest.fixture
def page():
    page = Page("view=data")
    upload(page, shoppers())
    page.send("change", "columns=3,4&k=4&scale=0")
    page.send("rename", "Loyal", name="1")
    yield page
    page.session.close()


def on_show(page):
    return page.scene["link"], page.scene["table.title"], names(page)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda page: upload(page, OTHER, None, ticket=2),
        lambda page: page.send("reread", "0", name="header"),
        lambda page: page.send("reread", "2", name="header"),
        lambda page: page.send("remove"),
        lambda page: page.send("show"),
        lambda page: page.send("change", "columns=0"),
        lambda page: page.send("rename", "", name="1"),
    ],
    ids=["a paste", "no header", "another header", "Remove", "Reset", "no columns", "a blank name"],
)
def test_whatever_befalls_a_table_can_be_undone_and_redone(page, mishap):
    before = on_show(page)
    mishap(page)
    after = on_show(page)
    assert "Loyal" in before[2] and (after != before or page.scene["notices"])
    if after != before:
        page.send("undo")
        assert on_show(page) == before
        assert page.send("redo")["link"] == after[0]
        page.send("undo")
        assert on_show(page) == before


@pytest.mark.parametrize(
    ("action", "value"),
    [("show", ""), ("show", "set=ring&k=2"), ("clear", ""), ("change", "set=ring"), ("change", "lesson=wcss&page=4")],
)
def test_whatever_befalls_a_drawing_can_be_undone(action, value):
    page = Page()
    points = draw(page)
    assert page.send(action, value)["setting.n"] != len(points)
    if page.scene["lesson.on"]:
        page.send("change", "view=explore")
    page.send("undo")
    np.testing.assert_array_equal(page.session.lab.space.points, points)
    assert page.send("undo")["setting.set"] == "blobs" and page.scene["history.no_undo"]


def test_undoing_an_edit_keeps_the_choices_made_since():
    page = Page()
    draw(page)
    page.send("change", "k=5&start=7&seeding=farthest")
    assert page.send("undo")["link"] == "set=blobs&n=90&k=5&start=7&seeding=farthest&tool=brush"
    assert page.send("change", "k=6")["history.redo"].startswith("Redo: the change to the points")
    assert (page.send("redo")["setting.n"], page.scene["setting.k"]) == (692, 6)


def test_fix_is_undone_before_the_drag_that_it_fixed():
    page = Page("set=blobs&start=17")
    opened = page.scene["link"]
    page.send("fix")
    assert page.send("undo")["link"] == opened
    page.send("drag", "0", path=[[0.4, 0.4]])
    dragged = page.send("change", "step=")["link"]
    fixed = page.send("fix")["link"]
    assert [page.send(each)["link"] for each in ("undo", "undo", "redo", "redo")] == [dragged, opened, dragged, fixed]


def test_redone_centers_bring_back_the_units_that_they_were_placed_in():
    page = Page("set=households")
    dragged = page.send("drag", "0", path=[[0.5, 0.5]])["link"]
    assert page.send("undo")["setting.scale"] and not page.send("change", "scale=0")["setting.scale"]
    assert page.send("redo")["link"] == dragged
    assert not page.send("undo")["setting.scale"]


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_never_put_a_value_beside_settings_that_it_was_not_made_for(seed):
    dice, lab, actions = random.Random(seed), Page("set=households&n=30").session.lab, all_screens().actions
    choices = "k=2 k=4 start=5 scale=0 scale=1 step= fix=1 radius=0.3 set=blobs set=households n=40 view=choose"
    moves = [("change", each) for each in (*choices.split(), "view=explore")]
    moves += [("drag", "0"), ("undo", ""), ("undo", ""), ("redo", "")] * 3 + [("fix", ""), ("show", "")]

    def pairings():
        for name in ("centers", "fix", "radius"):
            if value := getattr(lab.settings, name):
                causes = Settings.declarations()[name].outdated_by
                yield name, value, *(getattr(lab.settings, cause) for cause in causes)

    made = set()
    for name, value in dice.choices(moves, k=400):
        with lab.gesture():
            actions[name](lab, lab.analysis(), {"value": value, "path": [[dice.random(), dice.random()]]})
        assert name not in ("undo", "redo") or made >= set(pairings())
        made.update(pairings())


@pytest.mark.parametrize("link", ["lesson=restarts&page=2&embed=1", "lesson=restarts&page=2&start=9&embed=1"])
@pytest.mark.parametrize("change", ["k=5", "page=3", "view=explore", "lesson=customers&page=2"])
def test_a_frames_reset_returns_to_the_lesson_as_it_was_shared(link, change):
    page = Page(link)
    opened = page.scene["link"]
    assert page.send("change", change)["link"] != opened == page.send("show")["link"]


def test_reset_step_sets_up_the_step_on_show_whatever_the_link_said():
    page = Page("lesson=restarts&page=2&start=9")
    shared = page.scene["link"]
    assert page.send("reset step")["link"] == "lesson=restarts&page=2" != shared == page.send("show")["link"]
    page.send("change", "page=3")
    page.send("change", "k=6")
    assert page.send("show")["link"] == "lesson=restarts&page=3"


@pytest.mark.parametrize("link", ["view=picture&k=4&embed=1", "view=picture&k=4"])
def test_reset_shows_the_links_picture_and_keeps_the_visitors(link):
    page = Page(link)
    opened = page.scene["link"]
    upload(page, bytes(range(49)), "me.png", kind="picture", options={"width": 4, "height": 4})
    assert page.scene["setting.picture"] == "own"
    assert (page.send("show")["link"], page.scene["original.own"]) == (opened, "me.png")


def test_another_point_set_puts_the_tool_down():
    page = Page()
    draw(page)
    assert page.send("change", "set=ring")["setting.tool"] == "none"


def test_reading_the_same_rows_another_way_keeps_names_and_choices(page):
    before = on_show(page)
    page.send("reread", "comma", name="separator")
    assert on_show(page) == before and page.scene["reading.separator"] == "comma"


@pytest.mark.parametrize(
    "look",
    [["view=explore", "set=ring", "k=2", "view=data"], ["table=iris", "k=2", "table=own"]],
    ids=["set", "sample"],
)
def test_a_table_is_found_as_it_was_left(page, look):
    before = on_show(page)
    for change in look:
        page.send("change", change)
    assert on_show(page) == before


@pytest.mark.parametrize("link", ["view=data&set=table&columns=3,4&k=4", "view=data&columns=3,4&k=4"])
def test_a_links_choices_wait_for_its_file(link):
    scene = upload(Page(link), shoppers())
    assert "columns=3,4&k=4" in scene["link"] and len(scene["segments"]) == 4


def test_a_view_is_found_as_it_was_left_unless_the_run_has_changed():
    page = Page("step=3&beside=truth")
    link = page.scene["link"]
    page.send("change", "view=choose")
    assert page.send("change", "view=explore")["link"] == link
    for change in ("view=choose", "k=4", "view=explore"):
        page.send("change", change)
    assert "step" not in page.scene["link"] and page.scene["setting.beside"] == "truth"


def test_a_name_lands_on_the_rows_that_were_on_show(page):
    before = page.send("change", "columns=&k=3&scale=1")["segments"][2]
    page.send("change", "k=6")
    page.send("rename", "Few", name=before["label"])
    assert [row["size"] for row in page.send("change", "k=3")["segments"] if row["name"] == "Few"] == [before["size"]]
    upload(page, shoppers(), ticket=2)
    assert "replaced" in page.send("rename", "Late", name=before["label"])["notices"][0]["text"]


@pytest.mark.parametrize(
    "link", ["set=ring&k=2&embed=1&hide=set", "set=moons&step=2&beside=truth", "view=data&table=iris&set=table&k=2"]
)
def test_reset_means_the_opening_link(link):
    page = Page(link)
    opened = page.scene["link"]
    page.send("change", "k=5")
    page.send("change", "view=choose" if "embed" in link else "table=penguins" if "table" in link else "set=ring")
    assert page.send("show")["link"] == opened


def test_earlier_tables_are_counted_named_limited_and_forgotten(page):
    gc.collect()
    lab, claimed = page.session.lab, memory_budget.claimed()
    table, size = weakref.ref(lab.tables[OWN]), lab.tables[OWN].nbytes
    assert "shop.csv" in page.send("remove")["history.files"] and memory_budget.claimed() == claimed
    assert page.send("forget")["history.files"] == "" and page.scene["history.no_undo"]
    assert table() is None and memory_budget.claimed() == claimed - size
    for ticket in range(2, 9):
        upload(page, OTHER, f"{ticket}.csv", ticket)
    assert page.scene["history.files"].count(".csv") == MOST_EARLIER_FILES


def test_reading_can_be_canceled(page, monkeypatch):
    before, receive = on_show(page), page.session._send

    def cancel_while_reading(text):
        receive(text)
        if page.scene["busy.action"] is not None:
            page.session.post([{"id": 99, "action": "cancel"}])

    monkeypatch.setattr(session, "PATIENCE", -1)
    monkeypatch.setattr(page.session, "_send", cancel_while_reading)
    upload(page, shoppers(3000), "long.csv", ticket=2)
    assert on_show(page) == before and not page.scene["upload.busy"] and page.scene["answered"] == 99
