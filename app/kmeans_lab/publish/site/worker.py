"""Runs in Pyodide, for worker.js and precompile.js."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens import new_session

OWN_LESSONS = Path("/lab/own_lessons")


class Host:
    def __init__(self, send: Callable[[str], None], next_turn: Callable[[], object]) -> None:
        self._send, self._next_turn = send, next_turn
        self._session = new_session(self._send_and_listen, Lab(Course(OWN_LESSONS if OWN_LESSONS.exists() else None)))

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


def bytecode() -> str:
    """Return JSON with the base 64 bytecode of every module that the lab imports, by the path of its source."""
    import base64
    import importlib.util
    import marshal
    import pkgutil

    for package in ("kmeans_presets", "kmeans_lab.model", "kmeans_lab.screens"):
        for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            importlib.import_module(found.name)
    host = Host(lambda changes: None, lambda: None)
    host.post('[{"action": "open", "value": ""}]')
    host.work()
    header = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # unchecked against the source (PEP 552)
    compiled = {}
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and str(spec.origin).endswith(".py"):
            compiled[spec.origin] = base64.b64encode(header + marshal.dumps(spec.loader.get_code(spec.name))).decode()
    return json.dumps(compiled)
