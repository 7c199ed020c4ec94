"""The page shows a slider's scenes without waiting for the server, and never one that is out of date."""

import pytest

from tests.browser.driver import Visitor
from tests.browser.relay import Relay
from tests.browser.serving import Server, eventually, with_time_to_spare
from tests.model import Page

# Every WCSS that the page shows from now on.
WATCH = """() => {
  const readout = document.querySelector("[data-testid=wcss]")
  window.seen = []
  const anyText = { childList: true, characterData: true, subtree: true }
  new MutationObserver(() => seen.push(readout.textContent)).observe(readout, anyText)
}"""


def wcss(query):
    return Page(query).scene["readout.wcss"]


@pytest.fixture
def distant(new_page):
    """A visitor who has every scene of the opening's sliders, on a server that no other test keeps busy."""
    with Server(command=with_time_to_spare()) as server, Relay(server.port) as relay:
        page, packs = new_page(), []
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda data: packs.append(r"{\"ahead\"" in str(data))),
        )
        lab = Visitor(page).open(f"{relay.url}?set=lattice&k=4")
        eventually(lambda: page.wait_for_timeout(50) or sum(packs) >= 2)  # the neighbors, and then the rest
        page.evaluate(WATCH)
        yield lab, relay
        assert "Traceback" not in server.log


def test_sliders_need_no_answer_and_late_answers_pull_nothing_back(distant):
    lab, relay = distant
    expected = [wcss(f"set=lattice&k={k}") for k in (5, 6, 7)]
    with relay.stalled():
        for figure in expected:
            lab.control("slider", "Number of clusters").press("ArrowRight")
            lab.page.wait_for_function("(figure) => seen.at(-1) === figure", arg=figure)
        assert len(lab.spots("centers")) == 7 and lab.link()["k"] == "7"
        assert lab.control("slider", "Step").input_value() == str(Page("set=lattice&k=7").scene["step.last"])
        lab.page.wait_for_timeout(600)
        assert lab.page.locator("body.waiting").count() == 0
    assert lab.settle().page.evaluate("seen") == expected


def test_after_any_other_change_the_page_waits_for_python(distant):
    lab, relay = distant
    with relay.stalled():
        lab.control("slider", "Number of clusters").press("ArrowRight")
        lab.control("radio", "Ring").click()
        lab.control("slider", "Number of clusters").press("ArrowRight")
        lab.page.wait_for_selector("body.waiting")
    assert lab.settle().page.evaluate("seen") == [wcss("set=lattice&k=5"), wcss("set=ring&k=6")]
    live = Page("set=ring&k=6").scene
    shown = lab.page.evaluate("kmeansLab.scene")
    assert {key: shown[key] for key in live if "/" in key} == {key: live[key] for key in live if "/" in key}
