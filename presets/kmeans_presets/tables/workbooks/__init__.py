"""Reading a workbook's sheet as rows. Each format's library loads only when it is needed."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import parse
from kmeans_presets.tables.notes import HiddenRows, Note, UnsavedFormulas
from kmeans_presets.tables.options import AmbiguousTable, Answer
from kmeans_presets.tables.table import Reading, SheetRows, Source
from kmeans_presets.tables.wording import listed, quoted
from kmeans_presets.tables.workbooks.formats import as_cell
from kmeans_presets.tables.workbooks.sheet import Sheet, guarded, open_archive

BATCH_ROWS = 256
LOOKED_AT_ROWS = 60  # of each sheet, to see whether it holds numbers
_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLS, _ZIP))


def open_workbook(data: bytes, name: str | None, progress: Progress) -> Source:
    with guarded():
        sheets = _sheets(data)
    if not sheets:
        raise Refusal(tr("The workbook has no sheet of cells."))
    name = name or _only_table(sheets, part(progress, 0, 0.3))
    if name not in sheets:
        raise Refusal(
            tr(
                "There is no sheet {sheet}. The sheets are {sheets}.",
                sheet=quoted(name),
                sheets=listed(list(map(quoted, sheets))),
            )
        )
    notes: list[Note] = []
    batches = _batches(sheets[name], notes, part(progress, 0.3, 1))
    return Source(batches, Reading(sheet=name, sheets=tuple(sheets)), notes)


def _sheets(data: bytes) -> dict[str, Sheet]:
    """Return the sheets by name. The file's content decides its format, and its name does not."""
    if data.startswith(_XLS):
        from kmeans_presets.tables.workbooks import xls

        return xls.sheets(data)
    from kmeans_presets.tables.workbooks import ods, xlsx

    archive = open_archive(data)
    is_excel = any(name.lower().endswith(".rels") for name in archive.namelist())
    return xlsx.sheets(archive) if is_excel else ods.sheets(data, archive)


def _only_table(sheets: dict[str, Sheet], progress: Progress) -> str:
    visible = [name for name, sheet in sheets.items() if sheet.visible]
    tables = [name for name in reporting(visible, progress) if len(visible) == 1 or _may_be_table(sheets[name])]
    if len(tables) > 1:
        question = tr("The workbook has numbers on {n} sheets. Which holds the table?", n=len(tables))
        raise AmbiguousTable(question, "sheet", [Answer(name, name) for name in tables])
    return next(iter(tables or visible or sheets))


def _may_be_table(sheet: Sheet) -> bool:
    """Return whether two of its first rows have numbers. A sheet that cannot be read must not rule out the others."""
    records = (record for batch in _batches(sheet, [], None) for record in batch.records())
    try:
        return sum(any(map(parse, cells)) for _, cells in islice(records, LOOKED_AT_ROWS)) > 1
    except Refusal:
        return True


def _batches(sheet: Sheet, notes: list[Note], progress: Progress) -> Iterator[SheetRows]:
    with guarded():
        content = sheet.load()
    filled, lines_read = (row for row in content.rows if _is_filled(row[1])), [np.zeros(0, np.intp)]
    while True:
        with guarded():
            batch = list(islice(filled, BATCH_ROWS))
        if not batch:
            break
        lines, rows = zip(*batch, strict=True)
        columns = list(zip(*rows, strict=True))
        while columns[-1].count("") == len(lines):
            columns.pop()
        lines_read.append(np.array(lines))
        yield SheetRows(lines_read[-1], list(map(_cells, columns)))
        if progress:
            progress(lines[-1] / max(content.height, lines[-1] + 1))
    if content.hidden and len(hidden := np.intersect1d(np.concatenate(lines_read), content.hidden)):
        notes.append(HiddenRows(len(hidden), int(hidden[0])))
    if content.unsaved:
        notes.append(UnsavedFormulas(len(content.unsaved), min(content.unsaved)))


def _is_filled(row: list[Any]) -> bool:
    return float in map(type, row) or (row.count("") < len(row) and any(as_cell(value).strip() for value in row))


def _cells(values: Sequence[Any]) -> Sequence[str | float]:
    """Return a column's values as texts, but with its finite numbers left as floats."""
    kinds = set(map(type, values))
    if (kinds == {float} and math.isfinite(sum(values))) or (kinds == {str} and "\0" not in "".join(values)):
        return values
    return [value if type(value) is float and math.isfinite(value) else as_cell(value) for value in values]
