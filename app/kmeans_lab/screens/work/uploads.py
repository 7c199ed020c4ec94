"""Files from the browser, which announces one and then sends each chunk when it is asked for."""

import base64
import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.footprint import READING_COST
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.protocol.scene import CHUNK_BYTES, Message, Scene
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.transfers import Upload
from kmeans_lab.model.wording import shortened
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import AmbiguousTable, check_size
from kmeans_presets.tables.wording import one_line, quoted
from kmeans_presets.tables.workbooks.rectangle import reserving


class FileKind(NamedTuple):
    """How one kind of file is read and put in the lab. Any of these may refuse, and the lab then stays as it was."""

    read: Callable[[bytes, HeldFile, Progress], Any]  # gives the content, which has `nbytes`
    place: Callable[[Lab, HeldFile], Scene | None]  # puts a new file in the lab; a restored one is in place already
    memory: Callable[[bytes, HeldFile], int] = lambda data, file: len(data) * READING_COST  # reserved before reading


KINDS: dict[str, FileKind] = {}  # each screen adds its own


@action("upload")
def announce(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Refuse a file before any of it is sent, or ask for its first chunk."""
    kind, name, lab.last_ticket = message.get("kind", OWN), message.get("name"), int(message["ticket"])
    title = shortened(one_line(name or ""), 80) or tr("Pasted table")
    file = HeldFile(title, lab.last_ticket, int(message["size"]), dict(message.get("options", {})))
    return begin(lab, Upload(kind, file))


@action("chunk")
def receive(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Take a chunk. The last one is empty, so that the page can say "Reading" before the reading begins."""
    awaited = lab.uploads and (lab.uploads[0].file.ticket, len(lab.uploads[0].data))
    if not awaited or (message["ticket"], message["start"]) != awaited:
        return {}  # of a file that was canceled or overtaken, or sent twice
    upload, chunk = lab.uploads.pop(0), base64.b64decode(message["value"])
    upload.data += chunk
    try:
        if len(upload.data) > upload.file.size or (not chunk and len(upload.data) < upload.file.size):
            raise Refusal(tr("It changed or could not be read while it was sent. Choose it again."))
        if chunk:
            memory_budget.claim(upload, len(upload.data))
            if len(upload.data) == upload.file.size:
                upload.file.digest = hashlib.sha256(upload.data).hexdigest()
            lab.uploads.insert(0, upload)
        else:
            upload.file.records = upload.file.records or message.get("records", ())
            return _read(lab, upload, analysis.progress) | _wanted(lab)
    except AmbiguousTable as question:
        memory_budget.claim(upload, upload.file.size)
        upload.question = question.with_traceback(None)
        lab.uploads.insert(0, upload)
        choices = [{"value": at, "text": shortened(each.label, 80)} for at, each in enumerate(question.choices)]
        return {"asked": True, "question.text": str(question), "question.choices": choices}
    except Refusal as problem:
        earlier = lab.files.get(upload.kind)
        sentences = [tr("Could not load {file}.", file=quoted(upload.file.title)), str(problem)]
        if earlier and earlier.content is not None:
            sentences.append(tr("{file} is still here.", file=quoted(earlier.title)))
        lab.notices = [" ".join(sentences)]
    return _wanted(lab)


@action("cancel")
def cancel(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Drop all uploads and downloads. The session has already stopped any reading."""
    lab.uploads, lab.downloads = [], []


def begin(lab: Lab, *uploads: Upload) -> Scene:
    """Ask for files, in place of any others of their kinds that are on their way."""
    kinds = {upload.kind for upload in uploads}
    for upload in uploads:
        check_size(upload.file.size)
        memory_budget.check(upload.file.size * READING_COST)
    lab.uploads = [*(each for each in lab.uploads if each.kind not in kinds and not each.question), *uploads]
    return _wanted(lab)


def restore_evicted(lab: Lab, before: Analysis) -> Scene:
    """After Undo or Redo, ask again for each file that it brought back, if that was evicted for room."""
    had, has = before.snapshot.files.values(), lab.files.values()
    lab.uploads = [each for each in lab.uploads if each.file in has or each.file not in had]
    evicted = [Upload(kind, file) for kind, file in lab.files.items() if file.content is None and file not in had]
    return begin(lab, *evicted) if evicted else {}


def _wanted(lab: Lab) -> Scene:
    if not lab.uploads:
        return {}
    file, done = lab.uploads[0].file, len(lab.uploads[0].data)
    end = min(done + CHUNK_BYTES, file.size)
    return {"wanted": {"ticket": file.ticket, "start": done, "end": end, "digest": file.digest}}


def _read(lab: Lab, upload: Upload, progress: Progress) -> Scene:
    file, kind = upload.file, KINDS[upload.kind]
    upload.data = bytes(upload.data)
    memory_budget.claim(upload, expected := kind.memory(upload.data, file))
    with reserving(lambda more: memory_budget.claim(upload, expected + more)):
        content = kind.read(upload.data, file, progress)
    memory_budget.claim(content, content.nbytes, instead_of=upload)  # for as long as the lab or its history holds it
    file.content = content
    scene: Scene = {"loaded": True}
    if lab.files.get(upload.kind) is file:
        lab.change()
    else:
        scene |= kind.place(lab, file) or {}
    memory_budget.allow_eviction(file, lab)
    return scene
