"""The lab across a network: a relay on loopback delays every byte by half the round trip, each way."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.browsing.stopwatch import Timing, time_inputs, wait_for_quiet, watched_page
from benchmarks.harness import Row
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.relay import Relay
from tests.browser.serving import FROM_SOURCE, Server
from tests.publish.hosting import file_host

ROUND_TRIP = 0.1
LINE = 2_500_000  # bytes a second to the static site
RIGHT, LEFT = ["ArrowRight"], ["ArrowLeft"]
SLIDERS = {"Start": RIGHT * 8 + LEFT * 3, "Number of clusters": RIGHT * 5 + LEFT * 6}
_WAITING = "kmeansLab.lookAheadIn(async () => null)"  # the same page, with what is sent ahead left unused
_DRAG = """async (slider) => {
  const shown = new Set()
  for (let start = 2; start <= 24; start++) {
    Object.assign(slider, { value: start }).dispatchEvent(new Event("input", { bubbles: true }))
    await new Promise((wake) => setTimeout(wake, 33))
    shown.add(kmeansLab.scene.link)
  }
  return 23 - shown.size
}"""

# Moves a pressed center once a frame. Returns the frames a second in which the plot painted it at a new place, and the
# milliseconds from the last move to its answer.
_CIRCLE = """async (handle, seconds) => {
  const frame = () => new Promise(requestAnimationFrame)
  const centers = kmeansLab.charts.scatter.document.get_model_by_name("centers")
  const { x, y, width, height } = handle.getBoundingClientRect()
  const began = performance.now()
  let [painted, place, paint] = [0, "", 0]
  for (let now = began; now < began + 1000 * seconds; now = performance.now()) {
    const turn = (now - began) / 300
    const [clientX, clientY] = [x + width / 2 + 90 * Math.sin(turn), y + height / 2 + 90 * (Math.cos(turn) - 1)]
    handle.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }))
    await frame()
    const shown = String([centers.data.x, centers.data.y])
    if (shown !== place && watch.paint > paint) [painted, place, paint] = [painted + 1, shown, watch.paint]
  }
  const ended = performance.now()
  while (!kmeansLab.isSettled()) await frame()
  return [painted / seconds, performance.now() - ended]
}"""


def rows() -> Iterator[Row]:
    yield from served()
    yield from dragged_center()
    yield from static_site()


def served() -> Iterator[Row]:
    with Server() as server, Relay(server.port, round_trip=ROUND_TRIP) as relay, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, keys in SLIDERS.items():
            ours, theirs = (_press(_visit(browser, relay.url, waits), name, keys, server) for waits in (False, True))
            peer = "waiting for the server"
            yield Row(f"slider to plot over 100 ms: {name}", ours.to_plot, "ms", peer, theirs.to_plot, under=35)
            yield Row(f"to last chart: {name}", ours.milliseconds, "ms", peer, theirs.milliseconds, under=35)
        for waits, how in ((False, ""), (True, ", waiting for the server")):
            lab = _visit(browser, relay.url, waits)
            skipped = lab.control("slider", "Start").evaluate(_DRAG)
            yield Row(f"starts never shown, of 23 in a drag of 30 a second{how}", skipped, "starts")
            lab.page.context.close()
        yield Row("sent ahead to a new visitor, before compression", _bytes_ahead(browser, relay.url) / 1e3, "kB")


def dragged_center(rounds: int = 3) -> Iterator[Row]:
    with Server() as server, Relay(server.port, round_trip=ROUND_TRIP) as relay, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for points in (90, 5000):
            labs = [_visit(browser, f"{url}?n={points}", waits=False) for url in (server.url, relay.url)]
            drags = [[_circle(lab) for lab in labs] for _ in range(rounds)]
            (near, _), (far, lag) = np.median(drags, axis=0).tolist()
            work = f"a dragged center over 100 ms, {points:,} points"
            yield Row(f"{work}: new plots a second", far, "frames")
            yield Row(f"{work}: the same on loopback", near, "frames")
            yield Row(f"{work}: share of loopback's rate lost", 100 * (1 - far / near), "%", under=30)
            yield Row(f"{work}: from the last move to its answer", lag)
            for lab in labs:
                lab.page.context.close()


def _circle(lab: Visitor, seconds: float = 2) -> list[float]:
    handle = lab.page.locator("button.handle").first
    handle.hover()
    lab.page.mouse.down()
    measured: list[float] = handle.evaluate(_CIRCLE, seconds)
    lab.page.mouse.up()
    return measured


def _visit(browser: Browser, url: str, waits: bool) -> Visitor:
    lab = Visitor(watched_page(browser)).open(url)
    lab.page.evaluate(_WAITING if waits else "")
    lab.page.wait_for_timeout(1000)  # a visitor's hand takes at least so long to reach a slider
    return lab


def _press(lab: Visitor, name: str, keys: list[str], server: Server) -> Timing:
    lab.control("slider", name).focus()
    presses = [partial(lab.page.keyboard.press, key) for key in keys]
    timing = time_inputs(lab.page, server.process.pid, presses)
    lab.page.context.close()
    return timing


def _bytes_ahead(browser: Browser, url: str) -> int:
    page, frames = watched_page(browser), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(data)))
    Visitor(page).open(url).page.wait_for_timeout(1500)
    page.context.close()
    return sum(len(frame) for frame in frames if '{\\"ahead\\":' in str(frame))


def static_site(rounds: int = 3) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, file_host(folder) as host, sync_playwright() as playwright:
        subprocess.run([*FROM_SOURCE, "site", Path(folder)], capture_output=True, check=True)
        browser = launch_chromium(playwright)
        with Relay(int(host.rstrip("/").rpartition(":")[2]), LINE, ROUND_TRIP) as relay:
            visits = [_first_seconds(watched_page(browser), relay.url) for _ in range(rounds)]
    chart, start, k, step, python = (statistics.median(column) for column in zip(*visits, strict=True))
    yield Row("static site, first chart", chart)
    for name, moment in (("Start", start), ("then k", k), ("then a step", step)):
        yield Row(f"static site, {name} answered and painted", moment, "ms", "Python ready", python)


def _first_seconds(page: Page, url: str) -> list[float]:
    """By the page's clock. Each slider is moved as soon as the last has been answered."""
    page.goto(url, wait_until="commit")
    moments = [page.wait_for_function("watch.firstChart").json_value()]
    for name, value in (("start", 17), ("k", 5), ("step", 3)):
        move = """async ([name, value]) => {
          const slider = document.querySelector(`input[data-setting=${name}]`)
          Object.assign(slider, { value }).dispatchEvent(new Event("input", { bubbles: true }))
          const frame = () => new Promise(requestAnimationFrame)
          while (!kmeansLab.scene.link.includes(`${name}=${value}`)) await frame()
          for (const shown = performance.now(); watch.paint < shown - 17; ) await frame()
          return performance.now()
        }"""
        moments.append(page.evaluate(move, [name, value]))
    moments.append(page.wait_for_function("kmeansLab.isSettled() && performance.now()", timeout=120_000).json_value())
    wait_for_quiet(page)
    page.context.close()
    return moments
