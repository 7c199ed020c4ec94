"""The Panel component that joins a page to its session."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import Any
from weakref import WeakSet

import panel as pn
from tornado.ioloop import IOLoop

from kmeans_lab.model.compute.jobs import Job
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.session import Session
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens import new_session
from kmeans_lab.shell.internals import Messenger

PROGRESS_PAUSE = 0.3  # seconds; without it, a waiting class's progress bars cost as much as the work itself
# Pairs of a pause in seconds, and how many moves to look ahead after it on the sliders that are not in use. Reaching
# another slider takes a while, and its scenes are wasted if the same one moves again.
LOOKING_AHEAD: Sequence[tuple[float, float]] = ((0, 0), (0.2, 1), (0.5, math.inf))

SESSIONS: WeakSet[Session] = WeakSet()  # those still open


def close_all() -> None:
    """Stop every computation, since a process cannot exit while one of its threads works."""
    for session in list(SESSIONS):
        session.close()


class Channel(Messenger):
    """Computes on a thread, so that one visitor's slow analysis holds up nobody else, and sends on the event loop."""

    _esm = Path(__file__).with_name("channel.js").read_text(encoding="utf-8")

    def __init__(self, lab: Lab, looks_ahead: bool = False, **params: Any) -> None:
        super().__init__(**params)
        send = partial(self._call_on_loop, self.send)
        self.session = new_session(send, lab, progress_pause=PROGRESS_PAUSE, looks_ahead=looks_ahead)
        SESSIONS.add(self.session)
        self._stages = LOOKING_AHEAD if looks_ahead else ()
        self._lock = Lock()
        self._job: Job | None = None
        self._loop: IOLoop | None = None  # the server's; a notebook has none

    def close(self) -> None:
        self.session.close()
        SESSIONS.discard(self.session)

    def receive(self, text: str) -> None:
        visit: Any = pn.state.curdoc and pn.state.curdoc.session_context
        if visit and visit.server_context:
            self._loop = visit.server_context.application_context.io_loop
        self.handle(json.loads(text))

    def handle(self, messages: list[Message]) -> None:
        """Act on a batch from the page."""
        self.post(messages)

    def post(self, messages: list[Message]) -> None:
        """Queue messages for the visitor's thread, which exists only while there is work for it."""
        with self._lock:
            self.session.post(messages)
            if self._job:
                self._job.wakeup.set()
            else:
                self._job = Job()
                Thread(target=self._work, args=(self._job,), name="visitor").start()

    def caught_up(self) -> None:
        """Called whenever the page is up to date. On a server, it is called on the event loop."""

    def _call_on_loop(self, callback: Callable[..., None], *arguments: object) -> None:
        """Even scheduling a callback on a document changes Bokeh's current document, for all threads at once."""
        if self._loop:
            self._loop.add_callback(callback, *arguments)
        else:
            callback(*arguments)

    def _work(self, job: Job) -> None:
        while True:
            job.run(self.session.work)
            self._look_ahead(job)
            with self._lock:
                if not self.session.inbox:
                    self._job = None
                    break
        self._call_on_loop(self.caught_up)

    def _look_ahead(self, job: Job) -> None:
        for pause, reach in self._stages:
            job.wakeup.clear()
            if self.session.inbox or job.wakeup.wait(pause):
                return
            job.run(partial(self.session.look_ahead, reach))
