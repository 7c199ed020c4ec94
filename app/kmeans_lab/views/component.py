"""The Panel component that joins one page to its own session."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakSet

from panel.custom import JSComponent

from kmeans_lab.model.lab import Lab
from kmeans_lab.model.session import Session

# A visitor uses one thread at most, and only while something is being computed for them.
_THREADS = ThreadPoolExecutor(max_workers=64, thread_name_prefix="visitor")
SESSIONS: WeakSet[Session] = WeakSet()  # those still open


def close_all() -> None:
    """Drop every computation, since a process cannot exit while one of its threads works."""
    for session in list(SESSIONS):
        session.close()
    _THREADS.shutdown(cancel_futures=True)


class LabComponent(JSComponent):
    """Computes off the event loop, so one visitor's slow analysis holds up nobody else."""

    _esm = Path(__file__).with_name("component.js").read_text(encoding="utf-8")

    def __init__(self, lab: Lab | None = None, **params: Any) -> None:
        super().__init__(**params)
        self.session = Session(self._send_msg, lab)
        SESSIONS.add(self.session)
        self._lock = Lock()
        self._working = False

    def close(self) -> None:
        self.session.close()
        SESSIONS.discard(self.session)

    def _handle_msg(self, data: Any) -> None:
        with self._lock:
            self.session.post(json.loads(data))
            if not self._working:
                self._working = True
                _THREADS.submit(self._work)

    def _work(self) -> None:
        while True:
            self.session.work()
            with self._lock:
                if not self.session.inbox:
                    self._working = False
                    return
