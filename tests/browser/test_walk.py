"""An impatient visitor works whichever controls are in sight, at random, and the page still agrees with the engine."""

import random
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.relay import Relay
from tests.browser.tables import SEND_FILE
from tests.model.walking import engines_wcss, opened

# Returns the middle of the control if it is to be dragged, or whether it was a slider. Files, printing, the clipboard
# and playing, which goes by the clock, have tests of their own.
OPERATE = """([which, how]) => {
  const within = document.querySelector("dialog[open]") ?? document
  const skipped = `:disabled, [inert] *, [target], [data-browse], [data-copy], [data-image], #print-lesson, [type=text],
    #play, [data-play]`
  const controls = [...within.querySelectorAll("button, a, summary, input, select, #pad")]
    .filter((each) => each.checkVisibility() && !each.matches(skipped))
  const control = controls[Math.floor(which * controls.length)]
  if (control.matches("select")) control.selectedIndex = how * control.length
  else if (control.matches("[type=range], [type=number]")) {
    const low = Number(control.min)
    control.value = Math.round(low + how * Math.min(120, Number(control.max || 10) - low))
  } else if (control.matches("#pad, .handle")) {
    control.scrollIntoView({block: "center"})
    const {x, y, width, height} = control.getBoundingClientRect()
    return [x + width / 2, y + height / 2]
  } else return control.click()
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}))
  return control.matches("[type=range]")
}"""
STALE_CONTROLS = """() => [...document.querySelectorAll("[data-setting]")].filter((input) => {
  const value = kmeansLab.scene[`setting.${input.dataset.setting}`]
  if (!input.checkVisibility() || input.matches(":disabled, [inert] *") || value === undefined) return false
  if (input.type === "radio") return input.checked !== (input.value === String(value))
  return input.type === "checkbox" ? input.checked !== value : input.value !== String(value)
}).map((input) => input.dataset.setting)"""


def check(lab):
    lab.settle().link()
    link = lab.page.evaluate("kmeansLab.scene.link")
    assert lab.page.evaluate(STALE_CONTROLS) == [], link
    fresh = opened(link, lab.page.evaluate("kmeansLab.scene.progress ?? {}"))
    analysis = fresh.session.lab.analysis()
    if fresh.scene["link.lacks"] or "scatter.title" not in fresh.scene:
        return
    assert lab.text("finding") == fresh.scene["scatter.title"], link
    if analysis.settings.view == "picture":  # its plot is of colors, which test_picture.py checks
        return
    np.testing.assert_allclose(lab.spots("points").reshape(-1, 2), analysis.projection.spots, err_msg=link)
    if analysis.space.n and analysis.settings.view != "data":
        assert lab.text("wcss") == engines_wcss(fresh.session.lab), link


def hurry(lab, dice):
    """Several things, before any is answered. A slider comes last, since the page may or may not have its scene."""
    for _ in range(dice.randint(1, 8)):
        match lab.page.evaluate(OPERATE, [dice.random(), dice.random()]):
            case True:
                return
            case [*spot]:
                lab.page.mouse.move(*spot)
                lab.page.mouse.down()
                lab.page.mouse.move(*(at + dice.uniform(-90, 90) for at in spot), steps=3)
                lab.page.mouse.up()


@pytest.mark.slow
def test_any_controls_in_any_order_leave_the_engines_figures_on_the_page(visit, server):
    dice, lab = random.Random(0), visit()
    with Relay(server.port) as relay, closing(lab.page):
        for query in ("tool=centers", "view=choose", "view=data&set=table&table=iris", "lesson=start&page=2"):
            lab.open(f"{relay.url}?{query}")
            for _ in range(10):
                with relay.stalled():  # so that the seed, and not the machine's speed, decides which clicks cross
                    hurry(lab, dice)
                check(lab)


def test_a_lesson_holds_through_a_dropped_file_a_second_tab_and_undo(visit):
    lab = visit("lesson=loop&page=3")
    lab.page.evaluate(SEND_FILE, ["drop", "x,y\n1,2\n3,5\n"])
    expect(lab.page.get_by_text("Loaded “dropped.csv”. You will find it under Your data.")).to_be_visible()
    assert lab.link() == {"lesson": "loop", "page": "3"}

    other = Visitor(lab.page.context.new_page()).open(lab.page.url.replace("page=3", "page=1"))
    other.page.locator(".choices button").first.click()
    other.settle().page.close()
    lab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(lab.control("link", "Step 1: Seed (done)")).to_be_visible()

    answered = lab.settle().page.evaluate("kmeansLab.scene.answered")
    lab.control("textbox", "Your answer").press_sequentially("12")
    lab.press("Control+z")
    assert lab.page.evaluate("kmeansLab.scene.answered") == answered
    assert lab.click("Your data").text("table-size") == "2 rows, 2 columns"
