"""What is sent ahead is exactly what the real message then brings, and can be found only while that holds."""

import json
import math
import random
from types import SimpleNamespace

import pytest

from kmeans_lab.model.compute import idle
from kmeans_lab.model.protocol import lookahead, session
from kmeans_lab.model.protocol.scene import EVENTS
from kmeans_lab.model.protocol.scene_pack import BASE, FIRST, NEXT, SAME
from tests.model import Page
from tests.model.sending import upload
from tests.samples.tables import shoppers


@pytest.fixture(autouse=True)
def idle_server(monkeypatch):
    monkeypatch.setattr(session, "has_time_to_spare", lambda: True)


class DistantPage(Page):
    """It keeps every scene that was ever sent ahead, so that only the names protect it from a stale one."""

    def __init__(self, query=""):
        self.ahead, self.sizes = {}, []
        super().__init__(query, looks_ahead=True)

    def _receive(self, text):
        if not (pack := json.loads(text).get("ahead")):
            return super()._receive(text)
        self.sizes.append(len(text))
        scenes = [self.state() for _ in pack["names"]]
        for key, codes in pack["codes"].items():
            values, upcoming, value = pack["values"][key], iter(pack["values"][key]), self.scene.get(key)
            for scene, code in zip(scenes, codes + [SAME] * len(scenes), strict=False):
                if code != SAME:
                    value = (
                        self.scene[key] if code == BASE else next(upcoming) if code == NEXT else values[code - FIRST]
                    )
                scene[key] = value
        assert not self.ahead.keys() & pack["names"]
        self.ahead |= zip(pack["names"], scenes, strict=True)
        return None

    def state(self):
        return {key: value for key, value in self.scene.items() if key not in EVENTS}

    def rest(self):
        self.session.look_ahead(math.inf)
        return self

    def foreseen(self, slider, value):
        return self.ahead.get(self.scene["next"][slider].replace("*", str(value)))


DETOURS = ["set=ring", "seeding=farthest", "best=1", "fix=1", "k=9", "centers=0.2,0.2,0.8,0.8", "panel=numbers"]


@pytest.mark.parametrize("query", ["n=40", "n=40&view=choose&kmax=4", "lesson=start&page=2", "an upload"])
def test_a_scene_sent_ahead_is_the_one_that_python_then_sends(query, monkeypatch):
    monkeypatch.setattr(lookahead, "MOST_BYTES", 40_000)
    page, rng, hits = DistantPage(query), random.Random(query), 0
    if query == "an upload":
        upload(page, shoppers())
        page.send("change", "view=explore")
    for _ in range(16):
        if rng.random() < 0.5:
            page.send(*rng.choice([("undo", ""), ("show", ""), *(("change", each) for each in DETOURS)]))
        page.session.look_ahead(rng.choice([0, 1, math.inf, math.inf]))
        for slider in sorted(rng.choices(["k", "start", "step"], k=4)):
            value = max(1, page.scene.get(f"setting.{slider}", 1) + rng.choice([-1, 0, 1]))
            foreseen = page.foreseen(slider, value)
            page.send("change", f"{slider}={value}")
            if foreseen:
                hits += 1
                assert foreseen | {"next": None} == page.state() | {"next": None}
    assert hits >= 5


def test_looking_ahead_leaves_the_lab_as_it_was():
    page, twin = DistantPage(), DistantPage()
    for each in (page, twin):
        each.send("change", "centers=0.2,0.2,0.8,0.8")
    page.rest()
    for action in ("dismiss", "undo", "redo"):
        page.send(action), twin.send(action)
        assert page.state() | {"next": None} == twin.state() | {"next": None}


def test_the_opening_scene_has_every_start_k_and_step_ahead_and_a_drag_needs_no_more():
    page = DistantPage().rest()
    assert len(page.ahead) == 24 + 8 + page.scene["step.last"] + 1
    page.send("change", "start=9")
    page.session.look_ahead(0)
    assert len(page.sizes) == 1 and page.foreseen("start", 24) and not page.foreseen("k", 4)


def test_a_short_rest_brings_only_the_neighbors_and_a_long_one_the_others():
    page = DistantPage("start=12")
    page.session.look_ahead(1)
    last = page.scene["step.last"]
    neighbors = [("start", 11), ("start", 13), ("k", 2), ("k", 4), ("step", last - 1), ("step", 0)]
    assert len(page.ahead) == len(neighbors) and all(page.foreseen(*move) for move in neighbors)
    assert len(page.rest().ahead) == 24 + 8 + last + 1


def test_the_bytes_are_bounded_and_go_to_the_nearest_scenes():
    page = DistantPage("n=1000&start=12").rest()
    assert page.foreseen("start", 13) and page.foreseen("k", 2) and not page.foreseen("start", 24)
    assert page.sizes[0] < 1.25 * lookahead.MOST_BYTES
    assert DistantPage("n=1001").rest().sizes == DistantPage("hide=k,start,steps").rest().sizes == []


def test_nothing_is_sent_ahead_by_a_busy_server_or_before_a_waiting_message(monkeypatch):
    page = DistantPage()
    page.session.post([{}])
    assert page.rest().sizes == []
    page.session.work()
    monkeypatch.setattr(session, "has_time_to_spare", lambda: False)
    assert page.rest().sizes == []


def test_time_to_spare_is_what_a_process_has_left_of_its_idle_share(monkeypatch):
    def at(seconds, cpu):
        monkeypatch.setattr(idle, "time", SimpleNamespace(monotonic=lambda: seconds, process_time=lambda: cpu))

    at(0, 5)
    allowance = idle.Allowance()
    times = [(0, 5), (100, 5), (100.5, 5.5), (101, 6), (200, 105), (201, 105), (202, 105)]
    assert [at(*each) or allowance.is_left() for each in times] == [True, True, True, False, False, False, True]
