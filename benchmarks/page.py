"""The opening page in Chromium, at full speed and slowed, beside the same panels built in two usual ways."""

import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browsing.stopwatch import (
    Timing,
    cpu_milliseconds,
    first_visit,
    slow_down,
    time_inputs,
    wait_for_quiet,
    watched_page,
)
from benchmarks.harness import Row
from tests.browser.dragging import DRAG
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.serving import Server, spare_port
from tests.model import Page

VISITS = 5
SLOWED = 4
LONG_REST = 1000  # milliseconds, in which every slider's scenes are sent ahead
OURS, ANSWERING, IN_PLACE, REBUILT = "ours", "ours, sending nothing ahead", "in place", "rebuilt"
PEERS = {ANSWERING: "answering_only", IN_PLACE: "in_place", REBUILT: "baseline"}
RIGHT, LEFT = ["ArrowRight"], ["ArrowLeft"]
SLIDERS = {  # our slider's name, the peers' slider by position, and the keys to press
    "Start": (1, RIGHT * 8 + LEFT * 4),
    "Number of clusters": (0, RIGHT * 5 + LEFT * 7),
    "Sample size": (2, RIGHT * 10),
}


def rows() -> Iterator[Row]:
    with contenders(ANSWERING, IN_PLACE, REBUILT) as (browser, servers):
        yield from arrivals(browser, servers)
        yield from sliders(browser, servers)
    with contenders() as (browser, servers):
        yield from resting(browser, servers)
        yield from dragging(browser, servers)
    with contenders(IN_PLACE) as (browser, servers):
        yield from slowed(browser, servers)


@contextmanager
def contenders(*peers: str) -> Iterator[tuple[Browser, dict[str, Server]]]:
    with ExitStack() as stack:
        servers = {OURS: stack.enter_context(Server())}
        for peer in peers:
            command = [sys.executable, "-u", "-m", f"benchmarks.browsing.{PEERS[peer]}"]
            servers[peer] = stack.enter_context(Server(port=spare_port(), command=command))
        yield launch_chromium(stack.enter_context(sync_playwright())), servers


def arrivals(browser: Browser, servers: dict[str, Server]) -> Iterator[Row]:
    visits = _visits(browser, servers)
    ours, answering = visits.pop(OURS), visits.pop(ANSWERING)
    for peer, theirs in visits.items():
        yield Row("first chart, cold browser", ours[0], "ms", peer, theirs[0], times=1)
        yield Row("transferred", ours[1] / 1e6, "MB", peer, theirs[1] / 1e6, under=1.0)
        yield Row("server CPU for a new visitor", ours[2], "ms", peer, theirs[2], times=2)
    yield Row("server CPU for a new visitor, sending nothing ahead", answering[2])


def sliders(browser: Browser, servers: dict[str, Server]) -> Iterator[Row]:
    for name in SLIDERS:
        timings = _presses(browser, servers, name)
        ours, answering = timings.pop(OURS), timings.pop(ANSWERING).server_cpu
        for peer, theirs in timings.items():
            paint, cpu = (4, 10) if peer == REBUILT else (2, 2)
            yield Row(f"slider to plot: {name}", ours.to_plot, "ms", peer, theirs.to_plot, times=paint)
            yield Row(f"slider to last chart: {name}", ours.milliseconds, "ms", peer, theirs.milliseconds)
            yield Row(f"server CPU for a change: {name}", answering, "ms", peer, theirs.server_cpu, times=cpu)
        yield Row(f"and for the scenes sent ahead between presses: {name}", ours.server_cpu - answering)


def resting(browser: Browser, servers: dict[str, Server]) -> Iterator[Row]:
    for name in SLIDERS:
        for visitor in ("first", "second"):
            spent = _presses(browser, servers, name, quiet=LONG_REST)[OURS].server_cpu
            yield Row(f"server CPU for a change and all scenes ahead, {visitor} visitor: {name}", spent)


def dragging(browser: Browser, servers: dict[str, Server]) -> Iterator[Row]:
    scenes = [Page(f"start={start}").scene for start in range(2, 25)] * 2
    charts = [{key: value for key, value in scene.items() if "/" in key} for scene in scenes]
    page = Visitor(watched_page(browser)).open(servers[OURS].url).page
    painted = sum("scatter" in frame for frame in page.evaluate(DRAG, charts))
    page.context.close()
    yield Row(f"frames without a new plot, of {len(scenes)} in a drag", max(0, len(scenes) - painted), "frames")


def slowed(browser: Browser, servers: dict[str, Server]) -> Iterator[Row]:
    visits = _visits(browser, servers, SLOWED)
    yield Row(f"slowed {SLOWED}×, first chart", visits[OURS][0], "ms", IN_PLACE, visits[IN_PLACE][0], under=1400)
    for name in ("Start", "Number of clusters"):
        ours, theirs = _presses(browser, servers, name, SLOWED).values()
        yield Row(f"slowed {SLOWED}×, slider to plot: {name}", ours.to_plot, "ms", IN_PLACE, theirs.to_plot, under=70)
        yield Row(f"slowed {SLOWED}×, to last chart: {name}", ours.milliseconds, "ms", IN_PLACE, theirs.milliseconds)


def _visits(browser: Browser, servers: dict[str, Server], slowed: int = 1) -> dict[str, list[float]]:
    """Return each contender's median time to the first chart, bytes, and server CPU."""
    visits: dict[str, list[tuple[float, ...]]] = {name: [] for name in servers}
    for server in servers.values():
        first_visit(browser, server.url)  # warms the server, not the browser
    for _ in range(VISITS):
        for name, server in servers.items():
            before = cpu_milliseconds(server.process.pid)
            visit = first_visit(browser, server.url, slowed)
            visits[name].append((*visit, cpu_milliseconds(server.process.pid) - before))
    return {name: [statistics.median(column) for column in zip(*each, strict=True)] for name, each in visits.items()}


def _presses(
    browser: Browser, servers: dict[str, Server], slider: str, slowed: int = 1, quiet: int = 300
) -> dict[str, Timing]:
    position, keys = SLIDERS[slider]
    timings = {}
    for name, server in servers.items():
        page = watched_page(browser)
        if name in (OURS, ANSWERING):
            Visitor(page).open(server.url).unfold("More settings").control("slider", slider).focus()
        else:
            page.goto(server.url)
            page.locator(".noUi-handle").nth(position).focus()
        page.evaluate("watch.input = 0")
        wait_for_quiet(page, LONG_REST)
        slow_down(page, slowed)
        presses = [partial(page.keyboard.press, key) for key in keys]
        timings[name] = time_inputs(page, server.process.pid, presses, quiet)
        page.context.close()
    return timings
