"""Reading a file's bytes, or pasted text, into a Table. Nothing is written to disk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cell_shapes import shaped
from kmeans_presets.tables.cells import is_missing, parse
from kmeans_presets.tables.gathering import Body, gather, transposed
from kmeans_presets.tables.limits import check_size
from kmeans_presets.tables.notes import Conversion, MoreTextAmongNumbers, Note, TextAmongNumbers, ValuesConverted
from kmeans_presets.tables.numbers import Survey, choose_decimal
from kmeans_presets.tables.options import ReadOptions
from kmeans_presets.tables.table import Column, Source, Table
from kmeans_presets.tables.text import open_text
from kmeans_presets.tables.wording import column_names, quoted
from kmeans_presets.tables.workbooks import is_workbook, open_workbook


def read(source: bytes | str, options: ReadOptions | None = None, progress: Progress = None) -> Table:
    """Read delimited text or a workbook. Bad input raises a Refusal; AmbiguousTable is one that offers answers.

    `progress` is called with the share done, and cancels by raising.
    """
    options = options or ReadOptions()
    batches, reading, file_notes = _open(source, options, part(progress, 0, 0.5))
    body = gather(batches, 0 if options.transpose else options.header, reading.separator, bool(reading.sheets))
    notes = [*file_notes, *body.notes]
    if options.transpose:
        body = gather(transposed(body), options.header, None, bool(reading.sheets))
        notes += body.notes
    surveys = _surveys(body, part(progress, 0.5, 0.9))
    # Programs that write decimal commas separate with semicolons or tabs.
    usual = "point" if reading.separator in ("comma", "blanks", None) else None
    columns, decimal = _columns(body, surveys, options.decimal, usual, part(progress, 0.9, 1))
    notes = [*_text_among_numbers(columns, body.lines), *_conversions(columns, surveys, body.lines), *notes]
    header = body.header.line if body.header else 0
    reading = replace(reading, decimal=decimal, header=header, transposed=options.transpose)
    return Table(tuple(columns), body.lines, reading, tuple(notes))


def _open(source: bytes | str, options: ReadOptions, progress: Progress) -> Source:
    check_size(len(source))
    if isinstance(source, str):
        source, options = source.encode(errors="replace"), replace(options, encoding="utf-8")
    if is_workbook(source):
        return open_workbook(source, options.sheet, progress)
    if options.sheet:
        raise Refusal(
            tr("There is no sheet {sheet}: this is a text file, not a workbook.", sheet=quoted(options.sheet))
        )
    return open_text(source, options, progress)


def _surveys(body: Body, progress: Progress) -> list[Survey]:
    columns, parse_shape = (
        shaped([cells.text_blocks for cells in body.columns], len(body.lines), progress),
        cache(parse),
    )
    return [Survey(cells, column, parse_shape) for cells, column in zip(body.columns, columns, strict=True)]


def _columns(
    body: Body, surveys: list[Survey], stated: str | None, usual: str | None, progress: Progress
) -> tuple[list[Column], str | None]:
    """Return the columns, and the decimal mark if any number needed one."""
    width = len(surveys)
    marks = [survey.decimal() if survey.is_numeric else None for survey in surveys]
    in_table = set(filter(None, marks))
    headings = (body.header.cells + [""] * width)[:width] if body.header else [None] * width
    names = column_names(heading or "" for heading in headings)
    columns, decimals = [], set()
    for name, heading, survey, mark in zip(names, headings, reporting(surveys, progress), marks, strict=True):
        column = Column(name, heading and "".join(heading), tuple(survey.cells.blocks), None, survey.missing)
        if survey.is_numeric:
            decimal = stated or mark or choose_decimal(survey, in_table, usual, body.lines)
            if survey.numbers and (survey.ambiguous or any(survey.proofs.values())):
                decimals.add(decimal)
            values = survey.values(decimal)
            missing = int(np.isnan(values).sum())
            column = replace(
                column,
                numbers=values,
                missing=missing,
                strays=missing - survey.missing,
                unit=survey.unit,
                conversions=frozenset(number.remark for number in survey.numbers.values() if number.remark),
            )
        columns.append(column)
    return columns, max(decimals, default=None)


def _conversions(columns: list[Column], surveys: list[Survey], lines: Sequence[int]) -> Iterator[Note]:
    """Yield one note, with an example, for each kind of conversion that a column of numbers needed."""
    places: dict[Conversion, list[int]] = {conversion: [] for conversion in Conversion}
    for place, column in enumerate(columns):
        for conversion in column.conversions:
            places[conversion].append(place)
    for conversion, found in places.items():
        if found:
            first = surveys[found[0]]
            row, cell = first.first(shape for shape, number in first.numbers.items() if number.remark == conversion)
            yield ValuesConverted(conversion, tuple(columns[place].name for place in found), lines[row], cell)


def _text_among_numbers(columns: list[Column], lines: Sequence[int], most: int = 8) -> Iterator[Note]:
    affected = [(column, column.numbers) for column in columns if column.strays and column.numbers is not None]
    for column, numbers in affected[:most]:
        cells = zip(lines, column.cells(), np.isnan(numbers), strict=True)
        line, cell = next((line, cell) for line, cell, absent in cells if absent and not is_missing(cell))
        yield TextAmongNumbers(column.name, column.strays, line, cell)
    if len(affected) > most:
        yield MoreTextAmongNumbers(len(affected) - most)
