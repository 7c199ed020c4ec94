"""A page on a server that is too busy to answer, or too full to keep its files."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.serving import Server
from tests.samples.pictures import BLUE, RED, WHITE, file_of

FIRST_SOCKET_HEARS_NOTHING = """
  window.sockets = []
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given)
      if (sockets.push(this) === 1) this.addEventListener("message", (event) => event.stopImmediatePropagation())
    }
  }"""


def test_a_silent_attempt_is_closed_and_the_next_one_connects(new_page):
    page = new_page()
    page.add_init_script(FIRST_SOCKET_HEARS_NOTHING)
    page.clock.install()
    with Server() as server:
        page.goto(f"{server.url}?k=4")
        page.wait_for_function("sockets[0]?.readyState === WebSocket.OPEN")
        page.clock.fast_forward(20_000)
        page.wait_for_function("kmeansLab.scene['setting.k'] === 4")
        assert Visitor(page).settle().link()["k"] == "4"
        assert page.evaluate("sockets.map((each) => each.readyState === WebSocket.OPEN)") == [False, True]


def test_undo_brings_back_a_picture_that_made_room_for_another(new_page, monkeypatch):
    monkeypatch.setenv("KMEANS_LAB_TABLES_MB", "20")  # two small pictures
    with Server() as server:
        lab = Visitor(new_page()).open(f"{server.url}?view=picture")
        picture = lab.page.locator("#original")
        for name, color in (("red", RED), ("blue", BLUE), ("white", WHITE)):
            file = file_of(Image.new("RGB", (40, 30), color), "png")
            lab.page.set_input_files("#picture-file", {"name": name, "mimeType": "image/png", "buffer": file})
            expect(picture).to_have_attribute("alt", f"{name}, in its own 1 color.")
        for name in ("blue", "red"):
            lab.settle().press("Control+z")
            expect(picture).to_have_attribute("alt", f"{name}, in its own 1 color.")
        assert lab.settle().page.evaluate("kmeansLab.scene.palette[0].color") == f"#{bytes(RED).hex()}"
