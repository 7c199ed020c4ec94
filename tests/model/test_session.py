from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model.compute import space
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.protocol import session
from kmeans_lab.model.state.vocabulary import PANELS
from kmeans_presets import CATALOG
from tests.model import Page, analysis_of
from tests.model.sending import drawn


def assert_every_view_of_it_draws(query):
    page = Page(query)
    changes = [
        *(f"panel={name}" for name in PANELS),
        "beside=truth",
        "beside=scaling",
        "lines=1",
        "tool=centers",
        "fix=1",
    ]
    for change in changes:
        assert page.send("change", change)["notices"] == []
    for step in range(page.scene.get("step.last", -1) + 1):
        assert page.send("change", f"step={step}")["notices"] == []
    return page.scene


@pytest.mark.parametrize("name", CATALOG)
def test_stepping_ends_at_the_readouts_answer(name):
    scene = assert_every_view_of_it_draws(f"set={name}&k=4&start=5&seeding=k-means++")
    assert scene["readout.wcss"] in scene["scatter.sentence"]


@pytest.mark.parametrize("more", ["", "&scale=1", "&seeding=farthest", "&centers=0.5,0.5,0.5,0.5"])
@pytest.mark.parametrize(
    ("points", "k"),
    [([], 1), ([0.5, 0.5], 1), ([0.1, 0.1] * 3 + [0.4, 0.4] * 2, 2), ([(x / 10, 0.3) for x in range(9)], 3)],
    ids=["none", "one", "duplicates", "a line"],
)
def test_degenerate_drawings(points, k, more):
    scene = assert_every_view_of_it_draws(drawn(points) + more)
    assert scene["setting.k"] == min(k, 2 if "centers" in more else 3)
    assert scene["no_points"] == (not points)


def test_two_centers_on_one_spot_explain_the_jump():
    assert "no points jumped" in Page("centers=0.5,0.5,0.5,0.5&step=3").scene["scatter.sentence"]


def test_one_answer_always_has_the_same_colors():
    first = analysis_of("")
    for start in first.starts.answers[0]:
        other = analysis_of(f"start={start + 1}")
        np.testing.assert_array_equal(other.slots[other.run.labels], first.slots[first.run.labels])


def test_only_changes_are_sent(monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", 60)
    page = Page()
    page.send("change", "start=17")
    assert "scatter/points/slot" in page.updates[-1]
    assert not [key for key in page.updates[-1] if key.startswith("elbow") or key == "scatter/points/x"]


def test_slow_parts_are_marked_busy_and_outdated_work_is_dropped(monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", -1)
    page = Page()
    page.updates.clear()
    receive = page.session._send

    def interrupt(text):
        receive(text)
        if page.scene["link"].startswith("set=ring") and page.scene["busy.scatter"] is None:
            page.session.post([{"id": 99, "action": "change", "value": "set=lattice"}])

    page.session._send = interrupt
    page.send("change", "set=ring")
    assert page.updates[0]["busy.elbow"] == 0
    assert [update["elbow.title"] for update in page.updates if "elbow.title" in update] == [
        Page("set=lattice").scene["elbow.title"]
    ]
    assert page.scene["busy.elbow"] is None


def test_every_move_of_a_steady_drag_is_drawn(monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", 60)
    page, draw = Page(), session.Session._draw
    page.updates.clear()
    drag = {"action": "drag", "value": "0", "continues": True}
    moves = [{"id": 100 + at, "path": [[at / 10, 0.5]], **drag} for at in range(5)]

    def draw_as_the_next_arrives(self):
        self.post([moves.pop(0)] if moves else [])
        draw(self)

    monkeypatch.setattr(session.Session, "_draw", draw_as_the_next_arrives)
    page.session.post([moves.pop(0)])
    page.session.work()
    drawn = [update["answered"] for update in page.updates if "readout.wcss" in update]
    assert drawn == [100, 101, 102, 103, 104]


def test_a_part_that_leaves_the_page_halfway_does_not_stay_busy(monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", -1)
    page = Page()
    receive = page.session._send

    def leave(text):
        receive(text)
        page.session._send = receive
        page.session.post([{"action": "change", "value": "view=lessons"}])

    page.session._send = leave
    assert {value for key, value in page.send("change", "k=4").items() if key.startswith("busy.")} == {None}


def test_a_full_drawing_refuses_more_and_loses_nothing():
    page = Page("n=5000&k=1&kmax=3&tool=add")
    scene = page.send("stroke", path=[[0.5, 0.5]], pixel=0.002)
    assert "up to 5,000 points" in scene["notices"][0]["text"]
    assert scene["setting.n"] == 5000


def test_the_cache_forgets_the_least_recently_used():
    cache, computed = Cache(megabytes=2), []
    for key in "abacab":
        cache.get(key, lambda key=key: computed.append(key), size=10**6)
    assert computed == list("abcb")


def test_one_visitors_slow_fit_does_not_hold_up_another():
    began, release = Event(), Event()
    slow = Analysis(analysis_of("set=noise&sample=777").snapshot, lambda share: began.set() or release.wait(30))
    with ThreadPoolExecutor(2) as threads:
        threads.submit(lambda: slow.starts)
        assert began.wait(30)
        other = threads.submit(lambda: Page("set=noise&sample=778").scene["readout.wcss"])
        finished = wait([other], timeout=15).done
        release.set()
    assert finished


def test_a_failure_shows_a_plain_notice_and_leaves_nothing_busy(monkeypatch, caplog):
    page, private = Page(), "a visitor's value"

    def fail(*_):
        raise KeyError(private)

    monkeypatch.setattr("kmeans_core.find_elbow", fail)
    scene = page.send("change", "set=ring")
    assert scene["notices"][0]["text"].startswith("Something went wrong")
    assert {value for key, value in scene.items() if key.startswith("busy.")} == {None}
    assert "KeyError" in caplog.text
    assert private not in caplog.text


def test_a_file_whose_reading_fails_is_no_longer_said_to_be_read(monkeypatch):
    monkeypatch.setattr("kmeans_lab.screens.work.uploads._read", lambda *_: 1 / 0)
    page = Page("view=data")
    assert page.send("upload", ticket=1, size=3)["upload.busy"]
    scene = page.send("chunk", "YSxi", ticket=1, start=0)
    assert scene["notices"][0]["text"].startswith("Something went wrong") and not scene["upload.busy"]


def test_an_analysis_keeps_to_its_snapshot():
    lab = Page().session.lab
    analysis = lab.analysis()
    lab.change(k=5)
    assert (analysis.k, len(analysis.run.centers), lab.analysis().k) == (3, 3, 5)


def test_only_a_refusal_becomes_a_notice(caplog):
    scene = Page("tool=centers").send("drag", "first", path=[[0.5, 0.5]])
    assert scene["notices"][0]["text"].startswith("Something went wrong") and "ValueError" in caplog.text


def test_no_k_is_fitted_twice(monkeypatch):
    fitted, fit, fit_several = [], km.fit, space.fit_several
    monkeypatch.setattr(km, "fit", lambda points, k, *more, **named: fitted.append(k) or fit(points, k, *more, **named))
    monkeypatch.setattr(
        space, "fit_several", lambda points, ks, *more: fitted.extend(ks) or fit_several(points, ks, *more)
    )
    Page("sample=4242").send("change", "k=6")
    assert sorted(fitted) == list(range(1, 9))
