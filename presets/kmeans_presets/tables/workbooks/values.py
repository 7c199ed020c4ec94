"""The values of an .xlsx or .ods sheet, by calamine. It knows neither their formats nor which rows are hidden."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook

from kmeans_presets.tables.workbooks.formats import Format

Formatted: TypeAlias = tuple[int, int, Format]  # a cell's line from 1, its column from 0, and its format


def opened(data: bytes) -> CalamineWorkbook:
    """Return the workbook. Check each sheet's shape first.

    Calamine sets aside memory for every cell up to the last filled row and column, up to 3 GB.
    """
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def zipped(members: Mapping[str, bytes | str]) -> bytes:
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def rows(sheet: CalamineSheet, formatted: Iterable[Formatted]) -> Iterator[tuple[int, list[Any]]]:
    """Yield each line and its values. `formatted` is in the order of the lines."""
    if not sheet.start:
        return
    margin, waiting = [""] * sheet.start[1], iter(formatted)
    cell = next(waiting, None)
    found: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(found, 1):
        row: list[Any] = margin + values if margin else values
        while cell and cell[0] <= line:
            _, column, apply = cell
            if column < len(row) and row[column] != "":
                row[column] = apply(row[column])
            cell = next(waiting, None)
        yield line, row
