"""Whose work runs next, when many visitors want something at once.

A job is one thread's work for one visitor. It can be paused wherever it reports progress. There are two queues, and
each runs one job at a time. A request starts in the light queue, where those that have used the least CPU go first.
Once it has used LIGHT_SECONDS or waited OVERTAKING_SECONDS, it moves to the heavy queue, in order of arrival.

Outside a job, as in Pyodide or a notebook's own thread, nothing is ever paused.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from threading import Event, Lock
from typing import TypeAlias

Report: TypeAlias = Callable[[float], None]  # takes the share done, and may raise Outdated

LIGHT_SECONDS = 0.05  # of CPU
OVERTAKING_SECONDS = 2.0  # after its arrival, in which lighter requests may pass one
REPORT_SECONDS = 0.4  # between a waiting job's progress reports


class Outdated(Exception):
    """Raised inside a computation whose result its visitor no longer wants."""


class Queue:
    """Runs one job at a time, lowest rank first. If a job outlasts its turn, the next one starts beside it.

    Each job that is still running doubles the next turn, so that only a few ever share the CPU and hold working arrays.
    """

    def __init__(self, turn_seconds: float) -> None:
        self.turn_seconds = turn_seconds
        self.waiting: dict[Job, float] = {}  # with their ranks
        self.running: dict[Job, float] = {}  # with the times at which their turns end
        self._lock = Lock()

    def join(self, job: "Job", rank: float) -> None:
        with self._lock:
            self.running.pop(job, None)
            self.waiting[job] = rank
        self.advance()

    def leave(self, job: "Job") -> None:
        with self._lock:
            self.running.pop(job, None)
            self.waiting.pop(job, None)
        self.advance()

    def advance(self) -> None:
        """Start the first waiting job, unless it is still another's turn."""
        with self._lock:
            now = time.monotonic()
            if self.waiting and all(ends < now for ends in self.running.values()):
                job = min(self.waiting, key=self.waiting.__getitem__)
                self.running[job] = now + self.turn_seconds * 2 ** len(self.running)
                del self.waiting[job]
                job.wakeup.set()


LIGHT, HEAVY = Queue(turn_seconds=0.04), Queue(turn_seconds=2.0)
_current: ContextVar["Job | None"] = ContextVar("job", default=None)


class Job:
    def __init__(self) -> None:
        self.wakeup = Event()  # set when what it waits for may have changed, or its visitor has sent a message
        self.futures: set[SharedFuture] = set()  # the results that it is computing
        self.share = 0.0
        self._report: Report = _ignore
        self._queue = LIGHT
        self._arrived = self._cpu_at_arrival = 0.0

    def run(self, work: Callable[[], None]) -> None:
        """Do `work` as this job, on the calling thread."""
        token = _current.set(self)
        try:
            work()
        finally:
            _current.reset(token)
            self._queue.leave(self)
            self._report = _ignore  # it holds the visitor's data

    def begin(self, arrived: float, report: Report) -> None:
        self._queue.leave(self)
        self._queue, self._arrived, self._cpu_at_arrival = LIGHT, arrived, time.thread_time()
        self.share, self._report = 0.0, report
        self._wait_for_turn()

    def checkpoint(self, report: Report, share: float) -> None:
        self.share, self._report = share, report
        report(share)
        if self._queue is LIGHT or self in HEAVY.waiting:  # a heavy job whose turn has come runs to its end
            self._wait_for_turn()

    def wait_for(self, result: "SharedFuture") -> None:
        """Let others run until the result is done. Until then, the job that computes it skips the queues."""
        self._queue.leave(self)
        result.add_done_callback(lambda _: self.wakeup.set())
        try:
            result.waiters.add(self)
            result.owner.wakeup.set()
            while not result.done():
                self._sleep(REPORT_SECONDS, result.owner.share)
        finally:
            result.waiters.discard(self)
        self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        used = time.thread_time() - self._cpu_at_arrival
        rank = math.inf if self._arrived == math.inf else used  # work in the background comes last
        is_light = self._queue is LIGHT and used < LIGHT_SECONDS
        if not (is_light and self._wait_in(LIGHT, rank, deadline=self._arrived + OVERTAKING_SECONDS)):
            LIGHT.leave(self)
            self._wait_in(HEAVY, self._arrived)

    def _wait_in(self, queue: Queue, rank: float, deadline: float = math.inf) -> bool:
        """Returns whether the job may go on, or False if the deadline came first."""
        self._queue = queue
        queue.join(self, rank)
        while self in queue.waiting and not any(future.waiters for future in self.futures):
            if time.monotonic() > deadline:
                return False
            self._sleep(min(queue.turn_seconds, REPORT_SECONDS), self.share)
            queue.advance()
        return True

    def _sleep(self, seconds: float, share: float) -> None:
        """The time that waiting takes does not make a job heavy."""
        before = time.thread_time()
        self.wakeup.wait(seconds)
        self.wakeup.clear()
        self._report(share)
        self._cpu_at_arrival += time.thread_time() - before


class SharedFuture(Future[None]):
    """Done when the job that made it has finished computing something that other jobs may need, or has failed."""

    def __init__(self) -> None:
        super().__init__()
        self.owner = _current.get() or Job()
        self.waiters: set[Job] = set()
        self.owner.futures.add(self)

    def finish(self) -> None:
        self.owner.futures.remove(self)
        self.set_result(None)

    def wait(self) -> None:
        if job := _current.get():
            job.wait_for(self)
        else:
            self.result()


def _ignore(share: float) -> None:
    pass


def begin_request(report: Report = _ignore, in_background: bool = False) -> None:
    """Start a new request in the light queue. One `in_background` lets all others go first."""
    if job := _current.get():
        job.begin(math.inf if in_background else time.monotonic(), report)


def checkpoint(report: Report, share: float) -> None:
    """Report the share done, and wait if it is another job's turn."""
    if job := _current.get():
        job.checkpoint(report, share)
    else:
        report(share)
