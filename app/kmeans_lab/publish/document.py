"""The whole HTML document: the lab's page, between BokehJS and the script of whatever hosts it."""

import base64
import json
import zlib
from pathlib import Path

from kmeans_core.support.language import current_language
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.screens import new_session
from kmeans_lab.shell import page
from kmeans_lab.shell.bundling import bundle
from kmeans_lab.shell.internals import BOKEH_JS
from kmeans_lab.shell.menu import Menu

HERE = Path(__file__).parent


def document(bokeh: str, host: str, menu: Menu = ()) -> str:
    """Return the whole HTML document. `bokeh` and `host` are HTML; the host's script calls `kmeansLab.connect`."""
    language = current_language()
    return (
        f'<!DOCTYPE html>\n<html lang="{language.tag}" dir="{language.direction}">\n'
        f"<head>\n{page.head(menu)}\n{bokeh}\n</head>\n"
        f'<body class="loading">\n{page.body(menu)}\n{host}\n</body>\n</html>\n'
    )


def linked_script(address: str) -> str:
    return f'<script defer src="{address}"></script>'


def inline_bokeh() -> str:
    return f"<script>{BOKEH_JS.read_text(encoding='utf-8')}</script>"


def packed_bokeh() -> str:
    """Return a script element that holds BokehJS compressed. The host's script must await `bokehIsUnpacked`."""
    return script("unpacking.js", PACKED_BOKEH=base64.b64encode(zlib.compress(BOKEH_JS.read_bytes(), 9)).decode())


def script(name: str, **constants: object) -> str:
    """Return a script element that declares the constants and runs a module, named by its path from this folder."""
    declared = "".join(f"const {key} = {json.dumps(value)}\n" for key, value in constants.items())
    code = bundle([HERE / name])
    return '<script type="module">\n' + declared.replace("<", "\\u003c") + code + "</script>"


def opening_picture() -> str:
    """Return a script element that shows the opening scene while Python is still on its way."""
    return script("opening.js", OPENINGS=[_scene(query) for query in ("", "embed=1")])


def _scene(query: str) -> Scene:
    scene: Scene = {}
    session = new_session(lambda changes: scene.update(json.loads(changes)))
    session.post([{"action": "open", "value": query}])
    session.work()
    return scene
