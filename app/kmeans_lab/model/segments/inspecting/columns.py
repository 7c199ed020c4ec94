"""Columns that measure nothing: text, identifiers, dates, and those that are constant.

The values decide. A heading only settles what they leave open.
"""

import re
from itertools import islice

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.segments.inspecting.memory import per_table
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.cells import SECONDS, is_missing
from kmeans_presets.tables.layout.header import YEARS

TEXT, EMPTY, MIXED, CONSTANT = "text", "empty", "mixed", "constant"
IDENTIFIER, YEAR, DATE, PART_OF_DATE, TIME_OF_DAY = "identifier", "year", "date", "part_of_date", "time_of_day"
MOST_STRAYS = 0.1
LOOKED_AT = 500  # cells
SHORTEST_COUNT = 20  # rows; a shorter 1, 2, 3 … may well be typed-in data
MOSTLY_DIFFERENT = 0.9
SERIAL_DIGITS = 7

_LABEL = re.compile(
    r"id( .*)?|.* id|(customer|cust|client|user|order|product|item|store|student|patient|employee|passenger|row)id"
    r"|(.* )?(uuid|identifier|zip|zip ?code|postal code|post ?code|sku|isbn|fips)"
)
_KEY = re.compile(r"|index|idx|row|obs|case|subject|unnamed 0( \d)?|(.* )?(no|nr|code|key)|.*nummer")
_PHONE = re.compile(r"(.* )?((tele)?phone|mobile|fax|tel)( no| number)?")
_DATE = re.compile(r"\b(date|datum|datetime|timestamp|dob)\b(?<!to date)")
_DAY_AND_MONTH, _YEAR = r"[0-3]?\d[-/.][0-3]?\d", r"(1[89]|20)\d\d"
_WRITTEN_DATE = re.compile(rf"({_YEAR}[-/.]{_DAY_AND_MONTH}|{_DAY_AND_MONTH}[-/.]{_YEAR})([ T]\d\d?:\d\d.*)?")
_LAST_OF = {"month": 12, "day": 31}


@per_table
def unsuited(table: Table) -> dict[str, str]:
    """Each column that measures nothing, and the code for why."""
    reasons = {column.name: why for column in table.columns if (why := _objection(column, table))}
    for mild in (PART_OF_DATE, YEAR):
        if len(reasons) == len(table.columns):  # better these than nothing
            reasons = {name: reason for name, reason in reasons.items() if reason != mild}
    return reasons


def measures(table: Table) -> dict[str, Floats]:
    """The numbers of the other columns."""
    reasons = unsuited(table)
    return {each.name: each.numbers for each in table.columns if each.numbers is not None and each.name not in reasons}


def are_whole(values: Floats) -> bool:
    """Whether all are whole numbers. For most columns the first few settle it."""
    return all((some == some.round()).all() for some in (values[:LOOKED_AT], values))


def words_of(column: Column) -> str:
    """The heading in lowercase words: CustomerID and customer_id both become "customer id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.heading or ""))).lower()


def _objection(column: Column, table: Table) -> str | None:
    rows = table.row_count
    if column.numbers is None:
        return EMPTY if column.missing == rows else DATE if _are_written_dates(column) else TEXT
    values = column.numbers[~np.isnan(column.numbers)] if column.missing else column.numbers
    if column.strays > max(1, MOST_STRAYS * rows):
        return MIXED
    if not len(values) or values.min() == values.max():
        return CONSTANT
    if column.unit == SECONDS and _is_clock(column):
        return TIME_OF_DAY
    if column.unit:
        return None
    if not are_whole(values):
        return DATE if words_of(column) in ("year", "yr", "date") and _are_months_as_years(values) else None
    words, values = words_of(column), np.sort(values)
    if words in ("year", "yr") and YEARS.start <= values[0] and values[-1] < YEARS.stop:
        return YEAR
    if values[0] >= 1 and values[-1] <= _LAST_OF.get(words, 0):
        return PART_OF_DATE
    if _are_calendar_dates(values) or (_DATE.search(words) and values[0] > 10_000):  # days or seconds since an epoch
        return DATE
    return IDENTIFIER if _is_identifier(column, words, values, table) else None


def _is_clock(column: Column) -> bool:
    """13:08 is a duration, unless the column runs from morning to afternoon and never reaches 24."""
    hours = [int(found[1]) for cell in islice(column.cells(), LOOKED_AT) if (found := re.match(r"\s*(\d+):", cell))]
    return bool(hours) and min(hours) < 12 < max(hours) < 24


def _are_calendar_dates(ordered: Floats) -> bool:
    """Whether each is a day written as 20240131."""
    if not (len(ordered) >= 6 and 19000101 <= ordered[0] <= ordered[-1] <= 21001231):
        return False
    return all(((part >= 1) & (part <= last)).all() for part, last in ((ordered // 100 % 100, 12), (ordered % 100, 31)))


def _are_months_as_years(values: Floats) -> bool:
    """Whether each is a year and so many twelfths, to two decimals or more: 2024.25 is April 2024."""
    are_years = YEARS.start <= values.min() and values.max() < YEARS.stop
    return bool(are_years and np.abs(values - (values * 12).round() / 12).max() < 0.005)


def _are_written_dates(column: Column) -> bool:
    cells = [cell.strip() for cell in islice(column.cells(), LOOKED_AT) if not is_missing(cell)]
    return bool(cells) and all(map(_WRITTEN_DATE.fullmatch, cells))


def _is_identifier(column: Column, words: str, ordered: Floats, table: Table) -> bool:
    if ordered[0] < 0:
        return False
    if _LABEL.fullmatch(words) or (_PHONE.fullmatch(words) and ordered[0] >= 10 ** (SERIAL_DIGITS - 1)):
        return True
    padded = [cell.strip() for cell in islice(column.cells(), LOOKED_AT) if re.fullmatch(r"\s*0\d+\s*", cell)]
    if padded and min(map(len, padded)) > 3 and not re.search("time|hour", words):
        return True
    steps = np.diff(ordered)
    if np.mean(steps > 0) < MOSTLY_DIFFERENT:
        return False
    if words.endswith("number"):  # which may also be a count
        return _is_even(ordered) or _is_serial(ordered)
    if padded or _is_named_as_a_key(column, words, table):
        return True
    if (steps == 1).all() and (1 < ordered[0] < 1000 or ordered[0] in YEARS):
        return False  # a table with a row for each age or year
    return _avoids_repeats(steps) or (_is_serial(ordered) and ordered[-1] < 1.1 * ordered[0])


def _is_named_as_a_key(column: Column, words: str, table: Table) -> bool:
    if re.fullmatch(r"X(\.\d)?", column.name):  # R's name for its row numbers, unless it is a coordinate
        return table.row_count >= SHORTEST_COUNT and not any(each.name in ("Y", "X1", "X.2") for each in table.columns)
    return column.heading is not None and (_KEY.fullmatch(words) is not None or column.name.endswith(("#", "№")))


def _avoids_repeats(steps: Floats) -> bool:
    """Whether the values are packed so tightly that a measure would repeat some, as row numbers never do."""
    neighbors = np.count_nonzero(steps == 1)  # chance makes half as many repeats as these
    return bool(neighbors >= SHORTEST_COUNT - 1 and np.count_nonzero(steps == 0) <= neighbors // 30)


def _is_even(ordered: Floats) -> bool:
    """Whether the values spread evenly over their range, as numbers that are handed out do. Amounts bunch."""
    places = (ordered - ordered[0]) / (ordered[-1] - ordered[0])
    return bool(np.abs(places - np.linspace(0, 1, len(ordered))).max() < 0.12 + 1 / len(ordered) ** 0.5)


def _is_serial(ordered: Floats) -> bool:
    """Whether all are long, of one length, and not rounded as large amounts are."""
    digits = len(f"{ordered[0]:.0f}")
    is_long = SERIAL_DIGITS <= digits == len(f"{ordered[-1]:.0f}")
    return bool(is_long and len(ordered) >= SHORTEST_COUNT and np.mean(ordered % 10 == 0) < 0.5)
