"""The page does no more than a change or the first chart needs. The benchmark has the times."""

import json
import re

import pytest

from tests.browser.dragging import DRAG
from tests.browser.driver import Visitor
from tests.model import Page


def test_the_plot_does_not_wait_for_panel(new_page, server):
    page, held = new_page(), []
    page.route(re.compile(r"static/\w+/(?!bokeh\.min)"), lambda route: held.append(route))
    page.goto(server.url, wait_until="commit")
    page.locator("[data-chart=scatter].drawn").wait_for(timeout=60_000)
    assert held and page.evaluate("Bokeh.Panel === undefined")
    for route in held:
        route.continue_()
    page.unroute_all()
    Visitor(page).settle()


@pytest.mark.parametrize("slider", ["Start", "Number of clusters"])
def test_a_slider_does_not_restyle_the_whole_page(slider, visit, browser):
    lab = visit("start=2")
    lab.control("slider", slider).focus()
    lab.press("ArrowRight").link()
    browser.start_tracing(page=lab.page, categories=["devtools.timeline"])
    lab.press("ArrowRight").link()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < 200  # of about 900 on show


def test_the_plot_is_painted_first_and_a_drag_neither_starves_nor_strands_the_others(visit):
    lab, scenes = visit(), [Page(f"k={k}").scene for k in (4, 5, 6, 7)]
    charts = [{key: value for key, value in scene.items() if "/" in key} for scene in scenes]
    first, *others = lab.page.evaluate(DRAG, charts)
    assert first == ["scatter"]
    assert all(sum(name in each for each in others) >= len(scenes) - 1 for name in ("scatter", "spread", "elbow"))
    assert lab.settle().column("elbow", "current", "x") == [7]
    assert lab.column("spread", "starts", "wcss") == scenes[-1]["spread/starts/wcss"]
