"""What the server answers: its files, a health check, and the websocket of each visitor's Panel session."""

import logging
import re
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from bokeh.document import Document
from tornado.web import HTTPError, RequestHandler

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.server.assets import assets, page_for
from kmeans_lab.publish.server.classes import Redraws
from kmeans_lab.screens.lecture.room import Attendance
from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_lab.shell.channel import Channel
from kmeans_lab.shell.internals import SessionSocket

_channels: WeakKeyDictionary[Document, Channel] = WeakKeyDictionary()
_sockets: WeakValueDictionary[str, "Visit"] = WeakValueDictionary()  # by the secret that each page makes up


class Files(RequestHandler):
    def get(self, path: str) -> None:
        asset = assets().get(path) if path else page_for(self.settings["course"], self.get_argument("lang", ""))
        if not asset:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{asset.media_type}; charset=utf-8")
        self.set_header("Cache-Control", asset.caching)
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", f'W/"{asset.fingerprint}"')
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(asset.gzipped)
        else:
            self.write(asset.plain)

    head = get


class Health(RequestHandler):
    """Answers without opening a session."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write("ok")

    head = get


class Visit(SessionSocket):
    def check_origin(self, origin: str) -> bool:
        """Return whether the page came from this same host or from an allowed one. This replaces Bokeh's list."""
        hosts = {self.request.host.lower(), *self.settings["allowed_hosts"]}
        page = host_in(origin)
        if page in hosts or re.sub(r":\d+$", "", page) in hosts:  # nginx's usual `Host $host` has no port
            return True
        _report_refusal(page[:100], self.request.host[:100])
        return False

    def get_compression_options(self) -> dict[str, Any] | None:
        """Return None on the visitor's own machine, where compressing takes longer than sending."""
        return None if self.request.host_name in ("localhost", "127.0.0.1", "[::1]") else {"compression_level": 1}

    def open(self) -> None:
        """Begin a visit, and end the same page's earlier one, whose connection may have died unnoticed."""
        self.set_nodelay(True)
        if page := self.get_argument("page", ""):
            if (earlier := _sockets.get(page)) and earlier.ws_connection:  # it is still open
                earlier.free_lab()
                earlier.close()
            _sockets[page] = self
        super().open()

    def on_close(self) -> None:
        self.free_lab()
        super().on_close()

    def free_lab(self) -> None:
        """Free the visitor's files now. Bokeh ends the session seconds later, after a reload has sent them again."""
        if self.connection and (channel := _channels.pop(self.connection.session.document, None)):
            _close(channel)


def open_lab(course: Course, hub: Hub, document: Document) -> None:
    """Give a new session its own lab."""
    channel = _channels[document] = Channel(Lab(course), looks_ahead=True)
    channel.session.lab.attendance = Attendance(hub, Redraws(lambda: channel.post([{}])).request)
    document.on_session_destroyed(lambda _: _close(_channels.pop(document, channel)))
    channel.serve_unseen(document)


def _close(channel: Channel) -> None:
    channel.session.lab.attendance.close()
    channel.close()


def host_in(address: str) -> str:
    """Return the host name and any port, from an address with or without its scheme and path."""
    return address.split("://", 1)[-1].partition("/")[0].lower()


@lru_cache(maxsize=100)  # once, though a page keeps trying
def _report_refusal(page: str, host: str) -> None:
    logging.getLogger(__name__).warning(
        "Refused a websocket from a page on %r, because the request's Host is %r. "
        "If that page is yours, have the proxy pass on Host, or name the page's host with --allow-origin.",
        page,
        host,
    )
