"""A visitor's lab at one moment. Whatever they do next makes a new snapshot, and leaves this one as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.held_table import HeldTable, no_table
from kmeans_lab.model.compute.photograph import Photograph, built_in
from kmeans_lab.model.compute.space import Space, space_for
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Lesson, LessonStep
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.lessons.variants import varied
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.normalization import normalized
from kmeans_lab.model.state.settings import DEFAULTS, Settings
from kmeans_lab.model.state.vocabulary import OWN, PICTURE, SAVED, TABLE
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import SAMPLES, load_sample

NOT_IN_LINK = translatable("A link does not hold an uploaded table. Load the file under Your data.")
NOT_BACK_YET = translatable("Your table is not back yet.")


class Arrival(NamedTuple):
    """How far a file on its way has come."""

    kind: str
    file: HeldFile
    received: int
    has_question: bool


class Undoable(NamedTuple):
    undo: str  # the undo label of each button, if it has one
    redo: str
    earlier_files: list[HeldFile]
    steps: tuple[Sequence[Any], Sequence[Any]]  # those of Undo and of Redo


@dataclass(frozen=True, eq=False)
class Snapshot:
    settings: Settings
    files: Mapping[str, HeldFile]  # by kind
    tables: Mapping[str, HeldTable]  # the visitor's own, and a lesson's
    names: Mapping[str, Names]  # given to each table's segments
    remembered: Mapping[str, Settings]
    opening: Settings
    course: Course
    records: Records
    is_reported: bool
    cache: Cache  # for what the visitor made
    notices: tuple[str, ...]
    turn: int  # the center that the next click places
    history: Undoable
    arrivals: tuple[Arrival, ...]
    departures: tuple[tuple[str, float], ...]  # each download's title, and the share of it that has been sent
    is_kept: bool
    last_ticket: int
    last_message: int
    dragged_row: int | None
    attendance: Any  # the session's place in a class, if any. Other sessions change it; see screens/lecture/room.py.

    def at(self, settings: Settings) -> "Snapshot":
        """The same lab under other settings."""
        return replace(self, settings=normalized(settings, {}, self))

    def content(self, kind: str) -> Any:
        """What was read from the visitor's file of that kind, or None."""
        return self.files[kind].content if kind in self.files else None

    @property
    def photograph(self) -> Photograph:
        """The picture that Pictures shows."""
        return (self.settings.picture == OWN and self.content(PICTURE)) or built_in()

    @property
    def is_applying(self) -> bool:
        """Whether a saved segmentation takes the place of the clustering. A lesson's text is about its own."""
        return self.settings.view == "data" and not self.settings.lesson and self.content(SAVED) is not None

    @property
    def space(self) -> Space:
        if self.settings.view == PICTURE:
            return self.photograph.space
        if self.settings.set != TABLE:
            return space_for(self.settings, self.cache)
        if self.table:
            return self.table.space(self.settings)
        return no_table(tr("Your table"), tr(NOT_BACK_YET if self.settings.table in self.files else NOT_IN_LINK))

    @property
    def table(self) -> HeldTable | None:
        """The table that `set=table` shows."""
        name = self.settings.table
        if name in self.tables or name not in SAMPLES:
            return self.tables.get(name)
        sample = SAMPLES[name]
        return self.cache.get(
            ("sample", name), lambda: HeldTable(load_sample(name), tr(sample.title), tr(sample.about)), 10**6
        )

    @property
    def lesson_step(self) -> tuple[Lesson, LessonStep]:
        lesson = self.course.find(self.settings.lesson)
        if lesson is None:
            raise Refusal(tr("No lesson is open."))
        lesson = varied(lesson, self.settings.page, self.settings.variant)
        return lesson, lesson.steps[self.settings.page - 1]

    def has_table(self, settings: Settings) -> bool:
        return settings.table in self.tables or settings.table in SAMPLES

    def can_place_centers(self, settings: Settings) -> bool:
        space = replace(self, settings=replace(settings, view=DEFAULTS.view)).space
        return space.d == 2 or not space.n
