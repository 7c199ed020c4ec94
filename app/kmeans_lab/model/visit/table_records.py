"""Records of the work on a file, which hold none of its rows. They bring the work back when it is loaded again.

A file has one for each way in which it was read, such as each sheet of a workbook, with the latest last. They travel
as plain data, since the browser stores them under the file's hash.
"""

import base64
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.segments import Names
from kmeans_lab.model.state.links import read_whole, write_query, write_whole
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import DEFAULTS, Settings
from kmeans_lab.model.state.vocabulary import OWN, TABLE
from kmeans_lab.model.visit.returning import OF_A_TABLE, table_key
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions

MOST_RECORDS = 30  # of one file
_NEW_TABLE = changed(DEFAULTS, set=TABLE)


@dataclass(frozen=True)
class TableRecord:
    layout: tuple[Any, ...]
    options: ReadOptions
    choices: Settings
    names: Names
    link: str  # the table's choices in the link that the lab was opened with, if it had any

    @property
    def sheet(self) -> object:
        return self.layout[0]

    @property
    def has_edits(self) -> bool:
        """Whether a name or a choice differs from those of a newly loaded table."""
        return bool(self.names.edits) or _has_choices(self.choices)

    @property
    def is_worth_keeping(self) -> bool:
        return self.has_edits or replace(self.options, encoding=None) != ReadOptions()  # a paste has an encoding

    def gives_way_to(self, opening: Settings) -> bool:
        """Whether the opening link has choices for the table that are new to this record, as a colleague's would."""
        return _choices_in_link(opening) not in ("", self.link, _choices_in_link(self.choices))

    def as_data(self) -> dict[str, Any]:
        """Only with choices that a link may hold too: placed centers would give away the rows that they sit on."""
        declared = Settings.declarations()
        names = [name for name in ("set", *OF_A_TABLE) if declared[name].in_link(self.choices)]
        return {
            "layout": self.layout,
            "options": asdict(self.options),
            "choices": write_whole(self.choices, only=names),
            "names": names_as_data(self.names),
            "link": self.link,
        }


def read_records(data: Iterable[Any]) -> list[TableRecord]:
    """The records in plain data. A damaged one is left out, so that it cannot keep its file from loading."""
    records = []
    for each in data:
        with suppress(AttributeError, KeyError, TypeError, ValueError, Refusal):
            sheet, rows, columns = each["layout"]
            options, choices = ReadOptions(**each["options"]), read_whole(each["choices"])
            records.append(
                TableRecord((sheet, rows, columns), options, choices, read_names(each["names"]), each["link"])
            )
    return records


def own_records(now: Snapshot) -> list[TableRecord]:
    """The records of the visitor's file, ending with the table that it is read as now. Empty if it is not at hand."""
    if not (held := now.tables.get(OWN)):
        return []
    choices, names = now.remembered.get(table_key(OWN), _NEW_TABLE), now.names.get(OWN, Names())
    latest = TableRecord(layout_of(held), held.options, choices, names, _choices_in_link(now.opening))
    earlier = [each for each in read_records(now.files[OWN].records) if each.layout != latest.layout]
    return [*(each for each in earlier if each.is_worth_keeping), latest][-MOST_RECORDS:]


def layout_of(held: HeldTable) -> tuple[Any, ...]:
    """The sheet and the size. Two readings of a file that agree in these have the same rows and columns."""
    return held.table.reading.sheet, held.table.row_count, len(held.table.columns)


def names_as_data(names: Names) -> list[tuple[str, str]]:
    return [(name, base64.b64encode(rows).decode()) for name, rows in names.edits]


def read_names(data: Iterable[Any]) -> Names:
    return Names(tuple((str(name), base64.b64decode(rows)) for name, rows in data))


def _has_choices(settings: Settings) -> bool:
    afresh = changed(settings, set=TABLE, table=OWN)
    return write_whole(settings, only=OF_A_TABLE) != write_whole(afresh, only=OF_A_TABLE)


def _choices_in_link(settings: Settings) -> str:
    has_any = (settings.set, settings.table) == (TABLE, OWN) and _has_choices(settings)
    return write_query(settings, only=OF_A_TABLE) if has_any else ""
