"""The options of preparation as settings, and back. Wishes name columns, and settings count them from 1."""

from collections.abc import Iterable
from typing import Any

from kmeans_lab.model.segments.preparing.pipeline import OPTIONS
from kmeans_lab.model.segments.preparing.wishes import Changes, Takes
from kmeans_lab.model.state.settings import Settings
from kmeans_presets.tables import Table

NO_COLUMNS = (0,)
OF_COLUMNS = ("columns", *(name for name, option in OPTIONS.items() if option.takes is Takes.COLUMNS))
OF_ROWS = tuple(name for name, option in OPTIONS.items() if option.takes is Takes.ROWS)
NOT_OF_ROWS = ("columns", *(name for name in OPTIONS if name not in OF_ROWS))


def step_wishes(table: Table, settings: Settings) -> dict[str, Any]:
    """The steps' settings as wishes, without any column or row that the table lacks."""
    wishes = settings.of_steps()
    for name, option in OPTIONS.items():
        if option.takes is Takes.COLUMNS:
            wishes[name] = tuple(table.columns[at - 1].name for at in within(table, wishes[name]))
        elif option.takes is Takes.ROWS:
            wishes[name] = tuple(row for row in wishes[name] if row <= table.row_count)
    return wishes


def as_settings(table: Table, wishes: Changes) -> dict[str, Any]:
    """The changes of settings that make these wishes."""
    places, changes = {column.name: at for at, column in enumerate(table.columns, 1)}, {}
    for name, value in wishes.items():
        if name in OF_COLUMNS:
            value = [places[column] for column in value]
        changes[name] = tuple(sorted(value)) if isinstance(value, list | tuple) else value
    if "columns" in changes:  # here it lists only numbers, and may not be empty
        numeric = (at for at in changes["columns"] if table.columns[at - 1].numbers is not None)
        changes["columns"] = tuple(numeric) or NO_COLUMNS
    return changes


def within(table: Table, places: Iterable[int]) -> tuple[int, ...]:
    """Those of the columns that the table has, in order."""
    return tuple(sorted(at for at in places if 1 <= at <= len(table.columns)))
