"""Reading the visitor's file as their table, reading it another way, and removing it."""

from dataclasses import asdict, replace
from typing import Any

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.footprint import expected_bytes
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.state.vocabulary import LESSONS, OWN, TABLE
from kmeans_lab.model.visit.hiding import hidden_pieces
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.returning import table_key
from kmeans_lab.model.visit.table_records import layout_of, own_records, read_records
from kmeans_lab.model.visit.transfers import Upload
from kmeans_lab.screens.work.uploads import KINDS, FileKind, begin
from kmeans_presets.tables import ReadOptions
from kmeans_presets.tables.wording import quoted


@action("clarify")
def answer(lab: Lab, analysis: Analysis, message: Message) -> Scene | None:
    at = int(message["value"])
    if not lab.uploads or not (question := lab.uploads[0].question) or at >= len(question.choices):
        return None
    upload = lab.uploads[0]
    upload.file.options = asdict(question.answered(_options(upload.file), question.choices[at]))
    return begin(lab, replace(upload, question=None))


@action("reread")
def reread(lab: Lab, analysis: Analysis, message: Message) -> Scene | None:
    """Read the visitor's file again, with one matter decided otherwise. A blank leaves it to the reader."""
    held, matter, value = lab.tables.get(OWN), message["name"], message["value"] or None
    if not held or not isinstance(held.file, bytes):
        return None
    said: dict[str, Any] = {matter: int(float(value)) if matter == "header" and value else value}
    if matter == "transpose":  # the header is then another line
        said = {"transpose": bool(value), "header": None}
    options = held.options
    if matter == "sheet":  # each sheet is read as it was last time
        records = reversed(own_records(analysis.snapshot))
        options = next((each.options for each in records if each.sheet == value), ReadOptions())
    options = replace(options, **said)
    file = replace(lab.files[OWN], size=len(held.file), options=asdict(options), content=None)
    return begin(lab, Upload(OWN, file, held.file))


@action("remove")
def remove(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.put(OWN, None)
    lab.change(table=OWN, set=DEFAULTS.set, k=DEFAULTS.k, seeding=DEFAULTS.seeding)


def _options(file: HeldFile) -> ReadOptions:
    """How to read a file: as the visitor says, and otherwise as it was read last time."""
    records = read_records(file.records)
    return replace(records[-1].options if records else ReadOptions(), **file.options)


def _read(data: bytes, file: HeldFile, progress: Progress) -> HeldTable:
    held = HeldTable(data, file.title, options=_options(file), progress=progress)
    file.options = asdict(held.options)  # a new session then reads it the same way, whatever the records say by then
    return held


def _place(lab: Lab, file: HeldFile) -> Scene | None:
    held, earlier = file.content, lab.tables.get(OWN)
    if earlier and not held.chosen(DEFAULTS):
        held.selection(DEFAULTS)  # raises: a stray paste with nothing to cluster must not replace a table
    is_reread = earlier is not None and lab.files[OWN].ticket == file.ticket
    if earlier and lab.files[OWN].digest == file.digest:
        file.records = [each.as_data() for each in own_records(lab.snapshot())]
    if earlier and is_reread and layout_of(earlier) == layout_of(held):
        lab.files[OWN] = file  # the same rows and columns, so the names and choices still fit
        lab.change()
        return None
    lab.put(OWN, file)
    is_back = _bring_back_work(lab, file)
    if _is_occupied(lab):
        lab.notices = [tr("Loaded {file}. You will find it under Your data.", file=quoted(held.title))]
    else:
        lab.change(set=TABLE, table=OWN)
    said = tr("Your earlier work on {file} is back.", file=quoted(held.title))
    return {"said": said} if is_back and not is_reread else None


def _bring_back_work(lab: Lab, file: HeldFile) -> bool:
    """Give a newly placed table the names and choices in its record. Returns whether there was anything to give."""
    record = next((each for each in read_records(file.records) if each.layout == layout_of(file.content)), None)
    if not record or not record.is_worth_keeping:
        return False
    if record.names.edits:
        lab.names[OWN] = record.names
    if table_key(OWN) in lab.remembered and record.gives_way_to(lab.opening):
        return bool(record.names.edits)
    lab.remembered[table_key(OWN)] = record.choices
    return True


def _is_occupied(lab: Lab) -> bool:
    """Whether a new table must stay out of sight: a lesson's text is about its own points, unless it invites one."""
    settings = lab.settings
    if not settings.lesson or settings.view == LESSONS:
        return settings.view == LESSONS
    return settings.view != "data" or (settings.table != OWN and "table" in hidden_pieces(lab.snapshot()))


KINDS[OWN] = FileKind(_read, _place, lambda data, file: expected_bytes(data, _options(file)))
