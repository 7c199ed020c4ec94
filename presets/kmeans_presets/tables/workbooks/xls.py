"""Excel's old .xls, by xlrd. Calamine reads it too, but without its formats and hidden rows."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd

from kmeans_presets.tables.workbooks.formats import BUILT_IN, format_of
from kmeans_presets.tables.workbooks.sheet import Content, Sheet


def sheets(data: bytes) -> dict[str, Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    return {sheet.name: Sheet(not sheet.visibility, partial(_content, sheet)) for sheet in book.sheets()}


def _content(sheet: Any) -> Content:
    return Content(sheet.nrows, _rows(sheet), [at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden])


def _rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    for line, row in enumerate(sheet.get_rows(), 1):
        yield line, [_value(cell, sheet.book) for cell in row] + [""] * (sheet.ncols - len(row))


def _value(cell: Any, book: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return "#N/A"
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if isinstance(cell.value, str):
        return cell.value
    key = book.xf_list[cell.xf_index].format_key
    code = (key in book.format_map and book.format_map[key].format_str) or BUILT_IN.get(key, "")
    apply = format_of(code, bool(book.datemode))
    return apply(cell.value) if apply else cell.value
