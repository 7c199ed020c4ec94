"""The visitor's work at one moment, and which changes to it deserve a step in the history."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import DRAWN, LESSON_TABLE
from kmeans_presets.tables.wording import quoted

# Translators: what can be undone, as in "Undo: loading “sales.csv”".
_LOADING = translatable("loading {file}")
# Translators: what can be undone.
_REREADING = translatable("reading {file} another way")
# Translators: what can be undone.
_REMOVING = translatable("removing {file}")


class UndoLabel(NamedTuple):
    """The name of a step of the history. It stays English until it is shown, since the browser keeps it."""

    message: str
    file: str = ""

    def __str__(self) -> str:
        is_of_file = self.message in (_LOADING, _REREADING, _REMOVING)  # what a browser sends is never a format
        return tr(self.message, file=quoted(self.file)) if is_of_file else tr(self.message)


@dataclass(frozen=True, eq=False)
class Work:
    settings: Settings
    files: Mapping[str, HeldFile]
    names: Mapping[str, Names]
    remembered: Mapping[str, Settings]


def lesson_page(settings: Settings) -> tuple[str, int, int]:
    return settings.lesson, settings.page, settings.variant


def label_of_change(before: Work, after: Work) -> UndoLabel | None:
    """The undo label of a change, such as "the renaming". None if it needs no step, as a new k does not."""
    old, new = before.settings, after.settings
    for kind in sorted({*before.files, *after.files} - {LESSON_TABLE}):
        had, has = before.files.get(kind), after.files.get(kind)
        if has and has is not had:
            is_reread = had and had.ticket == has.ticket
            return UndoLabel(_REREADING if is_reread else _LOADING, has.title)
        if had and not has:
            return UndoLabel(_REMOVING, had.title)
    if old.lesson and lesson_page(old) != lesson_page(new):
        return None  # the lesson made this change, not the visitor
    if old.set == DRAWN != new.set and len(old.points.points):
        # Translators: what can be undone.
        return UndoLabel(translatable("leaving your drawing"))
    if before.names != after.names and lesson_page(old) == lesson_page(new):
        # Translators: what can be undone: a segment got a new name.
        return UndoLabel(translatable("the renaming"))
    for name, declared in reversed(old.declarations().items()):
        is_set_aside = declared.role == "frame" and old.table != new.table  # it is remembered with its table
        if declared.undo_name and getattr(old, name) != getattr(new, name) and not is_set_aside:
            return UndoLabel(declared.undo_name)
    return None
