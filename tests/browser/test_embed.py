"""The compact layout, hide=, and the Share dialog."""

import html
import re

import pytest
from playwright.sync_api import expect

from kmeans_lab.model.state.vocabulary import PIECES
from kmeans_lab.shell import page
from tests.browser.driver import Visitor
from tests.browser.recipes import recipe
from tests.browser.tables import choose, loaded
from tests.samples.tables import shoppers


def size_of(lab, selector):
    box = lab.page.locator(selector).bounding_box()
    return box["width"], box["height"]


def test_every_view_fits_a_small_frame(visit, server):
    lab = visit("embed=1&k=8&start=17&step=9", size=(750, 450))
    assert lab.violations() == [] and lab.overflow() == [0, 0]
    assert min(size_of(lab, "[data-chart=scatter]")) > 200
    assert all(size_of(lab, f"[data-chart={name}]")[1] > 90 for name in ("spread", "elbow"))
    lab.page.set_viewport_size({"width": 360, "height": 450})
    assert lab.overflow()[0] == 0
    lab.page.set_viewport_size({"width": 750, "height": 450})
    for query in ("view=choose", "view=data&set=table&table=iris", "lesson=start&page=2"):
        assert lab.open(f"{server.url}?embed=1&{query}").overflow() == [0, 0], query
        assert min(size_of(lab, "[data-chart=scatter]")) > 150, query


def test_another_method_fits_a_small_frame_or_says_that_there_is_more(new_page, server):
    host = new_page()
    host.set_content(f'<iframe src="{server.url}?embed=1" width="750" height="450" style="border: 0"></iframe>')
    lab = Visitor(host.wait_for_selector("iframe").content_frame()).settle()
    for method in ("density", "mixture"):
        expect(lab.go(f"embed=1&set=moons&beside={method}").page.locator(".steps")).to_be_in_viewport(ratio=0.99)
        assert lab.overflow() == [0, 0], method
    lab.go("embed=1&set=moons&beside=linkage").click("More below")
    expect(lab.page.locator(".steps")).to_be_in_viewport(ratio=0.99)


def test_the_plot_takes_the_room_of_what_is_hidden(visit):
    assert set(PIECES) <= set(re.findall(r'data-piece="(.+?)"', page.body()))
    lab = visit(f"embed=1&hide={','.join(PIECES)}", size=(750, 450))
    assert lab.page.locator("button:visible, input:visible").count() == 0
    assert all(size > least for size, least in zip(size_of(lab, ".stage"), (725, 425), strict=True))


def test_share_gives_the_state_without_the_clipboard_and_says_what_it_lacks(visit, server):
    lab = visit("set=ring&k=2&seeding=k-means++&hide=scenarios,more")
    lab.page.evaluate("navigator.clipboard.writeText = () => Promise.reject(), 0")
    lab.tab_to(lab.control("button", "Share")).press("Enter")
    link = f"{server.url}?set=ring&n=90&k=2&start=1&seeding=k-means%2B%2B&hide=scenarios,more"
    assert lab.click("Copy link").page.evaluate("String(getSelection())").strip() == link
    snippet = lab.control("region", "HTML to embed").text_content()
    assert html.unescape(re.search(r'<iframe src="(.+?)" title="k-means lab"', snippet)[1]) == f"{link}&embed=1"
    assert lab.page.get_by_text("only on your own computer").is_visible() and lab.text("share-caveat") == ""
    assert lab.violations() == []

    choose(lab.press("Escape").click("Your data"), "shop.csv", shoppers())
    loaded(lab, "91 rows, 5 columns").click("Share")
    assert lab.page.get_by_text("Your table is not in the link").is_visible()


def previewed(lab, preset):
    """Choose a preset in Share. Return the lab in the preview, which must be at the snippet's address."""
    lab.page.get_by_role("radio", name=preset).check()
    frame = lab.page.wait_for_selector("#share-preview iframe")
    assert f'src="{html.escape(frame.get_attribute("src"))}"' in lab.page.text_content("#share-frame")
    return Visitor(frame.content_frame()).settle()


def test_share_previews_each_preset_while_it_is_open(visit):
    lab = visit("set=ring&k=2&hide=elbow")
    entries = lab.page.evaluate("history.length")
    assert len(lab.page.frames) == 1
    lab.click("Share")
    pieces = ("scenarios", "set", "elbow", "readout", "k", "steps")
    for preset, expected in {
        "Whole lab": pieces,
        "This view": ("set", "readout", "k", "steps"),
        "One exercise": ("elbow", "readout", "k", "steps"),
        "A slide": ("k", "steps"),
        "A figure": (),
    }.items():
        preview = previewed(lab, preset)
        assert (
            tuple(name for name in pieces if preview.page.locator(f"[data-piece={name}]:visible").count()) == expected
        )
        assert preview.text("wcss") == lab.text("wcss") and preview.overflow() == [0, 0]
    assert preview.page.locator("button:visible, input:visible").count() == 0
    assert lab.page.evaluate("history.length") == entries and lab.link()["hide"] == "elbow"
    expect(lab.click("Close").page.locator("iframe")).to_have_count(0)

    # A lesson chooses its own pieces.
    lab.go("lesson=start&page=2").click("Share")
    expect(lab.page.get_by_role("radio", name="A figure")).to_be_disabled()
    expect(lab.page.get_by_role("radio", name="This view")).to_be_checked()
    assert previewed(lab, "This view").text("lesson-text") == lab.text("lesson-text")


@pytest.mark.parametrize("view", ["view=choose", "view=data&set=table&table=iris", "view=picture"])
def test_a_figure_of_any_view_has_no_slider_and_fills_its_frame(visit, view):
    preview = previewed(visit(view).click("Share"), "A figure")
    assert preview.page.locator("input[type=range]:visible").count() == 0 and preview.overflow() == [0, 0]
    assert preview.page.evaluate("kmeansLab.scene.notices") == []
    assert (
        preview.page.locator(".card:visible").evaluate_all("(all) => all.reduce((sum, e) => sum + e.offsetWidth, 0)")
        > 700
    )


def test_the_snippet_for_each_host_is_the_manuals_recipe(visit, server):
    """test_site_builders.py gives those recipes to the real tools."""
    lab = visit("set=ring&k=2").click("Share")
    address = f"{server.url}?set=ring&n=90&k=2&start=1&seeding=random&embed=1"
    for host in ("Quarto", "reveal.js", "Sphinx"):
        snippet = lab.choose("Host", host).page.text_content("#share-frame")
        written = re.sub(r'src=".+?"', f'src="{html.escape(address)}"', recipe(host))
        assert " ".join(snippet.split()) in " ".join(written.split())
    assert re.fullmatch("<iframe [^<]+</iframe>", lab.choose("Host", "Canvas").page.text_content("#share-frame"))
    assert lab.choose("Host", "A tool that asks for an address").page.text_content("#share-frame") == address


def test_a_hidden_setting_cannot_be_changed_from_a_chart(visit):
    lab = visit("set=ring&k=2&embed=1&hide=k")
    for chart in ("elbow", "spread"):
        lab.page.locator(f"[data-chart={chart}]").click()
    assert lab.settle().link()["k"] == "2" and lab.link()["start"] != "1"
    lab = visit("view=choose&k=2&hide=k")
    lab.page.locator("[data-chart=rule-gap]").click()
    assert lab.settle().link()["k"] == "2" and lab.page.locator(".verdict button:visible").count() == 0


def test_the_hosts_own_parameters_stay_in_the_address_and_out_of_share(visit):
    lab = visit("token=a%2Bb~c&k=2#notes")
    lab.click("Choose k").page.wait_for_url(re.compile(r"\?view=choose&.*&token=a%2Bb~c#notes$"))
    shared = lab.click("Share").page.inner_text("#share")
    assert "token" in shared and "a%2Bb" not in shared
