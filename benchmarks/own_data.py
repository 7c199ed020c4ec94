"""A large table on the page: from the upload to the export, and what it costs another visitor."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.browsing.stopwatch import wait_for_quiet, watched_page
from benchmarks.harness import Row, timed
from benchmarks.tables import write_table
from tests.browser.driver import SETTLED, Visitor, launch_chromium
from tests.browser.serving import Server

LONG = 600_000  # ms
# Notes when the plot's image is first painted after an input. The trails and other charts may follow later.
_WATCH_IMAGE = """() => {
  const original = CanvasRenderingContext2D.prototype.drawImage
  CanvasRenderingContext2D.prototype.drawImage = function (...values) {
    original.apply(this, values)
    if (!(watch.image > watch.input)) watch.image = performance.now()
  }
}"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        owner, other = (Visitor(watched_page(browser)).open(server.url + query) for query in ("?view=data", ""))
        for n, d in ((100_000, 2), (100_000, 8), (1_000_000, 4)):
            file = write_table(Path(folder), n, d, apart=6, seed=d)
            yield Row(f"upload to segments, {n:,} × {d}", timed(partial(_load, owner.page, file)))
            yield Row(f"labeled rows downloaded, {n:,} × {d}", timed(partial(_export, owner)))
            if n == 100_000:
                yield from _explore(owner, f"{n:,} × {d}")
        yield from _neighbor(owner.page, other, write_table(Path(folder), 1_000_000, 4, apart=6, seed=0))


def _is_loaded(page: Page, file: Path) -> bool:
    return bool(page.evaluate(f"kmeansLab.scene['table.title'] === '{file.name}' && ({SETTLED})()"))


def _load(page: Page, file: Path) -> None:
    page.set_input_files("#file", file)
    while not _is_loaded(page, file):
        page.wait_for_timeout(25)


def _export(owner: Visitor) -> None:
    with owner.page.expect_download(timeout=LONG) as started:
        owner.control("button", "Labeled rows").click()
    started.value.path()


def _explore(owner: Visitor, size: str) -> Iterator[Row]:
    owner.click("Explore").click("Random", role="radio").page.evaluate(_WATCH_IMAGE)
    for name in ("Start", "Step"):
        owner.control("slider", name).press("Home")
        waits = []
        for _ in range(5):
            owner.settle().press("ArrowRight").page.wait_for_function("watch.image > watch.input")
            waits.append(owner.page.evaluate("watch.image - watch.input"))
        yield Row(f"a new {name.lower()} to paint, {size}", statistics.median(waits), under=100)
    owner.click("Your data")


def _neighbor(owner: Page, other: Visitor, file: Path) -> Iterator[Row]:
    """Each change is a new sample of the opening set, so that nothing comes from the cache."""

    def change() -> float:
        other.control("button", "New sample").click()
        wait_for_quiet(other.settle().page, 100)
        return float(other.page.evaluate("watch.paint - watch.input"))

    other.unfold("More settings")
    yield Row("another visitor’s change, server idle", statistics.median(change() for _ in range(9)))
    owner.set_input_files("#file", file)
    waits = []
    while not _is_loaded(owner, file):
        waits.append(change())
    yield Row("the same while 1,000,000 × 4 loads: median", statistics.median(waits))
    yield Row("the same while 1,000,000 × 4 loads: worst", max(waits), under=1000)
