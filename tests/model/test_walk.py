"""A seeded random walk over everything that a visitor can do. However they came, the page shows what its link says."""

import random

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.state.vocabulary import TOOLS
from kmeans_lab.screens.common.scenarios import scenarios
from tests.model import Page
from tests.model.sending import upload
from tests.model.walking import CHOICES, engines_wcss, opened
from tests.samples.tables import shoppers

BUTTONS = (
    "fix",
    "undo",
    "undo",
    "redo",
    "forget",
    "clear",
    "show",
    "csv",
    "snippets",
    "remove",
    "solve",
    "start over",
    "dismiss",
)
FILES = (shoppers(), b"x,y\n1,2\n1,2\n5,9\n6,8\n", b"x\n1\n2\n9\n", b"only,words\na,b\n", b"a\n1,234\n2,345\n")
# These tell of the visit, which no link holds: what can be undone, the next center to place, the tables at hand.
# A link also leaves out a table's settings while no table is on show, and may then be the shorter form.
OF_THE_VISIT = {
    *("answered", "notices", "reading.problem", "tickets", "unsaved", "tool.hint"),
    *("table.title", "table.choices", "setting.table", "setting.colors", "link"),
}


def move(page, dice):
    """One thing that a visitor might do. Some are out of place, as a click is that crosses a change on its way."""
    scene, roll = page.scene, dice.random()
    if roll < 0.52:
        name = dice.choice(list(CHOICES))
        page.send("change", f"{name}={dice.choice(list(CHOICES[name]))}")
    elif roll < 0.62:
        page.send(dice.choice(BUTTONS))
    elif roll < 0.65:
        page.send("show", dice.choice(list(scenarios().values())))
    elif roll < 0.8:
        if scene["setting.tool"] not in TOOLS:
            page.send("change", f"tool={dice.choice(list(TOOLS))}")
        path = [[dice.random(), dice.random()] for _ in range(dice.randint(1, 4))]
        if scene.get("handles") and dice.random() < 0.5:
            page.send("drag", dice.choice(scene["handles"])["name"], path=path)
        else:
            page.send("stroke", path=path, pixel=0.005, continues=dice.random() < 0.3)
    elif roll < 0.85:
        lesson = dice.choice(BUILT_IN.lessons)
        page.send("change", f"lesson={lesson.name}&page={dice.randint(1, len(lesson.steps))}")
    elif roll < 0.93 and scene["lesson.on"]:
        if scene["lesson.next"] and dice.random() < 0.4:
            page.send("change", scene["lesson.next"])
        else:
            page.send("answer", dice.choice([each["value"] for each in scene.get("quiz.choices", ())] or ["3"]))
    elif roll < 0.95:
        if upload(page, dice.choice(FILES)).pop("asked", False):
            page.send(dice.choice(("clarify", "cancel")), "0")
    elif roll < 0.97:
        page.send("column", dice.random() < 0.5, name=dice.randint(1, 6))
    elif roll < 0.985:
        page.send("rename", dice.choice(("Regulars", "")), name=str(dice.randint(0, 2)))
    else:
        page.send("export", dice.choice(("rows", "segments")))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_way_of_using_the_lab_ends_on_the_page_that_its_link_opens(seed, caplog):
    dice, page = random.Random(seed), Page()
    for _ in range(120):
        move(page, dice)
        scene, lab = page.scene, page.session.lab
        assert caplog.text == ""
        assert all(value is None for key, value in scene.items() if key.startswith("busy."))
        if lab.settings.view in ("explore", "choose") and lab.space.n:
            assert scene["readout.wcss"] == engines_wcss(lab), scene["link"]
        if not scene["link.lacks"] and not lab.names:
            fresh = opened(scene["link"], lab.records.stored).scene
            assert [
                key for key in fresh.keys() - OF_THE_VISIT if scene[key] != fresh[key] and "history." not in key
            ] == [], scene["link"]
