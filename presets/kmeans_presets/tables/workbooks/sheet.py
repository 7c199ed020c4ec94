"""What the three formats of workbook have in common."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from zipfile import ZipFile

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.limits import check_unpacked_size


class Content(NamedTuple):
    height: int
    rows: Iterable[tuple[int, list[Any]]]  # each line's values from the first column on, with "" for none; of one width
    hidden: Sequence[int] = ()  # lines
    unsaved: Sequence[int] = ()  # the line of each formula that has no value


class Sheet(NamedTuple):
    visible: bool
    load: Callable[[], Content]


@contextmanager
def guarded() -> Iterator[None]:
    """Turn any error into a Refusal, since the libraries raise many kinds for a damaged file."""
    try:
        yield
    except BaseException as error:
        is_panic = type(error).__name__ == "PanicException"  # Rust's, which is no Exception and cannot be imported
        if isinstance(error, Refusal) or not (is_panic or isinstance(error, Exception)):
            raise
        raise Refusal(
            tr("This is not a workbook, or it is damaged or has a password. Save it again as plain .xlsx or CSV.")
        ) from None


def open_archive(data: bytes) -> ZipFile:
    """Return an .xlsx or .ods workbook as a zip archive. Refuse one that unpacks to too many bytes."""
    with guarded():
        archive = ZipFile(io.BytesIO(data))
    check_unpacked_size(unpacked_size(archive))
    return archive


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
