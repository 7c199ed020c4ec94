"""Columns of cells as an .xlsx file. Every cell is written with its type, so text is never a formula or a number.

XlsxWriter makes the workbook and its styles. The cells are put in afterward, since it takes five times as long over
them, and either keeps an object for each or spills the visitor's rows to temporary files.
"""

import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from kmeans_core.support.arrays import blocks
from kmeans_core.support.progress import Progress, reporting
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

Cell: TypeAlias = str | float  # "" and NaN are blank

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_CELL = 32_767  # Excel's
_BLANK = re.compile(r'<c r="([A-Z]+)\d+"( s="\d+")?/>')
_UNSAFE = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_RIGHT = {"align": "right", "indent": 2}  # clear of the filter's button, and of the text in the next column
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


@dataclass(frozen=True)
class Field:
    heading: str
    cells: Iterable[Cell]
    width: float = 12
    style: dict[str, Any] = field(default_factory=dict)  # as XlsxWriter takes it

    @property
    def is_numeric(self) -> bool:
        return str(self.style.get("num_format", "@")) != "@"


class Sheet(NamedTuple):
    fields: Sequence[Field]
    rows: int  # under the headings; at least one


def as_xlsx(sheets: Mapping[str, Sheet], progress: Progress = None) -> bytes:
    """`progress` follows the first sheet, which can be filtered."""
    parts = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets.values(), 1)}
    data = io.BytesIO()
    with ZipFile(_blank(sheets)) as blank, ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in blank.namelist():
            if name not in parts:
                book.writestr(name, blank.read(name))
                continue
            with book.open(name, "w") as part:
                for xml in _with_cells(blank.read(name).decode(), parts[name], progress):
                    part.write(xml.encode(errors="replace"))
            progress = None
    return data.getvalue()


def _blank(sheets: Mapping[str, Sheet]) -> io.BytesIO:
    """The workbook with only the first and last row of each sheet, blank but styled."""
    import xlsxwriter  # slow to import

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        bold_right = book.add_format({"bold": True, "bottom": 1, **_RIGHT})
        for title, (fields, rows) in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for at, each in enumerate(fields):
                sheet.set_column(at, at, each.width)
                sheet.write_blank(0, at, None, bold_right if each.is_numeric else bold)
                sheet.write_blank(rows, at, None, book.add_format(each.style | (_RIGHT if each.is_numeric else {})))
            if sheet.index == 0:
                sheet.autofilter(0, 0, rows, len(fields) - 1)
    return data


def _with_cells(xml: str, sheet: Sheet, progress: Progress) -> Iterator[str]:
    before, blanks, after = re.split(r"(?<=<sheetData>)|(?=</sheetData>)", xml)
    styled, width = _BLANK.findall(blanks), len(sheet.fields)
    yield before
    yield _rows(range(1, 2), [[each.heading] for each in sheet.fields], styled[:width])
    columns = [iter(each.cells) for each in sheet.fields]
    for some in reporting(blocks(sheet.rows, width), progress):
        yield _rows(range(some.start + 2, some.stop + 2), columns, styled[width:])
    yield after


def _rows(rows: range, columns: Sequence[Iterable[Cell]], styled: list[tuple[str, str]]) -> str:
    """Takes the next cells of each column. `styled` has each column's letters and style attribute."""
    numbers = list(map(str, rows))
    cells = (
        [
            (cell and f'<c r="{letters}{row}"{style} t="inlineStr"><is>{_text(cell)}</is></c>')
            if isinstance(cell, str)
            else (f'<c r="{letters}{row}"{style}><v>{cell}</v></c>' if math.isfinite(cell) else "")
            for row, cell in zip(numbers, islice(column, len(rows)), strict=True)
        ]
        for column, (letters, style) in zip(columns, styled, strict=True)
    )
    return "".join(f'<row r="{row}">{"".join(own)}</row>' for row, *own in zip(numbers, *cells, strict=True))


def _text(text: str) -> str:
    if len(text) > LONGEST_CELL:
        raise Refusal(f"{quoted(text, 30)} is longer than a workbook’s {LONGEST_CELL:,} characters. Export it as CSV.")
    return f'<t xml:space="preserve">{_UNSAFE.sub(_escaped, text)}</t>'


def _escaped(found: re.Match[str]) -> str:
    """What XML cannot hold is written as _x000D_ is, and so the same letters in the text need escaping too."""
    return _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"
