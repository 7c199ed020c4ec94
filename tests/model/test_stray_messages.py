"""A click can cross a change on its way, so any message can reach the lab in any state."""

from base64 import b64decode

import pytest

from kmeans_lab.model.state.vocabulary import VIEWS
from kmeans_lab.screens import all_screens
from tests.model import Page
from tests.model.sending import upload
from tests.samples.tables import shoppers

PATH = [[0.2, 0.3], [0.6, 0.5]]
# What the page sends for each action. Each number is in range somewhere, and the larger ones not everywhere.
MESSAGES = {
    "advance": [{"value": f"step={step}"} for step in (1, 2, 99)],
    "change": [{"value": query} for query in ("k=7", "step=30", "segment=9", "member=900", "axes=5,6", "page=6")],
    "show": [{"value": ""}, {"value": "set=ring&k=2"}],
    "column": [{"name": name, "value": value} for name in ("1", "3", "40") for value in (True, False)],
    "log": [{"value": value} for value in ("1", "3", "40")],
    "reverse": [{"value": value} for value in ("0", "9")],
    "row": [{"value": value} for value in ("1", "900")],
    "find row": [{"value": "2"}],
    "rename": [{"name": name, "value": "Regulars"} for name in ("0", "9", "1 set=table&table=iris&k=2")],
    "export": [{"value": value} for value in ("rows", "segments", "report", "workbook", "saved")],
    "export applied": [{"value": "rows"}, {"value": "workbook"}],
    "hover": [{"x": 0.5, "y": 0.5}],
    "clarify": [{"value": "0"}, {"value": "5"}],
    "reread": [{"name": "header", "value": "2"}, {"name": "sheet", "value": "Later"}],
    "type": [{"points": "1 2\n3 4\n5 7", "centers": "", "labels": "1 1 2"}],
    "answer": [{"value": "3"}, {"value": "40"}],
    "progress": [{"value": {}}],
    "resume": [{"value": "", "lessons": ["start", "loop"]}],
    "probe": [{"column": 1, "row": 1}],
    "drag": [{"value": value, "path": PATH} for value in ("0", "7", "outlier")],
    "stroke": [{"path": PATH, "pixel": 0.005, "continues": continues} for continues in (False, True)],
    "invite": [{"value": "https://example.edu/lab/"}],
    "join": [{"value": "ABC-DEF-GHJ"}],
    "vote": [{"value": "3", "round": "earlier"}],
    **dict.fromkeys(("announce", "new round", "end class", "keep up"), ({},)),
    "open": [{"value": "k=2"}],
    "upload": [{"name": "a.csv", "ticket": 9, "size": 10}],
    "chunk": [{"ticket": 9, "start": 0, "value": ""}],
    **dict.fromkeys(("dismiss", "remove", "stop applying", "fix", "solve", "deal", "start over", "clear"), ({},)),
    **dict.fromkeys(("save picture", "remove picture", "csv", "snippets", "undo", "redo", "forget"), ({},)),
    **dict.fromkeys(("restore", "abandon", "more", "cancel", "reset step"), ({},)),
    **dict.fromkeys(("forward", "backward", "reveal", "animation"), ({},)),
}
LINKS = (
    *(f"view={view}" for view in VIEWS),
    *(f"view={view}&set=table&table=iris&k=2" for view in VIEWS),
    *(f"set=drawn&tool={tool}" for tool in ("brush", "centers", "move", "erase")),
    *(f"set=table&table=iris&k=2&{more}" for more in ("columns=0", "columns=3", "columns=0&view=data", "columns=3,4")),
    *(f"present=1&{more}" for more in ("step=3", "set=drawn", "view=data", "view=lessons", "lesson=lecture&page=3")),
    *("set=table", "tool=centers&k=1", "step=0", "unlabeled=1", "set=outlier&tool=add", "view=picture&step=0"),
    *(
        "lesson=start&page=2",
        "lesson=play-first",
        "lesson=play-first&page=2",
        "lesson=unlabeled&page=2",
        "lesson=customers&page=3",
    ),
)


def with_a_table(page):
    upload(page, shoppers())


def with_a_question(page):
    assert upload(page, b"a\n1,234\n2,345\n").pop("asked")


def with_a_saved_segmentation(page):
    with_a_table(page)
    saved = page.send("export", "saved")["download"]["base64"]
    upload(page, b64decode(saved), "saved.json", ticket=3, kind="segmentation")


def test_every_action_is_tried():
    assert MESSAGES.keys() == all_screens().actions.keys()


@pytest.mark.slow
@pytest.mark.parametrize("state", [*LINKS, with_a_table, with_a_question, with_a_saved_segmentation])
def test_no_message_fails_in_any_state(state, caplog):
    page = Page(state) if isinstance(state, str) else Page("view=data")
    if callable(state):
        state(page)
    lab, failures = page.session.lab, []
    for action, messages in MESSAGES.items():
        for message in messages:
            page.session.lab = lab.fork()
            page.send(action, **message)
            failures += [(action, message, record.getMessage().splitlines()[-4:]) for record in caplog.records]
            caplog.clear()
    assert failures == []


@pytest.mark.parametrize(
    ("link", "action"),
    [
        *(("set=table&table=iris&columns=1,2,3", "save picture"), ("view=picture", "csv"), ("view=picture", "fix")),
        *(("view=lessons", "drag"), ("view=picture", "clear")),
    ],
)
def test_a_control_of_another_view_does_nothing(link, action):
    page = Page(link)
    before = page.session.lab.settings
    assert "download" not in page.send(action, **MESSAGES[action][0])
    assert (page.session.lab.settings, page.scene["notices"]) == (before, [])
