"""Share's snippet, pasted into stand-ins for course sites. Each does to it what the real one is documented to do."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.publish.hosting import file_host

pytestmark = pytest.mark.slow

# Canvas strips scripts from a page, and sets the height of whichever frame sends it lti.frameResize.
CANVAS = """<script>onmessage = ({source, data}) => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source)
  if (data.subject === "lti.frameResize") frame.height = frame.style.height = `${data.height}px`
}</script>"""
SANDBOX = "allow-scripts allow-same-origin allow-downloads allow-modals allow-popups"


def without_scripts(html):
    return re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL)


SITES = {
    "canvas": lambda snippet: without_scripts(snippet) + CANVAS,
    "moodle": lambda snippet: snippet,  # a teacher's Page is trusted, and is shown as it was written
    "strict": lambda snippet: without_scripts(snippet).replace("<iframe", f'<iframe sandbox="{SANDBOX}"'),
}


@pytest.fixture
def paste(visit, new_page, tmp_path):
    """Shares a query, pastes the snippet into a site, and gives that site's page and the lab in it."""
    with file_host(tmp_path) as host:

        def open_site(site, query, size=(900, 700)):
            sharing = visit(query)
            sharing.page.locator("[data-dialog=share]").dispatch_event("click")  # the query may hide the button
            content = SITES[site](sharing.page.locator("#share-frame").text_content())
            sharing.page.close()
            head = '<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0">'
            (tmp_path / "page.html").write_text(f'{head}{content}<div style="height: 2000px"></div>')
            page = new_page(size=size)
            page.goto(host.replace("127.0.0.1", "localhost") + "page.html")
            return page, Visitor(page.locator("iframe").element_handle().content_frame()).settle()

        yield open_site


def has_height(page, condition):
    page.wait_for_function(f"document.querySelector('iframe').offsetHeight {condition}")


def plot_height(lab):
    return lab.page.evaluate("kmeansLab.charts.scatter.view.frame.height")


@pytest.mark.parametrize("site", ["canvas", "moodle"])
def test_a_frame_grows_on_a_phone_and_shrinks_again(paste, site):
    page, lab = paste(site, "set=ring&k=2", size=(360, 700))
    has_height(page, "> 800")
    expect(lab.control("button", "More below")).to_be_hidden()
    page.set_viewport_size({"width": 900, "height": 700})
    has_height(page, "=== 450")


def test_a_frame_that_cannot_grow_shows_its_sliders_and_that_there_is_more(paste):
    _, lab = paste("strict", "set=ring&k=2", size=(360, 700))
    for part in (lab.control("slider", "Number of clusters"), lab.page.locator("[data-chart=scatter]")):
        expect(part).to_be_in_viewport(ratio=0.99)
    lab.click("More below")
    expect(lab.control("radio", "Ring")).to_be_in_viewport()


def test_a_lesson_has_room_for_its_plot_and_can_print(paste):
    _, lab = paste("strict", "lesson=start&page=2")
    assert plot_height(lab) > 200
    _, lab = paste("strict", "lesson=summary")
    lab.page.evaluate("addEventListener('beforeprint', () => (window.printed = true))")
    lab.click("Print").page.wait_for_function("window.printed")


def test_next_brings_the_new_heading_into_the_hosts_window(paste):
    page, lab = paste("canvas", "lesson=start&page=2", size=(360, 560))
    lab.page.locator("#lesson-next").click()
    expect(lab.settle().page.locator("#lesson-step")).to_be_in_viewport(ratio=0.99)
    has_height(page, "=== 640")


def test_whatever_leaves_the_shared_view_has_a_way_back(paste):
    _, lab = paste("canvas", "view=data&set=table&table=iris&hide=header")
    assert lab.click("See why").link()["view"] == "choose"
    lab.page.evaluate("location.reload()")
    lab.page.wait_for_selector("#way-back")
    assert lab.settle().click("Back to Your data").link()["view"] == "data"
    expect(lab.page.locator("#way-back")).to_be_hidden()

    _, lab = paste("canvas", "view=lessons")
    lab.page.locator(".contents li a").first.click()
    expect(lab.click("Back to Lessons").page.locator(".contents")).to_be_visible()
