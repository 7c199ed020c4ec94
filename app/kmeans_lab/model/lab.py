"""One visitor's state."""

from collections import deque
from dataclasses import replace
from typing import Any

import param

from kmeans_lab.model.cache import Cache
from kmeans_lab.model.holding import HeldTable, Source, no_table
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.settings import BEST_ANSWER, DEFAULTS, DRAWN, OWN, TABLE, Settings
from kmeans_lab.model.space import Space, space_for
from kmeans_lab.model.upload import Upload
from kmeans_presets.tables import SAMPLES, load_sample

UNDO_DEPTH = 100
_HANDMADE = ("points", "centers", "outlier")
_UNDONE = ("set", "n", "sample", "scale", "k", "start", "seeding", "auto", "best", *_HANDMADE)
NOT_IN_LINK = "A link does not hold an uploaded table. Load the file under Your data."


class Lab(param.Parameterized):
    """Every control, link and scenario replaces `settings` whole, so no change is ever half applied."""

    settings = param.ClassSelector(class_=Settings, default=DEFAULTS, instantiate=False, allow_None=False)
    notices = param.List(item_type=str, doc="Messages for the visitor; the next action clears them.")
    turn = param.Integer(0, doc="The center that the next click places.")
    held = param.Integer(None, allow_None=True, doc="The row of the point that is being dragged.")
    undo_saved = param.Boolean(False, doc="Whether this gesture is in the history yet: a drag is undone as a whole.")

    def __init__(self, course: Course = BUILT_IN) -> None:
        super().__init__()
        self.course, self.records = course, Records()
        self.cache = Cache(megabytes=16)
        self.history: deque[Settings] = deque(maxlen=UNDO_DEPTH)
        self.tables: dict[str, HeldTable] = {}
        self.upload: Upload | None = None
        self.param.watch(self._record, "settings")
        self.param.watch(self._suit_table, "settings")

    @property
    def space(self) -> Space:
        if self.settings.set != TABLE:
            return space_for(self.settings, self.cache)
        return self.table.space(self.settings) if self.table else no_table("Your table", NOT_IN_LINK)

    @property
    def table(self) -> HeldTable | None:
        """The table that `set=table` shows."""
        name = self.settings.table
        if name in SAMPLES and name not in self.tables:
            self.tables[name] = HeldTable(load_sample(name), SAMPLES[name].title, SAMPLES[name].about)
        return self.tables.get(name)

    @property
    def has_unsaved_work(self) -> bool:
        """What neither the link nor the visitor's file could bring back."""
        is_named = OWN in self.tables and bool(self.tables[OWN].names.edits)
        return is_named or (self.settings.set == DRAWN and not self.settings.points.fits_in_link)

    def hold(self, source: Source | HeldTable, title: str = "Your table", name: str = OWN) -> None:
        """Show a table, given as a file's bytes, text, a Table or a Dataset. Bad input raises a ValueError.

        From then on the query "set=table&table=NAME" shows it. A lesson's goes under LENT, beside the visitor's OWN.
        """
        self.tables[name] = source if isinstance(source, HeldTable) else HeldTable(source, title)
        self.history.clear()
        self.change(set=TABLE, table=name)

    def release(self) -> None:
        """Let go of the visitor's tables."""
        self.tables.clear()
        self.upload = None

    def twin(self, settings: Settings) -> "Lab":
        """The same visitor's lab under other settings, for asking what would happen."""
        twin = Lab(self.course)
        twin.cache, twin.tables, twin.settings = self.cache, self.tables, settings
        return twin

    def change(self, **changes: Any) -> None:
        self.settings = self.settings.changed(**changes)

    @property
    def can_undo(self) -> bool:
        """In a lesson, only what was done at this step: an earlier step's lab would not fit the text."""
        lesson, page = self.settings.lesson, self.settings.page
        return bool(self.history) and (not lesson or (self.history[-1].lesson, self.history[-1].page) == (lesson, page))

    def undo(self) -> None:
        if self.can_undo:
            earlier = self.history.pop()
            self.param.update(undo_saved=True, turn=max(0, self.turn - 1))
            self.change(**{name: getattr(earlier, name) for name in _UNDONE})

    def _suit_table(self, event: param.parameterized.Event) -> None:
        """Your data shows the best answer. Rows cannot be edited, and centers are placed only in two columns."""
        settings = self.settings
        if settings.view == "data" and self.table:
            settings = settings if settings.set == TABLE else settings.changed(set=TABLE)
            settings = replace(settings, step=None, tool="none", centers=(), **BEST_ANSWER)
            if settings != self.settings:
                self.settings = settings
        elif settings.set == TABLE and (settings.tool != "none" or settings.centers):
            if self.space.n and self.space.d != 2:
                self.settings = replace(settings, tool="none", centers=())
            elif settings.tool not in ("none", "centers"):
                self.settings = replace(settings, tool="none")

    def _record(self, event: param.parameterized.Event) -> None:
        """Whatever alters or discards the visitor's handiwork can be undone."""
        if not self.undo_saved and any(getattr(event.old, name) != getattr(event.new, name) for name in _HANDMADE):
            self.history.append(event.old)
            self.undo_saved = True
