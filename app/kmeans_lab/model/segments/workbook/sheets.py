"""The rows, the segments and the method, as the sheets of a workbook."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask
from kmeans_core.support.language import tr, translatable, trc
from kmeans_core.support.progress import Progress, part
from kmeans_lab.model.segments.export import averaged_columns, marks_of
from kmeans_lab.model.segments.findings.descriptors import descriptors, remarks
from kmeans_lab.model.segments.findings.members import BORDERLINE, members
from kmeans_lab.model.segments.findings.trust import NOT_REAL, SILHOUETTE_MEANS, STABILITY_MEANS, sample_note, trust
from kmeans_lab.model.segments.inspecting.columns import IDENTIFIER, are_whole, unsuited
from kmeans_lab.model.segments.method import method
from kmeans_lab.model.segments.punctuation import as_sentence
from kmeans_lab.model.segments.reuse.applying import Applied
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.segments.workbook.cell_types import has_typed_values, typed_value
from kmeans_lab.model.segments.workbook.xlsx import Cell, Field, Sheet, as_xlsx
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.cells import parse
from kmeans_presets.tables.table import unpack
from kmeans_presets.tables.wording import distinct, listed, shortened

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_575, 16_370  # Excel's, less what is added
MOST_CELLS = 15_000_000
CELL_BYTES = 350  # of memory, while a workbook is made without temporary files
_CODE = re.compile(rb"\0\s*(?:\+[0-9]|0[0-9]|[0-9]{16})")
_LONG_CODE = re.compile(r"\s*(?:\+[0-9 ]{7,}|0[0-9]+|[0-9]{16,})\s*")  # even in a column that was clustered
_NOT_PLAIN = re.compile(rb"[^-+0-9.,eE\0]|[+eE](?![-+]?[0-9])")  # 65+ and 864 e are marked numbers; 1e-5 is plain


_COUNT, _SHARE, _INDEX = ({"num_format": each} for each in ("#,##0", "0.0%", "0.00"))
_PROSE = {"text_wrap": True}
LOOKED_AT = 100  # cells, for a column's width


def check_fits(table: Table) -> None:
    rows, columns = table.row_count, len(table.columns)
    if rows > EXCEL_ROWS or columns > EXCEL_COLUMNS or rows * columns > MOST_CELLS:
        raise Refusal(
            tr(
                "A workbook takes up to {most_rows:,} rows, {most_columns:,} columns and {most_cells:,} cells, and "
                "this table is {rows:,} × {columns:,}. Export it as CSV.",
                most_rows=EXCEL_ROWS,
                most_columns=EXCEL_COLUMNS,
                most_cells=MOST_CELLS,
                rows=rows,
                columns=columns,
            )
        )


def workbook(found: Segmentation, progress: Progress = None, may_use_disk: bool = False) -> bytes:
    """Return an .xlsx file with a sheet each for the rows, the segments and the method."""
    selection, inside = found.selection, members(found)
    check_fits(selection.table)
    ranks, rivals = selection.by_row(inside.ranks), selection.by_row(np.where(inside.borderline, inside.rivals, -1))
    names, used = [each.name for each in found.segments], set(found.preparation.columns)
    rows = _rows(
        selection.table,
        used,
        Field(trc("heading", "segment"), marks_of(selection.by_row(found.labels), names, selection.reasons), 32),
        Field(trc("heading", "typicality rank"), np.where(ranks < 0, np.nan, ranks + 1).tolist(), 18, _COUNT),
        # Translators: above the other segment that a row nearly belongs to.
        Field(trc("heading", "borderline with"), marks_of(rivals, names, {}), 32),
        *_estimated(selection.table, selection.dataset.columns, selection.rows, selection.estimated),
    )
    on_members = (
        tr("Typicality rank 1 is the row nearest to its segment’s center."),
        tr("A row is borderline if another center is less than {ratio} times as far as its own.", ratio=BORDERLINE),
    )
    on_trust = tr(STABILITY_MEANS), tr(SILHOUETTE_MEANS), sample_note(found), tr(NOT_REAL)
    steps = [
        *method(found),
        *((tr("Members"), text) for text in on_members),
        *((tr("Trust"), text) for text in on_trust if text),
    ]
    sheets = _sheets(selection.table, rows, _segments(found, part(progress, 0, 0.1)), len(names), steps)
    return as_xlsx(sheets, part(progress, 0.1, 1), may_use_disk)


def applied_workbook(applied: Applied, progress: Progress = None, may_use_disk: bool = False) -> bytes:
    """Return the same three sheets for a table that was placed in saved segments."""
    check_fits(applied.table)
    saved, names = applied.saved, [each.name for each in applied.saved.segments]
    used = {applied.table.column(name).name for name in saved.preparation.columns}
    placed, features = np.flatnonzero(applied.labels >= 0), saved.preparation.names
    rows = _rows(
        applied.table,
        used,
        Field(trc("heading", "segment"), marks_of(applied.labels, names, applied.reasons), 32),
        *_estimated(applied.table, features, placed, None if applied.estimated is None else applied.estimated[placed]),
    )
    segments = [
        Field(trc("heading", "segment"), names, 32),
        # Translators: "then" is when the segments were saved, and a share is a percentage of the rows.
        Field(trc("heading", "rows then"), [each.rows for each in saved.segments], style=_COUNT),
        Field(trc("heading", "share then"), applied.shares_then.tolist(), style=_SHARE),
        Field(trc("heading", "rows now"), applied.sizes.tolist(), style=_COUNT),
        Field(trc("heading", "share now"), applied.shares_now.tolist(), style=_SHARE),
    ]
    steps = [(tr("Result"), as_sentence(applied.headline)), *((tr("Note"), note) for note in applied.notes)]
    how = tr("Each row was prepared as the saved segmentation says, and given to the nearest center.")
    steps.append((tr("Method"), how))
    return as_xlsx(_sheets(applied.table, rows, segments, len(names), steps), progress, may_use_disk)


def _estimated(table: Table, columns: Sequence[str], rows: Indices, gaps: Mask | None) -> Iterator[Field]:
    """The columns in which each row's value was estimated, if any was. The cell itself stays blank."""
    if gaps is not None and gaps.any():
        cells = [""] * table.row_count
        for at in np.flatnonzero(gaps.any(axis=1)):
            cells[rows[at]] = listed([shortened(columns[each], 60) for each in np.flatnonzero(gaps[at]).tolist()])
        yield Field(trc("heading", "estimated"), cells, 24)


def _segments(found: Segmentation, progress: Progress) -> list[Field]:
    segments, trusts, described = found.segments, trust(found, progress), descriptors(found)
    blank = [""] * len(segments)  # one segment has no measures of trust
    headings = (trc("heading", "mean {column}", column=name) for name in averaged_columns(found.selection))
    means = zip(headings, np.array([each.means for each in segments]).T.tolist(), strict=True)
    return [
        Field(trc("heading", "segment"), [each.name for each in segments], 32, _PROSE),
        Field(trc("heading", "rows"), [each.size for each in segments], style=_COUNT),
        Field(trc("heading", "share"), [each.share for each in segments], style=_SHARE),
        Field(trc("heading", "what sets it apart"), [each.summary for each in segments], 50, _PROSE),
        Field(
            trc("heading", "in other columns"),
            [" ".join(remarks(described, each.label)) for each in segments],
            40,
            _PROSE,
        ),
        Field(trc("heading", "stability"), [each.stability for each in trusts] or blank, style=_INDEX),
        Field(trc("heading", "in words"), [each.steadiness for each in trusts] or blank, 18),
        Field(trc("heading", "silhouette"), [each.silhouette for each in trusts] or blank, style=_INDEX),
        *(Field(heading, own, _width(heading), _rounded(own)) for heading, own in list(means)[:EXCEL_COLUMNS]),
    ]


def _rounded(numbers: list[float]) -> dict[str, str]:
    """Return a style that shows four significant digits, as the page does. The cell keeps all its digits."""
    decimals = max(0, 3 - math.floor(math.log10(max(map(abs, numbers)) or 1)))
    return {"num_format": "0.000E+00" if decimals > 8 else f"#,##0.{'0' * decimals}".rstrip(".")}


def _rows(table: Table, used: set[str], *added: Field) -> list[Field]:
    fields, reasons = [], unsuited(table)
    for column in table.columns:
        heading = column.name if column.heading is None else column.heading
        is_code = column.name not in used and (reasons.get(column.name) == IDENTIFIER or _looks_coded(column))
        width = _width(heading, *islice(column.cells(), LOOKED_AT))
        if has_typed_values(column):
            fields.append(Field(heading, map(typed_value, column.cells()), width, {"num_format": "General"}))
        elif column.numbers is None or is_code:
            fields.append(Field(heading, column.cells(), width, {"num_format": "@"}))
        else:
            # The number stays as the lab read it, so 12% is 12, and only shows its sign.
            unit = {"num_format": f'General" {column.unit}"' if column.unit else "General"}
            fields.append(Field(heading, _numbers(column, column.numbers), _width(heading), unit))
    headings = distinct([*(column.name for column in table.columns), *(each.heading for each in added)])[len(fields) :]
    return fields + [replace(each, heading=name) for name, each in zip(headings, added, strict=True)]


def _looks_coded(column: Column) -> bool:
    """Return whether its whole numbers have a leading zero, a plus sign or 16 digits, which a number would lose."""
    is_whole = column.numbers is not None and are_whole(column.numbers[~np.isnan(column.numbers)])
    return is_whole and any(_CODE.search(b"\0" + block) for block in column.blocks)


def _numbers(column: Column, values: Floats) -> Iterator[Cell]:
    """Yield the column's numbers. Any other cell, such as "<280", "Agree" or "n/a", stays as it was written."""
    has_codes, done = _looks_coded(column), 0
    for block in column.blocks:
        numbers = values[done : (done := done + block.count(b"\0") + 1)]
        if not (has_codes or _NOT_PLAIN.search(block) or np.isnan(numbers).any()):
            yield from numbers.tolist()
            continue
        for cell, number in zip(unpack(block), numbers.tolist(), strict=True):
            is_plain = not _NOT_PLAIN.search(cell.encode())
            is_number = not math.isnan(number) and (is_plain or ((form := parse(cell)) and not form.remark))
            yield number if is_number and not (has_codes and _LONG_CODE.fullmatch(cell)) else cell


def _width(*texts: str) -> float:
    return min(40, max(10, *(len(text) + 5 for text in texts)))


def _sheets(
    table: Table, rows: list[Field], segments: list[Field], k: int, steps: Sequence[tuple[str, str]]
) -> dict[str, Sheet]:
    topics, texts = zip(*steps, strict=True)
    how = [Field(trc("heading", "step"), topics, 18), Field(trc("heading", "how"), texts, 110, _PROSE)]
    segments, how = ([replace(each, style=each.style | {"valign": "top"}) for each in own] for own in (segments, how))
    return {
        translatable("Rows"): Sheet(rows, table.row_count),
        translatable("Segments"): Sheet(segments, k),
        translatable("Method"): Sheet(how, len(steps)),
    }
