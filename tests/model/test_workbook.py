"""The workbook's cells come back with their values and types."""

import gc
import io
import tempfile
import time
from datetime import date, datetime, timedelta
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
import xlsxwriter
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from kmeans_lab.cli import main
from kmeans_lab.commands import terminal
from kmeans_lab.model.segments.workbook.xlsx import Field, Sheet, as_xlsx
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import read
from tests.samples.tables import shoppers

PIECES = ["_x0041", "_x005F", "_", "\a", "\r", "\n", " ", "&", "<r>", "</r>", "東"]
both_ways = pytest.mark.parametrize("may_use_disk", [False, True])


def one_column(cells, **options):
    return as_xlsx({"All": Sheet([Field("name", cells)], len(cells))}, **options)


def texts_in(file):
    """Each text, decoded as the standard says."""
    with ZipFile(io.BytesIO(file)) as book:
        names = [name for name in book.namelist() if name.endswith(("sharedStrings.xml", "sheet1.xml"))]
        return [unescape(each.text) for name in names for each in ElementTree.XML(book.read(name)).iterfind(".//{*}t")]


@both_ways
@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
@example("_x0041\a")
@example("_x0041_x0042_")
@example("<r>_x0031__x0032_\a</r>")
def test_text_comes_back_unchanged_or_is_refused(may_use_disk, text):
    try:
        assert texts_in(one_column([text], may_use_disk=may_use_disk)) == ["name", text]
    except Refusal:
        with xlsxwriter.Workbook(unchecked := io.BytesIO(), {"in_memory": True}) as book:
            book.add_worksheet().write_string(0, 0, text)
        assert texts_in(unchecked.getvalue()) != [text], "refused without need"


def test_the_reader_decodes_text_once():
    assert list(read(one_column(["_x0041_", "a\rb"])).columns[0].cells()) == ["_x0041_", "a\rb"]


@both_ways
def test_numbers_and_styles_come_back(may_use_disk):
    numbers = [0.1 + 0.2, -1e-300, 7, 1e22, np.nan, np.float64(2.5)]
    fields = [Field("<t>", "abcdef"), Field("n", numbers, style={"num_format": "0.0%"})]
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx({"All": Sheet(fields, 6)}, None, may_use_disk)))["All"]
    head, *rows = sheet.values
    assert head == ("<t>", "n")
    np.testing.assert_allclose([np.nan if row[1] is None else row[1] for row in rows], numbers, rtol=1e-15)
    assert (sheet["A1"].font.b, sheet["B2"].number_format, sheet.auto_filter.ref) == (True, "0.0%", "A1:B7")


def exported(source):
    assert main(["run", str(source), "-k", "2", "--columns", "x", "--out", str(source.with_name("out.xlsx"))]) == 0
    return list(openpyxl.load_workbook(source.with_name("out.xlsx"))["Rows"].values)[1:]


def test_a_workbooks_dates_times_and_booleans_stay_so(tmp_path):
    book = openpyxl.Workbook()
    rows = [
        (at + 0.5, datetime(2024, 1, at), datetime(2024, 2, at, 13, 5, at), timedelta(hours=3 * at), at % 2 == 0)
        for at in range(1, 13)
    ]
    rows[3] = (4.5, "pending", None, timedelta(seconds=61), "n/a")
    for row in [("x", "day", "moment", "time", "member"), *rows]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    found = [row[:5] for row in exported(tmp_path / "in.xlsx")]
    assert found == rows and found[1][4] is True


def test_an_exponent_is_a_number_and_a_marked_number_stays_as_written(tmp_path):
    cells = ["-1.5e-07", "2E+3", "+4", "65+", "864 e", "NA", *(f"{at}.5" for at in range(9))]
    (tmp_path / "in.csv").write_text("\n".join(["x,y", *(f"{at}.25,{cell}" for at, cell in enumerate(cells))]))
    assert [row[1] for row in exported(tmp_path / "in.csv")[:7]] == [-1.5e-7, 2000, 4, "65+", "864 e", "NA", 0.5]


def test_only_text_with_one_meaning_gets_a_type(tmp_path):
    days = ["2024-02-30", "1850-01-01", "2024-01-02T10:00+02:00", *(str(date(2024, 3, day)) for day in range(1, 10))]
    lines = [f"{at}.5,{day},01/02/2024,{'True' if at == 2 else 'Heat'},57:3{at % 9}" for at, day in enumerate(days)]
    (tmp_path / "in.csv").write_text("\n".join(["x,day,local,film,lap", *lines]))
    rows = exported(tmp_path / "in.csv")
    assert [row[1] for row in rows[:4]] == [*days[:3], datetime(2024, 3, 1)]
    assert rows[2][2:5] == ("01/02/2024", "True", "57:32")


@both_ways
def test_progress_runs_to_the_end_and_leaves_no_file(may_use_disk, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    shares, used_disk = [], set()

    def progress(share):
        shares.append(share)
        used_disk.add(any(tmp_path.iterdir()))

    one_column(range(10_000), progress=progress, may_use_disk=may_use_disk)
    assert np.diff([0, *shares, 1]).max() < 0.11 and shares == sorted(shares) and shares[-1] <= 1
    assert used_disk == {may_use_disk} and not any(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["a" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_too_long_a_cell_is_refused_and_never_cut(text):
    with pytest.raises(Refusal, match="Export it as CSV"):
        one_column([text])


def test_a_terminal_gets_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(terminal.sys.stderr, "isatty", lambda: True)
    with terminal.showing_progress("Writing", began=-np.inf) as progress:
        time.sleep(0.11)  # the bar is redrawn ten times a second
        progress(0.5)
    assert "Writing:  50%|" + "█" * 15 + " " * 15 + "|" in capsys.readouterr().err


@pytest.mark.parametrize("options", [[], ["--sensitivity"]])
def test_only_a_stage_that_runs_gets_a_bar(options, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(terminal.sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    (tmp_path / "table.csv").write_bytes(shoppers())
    assert main(["run", str(tmp_path / "table.csv"), *options]) == 0
    assert ("Redoing" in capsys.readouterr().err) == bool(options)


def test_the_cells_are_freed_as_soon_as_the_file_is_made():
    one_column([1])  # the import
    gc.collect()
    gc.disable()
    try:
        one_column(range(5000))
        assert gc.collect() < 1000
    finally:
        gc.enable()
