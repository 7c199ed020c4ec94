"""A page whose first attempt to connect is never answered."""

from tests.browser.driver import Visitor
from tests.browser.serving import Server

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
