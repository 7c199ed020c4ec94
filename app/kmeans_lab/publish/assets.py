"""The files that the server hands out. They are the same for every visitor, so each is built and compressed once."""

import base64
import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from panel.io.resources import DIST_DIR

from kmeans_lab.publish.document import BOKEH_JS, document, linked_script, opening_picture, script
from kmeans_lab.views import page

# BokehJS must present a token, but the server names each session itself.
TOKEN = base64.urlsafe_b64encode(b'{"session_id": "unnamed"}').decode().rstrip("=")


@dataclass(frozen=True)
class Asset:
    media_type: str
    caching: str
    plain: bytes
    gzipped: bytes
    fingerprint: str

    @staticmethod
    def of(content: bytes, media_type: str, caching: str) -> "Asset":
        return Asset(media_type, caching, content, gzip.compress(content, 6), hashlib.sha256(content).hexdigest()[:16])


@cache
def assets() -> dict[str, Asset]:
    """By path, with the page itself at the empty one."""
    scripts = {}
    for path in (BOKEH_JS, *_panel_scripts()):
        asset = Asset.of(path.read_bytes(), "text/javascript", "public, max-age=31536000, immutable")
        scripts[f"static/{asset.fingerprint}/{path.name}"] = asset
    bokeh, *others = map(linked_script, scripts)
    host = [
        opening_picture(),
        '<div id="panel-root" hidden></div>',
        '<script type="esms-options">{"shimMode": true}</script>',
        *others,
        script("server.js", TOKEN=TOKEN),
    ]
    html = document(bokeh, page.body(), "\n".join(host))
    return scripts | {"": Asset.of(html.encode(), "text/html", "no-cache")}


def _panel_scripts() -> list[Path]:
    """Panel's bundle, after the Bokeh bundles that it builds on and the shim that loads a component's script."""
    panel = DIST_DIR / "panel.min.js"
    code = panel.read_text(encoding="utf-8")
    modules = {"widgets": "@bokehjs/models/widgets", "tables": "@bokehjs/models/widgets/tables"}
    bundles = [BOKEH_JS.with_name(f"bokeh-{name}.min.js") for name, module in modules.items() if module in code]
    return [*bundles, *DIST_DIR.glob("bundled/reactiveesm/es-module-shims*/dist/es-module-shims.min.js"), panel]
