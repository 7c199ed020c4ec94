"""The single file and the static site: time to build, size, and time until they work in a cold Chromium."""

import gzip
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import Row
from kmeans_lab.model.lessons.course import BUILT_IN
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.relay import Relay
from tests.browser.serving import FROM_SOURCE, SOURCE_PATH
from tests.publish.hosting import file_host

ROUNDS = 5
LINE, ROUND_TRIP = 1_250_000, 0.1  # 10 Mbit/s for all connections together, and seconds
# A step's text comes with its heading, and some steps have a question alone.
_SHOWN = """() => window.kmeansLab?.scene["lesson.on"] && document.getElementById("lesson-step").innerText
  && ![...document.querySelectorAll("[data-chart]:not(.drawn)")].some((each) => each.offsetWidth)
  && performance.now()"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, file_host(name) as host, sync_playwright() as playwright:
        folder, browser = Path(name), launch_chromium(playwright)
        file = folder / "lab.html"
        yield Row("export the single file", _build("export", file), "s")
        yield Row("the file's size", file.stat().st_size / 1e6, "MB", under=8)
        yield Row("the file, until usable", *_until_usable(browser, file.as_uri()), under=1500)

        # Without Node.js on the PATH nothing is precompiled. This build also fills the download cache.
        _build("site", folder / "source", PATH="")
        yield Row("build the site", _build("site", folder / "site"), "s")
        files = [path for path in (folder / "site").rglob("*") if path.is_file()]
        size = sum(len(gzip.compress(path.read_bytes())) for path in files)
        yield Row("the site's size, compressed", size / 1e6, "MB", under=18)
        ours, theirs = _until_usable(browser, f"{host}site/", f"{host}source/")
        yield Row("the site, until usable", ours, "ms", "from source files", theirs, times=1.5)
        yield from over_a_slow_line(browser, host, "site/")


def over_a_slow_line(browser: Browser, host: str, path: str) -> Iterator[Row]:
    """Each visit has an empty cache, and the host compresses nothing."""
    with Relay(urlsplit(host).port, LINE, ROUND_TRIP) as relay:

        def until(condition: str, query: str) -> float:
            with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
                page.goto(f"{relay.url}{path}?{query}", wait_until="commit")
                return page.wait_for_function(condition, polling=20, timeout=60_000).json_value()

        shown = {name: until(_SHOWN, f"lesson={name}") for name in BUILT_IN.sources}
        slowest = max(shown, key=shown.get)
        yield Row("10 Mbit/s, a lesson's text and plot: median", statistics.median(shown.values()), under=2500)
        yield Row(f"10 Mbit/s, a lesson's text and plot: slowest ({slowest})", shown[slowest], under=2500)
        ready = "window.kmeansLab?.isSettled() && performance.now()"
        for name, query in (("Explore", ""), ("a lesson", "lesson=start")):
            times = [until(ready, query) for _ in range(3)]
            yield Row(f"10 Mbit/s, Python ready in {name}", statistics.median(times), under=10_000)


def _build(command: str, target: Path, **environment: str) -> float:
    began = time.perf_counter()
    environment = os.environ | {"PYTHONPATH": SOURCE_PATH} | environment
    subprocess.run([*FROM_SOURCE, command, target], env=environment, capture_output=True, check=True)
    return time.perf_counter() - began


def _until_usable(browser: Browser, *addresses: str) -> list[float]:
    """Median milliseconds, by the page's clock, until it has its answer and every chart is drawn. They take turns."""

    def once(address: str) -> float:
        with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
            return Visitor(page).open(address).page.evaluate("performance.now()")

    rounds = [[once(address) for address in addresses] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]
