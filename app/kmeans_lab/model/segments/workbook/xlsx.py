"""Columns of cells as an .xlsx file, written by XlsxWriter. Each cell has its type, so text is never a formula."""

import io
import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeAlias

from kmeans_core.support.language import current_language, tr
from kmeans_core.support.progress import Progress
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

Cell: TypeAlias = str | float | bool | date | timedelta  # "" and NaN are blank

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 code units
CELLS_PER_REPORT = 2000  # of progress
_RIGHT = {"align": "right", "indent": 2}  # clear of the filter's button, and of the text in the next column
_FORMATS = {bool: "General", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", timedelta: "[h]:mm:ss"}
# The file holds a control character as a code such as _x0007_. XlsxWriter protects text that looks like a code, but
# not where the closing underscore is the opening one of the next code. A spreadsheet would then show other text.
_FALSE_CODE = re.compile(r"_x[0-9A-Fa-f]{4}(?:[\x00-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class Field:
    """One column of a sheet."""

    heading: str
    cells: Iterable[Cell]
    width: float = 12
    style: dict[str, Any] = field(default_factory=dict)  # the properties of an XlsxWriter format

    @property
    def is_numeric(self) -> bool:
        return str(self.style.get("num_format", "@")) != "@"


class Sheet(NamedTuple):
    fields: Sequence[Field]
    rows: int  # under the headings


def as_xlsx(sheets: Mapping[str, Sheet], progress: Progress = None, may_use_disk: bool = False) -> bytes:
    """Return the workbook's file. The first sheet gets filter buttons.

    Temporary files save nearly all of the memory, but a visitor's rows must never reach the server's disk.
    """
    import xlsxwriter  # slow to import

    steps, total = count(1), 2 * sum(sheet.rows + 1 for sheet in sheets.values())  # to add each row, and to store it
    steps_per_report = max(1, CELLS_PER_REPORT // max(len(sheet.fields) for sheet in sheets.values()))

    def advance() -> None:
        if (done := next(steps)) % steps_per_report == 0 and progress:
            progress(done / total)

    class Worksheet(xlsxwriter.worksheet.Worksheet):  # type: ignore[misc]
        def _write_row(self, *arguments: Any) -> None:
            """In memory, `close` takes two thirds of the time, and has no other way to report progress."""
            advance()
            super()._write_row(*arguments)

    data = io.BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) if may_use_disk else nullcontext() as folder:
        book = xlsxwriter.Workbook(data, {"constant_memory": True, "tmpdir": folder} if folder else {"in_memory": True})
        book.use_zip64()
        try:
            for title, sheet in zip(_titles(sheets), sheets.values(), strict=True):
                _fill(book, book.add_worksheet(title, Worksheet), sheet, advance)
            book.close()
        finally:
            for worksheet in book.worksheets():
                worksheet.table.clear()  # the book is a reference cycle, and would hold its cells until a collection
    return data.getvalue()


def _titles(titles: Collection[str]) -> list[str]:
    """Return the titles in the reader's language. Excel takes 31 characters, not every sign, and no two alike."""
    own = [re.sub(r"[][:*?/\\]", " ", tr(title))[:31].strip("' ") for title in titles]
    return own if len({title.lower() for title in own if title}) == len(own) else list(titles)


def _fill(book: Any, worksheet: Any, sheet: Sheet, advance: Callable[[], None]) -> None:
    formats = {kind: book.add_format({"num_format": code, **_RIGHT}) for kind, code in _FORMATS.items()}

    def write(row: int, column: int, cell: Cell, style: Any) -> None:
        if isinstance(cell, str) and cell:
            worksheet.write_string(row, column, _checked(cell), style)
        elif type(cell) in formats:
            worksheet.write(row, column, cell, formats[type(cell)])
        elif isinstance(cell, float | int) and math.isfinite(cell):
            worksheet.write_number(row, column, cell, style)

    worksheet.freeze_panes(1, 0)
    if current_language().direction == "rtl":
        worksheet.right_to_left()
    if worksheet.index == 0:
        worksheet.autofilter(0, 0, sheet.rows, len(sheet.fields) - 1)
    styles = []
    for column, each in enumerate(sheet.fields):
        alignment = _RIGHT if each.is_numeric else {}
        worksheet.set_column(column, column, each.width)
        write(0, column, each.heading, book.add_format({"bold": True, "bottom": 1} | alignment))
        styles.append(book.add_format(each.style | alignment))
    for row, cells in enumerate(zip(*(each.cells for each in sheet.fields), strict=True), 1):
        for column, (cell, style) in enumerate(zip(cells, styles, strict=True)):
            write(row, column, cell, style)
        advance()


def _checked(text: str) -> str:
    """Return the text, or refuse it if a workbook would not give it back unchanged."""
    if len(text.encode("utf-16-le", "replace")) > 2 * LONGEST_CELL:
        raise Refusal(
            tr(
                "{text} is longer than a workbook’s {most:,} characters. Export it as CSV.",
                text=quoted(text, 30),
                most=LONGEST_CELL,
            )
        )
    if code := _FALSE_CODE.search(text):
        raise Refusal(
            tr(
                "A workbook would read {code} in {text} as a code. Export it as CSV.",
                code=code[0][:6],
                text=quoted(text, 30),
            )
        )
    return text
