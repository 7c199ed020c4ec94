"""The lab as a web server."""

import asyncio
import ctypes
import errno
import gc
import logging
import platform
import re
import signal
import socket
import webbrowser
from collections.abc import Callable, Collection
from functools import partial

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RedirectHandler

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.publish.server.assets import page_for
from kmeans_lab.publish.server.classes import hub_maker
from kmeans_lab.publish.server.handlers import Files, Health, Visit, host_in, open_lab
from kmeans_lab.publish.server.workers import supervise
from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_lab.shell.channel import close_all
from kmeans_lab.shell.internals import start_sessions
from kmeans_presets.refusal import Refusal

LINGER_MS = 2000  # Bokeh ends a session between once and twice this long after its websocket closes
PING_SECONDS = 45  # keeps a proxy from closing a quiet websocket, and finds visitors who vanished
M_ARENA_MAX = -8  # see `man mallopt`


def serve(
    course: Course,
    address: str,
    port: int,
    open_browser: bool,
    workers: int = 1,
    prefix: str = "",
    origins: Collection[str] = (),
    broker: str = "",
) -> None:
    """Serve until interrupted. Pages at the `origins` may connect, whatever Host a proxy passes on."""
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise Refusal("--prefix must be a path of letters, digits and hyphens, such as /stats/kmeans.")
    if workers < 1:
        raise Refusal("--workers must be at least 1.")
    make_hub = hub_maker(broker, workers)
    sockets = listen(address, port)
    page_for(course)  # before any fork, so that workers share them
    host = "localhost" if address in ("127.0.0.1", "0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    url = f"http://{host}:{sockets[0].getsockname()[1]}{prefix}/"
    print(f"k-means lab is at {url} (Ctrl+C stops it)", flush=True)
    if workers > 1 and not broker:
        print("To invite a class with several workers, add --broker redis://HOST.", flush=True)
    if open_browser:
        webbrowser.open(url)
    job = partial(_run, course, sockets, prefix, origins, make_hub)
    if workers == 1:
        job()
    else:
        supervise(job, workers)


def listen(address: str, port: int) -> list[socket.socket]:
    if not 0 <= port < 2**16:
        raise Refusal("--port must be from 0 to 65535.")
    try:
        return bind_sockets(port, address, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use, perhaps by another lab. Choose another with --port.") from None
        raise Refusal(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None


def _run(
    course: Course, sockets: list[socket.socket], prefix: str, origins: Collection[str], make_hub: Callable[[], Hub]
) -> None:
    logging.getLogger("tornado.access").setLevel(logging.ERROR)  # a browser's request for a missing file is no news
    if platform.libc_ver()[0] == "glibc":  # which would keep tens of freed megabytes for each visitor's thread
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    page_for(course)
    gc.freeze()  # Panel collects garbage after visitors leave; this spares it all that was imported
    asyncio.run(_serve_until_stopped(course, sockets, prefix, origins, make_hub))


async def _serve_until_stopped(
    course: Course, sockets: list[socket.socket], prefix: str, origins: Collection[str], make_hub: Callable[[], Hub]
) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.set))
    _, server = start(course, sockets, prefix, origins, make_hub())
    await stopped.wait()
    server.stop()
    close_all()


def start(
    course: Course, sockets: list[socket.socket], prefix: str, origins: Collection[str], hub: Hub
) -> tuple[Application, HTTPServer]:
    """Begin serving on the running event loop."""
    application, session = start_sessions(partial(open_lab, course, hub), f"{prefix}/ws", LINGER_MS, PING_SECONDS)
    application.settings["course"] = course
    application.settings["allowed_hosts"] = set(map(host_in, origins))
    base = re.escape(prefix)
    # These come before Bokeh's own routes, and leave none of them in reach.
    application.add_handlers(
        ".*",
        [
            (f"(?:{base})?/health", Health),
            (f"{base}/ws", Visit, session),
            (f"{base}/(?i:join)", RedirectHandler, {"url": "./?join=", "permanent": False}),
            (f"{base}/(.*)", Files),
            (f"(?:{base}|/)", RedirectHandler, {"url": f"{prefix}/", "permanent": False}),
            ("(.*)", Files),
        ],
    )
    server = HTTPServer(application)
    server.add_sockets(sockets)
    return application, server
