"""A visitor's work outlives the connection and a reload, and goes no further."""

import time

import pytest
from playwright.sync_api import expect

from kmeans_lab.model.state.drawing import MOST_IN_LINK
from tests.browser.driver import Visitor
from tests.browser.relay import Relay
from tests.browser.serving import Server, eventually, pinging_every
from tests.browser.tables import SEND_FILE, choose, exported, loaded
from tests.publish.hosting import file_host
from tests.samples.tables import shoppers

WORK = """() => ["link", "kept.settings", "kept.drawing", "kept.names", "kept.files",
  "scatter/points/x", "scatter/points/slot"].map((key) => kmeansLab.scene[key])"""
ON_DISK = """async () => {
  const texts = Object.values(sessionStorage).concat(Object.values(localStorage))
  const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
  for (const {name} of await indexedDB.databases()) {
    const database = await outcome(indexedDB.open(name))
    const items = await outcome(database.transaction("items").objectStore("items").getAll())
    texts.push(...items.map(({sealed, iv, ...rest}) => new TextDecoder().decode(sealed) + JSON.stringify(rest)))
    database.close()
  }
  return texts
}"""


def do_some_work(lab):
    """A drawing too large for a link; a table, read another way, with a named segment and a center placed on it."""
    lab.click_at(0.5, 0.5)
    choose(lab.click("Your data"), "shop.csv", b"Exported,1,2,3,4\n" + shoppers())
    lab.click("Read it another way").control("spinbutton", "Line of the column names, or 0").fill("2")
    lab.press("Tab")
    loaded(lab, "91 rows, 5 columns").press("Escape")
    lab.page.get_by_role("checkbox", name="visits").first.click()
    lab.settle().control("textbox", "Name of segment 3").fill("Rare birds")
    rows = exported(lab.press("Enter"), "Labeled rows")
    lab.click("Explore")
    return rows


def work_of(lab):
    lab.settle().link()
    lab.page.evaluate("kmeansLab.whenKept()")
    return lab.page.evaluate(WORK)


def place_a_center(lab):
    lab.page.locator(".handle").first.press("ArrowRight")
    work = work_of(lab)
    assert "centers=" in work[1] and "centers=" not in work[0] and len(work[2]) > 6 * MOST_IN_LINK
    return work


def assert_all_is_back(lab, work, rows):
    expect(lab.page.locator("#offline")).to_be_hidden(timeout=90_000)
    assert work_of(lab) == work
    assert exported(lab.click("Your data"), "Labeled rows") == rows and any("Rare birds" in row for row in rows)
    lab.click("Explore")


@pytest.fixture
def at_work(new_page):
    def start(url):
        lab = Visitor(new_page(allowed_errors=["ERR_", "WebSocket", "404"]))
        lab.page.on("dialog", lambda dialog: dialog.accept())
        return lab, do_some_work(lab.open(f"{url}?n={MOST_IN_LINK + 100}&tool=add"))

    return start


def test_all_work_is_back_after_a_cut_and_after_a_restart(at_work):
    with Server() as first, Relay(first.port) as relay:
        lab, rows = at_work(relay.url)
        work = place_a_center(lab)
        with relay.cut():
            expect(lab.page.locator("#offline")).to_be_visible()
            time.sleep(3)
        assert_all_is_back(lab, work, rows)

        work = place_a_center(lab)
        first.stop()
        expect(lab.page.locator("#offline")).to_be_visible()
        with Server() as second:
            relay.target_port = second.port
            assert_all_is_back(lab, work, rows)
            assert "Traceback" not in first.log + second.log


def test_all_work_is_back_after_a_stall_with_what_was_done_during_it(at_work):
    with Server(command=pinging_every(2)) as server, Relay(server.port) as relay:
        lab, rows = at_work(relay.url)
        work, sockets = place_a_center(lab), []
        lab.page.on("websocket", lambda socket: sockets.append(socket))
        with relay.stalled():
            lab.control("button", "Your data").click()
            time.sleep(5)  # the server gives up after two pings at most
        expect(lab.control("textbox", "Name of segment 3")).to_have_value("Rare birds", timeout=90_000)
        assert sockets and work_of(lab)[2:5] == work[2:5] and exported(lab, "Labeled rows") == rows


def test_a_reload_brings_the_work_back_and_nothing_else_does(at_work, server):
    lab, rows = at_work(server.url)
    for _ in range(2):
        work = place_a_center(lab)
        assert_all_is_back(lab.reload(), work, rows)
    assert lab.click("Reset").link()["n"] == str(MOST_IN_LINK + 100)
    work_of(lab.click("Undo"))
    stored = lab.page.evaluate(ON_DISK)
    assert len(stored) == 3 and sum("Rare birds" in text for text in stored) == 1  # the file, the work and its record
    assert not any(word in text for text in stored for word in ("shop.csv", "spend", "1001,", '"key"'))

    address = lab.page.url
    assert work_of(Visitor(lab.page.context.new_page()).open(address))[4] == []
    lab.page.goto(f"{server.url}health")
    assert lab.page.evaluate("sessionStorage.length") == 0
    lab.page.go_back()
    assert work_of(lab)[4] == []


def test_a_name_typed_as_the_line_drops_is_not_lost(new_page, server):
    with Relay(server.port) as relay:
        lab = Visitor(new_page(allowed_errors=["ERR_", "WebSocket"])).open(f"{relay.url}?view=data")
        choose(lab, "shop.csv", shoppers())
        name = loaded(lab, "91 rows, 5 columns").control("textbox", "Name of segment 1")
        with relay.stalled():
            name.fill("Many")
            name.press("Enter")
            with relay.cut():
                expect(lab.page.locator("#offline")).to_be_visible()
        eventually(lambda: "Many" in str(lab.page.evaluate("kmeansLab.scene.segments")))
        expect(name).to_have_value("Many")


def test_each_reload_changes_the_key_and_deletes_what_the_last_one_opened(visit):
    lab = visit("view=data")
    lab.page.add_init_script("window.notes = Object.values(sessionStorage).map((text) => JSON.parse(text).note.pass)")
    choose(lab, "shop.csv", shoppers())
    keys = []
    for _ in range(2):
        work_of(loaded(lab, "91 rows, 5 columns"))
        work_of(loaded(lab.reload(), "91 rows, 5 columns"))
        [used], [vault] = lab.page.evaluate("notes"), lab.page.evaluate("indexedDB.databases()")
        assert vault["name"] != used["name"] and used["key"] not in keys
        keys.append(used["key"])


def test_loading_the_file_again_in_another_tab_brings_back_the_work_until_it_is_removed(at_work, server):
    first, rows = at_work(server.url)
    work, context = work_of(first), first.page.context
    first.page.close()
    lab = Visitor(context.new_page()).open(server.url)
    for is_back in (True, False):
        lab.page.evaluate(SEND_FILE, ["drop", (b"Exported,1,2,3,4\n" + shoppers()).decode()])
        if is_back:
            expect(lab.page.locator("#said")).to_have_text("Your earlier work on “dropped.csv” is back.")
            assert work_of(lab)[5:] == work[5:] and exported(lab.click("Your data"), "Labeled rows") == rows
            lab.click("Remove").page.wait_for_function("!JSON.stringify(localStorage).includes('Rare birds')")
    assert work_of(loaded(lab, "91 rows, 5 columns"))[3] == {}


def test_a_record_is_deleted_after_30_days(visit, server):
    lab = visit("view=data")
    choose(lab, "shop.csv", shoppers())
    loaded(lab, "91 rows, 5 columns").control("textbox", "Name of segment 1").fill("Many")
    lab.press("Enter")
    for days, left in ((29, 1), (31, 0)):
        later = lab.page.context.new_page()
        later.clock.set_system_time(time.time() + days * 86_400)
        assert Visitor(later).open(server.url).page.evaluate("localStorage.length") == left


def test_without_encryption_a_reload_keeps_the_drawing_and_the_file_brings_back_the_rest(new_page, server):
    page = new_page()
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")  # as on plain http
    rows = do_some_work(lab := Visitor(page).open(f"{server.url}?n={MOST_IN_LINK + 100}&tool=add"))
    drawing = work_of(lab)[2]
    assert work_of(lab.reload())[2:5] == [drawing, {}, []]
    assert (page.evaluate("sessionStorage.length"), page.evaluate("indexedDB.databases()")) == (0, [])
    choose(lab.click("Your data"), "shop.csv", b"Exported,1,2,3,4\n" + shoppers())
    assert exported(loaded(lab, "91 rows, 5 columns"), "Labeled rows") == rows


def test_leaving_asks_first_if_the_names_could_not_be_stored(visit):
    lab, asked = visit("view=data"), []
    lab.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    choose(lab, "shop.csv", shoppers())
    loaded(lab, "91 rows, 5 columns").control("textbox", "Name of segment 1").fill("Many")
    loaded(lab.press("Enter").reload(), "91 rows, 5 columns")
    assert asked == []
    lab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new RangeError() } }")
    lab.control("textbox", "Name of segment 1").fill("More")
    lab.press("Enter").reload()
    assert asked == ["beforeunload"]


def test_what_a_closed_tab_leaves_on_disk_is_deleted_and_an_open_tabs_is_not(visit, server):
    first = visit("view=data")
    second = Visitor(first.page.context.new_page()).open(f"{server.url}?view=data")
    for lab in (first, second):
        lab.page.evaluate(SEND_FILE, ["drop", shoppers().decode()])
        work_of(loaded(lab, "91 rows, 5 columns"))
    second.page.close()
    eventually(lambda: first.page.evaluate("async () => (await navigator.locks.query()).held.length") == 1)
    third = first.page.context.new_page()
    third.clock.install()
    Visitor(third).open(server.url)
    assert len(third.evaluate(ON_DISK)) == 4
    third.clock.fast_forward(61_000)
    eventually(lambda: third.evaluate("async () => (await indexedDB.databases()).length") == 1)
    assert len(third.evaluate(ON_DISK)) == 2


def test_a_frame_keeps_its_work_through_its_hosts_reload_but_not_for_long(new_page, server, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{server.url}?view=data" width="1300" height="700"></iframe>')
    page = new_page(allowed_errors=["404"])

    def tables_in_frame():
        lab = Visitor(page.frames[1]).settle()
        return [each["title"] for each in work_of(lab)[4]]

    with file_host(tmp_path) as host:
        page.goto(host)
        Visitor(page.frames[1]).settle().page.evaluate(SEND_FILE, ["drop", shoppers().decode()])
        assert tables_in_frame() == ["dropped.csv"]
        page.reload()
        assert tables_in_frame() == ["dropped.csv"]
        page.frames[1].evaluate("(now => { Date.now = () => now - 11_000 })(Date.now())")  # it left 11 s ago
        page.goto(f"{page.url}elsewhere")
        page.go_back()
        assert tables_in_frame() == []


def test_undo_and_redo_by_keyboard_and_remove_leaves_nothing_unannounced(visit):
    lab = visit("view=data")
    lab.click("Paste").page.locator("#pasted").fill(shoppers().decode())
    loaded(lab.click("Load"), "91 rows, 5 columns").control("textbox", "Name of segment 1").fill("Many")
    lab.press("Enter").page.evaluate(SEND_FILE, ["paste", "x,y\n1,2\n3,5\n9,9\n"])
    loaded(lab, "3 rows, 2 columns").control("button", "Share").focus()
    loaded(lab.press("Control+z"), "91 rows, 5 columns")
    expect(lab.control("textbox", "Name of segment 1")).to_have_value("Many")
    expect(lab.page.locator("#said")).to_have_text("Undone: loading “Pasted table”.")
    loaded(lab.press("Control+Shift+Z"), "3 rows, 2 columns").click("Undo").click("Remove")
    expect(lab.page.get_by_text("Still in memory for Undo").filter(visible=True)).to_have_count(1)
    assert lab.page.locator("#pasted").input_value() == "" and lab.violations() == []
    lab.page.evaluate("kmeansLab.whenKept()")
    assert lab.page.evaluate(ON_DISK) == []
    expect(lab.click("Forget now").control("button", "Undo")).to_be_hidden()
    expect(lab.page.locator("#speech")).not_to_contain_text("Many")
    left = lab.page.evaluate("document.querySelector('main').textContent + JSON.stringify(kmeansLab.scene)")
    assert "Many" not in left and "spend" not in left.replace(lab.page.locator(".samples").text_content(), "")


def test_a_frames_reset_returns_to_its_link_after_back(new_page, server, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{server.url}?k=2&embed=1" width="900" height="600"></iframe>')
    page = new_page(allowed_errors=["404"])
    with file_host(tmp_path) as host:
        page.goto(host)
        lab = Visitor(page.frames[1]).settle()
        lab.control("slider", "Number of clusters").fill("5")
        assert lab.settle().link()["k"] == "5"
        page.goto(f"{page.url}elsewhere")
        page.go_back()
        lab = Visitor(page.frames[1]).settle()
        assert lab.link()["k"] == "5" and lab.click("Reset").link()["k"] == "2"


@pytest.mark.parametrize(("tool", "is_shared"), [("erase", False), ("brush", False), ("centers", True)])
def test_share_leaves_out_a_tool_that_edits_the_points(visit, tool, is_shared):
    lab = visit(f"tool={tool}")
    assert lab.click("Share").link()["tool"] == tool
    shared = [lab.page.locator(f"#share-{way}").text_content() for way in ("link", "frame")]
    assert ["tool=" in each for each in shared] == [is_shared] * 2
