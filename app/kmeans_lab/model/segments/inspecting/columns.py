"""Columns that hold nothing to cluster on: text, identifiers, dates, and those that are constant or too empty."""

import re
from itertools import islice

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.cells import SECONDS, is_missing, parse
from kmeans_presets.tables.layout.header import YEARS

IDENTIFIER, CALENDAR, MOSTLY_EMPTY = "an identifier", "a calendar year", "mostly empty"
DATE, PART_OF_DATE, TIME_OF_DAY = "a date", "part of a date", "a time of day"
SHORTEST_COUNT = 20  # rows; a shorter 1, 2, 3 … may well be typed-in data
MOST_STRAYS = 0.1
LOOKED_AT = 500  # cells
LONG_NUMBER = 9  # digits

_ALWAYS_A_LABEL = re.compile(
    r"id( .*)?|.* id|(customer|cust|client|user|order|product|item|store|student|patient|employee|passenger|row)id"
    r"|(.* )?(uuid|identifier|zip|zip ?code|postal code|post ?code|phone( number)?|sku|isbn|fips)"
)
_LAST_OF = {"month": 12, "day": 31}
_NOT_A_DIGIT = re.compile(rb"[^-0-9.,\0]")
_DATE = re.compile(r"\b(date|datum|datetime|timestamp|dob|joined|created|updated)\b(?<!to date)")
_A_LABEL_IF_UNIQUE = re.compile(r"|index|idx|row|obs|case|subject|unnamed 0|(.* )?(no|nr|number|code|key)|.*nummer")


def objections(table: Table, careful: bool) -> dict[str, str]:
    """Each such column, and why. `careful` also finds the identifiers that only their looks give away."""
    reasons = {column.name: why for column in table.columns if (why := _objection(column, table.row_count, careful))}
    for mild in (MOSTLY_EMPTY, PART_OF_DATE, CALENDAR):
        if len(reasons) == len(table.columns):  # better these than nothing
            reasons = {name: reason for name, reason in reasons.items() if reason != mild}
    return reasons


def _objection(column: Column, rows: int, careful: bool) -> str | None:
    if column.numbers is None:
        return "empty" if column.missing == rows else "text"
    values = column.numbers[~np.isnan(column.numbers)] if column.missing else column.numbers
    if column.strays > max(1, MOST_STRAYS * rows):
        return "a mix of text and numbers"
    if not len(values) or values.min() == values.max():
        return "constant"
    if not careful and _is_converted(column):
        return "text"
    if column.unit == SECONDS and _is_clock(column):
        return TIME_OF_DAY
    if are_whole(values):
        words = words_of(column)
        if _is_identifier(column, words, values) or (careful and _is_serial(column, values)):
            return IDENTIFIER
        if words in ("year", "yr") and YEARS.start <= values.min() and values.max() < YEARS.stop:
            return CALENDAR
        if careful and values.min() >= 1 and values.max() <= _LAST_OF.get(words, 0):
            return PART_OF_DATE
        if _DATE.search(words) and values.min() > 10_000:  # days or seconds since an epoch, or 20240131
            return DATE
    return MOSTLY_EMPTY if 2 * column.missing > rows else None


def are_whole(values: Floats) -> bool:
    """A look at the first few spares most columns the rest."""
    return all((some == some.round()).all() for some in (values[:LOOKED_AT], values))


def _is_converted(column: Column) -> bool:
    """Written as words, durations, 5K or the like. Saved lessons were computed without such columns."""
    if not _NOT_A_DIGIT.search(column.blocks[0]):
        return False
    numbers = [parse(cell) for cell in islice(column.cells(), LOOKED_AT) if not is_missing(cell)]
    converted = sum(not number or bool(number.remark) or number.unit not in ("", column.unit) for number in numbers)
    return converted > max(1, MOST_STRAYS * len(numbers))


def _is_clock(column: Column) -> bool:
    """13:08 is a duration, unless the column runs from morning to afternoon and never reaches 24."""
    hours = [int(found[1]) for cell in islice(column.cells(), LOOKED_AT) if (found := re.match(r"\s*(\d+):", cell))]
    return bool(hours) and min(hours) < 12 < max(hours) < 24


def words_of(column: Column) -> str:
    """CustomerID and customer_id both become "customer id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.heading or ""))).lower()


def _is_identifier(column: Column, words: str, values: Floats) -> bool:
    """Being whole, sorted or unique is not enough: it takes a telling name, padding with zeros, or a row count."""
    if _ALWAYS_A_LABEL.fullmatch(words):
        return True
    padded = [cell.strip() for cell in islice(column.cells(), LOOKED_AT) if re.fullmatch(r"\s*0\d+\s*", cell)]
    if padded and min(map(len, padded)) > 3 and not re.search("time|hour", words):
        return True
    if len(values) >= SHORTEST_COUNT and (values[0] in (0, 1) or values[0] >= 1000) and (np.diff(values) == 1).all():
        return values[0] not in YEARS
    named = column.heading is not None and _A_LABEL_IF_UNIQUE.fullmatch(words) is not None
    return (named or bool(padded)) and len(np.unique(values)) == len(values)


def _is_serial(column: Column, values: Floats) -> bool:
    """All different, and either headed with a number sign or all as long as a telephone number."""
    digits = len(f"{values.min():.0f}")
    is_long = len(values) >= SHORTEST_COUNT and values.min() > 0 and LONG_NUMBER <= digits == len(f"{values.max():.0f}")
    is_long = is_long and not column.unit and np.mean(values % 10 == 0) < 0.5  # large amounts are rounded
    return (is_long or column.name.endswith(("#", "№"))) and len(np.unique(values)) == len(values)
