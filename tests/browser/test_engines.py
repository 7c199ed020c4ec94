"""One walk through every view, an upload and a lost connection, in Firefox and in WebKit."""

import io

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from kmeans_lab.model.state.vocabulary import VIEWS
from tests.browser import engines
from tests.browser.relay import Relay
from tests.model import Page
from tests.samples.pictures import phone_photo
from tests.samples.tables import shoppers

pytestmark = pytest.mark.slow

PLOT_AREA = """(({element, view: {frame}}, {x, y} = element.getBoundingClientRect()) =>
  [x + frame.left, y + frame.top, x + frame.right, y + frame.bottom])(kmeansLab.charts.scatter)"""
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def guest(request):
    with request.param() as driver:
        driver.set_window_size(1366, 860)
        yield engines.Guest(driver)


def raise_k(guest, address):
    guest.open(f"{address}?start=17").type("#k", Keys.RIGHT)
    assert guest.text("wcss") == Page("start=17&k=4").scene["readout.wcss"]


def walk(guest, folder):
    """Each view shows the words that Python gave it, and the walk ends on an uploaded table."""
    for view in VIEWS:
        guest.click(f".masthead [value='view={view}']")
        assert guest.value("kmeansLab.scene['setting.view']") == view and guest.value(FITS)
        assert len(guest.find("main").text) > 200 and guest.value("kmeansLab.scene.notices") == [], view
        if view == "choose":
            assert guest.text("verdict") == "3 groups"
        if view == "picture":
            (folder / "phone.jpg").write_bytes(phone_photo())
            guest.find("#picture-file").send_keys(str(folder / "phone.jpg"))
            guest.wait_for("kmeansLab.scene['original.own']").settle()
            assert guest.text("picture-size") == "948 × 1,264" and guest.value("painting.naturalHeight") == 1264
        if view == "lessons":
            assert guest.click(".contents li a").click("#lesson-next").value("kmeansLab.scene['setting.page']") == 2
    (folder / "shop.csv").write_bytes(shoppers())
    guest.click(".masthead [value='view=data']").find("#file").send_keys(str(folder / "shop.csv"))
    guest.wait_for("kmeansLab.scene['table.on']").settle()
    assert guest.text("table-size") == "91 rows, 5 columns" and guest.value("errors") == []


def assert_table_outlasts_a_reload(guest):
    guest.value("kmeansLab.whenKept()")
    guest.driver.refresh()
    assert guest.settle().text("table-size") == "91 rows, 5 columns"


def test_territories_cover_the_plot(guest, server):
    """Which ones WebKit's GPU canvas leaves a wedge of depends on their exact pixels, so this tries many."""
    raise_k(guest, server.url)
    for slider, key in [("#k", Keys.RIGHT), ("#start", Keys.HOME), *[("#start", Keys.RIGHT)] * 23]:
        picture = Image.open(io.BytesIO(guest.driver.get_screenshot_as_png())).convert("RGB")
        is_white = (np.asarray(picture.crop(guest.value(PLOT_AREA))) == 255).all(axis=2)
        assert is_white.mean() < 0.01, guest.value("kmeansLab.scene.link")
        guest.type(slider, key)


def test_the_served_lab_in_every_view_and_after_a_cut_and_a_reload(guest, server, tmp_path):
    name, is_offline = "[data-send=rename]", "!document.getElementById('offline').hidden"

    def work():
        return guest.settle().text("table-size"), guest.find(name).get_property("value")

    with Relay(server.port) as relay:
        raise_k(guest, relay.url)
        walk(guest, tmp_path)
        guest.type(name, Keys.CONTROL + "a").type(name, "Rare birds" + Keys.ENTER)
        with relay.cut():
            guest.wait_for(is_offline)
        guest.wait_for(f"!{is_offline}")
        assert work() == ("91 rows, 5 columns", "Rare birds")

        assert_table_outlasts_a_reload(guest)
        assert work() == ("91 rows, 5 columns", "Rare birds")


def test_the_single_file_and_the_static_site(guest, host, tmp_path):
    raise_k(guest, f"{host}lab.html")
    assert guest.value("errors") == []
    raise_k(guest, f"{host}course/lab/")
    walk(guest, tmp_path)
    assert_table_outlasts_a_reload(guest)
