"""Builds the single file from the page, BokehJS and every recording."""

import base64

from kmeans_core.support.language import tr
from kmeans_lab.publish.document import document, packed_bokeh
from kmeans_lab.publish.recorded.contents import Contents
from kmeans_lab.publish.recorded.recording import record_all
from kmeans_presets.tables import Table

IN_A_FILE = {"link.lacks": "", "history.on": False}  # the table is in the file itself, and nothing is made


def single_file(contents: Contents, table: Table | None, title: str) -> str:
    recordings = record_all(contents.packs(), table, title)
    packs = {name: {"base64": base64.b64encode(pack).decode()} for name, pack in recordings.items()}
    notice = tr("Ignored {setting} in the link: this file holds no recording of that.")  # the script fills it in
    host = contents.player("single_file/file.js", packs, NOTICE=notice, IN_A_FILE=IN_A_FILE)
    return document(_style(contents) + packed_bokeh(), host)


def _style(contents: Contents) -> str:
    """Return a style element that hides all controls but those that work here, including any added later."""
    shows = [f'[data-action="show"][value="{query}"]' for query in ("", *contents.scenarios())]
    kept = ", ".join([*contents.working_controls(), *shows, '[data-action="dismiss"]', "[data-image]"])
    holders = "label:has(input, select), fieldset, details, .sets, .scenarios, .tabs, .panel-choice, .axes, nav"
    holders += ", #handles, #probe, .key-drag, #tool-hint, [data-opens=more]"
    dead = f"[data-action]:not({kept}), :is({holders}):not(:has({kept}))"
    alive = ".masthead h1 { flex: 1; } .sets { display: grid; }"  # even in a frame, a table has its sets beside it
    return f"<style>{dead} {{ display: none !important; }} {alive}</style>"
