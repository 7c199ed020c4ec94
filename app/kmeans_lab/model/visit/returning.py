"""Remembers the choices for each table and view, so that the visitor finds it as they left it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import TABLE

_DECLARED = Settings.declarations()
_NOT_OF_A_TABLE = ("set", "n", "sample", "outlier", "points", "colors")
OF_A_TABLE = [
    name
    for name, each in _DECLARED.items()
    if name not in _NOT_OF_A_TABLE and (each.role == "answer" or (each.role == "frame" and "table" in each.outdated_by))
] + ["axes"]
_OF_A_VIEW = ("step", "unlabeled", "beside")


def table_key(table: str) -> str:
    return f"table={table}"


def to_remember(settings: Settings) -> dict[str, Settings]:
    """The settings under the key of their view and of their table. Nothing in a lesson, whose choices are its own."""
    keys = [f"view={settings.view}", *([table_key(settings.table)] if settings.set == TABLE else [])]
    return {} if settings.lesson else dict.fromkeys(keys, settings)


def returned(
    before: Settings, changes: Mapping[str, Any], after: Settings, remembered: Mapping[str, Settings]
) -> Settings | None:
    """`after` with the remembered choices of the table or view that the changes return to. None if there are none."""
    settings = after
    comes_to_table = after.set == TABLE and (before.set != TABLE or bool(changes.keys() & {"set", "table"}))
    if comes_to_table and (earlier := remembered.get(table_key(after.table))):
        asked = {name: value for name, value in changes.items() if name not in ("set", "table")}
        settings = changed(replace(after, **{name: getattr(earlier, name) for name in OF_A_TABLE}), **asked)
    if after.view != before.view and (earlier := remembered.get(f"view={after.view}")):
        moved = {
            name
            for name, each in _DECLARED.items()
            if each.role != "look" and getattr(earlier, name) != getattr(settings, name)
        }
        fitting = [name for name in _OF_A_VIEW if name not in changes and not moved & {*_DECLARED[name].outdated_by}]
        settings = replace(settings, **{name: getattr(earlier, name) for name in fitting})
    return None if settings is after or after.lesson else settings
