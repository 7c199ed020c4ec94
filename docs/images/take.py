"""Takes the manual's pictures from the live lab, in one browser. `make pictures ARGS="stuck share"` redoes just two."""

import io
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from kmeans_lab.cli import main as command
from tests.browser.driver import SETTLED, Visitor, launch_chromium
from tests.browser.serving import Server, panel_serving
from tests.browser.test_class import invite, place, run_to_the_end, says

HERE = Path(__file__).parent
QUALITY = 65  # of WebP: text stays sharp, at about 60 kB a picture
WINDOW, FRAME = (1366, 768), (900, 520)
PHONES = 12
STUCK = "set=blobs&n=90&k=3&start=17&seeding=random"

# Each picture's link, and any buttons to press there.
STILLS = {
    "explore": [STUCK],
    "numbers": ["set=drawn&points=1,4,1,3,0,4,5,1,6,2,4,0&labels=1,2,1,2,1,2&panel=numbers&step=3"],
    "methods": ["set=moons&n=300&k=2&beside=density"],
    "seeding": ["set=blobs&start=17&seeding=k-means%2B%2B&step=2"],
    "choose": ["view=choose&set=lattice&n=100&k=4"],
    "photograph": ["view=picture&k=6"],
    "lesson": ["lesson=start&page=3"],
    "own-lesson": ["lesson=unequal", "No"],
    "table": ["view=data&set=table&table=customer_segments"],
    "profiles": ["view=data&set=table&table=penguins&detail=profiles"],
    "share": ["set=ring&k=2", "Share"],
}


def resize(page: Page, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})


def screenshot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(page: Page, name: str) -> None:
    screenshot(page).save(HERE / f"{name}.webp", quality=QUALITY, method=6)


def stuck_and_fixed(lab: Visitor) -> Iterator[tuple[Image.Image, int]]:
    """Each frame, and its milliseconds on show: the whole run, the fix's first try, and the result."""
    link = f"{STUCK}&embed=1"
    last = int(lab.go(link).page.locator("[data-setting=step]").first.get_attribute("max"))
    run = [(f"step={step}", 700) for step in range(1, last)]
    fix = [(f"fix=1&step={last + step}", 1400) for step in (1, 2)]
    for settings, milliseconds in [*run, ("fix=0", 2500), *fix, ("fix=1", 3000)]:
        yield screenshot(lab.go(f"{link}&{settings}").page), milliseconds


def stuck(lab: Visitor, url: str) -> None:
    resize(lab.page, FRAME)
    frames, durations = zip(*stuck_and_fixed(lab.open(f"{url}?{STUCK}&embed=1")), strict=True)
    frames[0].save(HERE / "stuck.webp", save_all=True, append_images=frames[1:], duration=durations, quality=80)


def link(lab: Visitor, url: str) -> None:
    resize(lab.page, FRAME)
    save(lab.open(f"{url}?set=ring&k=2&beside=truth&embed=1&hide=set,seeding").page, "link")


def homework(lab: Visitor, url: str) -> None:
    resize(lab.page, FRAME)
    with tempfile.TemporaryDirectory() as folder:
        command(["homework", folder, "--variants", "1", "--url", url])
        lab.page.goto(Path(folder, "homework.html").as_uri())
        save(lab.page, "homework")


def panel(lab: Visitor, _: str) -> None:
    with panel_serving(HERE.parent / "examples/panel_app.py") as (address, _process):
        lab.page.goto(f"{address}/panel_app")
        frame = lab.page.locator("iframe[title='k-means lab']")
        frame.element_handle().content_frame().wait_for_function(SETTLED)
        resize(lab.page, (WINDOW[0], round(frame.bounding_box()["height"]) + 10))
        save(lab.page, "panel")


def with_class(lab: Visitor, url: str) -> None:
    """The lecture's slide after each phone has run k-means from centers that it placed at random."""
    link = invite(lab.open(f"{url}?lesson=lecture&page=5&present=1"))
    lab.press("Escape")
    for centers in np.random.default_rng(0).uniform(0.2, 0.8, (PHONES, 3, 2)):
        with lab.page.context.browser.new_page(has_touch=True, reduced_motion="reduce") as page:
            phone = Visitor(page).open(link)
            place(phone, centers)
            run_to_the_end(phone)
            says(phone, "phone-status", "on the projector")
    says(lab, "class-count", f"{PHONES} runs")
    save(lab.settle().page, "class")


# These need more than a link. The class is last, because the tab stays its presenter.
STAGED = {"stuck": stuck, "link": link, "homework": homework, "panel": panel, "class": with_class}


def take(names: list[str], lessons: Path) -> None:
    guide = (HERE.parent / "writing-lessons.md").read_text(encoding="utf-8")
    (lessons / "unequal.toml").write_text(re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)[0], encoding="utf-8")
    with Server("--lessons", str(lessons)) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(reduced_motion="reduce")
        page.set_default_timeout(60_000)
        lab = Visitor(page).open(f"{server.url}?{STUCK}")
        for name in sorted(names, key=[*STILLS, *STAGED].index):
            resize(page, WINDOW)
            if name in STAGED:
                STAGED[name](lab, server.url)
                continue
            query, *buttons = STILLS[name]
            lab.go(query)
            for button in buttons:
                lab.click(button)
            for preview in page.query_selector_all("dialog[open] iframe"):
                Visitor(preview.content_frame()).settle()
            save(page, name)
            page.keyboard.press("Escape")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        take(sys.argv[1:] or [*STILLS, *STAGED], Path(scratch))
