import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.pictures import choose, offer, saved, shows
from tests.browser.relay import Relay
from tests.model.reading import pixels_of
from tests.samples.pictures import BLUE, RED, WHITE, file_of, phone_photo


def shown(lab, name="painting"):
    return pixels_of(lab.page.locator(f"#{name}").get_attribute("src"))


def test_the_picture_follows_k_and_the_steps(visit):
    lab = visit()
    assert not lab.page.evaluate("'original.url' in kmeansLab.scene")
    lab.click("Pictures").control("slider", "Number of clusters").focus()
    for key, k in (("Home", 1), ("End", 64)):
        assert len(np.unique(shown(lab.press(key)).reshape(-1, 3), axis=0)) == k == len(lab.spots("centers", "pixels"))
    assert lab.link()["k"] == "64" and "Rachel Michetti" in lab.text("picture-note")
    assert (lab.overflow(), lab.violations()) == ([0, 0], [])
    end = shown(lab)
    lab.control("slider", "Step").focus()
    assert not np.array_equal(shown(lab.press("Home").click("Step forward")), end)
    lab.control("slider", "Step").focus()
    assert np.array_equal(saved(lab.press("End")), end)


def test_a_phone_photo_is_upright_and_outlasts_a_bad_file_a_cut_and_a_reload(new_page, server):
    with Relay(server.port) as relay:
        page = new_page(size=(360, 640), allowed_errors=["WebSocket", "net::ERR"])
        lab = choose(Visitor(page).open(f"{relay.url}?view=picture&k=2"), "IMG_1.jpg", phone_photo())
        picture = saved(lab)
        assert picture.shape == shown(lab, "original").shape == (1264, 948, 3)
        assert lab.text("picture-note") == "Shrunk from 3,000 × 4,000 pixels."
        assert np.allclose(picture[[100, 1100], 400], [RED, BLUE], atol=4)

        offer(lab, "notes.jpg", b"not a picture")
        expect(page.get_by_text("cannot open it as a picture")).to_contain_text("“IMG_1.jpg” is still here")
        with relay.cut():
            expect(page.locator("#offline")).to_be_visible()
        expect(page.locator("#offline")).to_be_hidden(timeout=60_000)
        assert np.array_equal(saved(shows(lab.settle(), "IMG_1.jpg")), picture)
        page.evaluate("kmeansLab.whenKept()")
        assert np.array_equal(saved(shows(lab.reload(), "IMG_1.jpg")), picture)

        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("#painting")).to_be_in_viewport(ratio=1)
        expect(lab.control("slider", "Number of clusters")).to_be_in_viewport(ratio=1)
        assert (lab.overflow()[0], lab.violations()) == (0, [])


def test_a_transparent_picture_dropped_on_another_view_opens_on_white(visit):
    image = Image.new("RGBA", (40, 30), (0, 255, 0, 0))
    image.paste((*RED, 255), (0, 0, 20, 30))
    drop = """(bytes) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "logo.png", {type: "image/png"}))
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))
    }"""
    lab = visit()
    lab.page.evaluate(drop, list(file_of(image, "png")))
    assert np.array_equal(saved(shows(lab, "logo.png"))[0, [0, -1]], [RED, WHITE])
    assert "transparent" in lab.text("picture-note") and lab.page.evaluate("kmeansLab.scene.notices") == []
