"""Pictures in Chromium: from a key press on the k slider until the new picture is on the screen."""

import io
import statistics
from collections.abc import Iterator
from importlib.util import find_spec

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.harness import Row
from benchmarks.quantize import collage
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.pictures import choose
from tests.browser.serving import Server

# The picture is painted in the frame after it is decoded, and a task queued in that frame runs once it is.
WATCH = """() => {
  const picture = document.getElementById("painting")
  addEventListener("keydown", ({timeStamp}) => {
    window.painted = new Promise((done) => picture.addEventListener("load", async () => {
      await picture.decode()
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)))
    }, {once: true}))
  }, true)
}"""


def rows() -> Iterator[Row]:
    if not find_spec("skimage"):
        return
    Image.fromarray(collage()).save(file := io.BytesIO(), "jpeg", quality=95)
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        lab = Visitor(page).open(f"{server.url}?view=picture&k=1")
        choose(lab, "collage.jpg", file.getvalue())
        page.evaluate(WATCH)
        lab.control("slider", "Number of clusters").focus()
        waits = [lab.press("ArrowRight").page.evaluate("painted") for _ in range(2, 65)]
    yield Row("a new k to paint, 1 megapixel: median of k = 2 to 64", statistics.median(waits), under=150)
    yield Row("a new k to paint, 1 megapixel: slowest", max(waits), under=150)
