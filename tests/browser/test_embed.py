"""The compact layout, hide=, and the Share dialog."""

import html
import re

from kmeans_lab.model.state.vocabulary import PIECES
from kmeans_lab.shell import page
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
