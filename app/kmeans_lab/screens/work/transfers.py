"""The progress bar of an upload or a download, and the chunks of a large download."""

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.tables.wording import quoted


@part(Turn.CONTROLS)
def transfer(analysis: Analysis) -> Scene:
    now = analysis.snapshot
    if now.arrivals and not now.arrivals[0].has_question:
        kind, file, received, _ = now.arrivals[0]
        if now.files.get(kind) is file:
            doing = translatable("Restoring {file}")
        else:
            doing = translatable("Sending {file}") if received < file.size else translatable("Reading {file}")
        title, share = file.title, received / file.size if received < file.size else 0
    elif now.departures:
        doing, (title, share) = translatable("Downloading {file}"), now.departures[0]
    else:
        return {"upload.busy": False}
    return {"upload.busy": "true", "upload.text": tr(doing, file=quoted(title)), "upload.share": round(share, 2)}


@action("more")
def next_chunk(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Return the download's next chunk. One goes at a time, so that other messages get through on a slow line."""
    if not lab.downloads:
        return {}
    download = lab.downloads[0]
    scene = next(download.scenes)
    download.sent += 1
    if download.sent == download.count:
        del lab.downloads[0]
    return scene | {"more": bool(lab.downloads)}
