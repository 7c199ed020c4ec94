"""The rules that keep settings consistent, as one pure function. Each setting declares its own in settings.py."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any, Protocol

from kmeans_core.seeding import DEFAULT_SEEDING
from kmeans_lab.model.state.drawing import BLANK
from kmeans_lab.model.state.settings import DEFAULTS, Settings
from kmeans_lab.model.state.vocabulary import DRAWN, OF_BUILT_IN_SETS, TABLE

BEST_ANSWER: dict[str, Any] = {"seeding": DEFAULT_SEEDING, "best": True, "fix": True}  # that of `kmeans-lab run`
_HOW_TO_RUN = {"k", "start", "seeding", "centers", "labels", "partition"}


class Tables(Protocol):
    """What the rules need to know of the tables at hand."""

    def has_table(self, settings: Settings) -> bool: ...

    def can_place_centers(self, settings: Settings) -> bool: ...


def normalized(settings: Settings, changes: Mapping[str, Any], tables: Tables | None = None) -> Settings:
    """`settings` after `changes` and all that they imply. Doing it again with no changes changes nothing."""
    if "k" not in changes and changes.get("kmax", settings.k) < settings.k:
        changes = {"k": changes["kmax"], "auto": settings.auto, **changes}
    after = replace(settings, **{**_implied(settings, changes), **changes}) if changes else settings
    if tables and after.view == "data" and after.set != TABLE and tables.has_table(after):
        return normalized(after, {"set": TABLE}, tables)
    forced = _for_table(after, tables) if tables and after.set == TABLE else {}
    if after.set == TABLE and after.tab in OF_BUILT_IN_SETS:
        forced["tab"] = DEFAULTS.tab
    k = len(forced.get("centers", after.centers)) or max(forced.get("labels", after.labels), default=after.k)
    return replace(after, **forced, k=k, kmax=max(after.kmax, k))


def changed(settings: Settings, **changes: Any) -> Settings:
    """`normalized`, for a caller that has no tables at hand."""
    return normalized(settings, changes)


def outdated_by(names: Set[str]) -> set[str]:
    """The settings that go back to their defaults when any of these changes."""
    return {name for name, each in Settings.declarations().items() if not names.isdisjoint(each.outdated_by)}


def _implied(settings: Settings, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The values that other settings take because of these changes."""
    implied = {name: getattr(DEFAULTS, name) for name in outdated_by(changes.keys())}
    if changes.get("set", settings.set) == TABLE and changes.keys() & {"set", "table"}:
        # A table opens on the best answer, except where the same change says how to run it.
        overruled = outdated_by(changes.keys() & _HOW_TO_RUN)
        implied |= {name: value for name, value in (BEST_ANSWER | {"auto": True}).items() if name not in overruled}
    if changes.get("set") == DRAWN and changes.get("points", settings.points) is BLANK:
        implied["tool"] = "brush"
    if changes.get("present") and _opens_on_a_run(replace(settings, **changes)):
        implied["step"] = 0  # so that a clicker steps it, and its end is not given away
    return implied


def _opens_on_a_run(settings: Settings) -> bool:
    """Whether a slide of these settings would show a finished run that could be stepped."""
    can_step = settings.view == "explore" and "steps" not in settings.hide and not settings.lesson
    return can_step and settings.step is None and not settings.revealed and settings.beside == "none"


def _for_table(settings: Settings, tables: Tables) -> dict[str, Any]:
    """The values that a table forces: the best answer in Your data, no editing, and centers only in two columns."""
    if settings.view == "data" and tables.has_table(settings):
        return {"step": None, "tool": "none", "centers": (), "labels": (), "partition": False, **BEST_ANSWER}
    if (settings.tool != "none" or settings.centers) and not tables.can_place_centers(settings):
        return {"tool": "none", "centers": ()}
    return {} if settings.tool == "centers" else {"tool": "none"}
