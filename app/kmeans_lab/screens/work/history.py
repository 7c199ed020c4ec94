"""Undo and Redo, and the files that are kept for them."""

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.work.uploads import restore_evicted
from kmeans_presets.tables.wording import quoted


@part(Turn.CONTROLS)
def history(analysis: Analysis) -> Scene:
    undo, redo, earlier_files, _ = analysis.snapshot.history
    titles = ", ".join(dict.fromkeys(quoted(file.title) for file in earlier_files))
    return {
        "history.on": True,
        "history.any": bool(undo or redo),
        "history.undo": f"Undo {undo} (Ctrl+Z)" if undo else "Nothing to undo",
        "history.redo": f"Redo {redo} (Ctrl+Shift+Z)" if redo else "Nothing to redo",
        "history.no_undo": not undo,
        "history.no_redo": not redo,
        "history.files": f"Still in memory for Undo and Redo: {titles}." if titles else "",
    }


@action("undo")
def undo(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    said = f"Undid {label}." if (label := lab.undo()) else "Nothing to undo."
    return {"said": said} | restore_evicted(lab, analysis)


@action("redo")
def redo(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    said = f"Redid {label}." if (label := lab.redo()) else "Nothing to redo."
    return {"said": said} | restore_evicted(lab, analysis)


@action("forget")
def forget(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    lab.history.forget_files(lab.work)
    lab.has_forgotten = True
    return {"said": "The earlier files are gone from memory."}
