"""Many visitors at once. Their work is scripted and their clocks are made up, so no machine changes the order."""

import os
import subprocess
import sys
import threading
import time
import tracemalloc
from queue import SimpleQueue
from types import SimpleNamespace
from weakref import WeakKeyDictionary

import pytest

from kmeans_core.support.language import ENGLISH
from kmeans_lab.model.compute import held_table, jobs
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.footprint import expected_bytes
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.screen import Part, Screens, Turn
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.shell.channel import Channel
from kmeans_presets.tables import ReadOptions
from tests.browser.serving import SOURCE_PATH
from tests.model import Page
from tests.model.sending import upload

cpu = threading.local()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.fixture(autouse=True)
def clocks(monkeypatch):
    clock = SimpleNamespace(now=0.0, thread_time=lambda: getattr(cpu, "used", 0.0))
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(jobs, "time", clock)
    monkeypatch.setattr(jobs, "REPORT_SECONDS", 0.01)
    yield clock
    until(is_quiet)
    assert not any(queue.running or queue.waiting for queue in (jobs.LIGHT, jobs.HEAVY))


def is_quiet():
    return all(thread.name != "visitor" for thread in threading.enumerate())


def spend(progress, seconds):
    cpu.used = getattr(cpu, "used", 0.0) + seconds
    progress(0.5)


class Visitor:
    """A real channel and session, whose only part does what it is asked to."""

    def __init__(self):
        self.channel, self.done = Channel(Lab()), SimpleQueue()
        self.channel.session.screens = Screens([Part(self.draw, Turn.PLOT, (), None)], {})

    def draw(self, analysis):
        self.done.put(self.work(analysis.progress))
        return {}

    def ask(self, work):
        self.work = work
        self.channel.post([{}])
        until(lambda: not self.channel.session.inbox)
        return self

    def answer(self):
        return self.done.get(timeout=60)

    def is_in(self, queue):
        return self.channel._job in (*queue.waiting, *queue.running)


class Slow:
    """Work that is heavy from its first report, and then takes a step each time that it is let."""

    def __init__(self, log=None, name="slow", seconds=0.1):
        self.log, self.name, self.seconds = [] if log is None else log, name, seconds
        self.steps, self.begun, self.is_heavy = threading.Semaphore(0), 0, False

    def __call__(self, progress):
        self.begun += 1
        self.is_heavy = True
        spend(progress, self.seconds)
        for _ in range(3):
            assert self.steps.acquire(timeout=60)
            self.log.append(self.name)
            spend(progress, 0.1)
        return self.name


def heavy_visitor(work, slow):
    visitor = Visitor().ask(work)
    until(lambda: slow.is_heavy and visitor.is_in(jobs.HEAVY))
    return visitor


def test_heavy_jobs_finish_in_turn_and_a_light_one_goes_ahead():
    log = []
    works = [Slow(log, name) for name in "abc"]
    visitors = [heavy_visitor(work, work) for work in works]
    assert Visitor().ask(lambda progress: "light").answer() == "light" and log == []
    for work in reversed(works):
        work.steps.release(3)
    assert [visitor.answer() for visitor in visitors] == list("abc")
    assert "".join(log) == "aaabbbccc"


def test_no_thread_outlives_its_work():
    thread = Visitor().ask(lambda progress: threading.current_thread()).answer()
    until(lambda: not thread.is_alive())
    assert thread is not threading.current_thread()


def test_a_very_long_job_holds_up_the_next_for_one_turn_and_is_not_paused_for_it(clocks):
    long, short, last = Slow(name="L"), Slow(name="s"), Slow()
    visitors = [heavy_visitor(work, work) for work in (long, short)]
    short.steps.release(3)
    assert short.log == []
    clocks.now += jobs.HEAVY.turn_seconds + 0.1
    assert visitors[1].answer() == "s" and long.log == []
    later = heavy_visitor(last, last)
    long.steps.release(3)
    assert visitors[0].answer() == "L" and last.log == []
    last.steps.release(3)
    assert later.answer()


def test_visitors_who_keep_changing_their_minds_do_not_starve_an_upload(clocks):
    """Four were there first, and each asks for something new before the last thing is done."""

    def endless(progress):
        while True:
            spend(progress, 0.1)
            time.sleep(0.001)

    def change(visitor):
        clocks.now += 0.01
        begun = threading.Event()
        visitor.ask(lambda progress: begun.set() or endless(progress))
        until(lambda: begun.is_set() and visitor.is_in(jobs.HEAVY))

    restless, reading = [Visitor() for _ in range(4)], Slow()
    try:
        for visitor in restless:
            change(visitor)
        uploader = heavy_visitor(reading, reading)
        reading.steps.release(3)
        for visitor in restless:
            assert reading.log == []
            change(visitor)
        assert uploader.answer() == "slow"
    finally:
        for visitor in restless:
            visitor.channel.close()


def test_lighter_jobs_pass_a_light_one_but_not_for_long(clocks, monkeypatch):
    monkeypatch.setattr(jobs.LIGHT, "turn_seconds", 60)
    began, go_on, passed, release = (threading.Event() for _ in range(4))

    def nearly_heavy(progress):
        began.set()
        assert go_on.wait(60)
        spend(progress, 0.9 * jobs.LIGHT_SECONDS)
        return "old"

    old, new = Visitor().ask(nearly_heavy), Visitor()
    assert began.wait(60)
    new.work = lambda progress: passed.set() or release.wait(60)
    new.channel.post([{}])
    until(lambda: new.is_in(jobs.LIGHT))
    go_on.set()
    assert passed.wait(60) and old.done.empty()
    clocks.now += jobs.OVERTAKING_SECONDS + 0.1
    assert old.answer() == "old" and new.done.empty()
    release.set()


def test_few_slow_jobs_ever_run_at_once(clocks):
    works = [Slow() for _ in range(8)]
    visitors = [heavy_visitor(work, work) for work in works]
    for _ in range(10):
        clocks.now += 1.01 * jobs.HEAVY.turn_seconds
        jobs.HEAVY.advance()
    assert list(jobs.HEAVY.running) == [visitor.channel._job for visitor in visitors[:4]]  # after 1, 3 and 7 turns
    for work in works:
        work.steps.release(3)


def test_a_job_that_never_reports_holds_up_no_light_one(clocks):
    began, release = threading.Event(), threading.Event()
    silent = Visitor().ask(lambda progress: began.set() or release.wait(60))
    assert began.wait(60)
    clocks.now += 1
    assert Visitor().ask(lambda progress: "light").answer() == "light"
    release.set()
    assert silent.answer()


@pytest.mark.parametrize("first", ["stays", "leaves", "moves on"])
def test_work_under_way_is_shared_and_taken_over_once_if_its_first_visitor_drops_it(first):
    cache, slow = Cache(1), Slow()

    def shared(progress):
        return cache.get("key", lambda: slow(progress), 1)

    owner = heavy_visitor(shared, slow)
    others = [Visitor().ask(shared) for _ in range(5)]
    until(lambda: len(cache._pending[ENGLISH, "key"].waiters) == 5)
    if first == "leaves":
        owner.channel.close()
    elif first == "moves on":
        owner.work = lambda progress: "something else"
        owner.channel.post([{}])
        slow.steps.release()
        assert owner.answer() == "something else"  # before the shared work is done
    slow.steps.release(4)
    assert [visitor.answer() for visitor in others] == ["slow"] * 5 and slow.begun == (1 if first == "stays" else 2)
    until(is_quiet)
    assert owner.done.qsize() == (first == "stays")


def test_work_that_nobody_waits_for_is_dropped():
    cache, slow = Cache(1), Slow()
    owner = heavy_visitor(lambda progress: cache.get("key", lambda: slow(progress), 1), slow)
    waiter = Visitor().ask(owner.work)
    until(lambda: cache._pending[ENGLISH, "key"].waiters)
    assert waiter.ask(lambda progress: "moved on").answer() == "moved on"
    owner.channel.close()
    slow.steps.release(3)
    until(is_quiet)
    assert len(slow.log) <= 1 and "key" not in cache and not cache._pending


def test_queued_work_goes_on_as_soon_as_another_job_needs_it():
    cache, ahead = Cache(1), Slow()
    first = heavy_visitor(ahead, ahead)

    def shared(progress):
        return cache.get("key", lambda: spend(progress, 0.1) or "shared", 1)

    queued = Visitor().ask(shared)
    until(lambda: queued.is_in(jobs.HEAVY))
    assert Visitor().ask(shared).answer() == "shared" and ahead.log == []
    ahead.steps.release(3)
    assert (first.answer(), queued.answer()) == ("slow", "shared")


def test_a_failure_is_not_shared():
    cache = Cache(1)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0, 1)
    assert cache.get("key", lambda: 2, 1) == 2


def survey(encoding="utf-8", newline="\n"):
    rows = [",".join(str((row * 7 + at * at) % 5) for at in range(40)) for row in range(5)]
    return newline.join([",".join(f"q{at}" for at in range(40)), *rows * 3000]).encode(encoding)


@pytest.mark.parametrize(
    "file", [survey(), survey("utf-16", "\r\n"), survey(newline="\r")], ids=["plain", "UTF-16", "CR"]
)
def test_a_files_memory_is_known_before_it_is_read(file):
    assert expected_bytes(file, ReadOptions()) == pytest.approx(HeldTable(file, "").nbytes, rel=0.15)


def test_a_file_that_will_not_fit_is_not_read(monkeypatch):
    page, file = Page("view=data"), survey()
    monkeypatch.setattr(memory_budget, "_claims", WeakKeyDictionary())
    monkeypatch.setattr(memory_budget, "_labs", WeakKeyDictionary())
    monkeypatch.setattr(memory_budget, "MOST_BYTES", 10 * len(file))
    monkeypatch.setattr(held_table, "read", lambda *_: pytest.fail("it was read"))
    upload(page, file)
    assert "no room" in page.scene["notices"][0]["text"]


def test_a_long_stroke_of_the_eraser_takes_little_memory():
    page = Page("n=2000&k=1&kmax=3&tool=erase")
    tracemalloc.start()
    page.send("stroke", path=[[0.5, at / 4000] for at in range(4000)], pixel=0.002)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert page.scene["setting.set"] == "drawn" and peak < 8 * 2000 * 4000 / 4


def test_a_bad_memory_limit_is_named():
    variables = os.environ | {"KMEANS_LAB_TABLES_MB": "2 GB", "PYTHONPATH": SOURCE_PATH}
    command = [sys.executable, "-m", "kmeans_lab", "serve", "--no-browser", "--port", "0"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert result.stderr.startswith("kmeans-lab: KMEANS_LAB_TABLES_MB must be") and "'2 GB'" in result.stderr
