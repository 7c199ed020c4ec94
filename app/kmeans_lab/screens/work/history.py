"""Undo and Redo, and the files that are kept for them."""

from kmeans_core.support.language import series, tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.work.uploads import restore_evicted
from kmeans_presets.tables.wording import quoted


@part(Turn.CONTROLS)
def history(analysis: Analysis) -> Scene:
    undo, redo, earlier_files, _ = analysis.snapshot.history
    titles = series(dict.fromkeys(quoted(file.title) for file in earlier_files))
    return {
        "history.on": True,
        "history.any": bool(undo or redo),
        "history.undo": tr("Undo: {what} (Ctrl+Z)", what=undo) if undo else tr("Nothing to undo"),
        "history.redo": tr("Redo: {what} (Ctrl+Shift+Z)", what=redo) if redo else tr("Nothing to redo"),
        "history.no_undo": not undo,
        "history.no_redo": not redo,
        "history.files": tr("Still in memory for Undo and Redo: {files}.", files=titles) if titles else "",
    }


@action("undo")
def undo(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    said = tr("Undone: {what}.", what=label) if (label := lab.undo()) else tr("Nothing to undo.")
    return {"said": said} | restore_evicted(lab, analysis)


@action("redo")
def redo(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    said = tr("Redone: {what}.", what=label) if (label := lab.redo()) else tr("Nothing to redo.")
    return {"said": said} | restore_evicted(lab, analysis)


@action("forget")
def forget(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    lab.history.forget_files(lab.work)
    lab.has_forgotten = True
    return {"said": tr("The earlier files are gone from memory.")}
