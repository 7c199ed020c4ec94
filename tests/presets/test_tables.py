import csv
import io
import json
import random
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from kmeans_presets.tables import SAMPLES, AmbiguousTable, ReadOptions, cell_shapes, load_sample, notes, read
from kmeans_presets.tables.cells import parse
from kmeans_presets.tables.text import bulk
from tests.presets.reading import numbers

PUBLISHED = Path(__file__).parents[3] / "shared" / "tables"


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
    "printed by R": "            x       y\nMazda RX4 1.5   20.00\nFiat 128  3.0   -4.25\nValiant   5.0 1600.00\n",
    "by pandas": ">>> df\n     n    x        y\nSt Ana  1.5    20.00\nSt Bee  3.0    -4.25\n  Rome  5.0  1600.00",
    "comments between blanks": "x y\n1.5 20\n# we checked these\n#\n3 -4.25\n5 1600\n",
    "blank corner": ",x,y\na,1.5,20\nb,3,-4.25\nc,5,1600\n",
    "money": 'x,y\n1.5%,$20\n3%,($4.25)\n5%,"$1,600.00"\n',
    "euros": "x;y\n1,5 kg;20 €\n3 kg;−4,25 €\n5 kg;1\u00a0600 €\n",
    "titles": "Report, 2024\nSource,Survey\n\nx,y\n1.5,20\n3,-4.25\n5,1600\n",
    "a count above": "Rows,3\n\nx,y\n1.5,20\n3,-4.25\n5,1600\n",
    "comments": "# made in 2024\nx,y\n1.5,20\n# checked\n3,-4.25\n5,1600\n",
    "Excel's hint": "sep=;\nx;y\n1.5;20\n3;-4.25\n5;1600\n",
    "blank rows and columns": ",,,\n,x,,y\n,1.5,,20\n\n,3,,-4.25\n,5,,1600\n,,,\n",
    "trailing separators": "x,y\n1.5,20,\n3,-4.25,\n5,1600,\n",
    "a needless group": ",Size,\nn,x,y\na,1.5,20\nb,3,-4.25\nc,5,1600\n",
    "numbered names": "shop name,x,y\nStore 1,1.5,20\nStore 2,3,-4.25\nStore 3,5,1600\n",
    "choices with semicolons": "n,x,y\n1;2;3,1.5,20\n2;4,3,-4.25\n1;5,5,1600\n",
    "telephone numbers": "phone number\tx\ty\n555 1234\t1.5\t20\n555 2345\t3\t-4.25\n555 3456\t5\t1600\n",
    "footnote": "n,x,y\na,1.5,20\nb,3,-4.25\nc,5,1600\n\nSource: us, 2024\n",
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
        ("x\n5 kg\n6\n7\n8\n1e999\n", {"x": [None, 6, 7, 8, None]}),
        ("name,a,b\nStore 1,42,900\nStore 2,24,336\n", {"a": [42, 24], "b": [900, 336]}),
        ("Store 1,42,900\nStore 2,24,336\n", {"Column 2": [42, 24], "Column 3": [900, 336]}),
        ("1,5 2,5\n3,5 4,5\n", {"Column 1": [1.5, 3.5], "Column 2": [2.5, 4.5]}),
        ("town,<18,65+\na,10,21\nb,11,22\n", {"<18": [10, 11], "65+": [21, 22]}),
        ("Q1\nStrongly agree\nStrongly disagree\nAgree\n", {"Q1": [5, 1, 4]}),
        ("a,b,c\n1,2\n3,4\n", {"a": [1, 3], "b": [2, 4]}),
        ('id,n,x\n1,"a, b\n2, d",2\n2,c,3\n', {"id": [1, 2], "x": [2, 3]}),
        ("Agree,Neutral\n1,2\n3,4\n", {"Agree": [1, 3], "Neutral": [2, 4]}),
        ("x,y\n2024-01-02,1\n01.02.2024,2\n", {"y": [1, 2]}),
        (
            '"Source","Bank",\n\n"Land","1960","1961",\n"A","50.5","",\n"B","60","61",\n',
            {"1960": [50.5, 60], "1961": [None, 61]},
        ),
        ("n,100m,200m\na,10,21\nb,11,22\n", {"100m": [10, 11], "200m": [21, 22]}),
        ("home town   net pay\nNew York    10\nRome        20\n", {"net pay": [10, 20]}),
        ("x\tlist\n1\t1,2,3,4,5,6\n2\t7,8,9\n3\t1,2,3,4\n", {"x": [1, 2, 3]}),
        ("id,2019,2020\n1,5,6\n2,7,8\n", {"id": [1, 2], "2019": [5, 7], "2020": [6, 8]}),
        ("x\ty\n15\t1.5\t2\n2\t3\t4\n", {"Column 1": [15, 2], "x": [1.5, 3], "y": [2, 4]}),
        ('"","soil","use"\n"1","wet","hay"\n"2","dry","hay"\n', {"Column 1": [1, 2]}),
        (",2.1,2.2,2.3\n1,5,0,7\n2,6,9,1\n", {"Column 1": [1, 2], "2.1": [5, 6], "2.2": [0, 9], "2.3": [7, 1]}),
        ("a,b,c\n9.21,376,0\n10.21,200,0\n", {"a": [9.21, 10.21], "b": [376, 200], "c": [0, 0]}),
        ("$5.50,1\n$ -,2\n$3,4\n", {"Column 1": [5.5, 0, 3], "Column 2": [1, 2, 4]}),
        (
            "  Rural Male  b\nx        1.5 20\ny            30\nz        2.5 40\n",
            {"Rural Male": [1.5, None, 2.5], "b": [20, 30, 40]},
        ),
        ("1990;2000\n1991;2003\n1992;2001\n", {"Column 1": [1990, 1991, 1992], "Column 2": [2000, 2003, 2001]}),
        ("1990,2010,2000\n5,3,9\n", {"Column 1": [1990, 5], "Column 2": [2010, 3], "Column 3": [2000, 9]}),
        (",0,1\n0,5,3\n1,7,2\n", {"Column 1": [0, 1], "0": [5, 7], "1": [3, 2]}),
        ("$5,$9\n3,4\n6,1\n", {"Column 1": [5, 3, 6], "Column 2": [9, 4, 1]}),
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
    "cell",
    [
        "1-2",
        "1.2.3",
        "1,2,3",
        "10²",
        "1½",
        "(5",
        "--5",
        "A1",
        "12:75",
        "1_000",
        "inf",
        "1 2",
        "9.21,376,0",
        "1 23,456,789",
    ],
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


@pytest.mark.parametrize("guess", [None, "cp1250", "cp1251", "cp1252", "cp1253", "cp1254"])
def test_the_numbers_do_not_depend_on_the_encoding(guess):
    text = "Town;Price;Fee;Heat;Mass\nLeeds;£15;1\xa0200 €;3°C;5 µg\nYork;£-;7;–4°C;6 µg\nHull;2;8 €;5°C;7 µg\n"
    table = read(text.encode("cp1252"), ReadOptions(encoding=guess))
    assert numbers(table) == {"Price": [15, 0, 2], "Fee": [1200, 7, 8], "Heat": [3, -4, 5], "Mass": [5, 6, 7]}


def test_a_guessed_encoding_is_a_note_with_an_affected_line():
    text = "Ville;Prix\nLyon;1\nOrléans;2\n"
    table = read(text.encode("cp1252"))
    (note,) = table.notes
    assert table.reading.encoding in note and "Line 3 then reads “Orléans;2”" in note and "--encoding" in note
    assert read(text.encode("utf-16")).notes == read(text.encode("cp1252"), ReadOptions(encoding="cp1252")).notes == ()


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *(
            (words, "cp1252")
            for words in ("dépense à l'été", "Año;Muñoz", "Größe;München", "Price £", "São Paulo;preço")
        ),
        ("Łódź;Kraków;Wrocław", "cp1250"),
        ("Město;Plzeň;příjem", "cp1250"),
        ("Şehir;İstanbul;yaş", "cp1254"),
        ("Город;Москва", "cp1251"),
        ("名前;身長;田中さん", "cp932"),
        ("城市;北京;收入;年龄", "gb18030"),
        ("도시;서울;나이", "cp949"),
        *(("é;名前", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
    ],
)
def test_a_few_words_among_many_digits_show_the_encoding(words, encoding):
    names = ["kind", *words.split(";")]
    rows = [names, *(["shop", *[f"{at / 7:.2f}"] * len(names[1:])] for at in range(90))]
    table = read("\n".join(map(";".join, rows)).encode(encoding))
    assert [column.name for column in table.columns] == names


def test_an_accent_far_down():
    assert list(read(("n,x\n" + "a,1\n" * 60_000 + "è,2\n").encode()).columns[0].cells())[-1] == "è"


@pytest.mark.parametrize(
    ("text", "option", "line", "value", "answers"),
    [
        ("x;y\n\n1;5\n2;1.234\n", "decimal", 4, "1.234", [[5, 1.234], [5, 1234]]),
        ("1,5\n2,25\n", "separator", 1, "1,5", [[5, 25], [1.5, 2.25]]),
        ("a,1,2\n3,4,5\n6,7,8\n", "header", 1, "a, 1, 2", [[5, 8], [2, 5, 8]]),
        ("1,2,3,4\n9,5,7,6\n8,8,1,3\n", "header", 1, "1, 2, 3, 4", [[6, 3], [4, 6, 3]]),
        ("1\t2\n" * 300 + "3\t\t4\n", "separator", 301, "3 |  | 4", [[2] * 300 + [4]]),
    ],
    ids=["decimal", "one column", "header", "numbered columns", "late run of tabs"],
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
        (b"x,y\n7,5,2\n3,5,4\n", "Line 2 has 3 values"),
        (b"x y z\n1 2 3\n4 5\n6 7 8\n9 1 2\n", "Line 3 has 2 values"),
        (b'n,x\na,1\n"b,2\nc,3\n', "Line 3 has a quotation mark"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "password"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read(data)


def test_what_was_left_out_is_said():
    table = read("Title\nn,x\na,1\nb,about 2\nc,3\nd,4\nSource: Total 10\n")
    assert [note[-14:] for note in table.notes] == [" 2” on line 4.", "ne 1: “Title”.", "ce: Total 10”."]
    assert str(table.reading) == "UTF-8 text, separated by commas, column names on line 2"


@pytest.mark.parametrize(
    "data",
    [b"x,y\n" + b"1,2\n" * 6_000_000, b"1," * 1_100_000, (b"1.5," * 20_001 + b"\n") * 200],
    ids=["rows", "line", "columns"],
)
def test_oversized_text_is_refused_early(data):
    shares = []
    with pytest.raises(ValueError, match="limit"):
        read(data, progress=shares.append)
    assert max(shares, default=0) < 0.2


def test_a_table_is_compact_and_reports_progress():
    text, shares = "x,y\n" + "1.25,300\n" * 30_000, []
    assert 20 * 30_000 < read(text, progress=shares.append).nbytes < 20 * 30_000 + 1.1 * len(text)
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)


def column(*cells, separator=","):
    """The numbers and the notes of a column that stands beside a name."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["n", "x"], *(["a", cell] for cell in cells)])
    table = read(text.getvalue())
    return numbers(table).get("x"), " ".join(table.notes)


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        ([" $864.00 ", " $-   ", "$(5.00)"], [864, 0, -5], "on line 3 were read as zero"),
        (["- €", "5 €", "-"], [0, 5, None], "as zero"),
        (["1.728M", "672K", "950", "2bn"], [1_728_000, 672_000, 950, 2e9], "“1.728M” on line 2 were read with K as"),
        (["$1.5m", "$20k", "$7"], [1_500_000, 20_000, 7], "M as a million"),
        (["300 K", "280 K"], [300, 280], ""),
        (["5 m", "6", "7"], [None, 6, 7], "Counted as missing"),
        (["HK$5", "6", "7"], [5, 6, 7], ""),
        (["57:36", "64:05", "1:02:03.5"], [3456, 3845, 3723.5], "as seconds"),
        (["864 p", "<280", "7", "12*", "3 [a]", "65+", "≥ 9"], [864, 280, 7, 12, 3, 65, 9], "“864 p” on line 2"),
        (["Agree", "strongly disagree", "", "Neutral", "Strongly Agree "], [4, 1, None, 3, 5], "ratings from 1 to 5"),
        (["Never", "Often", "Always"], [1, 4, 5], "ratings from 1 to 5"),
        (["neutral", "neutral", "positive", "neutral"], None, ""),
        (["3", "1,3", "1,4", "5", "2,5", "1,2,4"], None, ""),
        (["3", "1,5", "2,5", "5", "3,5"], [3, 1.5, 2.5, 5, 3.5], ""),
        (["3", "1,3", "2,4", "5", "4,1"], [3, 1.3, 2.4, 5, 4.1], ""),
        (["2,592", "1,008", "412,5", "711", "1,077"], [2592, 1008, None, 711, 1077], "“412,5” on line 4"),
        (["1,008"] * 9 + ["412,5", "2,59", "711"], [1008] * 9 + [None, None, 711], "2 values unlike"),
        (["1,008"] * 9 + ["1,25", "2,5"], [1.008] * 9 + [1.25, 2.5], ""),
        (["3.756"] * 9 + ["1021.500", "1102.500"], [3.756] * 9 + [1021.5, 1102.5], ""),
        (["1,234".ljust(40), "2.5".ljust(40)], [1234, 2.5], ""),
        (["5 Kč", "6", "7"], [5, 6, 7], ""),
        (["5 km", "6 km", "300 m"], [5, 6, None], "“300 m” on line 4"),
        (["1st", "3rd", "3rd", "2nd"], [1, 3, 3, 2], "as ranks"),
        (["1.5", "2,5", "3.25"], [1.5, 2.5, 3.25], ""),
    ],
    ids=lambda case: case[0] if isinstance(case, list) and isinstance(case[0], str) else "",
)
def test_forms_of_numbers_in_a_column(cells, values, note):
    found, notes = column(*cells)
    assert found == values
    assert note in notes and bool(note) == bool(notes)


def test_one_odd_cell_with_nothing_else_to_go_by_is_a_question():
    with pytest.raises(AmbiguousTable, match=r"could mean 1\.008 or 1008"):
        column(*["1.008"] * 9, "412.5", separator=";")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("n,a,b,c,d\n,cm,(kg),-,s", ["n", "a (cm)", "b (kg)", "c", "d (s)"]),
        ("n,Sales,,Costs,\n,Q1,Q2,Q1,Q2", ["n", "Sales Q1", "Sales Q2", "Costs Q1", "Costs Q2"]),
        (",Sales,,Costs,\nn,Q1,Q2,Q1,Q2", ["n", "Sales Q1", "Sales Q2", "Costs Q1", "Costs Q2"]),
        (
            "n,Sales,Sales,Costs,Costs\nn,2023,2024,2023,2024",
            ["n", "Sales 2023", "Sales 2024", "Costs 2023", "Costs 2024"],
        ),
        ("n,age,Score,,\n,,math,art,music", ["n", "age", "Score math", "Score art", "Score music"]),
        ("Report,,,,\nn,a,a,c,d", ["n", "a", "a (2)", "c", "d"]),
    ],
)
def test_a_second_header_row_completes_the_names(header, names):
    table = read(header + "\nx,1,2,3,4\ny,5,6,7,8\nz,9,8,7,5\n")
    assert [column.name for column in table.columns] == names
    assert table.row_count == 3


def test_a_line_break_in_a_name_between_blanks():
    assert numbers(read('"net\npay" "y"\n1 2\n3 4\n')) == {"net pay": [1, 3], "y": [2, 4]}


def test_a_column_is_found_without_its_unit():
    assert read("n,height,mass\n,cm,kg\na,1,2\nb,3,4\n").column("height").name == "height (cm)"


@pytest.mark.parametrize("before", [1, 20_000])
def test_two_stray_quotes_swallow_no_rows(before):
    table = read("n,x\n" + "a,1\n" * before + '"b,2\n' + "c,3\n" * 20 + 'd",4\ne,5\n')
    assert numbers(table) == {"x": [1] * before + [2] + [3] * 20 + [4, 5]}
    assert f"lines {before + 2} and {before + 23}" in table.notes[0]


@pytest.mark.parametrize("corner", ['"gene",', '"",', ""])
def test_transposing(corner):
    text = f"Expression\n\n{corner}Ann,Bo,Cy\nsex,f,m,f\ng1,1.5,2,3\ng2,4,NA,6\ng3,7,8,9\n"
    table = read(text, ReadOptions(transpose=True))
    assert numbers(table) == {"g1": [1.5, 2, 3], "g2": [4, None, 6], "g3": [7, 8, 9]}
    assert table.preview(1) == [("Ann", "f", "1.5", "4", "7")]
    assert "transposed" in str(table.reading)


def test_twenty_thousand_columns():
    values = np.random.default_rng(0).integers(100, size=(4, 20_000))
    rows = [[f"g{at}" for at in range(20_000)], *values.tolist()]
    table = read("\n".join(",".join(map(str, row)) for row in rows))
    assert table.columns[-1].name == "g19999"
    assert_array_equal(np.transpose([column.numbers for column in table.columns]), values)


@pytest.mark.parametrize("seed", range(40))
def test_reading_in_bulk_changes_nothing(seed, monkeypatch):
    draw = random.Random(seed)
    oddities = [
        "",
        ",,",
        " , ,",
        "a,1",
        "a,1,2,",
        "a, 1,2",
        " a,1,2",
        '"a\n\nb",1,2',
        "# note",
        ",1,2",
        "a,NA,x",
        "a,1-,$2",
    ]
    oddities += [
        "a,1e3,-.5",
        "a,1.2.3,-",
        "a,,",
        "a,0.125,1.250",
        'a,"1,5",5.',
        "a,inf,nan",
        '"a,b","1",""',
        '"","",""',
        '"a""b",1,2',
    ]
    oddities += ['5" a,1,2', '"a"b,1,2', "é,1,2", "\xa0,,", "a,NA,NA", "a,1,2\rb,3,4", "a,1e,+2", "a,2K,1 kg"]
    oddities += ['"a\r\nb",1,2', 'a,  "1", "2"', '"""",1,2', '"a,1,2\nb",3,4', "a,1,  ", 'a,1,"2" ', "a,-0,0:45"]
    rows = [f"a,{draw.random() * 20:.{draw.choice([2, 3])}f},{draw.randrange(-9, 99)}" for _ in range(1500)]
    for _ in range(12):
        rows.insert(draw.randrange(5, len(rows)), draw.choice(oddities))
    text = draw.choice(["\n", "\r\n"]).join(["n,x,y", *rows])

    if seed % 2:
        text = text.translate(str.maketrans(",.", ";,"))
    splits = []

    def split_lines(*arguments, real=bulk.split_lines):
        splits.append(real(*arguments))
        return splits[-1]

    def outcome():
        table = read(text)
        return numbers(table), table.preview(2000), list(table.lines), table.notes, table.reading

    with monkeypatch.context() as patch:
        patch.setattr("kmeans_presets.tables.text.SAMPLE_CHARACTERS", 400)
        patch.setattr("kmeans_presets.tables.text.BATCH_CHARACTERS", 400)
        patch.setattr(cell_shapes, "PIECE_CELLS", 100)
        patch.setattr(bulk, "split_lines", split_lines)
        in_bulk = outcome()
    assert any(splits)
    monkeypatch.setattr(bulk, "split_lines", lambda *_: None)
    monkeypatch.setattr("kmeans_presets.tables.numbers.divisor", lambda *_: None)
    assert in_bulk == outcome()


@pytest.mark.parametrize("style", ["{!r}", "{:.3f}", "{:.15g}", "{:.17f}", "{:.18e}", "{:.0f}", "{:40.9f}", "{:.2e}"])
def test_every_number_is_the_float_nearest_to_its_text(style):
    draw = np.random.default_rng(0)
    cells = list(map(style.format, (draw.normal(size=3000) * 10.0 ** draw.integers(-9, 21, 3000)).tolist()))
    assert column(*(cell.strip().ljust(len(cell)) for cell in cells))[0] == list(map(float, cells))


@pytest.mark.parametrize(("share", "is_numeric"), [(0.1, False), (0.6, True)])
def test_numbers_among_thousands_of_different_words(share, is_numeric):
    draw = random.Random(0)
    cells = ["7" if draw.random() < share else "".join(draw.choices("abcdefgh", k=9)) for _ in range(4000)]
    found, _ = column(*cells, "1234.5")
    assert found == ([7 if cell == "7" else None for cell in cells] + [1234.5] if is_numeric else None)


def test_a_decimal_comma_far_down_overrules_the_usual_point():
    table = read("x,y\n" + "1.250,1\n" * 60_000 + '1.250,"2,5"\n')
    assert (set(table.columns[0].numbers), table.columns[1].numbers[-1]) == ({1250}, 2.5)


def test_samples():
    assert [load_sample(name).row_count for name in SAMPLES] == [150, 272, 150, 344]


@pytest.mark.parametrize("seed", range(200))
def test_random_tables_in_random_dialects(seed):
    draw = random.Random(seed)
    separator, decimal = draw.choice(",;\t| "), draw.choice(".,")
    thousands = draw.choice(["", "", "'", "\u00a0", "," if decimal == "." else "."])
    height, width = draw.choice([4, 9, 30, 30, 150, 1100]), draw.randint(2, 5)
    values = np.random.default_rng(seed).normal(size=(height, width)) * [10 ** draw.randint(0, 6) for _ in range(width)]
    places = [draw.choice([1, 2, 4]), *(draw.randint(0, 4) for _ in range(width - 1))]
    dressings = [draw.choice(["{}", "{}", "${}", "{} €", "{}%"]) for _ in range(width)]
    marks = ["NA", "?", "n/a"] + [""] * (separator != " ")
    rows, headings = [], [None] * width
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
        headings = [f"größe {mark}" for mark in draw.choice(["abcde", "12345"])[:width]]
        rows.insert(0, headings.copy())
    if draw.random() < 0.5:
        at = draw.choice([0, width])
        names = draw.choice(
            [["Ann Lee", "Lee, Bo", 'say "hi"', "a;b", "Zoë"], ["Store {}"], ["Aisle {0} bay {0}", "Q{}"]]
        )
        for number, row in enumerate(rows):
            row.insert(at, draw.choice(names).format(number) if "größe" not in row[0] else "shop name")
    if draw.random() < 0.3:
        rows.insert(draw.randrange(2, height), [])
    if draw.random() < 0.3:
        rows[:0] = [["Yearly report"], []]
    text = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=draw.choice(["\n", "\r\n"])).writerows(rows)

    table = read(text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16"])))
    found = [column for column in table.columns if column.numbers is not None]
    assert_array_equal(np.transpose([column.numbers for column in found]), values)
    assert [column.heading for column in found] == headings


def test_notes_are_made_from_codes_and_values():
    table = read("Survey\n\nsize,time\n1,1:30\n2,2:00\nbig,2:10\n4,3:00\n")
    assert table.findings == (
        notes.TextAmongNumbers("size", count=1, line=6, example="big"),
        notes.ValuesConverted(notes.Conversion.DURATION, ("time",), line=4, example="1:30"),
        notes.LinesLeftOut(notes.Place.ABOVE_TABLE, count=1, line=1, text="Survey"),
    )
    assert table.notes[2] == "Left out 1 line above the table, from line 1: “Survey”."
