"""Pages that Quarto, reveal.js and Sphinx make from the recipes in the manual, each with the lab in it."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.npm import npm_package
from tests.browser.recipes import recipe
from tests.model import Page
from tests.publish.hosting import file_host

pytestmark = pytest.mark.slow

DECK = """<!DOCTYPE html><html lang="en"><title>Week 3</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="reveal.css">
<div class="reveal"><div class="slides"><section>Before</section>{slide}<section>After</section></div></div>
<script src="reveal.js"></script><script>Reveal.initialize({{transition: "none"}})</script>"""


@pytest.fixture
def unpack(published):
    """Puts the site in a folder, as unpacking kmeans-lab-site.zip there does."""
    return lambda folder: shutil.copytree(published / "course" / "lab", folder / "kmeans")


def drive(page):
    """Use the lab in the page's frame, up to a result that only Python can give."""
    frame = page.locator("iframe[title='k-means lab']")
    expect(frame).to_have_attribute("src", re.compile("^(_static/)?kmeans/"))
    frame.scroll_into_view_if_needed()
    lab = Visitor(frame.element_handle().content_frame()).settle()
    assert lab.text("wcss") == Page("set=ring&k=2").scene["readout.wcss"]
    assert frame.bounding_box()["width"] > 600 and lab.overflow()[0] == 0
    lab.control("slider", "Number of clusters").press("ArrowRight")
    assert lab.settle().text("wcss") == Page("set=ring&k=3").scene["readout.wcss"]
    assert lab.go("set=moons&n=333").text("wcss") == Page("set=moons&n=333").scene["readout.wcss"]


@pytest.mark.skipif(not shutil.which("quarto"), reason="needs Quarto")
@pytest.mark.parametrize("form", ["html", "html-embedded", "revealjs"])
def test_quarto(form, new_page, unpack, tmp_path):
    unpack(tmp_path)
    (tmp_path / "week3.qmd").write_text(recipe("Quarto"))
    # By default Quarto's slides fetch MathJax from another host.
    (tmp_path / "_quarto.yml").write_text("project: {output-dir: _site}\nhtml-math-method: mathml")
    name, _, is_embedded = form.partition("-")
    options = ["--to", name, *(["--metadata", "embed-resources:true"] if is_embedded else [])]
    subprocess.run(["quarto", "render", "--quiet", *options], cwd=tmp_path, check=True)
    with file_host(tmp_path / "_site") as host:
        page = new_page(allowed_errors=["404"])  # Quarto names no icon
        page.goto(f"{host}week3.html#/k-means")
        drive(page)


def test_reveal_js(new_page, unpack, tmp_path):
    unpack(tmp_path)
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(npm_package("reveal.js") / "dist" / name, tmp_path)
    (tmp_path / "index.html").write_text(DECK.format(slide=recipe("reveal.js")))
    with file_host(tmp_path) as host:
        page = new_page()
        page.goto(host)
        page.wait_for_function("Reveal.isReady()")
        page.keyboard.press("PageDown")
        drive(page)
        assert page.evaluate("Reveal.getIndices().h") == 1  # the slider's arrow key did not turn the slide
        page.locator(".navigate-right").click()
        assert page.evaluate("Reveal.getCurrentSlide().textContent") == "After"


def test_sphinx(new_page, unpack, tmp_path):
    unpack(tmp_path / "_static")
    (tmp_path / "conf.py").write_text('html_static_path = ["_static"]')
    (tmp_path / "index.rst").write_text(f"Week 3\n======\n\n{recipe('Sphinx')}")
    subprocess.run([sys.executable, "-m", "sphinx", "--quiet", "-W", ".", "_build"], cwd=tmp_path, check=True)
    with file_host(tmp_path / "_build") as host:
        page = new_page(allowed_errors=["404"])  # Sphinx names no icon
        page.goto(host)
        drive(page)
