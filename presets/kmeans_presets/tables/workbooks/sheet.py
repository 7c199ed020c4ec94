"""What the three formats of workbook have in common."""

import datetime
import io
import re
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple
from zipfile import ZipFile

from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import SECONDS, typed
from kmeans_presets.tables.limits import check_unpacked_size
from kmeans_presets.tables.table import Record

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # in a number format: text, padding, colors and locales


class Sheet(NamedTuple):
    visible: bool
    height: int
    rows: Callable[[], Iterator[Record]]
    hidden: Container[int] = ()  # lines
    unsaved: Sequence[int] = ()  # the line of each formula that has no value


@contextmanager
def guarded() -> Iterator[None]:
    """Turn any error into a Refusal, since the libraries raise many kinds for a damaged file."""
    try:
        yield
    except Refusal:
        raise
    except Exception:
        raise Refusal(
            "This is not a workbook, or it is damaged or has a password. Save it again as plain .xlsx or CSV."
        ) from None


def open_archive(data: bytes) -> ZipFile:
    """Return an .xlsx or .ods workbook as a zip archive. Refuse one that unpacks to too many bytes."""
    with guarded():
        archive = ZipFile(io.BytesIO(data))
    check_unpacked_size(unpacked_size(archive))
    return archive


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def as_cell(value: object, number_format: str = "") -> str:
    """Return a value as its text or, if it is a number or a duration, as a Typed one."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            is_percent, digits = _style(number_format)
            if is_percent:
                return typed(f"{value * 100:.15g}%", value, "%")
            return typed(f"{value:0{digits}.0f}" if value % 1 == 0 and abs(value) < 1e16 else repr(value), value)
        case datetime.timedelta():
            hours, seconds = divmod(round(abs(value.total_seconds()), 3), 3600)
            text = f"{'-' * (value.days < 0)}{hours:.0f}:{seconds // 60:02.0f}:{seconds % 60:06.3f}"
            return typed(text.removesuffix(".000"), value.total_seconds(), SECONDS)
        case datetime.time():
            return as_cell(datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime.date) else str(value).replace("\0", "")


@lru_cache(256)
def _style(number_format: str) -> tuple[bool, int]:
    """Return whether a format shows percent, and to how many digits it pads a code with zeros."""
    code = _LITERALS.sub("", number_format).partition(";")[0]
    return "%" in code, code.count("0") if re.fullmatch(r"[-0 ]+", code) else 1
