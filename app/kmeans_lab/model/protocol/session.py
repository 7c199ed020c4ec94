"""The conversation with one page: messages in, changes to the scene out.

It does not know how messages travel, and starts no threads. Its host queues them with `post`, and then calls `work`.
"""

import logging
import time
import traceback
from collections import deque
from collections.abc import Callable
from functools import partial

from kmeans_core.support.language import speaking, tr
from kmeans_lab.model.compute.idle import has_time_to_spare
from kmeans_lab.model.compute.jobs import Outdated, begin_request, checkpoint
from kmeans_lab.model.protocol.lookahead import Lookahead
from kmeans_lab.model.protocol.scene import EVENTS, Message, Scene, emptied, encode, flatten, join
from kmeans_lab.model.protocol.screen import Screens
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.refusal import Refusal

PATIENCE = 0.08  # seconds; a slower scene is sent bit by bit, with the missing parts marked as busy

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        send: Callable[[str], None],
        lab: Lab,
        screens: Screens,
        progress_pause: float = 0,
        looks_ahead: bool = False,
    ) -> None:
        """`progress_pause` is the seconds added between messages that tell nothing but progress.

        A session `looks_ahead` if its host is a network away from its page, and will call `look_ahead`.
        """
        self.lab, self.screens = lab, screens
        self.inbox: deque[Message] = deque()
        self._send, self._progress_pause = send, progress_pause
        self._lookahead = Lookahead() if looks_ahead else None
        self._closed = False
        self._shown: dict[str, str] = {}
        self._ready: Scene = {}
        self._sent_at = 0.0

    def post(self, messages: list[Message]) -> None:
        """Queue messages. Safe to call while `work` runs elsewhere, which then drops what it is drawing."""
        self.inbox.extend(messages)

    def forget_shown(self) -> None:
        """Send the whole scene next time, because the page has been loaded again."""
        self._shown = {}

    def close(self) -> None:
        """Stop working for a visitor who has left, and free their data."""
        self._closed = True
        self.inbox.clear()
        self.lab.release()
        self._shown, self._ready = {}, {}

    def work(self) -> None:
        """Act on every message, and bring the page up to date."""
        while self.inbox:
            begin_request()
            self._sent_at = time.monotonic()
            try:
                while self.inbox:
                    message = self.inbox.popleft()
                    if "lang" in message:
                        self.lab.language = self.lab.course.languages.get(message["lang"])
                    with speaking(self.lab.language):
                        self._act(message)
                with speaking(self.lab.language):
                    self._draw()
            except Outdated:
                continue
            except Exception as error:
                self._clear_busy()
                with speaking(self.lab.language):
                    self._ready["notices"] = [{"text": text} for text in _notices_of(error)]
            self._flush()
        if self._closed:
            self.close()  # again, for what was finished while they left

    def look_ahead(self, reach: float) -> None:
        """Send the scenes that the sliders lead to. It stops at a message, or when the process has no time to spare."""
        if not self._lookahead:
            return
        try:
            begin_request(self._check_idle, in_background=True)
            progress = partial(checkpoint, self._check_idle)
            with speaking(self.lab.language):
                pack = self._lookahead.pack(self.lab, self.screens, self._shown, progress, reach)
            if pack.names and not self._closed:
                self._send(join({"ahead": pack.to_json()}))
        except Outdated:
            pass
        except Exception as error:
            _log_failure(error)

    def _check_idle(self, share: float) -> None:
        if self._closed or self.inbox or not has_time_to_spare():
            raise Outdated

    def _act(self, message: Message) -> None:
        if self._lookahead:
            self._ready |= self._lookahead.note(message)
        if "id" in message:
            self._ready["answered"] = self.lab.last_message = message["id"]
        try:
            extra = self._apply(message) if "action" in message else {}
            if large := extra.pop("chunks", None):
                self.lab.downloads.append(large)
                extra["more"] = True
            self._ready |= extra
            if extra.keys() & {"download", "chunk"}:
                self._flush()  # or the next message's chunk would replace it
        except Refusal as refusal:
            self.lab.notices = [str(refusal)]
        except Outdated:
            raise
        except Exception as error:  # the scene is still drawn, or it would go on saying that a file is being read
            self.lab.notices = _notices_of(error)
        finally:
            self._ready["busy.action"] = None

    def _apply(self, message: Message) -> Scene:
        with self.lab.gesture(bool(message.get("continues"))):
            analysis = self.lab.analysis(lambda share: self._report("action", share, can_drop=False))
            return self.screens.actions[message["action"]](self.lab, analysis, message) or {}

    def _draw(self) -> None:
        name = ""
        analysis = self.lab.analysis(lambda share: self._report(name, share))
        parts = self.screens.parts_for(analysis)
        self._clear_busy()  # a part that was dropped halfway may no longer be on show
        self._ready |= {f"busy.{waiting.name}": 0 for waiting in parts}
        drawn: Scene = {}
        for part in parts:
            self._report(name := part.name, 0)
            drawn |= (scene := part.draw(analysis))
            self._ready |= scene | {f"busy.{name}": None}
            if part.sent_at_once and part.sent_at_once(analysis):
                self._flush()
        if self.lab.has_forgotten:  # hidden parts of the page may still quote the forgotten file
            self._ready |= emptied(self._shown, apart_from={*flatten(drawn), *self._ready})
            self.lab.has_forgotten = False

    def _clear_busy(self) -> None:
        self._ready |= {key: None for key in (*self._shown, *self._ready) if key.startswith("busy.")}

    def _report(self, name: str, share: float, can_drop: bool = True) -> None:
        checkpoint(partial(self._show_progress, name, can_drop), share)

    def _show_progress(self, name: str, can_drop: bool, share: float) -> None:
        """Raise Outdated if the work is no longer wanted. Otherwise, send what is ready if it is taking long."""
        if self._closed or any(self._interrupts(each, can_drop) for each in self.inbox.copy()):
            raise Outdated
        if time.monotonic() - self._sent_at > PATIENCE + (0 if self._ready else self._progress_pause):
            self._ready[f"busy.{name}"] = round(share, 2)
            self._flush()

    def _interrupts(self, message: Message, can_drop: bool) -> bool:
        """Return whether a waiting message ends the work in hand.

        The next move of a gesture waits until the last has been answered, or a steady drag would never be drawn.
        """
        must_wait = message.get("continues") and "answered" in self._ready
        return message.get("action") == "cancel" or (can_drop and not must_wait)

    def _flush(self) -> None:
        changes = {key: value for key, value in encode(self._ready).items() if self._shown.get(key) != value}
        self._shown |= {key: value for key, value in changes.items() if key not in EVENTS}
        self._ready = {}
        if changes:
            self._send(join(changes))
        self._sent_at = time.monotonic()


def _notices_of(error: Exception) -> list[str]:
    """Log a failure, and return what to tell the visitor. A host reports its own network's failures."""
    _log_failure(error)
    return [] if isinstance(error, ConnectionError) else [tr("Something went wrong. Reset the lab or reload the page.")]


def _log_failure(error: Exception) -> None:
    """Log the traceback and the error's type, but not its message, which may quote the visitor's data."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("A visitor's request failed. Traceback:\n%s%s", where, type(error).__name__)
