import csv
import datetime
import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from kmeans_presets.tables import SAMPLES, AmbiguousTable, ReadOptions, limits, load_sample, read
from kmeans_presets.tables.cells import parse

PUBLISHED = Path(__file__).parents[3] / "shared" / "tables"


def numbers(table):
    return {
        column.name: [None if np.isnan(value) else value for value in column.numbers.tolist()]
        for column in table.columns
        if column.numbers is not None
    }


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="needs ../shared")
def test_published_files():
    for name, expected in json.loads((PUBLISHED / "expected.json").read_text()).items():
        table = read((PUBLISHED / name).read_bytes())
        assert (table.row_count, len(table.columns)) == (expected["rows"], expected["columns"]), name
        assert len(numbers(table)) == len(expected["numeric_columns"])
        for facts in expected["numeric_columns"]:
            column = table.columns[facts["index"]]
            assert (column.heading, column.missing) == (facts["name"], facts["missing"])
            assert np.nansum(column.numbers) == pytest.approx(facts["sum"], rel=1e-10)
        for facts in expected["text_columns"]:
            assert table.preview()[0][facts["index"]] == facts["first"]


CLEAN = {"x": [1.5, 3, 5], "y": [20, -4.25, 1600]}
FORMS = {
    "plain": "x,y\n1.5,20\n3,-4.25\n5,1600",
    "old Mac line ends": "x,y\r1.5,20\r3,-4.25\r5,1600\r",
    "decimal commas": "x;y\n1,5;20\n3;-4,25\n5;1.600\n",
    "quoted decimal commas": 'x,y\n"1,5",20\n3,"-4,25"\n5,1600\n',
    "bars": "x | y\n1.5 | 20\n3 | -4.25\n5 | 1600\n",
    "blanks": "  x      y\n1.5     20\n  3  -4.25\n  5   1600\n",
    "blanks and decimal commas": "x y\n1,5 20\n3 -4,25\n5 1600\n",
    "runs of tabs": "x\ty\n1.5\t\t20\n3\t-4.25\n5\t\t1600\n",
    "NumPy's header": "# x y\n1.5e0 2e1\n3 -4.25\n5 1.6E+03\n",
    "R's row names": '"x" "y"\n"a b" 1.5 20\n"c" 3 -4.25\n"d" 5 1600\n',
    "blank corner": ",x,y\na,1.5,20\nb,3,-4.25\nc,5,1600\n",
    "money": 'x,y\n1.5%,$20\n3%,($4.25)\n5%,"$1,600.00"\n',
    "euros": "x;y\n1,5 kg;20 €\n3 kg;−4,25 €\n5 kg;1\u00a0600 €\n",
    "titles": "Report, 2024\nSource,Survey\n\nx,y\n1.5,20\n3,-4.25\n5,1600\n",
    "a count above": "Rows,3\n\nx,y\n1.5,20\n3,-4.25\n5,1600\n",
    "comments": "# made in 2024\nx,y\n1.5,20\n# checked\n3,-4.25\n5,1600\n",
    "Excel's hint": "sep=;\nx;y\n1.5;20\n3;-4.25\n5;1600\n",
    "blank rows and columns": ",,,\n,x,,y\n,1.5,,20\n\n,3,,-4.25\n,5,,1600\n,,,\n",
    "trailing separators": "x,y\n1.5,20,\n3,-4.25,\n5,1600,\n",
    "groups and units": ",Size,\nn,x,y\n,cm,kg\na,1.5,20\nb,3,-4.25\nc,5,1600\n",
    "total and footnote": "n,x,y\na,1.5,20\nb,3,-4.25\nc,5,1600\nTotal,9.5,1615.75\n\nSource: us, 2024\n",
    "digits in words": "n\tx\ty\nRoom 101 a\t1.5\t20\nRoom 102\t3\t-4.25\nRoom 103\t5\t1600\n",
    "separators in words": 'n,x,y\na;b|c,1.5,20\n"d;\ne|f",3,-4.25\n5\'11" g;h|i,5,1600\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table(form):
    assert numbers(read(FORMS[form])) == CLEAN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,3\n4,5,6.5\n", {"Column 1": [1, 4], "Column 2": [2, 5], "Column 3": [3, 6.5]}),
        ("1,5;2,5\n3,5;4,5\n", {"Column 1": [1.5, 3.5], "Column 2": [2.5, 4.5]}),
        ("My data\n1,2.5\n3,4\n5,6\n", {"Column 1": [1, 3, 5], "Column 2": [2.5, 4, 6]}),
        ("a,b\n1,5\n2,5\n", {"a": [1, 2], "b": [5, 5]}),
        ("body height\n1,5\n2,5\n3,25\n", {"body height": [1.5, 2.5, 3.25]}),
        ("1,5\n2\n3,25\n", {"Column 1": [1.5, 2, 3.25]}),
        ("7\n8\nNA\n9\n", {"Column 1": [7, 8, None, 9]}),
        ("x,x,\n1,2,3\n", {"x": [1], "x (2)": [2], "Column 3": [3]}),
        ("x,y\n?,NA\n1,#DIV/0!\n2,-\n3,4\n5\n", {"x": [None, 1, 2, 3, 5], "y": [None, None, None, 4, None]}),
        ("x\ty\tz\n1\t\t3\n\t5\t6\n", {"x": [1, None], "y": [None, 5], "z": [3, 6]}),
        ("x;y\n0,125;1,250\n1,500;2,750\n", {"x": [0.125, 1.5], "y": [1.25, 2.75]}),
        ("x\n5k\n6\n7\n8\n1e999\n", {"x": [None, 6, 7, 8, None]}),
        ("x,y\n2024-01-02,1\n01.02.2024,2\n", {"y": [1, 2]}),
        (
            '"Source","Bank",\n\n"Land","1960","1961",\n"A","50.5","",\n"B","60","61",\n',
            {"1960": [50.5, 60], "1961": [None, 61]},
        ),
        ("n,100m,200m\na,10,21\nb,11,22\n", {"100m": [10, 11], "200m": [21, 22]}),
        ("home town   net pay\nNew York    10\nRome        20\n", {"net pay": [10, 20]}),
        ("x\tlist\n1\t1,2,3,4,5,6\n2\t7,8,9\n3\t1,2,3,4\n", {"x": [1, 2, 3]}),
        ("id,2019,2020\n1,5,6\n2,7,8\n", {"id": [1, 2], "2019": [5, 7], "2020": [6, 8]}),
        ("0,1,2\n1.5,2,3\n4,5,6\n", {"0": [1.5, 4], "1": [2, 5], "2": [3, 6]}),
    ],
)
def test_awkward_tables(text, expected):
    assert numbers(read(text)) == expected


@pytest.mark.parametrize(
    ("cell", "value"),
    [("1'234.5", 1234.5), ("12,34,567", 1234567), ("5-", -5), ("-$5", -5), ("$-5", -5), ("１２", 12), (".5", 0.5)],
)
def test_spellings_of_numbers(cell, value):
    assert parse(cell).value("point") == value


@pytest.mark.parametrize(
    "cell", ["1-2", "1.2.3", "1,2,3", "10²", "1½", "(5", "--5", "A1", "12:30", "1_000", "inf", "1 2"]
)
def test_text_that_resembles_numbers(cell):
    assert parse(cell) is None


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Ville;Été\nGabès;1,5\nSfax;2\n", name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("Город;Рост\nМосква;1,5\nКазань;2\n", "cp1251"),
        ("名前;身長\n田中さん;1,5\n鈴木さん;2\n", "cp932"),
    ],
)
def test_encodings(text, encoding):
    table = read(text.encode(encoding))
    assert table.preview() == read(text).preview()
    assert numbers(table) == numbers(read(text)) != {}


def test_an_encoding_with_no_words_to_go_by_is_a_question():
    data = "Town,Price\nLeeds,£15\nYork,£2\n".encode("cp1252")
    with pytest.raises(AmbiguousTable, match="Line 2") as caught:
        read(data)
    assert numbers(read(data, caught.value.answered(ReadOptions(), caught.value.choices[0]))) == {"Price": [15, 2]}


def test_an_accent_far_down():
    assert list(read(("n,x\n" + "a,1\n" * 60_000 + "è,2\n").encode()).columns[0].cells())[-1] == "è"


@pytest.mark.parametrize(
    ("text", "option", "line", "value", "answers"),
    [
        ("x;y\n\n1;5\n2;1.234\n", "decimal", 4, "1.234", [[5, 1.234], [5, 1234]]),
        ("1,5\n2,25\n", "separator", 1, "1,5", [[5, 25], [1.5, 2.25]]),
        ("a,1,2\n3,4,5\n6,7,8\n", "header", 1, "a, 1, 2", [[5, 8], [2, 5, 8]]),
        ("1\t2\n" * 300 + "3\t\t4\n", "separator", 301, "3 |  | 4", [[2] * 300 + [4]]),
    ],
    ids=["decimal", "one column", "header", "late run of tabs"],
)
def test_ambiguity_is_a_question_whose_answers_work(text, option, line, value, answers):
    with pytest.raises(AmbiguousTable, match=f"ine {line}") as caught:
        read(text)
    question = caught.value
    assert (question.option, question.line, question.value) == (option, line, value)
    tables = [read(text, question.answered(ReadOptions(), choice)) for choice in question.choices]
    assert [table.columns[-1].numbers.tolist() for table in tables] == answers


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y\n", "no rows"),
        (b"x,y\n1,2\n3,4\n5,6,7\n8,9\n", "Line 4 has 3 values"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "Line 2 has 4 values"),
        (b"x y z\n1 2 3\n4 5\n6 7 8\n9 1 2\n", "Line 3 has 2 values"),
        (b'n,x\na,1\n"b,2\nc,3\n', "Line 3 has a quotation mark"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read(data)


def test_what_was_left_out_is_said():
    table = read("Title\nn,x\na,1\nb,about 2\nc,3\nd,4\nTotal,10\n")
    assert [note[-14:] for note in table.notes] == ["ne 1: “Title”.", "7: “Total 10”.", " 2” on line 4."]
    assert str(table.reading) == "UTF-8 text, separated by commas, column names on line 2"


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS", "MOST_COLUMNS", "MOST_CELLS", "MOST_UNPACKED_BYTES"])
def test_limits(limit, monkeypatch):
    data = saved(workbook(a=[["x", "y", "z"], *[[1, 2, 3]] * 3]))
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match="limit"):
        read(data)


@pytest.mark.parametrize(
    "data", [b"1,2\n" * 2_100_000, b"1," * 600_000, b"1.5," * 6000], ids=["rows", "line", "columns"]
)
def test_oversized_text_is_refused_before_it_is_gathered(data):
    shares = []
    with pytest.raises(ValueError, match="limit"):
        read(data, progress=shares.append)
    assert len(shares) <= 1


def test_a_table_is_compact_and_reports_progress():
    text, shares = "x,y\n" + "1.25,300\n" * 30_000, []
    assert 16 * 30_000 < read(text, progress=shares.append).nbytes < 16 * 30_000 + 1.1 * len(text)
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)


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


def test_a_choice_of_sheets():
    data = saved(workbook(a=[["x"], [1], [2]], b=[["y"], [3], [4]]))
    with pytest.raises(AmbiguousTable) as caught:
        read(data)
    assert numbers(read(data, caught.value.answered(ReadOptions(), caught.value.choices[1]))) == {"y": [3, 4]}
    with pytest.raises(ValueError, match="“a”, “b”"):
        read(data, ReadOptions(sheet="c"))


def test_a_sheet_that_understates_its_size_and_widens_late():
    source, data = zipfile.ZipFile(io.BytesIO(saved(workbook(a=[["x"], *[[1]] * 1200, [2, 3]])))), io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"A1:B1202", b"A1:A2"))
    assert numbers(read(data.getvalue())) == {"x": [1] * 1200 + [2], "Column 2": [None] * 1200 + [3]}


def test_samples():
    assert [load_sample(name).row_count for name in SAMPLES] == [150, 272, 150, 344]


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects(seed):
    draw = random.Random(seed)
    separator, decimal = draw.choice(",;\t| "), draw.choice(".,")
    thousands = draw.choice(["", "", "'", "\u00a0", "," if decimal == "." else "."])
    height, width = draw.choice([4, 9, 30, 30, 150, 1100]), draw.randint(2, 5)
    values = np.random.default_rng(seed).normal(size=(height, width)) * [10 ** draw.randint(0, 6) for _ in range(width)]
    places = [draw.choice([1, 2, 4]), *(draw.randint(0, 4) for _ in range(width - 1))]
    dressings = [draw.choice(["{}", "{}", "${}", "{} €", "{}%"]) for _ in range(width)]
    marks = ["NA", "?", "n/a"] + [""] * (separator != " ")
    rows = []
    for row in values:
        cells = []
        for column in range(width):
            text = f"{row[column]:,.{places[column]}f}"
            row[column] = float(text.replace(",", ""))
            cells.append(dressings[column].format(text.translate({ord(","): thousands, ord("."): decimal})))
        if len(rows) > 1 and draw.random() < 0.1:
            column = draw.randrange(1, width)
            cells[column], row[column] = draw.choice(marks), np.nan
        rows.append(cells)
    if draw.random() < 0.8:
        rows.insert(0, [f"größe {letter}" for letter in "abcde"[:width]])
    if draw.random() < 0.5:
        at = draw.choice([0, width])
        for row in rows:
            row.insert(at, draw.choice(["Ann Lee", "Lee, Bo", 'say "hi"', "a;b", "Zoë"]))
    if draw.random() < 0.3:
        rows.insert(draw.randrange(2, height), [])
    if draw.random() < 0.3:
        rows[:0] = [["Yearly report"], []]
    text = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=draw.choice(["\n", "\r\n"])).writerows(rows)

    table = read(text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert_array_equal(np.transpose([column.numbers for column in table.columns if column.numbers is not None]), values)
