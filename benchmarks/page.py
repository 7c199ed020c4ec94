"""The opening page in Chromium, beside the same panels built the usual way."""

import socket
import statistics
import sys
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.browsing.stopwatch import (
    Timing,
    cpu_milliseconds,
    first_visit,
    time_inputs,
    wait_for_quiet,
    watched_page,
)
from benchmarks.harness import Row
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.serving import Server

VISITS = 7
RIGHT, LEFT = ["ArrowRight"], ["ArrowLeft"]
SLIDERS = {  # our slider's name, the baseline's slider by position, and the keys to press
    "Start": (1, RIGHT * 23 + LEFT * 23),
    "Number of clusters": (0, (RIGHT * 5 + LEFT * 5) * 4),
    "Sample size": (2, RIGHT * 20),
}


def rows() -> Iterator[Row]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    baseline = Server(port=port, command=[sys.executable, "-u", "-m", "benchmarks.browsing.baseline"])
    with Server() as ours, baseline, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield from _arrivals(browser, [ours, baseline])
        yield from _sliders(browser, ours, baseline)


def _arrivals(browser: Browser, servers: list[Server]) -> Iterator[Row]:
    visits: dict[Server, list[tuple[float, ...]]] = {server: [] for server in servers}
    for _ in range(VISITS + 1):
        for server in servers:
            before = cpu_milliseconds(server.process.pid)
            visits[server].append((*first_visit(browser, server.url), cpu_milliseconds(server.process.pid) - before))
    # The first visit warms the server, not the browser.
    ours, theirs = ([statistics.median(column) for column in zip(*each[1:], strict=True)] for each in visits.values())
    yield Row("first chart, cold browser", ours[0], "ms", "baseline", theirs[0], times=1)
    yield Row("transferred", ours[1] / 1e6, "MB", "baseline", theirs[1] / 1e6, under=1.2)
    yield Row("server CPU for a new visitor", ours[2], "ms", "baseline", theirs[2], times=2)


def _sliders(browser: Browser, ours: Server, baseline: Server) -> Iterator[Row]:
    for name, (position, keys) in SLIDERS.items():
        page = watched_page(browser)
        lab = Visitor(page).open(ours.url).unfold("More settings")
        fast = _press(page, lab.control("slider", name), keys, ours)
        page = watched_page(browser)
        page.goto(baseline.url)
        slow = _press(page, page.locator(".noUi-handle").nth(position), keys, baseline)
        yield Row(f"slider to paint: {name}", fast.milliseconds, "ms", "baseline", slow.milliseconds, times=4)
        yield Row(f"server CPU for a change: {name}", fast.server_cpu, "ms", "baseline", slow.server_cpu, times=10)


def _press(page: Page, slider: Locator, keys: list[str], server: Server) -> Timing:
    slider.focus()
    page.evaluate("watch.input = 0")
    wait_for_quiet(page)
    timing = time_inputs(page, server.process.pid, [partial(page.keyboard.press, key) for key in keys])
    page.context.close()
    return timing
