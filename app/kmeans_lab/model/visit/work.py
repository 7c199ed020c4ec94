"""The visitor's work at one moment, and which changes to it deserve a step in the history."""

from collections.abc import Mapping
from dataclasses import dataclass

from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import DRAWN, LESSON_TABLE
from kmeans_presets.tables.wording import quoted


@dataclass(frozen=True, eq=False)
class Work:
    settings: Settings
    files: Mapping[str, HeldFile]
    names: Mapping[str, Names]
    remembered: Mapping[str, Settings]


def lesson_page(settings: Settings) -> tuple[str, int, int]:
    return settings.lesson, settings.page, settings.variant


def label_of_change(before: Work, after: Work) -> str:
    """The undo label of a change, such as "the renaming". Empty if it needs no step, as a new k does not."""
    old, new = before.settings, after.settings
    for kind in sorted({*before.files, *after.files} - {LESSON_TABLE}):
        had, has = before.files.get(kind), after.files.get(kind)
        if has and has is not had:
            is_reread = had and had.ticket == has.ticket
            return f"reading {quoted(has.title)} another way" if is_reread else f"loading {quoted(has.title)}"
        if had and not has:
            return f"removing {quoted(had.title)}"
    if old.lesson and lesson_page(old) != lesson_page(new):
        return ""  # the lesson made this change, not the visitor
    if old.set == DRAWN != new.set and len(old.points.points):
        return "leaving your drawing"
    if before.names != after.names and lesson_page(old) == lesson_page(new):
        return "the renaming"
    for name, declared in reversed(old.declarations().items()):
        is_set_aside = declared.role == "frame" and old.table != new.table  # it is remembered with its table
        if declared.undo_name and getattr(old, name) != getattr(new, name) and not is_set_aside:
            return f"the change to {declared.undo_name}"
    return ""
