"""What a workbook's value becomes under its number format: a percentage, a padded code, a date or a duration."""

import datetime
import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeAlias

from kmeans_presets.tables.cells import SECONDS, plain_number, typed

Format: TypeAlias = Callable[[Any], object]  # from the value that a cell holds to the one that it means

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^]]*\]')  # text, padding, colors and locales
_DAY_SECONDS = 86_400
_FIRST_OF_MARCH_1900 = 61  # Excel counts a February 29 before it, which never was
# The formats that a workbook names only by number. Of those of dates and times, it only matters that they are.
BUILT_IN = dict.fromkeys([*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)], "d") | {9: "0%", 10: "0%", 46: "[h]"}


@lru_cache(256)
def format_of(code: str, counts_from_1904: bool) -> Format | None:
    """Return the Format of a code such as 0.0%, or None if it leaves a number as it is."""
    code = _LITERALS.sub("", code.lower()).partition(";")[0]
    if "[" in code:
        return partial(_from_days, epoch=None)
    if re.search("[dmyhs]", code.replace("standard", "")):  # "General", in some languages
        return partial(_from_days, epoch=datetime.datetime(*((1904, 1, 1) if counts_from_1904 else (1899, 12, 30))))
    if "%" in code:
        return percentage
    return partial(padded, digits=code.count("0")) if re.fullmatch(r"[- ]*0[- ]*0[-0 ]*", code) else None


def percentage(value: float) -> object:
    return typed(f"{value * 100:.15g}%", value, "%") if math.isfinite(value) else value


def padded(value: float, digits: int) -> object:
    return typed(f"{value:0{digits}.0f}", value) if value % 1 == 0 and abs(value) < 1e16 else value


def _from_days(days: float, epoch: datetime.datetime | None) -> object:
    try:
        span = datetime.timedelta(milliseconds=round(days * _DAY_SECONDS * 1000))
        if epoch is None or 0 <= days < 1:
            return span
        return epoch + span + datetime.timedelta(days=epoch.year < 1900 and 0 < days < _FIRST_OF_MARCH_1900 - 1)
    except (OverflowError, ValueError):
        return "#VALUE!"  # a spreadsheet shows ####


def as_cell(value: object) -> str:
    """Return a value as its text or, if it is a number or a duration, as a Typed one."""
    match value:
        case str():
            return value.replace("\0", "") if "\0" in value else value
        case bool():
            return str(value).upper()
        case int() | float():
            return plain_number(value) if math.isfinite(value) else str(value)  # a few programs save NaN as a number
        case datetime.timedelta():
            hours, seconds = divmod(round(abs(value.total_seconds()), 3), 3600)
            text = f"{'-' * (value.days < 0)}{hours:.0f}:{seconds // 60:02.0f}:{seconds % 60:06.3f}"
            return typed(text.removesuffix(".000"), value.total_seconds(), SECONDS)
        case datetime.time():
            return as_cell(datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min)
        case datetime.date():
            return str(value).removesuffix(" 00:00:00")
    return str(getattr(value, "value", "#N/A"))  # one of calamine's errors, such as #DIV/0!
