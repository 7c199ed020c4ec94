"""The copy of the work that the browser keeps, and opening the lab from a link or from that copy.

The browser treats the copy as opaque, and hands it back whole. Files are in it by their tickets alone.
"""

import base64
from typing import Any
from urllib.parse import urlencode

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.drawing import BLANK, Drawing
from kmeans_lab.model.state.links import read_changes
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS, Settings
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.returning import table_key
from kmeans_lab.model.visit.transfers import Upload
from kmeans_lab.screens.work.uploads import begin
from kmeans_presets.tables.wording import quoted

_FILE_FIELDS = ("title", "ticket", "size", "options")


@part(Turn.CONTROLS)
def tickets(analysis: Analysis) -> Scene:
    """The files whose bytes may yet be asked for. The browser lets go of the others that it has announced."""
    now = analysis.snapshot
    files = [each.file for each in now.arrivals]
    if now.is_kept:
        files += [*now.files.values(), *now.history.earlier_files]
    absent = ", ".join(quoted(file.title) for file in _absent(now).values())
    return {
        "tickets": {"last": now.last_ticket, "needed": sorted({file.ticket for file in files} - {0})},
        "absent": f"This tab still has {absent}, but the lab has not read it again." if absent else "",
    }


@part(Turn.CONTROLS, lambda analysis: analysis.snapshot.is_kept)
def kept(analysis: Analysis) -> Scene:
    """In several keys, so that a slider does not send the drawing or the names again."""
    now, drawing = analysis.snapshot, analysis.settings.points
    files = [(kind, file, True) for kind, file in now.files.items() if file.ticket]
    files += [(each.kind, each.file, False) for each in now.arrivals if now.files.get(each.kind) is not each.file]
    return {
        "kept.settings": _query(now.settings),
        "kept.remembered": {key: _query(each) for key, each in now.remembered.items() if key == table_key(each.table)},
        "kept.drawing": "" if drawing is BLANK else drawing.text,
        "kept.names": {
            table: [(name, base64.b64encode(rows).decode()) for name, rows in names.edits]
            for table, names in now.names.items()
        },
        "kept.files": [
            {"kind": kind, "held": held} | {name: getattr(file, name) for name in _FILE_FIELDS}
            for kind, file, held in files
        ],
        "kept.needed": bool(files or now.names or drawing is not BLANK),  # or the link alone will do
    }


@action("open")
def open_lab(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """`value` is the page's link. A page that was here before adds its `opening` link, and what it `kept`."""
    if "opening" in message:
        lab.is_kept = True
        _follow_link(lab, message["opening"])
        lab.opening, lab.remembered = lab.settings, {}
    if message.get("kept"):
        return _restore(lab, message["kept"])
    _follow_link(lab, message["value"])
    if "opening" not in message:
        lab.opening = lab.settings
    lab.begin_afresh()
    return {}


@action("restore")
def ask_again(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    return begin(lab, *(Upload(kind, file) for kind, file in _absent(analysis.snapshot).items()))


@action("abandon")
def abandon(lab: Lab, analysis: Analysis, message: Message) -> None:
    for kind in _absent(analysis.snapshot):
        lab.put(kind, None)


def _absent(now: Snapshot) -> dict[str, HeldFile]:
    """Those that could not be restored, as on a server with no room, or whose restoring was canceled."""
    on_the_way = [each.file for each in now.arrivals]
    return {kind: file for kind, file in now.files.items() if file.content is None and file not in on_the_way}


def _follow_link(lab: Lab, query: str) -> None:
    changes, ignored = read_changes(query)
    if changes.get("view") == "data" and changes.get("columns"):
        changes = {"set": TABLE} | changes  # it can mean nothing else, and the choices then wait for the file
    lab.settings, problems = follow(lab, changes, DEFAULTS)
    lab.notices = [problem.notice for problem in ignored + problems]


def _restore(lab: Lab, copy: dict[str, Any]) -> Scene:
    """All but the files' bytes at once, so that nothing is lost if the connection drops again while they arrive."""
    drawing = Drawing.read(copy["drawing"]) if copy["drawing"] else BLANK
    lab.settings, problems = follow(lab, vars(_settings(copy["settings"])) | {"points": drawing}, DEFAULTS)
    lab.notices = [problem.notice for problem in problems]
    lab.remembered |= {key: _settings(query) for key, query in copy["remembered"].items()}
    for table, edits in copy["names"].items():
        lab.names[table] = Names(tuple((str(name), base64.b64decode(rows)) for name, rows in edits))
    uploads = [Upload(each["kind"], HeldFile(*(each[name] for name in _FILE_FIELDS))) for each in copy["files"]]
    lab.files |= {upload.kind: upload.file for upload, each in zip(uploads, copy["files"], strict=True) if each["held"]}
    lab.last_ticket = max((upload.file.ticket for upload in uploads), default=0)
    lab.begin_afresh()
    return begin(lab, *uploads)


def _query(settings: Settings) -> str:
    """Unlike a link, this leaves nothing out, apart from the drawing."""
    names = (name for name in PARAMETERS if name != "points" and getattr(settings, name) != getattr(DEFAULTS, name))
    return urlencode({name: PARAMETERS[name].write(getattr(settings, name)) for name in names}, safe=",")


def _settings(query: str) -> Settings:
    return Settings(**read_changes(query, view=None)[0])
