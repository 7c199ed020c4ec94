"""Reading a workbook's sheet as rows. Each format's library is slow to import, so it loads only when needed."""

from collections.abc import Iterator
from itertools import islice

from kmeans_core.support.progress import Progress, part
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import parse
from kmeans_presets.tables.notes import HiddenRows, Note, UnsavedFormulas
from kmeans_presets.tables.options import AmbiguousTable, Answer
from kmeans_presets.tables.table import Reading, Record, Source, batched
from kmeans_presets.tables.wording import listed, quoted
from kmeans_presets.tables.workbooks.sheet import Sheet, guarded, open_archive

LOOKED_AT_ROWS = 60  # of each sheet, to see whether it holds numbers
_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLS, _ZIP))


def open_workbook(data: bytes, name: str | None, progress: Progress) -> Source:
    sheets = _sheets(data, part(progress, 0, 0.3))
    if not sheets:
        raise Refusal("The workbook has no sheet of cells.")
    name = name or _only_table(sheets)
    if name not in sheets:
        raise Refusal(f"There is no sheet {quoted(name)}. The sheets are {listed(list(map(quoted, sheets)))}.")
    notes: list[Note] = []
    records = _records(sheets[name], notes, part(progress, 0.3, 1))
    return Source(batched(records), Reading(sheet=name, sheets=tuple(sheets)), notes)


def _sheets(data: bytes, progress: Progress) -> dict[str, Sheet]:
    """Return the sheets by name. The file's content decides its format, and its name does not."""
    if data.startswith(_XLS):
        from kmeans_presets.tables.workbooks import xls

        return xls.sheets(data)
    archive = open_archive(data)
    if "content.xml" in archive.namelist():
        from kmeans_presets.tables.workbooks import ods

        return ods.sheets(archive, progress)
    from kmeans_presets.tables.workbooks import xlsx

    return xlsx.sheets(archive, progress)


def _only_table(sheets: dict[str, Sheet]) -> str:
    visible = [name for name, sheet in sheets.items() if sheet.visible]
    heads = {name: islice(_records(sheets[name], [], None), LOOKED_AT_ROWS) for name in visible}
    tables = [name for name, head in heads.items() if sum(any(map(parse, cells)) for _, cells in head) > 1]
    if len(tables) > 1:
        question = f"The workbook has numbers on {len(tables)} sheets. Which holds the table?"
        raise AmbiguousTable(question, "sheet", [Answer(name, name) for name in tables])
    return next(iter(tables or visible or sheets))


def _records(sheet: Sheet, notes: list[Note], progress: Progress) -> Iterator[Record]:
    rows, hidden = sheet.rows(), []
    while True:
        with guarded():
            batch = list(islice(rows, LOOKED_AT_ROWS))
        if not batch:
            break
        for line, cells in filter(Record.is_filled, batch):
            while not cells[-1]:
                cells.pop()
            hidden += [line] * (line in sheet.hidden)
            yield Record(line, cells)
        if progress:
            progress(batch[-1].line / max(sheet.height, batch[-1].line + 1))
    if hidden:
        notes.append(HiddenRows(len(hidden), hidden[0]))
    if sheet.unsaved:
        notes.append(UnsavedFormulas(len(sheet.unsaved), min(sheet.unsaved)))
