"""A cut before or after any message ends in the same state as no cut.

The page's own scripts run without the rest of the page, and the test carries their messages to sessions of its own.
"""

import json
import random
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path

import pytest

import kmeans_lab
from kmeans_lab.model.protocol import session
from kmeans_lab.model.protocol.screen import Turn
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens import all_screens
from tests.samples.tables import shoppers

APP = Path(kmeans_lab.__file__).parent
STAND_INS = {
    "": '<meta charset="utf-8"><body data-most-bytes="1000000">',
    "shell/js/address.js": 'export const openingLink = ""',
    "shell/js/framing.js": "export const isFramed = false",
}
START = """async () => {
  const paths = ["shell/js/scene", "shell/js/outbox", "screens/work/view/files", "screens/work/view/keeping"]
  const [{scene, showChanges}, outbox, {upload}] = await Promise.all(paths.map((path) => import(`./${path}.js`)))
  let [batches, chunksDue] = [[], 0]
  document.addEventListener("lab:send", ({detail}) => (chunksDue -= detail.action === "chunk"))
  window.line = {
    scene,
    act: ({file, ...message}) => (file ? upload(new File([file], message.name)) : outbox.send(message)),
    connect: () => outbox.connectOutbox((batch) => batches.push(batch)),
    cut: () => { outbox.disconnectOutbox(); batches = [] },
    async exchange(updates) {
      for (const changes of updates.map((text) => JSON.parse(text))) {
        chunksDue += "wanted" in changes
        showChanges(changes)
      }
      while (chunksDue) await new Promise(setTimeout)
      return batches.splice(0)
    },
  }
}"""
PATH = {"path": [[0.5, 0.5]], "pixel": 0.05}
# The messages of one inner list are made without waiting for each other's answers.
SCRIPT = [
    [{"action": "change", "value": "n=30&tool=move"}, {"action": "stroke", **PATH}],
    [{"action": "stroke", "path": [[0.9, 0.1]], "pixel": 0.05, "continues": True}],
    [{"action": "change", "value": "tool=add"}, {"action": "stroke", **PATH}],
    [{"file": shoppers(30).decode(), "name": "shop.csv"}],
    [{"action": "change", "value": "view=data&k=3"}, {"action": "rename", "name": "1", "value": "Loyal"}],
    [{"action": "column", "name": "5", "value": False}],
    [{"action": "log", "value": "3"}, {"action": "row", "value": "2"}, {"action": "change", "value": "view=explore"}],
    [{"action": "change", "value": "tool=centers"}, {"action": "stroke", **PATH}],
    [{"action": "stroke", "path": [[-1, 0]], "pixel": 0.05}],
    [{"action": "reread", "name": "header", "value": "2"}],
    [{"action": "reread", "name": "header", "value": "1"}],
    [{"action": "undo"}],
    [{"action": "redo"}],
    [{"action": "remove"}],
    [{"action": "undo"}],
    [{"action": "undo"}],
    [{"action": "undo"}],
    [{"action": "undo"}, {"action": "undo"}, {"action": "redo"}],
]


class Line:
    """Carries messages both ways. At each chance, `is_cut()` says whether the line drops and a new session begins."""

    def __init__(self, page):
        self.page, self.cuts = page, 0
        page.goto("http://localhost/")
        page.evaluate("localStorage.clear()")
        page.evaluate(START)
        self.reconnect()
        self.carry()

    def reconnect(self):
        screens = all_screens()
        screens = replace(screens, parts=[part for part in screens.parts if part.turn == Turn.CONTROLS])
        self.updates = []
        self.session = session.Session(self.updates.append, Lab(), screens)
        self.page.evaluate("() => { line.cut(); return line.connect() }")

    def carry(self, is_cut=lambda: False):
        """Until the page has nothing more to send."""
        while True:
            arriving = next((at for at in range(len(self.updates)) if is_cut()), None)
            batches = self.page.evaluate("(updates) => line.exchange(updates)", self.updates[:arriving])
            self.updates.clear()
            if arriving is not None or is_cut():
                self.cuts += 1
                self.reconnect()
            elif not batches:
                return
            else:
                self.session.post([message for batch in batches for message in json.loads(batch)])
                self.session.work()

    def act(self, *messages):
        self.page.evaluate("(messages) => messages.forEach(line.act)", list(messages))

    @property
    def state(self):
        lab = self.session.lab
        tables = {kind: (held.title, held.table.row_count) for kind, held in lab.tables.items()}
        settings = replace(lab.settings, points=lab.settings.points.text)
        return settings, dict(lab.names), tables, lab.turn


@pytest.fixture
def page(new_page, monkeypatch):
    def serve(route):
        path = route.request.url.removeprefix("http://localhost/")
        body = STAND_INS[path] if path in STAND_INS else (APP / path).read_text(encoding="utf-8")
        route.fulfill(body=body, content_type="text/javascript" if path else "text/html")

    monkeypatch.setattr(session, "PATIENCE", -1)  # each part of the scene travels alone, so a cut can fall between any
    page = new_page()
    page.route("http://localhost/**", serve)
    return page


def states(line, cutter):
    for messages in SCRIPT:
        line.act(*messages)
        line.carry(cutter())
        yield line.state


@pytest.mark.slow
def test_a_cut_at_any_message_ends_in_the_same_state_as_no_cut(page, caplog):
    uncut = list(states(Line(page), lambda: lambda: False))
    assert all(one != other for one, other in pairwise(uncut))

    def at(place):
        chances = count()
        return lambda: next(chances) == place

    for place in count():  # of the cut within each edit, until no edit has that many messages
        line = Line(page)
        assert list(states(line, lambda: at(place))) == uncut, place  # noqa: B023
        if not line.cuts:
            break
    assert place > 20 and caplog.text == ""


@pytest.mark.parametrize("seed", range(3))
def test_so_do_cuts_that_follow_each_other_while_the_file_is_restored(page, seed):
    uncut, dice, line = list(states(Line(page), lambda: lambda: False)), random.Random(seed), Line(page)
    assert list(states(line, lambda: lambda: dice.random() < 0.03)) == uncut and line.cuts > 5


def test_an_edit_waits_for_a_file_that_the_server_has_no_room_for(page, monkeypatch):
    line = Line(page)
    for messages in SCRIPT[3], [{"action": "change", "value": "view=data"}]:
        line.act(*messages)
        line.carry()
    line.act({"action": "rename", "name": "1", "value": "Loyal"})
    with monkeypatch.context() as full:
        full.setattr(memory_budget, "MOST_BYTES", 0)
        line.reconnect()
        line.carry()
    assert "shop.csv" in page.evaluate("line.scene.absent")
    line.act({"action": "restore"})
    line.carry()
    assert [name for name, _ in line.session.lab.names["own"].edits] == ["Loyal"]
