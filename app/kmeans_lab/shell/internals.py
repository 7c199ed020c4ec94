"""All that the lab uses of Panel and Bokeh beyond their documented interfaces. js/internals.js is the browser's half.

Before raising the caps on either library in pyproject.toml, check these two files against it.
"""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bokeh.application.handlers import FunctionHandler
from bokeh.document import Document
from bokeh.embed import json_item
from bokeh.protocol.message import Message
from bokeh.server.tornado import BokehTornado
from bokeh.server.views.ws import WSHandler
from bokeh.util.paths import static_path
from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.custom import JSComponent
from panel.io.application import Application
from panel.io.resources import DIST_DIR
from panel.io.state import state
from tornado.ioloop import IOLoop

BOKEH_JS = static_path() / "js" / "bokeh.min.js"  # the core bundle is all that the charts use
# BokehJS must present a token, but the server names each session itself.
TOKEN = base64.urlsafe_b64encode(b'{"session_id": "unnamed"}').decode().rstrip("=")
PANEL_OPTIONS = '<script type="esms-options">{"shimMode": true}</script>'


def panel_scripts() -> list[Path]:
    """Return the scripts that a Panel component needs after BOKEH_JS, in the order in which they must run."""
    panel = DIST_DIR / "panel.min.js"
    bundles = [BOKEH_JS.with_name("bokeh-widgets.min.js")]
    if b"@bokehjs/models/widgets/tables" in panel.read_bytes():  # Panel 1.9 imports these 88 kB, and 1.12 does not
        bundles.append(BOKEH_JS.with_name("bokeh-tables.min.js"))
    (shim,) = DIST_DIR.glob("bundled/reactiveesm/es-module-shims*/dist/es-module-shims.min.js")
    return [*bundles, shim, panel]


def bare_document(figure: Any) -> dict[str, Any]:
    """Return a figure's JSON without Panel's model definitions and an area for notices, which take time to build."""
    document: Any = json_item(figure)["doc"]
    document["config"]["attributes"]["notifications"] = None
    return {key: value for key, value in document.items() if key != "defs"}


class Messenger(JSComponent):
    """A component that trades text with its script."""

    def send(self, text: str) -> None:
        self._send_msg(text)

    def receive(self, text: str) -> None:
        raise NotImplementedError

    def _handle_msg(self, data: Any) -> None:
        self.receive(data)

    def follow_documents(self) -> None:
        """jupyter_bokeh, for VS Code and Colab, shows a model in a new document, while Panel sends to the first one."""
        for ref, (model, _) in list(self._models.items()):
            if ref in state._views and model.document:
                viewable, root, _, comm = state._views[ref]
                state._views[ref] = (viewable, root, model.document, comm)

    def serve_unseen(self, document: Document) -> None:
        """Be a document's only root, with none of the styles or banners that Panel and Bokeh would add."""
        document.config.update(reconnect_session=False, notify_connection_status=False)
        self.server_doc(document, location=False)
        document.roots[0].update(stylesheets=[])  # Panel's own come from a CDN


class SessionSocket(WSHandler):
    """A session lives exactly as long as its websocket, so any worker or replica can take any request."""

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        """Swap the client's token for a new one, so that nobody can ask for another visitor's session."""
        return super().select_subprotocol([*subprotocols[:1], generate_jwt_token(generate_session_id())])

    async def send_message(self, message: Message[Any]) -> None:
        if message.msgtype == "ERROR":  # Bokeh has logged the traceback, and would also send it
            message.content = {"text": "The request failed.", "traceback": None}
        await super().send_message(message)


def start_sessions(
    visit: Callable[[Document], None], socket_path: str, linger_ms: int, ping_seconds: int
) -> tuple[BokehTornado, dict[str, Any]]:
    """A running application that calls `visit` for each session, and the arguments of its `SessionSocket`."""
    application = BokehTornado(
        Application(FunctionHandler(visit)),
        check_unused_sessions_milliseconds=linger_ms,
        unused_session_lifetime_milliseconds=linger_ms,
        keep_alive_milliseconds=0,
        websocket_ping_interval=ping_seconds,
    )
    application.initialize(IOLoop.current())
    application.start()
    return application, {"application_context": application.applications["/"], "bokeh_websocket_path": socket_path}
