"""The lab as a web server."""

import asyncio
import signal
import webbrowser

import panel as pn
from jinja2 import Template
from tornado.web import RequestHandler

from kmeans_lab.model.lab import Lab
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.views import page
from kmeans_lab.views.component import LabComponent

_DOCUMENT = Template(
    """{% from macros import embed %}<!DOCTYPE html>
<html lang="en">
<head>{{ head }}</head>
<body class="loading">
{{ body }}
{% for doc in docs %}{% for root in doc.roots %}<div hidden>{{ embed(root) }}</div>{% endfor %}{% endfor %}
{{ bokeh_js }}
{{ plot_script }}
</body>
</html>"""
)


class Health(RequestHandler):
    """Answers without opening a session."""

    def get(self) -> None:
        self.write("ok")


def serve(address: str, port: int, open_browser: bool, course: Course) -> None:
    """Serve until interrupted."""
    page.body()
    server = pn.io.server.get_server(
        {"/": lambda: _visit(course)},
        port=port,
        address=address,
        location=False,
        # Sessions hold no cookie or credential for another site to borrow, and the public name is not known here.
        websocket_origin="*",
        extra_patterns=[(r"/health", Health)],
    )
    server.start()
    url = f"http://{'localhost' if address in ('127.0.0.1', '0.0.0.0') else address}:{server.port}/"
    print(f"k-means lab is at {url} (Ctrl+C stops it)", flush=True)
    if open_browser:
        webbrowser.open(url)
    loop = server.io_loop
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(loop.stop))
    loop.start()


def _visit(course: Course) -> LabComponent:
    component, document = LabComponent(Lab(course)), pn.state.curdoc
    assert document is not None
    document.config.update(reconnect_session=False, notify_connection_status=False)  # the page has its own way
    document.template = _DOCUMENT
    document.template_variables.update(head=page.head(), body=page.body())
    pn.state.on_session_destroyed(lambda _: component.close())
    return component
