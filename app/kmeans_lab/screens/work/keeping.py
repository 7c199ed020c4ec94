"""The copy of the work that the browser keeps, and opening the lab from a link or from that copy.

The browser treats the copy as opaque, and hands it back whole. Files are in it by their tickets alone.
"""

from dataclasses import replace
from typing import Any

from kmeans_core.support.language import series, tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.state.links import read_changes, read_whole
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.state.vocabulary import LESSON_TABLE, TABLE
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.transfers import Upload
from kmeans_lab.model.visit.work import Work
from kmeans_lab.model.visit.work_copy import CopyReader, file_as_data, steps_as_data, work_as_data
from kmeans_lab.screens.work.uploads import begin
from kmeans_presets.tables.wording import quoted


@part(Turn.CONTROLS)
def tickets(analysis: Analysis) -> Scene:
    """The tickets of the files whose bytes may still be asked for. The browser drops the bytes of the others."""
    now = analysis.snapshot
    files = [each.file for each in now.arrivals]
    if now.is_kept:
        files += [*now.files.values(), *now.history.earlier_files]
    return {"tickets": {"last": now.last_ticket, "needed": sorted({file.ticket for file in files} - {0})}}


@part(Turn.CONTROLS, lambda analysis: analysis.snapshot.is_kept)
def kept(analysis: Analysis) -> Scene:
    """The copy, the last message whose effect it includes, and the state of any file that is being restored.

    One part's keys reach the page together, which the page relies on when it decides what to send again.
    The copy has several keys, so that a slider does not send the drawing or the names again.
    """
    now = analysis.snapshot
    copy = work_as_data(Work(now.settings, now.files, now.names, now.remembered))
    new = [each for each in now.arrivals if now.files.get(each.kind) is not each.file]
    copy["files"] += [file_as_data(each.kind, each.file, is_held=False) for each in new]
    absent = series(quoted(file.title) for file in _absent(now).values())
    return {
        **{f"kept.{key}": value for key, value in copy.items()},
        "kept.pointer": [now.turn, now.dragged_row],
        "kept.history": [list(steps_as_data(steps, copy)) for steps in now.history.steps],
        "kept.needed": bool(copy["files"] or copy["names"] or copy["drawing"]),  # or the link alone will do
        "progress": now.records.stored,
        "kept_through": now.last_message,
        "restoring": any(now.files.get(each.kind) is each.file for each in now.arrivals),
        "absent": tr("This tab still has {file}, but the lab has not read it again.", file=absent) if absent else "",
    }


@action("open")
def open_lab(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Open the link in `value`, or else the `kept` copy if the page has one. `opening` is the link for Reset."""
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
    """The files that are not being restored, because the server had no room or the visitor canceled."""
    on_the_way = [each.file for each in now.arrivals]
    return {kind: file for kind, file in now.files.items() if file.content is None and file not in on_the_way}


def _follow_link(lab: Lab, query: str) -> None:
    changes, ignored = read_changes(query)
    if changes.get("view") == "data" and changes.get("columns"):
        changes = {"set": TABLE} | changes  # it can mean nothing else, and the choices then wait for the file
    lab.settings, problems = follow(lab, changes, DEFAULTS)
    lab.notices = [problem.notice for problem in ignored + problems]


def _restore(lab: Lab, copy: dict[str, Any]) -> Scene:
    """Put back all but the files' bytes, and ask for those. Nothing is then lost if the connection drops again."""
    lab.settings, problems = follow(lab, vars(read_whole(copy["settings"])), DEFAULTS)  # its lesson may be gone by now
    lab.notices = [problem.notice for problem in problems]
    reader = CopyReader(copy, {kind: file for kind, file in lab.files.items() if kind == LESSON_TABLE})
    work = reader.work({})
    lab.take_up(replace(work, settings=replace(lab.settings, points=work.settings.points)))
    lab.turn, lab.dragged_row = copy.get("pointer", (0, None))
    lab.begin_afresh()
    lab.history.undos, lab.history.redos = map(reader.steps, copy.get("history", ([], [])))
    uploads = [Upload(each["kind"], reader.file(each)) for each in copy["files"]]
    lab.last_ticket = max((file.ticket for file in reader.files.values()), default=0)
    return begin(lab, *uploads)
