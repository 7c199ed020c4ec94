"""The visitor's work and its latest history as plain data, which the browser keeps for the next session."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.state.drawing import BLANK, Drawing
from kmeans_lab.model.state.links import read_whole, write_whole
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit.history import UndoStep
from kmeans_lab.model.visit.table_records import names_as_data, read_names
from kmeans_lab.model.visit.work import UndoLabel, Work

Data: TypeAlias = dict[str, Any]

MOST_STEPS = 10  # each way
MOST_LENGTH = 50_000  # of those steps as text, since they are sent again with each edit
_FILE_FIELDS = ("title", "ticket", "size", "options")


def work_as_data(work: Work) -> Data:
    """The work, with each file as a ticket for the bytes that the browser holds."""
    drawing = work.settings.points
    return {
        "settings": write_whole(work.settings),
        "remembered": {key: write_whole(each) for key, each in work.remembered.items() if each != work.settings},
        "drawing": "" if drawing is BLANK else drawing.text,
        "names": {table: names_as_data(names) for table, names in work.names.items()},
        "files": [file_as_data(kind, file) for kind, file in work.files.items() if file.ticket],
    }


def file_as_data(kind: str, file: HeldFile, is_held: bool = True) -> Data:
    """A file that is not held is on its way to replace the one of its kind."""
    return {"kind": kind, "held": is_held} | {name: getattr(file, name) for name in _FILE_FIELDS}


def steps_as_data(steps: Sequence[UndoStep], now: Data) -> Iterator[Data]:
    """The nearest steps, nearest first. Each leaves out the drawing or the names if they are the same as `now`."""
    length = 0
    for step in reversed(steps[-MOST_STEPS:]):
        start, end = (
            {
                key: value
                for key, value in work_as_data(work).items()
                if key not in ("drawing", "names") or value != now[key]
            }
            for work in (step.start, step.end)
        )
        yield (data := {"label": step.label.message, "file": step.label.file, "start": start, "end": end})
        if (length := length + len(json.dumps(data))) > MOST_LENGTH:
            return


class CopyReader:
    """Reads one copy. Its steps share a file or a drawing wherever they did before, since they compare by identity."""

    def __init__(self, copy: Data, lesson_files: Mapping[str, HeldFile]) -> None:
        self._copy, self._lesson_files = copy, lesson_files
        self.files: dict[str, HeldFile] = {}  # all that have been read
        self._drawings = {"": BLANK}

    def work(self, differences: Data) -> Work:
        """The copy's work, with a step's differences from it."""
        data = self._copy | differences
        if (text := data["drawing"]) not in self._drawings:
            self._drawings[text] = Drawing.read(text)
        settings = replace(read_whole(data["settings"]), points=self._drawings[text])
        remembered = {
            key: replace(read_whole(each), points=settings.points) for key, each in data["remembered"].items()
        }
        files = {each["kind"]: self.file(each) for each in data["files"] if each["held"]}
        # If a reload could not keep the visitor's file, the next one must not get its names.
        names = {table: read_names(each) for table, each in data["names"].items() if table != OWN or OWN in files}
        return Work(settings, {**self._lesson_files, **files}, names, remembered)

    def file(self, data: Data) -> HeldFile:
        """The file, without its content."""
        return self.files.setdefault(json.dumps(data, sort_keys=True), HeldFile(*(data[name] for name in _FILE_FIELDS)))

    def steps(self, data: Sequence[Data]) -> list[UndoStep]:
        return [
            UndoStep(UndoLabel(each["label"], each.get("file", "")), self.work(each["start"]), self.work(each["end"]))
            for each in reversed(data)
        ]
