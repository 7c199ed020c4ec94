"""One visitor's state. Actions change it; everything else reads a snapshot of it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import PurePath
from threading import RLock
from types import MappingProxyType
from typing import Any, TypeVar

from kmeans_core.support.language import current_language, tr
from kmeans_core.support.progress import Progress
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.held_table import HeldTable, Source
from kmeans_lab.model.compute.snapshot import Arrival, Snapshot, Undoable
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.normalization import changed, normalized
from kmeans_lab.model.state.settings import DEFAULTS, Settings
from kmeans_lab.model.state.vocabulary import LESSON_TABLE, OWN, TABLE
from kmeans_lab.model.visit.history import History, UndoStep
from kmeans_lab.model.visit.returning import returned, table_key, to_remember
from kmeans_lab.model.visit.transfers import Download, Upload
from kmeans_lab.model.visit.work import UndoLabel, Work, label_of_change

T = TypeVar("T")


class Lab:
    def __init__(self, course: Course = BUILT_IN) -> None:
        self.lock = RLock()  # held for a whole gesture, since Python and a page may both drive one lab
        self.course, self.records = course, Records()
        self.language = current_language()  # that of the page, which loads again to change it
        self.is_reported = False  # whether a course site keeps the records
        self.cache = Cache(megabytes=16)
        self.opening = DEFAULTS  # where Reset leads
        self.files: dict[str, HeldFile] = {}  # at most one of each kind: the visitor's table, a lesson's, …
        self.names: dict[str, Names] = {}
        self.remembered: dict[str, Settings] = {}  # as each table and view was left
        self.history = History()
        self.uploads: list[Upload] = []  # the first is under way
        self.downloads: list[Download] = []
        self.is_kept = False  # whether the browser keeps the work, to bring it back
        self.last_ticket = 0
        self.last_message = 0  # the page's number for the last one that was acted on
        self.has_forgotten = False  # after Forget now, until the page has been cleared of that file's text
        self.notices: list[str] = []  # the next gesture clears them
        self.undo_label = ""  # a `translatable` name makes the gesture a step of the history, whatever it changes
        self.turn = 0  # the center that the next click places
        self.dragged_row: int | None = None
        self.attendance: Any = None  # in a class
        self._settings = DEFAULTS
        self._began = self.work  # as it was when this gesture began

    @staticmethod
    def for_lesson(course: Course, lesson: Lesson) -> "Lab":
        """A new lab that holds the lesson's table."""
        lab = Lab(course)
        lab.borrow(lesson)
        return lab

    def snapshot(self) -> Snapshot:
        with self.lock:
            undo, redo = (self._next(steps) for steps in (self.history.undos, self.history.redos))
            return Snapshot(
                settings=self._settings,
                files=MappingProxyType(dict(self.files)),
                tables=MappingProxyType(self.tables),
                names=MappingProxyType(dict(self.names)),
                remembered=MappingProxyType(dict(self.remembered)),
                opening=self.opening,
                course=self.course,
                records=self.records,
                is_reported=self.is_reported,
                cache=self.cache,
                notices=tuple(self.notices),
                turn=self.turn,
                history=Undoable(
                    str(undo.label) if undo else "",
                    str(redo.label) if redo else "",
                    self.history.earlier_files(self.work),
                    (tuple(self.history.undos), tuple(self.history.redos)),
                ),
                arrivals=tuple(
                    Arrival(each.kind, each.file, len(each.data), bool(each.question)) for each in self.uploads
                ),
                departures=tuple((each.title, each.sent / each.count) for each in self.downloads),
                is_kept=self.is_kept,
                last_ticket=self.last_ticket,
                last_message=self.last_message,
                dragged_row=self.dragged_row,
                attendance=self.attendance,
            )

    def fork(self) -> "Lab":
        """A lab to try a change of settings on. It has the same files and results, and leaves this one as it is."""
        with self.lock:
            other = _with_own_containers(self)
            other.history, other.lock = _with_own_containers(self.history), RLock()
            return other

    def analysis(self, progress: Progress = None) -> Analysis:
        return Analysis(self.snapshot(), progress)

    @property
    def space(self) -> Space:
        return self.snapshot().space

    @property
    def tables(self) -> dict[str, HeldTable]:
        return {kind: file.content for kind in (OWN, LESSON_TABLE) if (file := self.files.get(kind)) and file.content}

    @property
    def work(self) -> Work:
        return Work(self._settings, dict(self.files), dict(self.names), dict(self.remembered))

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        """Replace all settings at once, so that no change is ever half applied."""
        self._settings = normalized(settings, {}, self.snapshot())
        self.remembered |= to_remember(self._settings)

    def change(self, **changes: Any) -> None:
        self.settings = self.after(changes)

    def after(self, changes: Mapping[str, Any]) -> Settings:
        """The settings that changes lead to."""
        settings = changed(self.settings, **changes)
        return returned(self.settings, changes, self.snapshot().at(settings).settings, self.remembered) or settings

    @contextmanager
    def gesture(self, continues: bool = False) -> Iterator[None]:
        """Run one thing that the visitor does. If it makes or discards work, it becomes one step of the history."""
        with self.lock:
            if not continues:
                self.notices, self.undo_label, self._began = [], "", self.work
            yield
            before, after = self._began, self.work
            is_named = self.undo_label and before.settings != after.settings
            if done := UndoLabel(self.undo_label) if is_named else label_of_change(before, after):
                self.history.record(done, before, after)

    def undo(self) -> str:
        """Undo one step. Returns its label, or "" if there is none."""
        return self._take(self.history.undos, self.history.redos)

    def redo(self) -> str:
        return self._take(self.history.redos, self.history.undos)

    def take_up(self, work: Work) -> None:
        """Put other work in place of the lab's own."""
        self.files, self.names, self.remembered = dict(work.files), dict(work.names), dict(work.remembered)
        if work.settings.lesson and (lesson := self.course.find(work.settings.lesson)):
            self.borrow(lesson)
        self.settings = work.settings

    def begin_afresh(self) -> None:
        """Empty the history, so that it starts from what the lab holds now."""
        self.history, self.undo_label, self._began = History(), "", self.work

    def put(self, kind: str, file: HeldFile | None) -> None:
        """Put a file, or none, in place of the one of its kind. The choices and names made for that one go with it."""
        if self.files.pop(kind, None):
            self.names.pop(kind, None)
            self.remembered.pop(table_key(kind), None)
        if file:
            self.files[kind] = file

    def hold(self, source: Source | HeldTable, title: str = "", name: str = OWN) -> None:
        """Show a table, given as a file's bytes, text, a Table or a Dataset. Bad input raises a Refusal."""
        table = source if isinstance(source, HeldTable) else HeldTable(source, title or tr("Your table"))
        self.put(name, HeldFile(table.title, content=table))
        self.change(set=TABLE, table=name)

    def borrow(self, lesson: Lesson) -> None:
        """Put the lesson's table beside the visitor's own. Names given to its segments last from step to step."""
        if lesson.table:
            table, held = self.course.table_of(lesson), self.tables.get(LESSON_TABLE)
            if not held or held.table is not table:
                title = PurePath(lesson.table).name
                self.put(LESSON_TABLE, HeldFile(title, content=HeldTable(table, title)))

    def release(self) -> None:
        """Drop the visitor's data."""
        self.files, self.names, self.uploads, self.downloads = {}, {}, [], []
        self.begin_afresh()
        self.cache.clear()

    def _next(self, steps: list[UndoStep]) -> UndoStep | None:
        return steps[-1] if steps and steps[-1].is_allowed_at(self._settings) else None

    def _take(self, steps: list[UndoStep], way_back: list[UndoStep]) -> str:
        if not (step := self._next(steps)):
            return ""
        now = self.work
        self.take_up(then := steps.pop().taken_from(now))
        self.turn = max(0, self.turn + (1 if steps is self.history.redos else -1)) if then.settings.centers else 0
        self._began = self.work
        way_back.append(UndoStep(step.label, self._began, now))
        return str(step.label)


def _with_own_containers(original: T) -> T:
    other = copy(original)
    vars(other).update({name: copy(each) for name, each in vars(other).items() if isinstance(each, list | dict | set)})
    return other
