"""Dates, times and booleans, which the reader keeps as text, as the values that a workbook holds."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import filterfalse, islice

from kmeans_lab.model.segments.workbook.xlsx import Cell
from kmeans_presets.tables import Column
from kmeans_presets.tables.cells import is_missing

LOOKED_AT = 100  # cells
FIRST_DAY = datetime(1900, 3, 1)  # spreadsheets disagree about earlier days
_BOOLEANS = {"true": True, "false": False}
# Only these forms have one meaning: 01/02/2024 and 57:36 have two, and a workbook has no time zones.
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?P<time>[ T]\d\d:\d\d(:\d\d(\.\d{1,3}0*)?)?)?", re.ASCII)
_TIME = re.compile(r"(\d{1,6}):([0-5]\d):([0-5]\d(?:\.\d{1,3})?)", re.ASCII)


def has_typed_values(column: Column) -> bool:
    """Return whether most of its first values are dates, times or booleans. One “True” among titles is a title."""
    cells = list(islice(filterfalse(is_missing, column.cells()), LOOKED_AT))
    return 2 * sum(not isinstance(typed_value(cell), str) for cell in cells) > len(cells)


def typed_value(cell: str) -> Cell:
    """Return the date, time or boolean that the cell holds, or else its text."""
    text = cell.strip()
    if match := _DATE.fullmatch(text):
        with suppress(ValueError):  # such as February 30
            if (moment := datetime.fromisoformat(text)) >= FIRST_DAY:
                return moment if match["time"] else date.fromisoformat(text)
    if match := _TIME.fullmatch(text):
        return timedelta(hours=int(match[1]), minutes=int(match[2]), seconds=float(match[3]))
    return _BOOLEANS.get(text.lower(), cell)
