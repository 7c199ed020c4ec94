"""Runs in Pyodide, and answers the messages that worker.js passes on."""

import json
from collections.abc import Callable
from pathlib import Path

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.site.languages import SiteLanguages
from kmeans_lab.screens import new_session

OWN_LESSONS = Path("/lab/own_lessons")


class Host:
    def __init__(self, send: Callable[[str], None], next_turn: Callable[[], object]) -> None:
        self._send, self._next_turn = send, next_turn
        course = Course(OWN_LESSONS if OWN_LESSONS.exists() else None)
        course.languages = SiteLanguages(OWN_LESSONS.parent)
        self._session = new_session(self._send_and_listen, Lab(course))

    def post(self, batch: str) -> None:
        self._session.post(json.loads(batch))

    def work(self) -> None:
        self._session.work()

    def _send_and_listen(self, changes: str) -> None:
        """Send changes, and then let the worker take a newer message, if this browser can suspend Python."""
        from pyodide.ffi import can_run_sync, run_sync

        self._send(changes)
        if can_run_sync():
            run_sync(self._next_turn())
