"""Excel's old .xls, by xlrd."""

import datetime
import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd

from kmeans_presets.tables.table import Record
from kmeans_presets.tables.workbooks.sheet import Sheet, as_cell, guarded


def sheets(data: bytes) -> dict[str, Sheet]:
    with guarded():
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    return {
        sheet.name: Sheet(
            not sheet.visibility,
            sheet.nrows,
            partial(_rows, sheet),
            {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden},
        )
        for sheet in book.sheets()
    }


def _rows(sheet: Any) -> Iterator[Record]:
    for line, row in enumerate(sheet.get_rows(), 1):
        yield Record(line, [_cell(cell, sheet.book) for cell in row])


def _cell(cell: Any, book: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return "#N/A"
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return as_cell(bool(cell.value))
    style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
    number_format = (style and style.format_str) or ""
    if cell.ctype != xlrd.XL_CELL_DATE:
        return as_cell(cell.value, number_format)
    try:
        if cell.value < 1 or "[h" in number_format.lower():
            return as_cell(datetime.timedelta(seconds=round(cell.value * 86_400, 3)))
        return as_cell(xlrd.xldate_as_datetime(cell.value, book.datemode))
    except OverflowError:
        return "#VALUE!"  # a spreadsheet shows ####, and openpyxl gives this for the same cell of an .xlsx
