import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, style, table, text
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import AmbiguousTable, ReadOptions, limits, read
from kmeans_presets.tables.notes import HiddenRows, UnsavedFormulas
from tests.presets.reading import numbers
from tests.samples.workbooks import old_excel, open_document, saved


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def edited(data, *changes):
    """A workbook with each (old, new) replaced in its XML."""
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(result, "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            for old, new in changes:
                content = content.replace(old, new)
            copy.writestr(name, content)
    assert all(any(old in source.read(name) for name in source.namelist()) for old, _ in changes)
    return result.getvalue()


def formatted(number_format, *values):
    book = workbook(a=[["x"], *([value] for value in values)])
    for cell in book["a"]["A"]:
        cell.number_format = number_format
    return read(saved(book)).columns[0]


def test_workbook_cells():
    rows = [
        ["Report"],
        [],
        [None, "day", "x", "y"],
        [None, datetime.date(2024, 1, 2), 1.234, 0.07],
        [None, True, "2", 0.5],
    ]
    book = workbook(notes=[["Read me"]], data=rows)
    for cell in book["data"]["D"]:
        cell.number_format = "0%"
    table = read(saved(book))
    assert numbers(table) == {"x": [1.234, 2], "y": [7, 50]}
    assert table.preview()[0] == ("", "2024-01-02", "1.234", "7%")
    assert (table.reading.sheet, table.reading.sheets) == ("data", ("notes", "data"))


def test_whole_numbers_with_no_header():
    assert numbers(read(saved(workbook(a=[[0, 1], [3, 9], [4, 2]])))) == {"Column 1": [0, 3, 4], "Column 2": [1, 9, 2]}


def test_a_choice_of_sheets():
    data = saved(workbook(a=[["x"], [1], [2]], b=[["y"], [3], [4]]))
    with pytest.raises(AmbiguousTable) as caught:
        read(data)
    assert numbers(read(data, caught.value.answered(ReadOptions(), caught.value.choices[1]))) == {"y": [3, 4]}
    with pytest.raises(ValueError, match="“a”, “b”"):
        read(data, ReadOptions(sheet="c"))


def test_a_sheet_that_understates_its_size_and_widens_late():
    data = edited(saved(workbook(a=[["x"], *[[1]] * 1200, [2, 3]])), (b"A1:B1202", b"A1:A2"))
    assert numbers(read(data)) == {"x": [1] * 1200 + [2], "Column 2": [None] * 1200 + [3]}


@pytest.mark.parametrize("options", [ReadOptions(), ReadOptions(decimal="comma")])
def test_typed_numbers_are_never_read_from_their_text(options):
    rows = [["x", "y"], [3.832, "1,5"], [1.25e-7, "2,25"], ["2,5", "3"], ["7", "1.250"], [8.643, "4"]]
    found = numbers(read(saved(workbook(a=rows)), options))
    assert found == {"x": [3.832, 1.25e-7, 2.5, 7, 8.643], "y": [1.5, 2.25, 3, 1250, 4]}


@pytest.mark.parametrize(
    ("cells", "values"),
    [([3.832, 1.5, "2,5", 8.643], [3.832, 1.5, None, 8.643]), (["3,8", 2409, "2,5", "1,25"], [3.8, 2409, 2.5, 1.25])],
    ids=["one odd text", "one typed number"],
)
def test_text_among_typed_numbers(cells, values):
    assert numbers(read(saved(workbook(a=[["x"], *([cell] for cell in cells)])))) == {"x": values}


def test_typed_numbers_survive_transposing():
    data = saved(workbook(a=[["n", "a", "b", "c"], ["x", 3.832, 1.5, 2], ["y", "1,5", "2,25", "3"]]))
    assert numbers(read(data, ReadOptions(transpose=True))) == {"x": [3.832, 1.5, 2], "y": [1.5, 2.25, 3]}


@pytest.mark.parametrize(
    ("number_format", "value", "shown", "number"),
    [
        ("#,##0_%_);(#,##0)_%", 864, "864", 864),
        ('0"%"', 12, "12", 12),
        ("0.0%", 0.07, "7%", 7),
        ("00000", 3096, "03096", 3096),
        ("0.00", 2.345, "2.345", 2.345),
        ("[h]:mm:ss", datetime.timedelta(hours=25, seconds=5), "25:00:05", 90_005),
        ("mm:ss", datetime.time(0, 57, 36), "0:57:36", 3456),
    ],
)
def test_number_formats(number_format, value, shown, number):
    column = formatted(number_format, value, value)
    assert (list(column.cells()), column.numbers.tolist()) == ([shown] * 2, [number] * 2)


def test_one_cell_formatted_as_percent_keeps_its_scale():
    book = workbook(a=[["x"], [0.5], [0.25], [0.75]])
    book["a"]["A3"].number_format = "0%"
    assert numbers(read(saved(book))) == {"x": [0.5, 0.25, 0.75]}


def test_strict_open_xml():
    data = edited(
        saved(workbook(a=[["x"], [1], [2]])),
        (b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"),
        (b"schemas.openxmlformats.org/officeDocument/2006/rel", b"purl.oclc.org/ooxml/officeDocument/rel"),
        (b"<workbook ", b'<workbook conformance="strict" '),
    )
    assert numbers(read(data)) == {"x": [1, 2]}


def test_a_line_break_in_a_name():
    assert list(numbers(read(saved(workbook(a=[["net_x000D_\npay"], [1], [2]]))))) == ["net pay"]


def test_hidden_rows_and_unsaved_formulas_get_a_note():
    book = workbook(a=[["x", "y"], [1, 2], [3, "=A3*2"], [5, 6], [7, 8]])
    for line in (4, 5, 9):
        book["a"].row_dimensions[line].hidden = True
    table = read(saved(book))
    assert numbers(table) == {"x": [1, 3, 5, 7], "y": [2, None, 6, 8]}
    assert "2 rows that the sheet hides or filters out, from line 4" in table.notes[0]
    assert "1 formula with no saved value, from line 3" in table.notes[1]
    assert len(read(edited(saved(book), (b"</f><v />", b"</f><v>6</v>"))).notes) == 1


def test_cells_that_only_carry_a_format_are_no_part_of_the_table():
    empty = b"".join(b'<row r="%d"><c r="A%d" s="0"/><c r="B%d" s="0"/></row>' % (n, n, n) for n in range(4, 60_000))
    last = b'<row r="60000"><c r="A60000"><v>3</v></c></row>'
    corner = b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    table = read(
        edited(saved(workbook(a=[["x"], [1], [2]])), (b"</sheetData>", empty + last + corner + b"</sheetData>"))
    )
    assert (numbers(table), list(table.lines)) == ({"x": [1, 2, 3]}, [2, 3, 60_000])


def test_old_excel():
    found = read(old_excel())
    assert numbers(found) == {"x": [3.832, 5], "y": [7] * 2, "code": [12] * 2}
    assert found.preview(1) == [("3.832", "7%", "00012", "2024-01-02", "TRUE")]
    assert "1 row that the sheet hides" in found.notes[0]


def test_open_document():
    found = read(open_document())
    assert numbers(found) == {
        "x": [3.832, 3.832, 1],
        "y": [3.832, 3.832, None],
        "share": [7, 7, 50],
        "lap": [65, 65, None],
    }
    assert "1 row that the sheet hides or filters out, from line 4" in found.notes[0]


def test_a_damaged_workbook_is_refused_in_silence(capsys):
    for data in (
        edited(open_document(), (b"</table:table>", b"")),
        edited(saved(workbook(a=[["x"], [1], [2]])), (b"</sheetData>", b"")),
    ):
        with pytest.raises(Refusal, match="damaged"):
            read(data)
    assert capsys.readouterr() == ("", "")


def test_reading_is_canceled_by_raising():
    def cancel(share):
        raise TimeoutError

    for data in (open_document(), saved(workbook(a=[["x"], [1], [2]])), b"x\n1\n2\n"):
        with pytest.raises(TimeoutError):
            read(data, progress=cancel)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS", "MOST_COLUMNS", "MOST_CELLS", "MOST_UNPACKED_BYTES"])
def test_limits(limit, monkeypatch):
    data = saved(workbook(a=[["x", "y", "z"], *[[1, 2, 3]] * 3]))
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match="limit"):
        read(data)


def ods(sheets, hidden=()):
    """Each sheet has a heading, and a (value, text) for each cell under it."""
    document = opendocument.OpenDocumentSpreadsheet()
    for name, cells in sheets.items():
        document.automaticstyles.addElement(look := style.Style(name=f"of_{name}", family="table"))
        look.addElement(style.TableProperties(display="false" if name in hidden else "true"))
        document.spreadsheet.addElement(sheet := table.Table(name=name, stylename=look))
        for value, shown in [(None, name), *cells]:
            sheet.addElement(row := table.TableRow())
            row.addElement(cell := table.TableCell(**({} if value is None else {"valuetype": "float", "value": value})))
            cell.addElement(text.P(text=shown))
    return saved(document)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#ДЕЛ/0!", "Err:502", "Fehler:522"])
def test_an_error_that_ods_stores_as_zero_is_missing(error):
    cells = [(2.5, "2.5"), (0, error), (0, "0"), (0, "-"), (7, "#7"), (123456.5, "###")]
    found = read(ods({"x": cells}))
    assert numbers(found) == {"x": [2.5, None, 0, 0, 7, 123456.5]} and found.notes == ()


def test_a_hidden_ods_sheet_is_read_only_by_name():
    data = ods({name: [(1.5, "1.5"), (2.5, "2.5")] for name in ("old", "new")}, hidden=["old"])
    assert list(numbers(read(data))) == ["new"] and list(numbers(read(data, ReadOptions(sheet="old")))) == ["old"]


@pytest.mark.filterwarnings("ignore:Cell B3")
@pytest.mark.parametrize("serial", [20240131, 1e15, -1e15])
@pytest.mark.parametrize("kind", ["xls", "xlsx"])
def test_a_date_out_of_range_is_one_missing_cell(kind, serial):
    rows = [["x", "day"], [1.5, 45293], [2.5, serial], [3.5, 45294]]
    if kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("data")
        for line, (x, day) in enumerate(rows):
            sheet.write(line, 0, x)
            sheet.write(line, 1, day, xlwt.easyxf(num_format_str="yyyy-mm-dd"))
    else:
        for cell in (book := workbook(data=rows))["data"]["B"]:
            cell.number_format = "yyyy-mm-dd"
    found = read(saved(book))
    assert numbers(found) == {"x": [1.5, 2.5, 3.5]}
    assert list(found.column("day").cells()) == ["2024-01-02", "#VALUE!", "2024-01-03"]


def test_a_value_in_the_far_corner_is_refused_before_memory_is_set_aside_for_it():
    book = workbook(a=[["x"], [1], [2]], b=[["y"], [3], [4]])
    book["b"]["XFD1048576"] = 1
    far = b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    with pytest.raises(Refusal, match="limit of 30,000,000 cells"):
        read(edited(open_document(), (b"</table:table-row></table:table>", far)))
    with pytest.raises(Refusal, match=r"limit of 30,000,000 cells\. The sheet is mostly empty.* XFD1048576\."):
        read(saved(book), ReadOptions(sheet="b"))
    with pytest.raises(AmbiguousTable):
        read(saved(book))
    assert numbers(read(saved(book), ReadOptions(sheet="a"))) == {"x": [1, 2]}


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: xml,
        lambda xml: re.sub(rb' r="[A-Z]+\d+"', b"", xml),
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: xml.replace(b'"', b"'").replace(b"><c", b">\n  <c").replace(b" s=", b"\n s="),
        lambda xml: re.sub(rb'( r="\w+")( s="\d+")', rb"\2\1", xml),
    ],
    ids=["as saved", "no cell names", "no row numbers", "a prefix", "other quotes and blanks", "another order"],
)
def test_formats_and_hidden_rows_however_the_xml_is_written(rewrite):
    book = workbook(a=[["x", "share", "code"], *([line + 0.5, line / 1000, line] for line in range(2, 1002))])
    for _, share, code in book["a"].iter_rows():
        share.number_format, code.number_format = "0.0%", "00000"
    book["a"].row_dimensions[700].hidden = True
    sheet = zipfile.ZipFile(io.BytesIO(data := saved(book))).read("xl/worksheets/sheet1.xml")
    found = read(edited(data, (sheet, rewrite(sheet))))
    assert numbers(found)["share"] == [line / 10 for line in range(2, 1002)]
    assert found.preview(1000)[498] == ("500.5", "50%", "00500")
    assert found.findings == (HiddenRows(1, 700),)


def test_a_long_sheet_keeps_each_kind_of_cell_in_its_middle():
    rows = [[None, line, line / 4, "a"] for line in range(2000)]
    rows[900:903] = [[None, 900, None, True], [None, " "], [None, "902", 1e-9, datetime.date(1899, 1, 2)]]
    found = read(saved(workbook(a=[[None, "x", "y", "z"], *rows])))
    assert found.preview(903)[899:] == [
        ("", "899", "224.75", "a"),
        ("", "900", "", "TRUE"),
        ("", "902", "1e-9", "1899-01-02"),
        ("", "903", "225.75", "a"),
    ]
    assert (numbers(found)["y"][900:902], list(found.lines[900:902])) == ([None, 1e-9], [902, 904])


@pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904])
def test_dates_count_from_the_workbooks_own_first_day(epoch):
    book = workbook(a=[["x", "day"], [1, datetime.date(2024, 2, 29)], [2, datetime.datetime(1950, 1, 2, 3, 4, 5)]])
    book.epoch = epoch
    assert list(read(saved(book)).column("day").cells()) == ["2024-02-29", "1950-01-02 03:04:05"]


def test_long_durations_padded_codes_and_unsaved_formulas_on_a_second_ods_sheet():
    document = opendocument.OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(table.Table(name="empty"))
    document.spreadsheet.addElement(sheet := table.Table(name="data"))
    values = [({"valuetype": "time", "timevalue": "PT25H00M05S"}, "25:00"), ({"valuetype": "float", "value": 7}, "007")]
    for cells in ([({}, "lap"), ({}, "code")], values, values, [values[0], ({"formula": "of:=1"}, "")]):
        sheet.addElement(row := table.TableRow())
        row.addElement(table.TableCell(numbercolumnsrepeated=2))
        for said, shown in cells:
            row.addElement(cell := table.TableCell(**said))
            if shown:
                cell.addElement(text.P(text=shown))
    found = read(saved(document))
    assert numbers(found) == {"lap": [90_005] * 3, "code": [7, 7, None]}
    assert (found.preview(1), found.findings) == ([("", "", "25:00:05", "007")], (UnsavedFormulas(1, 4),))


@pytest.mark.parametrize("stored", [b"NaN", b"INF"])
@pytest.mark.parametrize("number_format", ["General", "0%", "000", "[h]:mm"])
def test_a_number_that_is_not_finite_is_missing(stored, number_format):
    book = workbook(a=[["x", "y"], *([line, line] for line in range(1000))])
    for cell in book["a"]["B"]:
        cell.number_format = number_format
    found = numbers(read(edited(saved(book), (b"<v>500</v></c></row>", b"<v>%b</v></c></row>" % stored))))
    assert [row for row, value in enumerate(found["y"]) if value is None] == [500]
