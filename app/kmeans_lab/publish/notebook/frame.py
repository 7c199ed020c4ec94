"""The page inside a notebook or another Panel app. It has a frame to itself, so that the two styles stay apart."""

import base64
import gzip
from collections.abc import Callable
from pathlib import Path

import panel as pn
import param
from bokeh.document import Document

from kmeans_core.support.language import speaking, tr
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.document import document, inline_bokeh
from kmeans_lab.shell.channel import Channel


class Frame(Channel):
    packed = param.String(doc="The page, gzipped and in base 64: Panel writes this into a script as it is.")
    silent = param.String(doc="What to say when Python does not answer.")

    _esm = Path(__file__).with_name("frame.js").read_text(encoding="utf-8")

    def __init__(self, lab: Lab, on_change: Callable[[], None]) -> None:
        with speaking(lab.language):
            packed = _packed_page()
            silent = tr(
                "Python is not answering. If the kernel is busy, the lab will catch up. If it was restarted or shut "
                "down, run this cell again."
            )
        super().__init__(lab, packed=packed, silent=silent, sizing_mode="stretch_width", margin=0)
        self._on_change = on_change
        self._is_open = False
        self._served: Document | None = None

    def handle(self, messages: list[Message]) -> None:
        shown_in = pn.state.curdoc
        self._served = shown_in if shown_in and shown_in.session_context else None
        if messages:
            self.post([self._opened(each) if each["action"] == "open" else each for each in messages])
        else:  # a new frame asks whether anyone is here
            self.follow_documents()
            self.send("{}")

    def redraw(self) -> None:
        if self._is_open:
            self.post([{}])

    def caught_up(self) -> None:
        """Watchers may change a served document, which is allowed only in that document's own callback."""
        if self._served:
            self._served.add_next_tick_callback(self._on_change)
        else:
            self._on_change()

    def _opened(self, message: Message) -> Message:
        """A new frame has no link to open. It shows the lab as it is."""
        self._is_open = True
        self.session.forget_shown()
        return {"id": message["id"]}


@per_language
def _packed_page() -> str:
    return base64.b64encode(gzip.compress(document(inline_bokeh(), "").encode(), 6)).decode()
