"""Workbooks in the older formats, as bytes."""

import datetime
import io

import xlwt
from odf import opendocument, table, text


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def old_excel():
    book = xlwt.Workbook()
    book.add_sheet("notes").write(0, 0, "Read me")
    sheet = book.add_sheet("data")
    formats = ["General", "0%", "00000", "yyyy-mm-dd", "General"]
    rows = [["x", "y", "code", "day", "ok"], *([x, 0.07, 12, datetime.date(2024, 1, 2), True] for x in (3.832, 5))]
    for line, row in enumerate(rows):
        for place, value in enumerate(row):
            sheet.write(line, place, value, xlwt.easyxf(num_format_str=formats[place]))
    sheet.row(2).hidden = True
    return saved(book)


def open_document():
    def cell(shown, kind="string", **said):
        result = table.TableCell(valuetype=kind, **said)
        result.addElement(text.P(text=shown))
        return result

    def row(*cells, **said):
        sheet.addElement(result := table.TableRow(**said))
        for each in (*cells, table.TableCell(numbercolumnsrepeated=16_000)):
            result.addElement(each)

    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="data")
    document.spreadsheet.addElement(sheet)
    row(*map(cell, ["x", "y", "share", "lap"]))
    share, lap = cell("7 %", "percentage", value=0.07), cell("01:05", "time", timevalue="PT00H01M05S")
    row(cell("3,83", "float", value=3.832, numbercolumnsrepeated=2), share, lap, numberrowsrepeated=2)
    row(
        cell("1", "float", value=1),
        table.CoveredTableCell(),
        cell("50 %", "percentage", value=0.5),
        visibility="filter",
    )
    row(numberrowsrepeated=1_048_000)
    return saved(document)
